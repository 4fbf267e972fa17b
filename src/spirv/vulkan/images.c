// Typed buffers, textures and samplers.
#include "spirv/vulkan/shaders.h"

static bool is_signed(const Type *image) {
    return type_is_target(image, "spirv.SignedImage") && type_is_integer(image->members[0]);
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
    bool writes = image_is_storage(image), is_arrayed = handle_param(image, IMAGE_ARRAYED);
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
    words[1 + IMAGE_SAMPLED] = image_is_storage(type) ? 2 : 1;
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

static void require_for_operands(Emitter *e, uint64_t mask) {
    if (mask & SpvImageOperandsMinLodMask)
        require_capability(&e->w, SpvCapabilityMinLod);
    if (mask & SpvImageOperandsOffsetMask)
        require_capability(&e->w, SpvCapabilityImageGatherExtended);
}

// A read, fetch, sample or gather. A comparison with one sample gives a single number.
static Id read_texel(Emitter *e, const Op *op) {
    const Op *both = value_defined_by(op_operand(op, 0), OP_SPIRV);
    const Type *image =
        op_operand(both && both->instruction == SpvOpSampledImage ? both : op, 0)->type;
    if (!type_is_shader_image(image))
        fail_at(e->ctx, op, "Vulkan has no image like %s", type_text(e->ctx, image));
    Id *words = NEW_ARRAY(e->local, Id, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const Attr *mask = value_as(op_operand(op, i), ATTR_LITERAL);
        words[i] = mask ? (uint32_t)mask->number : emit_value(e, op_operand(op, i));
        if (mask)
            require_for_operands(e, mask->number);
    }
    if (op->instruction == SpvOpImageRead && !handle_param(image, IMAGE_FORMAT))
        require_capability(&e->w, SpvCapabilityStorageImageReadWithoutFormat);
    bool compares = op->instruction == SpvOpImageSampleDrefImplicitLod ||
                    op->instruction == SpvOpImageSampleDrefExplicitLod;
    Id type = texel_type(e, image, compares ? 1 : 4);
    Id texel = emit(e, op->instruction, type, op->operand_count, words);
    if (compares)
        return convert(e, image, texel, op->type, emit_type(e, op->type));
    return from_texel(e, image, texel, op->type);
}

static Id emit_sampled_image(Emitter *e, const Op *op) {
    Value *image = op_operand(op, 0);
    Id type = intern(&e->w, SpvOpTypeSampledImage, 0, WORDS(emit_opaque_type(e, image->type)));
    Id id = emit(e, SpvOpSampledImage, type,
                 WORDS(emit_value(e, image), emit_value(e, op_operand(op, 1))));
    if (op->mode == ACCESS_NON_UNIFORM)
        mark_non_uniform(e, id);
    return id;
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
    Id where = emit_value(e, op_operand(op, 1));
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
    if (opcode == SpvOpImageSampleImplicitLod || opcode == SpvOpImageSampleDrefImplicitLod ||
        opcode == SpvOpImageQueryLod)
        need_stage(e, SPRY_STAGE_FRAGMENT, "a level of detail that is worked out from derivatives");
    if (pointer && pointer->instruction == SpvOpImageTexelPointer && is_signed(image_of(pointer))) {
        emit_signed_update(e, op, image_of(pointer));
    } else if (opcode == SpvOpImageTexelPointer) {
        emit_texel_pointer(e, op);
    } else if (opcode == SpvOpSampledImage) {
        define_value(e, &op->value, emit_sampled_image(e, op));
    } else if (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageRead) {
        define_value(e, &op->value, read_texel(e, op));
    } else if (opcode == SpvOpImageWrite) {
        write_texel(e, op_operand(op, 0), emit_value(e, op_operand(op, 1)), op_operand(op, 2));
    } else {
        return false;
    }
    return true;
}
