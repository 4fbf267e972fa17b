// From MLIR's debug-info attributes and locations to LLVM's nodes. Where an attribute refers to
// itself through a recId, the nodes form a cycle.
#include "mlir/import/importer.h"

enum { DW_TAG_ARRAY_TYPE = 0x01, DW_TAG_VARIABLE = 0x34, IS_STATIC_MEMBER = 1 << 12 };
enum { DEBUG_INFO_VERSION = 3, FLAG_BEHAVIOR_WARNING = 2 };

static Attr *translate(Importer *im, const Attr *location, Attr *scope, Attr *inlined_at);

static Attr *import_expression(Importer *im, const Attr *expression) {
    VEC(Attr *) numbers = {0};
    const Attr *elements = llvm_attr_param(expression, "operations");
    for (uint32_t i = 0; elements && i < elements->count; i++) {
        const Attr *arguments = llvm_attr_param(elements->items[i], "arguments");
        vec_push(im->arena, &numbers, llvm_attr_param(elements->items[i], "opcode"));
        for (uint32_t a = 0; arguments && a < arguments->count; a++)
            vec_push(im->arena, &numbers, arguments->items[a]);
    }
    return unique_node(im, NODE_EXPRESSION, numbers.count, numbers.items);
}

static Attr *import_param(Importer *im, const ParamSchema *param, Attr *item) {
    if (!item)
        return NULL;
    if (param_is_number(param))
        return item->number || param->kind == PARAM_NUMBER_OR_NONE ? item : NULL;
    if (param->kind == PARAM_STRING)
        return item->count ? attr_string(im->ctx, attr_str(item)) : NULL;
    if (item->code == ATTR_INTEGER)
        return const_signed(im->ctx, im->ctx->i64, attr_signed_value(item));
    if (!param_is_list(param))
        return import_debug_attr(im, item);
    Attr **nodes = NEW_ARRAY(im->arena, Attr *, item->count);
    for (uint32_t i = 0; i < item->count; i++)
        nodes[i] = import_debug_attr(im, item->items[i]);
    return unique_node(im, NODE_TUPLE, item->count, nodes);
}

static bool is_definition(const Attr *subprogram) {
    return node_number(subprogram, FIELD_SP_FLAGS) & SUBPROGRAM_IS_DEFINITION;
}

// What LLVM's nodes need beyond the attribute's parameters. Returns whether the node is distinct.
static bool complete_node(Importer *im, Attr *node, const Attr *attr) {
    switch (node_kind(node)) {
    case NODE_COMPILE_UNIT:
        node_set(node, FIELD_SPLIT_DEBUG_INLINING, const_int(im->ctx, im->ctx->i64, 1));
        return true;
    case NODE_SUBPROGRAM:
        if (!is_definition(node))
            node_set(node, FIELD_UNIT, NULL);
        else if (!node_field(node, FIELD_TYPE))
            node_set(
                node, FIELD_TYPE,
                import_debug_attr(im, llvm_attr_get(im->ctx, ATTR_DI_SUBROUTINE_TYPE, 0, NULL)));
        return is_definition(node);
    case NODE_SUBROUTINE_TYPE:
        if (!node_field(node, FIELD_TYPES))
            node_set(node, FIELD_TYPES, unique_node(im, NODE_TUPLE, 0, NULL));
        return false;
    case NODE_DERIVED_TYPE:
        if (node_number(node, FIELD_TAG) == DW_TAG_VARIABLE)
            node_set(node, FIELD_FLAGS, const_int(im->ctx, im->ctx->i64, IS_STATIC_MEMBER));
        if (attr_is(llvm_attr_param(attr, "extraData"), ATTR_DI_ANNOTATION)) {
            node_set(node, FIELD_ANNOTATIONS,
                     unique_node(im, NODE_TUPLE, LIST(Attr *, node_field(node, FIELD_EXTRA_DATA))));
            node_set(node, FIELD_EXTRA_DATA, NULL);
        }
        return false;
    case NODE_GLOBAL_VARIABLE_EXPRESSION:
        if (!node_field(node, FIELD_EXPR))
            node_set(node, FIELD_EXPR, unique_node(im, NODE_EXPRESSION, 0, NULL));
        return false;
    case NODE_COMPOSITE_TYPE:
        return node_number(node, FIELD_TAG) != DW_TAG_ARRAY_TYPE;
    default:
        return node_is(node, NODE_LEXICAL_BLOCK) || node_is(node, NODE_GLOBAL_VARIABLE);
    }
}

static Attr *empty_node(Importer *im, const Attr *attr) {
    return node_define(im->ctx, node_create(im->ctx), debug_node_kind(attr), false, 0);
}

static Attr *fill_node(Importer *im, Attr *node, const Attr *attr) {
    const AttrSchema *schema = attr_schema(attr->code);
    for (uint32_t i = 0; i < schema->param_count; i++)
        if (schema->params[i].field)
            node_set(node, schema->params[i].field,
                     import_param(im, &schema->params[i], attr->items[i]));
    node_set_distinct(node, complete_node(im, node, attr));
    return node;
}

Attr *import_draft(Importer *im, const Attr *attr) {
    if (attr_is_location(attr)) {
        im->location_steps = 0;
        return translate(im, attr, NULL, NULL);
    }
    return debug_node_kind(attr) == NODE_TUPLE ? NULL : fill_node(im, empty_node(im, attr), attr);
}

Attr *shown_field(const Attr *attr, Field field) {
    if (attr_is_location(attr)) {
        const Attr *place = attr->code == ATTR_LOCATION_CALL ? attr->items[0] : attr;
        return field == FIELD_SCOPE && place->code == ATTR_LOCATION_FUSED ? place->items[0] : NULL;
    }
    if (attr->code == ATTR_DI_DERIVED_TYPE && field == FIELD_ANNOTATIONS)
        field = FIELD_EXTRA_DATA;
    const AttrSchema *schema = attr_schema(attr->code);
    for (uint32_t i = 0; i < schema->param_count; i++)
        if (schema->params[i].field == field)
            return attr->items[i];
    return NULL;
}

// All the attributes with one id are one node, which the first that is more than a reference fills.
static Attr *import_identified(Importer *im, const Attr *attr, const Attr *id) {
    uint64_t key = KEY(attr_with_items(im->ctx, attr->code, NULL, 0, LIST(Attr *, (Attr *)id)));
    Attr *node = map_get(&im->nodes, key).pointer;
    if (!node) {
        node = empty_node(im, attr);
        map_slot(im->lasting, &im->nodes, key)->pointer = node;
    }
    if (llvm_attr_number(attr, "isRecSelf") ||
        map_slot(im->lasting, &im->nodes, KEY(node))->number++)
        return node;
    fill_node(im, node, attr);
    if (node_is(node, NODE_COMPILE_UNIT))
        vec_push(im->lasting, &im->units, node);
    return node;
}

// Attributes that differ only in how far a cycle is unrolled in them give the same node.
static Attr *import_unidentified(Importer *im, const Attr *attr) {
    Attr *draft = import_draft(im, attr);
    Attr *node = share_node(im, draft);
    if (node == draft && node_is(node, NODE_GLOBAL_VARIABLE_EXPRESSION))
        vec_push(im->lasting, &im->global_variables, node);
    return node;
}

Attr *import_debug_attr(Importer *im, Attr *attr) {
    Attr *node = attr && attr_is_llvm(attr) ? map_get(&im->nodes, KEY(attr)).pointer : NULL;
    if (node || !attr || !attr_is_llvm(attr))
        return node;
    const Attr *id = llvm_attr_param(attr, "recId");
    id = id ? id : llvm_attr_param(attr, "id");
    if (attr->code == ATTR_DI_EXPRESSION)
        node = import_expression(im, attr);
    else if (attr->code == ATTR_DI_ANNOTATION)
        node = unique_node(im, NODE_TUPLE, attr->count, attr->items);
    else if (debug_node_kind(attr) != NODE_TUPLE)
        node = id ? import_identified(im, attr, id) : import_unidentified(im, attr);
    return map_slot(im->lasting, &im->nodes, KEY(attr))->pointer = node;
}

// ---- Locations

Attr *location_node(Importer *im, uint64_t line, uint64_t column, Attr *scope, Attr *inlined_at) {
    Context *ctx = im->ctx;
    column = column > UINT16_MAX ? 0 : column; // as in LLVM
    return unique_node(im, NODE_LOCATION,
                       LIST(Attr *, line ? const_int(ctx, ctx->i64, line) : NULL,
                            column ? const_int(ctx, ctx->i64, column) : NULL, scope, inlined_at,
                            NULL));
}

// Call sites that share their parts can stand for exponentially many calls, so the rest are cut.
enum { MOST_LOCATION_STEPS = 4 * LIMIT_NESTING };

static Attr *translate_fused(Importer *im, const Attr *fused, Attr *scope, Attr *inlined_at) {
    Attr *metadata = fused->items[0];
    if (metadata && metadata->code >= ATTR_DI_SUBPROGRAM &&
        metadata->code <= ATTR_DI_LEXICAL_BLOCK_FILE)
        scope = import_debug_attr(im, metadata);
    if (attr_is(metadata, ATTR_INTEGER) && !inlined_at && fused->count > 1) {
        Attr *exact = import_exact_node(im, metadata, fused->items[1]);
        if (node_is(exact, NODE_LOCATION))
            return exact;
    }
    for (uint32_t i = 1; i < fused->count; i++) {
        Attr *node = translate(im, fused->items[i], scope, inlined_at);
        if (node)
            return node;
    }
    return NULL;
}

static Attr *translate_call(Importer *im, const Attr *call, Attr *scope, Attr *inlined_at) {
    Attr *caller = translate(im, call->items[1], scope, inlined_at);
    caller = caller ? caller : inlined_at;
    Attr *callee = caller ? translate(im, call->items[0], NULL, caller) : NULL;
    return callee ? callee : caller;
}

static Attr *translate(Importer *im, const Attr *location, Attr *scope, Attr *inlined_at) {
    if (attr_is(location, ATTR_LOCATION_FILE) && scope)
        return location_node(im, location->number >> 32, (uint32_t)location->number, scope,
                             inlined_at);
    if (!attr_is_location(location) || location->code < ATTR_LOCATION_NAME)
        return NULL;
    // Locations share their parts, so each is translated once for a scope and a call.
    uint64_t key = KEY(attr_array(im->ctx, LIST(Attr *, (Attr *)location, scope, inlined_at)));
    Attr *node = map_get(&im->nodes, key).pointer;
    if (node)
        return node == im->ctx->unit ? NULL : node;
    if (++im->location_steps > MOST_LOCATION_STEPS)
        return NULL;
    if (location->code == ATTR_LOCATION_NAME)
        node = translate(im, location->items[1], scope, inlined_at);
    else if (location->code == ATTR_LOCATION_CALL)
        node = translate_call(im, location, scope, inlined_at);
    else
        node = translate_fused(im, location, scope, inlined_at);
    map_slot(im->lasting, &im->nodes, key)->pointer = node ? node : im->ctx->unit;
    return node;
}

Attr *import_location(Importer *im, const Attr *location) {
    im->location_steps = 0;
    return im->subprogram ? translate(im, location, im->subprogram, NULL) : NULL;
}

Attr *import_subprogram(Importer *im, const Attr *location, bool is_defined) {
    while (attr_is_location(location) && location->code >= ATTR_LOCATION_NAME &&
           !attr_is(location->items[0], ATTR_DI_SUBPROGRAM))
        location =
            location->count > 1 ? location->items[location->code != ATTR_LOCATION_CALL] : NULL;
    if (!attr_is(location, ATTR_LOCATION_FUSED))
        return NULL;
    Attr *node = import_debug_attr(im, location->items[0]);
    // LLVM rejects any other pairing.
    bool fits =
        is_defined ? is_definition(node) && node_field(node, FIELD_UNIT) : !is_definition(node);
    return fits ? node : NULL;
}

// ---- The module's lists

static Attr *unit_of_variable(const Attr *expression, Attr *otherwise) {
    Attr *scope = node_field(node_field(expression, FIELD_VAR), FIELD_SCOPE);
    for (uint32_t i = 0; i < LIMIT_NESTING && scope && !node_is(scope, NODE_COMPILE_UNIT); i++)
        scope = node_field(scope, node_field(scope, FIELD_UNIT) ? FIELD_UNIT : FIELD_SCOPE);
    return node_is(scope, NODE_COMPILE_UNIT) ? scope : otherwise;
}

static void list_global_variables(Importer *im, const Attr *units) {
    typedef VEC(Attr *) Nodes;
    Map lists = {0};
    for (uint32_t i = 0; i < im->global_variables.count; i++) {
        Attr *variable = im->global_variables.items[i];
        MapValue *slot =
            map_slot(im->arena, &lists, KEY(unit_of_variable(variable, units->items[0])));
        slot->pointer = slot->pointer ? slot->pointer : NEW(im->arena, Nodes);
        vec_push(im->arena, (Nodes *)slot->pointer, variable);
    }
    for (uint32_t i = 0; i < units->count; i++) {
        Attr *unit = units->items[i];
        const Nodes *list = map_get(&lists, KEY(unit)).pointer;
        if (list)
            node_set(unit, FIELD_GLOBALS,
                     append_nodes(im, node_field(unit, FIELD_GLOBALS), list->count, list->items));
    }
}

void finish_debug_info(Importer *im) {
    Context *ctx = im->ctx;
    if (im->flags.count)
        append_named_metadata(im, "!llvm.module.flags", im->flags.count, im->flags.items);
    if (im->units.count)
        append_named_metadata(im, "!llvm.dbg.cu", im->units.count, im->units.items);
    const Attr *units = op_attachment(im->module->op, "!llvm.dbg.cu");
    if (tuple_count(units) && im->global_variables.count)
        list_global_variables(im, units);
    im->flags.count = im->global_variables.count = 0;
    if (!im->units.count)
        return;
    im->units.count = 0;
    Attr *key = attr_string(ctx, STR("Debug Info Version"));
    const Attr *flags = op_attachment(im->module->op, "!llvm.module.flags");
    for (uint32_t i = 0; i < tuple_count(flags); i++)
        if (tuple_item(tuple_item(flags, i), 1) == key)
            return;
    Attr *version = node_tuple(ctx, LIST(Attr *, const_int(ctx, ctx->i32, FLAG_BEHAVIOR_WARNING),
                                         key, const_int(ctx, ctx->i32, DEBUG_INFO_VERSION)));
    append_named_metadata(im, "!llvm.module.flags", 1, &version);
}
