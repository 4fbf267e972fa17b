// TableGen's bang operators.
#include "tablegen/reader.h"

#include <stdlib.h>

// Code, name, form, and the fewest and most operands.
#define OPERATORS(X)                                                                               \
    X(ADD, "add", PLAIN, 2, 0)                                                                     \
    X(AND, "and", PLAIN, 2, 0)                                                                     \
    X(CAST, "cast", TYPED, 1, 1)                                                                   \
    X(CON, "con", PLAIN, 2, 0)                                                                     \
    X(COND, "cond", PAIRS, 2, 0)                                                                   \
    X(DAG, "dag", PLAIN, 3, 3)                                                                     \
    X(DIV, "div", PLAIN, 2, 2)                                                                     \
    X(EMPTY, "empty", PLAIN, 1, 1)                                                                 \
    X(EQ, "eq", PLAIN, 2, 2)                                                                       \
    X(EXISTS, "exists", TYPED, 1, 1)                                                               \
    X(FILTER, "filter", MAP, 3, 3)                                                                 \
    X(FIND, "find", PLAIN, 2, 3)                                                                   \
    X(FOLDL, "foldl", FOLD, 5, 5)                                                                  \
    X(FOREACH, "foreach", MAP, 3, 3)                                                               \
    X(GE, "ge", PLAIN, 2, 2)                                                                       \
    X(GETDAGARG, "getdagarg", TYPED, 2, 2)                                                         \
    X(GETDAGNAME, "getdagname", PLAIN, 2, 2)                                                       \
    X(GETDAGOP, "getdagop", MAYBE_TYPED, 1, 1)                                                     \
    X(GETDAGOPNAME, "getdagopname", PLAIN, 1, 1)                                                   \
    X(GT, "gt", PLAIN, 2, 2)                                                                       \
    X(HEAD, "head", PLAIN, 1, 1)                                                                   \
    X(IF, "if", PLAIN, 3, 3)                                                                       \
    X(INITIALIZED, "initialized", PLAIN, 1, 1)                                                     \
    X(INSTANCES, "instances", TYPED, 0, 1)                                                         \
    X(INTERLEAVE, "interleave", PLAIN, 2, 2)                                                       \
    X(ISA, "isa", TYPED, 1, 1)                                                                     \
    X(LE, "le", PLAIN, 2, 2)                                                                       \
    X(LISTCONCAT, "listconcat", PLAIN, 2, 0)                                                       \
    X(LISTFLATTEN, "listflatten", PLAIN, 1, 1)                                                     \
    X(LISTREMOVE, "listremove", PLAIN, 2, 2)                                                       \
    X(LISTSPLAT, "listsplat", PLAIN, 2, 2)                                                         \
    X(LOGTWO, "logtwo", PLAIN, 1, 1)                                                               \
    X(LT, "lt", PLAIN, 2, 2)                                                                       \
    X(MUL, "mul", PLAIN, 2, 0)                                                                     \
    X(NE, "ne", PLAIN, 2, 2)                                                                       \
    X(NOT, "not", PLAIN, 1, 1)                                                                     \
    X(OR, "or", PLAIN, 2, 0)                                                                       \
    X(RANGE, "range", PLAIN, 1, 3)                                                                 \
    X(REPR, "repr", PLAIN, 1, 1)                                                                   \
    X(SETDAGARG, "setdagarg", PLAIN, 3, 3)                                                         \
    X(SETDAGNAME, "setdagname", PLAIN, 3, 3)                                                       \
    X(SETDAGOP, "setdagop", PLAIN, 2, 2)                                                           \
    X(SETDAGOPNAME, "setdagopname", PLAIN, 2, 2)                                                   \
    X(SHL, "shl", PLAIN, 2, 2)                                                                     \
    X(SIZE, "size", PLAIN, 1, 1)                                                                   \
    X(SRA, "sra", PLAIN, 2, 2)                                                                     \
    X(SRL, "srl", PLAIN, 2, 2)                                                                     \
    X(STRCONCAT, "strconcat", PLAIN, 2, 0)                                                         \
    X(SUB, "sub", PLAIN, 2, 2)                                                                     \
    X(SUBST, "subst", PLAIN, 3, 3)                                                                 \
    X(SUBSTR, "substr", PLAIN, 2, 3)                                                               \
    X(TAIL, "tail", PLAIN, 1, 1)                                                                   \
    X(TOLOWER, "tolower", PLAIN, 1, 1)                                                             \
    X(TOUPPER, "toupper", PLAIN, 1, 1)                                                             \
    X(XOR, "xor", PLAIN, 2, 0)

#define AS_CODE(code, ...) BANG_##code,
#define AS_ROW(code, name, form, fewest, most) {name, BANG_##code, TD_FORM_##form, fewest, most},
typedef enum Code { OPERATORS(AS_CODE) } Code;
static const TdOperator operators[] = {OPERATORS(AS_ROW)};

const TdOperator *td_find_operator(Str name) {
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (str_is(name, operators[i].name))
            return &operators[i];
    return NULL;
}

// One use of an operator. Operands are evaluated when they are asked for, each at most once.
typedef struct Use {
    TdReader *reader;
    const TdExpr *expr;
    TdBinding *scope;
    Code code;
} Use;

static const TdValue *operand(const Use *use, uint32_t index) {
    return td_evaluate(use->reader, use->expr->operands[index], use->scope);
}

static const TdValue *operand_as(const Use *use, uint32_t index, TdKind kind) {
    return td_require(use->reader, operand(use, index), kind, use->expr->operands[index]->at);
}

static int64_t integer_operand(const Use *use, uint32_t index) {
    return td_evaluate_integer(use->reader, use->expr->operands[index], use->scope);
}

static _Noreturn void refuse(const Use *use, const char *problem) {
    td_fail(use->reader, use->expr->at, "'!%s' %s", use->expr->bang->name, problem);
}

static uint64_t combine(const Use *use, uint64_t a, uint64_t b) {
    if ((use->code == BANG_SHL || use->code == BANG_SRA || use->code == BANG_SRL) && b > 63)
        refuse(use, "needs a count from 0 to 63");
    switch (use->code) {
    case BANG_ADD:
        return a + b;
    case BANG_SUB:
        return a - b;
    case BANG_MUL:
        return a * b;
    case BANG_AND:
        return a & b;
    case BANG_OR:
        return a | b;
    case BANG_XOR:
        return a ^ b;
    case BANG_SHL:
        return a << b;
    case BANG_SRL:
        return a >> b;
    case BANG_SRA:
        return (uint64_t)((int64_t)a >> b);
    default:
        if (b == 0 || (b == UINT64_MAX && a == (uint64_t)1 << 63))
            refuse(use, b ? "overflows" : "divides by zero");
        return (uint64_t)((int64_t)a / (int64_t)b);
    }
}

// !and and !or stop once the result is certain, so that the rest need not make sense.
static int64_t arithmetic(const Use *use) {
    uint64_t result = (uint64_t)integer_operand(use, 0);
    for (uint32_t i = 1; i < use->expr->count; i++) {
        if ((use->code == BANG_AND && !result) || (use->code == BANG_OR && result == UINT64_MAX))
            break;
        result = combine(use, result, (uint64_t)integer_operand(use, i));
    }
    return (int64_t)result;
}

static bool compare(const Use *use) {
    const TdValue *a = operand(use, 0), *b = operand(use, 1);
    int order;
    if (a->kind == TD_STRING && b->kind == TD_STRING) {
        td_spend(use->reader, a->count / 8);
        order = str_compare(td_text(a), td_text(b));
    } else if (a->kind == TD_RECORD && (use->code == BANG_EQ || use->code == BANG_NE)) {
        order = a != td_require(use->reader, b, TD_RECORD, use->expr->operands[1]->at);
    } else {
        int64_t left = td_require_integer(use->reader, a, use->expr->operands[0]->at);
        int64_t right = td_require_integer(use->reader, b, use->expr->operands[1]->at);
        order = (left > right) - (left < right);
    }
    if (order == 0)
        return use->code == BANG_EQ || use->code == BANG_LE || use->code == BANG_GE;
    return use->code == BANG_NE || use->code == (order < 0 ? BANG_LT : BANG_GT) ||
           use->code == (order < 0 ? BANG_LE : BANG_GE);
}

static int64_t logarithm(const Use *use) {
    int64_t number = integer_operand(use, 0);
    if (number <= 0)
        refuse(use, "needs a positive number");
    return floor_log2((uint64_t)number);
}

static int64_t size_of(const Use *use) {
    const TdValue *value = operand(use, 0);
    if (value->kind != TD_STRING && value->kind != TD_LIST && value->kind != TD_DAG)
        refuse(use, "needs a string, a list or a dag");
    return value->kind == TD_DAG ? value->count / 2 - 1 : value->count;
}

static const TdValue *choose_case(const Use *use) {
    for (uint32_t i = 0; i < use->expr->count; i += 2)
        if (integer_operand(use, i))
            return operand(use, i + 1);
    refuse(use, "has no true condition");
}

static bool has_type(const Use *use, const TdValue *value) {
    return value && value->kind != TD_UNSET &&
           (use->expr->type->kind != TD_TYPE_CLASS || value->kind == TD_RECORD) &&
           td_convert(use->reader, value, use->expr->type);
}

static const TdValue *cast(const Use *use) {
    const TdValue *value = operand(use, 0);
    if (use->expr->type->kind == TD_TYPE_STRING && value->kind != TD_UNSET)
        return td_stringify(use->reader, value, use->expr->at);
    if (use->expr->type->kind == TD_TYPE_CLASS && value->kind == TD_STRING) {
        const TdSymbol *name = td_symbol_of(value);
        if (!name->global)
            td_fail(use->reader, use->expr->at, "there is no record '%.*s'", TD_NAME(name));
        value = name->global;
    }
    return td_require_type(use->reader, value, use->expr->type, use->expr->at);
}

static const TdValue *concatenate_strings(const Use *use) {
    uint32_t base = use->reader->stack.count;
    for (uint32_t i = 0; i < use->expr->count; i++)
        td_push(use->reader, operand_as(use, i, TD_STRING));
    return td_pop_joined(use->reader, base, STR(""));
}

static const TdValue *interleave(const Use *use) {
    const TdValue *list = operand_as(use, 0, TD_LIST), *separator = operand_as(use, 1, TD_STRING);
    uint32_t base = use->reader->stack.count;
    for (uint32_t i = 0; i < list->count; i++)
        td_push(use->reader, td_stringify(use->reader, list->items[i], use->expr->at));
    return td_pop_joined(use->reader, base, td_text(separator));
}

static const char *find_text(const Use *use, Str whole, Str part) {
    const char *found = memmem(whole.data, whole.length, part.data, part.length);
    td_spend(use->reader, (found ? (size_t)(found - whole.data) : whole.length) / 8);
    return found;
}

static const TdValue *substitute(const Use *use) {
    const TdValue *target = operand(use, 0), *replacement = operand(use, 1);
    const TdValue *value = operand(use, 2);
    if (target->kind != TD_STRING || replacement->kind != TD_STRING || value->kind != TD_STRING)
        return value == target ? replacement : value;
    uint32_t base = use->reader->stack.count;
    Str rest = td_text(value);
    for (const char *found; target->count && (found = find_text(use, rest, td_text(target)));) {
        size_t before = (size_t)(found - rest.data);
        td_push(use->reader, td_string(use->reader, (Str){rest.data, before}));
        rest = (Str){found + target->count, rest.length - before - target->count};
    }
    td_push(use->reader, td_string(use->reader, rest));
    return td_pop_joined(use->reader, base, td_text(replacement));
}

static Str text_from(const Use *use, const TdValue *string, int64_t start) {
    if ((uint64_t)start > string->count)
        refuse(use, "starts outside the string");
    return (Str){string->text + start, string->count - (size_t)start};
}

static const TdValue *substring(const Use *use) {
    const TdValue *string = operand_as(use, 0, TD_STRING);
    Str rest = text_from(use, string, integer_operand(use, 1));
    int64_t length = use->expr->count > 2 ? integer_operand(use, 2) : INT64_MAX;
    if (length < 0)
        refuse(use, "has a negative length");
    return td_string(use->reader, (Str){rest.data, MIN(rest.length, (uint64_t)length)});
}

static int64_t find(const Use *use) {
    const TdValue *whole = operand_as(use, 0, TD_STRING), *part = operand_as(use, 1, TD_STRING);
    Str rest = text_from(use, whole, use->expr->count > 2 ? integer_operand(use, 2) : 0);
    const char *found = find_text(use, rest, td_text(part));
    return found ? found - whole->text : -1;
}

static const TdValue *change_case(const Use *use) {
    Str original = td_text(operand_as(use, 0, TD_STRING));
    ArenaMark mark = arena_mark(use->reader->scratch);
    char *text = arena_copy(use->reader->scratch, original.data, original.length + 1);
    char first = use->code == BANG_TOUPPER ? 'a' : 'A';
    for (size_t i = 0; i < original.length; i++)
        if (text[i] >= first && text[i] < first + 26)
            text[i] ^= 'a' ^ 'A';
    const TdValue *string = td_string(use->reader, (Str){text, original.length});
    arena_rewind(use->reader->scratch, mark);
    return string;
}

static const TdValue *nonempty_list(const Use *use) {
    const TdValue *list = operand_as(use, 0, TD_LIST);
    if (!list->count)
        refuse(use, "needs a list that is not empty");
    return list;
}

static void push_range(const Use *use) {
    const TdValue *first = operand(use, 0);
    int64_t start = first->kind == TD_LIST && use->expr->count == 1
                        ? first->count
                        : td_require_integer(use->reader, first, use->expr->operands[0]->at);
    int64_t end = use->expr->count > 1 ? integer_operand(use, 1) : start;
    int64_t step = use->expr->count > 2 ? integer_operand(use, 2) : 1;
    if (!step)
        refuse(use, "needs a step that is not zero");
    for (int64_t i = use->expr->count > 1 ? start : 0; step > 0 ? i < end : i > end;) {
        td_push(use->reader, td_integer(use->reader, i));
        if (__builtin_add_overflow(i, step, &i))
            break;
    }
}

static void push_copies(const Use *use) {
    const TdValue *item = operand(use, 0);
    int64_t count = integer_operand(use, 1);
    if (count < 0)
        refuse(use, "has a negative count");
    while (count-- > 0)
        td_push(use->reader, item);
}

static void push_flattened(const Use *use) {
    const TdValue *list = operand_as(use, 0, TD_LIST);
    td_spend(use->reader, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind == TD_LIST)
            td_push_items(use->reader, list->items[i]);
        else
            td_push(use->reader, list->items[i]);
    }
}

static void push_difference(const Use *use) {
    const TdValue *list = operand_as(use, 0, TD_LIST), *unwanted = operand_as(use, 1, TD_LIST);
    td_spend(use->reader, (uint64_t)list->count * unwanted->count);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t match = 0;
        while (match < unwanted->count && unwanted->items[match] != list->items[i])
            match++;
        if (match == unwanted->count)
            td_push(use->reader, list->items[i]);
    }
}

static void push_tail(const Use *use) {
    const TdValue *list = nonempty_list(use);
    for (uint32_t i = 1; i < list->count; i++)
        td_push(use->reader, list->items[i]);
}

static int compare_names(const void *a, const void *b) {
    return str_compare(td_record_name((*(const TdValue *const *)a)->record),
                       td_record_name((*(const TdValue *const *)b)->record));
}

static void push_instances(const Use *use) {
    TdReader *reader = use->reader;
    uint32_t base = reader->stack.count;
    if (use->expr->count)
        refuse(use, "with a regular expression is not supported");
    td_spend(reader, reader->records.count);
    for (uint32_t i = 0; i < reader->records.count; i++)
        if (has_type(use, &reader->records.items[i]->value))
            td_push(reader, &reader->records.items[i]->value);
    td_spend(reader, 16 * (uint64_t)(reader->stack.count - base));
    qsort(reader->stack.items + base, reader->stack.count - base, sizeof(TdValue *), compare_names);
}

static const TdValue *make_list(const Use *use) {
    uint32_t base = use->reader->stack.count;
    if (use->code == BANG_RANGE)
        push_range(use);
    else if (use->code == BANG_LISTSPLAT)
        push_copies(use);
    else if (use->code == BANG_LISTFLATTEN)
        push_flattened(use);
    else if (use->code == BANG_LISTREMOVE)
        push_difference(use);
    else if (use->code == BANG_TAIL)
        push_tail(use);
    else if (use->code == BANG_INSTANCES)
        push_instances(use);
    else
        for (uint32_t i = 0; i < use->expr->count; i++)
            td_push_items(use->reader, operand_as(use, i, TD_LIST));
    return td_pop_sequence(use->reader, TD_LIST, base);
}

static const TdValue *evaluate_body(const Use *use, const TdValue *item) {
    TdBinding binding = td_bind(use->expr->operands[1]->variable, item, use->scope);
    return td_evaluate(use->reader, use->expr->operands[2], &binding);
}

static const TdValue *map_dag(const Use *use, const TdValue *dag) {
    uint32_t base = use->reader->stack.count;
    td_descend(use->reader, use->expr->at);
    for (uint32_t i = 0; i < dag->count; i += 2) {
        const TdValue *item = dag->items[i];
        td_push(use->reader, item->kind == TD_DAG ? map_dag(use, item) : evaluate_body(use, item));
        td_push(use->reader, dag->items[i + 1]);
    }
    use->reader->depth--;
    return td_pop_sequence(use->reader, TD_DAG, base);
}

static const TdValue *map_or_filter(const Use *use) {
    const TdValue *list = operand(use, 0);
    if (list->kind == TD_DAG && use->code == BANG_FOREACH)
        return map_dag(use, list);
    td_require(use->reader, list, TD_LIST, use->expr->operands[0]->at);
    uint32_t base = use->reader->stack.count;
    for (uint32_t i = 0; i < list->count; i++) {
        const TdValue *result = evaluate_body(use, list->items[i]);
        if (use->code == BANG_FOREACH)
            td_push(use->reader, result);
        else if (td_require_integer(use->reader, result, use->expr->operands[2]->at))
            td_push(use->reader, list->items[i]);
    }
    return td_pop_sequence(use->reader, TD_LIST, base);
}

static const TdValue *fold(const Use *use) {
    const TdExpr *const *operands = use->expr->operands;
    TdBinding total = td_bind(operands[2]->variable, operand(use, 0), use->scope);
    const TdValue *list = operand_as(use, 1, TD_LIST);
    for (uint32_t i = 0; i < list->count; i++) {
        TdBinding item = td_bind(operands[3]->variable, list->items[i], &total);
        total.lazy.value = td_evaluate(use->reader, operands[4], &item);
    }
    return total.lazy.value;
}

static const TdValue *make_dag(const Use *use) {
    TdReader *reader = use->reader;
    const TdValue *head = operand(use, 0), *values = operand(use, 1), *names = operand(use, 2);
    const TdValue *given = values->kind == TD_UNSET ? names : values;
    td_require(reader, given, TD_LIST, use->expr->at);
    if (names->kind != TD_UNSET && (names->kind != TD_LIST || names->count != given->count))
        refuse(use, "needs as many names as arguments");
    uint32_t base = reader->stack.count;
    td_push(reader, head);
    td_push(reader, &reader->unset);
    for (uint32_t i = 0; i < given->count; i++) {
        td_push(reader, values->kind == TD_LIST ? values->items[i] : values);
        td_push(reader, names->kind == TD_LIST ? names->items[i] : names);
    }
    return td_pop_sequence(reader, TD_DAG, base);
}

static const TdValue *concatenate_dags(const Use *use) {
    TdReader *reader = use->reader;
    uint32_t base = reader->stack.count;
    td_push_items(reader, operand_as(use, 0, TD_DAG));
    for (uint32_t i = 1; i < use->expr->count; i++) {
        const TdValue *dag = operand_as(use, i, TD_DAG), **head = reader->stack.items + base;
        for (uint32_t part = 0; part < 2; part++)
            if (head[part]->kind == TD_UNSET)
                head[part] = dag->items[part];
        if (dag->items[0]->kind != TD_UNSET && dag->items[0] != head[0])
            refuse(use, "needs dags with the same operator");
        for (uint32_t j = 2; j < dag->count; j++)
            td_push(reader, dag->items[j]);
    }
    return td_pop_sequence(reader, TD_DAG, base);
}

// The item that the second operand means, by an argument's position or name.
static uint32_t find_dag_argument(const Use *use, const TdValue *dag) {
    const TdValue *key = operand(use, 1);
    td_spend(use->reader, dag->count);
    for (uint32_t i = 2; i < dag->count; i += 2)
        if (key->kind == TD_INT ? key->integer == i / 2 - 1 : key == dag->items[i + 1])
            return i;
    td_fail(use->reader, use->expr->at, "the dag has no argument %s", TD_SHOW(use->reader, key));
}

static const TdValue *get_dag_part(const Use *use, bool is_name) {
    const TdValue *dag = operand_as(use, 0, TD_DAG);
    uint32_t index = use->expr->count > 1 ? find_dag_argument(use, dag) : 0;
    const TdValue *part = dag->items[index + is_name];
    if (index && use->expr->type)
        return has_type(use, part) ? part : &use->reader->unset;
    return use->expr->type ? td_require_type(use->reader, part, use->expr->type, use->expr->at)
                           : part;
}

static const TdValue *set_dag_part(const Use *use, bool is_name) {
    const TdValue *dag = operand_as(use, 0, TD_DAG);
    uint32_t index = use->expr->count > 2 ? find_dag_argument(use, dag) : 0;
    const TdValue *part = operand(use, use->expr->count - 1);
    uint32_t base = use->reader->stack.count;
    td_push_items(use->reader, dag);
    use->reader->stack.items[base + index + is_name] = part;
    return td_pop_sequence(use->reader, TD_DAG, base);
}

static int64_t apply_for_integer(const Use *use) {
    switch (use->code) {
    case BANG_EQ:
    case BANG_NE:
    case BANG_LT:
    case BANG_LE:
    case BANG_GT:
    case BANG_GE:
        return compare(use);
    case BANG_NOT:
        return !integer_operand(use, 0);
    case BANG_LOGTWO:
        return logarithm(use);
    case BANG_SIZE:
        return size_of(use);
    case BANG_EMPTY:
        return size_of(use) == 0;
    case BANG_FIND:
        return find(use);
    case BANG_INITIALIZED:
        return operand(use, 0)->kind != TD_UNSET;
    case BANG_ISA:
        return has_type(use, operand(use, 0));
    case BANG_EXISTS:
        return has_type(use, td_symbol_of(operand_as(use, 0, TD_STRING))->global);
    default:
        return arithmetic(use);
    }
}

const TdValue *td_apply_operator(TdReader *reader, const TdExpr *expr, TdBinding *scope) {
    const Use *use = &(Use){reader, expr, scope, expr->bang->code};
    reader->at = expr->at;
    switch (use->code) {
    case BANG_IF:
        return operand(use, integer_operand(use, 0) ? 1 : 2);
    case BANG_COND:
        return choose_case(use);
    case BANG_CAST:
        return cast(use);
    case BANG_REPR:
        return td_string(reader, td_describe(reader, operand(use, 0), 1 << 20));
    case BANG_STRCONCAT:
        return concatenate_strings(use);
    case BANG_INTERLEAVE:
        return interleave(use);
    case BANG_SUBST:
        return substitute(use);
    case BANG_SUBSTR:
        return substring(use);
    case BANG_TOLOWER:
    case BANG_TOUPPER:
        return change_case(use);
    case BANG_HEAD:
        return nonempty_list(use)->items[0];
    case BANG_INSTANCES:
    case BANG_LISTCONCAT:
    case BANG_LISTFLATTEN:
    case BANG_LISTREMOVE:
    case BANG_LISTSPLAT:
    case BANG_RANGE:
    case BANG_TAIL:
        return make_list(use);
    case BANG_FILTER:
    case BANG_FOREACH:
        return map_or_filter(use);
    case BANG_FOLDL:
        return fold(use);
    case BANG_DAG:
        return make_dag(use);
    case BANG_CON:
        return concatenate_dags(use);
    case BANG_GETDAGARG:
    case BANG_GETDAGOP:
        return get_dag_part(use, false);
    case BANG_GETDAGNAME:
    case BANG_GETDAGOPNAME:
        return get_dag_part(use, true);
    case BANG_SETDAGARG:
    case BANG_SETDAGOP:
        return set_dag_part(use, false);
    case BANG_SETDAGNAME:
    case BANG_SETDAGOPNAME:
        return set_dag_part(use, true);
    default:
        return td_integer(reader, apply_for_integer(use));
    }
}
