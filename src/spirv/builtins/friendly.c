// SPIR-V friendly IR: calls that are named after an instruction or a built-in variable.
//
// A name is __spirv_OPCODE, __spirv_ocl_INSTRUCTION or __spirv_BuiltInVARIABLE, and then maybe
// suffixes: "_R" and the result's type, "_sat", a rounding mode, or a detail such as "_2D".
#include "spirv/builtins/call.h"

// ---- Specialisation constants

bool is_spec_constant(const Emitter *e, Id id) {
    return e->builtins && map_get(&e->builtins->spec_ids, id).number;
}

static Operand spirv_spec_constant(Call *c) {
    Writer *w = &c->e->w;
    expect(c, c->count == 2);
    if (type_is_bool(c->result) && as_number(c->args[1]))
        c->args[1] = constant(c, c->result, as_number(c->args[1])->number != 0);
    expect(c, c->args[1].type == c->result);
    uint32_t spec_id = expect_constant(c, c->args[0]);
    const Attr *value = value_as_constant(c->args[1].value);
    if (!attr_is(value, ATTR_INTEGER) && !attr_is(value, ATTR_FLOAT))
        fail_call(c, "needs a constant number as its default");

    uint64_t key = (uint64_t)spec_id << 32 | value->index;
    Id id = (Id)map_get(&c->e->builtins->spec_constants, key).number;
    if (id)
        return of_id(c->result, id);
    Id type = emit_type(c->e, c->result);
    const uint32_t words[] = {(uint32_t)value->number, (uint32_t)(value->number >> 32)};
    if (type_is_bool(c->result))
        id = declare(w, value->number ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, type, 0,
                     NULL);
    else
        id = declare(w, SpvOpSpecConstant, type, type_scalar_bits(c->result) > 32 ? 2 : 1, words);
    decorate(w, id, SpvDecorationSpecId, WORDS(spec_id));
    map_slot(w->arena, &c->e->builtins->spec_constants, key)->number = id;
    map_slot(w->arena, &c->e->builtins->spec_ids, id)->number = true;
    return of_id(c->result, id);
}

// Parts that are computed, as when an unoptimised program loads them, make an ordinary value.
static Operand spirv_composite(Call *c) {
    Writer *w = &c->e->w;
    expect(c, (type_is_vector(c->result) || type_is_aggregate(c->result)) &&
                  type_part_count(c->result) == c->count);
    bool is_constant = c->builtin->codes[0] == SpvOpSpecConstantComposite;
    Id *parts = NEW_ARRAY(c->e->local, Id, c->count);
    for (uint32_t i = 0; i < c->count; i++) {
        expect(c, c->args[i].type == type_part(c->result, i));
        const Attr *part = value_as_constant(c->args[i].value);
        parts[i] = id_of(c, c->args[i]);
        is_constant &= part ? !(part->flags & HAS_ADDRESS) : is_spec_constant(c->e, parts[i]);
    }
    Id type = emit_type(c->e, c->result);
    if (!is_constant)
        return of_id(c->result, emit(c->e, SpvOpCompositeConstruct, type, c->count, parts));
    Id id = intern(w, SpvOpSpecConstantComposite, type, c->count, parts);
    map_slot(w->arena, &c->e->builtins->spec_ids, id)->number = true;
    return of_id(c->result, id);
}

// ---- Names

static Operand refuse(Call *c) {
    require_for_opcode(c->e, c->builtin->codes[0]);
    fail_call(c, "names an instruction that Spry does not emit for a call");
}

typedef struct Special {
    uint16_t first, last;
    Handler *handler;
} Special;

// The instructions that need more than a signature.
static const Special core_specials[] = {
    {SpvOpSpecConstant, SpvOpSpecConstant, spirv_spec_constant},
    {SpvOpSpecConstantComposite, SpvOpSpecConstantComposite, spirv_composite},
    {SpvOpCompositeConstruct, SpvOpCompositeConstruct, spirv_composite},
    {SpvOpCompositeExtract, SpvOpCompositeExtract, spirv_extract},
    {SpvOpCompositeInsert, SpvOpCompositeInsert, spirv_insert},
    {SpvOpVectorShuffle, SpvOpVectorShuffle, spirv_shuffle},
    {SpvOpUndef, SpvOpUndef, spirv_undefined},
    {SpvOpNop, SpvOpNop, call_hint},
    {SpvOpLifetimeStart, SpvOpLifetimeStop, call_hint},
    {SpvOpCopyMemory, SpvOpCopyMemorySized, spirv_copy_memory},
    {SpvOpSizeOf, SpvOpSizeOf, spirv_size_of},
    {SpvOpConstantSampler, SpvOpConstantSampler, spirv_sampler},
    {SpvOpLoad, SpvOpStore, spirv_memory_access},
    {SpvOpSampledImage, SpvOpSampledImage, spirv_sampled_image},
    {SpvOpImageSampleExplicitLod, SpvOpImageSampleExplicitLod, spirv_image_access},
    {SpvOpImageRead, SpvOpImageWrite, spirv_image_access},
    {SpvOpImageQueryFormat, SpvOpImageQuerySize, spirv_image_query},
    {SpvOpImageQueryLevels, SpvOpImageQuerySamples, spirv_image_query},
    {SpvOpConvertFToU, SpvOpFConvert, spirv_convert},
    {SpvOpSatConvertSToU, SpvOpSatConvertUToS, spirv_convert},
    {SpvOpConvertPtrToU, SpvOpGenericCastToPtrExplicit, spirv_pointer_cast},
    {SpvOpBitcast, SpvOpBitcast, spirv_bitcast},
    {SpvOpPtrEqual, SpvOpPtrDiff, spirv_pointer_comparison},
    {SpvOpSDot, SpvOpSUDotAccSat, spirv_integer_dot},
    {SpvOpBitFieldInsert, SpvOpBitReverse, call_bit_operation},
    {SpvOpGroupAsyncCopy, SpvOpGroupAsyncCopy, spirv_async_copy},
    {SpvOpBuildNDRange, SpvOpBuildNDRange, spirv_ndrange},
    {SpvOpEnqueueKernel, SpvOpGetKernelPreferredWorkGroupSizeMultiple, spirv_block_call},
    {SpvOpGetKernelLocalSizeForSubgroupCount, SpvOpGetKernelMaxNumSubgroups, spirv_block_call},
};

static const Special extended_specials[] = {
    {OpenCLstd_Vloadn, OpenCLstd_Vloadn, spirv_vload},
    {OpenCLstd_Vload_half, OpenCLstd_Vload_halfn, spirv_vload},
    {OpenCLstd_Vloada_halfn, OpenCLstd_Vloada_halfn, spirv_vload},
    {OpenCLstd_Vstoren, OpenCLstd_Vstorea_halfn_r, spirv_vstore},
    {OpenCLstd_Printf, OpenCLstd_Printf, call_printf},
    {OpenCLstd_Prefetch, OpenCLstd_Prefetch, call_prefetch},
};

static bool found(Builtin *builtin, uint32_t code, const Special *specials, size_t count,
                  Handler *otherwise) {
    builtin->codes[0] = (uint16_t)code;
    builtin->handler = otherwise;
    for (size_t i = count; i-- > 0;)
        if (code >= specials[i].first && code <= specials[i].last)
            builtin->handler = specials[i].handler;
    return true;
}

static bool find_variable(Str name, Builtin *builtin) {
    bool is_marked = str_take_prefix(&name, "BuiltIn");
    builtin->detail = str_take_suffix(&name, "_x")   ? 1
                      : str_take_suffix(&name, "_y") ? 2
                      : str_take_suffix(&name, "_z") ? 3
                                                     : 0;
    uint32_t variable;
    return (is_marked || builtin->detail) && grammar_find("BuiltIn", name, &variable) &&
           found(builtin, variable, NULL, 0, call_work_item);
}

static Str without_result(Str name) {
    const char *suffix = name.length ? memmem(name.data, name.length, "_R", 2) : NULL;
    return suffix ? (Str){name.data, (size_t)(suffix - name.data)} : name;
}

bool find_friendly_builtin(Str name, Builtin *builtin) {
    uint32_t code;
    if (str_take_prefix(&name, "ocl_"))
        return grammar_find("OpenCL.std", without_result(name), &code) &&
               found(builtin, code, extended_specials, COUNT_OF(extended_specials), call_extended);
    if (find_variable(name, builtin))
        return true;

    take_conversion_suffixes(&name, builtin);
    if (!grammar_find("Op", str_take_until(&name, '_'), &code))
        return false;
    uint64_t dimensions;
    if (str_take_number(&name, &dimensions) && dimensions <= 3)
        builtin->detail = (uint16_t)dimensions;
    // Later versions drop these two, for others that mean the same.
    if (code == SpvOpLessOrGreater)
        code = SpvOpFOrdNotEqual;
    if (code == SpvOpAtomicCompareExchangeWeak)
        code = SpvOpAtomicCompareExchange;
    return found(builtin, code, core_specials, COUNT_OF(core_specials),
                 has_signature(code) ? call_core : refuse);
}
