// The ids of a function's values, casts between pointees, and appending instructions.
#include "spirv/core.h"

SymbolInfo *symbol_info(Emitter *e, const Symbol *symbol) {
    vec_extend_to(e->w.arena, &e->symbols, e->module->symbol_count);
    SymbolInfo **info = &e->symbols.items[symbol->index];
    if (!*info)
        *info = NEW(e->w.arena, SymbolInfo);
    return *info;
}

void note_global_use(Emitter *e, Id variable) {
    SymbolInfo *user = symbol_info(e, e->function);
    if (!map_slot(e->local, &e->globals_used, variable)->number++)
        vec_push(e->w.arena, &user->globals, variable);
}

// Null for a constant other than a variable's address.
ValueInfo *value_info(Emitter *e, Value *value) {
    if (LIKELY(value->value_kind != VALUE_CONSTANT))
        return &e->values[value->index];
    Symbol *global = value_as_symbol(value);
    if (!global || symbol_is_function(global))
        return NULL;
    ValueInfo *info = global_variable(e, global);
    note_global_use(e, info->id);
    return info;
}

Id emit_other_value(Emitter *e, Value *value) {
    if (type_is_pointer(value->type))
        return emit_pointer(e, value, e->ctx->i8);
    Attr *constant = (Attr *)value;
    if (UNLIKELY(e->undefined_is_zero) && const_is_undefined(constant))
        constant = const_zero(e->ctx, constant->type);
    return emit_constant(e, constant);
}

Type *pointee_of(Emitter *e, Value *pointer) {
    const ValueInfo *info = value_info(e, pointer);
    return info ? info->pointee : e->ctx->i8;
}

static Id emit_constant_pointer(Emitter *e, Attr *pointer, Type *pointee) {
    Id type = emit_pointer_type(e, pointer->type, pointee);
    if (pointer->code == ATTR_ZERO || const_is_undefined(pointer))
        return intern(&e->w, SpvOpConstantNull, type, 0, NULL);
    Id bytes = emit_constant(e, pointer);
    return pointee == e->ctx->i8 ? bytes : emit(e, SpvOpBitcast, type, 1, &bytes);
}

Id emit_other_pointer(Emitter *e, Value *pointer, Type *pointee) {
    ValueInfo *info = value_info(e, pointer);
    if (UNLIKELY(!info))
        return emit_constant_pointer(e, value_as_constant(pointer), pointee);
    if (info->pointee == pointee)
        return info->id;
    Id type = emit_pointer_type(e, pointer->type, pointee);
    if (info->cast_type != type || info->cast_label != e->label) {
        info->cast = emit(e, SpvOpBitcast, type, 1, &info->id);
        info->cast_type = type;
        info->cast_label = e->label;
        const Op *maker = value_as_op(pointer);
        if (maker && UNLIKELY(maker->attachments != NULL) && has_cache_controls(e, maker))
            decorate_with_cache_controls(e, info->cast, maker);
    }
    return info->cast;
}

void grow_code(Emitter *e, uint32_t operand_count) {
    if (operand_count >= MOST_WORDS)
        fail_too_long(&e->w);
    vec_reserve(e->w.arena, &e->code, (size_t)e->code.count + operand_count + 1);
}

Id emit_extended(Emitter *e, uint32_t instruction, Id type, uint32_t count, const Id *operands) {
    if (!e->extended_set)
        e->extended_set = import_instructions(
            &e->w, !target_has(e->target, OPENCL_INSTRUCTIONS) ? "GLSL.std.450" : "OpenCL.std");
    uint32_t *words = emit_room(e, SpvOpExtInst, count + 4);
    words[0] = type;
    words[2] = e->extended_set;
    words[3] = instruction;
    copy_bytes(words + 4, operands, count * sizeof *operands);
    return words[1] = new_id(&e->w);
}

Id emit_local_variable(Emitter *e, Id pointer_type, Id initializer) {
    uint32_t count = initializer ? 5 : 4;
    Id id = new_id(&e->w);
    const uint32_t words[] = {count << 16 | SpvOpVariable, pointer_type, id,
                              SpvStorageClassFunction, initializer};
    vec_reserve(e->w.arena, &e->variables, e->variables.count + COUNT_OF(words));
    memcpy(e->variables.items + e->variables.count, words, sizeof words);
    e->variables.count += count;
    return id;
}

Id emit_splat(Emitter *e, Type *type, Id scalar) {
    if (!type_is_vector(type))
        return scalar;
    Id vector = emit_type(e, type), lanes[16];
    for (uint32_t i = 0; i < type_lanes(type); i++)
        lanes[i] = scalar;
    return emit(e, SpvOpCompositeConstruct, vector, type_lanes(type), lanes);
}

Id emit_from_bool(Emitter *e, Id truth, Type *type, bool is_signed) {
    int one = is_signed ? -1 : 1;
    bool is_float = type_is_float(type_scalar(type));
    Id if_true = emit_constant(e, is_float ? const_float(e->ctx, type, one)
                                           : const_signed(e->ctx, type, one));
    Id if_false = emit_constant(e, const_zero(e->ctx, type));
    return emit(e, SpvOpSelect, emit_type(e, type), WORDS(truth, if_true, if_false));
}
