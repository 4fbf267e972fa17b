// Typed buffers, textures and samplers.
#include "spirv/vulkan/shaders.h"
#include "target/handles.h"

static bool is_signed(const Type *image) {
    return type_is_target(image, "spirv.SignedImage") && type_is_integer(image->members[0]);
}

static bool is_storage(const Type *image) {
    return handle_param(image, IMAGE_SAMPLED) == 2;
}

// Vulkan's texels are made of 32-bit numbers, whatever the shader wants them as.
static Id texel_type(Emitter *e, const Type *image, uint32_t lanes) {
    Id scalar = is_signed(image)
                    ? intern(&e->w, SpvOpTypeInt, 0, WORDS(32, 1))
                    : emit_type(e, type_is_float(image->members[0]) ? e->ctx->f32 : e->ctx->i32);
    return lanes == 1 ? scalar : intern(&e->w, SpvOpTypeVector, 0, WORDS(scalar, lanes));
}

static void require_for_image(Emitter *e, const Type *image) {
    uint32_t dimension = handle_param(image, IMAGE_DIM), bits = type_scalar_bits(image->members[0]);
    bool writes = is_storage(image), is_arrayed = handle_param(image, IMAGE_ARRAYED);
    if ((bits != 16 && bits != 32) || type_is_vector(image->members[0]) ||
        dimension == SpvDimRect || dimension > SpvDimBuffer)
        fail_at(e->ctx, e->w.op,
                "Vulkan has no image like %s" NOTE "texels are made of 16 or 32-bit numbers",
                type_text(e->ctx, image));
    if (dimension == SpvDimBuffer)
        require_capability(&e->w, writes ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    if (dimension == SpvDim1D)
        require_capability(&e->w, writes ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (dimension == SpvDimCube && is_arrayed)
        require_capability(&e->w,
                           writes ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    if (writes && handle_param(image, IMAGE_MULTISAMPLED))
        fail_at(e->ctx, e->w.op, "Spry has no access to the samples of a writable image");
    require_for_enumerant(e, "ImageFormat", handle_param(image, IMAGE_FORMAT));
}

Id emit_opaque_type(Emitter *e, Type *type) {
    if (!type_is_shader_image(type))
        return intern(&e->w, SpvOpTypeSampler, 0, 0, NULL);
    require_for_image(e, type);
    uint32_t words[1 + IMAGE_ACCESS] = {texel_type(e, type, 1)};
    for (uint32_t i = 0; i < IMAGE_ACCESS; i++)
        words[1 + i] = handle_param(type, i);
    words[1 + IMAGE_SAMPLED] = is_storage(type) ? 2 : 1;
    return intern(&e->w, SpvOpTypeImage, 0, COUNT_OF(words), words);
}

// Between numbers of the image's kind and those of the shader, which may be narrower.
static Id convert(Emitter *e, const Type *image, Id value, const Type *own, Id to) {
    if (type_scalar_bits(own) != 32)
        return emit(e,
                    type_is_float(image->members[0]) ? SpvOpFConvert
                    : is_signed(image)               ? SpvOpSConvert
                                                     : SpvOpUConvert,
                    to, 1, &value);
    return is_signed(image) ? emit(e, SpvOpBitcast, to, 1, &value) : value;
}

// The first lanes of a texel of four.
static Id from_texel(Emitter *e, const Type *image, Id texel, Type *type) {
    uint32_t lanes = type_lanes(type);
    if (type_scalar(type) != image->members[0])
        fail_at(e->ctx, e->w.op, "%s is not made of this image's numbers", type_text(e->ctx, type));
    const uint32_t shuffle[] = {texel, texel, 0, 1, 2, 3};
    if (lanes == 1)
        texel = emit(e, SpvOpCompositeExtract, texel_type(e, image, 1), WORDS(texel, 0));
    else if (lanes < 4)
        texel = emit(e, SpvOpVectorShuffle, texel_type(e, image, lanes), 2 + lanes, shuffle);
    return convert(e, image, texel, type, emit_type(e, type));
}

static uint32_t dimension_count(const Type *image) {
    uint32_t dimension = handle_param(image, IMAGE_DIM);
    return dimension == SpvDim3D ? 3 : dimension == SpvDim2D || dimension == SpvDimCube ? 2 : 1;
}

// Whether an access names a level. A sample takes its place in a multisampled image.
static bool has_levels(const Type *image) {
    return !is_storage(image) && handle_param(image, IMAGE_DIM) != SpvDimBuffer &&
           !handle_param(image, IMAGE_MULTISAMPLED);
}

static Id coordinate(Emitter *e, const Type *image, Value *value, bool is_float) {
    uint32_t needed = handle_param(image, IMAGE_DIM) == SpvDimCube ? 3 : dimension_count(image);
    Type *scalar = type_scalar(value->type);
    if (type_lanes(value->type) < needed ||
        (is_float ? !type_is_float(scalar) : scalar != e->ctx->i32))
        fail_at(e->ctx, e->w.op, "%s is not a coordinate in this image",
                type_text(e->ctx, value->type));
    return emit_value(e, value);
}

static Id read_texel(Emitter *e, Value *image, Id where, Id level, Type *type) {
    uint32_t words[] = {emit_value(e, image), where, SpvImageOperandsLodMask, level};
    bool is_multisampled = handle_param(image->type, IMAGE_MULTISAMPLED);
    if (is_storage(image->type) && !handle_param(image->type, IMAGE_FORMAT))
        require_capability(&e->w, SpvCapabilityStorageImageReadWithoutFormat);
    if (is_multisampled)
        words[2] = SpvImageOperandsSampleMask;
    Id texel = emit(e, is_storage(image->type) ? SpvOpImageRead : SpvOpImageFetch,
                    texel_type(e, image->type, 4),
                    has_levels(image->type) || is_multisampled ? 4 : 2, words);
    return from_texel(e, image->type, texel, type);
}

static void write_texel(Emitter *e, Value *image, Id where, Value *value) {
    uint32_t lanes = type_lanes(value->type);
    if (!handle_param(image->type, IMAGE_FORMAT))
        require_capability(&e->w, SpvCapabilityStorageImageWriteWithoutFormat);
    Id texel = convert(e, image->type, emit_value(e, value), value->type,
                       texel_type(e, image->type, lanes));
    Id zero = intern(&e->w, SpvOpConstantNull, texel_type(e, image->type, 1), 0, NULL);
    if (lanes < 4)
        texel = emit(e, SpvOpCompositeConstruct, texel_type(e, image->type, 4), 5 - lanes,
                     (Id[]){texel, zero, zero, zero});
    emit_void(e, SpvOpImageWrite, WORDS(emit_value(e, image), where, texel));
}

static const Type *image_of(const Op *texel_pointer) {
    return value_as_op(op_operand(texel_pointer, 0))->element_type;
}

static void emit_texel_pointer(Emitter *e, Op *op) {
    const Type *image = image_of(op);
    SpvImageFormat format = handle_param(image, IMAGE_FORMAT);
    if (format != SpvImageFormatR32i && format != SpvImageFormatR32ui)
        fail_at(e->ctx, op, "an atomic needs an image whose format is R32i or R32ui");
    Id type =
        intern(&e->w, SpvOpTypePointer, 0, WORDS(SpvStorageClassImage, texel_type(e, image, 1)));
    Id where = coordinate(e, image, op_operand(op, 1), false);
    Id id = emit(e, SpvOpImageTexelPointer, type,
                 WORDS(pointer_id(e, op_operand(op, 0)), where, emit_u32(e, 0)));
    if (value_as_op(op_operand(op, 0))->mode == ACCESS_NON_UNIFORM)
        mark_non_uniform(e, id);
    define_pointer(e, &op->value, id, e->ctx->i32);
}

// All other integers of the output are unsigned, so only this atomic needs casts.
static void emit_signed_update(Emitter *e, Op *op, const Type *image) {
    if (op->code != OP_ATOMICRMW)
        fail_at(e->ctx, op, "Spry has only atomicrmw on the texels of a signed image");
    Id type = texel_type(e, image, 1);
    Id value = convert(e, image, emit_value(e, op_operand(op, 1)), op->type, type);
    Id scope = emit_atomic_scope(e, op),
       order = emit_atomic_semantics(e, MIN(op->ordering, ORDERING_ACQ_REL));
    Id old = emit(e, atomic_update_opcode(op->mode), type,
                  WORDS(pointer_id(e, op_operand(op, 0)), scope, order, value));
    define_value(e, &op->value, convert(e, image, old, op->type, emit_type(e, op->type)));
}

bool emit_texel_access(Emitter *e, Op *op) {
    const Op *pointer = op->ordering && op->operand_count
                            ? value_defined_by(op_operand(op, op->code == OP_STORE), OP_SPIRV)
                            : NULL;
    SpvOp opcode = op->code == OP_SPIRV ? op->instruction : SpvOpNop;
    if (pointer && pointer->instruction == SpvOpImageTexelPointer && is_signed(image_of(pointer))) {
        emit_signed_update(e, op, image_of(pointer));
    } else if (opcode == SpvOpImageTexelPointer) {
        emit_texel_pointer(e, op);
    } else if (opcode == SpvOpImageRead || opcode == SpvOpImageWrite) {
        Value *image = op_operand(op, 0);
        Id where = coordinate(e, image->type, op_operand(op, 1), false);
        if (opcode == SpvOpImageRead)
            define_value(e, &op->value, read_texel(e, image, where, emit_u32(e, 0), op->type));
        else
            write_texel(e, image, where, op_operand(op, 2));
    } else {
        return false;
    }
    return true;
}

// ---- Sampling

// `operands` has a letter for each argument after the image, sampler and coordinate: the Reference
// or Component, Bias, Level, two Gradients, Offset and Minimum level. '0' is level zero.
typedef struct Sampling {
    uint16_t intrinsic, opcode;
    char operands[6];
} Sampling;

#define SAMPLING(name, opcode, operands)                                                           \
    { INTRINSIC_spv_resource_##name, SpvOpImage##opcode, operands }
static const Sampling samplings[] = {
    SAMPLING(sample, SampleImplicitLod, "O"),
    SAMPLING(sample_clamp, SampleImplicitLod, "OM"),
    SAMPLING(samplebias, SampleImplicitLod, "BO"),
    SAMPLING(samplebias_clamp, SampleImplicitLod, "BOM"),
    SAMPLING(samplelevel, SampleExplicitLod, "LO"),
    SAMPLING(samplegrad, SampleExplicitLod, "GGO"),
    SAMPLING(samplegrad_clamp, SampleExplicitLod, "GGOM"),
    SAMPLING(samplecmp, SampleDrefImplicitLod, "RO"),
    SAMPLING(samplecmp_clamp, SampleDrefImplicitLod, "ROM"),
    SAMPLING(samplecmplevelzero, SampleDrefExplicitLod, "R0O"),
    SAMPLING(gather, Gather, "CO"),
    SAMPLING(gather_cmp, DrefGather, "RO"),
    SAMPLING(calculate_lod, QueryLod, ""),
    SAMPLING(calculate_lod_unclamped, QueryLod, ""),
};

static Id sampled_image(Emitter *e, const Op *call) {
    Value *image = call_arg(call, 0), *sampler = call_arg(call, 1);
    if (!has_levels(image->type) || !type_is_target(sampler->type, "spirv.Sampler"))
        fail_at(e->ctx, call, "sampling needs a read-only texture and a sampler");
    Id type = intern(&e->w, SpvOpTypeSampledImage, 0, WORDS(emit_opaque_type(e, image->type)));
    Id id = emit(e, SpvOpSampledImage, type, WORDS(emit_value(e, image), emit_value(e, sampler)));
    if (value_as_op(image)->mode == ACCESS_NON_UNIFORM ||
        value_as_op(sampler)->mode == ACCESS_NON_UNIFORM)
        mark_non_uniform(e, id);
    return id;
}

// The bit that an argument sets among the image operands, or 0 if it is left out.
static uint32_t operand_bit(Emitter *e, const Sampling *how, char letter, Value *value) {
    const Attr *constant = value_as_constant(value);
    if (letter == 'M')
        require_capability(&e->w, SpvCapabilityMinLod);
    if (letter != 'O')
        return letter == 'B'   ? SpvImageOperandsBiasMask
               : letter == 'G' ? SpvImageOperandsGradMask
               : letter == 'M' ? SpvImageOperandsMinLodMask
                               : SpvImageOperandsLodMask;
    if (constant)
        return const_is_zero(constant) || const_is_undefined(constant)
                   ? 0
                   : SpvImageOperandsConstOffsetMask;
    if (how->opcode != SpvOpImageGather && how->opcode != SpvOpImageDrefGather)
        fail_at(e->ctx, e->w.op, "Vulkan needs a constant offset for sampling");
    require_capability(&e->w, SpvCapabilityImageGatherExtended);
    return SpvImageOperandsOffsetMask;
}

static Id sample(Emitter *e, const Op *call, const Sampling *how) {
    const Type *image = call_arg(call, 0)->type;
    uint32_t words[10] = {sampled_image(e, call)}, count = 2, next = 3;
    words[1] = coordinate(e, image, call_arg(call, 2), true);
    if (how->opcode == SpvOpImageSampleImplicitLod ||
        how->opcode == SpvOpImageSampleDrefImplicitLod || how->opcode == SpvOpImageQueryLod)
        need_stage(e, SPRY_STAGE_FRAGMENT, "a level of detail that is worked out from derivatives");
    const char *letter = how->operands;
    if (*letter == 'R' || *letter == 'C') {
        words[count++] = emit_value(e, call_arg(call, next++));
        letter++;
    }
    uint32_t *mask = &words[count++];
    for (; *letter; letter++) {
        Value *value =
            *letter == '0' ? &const_zero(e->ctx, e->ctx->f32)->value : call_arg(call, next++);
        uint32_t bit = operand_bit(e, how, *letter, value);
        *mask |= bit;
        if (bit)
            words[count++] = emit_value(e, value);
    }
    count -= *mask == 0;
    if (how->opcode == SpvOpImageQueryLod) {
        require_capability(&e->w, SpvCapabilityImageQuery);
        Id both =
            emit(e, how->opcode, emit_type(e, type_vector(e->ctx, e->ctx->f32, 2)), count, words);
        return emit(e, SpvOpCompositeExtract, emit_type(e, call->type),
                    WORDS(both, how->intrinsic != INTRINSIC_spv_resource_calculate_lod));
    }
    if (how->opcode != SpvOpImageSampleDrefImplicitLod &&
        how->opcode != SpvOpImageSampleDrefExplicitLod)
        return from_texel(e, image, emit(e, how->opcode, texel_type(e, image, 4), count, words),
                          call->type);
    Id passed = emit(e, how->opcode, texel_type(e, image, 1), count, words);
    return emit_splat(e, call->type,
                      convert(e, image, passed, call->type, emit_type(e, type_scalar(call->type))));
}

// The arguments are the image, the coordinate, the level and an offset.
static Id load_level(Emitter *e, const Op *call) {
    Value *image = call_arg(call, 0), *place = call_arg(call, 1), *offset = call_arg(call, 3);
    Id where = coordinate(e, image->type, place, false);
    if (!value_as_constant(offset) || !const_is_zero(value_as_constant(offset))) {
        Id shift = coordinate(e, image->type, offset, false), type = emit_type(e, place->type);
        if (offset->type != place->type)
            shift = emit(e, SpvOpCompositeConstruct, type, WORDS(shift, emit_u32(e, 0)));
        where = emit(e, SpvOpIAdd, type, WORDS(where, shift));
    }
    return read_texel(e, image, where, emit_value(e, call_arg(call, 2)), call->type);
}

// `extra` asks for the number of levels or samples, which goes after the sizes.
static Id measure(Emitter *e, const Op *call, SpvOp extra) {
    Value *image = call_arg(call, 0);
    uint32_t lanes = dimension_count(image->type) + (handle_param(image->type, IMAGE_ARRAYED) != 0);
    if (lanes + (extra != SpvOpNop) != type_lanes(call->type) ||
        (extra == SpvOpImageQueryLevels && !has_levels(image->type)))
        fail_at(e->ctx, call, "this image does not have these dimensions");
    require_capability(&e->w, SpvCapabilityImageQuery);
    Id type = emit_type(e, lanes > 1 ? type_vector(e->ctx, e->ctx->i32, lanes) : e->ctx->i32),
       id = emit_value(e, image);
    Id sizes = has_levels(image->type)
                   ? emit(e, SpvOpImageQuerySizeLod, type,
                          WORDS(id, call_arg_count(call) > 1 ? emit_value(e, call_arg(call, 1))
                                                             : emit_u32(e, 0)))
                   : emit(e, SpvOpImageQuerySize, type, 1, &id);
    if (extra == SpvOpNop)
        return sizes;
    Id last = emit(e, extra, emit_type(e, e->ctx->i32), 1, &id);
    return emit(e, SpvOpCompositeConstruct, emit_type(e, call->type), WORDS(sizes, last));
}

static Id image_call(Emitter *e, const Op *call) {
    uint32_t id = called_intrinsic(call);
    for (size_t i = 0; i < COUNT_OF(samplings); i++)
        if (samplings[i].intrinsic == id)
            return sample(e, call, &samplings[i]);
    if (id == INTRINSIC_spv_resource_load_level)
        return load_level(e, call);
    Str name = symbol_name(call_callee(call));
    if (!str_take_prefix(&name, "llvm.spv.resource.getdimensions."))
        return 0;
    return measure(e, call,
                   str_starts_with(name, "levels") ? SpvOpImageQueryLevels
                   : str_starts_with(name, "ms")   ? SpvOpImageQuerySamples
                                                   : SpvOpNop);
}

bool emit_image_call(Emitter *e, Op *call) {
    if (!called_intrinsic(call) || !call_arg_count(call) ||
        !type_is_shader_image(call_arg(call, 0)->type))
        return false;
    Id id = image_call(e, call);
    define_value(e, &call->value, id);
    return id != 0;
}
