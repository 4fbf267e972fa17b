// From the MLIR form to the compact form: blocks and the operations in them.
#include "mlir/import/handlers.h"

#include "intrinsics/intrinsics.h"
#include "ir/access.h"

// ---- Values

static void require_llvm_type(Importer *im, const Op *user, Type *type) {
    if (type_traits(im->ctx, type) & HAS_FOREIGN)
        fail_at(im->ctx, user,
                "%s is no type of LLVM IR" NOTE "convert it to the LLVM dialect's first",
                type_text(im->ctx, type));
}

static void push_operand(Importer *im, Value *copy) {
    vec_push(im->lasting, &im->operands, copy);
}

static void push_operands(Importer *im, const Op *op, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        push_operand(im, import_value(im, op_operand(op, i)));
}

static Op *create_from_pushed(Importer *im, Opcode code, Type *type) {
    return op_create(im->ctx, code, type, im->operands.count, im->operands.items);
}

// ---- Calls

// The type of a call to the first pushed operand, whose arguments end at `end`.
static Type *type_of_call(Importer *im, const Op *op, uint32_t end) {
    ArenaMark mark = arena_mark(&im->ctx->scratch);
    Type **params = NEW_ARRAY(&im->ctx->scratch, Type *, end);
    for (uint32_t i = 1; i < end; i++)
        params[i - 1] = im->operands.items[i]->type;
    Type *type = type_function(im->ctx, op->type, end - 1, params, false);
    arena_rewind(&im->ctx->scratch, mark);
    return type;
}

static Attr *import_bundles(Importer *im, const Op *op) {
    const Attr *tags = inherent_attached(op, INHERENT_BUNDLE_TAGS);
    if (!op_def_has_inherent(op_def(op), INHERENT_BUNDLE_TAGS) || !tags || !tags->count)
        return NULL;
    const int32_t *sizes = inherent_attached(op, INHERENT_BUNDLE_SIZES)->ints;
    Attr **items = NEW_ARRAY(im->arena, Attr *, 2 * (size_t)tags->count);
    for (size_t i = 0; i < tags->count; i++) {
        items[2 * i] = tags->items[i];
        items[2 * i + 1] = const_int(im->ctx, im->ctx->i32, (uint32_t)sizes[i]);
    }
    return attr_array(im->ctx, 2 * tags->count, items);
}

// Calls mostly have the same attributes as earlier ones, but for the callee.
static Attr *import_call_attributes(Importer *im, const Op *op, uint32_t count) {
    enum { MOST_ITEMS = 32 };
    Attr *items[MOST_ITEMS];
    uint32_t used = 0;
    for (const Attachment *a = op->attachments; a; a = a->next) {
        if (used == MOST_ITEMS)
            return import_attributes(im->ctx, op, count);
        items[used++] = a->name;
        items[used++] = attr_is(a->value, ATTR_SYMBOL_REF) && str_is(attr_str(a->name), "callee")
                            ? im->ctx->unit
                            : a->value;
    }
    if (!used)
        return NULL;
    uint64_t call = (uint64_t)op_def_id(op) << 32 | count;
    Attr *key = attr_with_items(im->ctx, ATTR_ARRAY, NULL, call, used, items);
    MapValue *slot = map_slot(im->lasting, &im->call_attributes, KEY(key));
    if (!slot->pointer)
        slot->pointer = import_attributes(im->ctx, op, count);
    return slot->pointer;
}

// The callee and the operands are pushed. An intrinsic's callee is still null, and `name` names it.
static Op *finish_call(Importer *im, const Op *op, Type *type, Str name) {
    Context *ctx = im->ctx;
    Attr *bundles = import_bundles(im, op);
    uint32_t end = im->operands.count - (bundles ? operation_bundled_count(op) : 0);
    if (!type)
        type = type_of_call(im, op, end);
    if (!im->operands.items[0]) {
        uint32_t id = intrinsic_lookup(ctx, name);
        if (id == INTRINSIC_NONE)
            fail_at(ctx, op, "Spry does not know the intrinsic '%.*s'", STR_ARG(name));
        Symbol *callee = intrinsic_declare_by_type(im->module, name, type);
        if (!callee)
            fail_at(ctx, op, "'%.*s' cannot have the type %s" NOTE "%s", STR_ARG(name),
                    type_text(ctx, type), intrinsic_expected_signature(ctx, id));
        im->operands.items[0] = symbol_value(callee);
    }
    Op *call = create_from_pushed(im, OP_CALL, op->type);
    call->function_type = type;
    op_extra(call)->bundles = bundles;
    op_extra(call)->attributes = import_call_attributes(im, op, end - 1);
    return call;
}

static Op *import_call(Importer *im, const Op *op) {
    const Attr *reference = inherent_attached(op, INHERENT_CALLEE);
    Symbol *callee = reference ? import_symbol_ref(im, op, reference) : NULL;
    if (callee)
        push_operand(im, symbol_value(callee));
    push_operands(im, op, 0, op->operand_count);
    Type *type = callee ? callee->value_type : inherent_type(op, INHERENT_VARARG_TYPE);
    Op *call = finish_call(im, op, type, STR(""));
    call->mode = (uint8_t)inherent_number(op, INHERENT_TAIL);
    op_extra(call)->convention = (uint32_t)inherent_number(op, INHERENT_CONVENTION);
    return call;
}

static Op *import_inline_asm(Importer *im, const Op *op) {
    uint64_t flags = (inherent_attached(op, INHERENT_SIDE_EFFECTS) ? 1 : 0) |
                     (inherent_attached(op, INHERENT_ALIGN_STACK) ? 2 : 0) |
                     inherent_number(op, INHERENT_ASM_DIALECT) << 2;
    Attr *callee = attr_with_items(im->ctx, ATTR_INLINE_ASM, im->ctx->pointers[0], flags,
                                   LIST(Attr *, inherent_attached(op, INHERENT_ASM_STRING),
                                        inherent_attached(op, INHERENT_CONSTRAINTS)));
    push_operand(im, &callee->value);
    push_operands(im, op, 0, op->operand_count);
    return finish_call(im, op, NULL, STR(""));
}

// An intrinsic's required attributes are its constant arguments.
static void push_immediates(Importer *im, const Op *op, const uint8_t *ids) {
    Context *ctx = im->ctx;
    for (; ids && *ids; ids++) {
        const Inherent *row = &inherents[*ids];
        if (row->presence != PRESENCE_REQUIRED)
            continue;
        Attr *value = inherent_attached(op, *ids);
        if (row->holds == HOLDS_ENUMERATOR) {
            Attr *word =
                attr_string(ctx, arena_format(im->arena, "%s.%s",
                                              *ids == INHERENT_ROUNDING ? "round" : "fpexcept",
                                              enumerator_name(row->detail, value->number)));
            value =
                attr_with_items(ctx, ATTR_METADATA, type_simple(ctx, TYPE_METADATA), 0, 1, &word);
        }
        push_operand(im, &value->value);
    }
}

static Op *import_intrinsic(Importer *im, const Op *op) {
    const OpDef *def = op_def(op);
    Str stem = operation_name(op);
    if (!str_take_prefix(&stem, "llvm.intr.") || operation_result_count(op) > 1 ||
        op_region_count(op) || op_edge_count(op) ||
        (op->code == OP_GENERIC && op_attachment(op, PROPERTIES)))
        refuse_operation(im, op);
    uint32_t split = def->immediates_at ? def->immediates_at - 1U : op->operand_count;
    push_operand(im, NULL);
    push_operands(im, op, 0, split);
    push_immediates(im, op, def->spelled);
    push_immediates(im, op, def->others);
    push_operands(im, op, split, op->operand_count);
    // A masked load need not say what the other lanes hold.
    if (op->operand_count < def->most_operands && def->most_operands != MANY)
        push_operand(im, &const_poison(im->ctx, op->type)->value);
    return finish_call(im, op, NULL, arena_format(im->arena, "llvm.%.*s", STR_ARG(stem)));
}

// ---- Debug records

// The variable, or the label.
static Attr *subject_of(const Op *intrinsic) {
    bool is_label = op_def_id(intrinsic) == DEF_DEBUG_LABEL;
    return inherent_attached(intrinsic, is_label ? INHERENT_LABEL : INHERENT_VARIABLE);
}

static Op *import_written_record(Importer *im, const Op *op, const Attr *record) {
    Attr *nodes[4] = {0};
    uint64_t kind = attr_number(record->items[0]);
    uint32_t count = kind == DEBUG_ASSIGN ? 4 : 2;
    uint32_t value_count = im->record_values.count;
    im->record_values.count = 0;
    for (uint32_t i = 1; i < count && i + 1 < record->count; i++)
        nodes[i] = import_metadata(im, record->items[i + 1]);
    nodes[0] = import_exact_node(im, record->items[1], subject_of(op));
    if (!nodes[0])
        nodes[0] = import_debug_attr(im, subject_of(op));
    if (op_attachment(op, SPRY_RECORD_VALUE))
        nodes[1] = import_debug_attr(im, inherent_get(im->ctx, op, INHERENT_EXPRESSION));
    if (!attr_is(nodes[0], ATTR_NODE) || kind > DEBUG_DECLARE_VALUE ||
        (kind == DEBUG_ASSIGN && !value_count))
        return NULL;
    Op *debug = op_create(im->ctx, OP_DEBUG, im->ctx->void_type, value_count, NULL);
    for (uint32_t i = 0; i < value_count; i++)
        use_set(&debug->operands[i], import_value(im, im->record_values.items[i]));
    debug->mode = (uint8_t)kind;
    debug->attr = attr_array(im->ctx, count, nodes);
    return debug;
}

// Null if there is nothing to keep.
static Op *import_debug_record(Importer *im, const Op *op) {
    const Attr *record = op_attachment(op, SPRY_RECORD);
    bool is_value = op_attachment(op, SPRY_RECORD_VALUE) && op->operand_count;
    if (is_value)
        vec_push(im->lasting, &im->record_values, op_operand(op, 0));
    if (attr_is(record, ATTR_ARRAY) && record->count > 1 && im->table->node_count)
        return import_written_record(im, op, record);
    if (!im->subprogram || (is_value && !record))
        return NULL;
    uint32_t def = op_def_id(op);
    Attr *nodes[2] = {import_debug_attr(im, subject_of(op))};
    if (def != DEF_DEBUG_LABEL)
        nodes[1] = import_debug_attr(im, inherent_get(im->ctx, op, INHERENT_EXPRESSION));
    push_operands(im, op, 0, op->operand_count);
    Op *debug = create_from_pushed(im, OP_DEBUG, op->type);
    debug->attr = attr_array(im->ctx, 2, nodes);
    debug->mode = def == DEF_DEBUG_LABEL   ? DEBUG_LABEL
                  : def == DEF_DEBUG_VALUE ? DEBUG_VALUE
                                           : DEBUG_DECLARE;
    return debug;
}

// ---- Other operations

static void push_indices(Importer *im, const Op *op) {
    const Attr *indices = inherent_attached(op, INHERENT_INDICES);
    push_operands(im, op, 0, 1);
    for (uint32_t i = 0, next = 1; i < indices->count; i++)
        push_operand(im, indices->ints[i] == DYNAMIC_INDEX
                             ? import_value(im, op_operand(op, next++))
                             : &const_signed(im->ctx, im->ctx->i32, indices->ints[i])->value);
}

static void fill_in_alignment(Importer *im, Op *op) {
    Layout *layout = &im->module->layout;
    if (op->code == OP_ALLOCA || op->code == OP_LOAD || op->code == OP_STORE) {
        Type *type = op->code == OP_ALLOCA ? op->element_type : access_type(op);
        op_set_alignment(op, layout_alignment(layout, type));
    } else if (op->code == OP_ATOMICRMW || op->code == OP_CMPXCHG) {
        op_set_alignment(op, layout_store_size(layout, op_operand(op, 1)->type));
    }
}

static Op *import_plain(Importer *im, const Op *op) {
    if (op->code == OP_GEP)
        push_indices(im, op);
    else
        push_operands(im, op, 0, op->operand_count);
    Op *copy = create_from_pushed(im, op->code, op->type);
    copy->slot = op->slot;
    copy->mode = op->mode;
    copy->ordering = op->ordering;
    copy->failure_ordering = op->failure_ordering;
    copy->alignment = op->alignment;
    if (op->code == OP_ALLOCA && inherent_attached(op, INHERENT_INALLOCA))
        copy->mode = ALLOCA_INALLOCA;
    if (!copy->alignment)
        fill_in_alignment(im, copy);
    return copy;
}

static uint16_t import_flags(const Op *op, Opcode code) {
    uint16_t flags = op->flags;
    const Attr *fast = op->attachments ? op_attachment(op, SPRY_FASTMATH) : NULL;
    if (attr_is(fast, ATTR_FASTMATH))
        flags |= (uint16_t)(fast->number << FAST_FLAGS_SHIFT);
    if (op->attachments && op_attachment(op, SPRY_SAMESIGN))
        flags |= FLAG_SAMESIGN;
    if (flags & FLAG_INBOUNDS)
        flags |= FLAG_NSW;
    return flags & op_infos[code].allowed_flags;
}

// Null if nothing is needed for it.
static Op *create_copy(Importer *im, const Op *op) {
    im->operands.count = 0;
    switch (op_def_id(op)) {
    case OP_CALL:
        return import_call(im, op);
    case DEF_CALL_INTRINSIC:
        push_operand(im, NULL);
        push_operands(im, op, 0, op->operand_count);
        return finish_call(im, op, NULL, attr_str(inherent_attached(op, INHERENT_INTRINSIC)));
    case DEF_INLINE_ASM:
        return import_inline_asm(im, op);
    case DEF_DEBUG_VALUE:
    case DEF_DEBUG_DECLARE:
    case DEF_DEBUG_LABEL:
        return import_debug_record(im, op);
    case DEF_SCOPE_DECLARATION: // the scopes themselves are dropped too
        return NULL;
    default:
        return op_info(op)->shape < SHAPE_MODULE ? import_plain(im, op) : import_intrinsic(im, op);
    }
}

static Op *import_operation(Importer *im, const Op *op) {
    Op *copy = create_copy(im, op);
    if (!copy)
        return NULL;
    copy->flags = import_flags(op, copy->code);
    copy->origin = op->origin;
    // Without debug info, MLIR's location is kept for diagnostics.
    copy->location = im->subprogram ? import_location(im, op->location) : op->location;
    // LLVM wants a location on each record, and on each call that could be inlined.
    if (!copy->location && im->subprogram &&
        (copy->code == OP_DEBUG || (op->code == OP_CALL && !im->table->node_count)))
        copy->location = location_node(
            im, 0, 0,
            copy->code == OP_DEBUG ? node_field(copy->attr->items[0], FIELD_SCOPE) : im->subprogram,
            NULL);
    if (op->attachments)
        import_attachments(im, op, copy);
    return copy;
}

// A GEP always has its indices attached.
static bool is_same_in_both_forms(const Op *op) {
    const Attachment *others = op->code == OP_GEP ? op->attachments->next : op->attachments;
    return !others && op_info(op)->shape < SHAPE_MODULE && !op_has(op, HAS_EXTRA);
}

// As import_operation, but the operation becomes its own copy.
static Op *move_operation(Importer *im, Op *op) {
    if (op->code == OP_GEP) {
        im->operands.count = 0;
        push_indices(im, op);
        op_set_operands(im->ctx, op, im->operands.count, im->operands.items);
        op_set_attachment(im->ctx, op, op->attachments->name, NULL);
    } else {
        for (Use *use = op->operands, *end = use + op->operand_count; use < end; use++) {
            Value *copy = import_value(im, use->value);
            if (copy != use->value)
                use_set(use, copy);
        }
    }
    op->listed = false;
    op->flags = import_flags(op, op->code);
    if (!op->alignment)
        fill_in_alignment(im, op);
    if (im->subprogram)
        op->location = import_location(im, op->location);
    op_detach(op);
    return op;
}

// ---- Constants that operations make

static bool fold_into_aggregate(Importer *im, const Op *op) {
    const Value *container = op_operand(op, 0);
    Attr *part = value_as_constant(import_value(im, op_operand(op, 1)));
    const Attr *positions = op->positions;
    if (op->code == OP_INSERTELEMENT) {
        const Attr *lane = value_as(import_value(im, op_operand(op, 2)), ATTR_INTEGER);
        if (!lane || lane->number >= op->type->number || (op->type->flags & TYPE_IS_SCALABLE))
            return false;
        positions = attr_int_list(im->ctx, LIST(int32_t, (int32_t)lane->number));
    }
    // Nothing else can see the parts of an open aggregate that is used only here.
    if (part && !container->first_use->next && fold_insertion(im, op, NULL, part, positions))
        return true;
    Attr *whole = value_as_constant(import_value(im, op_operand(op, 0)));
    return part && whole && fold_insertion(im, op, whole, part, positions);
}

static bool fold_into_expression(Importer *im, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!value_as_constant(import_value(im, op_operand(op, i))))
            return false;
    im->operands.count = 0;
    Op *copy = import_plain(im, op);
    Expression expression = {.code = op->code,
                             .mode = op->mode,
                             .flags = import_flags(op, op->code),
                             .operand_count = im->operands.count,
                             .operands = (Attr *const *)im->operands.items,
                             .slot = op->code == OP_GEP ? attr_type(im->ctx, op->element_type)
                                                        : op->attr};
    bind_import(im, &op->value, &const_expression(im->ctx, op->type, &expression)->value);
    op_erase(im->ctx, copy);
    return true;
}

// Whether the operation is a constant, so that it needs no copy.
static bool fold(Importer *im, const Op *op, bool in_initializer) {
    uint32_t def = op_def_id(op);
    if ((def >= OP_CONSTANT && def <= OP_ADDRESS_OF) || def == DEF_NO_TOKEN)
        return true;
    if (!in_initializer && !(op->attachments && op_attachment(op, SPRY_CONSTANT)))
        return false;
    if (op->code >= OP_LOAD || op->code == OP_ALLOCA || find_import(im, &op->value))
        return false;
    return op->code == OP_INSERTVALUE || op->code == OP_INSERTELEMENT
               ? fold_into_aggregate(im, op)
               : fold_into_expression(im, op);
}

Attr *import_initializer(Importer *im, const Region *region) {
    FOR_EACH_OP (op, region->first) {
        if (op->code == OP_RET)
            return value_as_constant(import_value(im, op_operand(op, 0)));
        if (op->code == OP_GENERIC || op->code == OP_STANDARD)
            refuse_operation(im, op);
        require_llvm_type(im, op, op->type);
        if (!fold(im, op, true))
            fail_at(im->ctx, op, "'%s' cannot be part of a constant", operation_name(op).data);
    }
    fail_at(im->ctx, region->op, "an initialiser must end in llvm.return");
}

// ---- Blocks

static void detour(Importer *im, Op *branch, Edge *edge) {
    Block *block = block_create(im->ctx);
    region_insert(branch->block->region, branch->block->next, block);
    Op *jump = op_create(im->ctx, OP_BR, im->ctx->void_type, 0, NULL);
    jump->location = branch->location;
    jump->origin = branch->origin;
    op_add_edges(im->ctx, jump, 1);
    block_insert(block, NULL, jump);
    edge_set_target(op_edge(jump, 0), edge->target);
    edge_set_target(edge, block);
    for (uint32_t i = 0; i < edge->arg_count; i++)
        edge_add_arg(im->ctx, op_edge(jump, 0), edge->args[i].value);
    while (edge->arg_count)
        edge_remove_arg(edge, edge->arg_count - 1);
}

void separate_twin_edges(Importer *im, Op *branch) {
    Map first_edges = {0};
    for (uint32_t i = 0; i < op_edge_count(branch) && branch->code != OP_BR; i++) {
        Edge *edge = op_edge(branch, i);
        if (!edge->arg_count)
            continue;
        MapValue *first = map_slot(im->arena, &first_edges, KEY(edge->target));
        if (!first->pointer)
            first->pointer = edge;
        else if (!edges_have_same_args(first->pointer, edge))
            detour(im, branch, edge);
    }
}

static void import_edges(Importer *im, const Op *op, Op *copy) {
    const Attr *labels = inherent_attached(op, INHERENT_CASE_VALUES);
    op_add_edges(im->ctx, copy, op_edge_count(op));
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        Edge *from = op_edge(op, i);
        Edge *edge = op_edge(copy, i);
        if (op->code == OP_SWITCH && i)
            edge->label = dense_element(im->ctx, labels, i - 1);
        edge_set_target(edge, import_block(im, from->target));
        for (uint32_t a = 0; a < from->arg_count; a++) {
            require_llvm_type(im, op, from->args[a].value->type);
            edge_add_arg(im->ctx, edge, import_value(im, from->args[a].value));
        }
    }
    separate_twin_edges(im, copy);
}

// As in #llvm.fastmath, which has reassoc last where arith has it first.
static uint64_t fast_math_of(const Op *op) {
    uint64_t flags = number_of(op, "fastmath");
    return flags >> 1 | (flags & 1) << 6;
}

static void import_standard(Importer *im, const Op *op) {
    const Op *outer = im->op;
    Builder before = im->b;
    if (!op_row(op)->import || op_row(op)->describe)
        refuse_operation(im, op);
    im->op = op;
    require_fixed_vectors(im, op);
    im->b.origin = op->origin;
    im->b.location = im->subprogram ? import_location(im, op->location) : op->location;
    if (im->subprogram && !im->b.location)
        im->b.location = location_node(im, 0, 0, im->subprogram, NULL);
    im->b.fast_math = op->attachments ? (uint16_t)(fast_math_of(op) << FAST_FLAGS_SHIFT) : 0;
    Value *result = op_row(op)->import(im, op);
    if (result)
        bind_import(im, &op->value, result);
    im->op = outer;
    before.block = im->b.block;
    im->b = before;
}

void import_op(Importer *im, const Op *op) {
    if (op->code == OP_STANDARD) {
        import_standard(im, op);
        return;
    }
    if (op->code != OP_GENERIC)
        require_llvm_type(im, op, op->type);
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (UNLIKELY(op_operand(op, i)->type->traits & HAS_FOREIGN) && op->code != OP_GENERIC)
            require_llvm_type(im, op, op_operand(op, i)->type);
    Op *copy = NULL;
    if (im->moves_operations && is_same_in_both_forms(op))
        copy = move_operation(im, (Op *)op);
    else if (!fold(im, op, false))
        copy = import_operation(im, op);
    if (!copy)
        return;
    block_insert(im->b.block, NULL, copy);
    if (op_has_result(op))
        bind_import(im, &op->value, &copy->value);
    if (op_edge_count(op))
        import_edges(im, op, copy);
}

void import_llvm_arguments(Importer *im, const Block *block, Block *copy) {
    for (uint32_t i = 0; i < block->arg_count; i++) {
        const Argument *from = block->args[i];
        require_llvm_type(im, block->first, from->type);
        Argument *argument = block_add_arg(im->ctx, copy, from->type);
        argument->origin = from->origin;
        if (block->previous)
            argument->location = import_location(im, from->location);
        else if (attr_is(from->location, ATTR_LOCATION_NAME))
            argument->name = from->location->items[0];
        bind_import(im, &from->value, &argument->value);
    }
}

void import_body(Importer *im, const Op *from) {
    im->b.block = block_create(im->ctx);
    region_insert(function_body(im->symbol), NULL, im->b.block);
    import_llvm_arguments(im, body_of(from, 0), im->b.block);
    import_function_blocks(im, op_region(from, 0));
}
