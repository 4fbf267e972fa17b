// The objects that pointers and handles lead to, and the bindings of those that are resources.
#include "lower/logical/memory.h"

#include <stdlib.h>

Root *root_create(Roots *roots, RootKind kind, Value *base) {
    Root *root = NEW(roots->arena, Root);
    *root = (Root){kind, roots->all.count + 1, base, .source.value.code = OP_MODULE};
    vec_push(roots->arena, &roots->all, root);
    return root;
}

static void locate(Root *root, const Op *op) {
    root->source.origin = op->origin;
    root->source.location = op->location;
}

Root *root_of_alloca(Roots *roots, Symbol *function, Op *alloca) {
    const Attr *count = value_as(op_operand(alloca, 0), ATTR_INTEGER);
    if (!count)
        fail_at(roots->l->ctx, alloca, "Vulkan has no local arrays of a run-time size");
    Root *root = root_create(roots, ROOT_VARIABLE, &alloca->value);
    root->function = function;
    root->memory = MEMORY_PRIVATE;
    root->declared = count->number == 1
                         ? alloca->element_type
                         : type_array(roots->l->ctx, alloca->element_type, count->number);
    locate(root, alloca);
    return root;
}

static Root *root_of_bound_global(Roots *roots, Symbol *global, const BoundGlobal *bound) {
    const SpryArgument *argument = bound->argument;
    Context *ctx = roots->l->ctx;
    bool is_shared = argument->kind == SPRY_SUPPLY_LOCAL_MEMORY;
    Root *root = root_create(roots, is_shared ? ROOT_VARIABLE : ROOT_BUFFER, symbol_value(global));
    root->bound = bound;
    root->name = bound->name;
    root->declared =
        type_array(ctx, ctx->i8, argument->place == SPRY_PLACE_BLOCK ? argument->size : 0);
    root->space = SPACE_STORAGE_BUFFER;
    if (is_shared)
        root->space = SPACE_LOCAL;
    else if (argument->descriptor_type == SPRY_DESCRIPTOR_UNIFORM_BUFFER)
        root->space = SPACE_UNIFORM;
    root->descriptor = (Descriptor){argument->set, argument->binding, 1, .is_writable = true,
                                    .is_aliased = bound->may_alias};
    locate(root, global->op);
    return root;
}

static Root *root_of_global(Roots *roots, Symbol *global, const Op *user) {
    const BoundGlobal *bound = bound_global(roots->l->module, global);
    if (bound)
        return root_of_bound_global(roots, global, bound);
    uint64_t space = global->address.type->number;
    bool is_stage = space == SPACE_INPUT || space == SPACE_OUTPUT;
    if (!is_stage && space != SPACE_LOCAL && space != SPACE_PUSH_CONSTANT) {
        if (!global->initializer)
            fail_at(roots->l->ctx, user, "'%.*s' has no definition", STR_ARG(symbol_name(global)));
        if (space != SPACE_PRIVATE && space != SPACE_SHADER_PRIVATE && !global->is_constant)
            fail_at(
                roots->l->ctx, user,
                "Vulkan has no variables like '%.*s', in address space %llu" NOTE
                "3 is shared by the work-group and 10 is private; other memory comes as resources",
                STR_ARG(symbol_name(global)), (unsigned long long)space);
        space = SPACE_SHADER_PRIVATE;
    }
    Root *root = root_create(roots, is_stage ? ROOT_STAGE : ROOT_VARIABLE, symbol_value(global));
    root->declared = global->value_type;
    root->space = space;
    root->name = symbol_name(global);
    locate(root, global->op);
    return root;
}

static uint8_t memory_of_global(uint64_t space) {
    uint8_t memories = memories_of_space(space);
    if (memories == MEMORY_ANY)
        return space == SPACE_PRIVATE ? MEMORY_PRIVATE : MEMORY_GLOBAL;
    return memories & ~MEMORY_DEVICE;
}

Root *root_of_constant(Roots *roots, Attr *constant, const Op *user) {
    if (const_is_zero(constant))
        return &roots->null;
    Symbol *global = value_as_symbol(&constant->value);
    Root *root = map_get(&roots->globals, KEY(constant)).pointer;
    if (!root) {
        root = global && global->op->code == OP_GLOBAL
                   ? root_of_global(roots, global, user)
                   : root_create(roots, ROOT_UNKNOWN, &constant->value);
        root->memory = memory_of_global(constant->type->number);
        map_slot(roots->arena, &roots->globals, KEY(constant))->pointer = root;
    }
    return root;
}

static Str text_at(Value *pointer) {
    const Op *cast = value_defined_by(pointer, OP_ADDRSPACECAST);
    const Symbol *global = value_as_symbol(cast ? op_operand(cast, 0) : pointer);
    const Attr *text = global ? global->initializer : NULL;
    if (!attr_is(text, ATTR_DATA) || type_scalar_bits(text->type->element) != 8)
        return STR("");
    Str all = {text->bytes, text->count};
    return str_take_until(&all, '\0');
}

static void describe_resource(Roots *roots, Root *root, const Op *call) {
    Type *handle = root->handle = root->declared = call->type;
    root->space = SPACE_CONSTANT;
    locate(root, call);
    if (type_is_shader_image(handle) || type_is_target(handle, "spirv.Sampler"))
        return;
    const Attr *numbers =
        type_is_target(handle, "spirv.VulkanBuffer") ? type_target_numbers(handle) : NULL;
    if (!numbers || numbers->count != 2 || handle->count != 1 ||
        type_traits(roots->l->ctx, handle->members[0]) & (HAS_UNSIZED | HAS_SCALABLE) ||
        (numbers->ints[0] != SpvStorageClassUniform &&
         numbers->ints[0] != SpvStorageClassStorageBuffer))
        fail_at(roots->l->ctx, call, "%s is not a buffer, image or sampler that Spry knows",
                type_text(roots->l->ctx, handle));
    root->kind = ROOT_BUFFER;
    root->memory = MEMORY_GLOBAL;
    root->declared = handle->members[0];
    root->member_names = op_attachment(call, MEMBER_NAMES);
    root->space = numbers->ints[0] == SpvStorageClassUniform ? SPACE_UNIFORM : SPACE_STORAGE_BUFFER;
    root->descriptor.is_writable = numbers->ints[1] && root->space == SPACE_STORAGE_BUFFER;
}

// The arguments are (set, binding, count, index, name), or for a counter (buffer, set, binding).
// An implicit binding has its place in the order before the set.
Root *root_of_resource(Roots *roots, const Op *call, const Root *counted) {
    uint32_t id = called_intrinsic(call), first = counted != NULL;
    bool is_implicit = id == INTRINSIC_spv_resource_handlefromimplicitbinding ||
                       id == INTRINSIC_spv_resource_counterhandlefromimplicitbinding;
    const Attr *set = value_as(call_arg(call, first + is_implicit), ATTR_INTEGER);
    const Attr *binding = value_as(call_arg(call, first + !is_implicit), ATTR_INTEGER);
    const Attr *count = value_as(call_arg(call, 2), ATTR_INTEGER);
    if (!set || !binding || !count)
        return NULL;
    const uint64_t key[] = {
        set->number,     binding->number,           is_implicit,
        KEY(call->type), counted ? counted->id : 0, counted ? 0 : count->number};
    MapValue *known =
        strmap_slot(roots->arena, &roots->resources,
                    arena_copy_str(roots->arena, (Str){(const char *)key, sizeof key}));
    if (known->pointer)
        return known->pointer;
    Root *root = known->pointer = root_create(roots, ROOT_OPAQUE, NULL);
    root->is_implicit = is_implicit;
    root->counted = counted;
    uint32_t length =
        counted ? counted->descriptor.count : (uint32_t)MAX(const_signed_value(count), 0);
    root->descriptor = (Descriptor){(uint32_t)set->number, (uint32_t)binding->number, length,
                                    .is_array = length != 1, .is_counter = counted != NULL};
    root->name = counted ? arena_format(roots->l->arena, "%.*s.counter", STR_ARG(counted->name))
                         : text_at(call_arg(call, 4));
    describe_resource(roots, root, call);
    return root;
}

ShaderVariable *root_add_variable(Roots *roots, Root *root, Type *type) {
    Module *module = roots->l->module;
    Arena *arena = roots->l->arena;
    ShaderVariable *variable = root->variable = NEW(arena, ShaderVariable);
    *variable = (ShaderVariable){.name = root->name, .declared = root->declared};
    if (root->bound && root->space == SPACE_LOCAL)
        variable->sized_by = root->bound->argument;
    if (root->kind == ROOT_STAGE) {
        variable->global = value_as_symbol(root->base);
    } else {
        variable->global = module_add(module, OP_GLOBAL, STR(""), type, root->space);
        variable->global->op->origin = root->source.origin;
        variable->global->op->location = root->source.location;
    }
    vec_push(arena, &module->shader->variables, variable);
    map_slot(arena, &module->shader->by_global, KEY(variable->global))->pointer = variable;
    return variable;
}

static uint64_t binding_key(const Descriptor *descriptor) {
    return (uint64_t)descriptor->set << 32 | descriptor->binding;
}

static int compare_order(const void *a, const void *b) {
    const Root *left = *(Root *const *)a, *right = *(Root *const *)b;
    uint64_t first = binding_key(&left->descriptor), second = binding_key(&right->descriptor);
    return first != second ? (first > second) - (first < second)
                           : (left->id > right->id) - (left->id < right->id);
}

// In the order of declaration, each takes the lowest binding that its set has free. Optimised IR
// lacks the resources that are never used, so those neither take a binding nor keep one from
// others. It does have a buffer whose counter is used.
static void assign_implicit_bindings(Roots *roots) {
    Map taken = {0}, counted = {0};
    VEC(Root *) waiting = {0};
    for (uint32_t i = roots->all.count; i-- > 0;) { // so a counter comes before its buffer
        Root *root = roots->all.items[i];
        if (!root->handle || (!root->variable && !map_get(&counted, KEY(root)).number))
            continue;
        if (root->counted)
            map_slot(roots->arena, &counted, KEY(root->counted))->number = 1;
        if (root->is_implicit)
            vec_push(roots->arena, &waiting, root);
        else
            map_slot(roots->arena, &taken, binding_key(&root->descriptor))->number = 1;
    }
    if (waiting.count)
        qsort(waiting.items, waiting.count, sizeof(Root *), compare_order);
    Descriptor given = {0}, next = {0};
    for (uint32_t i = 0; i < waiting.count; i++) {
        Descriptor *descriptor = &waiting.items[i]->descriptor;
        if (i == 0 || descriptor->set != next.set)
            next = (Descriptor){.set = descriptor->set};
        else if (descriptor->binding != given.binding)
            next.binding++;
        while (map_get(&taken, binding_key(&next)).number)
            next.binding++;
        given = *descriptor;
        descriptor->binding = next.binding;
    }
}

void assign_bindings(Roots *roots) {
    assign_implicit_bindings(roots);
    // Each kernel numbers its bindings anew, so only twins are one buffer for sure.
    Map first_at = {0}, first_of = {0};
    for (uint32_t i = 0; i < roots->all.count; i++) {
        const Root *root = roots->all.items[i];
        if ((root->kind != ROOT_BUFFER && root->kind != ROOT_OPAQUE) || !root->variable)
            continue;
        Descriptor *descriptor = arena_copy(roots->l->arena, &root->descriptor, sizeof *descriptor);
        root->variable->descriptor = descriptor;
        if (root->kind == ROOT_OPAQUE && roots->l->module->shader->program)
            continue;
        MapValue *first = root->bound ? map_slot(roots->arena, &first_of, KEY(root->bound))
                                      : map_slot(roots->arena, &first_at, binding_key(descriptor));
        if (first->pointer)
            descriptor->is_aliased = ((Descriptor *)first->pointer)->is_aliased = true;
        else
            first->pointer = descriptor;
    }
}
