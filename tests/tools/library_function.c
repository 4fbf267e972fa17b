// library_function PROGRAM.bc BUILT_IN.bc NAME [LIBRARY.bc]
// Asks for a function twice, as a pass would, and prints the program afterwards.
#include "link/link.h"
#include "llvm/llvm.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Run {
    Host host;
    Context ctx;
    char **argv;
} Run;

static Str read_file(Context *ctx, const char *path) {
    enum { MOST_BYTES = 1 << 16 };
    char *bytes = NEW_ARRAY(&ctx->arena, char, MOST_BYTES);
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_at(ctx, NULL, "cannot read '%s'", path);
    size_t size = fread(bytes, 1, MOST_BYTES, file);
    fclose(file);
    return (Str){bytes, size};
}

static void ask(void *argument) {
    Run *run = argument;
    Context *ctx = &run->ctx;
    context_init(ctx, &run->host, NULL);
    Linker *linker = link_create(ctx, false);
    Str program = read_file(ctx, run->argv[1]), built_in = read_file(ctx, run->argv[2]);
    link_add_input(linker, llvm_read_bitcode(ctx, program), program.length);
    if (run->argv[4]) {
        Str library = read_file(ctx, run->argv[4]);
        link_add_library(linker, llvm_read_bitcode(ctx, library), library.length);
    }
    Module *module = link_join(linker);
    link_start(linker, true);
    link_load_all(linker);
    Str name = str_from(run->argv[3]);
    Symbol *function = link_library_function(linker, built_in, name);
    if (!function || function != link_library_function(linker, built_in, name))
        fail_at(ctx, NULL, "there is no such function");
    Text text = {.arena = &ctx->arena};
    llvm_write_text(module, &text);
    printf("; It is %s\n%s", symbol_name(function).data, text_str(&text).data);
}

int main(int argc, char **argv) {
    Run run = {.argv = argv};
    bool passed = argc >= 4 && host_try(&run.host, ask, &run);
    context_release(&run.ctx);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
