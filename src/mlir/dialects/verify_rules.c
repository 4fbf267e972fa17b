// The rules of single operations in the MLIR form, where they differ from those of LLVM IR.
#include "mlir/dialects/verifier.h"

#include "ir/module.h"
#include "ir/verify.h"
#include "mlir/builtin/builtin.h"

static void require(Verifier *v, const Op *op, bool ok, const char *complaint) {
    if (UNLIKELY(!ok))
        fail_at(v->ctx, op, "'%s' %s", operation_name(op).data, complaint);
}

static void require_type(Verifier *v, const Op *op, const char *what, const Type *wanted,
                         const Type *found) {
    if (UNLIKELY(wanted != found))
        fail_at(v->ctx, op, "%s of '%s' must be %s, not %s", what, operation_name(op).data,
                type_text(v->ctx, wanted), type_text(v->ctx, found));
}

// ---- What the table says

static bool is_set(Context *ctx, const Op *op, InherentId id) {
    Home home = inherents[id].home;
    return home >= HOME_SLOT ? op->slot != NULL : inherent_if_set(ctx, op, id) != NULL;
}

// False if the list has none that is required.
static bool verify_required(Verifier *v, const Op *op, const uint8_t *ids) {
    bool has_any = false;
    for (; ids && *ids; ids++) {
        if (inherents[*ids].presence != PRESENCE_REQUIRED)
            continue;
        if (!is_set(v->ctx, op, *ids))
            fail_at(v->ctx, op, "'%s' needs the attribute '%s'", operation_name(op).data,
                    inherents[*ids].name.data);
        has_any = true;
    }
    return has_any;
}

static void verify_against_def(Verifier *v, const Op *op) {
    const OpDef *def = op_def(op);
    for (const Attachment *a = op->attachments; a; a = a->next) {
        InherentId id = op_def_find_inherent(def, attr_str(a->name));
        if (id && (inherents[id].home != HOME_ATTACHED || !inherent_accepts(id, a->value)))
            fail_at(v->ctx, op, "the attribute '%s' of '%s' has a value that it cannot have",
                    inherents[id].name.data, operation_name(op).data);
    }
    if (!v->requires_nothing[op->code]) {
        bool has_any = verify_required(v, op, def->spelled);
        has_any |= verify_required(v, op, def->others);
        v->requires_nothing[op->code] = !has_any && op_def_id(op) == op->code;
    }
    if (op->operand_count < def->least_operands ||
        (op->operand_count > def->most_operands && def->most_operands != MANY))
        fail_at(v->ctx, op, "'%s' cannot have %u operands", operation_name(op).data,
                op->operand_count);
    if (def->result != RESULT_MAYBE && op_has_result(op) != (def->result != RESULT_NONE))
        require(v, op, false, op_has_result(op) ? "has no result" : "needs a result");
    if (UNLIKELY(op->type->traits & HAS_FOREIGN) && op->type->kind != TYPE_ND_VECTOR)
        fail_at(v->ctx, op,
                "the result of '%s' cannot be of type %s" NOTE
                "the LLVM dialect has no such type; convert it first",
                operation_name(op).data, type_text(v->ctx, op->type));
}

// ---- Constants and symbols

// The number of scalars in nested arrays and vectors, whose type is left in `type`.
static uint64_t flatten(Type **type) {
    uint64_t count = 1;
    for (; (*type)->kind == TYPE_ARRAY || type_is_vector(*type); *type = (*type)->element)
        if (__builtin_mul_overflow(count, (*type)->number, &count))
            return UINT64_MAX;
    return count;
}

static bool scalar_fits(const Type *given, const Type *type) {
    if (type_is_integer_or_index(given))
        return type_is_integer(type);
    if (given->kind == TYPE_COMPLEX)
        return type->kind == TYPE_STRUCT && type->count == 2 &&
               type->members[0] == given->element && type->members[1] == given->element;
    // The floats that LLVM lacks are held in integers.
    return given == type || (type_is_integer(type) && type->number == type_number_bits(given));
}

static bool value_fits_type(const Attr *value, Type *type) {
    switch (value->code) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        return scalar_fits(value->type, type);
    case ATTR_STRING:
        return type->kind == TYPE_ARRAY && type->number == value->count &&
               type_is_integer(type->element) && type->element->number == 8;
    case ATTR_DENSE:
    case ATTR_DENSE_RESOURCE: {
        Type *scalar = type;
        return flatten(&scalar) == (uint64_t)shaped_element_count(value->type) &&
               scalar_fits(type_as_shaped(value->type).element, scalar);
    }
    case ATTR_ARRAY:
        if ((!type_is_aggregate(type) && !type_is_vector(type)) ||
            type_part_count(type) != value->count)
            return false;
        for (uint32_t i = 0; i < value->count; i++)
            if (!value_fits_type(value->items[i], type_part(type, i)))
                return false;
        return true;
    case ATTR_SYMBOL_REF:
        return value->count == 1 && type_is_pointer(type);
    default:
        return value->code >= ATTR_LLVM_ZERO && value->code <= ATTR_LLVM_POISON;
    }
}

static void verify_value(Verifier *v, const Op *op, const Attr *value, Type *type) {
    if (!value_fits_type(value, type))
        fail_at(v->ctx, op, "the value of '%s' is not a constant of type %s",
                operation_name(op).data, type_text(v->ctx, type));
}

const Op *find_symbol(Verifier *v, const Op *user, const Attr *reference) {
    const Op *table = op_parent(user);
    while (table && !operation_is_symbol_table(table))
        table = op_parent(table);
    if (!table)
        return NULL;
    const Map *symbols = table_symbols(v, table);
    const Op *symbol = map_get(symbols, KEY(reference->items[0])).pointer;
    if (symbol || map_get(symbols, HAS_UNREAD_SYMBOLS).number)
        return symbol;
    fail_at(v->ctx, user, "the symbol '@%.*s' is not defined",
            STR_ARG(attr_str(reference->items[0])));
}

static void verify_address(Verifier *v, const Op *op) {
    const Op *symbol = find_symbol(v, op, op->attr);
    require(v, op, type_is_pointer(op->type), "must give a pointer");
    require(v, op, !symbol || op_info(symbol)->shape == SHAPE_SYMBOL,
            "must name an llvm.func, llvm.mlir.global or llvm.mlir.alias");
    require(v, op,
            !symbol || symbol->code != OP_GLOBAL ||
                inherent_number(symbol, INHERENT_ADDRESS_SPACE) == op->type->number,
            "must give a pointer into the address space of the global");
}

static void verify_param_attributes(Verifier *v, const Op *op, InherentId id, uint32_t count) {
    const Attr *list = inherent_attached(op, id);
    for (uint32_t i = 0; list && i < list->count; i++)
        require(v, op, list->count == count && attr_is(list->items[i], ATTR_DICTIONARY),
                "must have one dictionary of attributes for each parameter or result");
}

static void verify_function_op(Verifier *v, const Op *op) {
    Type *type = inherent_type(op, INHERENT_FUNCTION_TYPE);
    const Block *entry = op_region(op, 0)->first;
    uint64_t linkage = inherent_number(op, INHERENT_LINKAGE);
    require(v, op, type->kind == TYPE_FUNCTION, "must have a type of the form !llvm.func<...>");
    require(v, op, !(type->traits & HAS_FOREIGN), "must have only types of the LLVM dialect");
    verify_param_attributes(v, op, INHERENT_ARG_ATTRS, type->count);
    verify_param_attributes(v, op, INHERENT_RES_ATTRS, 1);
    require(v, op, entry || linkage == LINKAGE_EXTERNAL || linkage == LINKAGE_EXTERN_WEAK,
            "without a body must have external or extern_weak linkage");
    require(v, op, !entry || entry->arg_count == type->count,
            "must have an argument in its entry block for each parameter");
    for (uint32_t i = 0; entry && i < type->count; i++)
        require_type(v, op, "an argument of the entry block", type->members[i],
                     entry->args[i]->type);
}

static void verify_global(Verifier *v, const Op *op) {
    Type *type = inherent_type(op, INHERENT_GLOBAL_TYPE);
    const Attr *value = inherent_attached(op, INHERENT_INITIAL_VALUE);
    require(v, op, type_is_llvm_element(type) && !(type->traits & HAS_FOREIGN),
            "cannot hold a value of this type");
    require(v, op, !value || !op_region(op, 0)->first, "cannot have both a value and a region");
    if (value)
        verify_value(v, op, value, type);
}

static void verify_initializer(Verifier *v, const Op *op) {
    const Region *region = op_region(op, 0);
    require(v, op, region->first == region->last && (!region->first || !region->first->arg_count),
            "must have at most one block, without arguments");
    require(v, op, op->code == OP_GLOBAL || region->first, "needs a region");
}

static void verify_table(Verifier *v, const Op *op) {
    const Region *region = op_region(op, 0);
    require(v, op, region->first && region->first == region->last && !region->first->arg_count,
            "must have one block, without arguments");
    table_symbols(v, op);
}

// ---- Code

static void verify_bundles(Verifier *v, const Op *op) {
    const Attr *sizes = inherent_attached(op, INHERENT_BUNDLE_SIZES);
    const Attr *tags = inherent_attached(op, INHERENT_BUNDLE_TAGS);
    require(v, op,
            (sizes ? sizes->count : 0) == (tags ? tags->count : 0) &&
                operation_bundled_count(op) <= op->operand_count - op_def(op)->least_operands,
            "must have a tag and a size for each bundle of its operands");
    for (uint32_t i = 0; tags && i < tags->count; i++)
        require(v, op, attr_is(tags->items[i], ATTR_STRING), "must have strings as tags");
}

static const Type *callee_type(Verifier *v, const Op *op, const Attr *callee) {
    const Op *symbol = callee ? find_symbol(v, op, callee) : NULL;
    const Type *written = inherent_type(op, INHERENT_VARARG_TYPE);
    require(v, op, !written || written->kind == TYPE_FUNCTION,
            "must have a function type as vararg");
    if (!symbol)
        return written;
    require(v, op, symbol->code == OP_FUNC, "must name an llvm.func");
    const Type *type = inherent_type(symbol, INHERENT_FUNCTION_TYPE);
    require(v, op, type && type->kind == TYPE_FUNCTION, "names a function that has no type");
    if (written)
        require_type(v, op, "the vararg type", type, written);
    return type;
}

static void verify_call(Verifier *v, const Op *op) {
    verify_bundles(v, op);
    const Attr *callee = inherent_attached(op, INHERENT_CALLEE);
    uint32_t end = op->operand_count - operation_bundled_count(op);
    uint32_t first = op->code == OP_CALL && !callee;
    require(v, op, !first || (end && type_is_pointer(op_operand(op, 0)->type)),
            "needs a callee, or a pointer as its first operand");
    verify_param_attributes(v, op, INHERENT_ARG_ATTRS, end - first);
    verify_param_attributes(v, op, INHERENT_RES_ATTRS, 1);
    const Type *type = op->code == OP_CALL ? callee_type(v, op, callee) : NULL;
    if (!type)
        return;
    if (end - first < type->count || (end - first > type->count && !(type->flags & TYPE_IS_VARARG)))
        fail_at(v->ctx, op, "the call has %u arguments, but its type is %s", end - first,
                type_text(v->ctx, type));
    for (uint32_t i = 0; i < type->count; i++)
        require_type(v, op, "an argument", type->members[i], op_operand(op, first + i)->type);
    require_type(v, op, "the result", type->element, op->type);
}

static void verify_gep(Verifier *v, const Op *op) {
    const Attr *indices = inherent_attached(op, INHERENT_INDICES);
    Type *type = op->element_type;
    uint32_t next = 1;
    require(v, op,
            type_is_pointer(type_scalar(op_operand(op, 0)->type)) &&
                type_is_pointer(type_scalar(op->type)),
            "must take a pointer and give one");
    for (uint32_t i = 0; i < indices->count; i++) {
        int32_t index = indices->ints[i];
        if (index == DYNAMIC_INDEX && next++ < op->operand_count)
            require(v, op, type_is_integer(type_scalar(op_operand(op, next - 1)->type)),
                    "must have integers as indices");
        if (i && type->kind == TYPE_STRUCT)
            require(v, op, (uint32_t)index < type->count,
                    "must select a member of a struct with a constant in range");
        else if (i)
            require(v, op, type->kind == TYPE_ARRAY || type_is_vector(type),
                    "has more indices than its element type has levels");
        type = i ? type_part(type, (uint32_t)index) : type;
    }
    require(v, op, next == op->operand_count, "must have an operand for each dynamic index");
}

static void verify_switch(Verifier *v, const Op *op) {
    const Attr *values = inherent_attached(op, INHERENT_CASE_VALUES);
    Type *selector = op_operand(op, 0)->type;
    require(v, op, type_is_integer(selector), "must select by an integer");
    require(v, op, (values ? shaped_element_count(values->type) : 0) == op_edge_count(op) - 1,
            "must have a value for each case");
    if (values)
        require_type(v, op, "a case", selector, type_as_shaped(values->type).element);
}

static const Type *returned_type(const Op *parent) {
    if (!parent || (parent->code != OP_FUNC && parent->code != OP_GLOBAL))
        return NULL;
    if (parent->code == OP_GLOBAL)
        return inherent_type(parent, INHERENT_GLOBAL_TYPE);
    const Type *type = inherent_type(parent, INHERENT_FUNCTION_TYPE);
    return type ? type->element : NULL;
}

// The signature of an intrinsic is checked in full when it is compiled.
static void verify_intrinsic(Verifier *v, const Op *op) {
    const OpDef *def = op_def(op);
    for (uint32_t i = 0; def->result == RESULT_LIKE_ALL && i < op->operand_count; i++)
        require_type(v, op, "an operand", op->type, op_operand(op, i)->type);
    if (def->result == RESULT_LIKE_ALL && op_def_has_inherent(def, INHERENT_FASTMATH))
        require(v, op, type_is_float(type_scalar(op->type)), "must have floats as operands");
}

static void verify_generic(Verifier *v, const Op *op) {
    uint32_t def = op_def_find(operation_name(op));
    if (def != OP_GENERIC && !op_attachment(op, UNREAD_TEXT))
        require(v, op, false, "has the wrong number of results, regions or successors");
}

void verify_rules(Verifier *v, const Op *op) {
    if (op->code != OP_GENERIC)
        verify_against_def(v, op);
    switch (op_def_id(op)) {
    case OP_GENERIC:
        verify_generic(v, op);
        break;
    case OP_CONSTANT:
        verify_value(v, op, op->attr, op->type);
        break;
    case OP_ADDRESS_OF:
        verify_address(v, op);
        break;
    case OP_GEP:
        verify_gep(v, op);
        break;
    case OP_CALL:
    case DEF_CALL_INTRINSIC:
        verify_call(v, op);
        break;
    case DEF_ASSUME:
        verify_bundles(v, op);
        break;
    case OP_SWITCH:
        verify_switch(v, op);
        break;
    case OP_RET:
        verify_op(v->ctx, op, returned_type(op_parent(op)));
        break;
    case OP_FUNC:
        verify_function_op(v, op);
        break;
    case OP_GLOBAL:
        verify_global(v, op);
        verify_initializer(v, op);
        break;
    case OP_ALIAS:
        verify_initializer(v, op);
        break;
    case OP_MODULE:
    case DEF_GPU_MODULE:
    case DEF_COMDAT:
        verify_table(v, op);
        break;
    default:
        if (op->code == OP_INTRINSIC)
            verify_intrinsic(v, op);
        else if (op_info(op)->shape != SHAPE_MLIR)
            verify_op(v->ctx, op, NULL);
    }
}
