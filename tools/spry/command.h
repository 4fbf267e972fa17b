// The parts of the spry command, which uses the public library alone.
#pragma once

#include "../platform.h"

#include <spry/spry.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

typedef struct Request {
    SpryOptions *options;
    const char **paths; // of the inputs, then the libraries; "-" is standard input or output
    size_t input_count, file_count;
    const char *output, *reflection;
    const char *suffix;                         // of the output's default name
    bool stands_in;                             // for clspv, whose defaults then hold
    unsigned interface_named, interface_chosen; // sets of SpryKernelInterface
} Request;

// Prints an error, and exits with this status.
_Noreturn void die(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Exits for --help and --version, and on bad usage.
Request parse_arguments(int argc, char **argv);
// For a flag of clspv.def. Exits on bad usage.
void apply_clspv_flag(Request *request, const char *name, char *value);
void finish_clspv_flags(Request *request);
// Exits on failure.
void *read_input(const char *path, size_t *size);
// Writes all the request's outputs, or exits with the old ones left whole.
void write_outputs(const Request *request, const SpryResult *result);
