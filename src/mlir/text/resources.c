// dense_resource<name>, and the section at the end of a text that has the bytes:
//
//   {-# dialect_resources: {builtin: {name: "0x040000000000803F"}} #-}
//
// The first four bytes are the alignment.
#include "mlir/text/builtin_text.h"

enum { ALIGNMENT_BYTES = sizeof(uint32_t) };

// ---- Reading

Attr *parser_find_resource(Parser *p, Str name) {
    MapValue *slot = strmap_slot(p->arena, &p->resources, name);
    if (!slot->pointer)
        slot->pointer = resource_create(p->ctx, name);
    return slot->pointer;
}

Attr *parse_dense_resource(Parser *p) {
    parser_expect(p, '<');
    Attr *resource = parser_find_resource(p, parse_word_or_string(p));
    parser_expect(p, '>');
    parser_expect(p, ':');
    const char *where = p->cursor;
    Type *type = parse_type(p);
    if (dense_type_problem(type))
        parser_fail_at(p, where, "%s", dense_type_problem(type));
    return attr_dense_resource(p->ctx, type, resource);
}

static void parse_blob(Parser *p, Attr *resource) {
    const char *where = p->cursor;
    ArenaMark mark = arena_mark(&p->ctx->scratch);
    Str bytes = parse_hex_string(p);
    uint32_t alignment = 0;
    if (bytes.length >= ALIGNMENT_BYTES)
        memcpy(&alignment, bytes.data, ALIGNMENT_BYTES);
    if (!is_power_of_two(alignment))
        parser_fail_at(p, where, "expected \"0x\", four bytes of alignment and then the data");
    resource_fill(p->ctx, resource,
                  (Str){bytes.data + ALIGNMENT_BYTES, bytes.length - ALIGNMENT_BYTES}, alignment);
    arena_rewind(&p->ctx->scratch, mark);
}

// Reads `key:`, and passes over the braces after it unless it is this one.
static bool enters(Parser *p, const char *wanted) {
    bool is_wanted = str_is(parse_word_or_string(p), wanted);
    parser_expect(p, ':');
    if (!is_wanted && parser_peek(p) == '{')
        parse_balanced(p);
    else
        parser_expect(p, '{');
    return is_wanted;
}

static void parse_dialect_resources(Parser *p) {
    FOR_EACH_ITEM(p, '}') {
        for (bool first = enters(p, "builtin"), is_inside = first;
             is_inside && parser_next_item(p, '}', first); first = false) {
            Attr *resource = parser_find_resource(p, parse_word_or_string(p));
            parser_expect(p, ':');
            parse_blob(p, resource);
        }
    }
}

void parse_file_metadata(Parser *p) {
    parser_expect_text(p, "{-#");
    FOR_EACH_ITEM(p, '#') {
        if (enters(p, "dialect_resources"))
            parse_dialect_resources(p);
    }
    parser_expect_text(p, "-}");
}

// ---- Writing

// Resources that share a name get numbers after it.
static Str printed_name(Printer *p, const Attr *resource) {
    Str given = attr_str(resource->items[0]), name = given;
    for (uint32_t n = 1;; name = arena_format(p->arena, "%.*s_%u", STR_ARG(given), n++)) {
        MapValue *slot = strmap_slot(p->arena, &p->resource_names, name);
        if (!slot->pointer) {
            slot->pointer = (void *)resource;
            vec_push(p->arena, &p->resources, resource);
        }
        if (slot->pointer == resource)
            return name;
    }
}

void print_resource_use(Printer *p, const Attr *resource) {
    print_text(p, "dense_resource<");
    print_word_or_string(p, printed_name(p, resource));
    print_char(p, '>');
}

void print_file_metadata(Printer *p) {
    bool is_open = false;
    for (uint32_t i = 0; i < p->resources.count; i++) {
        const Attr *resource = p->resources.items[i];
        uint32_t alignment = (uint32_t)resource->number;
        if (!resource->items[1])
            continue;
        print_text(p,
                   is_open ? ",\n      " : "\n{-#\n  dialect_resources: {\n    builtin: {\n      ");
        is_open = true;
        print_word_or_string(p, printed_name(p, resource));
        print_text(p, ": \"0x");
        print_hex_bytes(p, (Str){(const char *)&alignment, ALIGNMENT_BYTES});
        print_hex_bytes(p, attr_str(resource->items[1]));
        print_char(p, '"');
    }
    print_text(p, is_open ? "\n    }\n  }\n#-}\n" : "");
}
