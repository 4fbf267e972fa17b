// Interval arithmetic on demand. No flag is trusted: a result that may wrap may be anything. A
// search has a fixed number of steps, which bounds its cost and ends cycles.
#include "lower/ranges.h"

#include "target/target.h"

enum { MOST_STEPS = 128, MOST_DEPTH = 10, MOST_FACTS = 16, MOST_DOMINATORS = 24, TEST_DEPTH = 3 };

// How two numbers may be ordered, as a set.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNEQUAL = LESS | GREATER, ANY_ORDER = 7 };

// A comparison that is known to hold.
typedef struct Fact {
    Value *left, *right;
    uint8_t orders;
    bool is_signed;
} Fact;

typedef struct Facts {
    Fact items[MOST_FACTS];
    uint32_t count;
} Facts;

typedef struct Search {
    const Dominators *tree;
    uint32_t steps, depth;
} Search;

static Range range_of(Search *s, const Facts *facts, Value *value);

static Range whole_range(const Type *type) {
    int64_t most = (int64_t)low_bits_mask(type->number - 1);
    return (Range){-most - 1, most};
}

// ---- Facts

static void add_facts(Facts *facts, Value *condition, bool holds, uint32_t depth) {
    // From ICMP_EQ on.
    static const uint8_t orders[] = {EQUAL, UNEQUAL,      GREATER, GREATER | EQUAL,
                                     LESS,  LESS | EQUAL, GREATER, GREATER | EQUAL,
                                     LESS,  LESS | EQUAL};
    const Op *op = depth ? value_as_op(condition) : NULL;
    if (!op)
        return;
    if (op->code == OP_ICMP && facts->count < MOST_FACTS)
        facts->items[facts->count++] =
            (Fact){op_operand(op, 0), op_operand(op, 1),
                   orders[op->mode - ICMP_EQ] ^ (holds ? 0 : ANY_ORDER), op->mode >= ICMP_SGT};
    // `select %a, %b, false` is an and, and `select %a, true, %b` an or.
    const Attr *shortcut =
        op->code == OP_SELECT ? value_as(op_operand(op, holds ? 2 : 1), ATTR_INTEGER) : NULL;
    if (op->code == (holds ? OP_AND : OP_OR) || (shortcut && shortcut->number != holds)) {
        add_facts(facts, op_operand(op, 0), holds, depth - 1);
        add_facts(facts, op_operand(op, shortcut && !holds ? 2 : 1), holds, depth - 1);
    }
}

static void add_edge_facts(Facts *facts, const Edge *edge) {
    if (edge->from->code == OP_COND_BR)
        add_facts(facts, op_operand(edge->from, 0), edge == op_edge(edge->from, 0), TEST_DEPTH);
}

static void add_block_facts(const Search *s, Facts *facts, const Block *block) {
    for (uint32_t i = 0; block && i < MOST_DOMINATORS; i++) {
        if (block->incoming && !block->incoming->next)
            add_edge_facts(facts, block->incoming);
        block = s->tree->nodes[block->index].parent;
    }
}

static Facts facts_on(const Search *s, const Edge *edge) {
    Facts facts = {0};
    add_edge_facts(&facts, edge);
    add_block_facts(s, &facts, edge->from->block);
    return facts;
}

// With `value` on the left, if it is on either side.
static Fact fact_about(Fact fact, const Value *value) {
    if (fact.right != value)
        return fact;
    uint8_t order = fact.orders & UNEQUAL;
    return (Fact){fact.right, fact.left,
                  order == LESS || order == GREATER ? fact.orders ^ UNEQUAL : fact.orders,
                  fact.is_signed};
}

static bool ignores_signs(const Fact *fact) {
    return fact->orders == EQUAL || fact->orders == UNEQUAL;
}

static Range ordered(Range own, uint8_t orders, Range other) {
    int64_t gap = !(orders & EQUAL);
    if (!(orders & GREATER) && other.high > INT64_MIN)
        own.high = MIN(own.high, other.high - gap);
    if (!(orders & LESS) && other.low < INT64_MAX)
        own.low = MAX(own.low, other.low + gap);
    if (orders == UNEQUAL && other.low == other.high && own.low < own.high) {
        own.low += own.low == other.low;
        own.high -= own.high == other.low;
    }
    return own;
}

// The type has fewer than 64 bits.
static Range as_unsigned(Range range, const Type *type) {
    return range.low >= 0 ? range : (Range){0, (int64_t)low_bits_mask(type->number)};
}

// ---- Counters

// What the edge adds to the argument, or 0 if it passes something else.
static int64_t step_on(const Edge *edge, const Argument *counter) {
    const Op *sum = value_defined_by(edge->args[counter->position].value, OP_ADD);
    const Attr *step = sum ? value_as(op_operand(sum, 1), ATTR_INTEGER) : NULL;
    if (!step || op_operand(sum, 0) != &counter->value)
        return 0;
    int64_t amount = const_signed_value(step);
    return amount >= INT16_MIN && amount <= INT16_MAX ? amount : 0;
}

// Whether a test has found the order, of the numbers that these two extend.
static bool are_tested(const Facts *facts, Value *left, uint8_t order, Value *right) {
    const Op *first = value_as_op(left), *second = value_as_op(right);
    if (!first || !second || first->code != second->code ||
        (first->code != OP_ZEXT && first->code != OP_SEXT))
        return false;
    for (uint32_t i = 0; i < facts->count; i++) {
        Fact fact = fact_about(facts->items[i], op_operand(first, 0));
        if (fact.left == op_operand(first, 0) && fact.right == op_operand(second, 0) &&
            fact.orders == order && fact.is_signed == (first->code == OP_SEXT))
            return true;
    }
    return false;
}

// A block argument that starts with one value, and changes by a constant on its other edge.
typedef struct Counter {
    Argument *arg;
    Value *start, *next;
    int64_t step;
    Facts at_start, at_step;
    Range first;
} Counter;

// Whether the counter starts on the near side of `end`, and cannot step over it.
static bool meets(Search *s, const Counter *c, Value *end, Range ends, bool may_start_there) {
    const Block *home = value_block(end);
    if (home && (home == c->arg->block || !block_dominates(s->tree, home, c->arg->block)))
        return false;
    if (c->step != 1 && c->step != -1 &&
        (c->first.low != c->first.high || ends.low != ends.high ||
         (ends.low - c->first.low) % c->step))
        return false;
    int64_t distance = c->step > 0 ? ends.low - c->first.high : c->first.low - ends.high;
    return distance >= !may_start_there ||
           are_tested(&c->at_start, c->start, c->step > 0 ? LESS : GREATER, end);
}

// So small that no sum of two wraps.
static bool is_modest(Range range) {
    return range_is_within(range, (Range){INT64_MIN / 4, INT64_MAX / 4});
}

// By induction: if the counter has been in the result so far, the fact keeps the next value there.
static Range limited_by(Search *s, const Counter *c, Fact fact) {
    Range whole = whole_range(c->arg->type);
    fact = fact_about(fact_about(fact, c->next), &c->arg->value);
    if (fact.left != c->next && fact.left != &c->arg->value)
        return whole;
    bool is_up = c->step > 0;
    int64_t direction = is_up ? 1 : -1;
    Range ends = range_of(s, fact.orders == UNEQUAL ? &c->at_start : &c->at_step, fact.right);
    if (!is_modest(ends))
        return whole;
    int64_t last = is_up ? ends.high : ends.low; // the furthest that passes the test
    if (fact.orders == UNEQUAL && meets(s, c, fact.right, ends, fact.left != c->next))
        last -= c->step;
    else if (!(fact.orders & (is_up ? GREATER : LESS)))
        last -= fact.orders & EQUAL ? 0 : direction;
    else
        return whole;
    last += fact.left == c->next ? 0 : c->step;
    Range all = is_up ? (Range){c->first.low, MAX(c->first.high, last)}
                      : (Range){MIN(c->first.low, last), c->first.high};
    Range stepped = range_hull(all, (Range){all.low + c->step, all.high + c->step});
    bool has_negatives = ends.low < 0 || (fact.left == c->next ? stepped : all).low < 0;
    if (!range_is_within(stepped, whole) ||
        (has_negatives && !fact.is_signed && !ignores_signs(&fact)))
        return whole;
    return all;
}

static Range counter_range(Search *s, Argument *arg, const Edge *entry, const Edge *back) {
    Counter c = {arg,
                 entry->args[arg->position].value,
                 back->args[arg->position].value,
                 step_on(back, arg),
                 facts_on(s, entry),
                 facts_on(s, back)};
    c.first = range_of(s, &c.at_start, c.start);
    Range range = whole_range(arg->type);
    for (uint32_t i = 0; is_modest(c.first) && i < c.at_step.count; i++)
        range = range_overlap(range, limited_by(s, &c, c.at_step.items[i]));
    return range;
}

static Range argument_range(Search *s, Argument *arg) {
    const Edge *first = arg->block->incoming, *second = first ? first->next : NULL;
    if (second && !second->next && step_on(second, arg))
        return counter_range(s, arg, first, second);
    if (second && !second->next && step_on(first, arg))
        return counter_range(s, arg, second, first);
    Range range = {INT64_MAX, INT64_MIN};
    FOR_EACH_PREDECESSOR (edge, arg->block) {
        if (!s->steps)
            return whole_range(arg->type);
        Facts facts = facts_on(s, edge);
        range = range_hull(range, range_of(s, &facts, edge->args[arg->position].value));
    }
    return first ? range : whole_range(arg->type);
}

// ---- Operations

static Range unsigned_range(Search *s, const Facts *facts, Value *value) {
    Range range = as_unsigned(range_of(s, facts, value), value->type);
    const Op *extreme = value_defined_by(value, OP_EXTENDED);
    if (extreme && extreme->instruction == GLSLstd450UMax) // as in a count of at least 1
        range.low = MAX(range.low, range_of(s, facts, op_operand(extreme, 1)).low);
    for (uint32_t i = 0; i < facts->count; i++) {
        Fact fact = fact_about(facts->items[i], value);
        if (fact.left == value && !fact.is_signed)
            range = ordered(range, fact.orders,
                            as_unsigned(range_of(s, &(Facts){0}, fact.right), value->type));
    }
    return range;
}

static bool overflows(Opcode code, int64_t a, int64_t b, int64_t *result) {
    if (code == OP_ADD)
        return __builtin_add_overflow(a, b, result);
    if (code == OP_SUB)
        return __builtin_sub_overflow(a, b, result);
    return __builtin_mul_overflow(a, b, result);
}

// The extremes of a sum, difference or product are among those of the ends.
static Range from_ends(Opcode code, Range left, Range right, Range whole) {
    Range range = {INT64_MAX, INT64_MIN};
    for (uint32_t i = 0; i < 4; i++) {
        int64_t a = i & 1 ? left.high : left.low, b = i & 2 ? right.high : right.low, end = 0;
        if (overflows(code, a, b, &end))
            return whole;
        range = range_hull(range, (Range){end, end});
    }
    return range;
}

static Range binary_range(const Op *op, Range left, Range right) {
    Range whole = whole_range(op->type);
    bool is_shift = right.low == right.high && right.low > 0 && right.low < 63 &&
                    (uint64_t)right.low < op->type->number;
    int64_t power = is_shift ? (int64_t)1 << right.low : 0;
    switch (op->code) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        return from_ends(op->code, left, right, whole);
    case OP_SHL:
        return is_shift ? from_ends(OP_MUL, left, (Range){power, power}, whole) : whole;
    case OP_LSHR:
        if (is_shift && left.low < 0)
            return (Range){0, whole.high / (power / 2)};
        return is_shift ? (Range){left.low / power, left.high / power} : whole;
    case OP_ASHR:
        return is_shift ? (Range){left.low >> right.low, left.high >> right.low} : whole;
    case OP_AND:
        left = left.low < 0 ? whole : (Range){0, left.high};
        return range_overlap(left, right.low < 0 ? whole : (Range){0, right.high});
    case OP_OR:
    case OP_XOR:
        if (left.low < 0 || right.low < 0)
            return whole;
        return (Range){0, (int64_t)low_bits_mask(floor_log2(left.high | right.high | 1) + 1)};
    case OP_UDIV:
        return left.low >= 0 && right.low > 0 ? (Range){0, left.high / right.low} : whole;
    case OP_UREM:
        return right.low > 0 ? (Range){0, right.high - 1} : whole;
    default:
        return whole;
    }
}

static Range extreme_range(Search *s, const Facts *facts, const Op *op) {
    bool is_signed = op->instruction == GLSLstd450SMin || op->instruction == GLSLstd450SMax;
    bool is_min = op->instruction == GLSLstd450SMin || op->instruction == GLSLstd450UMin;
    if (!is_signed && !is_min && op->instruction != GLSLstd450UMax)
        return whole_range(op->type);
    Range a = range_of(s, facts, op_operand(op, 0)), b = range_of(s, facts, op_operand(op, 1));
    if (is_signed || (a.low >= 0 && b.low >= 0))
        return is_min ? (Range){MIN(a.low, b.low), MIN(a.high, b.high)}
                      : (Range){MAX(a.low, b.low), MAX(a.high, b.high)};
    if (is_min && (a.low >= 0 || b.low >= 0))
        return (Range){0, a.low >= 0 ? a.high : b.high};
    return whole_range(op->type);
}

static Range result_range(Search *s, const Facts *facts, Op *op) {
    Value *first = op->operand_count ? op_operand(op, 0) : NULL;
    if (op_info(op)->shape == SHAPE_INTEGER_BINARY) {
        Range left = range_of(s, facts, first), right = range_of(s, facts, op_operand(op, 1));
        if (left.low <= left.high && right.low <= right.high)
            return binary_range(op, left, right);
    }
    if (op->code == OP_ZEXT)
        return unsigned_range(s, facts, first);
    if (op->code == OP_SEXT || (op->code == OP_TRUNC && first->type->number <= 64))
        return range_of(s, facts, first);
    if (op->code == OP_SELECT) {
        Range chosen[2];
        for (uint32_t i = 0; i < 2; i++) {
            Facts more = *facts;
            add_facts(&more, first, i == 0, 1);
            chosen[i] = range_of(s, &more, op_operand(op, 1 + i));
        }
        return range_hull(chosen[0], chosen[1]);
    }
    return op->code == OP_EXTENDED ? extreme_range(s, facts, op) : whole_range(op->type);
}

static Range defined_range(Search *s, const Facts *facts, Value *value) {
    const Attr *known = value_as(value, ATTR_INTEGER);
    Range whole = whole_range(value->type);
    if (known)
        return (Range){const_signed_value(known), const_signed_value(known)};
    if (value_as_constant(value) || !s->steps || s->depth == MOST_DEPTH)
        return whole;
    s->steps--;
    s->depth++;
    Range range = value_as_op(value) ? result_range(s, facts, value_as_op(value))
                                     : argument_range(s, value_as_argument(value));
    s->depth--;
    return range_is_within(range, whole) ? range : whole;
}

static Range range_of(Search *s, const Facts *facts, Value *value) {
    Range range = defined_range(s, facts, value);
    for (uint32_t i = 0; i < facts->count && !value_as_constant(value); i++) {
        Fact fact = fact_about(facts->items[i], value);
        if (fact.left != value)
            continue;
        Range other = defined_range(s, &(Facts){0}, fact.right);
        // Without signs, what is below a number that is not negative is not negative either.
        if (!fact.is_signed && !(fact.orders & GREATER) && other.low >= 0)
            range.low = MAX(range.low, 0);
        if (fact.is_signed || ignores_signs(&fact) || (range.low >= 0 && other.low >= 0))
            range = ordered(range, fact.orders, other);
    }
    return range;
}

Range known_range(const Dominators *tree, Value *value, const Block *block) {
    Search s = {tree, MOST_STEPS};
    Facts facts = {0};
    add_block_facts(&s, &facts, block);
    return range_of(&s, &facts, value);
}
