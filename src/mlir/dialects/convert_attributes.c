// The attributes of functions, calls and parameters, between LLVM's lists and MLIR's attributes.
#include "mlir/dialects/convert.h"

// What follows a keyword, by the names that llvm_attributes.def uses.
typedef enum Takes {
    TAKES_NONE,
    TAKES_TYPE,
    TAKES_RANGE,
    TAKES_RANGES,
    TAKES_NUMBER,
    IS_NO_KEYWORD,
    TAKES_ALIGN = TAKES_NUMBER,
    TAKES_UNWIND_TABLE = TAKES_NUMBER,
    TAKES_ALLOC_SIZE = TAKES_NUMBER,
    TAKES_VSCALE = TAKES_NUMBER,
    TAKES_ALLOC_KIND = TAKES_NUMBER,
    TAKES_MEMORY = TAKES_NUMBER,
    TAKES_FLOAT_CLASS = TAKES_NUMBER,
    TAKES_CAPTURES = TAKES_NUMBER,
    TAKES_EXTENT = TAKES_NUMBER,
    TAKES_DENORMALS = TAKES_NUMBER,
} Takes;

static Takes keyword_takes(Str name) {
    static const struct {
        const char *name;
        uint8_t length, takes;
    } keywords[] = {
#define ATTRIBUTE(keyword, syntax) {#keyword, sizeof #keyword - 1, TAKES_##syntax},
#include "ir/tables/llvm_attributes.def"
#undef ATTRIBUTE
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (str_equal(name, (Str){keywords[i].name, keywords[i].length}))
            return keywords[i].takes;
    return IS_NO_KEYWORD;
}

// The attributes of a function that MLIR has one of its own for.
static const struct {
    const char *name;
    uint8_t id;
} counterparts[] = {
    {"convergent", INHERENT_CONVERGENT},      {"nounwind", INHERENT_NO_UNWIND},
    {"willreturn", INHERENT_WILL_RETURN},     {"noinline", INHERENT_NO_INLINE},
    {"alwaysinline", INHERENT_ALWAYS_INLINE}, {"inlinehint", INHERENT_INLINE_HINT},
    {"optnone", INHERENT_OPTIMIZE_NONE},      {"memory", INHERENT_MEMORY_EFFECTS},
    {"target-cpu", INHERENT_TARGET_CPU},      {"tune-cpu", INHERENT_TUNE_CPU},
    {"denormal-fp-math", INHERENT_DENORMALS}, {"denormal-fp-math-f32", INHERENT_DENORMALS_F32},
    {"fp-contract", INHERENT_CONTRACTION},
};

// The parameters of #llvm.memory_effects, by their pairs of bits in the number of memory(...).
static const char *const memory_kinds[] = {"argMem", "inaccessibleMem", "errnoMem",
                                           "other",  "targetMem0",      "targetMem1"};

// Attributes that are gathered in the scratch arena.
typedef VEC(NamedAttr) Gathered;

static void gather(Context *ctx, Gathered *set, Str name, Attr *value) {
    NamedAttr entry = {attr_string(ctx, name), value};
    if (value)
        vec_push(&ctx->scratch, set, entry);
}

static const char *passthrough_name(const Op *op) {
    if (op->code == OP_GLOBAL)
        return inherents[INHERENT_TARGET_ATTRS].name.data;
    return op->code == OP_FUNC ? inherents[INHERENT_PASSTHROUGH].name.data : SPRY_PASSTHROUGH;
}

// ---- To LLVM's

static bool is_list_of_pairs(const Attr *list) {
    for (uint32_t i = 0; attr_is(list, ATTR_ARRAY) && i < list->count; i++)
        if (!attr_is(list->items[i], ATTR_INTEGER))
            return false;
    return attr_is(list, ATTR_ARRAY) && list->count % 2 == 0;
}

// Null if the keyword cannot have this value.
static Attr *import_keyword_value(Context *ctx, Takes takes, Attr *value) {
    switch (takes) {
    case TAKES_NONE:
        return value == ctx->unit ? value : NULL;
    case TAKES_TYPE:
        return value->code == ATTR_TYPE ? value : NULL;
    case TAKES_RANGE:
        return value->code == ATTR_CONSTANT_RANGE ? attr_array(ctx, 2, value->items) : NULL;
    case TAKES_RANGES:
        return is_list_of_pairs(value) ? value : NULL;
    case TAKES_NUMBER:
        return value->code == ATTR_INTEGER ? const_int(ctx, ctx->i64, value->number) : NULL;
    default:
        return NULL;
    }
}

static Attr *import_param(Context *ctx, const Op *op, const Attr *dictionary) {
    Gathered set = {0};
    for (uint32_t i = 0; attr_is(dictionary, ATTR_DICTIONARY) && i < dictionary->count; i += 2) {
        Str name = attr_str(dictionary->items[i]);
        Attr *value = dictionary->items[i + 1];
        if (str_is(name, "llvm.align") && !is_power_of_two(attr_number(value)))
            fail_at(ctx, op, "llvm.align must be a power of two");
        if (str_is(name, "llvm.nocapture"))
            gather(ctx, &set, STR("captures"), const_int(ctx, ctx->i64, 0));
        else if (str_take_prefix(&name, "llvm."))
            gather(ctx, &set, name, import_keyword_value(ctx, keyword_takes(name), value));
        else if (str_take_prefix(&name, "spry.") && value->code == ATTR_STRING)
            gather(ctx, &set, name, value);
    }
    return set.count ? attr_dictionary(ctx, set.count, set.items) : NULL;
}

// "name" or ["name", "value"]
static void import_passthrough(Context *ctx, Gathered *set, const Attr *entry) {
    bool has_value = attr_is(entry, ATTR_ARRAY) && entry->count == 2;
    Str name = attr_str(has_value ? entry->items[0] : entry);
    Str text = has_value ? attr_str(entry->items[1]) : STR("");
    Str digits = text;
    uint64_t number = 0;
    Takes takes = keyword_takes(name);
    if (takes == TAKES_NONE && !has_value)
        gather(ctx, set, name, ctx->unit);
    else if (takes == TAKES_NUMBER && str_take_number(&digits, &number) && !digits.length)
        gather(ctx, set, name, const_int(ctx, ctx->i64, number));
    else if (name.length && (takes == IS_NO_KEYWORD || has_value))
        gather(ctx, set, name, attr_string(ctx, text));
}

static Attr *import_memory_effects(Context *ctx, const Attr *effects) {
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(memory_kinds); i++)
        bits |= llvm_attr_number(effects, memory_kinds[i]) << 2 * i;
    return const_int(ctx, ctx->i64, bits);
}

static Attr *import_function_set(Context *ctx, const Op *op) {
    Gathered set = {0};
    for (size_t i = 0; i < COUNT_OF(counterparts); i++) {
        InherentId id = counterparts[i].id;
        Attr *value = inherent_attached(op, id);
        if (value && op_def_has_inherent(op_def(op), id))
            gather(ctx, &set, str_from(counterparts[i].name),
                   id == INHERENT_MEMORY_EFFECTS ? import_memory_effects(ctx, value) : value);
    }
    const Attr *others = op_attachment(op, passthrough_name(op));
    for (uint32_t i = 0; attr_is(others, ATTR_ARRAY) && i < others->count; i++)
        import_passthrough(ctx, &set, others->items[i]);
    return set.count ? attr_dictionary(ctx, set.count, set.items) : NULL;
}

static const Attr *item_of(const Op *op, InherentId id, uint32_t position) {
    const Attr *list = inherent_attached(op, id);
    return attr_is(list, ATTR_ARRAY) ? attributes_at(list, position) : NULL;
}

Attr *import_attributes(Context *ctx, const Op *op, uint32_t count) {
    if (!op->attachments)
        return NULL;
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t total = ATTRIBUTES_OF_PARAMS + count;
    Attr **sets = NEW_ARRAY(&ctx->scratch, Attr *, total);
    sets[ATTRIBUTES_OF_FUNCTION] = import_function_set(ctx, op);
    sets[ATTRIBUTES_OF_RESULT] = import_param(ctx, op, item_of(op, INHERENT_RES_ATTRS, 0));
    for (uint32_t i = 0; i < count; i++)
        sets[ATTRIBUTES_OF_PARAMS + i] = import_param(ctx, op, item_of(op, INHERENT_ARG_ATTRS, i));
    while (total && !sets[total - 1])
        total--;
    Attr *list = total ? attr_array(ctx, total, sets) : NULL;
    arena_rewind(&ctx->scratch, mark);
    return list;
}

// ---- From LLVM's

static Attr *export_param(Context *ctx, const Attr *dictionary) {
    Gathered set = {0};
    for (uint32_t i = 0; dictionary && i < dictionary->count; i += 2) {
        Str name = attr_str(dictionary->items[i]);
        Attr *value = dictionary->items[i + 1];
        const char *dialect = value->code == ATTR_STRING ? "spry" : "llvm";
        if (str_is(name, "captures") && value->code == ATTR_INTEGER && !value->number) {
            name = STR("nocapture");
            value = ctx->unit;
        } else if (str_is(name, "range") && value->code == ATTR_ARRAY && value->count == 2) {
            value = llvm_attr_get(ctx, ATTR_CONSTANT_RANGE,
                                  LIST(Param, ATTR_PARAM("lower", value->items[0]),
                                       ATTR_PARAM("upper", value->items[1])));
        }
        gather(ctx, &set,
               arena_format(&ctx->scratch, "%s.%.*s", dialect, (int)name.length, name.data), value);
    }
    return attr_dictionary(ctx, set.count, set.items);
}

static void export_params(Context *ctx, Op *op, InherentId id, const Attr *list, uint32_t first,
                          uint32_t count) {
    Attr **sets = NEW_ARRAY(&ctx->scratch, Attr *, count);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = export_param(ctx, attributes_at(list, first + i));
        any |= sets[i]->count > 0;
    }
    if (any && op_def_has_inherent(op_def(op), id))
        inherent_set(ctx, op, id, attr_array(ctx, count, sets));
}

static Attr *export_memory_effects(Context *ctx, uint64_t bits) {
    Param params[COUNT_OF(memory_kinds)];
    for (size_t i = 0; i < COUNT_OF(memory_kinds); i++)
        params[i] = NUMBER_PARAM(memory_kinds[i], bits >> 2 * i & 3);
    return llvm_attr_get(ctx, ATTR_MEMORY_EFFECTS, COUNT_OF(params), params);
}

static bool export_counterpart(Context *ctx, Op *op, Str name, Attr *value) {
    for (size_t i = 0; i < COUNT_OF(counterparts); i++) {
        InherentId id = counterparts[i].id;
        if (!str_is(name, counterparts[i].name) || !op_def_has_inherent(op_def(op), id))
            continue;
        if (id == INHERENT_MEMORY_EFFECTS && value->code == ATTR_INTEGER)
            value = export_memory_effects(ctx, value->number);
        if (!inherent_accepts(id, value))
            return false;
        inherent_set(ctx, op, id, value);
        return true;
    }
    return false;
}

static Attr *export_passthrough(Context *ctx, Attr *name, Attr *value) {
    if (value->code == ATTR_INTEGER)
        value = attr_string(ctx,
                            arena_format(&ctx->scratch, "%llu", (unsigned long long)value->number));
    if (value->code != ATTR_STRING ||
        (!value->count && keyword_takes(attr_str(name)) == IS_NO_KEYWORD))
        return name;
    return attr_array(ctx, LIST(Attr *, name, value));
}

void export_attributes(Context *ctx, Op *op, const Attr *list, uint32_t count) {
    if (!list)
        return;
    ArenaMark mark = arena_mark(&ctx->scratch);
    const Attr *own = op->code == OP_INTRINSIC ? NULL : attributes_at(list, ATTRIBUTES_OF_FUNCTION);
    VEC(Attr *) others = {0};
    for (uint32_t i = 0; own && i < own->count; i += 2) {
        if (export_counterpart(ctx, op, attr_str(own->items[i]), own->items[i + 1]))
            continue;
        Attr *entry = export_passthrough(ctx, own->items[i], own->items[i + 1]);
        vec_push(&ctx->scratch, &others, entry);
    }
    if (others.count)
        op_attach(ctx, op, attr_string(ctx, str_from(passthrough_name(op))),
                  attr_array(ctx, others.count, others.items));
    export_params(ctx, op, INHERENT_RES_ATTRS, list, ATTRIBUTES_OF_RESULT, 1);
    export_params(ctx, op, INHERENT_ARG_ATTRS, list, ATTRIBUTES_OF_PARAMS, count);
    arena_rewind(&ctx->scratch, mark);
}
