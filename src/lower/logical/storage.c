// Gives each root a type that its accesses fit, and turns those into access chains. Where a
// shader's buffer can keep its declared type, blocks/ does that instead.
//
//   @w = global [8 x i8]                    =>   @w = global { i32, float }
//   store i32 2, ptr @w                          store i32 2, ptr (spirv AccessChain @w, 0)
//   %p = getelementptr i8, ptr @w, i32 4         %p = spirv AccessChain (ptr @w, i32 1)
//   store float 1.0, ptr %p                      store float 1.0, ptr %p
#include "ir/analysis/constant_bits.h"
#include "lower/logical/blocks/blocks.h"
#include "lower/logical/record.h"
#include "lower/logical/words.h"

// An array in a uniform buffer has rows of 16 bytes.
enum { ROW = 16, WORD = 4, MOST_SLOTS = 4096, LARGEST_STRIDE = 1 << 20 };
// An initialiser is one instruction for each array, so a longer table is an array of pages.
enum { MOST_CONSTITUENTS = 0xFFFF - 3, PAGE_BITS = 8, PAGE = 1 << PAGE_BITS };

typedef struct Storage {
    Memory memory;
    Root *root;
    Layout *layout;
    Record record;
    uint64_t size, element_size; // the second only if the number of elements is open
    bool is_rows;    // whether it is <4 x i32> rows, in which the records are found by shifts
    bool has_struct; // whether a record is more than its only slot
    bool has_pages, has_matrices;
    bool is_shaders_block; // a buffer or the push constants, and not a kernel's
    bool is_words;         // whether all accesses have been made ones of whole words
    Value *variable;
    Value *directory;   // null, or for each page of a table the one that holds its contents
    const RootUse *use; // the one being rewritten
    Value *index;       // its record, where its constant is zero
} Storage;

Value *build_chain(Builder *b, Type *type, bool is_non_uniform, uint32_t count,
                   Value *const *operands) {
    Op *chain = build_spirv(b, SpvOpAccessChain, operands[0]->type, count, operands);
    chain->element_type = type;
    chain->mode = is_non_uniform ? ACCESS_NON_UNIFORM : 0;
    return &chain->value;
}

// The pointer to a part of the contents, which is one of the block in a buffer that is an array.
static Value *chain_to(Storage *s, Type *type, uint32_t count, Value *const *indices) {
    Builder *b = s->memory.b;
    Value *operands[6] = {s->variable};
    uint32_t used = 1;
    if (s->root->descriptor.is_array)
        operands[used++] = build_scaled(b, s->use->at.element, 1, 0);
    if (count && s->record.stride && space_has_explicit_layout(s->root->space))
        operands[used++] = build_zero(b, b->ctx->i32);
    copy_bytes(operands + used, indices, count * sizeof(Value *));
    return build_chain(b, type, s->use->at.is_non_uniform, used + count, operands);
}

static Value *page_of(Storage *s, Value *record) {
    Builder *b = s->memory.b;
    Value *page = build_binary_int(b, OP_LSHR, record, PAGE_BITS);
    if (!s->directory)
        return page;
    Value *entry = build_chain(b, b->ctx->i32, false, LIST(Value *, s->directory, page));
    return &build_load(b, b->ctx->i32, entry, 0)->value;
}

static Value *slot_pointer(Storage *s, int64_t number, uint32_t slot, int lane) {
    Builder *b = s->memory.b;
    Value *indices[4];
    uint32_t count = 0;
    Type *type = s->record.slots.items[slot].type;
    Value *record = s->record.stride ? build_scaled(b, s->index, 1, number) : NULL;
    if (record && s->has_pages) {
        indices[count++] = page_of(s, record);
        indices[count++] = build_binary_int(b, OP_AND, record, PAGE - 1);
    } else if (record) {
        indices[count++] = record;
    }
    if (s->has_struct)
        indices[count++] = build_int(b, b->ctx->i32, slot);
    if (lane != WHOLE_SLOT)
        indices[count++] = build_int(b, b->ctx->i32, (uint64_t)lane);
    return chain_to(s, lane == WHOLE_SLOT ? type : type->element, count, indices);
}

static Value *load_from_rows(Storage *s, int64_t number, const Slot *slot) {
    Builder *b = s->memory.b;
    Value *offset = build_scaled(b, s->index, s->record.stride,
                                 number * (int64_t)s->record.stride + (int64_t)slot->offset);
    Value *row = build_binary_int(b, OP_LSHR, offset, 4);
    Value *lane = build_binary_int(b, OP_AND, build_binary_int(b, OP_LSHR, offset, 2), 3);
    Value *word =
        &build_load(b, b->ctx->i32, chain_to(s, b->ctx->i32, LIST(Value *, row, lane)), 0)->value;
    uint32_t bits = type_scalar_bits(slot->type);
    if (bits < 32)
        word = build_binary(b, OP_LSHR, word,
                            build_binary_int(b, OP_SHL, build_binary_int(b, OP_AND, offset, 3), 3));
    return build_cast(b, OP_BITCAST, build_resize(b, word, type_integer(b->ctx, bits), false),
                      slot->type);
}

static Value *load_slot(Memory *memory, int64_t number, uint32_t slot, int lane) {
    Storage *s = (Storage *)memory;
    if (s->is_rows)
        return load_from_rows(s, number, &s->record.slots.items[slot]);
    Value *pointer = slot_pointer(s, number, slot, lane);
    Op *load = build_load(memory->b, value_as_op(pointer)->element_type, pointer, 0);
    load->flags |= s->use->op->flags & FLAG_VOLATILE;
    return &load->value;
}

static void store_slot(Memory *memory, int64_t number, uint32_t slot, int lane, Value *value) {
    Storage *s = (Storage *)memory;
    Op *store = build_store(memory->b, value, slot_pointer(s, number, slot, lane), 0);
    store->flags |= s->use->op->flags & FLAG_VOLATILE;
}

// ---- Choosing the type

static const RootUse *use_at(const Root *root, uint32_t position) {
    if (position + LOOK_AHEAD < root->uses.count)
        op_prefetch(root->uses.items[position + LOOK_AHEAD].op);
    return &root->uses.items[position];
}

// Such an access is never reached, or the shader has no meaning.
static bool is_outside(const Storage *s, const RootUse *use) {
    return is_access(use->op) && !use->at.stride &&
           (use->at.constant < 0 || (!s->element_size && (uint64_t)use->at.constant >= s->size));
}

// Only other invocations could tell the difference.
static bool is_atomic(const Storage *s, const Op *op) {
    return op->ordering &&
           (s->root->space == SPACE_LOCAL || s->root->space == SPACE_STORAGE_BUFFER);
}

static void measure(Storage *s) {
    Type *open = open_array(s->root->declared);
    s->size =
        (s->root->space == SPACE_UNIFORM ? packed_size : layout_size)(s->layout, s->root->declared);
    if ((s->root->space == SPACE_STORAGE_BUFFER || s->root->bound) && open)
        s->element_size = MAX(layout_size(s->layout, open->element), 1U);
    if (s->size > INT32_MAX)
        fail_at(s->layout->ctx, &s->root->source, "this variable is larger than 2 GiB");
}

// A matrix needs an array of numbers, which need not be its components.
static Type *matrix_unit(const Storage *s, const Op *access) {
    return s->is_words ? s->layout->ctx->i32 : access->element_type;
}

static bool has_matrices(const Root *root) {
    for (uint32_t i = 0; i < root->uses.count; i++)
        if (is_matrix_access(root->uses.items[i].op))
            return true;
    return false;
}

static void cut_records(Storage *s, Arena *arena, uint64_t stride) {
    s->is_rows = s->root->space == SPACE_UNIFORM && stride % ROW;
    s->record =
        (Record){s->layout, arena, s->is_rows ? greatest_common_divisor(stride, WORD) : stride,
                 space_has_explicit_layout(s->root->space), .piece_size = s->is_rows ? WORD : 0};
    // Such memory can have no twin, so its atomics must not become lanes of another type.
    if (s->is_words && s->root->space == SPACE_LOCAL)
        s->record.piece_size = 2 * WORD;
    // An atomic operation needs its own type, so those come first.
    for (int atomics = 1; atomics >= 0; atomics--) {
        for (uint32_t i = 0; i < s->root->uses.count; i++) {
            const RootUse *use = use_at(s->root, i);
            if (is_access(use->op) && is_atomic(s, use->op) == atomics && !is_outside(s, use))
                record_note(&s->record, use->at.constant, access_type(use->op));
            else if (is_matrix_access(use->op) && !atomics)
                record_note(&s->record, use->at.constant, matrix_unit(s, use->op));
        }
    }
    if (!s->record.noted.count)
        record_note(&s->record, 0, stride % WORD ? s->layout->ctx->i8 : s->layout->ctx->i32);
    record_finish(&s->record);
}

// GLSL has no offsets in a struct and no strides, so the words that are not accessed get slots too.
static void fill_record(Record *r) {
    uint64_t start = 0;
    for (uint32_t i = 0; i <= r->pieces.count; i++) {
        const Piece *next = i < r->pieces.count ? &r->pieces.items[i] : &(Piece){r->stride};
        for (start = align_up(start, WORD); start + WORD <= next->offset; start += WORD)
            record_note(r, (int64_t)start, r->layout->ctx->i32);
        start = next->offset + next->size;
    }
    r->pieces.count = r->slots.count = 0;
    record_finish(r);
}

static void cut_for_matrices(Storage *s, Arena *arena, uint64_t stride) {
    for (const RootUse *use = s->root->uses.items; use < s->root->uses.items + s->root->uses.count;
         use++) {
        if (!is_matrix_access(use->op))
            continue;
        stride = greatest_common_divisor(stride, layout_size(s->layout, matrix_unit(s, use->op)));
        stride = greatest_common_divisor(stride, (uint64_t)use->at.constant);
    }
    for (cut_records(s, arena, stride); s->record.slots.count > 1;)
        cut_records(s, arena, s->record.stride / 2);
}

static uint64_t record_count(const Storage *s) {
    return MAX((s->size + s->record.stride - 1) / s->record.stride, 1U);
}

static void choose_record(Storage *s, Arena *arena) {
    // Bytes are what a byte-address buffer declares, but its accesses are of words.
    uint64_t stride = s->element_size == 1 ? WORD : s->element_size;
    if (s->is_words && stride % WORD)
        stride = WORD;
    if (s->root->bound)
        stride = 0;
    // A twin serves only atomics, which may be wider than the elements.
    if (s->root->descriptor.is_twin && s->element_size)
        stride = (uint64_t)2 * WORD;
    for (uint32_t i = 0; i < s->root->uses.count; i++)
        stride = greatest_common_divisor(stride, s->root->uses.items[i].at.stride);
    if (!stride && s->element_size)
        stride = ROW;
    if (stride > (s->element_size ? LARGEST_STRIDE : s->size))
        stride = greatest_common_divisor(stride, ROW);
    // Their block must not outgrow the range that the host gives it, so the records fill it
    // exactly.
    if (stride && s->root->space == SPACE_PUSH_CONSTANT)
        stride = greatest_common_divisor(stride, align_up(s->size, WORD));
    (s->has_matrices ? cut_for_matrices : cut_records)(s, arena, stride);
    if (s->record.slots.count > MOST_SLOTS)
        cut_records(s, arena, greatest_common_divisor(stride, ROW));
    if (s->is_shaders_block && !s->is_rows && s->record.stride % WORD == 0 &&
        s->record.stride / WORD <= MOST_SLOTS)
        fill_record(&s->record);
    s->has_struct =
        s->record.slots.count > 1 ||
        (s->record.is_aligned && (!s->record.stride || s->record.slots.items[0].offset));
    s->has_pages = s->root->space == SPACE_SHADER_PRIVATE && s->record.stride &&
                   record_count(s) > MOST_CONSTITUENTS;
}

static bool fits_a_piece(const Storage *s, const RootUse *use) {
    const Piece *piece = record_piece(&s->record, use->at.constant);
    return piece && piece->type == access_type(use->op);
}

static bool is_misfit_atomic(const Storage *s, const RootUse *use) {
    return is_atomic(s, use->op) && !is_outside(s, use) && !fits_a_piece(s, use);
}

static bool is_only_read(const Root *root) {
    for (uint32_t i = 0; i < root->uses.count; i++)
        if (!is_any_load(root->uses.items[i].op))
            return false;
    return true;
}

// LLVM's optimiser merges words into an i64, and makes tables and flags of bytes. Where others see
// the memory, a store to part of a word would be two atomics.
static bool is_optimizers_choice(const Storage *s, Type *number) {
    const Root *root = s->root;
    uint32_t bits = type_is_integer(number) ? type_scalar_bits(number) : 0;
    if (bits == 64) {
        for (uint32_t i = 0; i < root->uses.count; i++)
            if (is_atomic(s, root->uses.items[i].op) &&
                type_scalar_bits(access_type(root->uses.items[i].op)) == bits)
                return false;
        return !may_hold(root->declared, number);
    }
    return (bits == 8 || bits == 16) && (root->function || root->space == SPACE_SHADER_PRIVATE) &&
           (s->size <= WORD || !may_hold(root->declared, number) || is_only_read(root));
}

static bool needs_words(const Storage *s, const Lowering *l) {
    const Target *target = l->target;
    uint32_t seen_widths = 0;
    for (uint32_t i = 0; !l->module->shader->program && i < s->record.slots.count; i++) {
        Type *number = type_scalar(s->record.slots.items[i].type);
        uint32_t width = type_is_integer(number) ? type_scalar_bits(number) : 0;
        if (width & ~seen_widths && is_optimizers_choice(s, number))
            return true;
        seen_widths |= width;
    }
    for (uint32_t i = 0; !s->is_rows && i < s->record.slots.count; i++)
        if (target_lacks_in_memory(target, s->root->space, s->record.slots.items[i].type))
            return true;
    for (uint32_t i = 0; s->root->space == SPACE_LOCAL && i < s->root->uses.count; i++)
        if (is_misfit_atomic(s, use_at(s->root, i)))
            return true;
    return false;
}

static bool needs_cells(const Storage *s) {
    for (uint32_t i = 0; s->root->space == SPACE_LOCAL && i < s->root->uses.count; i++) {
        const RootUse *use = use_at(s->root, i);
        if (is_misfit_atomic(s, use) && access_type(use->op) == s->layout->ctx->i64)
            return true;
    }
    return false;
}

// Atomics that overlap other accesses get a variable for the same buffer, one for each type.
static void move_misfit_atomics(Roots *roots, Storage *s) {
    Root *root = s->root;
    Map twins = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < root->uses.count; i++) {
        RootUse use = *use_at(root, i);
        if (!is_misfit_atomic(s, &use)) {
            root->uses.items[kept++] = use;
            continue;
        }
        if (root->kind != ROOT_BUFFER || root->descriptor.is_twin)
            fail_at(
                roots->l->ctx, use.op,
                "this atomic needs '%.*s' to be made of %s, but it is accessed in other sizes too",
                STR_ARG(root->name), type_text(roots->l->ctx, access_type(use.op)));
        MapValue *known = map_slot(roots->arena, &twins, KEY(access_type(use.op)));
        Root *twin = known->pointer;
        if (!twin) {
            twin = known->pointer = root_create(roots, ROOT_BUFFER, NULL);
            uint32_t id = twin->id;
            *twin = *root;
            twin->id = id;
            twin->descriptor.is_twin = true;
            memset(&twin->uses, 0, sizeof twin->uses);
        }
        vec_push(roots->arena, &twin->uses, use);
    }
    root->uses.count = kept;
}

static Type *storage_type(Storage *s, Arena *arena) {
    Context *ctx = s->layout->ctx;
    if (s->is_rows)
        return type_array(ctx, type_vector(ctx, ctx->i32, 4), MAX((s->size + ROW - 1) / ROW, 1U));
    Type **members = NEW_ARRAY(arena, Type *, s->record.slots.count);
    for (uint32_t i = 0; i < s->record.slots.count; i++)
        members[i] = s->record.slots.items[i].type;
    Type *record =
        s->has_struct ? type_struct(ctx, s->record.slots.count, members, false) : members[0];
    if (!s->record.stride)
        return record;
    if (s->has_pages)
        return type_array(ctx, type_array(ctx, record, PAGE), (record_count(s) + PAGE - 1) / PAGE);
    return type_array(ctx, record, s->element_size ? 0 : record_count(s));
}

// ---- Initialisers

// `type` is a record, or an array of records or pages. It starts at byte `at`.
static Attr *records_from_bits(Storage *s, Arena *arena, Type *type, const uint64_t *words,
                               uint64_t at) {
    const Slot *slots = s->record.slots.items;
    if (!type_is_aggregate(type))
        return constant_bits_read(s->layout, words, 8 * (at + slots[0].offset), type);
    Attr **parts = NEW_ARRAY(arena, Attr *, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++) {
        if (type->kind == TYPE_STRUCT) {
            parts[i] =
                constant_bits_read(s->layout, words, 8 * (at + slots[i].offset), slots[i].type);
        } else {
            uint64_t stride = s->record.stride * (type->element->kind == TYPE_ARRAY ? PAGE : 1);
            parts[i] = records_from_bits(s, arena, type->element, words, at + i * stride);
        }
    }
    return const_aggregate(s->layout->ctx, type, parts);
}

static Attr *convert_initializer(Storage *s, Arena *arena, Attr *old, Type *type) {
    if (const_is_undefined(old))
        return NULL;
    if (const_is_zero(old))
        return const_zero(s->layout->ctx, type);
    const Piece *last = &vec_last(&s->record.pieces);
    uint64_t size = s->has_pages ? type->number * PAGE * s->record.stride : s->size;
    uint64_t *words = constant_bits_create(arena, 8 * (size + last->offset + last->size));
    if (constant_bits_write(s->layout, words, 0, old))
        fail_at(s->layout->ctx, &s->root->source,
                "the initialiser of '%.*s' holds an address, which Vulkan does not have",
                STR_ARG(s->root->name));
    return records_from_bits(s, arena, type, words, 0);
}

// A driver may take minutes over a long initialiser, so pages that are alike are kept once.
static Attr *share_pages(Roots *roots, Storage *s, Arena *arena, Attr *table) {
    Context *ctx = s->layout->ctx;
    uint64_t count = table->type->number;
    Attr **entries = NEW_ARRAY(arena, Attr *, count);
    VEC(Attr *) pages = {0};
    Map entry_of = {0};
    for (uint64_t i = 0; i < count; i++) {
        Attr *page = const_part(ctx, table, i);
        MapValue *entry = map_slot(arena, &entry_of, KEY(page));
        if (!entry->pointer) {
            entry->pointer = const_int(ctx, ctx->i32, pages.count);
            vec_push(arena, &pages, page);
        }
        entries[i] = entry->pointer;
    }
    if (pages.count == count)
        return table;
    Root root = {ROOT_VARIABLE, .source = s->root->source, .space = SPACE_SHADER_PRIVATE};
    Symbol *directory = root_add_variable(roots, &root, type_array(ctx, ctx->i32, count))->global;
    directory->initializer = const_aggregate(ctx, directory->value_type, entries);
    s->directory = symbol_value(directory);
    return const_aggregate(ctx, type_array(ctx, table->type->element, pages.count), pages.items);
}

// ---- Rewriting

static Value *make_variable(Roots *roots, Storage *s, Arena *arena) {
    Root *root = s->root;
    Type *type = storage_type(s, arena);
    if (root->function) {
        Builder b = builder_before(root->function, value_as_op(root->base));
        return build_alloca(&b, type, 0);
    }
    Attr *initializer = NULL;
    const Symbol *global = root->space == SPACE_SHADER_PRIVATE ? value_as_symbol(root->base) : NULL;
    if (global)
        initializer = convert_initializer(s, arena, global->initializer, type);
    if (initializer && s->has_pages && is_only_read(root))
        initializer = share_pages(roots, s, arena, initializer);
    ShaderVariable *variable =
        root_add_variable(roots, root, initializer ? initializer->type : type);
    variable->global->initializer = initializer;
    uint32_t *offsets = NEW_ARRAY(roots->l->arena, uint32_t, s->record.slots.count);
    for (uint32_t i = 0; i < s->record.slots.count; i++)
        offsets[i] = (uint32_t)s->record.slots.items[i].offset;
    variable->offsets = offsets;
    variable->stride = s->is_rows ? ROW : (uint32_t)s->record.stride;
    return symbol_value(variable->global);
}

static Value *count_records(Storage *s) {
    Builder *b = s->memory.b;
    Value *member = &const_literal(b->ctx, 0)->value;
    return &build_spirv(b, SpvOpArrayLength, b->ctx->i32,
                        LIST(Value *, chain_to(s, NULL, 0, NULL), member))
                ->value;
}

static Value *element_count(Storage *s) {
    Builder *b = s->memory.b;
    if (!s->element_size || s->size)
        fail_at(b->ctx, s->use->op, "'%.*s' is not an array of a run-time length",
                STR_ARG(s->root->name));
    if (s->is_words && s->element_size % WORD && s->element_size > 1)
        fail_at(b->ctx, s->use->op,
                "the length of '%.*s' is known only in words without the capabilities for 8 and "
                "16 bits, such as StorageBuffer16BitAccess, which --spirv-capability forbids",
                STR_ARG(s->root->name));
    Value *records = count_records(s);
    if (s->record.stride >= s->element_size)
        return build_scaled(b, records, s->record.stride / s->element_size, 0);
    return build_binary_int(b, OP_UDIV, records, s->element_size / s->record.stride);
}

static void rewrite(Storage *s, const RootUse *use) {
    Op *op = use->op;
    Builder b = builder_before(use->function, op);
    int64_t offset = use->at.constant;
    s->memory.b = &b;
    s->use = use;
    s->index = use->at.stride
                   ? build_scaled(&b, use->at.index, use->at.stride / s->record.stride, 0)
                   : NULL;
    Value *result = NULL;
    if (op->code == OP_CALL) {
        result = element_count(s);
    } else if (is_matrix_access(op)) {
        aim_matrix_access(&b, op, slot_pointer(s, record_number(&s->record, offset), 0, WHOLE_SLOT),
                          s->record.slots.items[0].type);
        return;
    } else if (op->code == OP_SPIRV) { // a bound on the buffer's size
        result = build_scaled(&b, count_records(s), s->record.stride, (int64_t)s->record.stride);
    } else if (is_outside(s, use)) {
        result = op_has_result(op) ? build_poison(&b, op->type) : NULL;
    } else if (is_atomic(s, op)) {
        const Piece *piece = record_piece(&s->record, offset);
        int lane =
            type_is_vector(s->record.slots.items[piece->slot].type) ? (int)piece->lane : WHOLE_SLOT;
        use_set(&op->operands[access_pointer_position(op)],
                slot_pointer(s, record_number(&s->record, offset), piece->slot, lane));
        return;
    } else if (op->code == OP_LOAD) {
        result = memory_read(&s->memory, offset, op->type);
    } else {
        memory_write(&s->memory, offset, op_operand(op, 0));
    }
    op_replace(b.ctx, op, result);
}

static void settle_bound_root(Root *root) {
    root->descriptor.is_writable = !is_only_read(root);
    for (uint32_t i = 0; i < root->uses.count; i++)
        root->uses.items[i].at.constant += root->bound->offset;
}

static void build_records(Roots *roots, Storage *s) {
    Root *root = s->root;
    Arena *arena = arena_open(roots->l->ctx->host);
    choose_record(s, arena);
    s->is_words = needs_words(s, roots->l);
    if (s->is_words) {
        reach_root_through_words(roots, root, !is_only_read(root));
        choose_record(s, arena);
    }
    if (needs_cells(s)) {
        reach_root_through_cells(roots, root);
        choose_record(s, arena);
    }
    move_misfit_atomics(roots, s);
    s->variable = make_variable(roots, s, arena);
    for (uint32_t i = 0; i < root->uses.count; i++)
        rewrite(s, use_at(root, i));
    arena_close(arena);
}

void build_storage(Roots *roots, Root *root) {
    if (root->bound && !root->descriptor.is_twin)
        settle_bound_root(root);
    Storage s = {
        {&s.record, NULL, load_slot, store_slot}, root, .layout = &roots->l->module->layout};
    s.has_matrices = has_vulkan_memory_model(roots->l->module) && has_matrices(root);
    measure(&s);
    s.is_shaders_block =
        space_has_explicit_layout(root->space) && !roots->l->module->shader->program;
    bool is_bytes = s.element_size == 1 && !s.size; // as a byte-address buffer is
    const BlockPart *members = s.is_shaders_block && !is_bytes ? declared_block(roots, root) : NULL;
    if (!members || root->descriptor.is_twin || s.has_matrices ||
        !build_declared_storage(roots, root, members))
        build_records(roots, &s);
    if (root->function)
        return;
    root->variable->members = members;
    root->variable->size = s.element_size ? s.element_size : s.size;
}

static bool only_reads(const Op *op) {
    return (is_plain_load(op) && !(op->flags & FLAG_VOLATILE)) || derives_address(op) ||
           (op->code == OP_SPIRV && op->instruction == SpvOpAccessChain);
}

static void remove_pointers(Symbol *function) {
    remove_dead_code(function, only_reads);
    Block *entry = function_body(function)->first;
    for (uint32_t i = entry->arg_count; i-- > 0;)
        if (type_is_pointer(entry->args[i]->type))
            block_remove_arg(function->module->ctx, entry, i);
}

void lower_shader_memory(Lowering *l) {
    Roots roots = {l, .arena = arena_open(l->ctx->host)};
    if (!l->module->shader)
        l->module->shader = NEW(l->arena, ShaderInterface);
    resolve_functions(&roots);
    for (uint32_t i = 0; i < roots.all.count; i++)
        if (roots.all.items[i]->uses.count)
            build_storage(&roots, roots.all.items[i]);
    assign_bindings(&roots);
    remove_pins(&roots, 0);
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function) && function_is_defined(function))
            remove_pointers(function);
    arena_close(roots.arena);
}
