// The start and the end of a module, and the choice between kernels and shaders.
#include "spirv/core.h"

#include "target/decorations.h"

static void write_source(Emitter *e) {
    const Attr *given = tuple_item(op_attachment(e->module->op, "!spirv.Source"), 0);
    const Attr *opencl = tuple_item(op_attachment(e->module->op, "!opencl.ocl.version"), 0);
    uint64_t language = attr_number(tuple_item(given, 0)),
             version = attr_number(tuple_item(given, 1));
    if (!given) {
        language = SpvSourceLanguageOpenCL_C;
        version =
            attr_number(tuple_item(opencl, 0)) * 100000 + attr_number(tuple_item(opencl, 1)) * 1000;
    }
    if (version && language <= SpvSourceLanguageCPP_for_OpenCL)
        write_instruction(&e->w, SECTION_STRINGS, SpvOpSource,
                          WORDS((uint32_t)language, (uint32_t)version));
}

static void kernels_begin(Emitter *e) {
    require_capability(&e->w, SpvCapabilityAddresses);
    require_capability(&e->w, SpvCapabilityKernel);
    SpvAddressingModel model =
        e->target->pointer_bits == 64 ? SpvAddressingModelPhysical64 : SpvAddressingModelPhysical32;
    write_instruction(&e->w, SECTION_MEMORY_MODEL, SpvOpMemoryModel,
                      WORDS(model, SpvMemoryModelOpenCL));
    write_source(e);
    uint32_t variables = 0;
    FOR_EACH_SYMBOL (symbol, e->module) {
        variables += symbol->op->code == OP_GLOBAL;
        e->has_type_hints |= symbol->is_intrinsic &&
                             str_starts_with(symbol_name(symbol), "llvm.spv.assign.ptr.type");
    }
    reserve_low_ids(&e->w, variables);
}

static void kernels_finish(Emitter *e) {
    FOR_EACH_SYMBOL (global, e->module)
        if (global->op->code == OP_GLOBAL && global->initializer &&
            (!symbol_is_local(global) || name_for_host(global)))
            global_variable(e, global);
    emit_entry_points(e);
    if (!e->w.sections[SECTION_ENTRY_POINTS].count)
        require_capability(&e->w, SpvCapabilityLinkage);
}

Emitter *spirv_begin(Module *module, const Target *target, Arena *output) {
    Context *ctx = module->ctx;
    Arena *arena = arena_open(ctx->host);
    Emitter *e = NEW(arena, Emitter);
    *e = (Emitter){.ctx = ctx, .module = module, .target = target, .local = arena_open(ctx->host)};
    e->w = (Writer){ctx, target, arena, output, .bound = 1, .version = SPIRV_VERSION(1, 0)};
    if (target_has(target, SHADERS))
        shaders_begin(e);
    else
        kernels_begin(e);
    debug_begin(e);
    return e;
}

void spirv_add_function(Emitter *e, Symbol *function) {
    function_begin(e, function);
    emit_blocks(e, function);
    function_end(e);
    e->w.op = NULL;
}

Words spirv_finish(Emitter *e) {
    if (target_has(e->target, SHADERS))
        shaders_finish(e);
    else
        kernels_finish(e);
    if (e->debug_info)
        debug_finish(e);
    return writer_finish(&e->w);
}
