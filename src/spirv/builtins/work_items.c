// The work-item functions, which read built-in variables.
#include "spirv/builtins/call.h"

typedef enum Form { FORM_WORD, FORM_MASK, FORM_SIZE, FORM_IDS, FORM_SIZES } Form;

static const struct {
    uint16_t builtin;
    uint8_t form;
} variables[] = {
    {SpvBuiltInGlobalInvocationId, FORM_IDS},
    {SpvBuiltInLocalInvocationId, FORM_IDS},
    {SpvBuiltInWorkgroupId, FORM_IDS},
    {SpvBuiltInGlobalOffset, FORM_IDS},
    {SpvBuiltInGlobalSize, FORM_SIZES},
    {SpvBuiltInWorkgroupSize, FORM_SIZES},
    {SpvBuiltInEnqueuedWorkgroupSize, FORM_SIZES},
    {SpvBuiltInNumWorkgroups, FORM_SIZES},
    {SpvBuiltInGlobalLinearId, FORM_SIZE},
    {SpvBuiltInLocalInvocationIndex, FORM_SIZE},
    {SpvBuiltInWorkDim, FORM_WORD},
    {SpvBuiltInSubgroupSize, FORM_WORD},
    {SpvBuiltInSubgroupMaxSize, FORM_WORD},
    {SpvBuiltInNumSubgroups, FORM_WORD},
    {SpvBuiltInNumEnqueuedSubgroups, FORM_WORD},
    {SpvBuiltInSubgroupId, FORM_WORD},
    {SpvBuiltInSubgroupLocalInvocationId, FORM_WORD},
    {SpvBuiltInSubgroupEqMask, FORM_MASK},
    {SpvBuiltInSubgroupGeMask, FORM_MASK},
    {SpvBuiltInSubgroupGtMask, FORM_MASK},
    {SpvBuiltInSubgroupLeMask, FORM_MASK},
    {SpvBuiltInSubgroupLtMask, FORM_MASK},
};

static Form form_of(Call *c, uint32_t builtin) {
    for (size_t i = 0; i < COUNT_OF(variables) && !target_has(c->e->target, SHADERS); i++)
        if (variables[i].builtin == builtin)
            return variables[i].form;
    fail_call(c, "reads a variable that is not supported for this target");
}

static Type *variable_type(Call *c, Form form) {
    if (form == FORM_WORD || form == FORM_MASK)
        return with_lanes(c, c->ctx->i32, form == FORM_MASK ? 4 : 1);
    return with_lanes(c, size_type(c), form == FORM_SIZE ? 1 : 3);
}

static Operand load_variable(Call *c, uint32_t builtin, Type *type) {
    Emitter *e = c->e;
    Id variable = (Id)map_get(&e->builtins->variables, builtin).number;
    if (!variable) {
        require_for_enumerant(e, "BuiltIn", builtin);
        Id pointer = emit_pointer_type(e, type_pointer(c->ctx, SPACE_INPUT), type);
        variable = declare(&e->w, SpvOpVariable, pointer, WORDS(SpvStorageClassInput));
        decorate(&e->w, variable, SpvDecorationBuiltIn, WORDS(builtin));
        decorate(&e->w, variable, SpvDecorationConstant, 0, NULL);
        map_slot(e->w.arena, &e->builtins->variables, builtin)->number = variable;
    }
    note_global_use(e, variable);
    return compute(c, SpvOpLoad, type, OPERANDS(literal(variable)));
}

// A dimension that does not exist has the size 1 and the id 0.
static Operand load_lane(Call *c, uint32_t builtin, Form form, Operand index) {
    expect(c, is_scalar_integer(index.type));
    Type *type = variable_type(c, form);
    Operand outside = constant(c, type_scalar(type), form == FORM_SIZES);
    const Attr *number = as_number(index);
    if (number && number->number >= type_lanes(type))
        return outside;
    Operand whole = load_variable(c, builtin, type);
    if (number)
        return lane(c, whole, (uint32_t)number->number);
    // Drivers turn each lane into a call, so selects serve better than a dynamic index.
    for (uint32_t i = 0; i < type_lanes(type); i++) {
        Operand part = lane(c, whole, i);
        outside = choose(c, compare(c, SpvOpIEqual, index, i), part, outside);
    }
    return outside;
}

// The detail is one more than the lane of a name such as __spirv_WorkgroupId_y.
Operand call_work_item(Call *c) {
    uint32_t builtin = c->builtin->codes[0];
    Form form = form_of(c, builtin);
    if (c->builtin->detail)
        insert_argument(c, 0, word(c, c->builtin->detail - 1U));
    expect(c, c->count <= 1);
    Operand value = c->count ? load_lane(c, builtin, form, c->args[0])
                             : load_variable(c, builtin, variable_type(c, form));
    expect(c, holds_integers(c->result) && type_lanes(c->result) == type_lanes(value.type));
    return resize(c, value, c->result, false);
}
