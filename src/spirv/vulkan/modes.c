// The execution modes that a module's metadata and attributes ask for.
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"

// The modes of one group exclude each other. Those for floats do so only within a width.
enum {
    ORIGIN,
    EARLY_TESTS,
    DEPTH_WRITE,
    DEPTH_BOUND,
    RECONVERGENCE,
    DERIVATIVES,
    SPECIALS,
    SUBNORMALS,
    ROUNDING
};

static const struct Mode {
    uint16_t mode;
    uint8_t group;
    uint16_t capability; // of one that the options can waive
} known_modes[] = {
    {SpvExecutionModeOriginUpperLeft, ORIGIN},
    {SpvExecutionModeEarlyFragmentTests, EARLY_TESTS},
    {SpvExecutionModeDepthReplacing, DEPTH_WRITE},
    {SpvExecutionModeDepthGreater, DEPTH_BOUND},
    {SpvExecutionModeDepthLess, DEPTH_BOUND},
    {SpvExecutionModeDepthUnchanged, DEPTH_BOUND},
    {SpvExecutionModeMaximallyReconvergesKHR, RECONVERGENCE},
    {SpvExecutionModeDerivativeGroupQuadsKHR, DERIVATIVES},
    {SpvExecutionModeDerivativeGroupLinearKHR, DERIVATIVES},
    {SpvExecutionModeSignedZeroInfNanPreserve, SPECIALS, SpvCapabilitySignedZeroInfNanPreserve},
    {SpvExecutionModeDenormPreserve, SUBNORMALS, SpvCapabilityDenormPreserve},
    {SpvExecutionModeDenormFlushToZero, SUBNORMALS, SpvCapabilityDenormFlushToZero},
    {SpvExecutionModeRoundingModeRTE, ROUNDING},
    {SpvExecutionModeRoundingModeRTZ, ROUNDING},
};

_Noreturn static void refuse(Emitter *e, const Symbol *entry, uint32_t mode, const char *problem) {
    const char *name = grammar_name("ExecutionMode", mode);
    fail_at(e->ctx, entry->op, "the execution mode %s of '%.*s' %s",
            name ? name : arena_format(e->w.arena, "%u", mode).data, STR_ARG(symbol_name(entry)),
            problem);
}

// Quads are squares of invocations, or else runs of four.
static bool forms_quads(const Symbol *entry, uint32_t mode) {
    const uint32_t *size = entry->entry_point->size;
    if (!is_entry_point_of(entry, STAGE_COMPUTE))
        return false;
    if (mode == SpvExecutionModeDerivativeGroupQuadsKHR)
        return size[0] % 2 == 0 && size[1] % 2 == 0;
    return size[0] * size[1] * size[2] % 4 == 0;
}

static MapValue *chosen_mode(Emitter *e, const Symbol *entry, uint32_t group, uint64_t width) {
    uint64_t id = symbol_info(e, entry)->value.id;
    return map_slot(e->w.arena, &e->modes, id << 32 | width << 8 | group);
}

void write_shader_mode(Emitter *e, const Symbol *entry, uint32_t mode, uint64_t width) {
    const struct Mode *row = known_modes;
    while (row < known_modes + COUNT_OF(known_modes) && row->mode != mode)
        row++;
    if (row == known_modes + COUNT_OF(known_modes))
        refuse(e, entry, mode, "is not one that Spry has for Vulkan");
    if (row->group <= DEPTH_BOUND && !is_entry_point_of(entry, STAGE_FRAGMENT))
        refuse(e, entry, mode, "needs a fragment shader");
    if (row->group == DERIVATIVES && !forms_quads(entry, mode))
        refuse(e, entry, mode, "needs a compute shader whose work-group divides into such quads");
    bool has_width = row->group >= SPECIALS;
    if (has_width && width != 16 && width != 32 && width != 64)
        refuse(e, entry, mode, "needs a width of 16, 32 or 64");
    if (!has_width && width)
        refuse(e, entry, mode, "takes no operand");
    // To forbid one of these is to accept the device's own special values.
    if (row->capability && target_forbids(e->target, row->capability))
        return;

    Id id = symbol_info(e, entry)->value.id;
    MapValue *chosen = chosen_mode(e, entry, row->group, width);
    if (chosen->number == mode)
        return;
    if (chosen->number)
        refuse(e, entry, mode, "contradicts another of its modes");
    chosen->number = mode;
    if (row->group == RECONVERGENCE)
        require_extension(&e->w, SPV_KHR_maximal_reconvergence, "maximal reconvergence");
    else
        require_for_enumerant(e, "ExecutionMode", mode);
    write_instruction(&e->w, SECTION_EXECUTION_MODES, SpvOpExecutionMode, has_width ? 3 : 2,
                      (uint32_t[]){id, mode, (uint32_t)width});
}

// As in HLSL: squares, unless the work-group is one row.
void choose_derivative_groups(Emitter *e, const Symbol *entry, const StageNeed *derivative) {
    if (chosen_mode(e, entry, DERIVATIVES, 0)->number)
        return;
    e->w.op = &derivative->place;
    uint32_t mode = forms_quads(entry, SpvExecutionModeDerivativeGroupQuadsKHR)
                        ? SpvExecutionModeDerivativeGroupQuadsKHR
                        : SpvExecutionModeDerivativeGroupLinearKHR;
    if (!forms_quads(entry, mode))
        fail_at(e->ctx, e->w.op,
                "%s needs quads, and the work-group of '%.*s' does not divide into them" NOTE
                "make its size a multiple of 4",
                derivative->what, STR_ARG(symbol_name(entry)));
    require_extension(&e->w, SPV_KHR_compute_shader_derivatives,
                      arena_format(e->w.arena, "in a compute shader, %s", derivative->what).data);
    write_shader_mode(e, entry, mode, 0);
}

static void check_local_size(Emitter *e, const Symbol *entry, const Attr *node) {
    const uint32_t *size = entry->entry_point->size;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (attr_number(tuple_item(node, 2 + axis)) != size[axis])
            refuse(e, entry, SpvExecutionModeLocalSize, "differs from its work-group's size");
}

void write_requested_modes(Emitter *e) {
    const Attr *listed = op_attachment(e->module->op, "!spirv.ExecutionMode");
    for (uint32_t i = 0; i < tuple_count(listed); i++) {
        const Attr *node = listed->items[i];
        Attr *subject = tuple_item(node, 0);
        const Symbol *entry = subject ? value_as_symbol(&subject->value) : NULL;
        if (!entry || !entry->entry_point)
            continue;
        e->w.op = entry->op;
        uint32_t mode = (uint32_t)attr_number(tuple_item(node, 1));
        if (mode == SpvExecutionModeLocalSize)
            check_local_size(e, entry, node);
        else
            write_shader_mode(e, entry, mode, attr_number(tuple_item(node, 2)));
    }
    FOR_EACH_ENTRY_POINT (entry, e->module) {
        e->w.op = entry->op;
        if (entry->entry_point->reconverges_maximally)
            write_shader_mode(e, entry, SpvExecutionModeMaximallyReconvergesKHR, 0);
    }
}
