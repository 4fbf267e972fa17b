// Makes a declared block follow Vulkan's rules for offsets and strides, with no byte moved. Most
// blocks do so already. In the others:
//
//   a vector that is not aligned          =>   an array of its lanes
//   [16 x float] in a constant buffer     =>   4 vectors, one for each row
//   an indexed array that shares a row    =>   one of whole rows, without the members in its last
//   an array or struct that cannot stand  =>   its parts, as members of the struct around it
//   a number that the target cannot hold  =>   a gap
#include "lower/logical/blocks/blocks.h"
#include "lower/logical/words.h"
#include "target/grammar.h"

enum { WORD = 4, ROW = 16, MOST_ALIGNMENT = 32, MOST_SPILLED = 64, MOST_MEMBERS = 16383 };

typedef struct Fitter {
    Lowering *l;
    const Root *root;
    const BlockPart *block, *member; // as declared; the second is the one that is being fitted
    bool has_bytes;                  // if none is accessed, they are a front end's padding
    bool fills_gaps, has_omissions;
    uint32_t member_count; // in all structs
} Fitter;

typedef VEC(BlockPart) Members;

static BlockPart fit_part(Fitter *f, const BlockPart *declared, uint64_t outer, uint32_t room);

static bool is_missing(const BlockPart *part) {
    return !part->type && !part->parts;
}

static bool is_uniform(const Fitter *f) {
    return f->root->space == SPACE_UNIFORM;
}

static bool can_hold(const Fitter *f, Type *number) {
    Context *ctx = f->l->ctx;
    if (target_lacks_in_memory(f->l->target, f->root->space, number))
        return false;
    if (number == ctx->f16 || number == ctx->f64)
        return !target_forbids(f->l->target,
                               number == ctx->f16 ? SpvCapabilityFloat16 : SpvCapabilityFloat64);
    return number == ctx->i8 ? f->has_bytes
                             : number == ctx->i16 || number == ctx->i32 || number == ctx->i64 ||
                                   number == ctx->f32;
}

static BlockPart number_part(Type *type, uint32_t offset) {
    uint32_t size = type_scalar_bits(type) / 8;
    return (BlockPart){.type = type, .offset = offset, .size = size, .alignment = size};
}

static BlockPart array_of(const Fitter *f, BlockPart element, uint32_t count, uint32_t stride) {
    element.offset = 0;
    return (BlockPart){.size = count ? (count - 1) * stride + element.size : 0,
                       .alignment = MAX(element.alignment, is_uniform(f) ? (uint32_t)ROW : 1U),
                       .count = count,
                       .stride = stride,
                       .parts = arena_copy(f->l->arena, &element, sizeof element)};
}

static BlockPart vector_of(const Fitter *f, BlockPart lane, uint32_t count) {
    BlockPart vector = array_of(f, lane, count, lane.size);
    vector.type = type_vector(f->l->ctx, lane.type, count);
    vector.alignment = (uint32_t)next_power_of_two(count) * lane.size;
    return vector;
}

// A struct is aligned as its vectors are, but within it they need only keep to a row.
static bool can_be_vector(const BlockPart *vector, uint64_t outer, uint32_t offset) {
    return outer >= vector->alignment && (offset % vector->alignment == 0 ||
                                          (outer >= ROW && offset % ROW + vector->size <= ROW));
}

static BlockPart fit_row(Fitter *f, const BlockPart *declared, uint64_t outer, uint32_t room) {
    uint64_t own = alignment_at(outer, declared->offset);
    BlockPart element =
        fit_part(f, declared->parts, alignment_at(own, declared->stride), declared->stride);
    uint32_t count = declared->count;
    if (is_missing(&element))
        return element;
    if (declared->type && f->fills_gaps && count == 3 && room == 4 * declared->stride)
        count = 4;
    if (declared->type && count >= 2 && count <= 4) {
        BlockPart vector = vector_of(f, element, count);
        if (can_be_vector(&vector, outer, declared->offset))
            return vector;
    }
    if (is_uniform(f) && !element.parts && declared->stride == WORD && count % 4 == 0 && own >= ROW)
        return array_of(f, vector_of(f, element, 4), count / 4, ROW);
    return array_of(f, element, count, declared->stride);
}

// ---- Structs

// Whether its strides are allowed, and no struct in it ends in an array of an open length.
static bool can_nest(const BlockPart *part) {
    if (part_is_array(part))
        return part->stride % part->alignment == 0 && can_nest(part->parts);
    return part->type || !part_is_open(&part->parts[part->count - 1]);
}

// No member may start in the padding that Vulkan sees after an array or a struct.
static bool can_stand(const BlockPart *member, uint64_t next) {
    return member->type || (member->offset % member->alignment == 0 && can_nest(member) &&
                            align_up(member->offset + member->size, member->alignment) <= next);
}

// `next` is the offset of the member after it.
static void add_member(Fitter *f, Members *members, BlockPart member, uint64_t next) {
    if (f->member_count++ >= MOST_MEMBERS)
        return;
    if (can_stand(&member, next)) {
        vec_push(f->l->arena, members, member);
        return;
    }
    f->has_omissions |= member.count > MOST_SPILLED;
    for (uint32_t i = 0; i < member.count && member.count <= MOST_SPILLED; i++) {
        BlockPart part = member.parts[member.stride ? 0 : i];
        part.offset += member.offset + i * member.stride;
        if (member.name.length)
            part.name = arena_format(f->l->arena, "%.*s_%u", STR_ARG(member.name), i);
        uint64_t after = next;
        if (i + 1 < member.count)
            after = member.stride ? part.offset + member.stride
                                  : member.offset + member.parts[i + 1].offset;
        add_member(f, members, part, after);
    }
}

static void fill_gap(Fitter *f, Members *members, uint64_t outer, uint32_t end) {
    const BlockPart *last = members->count ? &vec_last(members) : NULL;
    uint32_t start = last ? last->offset + last->size : 0;
    if (last && !last->type)
        start = (uint32_t)align_up(start, last->alignment);
    // A member of 16 bits shows that the module has such numbers.
    if (last && last->type && type_scalar_bits(last->type) == 16 && start % WORD &&
        start + 2 <= end)
        add_member(f, members, number_part(type_scalar(last->type), start), end);
    start = (uint32_t)align_up(start, WORD);
    if (outer < WORD || start + WORD > end)
        return;
    BlockPart words = number_part(f->l->ctx->i32, start);
    if (end - start >= 2 * WORD)
        words = array_of(f, words, (end - start) / WORD, WORD);
    words.offset = start;
    add_member(f, members, words, end);
}

// The part with its padding as numbers, so that it has this size. A missing one if it cannot.
static BlockPart widened(Fitter *f, BlockPart part, uint32_t size) {
    BlockPart wide = part;
    if (part.type) {
        BlockPart lane = number_part(type_scalar(part.type), 0);
        wide = size <= 4 * lane.size ? vector_of(f, lane, size / lane.size) : (BlockPart){0};
    } else if (part.stride) {
        BlockPart element = widened(f, *part.parts, part.stride);
        wide = is_missing(&element) ? element : array_of(f, element, part.count, part.stride);
    } else {
        Members members = {0};
        for (uint32_t i = 0; i < part.count; i++)
            vec_push(f->l->arena, &members, part.parts[i]);
        BlockPart *last = &vec_last(&members);
        if (!last->type)
            *last = widened(f, *last, size - last->offset);
        if (is_missing(last) || (last->offset + last->size) % WORD)
            return (BlockPart){0};
        for (uint32_t at = last->offset + last->size; at < size; at += WORD)
            vec_push(f->l->arena, &members, number_part(f->l->ctx->i32, at));
        wide = (BlockPart){.type_name = part.type_name,
                           .size = size,
                           .alignment = part.alignment,
                           .count = members.count,
                           .parts = members.items};
    }
    wide.name = part.name;
    wide.offset = part.offset;
    return wide;
}

static bool is_indexed(const Fitter *f) {
    for (uint32_t i = 0; i < f->root->uses.count; i++) {
        const Position *at = &f->root->uses.items[i].at;
        if (at->stride && (!at->member || at->member - 1 == f->member->offset))
            return true;
    }
    return false;
}

// HLSL puts members in the last row of an array. Taken apart, it would need a branch for an index.
static BlockPart with_last_row(Fitter *f, BlockPart member, uint64_t next) {
    if (!is_uniform(f) || !part_is_array(&member) || can_stand(&member, next) ||
        !can_stand(&member, UINT64_MAX) || member.stride != align_up(member.parts->size, ROW) ||
        !is_indexed(f))
        return member;
    BlockPart wide = widened(f, member, member.count * member.stride);
    return is_missing(&wide) ? member : wide;
}

static BlockPart fit_struct(Fitter *f, const BlockPart *declared, uint64_t own) {
    Members members = {0};
    const BlockPart *end = declared->parts + declared->count;
    for (const BlockPart *old = declared->parts, *next; old < end; old = next) {
        f->member = declared == f->block ? old : f->member;
        BlockPart member = fit_part(f, old, own, 0);
        next = old + 1;
        f->has_omissions |= is_missing(&member);
        if (is_missing(&member))
            continue;
        if (f->fills_gaps)
            fill_gap(f, &members, own, member.offset);
        member = next < end ? with_last_row(f, member, next->offset) : member;
        for (; next < end && next->offset < member.offset + member.size; next++)
            f->has_omissions |= next->offset + next->size > member.offset + member.size;
        add_member(f, &members, member, next < end ? next->offset : UINT64_MAX);
    }
    if (!members.count)
        return (BlockPart){0};
    if (f->fills_gaps && !part_is_open(&vec_last(&members)))
        fill_gap(f, &members, own, declared->size);
    BlockPart whole = {.type_name = declared->type_name,
                       .size = vec_last(&members).offset + vec_last(&members).size,
                       .alignment = is_uniform(f) ? ROW : 1,
                       .count = members.count,
                       .parts = members.items};
    for (uint32_t i = 0; i < members.count; i++)
        whole.alignment = MAX(whole.alignment, members.items[i].alignment);
    return whole;
}

// `outer` is how the array or struct around it is aligned. `room` is an element's stride.
static BlockPart fit_part(Fitter *f, const BlockPart *declared, uint64_t outer, uint32_t room) {
    uint64_t own = alignment_at(outer, declared->offset);
    BlockPart part = {0};
    if (declared->stride)
        part = fit_row(f, declared, outer, room);
    else if (!declared->type)
        part = fit_struct(f, declared, is_uniform(f) ? own : alignment_at(own, declared->size));
    else if (can_hold(f, declared->type) && own >= declared->size)
        part = number_part(declared->type, 0);
    part.name = declared->name;
    part.offset = declared->offset;
    return part;
}

// ---- The block

// GLSL can give only a block's own members an offset.
static bool follows_std430(const BlockPart *part, bool is_block) {
    if (part->type)
        return true;
    if (part->stride)
        return part->stride == align_up(part->parts->size, part->alignment) &&
               follows_std430(part->parts, false);
    uint64_t end = 0;
    for (const BlockPart *member = part->parts; member < part->parts + part->count; member++) {
        if (member->offset != align_up(is_block ? member->offset : end, member->alignment) ||
            !follows_std430(member, false))
            return false;
        end = member->offset + align_up(member->size, member->type ? 1 : member->alignment);
    }
    return true;
}

Fitted block_for_vulkan(Roots *roots, const Root *root, const BlockPart *declared,
                        bool fills_gaps) {
    Fitter f = {roots->l, root, declared, .fills_gaps = fills_gaps};
    for (uint32_t i = 0; i < root->uses.count && !f.has_bytes; i++)
        f.has_bytes = is_access(root->uses.items[i].op) &&
                      may_hold(access_type(root->uses.items[i].op), roots->l->ctx->i8);
    BlockPart block = fit_struct(&f, declared, MOST_ALIGNMENT);
    // With no gaps, it has what GLSL calls the scalar layout.
    if (!fills_gaps && !is_uniform(&f) && !follows_std430(&block, true))
        return block_for_vulkan(roots, root, declared, true);
    block.type_name = STR(""); // it gets the variable's
    if (f.member_count > MOST_MEMBERS)
        block.count = 0;
    return (Fitted){block, f.has_omissions};
}
