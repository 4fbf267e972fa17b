// Checks an entry point's inputs and outputs against what Vulkan allows its stage.
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"
#include "target/decorations.h"

enum {
    COMPUTE_IN = 1 << 0,
    VERTEX_IN = 1 << 1,
    VERTEX_OUT = 1 << 2,
    FRAGMENT_IN = 1 << 3,
    FRAGMENT_OUT = 1 << 4,
    ANY_IN = COMPUTE_IN | VERTEX_IN | FRAGMENT_IN,
    INTERPOLATED = VERTEX_OUT | FRAGMENT_IN,
};

enum { MOST_LOCATIONS = 1 << 12, COMPONENTS = 4 };

static const struct BuiltIn {
    uint16_t built_in;
    uint8_t sides;
    char type[12]; // of the elements, if it starts with "[]"
} built_ins[] = {
    {SpvBuiltInPosition, VERTEX_OUT, "<4 x float>"},
    {SpvBuiltInPointSize, VERTEX_OUT, "float"},
    {SpvBuiltInClipDistance, INTERPOLATED, "[]float"},
    {SpvBuiltInCullDistance, INTERPOLATED, "[]float"},
    {SpvBuiltInVertexIndex, VERTEX_IN, "i32"},
    {SpvBuiltInInstanceIndex, VERTEX_IN, "i32"},
    {SpvBuiltInBaseVertex, VERTEX_IN, "i32"},
    {SpvBuiltInBaseInstance, VERTEX_IN, "i32"},
    {SpvBuiltInDrawIndex, VERTEX_IN, "i32"},
    {SpvBuiltInViewIndex, VERTEX_IN | FRAGMENT_IN, "i32"},
    {SpvBuiltInPrimitiveId, FRAGMENT_IN, "i32"},
    {SpvBuiltInLayer, VERTEX_OUT | FRAGMENT_IN, "i32"},
    {SpvBuiltInViewportIndex, VERTEX_OUT | FRAGMENT_IN, "i32"},
    {SpvBuiltInFragCoord, FRAGMENT_IN, "<4 x float>"},
    {SpvBuiltInPointCoord, FRAGMENT_IN, "<2 x float>"},
    {SpvBuiltInFrontFacing, FRAGMENT_IN, "i1"},
    {SpvBuiltInHelperInvocation, FRAGMENT_IN, "i1"},
    {SpvBuiltInSampleId, FRAGMENT_IN, "i32"},
    {SpvBuiltInSamplePosition, FRAGMENT_IN, "<2 x float>"},
    {SpvBuiltInSampleMask, FRAGMENT_IN | FRAGMENT_OUT, "[]i32"},
    {SpvBuiltInFragDepth, FRAGMENT_OUT, "float"},
    {SpvBuiltInNumWorkgroups, COMPUTE_IN, "<3 x i32>"},
    {SpvBuiltInWorkgroupId, COMPUTE_IN, "<3 x i32>"},
    {SpvBuiltInLocalInvocationId, COMPUTE_IN, "<3 x i32>"},
    {SpvBuiltInGlobalInvocationId, COMPUTE_IN, "<3 x i32>"},
    {SpvBuiltInLocalInvocationIndex, COMPUTE_IN, "i32"},
    {SpvBuiltInNumSubgroups, COMPUTE_IN, "i32"},
    {SpvBuiltInSubgroupId, COMPUTE_IN, "i32"},
    {SpvBuiltInDeviceIndex, ANY_IN, "i32"},
    {SpvBuiltInSubgroupSize, ANY_IN, "i32"},
    {SpvBuiltInSubgroupLocalInvocationId, ANY_IN, "i32"},
    {SpvBuiltInSubgroupEqMask, ANY_IN, "<4 x i32>"},
    {SpvBuiltInSubgroupGeMask, ANY_IN, "<4 x i32>"},
    {SpvBuiltInSubgroupGtMask, ANY_IN, "<4 x i32>"},
    {SpvBuiltInSubgroupLeMask, ANY_IN, "<4 x i32>"},
    {SpvBuiltInSubgroupLtMask, ANY_IN, "<4 x i32>"},
};

typedef struct Check {
    Emitter *e;
    const SpryEntryPoint *entry;
    const Global *global;
    uint32_t side;
    Map *taken;
} Check;

_Noreturn static void refuse(const Check *c, const char *problem, const char *detail) {
    fail_at(c->e->ctx, c->global->source->global->op, "the %s '%s' of '%s' %s%s",
            c->global->storage == SpvStorageClassInput ? "input" : "output",
            c->global->reflected->name, c->entry->name, problem, detail);
}

// `slot` is a location's component, or a built-in after all of those.
static void take(const Check *c, uint64_t slot) {
    MapValue *owner = map_slot(c->e->w.arena, c->taken, (uint64_t)c->global->storage << 32 | slot);
    if (owner->pointer)
        refuse(c, "has the location or built-in of ", ((const SpryVariable *)owner->pointer)->name);
    owner->pointer = c->global->reflected;
}

static void check_built_in(const Check *c) {
    uint32_t number = (uint32_t)c->global->reflected->built_in;
    const struct BuiltIn *row = built_ins;
    while (row < built_ins + COUNT_OF(built_ins) && row->built_in != number)
        row++;
    if (row == built_ins + COUNT_OF(built_ins) || !(row->sides & c->side))
        refuse(c, "cannot be the built-in ", grammar_name("BuiltIn", number));
    const Type *type = c->global->source->declared;
    Str wanted = str_from(row->type);
    bool is_array = str_take_prefix(&wanted, "[]");
    if (is_array != (type->kind == TYPE_ARRAY) ||
        !str_is(wanted, type_text(c->e->ctx, is_array ? type->element : type)))
        refuse(c, is_array ? "must be an array of " : "must be of type ", wanted.data);
    take(c, MOST_LOCATIONS * COMPONENTS + number);
}

static void check_location(const Check *c, uint64_t component) {
    const SpryVariable *variable = c->global->reflected;
    uint32_t width = variable->components * (variable->bits == 64 ? 2 : 1);
    uint64_t locations = width > COMPONENTS ? 2 : 1;
    if (c->side == COMPUTE_IN)
        refuse(c, "has a location, but a compute shader has only built-ins", "");
    if (variable->bits == 64 && c->side == FRAGMENT_OUT)
        refuse(c, "has 64 bits, which a render target cannot", "");
    if (component && (component + width > COMPONENTS || (variable->bits == 64 && component % 2)))
        refuse(c, "does not fit in a location from its Component", "");
    if ((uint64_t)variable->location + locations * variable->count > MOST_LOCATIONS)
        refuse(c, "is past the limit of 4096 locations", "");
    for (uint64_t element = 0; element < variable->count; element++)
        for (uint32_t i = 0; i < width; i++)
            take(c,
                 ((uint64_t)variable->location + element * locations) * COMPONENTS + component + i);
}

void check_stage_variable(Emitter *e, const SpryEntryPoint *entry, const Global *global,
                          Map *taken) {
    bool is_input = global->storage == SpvStorageClassInput;
    Check c = {e, entry, global, .taken = taken};
    if (entry->stage == SPRY_STAGE_VERTEX)
        c.side = is_input ? VERTEX_IN : VERTEX_OUT;
    else if (entry->stage == SPRY_STAGE_FRAGMENT)
        c.side = is_input ? FRAGMENT_IN : FRAGMENT_OUT;
    else
        c.side = COMPUTE_IN;
    if (c.side == COMPUTE_IN && !is_input)
        refuse(&c, "is not possible in a compute shader", "");
    const Attr *decorations = op_attachment(global->source->global->op, DECORATIONS);
    uint64_t component = 0;
    for (uint32_t i = 0; i < tuple_count(decorations); i++) {
        uint32_t kind = (uint32_t)decoration_kind(decorations->items[i]);
        bool interpolates = kind >= SpvDecorationNoPerspective && kind <= SpvDecorationSample;
        bool places = kind == SpvDecorationComponent || kind == SpvDecorationIndex;
        if ((interpolates && !(c.side & INTERPOLATED)) ||
            (kind == SpvDecorationIndex && c.side != FRAGMENT_OUT) ||
            (places && global->reflected->built_in >= 0))
            refuse(&c, "cannot be ", grammar_name("Decoration", kind));
        uint32_t operand = (uint32_t)decoration_number(decorations->items[i]);
        component = kind == SpvDecorationComponent ? operand : component;
        // The second source of a blend shares its location with the first.
        if (kind == SpvDecorationIndex && operand)
            return;
    }
    if (global->reflected->built_in >= 0)
        check_built_in(&c);
    else
        check_location(&c, component);
}
