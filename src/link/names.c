// Which definition a name means, by LLVM's rules of linkage, comdats and appending variables.
#include "link/linker.h"

// Of two symbols with one name the higher wins, and of two equal ones the first.
typedef enum Rank {
    RANK_WEAK_DECLARATION,
    RANK_DECLARATION,
    RANK_AVAILABLE_EXTERNALLY,
    RANK_LOST_COMDAT,
    RANK_LINKONCE,
    RANK_WEAK,
    RANK_COMMON,
    RANK_STRONG,
} Rank;

enum { COMDAT_ANY, COMDAT_EXACT_MATCH, COMDAT_LARGEST, COMDAT_NO_DEDUPLICATE, COMDAT_SAME_SIZE };

static bool is_shared(const Symbol *symbol) {
    return symbol && !symbol_is_local(symbol) && symbol->name->count;
}

static Symbol *symbol_named(const Module *module, const Attr *name) {
    return map_get(&module->symbols, KEY(name)).pointer;
}

static uint64_t size_of(Linker *k, const Symbol *symbol) {
    if (!symbol || symbol->op->code != OP_GLOBAL || !symbol->initializer)
        return 0;
    return layout_size(&k->module->layout, symbol->value_type);
}

// A library's module keeps its table of names, so that the symbol can be asked for again.
void adopt_symbol(Linker *k, Symbol *symbol) {
    Module *program = k->module;
    if (symbol->module == program && symbol->op->block)
        return;
    op_detach(symbol->op);
    block_insert(program->body, NULL, symbol->op);
    if (symbol->module != program)
        symbol->index = program->symbol_count++;
    symbol->module = program;
    if (symbol->intrinsic)
        module_note_intrinsic(program, symbol->intrinsic);
    Symbol *holder = symbol_named(program, symbol->name);
    bool displaces = holder && symbol_is_local(holder) && !symbol_is_local(symbol);
    if (displaces)
        map_slot(&k->ctx->arena, &program->symbols, KEY(symbol->name))->pointer = NULL;
    symbol_rename(symbol, symbol_name(symbol));
    if (displaces)
        symbol_rename(holder, symbol_name(holder));
}

static void replace(Linker *k, Symbol *loser, Symbol *winner) {
    map_slot(k->arena, &k->replacements, KEY(loser))->pointer = winner;
    loser->is_unreached = true;
    if (loser->module == k->module)
        symbol_remove(loser);
}

Symbol *successor_of(const Linker *k, Symbol *symbol) {
    for (Symbol *next; (next = map_get(&k->replacements, KEY(symbol)).pointer);)
        symbol = next;
    return symbol;
}

// ---- Declarations against definitions

// Front ends pass one small aggregate or vector in different ways, and repair_calls converts them.
static bool can_stand_for(Linker *k, Type *a, Type *b) {
    if (a == b)
        return true;
    if (type_is_pointer(a) && type_is_pointer(b))
        return a->number == SPACE_PRIVATE || a->number == SPACE_GENERIC ||
               b->number == SPACE_PRIVATE || b->number == SPACE_GENERIC;
    // Before LLVM 17 a handle was a pointer, which recover_handles makes good.
    if (a->kind == TYPE_TARGET || b->kind == TYPE_TARGET)
        return type_is_pointer(a) || type_is_pointer(b);
    if ((type_traits(k->ctx, a) | type_traits(k->ctx, b)) &
        (HAS_UNSIZED | HAS_SCALABLE | HAS_HANDLE))
        return false;
    bool has_parts =
        type_is_aggregate(a) || type_is_aggregate(b) || type_is_vector(a) || type_is_vector(b);
    return has_parts && layout_size(&k->module->layout, a) == layout_size(&k->module->layout, b);
}

static bool signatures_agree(Linker *k, const Type *declared, const Type *defined) {
    if (declared == defined)
        return true;
    // C's `int f()` says nothing of the parameters.
    bool is_open = declared->flags & TYPE_IS_VARARG && declared->count < defined->count;
    if (declared->count != defined->count && !is_open)
        return false;
    for (uint32_t i = 0; i < declared->count; i++)
        if (!can_stand_for(k, declared->members[i], defined->members[i]))
            return false;
    return declared->element->kind == TYPE_VOID ||
           can_stand_for(k, declared->element, defined->element);
}

static bool symbols_agree(Linker *k, const Symbol *declared, const Symbol *defined) {
    bool is_code = declared->value_type->kind == TYPE_FUNCTION;
    if (is_code != (defined->value_type->kind == TYPE_FUNCTION) ||
        !can_stand_for(k, declared->address.type, defined->address.type))
        return false;
    return !is_code || signatures_agree(k, declared->value_type, defined->value_type);
}

static const char *describe(Linker *k, const Symbol *symbol) {
    const char *type = type_text(k->ctx, symbol->value_type);
    if (symbol->value_type->kind == TYPE_FUNCTION)
        return arena_format(k->arena, "a function of type %s", type).data;
    return arena_format(k->arena, "a variable of type %s in address space %u", type,
                        (unsigned)symbol->address.type->number)
        .data;
}

static _Noreturn void refuse_mismatch(Linker *k, const Symbol *symbol, const Symbol *other) {
    fail_at(k->ctx, symbol->op, "'%.*s' is %s in '%s', but %s in '%s'",
            STR_ARG(symbol_name(symbol)), describe(k, symbol), file_of(k, symbol),
            describe(k, other), file_of(k, other));
}

Attr *address_in_place_of(Linker *k, Symbol *chosen, const Symbol *symbol) {
    Attr *address = &chosen->address;
    if (chosen == symbol)
        return address;
    if (!symbols_agree(k, symbol, chosen))
        refuse_mismatch(k, symbol, chosen);
    if (address->type == symbol->address.type)
        return address;
    Expression cast = {.code = OP_ADDRSPACECAST, .operand_count = 1, .operands = &address};
    return const_expression(k->ctx, symbol->address.type, &cast);
}

// ---- Comdats

static bool wins_comdat(Linker *k, const Comdat *comdat, const Part *part, const Part *owner) {
    const Comdat *first = map_get(&owner->comdats, KEY(comdat->name)).pointer;
    const Symbol *key = symbol_named(part->module, comdat->name);
    const Symbol *held = symbol_named(owner->module, comdat->name);
    uint32_t a = comdat->selection, b = first->selection;
    bool differ = a != b;
    if ((a == COMDAT_ANY || a == COMDAT_LARGEST) && (b == COMDAT_ANY || b == COMDAT_LARGEST))
        return (a == COMDAT_LARGEST || differ) && size_of(k, key) > size_of(k, held);
    if (a == COMDAT_SAME_SIZE)
        differ |= size_of(k, key) != size_of(k, held);
    if (a == COMDAT_EXACT_MATCH && key && held)
        differ |= key->initializer != held->initializer;
    if (differ)
        fail_at(k->ctx, key ? key->op : NULL, "the comdat '%.*s' differs between '%.*s' and '%.*s'",
                STR_ARG(attr_str(comdat->name)), STR_ARG(owner->source.name),
                STR_ARG(part->source.name));
    return false;
}

static void choose_comdats(Linker *k, Part *part) {
    for (uint32_t i = 0; i < part->module->comdats.count; i++) {
        Comdat *comdat = arena_copy(k->arena, &part->module->comdats.items[i], sizeof *comdat);
        map_slot(k->arena, &part->comdats, KEY(comdat->name))->pointer = comdat;
        MapValue *owner = map_slot(k->arena, &k->comdat_owners, KEY(comdat->name));
        if (!owner->pointer && part->module != k->module)
            vec_push(&k->ctx->arena, &k->module->comdats, *comdat);
        if (!owner->pointer || wins_comdat(k, comdat, part, owner->pointer))
            owner->pointer = part;
    }
}

static bool has_lost_comdat(const Linker *k, const Symbol *symbol) {
    if (!symbol || !symbol->comdat)
        return false;
    const Part *part = part_of(k, symbol);
    const Comdat *comdat = map_get(&part->comdats, KEY(symbol->comdat)).pointer;
    return comdat && comdat->selection != COMDAT_NO_DEDUPLICATE &&
           map_get(&k->comdat_owners, KEY(symbol->comdat)).pointer != part;
}

// ---- Appending variables

// A constructor runs only if the symbol that it is for is kept.
static bool is_lost_structor(const Linker *k, const Symbol *list, const Attr *item) {
    return is_structor_list(list) && item->code == ATTR_AGGREGATE && item->count == 3 &&
           has_lost_comdat(k, value_as_symbol(&item->items[2]->value));
}

static void append(Linker *k, Symbol *held, Symbol *added) {
    Context *ctx = k->ctx;
    if (held->linkage != added->linkage)
        fail_at(ctx, added->op, "'%.*s' is appending in only one of '%s' and '%s'",
                STR_ARG(symbol_name(held)), file_of(k, held), file_of(k, added));
    if (held->value_type->kind != TYPE_ARRAY || added->value_type->kind != TYPE_ARRAY ||
        held->value_type->element != added->value_type->element)
        refuse_mismatch(k, added, held);
    VEC(Attr *) items = {0};
    const Symbol *lists[] = {held, added};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint64_t at = 0; at < lists[i]->value_type->number; at++) {
            Attr *item = const_part(ctx, lists[i]->initializer, at);
            if (!item || items.count == LIMIT_APPENDED_ITEMS)
                fail_at(ctx, added->op,
                        "'%.*s' cannot be joined from its parts, of which Spry's "
                        "limit is %d",
                        STR_ARG(symbol_name(held)), LIMIT_APPENDED_ITEMS);
            if (!is_lost_structor(k, held, item))
                vec_push(k->arena, &items, item);
        }
    }
    held->value_type = type_array(ctx, held->value_type->element, items.count);
    held->initializer = const_aggregate(ctx, held->value_type, items.items);
    replace(k, added, held);
}

// ---- Joining the inputs

static Rank rank_of(const Linker *k, const Symbol *symbol) {
    if (!symbol_is_defined(symbol))
        return symbol->linkage == LINKAGE_EXTERN_WEAK ? RANK_WEAK_DECLARATION : RANK_DECLARATION;
    if (has_lost_comdat(k, symbol))
        return RANK_LOST_COMDAT;
    switch (symbol->linkage) {
    case LINKAGE_AVAILABLE_EXTERNALLY:
        return RANK_AVAILABLE_EXTERNALLY;
    case LINKAGE_LINKONCE:
    case LINKAGE_LINKONCE_ODR:
        return RANK_LINKONCE;
    case LINKAGE_WEAK:
    case LINKAGE_WEAK_ODR:
        return RANK_WEAK;
    case LINKAGE_COMMON:
        return RANK_COMMON;
    default:
        return RANK_STRONG;
    }
}

// Builtins are told apart by their types too, so two such declarations may need a symbol each.
static bool are_overloads(Linker *k, const Symbol *a, const Symbol *b) {
    if (symbol_is_defined(a) || symbol_is_defined(b) || a->value_type == b->value_type)
        return false;
    return a->is_intrinsic || (str_starts_with(symbol_name(a), "_Z") && !symbols_agree(k, a, b));
}

static void join_symbol(Linker *k, Symbol *symbol) {
    Symbol *held = is_shared(symbol) ? symbol_named(k->module, symbol->name) : NULL;
    if (!is_shared(held) || are_overloads(k, held, symbol)) {
        adopt_symbol(k, symbol);
        return;
    }
    if ((held->linkage == LINKAGE_APPENDING || symbol->linkage == LINKAGE_APPENDING) &&
        held->initializer && symbol->initializer) {
        append(k, held, symbol);
        return;
    }
    Rank rank = rank_of(k, symbol), held_rank = rank_of(k, held);
    if (rank == RANK_STRONG && held_rank == RANK_STRONG)
        fail_at(k->ctx, symbol->op,
                "'%.*s' is defined in both '%s' and '%s'" NOTE
                "make one of them internal or weak, or give its file as a library",
                STR_ARG(symbol_name(symbol)), file_of(k, held), file_of(k, symbol));
    bool wins = rank > held_rank;
    if (rank == RANK_COMMON && held_rank == RANK_COMMON) {
        wins = size_of(k, symbol) > size_of(k, held);
        held->op->alignment = symbol->op->alignment =
            MAX(held->op->alignment, symbol->op->alignment);
    }
    if (wins) {
        replace(k, held, symbol);
        adopt_symbol(k, symbol);
    } else {
        replace(k, symbol, held);
    }
}

// The first library's wins. It is noted now, since what moves to the program becomes internal
// there.
static void note_export(Linker *k, Symbol *symbol) {
    if (!is_shared(symbol) || !symbol_is_defined(symbol) ||
        symbol->linkage == LINKAGE_AVAILABLE_EXTERNALLY)
        return;
    MapValue *slot = map_slot(k->arena, &k->library_exports, KEY(symbol->name));
    if (!slot->pointer)
        slot->pointer = symbol;
}

Module *link_join(Linker *k) {
    Module *program = k->module;
    if (k->parts.count == 1)
        return program;
    for (uint32_t i = 0; i < k->parts.count; i++)
        if (k->parts.items[i]->role == ROLE_INPUT)
            choose_comdats(k, k->parts.items[i]);
    for (uint32_t i = 1; i < k->parts.count; i++) {
        const Part *part = k->parts.items[i];
        for (Op *op = part->module->body->first, *next; op; op = next) {
            next = op->next;
            if (part->role == ROLE_INPUT || is_structor_list(op->symbol))
                join_symbol(k, op->symbol);
            else if (part->role == ROLE_LIBRARY)
                note_export(k, op->symbol);
        }
        if (part->role != ROLE_INPUT)
            continue;
        merge_metadata(k, part);
        if (part->module->assembly.length)
            program->assembly = arena_format(&k->ctx->arena, "%.*s%.*s", STR_ARG(program->assembly),
                                             STR_ARG(part->module->assembly));
    }
    FOR_EACH_SYMBOL (symbol, program)
        if (is_shared(symbol) && rank_of(k, symbol) > RANK_AVAILABLE_EXTERNALLY)
            map_slot(k->arena, &k->definitions, KEY(symbol->name))->pointer = symbol;
    return program;
}

// ---- Libraries

Symbol *find_in_libraries(Linker *k, Attr *name) {
    return map_get(&k->library_exports, KEY(name)).pointer;
}

// The definition in an input, or else in the first of the user's libraries that has one; or null.
static Symbol *find_definition(Linker *k, Attr *name) {
    Symbol *symbol = map_get(&k->definitions, KEY(name)).pointer;
    return symbol ? symbol : find_in_libraries(k, name);
}

Symbol *resolve_symbol(Linker *k, Symbol *symbol) {
    symbol = successor_of(k, symbol);
    if (!is_shared(symbol))
        return symbol;
    // The program's own names mean nothing to a library that its author never asked for.
    bool is_built_in = part_of(k, symbol)->role == ROLE_BUILT_IN;
    Symbol *chosen = (is_built_in ? find_in_libraries : find_definition)(k, symbol->name);
    Symbol *held = symbol_named(k->module, symbol->name);
    bool is_declared = held && held != symbol && !symbol_is_defined(held);
    if (chosen && is_declared)
        replace(k, held, chosen);
    else if (is_declared && !symbol_is_defined(symbol) && !are_overloads(k, held, symbol))
        chosen = held;
    if (!chosen || chosen == symbol)
        return symbol;
    replace(k, symbol, chosen);
    return chosen;
}
