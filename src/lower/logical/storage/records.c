// Cuts a root into records whose slots suit its accesses. Those that no record can suit become ones
// of words or cells, or move to a second variable for the same buffer.
#include "lower/logical/storage/storage.h"
#include "lower/logical/words.h"

enum { MOST_SLOTS = 4096, LARGEST_STRIDE = 1 << 20 };

// A matrix needs an array of numbers, which need not be its components.
static Type *matrix_unit(const Storage *s, const Op *access) {
    return s->is_words ? s->layout->ctx->i32 : access->element_type;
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
    if (s->has_matrices)
        cut_for_matrices(s, arena, stride);
    else
        cut_records(s, arena, stride);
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

void choose_records(Roots *roots, Storage *s, Arena *arena) {
    choose_record(s, arena);
    s->is_words = needs_words(s, roots->l);
    if (s->is_words) {
        reach_root_through_words(roots, s->root, !is_only_read(s->root));
        choose_record(s, arena);
    }
    if (needs_cells(s)) {
        reach_root_through_cells(roots, s->root);
        choose_record(s, arena);
    }
    move_misfit_atomics(roots, s);
}
