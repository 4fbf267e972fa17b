// From LLVM's debug-info nodes to MLIR's attributes and locations.
//
// Attributes cannot form cycles. A composite type or subprogram that is reached from inside itself
// gets a recId, and the inner use is a reference to that. What has such a reference in it holds
// only inside, so it is made anew when it is reached from elsewhere, a limited number of times.
#include "mlir/export/exporter.h"

#include "ir/names.h"

enum {
    MOST_FULL_VISITS = 16,
    MOST_VISITS = 64,
    MAX_ATTR_DEPTH = LIMIT_NESTING - MAX_DEBUG_DEPTH,
    DW_LANG_C = 2,
};

static Attr *convert(Exporter *ex, Attr *node);

Attr *export_expression(Exporter *ex, const Attr *node) {
    Context *ctx = ex->ctx;
    VEC(Attr *) elements = {0};
    for (uint32_t i = 0; node_is(node, NODE_EXPRESSION) && i < node->count;) {
        uint64_t opcode = attr_number(node->items[i++]);
        uint32_t count = dwarf_operand_count(opcode);
        if (count > node->count - i || !names_at(NAMES_OPERATION, opcode).length)
            return NULL;
        Attr *element =
            llvm_attr_get(ctx, ATTR_DI_EXPRESSION_ELEM,
                          LIST(Param, NUMBER_PARAM("opcode", opcode),
                               ATTR_PARAM("arguments", attr_array(ctx, count, node->items + i))));
        vec_push(ex->arena, &elements, element);
        i += count;
    }
    return llvm_attr_get(
        ctx, ATTR_DI_EXPRESSION,
        LIST(Param, ATTR_PARAM("operations", attr_array(ctx, elements.count, elements.items))));
}

static Attr *export_annotation(Exporter *ex, const Attr *tuple) {
    Attr *name = tuple_item(tuple, 0);
    Attr *value = tuple_item(tuple, 1);
    if (tuple_count(tuple) != 2 || !attr_is(name, ATTR_STRING) || !attr_is(value, ATTR_STRING))
        return NULL;
    return llvm_attr_get(ex->ctx, ATTR_DI_ANNOTATION,
                         LIST(Param, ATTR_PARAM("name", name), ATTR_PARAM("value", value)));
}

static Attr *export_item(Exporter *ex, const ParamSchema *param, Attr *field) {
    Attr *attr = attr_is(field, ATTR_NODE) ? convert(ex, field) : field;
    return attr && param_accepts(param, attr) && attr->depth < MAX_ATTR_DEPTH ? attr : NULL;
}

// What MLIR has no attribute for is left out, except among types, where positions matter.
static Attr *export_list(Exporter *ex, const ParamSchema *param, const Attr *tuple) {
    VEC(Attr *) items = {0};
    for (uint32_t i = 0; i < tuple_count(tuple); i++) {
        Attr *item = export_item(ex, param, tuple->items[i]);
        if (!item && param->detail == DI_TYPES)
            item = llvm_attr_get(ex->ctx, ATTR_DI_NULL_TYPE, 0, NULL);
        if (item)
            vec_push(ex->arena, &items, item);
    }
    return attr_array(ex->ctx, items.count, items.items);
}

// MLIR's parser takes only the names that it knows.
static Attr *export_number(Exporter *ex, const ParamSchema *param, const Attr *field) {
    uint64_t number = field || param->kind != PARAM_NUMBER_OR_NONE ? attr_number(field) : NO_NUMBER;
    if (param->kind == PARAM_ENUM && !enumerator_has_name(param->detail, number))
        number = param->detail == ENUM_DW_LANG ? DW_LANG_C : 0;
    return param_from_number(ex->ctx, param, number);
}

static Attr *export_param(Exporter *ex, const Attr *node, const ParamSchema *param) {
    Attr *value = node_field(node, param->field);
    if (param->field == FIELD_EXTRA_DATA && !value)
        value = tuple_item(node_field(node, FIELD_ANNOTATIONS), 0);
    if (param_is_number(param))
        return export_number(ex, param, value);
    if (param_is_list(param))
        return export_list(ex, param, value);
    bool needs_name = node_is(node, NODE_BASIC_TYPE) || node_is(node, NODE_STRING_TYPE);
    if (param->kind == PARAM_STRING && !value && (param->is_required || needs_name))
        return attr_string(ex->ctx, STR(""));
    return export_item(ex, param, value);
}

static Attr *new_id(Exporter *ex, Attr **id) {
    return *id ? *id : (*id = attr_distinct(ex->ctx, ex->ctx->unit));
}

static Attr *refer_to_binder(Exporter *ex, NodeState *state, AttrKind kind) {
    ex->unbound |= (uint64_t)1 << (state->binder - 1);
    return llvm_attr_get(ex->ctx, kind,
                         LIST(Param, ATTR_PARAM("recId", new_id(ex, &state->rec_id)),
                              NUMBER_PARAM("isRecSelf", true)));
}

static Attr *make_attr(Exporter *ex, const Attr *node, NodeState *state, AttrKind kind) {
    const AttrSchema *schema = attr_schema(kind);
    bool binds = node_is(node, NODE_COMPOSITE_TYPE) || node_is(node, NODE_SUBPROGRAM);
    if (binds) {
        ex->binders[ex->binder_count++] = ++ex->binder_serial;
        state->binder = (uint8_t)ex->binder_count;
    }
    Attr *items[MAX_PARAMS] = {0};
    for (uint32_t i = 0; i < schema->param_count; i++)
        if (schema->params[i].field &&
            !(param_is_list(&schema->params[i]) && state->visits > MOST_FULL_VISITS))
            items[i] = export_param(ex, node, &schema->params[i]);
    if (binds) {
        uint64_t own = (uint64_t)1 << --ex->binder_count;
        items[schema_find_param(schema, STR("recId"))] = ex->unbound & own ? state->rec_id : NULL;
        ex->unbound &= ~own;
        state->binder = 0;
    }
    int id = schema_find_param(schema, STR("id"));
    if (id >= 0 && (node_is_distinct(node) || schema->params[id].is_required))
        items[id] = new_id(ex, &state->id);
    return llvm_attr_from_items(ex->ctx, kind, items, &(const char *){NULL});
}

static bool still_holds(const Exporter *ex, const NodeState *state) {
    uint32_t innermost = state->unbound ? floor_log2(state->unbound) : 0;
    return !state->unbound ||
           (innermost < ex->binder_count && ex->binders[innermost] == state->serial);
}

static Attr *convert(Exporter *ex, Attr *node) {
    if (node_is(node, NODE_EXPRESSION) || node_is(node, NODE_TUPLE))
        return node_is(node, NODE_TUPLE) ? export_annotation(ex, node)
                                         : export_expression(ex, node);
    AttrKind kind = debug_attr_kind(node_kind(node));
    if (!kind)
        return NULL;
    NodeState *state = node_state(ex, node);
    if (state->binder)
        return refer_to_binder(ex, state, kind);
    if (!state->attr || !still_holds(ex, state)) {
        // What is asked for from outside is made in any case, and then holds for good.
        if (ex->depth == MAX_DEBUG_DEPTH || (ex->depth && state->visits == MOST_VISITS))
            return NULL;
        uint64_t outer = ex->unbound;
        state->visits += state->visits < MOST_VISITS;
        ex->unbound = 0;
        ex->depth++;
        state->attr = make_attr(ex, node, state, kind);
        ex->depth--;
        state->unbound = ex->unbound;
        state->serial = ex->unbound ? ex->binders[floor_log2(ex->unbound)] : 0;
        ex->unbound = outer;
        if (state->attr && !state->base) {
            state->base = state->attr;
            vec_push(ex->arena, &ex->shown, node);
        }
    }
    ex->unbound |= state->attr ? state->unbound : 0;
    return state->attr;
}

bool claim_attribute(Exporter *ex, Attr *node) {
    NodeState *state = node_state(ex, node);
    if (!state->has_claimed) {
        Attr *back = import_debug_attr(&ex->back, state->base);
        MapValue *owner = map_slot(ex->arena, &ex->owners, KEY(back));
        state->has_claimed = true;
        state->is_owner = !owner->pointer;
        if (state->is_owner)
            owner->pointer = node;
    }
    return state->is_owner;
}

Attr *export_debug_node(Exporter *ex, Attr *node, AttrKind kind, bool *is_exact) {
    *is_exact = false;
    if (!attr_is(node, ATTR_NODE) || debug_attr_kind(node_kind(node)) != kind || !convert(ex, node))
        return NULL;
    NodeState *state = node_state(ex, node);
    state->base = state->attr;
    *is_exact = claim_attribute(ex, node);
    return state->attr;
}

// ---- Locations

static Attr *place_in_scope(Exporter *ex, const Attr *scope, const Attr *place, Attr *metadata) {
    Attr *file = attr_string(ex->ctx, node_string(node_field(scope, FIELD_FILE), FIELD_FILENAME));
    Attr *location = attr_file_location(ex->ctx, file, (uint32_t)node_number(place, FIELD_LINE),
                                        (uint32_t)node_number(place, FIELD_COLUMN));
    return metadata ? location_fused(ex->ctx, 1, &location, metadata) : location;
}

// One that would not come back as the same node is wrapped in a reference to that node.
static Attr *convert_location(Exporter *ex, Attr *node, uint32_t depth) {
    NodeState *state = node_state(ex, node);
    if (state->attr)
        return state->attr;
    Attr *scope = node_field(node, FIELD_SCOPE);
    Attr *inlined_at = node_field(node, FIELD_INLINED_AT);
    AttrKind kind = ATTR_DI_SUBPROGRAM;
    if (node_is(scope, NODE_LEXICAL_BLOCK) || node_is(scope, NODE_LEXICAL_BLOCK_FILE))
        kind = debug_attr_kind(node_kind(scope));
    Attr *shown_scope = export_debug_node(ex, scope, kind, &state->has_exact_scope);
    Attr *location = place_in_scope(ex, scope, node, shown_scope);
    bool is_shown = shown_scope && node_number(node, FIELD_COLUMN) <= UINT16_MAX;
    if (inlined_at) {
        Attr *caller = node_is(inlined_at, NODE_LOCATION) && depth < MAX_DEBUG_DEPTH
                           ? convert_location(ex, inlined_at, depth + 1)
                           : NULL;
        if (caller && caller->depth < LIMIT_NESTING - 8)
            location = location_call(ex->ctx, location, caller);
        else
            is_shown = false;
    }
    if (!is_shown || !state->has_exact_scope || node_is_distinct(node) ||
        node_field(node, FIELD_IS_IMPLICIT_CODE)) {
        state->base = is_shown ? location : NULL;
        location = location_fused(ex->ctx, 1, &location, export_metadata(ex, node));
    }
    return state->attr = location;
}

Attr *export_location(Exporter *ex, Attr *location) {
    if (node_is(location, NODE_LOCATION))
        return convert_location(ex, location, 0);
    return attr_is_location(location) ? location : NULL;
}

Attr *export_subprogram(Exporter *ex, Attr *node, bool *is_exact) {
    Attr *attr = export_debug_node(ex, node, ATTR_DI_SUBPROGRAM, is_exact);
    return attr ? place_in_scope(ex, node, node, attr) : NULL;
}
