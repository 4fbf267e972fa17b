// The types of handles, such as images and events.
#include "spirv/core.h"
#include "target/matrices.h"

static _Noreturn void fail_type(Emitter *e, const Type *type, const char *problem) {
    fail_at(e->ctx, e->w.op, "the type %s %s", type_text(e->ctx, type), problem);
}

static Id emit_image_type(Emitter *e, Type *type) {
    check_image_type(e->ctx, e->w.op, type);
    // Only an image with such a format may say that its texels have 64 bits.
    bool has_longs = image_has_longs(type);
    Type *texel = type->members[0];
    if (texel == e->ctx->i64 && !has_longs)
        texel = e->ctx->void_type;
    uint32_t operands[1 + IMAGE_PARAM_COUNT] = {emit_type(e, texel)};
    for (uint32_t i = 0; i < IMAGE_PARAM_COUNT; i++)
        operands[1 + i] = handle_param(type, i);
    if (has_longs) {
        require_extension(&e->w, SPV_EXT_shader_image_int64, "an image of 64-bit integers");
        require_capability(&e->w, SpvCapabilityInt64ImageEXT);
    } else {
        operands[1 + IMAGE_SAMPLED] = 0; // OpenCL finds out when the kernel runs
    }
    require_capability(&e->w, SpvCapabilityImageBasic);
    if (handle_param(type, IMAGE_ACCESS) == ACCESS_READ_WRITE)
        require_capability(&e->w, SpvCapabilityImageReadWrite);
    if (handle_param(type, IMAGE_DIM) == SpvDim1D)
        require_capability(&e->w, SpvCapabilitySampled1D);
    if (handle_param(type, IMAGE_DIM) == SpvDimBuffer)
        require_capability(&e->w, SpvCapabilitySampledBuffer);
    return intern(&e->w, SpvOpTypeImage, 0, COUNT_OF(operands), operands);
}

static Id emit_float8_type(Emitter *e, const Type *type) {
    uint32_t encoding = handle_param(type, 0), lanes = handle_param(type, 1);
    if ((encoding != SpvFPEncodingFloat8E4M3EXT && encoding != SpvFPEncodingFloat8E5M2EXT) ||
        !lanes || lanes > 16 || (lanes > 4 && !is_power_of_two(lanes)))
        fail_type(e, type, "has an unknown encoding or length");
    require_feature(e, SpvCapabilityFloat8EXT, "a float of 8 bits");
    Id scalar = intern(&e->w, SpvOpTypeFloat, 0, WORDS(8, encoding));
    return lanes == 1 ? scalar : intern(&e->w, SpvOpTypeVector, 0, WORDS(scalar, lanes));
}

static const char *why_unsupported(const Type *type) {
    static const char *const reasons[][2] = {
        {"spirv.Avc", "is for video motion estimation, whose extensions Spry leaves out"},
        {"spirv.VmeImage", "is for video motion estimation, whose extensions Spry leaves out"},
        {"spirv.BufferSurface", "is for ESIMD, whose extensions Spry leaves out"},
        {"spirv.TaskSequence", "is for FPGAs, whose extensions Spry leaves out"},
        {"spirv.JointMatrix",
         "is from the first draft of SPV_INTEL_joint_matrix" NOTE "use spirv.CooperativeMatrixKHR"},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (str_starts_with(type_name(type), reasons[i][0]))
            return reasons[i][1];
    return "is not supported for this target";
}

Id emit_handle_type(Emitter *e, Type *type) {
    static const SpvOp opcodes[HANDLE_KIND_COUNT] = {
        [HANDLE_PIPE] = SpvOpTypePipe,
        [HANDLE_SAMPLER] = SpvOpTypeSampler,
        [HANDLE_EVENT] = SpvOpTypeEvent,
        [HANDLE_DEVICE_EVENT] = SpvOpTypeDeviceEvent,
        [HANDLE_QUEUE] = SpvOpTypeQueue,
        [HANDLE_RESERVE_ID] = SpvOpTypeReserveId,
        [HANDLE_PIPE_STORAGE] = SpvOpTypePipeStorage,
        [HANDLE_NAMED_BARRIER] = SpvOpTypeNamedBarrier,
    };
    HandleKind kind = handle_kind(type);
    if (kind == HANDLE_FLOAT8)
        return emit_float8_type(e, type);
    if (is_matrix(type))
        return emit_matrix_type(e, type);
    if (kind == HANDLE_NONE || (target_has(e->target, SHADERS) && kind != HANDLE_SAMPLER))
        fail_type(e, type, why_unsupported(type));
    if (kind == HANDLE_IMAGE)
        return emit_image_type(e, type);
    if (kind == HANDLE_SAMPLED_IMAGE) {
        if (handle_param(type, IMAGE_DIM) == SpvDimBuffer)
            fail_type(e, type, "is wrong: a buffer image cannot be sampled");
        return intern(&e->w, SpvOpTypeSampledImage, 0, WORDS(emit_image_type(e, type)));
    }
    uint32_t access = handle_param(type, 0);
    if (kind == HANDLE_PIPE && access > ACCESS_READ_WRITE)
        fail_type(e, type, "has an unknown access qualifier");
    require_for_opcode(e, opcodes[kind]);
    return intern(&e->w, opcodes[kind], 0, kind == HANDLE_PIPE, &access);
}
