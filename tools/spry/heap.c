// Page faults would take a third of a large compile's time, so glibc's heap gets huge pages.
#include "command.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    LARGE_INPUT = 256 << 10,
    HUGE_PAGE = 2 << 20,
    LARGEST_IN_HEAP = 32 << 20,
    LARGEST_STEP = 256 << 20
};

void prepare_heap(size_t input_size) {
    if (input_size < LARGE_INPUT)
        return;
#ifdef __GLIBC__
    // Only the pages that are touched cost anything.
    size_t size = input_size < LARGEST_STEP / 256 ? 256 * input_size : LARGEST_STEP;
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_STEP);
    mallopt(M_TOP_PAD, (int)size);
    // Shrinking this block to end at a huge page's start makes later blocks begin there.
    static char *volatile filler;
    if (!(filler = malloc(HUGE_PAGE)))
        return;
    size_t gap = HUGE_PAGE - (uintptr_t)filler % HUGE_PAGE;
    madvise(filler + gap, size - HUGE_PAGE, MADV_HUGEPAGE);
    filler = realloc(filler, gap);
#endif
}
