// Reads a row's signature into parts, and says what each accepts. See dialect.h for the notation.
#include "mlir/forms/form.h"

typedef enum Class {
    CLASS_INT = 1 << 0,
    CLASS_ANY_INT = 1 << 1,
    CLASS_I1 = 1 << 2,
    CLASS_I8 = 1 << 3,
    CLASS_I32 = 1 << 4,
    CLASS_I64 = 1 << 5,
    CLASS_INDEX = 1 << 6,
    CLASS_FLOAT = 1 << 7,
    CLASS_F32 = 1 << 8,
    CLASS_COMPLEX = 1 << 9,
    CLASS_FUNCTION = 1 << 10,
    CLASS_VECTOR = 1 << 11,
    CLASS_TENSOR = 1 << 12,
    CLASS_MEMREF = 1 << 13,
    CLASS_UNRANKED = 1 << 14,
    CLASS_ANY = 1 << 15,
} Class;

static const char class_words[] =
    "int anyint i1 i8 i32 i64 index float f32 complex function vector tensor memref unranked any";
static const char container_words[] = "like vector tensor memref complex";
static const char kind_words[] =
    "any unit bool i32 i64 index string name symbol type typed i32s i64s array dense map set";

static unsigned integer_classes(const Type *type) {
    if (!type_is_signless(type))
        return CLASS_ANY_INT;
    return CLASS_ANY_INT | CLASS_INT | (type->number == 1 ? CLASS_I1 : 0) |
           (type->number == 8 ? CLASS_I8 : 0) | (type->number == 32 ? CLASS_I32 : 0) |
           (type->number == 64 ? CLASS_I64 : 0);
}

static unsigned classes_of(const Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
        return CLASS_ANY | integer_classes(type);
    case TYPE_INDEX:
        return CLASS_ANY | CLASS_INDEX;
    case TYPE_FLOAT:
        return CLASS_ANY | CLASS_FLOAT | CLASS_F32;
    case TYPE_COMPLEX:
        return CLASS_ANY | CLASS_COMPLEX;
    case TYPE_SIGNATURE:
        return CLASS_ANY | CLASS_FUNCTION;
    case TYPE_VECTOR:
    case TYPE_ND_VECTOR:
        return CLASS_ANY | CLASS_VECTOR;
    case TYPE_TENSOR:
    case TYPE_UNRANKED_TENSOR:
        return CLASS_ANY | CLASS_TENSOR;
    case TYPE_MEMREF:
        return CLASS_ANY | CLASS_MEMREF;
    case TYPE_UNRANKED_MEMREF:
        return CLASS_ANY | CLASS_UNRANKED;
    default:
        return CLASS_ANY | (type_is_mlir_float(type) ? CLASS_FLOAT : 0);
    }
}

bool part_accepts_type(const Part *part, const Type *type) {
    unsigned classes = classes_of(type);
    if (classes & part->classes[IN_NOTHING])
        return true;
    unsigned allowed = (classes & CLASS_VECTOR ? part->classes[IN_VECTOR] : 0) |
                       (classes & CLASS_TENSOR ? part->classes[IN_TENSOR] : 0) |
                       (classes & CLASS_MEMREF ? part->classes[IN_MEMREF] : 0) |
                       (classes & CLASS_COMPLEX ? part->classes[IN_COMPLEX] : 0);
    return allowed && (allowed & classes_of(element_of((Type *)type)));
}

static bool is_integer_in(const Attr *attr, Class class) {
    return attr->code == ATTR_INTEGER && (classes_of(attr->type) & class);
}

bool part_accepts_attr(const Part *part, const Attr *attr) {
    static const uint8_t codes[] = {
        [KIND_UNIT] = ATTR_UNIT,   [KIND_STRING] = ATTR_STRING,  [KIND_NAME] = ATTR_STRING,
        [KIND_TYPE] = ATTR_TYPE,   [KIND_I32S] = ATTR_INT_LIST,  [KIND_ARRAY] = ATTR_ARRAY,
        [KIND_DENSE] = ATTR_DENSE, [KIND_MAP] = ATTR_AFFINE_MAP, [KIND_SET] = ATTR_INTEGER_SET};
    switch (part->kind) {
    case KIND_ANY:
        return true;
    case KIND_BOOL:
        return is_integer_in(attr, CLASS_I1);
    case KIND_I32:
        return is_integer_in(attr, CLASS_I32);
    case KIND_I64:
        return is_integer_in(attr, CLASS_I64);
    case KIND_INDEX:
        return is_integer_in(attr, CLASS_INDEX);
    case KIND_SYMBOL:
        return attr_is_flat_symbol_ref(attr);
    case KIND_TYPED:
        return attr->type && attr->code != ATTR_TYPE && attr->code != ATTR_DENSE_ARRAY;
    case KIND_I64S:
        return attr->code == ATTR_DENSE_ARRAY && (classes_of(attr->type) & CLASS_I64);
    case KIND_ENUM:
        return enum_accepts(part->cases, attr);
    default:
        return attr->code == codes[part->kind];
    }
}

Type *apply_type_rule(Context *ctx, TypeRule rule, Type *source) {
    if (!source || rule == RULE_SAME)
        return source;
    return rule == RULE_ELEMENT ? element_of(source) : shaped_like(ctx, source, ctx->i1);
}

const Part *form_part(const Form *form, Str name) {
    for (const Part *part = form->parts; part < form->parts + form->part_count; part++)
        if (part->name->count == name.length && *part->name->bytes == *name.data &&
            !memcmp(part->name->bytes, name.data, name.length))
            return part;
    return NULL;
}

const Part *form_inherent(const Form *form, Str name) {
    const Part *part = form_part(form, name);
    return part && part->role == ROLE_ATTRIBUTE && !part->is_discardable ? part : NULL;
}

// ---- Reading

static _Noreturn void malformed(Context *ctx, const Form *form, Str text) {
    fail_at(ctx, NULL, "the signature of '%s' is wrong at '%.*s'", form->name->bytes,
            STR_ARG(text));
}

static Str take_word(Str *text) {
    Str word = {text->data, 0};
    while (word.length < text->length && !strchr("?*=!:,|(){} ", word.data[word.length]))
        word.length++;
    text->data += word.length;
    text->length -= word.length;
    return word;
}

// -1 if it is not there.
static int position_of(Str word, const char *words) {
    Str rest = str_from(words);
    for (int position = 0; rest.length; position++)
        if (str_equal(str_take_until(&rest, ' '), word))
            return position;
    return -1;
}

static bool read_classes(Part *part, Str text) {
    int container = -1;
    while (text.length) {
        Str word = take_word(&text);
        if (str_take_prefix(&text, "(")) {
            container = position_of(word, container_words);
            continue;
        }
        int class = position_of(word, class_words);
        if (class < 0)
            return false;
        part->classes[MAX(container, 0)] |= (uint16_t)(1 << class);
        if (container == IN_NOTHING) {
            part->classes[IN_VECTOR] |= (uint16_t)(1 << class);
            part->classes[IN_TENSOR] |= (uint16_t)(1 << class);
        }
        if (str_take_prefix(&text, ")"))
            container = -1;
        str_take_prefix(&text, "|");
    }
    return true;
}

static bool read_type(Context *ctx, const Form *form, Part *part) {
    Str text = part->constraint;
    if (str_take_prefix(&text, "="))
        part->rule = RULE_SAME;
    else if (str_take_prefix(&text, "element("))
        part->rule = RULE_ELEMENT;
    else if (str_take_prefix(&text, "bool("))
        part->rule = RULE_BOOL;
    if (part->rule) {
        const Part *source = form_part(form, take_word(&text));
        part->source = source ? (uint8_t)(source - form->parts) : 0;
        part->classes[IN_NOTHING] = CLASS_ANY;
        return source;
    }
    Type *const fixed[] = {ctx->i1,  ctx->i8,  ctx->i32,
                           ctx->i64, ctx->f32, type_simple(ctx, TYPE_INDEX)};
    int position = position_of(text, "i1 i8 i32 i64 f32 index");
    part->fixed = position < 0 ? NULL : fixed[position];
    return read_classes(part, text);
}

static Attr *default_of(Context *ctx, const Form *form, const Part *part, uint64_t number) {
    switch (part->kind) {
    case KIND_ANY:
        return attr_opaque(ctx, str_from(form->dialect->name), str_from(form->row->name), NULL);
    case KIND_ENUM:
        return enum_attr(ctx, part->cases, number);
    case KIND_UNIT:
    case KIND_BOOL:
        return attr_bool(ctx, number);
    case KIND_I32:
        return const_int(ctx, ctx->i32, number);
    case KIND_I64:
        return const_int(ctx, ctx->i64, number);
    case KIND_I64S:
        return attr_dense_array(ctx, ctx->i64, 0, NULL);
    default:
        return attr_array(ctx, 0, NULL);
    }
}

static bool read_kind(Part *part) {
    int kind = position_of(part->constraint, kind_words);
    part->kind = kind < 0 ? KIND_ENUM : (uint8_t)kind;
    part->cases = kind < 0 ? enum_find(part->constraint) : NULL;
    return kind >= 0 || part->cases;
}

static Role role_of(char sigil, bool is_result) {
    if (sigil == '%')
        return is_result ? ROLE_RESULT : ROLE_OPERAND;
    if (sigil == '#')
        return ROLE_ATTRIBUTE;
    return sigil == '{' ? ROLE_REGION : ROLE_SUCCESSOR;
}

static Part *read_part(Context *ctx, Form *form, Str *text, bool is_result) {
    if (form->part_count == MAX_PARTS || !strchr("%#{^", *text->data))
        malformed(ctx, form, *text);
    Part *part = &form->parts[form->part_count++];
    part->role = role_of(*text->data++, is_result);
    text->length--;
    part->name = attr_string(ctx, take_word(text));
    bool is_defaulted = str_take_prefix(text, "=");
    uint64_t number = 0;
    if (is_defaulted && str_take_prefix(text, "1"))
        number = 1;
    part->is_discardable = str_take_prefix(text, "!");
    if (str_take_prefix(text, "*"))
        part->arity = ARITY_ANY;
    else if (str_take_prefix(text, "?") || is_defaulted || part->is_discardable)
        part->arity = ARITY_OPTIONAL;
    str_take_prefix(text, "}");
    if (str_take_prefix(text, ": ")) {
        part->constraint = (Str){text->data, strcspn(text->data, ", ")};
        text->data += part->constraint.length;
        text->length -= part->constraint.length;
    }
    if (part->role == ROLE_ATTRIBUTE && !read_kind(part))
        malformed(ctx, form, part->constraint);
    if (is_defaulted)
        part->fallback = default_of(ctx, form, part, number);
    part->position = form->counts[part->role]++;
    form->varying[part->role] +=
        part->arity == ARITY_ANY || (part->arity == ARITY_OPTIONAL && part->role != ROLE_REGION);
    return part;
}

void form_read_signature(Context *ctx, Form *form) {
    form->parts = NEW_ARRAY(&ctx->arena, Part, MAX_PARTS);
    Str text = str_from(form->row->signature);
    for (bool is_result = false; text.length;) {
        if (str_take_prefix(&text, "->"))
            is_result = true;
        else if (!str_take_prefix(&text, ",") && !str_take_prefix(&text, " "))
            read_part(ctx, form, &text, is_result);
    }
    if (form->varying[ROLE_OPERAND] > 1) {
        Part *segments = read_part(ctx, form, &STR("#operandSegmentSizes: i32s"), false);
        segments->is_spelled = true;
        form->segments = segments;
    }
    for (Part *part = form->parts; part < form->parts + form->part_count; part++)
        if (part->role <= ROLE_RESULT && !read_type(ctx, form, part))
            malformed(ctx, form, part->constraint);
}
