// Turns an intrinsic's list of IntrinsicProperty records into attributes.
#include "tablegen/table_parts.h"

enum {
    MEMORY_READ = 0x555,
    MEMORY_WRITE = 0xAAA,
    MEMORY_ARGUMENTS = 3 << 0,
    MEMORY_INACCESSIBLE = 3 << 2,
};

typedef struct NamedMemory {
    char name[32];
    uint16_t memory;
} NamedMemory;

// Each leaves at most these effects.
static const NamedMemory memory_properties[] = {
    {"IntrNoMem", 0},
    {"IntrReadMem", MEMORY_READ},
    {"IntrWriteMem", MEMORY_WRITE},
    {"IntrArgMemOnly", MEMORY_ARGUMENTS},
    {"IntrInaccessibleMemOnly", MEMORY_INACCESSIBLE},
    {"IntrInaccessibleMemOrArgMemOnly", MEMORY_INACCESSIBLE | MEMORY_ARGUMENTS},
    {"IntrReadArgMem", (MEMORY_READ & MEMORY_ARGUMENTS)},
    {"IntrReadWriteArgMem", MEMORY_ARGUMENTS},
    {"IntrHasSideEffects", MEMORY_ANY},
    {"Commutative", MEMORY_ANY},
};

static const NamedMemory memory_locations[] = {
    {"InaccessibleMem", MEMORY_INACCESSIBLE},
    {"TargetMem0", 3 << 8},
    {"TargetMem1", 3 << 10},
};

#define AS_FLAG(property, keyword) #property,
#define AS_MARK(property, keyword, numbers) {#property, numbers},
static const char flag_properties[][26] = {INTRINSIC_FLAGS(AS_FLAG)};
static const struct {
    char name[16];
    uint8_t number_count;
} mark_properties[] = {INTRINSIC_MARKS(AS_MARK)};

static const NamedMemory *find_memory(const NamedMemory *table, size_t count, Str name) {
    for (size_t i = 0; i < count; i++)
        if (str_is(name, table[i].name))
            return &table[i];
    return NULL;
}

// IntrRead<locations> and IntrWrite<locations> leave the other kind of access alone.
static bool limit_locations(RowDraft *draft, const TdValue *arguments, uint16_t untouched) {
    if (!arguments)
        return false;
    const TdValue *locations = row_item(draft, arguments, 0, TD_LIST);
    for (uint32_t i = 0; i < locations->count; i++) {
        Str name = td_record_name(row_item(draft, locations, i, TD_RECORD)->record);
        const NamedMemory *known = find_memory(memory_locations, COUNT_OF(memory_locations), name);
        if (!known)
            row_fail(draft, "names the unknown memory location '%.*s'", STR_ARG(name));
        untouched |= known->memory;
    }
    draft->row.memory &= untouched;
    return true;
}

// An AttrIndex counts from the result. Before there was one, a number counted from the parameters.
static uint32_t marked_position(const RowDraft *draft, const TdValue *arguments,
                                uint32_t param_count) {
    int64_t position;
    if (arguments->count && arguments->items[0]->kind == TD_INT) {
        position = row_number(draft, arguments, 0, -1, INT32_MAX) + 1;
    } else {
        const TdRecord *index = row_item(draft, arguments, 0, TD_RECORD)->record;
        position = row_number(draft, td_arguments(index, "AttrIndex"), 0, 0, INT32_MAX);
    }
    if (position > param_count)
        row_fail(draft, "has a property of parameter %lld, but has %u parameters",
                 (long long)position - 1, param_count);
    return (uint32_t)position;
}

static bool add_mark(RowDraft *draft, const TdRecord *property, uint32_t param_count) {
    for (uint32_t kind = 0; kind < MARK_END; kind++) {
        const TdValue *arguments = td_arguments(property, mark_properties[kind].name);
        if (!arguments)
            continue;
        IntrinsicMark mark = {kind, marked_position(draft, arguments, param_count), {0}};
        for (uint32_t i = 0; i < mark_properties[kind].number_count; i++)
            mark.numbers[i] = row_item(draft, arguments, i + 1, TD_INT)->integer;
        if (kind == MARK_Align && !is_power_of_two((uint64_t)mark.numbers[0]))
            row_fail(draft, "has an alignment that is not a power of two");
        vec_push(draft->arena, &draft->marks, mark);
        return true;
    }
    return false;
}

static void apply_property(RowDraft *draft, const TdRecord *property, uint32_t param_count) {
    Str name = td_record_name(property);
    const NamedMemory *limit = find_memory(memory_properties, COUNT_OF(memory_properties), name);
    if (limit) {
        draft->row.memory &= limit->memory;
        return;
    }
    for (unsigned flag = 0; flag < PROPERTY_COUNT; flag++) {
        if (str_is(name, flag_properties[flag])) {
            draft->row.flags |= (uint16_t)(1U << flag);
            return;
        }
    }
    if (!add_mark(draft, property, param_count) &&
        !limit_locations(draft, td_arguments(property, "IntrRead"), MEMORY_WRITE) &&
        !limit_locations(draft, td_arguments(property, "IntrWrite"), MEMORY_READ) &&
        !td_arguments(property, "ArgInfo") && !td_arguments(property, "SDNodeProperty"))
        row_fail(draft, "has the property '%.*s', which Spry does not know", STR_ARG(name));
}

// Says whether IntrHasSideEffects is among them.
static bool apply_properties(RowDraft *draft, const char *field, uint32_t param_count) {
    enum { PROPERTY_LIMIT = 1024 };
    const TdValue *list = row_field(draft, field, TD_LIST);
    if (list && list->count > PROPERTY_LIMIT)
        row_fail(draft, "has more than %d properties", PROPERTY_LIMIT);
    bool has_side_effects = false;
    for (uint32_t i = 0; list && i < list->count; i++) {
        const TdRecord *property = row_item(draft, list, i, TD_RECORD)->record;
        apply_property(draft, property, param_count);
        has_side_effects |= str_is(td_record_name(property), "IntrHasSideEffects");
    }
    return has_side_effects;
}

void row_describe_properties(RowDraft *draft, uint32_t param_count) {
    draft->marks.count = 0;
    draft->row.memory = MEMORY_ANY;
    const TdValue *no_defaults = row_field(draft, "DisableDefaultAttributes", TD_INT);
    if (no_defaults && !no_defaults->integer)
        draft->row.flags = 1 << PROPERTY_IntrNoCallback | 1 << PROPERTY_IntrNoSync |
                           1 << PROPERTY_IntrNoFree | 1 << PROPERTY_IntrWillReturn;
    // Old files have them all in Properties.
    bool has_side_effects = apply_properties(draft, "IntrProperties", param_count);
    has_side_effects |= apply_properties(draft, "Properties", param_count);
    if (has_side_effects && !draft->row.memory)
        draft->row.memory = MEMORY_ANY;
    draft->row.flags ^= 1 << PROPERTY_Throws;
    vec_push(draft->arena, &draft->marks, (IntrinsicMark){MARK_END});
}
