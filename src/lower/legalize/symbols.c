// Removes the symbols that SPIR-V has no place for, and makes the others legal.
//
// SPIR-V has no variable at module scope in the private or generic space, so those move to global
// or constant memory, and a cast stands for the old address. If infer_address_spaces cannot remove
// all casts to space 0, every pointer of that space in the module becomes generic.
//
//   @v = global i32 7       =>   @v = addrspace(1) global i32 7
//   %x = load i32, ptr @v        %old = addrspacecast ptr addrspace(1) @v to ptr
//                                %x = load i32, ptr %old
#include "lower/legalize/legalizer.h"

static bool is_variable(const Symbol *symbol) {
    return symbol->op->code == OP_GLOBAL;
}

// Notes to LLVM's own tools, such as llvm.used and the strings of annotations.
static bool is_bookkeeping(const Symbol *symbol) {
    return is_variable(symbol) &&
           (symbol->is_intrinsic || str_is(attr_str(symbol->section), "llvm.metadata"));
}

static bool must_move(const Legalizer *z, const Symbol *symbol) {
    uint64_t space = symbol->address.type->number;
    return is_variable(symbol) && !target_has(z->target, LOGICAL_POINTERS) &&
           (space == SPACE_PRIVATE || space == SPACE_GENERIC) &&
           !str_contains(symbol_name(symbol), "__spirv_BuiltIn");
}

// Readers find symbols by name, so none may go while a body that could use it is pending.
static void replace_symbol(Legalizer *z, Symbol *symbol, Attr *replacement) {
    if (!z->replacements.count) {
        lower_all_bodies(z->lowering);
        z->resolved = (Map){0};
    }
    map_slot(z->arena, &z->replacements, KEY(&symbol->address))->pointer = replacement;
    symbol_remove(symbol);
}

static void remove_bookkeeping(Legalizer *z, Symbol *symbol) {
    if (symbol->linkage == LINKAGE_APPENDING)
        symbol_remove(symbol);
    else
        replace_symbol(z, symbol, const_zero(z->ctx, symbol->address.type));
}

// ---- Aliases

static void add_forwarder(Legalizer *z, const Symbol *alias, Symbol *target) {
    Symbol *function = module_add(alias->module, OP_FUNC, symbol_name(alias), target->value_type,
                                  target->address.type->number);
    function->linkage = alias->linkage;
    function->convention = target->convention;
    function->entry_point = target->entry_point;
    function->attributes = target->attributes;
    for (const Attachment *note = target->op->attachments; note; note = note->next)
        if (!str_is(attr_str(note->name), "!dbg"))
            op_attach(z->ctx, function->op, note->name, note->value);
    function->op->origin = alias->op->origin;
    Block *entry = function_add_entry(z->ctx, function);
    Builder b = {.ctx = z->ctx, .function = function, .block = entry, .origin = alias->op->origin};
    Op *call = build_call(&b, target, entry->arg_count, (Value *const *)entry->args);
    build_return(&b, op_has_result(call) ? &call->value : NULL);
}

// Other modules, and the host, must still find an alias that is not local.
static void export_alias(Legalizer *z, Symbol *alias) {
    Symbol *target = value_as_symbol(&resolve_constant(z, &alias->address, alias->op)->value);
    if (target && symbol_is_function(target) && !(target->value_type->flags & TYPE_IS_VARARG)) {
        add_forwarder(z, alias, target);
    } else if (target && symbol_is_local(target)) {
        symbol_rename(target, symbol_name(alias));
        target->linkage = alias->linkage;
    } else {
        warn_at(z->ctx, alias->op, "other modules cannot link to the alias '@%.*s'",
                STR_ARG(symbol_name(alias)));
    }
}

static void remove_aliases_and_bookkeeping(Legalizer *z, Module *module) {
    VEC(Symbol *) exported = {0};
    FOR_EACH_SYMBOL (symbol, module) {
        if (symbol->op->code == OP_IFUNC)
            fail_at(z->ctx, symbol->op, "a GPU has no loader to resolve the ifunc '@%.*s'",
                    STR_ARG(symbol_name(symbol)));
        if (symbol->op->code == OP_ALIAS) {
            replace_symbol(z, symbol, symbol->initializer);
            if (!symbol_is_local(symbol) && target_has(z->target, LINKAGE))
                vec_push(z->arena, &exported, symbol);
        } else if (is_bookkeeping(symbol)) {
            remove_bookkeeping(z, symbol);
        }
    }
    for (uint32_t i = 0; i < exported.count; i++)
        export_alias(z, exported.items[i]);
}

// ---- Variables in the private and generic spaces

typedef struct Survey {
    Map moved;  // the new variables that were in space 0
    Map pinned; // those that must stay in global memory
    Map seen;   // the constants in initialisers
} Survey;

static void move_variable(Legalizer *z, Survey *survey, Symbol *old) {
    Context *ctx = z->ctx;
    replace_symbol(z, old, NULL);
    Symbol *moved =
        module_add(old->module, OP_GLOBAL, symbol_name(old), old->value_type, SPACE_GLOBAL);
    moved->initializer = old->initializer;
    moved->attributes = old->attributes;
    moved->linkage = old->linkage;
    moved->visibility = old->visibility;
    moved->is_constant = old->is_constant;
    moved->externally_initialized = old->externally_initialized;
    moved->op->alignment = old->op->alignment;
    op_copy_notes(ctx, moved->op, old->op);
    Attr *address = &moved->address;
    Expression cast = {.code = OP_ADDRSPACECAST, .operand_count = 1, .operands = &address};
    map_slot(z->arena, &z->replacements, KEY(&old->address))->pointer =
        const_expression(ctx, old->address.type, &cast);
    if (old->address.type->number == SPACE_PRIVATE)
        map_slot(z->arena, &survey->moved, KEY(moved))->number = true;
}

// No pass can follow a pointer that starts in memory.
static void survey_initializer(Legalizer *z, Survey *survey, const Attr *constant, const Op *user) {
    if (!constant || !(constant->flags & HAS_ADDRESS) ||
        map_slot(z->arena, &survey->seen, KEY(constant))->number++)
        return;
    if (constant->code == ATTR_ADDRESS) {
        map_slot(z->arena, &survey->pinned, KEY(constant))->number = true;
        return;
    }
    if (constant->code == ATTR_EXPRESSION && type_is_pointer(constant->type) &&
        const_as_expression(constant).code == OP_ADDRSPACECAST &&
        constant->items[0]->type->number != z->layout->program_space) {
        if (constant->type->number == SPACE_PRIVATE)
            z->lowering->is_flat = true;
        else if (constant->items[0]->type->number != SPACE_PRIVATE)
            refuse_disjoint_cast(z, user, constant->items[0]->type, constant->type);
    }
    for (uint32_t i = 0; i < constant->count; i++)
        survey_initializer(z, survey, constant->items[i], user);
}

// More devices have constant memory than have global variables.
static bool suits_constant_memory(const Legalizer *z, const Survey *survey, const Symbol *symbol) {
    return map_get(&survey->moved, KEY(symbol)).number && symbol->is_constant &&
           !map_get(&survey->pinned, KEY(symbol)).number &&
           (symbol_is_local(symbol) || !target_has(z->target, GENERIC_POINTERS));
}

static void move_variables(Legalizer *z, Module *module) {
    Survey survey = {0};
    FOR_EACH_SYMBOL (symbol, module)
        if (must_move(z, symbol))
            move_variable(z, &survey, symbol);
    z->resolved = (Map){0};
    FOR_EACH_SYMBOL (symbol, module) {
        if (symbol->initializer)
            symbol->initializer = resolve_constant(z, symbol->initializer, symbol->op);
        if (symbol->initializer && !target_has(z->target, LOGICAL_POINTERS) &&
            (symbol->initializer->flags & HAS_EXPRESSION))
            survey_initializer(z, &survey, symbol->initializer, symbol->op);
        if (survey.moved.count && symbol_is_function(symbol) && function_is_defined(symbol)) {
            expand_constants(z->lowering, symbol);
            survey_moved_variables(z, symbol, &survey.moved, &survey.pinned);
        }
    }
    if (z->lowering->is_flat)
        z->illegal_traits |= HAS_POINTER;
    if (survey.moved.count)
        FOR_EACH_SYMBOL (symbol, module)
            if (suits_constant_memory(z, &survey, symbol))
                symbol->address.type = z->ctx->pointers[SPACE_CONSTANT];
}

// ---- Types

// A shader's interface has types of its own, such as run-time arrays and bools.
static bool is_shader_interface(const Legalizer *z, const Symbol *variable) {
    uint64_t space = variable->address.type->number;
    return target_has(z->target, SHADERS) &&
           (space == SPACE_INPUT || space == SPACE_OUTPUT ||
            (space >= SPACE_STORAGE_BUFFER && space <= SPACE_PUSH_CONSTANT));
}

static void legalize_variable(Legalizer *z, Symbol *variable) {
    Type *type = variable->value_type, *storage = storage_type(z, type);
    if (variable->initializer)
        variable->initializer = storage_constant(z, variable->initializer, variable->op);
    if (storage != type && !variable->op->alignment)
        op_set_alignment(variable->op, layout_alignment(z->layout, type));
    variable->value_type = storage;
}

void legalize_symbols(Lowering *l) {
    Legalizer *z = legalizer_of(l);
    remove_aliases_and_bookkeeping(z, l->module);
    move_variables(z, l->module);
    FOR_EACH_SYMBOL (symbol, l->module) {
        if (symbol_is_function(symbol) && !symbol->is_intrinsic)
            legalize_signature(z, symbol);
        else if (is_variable(symbol) && !is_shader_interface(z, symbol))
            legalize_variable(z, symbol);
    }
}
