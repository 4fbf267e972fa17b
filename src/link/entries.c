// Makes a whole program of the functions that the user names. All else becomes internal.
//
//   define void @saxpy(ptr %x)           =>   define spir_kernel void @saxpy(ptr %x)
//   define spir_kernel void @called()         define internal spir_func void @called()
#include "link/linker.h"

#include "ir/builder.h"
#include "target/decorations.h"

enum { LONGEST_COMPARED = 64, MOST_SUGGESTIONS = 5 };

// How many characters must be added, dropped or changed. Letters of either case are the same.
static uint32_t edit_distance(Str a, Str b) {
    if (a.length > LONGEST_COMPARED || b.length > LONGEST_COMPARED)
        return UINT32_MAX;
    uint32_t row[LONGEST_COMPARED + 1];
    for (uint32_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (uint32_t i = 0; i < a.length; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 0; j < b.length; j++) {
            uint32_t changed = diagonal + ((a.data[i] | 0x20) != (b.data[j] | 0x20));
            diagonal = row[j + 1];
            row[j + 1] = MIN(changed, MIN(row[j], diagonal) + 1);
        }
    }
    return row[b.length];
}

// A mangled name holds the plain one.
static bool is_near_miss(Str name, Str wanted) {
    return str_contains(name, wanted.data) ||
           edit_distance(name, wanted) <= MIN(1 + wanted.length / 4, (size_t)3);
}

static Str list_functions(Linker *k, Str wanted, bool only_near) {
    Text list = {.arena = k->arena};
    uint32_t count = 0;
    FOR_EACH_SYMBOL (symbol, k->module) {
        if (symbol->value_type->kind != TYPE_FUNCTION || !symbol_is_defined(symbol))
            continue;
        if (only_near ? !is_near_miss(symbol_name(symbol), wanted) : symbol_is_local(symbol))
            continue;
        if (count++ == MOST_SUGGESTIONS) {
            text_put(&list, " and others");
            break;
        }
        text_format(&list, "%s'%.*s'", count > 1 ? ", " : "", STR_ARG(symbol_name(symbol)));
    }
    return text_str(&list);
}

static _Noreturn void refuse_missing(Linker *k, Str name) {
    const char *lead = NOTE "names like it: ";
    Str list = list_functions(k, name, true);
    if (!list.length) {
        lead = NOTE "the exported functions: ";
        list = list_functions(k, name, false);
    }
    fail_at(k->ctx, NULL, "there is no function '%.*s' to be an entry point%s%.*s", STR_ARG(name),
            list.length ? lead : "", STR_ARG(list));
}

// Optimisers turn the second of two equal functions into an alias.
static Symbol *function_for_alias(Linker *k, Symbol *alias) {
    Symbol *target = value_as_symbol(&alias->initializer->value);
    Str name = symbol_name(alias);
    if (!target || !symbol_is_function(target))
        return alias;
    adopt_symbol(k, alias);
    symbol_make_internal(alias);
    symbol_rename(alias, arena_format(k->arena, "%.*s.alias", STR_ARG(name)));
    Symbol *function =
        module_add(k->module, OP_FUNC, name, target->value_type, target->address.type->number);
    function->attributes = target->attributes;
    function->op->origin = alias->op->origin;
    function->is_unreached = true;
    Block *entry = function_add_entry(k->ctx, function);
    Builder b = {.ctx = k->ctx, .function = function, .block = entry, .origin = alias->op->origin};
    Op *call = build_call(&b, target, entry->arg_count, (Value *const *)entry->args);
    build_return(&b, op_has_result(call) ? &call->value : NULL);
    return function;
}

static Symbol *find_entry(Linker *k, Str name) {
    Symbol *symbol = module_find(k->module, name);
    if (symbol)
        symbol = resolve_symbol(k, symbol);
    else
        symbol = find_in_libraries(k, attr_string(k->ctx, name));
    if (!symbol)
        refuse_missing(k, name);
    if (symbol->op->code == OP_ALIAS)
        symbol = function_for_alias(k, symbol);
    const char *fault = NULL;
    if (!symbol_is_function(symbol))
        fault = "it is not a function";
    else if (!function_is_defined(symbol))
        fault = "it is only declared";
    else if (symbol->value_type->element->kind != TYPE_VOID)
        fault = "it returns a value" NOTE "store the result through a pointer parameter";
    else if (symbol->value_type->flags & TYPE_IS_VARARG)
        fault = "it is variadic";
    if (fault)
        fail_at(k->ctx, symbol->op, "'%.*s' cannot be an entry point: %s", STR_ARG(name), fault);
    return symbol;
}

// The device starts the kernel that clang wraps a block in.
static void hide(Symbol *symbol) {
    if (symbol_is_function(symbol) && is_kernel(symbol)) {
        if (str_contains(symbol_name(symbol), "_block_invoke"))
            return;
        symbol->convention = CONVENTION_SPIR_FUNC;
    }
    if (symbol_is_function(symbol) && is_hlsl_shader(symbol))
        unmark_hlsl_shader(symbol);
    symbol->comdat = NULL;
    symbol_make_internal(symbol);
}

// LLVM calls it undefined if a call's convention is not its callee's.
static void match_conventions(Module *module) {
    FOR_EACH_SYMBOL (function, module)
        FOR_EACH_BLOCK (block, function_body(function))
            FOR_EACH_OP (op, block)
                if (op->code == OP_CALL && call_callee(op))
                    op_extra(op)->convention = call_callee(op)->convention;
}

void link_choose_entries(Linker *k, uint32_t count, const Str *names) {
    k->is_whole = true;
    forget_reach(k);
    Map chosen = {0};
    for (uint32_t i = 0; i < count; i++) {
        Symbol *entry = find_entry(k, names[i]);
        map_slot(k->arena, &chosen, KEY(entry))->number = true;
        reach_symbol(k, entry);
    }
    FOR_EACH_SYMBOL (symbol, k->module)
        if (is_structor_list(symbol) || name_for_host(symbol))
            reach_symbol(k, symbol);
    link_load_all(k);
    FOR_EACH_SYMBOL (symbol, k->module) {
        if (map_get(&chosen, KEY(symbol)).number) {
            symbol->linkage = LINKAGE_EXTERNAL;
            if (!is_hlsl_shader(symbol))
                symbol->convention = CONVENTION_SPIR_KERNEL;
        } else if (symbol_is_defined(symbol) && symbol->linkage != LINKAGE_APPENDING) {
            hide(symbol);
        }
    }
    if (k->is_for_text)
        match_conventions(k->module);
}
