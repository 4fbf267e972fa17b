// Turns the accesses to a shader's textures into image instructions, and checks their coordinates.
//
//   %t = call @llvm.spv.resource.samplebias(%image, %sampler, %uv, %bias, zeroinitializer)
//   =>  %both = spirv SampledImage (%image, %sampler)
//       %t = spirv ImageSampleImplicitLod (%both, %uv, Bias, %bias)
//
// A texel keeps the shader's type. The writer, which alone has signed types, converts it.
#include "intrinsics/ids.gen.h"
#include "ir/analysis/evaluate.h"
#include "lower/lower.h"
#include "target/shader.h"

// Whether an access names a level. A sample takes its place in a multisampled image.
static bool has_levels(const Type *image) {
    return !image_is_storage(image) && handle_param(image, IMAGE_DIM) != SpvDimBuffer &&
           !handle_param(image, IMAGE_MULTISAMPLED);
}

static Value *coordinate(Builder *b, const Type *image, Value *value, bool is_float) {
    uint32_t needed = handle_param(image, IMAGE_DIM) == SpvDimCube ? 3 : image_dimensions(image);
    Type *scalar = type_scalar(value->type);
    if (type_lanes(value->type) < needed ||
        (is_float ? !type_is_float(scalar) : scalar != b->ctx->i32))
        fail_at(b->ctx, b->before, "%s is not a coordinate in this image",
                type_text(b->ctx, value->type));
    return value;
}

static Value *literal(Builder *b, uint32_t word) {
    return &const_literal(b->ctx, word)->value;
}

// ---- Sampling

// The arguments after the image, sampler and coordinate are the reference or component, if there is
// one, and then the image operands in the order of their bits.
typedef struct Sampling {
    uint16_t intrinsic, opcode, operands;
} Sampling;

enum {
    BIAS = SpvImageOperandsBiasMask,
    LEVEL = SpvImageOperandsLodMask,
    GRADIENTS = SpvImageOperandsGradMask,
    OFFSET = SpvImageOperandsOffsetMask,
    CLAMP = SpvImageOperandsMinLodMask,
};

#define SAMPLING(name, opcode, operands)                                                           \
    { INTRINSIC_spv_resource_##name, SpvOpImage##opcode, operands }
static const Sampling samplings[] = {
    SAMPLING(sample, SampleImplicitLod, OFFSET),
    SAMPLING(sample_clamp, SampleImplicitLod, OFFSET | CLAMP),
    SAMPLING(samplebias, SampleImplicitLod, BIAS | OFFSET),
    SAMPLING(samplebias_clamp, SampleImplicitLod, BIAS | OFFSET | CLAMP),
    SAMPLING(samplelevel, SampleExplicitLod, LEVEL | OFFSET),
    SAMPLING(samplegrad, SampleExplicitLod, GRADIENTS | OFFSET),
    SAMPLING(samplegrad_clamp, SampleExplicitLod, GRADIENTS | OFFSET | CLAMP),
    SAMPLING(samplecmp, SampleDrefImplicitLod, OFFSET),
    SAMPLING(samplecmp_clamp, SampleDrefImplicitLod, OFFSET | CLAMP),
    SAMPLING(samplecmplevelzero, SampleDrefExplicitLod, LEVEL | OFFSET),
    SAMPLING(gather, Gather, OFFSET),
    SAMPLING(gather_cmp, DrefGather, OFFSET),
    SAMPLING(calculate_lod, QueryLod, 0),
    SAMPLING(calculate_lod_unclamped, QueryLod, 0),
};

static Value *sampled_image(Builder *b, Value *image, Value *sampler) {
    if (!has_levels(image->type) || !type_is_target(sampler->type, "spirv.Sampler"))
        fail_at(b->ctx, b->before, "sampling needs a read-only texture and a sampler");
    Op *both = build_spirv(b, SpvOpSampledImage, sampled_image_type(b->ctx, image->type),
                           LIST(Value *, image, sampler));
    both->mode = (value_as_op(image)->mode | value_as_op(sampler)->mode) & ACCESS_NON_UNIFORM;
    return &both->value;
}

// The value itself, unless it only computes a constant.
static Value *as_constant(Builder *b, Value *offset) {
    Attr *lanes[3];
    Type *type = offset->type;
    for (uint32_t i = 0; i < type_lanes(type); i++) {
        uint64_t number = 0;
        if (i == COUNT_OF(lanes) || !evaluate_lane(b->ctx, offset, i, &number))
            return offset;
        lanes[i] = const_int(b->ctx, type_scalar(type), number);
    }
    return &(type_is_vector(type) ? const_aggregate(b->ctx, type, lanes) : lanes[0])->value;
}

// The bit that it sets among the image operands, or 0 if it is left out.
static uint32_t offset_bit(Builder *b, Value *offset, bool may_vary) {
    const Attr *constant = value_as_constant(offset);
    if (!constant && !may_vary)
        fail_at(b->ctx, b->before, "Vulkan needs a constant offset for sampling");
    if (!constant)
        return OFFSET;
    if (const_is_zero(constant) || const_is_undefined(constant))
        return 0;
    return SpvImageOperandsConstOffsetMask;
}

static Value *sample(Builder *b, const Op *call, const Sampling *how) {
    SpvOp opcode = how->opcode;
    bool gathers = opcode == SpvOpImageGather || opcode == SpvOpImageDrefGather;
    bool compares =
        opcode == SpvOpImageSampleDrefImplicitLod || opcode == SpvOpImageSampleDrefExplicitLod;
    Value *image = call_arg(call, 0), *args[8] = {sampled_image(b, image, call_arg(call, 1))};
    uint32_t count = 1, next = 2, mask = how->operands & ~(uint32_t)OFFSET;
    args[count++] = coordinate(b, image->type, call_arg(call, next++), true);
    if (opcode == SpvOpImageQueryLod) {
        Op *both = build_spirv(b, opcode, type_vector(b->ctx, b->ctx->f32, 2), count, args);
        uint32_t position = how->intrinsic == INTRINSIC_spv_resource_calculate_lod ? 0 : 1;
        return build_cast(b, OP_FPTRUNC, build_extract(b, &both->value, position),
                          type_scalar(call->type));
    }
    if (gathers || compares)
        args[count++] = call_arg(call, next++);
    Value **mask_place = &args[count++];
    if (opcode == SpvOpImageSampleDrefExplicitLod)
        args[count++] = build_zero(b, b->ctx->f32);
    else if (mask & (BIAS | LEVEL | GRADIENTS))
        args[count++] = call_arg(call, next++);
    if (mask & GRADIENTS)
        args[count++] = call_arg(call, next++);
    Value *offset = as_constant(b, call_arg(call, next++));
    uint32_t bit = offset_bit(b, offset, gathers);
    if (bit)
        args[count++] = offset;
    if (mask & CLAMP)
        args[count++] = call_arg(call, next);
    *mask_place = literal(b, mask | bit);
    if (!(mask | bit))
        count--;
    if (!compares)
        return &build_spirv(b, opcode, call->type, count, args)->value;
    Op *passed = build_spirv(b, opcode, type_scalar(call->type), count, args);
    return build_splat(b, call->type, &passed->value);
}

// ---- Texels and sizes

static Value *read_texel(Builder *b, Type *type, Value *image, Value *where, Value *level) {
    bool is_multisampled = handle_param(image->type, IMAGE_MULTISAMPLED);
    Value *args[] = {image, where, literal(b, is_multisampled ? SpvImageOperandsSampleMask : LEVEL),
                     level};
    SpvOp opcode = image_is_storage(image->type) ? SpvOpImageRead : SpvOpImageFetch;
    uint32_t count = has_levels(image->type) || is_multisampled ? 4 : 2;
    return &build_spirv(b, opcode, type, count, args)->value;
}

// The arguments are the image, the coordinate, the level and an offset.
static Value *load_level(Builder *b, const Op *call) {
    Value *image = call_arg(call, 0), *offset = call_arg(call, 3);
    Value *where = coordinate(b, image->type, call_arg(call, 1), false);
    if (!value_as_constant(offset) || !const_is_zero(value_as_constant(offset))) {
        Value *parts[] = {coordinate(b, image->type, offset, false), build_zero(b, b->ctx->i32)};
        if (offset->type != where->type) // it has none for the layer
            offset = &build_spirv(b, SpvOpCompositeConstruct, where->type, 2, parts)->value;
        where = build_binary(b, OP_ADD, where, offset);
    }
    return read_texel(b, call->type, image, where, call_arg(call, 2));
}

// `extra` asks for the number of levels or samples, which goes after the sizes.
static Value *measure(Builder *b, const Op *call, SpvOp extra) {
    Value *image = call_arg(call, 0);
    Type *i32 = b->ctx->i32;
    uint32_t lanes = image_coordinates(image->type);
    if (lanes + (extra != SpvOpNop) != type_lanes(call->type) ||
        (extra == SpvOpImageQueryLevels && !has_levels(image->type)))
        fail_at(b->ctx, call, "this image does not have these dimensions");
    Type *type = lanes > 1 ? type_vector(b->ctx, i32, lanes) : i32;
    Value *level = call_arg_count(call) > 1 ? call_arg(call, 1) : build_zero(b, i32);
    Op *sizes = has_levels(image->type)
                    ? build_spirv(b, SpvOpImageQuerySizeLod, type, LIST(Value *, image, level))
                    : build_spirv(b, SpvOpImageQuerySize, type, 1, &image);
    if (extra == SpvOpNop)
        return &sizes->value;
    Value *parts[] = {&sizes->value, &build_spirv(b, extra, i32, 1, &image)->value};
    return &build_spirv(b, SpvOpCompositeConstruct, call->type, 2, parts)->value;
}

// ---- The pass. These give null if the operation stays.

static Value *lower_call(Builder *b, const Op *call) {
    uint32_t id = called_intrinsic(call);
    if (!id || !call_arg_count(call) || !type_is_shader_image(call_arg(call, 0)->type))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(samplings); i++)
        if (samplings[i].intrinsic == id)
            return sample(b, call, &samplings[i]);
    if (id == INTRINSIC_spv_resource_load_level)
        return load_level(b, call);
    Str name = symbol_name(call_callee(call));
    if (!str_take_prefix(&name, "llvm.spv.resource.getdimensions."))
        return NULL;
    if (str_starts_with(name, "levels"))
        return measure(b, call, SpvOpImageQueryLevels);
    return measure(b, call, str_starts_with(name, "ms") ? SpvOpImageQuerySamples : SpvOpNop);
}

// These were accesses through a texel's address.
static Value *lower_instruction(Builder *b, const Op *op) {
    if (op->instruction == SpvOpImageTexelPointer)
        coordinate(b, value_as_op(op_operand(op, 0))->element_type, op_operand(op, 1), false);
    if (op->instruction != SpvOpImageRead && op->instruction != SpvOpImageWrite)
        return NULL;
    Value *image = op_operand(op, 0), *where = coordinate(b, image->type, op_operand(op, 1), false);
    if (op->instruction == SpvOpImageWrite || image_is_storage(image->type))
        return NULL;
    if (op->operand_count > 2)
        fail_at(b->ctx, op,
                "to read a level or sample of a texture, call llvm.spv.resource.load.level");
    return read_texel(b, op->type, image, where, build_zero(b, b->ctx->i32));
}

void lower_textures(Lowering *l, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            Builder b = builder_before(function, op);
            Value *result = op->code == OP_SPIRV ? lower_instruction(&b, op) : lower_call(&b, op);
            if (result)
                op_replace(l->ctx, op, result);
        }
    }
}
