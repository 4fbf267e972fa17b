// Symbol tables.
#include "api/mlir-c/capi.h"

#include "mlir/dialects/operation.h"

#include <stdlib.h>

// As in MLIR, it knows the symbols that were there when it was made, and those that it inserts.
typedef struct SymbolTable {
    Op *op;
    Arena arena;
    StrMap symbols;
    uint64_t last_suffix;
} SymbolTable;

#define ENTER_TABLE(fallback)                                                                      \
    SymbolTable *table = symbolTable.ptr;                                                          \
    ENTER_CONTEXT(table ? context_of_value(table->op) : NULL, "symbolTable", fallback)

NAME_GETTER(mlirSymbolTableGetSymbolAttributeName, STR("sym_name"))
NAME_GETTER(mlirSymbolTableGetVisibilityAttributeName, STR("sym_visibility"))

static Block *table_body(const Op *op) {
    return operation_is_symbol_table(op) && op_region_count(op) ? op_region(op, 0)->first : NULL;
}

static MapValue *slot_of(SymbolTable *table, const Attr *name) {
    return strmap_slot(&table->arena, &table->symbols, attr_str(name));
}

static void fill(void *argument) {
    SymbolTable *table = argument;
    FOR_EACH_OP (op, table_body(table->op))
        if (operation_symbol_name(op))
            slot_of(table, operation_symbol_name(op))->pointer = op;
}

MlirSymbolTable mlirSymbolTableCreate(MlirOperation operation) {
    ENTER(operation, (MlirSymbolTable){NULL});
    SymbolTable *table = table_body(operation.ptr) ? capi_allocate(sizeof *table, __func__) : NULL;
    if (!table)
        return (MlirSymbolTable){NULL};
    *table = (SymbolTable){.op = operation.ptr, .arena.host = ctx->host};
    if (host_try(ctx->host, fill, table))
        return (MlirSymbolTable){table};
    mlirSymbolTableDestroy((MlirSymbolTable){table});
    return (MlirSymbolTable){NULL};
}

void mlirSymbolTableDestroy(MlirSymbolTable symbolTable) {
    SymbolTable *table = symbolTable.ptr;
    if (!table)
        return;
    Host plain = {0}; // the context may be gone, and its memory came from malloc too
    table->arena.host = &plain;
    arena_release(&table->arena);
    free(table);
}

MlirOperation mlirSymbolTableLookup(MlirSymbolTable symbolTable, MlirStringRef name) {
    ENTER_TABLE(NO_OP);
    return (MlirOperation){strmap_get(&table->symbols, need_str(ctx, name)).pointer};
}

static Attr *need_symbol_name(Context *ctx, const SymbolTable *table, const Op *op) {
    Attr *name = operation_symbol_name(op);
    capi_refuse(ctx, name ? NULL : "the operation has no symbol name");
    if (op->block && op_parent(op) != table->op)
        capi_fail(ctx, "the operation is not in this table's block");
    return name;
}

MlirAttribute mlirSymbolTableInsert(MlirSymbolTable symbolTable, MlirOperation operation) {
    ENTER_TABLE(NO_ATTR);
    Op *op = need_op(ctx, operation);
    Attr *name = need_symbol_name(ctx, table, op);
    Block *body = table_body(table->op);
    capi_refuse(ctx, body ? NULL : "the table has no block");
    capi_check_placement(ctx, body, op);
    Str wanted = attr_str(name);
    Text text = {.arena = arena_open(ctx->host)};
    text_put_str(&text, wanted);
    while (slot_of(table, name)->pointer && slot_of(table, name)->pointer != op) {
        text.length = wanted.length;
        text_format(&text, "_%ju", (uintmax_t)table->last_suffix++);
        name = attr_string(ctx, text_str(&text));
    }
    operation_set_attribute(ctx, op, STR("sym_name"), name);
    slot_of(table, name)->pointer = op;
    if (!op->block)
        block_insert(body, body->last && operation_is_terminator(body->last) ? body->last : NULL,
                     op);
    return wrap_attr(name);
}

void mlirSymbolTableErase(MlirSymbolTable symbolTable, MlirOperation operation) {
    ENTER_TABLE(NOTHING);
    Op *op = need_op(ctx, operation);
    MapValue *slot = slot_of(table, need_symbol_name(ctx, table, op));
    if (slot->pointer == op)
        slot->pointer = NULL;
    capi_erase_op(ctx, op);
}

// ---- Renaming uses

typedef struct Renaming {
    Context *ctx;
    Arena *arena;
    const Op *from;
    Attr *old_name, *new_name;
    Map done; // from an array or dictionary to what it becomes
} Renaming;

static Attr *renamed(Renaming *r, Attr *attr) {
    bool is_use = attr->code == ATTR_SYMBOL_REF && attr->items[0] == r->old_name;
    if (!is_use && attr->code != ATTR_ARRAY && attr->code != ATTR_DICTIONARY)
        return attr;
    Attr *result = map_get(&r->done, KEY(attr)).pointer;
    if (result)
        return result;
    Attr **items = NEW_ARRAY(r->arena, Attr *, attr->count);
    for (uint32_t i = 0; i < attr->count; i++)
        items[i] = is_use && i == 0 ? r->new_name : renamed(r, attr->items[i]);
    result = attr_with_items(r->ctx, attr->code, NULL, 0, attr->count, items);
    map_slot(r->arena, &r->done, KEY(attr))->pointer = result;
    return result;
}

// Inside another symbol table, the name means something else.
static MlirWalkResult rename_uses(MlirOperation op, void *argument) {
    Renaming *r = argument;
    const Attr *attributes = operation_attributes(r->ctx, op.ptr, ALL_ATTRIBUTES);
    for (uint32_t i = 0; i < attributes->count; i += 2) {
        Attr *value = renamed(r, attributes->items[i + 1]);
        if (value != attributes->items[i + 1])
            operation_set_attribute(r->ctx, op.ptr, attr_str(attributes->items[i]), value);
    }
    bool is_other_table = op.ptr != r->from && operation_is_symbol_table(op.ptr);
    return is_other_table ? MlirWalkResultSkip : MlirWalkResultAdvance;
}

MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef oldSymbol,
                                                      MlirStringRef newSymbol, MlirOperation from) {
    ENTER(from, wrap_result(false));
    Renaming renaming = {.ctx = ctx, .arena = arena_open(ctx->host), .from = from.ptr};
    renaming.old_name = attr_string(ctx, need_str(ctx, oldSymbol));
    renaming.new_name = attr_string(ctx, need_str(ctx, newSymbol));
    mlirOperationWalk(from, rename_uses, &renaming, MlirWalkPreOrder);
    return wrap_result(true);
}

// ---- Walking the tables

typedef struct TableWalk {
    const Op *from;
    bool all_uses_visible;
    void (*callback)(MlirOperation op, bool all_uses_visible, void *user);
    void *user;
} TableWalk;

// Whether nothing outside the operation can name a symbol inside it.
static bool hides_symbols(MlirOperation op) {
    if (!operation_is_symbol_table(op.ptr) || !operation_symbol_name(op.ptr))
        return true;
    MlirStringRef key = mlirSymbolTableGetVisibilityAttributeName();
    return str_is(attr_str(mlirOperationGetAttributeByName(op, key).ptr), "private");
}

static MlirWalkResult visit_table(MlirOperation op, void *argument) {
    const TableWalk *walk = argument;
    if (!operation_is_symbol_table(op.ptr))
        return MlirWalkResultAdvance;
    bool is_visible = walk->all_uses_visible || hides_symbols(op);
    for (Op *outer = op.ptr; !is_visible && outer != walk->from;) {
        outer = op_parent(outer);
        is_visible = hides_symbols((MlirOperation){outer});
    }
    walk->callback(op, is_visible, walk->user);
    return MlirWalkResultAdvance;
}

void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool allSymUsesVisible,
                                     void (*callback)(MlirOperation, bool, void *userData),
                                     void *userData) {
    TableWalk walk = {from.ptr, allSymUsesVisible, callback, userData};
    if (PRESENT(from) && PRESENT_POINTER(CONTEXT_OF(from), callback))
        mlirOperationWalk(from, visit_table, &walk, MlirWalkPostOrder);
}
