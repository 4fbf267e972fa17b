// What the parts of clrun share: typed arrays of numbers, and one launch of a kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_ARGUMENTS = 32 };

typedef struct Scalar {
    char kind;   // 'u', 'i', 'f', or 'x' for an unsigned number that prints in hexadecimal
    size_t size; // in bytes
} Scalar;

typedef enum Passing { BY_VALUE, AS_BUFFER, AS_IMAGE, AS_LOCAL, AS_SAMPLER } Passing;

typedef struct Argument {
    Passing passing;
    Scalar type;
    size_t count;
    size_t width, height, depth, layers; // of an image; 0 for what it does not have
    char *bytes;
    size_t compared; // how many elements the EXPECT lines have covered
} Argument;

typedef struct Launch {
    char kernel[256];
    unsigned dimensions;
    size_t global[3], local[3], offset[3];
    Argument arguments[MOST_ARGUMENTS];
    unsigned argument_count;
} Launch;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

void parse_argument(Argument *argument, char *text);
bool element_matches(const Argument *argument, size_t index, const char *expected);
// The result lasts until the next call.
const char *element_text(const Argument *argument, size_t index);

bool device_exists(void);
void device_load(const char *path);
// Runs the kernel, and reads its buffers and images back.
void device_run(Launch *launch);
