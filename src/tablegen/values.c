// Makes TableGen's uniqued values, converts them between types, and describes them in messages.
#include "support/limits.h"
#include "tablegen/reader.h"

// Sequences with the same hash are chained.
typedef struct Sequence {
    TdValue value;
    struct Sequence *next;
    const TdValue *items[];
} Sequence;

// What a new value costs in steps, apart from its contents.
enum { STEPS_PER_VALUE = 16 };

TdSymbol *td_symbol(TdReader *reader, Str text) {
    td_spend(reader, text.length / 8);
    TdSymbol *symbol = strmap_get(&reader->symbols, text).pointer;
    if (symbol)
        return symbol;
    td_spend(reader, STEPS_PER_VALUE);
    text = arena_copy_str(reader->arena, text);
    symbol = NEW(reader->arena, TdSymbol);
    symbol->string = (TdValue){TD_STRING, (uint32_t)text.length, .text = text.data};
    strmap_slot(reader->arena, &reader->symbols, text)->pointer = symbol;
    return symbol;
}

const TdValue *td_string(TdReader *reader, Str text) {
    return &td_symbol(reader, text)->string;
}

const TdValue *td_integer(TdReader *reader, int64_t number) {
    if ((uint64_t)number < COUNT_OF(reader->small_integers))
        return &reader->small_integers[number];
    MapValue *slot = map_slot(reader->arena, &reader->integers, (uint64_t)number);
    if (!slot->pointer) {
        td_spend(reader, STEPS_PER_VALUE);
        TdValue value = {TD_INT, .integer = number};
        slot->pointer = arena_copy(reader->arena, &value, sizeof value);
    }
    return slot->pointer;
}

void td_push(TdReader *reader, const TdValue *item) {
    td_spend(reader, 1);
    vec_push(reader->arena, &reader->stack, item);
}

void td_push_items(TdReader *reader, const TdValue *sequence) {
    for (uint32_t i = 0; i < sequence->count; i++)
        td_push(reader, sequence->items[i]);
}

const TdValue *td_pop_sequence(TdReader *reader, TdKind kind, uint32_t base) {
    uint32_t count = reader->stack.count - base;
    const TdValue **items = reader->stack.items + base;
    size_t size = count * sizeof(TdValue *);
    reader->stack.count = base;
    MapValue *slot =
        map_slot(reader->arena, &reader->sequences, hash_mix(hash_bytes(items, size), kind));
    for (const Sequence *old = slot->pointer; old; old = old->next)
        if (old->value.kind == kind && old->value.count == count &&
            memcmp(old->items, items, size) == 0)
            return &old->value;
    td_spend(reader, STEPS_PER_VALUE);
    Sequence *sequence = arena_alloc_raw(reader->arena, sizeof(Sequence) + size);
    sequence->value = (TdValue){kind, count, .items = sequence->items};
    sequence->next = slot->pointer;
    memcpy(sequence->items, items, size);
    slot->pointer = sequence;
    return &sequence->value;
}

const TdValue *td_pop_joined(TdReader *reader, uint32_t base, Str separator) {
    ArenaMark mark = arena_mark(reader->scratch);
    Text text = {.arena = reader->scratch};
    for (uint32_t i = base; i < reader->stack.count; i++) {
        td_spend(reader, (separator.length + reader->stack.items[i]->count) / 2);
        if (i > base)
            text_put_str(&text, separator);
        text_put_str(&text, td_text(reader->stack.items[i]));
    }
    reader->stack.count = base;
    const TdValue *string = td_string(reader, text_str(&text));
    arena_rewind(reader->scratch, mark);
    return string;
}

static const TdValue *to_integer(TdReader *reader, const TdValue *value) {
    if (value->kind != TD_BITS || value->count > 64)
        return value->kind == TD_INT ? value : NULL;
    uint64_t number = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->items[i]->kind != TD_INT)
            return NULL;
        number |= (uint64_t)value->items[i]->integer << i;
    }
    return td_integer(reader, (int64_t)number);
}

static const TdValue *to_bit(const TdValue *value) {
    if (value->kind == TD_BITS && value->count == 1)
        return value->items[0];
    return value->kind == TD_INT && (uint64_t)value->integer <= 1 ? value : NULL;
}

static const TdValue *to_bits(TdReader *reader, const TdValue *value, uint32_t width) {
    if (value->kind != TD_INT && value->kind != TD_UNSET)
        return value->kind == TD_BITS && value->count == width ? value : NULL;
    uint64_t number = (uint64_t)value->integer;
    if ((number & ~low_bits_mask(width)) &&
        (!width || sign_extend(number, width) != value->integer))
        return NULL;
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < width; i++)
        td_push(reader,
                value->kind == TD_UNSET ? value : td_integer(reader, i < 64 && (number >> i & 1)));
    return td_pop_sequence(reader, TD_BITS, base);
}

static const TdValue *to_list(TdReader *reader, const TdValue *list, const TdType *element) {
    if (list->kind != TD_LIST)
        return NULL;
    uint32_t base = reader->stack.count;
    bool changed = false;
    td_descend(reader, reader->at);
    for (uint32_t i = 0; list && i < list->count; i++) {
        const TdValue *item = td_convert(reader, list->items[i], element);
        changed |= item != list->items[i];
        td_push(reader, item);
        if (!item)
            list = NULL;
    }
    reader->depth--;
    if (list && changed)
        return td_pop_sequence(reader, TD_LIST, base);
    reader->stack.count = base;
    return list;
}

static const TdValue *to_record(TdReader *reader, const TdValue *value,
                                const TdSymbol *class_name) {
    if (value->kind == TD_INT) {
        TdClass *wrapper = td_symbol(reader, reader->dialect->integer_class)->class;
        if (!wrapper || wrapper->parameters.count != 1)
            return NULL;
        td_push(reader, value);
        const TdValue *arguments = td_pop_sequence(reader, TD_LIST, reader->stack.count - 1);
        value = td_instantiate(reader, wrapper, arguments, reader->at);
    }
    return value->kind == TD_RECORD && td_derives_from(reader, value->record, class_name) ? value
                                                                                          : NULL;
}

const TdValue *td_convert(TdReader *reader, const TdValue *value, const TdType *type) {
    if (value->kind == TD_MISSING || (value->kind == TD_UNSET && type->kind != TD_TYPE_BITS))
        return value;
    switch (type->kind) {
    case TD_TYPE_BIT:
        return to_bit(value);
    case TD_TYPE_INT:
        return to_integer(reader, value);
    case TD_TYPE_STRING:
        return value->kind == TD_STRING ? value : NULL;
    case TD_TYPE_DAG:
        return value->kind == TD_DAG ? value : NULL;
    case TD_TYPE_BITS:
        return to_bits(reader, value, type->width);
    case TD_TYPE_LIST:
        return to_list(reader, value, type->element);
    case TD_TYPE_CLASS:
        return to_record(reader, value, type->class_name);
    }
    return NULL;
}

static Str describe_type(TdReader *reader, const TdType *type) {
    static const char simple[][7] = {"bit", "int", "string", "dag"};
    Text text = {.arena = reader->arena};
    unsigned lists = 0;
    for (; type->kind == TD_TYPE_LIST; type = type->element, lists++)
        text_put(&text, "list<");
    if (type->kind == TD_TYPE_CLASS)
        text_put_str(&text, td_text(&type->class_name->string));
    else if (type->kind == TD_TYPE_BITS)
        text_format(&text, "bits<%u>", type->width);
    else
        text_put(&text, simple[type->kind]);
    memset(text_extend(&text, lists), '>', lists);
    return text_str(&text);
}

const TdValue *td_require_type(TdReader *reader, const TdValue *value, const TdType *type,
                               TdLocation at) {
    const TdValue *converted = td_convert(reader, value, type);
    if (!converted)
        td_fail(reader, at, "expected a value of type '%s', not %s",
                describe_type(reader, type).data, TD_SHOW(reader, value));
    return converted;
}

const TdValue *td_require(TdReader *reader, const TdValue *value, TdKind kind, TdLocation at) {
    static const char kinds[][11] = {
        [TD_INT] = "an integer", [TD_STRING] = "a string", [TD_BITS] = "bits",
        [TD_LIST] = "a list",    [TD_DAG] = "a dag",       [TD_RECORD] = "a record"};
    if (value->kind != kind)
        td_fail(reader, at, "expected %s, not %s", kinds[kind], TD_SHOW(reader, value));
    return value;
}

int64_t td_require_integer(TdReader *reader, const TdValue *value, TdLocation at) {
    const TdValue *integer = to_integer(reader, value);
    return td_require(reader, integer ? integer : value, TD_INT, at)->integer;
}

const TdValue *td_stringify(TdReader *reader, const TdValue *value, TdLocation at) {
    if (value->kind == TD_RECORD)
        return &value->record->name->string;
    const TdValue *integer = to_integer(reader, value);
    if (!integer)
        return td_require(reader, value, TD_STRING, at);
    ArenaMark mark = arena_mark(reader->scratch);
    Text digits = {.arena = reader->scratch};
    text_put_signed(&digits, integer->integer);
    const TdValue *string = td_string(reader, text_str(&digits));
    arena_rewind(reader->scratch, mark);
    return string;
}

typedef struct Description {
    Text text;
    size_t limit;
    unsigned depth;
} Description;

static void describe(Description *out, const TdValue *value);

static void describe_items(Description *out, const TdValue *sequence, const char *open,
                           const char *close) {
    text_put(&out->text, open);
    bool is_dag = sequence->kind == TD_DAG;
    out->depth++;
    for (uint32_t i = 0; i < sequence->count; i += is_dag ? 2 : 1) {
        if (i)
            text_put(&out->text, is_dag && i == 2 ? " " : ", ");
        if (out->text.length > out->limit || out->depth > LIMIT_NESTING) {
            text_put(&out->text, "...");
            break;
        }
        describe(out, sequence->items[sequence->kind == TD_BITS ? sequence->count - 1 - i : i]);
        if (is_dag && sequence->items[i + 1]->kind == TD_STRING)
            text_format(&out->text, ":$%s", sequence->items[i + 1]->text);
    }
    out->depth--;
    text_put(&out->text, close);
}

static void describe(Description *out, const TdValue *value) {
    switch (value->kind) {
    case TD_UNSET:
    case TD_MISSING:
        text_put_char(&out->text, '?');
        break;
    case TD_INT:
        text_put_signed(&out->text, value->integer);
        break;
    case TD_STRING:
        text_format(&out->text, "\"%.*s\"", (int)MIN(value->count, out->limit), value->text);
        break;
    case TD_BITS:
        describe_items(out, value, "{ ", " }");
        break;
    case TD_LIST:
        describe_items(out, value, "[", "]");
        break;
    case TD_DAG:
        describe_items(out, value, "(", ")");
        break;
    case TD_RECORD:
        text_put_str(&out->text, td_record_name(value->record));
        break;
    }
}

Str td_describe(TdReader *reader, const TdValue *value, size_t limit) {
    Description out = {{.arena = reader->arena}, limit, 0};
    describe(&out, value);
    td_spend(reader, out.text.length + STEPS_PER_VALUE);
    return text_str(&out.text);
}
