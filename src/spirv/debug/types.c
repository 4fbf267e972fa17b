// The debug instructions for types.
#include "spirv/debug/nodes.h"

enum {
    TAG_ARRAY = 0x01,
    TAG_CLASS = 0x02,
    TAG_ENUMERATION = 0x04,
    TAG_MEMBER = 0x0D,
    TAG_POINTER = 0x0F,
    TAG_REFERENCE = 0x10,
    TAG_STRUCTURE = 0x13,
    TAG_TYPEDEF = 0x16,
    TAG_UNION = 0x17,
    TAG_INHERITANCE = 0x1C,
    TAG_CONST = 0x26,
    TAG_VOLATILE = 0x35,
    TAG_RESTRICT = 0x37,
    TAG_RVALUE_REFERENCE = 0x42,
    TAG_ATOMIC = 0x47,
    FLAG_VECTOR = 1 << 11,
    // So that an instruction stays within SPIR-V's limit.
    MOST_ELEMENTS = 30000,
};

// By DWARF's encoding.
static const uint8_t encodings[] = {
    [1] = DEBUG_ENUM(Address),      [2] = DEBUG_ENUM(Boolean),    [4] = DEBUG_ENUM(Float),
    [5] = DEBUG_ENUM(Signed),       [6] = DEBUG_ENUM(SignedChar), [7] = DEBUG_ENUM(Unsigned),
    [8] = DEBUG_ENUM(UnsignedChar), [16] = DEBUG_ENUM(Unsigned),
};

static Id write_basic(DebugInfo *d, Str name, uint64_t bits, uint64_t encoding) {
    Operands o = {0};
    add_id(d, &o, intern_string(&d->e->w, name));
    add_constant(d, &o, bits);
    add_number(d, &o, encoding < COUNT_OF(encodings) ? encodings[encoding] : 0);
    if (d->format == DEBUG_FORMAT_SHADER)
        add_number(d, &o, 0);
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeBasic), &o);
}

static uint32_t element_count(const Attr *type, Field field) {
    return MIN(tuple_count(node_field(type, field)), (uint32_t)MOST_ELEMENTS);
}

static const Attr *element(const Attr *type, uint32_t position) {
    return tuple_item(node_field(type, FIELD_ELEMENTS), position);
}

static void add_base(DebugInfo *d, Operands *o, const Attr *type) {
    add_id(d, o, debug_type(d, node_field(type, FIELD_BASE_TYPE)));
}

static Id make_pointer(DebugInfo *d, const Attr *type, uint32_t flags) {
    uint64_t space = node_number(type, FIELD_DWARF_ADDRESS_SPACE);
    if (space > SPACE_GENERIC || target_has(d->e->target, LOGICAL_POINTERS))
        space = SPACE_PRIVATE;
    if (space == SPACE_GENERIC && d->format == DEBUG_FORMAT_OPENCL)
        require_capability(&d->e->w, SpvCapabilityGenericPointer);
    Operands o = {0};
    add_base(d, &o, type);
    add_number(d, &o, storage_class(d->e, space));
    add_number(d, &o, debug_flags(type) | flags);
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypePointer), &o);
}

static Id make_qualifier(DebugInfo *d, const Attr *type, uint32_t qualifier) {
    Operands o = {0};
    add_base(d, &o, type);
    add_number(d, &o, qualifier);
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeQualifier), &o);
}

static const Attr *without_typedefs(const Attr *type) {
    for (int i = 0; i < DEEPEST && node_number(type, FIELD_TAG) == TAG_TYPEDEF; i++)
        type = node_field(type, FIELD_BASE_TYPE);
    return type;
}

// The validator takes typedefs only of basic types. Another stands for its base, and lends its
// name to a struct that has none.
static Id make_typedef(DebugInfo *d, const Attr *type) {
    const Attr *base = without_typedefs(type);
    if (!node_is(base, NODE_BASIC_TYPE)) {
        if (base && !node_string(base, FIELD_NAME).length)
            map_slot(d->e->w.arena, &d->typedefs, KEY(base))->pointer = (void *)type;
        return debug_type(d, base);
    }
    Operands o = {0};
    add_string(d, &o, type, FIELD_NAME);
    add_id(d, &o, debug_type(d, base));
    add_place(d, &o, type);
    add_parent(d, &o, type);
    return debug_write(d, 0, DEBUG_INSTRUCTION(Typedef), &o);
}

// 0 if it is not a constant.
static uint32_t extent(const Attr *range) {
    uint64_t count = node_number(range, FIELD_COUNT);
    if (attr_is(node_field(range, FIELD_UPPER_BOUND), ATTR_INTEGER))
        count = node_number(range, FIELD_UPPER_BOUND) - node_number(range, FIELD_LOWER_BOUND) + 1;
    return count <= INT32_MAX ? (uint32_t)count : 0;
}

// A vector has at most four numbers here, and a longer one is an array. An array must have a
// length, so one that has none is shown by its first element.
static Id make_array(DebugInfo *d, const Attr *type) {
    const Attr *base = node_field(type, FIELD_BASE_TYPE);
    uint32_t lanes = node_number(type, FIELD_FLAGS) & FLAG_VECTOR ? extent(element(type, 0)) : 0;
    base = lanes ? without_typedefs(base) : base;
    Operands o = {0};
    add_id(d, &o, debug_type(d, base));
    if (lanes && lanes <= 4 && node_is(base, NODE_BASIC_TYPE)) {
        add_number(d, &o, lanes);
        return debug_write(d, 0, DEBUG_INSTRUCTION(TypeVector), &o);
    }
    for (uint32_t i = 0; i < MAX(element_count(type, FIELD_ELEMENTS), 1U); i++)
        add_constant(d, &o, MAX(extent(element(type, i)), 1U));
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeArray), &o);
}

static Id make_enumeration(DebugInfo *d, const Attr *type) {
    Context *ctx = d->e->ctx;
    Operands o = {0};
    add_string(d, &o, type, FIELD_NAME);
    const Attr *base = node_field(type, FIELD_BASE_TYPE);
    add_id(d, &o, base ? debug_type(d, base) : debug_none(d));
    add_place(d, &o, type);
    add_parent(d, &o, type);
    uint32_t bits = (uint32_t)node_number(type, FIELD_SIZE);
    add_constant(d, &o, bits ? bits : 32);
    add_number(d, &o, debug_flags(type));
    for (uint32_t i = 0; i < element_count(type, FIELD_ELEMENTS); i++) {
        uint64_t value = node_number(element(type, i), FIELD_VALUE);
        bool is_wide = value > INT32_MAX && d->format == DEBUG_FORMAT_OPENCL &&
                       map_get(&d->e->w.capabilities, SpvCapabilityInt64).number;
        add_id(d, &o, emit_constant(d->e, const_int(ctx, is_wide ? ctx->i64 : ctx->i32, value)));
        add_string(d, &o, element(type, i), FIELD_NAME);
    }
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeEnum), &o);
}

// A base class is shown as a member that has no name.
static bool is_member(const Attr *node) {
    uint64_t tag = node_number(node, FIELD_TAG);
    return node_is(node, NODE_DERIVED_TYPE) && (tag == TAG_MEMBER || tag == TAG_INHERITANCE);
}

static void write_member(DebugInfo *d, Id id, const Attr *member, Id parent) {
    Operands o = {0};
    add_string(d, &o, member, FIELD_NAME);
    add_base(d, &o, member);
    add_place(d, &o, member);
    if (d->format == DEBUG_FORMAT_OPENCL)
        add_id(d, &o, parent);
    add_constant(d, &o, node_number(member, FIELD_OFFSET));
    add_constant(d, &o, node_number(member, FIELD_SIZE));
    add_number(d, &o, debug_flags(member) & ~(uint32_t)DEBUG_ENUM(FlagStaticMember));
    debug_write(d, id, DEBUG_INSTRUCTION(TypeMember), &o);
}

static Operands composite_head(DebugInfo *d, const Attr *type, uint32_t flags) {
    uint64_t tag = node_number(type, FIELD_TAG);
    const Attr *named = map_get(&d->typedefs, KEY(type)).pointer;
    Operands o = {0};
    add_string(d, &o, named ? named : type, FIELD_NAME);
    add_number(d, &o,
               tag == TAG_CLASS   ? DEBUG_ENUM(Class)
               : tag == TAG_UNION ? DEBUG_ENUM(Union)
                                  : DEBUG_ENUM(Structure));
    add_place(d, &o, type);
    add_parent(d, &o, type);
    add_string(d, &o, type, FIELD_IDENTIFIER);
    add_constant(d, &o, node_number(type, FIELD_SIZE));
    add_number(d, &o, debug_flags(type) | flags);
    return o;
}

// Where forward references are allowed, the composite comes before its members, which may then
// point back to it. Elsewhere it comes after them, and they point to a declaration of it.
static Id make_composite(DebugInfo *d, const Attr *type) {
    Operands o = composite_head(d, type, 0);
    uint32_t next = o.count, count = element_count(type, FIELD_ELEMENTS);
    for (uint32_t i = 0; i < count; i++)
        if (is_member(element(type, i)))
            add_id(d, &o, new_id(&d->e->w));
    Id id = 0;
    if (d->format == DEBUG_FORMAT_OPENCL)
        debug_publish(d, type, AS_TYPE,
                      id = debug_write(d, 0, DEBUG_INSTRUCTION(TypeComposite), &o));
    for (uint32_t i = 0; i < count; i++)
        if (is_member(element(type, i)))
            write_member(d, o.items[next++], element(type, i), id);
    return id ? id : debug_write(d, 0, DEBUG_INSTRUCTION(TypeComposite), &o);
}

static Id make_declaration(DebugInfo *d, const Attr *type) {
    Operands o = composite_head(d, type, DEBUG_ENUM(FlagFwdDecl));
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeComposite), &o);
}

Id debug_composite(DebugInfo *d, const Attr *type) {
    uint64_t tag = node_is(type, NODE_COMPOSITE_TYPE) ? node_number(type, FIELD_TAG) : 0;
    if (tag != TAG_CLASS && tag != TAG_STRUCTURE && tag != TAG_UNION)
        return 0;
    Id id = debug_node(d, type, AS_TYPE, make_composite);
    return id ? id : debug_node(d, type, AS_DECLARATION, make_declaration);
}

static Id make_function_type(DebugInfo *d, const Attr *type) {
    const Attr *types = node_field(type, FIELD_TYPES);
    Operands o = {0};
    add_number(d, &o, debug_flags(type));
    add_id(d, &o,
           tuple_item(types, 0) ? debug_type(d, types->items[0])
                                : emit_type(d->e, d->e->ctx->void_type));
    for (uint32_t i = 1; i < element_count(type, FIELD_TYPES); i++)
        if (types->items[i])
            add_id(d, &o, debug_type(d, types->items[i]));
    return debug_write(d, 0, DEBUG_INSTRUCTION(TypeFunction), &o);
}

Id debug_function_type(DebugInfo *d, const Attr *type) {
    Id id =
        node_is(type, NODE_SUBROUTINE_TYPE) ? debug_node(d, type, AS_TYPE, make_function_type) : 0;
    return id ? id : make_function_type(d, NULL);
}

static Id make_type(DebugInfo *d, const Attr *type) {
    if (node_is(type, NODE_SUBROUTINE_TYPE))
        return make_function_type(d, type);
    switch (node_is(type, NODE_BASIC_TYPE) ? 0 : node_number(type, FIELD_TAG)) {
    case TAG_ARRAY:
        return make_array(d, type);
    case TAG_ENUMERATION:
        return make_enumeration(d, type);
    case TAG_POINTER:
        return make_pointer(d, type, 0);
    case TAG_REFERENCE:
        return make_pointer(d, type, DEBUG_ENUM(FlagLValueReference));
    case TAG_RVALUE_REFERENCE:
        return make_pointer(d, type, DEBUG_ENUM(FlagRValueReference));
    case TAG_TYPEDEF:
        return make_typedef(d, type);
    case TAG_CONST:
        return make_qualifier(d, type, DEBUG_ENUM(ConstType));
    case TAG_VOLATILE:
        return make_qualifier(d, type, DEBUG_ENUM(VolatileType));
    case TAG_RESTRICT:
        return make_qualifier(d, type, DEBUG_ENUM(RestrictType));
    case TAG_ATOMIC:
        return make_qualifier(d, type, DEBUG_ENUM(AtomicType));
    default:
        return write_basic(d, node_string(type, FIELD_NAME), node_number(type, FIELD_SIZE),
                           node_number(type, FIELD_ENCODING));
    }
}

Id debug_type(DebugInfo *d, const Attr *type) {
    Id id = debug_composite(d, type);
    id = id ? id : debug_node(d, type, AS_TYPE, make_type);
    // A typedef or pointer on the way round a cycle is written a second time, and ends at the
    // struct.
    id = id ? id : debug_node(d, type, AS_DECLARATION, make_type);
    if (!id && !d->unknown_type)
        d->unknown_type = write_basic(d, STR("void"), 0, 0);
    return id ? id : d->unknown_type;
}
