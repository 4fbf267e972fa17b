// Writes the builtin dialect's types, attributes and locations.
#include "mlir/text/builtin_text.h"

#include "mlir/forms/syntax.h"

const char *builtin_type_keyword(TypeKind kind) {
    static const char floats[][5] = {"f16", "bf16", "f32", "f64", "f80", "f128"};
    if (kind >= TYPE_HALF && kind <= TYPE_FP128)
        return floats[kind - TYPE_HALF];
    return kind >= TYPE_INDEX && kind <= TYPE_TF32 ? type_keyword(kind) : NULL;
}

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

// A name, with or without a part in angle brackets, can follow a dot.
static bool can_follow_dot(Str data) {
    size_t i = 0;
    for (; i < data.length; i++) {
        char c = data.data[i];
        if (!is_letter(c) && !(i && ((c >= '0' && c <= '9') || c == '.' || c == '_')))
            break;
    }
    return i && (i == data.length || (data.data[i] == '<' && str_ends_with(data, ">")));
}

static void print_opaque(Printer *p, char sigil, const Attr *opaque) {
    Str data = attr_str(opaque->items[1]);
    bool has_dot = can_follow_dot(data);
    print_char(p, sigil);
    text_put_str(&p->out, attr_str(opaque->items[0]));
    print_char(p, has_dot ? '.' : '<');
    text_put_str(&p->out, data);
    print_text(p, has_dot ? "" : ">");
}

static void print_size(Printer *p, int64_t size) {
    if (size == DYNAMIC_SIZE)
        print_char(p, '?');
    else
        text_put_signed(&p->out, size);
}

// ---- Types

static void print_members(Printer *p, const Type *type, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        print_text(p, i > first ? ", " : "");
        print_type(p, type->members[i]);
    }
}

static void print_signature_type(Printer *p, const Type *type) {
    uint32_t inputs = (uint32_t)type->number;
    bool is_bare = type->count == inputs + 1 && type->members[inputs]->kind != TYPE_SIGNATURE;
    print_char(p, '(');
    print_members(p, type, 0, inputs);
    print_text(p, is_bare ? ") -> " : ") -> (");
    print_members(p, type, inputs, type->count);
    print_text(p, is_bare ? "" : ")");
}

static void print_shaped(Printer *p, const Type *type) {
    Shaped shaped = type_as_shaped(type);
    bool is_tensor = shaped.kind == TYPE_TENSOR || shaped.kind == TYPE_UNRANKED_TENSOR;
    print_text(p, shaped.kind == TYPE_VECTOR ? "vector" : is_tensor ? "tensor" : "memref");
    print_text(p, shaped_is_ranked(&shaped) ? "<" : "<*x");
    for (uint32_t i = 0; i < shaped.rank; i++) {
        bool is_scalable = shaped.scalable && shaped.scalable[i];
        print_text(p, is_scalable ? "[" : "");
        print_size(p, shaped.sizes[i]);
        print_text(p, is_scalable ? "]x" : "x");
    }
    print_type(p, shaped.element);
    if (shaped.layout) {
        print_text(p, ", ");
        print_attr(p, shaped.layout);
    }
    if (shaped.space) {
        print_text(p, ", ");
        print_attr_briefly(p, shaped.space);
    }
    print_char(p, '>');
}

void print_builtin_type(Printer *p, const Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
        if (!type_is_signless(type))
            print_char(p, type->flags & TYPE_IS_SIGNED ? 's' : 'u');
        print_char(p, 'i');
        text_put_unsigned(&p->out, type->number);
        break;
    case TYPE_COMPLEX:
        print_text(p, "complex<");
        print_type(p, type->element);
        print_char(p, '>');
        break;
    case TYPE_TUPLE:
        print_text(p, "tuple<");
        print_members(p, type, 0, type->count);
        print_char(p, '>');
        break;
    case TYPE_SIGNATURE:
        print_signature_type(p, type);
        break;
    case TYPE_OPAQUE:
        print_opaque(p, '!', type->params);
        break;
    default:
        if (type_is_shaped(type))
            print_shaped(p, type);
        else
            print_text(p, builtin_type_keyword(type->kind));
    }
}

// ---- Attributes

static void print_strided(Printer *p, const Attr *layout) {
    print_text(p, "strided<[");
    for (uint32_t i = 0; i < layout->count; i++) {
        print_text(p, i ? ", " : "");
        print_size(p, (int64_t)layout->words[i]);
    }
    print_char(p, ']');
    if (layout->number) {
        print_text(p, ", offset: ");
        print_size(p, (int64_t)layout->number);
    }
    print_char(p, '>');
}

static void print_distinct(Printer *p, const Attr *distinct) {
    print_text(p, "distinct[");
    text_put_unsigned(&p->out, printer_distinct_number(p, distinct));
    print_text(p, "]<");
    if (distinct->items[0]->code != ATTR_UNIT)
        print_attr(p, distinct->items[0]);
    print_char(p, '>');
}

static void print_array(Printer *p, const Attr *array) {
    print_char(p, '[');
    for (uint32_t i = 0; i < array->count; i++) {
        print_text(p, i ? ", " : "");
        print_attr_briefly(p, array->items[i]);
    }
    print_char(p, ']');
}

// The attributes that have no type after them.
static void print_untyped(Printer *p, const Attr *attr) {
    switch (attr->code) {
    case ATTR_UNIT:
        print_text(p, "unit");
        break;
    case ATTR_TYPE:
        print_type(p, attr->type);
        break;
    case ATTR_ARRAY:
        print_array(p, attr);
        break;
    case ATTR_DICTIONARY:
        print_dictionary(p, attr);
        break;
    case ATTR_INT_LIST:
    case ATTR_DENSE_ARRAY:
        print_dense_array(p, attr);
        break;
    case ATTR_SYMBOL_REF:
        for (uint32_t i = 0; i < attr->count; i++) {
            print_text(p, i ? "::" : "");
            print_symbol_name(p, attr_str(attr->items[i]));
        }
        break;
    case ATTR_DISTINCT:
        print_distinct(p, attr);
        break;
    case ATTR_STRIDED:
        print_strided(p, attr);
        break;
    case ATTR_AFFINE_MAP:
        print_text(p, "affine_map<");
        print_affine_map(p, attr);
        print_char(p, '>');
        break;
    case ATTR_INTEGER_SET:
        print_text(p, "affine_set<");
        print_integer_set(p, attr);
        print_char(p, '>');
        break;
    case ATTR_RESOURCE:
        print_resource_use(p, attr);
        break;
    case ATTR_CASE:
        print_enum_attr(p, attr);
        break;
    default:
        if (!attr_is_location(attr))
            fail_at(p->ctx, NULL, "a constant or metadata of LLVM IR has no form in MLIR text");
        print_text(p, p->flags.pretty_locations ? "" : "loc(");
        print_builtin_location(p, attr);
        print_text(p, p->flags.pretty_locations ? "" : ")");
    }
}

void print_builtin_attr(Printer *p, const Attr *attr, bool briefly) {
    const Type *type = attr->type;
    switch (attr->code) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        briefly &= print_number(p, attr);
        if (attr_is_bool(attr) || (briefly && (type == p->ctx->i64 || type == p->ctx->f64)))
            return;
        break;
    case ATTR_STRING:
        print_string(p, attr_str(attr));
        break;
    case ATTR_OPAQUE:
        print_opaque(p, '#', attr);
        break;
    case ATTR_DENSE_RESOURCE:
        print_resource_use(p, attr->items[0]);
        break;
    case ATTR_DENSE:
    case ATTR_DENSE_STRINGS:
        print_dense_elements(p, attr);
        break;
    default:
        print_untyped(p, attr);
        return;
    }
    if (type) {
        print_text(p, " : ");
        print_type(p, type);
    }
}

const char *builtin_alias_name(const Attr *attr) {
    if (attr_is_location(attr))
        return "loc";
    if (attr->code == ATTR_DISTINCT && attr->items[0]->code != ATTR_UNIT)
        return "distinct";
    if (attr->code == ATTR_INTEGER_SET)
        return "set";
    return attr->code == ATTR_AFFINE_MAP ? "map" : NULL;
}

// ---- Locations. The pretty form is for people, and cannot be read back.

static void print_range(Printer *p, FileRange range) {
    if (p->flags.pretty_locations)
        text_put_str(&p->out, attr_str(range.file));
    else
        print_string(p, attr_str(range.file));
    print_char(p, ':');
    text_put_unsigned(&p->out, range.line);
    print_char(p, ':');
    text_put_unsigned(&p->out, range.column);
    if (range.end_line != range.line)
        text_format(&p->out, " to %u:%u", range.end_line, range.end_column);
    else if (range.end_column != range.column)
        text_format(&p->out, " to :%u", range.end_column);
}

static void print_call_site(Printer *p, const Attr *callee, const Attr *caller) {
    bool is_pretty = p->flags.pretty_locations;
    bool is_short = callee->code == ATTR_LOCATION_NAME && caller->code == ATTR_LOCATION_FILE;
    print_text(p, is_pretty ? "" : "callsite(");
    print_location(p, callee);
    print_text(p, is_pretty && !is_short ? "\n at " : " at ");
    print_location(p, caller);
    print_text(p, is_pretty ? "" : ")");
}

static void print_fused(Printer *p, const Attr *fused) {
    print_text(p, p->flags.pretty_locations ? "" : "fused");
    if (fused->items[0]) {
        print_char(p, '<');
        print_attr(p, fused->items[0]);
        print_char(p, '>');
    }
    print_char(p, '[');
    for (uint32_t i = 1; i < fused->count; i++) {
        print_text(p, i > 1 ? ", " : "");
        print_location(p, fused->items[i]);
    }
    print_char(p, ']');
}

void print_builtin_location(Printer *p, const Attr *location) {
    switch (location ? location->code : ATTR_LOCATION_UNKNOWN) {
    case ATTR_LOCATION_FILE:
        print_range(p, location_as_range(location));
        break;
    case ATTR_LOCATION_NAME:
        print_string(p, attr_str(location->items[0]));
        if (location->items[1]->code != ATTR_LOCATION_UNKNOWN) {
            print_char(p, '(');
            print_location(p, location->items[1]);
            print_char(p, ')');
        }
        break;
    case ATTR_LOCATION_CALL:
        print_call_site(p, location->items[0], location->items[1]);
        break;
    case ATTR_LOCATION_FUSED:
        print_fused(p, location);
        break;
    default:
        print_text(p, p->flags.pretty_locations ? "[unknown]" : "unknown");
    }
}
