// Writing a command's output, in two steps so that a failure spoils no old file.
//
// A file is written in place, as other compilers do. So its links, its permissions and the
// descriptors that the caller holds on it all stay good.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Set the first three members. The path "-" is standard output.
typedef struct Output {
    const char *path;
    const void *data;
    size_t size;
    int file;
    bool is_new, is_whole_file;
} Output;

// Whether writing `output` would change the regular file `other`.
bool output_overwrites(const char *output, const char *other);
// The same for the file that a descriptor has open.
bool output_overwrites_descriptor(const char *output, int other);

// Opens the file and sets its space aside, but changes no old byte. Both return false with errno
// set, and have then abandoned the output. A new file on its own puts nothing at risk, and is
// spared the cost of its space.
bool output_reserve(Output *output, bool is_only_output);
bool output_write(Output *output);
// Removes the file if output_reserve made it.
void output_abandon(const Output *output);
