// The attributes and metadata that clang writes for HLSL. No other file knows their names.
#include "ir/metadata.h"
#include "target/entry_points.h"

bool is_hlsl_shader(const Symbol *function) {
    return function_attribute(function, "hlsl.shader") && function_is_defined(function);
}

void unmark_hlsl_shader(Symbol *function) {
    function->attributes = attributes_with(function->module->ctx, function->attributes,
                                           ATTRIBUTES_OF_FUNCTION, "hlsl.shader", NULL);
}

static Stage read_stage(const Symbol *function) {
    static const char names[][8] = {
        [STAGE_COMPUTE] = "compute", [STAGE_VERTEX] = "vertex", [STAGE_FRAGMENT] = "pixel"};
    Str name = attr_str(function_attribute(function, "hlsl.shader"));
    for (Stage stage = STAGE_COMPUTE; stage < COUNT_OF(names); stage++)
        if (str_is(name, names[stage]))
            return stage;
    fail_at(function->module->ctx, function->op,
            "'%.*s' is a %.*s shader" NOTE "Spry compiles compute, vertex and pixel shaders",
            STR_ARG(symbol_name(function)), STR_ARG(name));
}

static void read_workgroup_size(const Symbol *function, uint32_t size[3]) {
    Context *ctx = function->module->ctx;
    Str text = attr_str(function_attribute(function, "hlsl.numthreads"));
    for (int i = 0; i < 3; i++) {
        uint64_t extent = 0;
        str_take_number(&text, &extent);
        bool is_ended = i < 2 ? str_take_prefix(&text, ",") : text.length == 0;
        if (!extent || extent > UINT32_MAX || !is_ended)
            fail_at(ctx, function->op,
                    "'%.*s' needs a work-group size, as in \"hlsl.numthreads\"=\"64,1,1\"",
                    STR_ARG(symbol_name(function)));
        size[i] = (uint32_t)extent;
    }
    check_workgroup_size(ctx, function->op, size);
}

EntryPoint read_hlsl_entry_point(const Symbol *function) {
    EntryPoint entry = {read_stage(function)};
    if (entry.stage == STAGE_COMPUTE)
        read_workgroup_size(function, entry.size);
    entry.reconverges_maximally =
        str_is(attr_str(function_attribute(function, "enable-maximal-reconvergence")), "true");
    return entry;
}

const Attr *hlsl_constant_buffers(const Module *module) {
    return op_attachment(module->op, "!hlsl.cbs");
}

uint32_t hlsl_selection_hint(const Op *terminator) {
    enum { BRANCH = 1, FLATTEN };
    uint64_t hint = attr_number(tuple_item(op_attachment(terminator, "!hlsl.controlflow.hint"), 1));
    if (hint == BRANCH)
        return SpvSelectionControlDontFlattenMask;
    return hint == FLATTEN ? SpvSelectionControlFlattenMask : 0;
}
