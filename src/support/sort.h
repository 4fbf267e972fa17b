// Sorting that gives the same order on every host.
#pragma once

#include <stddef.h>

// As qsort, but equal items keep their order, which differs between C libraries. qsort will do
// where no two items can be equal. `size` is a multiple of 4.
void sort_stably(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));
