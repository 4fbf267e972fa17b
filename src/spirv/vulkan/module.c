// The start and the end of a module of shaders: its entry points, and their reflection.
#include "spirv/vulkan/shaders.h"
#include "support/sort.h"

static const struct {
    char name[12];
    SpryStage stage;
    SpvExecutionModel model;
} stages[] = {
    {"compute", SPRY_STAGE_COMPUTE, SpvExecutionModelGLCompute},
    {"vertex", SPRY_STAGE_VERTEX, SpvExecutionModelVertex},
    {"fragment", SPRY_STAGE_FRAGMENT, SpvExecutionModelFragment},
};

void shaders_begin(Emitter *e) {
    e->shaders = NEW(e->w.arena, struct Shaders);
    e->shaders->reflection = NEW(e->w.output, Reflection);
    e->w.version = e->target->max_version;
    require_capability(&e->w, SpvCapabilityShader);
    write_memory_model(e);
    FOR_EACH_SYMBOL (symbol, e->module)
        e->shaders->converts_to_integers |=
            function_has_op(symbol, OP_FPTOSI) || function_has_op(symbol, OP_FPTOUI);
}

_Static_assert(COUNT_OF(stages) == SHADER_STAGE_COUNT, "a function has a need for each stage");

static StageNeed *new_need(Emitter *e, const char *what) {
    StageNeed need = {
        what, {.value.code = OP_MODULE, .origin = e->w.op->origin, .location = e->w.op->location}};
    return arena_copy(e->w.arena, &need, sizeof need);
}

void need_stage(Emitter *e, SpryStage stage, const char *what) {
    StageNeed **needs = symbol_info(e, e->function)->stage_needs;
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (stages[i].stage == stage && !needs[i])
            needs[i] = new_need(e, what);
}

void need_derivatives(Emitter *e, const char *what) {
    SymbolInfo *function = symbol_info(e, e->function);
    if (!function->first_derivative)
        function->first_derivative = new_need(e, what);
    e->shaders->has_derivatives = true;
}

static void provide_derivatives(Emitter *e, SymbolInfo *function, void *entry_point) {
    const Symbol *entry = entry_point;
    const StageNeed *need = function->first_derivative;
    if (need && is_entry_point_of(entry, STAGE_VERTEX))
        fail_at(e->ctx, &need->place,
                "%s needs a fragment or compute shader, and '%.*s' is neither", need->what,
                STR_ARG(symbol_name(entry)));
    if (need && !is_entry_point_of(entry, STAGE_FRAGMENT))
        choose_derivative_groups(e, entry, need);
}

static void check_needs(Emitter *e, SymbolInfo *function, void *entry_point) {
    const SpryEntryPoint *entry = entry_point;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const StageNeed *need = function->stage_needs[i];
        if (need && stages[i].stage != entry->stage)
            fail_at(e->ctx, &need->place, "%s needs a %s shader, and '%s' is not one", need->what,
                    stages[i].name, entry->name);
    }
}

// Within one kind, only one of these differs from variable to variable, but for set and binding.
static int compare_variables(const void *a, const void *b) {
    const SpryVariable *left = *(const SpryVariable *const *)a,
                       *right = *(const SpryVariable *const *)b;
    const int64_t differences[] = {(int64_t)left->set - right->set,
                                   (int64_t)left->binding - right->binding,
                                   (int64_t)left->built_in - right->built_in,
                                   (int64_t)left->location - right->location,
                                   (int64_t)left->id - right->id,
                                   strcmp(left->name, right->name)};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

// A binding is listed once, however many variables have it.
static void reflect_variable(Emitter *e, SpryEntryPoint *entry, Map *bindings,
                             SpryVariable *variable) {
    if (variable->kind == SPRY_VARIABLE_DESCRIPTOR) {
        MapValue *slot =
            map_slot(e->w.arena, bindings, (uint64_t)variable->set << 32 | variable->binding);
        SpryVariable *first = slot->pointer;
        if (first && first->descriptor_type == variable->descriptor_type) {
            first->is_writable |= variable->is_writable;
            return;
        }
        slot->pointer = variable;
    }
    if (variable->kind == SPRY_VARIABLE_PUSH_CONSTANTS && entry->variables[variable->kind].count)
        fail_at(e->ctx, e->w.op, "'%s' uses two blocks of push constants, and Vulkan allows one",
                entry->name);
    vec_push(e->w.output, &entry->variables[variable->kind], variable);
}

static bool is_stage_variable(const Global *global) {
    return global->storage == SpvStorageClassInput || global->storage == SpvStorageClassOutput;
}

static void add_to_interface(Emitter *e, const SpryEntryPoint *entry, const Symbol *function,
                             Global *global) {
    if (is_stage_variable(global) ||
        (global->storage != SpvStorageClassMax && e->w.version >= SPIRV_VERSION(1, 4)))
        put_words(&e->w, SECTION_ENTRY_POINTS, 1, &global->id);
    if (entry->stage != SPRY_STAGE_FRAGMENT || !is_stage_variable(global))
        return;
    if (global->needs_flat)
        decorate(&e->w, global->id, SpvDecorationFlat, 0, NULL);
    global->needs_flat = false;
    if (global->reflected->built_in == SpvBuiltInFragDepth)
        write_shader_mode(e, function, SpvExecutionModeDepthReplacing, 0);
}

// Without Coherent, a barrier or a release need not make one invocation's writes visible to
// another.
static bool needs_coherence(const Emitter *e, const Global *global) {
    if (!e->shaders->orders_device_memory)
        return false;
    return global->reflected->is_writable || (global->storage == SpvStorageClassStorageBuffer &&
                                              global->source->descriptor->is_aliased);
}

// Not every device can both read and write such an image, so it must say which it does not need.
static void restrict_formatless_image(Emitter *e, Id image) {
    if (!map_get(&e->w.capabilities, SpvCapabilityStorageImageReadWithoutFormat).number)
        decorate(&e->w, image, SpvDecorationNonReadable, 0, NULL);
    if (!map_get(&e->w.capabilities, SpvCapabilityStorageImageWriteWithoutFormat).number)
        decorate(&e->w, image, SpvDecorationNonWritable, 0, NULL);
}

static void decorate_by_use(Emitter *e, Global *global) {
    const SpryVariable *variable = global->reflected;
    if (!variable || global->is_decorated)
        return;
    global->is_decorated = true;
    // With Vulkan's own memory model, the accesses to buffers say this themselves.
    bool takes_decorations = !has_vulkan_memory_model(e->module);
    if (needs_coherence(e, global) && !takes_decorations &&
        global->storage == SpvStorageClassUniformConstant)
        fail_at(
            e->ctx, e->w.op,
            "a module with cooperative matrices cannot order the accesses to the image '%s'" NOTE
            "use the image in a module of its own",
            variable->name);
    if (needs_coherence(e, global) && takes_decorations)
        decorate(&e->w, global->id, SpvDecorationCoherent, 0, NULL);
    if (global->storage == SpvStorageClassUniformConstant && variable->is_writable &&
        !variable->format)
        restrict_formatless_image(e, global->id);
    if (variable->built_in == SpvBuiltInHelperInvocation && e->w.version >= SPIRV_VERSION(1, 6) &&
        takes_decorations)
        decorate(&e->w, global->id, SpvDecorationVolatile, 0, NULL);
}

static SpryEntryPoint write_entry_point(Emitter *e, Symbol *function) {
    Writer *w = &e->w;
    w->op = function->op;
    size_t stage = function->entry_point->stage - STAGE_COMPUTE;
    SpryEntryPoint entry = {arena_copy_str(w->output, symbol_name(function)).data,
                            .stage = stages[stage].stage};
    visit_callees(e, function, check_needs, &entry);
    Id id = symbol_info(e, function)->value.id;
    if (entry.stage == SPRY_STAGE_FRAGMENT)
        write_shader_mode(e, function, SpvExecutionModeOriginUpperLeft, 0);
    if (entry.stage == SPRY_STAGE_COMPUTE) {
        uint32_t *size = entry.workgroup_size;
        memcpy(size, function->entry_point->size, sizeof entry.workgroup_size);
        write_instruction(w, SECTION_EXECUTION_MODES, SpvOpExecutionMode,
                          WORDS(id, SpvExecutionModeLocalSize, size[0], size[1], size[2]));
    }
    Words used = entry_point_globals(e, function);
    Map bindings = {0}, locations = {0};
    uint32_t start = begin_instruction(w, SECTION_ENTRY_POINTS, SpvOpEntryPoint);
    put_words(w, SECTION_ENTRY_POINTS, WORDS(stages[stage].model, id));
    put_string(w, SECTION_ENTRY_POINTS, symbol_name(function));
    for (uint32_t i = 0; i < used.count; i++) {
        Global *global = map_get(&e->shaders->by_id, used.items[i]).pointer;
        if (!global) {
            put_words(w, SECTION_ENTRY_POINTS, 1, &used.items[i]);
            continue;
        }
        if (global->source && is_stage_variable(global))
            check_stage_variable(e, &entry, global, &locations);
        add_to_interface(e, &entry, function, global);
        decorate_by_use(e, global);
        if (global->reflected)
            reflect_variable(e, &entry, &bindings, global->reflected);
    }
    end_instruction(w, SECTION_ENTRY_POINTS, start);
    for (int kind = 0; kind < VARIABLE_KIND_COUNT; kind++)
        if (entry.variables[kind].count)
            sort_stably(entry.variables[kind].items, entry.variables[kind].count,
                        sizeof(SpryVariable *), compare_variables);
    return entry;
}

void shaders_finish(Emitter *e) {
    Reflection *reflection = e->shaders->reflection;
    FOR_EACH_ENTRY_POINT (function, e->module) {
        SpryEntryPoint entry = write_entry_point(e, function);
        vec_push(e->w.output, &reflection->entry_points, entry);
    }
    decorate_device_blocks(e);
    write_requested_modes(e);
    if (e->shaders->has_derivatives)
        FOR_EACH_ENTRY_POINT (function, e->module)
            visit_callees(e, function, provide_derivatives, function);
    if (e->module->shader->program)
        describe_kernels(e, e->module->shader->program);
    list_device_features(e);
    reflection->json = reflection_to_json(e->w.output, reflection);
}

Reflection *spirv_reflection(Emitter *e) {
    return e->shaders ? e->shaders->reflection : NULL;
}
