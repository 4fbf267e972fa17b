// Makes a function's address a number, and an indirect call a choice among the functions that it
// may reach: those of its type whose address is taken, and for a virtual call only those in its
// slot of a table. A function counts only once a call may reach it, so the rest are dropped.
//
//   store ptr @f, ptr %at     =>   store ptr inttoptr (i64 16 to ptr), ptr %at
//   call void %p(i32 %x)           call void @choose(i32 %x, ptr %p)      ; a switch over %p
#include "ir/analysis/gep.h"
#include "lower/program/program.h"

enum {
    NUMBER_STEP = 16, // C++ and others keep flags in an address's low bits
    ANY_SLOT = -1,
    LAST_SLOT = 1024, // each slot has a choice of its own, so their number is bounded
};

// A place where a function's address is: a slot is an offset from a virtual table's address.
typedef struct Candidate {
    Symbol *function;
    int64_t slot;
} Candidate;

// The indirect calls of one type and slot.
typedef struct Choice {
    int64_t slot;
    VEC(Op *) calls;
    Symbols callees;
    Map has_callee;
} Choice;

typedef struct Family {
    Type *type;
    VEC(Candidate) candidates;
    VEC(Choice *) choices;
} Family;

typedef struct Survey {
    Lowering *l;
    Arena *arena;
    Map seen;
    Symbols work;
    Map families_by_type;
    VEC(Family *) families;
    Map numbers;   // by function
    Map addresses; // from a symbol to the constant that stands for it
    uint64_t last_number;
    bool has_virtual_tables;
} Survey;

bool has_function_pointers(const Lowering *l) {
    return l->is_whole_program && link_takes_function_addresses(l->linker);
}

static void reach(Survey *s, Symbol *symbol) {
    if (!map_slot(s->arena, &s->seen, KEY(symbol))->number++)
        vec_push(s->arena, &s->work, symbol);
}

static Family *family_of(Survey *s, Type *type) {
    MapValue *slot = map_slot(s->arena, &s->families_by_type, KEY(type));
    if (!slot->pointer) {
        Family *family = slot->pointer = NEW(s->arena, Family);
        family->type = type;
        vec_push(s->arena, &s->families, family);
    }
    return slot->pointer;
}

static void offer(Survey *s, Choice *choice, Candidate candidate) {
    if (choice->slot != ANY_SLOT && candidate.slot != ANY_SLOT && choice->slot != candidate.slot)
        return;
    if (map_slot(s->arena, &choice->has_callee, KEY(candidate.function))->number++)
        return;
    vec_push(s->arena, &choice->callees, candidate.function);
    reach(s, candidate.function);
}

// ---- Addresses

static void set_address(Survey *s, Symbol *symbol, Attr *address) {
    map_slot(s->l->arena, &s->addresses, KEY(symbol))->pointer = address;
}

// Logical pointers are never numbers, but may be offsets from null.
static Attr *number_as_pointer(const Lowering *l, uint64_t number, Type *type) {
    Context *ctx = l->ctx;
    Attr *operands[] = {const_zero(ctx, type),
                        const_int(ctx, type_integer(ctx, l->target->pointer_bits), number)};
    Expression cast = {OP_INTTOPTR, .operand_count = 1, &operands[1]};
    Expression gep = {OP_GEP, .operand_count = 2, operands, attr_type(ctx, ctx->i8)};
    return const_expression(ctx, type, target_has(l->target, LOGICAL_POINTERS) ? &gep : &cast);
}

// `symbol` is the function, or an alias of it.
static void note_function_address(Survey *s, Symbol *symbol, Symbol *function, int64_t slot) {
    // The device's queue takes a block's function, and lower_closures follows the rest.
    if (str_contains(symbol_name(function), "_block_invoke")) {
        reach(s, function);
        return;
    }
    MapValue *number = map_slot(s->arena, &s->numbers, KEY(function));
    if (!number->number)
        number->number = s->last_number += NUMBER_STEP;
    set_address(s, symbol, number_as_pointer(s->l, number->number, symbol->address.type));
    // A call that finds no callee traps.
    if (is_missing_panic(s->l, function))
        return;
    Family *family = family_of(s, function->value_type);
    Candidate candidate = {function, slot};
    vec_push(s->arena, &family->candidates, candidate);
    for (uint32_t i = 0; i < family->choices.count; i++)
        offer(s, family->choices.items[i], candidate);
}

static void note_constant(Survey *s, Attr *constant, int64_t slot) {
    if (!constant || !(constant->flags & HAS_ADDRESS))
        return;
    Symbol *symbol = value_as_symbol(&constant->value);
    Symbol *function = symbol ? resolved_function(constant) : NULL;
    if (function) {
        note_function_address(s, symbol, function, slot);
    } else if (symbol && !symbol_is_defined(symbol) &&
               str_starts_with(symbol_name(symbol), "_ZTVN10__cxxabiv1")) {
        // Only the C++ library looks at the class of a type_info.
        set_address(s, symbol, const_zero(s->l->ctx, constant->type));
    } else if (symbol) {
        reach(s, symbol);
    } else if (slot != ANY_SLOT || !map_slot(s->arena, &s->seen, KEY(constant))->number++) {
        for (uint32_t i = 0; i < constant->count; i++)
            note_constant(s, constant->items[i],
                          constant->code == ATTR_EXPRESSION ? slot : ANY_SLOT);
    }
}

// The functions of a C++ table come last, and the first of them is at its address.
static void note_class_table(Survey *s, Attr *table) {
    int64_t slot = 0;
    bool has_started = false, follows_type = false;
    for (uint32_t i = 0; i < table->count; i++) {
        Attr *item = table->items[i];
        bool is_function = resolved_function(item) != NULL;
        bool follows_null = i && const_is_zero(table->items[i - 1]);
        // Without a type_info, two nulls come first, and more only for an unused function.
        if (is_function && !has_started && !follows_type && (i != 2 || !follows_null))
            slot = ANY_SLOT;
        has_started |= is_function;
        follows_type = !is_function && item->flags & HAS_ADDRESS;
        note_constant(s, item, is_function ? slot : ANY_SLOT);
        if (has_started && slot != ANY_SLOT)
            slot += (int64_t)layout_size(&s->l->module->layout, item->type);
    }
}

static bool is_virtual_table(const Symbol *symbol) {
    Str name = symbol_name(symbol);
    return symbol->is_constant && attr_is(symbol->initializer, ATTR_AGGREGATE) &&
           (str_starts_with(name, "_ZTV") || str_starts_with(name, "vtable."));
}

// C++ has a table for each base class. Rust has one, whose address is its start.
static void note_virtual_table(Survey *s, const Symbol *variable) {
    const Attr *table = variable->initializer;
    bool is_rusts = str_starts_with(symbol_name(variable), "vtable.");
    for (uint32_t i = 0; i < table->count; i++) {
        if (is_rusts)
            note_constant(s, table->items[i],
                          (int64_t)layout_offset(&s->l->module->layout, table->type, i));
        else if (attr_is(table->items[i], ATTR_AGGREGATE))
            note_class_table(s, table->items[i]);
        else
            note_constant(s, table->items[i], ANY_SLOT);
    }
}

// ---- Calls

// Clang loads a table's address just before it uses it, and rustc marks a load from a table.
static int64_t slot_of(Survey *s, Value *callee) {
    Op *load = value_defined_by(callee, OP_LOAD), *gep;
    if (!load || !s->has_virtual_tables)
        return ANY_SLOT;
    Value *table = op_operand(load, 0);
    uint64_t offset = 0;
    if ((gep = value_defined_by(table, OP_GEP))) {
        if (!gep_add_offset(&s->l->module->layout, gep, &offset) || offset > LAST_SLOT)
            return ANY_SLOT;
        table = op_operand(gep, 0);
    }
    bool is_marked = op_attachment(load, "!invariant.load") && offset &&
                     !value_defined_by(table, OP_GEP) && !value_as_constant(table);
    return is_marked || value_defined_by(table, OP_LOAD) ? (int64_t)offset : ANY_SLOT;
}

static void note_indirect_call(Survey *s, Op *call) {
    // Old C calls a function of no prototype as if it were variadic.
    const Type *type = call->function_type;
    if (call_arg_count(call) != type->count)
        return;
    Family *family =
        family_of(s, type_function(s->l->ctx, type->element, type->count, type->members, false));
    int64_t slot = slot_of(s, op_operand(call, 0));
    Choice *choice = NULL;
    for (uint32_t i = 0; i < family->choices.count && !choice; i++)
        if (family->choices.items[i]->slot == slot)
            choice = family->choices.items[i];
    if (!choice) {
        choice = NEW(s->arena, Choice);
        choice->slot = slot;
        vec_push(s->arena, &family->choices, choice);
        for (uint32_t i = 0; i < family->candidates.count; i++)
            offer(s, choice, family->candidates.items[i]);
    }
    vec_push(s->arena, &choice->calls, call);
}

static void note_use(Use *use, void *survey) {
    Survey *s = survey;
    Op *op = use->user;
    if (op->code == OP_CALL && use == op->operands) {
        Symbol *callee = resolved_callee(op);
        if (callee) {
            use_set(use, symbol_value(callee));
            function_note_op(s->l->ctx, op_parent(op)->symbol, op);
            reach(s, callee);
            return;
        }
        if (!value_as(use->value, ATTR_INLINE_ASM))
            note_indirect_call(s, op);
    }
    if (use->value && op->code != OP_DEBUG)
        note_constant(s, value_as_constant(use->value), ANY_SLOT);
}

// ---- Choosing

static Block *build_case(Builder *b, Symbol *callee) {
    const Block *entry = function_body(b->function)->first;
    Block *block = build_block(b);
    builder_move_to_end(b, block);
    Op *call = build_call(b, callee, entry->arg_count - 1, (Value *const *)entry->args);
    op_extra(call)->attributes = callee->attributes;
    build_return(b, op_has_result(call) ? &call->value : NULL);
    return block;
}

static Symbol *add_chooser(Survey *s, const Type *called, const Choice *choice) {
    Context *ctx = s->l->ctx;
    const Op *model = choice->calls.items[0];
    Type *type = with_extra_param(s->l, called, ctx->i32);
    Symbol *chooser = module_add(s->l->module, OP_FUNC, STR("indirect_call"), type,
                                 s->l->module->layout.program_space);
    chooser->linkage = LINKAGE_INTERNAL;
    chooser->convention = CONVENTION_SPIR_FUNC;
    chooser->op->origin = model->origin;
    Block *entry = function_add_entry(ctx, chooser);
    Builder b = {.ctx = ctx, .function = chooser, .block = entry, .origin = model->origin};
    Value *number = &entry->args[called->count]->value;
    Op *jump = build_op(&b, OP_SWITCH, ctx->void_type, NULL, 1, &number);
    op_add_edges(ctx, jump, 1 + choice->callees.count);
    for (uint32_t i = 0; i < choice->callees.count; i++) {
        Symbol *callee = choice->callees.items[i];
        op_edge(jump, 1 + i)->label =
            const_int(ctx, ctx->i32, map_get(&s->numbers, KEY(callee)).number);
        edge_set_target(op_edge(jump, 1 + i), build_case(&b, callee));
    }
    builder_move_to_end(&b, build_block(&b));
    edge_set_target(op_edge(jump, 0), b.block);
    build_trap(&b);
    return chooser;
}

static void replace_calls(Survey *s, const Type *type, const Choice *choice) {
    Symbol *chooser = add_chooser(s, type, choice);
    for (uint32_t i = 0; i < choice->calls.count; i++) {
        Op *call = choice->calls.items[i];
        Builder b = builder_before(op_parent(call)->symbol, call);
        Value *number = build_cast(&b, OP_PTRTOINT, op_operand(call, 0), b.ctx->i32);
        call_with_extra_arg(s->l, call, chooser, number);
        op_extra(call)->attributes = NULL;
        op_extra(call)->convention = chooser->convention;
    }
}

void lower_function_pointers(Lowering *l) {
    Survey s = {l, arena_open(l->ctx->host)};
    FOR_EACH_SYMBOL (symbol, l->module)
        s.has_virtual_tables |= is_virtual_table(symbol);
    FOR_EACH_ENTRY_POINT (entry, l->module)
        reach(&s, entry);
    while (s.work.count) {
        Symbol *symbol = vec_pop(&s.work);
        if (is_virtual_table(symbol))
            note_virtual_table(&s, symbol);
        else
            note_constant(&s, symbol->initializer, ANY_SLOT);
        FOR_EACH_BLOCK (block, function_body(symbol))
            FOR_EACH_OP (op, block)
                visit_uses(op, note_use, &s);
    }
    for (uint32_t i = 0; i < s.families.count; i++) {
        const Family *family = s.families.items[i];
        for (uint32_t k = 0; k < family->choices.count; k++)
            replace_calls(&s, family->type, family->choices.items[k]);
    }
    replace_constants(l, &s.addresses);
    arena_close(s.arena);
    link_drop_unreached(l->linker);
}
