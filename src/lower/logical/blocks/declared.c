// Reads the members of a buffer or of the push constants from its type. Padding is no member, and
// an array that clang writes with its last element apart, to leave that one unpadded, is one again.
//
//   <{ [2 x <{ float, Padding }>], float }>   =>   3 floats with a stride of 16
#include "ir/analysis/member_names.h"
#include "ir/metadata.h"
#include "lower/logical/blocks/blocks.h"

// A type that repeats others can stand for a tree of any size, with as many copies of a name.
enum { MOST_PARTS = 8192, MOST_PARTS_IN_MODULE = 1 << 18, LONGEST_NAME = 255 };

typedef struct Reader {
    Layout *layout;
    Arena *arena;
    const StrMap *member_names;
    bool is_packed;   // as a constant buffer is
    bool may_be_open; // whether the part ends a buffer whose length the host chooses
    uint32_t count;   // of the parts so far
} Reader;

static BlockPart read_part(Reader *r, Type *type, uint32_t depth);

static uint32_t size_of(const Reader *r, Type *type) {
    if (!type_is_aggregate(type))
        return (uint32_t)layout_store_size(r->layout, type);
    return (uint32_t)(r->is_packed ? packed_size : layout_size)(r->layout, type);
}

static uint32_t offset_of(const Reader *r, Type *type, uint32_t position) {
    if (r->is_packed)
        return (uint32_t)packed_offset(r->layout, type, position);
    return (uint32_t)layout_offset(r->layout, type, position);
}

static bool is_member(const Type *type) {
    return !type_is_padding(type);
}

static bool is_literal_pair(const Type *type) {
    return type->kind == TYPE_STRUCT && type->count == 2 && type->flags & TYPE_IS_PACKED &&
           !(type->flags & TYPE_IS_IDENTIFIED);
}

static Type *without_padding(Type *element) {
    bool is_padded = is_literal_pair(element) && !is_member(element->members[1]);
    return is_padded ? element->members[0] : element;
}

static bool is_split_array(const Reader *r, Type *type) {
    Type *front = is_literal_pair(type) ? type->members[0] : NULL;
    return front && front->kind == TYPE_ARRAY && front->element != type->members[1] &&
           without_padding(front->element) == type->members[1] &&
           offset_of(r, type, 1) == front->number * offset_of(r, front, 1);
}

// clang puts the keyword before a struct's name, and LLVM a number after one that is taken.
static Str source_name(const Type *type) {
    Str name = type->flags & TYPE_IS_IDENTIFIED ? type_name(type) : STR("");
    if (!str_take_prefix(&name, "struct."))
        str_take_prefix(&name, "class.");
    size_t end = name.length;
    while (end && is_digit(name.data[end - 1]))
        end--;
    return end > 1 && name.data[end - 1] == '.' ? (Str){name.data, end - 1} : name;
}

static Str shortened(Str name) {
    return (Str){name.data, MIN(name.length, (size_t)LONGEST_NAME)};
}

// Null unless it has a name for each member.
static const Attr *names_in_debug_info(const Reader *r, const Type *type) {
    const Attr *names = strmap_get(r->member_names, source_name(type)).pointer;
    uint32_t count = 0;
    for (uint32_t i = 0; names && i < type->count; i++)
        count += is_member(type->members[i]);
    return count == tuple_count(names) ? names : NULL;
}

static BlockPart read_struct(Reader *r, Type *type, const Attr *names, uint32_t depth) {
    r->count += MIN(type->count, (uint32_t)MOST_PARTS);
    if (r->count >= MOST_PARTS)
        return (BlockPart){0};
    BlockPart *members = NEW_ARRAY(r->arena, BlockPart, type->count);
    BlockPart whole = {
        .type_name = shortened(source_name(type)), .size = size_of(r, type), .parts = members};
    bool may_be_open = r->may_be_open;
    names = names ? names : names_in_debug_info(r, type);
    for (uint32_t i = 0, named = 0; i < type->count && r->count < MOST_PARTS; i++) {
        Type *member = type->members[i];
        if (!is_member(member))
            continue;
        Str name = shortened(attr_str(tuple_item(names, named++)));
        r->may_be_open = may_be_open && i + 1 == type->count;
        if (!size_of(r, member) && !r->may_be_open)
            continue;
        members[whole.count] = read_part(r, member, depth + 1);
        members[whole.count].name = name;
        members[whole.count++].offset = offset_of(r, type, i);
    }
    return whole;
}

static BlockPart read_part(Reader *r, Type *type, uint32_t depth) {
    BlockPart part = {.size = size_of(r, type)};
    if (depth >= MOST_BLOCK_DEPTH)
        r->count = MOST_PARTS;
    bool is_split = is_split_array(r, type);
    if (r->count >= MOST_PARTS)
        return part;
    if (type->kind == TYPE_STRUCT && !is_split)
        return read_struct(r, type, NULL, depth);
    Type *row = is_split ? type->members[0] : type;
    if (!type_is_aggregate(type))
        part.type = type;
    if (row->kind == TYPE_ARRAY || (type_is_vector(row) && type_scalar_bits(row) % 8 == 0)) {
        r->count++;
        r->may_be_open = false;
        BlockPart element = read_part(r, without_padding(row->element), depth + 1);
        part.parts = arena_copy(r->arena, &element, sizeof element);
        part.count = (uint32_t)row->number + is_split;
        part.stride = MAX(offset_of(r, row, 1), 1U);
    }
    return part;
}

const BlockPart *declared_block(Roots *roots, const Root *root) {
    Module *module = roots->l->module;
    Type *type = root->declared;
    const Type *open = root->space == SPACE_STORAGE_BUFFER ? open_array(type) : NULL;
    uint64_t stride = open ? layout_size(&module->layout, open->element) : 0;
    if (stride > INT32_MAX || roots->part_count > MOST_PARTS_IN_MODULE)
        return NULL;
    if (!roots->part_count)
        roots->member_names = find_member_names(roots->arena, module);
    Reader r = {&module->layout, roots->l->arena, &roots->member_names,
                root->space == SPACE_UNIFORM, stride != 0};
    if (type->kind != TYPE_STRUCT)
        type = type_struct(module->ctx, 1, &type, false);
    BlockPart block = read_struct(&r, type, root->member_names, 0);
    roots->part_count += r.count + 1;
    return r.count < MOST_PARTS && block.count ? arena_copy(r.arena, &block, sizeof block) : NULL;
}

const BlockPart *member_at(const BlockPart *whole, int64_t offset) {
    uint32_t low = 0, high = whole->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (whole->parts[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return &whole->parts[low];
}
