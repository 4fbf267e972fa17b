// Builds a record from its classes and body, and answers questions about finished ones.
//
// A record starts as a draft: its classes are walked, and each field is left as an expression that
// a later `let` may replace. Only then are the fields evaluated, each when it is first needed.
#include "tablegen/reader.h"

#include <stdio.h>

typedef struct DraftField {
    const TdSymbol *name;
    TdLazy lazy;
    // For `let field{bits} = ...`: which bits, and the field before.
    const TdExpr *bits;
    struct DraftField *earlier;
} DraftField;

// A class that the record derives from, or a check that waits for the fields.
typedef struct Deferred {
    const TdClass *class;
    const TdStatement *check;
    TdBinding *scope;
} Deferred;

typedef struct TdDraft {
    VEC(DraftField) fields;
    VEC(Deferred) classes, checks;
    ArenaMark mark;
    TdTrail trail;
} TdDraft;

enum { STEPS_PER_RECORD = 16, STEPS_PER_BINDING = 2 };

static TdBinding *add_binding(TdReader *reader, const TdVariable *variable, TdBinding *outer,
                              TdRecord *self) {
    td_spend(reader, STEPS_PER_BINDING);
    TdBinding *binding = arena_alloc_raw(reader->scratch, sizeof(TdBinding));
    *binding = (TdBinding){variable, outer, self, {0}};
    return binding;
}

// The arguments are either `values` or the operands of `instance`.
static TdBinding *bind_class(TdReader *reader, const TdClass *class, const TdSymbol *name,
                             TdRecord *self, const TdValue *values, const TdExpr *instance,
                             TdBinding *caller) {
    TdBinding *scope = add_binding(reader, class->name_variable, class->scope, self);
    scope->lazy.value = &name->string;
    for (uint32_t i = 0; i < class->parameters.count; i++) {
        const TdVariable *parameter = class->parameters.items[i];
        const TdExpr *given = instance && i < instance->count ? instance->operands[i] : NULL;
        TdLazy lazy = {values && i < values->count ? values->items[i] : NULL,
                       given ? given : parameter->initial, given ? caller : scope, parameter->type,
                       false};
        if (!lazy.value && !lazy.expr)
            lazy.value = &reader->unset;
        scope = add_binding(reader, parameter, scope, self);
        scope->lazy = lazy;
    }
    return scope;
}

TdBinding *td_bind_parameters(TdReader *reader, const TdExpr *instance, TdBinding *caller,
                              const TdSymbol *name, TdRecord *self) {
    return bind_class(reader, instance->class, name, self, NULL, instance, caller);
}

static DraftField *find_draft_field(TdReader *reader, TdDraft *draft, const TdSymbol *name) {
    td_spend(reader, draft->fields.count / 8);
    for (uint32_t i = 0; i < draft->fields.count; i++)
        if (draft->fields.items[i].name == name)
            return &draft->fields.items[i];
    return NULL;
}

static void set_field(TdReader *reader, TdRecord *record, const TdStatement *item,
                      TdBinding *scope) {
    TdDraft *draft = record->draft;
    DraftField *field = find_draft_field(reader, draft, item->name);
    if (!field && item->kind == TD_DO_LET)
        td_fail(reader, item->at, "'%.*s' has no field '%.*s'", TD_NAME(record->name),
                TD_NAME(item->name));
    if (!field) {
        vec_push(reader->scratch, &draft->fields, (DraftField){.lazy.type = item->type});
        field = &vec_last(&draft->fields);
    }
    const TdType *type = field->lazy.type;
    if (item->extra && type->kind != TD_TYPE_BITS)
        td_fail(reader, item->at, "the field '%.*s' is not of a bits type", TD_NAME(item->name));
    DraftField *earlier = item->extra ? arena_copy(reader->scratch, field, sizeof *field) : NULL;
    *field =
        (DraftField){item->name, {NULL, item->value, scope, type, false}, item->extra, earlier};
    if (!item->value)
        field->lazy.value = td_convert(reader, &reader->unset, type);
}

static void apply_body(TdReader *reader, TdRecord *record, const TdStatement *item,
                       TdBinding *scope);

static void apply_class(TdReader *reader, TdRecord *record, const TdClass *class,
                        TdBinding *scope) {
    apply_body(reader, record, class->body, scope);
    vec_push(reader->scratch, &record->draft->classes, (Deferred){.class = class, .scope = scope});
}

static void apply_body(TdReader *reader, TdRecord *record, const TdStatement *item,
                       TdBinding *scope) {
    for (; item; item = item->next) {
        td_descend(reader, item->at);
        if (item->kind == TD_DO_INHERIT) {
            apply_class(reader, record, item->value->class,
                        td_bind_parameters(reader, item->value, scope, record->name, record));
        } else if (item->kind == TD_DO_DEFVAR) {
            TdLazy lazy = {.expr = item->value, .scope = scope};
            scope = add_binding(reader, item->variable, scope, record);
            scope->lazy = lazy;
        } else if (item->kind == TD_DO_DECLARE || item->kind == TD_DO_LET) {
            set_field(reader, record, item, scope);
        } else {
            vec_push(reader->scratch, &record->draft->checks,
                     (Deferred){.check = item, .scope = scope});
        }
        reader->depth--;
    }
}

static const TdValue *force_field(TdReader *reader, DraftField *field) {
    if (!field->bits || field->lazy.value)
        return td_force(reader, &field->lazy);
    TdLocation at = field->bits->at;
    td_descend(reader, at);
    const TdValue *whole = td_present(reader, force_field(reader, field->earlier));
    const TdValue *indices = td_evaluate(reader, field->bits, field->lazy.scope);
    const TdValue *part =
        td_require_type(reader, td_evaluate(reader, field->lazy.expr, field->lazy.scope),
                        &(TdType){.kind = TD_TYPE_BITS, .width = indices->count}, at);
    uint32_t base = reader->stack.count;
    td_push_items(reader, whole);
    for (uint32_t i = 0; i < indices->count; i++) {
        uint64_t bit = (uint64_t)td_require_integer(reader, indices->items[i], at);
        if (bit >= whole->count)
            td_fail(reader, at, "'%.*s' has only %u bits", TD_NAME(field->name), whole->count);
        reader->stack.items[base + bit] = part->items[indices->count - 1 - i];
    }
    reader->depth--;
    field->lazy.value = td_pop_sequence(reader, TD_BITS, base);
    return field->lazy.value;
}

static TdRecord *begin_record(TdReader *reader, TdDraft *draft, const TdSymbol *name,
                              const TdSymbol *shown_name, TdLocation at) {
    td_spend(reader, STEPS_PER_RECORD);
    *draft =
        (TdDraft){.mark = arena_mark(reader->scratch), .trail = {at, shown_name, reader->trail}};
    reader->trail = &draft->trail;
    TdRecord *record = NEW(reader->arena, TdRecord);
    *record = (TdRecord){{TD_RECORD, .record = record}, name, at, .draft = draft};
    return record;
}

// `scope` ends with the class's parameters.
static const TdValue *list_arguments(TdReader *reader, const TdClass *class, TdBinding *scope) {
    uint32_t base = reader->stack.count;
    for (uint32_t i = 0; i < class->parameters.count; i++)
        td_push(reader, NULL);
    for (uint32_t i = class->parameters.count; i-- > 0; scope = scope->outer) {
        const TdValue *argument = td_force(reader, &scope->lazy);
        reader->stack.items[base + i] = argument;
    }
    return td_pop_sequence(reader, TD_LIST, base);
}

static void finish_record(TdReader *reader, TdRecord *record) {
    TdDraft *draft = record->draft;
    td_spend(reader, 2 * ((uint64_t)draft->fields.count + draft->classes.count));
    record->classes = NEW_ARRAY(reader->arena, TdEntry, draft->classes.count);
    record->class_count = draft->classes.count;
    for (uint32_t i = 0; i < record->class_count; i++)
        record->classes[i].name = draft->classes.items[i].class->name;
    for (uint32_t i = 0; i < draft->checks.count; i++)
        td_run_check(reader, draft->checks.items[i].check, draft->checks.items[i].scope);
    for (uint32_t i = record->class_count; i-- > 0;) {
        const Deferred *parent = &draft->classes.items[i];
        record->classes[i].value = list_arguments(reader, parent->class, parent->scope);
    }
    record->fields = NEW_ARRAY(reader->arena, TdEntry, draft->fields.count);
    record->field_count = draft->fields.count;
    for (uint32_t i = 0; i < record->field_count; i++) {
        DraftField *field = &draft->fields.items[i];
        record->fields[i] = (TdEntry){field->name, force_field(reader, field)};
    }
    record->draft = NULL;
    reader->trail = draft->trail.outer;
    arena_rewind(reader->scratch, draft->mark);
    vec_push(reader->arena, &reader->records, record);
}

TdSymbol *td_anonymous_name(TdReader *reader) {
    char name[32];
    (void)snprintf(name, sizeof name, "anonymous_%u", reader->anonymous_count++);
    return td_symbol(reader, str_from(name));
}

void td_define_global(TdReader *reader, TdSymbol *name, const TdValue *value, TdLocation at) {
    if (name->global && !name->global_is_from_prelude)
        td_fail(reader, at, "'%.*s' is already defined", TD_NAME(name));
    name->global = value;
    name->global_is_from_prelude = reader->in_prelude;
}

void td_define_record(TdReader *reader, const TdStatement *def, TdSymbol *name, TdBinding *scope,
                      const TdExpansion *expansion) {
    TdDraft draft;
    TdRecord *record = begin_record(reader, &draft, name, name, def->at);
    td_define_global(reader, name, &record->value, def->at);
    apply_body(reader, record, def->body, add_binding(reader, NULL, scope, record));
    for (; expansion; expansion = expansion->outer) {
        apply_body(reader, record, expansion->defm->otherwise,
                   add_binding(reader, NULL, expansion->scope, record));
        record->at = expansion->defm->at;
    }
    finish_record(reader, record);
    for (uint32_t i = 0; i < record->field_count; i++)
        td_present(reader, record->fields[i].value);
    vec_push(reader->arena, &reader->defs, record);
}

const TdValue *td_instantiate(TdReader *reader, TdClass *class, const TdValue *arguments,
                              TdLocation at) {
    MapValue *slot = map_slot(reader->arena, &class->instances, KEY(arguments));
    if (slot->pointer)
        return slot->pointer;
    TdDraft draft;
    TdRecord *record = begin_record(reader, &draft, td_anonymous_name(reader), class->name, at);
    slot->pointer = &record->value;
    td_descend(reader, at);
    apply_class(reader, record, class,
                bind_class(reader, class, record->name, record, arguments, NULL, NULL));
    finish_record(reader, record);
    reader->depth--;
    return &record->value;
}

const TdValue *td_get_field(TdReader *reader, TdRecord *record, const TdSymbol *name,
                            TdLocation at) {
    DraftField *field = record->draft ? find_draft_field(reader, record->draft, name) : NULL;
    if (field)
        return force_field(reader, field);
    td_spend(reader, record->field_count / 8);
    for (uint32_t i = 0; i < record->field_count; i++)
        if (record->fields[i].name == name)
            return record->fields[i].value;
    td_fail(reader, at, "'%.*s' has no field '%.*s'", TD_NAME(record->name), TD_NAME(name));
}

// By name, so that a record of the prelude's classes passes for one of their replacements.
bool td_derives_from(TdReader *reader, const TdRecord *record, const TdSymbol *class_name) {
    td_spend(reader, record->class_count / 8);
    for (uint32_t i = 0; i < record->class_count; i++)
        if (record->classes[i].name == class_name)
            return true;
    return false;
}

Str td_record_name(const TdRecord *record) {
    return td_text(&record->name->string);
}

TdLocation td_record_location(const TdRecord *record) {
    return record->at;
}

static const TdValue *find_entry(const TdEntry *entries, uint32_t count, Str name) {
    for (uint32_t i = 0; i < count; i++)
        if (str_equal(td_text(&entries[i].name->string), name))
            return entries[i].value;
    return NULL;
}

const TdValue *td_field(const TdRecord *record, const char *name) {
    return find_entry(record->fields, record->field_count, str_from(name));
}

const TdValue *td_arguments(const TdRecord *record, const char *class_name) {
    return find_entry(record->classes, record->class_count, str_from(class_name));
}
