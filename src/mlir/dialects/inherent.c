// Inherent attributes: between the fields of an Op and the attribute objects that MLIR shows.
#include "mlir/dialects/op_table.h"
#include "support/sort.h"

#include "mlir/forms/form.h"

const Inherent inherents[INHERENT_COUNT] = {
    {{"", 0}, 0, 0, 0, 0},
#define INHERENT(id, name, presence, home, holds, detail)                                          \
    {{name, sizeof(name) - 1}, PRESENCE_##presence, HOME_##home, HOLDS_##holds, detail},
#include "mlir/dialects/inherent.def"
};

_Static_assert(FLAG_NNAN == 1 << FAST_FLAGS_SHIFT, "fast-math flags convert by a shift");

// The flags of an Op, by their bits in MLIR.
static const uint16_t *wrap_flags(InherentId id) {
    static const uint16_t arithmetic[] = {FLAG_NSW, FLAG_NUW, 0};
    static const uint16_t address[] = {FLAG_INBOUNDS, FLAG_NSW, FLAG_NUW, 0};
    return id == INHERENT_OVERFLOW ? arithmetic : address;
}

static InherentId find_in(const uint8_t *ids, Str name) {
    for (; ids && *ids; ids++)
        if (str_equal(inherents[*ids].name, name))
            return *ids;
    return INHERENT_NONE;
}

InherentId op_def_find_inherent(const OpDef *def, Str name) {
    InherentId id = find_in(def->others, name);
    return id ? id : find_in(def->spelled, name);
}

bool op_def_has_inherent(const OpDef *def, InherentId id) {
    return op_def_find_inherent(def, inherents[id].name) == id;
}

Attr *inherent_attached(const Op *op, InherentId id) {
    for (const Attachment *a = op->attachments; a; a = a->next)
        if (str_equal(attr_str(a->name), inherents[id].name))
            return a->value;
    return NULL;
}

static bool is_integer_of(const Attr *value, uint64_t bits) {
    return value->code == ATTR_INTEGER && type_is_signless(value->type) &&
           value->type->number == bits;
}

bool inherent_accepts(InherentId id, const Attr *value) {
    const Inherent *row = &inherents[id];
    switch (row->holds) {
    case HOLDS_UNIT:
        return value->code == ATTR_UNIT;
    case HOLDS_KIND:
        return value->code == row->detail;
    case HOLDS_SYMBOL:
        return attr_is_flat_symbol_ref(value);
    case HOLDS_INTEGER:
        return is_integer_of(value, row->detail);
    case HOLDS_ENUMERATOR:
        return is_integer_of(value, 64) && enumerator_is_valid(row->detail, value->number);
    case HOLDS_FLAGS:
        return (value->code == ATTR_INTEGER && enumerator_is_valid(row->detail, value->number)) ||
               (value->code == ATTR_OVERFLOW && id == INHERENT_OVERFLOW);
    default:
        return true;
    }
}

bool inherent_is_default(InherentId id, const Attr *value) {
    if (inherents[id].presence != PRESENCE_DEFAULTED && inherents[id].presence != PRESENCE_PROPERTY)
        return false;
    return value->code == ATTR_DI_EXPRESSION ? !value->items[0] : !value->number && !value->count;
}

uint32_t operation_bundled_count(const Op *op) {
    const Attr *sizes = inherent_attached(op, INHERENT_BUNDLE_SIZES);
    uint64_t count = 0;
    for (uint32_t i = 0; attr_is(sizes, ATTR_INT_LIST) && i < sizes->count; i++)
        count += (uint32_t)sizes->ints[i];
    return (uint32_t)MIN(count, UINT32_MAX);
}

// ---- Reading

static Attr *get_segments(Context *ctx, const Op *op) {
    if (!op_edge_count(op)) {
        uint32_t bundled = MIN(operation_bundled_count(op), op->operand_count);
        return attr_int_list(
            ctx, LIST(int32_t, (int32_t)(op->operand_count - bundled), (int32_t)bundled));
    }
    uint32_t first = op_edge(op, 0)->arg_count;
    uint32_t rest = operation_operand_count(op) - op->operand_count - first;
    return attr_int_list(ctx,
                         LIST(int32_t, (int32_t)op->operand_count, (int32_t)first, (int32_t)rest));
}

static Attr *get_case_segments(Context *ctx, const Op *op) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    int32_t *sizes = NEW_ARRAY(&ctx->scratch, int32_t, op_edge_count(op));
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        sizes[i] = (int32_t)op_edge(op, i)->arg_count;
    Attr *list = attr_int_list(ctx, op_edge_count(op) - 1, sizes + 1);
    arena_rewind(&ctx->scratch, mark);
    return list;
}

static Attr *get_positions(Context *ctx, const Attr *positions) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    int64_t *wide = NEW_ARRAY(&ctx->scratch, int64_t, positions->count);
    for (uint32_t i = 0; i < positions->count; i++)
        wide[i] = (uint32_t)positions->ints[i];
    Attr *array = attr_dense_array(ctx, ctx->i64, positions->count, wide);
    arena_rewind(&ctx->scratch, mark);
    return array;
}

static Attr *get_wrap_flags(Context *ctx, const Op *op, InherentId id) {
    uint64_t bits = 0;
    for (uint32_t i = 0; op->flags && wrap_flags(id)[i]; i++)
        bits |= op->flags & wrap_flags(id)[i] ? 1U << i : 0;
    return bits ? const_int(ctx, ctx->i32, bits) : NULL;
}

static Attr *get_ordering(Context *ctx, uint8_t ordering) {
    return ordering ? const_int(ctx, ctx->i64, enumerator_from_code(ENUM_ORDERING, ordering))
                    : NULL;
}

static Attr *get_field(Context *ctx, const Op *op, InherentId id) {
    uint16_t fast_flags = (op->flags & FLAGS_FAST) >> FAST_FLAGS_SHIFT;
    switch (inherents[id].home) {
    case HOME_FLAG:
        return op->flags & inherents[id].detail ? ctx->unit : NULL;
    case HOME_WRAP_FLAGS:
        return get_wrap_flags(ctx, op, id);
    case HOME_FAST_FLAGS:
        return fast_flags ? llvm_enum_attr(ctx, ATTR_FASTMATH, fast_flags) : NULL;
    case HOME_MODE:
        return op->listed
                   ? const_int(ctx, ctx->i64, enumerator_from_code(inherents[id].detail, op->mode))
                   : NULL;
    case HOME_ALIGNMENT:
        return op->alignment ? const_int(ctx, ctx->i64, op_alignment(op)) : NULL;
    case HOME_ORDERING:
        return get_ordering(ctx, op->ordering);
    case HOME_FAILURE_ORDERING:
        return get_ordering(ctx, op->failure_ordering);
    case HOME_SLOT:
        return op->attr;
    case HOME_TYPE_SLOT:
        return op->element_type ? attr_type(ctx, op->element_type) : NULL;
    case HOME_POSITIONS:
        return op->positions ? get_positions(ctx, op->positions) : NULL;
    case HOME_SEGMENTS:
        return get_segments(ctx, op);
    case HOME_CASE_SEGMENTS:
        return get_case_segments(ctx, op);
    default:
        return NULL;
    }
}

Attr *inherent_if_set(Context *ctx, const Op *op, InherentId id) {
    Attr *attached = inherent_attached(op, id);
    return attached || inherents[id].home == HOME_ATTACHED ? attached : get_field(ctx, op, id);
}

static Attr *default_value(Context *ctx, const Inherent *row) {
    if (row->holds != HOLDS_KIND)
        return const_int(ctx, row->holds == HOLDS_ENUMERATOR ? ctx->i64 : ctx->i32, 0);
    if (row->detail == ATTR_INT_LIST)
        return attr_int_list(ctx, 0, NULL);
    return row->detail == ATTR_DI_EXPRESSION ? llvm_attr_get(ctx, ATTR_DI_EXPRESSION, 0, NULL)
                                             : llvm_enum_attr(ctx, row->detail, 0);
}

Attr *inherent_get(Context *ctx, const Op *op, InherentId id) {
    Attr *value = inherent_if_set(ctx, op, id);
    if (value || inherents[id].presence < PRESENCE_DEFAULTED)
        return value;
    return default_value(ctx, &inherents[id]);
}

// ---- Writing. Each of these says whether the value fits its home.

static bool set_positions(Context *ctx, Op *op, const Attr *array) {
    op->positions = NULL;
    if (!array || array->type != ctx->i64)
        return !array;
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t count = dense_array_count(array);
    int32_t *narrow = NEW_ARRAY(&ctx->scratch, int32_t, count);
    bool fits = true;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t position = 0;
        memcpy(&position, array->bytes + i * sizeof position, sizeof position);
        narrow[i] = (int32_t)position;
        fits &= position <= UINT32_MAX;
    }
    op->positions = fits ? attr_int_list(ctx, count, narrow) : NULL;
    arena_rewind(&ctx->scratch, mark);
    return fits;
}

// A call's segments follow from its bundles.
static bool set_segments(Context *ctx, Op *op, bool of_cases, const Attr *list) {
    uint32_t edges = op_edge_count(op);
    if (!list || !edges)
        return !list || list->count == 2;
    if (list->count != (of_cases ? edges - 1 : 3))
        return false;
    ArenaMark mark = arena_mark(&ctx->scratch);
    int32_t *sizes = NEW_ARRAY(&ctx->scratch, int32_t, edges);
    for (uint32_t i = 0; i < edges; i++) {
        bool is_given = of_cases ? i > 0 : i == 0 || op->code == OP_COND_BR;
        sizes[i] =
            is_given ? list->ints[of_cases ? i - 1 : i + 1] : (int32_t)op_edge(op, i)->arg_count;
    }
    bool fits = operation_share_operands(ctx, op, sizes);
    arena_rewind(&ctx->scratch, mark);
    return fits;
}

static void set_flags(Op *op, uint16_t flags, bool on) {
    op->flags = on ? op->flags | flags : op->flags & ~flags;
}

static bool set_field(Context *ctx, Op *op, InherentId id, Attr *value) {
    uint64_t number = value ? value->number : 0;
    Home home = inherents[id].home;
    switch (home) {
    case HOME_FLAG:
        set_flags(op, inherents[id].detail, value);
        return true;
    case HOME_WRAP_FLAGS:
        for (uint32_t i = 0; wrap_flags(id)[i]; i++)
            set_flags(op, wrap_flags(id)[i], number >> i & 1);
        return true;
    case HOME_FAST_FLAGS:
        op->flags = (uint16_t)((op->flags & ~FLAGS_FAST) | number << FAST_FLAGS_SHIFT);
        return true;
    case HOME_MODE:
        op->mode = enumerator_to_code(inherents[id].detail, number);
        op->listed = value != NULL;
        return true;
    case HOME_ALIGNMENT:
        op_set_alignment(op, is_power_of_two(number) ? number : 0);
        return !number || op->alignment;
    case HOME_ORDERING:
    case HOME_FAILURE_ORDERING:
        *(home == HOME_ORDERING ? &op->ordering : &op->failure_ordering) =
            enumerator_to_code(ENUM_ORDERING, number);
        return true;
    case HOME_SLOT:
        op->attr = value;
        return true;
    case HOME_TYPE_SLOT:
        op->element_type = value ? value->type : NULL;
        return true;
    case HOME_POSITIONS:
        return set_positions(ctx, op, value);
    default:
        return set_segments(ctx, op, home == HOME_CASE_SEGMENTS, value);
    }
}

void inherent_set(Context *ctx, Op *op, InherentId id, Attr *value) {
    if (inherents[id].home != HOME_ATTACHED) {
        bool is_valid = value && inherent_accepts(id, value);
        if (set_field(ctx, op, id, is_valid ? value : NULL) && is_valid)
            value = NULL;
    }
    if (value || inherent_attached(op, id))
        op_set_attachment(ctx, op, attr_string(ctx, inherents[id].name), value);
}

// ---- Listing

static void gather_inherent(Context *ctx, const Op *op, const uint8_t *ids, unsigned what,
                            Arena *arena, Entries *entries) {
    for (; ids && *ids; ids++) {
        const Inherent *row = &inherents[*ids];
        if ((row->presence == PRESENCE_PROPERTY && !(what & GATHER_PROPERTIES)) ||
            (row->home == HOME_ATTACHED && !op->attachments && row->presence < PRESENCE_DEFAULTED))
            continue;
        bool with_default = (what & GATHER_DEFAULTS) || row->presence == PRESENCE_ALWAYS_SHOWN;
        Attr *value = with_default ? inherent_get(ctx, op, *ids) : inherent_if_set(ctx, op, *ids);
        if (value && (with_default || !inherent_is_default(*ids, value)))
            vec_push(arena, entries, (Entry){row->name, value});
    }
}

static int compare_entries(const void *first, const void *second) {
    return str_compare(((const Entry *)first)->name, ((const Entry *)second)->name);
}

void entries_sort(Entries *entries) {
    if (entries->count > 1)
        sort_stably(entries->items, entries->count, sizeof(Entry), compare_entries);
}

void operation_gather(Context *ctx, const Op *op, unsigned what, Arena *arena, Entries *entries) {
    const OpDef *def = op_def(op);
    entries->count = 0;
    if (op_form(op)) {
        form_gather(op, what, arena, entries);
        entries_sort(entries);
        return;
    }
    gather_inherent(ctx, op, what & GATHER_SPELLED ? def->spelled : NULL, what, arena, entries);
    gather_inherent(ctx, op, what & GATHER_OTHERS ? def->others : NULL, what, arena, entries);
    for (const Attachment *a = op->attachments; a && (what & GATHER_DISCARDABLE); a = a->next) {
        Str name = attr_str(a->name);
        if (op->code == OP_GENERIC ? !str_starts_with(name, "<") : !op_def_find_inherent(def, name))
            vec_push(arena, entries, (Entry){name, a->value});
    }
    entries_sort(entries);
}
