// The types and values of the dialects other than LLVM's, in the compact form.
#include "mlir/import/handlers.h"

#include "mlir/builtin/affine.h"

// ---- Types

static _Noreturn void refuse_type(Importer *im, const Type *type) {
    bool is_tensor = type->kind == TYPE_TENSOR || type->kind == TYPE_UNRANKED_TENSOR;
    import_fail(im, "Spry does not compile values of type %s%s", mlir_type_text(im->ctx, type),
                is_tensor ? NOTE "turn tensors into memrefs first, with mlir-opt " BUFFERIZE : "");
}

static Type *import_vector_type(Importer *im, const Type *type) {
    int64_t count = shaped_element_count(type);
    if ((type->flags & TYPE_IS_SCALABLE) || count < 1 || count > UINT16_MAX)
        refuse_type(im, type);
    return type_vector(im->ctx, import_type(im, type->element), (uint64_t)count);
}

static Type *import_unranked_type(Importer *im, const Type *type) {
    Type *fields[UNRANKED_FIELD_COUNT];
    for (uint32_t i = 0; i < UNRANKED_FIELD_COUNT; i++)
        fields[i] = im->index_type;
    fields[UNRANKED_BASE] = type_pointer(im->ctx, memref_space(im, type, im->mixed_space));
    return type_struct(im->ctx, UNRANKED_FIELD_COUNT, fields, false);
}

Type *import_stored_type(Importer *im, const Type *type) {
    Type *flat = import_type(im, type);
    if (type->kind != TYPE_ND_VECTOR || type_as_shaped(type).rank < 2)
        return flat;
    Shaped shaped = type_as_shaped(type);
    uint64_t width = (uint64_t)shaped.sizes[shaped.rank - 1];
    return type_array(im->ctx, type_vector(im->ctx, flat->element, width), flat->number / width);
}

void require_fixed_vectors(Importer *im, const Op *op) {
    if (type_is_vector(op->type))
        import_vector_type(im, op->type);
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (type_is_vector(op_operand(op, i)->type))
            import_vector_type(im, op_operand(op, i)->type);
}

Type *import_type(Importer *im, const Type *type) {
    Context *ctx = im->ctx;
    if (!(type_traits(ctx, (Type *)type) & HAS_FOREIGN))
        return (Type *)type;
    switch (type->kind) {
    case TYPE_INDEX:
        return im->index_type;
    case TYPE_VECTOR:
    case TYPE_ND_VECTOR:
        return import_vector_type(im, type);
    case TYPE_COMPLEX: {
        Type *part = import_type(im, type->element);
        return type_struct(ctx, LIST(Type *, part, part), false);
    }
    case TYPE_SIGNATURE:
        return type_pointer(ctx, im->module->layout.program_space);
    case TYPE_UNRANKED_MEMREF:
        return import_unranked_type(im, type);
    default:
        if (!type_number_bits(type))
            refuse_type(im, type);
        return type_integer(ctx, type_number_bits(type));
    }
}

// ---- Values

static void *set_import(Importer *im, const Value *value, void *copy) {
    ((Value *)value)->index = im->imports.count;
    vec_push(im->lasting, &im->imports, (Import){value, copy});
    return copy;
}

Value *import_unbound_value(Importer *im, const Value *value) {
    const Op *op = value_as_op((Value *)value);
    Attr *constant = op ? import_leaf_constant(im, op) : NULL;
    if (!constant && op)
        constant = close_aggregate(im, value);
    // One that is defined further down is a placeholder until then.
    return set_import(im, value,
                      constant ? &constant->value
                               : placeholder_create(im->ctx, import_type(im, value->type)));
}

void bind_import(Importer *im, const Value *value, Value *copy) {
    Value *earlier = find_import(im, value);
    set_import(im, value, copy);
    if (earlier && earlier->value_kind == VALUE_PLACEHOLDER)
        placeholder_resolve(im->ctx, earlier, copy);
}

Value *import_attribute(Importer *im, Attr *attr, Type *type) {
    return &import_constant(im, im->op, attr, type)->value;
}

Value **import_operands(Importer *im, Operands operands) {
    Value **values = NEW_ARRAY(im->arena, Value *, operands.count);
    for (uint32_t i = 0; i < operands.count; i++)
        values[i] = import_value(im, operands.uses[i].value);
    return values;
}

Value **import_mixed_list(Importer *im, const Op *op, const char *operands, const char *numbers) {
    const Attr *list = attribute_of(op, numbers);
    const Use *next = operands_of(op, operands).uses;
    Value **values = NEW_ARRAY(im->arena, Value *, dense_array_count(list));
    for (uint32_t i = 0; i < dense_array_count(list); i++) {
        int64_t number = i64_at(list, i);
        values[i] =
            number == DYNAMIC_SIZE ? import_value(im, next++->value) : build_index(im, number);
    }
    return values;
}

// ---- Memrefs

uint64_t memref_space(Importer *im, const Type *type, uint64_t unnamed) {
    static const uint8_t gpu_spaces[] = {0, SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE};
    const Attr *space = type_as_shaped(type).space;
    if (!space)
        return unnamed;
    if (enum_of(space) && !strcmp(enum_of(space)->name, "address_space"))
        return gpu_spaces[space->number];
    // MLIR's GPU passes write private memory as 5.
    if (space->code != ATTR_INTEGER || space->number > SPACE_DEVICE)
        import_fail(im,
                    "Spry does not know the memory space of %s" NOTE
                    "use #gpu.address_space, or 1 for global, 2 for constant, 3 for workgroup, 4 "
                    "for generic or 5 for private memory",
                    mlir_type_text(im->ctx, type));
    return space->number == SPACE_DEVICE ? SPACE_PRIVATE : space->number;
}

static Value *index_if_static(Importer *im, int64_t number) {
    return number == DYNAMIC_SIZE ? NULL : build_index(im, number);
}

Memref *memref_of_type(Importer *im, const Type *type) {
    Shaped shaped = type_as_shaped(type);
    int64_t offset, *strides = NEW_ARRAY(im->arena, int64_t, shaped.rank);
    if (!memref_strides(im->ctx, &shaped, strides, &offset))
        import_fail(im,
                    "the layout of %s is not one of strides" NOTE
                    "rewrite it first, with mlir-opt --normalize-memrefs",
                    mlir_type_text(im->ctx, type));
    Memref *memref = NEW(im->arena, Memref);
    *memref = (Memref){import_stored_type(im, shaped.element), shaped.rank,
                       .offset = index_if_static(im, offset),
                       .sizes = NEW_ARRAY(im->arena, Value *, 2 * (size_t)shaped.rank)};
    memref->strides = memref->sizes + shaped.rank;
    for (uint32_t i = 0; i < shaped.rank; i++) {
        memref->sizes[i] = index_if_static(im, shaped.sizes[i]);
        memref->strides[i] = index_if_static(im, strides[i]);
    }
    return memref;
}

static uint32_t field_count(const Memref *memref) {
    return 2 + 2 * memref->rank;
}

static Value **field_at(const Memref *memref, uint32_t position) {
    if (position < 2)
        return (Value **)(position ? &memref->offset : &memref->base);
    position -= 2;
    return position < memref->rank ? &memref->sizes[position]
                                   : &memref->strides[position - memref->rank];
}

static Type *carried_type(Importer *im, const Type *memref, uint32_t position) {
    if (position)
        return im->index_type;
    return type_pointer(im->ctx, memref_space(im, memref, im->mixed_space));
}

const Memref *import_memref(Importer *im, const Value *value) {
    return find_import(im, value);
}

void bind_memref(Importer *im, const Value *value, const Memref *memref) {
    set_import(im, value, (void *)memref);
}

void bind_alias(Importer *im, const Value *value, const Value *same) {
    if (value->type->kind == TYPE_MEMREF)
        bind_memref(im, value, import_memref(im, same));
    else
        bind_import(im, value, import_value(im, same));
}

Value *memref_address(Importer *im, const Memref *memref, Value *const *indices) {
    Value *offset = memref->offset;
    for (uint32_t i = 0; i < memref->rank; i++)
        offset = build_sum(im, offset, build_product(im, indices[i], memref->strides[i]));
    return build_offset(&im->b, memref->base, memref->element, offset);
}

// ---- Values that are carried

static bool is_carried_private_memref(const Value *value) {
    if (type_as_shaped(value->type).space)
        return false;
    FOR_EACH_USE (use, value) {
        const Op *user = use->user;
        if (!words_include("memref.load memref.store memref.copy memref.dim affine.load "
                           "affine.store affine.vector_* vector.*",
                           operation_name(user)) ||
            (op_has_result(user) && user->type->kind == TYPE_MEMREF))
            return true;
    }
    return false;
}

static bool has_carried_attribution(const Op *function) {
    const Block *entry = body_of(function, 0);
    for (uint64_t i = attribute_of(function, "function_type")->type->number; i < entry->arg_count;
         i++)
        if (is_carried_private_memref(&entry->args[i]->value))
            return true;
    return false;
}

bool carries_private_memref(const Op *op) {
    if (op->code == OP_STANDARD &&
        (((op_is(op, "memref.alloca") || op_is(op, "memref.memory_space_cast")) &&
          is_carried_private_memref(&op->value)) ||
         (op_is(op, "gpu.func") && has_carried_attribution(op))))
        return true;
    for (uint32_t i = 0; i < op_region_count(op); i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            FOR_EACH_OP (inner, block) {
                op_read_ahead(inner);
                bool is_of_interest = op_region_count(inner) ? !operation_is_symbol_table(inner)
                                                             : type_is_shaped(inner->type);
                if (is_of_interest && carries_private_memref(inner))
                    return true;
            }
    return false;
}

void push_carried(Importer *im, ValueList *list, const Value *value) {
    if (value->type->kind != TYPE_MEMREF) {
        Value *copy = import_value(im, value);
        vec_push(im->arena, list, copy);
        return;
    }
    const Memref *memref = import_memref(im, value), *known = memref_of_type(im, value->type);
    Value *base =
        build_cast(&im->b, OP_ADDRSPACECAST, memref->base, carried_type(im, value->type, 0));
    for (uint32_t i = 0; i < field_count(memref); i++)
        if (!*field_at(known, i))
            vec_push(im->arena, list, i ? *field_at(memref, i) : base);
}

ValueList import_carried(Importer *im, Operands operands) {
    ValueList list = {0};
    for (uint32_t i = 0; i < operands.count; i++)
        push_carried(im, &list, operands.uses[i].value);
    return list;
}

void push_carried_types(Importer *im, Types *list, const Type *type) {
    if (type->kind != TYPE_MEMREF) {
        Type *imported = import_type(im, type);
        vec_push(im->arena, list, imported);
        return;
    }
    const Memref *known = memref_of_type(im, type);
    for (uint32_t i = 0; i < field_count(known); i++)
        if (!*field_at(known, i))
            vec_push(im->arena, list, carried_type(im, type, i));
}

void bind_carried(Importer *im, const Value *value, Value *const **next) {
    if (value->type->kind != TYPE_MEMREF) {
        bind_import(im, value, *(*next)++);
        return;
    }
    Memref *memref = memref_of_type(im, value->type);
    for (uint32_t i = 0; i < field_count(memref); i++)
        if (!*field_at(memref, i))
            *field_at(memref, i) = *(*next)++;
    bind_memref(im, value, memref);
}

void bind_carried_results(Importer *im, const Op *op, Value *const *carried) {
    for (uint32_t i = 0; i < operation_result_count(op); i++)
        bind_carried(im, result_at(op, i), &carried);
}

void bind_carried_arguments(Importer *im, const Block *block, uint32_t first,
                            Value *const *carried) {
    for (uint32_t i = first; i < block->arg_count; i++)
        bind_carried(im, &block->args[i]->value, &carried);
}
