// The spry command: inputs to one output.
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void die(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("spry: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    _Exit(status);
}

static void print_diagnostic(const SpryDiagnostic *diagnostic, void *stream) {
    fputs(spry_diagnostic_text(diagnostic), stream);
}

// The input's name with another suffix, as llvm-spirv chooses it.
static char *default_output(const Request *request) {
    const char *input = request->paths[0];
    const char *dot = strrchr(file_name_in(input), '.');
    size_t stem = dot ? (size_t)(dot - input) : strlen(input);
    char *name;
    if (asprintf(&name, "%.*s%s", (int)stem, input, request->suffix) < 0)
        die(EXIT_BAD_INPUT, "out of memory");
    return name;
}

// Also hands the libraries to the options.
static SpryInput *read_files(const Request *request) {
    SpryInput *files = calloc(request->file_count, sizeof *files);
    if (!files)
        die(EXIT_BAD_INPUT, "out of memory");
    for (size_t i = 0; i < request->file_count; i++) {
        const char *path = request->paths[i];
        SpryInput *file = &files[i];
        file->name = strcmp(path, "-") == 0 ? "<stdin>" : path;
        file->data = read_input(path, &file->size);
        if (i >= request->input_count &&
            spry_options_add_library(request->options, file->name, file->data, file->size))
            die(EXIT_BAD_INPUT, "out of memory");
    }
    return files;
}

int main(int argc, char **argv) {
    ignore_output_signals();
    Request request = parse_arguments(argc, argv);
    bool from_stdin = strcmp(request.paths[0], "-") == 0;
    char *chosen = request.output || from_stdin ? NULL : default_output(&request);
    if (!request.output)
        request.output = chosen ? chosen : "-";
    spry_options_set_diagnostic_handler(request.options, print_diagnostic, stderr);

    SpryInput *files = read_files(&request);
    SpryResult *result;
    SpryStatus status = spry_compile_inputs(request.options, files, request.input_count, &result);
    if (status == SPRY_OK)
        write_outputs(&request, result);
    spry_result_destroy(result);
    spry_options_destroy(request.options);
    for (size_t i = 0; i < request.file_count; i++)
        free((void *)files[i].data);
    free(files);
    free(request.paths);
    free(chosen);
    return status == SPRY_OK ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
