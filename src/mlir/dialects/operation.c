// Makes operations in the MLIR form, and gives MLIR's view of their operands and attributes.
#include "mlir/dialects/op_table.h"

#include "ir/verify.h"
#include "mlir/forms/form.h"

// Up to this many attributes, a name that is given twice is found by a search.
enum { FEW_ATTRIBUTES = 64 };

static bool fits_def(const OpDef *def, const OperationState *state) {
    return state->result_count <= 1 &&
           (!state->result_count || state->results[0]->kind != TYPE_VOID) &&
           state->region_count == def->regions &&
           (def->successors == MANY ? state->successor_count > 0
                                    : state->successor_count == def->successors);
}

static Op *create_head(Context *ctx, uint32_t def, Type *type, uint32_t count,
                       Value *const *operands) {
    Opcode code = def;
    if (def >= OPCODE_COUNT)
        code = def < DEF_FIRST_INTRINSIC ? OP_DIALECT : OP_INTRINSIC;
    Op *op = op_create(ctx, code, type, count, operands);
    op->instruction = code >= OP_INTRINSIC ? (uint16_t)def : 0;
    return op;
}

Op *operation_create_bare(Context *ctx, uint32_t def, Type *type, uint32_t count,
                          Value *const *operands) {
    Op *op = create_head(ctx, def, type, count, operands);
    if (op_defs[def].regions)
        op_add_regions(ctx, op, op_defs[def].regions, NULL);
    return op;
}

static Type *infer_by_shape(Context *ctx, const Op *op, Type *first) {
    switch (op->code) {
    case OP_EXTRACTELEMENT:
        return type_is_vector(first) ? first->element : NULL;
    case OP_EXTRACTVALUE:
        return type_at_positions(first, op->positions);
    case OP_SHUFFLEVECTOR:
        if (!type_is_vector(first) || !op->positions || !op->positions->count)
            return NULL;
        return type_get(ctx, &(Type){.kind = TYPE_VECTOR,
                                     .flags = first->flags,
                                     .number = op->positions->count,
                                     .element = first->element});
    case OP_CMPXCHG:
        return type_struct(ctx, LIST(Type *, op_operand(op, 1)->type, ctx->i1), false);
    default:
        return type_shaped_like(ctx, first, ctx->i1);
    }
}

Type *operation_infer_result(Context *ctx, const Op *op) {
    const OpDef *def = op_def(op);
    if (def->result == RESULT_NONE)
        return ctx->void_type;
    if (def->result < RESULT_LIKE_ALL || op->operand_count < def->least_operands)
        return NULL;
    if (def->result == RESULT_POINTER)
        return ctx->pointers[0];
    Type *type = op_operand(op, def->result == RESULT_LIKE_SECOND)->type;
    return def->result == RESULT_BY_SHAPE ? infer_by_shape(ctx, op, type) : type;
}

void operation_attach_all(Context *ctx, Op *op, const OperationState *state) {
    for (uint32_t i = 0; i < state->attribute_count; i++) {
        NamedAttr given = state->attributes[i];
        InherentId id = op_def_find_inherent(op_def(op), attr_str(given.name));
        if (id && inherents[id].home != HOME_ATTACHED) {
            inherent_set(ctx, op, id, given.value);
        } else if (i < FEW_ATTRIBUTES) {
            op_set_attachment(ctx, op, given.name, given.value);
        } else {
            Attachment *attachment = pool_alloc(ctx, sizeof *attachment);
            *attachment = (Attachment){given.name, given.value, op->attachments};
            op->attachments = attachment;
        }
    }
}

static _Noreturn void cannot_infer(Context *ctx, Op *op, Str name) {
    Op place = {.value.code = OP_GENERIC, .location = op->location};
    op_erase(ctx, op);
    fail_at(ctx, &place, "the result type of '%.*s' cannot be inferred", STR_ARG(name));
}

Op *operation_create_as(Context *ctx, uint32_t def, const OperationState *state) {
    if (!fits_def(&op_defs[def], state))
        def = OP_GENERIC;
    Op *op = create_head(ctx, def, state->result_count ? state->results[0] : ctx->void_type,
                         def == OP_BR ? 0 : state->operand_count, state->operands);
    op->location = state->location;
    if (def == OP_GENERIC) {
        op->attr = attr_string(ctx, state->name);
        op_add_results(ctx, op, state->result_count, state->results);
    }
    if (state->successor_count)
        op_add_edges(ctx, op, state->successor_count);
    for (uint32_t i = 0; i < state->successor_count; i++)
        edge_set_target(op_edge(op, i), state->successors[i]);
    for (uint32_t i = 0; def == OP_BR && i < state->operand_count; i++)
        edge_add_arg(ctx, op_edge(op, 0), state->operands[i]);
    operation_attach_all(ctx, op, state);
    if (state->infers_results && !state->result_count) {
        Type *type = def == OP_GENERIC ? NULL : operation_infer_result(ctx, op);
        if (!type)
            cannot_infer(ctx, op, state->name);
        op->type = type;
    }
    if (state->region_count)
        op_add_regions(ctx, op, state->region_count, state->regions);
    return op;
}

Op *operation_create(Context *ctx, const OperationState *state) {
    const Form *form = form_find(ctx, state->name);
    if (!form)
        return operation_create_as(ctx, op_def_find(state->name), state);
    Op *op = form_create(ctx, form, state);
    if (state->infers_results && !state->result_count && !form_infer_results(ctx, op))
        cannot_infer(ctx, op, state->name);
    if (state->region_count)
        op_add_regions(ctx, op, state->region_count, state->regions);
    return op;
}

bool operation_is_registered(Str name) {
    return op_def_find(name) != OP_GENERIC || row_find(name, &(const Dialect *){NULL});
}

bool operation_is_left_out(Str name) {
    return left_out_find(name);
}

Str operation_unread_name(const Op *op) {
    return attr_str(op->code == OP_GENERIC ? op_attachment(op, UNREAD_NAME) : NULL);
}

Str operation_name(const Op *op) {
    if (op->code == OP_STANDARD)
        return attr_str(op_form(op)->name);
    return op->code == OP_GENERIC ? attr_str(op->attr) : str_from(op_def_name(op_def_id(op)));
}

bool operation_is_terminator(const Op *op) {
    return op_has(op, IS_TERMINATOR) || op_has_flag(op, ENDS_BLOCK);
}

bool operation_is_isolated(const Op *op) {
    return op_def(op)->regions || op_has_flag(op, IS_ISOLATED);
}

// ---- Operands

uint32_t operation_operand_position(const Use *use) {
    const Op *op = use->user;
    size_t offset = (uintptr_t)use - (uintptr_t)op->operands;
    uint32_t before = 0;
    for (uint32_t i = 0, count = op->operand_count; offset / sizeof(Use) >= count; i++) {
        before += count;
        offset = (uintptr_t)use - (uintptr_t)op_edge(op, i)->args;
        count = op_edge(op, i)->arg_count;
    }
    return before + (uint32_t)(offset / sizeof(Use));
}

// `sizes` is null to leave the edges no arguments.
static void deal_operands(Context *ctx, Op *op, uint32_t own, Value *const *operands,
                          const int32_t *sizes) {
    op_set_operands(ctx, op, own, operands);
    for (uint32_t i = 0, next = own; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        while (edge->arg_count)
            edge_remove_arg(edge, edge->arg_count - 1);
        while (sizes && edge->arg_count < (uint32_t)sizes[i])
            edge_add_arg(ctx, edge, operands[next++]);
    }
}

static uint64_t sum_sizes(const Op *op, const int32_t *sizes) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        sum += (uint32_t)sizes[i];
    return sum;
}

bool operation_share_operands(Context *ctx, Op *op, const int32_t *sizes) {
    uint32_t count = operation_operand_count(op);
    if (sum_sizes(op, sizes) > count)
        return false;
    ArenaMark mark = arena_mark(&ctx->scratch);
    Value **operands = NEW_ARRAY(&ctx->scratch, Value *, count);
    uint32_t next = 0;
    for (; next < op->operand_count; next++)
        operands[next] = op_operand(op, next);
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        for (uint32_t a = 0; a < op_edge(op, i)->arg_count; a++)
            operands[next++] = op_edge(op, i)->args[a].value;
    deal_operands(ctx, op, count - (uint32_t)sum_sizes(op, sizes), operands, sizes);
    arena_rewind(&ctx->scratch, mark);
    return true;
}

// The edges keep their shares while there are enough operands.
void operation_set_operands(Context *ctx, Op *op, uint32_t count, Value *const *operands) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    int32_t *sizes = NEW_ARRAY(&ctx->scratch, int32_t, op_edge_count(op));
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        sizes[i] = (int32_t)(op->code == OP_BR ? count : op_edge(op, i)->arg_count);
    uint64_t shared = sum_sizes(op, sizes);
    if (shared > count)
        deal_operands(ctx, op, count, operands, NULL);
    else
        deal_operands(ctx, op, count - (uint32_t)shared, operands, sizes);
    arena_rewind(&ctx->scratch, mark);
}

// ---- Attributes

// What is inherent in an operation that Spry does not know.
static Attr *generic_properties(const Op *op) {
    Attr *properties = op->code == OP_GENERIC ? op_attachment(op, PROPERTIES) : NULL;
    return attr_is(properties, ATTR_DICTIONARY) ? properties : NULL;
}

bool operation_has_inherent(const Op *op, Str name) {
    if (op_form(op))
        return form_inherent(op_form(op), name);
    return op_def_find_inherent(op_def(op), name) || dictionary_find(generic_properties(op), name);
}

Attr *operation_attribute(Context *ctx, const Op *op, AttributeSet set, Str name) {
    const Part *part = op_form(op) ? form_inherent(op_form(op), name) : NULL;
    if (part)
        return set & INHERENT_ATTRIBUTES ? part_attribute(op, part) : NULL;
    InherentId id = op_def_find_inherent(op_def(op), name);
    Attr *inherent = id ? inherent_get(ctx, op, id) : dictionary_find(generic_properties(op), name);
    if (id || inherent)
        return set & INHERENT_ATTRIBUTES ? inherent : NULL;
    for (const Attachment *a = op->attachments; a && (set & DISCARDABLE_ATTRIBUTES); a = a->next)
        if (str_equal(attr_str(a->name), name))
            return a->value;
    return NULL;
}

bool operation_set_attribute(Context *ctx, Op *op, Str name, Attr *value) {
    InherentId id = op_def_find_inherent(op_def(op), name);
    if (id) {
        bool was_set = inherent_get(ctx, op, id);
        inherent_set(ctx, op, id, value);
        return was_set;
    }
    Attr *properties = generic_properties(op);
    if (dictionary_find(properties, name))
        return op_set_attachment(ctx, op, attr_string(ctx, STR(PROPERTIES)),
                                 dictionary_with(ctx, properties, name, value));
    return op_set_attachment(ctx, op, attr_string(ctx, name), value);
}

Attr *operation_attributes(Context *ctx, const Op *op, AttributeSet set) {
    Arena *arena = arena_open(ctx->host);
    Entries entries = {0};
    unsigned what =
        set & INHERENT_ATTRIBUTES ? GATHER_SPELLED | GATHER_OTHERS | GATHER_DEFAULTS : 0;
    operation_gather(ctx, op, what | (set & DISCARDABLE_ATTRIBUTES ? GATHER_DISCARDABLE : 0), arena,
                     &entries);
    const Attr *properties = what ? generic_properties(op) : NULL;
    for (uint32_t i = 0; properties && i < properties->count; i += 2)
        vec_push(arena, &entries,
                 (Entry){attr_str(properties->items[i]), properties->items[i + 1]});
    NamedAttr *named = NEW_ARRAY(arena, NamedAttr, entries.count);
    for (uint32_t i = 0; i < entries.count; i++)
        named[i] = (NamedAttr){attr_string(ctx, entries.items[i].name), entries.items[i].value};
    Attr *dictionary = attr_dictionary(ctx, entries.count, named);
    arena_close(arena);
    return dictionary;
}

// ---- Symbols

Attr *operation_symbol_name(const Op *op) {
    Attr *name = inherent_attached(op, INHERENT_NAME);
    if (!name)
        name = dictionary_find(generic_properties(op), inherents[INHERENT_NAME].name);
    return attr_is(name, ATTR_STRING) ? name : NULL;
}

bool operation_is_symbol_table(const Op *op) {
    uint32_t def = op_def_id(op);
    return def == OP_MODULE || def == DEF_GPU_MODULE || def == DEF_COMDAT;
}

Op *operation_find_symbol(const Op *table, Str name) {
    const Block *body = op_region_count(table) ? op_region(table, 0)->first : NULL;
    for (Op *op = body ? body->first : NULL; op; op = op->next) {
        const Attr *found = operation_symbol_name(op);
        if (found && str_equal(attr_str(found), name))
            return op;
    }
    return NULL;
}
