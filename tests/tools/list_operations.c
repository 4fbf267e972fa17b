// Writes docs/mlir-operations.md from the tables of the dialects. With `names`, it lists the
// operations instead, once it has seen that each row's signature and format can be read.
#include "mlir/forms/form.h"

#include <stdio.h>

static void print_left_out(const Dialect *dialect) {
    for (const LeftOut *row = dialect->left_out; row && row->names; row++) {
        printf("| %s |", dialect->name);
        for (Str rest = str_from(row->names); rest.length;) {
            Str name = str_take_until(&rest, ' ');
            printf(" `%.*s`", STR_ARG(name));
        }
        if (row->pass && *row->pass)
            printf(" | `mlir-opt %s` |\n", row->pass);
        else
            printf(" | %s |\n", row->pass ? "No pass does" : "They are for a host");
    }
}

static void print_page(void) {
    puts("# MLIR's operations\n\n"
         "What Spry reads, prints, verifies and compiles, beside `module`, `gpu.module` and the "
         "LLVM "
         "dialect.\n[MLIR's dialects](mlir-dialects.md) says how. `build/list_operations` writes "
         "this "
         "page.\n\n"
         "| Dialect | Operations |\n|---|---|");
    for (const Dialect *const *dialect = dialects; *dialect; dialect++) {
        printf("| %s |", (*dialect)->name);
        for (const Row *row = (*dialect)->rows; row && row->name; row++)
            printf(" `%s`", row->name);
        puts(" |");
    }
    puts("\n## Left out\n\n| Dialect | Operations | What lowers them |\n|---|---|---|");
    for (const Dialect *const *dialect = dialects; *dialect; dialect++)
        print_left_out(*dialect);
}

static void print_names(void *context) {
    Context *ctx = context;
    context_init(ctx, ctx->host, NULL);
    for (const Dialect *const *dialect = dialects; *dialect; dialect++) {
        for (const Row *row = (*dialect)->rows; row && row->name; row++) {
            Str name = arena_format(&ctx->arena, "%s.%s", (*dialect)->name, row->name);
            puts(form_find(ctx, name)->name->bytes);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || strcmp(argv[1], "names") != 0) {
        print_page();
        return 0;
    }
    Host host = {0};
    Context ctx = {.host = &host};
    bool is_sound = host_try(&host, print_names, &ctx);
    context_release(&ctx);
    return !is_sound;
}
