// Chooses what a function's pointer parameters and result point to, from what the IR says of them.
// Any choice computes the same; a good one spares casts, and matches other compilers when linking.
#include "spirv/core.h"

#include "ir/metadata.h"

static const struct {
    char name[8];
    uint8_t kind, bits;
} opencl_scalars[] = {
    {"char", TYPE_INTEGER, 8},  {"short", TYPE_INTEGER, 16}, {"int", TYPE_INTEGER, 32},
    {"long", TYPE_INTEGER, 64}, {"half", TYPE_HALF, 0},      {"float", TYPE_FLOAT, 0},
    {"double", TYPE_DOUBLE, 0},
};

// From a kernel argument's type as OpenCL C spells it, such as "uint4*".
static Type *parse_pointee(Context *ctx, Str text) {
    if (!str_take_suffix(&text, "*"))
        return NULL;
    if (!str_take_prefix(&text, "unsigned "))
        str_take_prefix(&text, "u");
    for (size_t i = 0; i < COUNT_OF(opencl_scalars); i++) {
        if (!str_take_prefix(&text, opencl_scalars[i].name))
            continue;
        Type *type = type_get(
            ctx, &(Type){.kind = opencl_scalars[i].kind, .number = opencl_scalars[i].bits});
        if (str_take_prefix(&text, " __attribute__((ext_vector_type("))
            str_take_suffix(&text, ")))");
        uint64_t lanes;
        if (str_take_number(&text, &lanes))
            type = type_vector(ctx, type, lanes);
        return text.length ? NULL : type;
    }
    return NULL;
}

// What a call to llvm.spv.assign.ptr.type says of a pointer.
static Type *hinted_pointee(Value *pointer) {
    if (value_as_constant(pointer))
        return NULL;
    FOR_EACH_USE (use, pointer) {
        const Op *call = use->user;
        if (call->code != OP_CALL || !call_callee(call) ||
            !str_starts_with(symbol_name(call_callee(call)), "llvm.spv.assign.ptr.type"))
            continue;
        const Attr *wrapper = value_as(call_arg(call, 1), ATTR_METADATA);
        const Attr *sample = wrapper ? wrapper->items[0] : NULL;
        sample = tuple_count(sample) ? sample->items[0] : sample;
        return sample ? sample->type : NULL;
    }
    return NULL;
}

static Type *hinted_result(const Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function))
        if (block->last->code == OP_RET && hinted_pointee(op_operand(block->last, 0)))
            return hinted_pointee(op_operand(block->last, 0));
    return NULL;
}

static Type *or_bytes(Emitter *e, Type *pointee) {
    Context *ctx = e->ctx;
    uint32_t unusable = HAS_BOOL | target_odd_numbers(e->target) | HAS_ODD_VECTOR | HAS_EMPTY |
                        HAS_UNSIZED | HAS_SCALABLE | HAS_FOREIGN;
    return pointee && !(type_traits(ctx, pointee) & unusable) ? pointee : ctx->i8;
}

static Type *param_pointee(Emitter *e, const Symbol *function, uint32_t position) {
    static const char typed_attributes[][12] = {"byval", "sret", "byref", "elementtype"};
    const Attr *set = attributes_at(function->attributes, ATTRIBUTES_OF_PARAMS + position);
    for (size_t i = 0; set && i < COUNT_OF(typed_attributes); i++) {
        const Attr *type = dictionary_find(set, str_from(typed_attributes[i]));
        if (attr_is(type, ATTR_TYPE))
            return type->type;
    }
    const Block *entry = function_body(function)->first;
    Type *pointee = e->has_type_hints && entry && position < entry->arg_count
                        ? hinted_pointee(&entry->args[position]->value)
                        : NULL;
    const Attr *spelt = tuple_item(op_attachment(function->op, "!kernel_arg_base_type"), position);
    spelt = spelt ? spelt : tuple_item(op_attachment(function->op, "!kernel_arg_type"), position);
    if (!pointee && is_kernel(function))
        pointee = parse_pointee(e->ctx, attr_str(spelt));
    return pointee || !function->named_pointees ? pointee : function->named_pointees[position];
}

// Intel's GPU compiler crashes on an array in a signature, so one travels in a struct.
static Type *passed_as(Emitter *e, Type *type) {
    if (type->kind != TYPE_ARRAY || !target_has(e->target, QUIRK_ARRAYS_IN_SIGNATURES))
        return type;
    return type_struct(e->ctx, 1, &type, false);
}

Id emit_passed_type(Emitter *e, Type *type, Type *pointee) {
    return emit_type_with_pointee(e, passed_as(e, type), pointee);
}

Id emit_passed(Emitter *e, Value *value, Type *pointee) {
    if (pointee && type_is_pointer(value->type))
        return emit_pointer(e, value, pointee);
    Id id = emit_value(e, value);
    Type *passed = passed_as(e, value->type);
    if (passed == value->type)
        return id;
    return emit(e, SpvOpCompositeConstruct, emit_type(e, passed), 1, &id);
}

Id emit_received(Emitter *e, Type *type, Id id) {
    if (passed_as(e, type) == type)
        return id;
    return emit(e, SpvOpCompositeExtract, emit_type(e, type), WORDS(id, 0));
}

SymbolInfo *function_info(Emitter *e, Symbol *function) {
    SymbolInfo *info = symbol_info(e, function);
    if (info->function_type)
        return info;
    Type *type = function->value_type;
    // Bitcode keeps a kernel's metadata in its body.
    if (e->has_type_hints || is_kernel(function))
        function_load(function);
    info->param_pointees = NEW_ARRAY(e->w.arena, Type *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        if (type_is_pointer(type->members[i]))
            info->param_pointees[i] = or_bytes(e, param_pointee(e, function, i));
    if (type_is_pointer(type->element))
        info->result_pointee = or_bytes(e, e->has_type_hints ? hinted_result(function) : NULL);
    info->function_type = emit_function_type(e, type, info);
    info->value.id = new_id(&e->w);
    return info;
}
