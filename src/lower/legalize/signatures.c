// Gives functions and calls legal signatures. Each parameter keeps its position, and a kernel's
// keeps the size and the bytes that the host passes.
#include "lower/legalize/splitter.h"

LegalSignature function_signature(Legalizer *z, const Symbol *function) {
    Type *original = map_get(&z->original_types, KEY(function)).pointer;
    return (LegalSignature){original ? original : function->value_type, function->attributes,
                            function->convention == CONVENTION_SPIR_KERNEL &&
                                target_has(z->target, KERNELS)};
}

Type *type_of_body(Lowering *l, const Symbol *function) {
    if (l->legalizer && map_get(&l->legalizer->old_params, KEY(function)).number)
        return function_signature(l->legalizer, function).type;
    return function->value_type;
}

static Attr *byval_of(const LegalSignature *signature, uint32_t position) {
    return attributes_find(signature->attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
}

Passing passing_of(Legalizer *z, const LegalSignature *signature, uint32_t position) {
    Type *type = signature->type->members[position];
    if (type_is_pointer(type))
        return !is_legal(z, type) && (signature->is_kernel || byval_of(signature, position))
                   ? PASS_PRIVATE
                   : PASS_WHOLE;
    if (!signature->is_kernel)
        return PASS_WHOLE;
    if (type_is_aggregate(type))
        return type->kind == TYPE_STRUCT && is_legal_in_memory(z, type) ? PASS_WHOLE : PASS_MEMORY;
    if (is_legal(z, type) && !(type->traits & HAS_BOOL))
        return PASS_WHOLE;
    return type_is_integer(storage_type(z, type)) ? PASS_BITS : PASS_MEMORY;
}

// OpenCL passes only structs by a pointer.
static Type *passed_struct(Legalizer *z, Type *type) {
    Type *storage = storage_type(z, type);
    return storage->kind == TYPE_STRUCT ? storage : type_struct(z->ctx, 1, &storage, true);
}

static Type *legal_param_type(Legalizer *z, const LegalSignature *signature, uint32_t position) {
    Type *type = signature->type->members[position];
    switch (passing_of(z, signature, position)) {
    case PASS_WHOLE:
        return is_legal(z, type) ? type : form_of(z, type)->whole;
    case PASS_BITS:
        return storage_type(z, type);
    default:
        return z->ctx->pointers[SPACE_PRIVATE];
    }
}

// Whether the traits alone show that nothing changes.
static bool is_plainly_legal(Legalizer *z, const LegalSignature *signature) {
    uint32_t suspects = z->illegal_traits | (signature->is_kernel ? HAS_BOOL | HAS_AGGREGATE : 0);
    return !(type_traits(z->ctx, signature->type) & suspects);
}

static Type *legal_function_type(Legalizer *z, const LegalSignature *signature) {
    Type *type = signature->type;
    if (is_plainly_legal(z, signature))
        return type;
    Type **params = NEW_ARRAY(z->arena, Type *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        params[i] = legal_param_type(z, signature, i);
    return type_function(z->ctx, form_of(z, type->element)->whole, type->count, params,
                         type->flags & TYPE_IS_VARARG);
}

static Attr *without_number_attributes(Context *ctx, Attr *attributes, uint32_t position) {
    static const char names[][10] = {"signext", "zeroext", "range", "nofpclass"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (attributes_find(attributes, position, names[i]))
            attributes = attributes_with(ctx, attributes, position, names[i], NULL);
    return attributes;
}

// Says that a parameter points to `storage`, which stands for `type` and is aligned like it.
static Attr *with_pointee(Legalizer *z, Attr *attributes, uint32_t position, const char *name,
                          Type *type, Type *storage) {
    Context *ctx = z->ctx;
    if (!attributes_find(attributes, position, "align"))
        attributes = attributes_with(ctx, attributes, position, "align",
                                     const_int(ctx, ctx->i64, layout_alignment(z->layout, type)));
    return attributes_with(ctx, attributes, position, name, attr_type(ctx, storage));
}

static Attr *with_legal_pointees(Legalizer *z, Attr *attributes, uint32_t position) {
    static const char names[][8] = {"byval", "sret", "byref"};
    const Attr *dictionary = attributes_at(attributes, position);
    bool has_type = false;
    for (uint32_t i = 1; dictionary && i < dictionary->count; i += 2)
        has_type |= attr_is(dictionary->items[i], ATTR_TYPE);
    for (size_t i = 0; has_type && i < COUNT_OF(names); i++) {
        const Attr *pointee = attributes_find(attributes, position, names[i]);
        if (attr_is(pointee, ATTR_TYPE) && !is_legal_in_memory(z, pointee->type))
            attributes = with_pointee(z, attributes, position, names[i], pointee->type,
                                      storage_type(z, pointee->type));
    }
    return attributes;
}

// `attributes` are those of the function, or of a call to it.
static Attr *legal_attributes(Legalizer *z, const LegalSignature *signature, Attr *attributes) {
    if (!is_legal(z, signature->type->element))
        attributes = without_number_attributes(z->ctx, attributes, ATTRIBUTES_OF_RESULT);
    for (uint32_t i = 0; i < signature->type->count; i++) {
        Type *type = signature->type->members[i];
        uint32_t position = ATTRIBUTES_OF_PARAMS + i;
        if (type_is_pointer(type))
            attributes = with_legal_pointees(z, attributes, position);
        else if (passing_of(z, signature, i) == PASS_MEMORY)
            attributes =
                with_pointee(z, attributes, position, "byval", type, passed_struct(z, type));
        if (!type_is_pointer(type) && !is_legal(z, type))
            attributes = without_number_attributes(z->ctx, attributes, position);
    }
    return attributes;
}

void legalize_signature(Legalizer *z, Symbol *function) {
    LegalSignature signature = function_signature(z, function);
    Type *type = legal_function_type(z, &signature);
    // A pointer that stays private in the signature becomes generic in the body.
    if (type != signature.type || (z->lowering->is_flat && signature.type->traits & HAS_POINTER)) {
        // The reader takes the parameters from the type.
        function_load(function);
        function->value_type = type;
        map_slot(z->arena, &z->original_types, KEY(function))->pointer = signature.type;
        map_slot(z->arena, &z->old_params, KEY(function))->number = true;
        z->kernels_changed |= signature.is_kernel;
    }
    function->attributes = legal_attributes(z, &signature, function->attributes);
}

void receive_param(Splitter *s, Value *old, Value *param, Passing passing) {
    if (passing == PASS_BITS) {
        Bits bits = {0};
        bits_add(s, &bits, param);
        define_parts(s, old, bits_take_parts(s, &bits, old->type));
    } else if (passing == PASS_MEMORY) {
        MemoryPlace access = {.base = param,
                              .alignment = layout_alignment(s->z->layout, old->type)};
        define_parts(s, old, load_parts(s, old->type, access));
    } else if (passing == PASS_PRIVATE) {
        define_whole(s, old, build_space_cast(s->z, s->b, param, form_of(s->z, old->type)->whole));
    } else {
        define_whole(s, old, param);
    }
}

// ---- Calls

static LegalSignature call_signature(Legalizer *z, const Op *call) {
    const Symbol *callee = call_callee(call);
    LegalSignature signature = callee ? function_signature(z, callee)
                                      : (LegalSignature){NULL, op_extra(call)->attributes, false};
    signature.type = call->function_type;
    return signature;
}

bool call_is_legal(Legalizer *z, const Op *call) {
    LegalSignature signature = call_signature(z, call);
    Attr *attributes = op_extra(call)->attributes;
    return legal_function_type(z, &signature) == signature.type &&
           legal_attributes(z, &signature, attributes) == attributes;
}

// What a generic pointer points to need not be private, so the callee gets a copy.
static Value *private_copy(Splitter *s, Value *pointer, Type *type) {
    Type *storage = storage_type(s->z, type);
    Value *copy = build_alloca(s->b, storage, layout_alignment(s->z->layout, type));
    build_store(s->b, &build_load(s->b, storage, pointer, 1)->value, copy, 1);
    return copy;
}

static Value *pass_argument(Splitter *s, const LegalSignature *signature, uint32_t position) {
    Value *arg = call_arg(s->op, position);
    Type *type = arg->type;
    Passing passing = passing_of(s->z, signature, position);
    if (passing == PASS_BITS) {
        Bits bits = bits_from_parts(s, type, parts_of(s, arg));
        Type *integer = storage_type(s->z, type);
        return bits_take(s, &bits, type_scalar_bits(integer), integer);
    }
    if (passing == PASS_MEMORY) {
        uint64_t alignment = layout_alignment(s->z->layout, type);
        Value *slot = build_alloca(s->b, passed_struct(s->z, type), alignment);
        store_parts(s, type, parts_of(s, arg), (MemoryPlace){.base = slot, .alignment = alignment});
        return slot;
    }
    Value *whole = whole_of(s, arg);
    if (passing == PASS_WHOLE)
        return whole;
    const Attr *byval = byval_of(signature, position);
    return byval ? private_copy(s, whole, byval->type) : build_space_cast(s->z, s->b, whole, type);
}

// An intrinsic that is left to the writer would take the parts for what they seem to be.
static void refuse_intrinsic(Splitter *s, const Symbol *callee) {
    const Type *type = s->op->function_type;
    if (!callee || !callee->is_intrinsic || !target_has(s->z->target, SHADERS) ||
        type_is_pointer(type->element))
        return;
    for (uint32_t i = 0; i <= type->count; i++) {
        Type *operand = i < type->count ? type->members[i] : type->element;
        bool is_one_lane = type_lanes(operand) == 1 && is_legal(s->z, type_scalar(operand));
        if (!is_one_lane && type_scalar_bits(operand) && !is_legal(s->z, operand))
            fail_at(s->ctx, s->op, "'%.*s' cannot be used with %s, which is no type of core SPIR-V",
                    STR_ARG(symbol_name(callee)), type_text(s->ctx, operand));
    }
}

void lower_call(Splitter *s) {
    Op *old = s->op;
    LegalSignature signature = call_signature(s->z, old);
    Symbol *callee = call_callee(old);
    refuse_intrinsic(s, callee);
    Value **operands = new_parts(s, old->operand_count);
    operands[0] = callee ? symbol_value(callee) : whole_of(s, op_operand(old, 0));
    for (uint32_t i = 1; i < old->operand_count; i++)
        operands[i] = i <= signature.type->count ? pass_argument(s, &signature, i - 1)
                                                 : whole_of(s, op_operand(old, i));
    Type *type = legal_function_type(s->z, &signature);
    Op *call = rebuild_op(s, type->element, old->operand_count, operands);
    call->function_type = type;
    op_extra(call)->attributes = legal_attributes(s->z, &signature, op_extra(old)->attributes);
    op_extra(call)->bundles = op_extra(old)->bundles;
    op_extra(call)->convention = op_extra(old)->convention;
    if (op_has_result(old))
        define_whole(s, &old->value, &call->value);
}
