// The spry command: one input to one output.
#include "command.h"

#include <signal.h>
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
    const char *dot = strrchr(request->input, '.');
    size_t stem =
        dot && !strchr(dot, '/') ? (size_t)(dot - request->input) : strlen(request->input);
    char *name;
    if (asprintf(&name, "%.*s%s", (int)stem, request->input, request->suffix) < 0)
        die(EXIT_BAD_INPUT, "out of memory");
    return name;
}

int main(int argc, char **argv) {
    // A closed pipe, or a limit on the size of files, is then an error like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Request request = parse_arguments(argc, argv);
    bool from_stdin = strcmp(request.input, "-") == 0;
    char *chosen = request.output || from_stdin ? NULL : default_output(&request);
    if (!request.output)
        request.output = chosen ? chosen : "-";
    spry_options_set_diagnostic_handler(request.options, print_diagnostic, stderr);

    size_t size;
    void *input = read_input(request.input, &size);
    SpryResult *result;
    SpryStatus status =
        spry_compile(request.options, from_stdin ? "<stdin>" : request.input, input, size, &result);
    if (status == SPRY_OK)
        write_outputs(&request, result);
    spry_result_destroy(result);
    spry_options_destroy(request.options);
    free(input);
    free(chosen);
    return status == SPRY_OK ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
