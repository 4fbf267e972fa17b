// Runs TableGen's statements. The reader starts here.
#include "tablegen/reader.h"

// Where a statement runs.
typedef struct Frame {
    TdBinding *scope;
    const TdExpansion *expansion;
    const TdSymbol *name; // NAME, in a multiclass
} Frame;

static void run_block(TdReader *reader, const TdStatement *statement, Frame *frame);

void td_run_check(TdReader *reader, const TdStatement *check, TdBinding *scope) {
    bool is_assert = check->kind == TD_DO_ASSERT;
    if (is_assert && td_evaluate_integer(reader, check->value, scope))
        return;
    const TdValue *message = td_evaluate(reader, is_assert ? check->extra : check->value, scope);
    const char *text = message->kind == TD_STRING ? message->text : TD_SHOW(reader, message);
    if (is_assert)
        td_fail(reader, check->value->at, "assertion failed: %s", text);
    td_warn(reader, check->at, "dump: %s", text);
}

static TdSymbol *evaluate_name(TdReader *reader, const TdStatement *def, TdBinding *scope) {
    if (!def->value)
        return td_anonymous_name(reader);
    return td_symbol_of(td_stringify(reader, td_evaluate(reader, def->value, scope), def->at));
}

static void run_class(TdReader *reader, TdClass *class, TdBinding *scope) {
    class->scope = scope;
    for (uint32_t i = 0; i < class->globals.count; i++)
        td_evaluate(reader, class->globals.items[i], scope);
}

static void expand_multiclass(TdReader *reader, const TdExpr *instance, const Frame *caller) {
    ArenaMark mark = arena_mark(reader->scratch);
    TdTrail trail = {instance->at, instance->class->name, reader->trail};
    reader->trail = &trail;
    Frame frame = *caller;
    frame.scope = td_bind_parameters(reader, instance, caller->scope, caller->name, NULL);
    for (TdBinding *binding = frame.scope; binding != instance->class->scope;
         binding = binding->outer)
        td_force(reader, &binding->lazy);
    run_block(reader, instance->class->body, &frame);
    reader->trail = trail.outer;
    arena_rewind(reader->scratch, mark);
}

static void run_defm(TdReader *reader, const TdStatement *defm, const Frame *outer) {
    TdExpansion expansion = {defm, outer->scope, outer->expansion};
    Frame frame = {outer->scope, &expansion, evaluate_name(reader, defm, outer->scope)};
    run_block(reader, defm->body, &frame);
}

static void run_defset(TdReader *reader, const TdStatement *defset, Frame *frame) {
    uint32_t first = reader->defs.count;
    run_block(reader, defset->body, frame);
    uint32_t base = reader->stack.count;
    for (uint32_t i = first; i < reader->defs.count; i++) {
        const TdRecord *def = reader->defs.items[i];
        td_push(reader, td_require_type(reader, &def->value, defset->type->element, def->at));
    }
    td_define_global(reader, defset->name, td_pop_sequence(reader, TD_LIST, base), defset->at);
}

// The binding outlives the block, since a class in it may use the variable.
static void run_defvar(TdReader *reader, const TdStatement *defvar, Frame *frame) {
    const TdValue *value = td_evaluate(reader, defvar->value, frame->scope);
    if (!defvar->variable) {
        td_define_global(reader, defvar->name, value, defvar->at);
        return;
    }
    TdBinding binding = td_bind(defvar->variable, value, frame->scope);
    td_spend(reader, sizeof binding / 8);
    frame->scope = arena_copy(reader->arena, &binding, sizeof binding);
}

static void run_foreach(TdReader *reader, const TdStatement *loop, const Frame *outer) {
    const TdValue *list = td_evaluate(reader, loop->value, outer->scope);
    bool is_single = list->kind == TD_INT;
    uint32_t count = is_single ? 1 : td_require(reader, list, TD_LIST, loop->value->at)->count;
    td_spend(reader, count);
    for (uint32_t i = 0; i < count; i++) {
        TdBinding item = td_bind(loop->variable, is_single ? list : list->items[i], outer->scope);
        run_block(reader, loop->body, &(Frame){&item, outer->expansion, outer->name});
    }
}

static void run_statement(TdReader *reader, const TdStatement *statement, Frame *frame) {
    Frame inner = *frame;
    switch (statement->kind) {
    case TD_DO_DEF:
        td_define_record(reader, statement, evaluate_name(reader, statement, frame->scope),
                         frame->scope, frame->expansion);
        break;
    case TD_DO_DEFM:
        run_defm(reader, statement, frame);
        break;
    case TD_DO_INHERIT:
        expand_multiclass(reader, statement->value, frame);
        break;
    case TD_DO_CLASS:
        run_class(reader, statement->class, frame->scope);
        break;
    case TD_DO_DEFSET:
        run_defset(reader, statement, frame);
        break;
    case TD_DO_DEFVAR:
        run_defvar(reader, statement, frame);
        break;
    case TD_DO_FOREACH:
        run_foreach(reader, statement, frame);
        break;
    case TD_DO_IF:
        run_block(reader,
                  td_evaluate_integer(reader, statement->value, frame->scope)
                      ? statement->body
                      : statement->otherwise,
                  &inner);
        break;
    case TD_DO_BLOCK:
        run_block(reader, statement->body, &inner);
        break;
    default:
        td_run_check(reader, statement, frame->scope);
    }
}

static void run_block(TdReader *reader, const TdStatement *statement, Frame *frame) {
    for (; statement; statement = statement->next) {
        reader->at = statement->at;
        td_descend(reader, statement->at);
        run_statement(reader, statement, frame);
        reader->depth--;
    }
}

static void run_source(TdReader *reader, const TdSource *source) {
    run_block(reader, td_parse(reader, source), &(Frame){0});
}

TdReader *td_read(Arena *arena, const TdInput *input, const TdDialect *dialect) {
    TdReader *reader = NEW(arena, TdReader);
    reader->arena = arena;
    reader->scratch = arena_open(arena->host);
    reader->input = input;
    reader->dialect = dialect;
    reader->steps_left = TD_LIMIT_STEPS_BASE;
    vec_reserve(arena, &reader->stack, 64);
    for (size_t i = 0; i < COUNT_OF(reader->small_integers); i++)
        reader->small_integers[i] = (TdValue){TD_INT, .integer = (int64_t)i};

    reader->in_prelude = true;
    run_source(reader, td_open_text(reader, dialect->prelude_name, dialect->prelude));
    reader->in_prelude = false;
    run_source(reader, input->text.data ? td_open_text(reader, input->name, input->text)
                                        : td_open_file(reader, input->name));
    arena_close(reader->scratch);
    reader->scratch = NULL;
    return reader;
}

uint32_t td_record_count(const TdReader *reader) {
    return reader->defs.count;
}

const TdRecord *td_record_at(const TdReader *reader, uint32_t index) {
    return reader->defs.items[index];
}
