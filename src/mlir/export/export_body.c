// From the compact form to the MLIR form: the operations of a function, which are changed in place,
// and the operations that make their constants.
#include "mlir/export/exporter.h"

#include "intrinsics/intrinsics.h"

static void export_operation(Exporter *ex, Op *op);

static _Noreturn void refuse(Exporter *ex, const Op *op, const char *what) {
    fail_at(ex->ctx, op, "%s cannot be written as MLIR" NOTE "use --emit=llvm instead", what);
}

// ---- Constants

static bool is_number(const Attr *constant) {
    return constant->code == ATTR_INTEGER || constant->code == ATTR_FLOAT;
}

Attr *export_literal(Exporter *ex, Attr *constant) {
    Type *type = constant->type;
    if (is_number(constant))
        return constant;
    if (constant->code == ATTR_DATA) {
        Shaped tensor = {TYPE_TENSOR, type->element, 1,   &(int64_t){(int64_t)type->number},
                         NULL,        NULL,          NULL};
        return attr_dense(ex->ctx, type_shaped(ex->ctx, &tensor), type->number, constant->bytes);
    }
    if (!type_is_vector(type) || (constant->code != ATTR_AGGREGATE && constant->code != ATTR_SPLAT))
        return NULL;
    for (uint32_t i = 0; i < constant->count; i++)
        if (!is_number(constant->items[i]))
            return NULL;
    return attr_dense_from_items(ex->ctx, type, constant->count, constant->items);
}

static Op *place_constant(Exporter *ex, Op *op) {
    op->location = ex->location;
    block_insert(ex->entry, ex->before, op);
    return op;
}

static Op *make_leaf(Exporter *ex, uint32_t def, Type *type, Attr *slot) {
    Op *op = operation_create_bare(ex->ctx, def, type, 0, NULL);
    op->attr = slot;
    return place_constant(ex, op);
}

// `op` is in the compact form, and its operands are constants.
static Op *make_compound(Exporter *ex, Op *op) {
    export_operation(ex, op);
    if (ex->in_function)
        attach_named(ex, op, SPRY_CONSTANT, ex->ctx->unit);
    return place_constant(ex, op);
}

static Value *materialize(Exporter *ex, const Op *user, Attr *constant);

static Value *make_aggregate(Exporter *ex, const Op *user, const Attr *constant) {
    Context *ctx = ex->ctx;
    Type *type = constant->type;
    Value *whole = materialize(ex, user, const_poison(ctx, type));
    for (uint32_t i = 0; i < constant->count; i++) {
        Value *operands[] = {whole, materialize(ex, user, constant->items[i]),
                             &const_int(ctx, ctx->i32, i)->value};
        bool is_lane = type_is_vector(type);
        Op *op = op_create(ctx, is_lane ? OP_INSERTELEMENT : OP_INSERTVALUE, type, 2 + is_lane,
                           operands);
        op->positions = is_lane ? NULL : attr_int_list(ctx, LIST(int32_t, (int32_t)i));
        whole = &make_compound(ex, op)->value;
    }
    return whole;
}

static Op *make_expression(Exporter *ex, const Attr *constant) {
    Expression expression = const_as_expression(constant);
    Op *op = op_create(ex->ctx, expression.code, constant->type, expression.operand_count,
                       (Value *const *)expression.operands);
    op->mode = expression.mode;
    op->flags = expression.flags;
    op->slot = expression.code == OP_GEP ? (void *)expression.slot->type : (void *)expression.slot;
    return make_compound(ex, op);
}

static Value *make_constant(Exporter *ex, const Op *user, Attr *constant) {
    Type *type = constant->type;
    Attr *literal = export_literal(ex, constant);
    switch (literal ? ATTR_INTEGER : constant->code) {
    case ATTR_INTEGER:
        return &make_leaf(ex, OP_CONSTANT, type, literal)->value;
    case ATTR_ZERO:
        return &make_leaf(ex, type->kind == TYPE_TOKEN ? DEF_NO_TOKEN : OP_ZERO, type, NULL)->value;
    case ATTR_UNDEF:
    case ATTR_POISON:
        return &make_leaf(ex, constant->code == ATTR_UNDEF ? OP_UNDEF : OP_POISON, type, NULL)
                    ->value;
    case ATTR_ADDRESS:
        return &make_leaf(ex, OP_ADDRESS_OF, type, export_reference(ex, (Symbol *)constant))->value;
    case ATTR_AGGREGATE:
        return make_aggregate(ex, user, constant);
    case ATTR_EXPRESSION:
        return &make_expression(ex, constant)->value;
    case ATTR_METADATA: {
        Op *op = make_leaf(ex, OP_UNDEF, type_simple(ex->ctx, TYPE_METADATA), NULL);
        attach_named(ex, op, SPRY_OPERAND, export_metadata(ex, constant->items[0]));
        return &op->value;
    }
    default:
        refuse(ex, user, "this kind of constant");
    }
}

static Value *materialize(Exporter *ex, const Op *user, Attr *constant) {
    Value *value = map_get(&ex->constants, KEY(constant)).pointer;
    if (!value) {
        value = make_constant(ex, user, constant);
        map_slot(ex->arena, &ex->constants, KEY(constant))->pointer = value;
    }
    return value;
}

static void materialize_uses(Exporter *ex, Use *uses, uint32_t count) {
    for (Use *use = uses; use != uses + count; use++)
        if (value_as_constant(use->value))
            use_set(use, materialize(ex, use->user, value_as_constant(use->value)));
}

// ---- Operations

static void push_operand(Exporter *ex, Value *value) {
    vec_push(ex->arena, &ex->operands, value);
}

static void export_indices(Exporter *ex, Op *op) {
    int32_t *indices = NEW_ARRAY(ex->arena, int32_t, op->operand_count);
    Type *type = NULL;
    ex->operands.count = 0;
    push_operand(ex, op_operand(op, 0));
    for (uint32_t i = 1; i < op->operand_count; i++) {
        Attr *index = value_as_constant(op_operand(op, i));
        bool is_member = type && type->kind == TYPE_STRUCT;
        if (is_member)
            index = const_splat_element(ex->ctx, index);
        bool is_raw = is_member || (attr_is(index, ATTR_INTEGER) && index->type == ex->ctx->i32);
        indices[i] = is_raw ? (int32_t)index->number : DYNAMIC_INDEX;
        if (indices[i] == DYNAMIC_INDEX)
            push_operand(ex, op_operand(op, i));
        type = type ? type_part(type, (uint32_t)indices[i]) : op->element_type;
    }
    inherent_set(ex->ctx, op, INHERENT_INDICES,
                 attr_int_list(ex->ctx, op->operand_count - 1, indices + 1));
    op_set_operands(ex->ctx, op, ex->operands.count, ex->operands.items);
}

static void export_cases(Exporter *ex, Op *op) {
    uint32_t count = op_edge_count(op) - 1;
    Attr **labels = NEW_ARRAY(ex->arena, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        labels[i] = op_edge(op, i + 1)->label;
    if (count)
        inherent_set(ex->ctx, op, INHERENT_CASE_VALUES,
                     attr_dense_from_items(ex->ctx, type_vector(ex->ctx, labels[0]->type, count),
                                           count, labels));
}

// `copy` stands for `op` from now on.
static Op *replace(Exporter *ex, Op *op, Op *copy) {
    op_copy_notes(ex->ctx, copy, op);
    copy->flags = op->flags;
    block_insert(op->block, op, copy);
    op_replace(ex->ctx, op, &copy->value);
    return copy;
}

// Puts the required attributes of an intrinsic's row in `ids`. Returns their count, or -1 if they
// are not just its last arguments.
static int list_immediates(const OpDef *def, uint8_t ids[MAX_PARAMS]) {
    int count = 0;
    for (const uint8_t *id = def->others; id && *id; id++)
        if (inherents[*id].presence == PRESENCE_REQUIRED)
            ids[count++] = *id;
    return def->spelled || def->immediates_at ? -1 : count;
}

static bool has_aligned_param(const Attr *attributes) {
    for (uint32_t i = ATTRIBUTES_OF_PARAMS; attributes && i < attributes->count; i++)
        if (attributes_find(attributes, i, "align"))
            return true;
    return false;
}

// As llvm.intr.*; null if that would lose something, and so it stays a call.
static Op *export_intrinsic(Exporter *ex, Op *call, const Symbol *callee) {
    Str stem = intrinsic_base_name(ex->ctx, callee->intrinsic);
    str_take_prefix(&stem, "llvm.");
    uint32_t row = op_def_find(arena_format(ex->arena, "llvm.intr.%.*s", STR_ARG(stem)));
    const Attr *attributes = op_extra(call)->attributes;
    uint8_t ids[MAX_PARAMS];
    int immediates = list_immediates(&op_defs[row], ids);
    uint32_t count = op_defs[row].least_operands;
    if (row == OP_GENERIC || immediates < 0 || op_extra(call)->bundles ||
        call_arg_count(call) != count + (uint32_t)immediates ||
        (has_aligned_param(attributes) && !op_def_has_inherent(&op_defs[row], INHERENT_ARG_ATTRS)))
        return NULL;
    for (uint32_t i = 0; i < (uint32_t)immediates; i++)
        if (!value_as(call_arg(call, count + i), ATTR_INTEGER))
            return NULL;
    Op *op = operation_create_bare(ex->ctx, row, call->type, count, NULL);
    for (uint32_t i = 0; i < count; i++)
        use_set(&op->operands[i], call_arg(call, i));
    for (uint32_t i = 0; i < (uint32_t)immediates; i++)
        inherent_set(ex->ctx, op, ids[i], value_as_constant(call_arg(call, count + i)));
    export_attributes(ex->ctx, op, attributes, count);
    return replace(ex, call, op);
}

static void push_arguments(Exporter *ex, const Op *call) {
    ex->operands.count = 0;
    for (uint32_t i = 1; i < call->operand_count; i++)
        push_operand(ex, op_operand(call, i));
}

static Op *export_inline_asm(Exporter *ex, Op *call, const Attr *code) {
    Context *ctx = ex->ctx;
    push_arguments(ex, call);
    Op *op = operation_create_bare(ctx, DEF_INLINE_ASM, call->type, ex->operands.count,
                                   ex->operands.items);
    inherent_set(ctx, op, INHERENT_ASM_STRING, code->items[0]);
    inherent_set(ctx, op, INHERENT_CONSTRAINTS, code->items[1]);
    inherent_set(ctx, op, INHERENT_SIDE_EFFECTS, code->number & 1 ? ctx->unit : NULL);
    inherent_set(ctx, op, INHERENT_ALIGN_STACK, code->number & 2 ? ctx->unit : NULL);
    inherent_set(ctx, op, INHERENT_ASM_DIALECT,
                 code->number & 4 ? const_int(ctx, ctx->i64, 1) : NULL);
    return replace(ex, call, op);
}

static void export_bundles(Exporter *ex, Op *call, const Attr *bundles) {
    uint32_t count = bundles->count / 2;
    Attr **tags = NEW_ARRAY(ex->arena, Attr *, count);
    int32_t *sizes = NEW_ARRAY(ex->arena, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        tags[i] = bundles->items[2 * i];
        sizes[i] = (int32_t)bundles->items[2 * i + 1]->number;
    }
    inherent_set(ex->ctx, call, INHERENT_BUNDLE_TAGS, attr_array(ex->ctx, count, tags));
    inherent_set(ex->ctx, call, INHERENT_BUNDLE_SIZES, attr_int_list(ex->ctx, count, sizes));
}

static Op *export_call(Exporter *ex, Op *call) {
    Context *ctx = ex->ctx;
    const Symbol *callee = call_callee(call);
    const Attr *code = value_as(op_operand(call, 0), ATTR_INLINE_ASM);
    Op *other = NULL;
    if (code)
        other = export_inline_asm(ex, call, code);
    else if (callee && callee->intrinsic)
        other = export_intrinsic(ex, call, callee);
    if (other)
        return other;
    OpExtra *extra = op_extra(call);
    export_attributes(ctx, call, extra->attributes, call_arg_count(call));
    if (extra->bundles)
        export_bundles(ex, call, extra->bundles);
    inherent_set(ctx, call, INHERENT_CONVENTION,
                 llvm_enum_attr(ctx, ATTR_CCONV, extra->convention));
    inherent_set(ctx, call, INHERENT_TAIL, llvm_enum_attr(ctx, ATTR_TAIL_CALL_KIND, call->mode));
    if (call->function_type->flags & TYPE_IS_VARARG)
        inherent_set(ctx, call, INHERENT_VARARG_TYPE, attr_type(ctx, call->function_type));
    if (callee && callee->value_type == call->function_type) {
        inherent_set(ctx, call, INHERENT_CALLEE, export_reference(ex, callee));
        push_arguments(ex, call);
        op_set_operands(ctx, call, ex->operands.count, ex->operands.items);
    }
    return call;
}

static void export_operation(Exporter *ex, Op *op) {
    Context *ctx = ex->ctx;
    op->code = op->code == OP_PTRTOADDR ? OP_PTRTOINT : op->code;
    if (!op_defs[op->code].syntax)
        refuse(ex, op, arena_format(ex->arena, "'%s'", op_info(op)->llvm_name).data);
    if (op->code == OP_ATOMICRMW && !enumerator_is_valid(ENUM_ATOMIC_OP, op->mode))
        refuse(ex, op, "this atomic operation");
    op->listed = true;
    op->location = export_location(ex, op->location);
    if (op->attachments)
        export_attachments(ex, op, op, NULL);
    if (op->code == OP_CALL)
        op = export_call(ex, op);
    else if (op->code == OP_GEP)
        export_indices(ex, op);
    else if (op->code == OP_SWITCH)
        export_cases(ex, op);
    else if (op->code == OP_ALLOCA && (op->mode & ALLOCA_INALLOCA))
        inherent_set(ctx, op, INHERENT_INALLOCA, ctx->unit);
    if ((op->flags & FLAGS_FAST) && !op_def_has_inherent(op_def(op), INHERENT_FASTMATH))
        attach_named(ex, op, SPRY_FASTMATH, inherent_get(ctx, op, INHERENT_FASTMATH));
    if (op->flags & FLAG_SAMESIGN)
        attach_named(ex, op, SPRY_SAMESIGN, ctx->unit);
    materialize_uses(ex, op->operands, op->operand_count);
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        materialize_uses(ex, op_edge(op, i)->args, op_edge(op, i)->arg_count);
}

// ---- Debug records

// LLVM lets a record use a value anywhere, and MLIR only where it is defined. Such a record says
// that the value is not known, which is what the back end makes of it too.
static void drop_early_uses(Exporter *ex, const Dominators *tree, Op *record) {
    for (uint32_t i = 0; i < record->operand_count; i++) {
        Value *value = op_operand(record, i);
        const Block *home = value_block(value);
        if (!home || (home == record->block ? value->index < record->index
                                            : block_dominates(tree, home, record->block)))
            continue;
        if (record->operand_count == 1 && record->mode != DEBUG_ASSIGN)
            op_set_operands(ex->ctx, record, 0, NULL);
        else
            use_set(&record->operands[i], &const_poison(ex->ctx, value->type)->value);
    }
}

static Op *add_debug_intrinsic(Exporter *ex, Op *record, Attr *subject, Value *value) {
    uint32_t def = !value ? DEF_DEBUG_LABEL
                   : record->mode == DEBUG_DECLARE && type_is_pointer(value->type)
                       ? DEF_DEBUG_DECLARE
                       : DEF_DEBUG_VALUE;
    Op *op = operation_create_bare(ex->ctx, def, ex->ctx->void_type, value != NULL, &value);
    op->location = export_location(ex, record->location);
    inherent_set(ex->ctx, op, value ? INHERENT_VARIABLE : INHERENT_LABEL, subject);
    block_insert(record->block, record, op);
    materialize_uses(ex, op->operands, op->operand_count);
    return op;
}

static Attr *written_record(Exporter *ex, const Op *record, bool shows_expression) {
    Attr *items[5] = {const_int(ex->ctx, ex->ctx->i64, record->mode)};
    uint32_t count = MIN(record->attr->count, 4);
    for (uint32_t i = 0; i < count; i++)
        items[i + 1] =
            export_metadata(ex, i == 1 && shows_expression ? NULL : record->attr->items[i]);
    return attr_array(ex->ctx, count + 1, items);
}

// To other tools, a record that MLIR has no form for ends in a value that is not known.
static void export_record(Exporter *ex, Op *record) {
    Context *ctx = ex->ctx;
    bool is_label = record->mode == DEBUG_LABEL;
    bool is_exact = false;
    Attr *subject = export_debug_node(ex, record->attr->items[0],
                                      is_label ? ATTR_DI_LABEL : ATTR_DI_LOCAL_VARIABLE, &is_exact);
    if (!subject)
        return;
    Attr *expression = is_label ? NULL : export_expression(ex, record->attr->items[1]);
    bool is_simple = record->mode <= DEBUG_DECLARE && record->operand_count == 1 && expression;
    Op *last = NULL;
    for (uint32_t i = 0; i < record->operand_count && !is_label; i++) {
        last = add_debug_intrinsic(ex, record, subject, op_operand(record, i));
        is_exact &=
            is_simple && (op_def_id(last) == DEF_DEBUG_VALUE) == (record->mode == DEBUG_VALUE);
        if (!is_exact)
            attach_named(ex, last, SPRY_RECORD_VALUE, ctx->unit);
    }
    if (is_simple)
        inherent_set(ctx, last, INHERENT_EXPRESSION, expression);
    else
        last = add_debug_intrinsic(ex, record, subject,
                                   is_label ? NULL : &const_poison(ctx, ctx->i1)->value);
    if (!is_exact || !(is_simple || is_label))
        attach_named(ex, last, SPRY_RECORD, written_record(ex, record, is_simple));
}

// ---- Regions

static void start_region(Exporter *ex, Op *owner, Block *entry) {
    ex->constants = (Map){0};
    ex->entry = entry;
    ex->before = entry->first;
    ex->location = owner->location;
    ex->in_function = owner->code == OP_FUNC;
}

static void export_arguments(Exporter *ex, const Block *block) {
    for (uint32_t i = 0; i < block->arg_count; i++) {
        Argument *argument = block->args[i];
        argument->location = attr_str(argument->name).length && !block->previous
                                 ? location_name(ex->ctx, argument->name, NULL)
                                 : export_location(ex, argument->location);
    }
}

void export_body(Exporter *ex, Region *body) {
    ArenaMark mark = arena_mark(&ex->ctx->scratch);
    Dominators tree = dominators_compute(&ex->ctx->scratch, body);
    FOR_EACH_BLOCK (block, body)
        FOR_EACH_OP (op, block)
            if (op->code == OP_DEBUG)
                drop_early_uses(ex, &tree, op);
    arena_rewind(&ex->ctx->scratch, mark);

    // The constants go above a marker, since any operation may be replaced.
    Op *marker = op_create(ex->ctx, OP_UNREACHABLE, ex->ctx->void_type, 0, NULL);
    block_insert(body->first, body->first->first, marker);
    start_region(ex, body->op, body->first);
    FOR_EACH_BLOCK (block, body) {
        export_arguments(ex, block);
        FOR_EACH_OP_SAFE (op, block) {
            if (op->code != OP_DEBUG) {
                export_operation(ex, op);
            } else {
                export_record(ex, op);
                op_erase(ex->ctx, op);
            }
        }
    }
    op_erase(ex->ctx, marker);
}

void export_initializer(Exporter *ex, Op *owner, Attr *constant) {
    Block *block = block_create(ex->ctx);
    region_insert(op_region(owner, 0), NULL, block);
    start_region(ex, owner, block);
    Value *value = materialize(ex, owner, constant);
    place_constant(ex, op_create(ex->ctx, OP_RET, ex->ctx->void_type, 1, &value));
}
