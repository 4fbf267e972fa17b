// Writes types and attributes: aliases, dictionaries and those of the LLVM dialect. The rest go to
// the builtin dialect.
#include "mlir/dialects/schema.h"
#include "mlir/text/aliases.h"

#include "ir/names.h"
#include "mlir/builtin/builtin.h"
#include "support/bigint.h"

void printer_open(Printer *p, Context *ctx, const PrintFlags *flags) {
    *p = (Printer){.ctx = ctx, .arena = arena_open(ctx->host)};
    p->out.arena = p->arena;
    if (flags)
        p->flags = *flags;
}

void printer_flush(Printer *p) {
    if (p->sink && p->out.length) {
        p->sink(p->sink_user, text_str(&p->out));
        p->out.length = 0;
    }
}

void printer_close(Printer *p) {
    printer_flush(p);
    arena_close(p->arena);
}

void print_string(Printer *p, Str text) {
    print_char(p, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c == '\\')
            print_text(p, "\\\\");
        else if (c < ' ' || c > '~' || c == '"')
            text_format(&p->out, "\\%02X", c);
        else
            print_char(p, (char)c);
    }
    print_char(p, '"');
}

void print_word_or_string(Printer *p, Str text) {
    bool is_word = text.length && is_word_start(*text.data);
    for (size_t i = 1; is_word && i < text.length; i++)
        is_word = is_word_character(text.data[i]);
    if (is_word)
        text_put_str(&p->out, text);
    else
        print_string(p, text);
}

void print_symbol_name(Printer *p, Str name) {
    print_char(p, '@');
    print_word_or_string(p, name);
}

static uint64_t number_in_order(Printer *p, Map *numbers, const void *object) {
    MapValue *slot = map_slot(p->arena, numbers, KEY(object));
    if (!slot->number)
        slot->number = numbers->count;
    return slot->number - 1;
}

uint64_t printer_distinct_number(Printer *p, const Attr *distinct) {
    return number_in_order(p, &p->distincts, distinct);
}

// ---- Types

static void print_llvm_type(Printer *p, const Type *type);

static void print_inner_type(Printer *p, const Type *type) {
    if (type_is_llvm_dialect(type))
        print_llvm_type(p, type);
    else
        print_builtin_type(p, type);
}

static void print_members(Printer *p, const Type *type) {
    print_char(p, '(');
    for (uint32_t i = 0; i < type->count; i++) {
        print_text(p, i ? ", " : "");
        print_inner_type(p, type->members[i]);
    }
    if (type->flags & TYPE_IS_VARARG)
        print_text(p, type->count ? ", ..." : "...");
    print_char(p, ')');
}

static void print_struct(Printer *p, const Type *type) {
    if (type->flags & TYPE_IS_IDENTIFIED) {
        if (type_name(type).length)
            print_string(p, type_name(type));
        else
            text_format(&p->out, "\"unnamed.%llu\"",
                        (unsigned long long)number_in_order(p, &p->unnamed_structs, type));
        for (uint32_t i = 0; i < p->open_structs.count; i++)
            if (p->open_structs.items[i] == type)
                return;
        print_text(p, ", ");
    }
    if (type->flags & TYPE_IS_OPAQUE) {
        print_text(p, "opaque");
        return;
    }
    vec_push(p->arena, &p->open_structs, type);
    print_text(p, type->flags & TYPE_IS_PACKED ? "packed " : "");
    print_members(p, type);
    p->open_structs.count--;
}

static void print_target(Printer *p, const Type *type) {
    print_string(p, type_name(type));
    for (uint32_t i = 0; i < type->count; i++) {
        print_text(p, ", ");
        print_type(p, type->members[i]);
    }
    const Attr *numbers = type_target_numbers(type);
    for (uint32_t i = 0; numbers && i < numbers->count; i++) {
        print_text(p, ", ");
        text_put_unsigned(&p->out, (uint32_t)numbers->ints[i]);
    }
}

static void print_llvm_type(Printer *p, const Type *type) {
    if (type_keyword(type->kind) && !(type_is_pointer(type) && type->number)) {
        print_text(p, type_keyword(type->kind));
        return;
    }
    // Identified structs that got their bodies late can nest deeper than their depths say.
    if (++p->type_depth > 2 * LIMIT_NESTING)
        host_fail(p->ctx->host, NULL, "a type is nested deeper than the limit of %d",
                  LIMIT_NESTING);
    if (type_is_pointer(type)) {
        print_text(p, "ptr<");
        text_put_unsigned(&p->out, type->number);
    } else if (type->kind == TYPE_ARRAY) {
        print_text(p, "array<");
        text_put_unsigned(&p->out, type->number);
        print_text(p, " x ");
        print_inner_type(p, type->element);
    } else if (type->kind == TYPE_STRUCT) {
        print_text(p, "struct<");
        print_struct(p, type);
    } else if (type->kind == TYPE_FUNCTION) {
        print_text(p, "func<");
        print_inner_type(p, type->element);
        print_char(p, ' ');
        print_members(p, type);
    } else {
        print_text(p, "target<");
        print_target(p, type);
    }
    print_char(p, '>');
    p->type_depth--;
}

void print_type(Printer *p, const Type *type) {
    if (type_is_llvm_dialect(type))
        print_text(p, "!llvm.");
    print_inner_type(p, type);
}

// ---- Attributes

static void print_param_item(Printer *p, const ParamSchema *param, const Attr *item) {
    if (param->kind == PARAM_KIND || param->kind == PARAM_KIND_LIST)
        print_stripped_attr(p, item);
    else
        print_attr(p, item);
}

static void print_param(Printer *p, const ParamSchema *param, const Attr *item) {
    if (param->kind == PARAM_BOOL) {
        print_text(p, item->number ? "true" : "false");
    } else if (param->kind == PARAM_ENUM || param->kind == PARAM_FLAGS) {
        print_enumerator(p, param->detail, item->number);
    } else if (param_is_number(param)) {
        text_put_unsigned(&p->out, item->number);
    } else if (param_is_list(param)) {
        for (uint32_t i = 0; item && i < item->count; i++) {
            print_text(p, i ? ", " : "");
            print_param_item(p, param, item->items[i]);
        }
    } else {
        print_param_item(p, param, item);
    }
}

static void print_params(Printer *p, const Attr *attr, const AttrSchema *schema) {
    const char *separator = "";
    for (uint32_t i = 0; i < schema->param_count; i++) {
        const ParamSchema *param = &schema->params[i];
        bool braces = param_is_list(param) && attr->code == ATTR_TBAA_TYPE_DESC;
        if (!attr->items[i] && !braces)
            continue;
        print_text(p, separator);
        separator = ", ";
        if (schema->syntax != SYNTAX_POSITIONAL) {
            print_text(p, param->name);
            print_text(p, braces ? " = {" : " = ");
        }
        print_param(p, param, attr->items[i]);
        print_text(p, braces ? "}" : "");
    }
}

static void print_expression_element(Printer *p, const Attr *element) {
    uint64_t opcode = element->items[0]->number;
    const Attr *arguments = element->items[1];
    print_enumerator(p, ENUM_DW_OP, opcode);
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        print_text(p, i ? ", " : "(");
        if (opcode == DW_OP_LLVM_CONVERT && i == 1)
            print_enumerator(p, ENUM_DW_ATE, arguments->items[i]->number);
        else
            text_put_unsigned(&p->out, arguments->items[i]->number);
    }
    print_text(p, arguments ? ")" : "");
}

void print_integer_value(Printer *p, const Attr *integer) {
    uint32_t bits = type_number_bits(integer->type);
    bigint_print(&p->out, const_words(integer), bits, bits > 1);
}

static bool has_no_body(const Attr *attr) {
    return !attr_schema(attr->code)->param_count ||
           (attr->code == ATTR_TBAA_ROOT && !attr->items[0]);
}

// What follows the mnemonic.
static void print_llvm_attr_body(Printer *p, const Attr *attr) {
    const AttrSchema *schema = attr_schema(attr->code);
    if (attr->code == ATTR_DI_EXPRESSION_ELEM)
        print_expression_element(p, attr);
    if (attr->code == ATTR_DI_EXPRESSION_ELEM || has_no_body(attr))
        return;
    print_char(p, attr->code == ATTR_COMDAT ? ' ' : '<');
    if (schema->syntax == SYNTAX_ENUMERATOR) {
        print_enumerator(p, schema->params[0].detail, attr->number);
    } else if (attr->code == ATTR_DI_FILE || attr->code == ATTR_MMRA_TAG) {
        print_attr(p, attr->items[0]);
        print_text(p, attr->code == ATTR_DI_FILE ? " in " : ":");
        print_attr(p, attr->items[1]);
    } else if (attr->code == ATTR_CONSTANT_RANGE) {
        print_type(p, attr->items[0]->type);
        for (uint32_t i = 0; i < 2; i++) {
            print_text(p, ", ");
            print_integer_value(p, attr->items[i]);
        }
    } else if (schema->syntax != SYNTAX_SPECIAL) {
        print_params(p, attr, schema);
    } else if (attr->items[0] || attr->code == ATTR_TARGET_FEATURES) {
        print_char(p, '[');
        print_param(p, &schema->params[0], attr->items[0]);
        print_char(p, ']');
    }
    print_text(p, attr->code == ATTR_COMDAT ? "" : ">");
}

void print_stripped_attr(Printer *p, const Attr *attr) {
    if (print_alias(p, attr))
        return;
    if (has_no_body(attr))
        print_attr(p, attr);
    else
        print_llvm_attr_body(p, attr);
}

void print_attr_in_full(Printer *p, const Attr *attr, bool briefly) {
    if (!attr_is_llvm(attr)) {
        print_builtin_attr(p, attr, briefly);
        return;
    }
    // What does not look like a name with parameters goes in angle brackets.
    bool wrapped =
        attr->code == ATTR_COMDAT || (attr->code == ATTR_DI_EXPRESSION_ELEM && attr->items[1]);
    print_text(p, wrapped ? "#llvm<" : "#llvm.");
    print_text(p, llvm_attr_mnemonic(attr->code));
    print_llvm_attr_body(p, attr);
    print_text(p, wrapped ? ">" : "");
}

void print_attr(Printer *p, const Attr *attr) {
    if (!attr)
        print_text(p, "<<NULL ATTRIBUTE>>");
    else if (!print_alias(p, attr))
        print_attr_in_full(p, attr, false);
}

void print_attr_briefly(Printer *p, const Attr *attr) {
    if (!print_alias(p, attr))
        print_attr_in_full(p, attr, true);
}

void print_location(Printer *p, const Attr *location) {
    if (!location)
        location = location_unknown(p->ctx);
    if (!print_alias(p, location))
        print_builtin_location(p, location);
}

void print_named_attr(Printer *p, Str name, const Attr *value) {
    print_word_or_string(p, name);
    if (value->code != ATTR_UNIT) {
        print_text(p, " = ");
        print_attr(p, value);
    }
}

void print_dictionary(Printer *p, const Attr *dictionary) {
    print_char(p, '{');
    for (uint32_t i = 0; i < dictionary->count; i += 2) {
        print_text(p, i ? ", " : "");
        print_named_attr(p, attr_str(dictionary->items[i]), dictionary->items[i + 1]);
    }
    print_char(p, '}');
}
