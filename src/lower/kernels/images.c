// Turns OpenCL's images and samplers into a shader's. Vulkan's type of an image says what its
// texels are made of, so an image gets a handle for each way in which it is read or written.
//
//   %t = spirv ImageSampleExplicitLod (spirv SampledImage (%image, %sampler), %xy, Lod, 0.0)
//   =>  %t = call @llvm.spv.resource.samplelevel(%handle, %sampler_handle, %xy, 0.0, ...)
#include "intrinsics/intrinsics.h"
#include "lower/kernels/kernels.h"
#include "lower/logical/references.h"

// The bits of a sampler's mask, which are those of OpenCL C's constants.
enum { NORMALIZED = 0x01, ADDRESSING_SHIFT = 1, NEAREST = 0x10, LINEAR = 0x20 };
// OpenCL's first constants for a channel's type and order. SPIR-V counts from these.
enum { FIRST_CHANNEL_TYPE = 0x10D0, FIRST_CHANNEL_ORDER = 0x10B0 };

typedef struct Handle {
    const SpryArgument *argument;
    Type *type;         // of an image, the latest that it was given
    bool is_normalized; // whether a sampler must take coordinates from 0 to 1, whatever it is
    const SpryArgument *facts[SUPPLY_KIND_COUNT];
} Handle;

typedef struct Images {
    Interfaces *in;
    Entry *entry;
    Builder b;
    Handle *handles; // by ordinal
    Map values;      // from a binding and a type
} Images;

static bool is_query(const Op *op) {
    return op->instruction >= SpvOpImageQueryFormat && op->instruction <= SpvOpImageQuerySamples;
}

static bool takes_image(const Op *op) {
    if (op->code != OP_SPIRV || !op->operand_count || op->instruction == SpvOpSampledImage)
        return false;
    HandleKind kind = handle_kind(op_operand(op, 0)->type);
    return kind == HANDLE_IMAGE || kind == HANDLE_SAMPLED_IMAGE;
}

// Makes a sampling take its image first and its sampler last, since SPIR-V's pair of the two cannot
// be chosen at run time.
static void unpair(Context *ctx, Op *op) {
    const Op *pair = value_defined_by(op_operand(op, 0), OP_SPIRV);
    if (!pair || pair->instruction != SpvOpSampledImage)
        fail_at(ctx, op, "on Vulkan, an image and its sampler must be joined where they are used");
    Value *operands[6] = {op_operand(pair, 0)};
    for (uint32_t i = 1; i < op->operand_count; i++)
        operands[i] = op_operand(op, i);
    operands[op->operand_count] = op_operand(pair, 1);
    op_set_operands(ctx, op, op->operand_count + 1, operands);
}

static Value *sampler_of(const Op *sampling) {
    return op_operand(sampling, sampling->operand_count - 1);
}

static bool is_sampling(const Op *op) {
    return is_instruction(op, SpvOpImageSampleExplicitLod);
}

static bool makes_handle(const Op *op) {
    return is_instruction(op, SpvOpSampledImage) || is_instruction(op, SpvOpConstantSampler);
}

bool trace_handles(Lowering *l, Symbol *function) {
    if (!(function->traits & HAS_HANDLE))
        return false;
    simplify_shader_calls(l, function);
    split_aggregates(l, function);
    promote_stack_slots(l, function);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            if (is_sampling(op))
                unpair(l->ctx, op);
    remove_dead_code(function, makes_handle);
    lower_handle_choices(l, function);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            if (is_sampling(op) && value_as_op(sampler_of(op)))
                return true;
    return false;
}

// ---- Handles

static bool is_writable(const Type *image) {
    return handle_param(image, IMAGE_ACCESS) != ACCESS_READ;
}

static SpryDescriptorType descriptor_for(const Type *type) {
    if (handle_kind(type) == HANDLE_SAMPLER)
        return SPRY_DESCRIPTOR_SAMPLER;
    if (handle_param(type, IMAGE_DIM) == SpvDimBuffer)
        return is_writable(type) ? SPRY_DESCRIPTOR_STORAGE_TEXEL_BUFFER
                                 : SPRY_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    return is_writable(type) ? SPRY_DESCRIPTOR_STORAGE_IMAGE : SPRY_DESCRIPTOR_SAMPLED_IMAGE;
}

static void describe_parameters(Images *m) {
    const Symbol *function = m->entry->kernel->function;
    for (uint32_t i = 0; i < function->value_type->count; i++) {
        const Type *type = function->value_type->members[i];
        HandleKind kind = handle_kind(type);
        if (type->kind != TYPE_TARGET)
            continue;
        if (kind != HANDLE_IMAGE && kind != HANDLE_SAMPLER)
            fail_at(m->in->ctx, function->op, "Vulkan has no %s for '%.*s' to take",
                    kind == HANDLE_PIPE ? "pipe" : type_text(m->in->ctx, type),
                    STR_ARG(symbol_name(function)));
        if (kind == HANDLE_IMAGE)
            check_image_type(m->in->ctx, function->op, type);
        m->handles[i].argument = add_argument(
            m->in, m->entry,
            (SpryArgument){kind == HANDLE_IMAGE ? SPRY_SUPPLY_IMAGE : SPRY_SUPPLY_SAMPLER,
                           SPRY_PLACE_DESCRIPTOR, (int32_t)i, descriptor_for(type),
                           m->in->argument_set, i, .name = parameter_name(function, i)});
    }
}

static Handle *handle_of(Images *m, Value *value) {
    const Argument *param = value_as_argument(value);
    if (!param || param->block->previous)
        fail_at(
            m->in->ctx, m->b.before,
            "on Vulkan, an image or sampler must come from a kernel's parameter, or be a literal");
    return &m->handles[param->position];
}

static Value *call_intrinsic(Builder *b, const char *name, Type *result, uint32_t count,
                             Value *const *args) {
    Type *params[6];
    for (uint32_t i = 0; i < count; i++)
        params[i] = args[i]->type;
    Symbol *callee = intrinsic_declare_by_type(
        b->function->module, arena_format(&b->ctx->scratch, "llvm.spv.resource.%s", name),
        type_function(b->ctx, result, count, params, false));
    return &build_call(b, callee, count, args)->value;
}

static Value *handle_at(Images *m, const SpryArgument *argument, Type *type) {
    Symbol *function = m->b.function;
    uint64_t key = (uint64_t)type->index << 32 | argument->binding << 1 | argument->set;
    MapValue *known = map_slot(m->in->arena, &m->values, key);
    if (!known->pointer) {
        Builder b = builder_before(function, function_body(function)->first->first);
        Type *i32 = b.ctx->i32;
        known->pointer = call_intrinsic(&b, "handlefrombinding", type,
                                        LIST(Value *, build_int(&b, i32, argument->set),
                                             build_int(&b, i32, argument->binding),
                                             build_int(&b, i32, 1), build_zero(&b, i32),
                                             build_zero(&b, b.ctx->pointers[SPACE_PRIVATE])));
    }
    return known->pointer;
}

static Value *image_of(Images *m, Value *image, Type *texel, bool is_signed) {
    int32_t params[IMAGE_ACCESS];
    for (uint32_t i = 0; i < IMAGE_ACCESS; i++)
        params[i] = (int32_t)handle_param(image->type, i);
    params[IMAGE_SAMPLED] = is_writable(image->type) ? 2 : 1;
    Handle *handle = handle_of(m, image);
    handle->type =
        type_target(m->in->ctx, is_signed ? STR("spirv.SignedImage") : STR("spirv.Image"), 1,
                    &texel, IMAGE_ACCESS, params);
    return handle_at(m, handle->argument, handle->type);
}

// A word in the push constants, in which the host tells of an image or sampler.
static Value *fact_about(Images *m, Handle *handle, SprySupplyKind kind) {
    Entry *entry = m->entry;
    if (!handle->facts[kind]) {
        handle->facts[kind] =
            add_argument(m->in, entry,
                         (SpryArgument){kind, SPRY_PLACE_PUSH_CONSTANTS, handle->argument->ordinal,
                                        .offset = entry->push_size, .size = WORD_BYTES});
        entry->push_size += WORD_BYTES;
    }
    return load_word_at(&m->b, m->in->ctx->i32, entry->push_constants, handle->facts[kind]->offset);
}

static Value *literal_sampler(Images *m, uint32_t mask) {
    Interfaces *in = m->in;
    MapValue *known = map_slot(in->arena, &in->literal_samplers, mask);
    if (!known->pointer)
        known->pointer =
            add_argument(in, NULL,
                         (SpryArgument){SPRY_SUPPLY_LITERAL_SAMPLER, SPRY_PLACE_DESCRIPTOR,
                                        NO_ORDINAL, SPRY_DESCRIPTOR_SAMPLER, 0,
                                        in->literal_samplers.count - 1, .number = mask});
    return handle_at(m, known->pointer, handle_type(in->ctx, HANDLE_SAMPLER, ACCESS_READ));
}

// ---- Queries

static Type *with_lanes(Context *ctx, Type *element, uint32_t lanes) {
    return lanes > 1 ? type_vector(ctx, element, lanes) : element;
}

static Value *from_lanes(Builder *b, uint32_t count, Value *const *lanes) {
    return count > 1 ? build_composite(b, type_vector(b->ctx, lanes[0]->type, count), lanes)
                     : lanes[0];
}

// With a `level`, or for a multisampled image, the sizes are followed by one more lane: the number
// of levels or samples.
static Value *measure(Builder *b, Value *image, Value *level) {
    static const char axes[][4] = {"x", "xy", "xyz"};
    uint32_t count = image_coordinates(image->type);
    bool has_samples = handle_param(image->type, IMAGE_MULTISAMPLED);
    const char *extra = has_samples ? "ms." : level ? "levels." : "";
    Str name = arena_format(&b->ctx->scratch, "getdimensions.%s%s", extra, axes[count - 1]);
    return call_intrinsic(b, name.data, with_lanes(b->ctx, b->ctx->i32, count + (*extra != 0)),
                          level && !has_samples ? 2 : 1, (Value *[]){image, level});
}

static Value *query(Images *m, const Op *op) {
    Builder *b = &m->b;
    Handle *handle = handle_of(m, op_operand(op, 0));
    if (op->instruction == SpvOpImageQueryFormat)
        return build_binary_int(b, OP_SUB, fact_about(m, handle, SPRY_SUPPLY_CHANNEL_TYPE),
                                FIRST_CHANNEL_TYPE);
    if (op->instruction == SpvOpImageQueryOrder)
        return build_binary_int(b, OP_SUB, fact_about(m, handle, SPRY_SUPPLY_CHANNEL_ORDER),
                                FIRST_CHANNEL_ORDER);
    Value *image = handle->type ? handle_at(m, handle->argument, handle->type)
                                : image_of(m, op_operand(op, 0), b->ctx->f32, false);
    uint32_t count = image_coordinates(image->type);
    bool has_levels = !image_is_storage(image->type);
    if (op->instruction == SpvOpImageQueryLevels && !has_levels)
        return build_int(b, b->ctx->i32, 1);
    if (op->instruction == SpvOpImageQueryLevels || op->instruction == SpvOpImageQuerySamples)
        return build_extract(b, measure(b, image, build_zero(b, b->ctx->i32)), count);
    Value *level = op->operand_count > 1 && has_levels ? op_operand(op, 1) : NULL;
    Value *sizes = measure(b, image, level == build_zero(b, b->ctx->i32) ? NULL : level), *lanes[3];
    if (type_lanes(sizes->type) == count)
        return sizes;
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = build_extract(b, sizes, i);
    return from_lanes(b, count, lanes);
}

// ---- Reads and writes

// Vulkan's samplers take coordinates in texels only for plain images of one or two dimensions.
static bool needs_normalized(const Type *image) {
    return image_dimensions(image) == 3 || handle_param(image, IMAGE_ARRAYED);
}

static Value *has_bit(Builder *b, Value *mask, uint32_t bit) {
    const Attr *known = value_as(mask, ATTR_INTEGER);
    if (known)
        return build_int(b, b->ctx->i1, (known->number & bit) != 0);
    return build_compare(b, ICMP_NE, build_binary_int(b, OP_AND, mask, bit),
                         build_zero(b, mask->type));
}

// The middle of a texel stays inside it, however the quotient is rounded.
static Value *normalized(Builder *b, Value *x, Value *size, Value *mask) {
    Type *f32 = b->ctx->f32;
    Symbol *floor = intrinsic_declare(b->function->module, INTRINSIC_floor, 1, &f32);
    Value *middle =
        build_binary(b, OP_FADD, &build_call(b, floor, 1, &x)->value, build_float(b, f32, 0.5));
    Value *place = build_select(b, has_bit(b, mask, LINEAR), x, middle);
    place = build_binary(b, OP_FDIV, place, build_cast(b, OP_SITOFP, size, f32));
    return build_select(b, has_bit(b, mask, NORMALIZED), x, place);
}

// `mask` is null if the sampler takes the coordinates as they are.
static Value *sampled_coordinates(Builder *b, Value *image, Value *where, Value *mask) {
    uint32_t count = image_coordinates(image->type), dimensions = image_dimensions(image->type);
    bool is_float = type_is_float(type_scalar(where->type));
    if (is_float && !mask)
        return where;
    Value *sizes = mask ? measure(b, image, NULL) : NULL, *lanes[3];
    for (uint32_t i = 0; i < count; i++) {
        lanes[i] = build_lane(b, where, i);
        if (!is_float)
            lanes[i] = build_cast(b, OP_SITOFP, lanes[i], b->ctx->f32);
        if (!is_float && i < dimensions)
            lanes[i] = build_binary(b, OP_FADD, lanes[i], build_float(b, b->ctx->f32, 0.5));
        if (mask && i < dimensions)
            lanes[i] = normalized(b, lanes[i], build_lane(b, sizes, i), mask);
    }
    return from_lanes(b, count, lanes);
}

static Value *sample(Images *m, const Op *op, Value *image) {
    Builder *b = &m->b;
    const Op *literal = value_as_op(sampler_of(op));
    Value *sampler, *mask = NULL;
    if (literal && is_instruction(literal, SpvOpConstantSampler)) {
        uint32_t bits = op_literal(literal, 0) << ADDRESSING_SHIFT |
                        (op_literal(literal, 1) ? NORMALIZED : 0) |
                        (op_literal(literal, 2) ? LINEAR : NEAREST);
        if (!(bits & NORMALIZED) && needs_normalized(image->type))
            mask = build_int(b, b->ctx->i32, bits);
        sampler = literal_sampler(m, mask ? bits | NORMALIZED : bits);
    } else {
        Handle *handle = handle_of(m, sampler_of(op));
        if (handle->is_normalized)
            mask = fact_about(m, handle, SPRY_SUPPLY_SAMPLER_MASK);
        sampler = handle_at(m, handle->argument, sampler_of(op)->type);
    }
    Value *where = sampled_coordinates(b, image, op_operand(op, 1), mask);
    Value *no_offset = build_zero(b, b->ctx->i32);
    if (op_literal(op, 2) & SpvImageOperandsGradMask)
        return call_intrinsic(
            b, "samplegrad", op->type,
            LIST(Value *, image, sampler, where, op_operand(op, 3), op_operand(op, 4), no_offset));
    return call_intrinsic(b, "samplelevel", op->type,
                          LIST(Value *, image, sampler, where, op_operand(op, 3), no_offset));
}

static Value *access(Images *m, const Op *op) {
    Builder *b = &m->b;
    bool writes = op->instruction == SpvOpImageWrite;
    if (!writes && op->instruction != SpvOpImageRead && !is_sampling(op))
        fail_at(b->ctx, op, "Vulkan has no such access to an image");
    uint32_t mask_at = writes ? 3 : 2, mask = op_literal(op, mask_at);
    Type *texel = writes ? op_operand(op, 2)->type : op->type;
    Value *image =
        image_of(m, op_operand(op, 0), type_scalar(texel), mask & SpvImageOperandsSignExtendMask);
    if (is_sampling(op))
        return sample(m, op, image);
    Value *where = op_operand(op, 1), *zero = build_zero(b, b->ctx->i32);
    bool has_operand = mask & (SpvImageOperandsLodMask | SpvImageOperandsSampleMask);
    if (has_operand && image_is_storage(image->type))
        fail_at(b->ctx, op, "Vulkan reaches only the first level of an image that can be written");
    if (!writes)
        return call_intrinsic(
            b, "load.level", texel,
            LIST(Value *, image, where, has_operand ? op_operand(op, mask_at + 1) : zero, zero));
    Type *pointer = type_pointer(b->ctx, SPACE_STORAGE_BUFFER);
    build_store(b, op_operand(op, 2),
                call_intrinsic(b, "getpointer", pointer, LIST(Value *, image, where)), 1);
    return NULL;
}

void lower_images(Interfaces *in, Entry *entry) {
    Symbol *function = entry->kernel->function;
    if (!((function->traits | type_traits(in->ctx, function->value_type)) & HAS_HANDLE))
        return;
    Images m = {in, entry, .handles = NEW_ARRAY(in->arena, Handle, function->value_type->count)};
    describe_parameters(&m);
    Ops accesses = {0}, queries = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            if (!takes_image(op))
                continue;
            vec_push(in->arena, is_query(op) ? &queries : &accesses, op);
            m.b = builder_before(function, op);
            if (is_sampling(op) && !value_as_op(sampler_of(op)))
                handle_of(&m, sampler_of(op))->is_normalized |=
                    needs_normalized(op_operand(op, 0)->type);
        }
    }
    // A query comes last, to use a type of texel that the image is known to have.
    for (uint32_t i = 0; i < accesses.count + queries.count; i++) {
        Op *op = i < accesses.count ? accesses.items[i] : queries.items[i - accesses.count];
        m.b = builder_before(function, op);
        op_replace(in->ctx, op,
                   is_query(op) ? build_resize(&m.b, query(&m, op), op->type, false)
                                : access(&m, op));
    }
    remove_dead_code(function, makes_handle);
    if (entry->push_size > in->l->target->push_constant_bytes)
        fail_at(in->ctx, function->op,
                "what '%.*s' asks about its images and samplers does not fit in %u bytes of push "
                "constants",
                STR_ARG(symbol_name(function)), in->l->target->push_constant_bytes);
}
