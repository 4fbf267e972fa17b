// A merge sort that needs no memory: two runs are cut, and the inner pieces change places.
#include "support/sort.h"

#include "support/base.h"

typedef struct Items {
    char *start;
    size_t size;
    int (*compare)(const void *, const void *);
} Items;

static bool is_after(const Items *items, size_t a, size_t b) {
    return items->compare(items->start + a * items->size, items->start + b * items->size) > 0;
}

static void reverse(const Items *items, size_t start, size_t end) {
    for (; start + 1 < end; start++, end--) {
        char *a = items->start + start * items->size, *b = items->start + (end - 1) * items->size;
        for (size_t i = 0; i < items->size; i += sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, a + i, sizeof word);
            memcpy(a + i, b + i, sizeof word);
            memcpy(b + i, &word, sizeof word);
        }
    }
}

// The first place in a run whose item belongs after the one at `pivot`, which is in the other run.
static size_t find_cut(const Items *items, size_t start, size_t end, size_t pivot) {
    while (start < end) {
        size_t at = start + (end - start) / 2;
        if (at < pivot ? is_after(items, at, pivot) : !is_after(items, pivot, at))
            end = at;
        else
            start = at + 1;
    }
    return start;
}

// The longer run is halved, so the recursion is shallow.
static void merge(const Items *items, size_t start, size_t middle, size_t end) {
    if (start == middle || middle == end || !is_after(items, middle - 1, middle))
        return;
    size_t left = start + (middle - start) / 2, right = middle + (end - middle) / 2;
    if (middle - start >= end - middle)
        right = find_cut(items, middle, end, left);
    else
        left = find_cut(items, start, middle, right);
    reverse(items, left, middle);
    reverse(items, middle, right);
    reverse(items, left, right);
    size_t joint = left + (right - middle);
    merge(items, start, left, joint);
    merge(items, joint, right, end);
}

void sort_stably(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    const Items all = {items, size, compare};
    for (size_t run = 1; run < count; run *= 2)
        for (size_t start = 0; start + run < count; start += 2 * run)
            merge(&all, start, start + run, MIN(start + 2 * run, count));
}
