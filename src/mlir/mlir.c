// MLIR text as the input and output of the compiler.
#include "mlir/mlir.h"

#include "mlir/dialects/operation.h"
#include "mlir/text/parser.h"
#include "mlir/text/printer.h"

bool mlir_is_text(Str text) {
    str_take_prefix(&text, "\xEF\xBB\xBF");
    if (!text.length)
        return false;
    Parser p = {.cursor = text.data, .end = text.data + text.length};
    parser_skip_space(&p);
    if (p.cursor != text.data && memmem(text.data, (size_t)(p.cursor - text.data), "//", 2))
        return true;
    // LLVM IR can start with "!name = !{", "!0 =" or "module asm", and has no word with a dot.
    if (parser_take(&p, '!')) {
        Str alias = parser_peek_word(&p);
        parser_advance(&p, alias.length);
        return alias.length && parser_take(&p, '=') && !parser_take_text(&p, "!{");
    }
    Str word = parser_peek_word(&p);
    if (parser_take_keyword(&p, "module"))
        return !parser_take_keyword(&p, "asm");
    return parser_peek(&p) == '#' || parser_peek(&p) == '"' || str_contains(word, ".");
}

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
