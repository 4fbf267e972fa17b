// Calls and function pointers.
#include "spirv/core.h"

static void require_function_pointers(Emitter *e, const char *what) {
    require_extension(&e->w, SPV_INTEL_function_pointers, what);
    require_capability(&e->w, SpvCapabilityFunctionPointersINTEL);
}

static Id code_pointer_type(Emitter *e, Id function_type) {
    return intern(&e->w, SpvOpTypePointer, 0,
                  WORDS(SpvStorageClassCodeSectionINTEL, function_type));
}

Id emit_function_pointer(Emitter *e, Symbol *function) {
    require_function_pointers(
        e, arena_format(e->w.arena, "the address of '%.*s'", STR_ARG(symbol_name(function))).data);
    const SymbolInfo *info = function_use(e, function);
    return intern(&e->w, SpvOpConstantFunctionPointerINTEL,
                  code_pointer_type(e, info->function_type), 1, &info->value.id);
}

static Id indirect_callee(Emitter *e, const Op *call) {
    require_function_pointers(
        e,
        arena_format(e->local, "indirect call in '%.*s'", STR_ARG(symbol_name(e->function))).data);
    symbol_info(e, e->function)->forbids_contraction = true;
    Value *pointer = op_operand(call, 0);
    Id id = emit_pointer(e, pointer, pointee_of(e, pointer));
    Id type = code_pointer_type(e, emit_type(e, call->function_type));
    if (pointer->type->number == SPACE_CODE)
        return emit(e, SpvOpBitcast, type, 1, &id);
    Type *integer = type_integer(e->ctx, e->target->pointer_bits);
    id = emit(e, SpvOpConvertPtrToU, emit_type(e, integer), 1, &id);
    return emit(e, SpvOpConvertUToPtr, type, 1, &id);
}

static void define_result(Emitter *e, Op *op, Id id, Type *pointee) {
    if (pointee && type_is_pointer(op->type))
        define_pointer(e, &op->value, id, pointee);
    else
        define_value(e, &op->value, id);
}

static void decorate_aliasing(Emitter *e, const Op *call, Id id, const char *attachment,
                              SpvDecoration decoration) {
    Id list = alias_scope_list(e, call, attachment);
    if (list) {
        require_version(&e->w, SPIRV_VERSION(1, 2), "OpDecorateId");
        write_instruction(&e->w, SECTION_DECORATIONS, SpvOpDecorateId, WORDS(id, decoration, list));
    }
}

// Lowering leaves the intrinsics that only say what a pointer points to.
static bool is_type_hint(const Symbol *callee) {
    return callee->is_intrinsic && str_starts_with(symbol_name(callee), "llvm.spv.assign.");
}

void emit_call(Emitter *e, Op *call) {
    Symbol *callee = call_callee(call);
    if (callee && is_type_hint(callee))
        return;
    if (callee && callee->is_intrinsic)
        fail_at(e->ctx, call, "Spry cannot compile '%.*s'", STR_ARG(symbol_name(callee)));
    uint32_t count = call_arg_count(call);
    if (count != call->function_type->count)
        fail_at(e->ctx, call,
                "SPIR-V has no calls with a variable number of arguments, but printf");
    const SymbolInfo *info = callee ? function_use(e, callee) : NULL;
    if (callee)
        note_call(e, callee);
    ArenaMark mark = arena_mark(&e->ctx->scratch);
    Id *ids = arena_alloc_raw(&e->ctx->scratch, (count + 1) * sizeof *ids);
    ids[0] = info ? info->value.id : indirect_callee(e, call);
    for (uint32_t i = 0; i < count; i++)
        ids[i + 1] = emit_passed(e, call_arg(call, i), info ? info->param_pointees[i] : NULL);
    Type *pointee = info ? info->result_pointee : NULL;
    Id id = emit(e, info ? SpvOpFunctionCall : SpvOpFunctionPointerCallINTEL,
                 emit_passed_type(e, call->type, pointee), count + 1, ids);
    arena_rewind(&e->ctx->scratch, mark);
    define_result(e, call, emit_received(e, call->type, id), pointee);
    if (call->attachments && e->target->max_version >= SPIRV_VERSION(1, 2)) {
        decorate_aliasing(e, call, id, "!alias.scope", SpvDecorationAliasScopeINTEL);
        decorate_aliasing(e, call, id, "!noalias", SpvDecorationNoAliasINTEL);
    }
}
