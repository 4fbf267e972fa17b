// Kernels as entry points, with their interfaces and execution modes.
#include "spirv/core.h"

#include "ir/metadata.h"

static const struct {
    char attachment[28];
    SpvExecutionMode mode;
} size_modes[] = {
    {"!reqd_work_group_size", SpvExecutionModeLocalSize},
    {"!work_group_size_hint", SpvExecutionModeLocalSizeHint},
};

// An entry point cannot be called, so a kernel that is gets a twin that only calls it.
static Id write_twin(Emitter *e, Symbol *kernel) {
    Writer *w = &e->w;
    Id twin = new_id(w), callee = symbol_info(e, kernel)->value.id;
    Id first = write_function_head(e, SECTION_FUNCTIONS, twin, kernel);
    write_instruction(w, SECTION_FUNCTIONS, SpvOpLabel, WORDS(new_id(w)));
    Id nothing = emit_type(e, e->ctx->void_type);
    uint32_t start = begin_instruction(w, SECTION_FUNCTIONS, SpvOpFunctionCall);
    put_words(w, SECTION_FUNCTIONS, WORDS(nothing, new_id(w), callee));
    for (uint32_t i = 0; i < kernel->value_type->count; i++)
        put_words(w, SECTION_FUNCTIONS, WORDS(first + i));
    end_instruction(w, SECTION_FUNCTIONS, start);
    write_instruction(w, SECTION_FUNCTIONS, SpvOpReturn, 0, NULL);
    write_instruction(w, SECTION_FUNCTIONS, SpvOpFunctionEnd, 0, NULL);
    return twin;
}

static bool is_size_hint(uint32_t mode) {
    return mode == SpvExecutionModeLocalSizeHint || mode == SpvExecutionModeLocalSizeHintId;
}

// Each mode is written once, but those for floats once for each width. An entry point may state
// its size in one way only, and a hint counts as a way.
static bool is_new_mode(Emitter *e, Id id, uint32_t mode, uint32_t width) {
    if (is_size_hint(mode) || mode == SpvExecutionModeLocalSizeId)
        mode = SpvExecutionModeLocalSize;
    uint64_t key = (uint64_t)id << 32 | (mode & 0xFFFFFF) << 8 | (width & 0xFF);
    return !map_slot(e->w.arena, &e->modes, key)->number++;
}

static void write_mode(Emitter *e, Id id, SpvExecutionMode mode, uint32_t count,
                       const uint32_t *operands) {
    if (!is_new_mode(e, id, mode, 0))
        return;
    require_for_enumerant(e, "ExecutionMode", mode);
    uint32_t start = begin_instruction(&e->w, SECTION_EXECUTION_MODES, SpvOpExecutionMode);
    put_words(&e->w, SECTION_EXECUTION_MODES, WORDS(id, mode));
    put_words(&e->w, SECTION_EXECUTION_MODES, count, operands);
    end_instruction(&e->w, SECTION_EXECUTION_MODES, start);
}

static void write_vector_hint(Emitter *e, Id id, const Attr *sample) {
    if (!sample || !sample->type || (sample->type->traits & ~HAS_LONG_VECTOR))
        return;
    Type *scalar = type_scalar(sample->type);
    if (!type_scalar_bits(scalar))
        return;
    // 0 to 3 are the integers, and 4 to 6 the floats.
    uint32_t kind = floor_log2(type_scalar_bits(scalar) / 8) + (type_is_float(scalar) ? 3 : 0);
    uint32_t lanes = type_is_vector(sample->type) ? type_lanes(sample->type) : 0;
    write_mode(e, id, SpvExecutionModeVecTypeHint, WORDS(lanes << 16 | kind));
}

static void note_contraction(Emitter *e, SymbolInfo *info, void *forbidden) {
    (void)e;
    *(bool *)forbidden |= info->forbids_contraction;
}

// Either the size hints or all the others.
static void write_listed_modes(Emitter *e, Id id, Symbol *kernel, bool hints) {
    const Attr *listed = op_attachment(e->module->op, "!spirv.ExecutionMode");
    for (uint32_t i = 0; i < tuple_count(listed); i++) {
        const Attr *node = listed->items[i];
        uint32_t mode = (uint32_t)attr_number(tuple_item(node, 1));
        bool per_width =
            mode >= SpvExecutionModeDenormPreserve && mode <= SpvExecutionModeRoundingModeRTZ;
        if (tuple_item(node, 0) == &kernel->address && is_size_hint(mode) == hints &&
            is_new_mode(e, id, mode, per_width ? (uint32_t)attr_number(tuple_item(node, 2)) : 0))
            write_with_metadata(e, SECTION_EXECUTION_MODES, id, mode, node, 2);
    }
}

// A driver that lacks the extension chooses the size, as it does for any other kernel.
static void write_sub_group_size(Emitter *e, Id id, const Symbol *kernel) {
    enum { PRIMARY = 0 };
    if (required_sub_group_size(kernel))
        write_mode(e, id, SpvExecutionModeSubgroupSize, WORDS(required_sub_group_size(kernel)));
    else if (asks_for_primary_sub_groups(kernel) &&
             target_can_use(e->target, "ExecutionMode", SpvExecutionModeNamedSubgroupSizeINTEL))
        write_mode(e, id, SpvExecutionModeNamedSubgroupSizeINTEL, WORDS(PRIMARY));
}

static void write_modes(Emitter *e, Id id, Symbol *kernel) {
    write_listed_modes(e, id, kernel, false);
    for (size_t i = 0; i < COUNT_OF(size_modes); i++) {
        const Attr *node = op_attachment(kernel->op, size_modes[i].attachment);
        uint32_t sizes[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            sizes[axis] = (uint32_t)MAX(attr_number(tuple_item(node, axis)), 1U);
        if (size_modes[i].mode == SpvExecutionModeLocalSize)
            check_workgroup_size(e->ctx, kernel->op, sizes);
        if (tuple_count(node))
            write_mode(e, id, size_modes[i].mode, COUNT_OF(sizes), sizes);
    }
    write_sub_group_size(e, id, kernel);
    write_listed_modes(e, id, kernel, true);
    write_vector_hint(e, id, tuple_item(op_attachment(kernel->op, "!vec_type_hint"), 0));
    bool forbidden = e->target->contraction == CONTRACTION_OFF;
    visit_callees(e, kernel, note_contraction, &forbidden);
    if (forbidden)
        write_mode(e, id, SpvExecutionModeContractionOff, 0, NULL);
}

// In the form that llvm-spirv reads back: "kernel_arg_type.NAME.int*,float,".
static void record_argument_types(Emitter *e, const Symbol *kernel, const char *attachment) {
    const Attr *types = op_attachment(kernel->op, attachment);
    Text text = {.arena = e->w.arena};
    text_format(&text, "%s.%s.", attachment + 1, symbol_name(kernel).data);
    for (uint32_t i = 0; i < tuple_count(types); i++)
        text_format(&text, "%s,", attr_str(types->items[i]).data);
    if (types)
        intern_string(&e->w, text_str(&text));
}

static Id emit_kernel_modes(Emitter *e, Symbol *kernel) {
    e->w.op = kernel->op;
    if (!symbol_name(kernel).length)
        fail_at(e->ctx, kernel->op, "a kernel needs a name");
    const SymbolInfo *info = symbol_info(e, kernel);
    Id id = info->is_called ? write_twin(e, kernel) : info->value.id;
    decorate_function(e, id, kernel);
    write_modes(e, id, kernel);
    if (e->target->records_argument_types) {
        record_argument_types(e, kernel, "!kernel_arg_type");
        record_argument_types(e, kernel, "!kernel_arg_type_qual");
    }
    return id;
}

// The variables of the storage class Input, which are all that an interface lists before 1.4.
static Map find_inputs(Emitter *e) {
    Map inputs = {0};
    const Words *globals = &e->w.sections[SECTION_GLOBALS];
    for (uint32_t i = 0; i < globals->count; i += globals->items[i] >> 16) {
        const uint32_t *words = globals->items + i;
        if ((words[0] & 0xFFFF) == SpvOpVariable && words[3] == SpvStorageClassInput)
            map_slot(e->w.arena, &inputs, words[2])->number = true;
    }
    return inputs;
}

void emit_entry_points(Emitter *e) {
    Writer *w = &e->w;
    // The modes come first, since they may raise the version, which decides what an interface is.
    Id *ids = NEW_ARRAY(w->arena, Id, e->module->symbol_count);
    FOR_EACH_ENTRY_POINT (kernel, e->module)
        ids[kernel->index] = emit_kernel_modes(e, kernel);
    Map inputs = find_inputs(e);
    FOR_EACH_ENTRY_POINT (kernel, e->module) {
        w->op = kernel->op;
        warn_of_recursion(e, kernel);
        Words used = entry_point_globals(e, kernel);
        uint32_t start = begin_instruction(w, SECTION_ENTRY_POINTS, SpvOpEntryPoint);
        put_words(w, SECTION_ENTRY_POINTS, WORDS(SpvExecutionModelKernel, ids[kernel->index]));
        put_string(w, SECTION_ENTRY_POINTS, symbol_name(kernel));
        for (uint32_t i = 0; i < used.count; i++)
            if (w->version >= SPIRV_VERSION(1, 4) || map_get(&inputs, used.items[i]).number)
                put_words(w, SECTION_ENTRY_POINTS, 1, &used.items[i]);
        end_instruction(w, SECTION_ENTRY_POINTS, start);
    }
}
