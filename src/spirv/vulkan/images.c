// Typed buffers, textures and samplers.
#include "ir/access.h"
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"

static bool is_signed(const Type *image) {
    return type_is_target(image, "spirv.SignedImage") && type_is_integer(image->members[0]);
}

static bool is_long(const Type *image) {
    return type_scalar_bits(image->members[0]) == 64;
}

// Vulkan's texels are made of 32-bit numbers or 64-bit integers, whatever the shader wants them as.
static Type *stored_number(Emitter *e, const Type *image) {
    if (is_long(image))
        return e->ctx->i64;
    return type_is_float(image->members[0]) ? e->ctx->f32 : e->ctx->i32;
}

static Id texel_type(Emitter *e, const Type *image, uint32_t lanes) {
    Type *type = stored_number(e, image);
    if (lanes > 1)
        type = type_vector(e->ctx, type, lanes);
    return is_signed(image) ? emit_signed_type(e, type) : emit_type(e, type);
}

static void require_for_image(Emitter *e, const Type *image) {
    uint32_t dimension = handle_param(image, IMAGE_DIM), bits = type_scalar_bits(image->members[0]);
    bool writes = image_is_storage(image), is_arrayed = handle_param(image, IMAGE_ARRAYED);
    SpvImageFormat format = handle_param(image, IMAGE_FORMAT);
    if ((bits != 16 && bits != 32 && bits != 64) || type_is_vector(image->members[0]) ||
        dimension == SpvDimRect || dimension > SpvDimBuffer ||
        (format && is_long_format(format) != is_long(image)))
        fail_at(e->ctx, e->w.op,
                "Vulkan has no image like %s" NOTE "texels are made of 16 or 32-bit numbers, or in "
                "the formats R64ui and R64i of 64-bit ones",
                type_text(e->ctx, image));
    if (is_long(image))
        require_feature(e, SpvCapabilityInt64ImageEXT, "an image of 64-bit numbers");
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
static Id convert(Emitter *e, const Type *image, Id value, Type *own, Id to) {
    SpvOp resize = is_signed(image) ? SpvOpSConvert : SpvOpUConvert;
    if (type_scalar_bits(own) < 32)
        return emit(e, type_is_float(image->members[0]) ? SpvOpFConvert : resize, to, 1, &value);
    if (is_signed(image) || type_scalar(own)->kind == TYPE_DOUBLE)
        return emit(e, SpvOpBitcast, to, 1, &value);
    return value;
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

// Its place among the operands, given that of their mask; or 0 if there is none.
static uint32_t offset_position(uint32_t mask, uint32_t position) {
    if (!(mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask)))
        return 0;
    if (mask & SpvImageOperandsGradMask)
        return position + 3;
    return position + (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask) ? 2 : 1);
}

// Vulkan's validation layer takes an unsigned offset of -1 for one that is far out of range.
static Id emit_offset(Emitter *e, Value *offset) {
    Type *type = offset->type;
    Attr *constant = value_as_constant(offset);
    if (type_scalar(type) != e->ctx->i32 || type_lanes(type) > 3)
        fail_at(e->ctx, e->w.op, "%s is not an offset in an image", type_text(e->ctx, type));
    if (!constant)
        return emit_sign_change(e, emit_value(e, offset), type, true);
    Id number = emit_signed_type(e, e->ctx->i32), lanes[3];
    for (uint32_t i = 0; i < type_lanes(type); i++) {
        const Attr *lane = type_is_vector(type) ? const_part(e->ctx, constant, i) : constant;
        lanes[i] = intern(&e->w, SpvOpConstant, number, WORDS((uint32_t)attr_number(lane)));
    }
    if (!type_is_vector(type))
        return lanes[0];
    return intern(&e->w, SpvOpConstantComposite, emit_signed_type(e, type), type_lanes(type),
                  lanes);
}

// A read, fetch, sample or gather. A comparison with one sample gives a single number.
static Id read_texel(Emitter *e, const Op *op) {
    const Op *both = value_defined_by(op_operand(op, 0), OP_SPIRV);
    const Type *image =
        op_operand(both && both->instruction == SpvOpSampledImage ? both : op, 0)->type;
    if (!type_is_shader_image(image))
        fail_at(e->ctx, op, "Vulkan has no image like %s", type_text(e->ctx, image));
    Id *words = NEW_ARRAY(e->local, Id, op->operand_count);
    for (uint32_t i = 0, offset = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        if (value_as(operand, ATTR_LITERAL)) {
            words[i] = op_literal(op, i);
            require_for_operands(e, words[i]);
            offset = offset_position(words[i], i);
        } else {
            words[i] = offset && i == offset ? emit_offset(e, operand) : emit_value(e, operand);
        }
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
    Id wanted = texel_type(e, image->type, lanes);
    Id texel = convert(e, image->type, emit_value(e, value), value->type, wanted);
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
    bool is_word = format == SpvImageFormatR32i || format == SpvImageFormatR32ui ||
                   format == SpvImageFormatR32f;
    if (is_word ? type_scalar_bits(image->members[0]) != 32
                : !is_long_format(format) || !type_is_integer(image->members[0]))
        fail_at(e->ctx, op,
                "an atomic needs an image of one 32-bit number or 64-bit integer, with its format");
    Id type =
        intern(&e->w, SpvOpTypePointer, 0, WORDS(SpvStorageClassImage, texel_type(e, image, 1)));
    Id where = emit_value(e, op_operand(op, 1));
    Id id = emit(e, SpvOpImageTexelPointer, type,
                 WORDS(pointer_id(e, op_operand(op, 0)), where, emit_u32(e, 0)));
    if (value_as_op(op_operand(op, 0))->mode == ACCESS_NON_UNIFORM)
        mark_non_uniform(e, id);
    define_pointer(e, &op->value, id, stored_number(e, image));
}

bool emit_texel_access(Emitter *e, Op *op) {
    const Op *pointer =
        op->ordering && is_access(op) ? value_defined_by(access_pointer(op), OP_SPIRV) : NULL;
    SpvOp opcode = op->code == OP_SPIRV ? op->instruction : SpvOpNop;
    if (opcode == SpvOpImageSampleImplicitLod || opcode == SpvOpImageSampleDrefImplicitLod ||
        opcode == SpvOpImageQueryLod)
        need_derivatives(e, "a level of detail that is worked out from derivatives");
    if (pointer && pointer->instruction == SpvOpImageTexelPointer) {
        Id pointee = texel_type(e, image_of(pointer), 1);
        emit_atomic_on(e, op, pointer_id(e, access_pointer(op)), pointee);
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
