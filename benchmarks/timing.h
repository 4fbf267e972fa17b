// What the programs that time calls inside one process share.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// The process's own clock moves only by ticks while its CPU time is limited.
static inline double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline void require(bool holds, const char *step) {
    if (!holds) {
        fprintf(stderr, "%s failed\n", step);
        exit(EXIT_FAILURE);
    }
}
