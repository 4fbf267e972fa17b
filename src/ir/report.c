// Turns an operation into the place of a diagnostic, and notes that say where it came from.
#include "ir/metadata.h"
#include "ir/module.h"

#include <stdio.h>

typedef struct Message {
    char text[MESSAGE_CAPACITY];
    size_t length;
} Message;

static void append_list(Message *message, const char *format, va_list arguments) {
    size_t room = sizeof message->text - message->length;
    int length = vsnprintf(message->text + message->length, room, format, arguments);
    message->length += MIN((size_t)MAX(length, 0), room - 1);
}

PRINTF_LIKE(2) static void append(Message *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(message, format, arguments);
    va_end(arguments);
}

// The first file, line and column in a location of LLVM's or of MLIR's.
static Place find_source(const Attr *location) {
    SourcePosition at = source_position(location);
    if (at.is_known)
        return (Place){node_string(node_field(at.scope, FIELD_FILE), FIELD_FILENAME), at.line,
                       at.column};
    if (attr_is(location, ATTR_LOCATION_FILE))
        return (Place){.file = attr_str(location->items[0]),
                       .line = (uint32_t)(location->number >> 32),
                       .column = (uint32_t)location->number};
    if (attr_is(location, ATTR_LOCATION_CALL))
        return find_source(location->items[0]);
    if (attr_is(location, ATTR_LOCATION_NAME) || attr_is(location, ATTR_LOCATION_FUSED))
        return find_source(location->count > 1 ? location->items[1] : NULL);
    return (Place){0};
}

static void note_function(Message *message, const Op *op, uint32_t origin) {
    const Op *parent = op_parent(op);
    if (op_info(op)->shape == SHAPE_SYMBOL && op->symbol) {
        append(message, NOTE "in '@%.*s'", STR_ARG(symbol_name(op->symbol)));
    } else if (parent && parent->code == OP_FUNC && parent->symbol) {
        append(message, NOTE "in function '%.*s'", STR_ARG(symbol_name(parent->symbol)));
        if (origin)
            append(message, ", instruction %u", origin);
        if (op_info(op)->llvm_name)
            append(message, " (%s)", op_info(op)->llvm_name);
    }
}

const Source *source_of_origin(const Context *ctx, uint32_t origin) {
    const Source *input = &ctx->source;
    while (input->next && origin >= input->next->start)
        input = input->next;
    return input;
}

static void report(Context *ctx, Severity severity, const Op *op, const char *format,
                   va_list arguments) {
    Message message = {.length = 0};
    append_list(&message, format, arguments);
    if (ctx->verified_pass)
        append(&message, NOTE "this is a fault in Spry's pass %s", ctx->verified_pass);
    const Source *input = source_of_origin(ctx, op ? op->origin : 0);
    Place place = {.file = input->name};
    if (op) {
        uint32_t origin = op->origin - input->start;
        Place source = find_source(op->location);
        bool is_from_mlir = op->location && op->location->code >= ATTR_LOCATION_UNKNOWN;
        if (origin && input->text.length)
            place = place_in_text(input->name, input->text, origin - 1);
        else if (source.line && !input->name.length)
            place = source;
        else if (!is_from_mlir)
            note_function(&message, op, origin);
        if (source.line && !str_equal(source.file, place.file))
            append(&message, NOTE "from %.*s:%u:%u", STR_ARG(source.file), source.line,
                   source.column);
        place.location = is_from_mlir ? op->location : NULL;
    }
    host_report(ctx->host, severity, &place, "%s", message.text);
}

void fail_at(Context *ctx, const Op *op, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(ctx, SEVERITY_ERROR, op, format, arguments);
    va_end(arguments);
    host_unwind(ctx->host);
}

void warn_at(Context *ctx, const Op *op, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(ctx, SEVERITY_WARNING, op, format, arguments);
    va_end(arguments);
}

void fail_undefined(const Op *op, const Symbol *symbol, const Symbol *user) {
    enum { MOST_LINKS = 16 };
    if (symbol->reached_from && !(user && user->reached_from))
        user = symbol->reached_from;
    Message chain = {.length = 0};
    // Of a long chain, the start and the entry point are shown.
    for (uint32_t i = 0; user && i < user->module->symbol_count; user = user->reached_from, i++) {
        if (i < MOST_LINKS || !user->reached_from)
            append(&chain, NOTE "reached from '%.*s'", (int)MIN(user->name->count, 200U),
                   user->name->bytes);
        else if (i == MOST_LINKS)
            append(&chain, NOTE "and so on");
    }
    fail_at(symbol->module->ctx, op,
            "'%.*s' has no definition%s" NOTE "define it in another input, or in a --library",
            STR_ARG(symbol_name(symbol)), chain.text);
}

void fail_at_offset(Context *ctx, size_t offset, const char *format, ...) {
    Place place = place_in_text(ctx->source.name, ctx->source.text, offset);
    va_list arguments;
    va_start(arguments, format);
    host_report_list(ctx->host, SEVERITY_ERROR, &place, format, arguments);
    va_end(arguments);
    host_unwind(ctx->host);
}
