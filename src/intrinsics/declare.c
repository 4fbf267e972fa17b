// Declares intrinsics in a module, and checks and renames the declarations that a reader found.
#include "intrinsics/definition.h"

bool instance_match(Context *ctx, uint32_t id, Type *function_type, Instance *instance) {
    const Intrinsic *intrinsic = &instance->intrinsic;
    instance->intrinsic = intrinsic_get(ctx, id);
    instance->type = function_type;
    instance->is_later_form =
        !signature_match(ctx, intrinsic->signature, function_type, &instance->overloads);
    return !instance->is_later_form ||
           signature_match(ctx, intrinsic->later_signature, function_type, &instance->overloads);
}

// LLVM 23 takes a splice's offset at run time.
static bool has_later_properties(const Symbol *declaration, const Instance *instance) {
    uint32_t id = instance->intrinsic.id;
    if (id != INTRINSIC_vector_splice_left && id != INTRINSIC_vector_splice_right)
        return instance->is_later_form;
    return declaration->attributes &&
           !attributes_find(declaration->attributes, ATTRIBUTES_OF_PARAMS + 2, "immarg");
}

static uint64_t declared_immediate_params(const Symbol *declaration) {
    uint64_t params = 0;
    for (uint32_t i = 0; i < declaration->value_type->count; i++)
        if (attributes_find(declaration->attributes, ATTRIBUTES_OF_PARAMS + i, "immarg"))
            params |= (uint64_t)1 << i;
    return params;
}

// The table has LLVM 22's properties, so a later form keeps the attributes that it came with. A
// later LLVM may also have made a target's intrinsic convergent, and its calls rely on that.
static void mark_declaration(Context *ctx, Symbol *declaration, const Instance *instance) {
    declaration->intrinsic = instance->intrinsic.id;
    module_note_intrinsic(declaration->module, declaration->intrinsic);
    if (has_later_properties(declaration, instance)) {
        declaration->immediate_params = declared_immediate_params(declaration);
        return;
    }
    Attr *convergent = function_attribute(declaration, "convergent");
    declaration->immediate_params = intrinsic_immediate_params(&instance->intrinsic);
    declaration->attributes = intrinsic_attributes(ctx, &instance->intrinsic, instance->type);
    if (convergent && instance->intrinsic.row->is_target)
        declaration->attributes = attributes_with(ctx, declaration->attributes,
                                                  ATTRIBUTES_OF_FUNCTION, "convergent", convergent);
}

static bool is_declaration_of(const Symbol *symbol, const Type *type) {
    return symbol && symbol_is_function(symbol) && symbol->value_type == type;
}

// A symbol that has the name but is something else steps aside, as in LLVM. One that is the same
// intrinsic may stay, since some signatures leave a type out of the name.
static void vacate_name(Module *module, Str name, uint32_t id) {
    Symbol *holder = module_find(module, name);
    if (holder && holder->intrinsic != id)
        symbol_rename(holder, arena_format(&module->ctx->scratch, "%s.renamed", name.data));
}

static bool is_free_or_declares(const void *module, Str name, const Type *type) {
    const Symbol *holder = module_find(module, name);
    return !holder || is_declaration_of(holder, type);
}

static Str instance_name(Module *module, const Instance *instance) {
    Text name = {.arena = &module->ctx->scratch};
    if (mangle_instance(&name, instance))
        mangle_number(&name, is_free_or_declares, module, instance->type);
    return text_str(&name);
}

Symbol *instance_declare(Module *module, const Instance *instance) {
    Context *ctx = module->ctx;
    ArenaMark mark = arena_mark(&ctx->scratch);
    Str name = instance_name(module, instance);
    Symbol *declaration = module_find(module, name);
    if (!is_declaration_of(declaration, instance->type)) {
        vacate_name(module, name, instance->intrinsic.id);
        declaration = module_declare(module, name, instance->type);
    }
    if (!declaration->intrinsic && !function_is_defined(declaration))
        mark_declaration(ctx, declaration, instance);
    arena_rewind(&ctx->scratch, mark);
    return declaration;
}

Symbol *intrinsic_declare(Module *module, uint32_t id, uint32_t count, Type *const *overloads) {
    Instance instance = {intrinsic_get(module->ctx, id)};
    instance.type = intrinsic_type(module->ctx, &instance.intrinsic, count, overloads);
    instance.overloads.count = count;
    copy_bytes(instance.overloads.types, overloads, count * sizeof(Type *));
    return instance_declare(module, &instance);
}

Symbol *intrinsic_declare_by_type(Module *module, Str name, Type *function_type) {
    Instance instance;
    uint32_t id = lookup_old_or_new_name(module->ctx, name);
    if (id && instance_match(module->ctx, id, function_type, &instance))
        return instance_declare(module, &instance);
    return declare_old_form(module, name, function_type);
}

// Any number will do after a struct that has no name.
static bool is_well_named(Context *ctx, const Symbol *declaration, const Instance *instance) {
    Text wanted = {.arena = &ctx->scratch};
    bool is_numbered = mangle_instance(&wanted, instance);
    Str rest = symbol_name(declaration);
    uint64_t number;
    return str_take_prefix(&rest, text_str(&wanted).data) &&
           (!is_numbered || (str_take_prefix(&rest, ".") && str_take_number(&rest, &number))) &&
           !rest.length;
}

static void remangle(Module *module, Symbol *declaration, const Instance *instance) {
    if (is_well_named(module->ctx, declaration, instance))
        return;
    Str name = instance_name(module, instance);
    Symbol *holder = module_find(module, name);
    if (is_declaration_of(holder, instance->type)) {
        redirect_declaration(module, declaration, holder);
        return;
    }
    vacate_name(module, name, instance->intrinsic.id);
    symbol_rename(declaration, name);
}

static void resolve_declaration(Module *module, Symbol *declaration) {
    Context *ctx = module->ctx;
    Str name = symbol_name(declaration);
    uint32_t id = lookup_old_or_new_name(ctx, name);
    if (function_is_defined(declaration)) {
        if (id)
            fail_at(ctx, declaration->op, "'%.*s' is an intrinsic, so it cannot have a body",
                    STR_ARG(name));
        return;
    }
    Instance instance;
    if (id && instance_match(ctx, id, declaration->value_type, &instance)) {
        mark_declaration(ctx, declaration, &instance);
        remangle(module, declaration, &instance);
    } else if (!upgrade_declaration(module, declaration) && id) {
        refuse_calls(module, declaration, id);
    }
}

void intrinsics_resolve(Module *module) {
    for (Op *op = module->body->first, *next; op; op = next) {
        next = op->next;
        Symbol *symbol = op->symbol;
        if (op->code != OP_FUNC || symbol->intrinsic ||
            !str_starts_with(symbol_name(symbol), "llvm."))
            continue;
        ArenaMark mark = arena_mark(&module->ctx->scratch);
        resolve_declaration(module, symbol);
        arena_rewind(&module->ctx->scratch, mark);
    }
}

// A builtin needs a declaration for each type. Its name is mangled just enough to allow a suffix.
static Symbol *find_lowering(Module *module, const Intrinsic *intrinsic,
                             const Symbol *declaration) {
    Arena *scratch = &module->ctx->scratch;
    Str plain = intrinsic->lowering;
    const char *suffix = symbol_name(declaration).data + intrinsic->name.length;
    if (str_starts_with(plain, "__spirv_"))
        return module_declare(module,
                              arena_format(scratch, "_Z%zu%s.%s", plain.length, plain.data,
                                           symbol_name(declaration).data),
                              declaration->value_type);
    Str name = arena_format(scratch, "%s%s", plain.data, suffix);
    Symbol *callee = module_find(module, name);
    if (!callee)
        callee = module_find(module, plain);
    return callee ? callee : module_declare(module, name, declaration->value_type);
}

Symbol *intrinsic_lowered_callee(Module *module, const Symbol *declaration) {
    Context *ctx = module->ctx;
    if (declaration->intrinsic < INTRINSIC_COUNT)
        return NULL;
    Intrinsic intrinsic = intrinsic_get(ctx, declaration->intrinsic);
    if (!intrinsic.lowering.length)
        return NULL;
    ArenaMark mark = arena_mark(&ctx->scratch);
    Symbol *callee = find_lowering(module, &intrinsic, declaration);
    if (!is_declaration_of(callee, declaration->value_type))
        fail_at(ctx, declaration->op, "'%.*s' lowers to '%.*s', which is not a function of type %s",
                STR_ARG(symbol_name(declaration)), STR_ARG(symbol_name(callee)),
                type_text(ctx, declaration->value_type));
    arena_rewind(&ctx->scratch, mark);
    return callee;
}
