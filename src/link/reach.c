// The worklist of what the entry points and exports reach. Nothing else is read, so nothing else
// can cause an error or need a capability. Blocks that no branch leads to are dropped likewise.
//
// A lone input is followed as it streams: a definition that is not reached when its turn comes
// leaves the module, and returns at the end if a later function refers to it.
#include "link/linker.h"

#include "intrinsics/intrinsics.h"
#include "ir/rewrite/cleanup.h"
#include "target/decorations.h"

// Bodies are kept up to this size, so that a small module is not read twice.
enum { MOST_HELD_VALUES = 1 << 13 };

// ---- Following references

void reach_symbol(Linker *k, Symbol *symbol) {
    bool is_foreign = symbol->module != k->module;
    if (!symbol->is_unreached && !is_foreign)
        return;
    if (is_foreign && part_of(k, symbol)->role != ROLE_INPUT && symbol_is_defined(symbol)) {
        part_of(k, symbol)->is_reached = true;
        symbol->comdat = NULL;
        // It must not push aside a name of the program's, nor be exported.
        symbol_make_internal(symbol);
    }
    k->awaited -= k->awaited && !is_foreign && symbol_is_defined(symbol);
    adopt_symbol(k, symbol);
    symbol->is_unreached = false;
    symbol->reached_from = k->user;
    bool has_body = symbol_is_function(symbol) && function_is_defined(symbol);
    Worklist *list = has_body ? &k->functions : &k->variables;
    vec_push(k->arena, &list->symbols, symbol);
}

static Attr *follow_address(Linker *k, Symbol *symbol) {
    // Loading a body may declare one, which starts as reached without having been followed.
    if (symbol->intrinsic >= INTRINSIC_COUNT && !symbol->reached_from)
        symbol->is_unreached = true;
    if (!symbol->is_unreached && symbol->module == k->module)
        return &symbol->address;
    Symbol *chosen = k->parts.count > 1 ? resolve_symbol(k, symbol) : symbol;
    if (k->is_whole && chosen->linkage == LINKAGE_EXTERN_WEAK && symbol->linkage == chosen->linkage)
        return const_zero(k->ctx, symbol->address.type);
    reach_symbol(k, chosen);
    return address_in_place_of(k, chosen, symbol);
}

// Returns it with the symbols that won.
static Attr *follow_constant(Linker *k, Attr *constant) {
    if (!constant || !(constant->flags & HAS_ADDRESS))
        return constant;
    Symbol *symbol = value_as_symbol(&constant->value);
    if (symbol) {
        k->takes_function_addresses |= symbol->value_type->kind == TYPE_FUNCTION;
        return follow_address(k, symbol);
    }
    Attr *result = map_get(&k->constants, KEY(constant)).pointer;
    if (result)
        return result;
    Attr **items = NULL;
    for (uint32_t i = 0; i < constant->count; i++) {
        Attr *item = follow_constant(k, constant->items[i]);
        if (item != constant->items[i] && !items)
            items = arena_copy(k->arena, constant->items, constant->count * sizeof *items);
        if (items)
            items[i] = item;
    }
    if (!items)
        result = constant;
    else if (constant->code == ATTR_AGGREGATE)
        result = const_aggregate(k->ctx, constant->type, items);
    else
        result = attr_with_items(k->ctx, constant->code, constant->type, constant->number,
                                 constant->count, items);
    return map_slot(k->arena, &k->constants, KEY(constant))->pointer = result;
}

static void follow_use(Use *use, void *linker) {
    Linker *k = linker;
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    bool is_callee = attr_is(constant, ATTR_ADDRESS) && use == use->user->operands &&
                     op_info(use->user)->shape == SHAPE_CALL;
    Attr *result =
        is_callee ? follow_address(k, value_as_symbol(use->value)) : follow_constant(k, constant);
    if (result == constant)
        return;
    k->has_changed_body = true;
    use_set(use, &result->value);
    function_note_op(k->ctx, k->user, use->user);
}

// An intrinsic's record may name the function that takes its calls.
static void follow_variables(Linker *k) {
    while (k->variables.done < k->variables.symbols.count) {
        Symbol *symbol = k->user = k->variables.symbols.items[k->variables.done++];
        symbol->initializer = follow_constant(k, symbol->initializer);
        if (symbol->intrinsic < INTRINSIC_COUNT || k->is_for_text)
            continue;
        Symbol *callee = intrinsic_lowered_callee(k->module, symbol);
        if (!callee)
            continue;
        callee->is_unreached |= !function_is_defined(callee);
        follow_address(k, callee);
    }
}

// Most functions use no address but their callees', and most of those are reached already.
static void follow_callees(Linker *k, const Block *block) {
    FOR_EACH_OP (op, block) {
        if (op->code != OP_CALL)
            continue;
        const Symbol *callee = value_as_symbol(op->operands[0].value);
        if (!callee || !callee->reached_from || callee->is_unreached)
            follow_use(&op->operands[0], k);
    }
    if (block->last->code == OP_INVOKE || block->last->code == OP_CALLBR)
        follow_use(&block->last->operands[0], k);
}

static void follow_operands(Linker *k, const Block *block) {
    for (Op *op = block->first; op != block->last; op = op->next)
        for (Use *use = op->operands, *end = use + op->operand_count; use < end; use++)
            if (use->value && use->value->value_kind == VALUE_CONSTANT &&
                use->value->flags & HAS_ADDRESS)
                follow_use(use, k);
    visit_uses(block->last, follow_use, k);
}

static void follow_body(Linker *k, Symbol *function) {
    k->user = function;
    FOR_EACH_BLOCK (block, function_body(function)) {
        if (function->traits & HAS_ADDRESS)
            follow_operands(k, block);
        else
            follow_callees(k, block);
    }
    if (k->is_for_text) {
        function->personality = follow_constant(k, function->personality);
        function->prefix = follow_constant(k, function->prefix);
        function->prologue = follow_constant(k, function->prologue);
    }
    follow_variables(k);
}

// In text, a blockaddress counts on the blocks' positions.
void link_load(Linker *k, Symbol *function) {
    load_from_part(k, function);
    if (!k->is_for_text && function_body(function)->first)
        remove_unreachable_blocks(function);
}

static Symbol *take_function(Linker *k) {
    follow_variables(k);
    if (k->functions.done == k->functions.symbols.count)
        return NULL;
    return k->functions.symbols.items[k->functions.done++];
}

void follow_all(Linker *k) {
    for (Symbol *function; (function = take_function(k));) {
        link_load(k, function);
        follow_body(k, function);
    }
}

// ---- Where it starts

void forget_reach(Linker *k) {
    k->functions.symbols.count = k->functions.done = 0;
    k->variables.symbols.count = k->variables.done = 0;
    k->constants = (Map){0};
    k->user = NULL;
    k->awaited = 0;
    k->is_known = k->is_loaded = k->takes_function_addresses = false;
    FOR_EACH_SYMBOL (symbol, k->module) {
        symbol->is_unreached = true;
        k->awaited += symbol_is_defined(symbol);
    }
}

// Whoever needs a linkonce definition has a copy, unless the module is there only to supply them.
static bool is_export(const Symbol *symbol, bool has_entry_point) {
    if (symbol->linkage == LINKAGE_LINKONCE || symbol->linkage == LINKAGE_LINKONCE_ODR)
        return !has_entry_point;
    return symbol_is_defined(symbol) && !symbol_is_local(symbol) &&
           symbol->linkage != LINKAGE_AVAILABLE_EXTERNALLY;
}

static void reach_roots(Linker *k, bool has_constructors) {
    forget_reach(k);
    bool has_entry_point = next_entry_point(k->module->body->first);
    FOR_EACH_SYMBOL (symbol, k->module) {
        bool is_root = k->has_exports && is_export(symbol, has_entry_point);
        if (is_structor_list(symbol))
            is_root = has_constructors;
        if (k->is_for_text)
            is_root = symbol_is_defined(symbol) && symbol->linkage != LINKAGE_AVAILABLE_EXTERNALLY;
        if (is_root || symbol->entry_point || name_for_host(symbol))
            reach_symbol(k, symbol);
    }
}

// Whether a pass might refuse or replace it, or look for its callee, before its uses are known.
static bool is_unusual(Linker *k, const Symbol *symbol) {
    enum { ODD = HAS_ODD_INTEGER | HAS_ODD_FLOAT | HAS_SCALABLE | HAS_OPAQUE | HAS_FOREIGN };
    if (symbol_is_function(symbol) && symbol->is_intrinsic)
        return symbol->intrinsic >= INTRINSIC_COUNT;
    if (type_traits(k->ctx, symbol->value_type) & ODD)
        return true;
    if (symbol_is_function(symbol))
        return symbol->prefix || symbol->prologue;
    uint64_t space = symbol->address.type->number;
    return symbol->op->code != OP_GLOBAL || space == SPACE_PRIVATE || space == SPACE_GENERIC ||
           symbol->thread_local_mode || symbol->section ||
           (symbol->initializer && symbol->initializer->flags & HAS_EXPRESSION);
}

void link_start(Linker *k, bool has_exports) {
    if (k->is_whole)
        return;
    k->has_exports = has_exports;
    reach_roots(k, true);
    follow_variables(k);
    bool needs_survey = k->parts.count > 1;
    FOR_EACH_SYMBOL (symbol, k->module)
        needs_survey |= symbol->is_unreached && is_unusual(k, symbol);
    if (!has_exports || k->module->bodies_add_symbols || k->is_for_text)
        link_load_all(k);
    else if (needs_survey)
        link_survey(k, NULL, NULL);
}

// ---- All at once

static void drop_unreached_symbols(Linker *k) {
    FOR_EACH_SYMBOL (symbol, k->module)
        if (symbol->is_unreached)
            symbol_remove(symbol);
    k->awaited = 0;
    k->is_known = true;
}

static void settle_metadata(Linker *k) {
    for (uint32_t i = 1; i < k->parts.count; i++)
        if (k->parts.items[i]->role == ROLE_LIBRARY && k->parts.items[i]->is_reached)
            merge_metadata(k, k->parts.items[i]);
    if (k->parts.count > 1 || k->is_for_text)
        mend_metadata(k);
}

void link_load_all(Linker *k) {
    if (k->is_loaded)
        return;
    follow_all(k);
    drop_unreached_symbols(k);
    FOR_EACH_SYMBOL (function, k->module)
        if (function->pending_body)
            link_load(k, function);
    k->is_loaded = true;
    settle_metadata(k);
}

bool link_takes_function_addresses(const Linker *k) {
    return k->takes_function_addresses;
}

void link_drop_unreached(Linker *k) {
    link_load_all(k);
    reach_roots(k, false);
    link_load_all(k);
}

// ---- One function at a time

// Follows a body, and leaves it pending. Its warnings come when it is read again.
static void peek_at_body(Linker *k, Symbol *function, BodyVisitor *visit, void *argument) {
    Host *host = k->ctx->host;
    uint64_t place = function->pending_body;
    bool had_attachments = function->op->attachments;
    uint32_t repeated = host->repeated_warnings;
    host->repeated_warnings = UINT32_MAX;
    ArenaMark mark = stream_begin(function);
    host->repeated_warnings = repeated;
    remove_unreachable_blocks(function);
    follow_body(k, function);
    if (visit)
        visit(argument, function);
    stream_end(function, mark);
    function_reset_summary(function);
    function->body_discarded = false;
    function->pending_body = place;
    if (!had_attachments)
        function->op->attachments = NULL;
}

// Follows a body, and keeps it unless enough are kept and a second reading would give the same.
static void look_at_body(Linker *k, Symbol *function, BodyVisitor *visit, void *argument) {
    if (function->pending_body && function->home == k->module &&
        k->held_values > MOST_HELD_VALUES) {
        k->has_changed_body = false;
        peek_at_body(k, function, visit, argument);
        if (!k->has_changed_body)
            return;
    }
    link_load(k, function);
    follow_body(k, function);
    k->held_values += function->value_count;
}

void link_survey(Linker *k, BodyVisitor *visit, void *argument) {
    if (k->is_loaded)
        return;
    k->functions.done = 0;
    for (Symbol *function; (function = take_function(k));)
        look_at_body(k, function, visit, argument);
    drop_unreached_symbols(k);
    settle_metadata(k);
}

static bool holds_so_far(Linker *k, bool (*test)(void *), void *argument) {
    ArenaMark mark = arena_mark(&k->ctx->scratch);
    VEC(Symbol *) all = {0};
    FOR_EACH_SYMBOL (symbol, k->module)
        vec_push(&k->ctx->scratch, &all, symbol);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->is_unreached)
            op_detach(all.items[i]->op);
    bool holds = test(argument);
    for (uint32_t i = 0; i < all.count; i++) {
        op_detach(all.items[i]->op);
        block_insert(k->module->body, NULL, all.items[i]->op);
    }
    arena_rewind(&k->ctx->scratch, mark);
    return holds;
}

bool link_holds_for_reached(Linker *k, bool (*test)(void *), void *argument) {
    if (k->is_known)
        return true;
    for (uint32_t count = 1;; count++) {
        if (is_power_of_two(count) && holds_so_far(k, test, argument))
            return true;
        Symbol *function = take_function(k);
        if (!function)
            break;
        look_at_body(k, function, NULL, NULL);
    }
    drop_unreached_symbols(k);
    return test(argument);
}

// A declaration stays, since a pass may look it up by name.
Symbol *link_next_function(Linker *k, const Symbol *previous) {
    for (Op *op = previous ? previous->op->next : k->module->body->first; op; op = op->next) {
        Symbol *symbol = op->symbol;
        if (!symbol_is_defined(symbol))
            continue;
        if (symbol->is_unreached)
            symbol_remove(symbol);
        else if (symbol_is_function(symbol))
            return symbol;
    }
    return NULL;
}

ArenaMark link_stream(Linker *k, Symbol *function) {
    ArenaMark mark = stream_begin(function);
    if (!k->is_loaded)
        remove_unreachable_blocks(function);
    if (k->awaited)
        follow_body(k, function);
    return mark;
}
