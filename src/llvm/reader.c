// Checked construction of types, constants and symbols for both readers.
#include "llvm/reader.h"

#include "intrinsics/intrinsics.h"
#include "ir/verify.h"
#include "support/bigint.h"

#include <inttypes.h>
#include <stdio.h>

void reader_init(Reader *r, Context *ctx, size_t input_size, bool is_text) {
    r->ctx = ctx;
    r->module = module_create(ctx);
    r->body_arena = arena_open(ctx->host);
    r->body_mark = arena_mark(r->body_arena);
    r->is_text = is_text;
    r->budget = 4 * (LIMIT_EXPANSION_BASE + LIMIT_EXPANSION_PER_BYTE * (uint64_t)input_size);
    r->attributes = (AttributeSet){.ctx = ctx, .arena = r->arena};
}

void reader_fail(const Reader *r, const char *format, ...) {
    char message[MESSAGE_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (r->is_text)
        fail_at_offset(r->ctx, r->origin - 1, "%s", message);
    if (!r->function)
        fail_at(r->ctx, NULL, "cannot read the bitcode: %s", message);
    fail_at(r->ctx, NULL, "cannot read the bitcode of '%.*s', at instruction %" PRIu32 ": %s",
            STR_ARG(symbol_name(r->function)), r->origin, message);
}

void reader_spend(Reader *r, uint64_t words) {
    if (words > r->budget)
        reader_fail(r, "the constants and attributes expand past Spry's limit");
    r->budget -= words;
}

void reader_update_layout(Reader *r) {
    reader_spend(r, r->module->layout_text.length + r->module->triple.length);
    module_update_layout(r->module);
}

// ---- Types

Type *reader_integer_type(Reader *r, uint64_t bits) {
    if (!bits || bits > LIMIT_INTEGER_BITS)
        reader_fail(r, "an integer's width must be from 1 to %d bits", LIMIT_INTEGER_BITS);
    return type_integer(r->ctx, bits);
}

Type *reader_pointer_type(Reader *r, uint64_t address_space) {
    if (address_space < COMMON_ADDRESS_SPACES)
        return r->ctx->pointers[address_space];
    if (address_space >> 24)
        reader_fail(r, "an address space must fit in 24 bits");
    return type_pointer(r->ctx, address_space);
}

Type *reader_typed_pointer(Reader *r, Type *pointee, uint64_t address_space) {
    Type *handle = pointee->kind == TYPE_STRUCT && pointee->flags & TYPE_IS_OPAQUE
                       ? old_handle_type(r->ctx, type_name(pointee))
                       : NULL;
    r->has_old_handles |= handle != NULL;
    return handle ? handle : reader_pointer_type(r, address_space);
}

Type *reader_vector_type(Reader *r, Type *element, uint64_t length, bool scalable) {
    if (!length || length > LIMIT_VECTOR_LENGTH)
        reader_fail(r, "a vector's length must be from 1 to %d", LIMIT_VECTOR_LENGTH);
    if (!type_is_integer(element) && !type_is_float(element) && !type_is_pointer(element) &&
        element->kind != TYPE_TARGET)
        reader_fail(r, "a vector cannot hold '%s'", type_text(r->ctx, element));
    Type key = {.kind = TYPE_VECTOR, .number = length, .element = element};
    key.flags = scalable ? TYPE_IS_SCALABLE : 0;
    return type_get(r->ctx, &key);
}

Type *reader_new_struct(Reader *r, Str name) {
    if (!r->ctx->merges_structs)
        return type_identified_struct(r->ctx, name);
    Type *stand_in = type_identified_struct(r->ctx, STR(""));
    stand_in->params = attr_string(r->ctx, name);
    return stand_in;
}

Type *reader_merged_type(Reader *r, Type *type) {
    Context *ctx = r->ctx;
    if (!ctx->merges_structs || !type_is_aggregate(type))
        return type;
    MapValue *slot = map_slot(r->arena, &r->merged_types, KEY(type));
    if (slot->pointer)
        return slot->pointer;
    // It stays as it is if it holds itself, or a struct that may yet get a body.
    Type *merged = slot->pointer = type;
    if (type_traits(ctx, type) & HAS_UNSIZED)
        return type;
    Type **members = NEW_ARRAY(r->arena, Type *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = reader_merged_type(r, type->members[i]);
    bool packed = type->flags & TYPE_IS_PACKED;
    if (type->kind == TYPE_ARRAY)
        merged = type_array(ctx, reader_merged_type(r, type->element), type->number);
    else if (type->flags & TYPE_IS_IDENTIFIED)
        merged = type_struct_named_like(ctx, type_name(type), type->count, members, packed);
    else
        merged = type_struct(ctx, type->count, members, packed);
    map_slot(r->arena, &r->merged_types, KEY(merged))->pointer = merged;
    return map_slot(r->arena, &r->merged_types, KEY(type))->pointer = merged;
}

Type *reader_member_type(Reader *r, Type *type) {
    if (!reader_is_value_type(type) || type->kind == TYPE_METADATA || type->kind == TYPE_TOKEN)
        reader_fail(r, "an array or struct cannot hold '%s'", type_text(r->ctx, type));
    return type;
}

Type *reader_function_type(Reader *r, Type *result, uint32_t count, Type *const *params,
                           bool vararg) {
    if (result->kind != TYPE_VOID &&
        (!reader_is_value_type(result) || result->kind == TYPE_METADATA))
        reader_fail(r, "a function cannot return '%s'", type_text(r->ctx, result));
    for (uint32_t i = 0; i < count; i++)
        if (!reader_is_value_type(params[i]))
            reader_fail(r, "a parameter cannot be of type '%s'", type_text(r->ctx, params[i]));
    return type_function(r->ctx, result, count, params, vararg);
}

static Type *shaped_like(Reader *r, const Type *vector, Type *element) {
    return reader_vector_type(r, element, vector->number, vector->flags & TYPE_IS_SCALABLE);
}

Type *reader_compare_type(Reader *r, Type *operand) {
    return type_is_vector(operand) ? shaped_like(r, operand, r->ctx->i1) : r->ctx->i1;
}

Type *reader_gep_type(Reader *r, Type *pointer, Type *index) {
    return type_is_vector(index) && type_is_pointer(pointer) ? shaped_like(r, index, pointer)
                                                             : pointer;
}

Type *reader_element_type(Reader *r, Type *vector) {
    if (!type_is_vector(vector))
        reader_fail(r, "expected a vector, but the operand is of type '%s'",
                    type_text(r->ctx, vector));
    return vector->element;
}

static Attr *mask_positions(Reader *r, Attr *mask) {
    uint32_t count = type_lanes(mask->type);
    reader_spend(r, count);
    ArenaMark mark = arena_mark(&r->ctx->scratch);
    int32_t *positions = NEW_ARRAY(&r->ctx->scratch, int32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Attr *lane = const_part(r->ctx, mask, i);
        if (lane && const_is_undefined(lane))
            positions[i] = -1;
        else if (attr_is(lane, ATTR_INTEGER) && lane->number <= INT32_MAX)
            positions[i] = (int32_t)lane->number;
        else
            reader_fail(r, "a shuffle's mask must hold positions in its operands, or poison");
    }
    Attr *list = attr_int_list(r->ctx, count, positions);
    arena_rewind(&r->ctx->scratch, mark);
    return list;
}

Type *reader_shuffle_type(Reader *r, Type *vector, Value *mask, Attr **positions) {
    if (!value_as_constant(mask) || !type_is_vector(mask->type) ||
        mask->type->element != r->ctx->i32)
        reader_fail(r, "a shuffle's mask must be a constant vector of i32");
    MapValue *known = map_slot(r->arena, &r->masks, KEY(mask));
    if (!known->pointer)
        known->pointer = mask_positions(r, value_as_constant(mask));
    *positions = known->pointer;
    return shaped_like(r, mask->type, reader_element_type(r, vector));
}

Type *reader_part_type(Reader *r, Type *aggregate, const Attr *positions) {
    Type *part = positions->count ? type_at_positions(aggregate, positions) : NULL;
    if (!part)
        reader_fail(r, "the indices name no part of '%s'", type_text(r->ctx, aggregate));
    return part;
}

// ---- Constants

Attr *reader_number(Reader *r, Type *type, uint32_t count, const uint64_t *words, uint64_t fill) {
    Type *scalar = type_scalar(type);
    uint32_t needed = bigint_word_count(type_scalar_bits(scalar));
    if (!needed)
        reader_fail(r, "a number cannot be of type '%s'", type_text(r->ctx, type));
    if (needed == 1 && count && scalar == type)
        return const_bits(r->ctx, type, 1, words);
    reader_spend(r, (uint64_t)needed + type_lanes(type));
    ArenaMark mark = arena_mark(&r->ctx->scratch);
    uint64_t *all = NEW_ARRAY(&r->ctx->scratch, uint64_t, needed);
    for (uint32_t i = 0; i < needed; i++)
        all[i] = i < count ? words[i] : fill;
    Attr *number = const_bits(r->ctx, scalar, needed, all);
    arena_rewind(&r->ctx->scratch, mark);
    return const_splat(r->ctx, type, number);
}

Attr *reader_filler(Reader *r, AttrKind kind, Type *type) {
    if (!reader_is_value_type(type) || type->kind == TYPE_METADATA)
        reader_fail(r, "there are no constants of type '%s'", type_text(r->ctx, type));
    if (kind != ATTR_ZERO)
        return kind == ATTR_UNDEF ? const_undef(r->ctx, type) : const_poison(r->ctx, type);
    reader_spend(r, type_scalar_bits(type) / 128);
    return const_zero(r->ctx, type);
}

Attr *reader_aggregate(Reader *r, Type *type, uint32_t count, Attr *const *parts) {
    if ((!type_is_aggregate(type) && !type_is_vector(type)) ||
        type->flags & (TYPE_IS_OPAQUE | TYPE_IS_SCALABLE))
        reader_fail(r, "a list of constants cannot be of type '%s'", type_text(r->ctx, type));
    if (count != type_part_count(type))
        reader_fail(r, "'%s' has %" PRIu64 " parts, but the constant has %" PRIu32,
                    type_text(r->ctx, type), type_part_count(type), count);
    for (uint32_t i = 0; i < count; i++)
        if (parts[i]->type != type_part(type, i))
            reader_fail(r, "part %" PRIu32 " of the constant is of type '%s', not '%s'", i,
                        type_text(r->ctx, parts[i]->type), type_text(r->ctx, type_part(type, i)));
    return const_aggregate(r->ctx, type, parts);
}

// Casts between typed pointers vanish, and so do those of a null handle.
static Attr *fold_cast(Reader *r, Opcode code, Attr *operand, Type *type) {
    bool of_handle = type->kind == TYPE_TARGET || operand->type->kind == TYPE_TARGET;
    if (operand->type == type && (code == OP_BITCAST || of_handle))
        return operand;
    if (of_handle && r->has_old_handles && const_is_zero(operand))
        return reader_filler(r, ATTR_ZERO, type);
    return NULL;
}

// How many operands a constant expression of this shape has; a GEP may have more.
static uint32_t expression_arity(Shape shape) {
    static const uint8_t arities[SHAPE_MLIR + 1] = {
        [SHAPE_INTEGER_BINARY] = 2,  [SHAPE_FLOAT_BINARY] = 2,
        [SHAPE_FLOAT_UNARY] = 1,     [SHAPE_CAST] = 1,
        [SHAPE_COMPARE] = 2,         [SHAPE_SELECT] = 3,
        [SHAPE_EXTRACT_ELEMENT] = 2, [SHAPE_INSERT_ELEMENT] = 3,
        [SHAPE_SHUFFLE] = 3,         [SHAPE_EXTRACT_VALUE] = 1,
        [SHAPE_INSERT_VALUE] = 2,    [SHAPE_GEP] = 1,
    };
    return arities[shape];
}

static Type *expression_type(Reader *r, Expression *e) {
    Type *type = e->operands[0]->type;
    switch (op_infos[e->code].shape) {
    case SHAPE_COMPARE:
        return reader_compare_type(r, type);
    case SHAPE_SELECT:
        return e->operands[1]->type;
    case SHAPE_EXTRACT_ELEMENT:
        return reader_element_type(r, type);
    case SHAPE_SHUFFLE:
        return reader_shuffle_type(r, type, &e->operands[--e->operand_count]->value, &e->slot);
    case SHAPE_EXTRACT_VALUE:
        return reader_part_type(r, type, e->slot);
    case SHAPE_GEP:
        for (uint32_t i = 1; i < e->operand_count; i++)
            type = reader_gep_type(r, type, e->operands[i]->type);
        return type;
    default:
        return type;
    }
}

// The element, if this shuffle is how bitcode spells a splat of a scalable vector.
static Attr *scalable_splat(const Expression *shuffle, const Type *type) {
    const Attr *source = shuffle->operands[0];
    if (!(type->flags & TYPE_IS_SCALABLE) || shuffle->slot->ints[0] ||
        source->code != ATTR_EXPRESSION)
        return NULL;
    Expression insert = const_as_expression(source);
    bool fits = insert.code == OP_INSERTELEMENT && const_is_zero(insert.operands[2]) &&
                insert.operands[1]->type == type->element;
    return fits ? insert.operands[1] : NULL;
}

Attr *reader_expression(Reader *r, Expression expression, Type *type) {
    const OpInfo *info = &op_infos[expression.code];
    uint32_t arity = expression_arity(info->shape);
    if (!arity)
        reader_fail(r, "'%s' cannot be a constant expression", info->llvm_name);
    if (expression.operand_count < arity ||
        (expression.operand_count > arity && info->shape != SHAPE_GEP))
        reader_fail(r, "'%s' takes %" PRIu32 " operands", info->llvm_name, arity);
    if (info->shape != SHAPE_CAST) {
        type = expression_type(r, &expression);
        Attr *element = info->shape == SHAPE_SHUFFLE ? scalable_splat(&expression, type) : NULL;
        return element ? const_splat(r->ctx, type, element)
                       : const_expression(r->ctx, type, &expression);
    }
    Attr *folded = fold_cast(r, expression.code, expression.operands[0], type);
    return folded ? folded : const_expression(r->ctx, reader_member_type(r, type), &expression);
}

Attr *reader_wrapped(Reader *r, Str keyword, uint32_t count, Attr *const *operands) {
    Attr *items[6] = {attr_string(r->ctx, keyword)};
    if (!count || count >= COUNT_OF(items))
        reader_fail(r, "'%.*s' has the wrong number of operands", STR_ARG(keyword));
    // Text leaves out the last operands of ptrauth where they are zero.
    while (count > 2 && const_is_zero(operands[count - 1]))
        count--;
    for (uint32_t i = 0; i < count; i++)
        items[i + 1] = operands[i];
    return attr_with_items(r->ctx, ATTR_WRAPPED, operands[0]->type, 0, count + 1, items);
}

Attr *reader_assembly(Reader *r, Str text, Str constraints, uint64_t flags) {
    Attr *items[] = {attr_string(r->ctx, text), attr_string(r->ctx, constraints)};
    return attr_with_items(r->ctx, ATTR_INLINE_ASM, r->ctx->pointers[0], flags & 0xF, 2, items);
}

// ---- Metadata and symbols

static bool keeps_zero(Field field) {
    FieldKind kind = field_infos[field].kind;
    if (kind != AS_NUMBER_OR_NODE)
        return kind == AS_NODE || kind == AS_OPTIONAL_UNSIGNED;
    return field != FIELD_SIZE && field != FIELD_OFFSET && field != FIELD_DISCRIMINATOR &&
           field != FIELD_THIS_ADJUSTMENT && field != FIELD_FACTOR;
}

void reader_set_field(Reader *r, Attr *node, Field field, Attr *value) {
    FieldKind kind = field_infos[field].kind;
    bool is_typed = kind == AS_NODE ||
                    (field == FIELD_VALUE && node_kind(node) == NODE_TEMPLATE_VALUE_PARAMETER);
    if (attr_is(value, ATTR_INTEGER) && !is_typed) {
        if (!value->number && !keeps_zero(field))
            value = NULL;
        else if (value->type != r->ctx->i64)
            value = const_signed(r->ctx, r->ctx->i64, const_signed_value(value));
    }
    node_set(node, field, kind == AS_STRING && !attr_str(value).length ? NULL : value);
}

void reader_set_alignment(Reader *r, Op *op, uint64_t bytes) {
    if (!is_power_of_two(bytes) || bytes > (uint64_t)1 << 32)
        reader_fail(r, "an alignment must be a power of two, up to 2^32");
    op_set_alignment(op, bytes);
}

// op_attach would walk the whole list each time.
void reader_attach(Reader *r, Op *op, Attr *name, Attr *node) {
    Attachment **link = op == r->attaching ? &r->attachment->next : &op->attachments;
    for (; *link; link = &(*link)->next)
        reader_spend(r, 1);
    r->attaching = op;
    r->attachment = *op_attach_at(r->ctx, op, link, name, node);
}

void reader_finish_symbols(Reader *r) {
    static const Opcode order[] = {OP_GLOBAL, OP_FUNC, OP_ALIAS, OP_IFUNC};
    Module *module = r->module;
    VEC(Symbol *) symbols = {0};
    FOR_EACH_SYMBOL (symbol, module)
        vec_push(r->arena, &symbols, symbol);
    uint32_t index = 0;
    for (size_t kind = 0; kind < COUNT_OF(order); kind++) {
        for (uint32_t i = 0; i < symbols.count; i++) {
            Symbol *symbol = symbols.items[i];
            if (!symbol || symbol->op->code != order[kind])
                continue;
            symbols.items[i] = NULL;
            if (reader_debug_kind(symbol_value(symbol)) >= 0) {
                symbol_remove(symbol);
                continue;
            }
            op_detach(symbol->op);
            block_insert(module->body, NULL, symbol->op);
            symbol->index = index++;
            if (r->has_old_handles && symbol_is_function(symbol))
                symbol->attributes =
                    old_handles_attributes(r->ctx, symbol->value_type, symbol->attributes);
            // Text leaves this out where it is implied.
            symbol->dso_local |= symbol_is_local(symbol) ||
                                 (symbol->visibility && symbol->linkage != LINKAGE_EXTERN_WEAK);
            r->has_intrinsics |= symbol->is_intrinsic && symbol_is_function(symbol);
        }
    }
    if (r->has_intrinsics)
        intrinsics_resolve(module);
}
