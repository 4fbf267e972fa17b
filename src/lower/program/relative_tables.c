// SPIR-V cannot take the distance between two variables in an initialiser, as a table of relative
// pointers does. So the tables and their targets become parts of one variable, where it is known.
//
//   @a = constant i8 7                               =>   @pool = constant <{ i32, i8 }>
//   @table = constant i32 trunc (@a - @table)                              <{ i32 4, i8 7 }>
#include "ir/analysis/gep.h"
#include "lower/expand/expansion.h"
#include "lower/program/program.h"
#include "target/shader.h"

typedef struct End {
    Symbol *variable;
    uint64_t offset;
} End;

typedef struct Pool {
    Lowering *l;
    Layout *layout;
    VEC(Attr *) parts;
    Symbols members;
    Map offsets; // one more than each member's
    uint64_t size, alignment;
} Pool;

// Zero if the constant is something else.
static Expression expression_of(const Attr *constant, Opcode code) {
    if (attr_is(constant, ATTR_EXPRESSION) && const_as_expression(constant).code == code)
        return const_as_expression(constant);
    return (Expression){0};
}

static bool find_end(const Lowering *l, const Attr *number, End *end) {
    Expression cast = expression_of(number, OP_PTRTOINT), gep;
    if (!cast.operand_count)
        return false;
    Attr *pointer = cast.operands[0];
    end->offset = 0;
    for (; (gep = expression_of(pointer, OP_GEP)).operand_count; pointer = gep.operands[0])
        if (!const_gep_add_offset(&l->module->layout, &gep, &end->offset))
            return false;
    const Symbol *variable = end->variable = value_as_symbol(&pointer->value);
    return variable && variable->op->code == OP_GLOBAL && variable->initializer &&
           variable->address.type->number == SPACE_PRIVATE &&
           (l->is_whole_program || symbol_is_local(variable));
}

static bool is_distance(const Lowering *l, const Attr *constant, End ends[2]) {
    Expression cut = expression_of(constant, OP_TRUNC);
    Expression sub = expression_of(cut.operand_count ? cut.operands[0] : constant, OP_SUB);
    return sub.operand_count && find_end(l, sub.operands[0], &ends[0]) &&
           find_end(l, sub.operands[1], &ends[1]);
}

static uint32_t entry_count(const Symbol *symbol) {
    const Attr *table = symbol->initializer;
    return attr_is(table, ATTR_AGGREGATE) && table->flags & HAS_EXPRESSION ? table->count : 0;
}

bool has_relative_tables(const Lowering *l) {
    End ends[2];
    FOR_EACH_SYMBOL (symbol, l->module)
        for (uint32_t i = 0; i < entry_count(symbol); i++)
            if (is_distance(l, symbol->initializer->items[i], ends))
                return true;
    return false;
}

// Adds the variable if it is new.
static uint64_t offset_in_pool(Pool *p, Symbol *variable) {
    MapValue *offset = map_slot(p->l->arena, &p->offsets, KEY(variable));
    if (offset->number)
        return offset->number - 1;
    uint64_t alignment =
        MAX(op_alignment(variable->op), layout_alignment(p->layout, variable->value_type));
    uint64_t start = align_up(p->size, alignment);
    offset->number = start + 1;
    if (start > p->size)
        vec_push(p->l->arena, &p->parts,
                 const_zero(p->l->ctx, type_array(p->l->ctx, p->l->ctx->i8, start - p->size)));
    vec_push(p->l->arena, &p->parts, variable->initializer);
    vec_push(p->l->arena, &p->members, variable);
    p->alignment = MAX(p->alignment, alignment);
    p->size = start + layout_size(p->layout, variable->value_type);
    return start;
}

static Symbol *add_pool(Pool *p) {
    Context *ctx = p->l->ctx;
    Type **types = NEW_ARRAY(p->l->arena, Type *, p->parts.count);
    for (uint32_t i = 0; i < p->parts.count; i++)
        types[i] = p->parts.items[i]->type;
    Type *type = type_struct(ctx, p->parts.count, types, true);
    Symbol *pool = module_add(p->l->module, OP_GLOBAL, STR("spry.pool"), type, SPACE_PRIVATE);
    pool->linkage = LINKAGE_INTERNAL;
    pool->initializer = const_aggregate(ctx, type, p->parts.items);
    pool->is_constant = true;
    op_set_alignment(pool->op, p->alignment);
    return pool;
}

// As plain arithmetic, which the passes that follow pointers understand.
static void expand_loads(Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (called_intrinsic(op) != INTRINSIC_load_relative)
                continue;
            Builder b = builder_before(function, op);
            Expansion x = {.b = &b, .op = op};
            x.args = (Value *[]){call_arg(op, 0), call_arg(op, 1)};
            op_replace(b.ctx, op, expand_load_relative(&x));
        }
    }
}

void pool_relative_tables(Lowering *l) {
    Pool p = {l, &l->module->layout};
    Map replacements = {0};
    End ends[2];
    FOR_EACH_SYMBOL (symbol, l->module) {
        for (uint32_t i = 0; i < entry_count(symbol); i++) {
            Attr *entry = symbol->initializer->items[i];
            if (!is_distance(l, entry, ends))
                continue;
            uint64_t from = offset_in_pool(&p, ends[1].variable) + ends[1].offset;
            uint64_t to = offset_in_pool(&p, ends[0].variable) + ends[0].offset;
            map_slot(l->arena, &replacements, KEY(entry))->pointer =
                const_int(l->ctx, entry->type, to - from);
        }
    }
    Symbol *pool = add_pool(&p);
    for (uint32_t i = 0; i < p.members.count; i++) {
        Symbol *member = p.members.items[i];
        Attr *operands[] = {&pool->address,
                            const_int(l->ctx, l->ctx->i32, offset_in_pool(&p, member))};
        Expression gep = {OP_GEP, .operand_count = 2, operands, attr_type(l->ctx, l->ctx->i8)};
        map_slot(l->arena, &replacements, KEY(member))->pointer =
            const_expression(l->ctx, member->address.type, &gep);
        pool->is_constant &= member->is_constant;
        symbol_remove(member);
    }
    replace_constants(l, &replacements);
    FOR_EACH_BODY (function, l->module)
        if (function_may_call(function, INTRINSIC_load_relative))
            expand_loads(function);
}
