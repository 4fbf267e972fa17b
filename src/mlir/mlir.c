// MLIR text as the input and output of the compiler.
#include "mlir/mlir.h"

#include "mlir/dialects/operation.h"
#include "mlir/text/parser.h"
#include "mlir/text/printer.h"

Op *mlir_read_text(Context *ctx, bool is_printed) {
    Parser p;
    parser_open(&p, ctx, ctx->source.name, ctx->source.text);
    p.locates_all = is_printed || str_contains(ctx->source.text, "di_subprogram");
    Op *module = parse_operations(&p, true);
    parser_close(&p);
    operation_verify(ctx, module);
    return module;
}

static void append_piece(void *out, Str piece) {
    text_put_str(out, piece);
}

void mlir_write_text(Context *ctx, Op *module, Text *out) {
    Printer p;
    printer_open(&p, ctx, &(PrintFlags){.locations = true, .assume_verified = true});
    p.sink = append_piece;
    p.sink_user = out;
    print_operation(&p, module);
    printer_close(&p);
}
