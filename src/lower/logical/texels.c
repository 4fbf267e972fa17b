// Loads the handle of an image or sampler from its descriptor, and turns an access through a
// texel's address into a read or write of the image.
//
//   %p = call @llvm.spv.resource.getpointer(%image, %i)   =>   %v = spirv ImageRead %image, %i
//   %v = load <4 x float>, ptr %p
#include "ir/metadata.h"
#include "lower/logical/memory.h"

static Value *descriptor_pointer(Resolver *r, Builder *b, const Address *address) {
    Root *root = address->roots[0];
    if (root->kind != ROOT_OPAQUE)
        fail_at(r->ctx, b->before, "Vulkan cannot pass a pointer or a buffer here");
    if (!root->variable)
        root_add_variable(r->a.roots, root, root->handle);
    Value *operands[] = {symbol_value(root->variable->global),
                         address_part(b, address, PART_ELEMENT)};
    return build_chain(b, root->handle, address->is_non_uniform, 1 + root->descriptor.is_array,
                       operands);
}

Value *load_handle(Resolver *r, Builder *b, const Address *address) {
    Op *load = build_load(b, address->roots[0]->handle, descriptor_pointer(r, b, address), 1);
    load->mode = address->is_non_uniform ? ACCESS_NON_UNIFORM : 0;
    return &load->value;
}

static Value *coordinate(Builder *b, const Address *address) {
    Value *parts[4];
    uint32_t count = 0;
    for (; count < 4 && address->part_mask >> (PART_X + count) & 1; count++)
        parts[count] = address->parts[PART_X + count];
    if (count < 2)
        return address_part(b, address, PART_X);
    return build_composite(b, type_vector(b->ctx, b->ctx->i32, count), parts);
}

static uint32_t channel_count(SpvImageFormat format) {
    switch (format) {
    case SpvImageFormatR32f:
    case SpvImageFormatR16f:
    case SpvImageFormatR16:
    case SpvImageFormatR8:
    case SpvImageFormatR16Snorm:
    case SpvImageFormatR8Snorm:
    case SpvImageFormatR32i:
    case SpvImageFormatR16i:
    case SpvImageFormatR8i:
    case SpvImageFormatR32ui:
    case SpvImageFormatR16ui:
    case SpvImageFormatR8ui:
    case SpvImageFormatR64ui:
    case SpvImageFormatR64i:
        return 1;
    case SpvImageFormatRg32f:
    case SpvImageFormatRg16f:
    case SpvImageFormatRg16:
    case SpvImageFormatRg8:
    case SpvImageFormatRg16Snorm:
    case SpvImageFormatRg8Snorm:
    case SpvImageFormatRg32i:
    case SpvImageFormatRg16i:
    case SpvImageFormatRg8i:
    case SpvImageFormatRg32ui:
    case SpvImageFormatRg16ui:
    case SpvImageFormatRg8ui:
        return 2;
    default:
        return 4;
    }
}

static bool is_from_texel_start(const Op *op, const Address *address, const Type *image) {
    return !address->constant && !address->stride &&
           type_scalar(access_type(op)) == image->members[0];
}

// How many of a texel's lanes an access shows to exist, or the call that gives its address. No
// texel is aligned to more than its size.
static uint32_t lanes_shown(const Op *op, const Address *address, const Type *image) {
    uint64_t lane_size = MAX(type_scalar_bits(image->members[0]) / 8, 1U), lanes = 4;
    if (op->code == OP_CALL) {
        const Attr *list = op_extra(op)->attributes;
        uint64_t size = attr_number(attributes_find(list, ATTRIBUTES_OF_RESULT, "dereferenceable"));
        uint64_t alignment = attr_number(attributes_find(list, ATTRIBUTES_OF_RESULT, "align"));
        lanes = (size ? size : alignment) / lane_size;
    } else if (is_from_texel_start(op, address, image)) {
        lanes = type_lanes(access_type(op));
        if (lanes == 1)
            lanes = MAX(op_alignment(op) / lane_size, lanes);
    }
    return (uint32_t)MIN(lanes, 4U);
}

void note_texel_lanes(Resolver *r, const Op *op) {
    if (!is_access(op) && called_intrinsic(op) != INTRINSIC_spv_resource_getpointer)
        return;
    const Address *address =
        operand_address(r, op, is_access(op) ? access_pointer_position(op) : 1);
    for (uint32_t i = 0; i < address->root_count; i++) {
        Root *root = address->roots[i];
        if (root->kind == ROOT_OPAQUE && type_is_shader_image(root->handle))
            root->lanes_used = MAX(root->lanes_used, lanes_shown(op, address, root->handle));
    }
}

// With no format, only its uses tell what a texel is.
static uint32_t texel_lanes(const Root *image) {
    SpvImageFormat format = handle_param(image->handle, IMAGE_FORMAT);
    return format == SpvImageFormatUnknown ? image->lanes_used : channel_count(format);
}

// A store to part of a texel has to read the rest.
void access_texel(Resolver *r, Op *op, const Address *address) {
    Builder b = builder_before(r->a.function, op);
    Type *image = address->roots[0]->handle, *type = access_type(op);
    if (!type_is_shader_image(image))
        fail_at(r->ctx, op, "%s has no contents to access", type_text(r->ctx, image));
    Value *where = coordinate(&b, address), *texel = NULL;
    bool is_from_start = is_from_texel_start(op, address, image);
    if (op->ordering && is_from_start) {
        Op *pointer = build_spirv(&b, SpvOpImageTexelPointer, r->ctx->pointers[SPACE_CONSTANT],
                                  LIST(Value *, descriptor_pointer(r, &b, address), where));
        use_set(&op->operands[access_pointer_position(op)], &pointer->value);
        return;
    }
    Value *handle = load_handle(r, &b, address);
    if (is_from_start && op->code == OP_LOAD) {
        op_replace(r->ctx, op,
                   &build_spirv(&b, SpvOpImageRead, type, LIST(Value *, handle, where))->value);
    } else if (is_from_start && type_lanes(type) >= texel_lanes(address->roots[0])) {
        build_spirv(&b, SpvOpImageWrite, op->type, LIST(Value *, handle, where, op_operand(op, 0)));
        op_erase(r->ctx, op);
    } else {
        Type *whole = type_vector(r->ctx, image->members[0], 4);
        texel = access_in_copy(
            r, &b, op, address,
            &build_spirv(&b, SpvOpImageRead, whole, LIST(Value *, handle, where))->value);
    }
    if (texel)
        build_spirv(&b, SpvOpImageWrite, r->ctx->void_type, LIST(Value *, handle, where, texel));
}
