// Reading the inputs, and writing the outputs so that none replaces an input or another.
#include "command.h"

#include "../output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The library refuses what is larger, so an endless stream need not be read to its end.
enum { LARGEST_INPUT = 1 << 30 };

void *read_input(const char *path, size_t *size) {
    int file = strcmp(path, "-") == 0 ? STDIN_FILENO : open_file(path, O_RDONLY);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        die(EXIT_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
    if (status.st_size > LARGEST_INPUT)
        die(EXIT_BAD_INPUT, "'%s' is larger than 1 GiB, which is Spry's limit", path);
    size_t capacity = (size_t)status.st_size + 4096;
    char *data = malloc(capacity);
    for (*size = 0; data && *size <= LARGEST_INPUT;) {
        ssize_t count = read(file, data + *size, capacity - *size);
        if (count == 0)
            break;
        if (count < 0)
            die(EXIT_BAD_INPUT, "cannot read '%s': %s", path, strerror(errno));
        *size += (size_t)count;
        if (*size == capacity)
            data = realloc(data, capacity *= 2);
    }
    if (!data)
        die(EXIT_BAD_INPUT, "cannot read '%s': out of memory", path);
    if (file != STDIN_FILENO)
        close(file);
    return data;
}

static void protect_inputs(const Request *request, const SpryResult *result, const char *output,
                           const char *flag) {
    const char *input = NULL;
    bool is_lost = false;
    for (size_t i = 0; !is_lost && i < request->file_count; i++) {
        input = request->paths[i];
        is_lost = strcmp(input, "-") == 0 ? output_overwrites_descriptor(output, STDIN_FILENO)
                                          : output_overwrites(output, input);
    }
    for (size_t i = 0; !is_lost && (input = spry_result_file_read(result, i)); i++)
        is_lost = output_overwrites(output, input);
    if (is_lost)
        die(EXIT_BAD_USAGE, "the output would replace '%s'; name another with %s", input, flag);
}

_Noreturn static void fail_to_write(const Output *output, const Output *other) {
    output_abandon(other);
    die(EXIT_BAD_INPUT, "cannot write '%s': %s", output->path, strerror(errno));
}

void write_outputs(const Request *request, const SpryResult *result) {
    Output module = {request->output, spry_result_data(result), spry_result_size(result)};
    Output json = {request->reflection, spry_result_reflection_json(result)};
    protect_inputs(request, result, module.path, "-o");
    if (json.path) {
        if (!json.data)
            die(EXIT_BAD_USAGE, "--reflect needs SPIR-V for Vulkan as the output");
        json.size = strlen(json.data);
        protect_inputs(request, result, json.path, "--reflect");
    }
    if (!output_reserve(&module, !json.path))
        fail_to_write(&module, &json);
    if (json.path && output_overwrites_descriptor(json.path, module.file)) {
        output_abandon(&module);
        die(EXIT_BAD_USAGE, "-o and --reflect both name '%s'", json.path);
    }
    if (json.path && !output_reserve(&json, false))
        fail_to_write(&json, &module);
    // A device or a pipe can still fail, so it goes before a file that has its space.
    Output *first = json.path && !json.is_whole_file ? &json : &module;
    Output *second = first == &json ? &module : &json;
    if (!output_write(first))
        fail_to_write(first, second);
    if (second->path && !output_write(second))
        fail_to_write(second, first);
}
