// Page faults would take a third of a large compile's time, so glibc's heap gets huge pages.
#include "command.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { LARGE_INPUT = 256 << 10, HUGE_PAGE = 2 << 20, HEAP = 32 << 20 };

void prepare_heap(size_t input_size) {
    if (input_size < LARGE_INPUT)
        return;
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, HEAP);
    mallopt(M_TRIM_THRESHOLD, 4 * HEAP);
    mallopt(M_TOP_PAD, HEAP);
    // Shrinking this block to end at a huge page's start makes later blocks begin there.
    static char *volatile filler;
    if (!(filler = malloc(HUGE_PAGE)))
        return;
    size_t gap = HUGE_PAGE - (uintptr_t)filler % HUGE_PAGE;
    madvise(filler + gap, HEAP, MADV_HUGEPAGE);
    filler = realloc(filler, gap);
#endif
}
