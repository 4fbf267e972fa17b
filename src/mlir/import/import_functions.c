// The functions of the func and gpu dialects: their parameters, results and calls.
//
//   gpu.func @k(%m: memref<?xf32>) kernel
//     =>  define spir_kernel void @k(ptr addrspace(1) %allocated, ptr addrspace(1) %aligned,
//                                    i64 %offset, i64 %size, i64 %stride)
#include "mlir/import/handlers.h"

static bool is_bare(const Importer *im, bool is_kernel) {
    return is_kernel && im->options.bare_pointers;
}

static void require_static(Importer *im, const Type *type) {
    const Memref *known = memref_of_type(im, type);
    bool is_static = known->offset;
    for (uint32_t i = 0; i < known->rank; i++)
        is_static = is_static && known->sizes[i] && known->strides[i];
    if (!is_static)
        import_fail(im,
                    "a bare pointer cannot stand for %s" NOTE
                    "give it static sizes, strides and offset, or leave out --bare-pointers",
                    mlir_type_text(im->ctx, type));
}

static void push_parameter_types(Importer *im, Types *list, const Type *type, bool is_kernel) {
    if (is_kernel && type->kind == TYPE_UNRANKED_MEMREF)
        import_fail(im, "a kernel cannot take a memref of no rank, such as %s",
                    mlir_type_text(im->ctx, type));
    if (type->kind != TYPE_MEMREF) {
        push_carried_types(im, list, type);
        return;
    }
    uint64_t space = memref_space(im, type, is_kernel ? SPACE_GLOBAL : im->mixed_space);
    vec_push(im->arena, list, type_pointer(im->ctx, space));
    if (is_bare(im, is_kernel)) {
        require_static(im, type);
        return;
    }
    vec_push(im->arena, list, type_pointer(im->ctx, space));
    for (uint32_t i = 0; i < 1 + 2 * type_as_shaped(type).rank; i++)
        vec_push(im->arena, list, im->index_type);
}

Type *import_function_type(Importer *im, const Type *signature, bool is_kernel) {
    Types params = {0}, results = {0};
    for (uint32_t i = 0; i < signature->count; i++) {
        if (i < signature->number)
            push_parameter_types(im, &params, signature->members[i], is_kernel);
        else
            push_carried_types(im, &results, signature->members[i]);
    }
    Type *result = results.count ? results.items[0] : im->ctx->void_type;
    if (results.count > 1)
        result = type_struct(im->ctx, results.count, results.items, false);
    return type_function(im->ctx, result, params.count, params.items, false);
}

static void add_function_attribute(Importer *im, const char *name) {
    Symbol *function = im->symbol;
    function->attributes =
        attributes_with(im->ctx, function->attributes, ATTRIBUTES_OF_FUNCTION, name, im->ctx->unit);
}

// Such as llvm.byval. Those of a memref or of a result say nothing that Spry needs.
static void import_parameter_attributes(Importer *im, const Op *op) {
    const Type *signature = attribute_of(op, "function_type")->type;
    const Attr *written = import_attributes(im->ctx, op, (uint32_t)signature->number);
    if (!written)
        return;
    uint32_t count = ATTRIBUTES_OF_PARAMS + im->symbol->value_type->count;
    Attr **sets = NEW_ARRAY(im->arena, Attr *, count);
    Types before = {0};
    for (uint32_t i = 0; i < signature->number; i++) {
        if (signature->members[i]->kind != TYPE_MEMREF)
            sets[ATTRIBUTES_OF_PARAMS + before.count] =
                attributes_at(written, ATTRIBUTES_OF_PARAMS + i);
        push_parameter_types(im, &before, signature->members[i],
                             im->symbol->convention == CONVENTION_SPIR_KERNEL);
    }
    im->symbol->attributes = attr_array(im->ctx, count, sets);
}

void import_function_attributes(Importer *im, const Op *op) {
    static const struct {
        const char *name;
        InherentId id;
    } sizes[] = {{"known_block_size", INHERENT_GROUP_SIZE},
                 {"gpu.known_block_size", INHERENT_GROUP_SIZE},
                 {"reqd_work_group_size", INHERENT_GROUP_SIZE},
                 {"work_group_size_hint", INHERENT_GROUP_SIZE_HINT},
                 {"intel_reqd_sub_group_size", INHERENT_SUB_GROUP_SIZE}};
    Op *to = im->symbol->op;
    for (size_t i = 0; i < COUNT_OF(sizes) && im->symbol->convention == CONVENTION_SPIR_KERNEL;
         i++) {
        Attr *value = op_attachment(op, sizes[i].name);
        if (value && !inherent_accepts(sizes[i].id, value))
            import_fail(im, "the attribute '%s' has a value that it cannot have", sizes[i].name);
        if (value &&
            !(sizes[i].id == INHERENT_GROUP_SIZE && op_attachment(to, "!reqd_work_group_size")))
            import_inherent(im, to, sizes[i].id, value);
    }
    import_parameter_attributes(im, op);
    if (op_attachment(op, "no_inline"))
        add_function_attribute(im, "noinline");
}

static void take_field(Value **field, Value *const **next) {
    if (!*field)
        *field = **next;
    ++*next;
}

static void bind_parameter(Importer *im, const Argument *parameter, Value *const **next) {
    bool has_one_pointer = is_bare(im, im->symbol->convention == CONVENTION_SPIR_KERNEL);
    bool is_memref = parameter->type->kind == TYPE_MEMREF;
    if (is_memref && !has_one_pointer)
        ++*next; // what was allocated
    Argument *copy = value_as_argument(**next);
    copy->origin = parameter->origin;
    if (attr_is(parameter->location, ATTR_LOCATION_NAME))
        copy->name = parameter->location->items[0];
    if (!is_memref) {
        bind_carried(im, &parameter->value, next);
        return;
    }
    Memref *memref = memref_of_type(im, parameter->type);
    take_field(&memref->base, next);
    if (!has_one_pointer) {
        take_field(&memref->offset, next);
        for (uint32_t i = 0; i < memref->rank; i++)
            take_field(&memref->sizes[i], next);
        for (uint32_t i = 0; i < memref->rank; i++)
            take_field(&memref->strides[i], next);
    }
    bind_memref(im, &parameter->value, memref);
}

void begin_function(Importer *im, const Op *op) {
    builder_move_to_end(&im->b, function_add_entry(im->ctx, im->symbol));
    Value *const *next = block_values(im, im->b.block);
    for (uint32_t i = 0; i < attribute_of(op, "function_type")->type->number; i++)
        bind_parameter(im, body_of(op, 0)->args[i], &next);
}

void end_function(Importer *im, const Op *op) {
    import_function_blocks(im, op_region(op, 0));
}

Value *import_return(Importer *im, const Op *op) {
    ValueList values = import_carried(im, all_operands(op));
    Value *result = values.count ? values.items[0] : NULL;
    if (values.count > 1)
        result = build_composite(&im->b, im->symbol->value_type->element, values.items);
    build_return(&im->b, result);
    return NULL;
}

static void push_argument(Importer *im, ValueList *list, const Value *value) {
    push_carried(im, list, value);
    if (value->type->kind != TYPE_MEMREF)
        return;
    // Of what is carried, only the pointer stays.
    while (!type_is_pointer(vec_last(list)->type))
        list->count--;
    const Memref *memref = import_memref(im, value);
    Value *base = vec_last(list);
    vec_push(im->arena, list, base);
    vec_push(im->arena, list, memref->offset);
    for (uint32_t i = 0; i < memref->rank; i++)
        vec_push(im->arena, list, memref->sizes[i]);
    for (uint32_t i = 0; i < memref->rank; i++)
        vec_push(im->arena, list, memref->strides[i]);
}

void import_call_to(Importer *im, const Op *op, Value *callee, const Type *signature,
                    Operands args) {
    Type *type = import_function_type(im, signature, false);
    ValueList operands = {0};
    vec_push(im->arena, &operands, callee);
    for (uint32_t i = 0; i < args.count; i++)
        push_argument(im, &operands, args.uses[i].value);
    Op *call = build_op(&im->b, OP_CALL, type->element, type, operands.count, operands.items);
    if (call_callee(call))
        op_extra(call)->attributes = call_callee(call)->attributes;
    Types types = {0};
    for (uint32_t i = 0; i < operation_result_count(op); i++)
        push_carried_types(im, &types, result_at(op, i)->type);
    Value **results = NEW_ARRAY(im->arena, Value *, types.count);
    for (uint32_t i = 0; i < types.count; i++)
        results[i] = types.count == 1 ? &call->value : build_extract(&im->b, &call->value, i);
    bind_carried_results(im, op, results);
}
