// Samplers, and reading, writing and asking about images.
#include "lower/builtins/call.h"

// ---- Samplers

static Value *constant_sampler(Call *c, uint32_t addressing, bool is_normalized, bool is_linear) {
    if (addressing > SpvSamplerAddressingModeRepeatMirrored)
        fail_call(c, "is given a sampler with an unknown addressing mode");
    Type *type = handle_type(c->ctx, HANDLE_SAMPLER, ACCESS_READ);
    return build_instruction(
        c, SpvOpConstantSampler, type, NULL,
        VALUES(literal(c, addressing), literal(c, is_normalized), literal(c, is_linear)));
}

// From OpenCL C's constants: a bit for normalised coordinates, the addressing mode, the filter.
Value *as_sampler(Call *c) {
    expect(c, c->count == 1);
    Value *bits = c->args[0];
    Op *load = value_defined_by(bits, OP_LOAD);
    Symbol *global = load ? value_as_symbol(op_operand(load, 0)) : NULL;
    if (global && global->is_constant && global->value_type == bits->type && global->initializer)
        bits = &global->initializer->value;
    uint32_t number = expect_constant(c, bits);
    return constant_sampler(c, number >> 1 & 7, number & 1, number >> 5 & 1);
}

Value *spirv_sampler(Call *c) {
    expect(c, c->count == 3);
    return constant_sampler(c, expect_constant(c, c->args[0]), expect_constant(c, c->args[1]),
                            expect_constant(c, c->args[2]));
}

static void expect_sampling(Call *c, Value *image, Value *sampler) {
    expect(c, handle_kind(image->type) == HANDLE_IMAGE &&
                  handle_kind(sampler->type) == HANDLE_SAMPLER &&
                  !handle_param(image->type, IMAGE_MULTISAMPLED));
}

static Value *sampled_image(Call *c, Value *image, Value *sampler) {
    expect_sampling(c, image, sampler);
    return build_instruction(c, SpvOpSampledImage, sampled_image_type(c->ctx, image->type), NULL,
                             VALUES(image, sampler));
}

static bool is_sampling(Call *c, const Op *op) {
    const Builtin *builtin =
        op->code == OP_CALL && call_callee(op) ? builtin_named_by(c->x->l, call_callee(op)) : NULL;
    return builtin ? builtin->handler == spirv_image_access
                   : op->code == OP_SPIRV && op->instruction == SpvOpImageSampleExplicitLod;
}

// SPIR-V lets the result go only to instructions of its own block, so each user gets its own.
Value *spirv_sampled_image(Call *c) {
    Op *call = c->x->op;
    expect(c, c->count == 2 && handle_kind(c->result) == HANDLE_SAMPLED_IMAGE);
    expect_sampling(c, c->args[0], c->args[1]);
    for (uint32_t i = 0; i < IMAGE_PARAM_COUNT; i++)
        expect(c, i == IMAGE_SAMPLED ||
                      handle_param(c->args[0]->type, i) == handle_param(c->result, i));
    for (Use *use = call->first_use, *next; use; use = next) {
        next = use->next;
        if (use->user->code == OP_DEBUG)
            continue;
        if (use->user->code != OP_STORE && !is_sampling(c, use->user))
            fail_call(c, "gives a value that can only be stored at once, or sampled");
        Builder b = builder_before(c->b->function, use->user);
        use_set(use, &build_spirv(&b, SpvOpSampledImage, c->result, 2, c->args)->value);
    }
    return build_poison(c->b, c->result);
}

// ---- Reads and writes

static bool can_have_levels(const Type *image) {
    return handle_param(image, IMAGE_DIM) != SpvDimBuffer &&
           !handle_param(image, IMAGE_MULTISAMPLED);
}

static bool is_zero(Value *operand) {
    const Attr *number = value_as_constant(operand);
    return number && const_is_zero(number);
}

// Checks what follows the mask, which is the argument at `position`.
static void check_image_operands(Call *c, SpvOp opcode, uint32_t position, uint32_t mask) {
    Type *image = c->args[0]->type;
    Value **operands = &c->args[position + 1];
    uint32_t count = c->count - position - 1;
    bool samples = opcode == SpvOpImageSampleExplicitLod;
    if (mask == SpvImageOperandsLodMask) {
        expect(c, count == 1 && can_have_levels(image) &&
                      operands[0]->type == (samples ? c->ctx->f32 : c->ctx->i32));
    } else if (mask == SpvImageOperandsGradMask) {
        expect(c, count == 2 && samples && can_have_levels(image));
        for (uint32_t i = 0; i < count; i++) {
            expect(c, type_scalar(operands[i]->type) == c->ctx->f32);
            operands[i] = first_lanes(c, operands[i], image_dimensions(image));
        }
    } else if (mask == SpvImageOperandsSampleMask) {
        expect(c, count == 1 && !samples && operands[0]->type == c->ctx->i32);
    } else if (mask || samples || count) {
        fail_call(c, "is given image operands that OpenCL does not have");
    }
    expect(c, (mask == SpvImageOperandsSampleMask) == handle_param(image, IMAGE_MULTISAMPLED));
}

static bool names_signed_texel(Call *c, bool writes) {
    if (image_has_longs(c->args[0]->type))
        return handle_param(c->args[0]->type, IMAGE_FORMAT) == SpvImageFormatR64i;
    if (c->builtin->handler != spirv_image_access)
        return c->builtin->codes[0] == SpvImageOperandsSignExtendMask;
    return writes ? kind_of_argument(c, 2) == NUMBER_SIGNED : !c->builtin->has_unsigned_result;
}

// The arguments are the instruction's operands.
static Value *access_image(Call *c, SpvOp opcode) {
    enum { EXTENDS = SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask };
    bool samples = opcode == SpvOpImageSampleExplicitLod, writes = opcode == SpvOpImageWrite;
    uint32_t mask_at = writes ? 3 : 2;
    expect(c, c->count >= mask_at);
    Type *image = c->args[0]->type, *coordinate = c->args[1]->type;
    Type *texel = writes ? c->args[2]->type : c->result;
    expect(c, handle_kind(image) == (samples ? HANDLE_SAMPLED_IMAGE : HANDLE_IMAGE));
    check_image_type(c->ctx, c->x->op, image);
    expect(c,
           (type_scalar(coordinate) == c->ctx->i32 ||
            (samples && type_scalar(coordinate) == c->ctx->f32)) &&
               type_lanes(coordinate) >= image_coordinates(image) && holds_numbers(texel) &&
               type_lanes(texel) <= 4 &&
               (image->members[0]->kind == TYPE_VOID || image->members[0] == type_scalar(texel)));
    if (handle_param(image, IMAGE_ACCESS) == (writes ? ACCESS_READ : ACCESS_WRITE))
        fail_call(c, writes ? "writes to a read-only image" : "reads from a write-only image");

    if (c->count == mask_at)
        insert_argument(c, mask_at, word(c, 0));
    uint32_t mask = expect_constant(c, c->args[mask_at]);
    uint32_t extension = mask & EXTENDS;
    mask &= ~(uint32_t)EXTENDS;
    check_image_operands(c, opcode, mask_at, mask);
    if (mask == SpvImageOperandsLodMask && !samples && is_zero(c->args[mask_at + 1])) {
        mask = 0;
        c->count--;
    }
    // OpenCL extends a texel as the image's format says, so there this is a mere hint. A shader's
    // image has the sign in its type.
    bool has_signed_types = target_has(c->target, SHADERS);
    if (has_signed_types && !extension && names_signed_texel(c, writes))
        extension = SpvImageOperandsSignExtendMask;
    if (holds_integers(texel) && extension &&
        (has_signed_types || target_can_use(c->target, "ImageOperands", extension)))
        mask |= extension;
    c->args[mask_at] = literal(c, mask);
    uint32_t count = mask ? c->count : mask_at;
    if (!samples)
        return build_instruction(c, opcode, writes ? c->ctx->void_type : texel, NULL, count,
                                 c->args);
    Value *all = build_instruction(c, opcode, type_vector(c->ctx, type_scalar(texel), 4), NULL,
                                   count, c->args);
    return first_lanes(c, all, type_lanes(texel));
}

Value *spirv_image_access(Call *c) {
    return access_image(c, c->builtin->codes[0]);
}

// The detail, here and for writes, says whether texels are floats, and the code if they have a
// sign. read_image(image, coordinate[, sample]), or read_image(image, sampler, coordinate[, level
// or two gradients])
Value *as_read_image(Call *c) {
    expect(c, c->count >= 2 && holds_floats(c->result) == c->builtin->detail);
    Value *sampler = c->args[1];
    if (handle_kind(sampler->type) != HANDLE_SAMPLER) {
        if (c->count > 2) {
            bool is_multisampled =
                handle_kind(c->args[0]->type) && handle_param(c->args[0]->type, IMAGE_MULTISAMPLED);
            insert_argument(
                c, 2,
                word(c, is_multisampled ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask));
        }
        return access_image(c, SpvOpImageRead);
    }
    expect(c, c->count >= 3);
    if (c->count == 3)
        insert_argument(c, 3, build_zero(c->b, c->ctx->f32));
    c->args[0] = sampled_image(c, c->args[0], sampler);
    c->args[1] = c->args[2];
    c->args[2] = word(c, c->count == 4 ? SpvImageOperandsLodMask : SpvImageOperandsGradMask);
    return access_image(c, SpvOpImageSampleExplicitLod);
}

// write_image(image, coordinate[, level], texel)
Value *as_write_image(Call *c) {
    expect(c, (c->count == 3 || c->count == 4) &&
                  holds_floats(c->args[c->count - 1]->type) == c->builtin->detail);
    if (c->count == 4) {
        Value *level = c->args[2];
        c->args[2] = c->args[3];
        c->args[3] = level;
        insert_argument(c, 3, word(c, SpvImageOperandsLodMask));
    }
    return access_image(c, SpvOpImageWrite);
}

// ---- Queries

static Type *expect_image(Call *c, uint32_t count) {
    expect(c, c->count == count && handle_kind(c->args[0]->type) == HANDLE_IMAGE &&
                  holds_integers(c->result));
    check_image_type(c->ctx, c->x->op, c->args[0]->type);
    return c->args[0]->type;
}

// The size of each dimension, and then the length of an array.
static Value *query_size(Call *c, Type *element, Value *level) {
    Value *image = c->args[0];
    Type *type = with_lanes(c, element, image_coordinates(image->type));
    if (can_have_levels(image->type))
        return build_instruction(c, SpvOpImageQuerySizeLod, type, NULL, VALUES(image, level));
    return build_instruction(c, SpvOpImageQuerySize, type, NULL, VALUES(image));
}

// The detail is the dimension, or 3 for the length of an array.
Value *as_image_size(Call *c) {
    Type *image = expect_image(c, 1);
    uint32_t position = c->builtin->detail;
    expect(c, !type_is_vector(c->result) && (position == 3 ? handle_param(image, IMAGE_ARRAYED)
                                                           : position < image_dimensions(image)));
    Value *size = query_size(c, c->ctx->i32, word(c, 0));
    return build_resize(c->b, build_lane(c->b, size, MIN(position, image_dimensions(image))),
                        c->result, false);
}

Value *as_image_dim(Call *c) {
    uint32_t dimensions = image_dimensions(expect_image(c, 1));
    Value *size = query_size(c, c->ctx->i32, word(c, 0));
    if (dimensions < 3)
        return first_lanes(c, size, dimensions);
    return build_shuffle(c->b, size, build_zero(c->b, size->type), 4, (int32_t[]){0, 1, 2, 3});
}

Value *spirv_image_query(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    bool has_level = opcode == SpvOpImageQuerySizeLod;
    Type *image = expect_image(c, 1U + has_level);
    if (has_level || opcode == SpvOpImageQuerySize) {
        expect(c, !has_level || c->args[1]->type == c->ctx->i32);
        return query_size(c, type_scalar(c->result), has_level ? c->args[1] : word(c, 0));
    }
    expect(c, !type_is_vector(c->result) &&
                  (opcode != SpvOpImageQueryLevels || can_have_levels(image)) &&
                  (opcode != SpvOpImageQuerySamples || handle_param(image, IMAGE_MULTISAMPLED)));
    return build_instruction(c, opcode, c->result, NULL, c->count, c->args);
}

Value *as_image_property(Call *c) {
    return build_binary_int(c->b, OP_ADD, spirv_image_query(c), c->builtin->detail);
}
