// Writes the custom forms of functions, globals, aliases and calls.
#include "mlir/text/writer.h"

#include "mlir/builtin/builtin.h"

// The keyword of an enumerator after a space, unless it is the default.
static void print_keyword(Printer *p, const Op *op, InherentId id, Enumeration which) {
    if (inherent_number(op, id)) {
        print_char(p, ' ');
        print_enumerator(p, which, inherent_number(op, id));
    }
}

static void print_clause(Printer *p, const Op *op, const char *opening, InherentId id) {
    if (inherent_attached(op, id)) {
        print_text(p, opening);
        print_attr(p, inherent_attached(op, id));
        print_char(p, ')');
    }
}

// Null if it has none.
static const Attr *param_attributes(const Op *op, InherentId id, uint32_t position) {
    const Attr *list = inherent_attached(op, id);
    const Attr *attributes = attr_is(list, ATTR_ARRAY) ? attributes_at(list, position) : NULL;
    return attr_is(attributes, ATTR_DICTIONARY) && attributes->count ? attributes : NULL;
}

static void print_param_attributes(Printer *p, const Attr *attributes) {
    if (attributes) {
        print_char(p, ' ');
        print_dictionary(p, attributes);
    }
}

static void print_result(Printer *p, const Op *op, const Type *type) {
    const Attr *attributes = param_attributes(op, INHERENT_RES_ATTRS, 0);
    bool bracketed = attributes || type->kind == TYPE_VOID;
    print_text(p, bracketed ? " -> (" : " -> ");
    if (type->kind != TYPE_VOID)
        print_type(p, type);
    print_param_attributes(p, attributes);
    print_text(p, bracketed ? ")" : "");
}

void print_call(Writer *w, const Op *op) {
    Printer *p = w->p;
    const Attr *callee =
        inherent_attached(op, op->code == OP_CALL ? INHERENT_CALLEE : INHERENT_INTRINSIC);
    uint32_t end = op->operand_count - MIN(operation_bundled_count(op), op->operand_count);
    uint32_t first = !callee && end;
    print_keyword(p, op, INHERENT_CONVENTION, ENUM_CCONV);
    print_keyword(p, op, INHERENT_TAIL, ENUM_TAIL_CALL);
    print_char(p, ' ');
    if (callee)
        print_attr(p, callee);
    print_operand_names(w, op->operands, first);
    print_char(p, '(');
    print_operand_names(w, op->operands + first, end - first);
    print_char(p, ')');
    print_clause(p, op, " vararg(", INHERENT_VARARG_TYPE);
    print_bundles(w, op);
    print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE, " ");
    print_text(p, " : ");
    print_operand_types(w, op->operands, first);
    print_text(p, first ? ", (" : "(");
    for (uint32_t i = first; i < end; i++) {
        print_text(p, i > first ? ", " : "");
        print_operand_types(w, &op->operands[i], 1);
        print_param_attributes(p, param_attributes(op, INHERENT_ARG_ATTRS, i - first));
    }
    print_char(p, ')');
    print_result(p, op, op->type);
}

static void print_function_type(Writer *w, const Op *op, const Type *type) {
    Printer *p = w->p;
    const Block *entry = op_region(op, 0)->first;
    print_char(p, '(');
    for (uint32_t i = 0; i < type->count; i++) {
        const Argument *argument = entry && i < entry->arg_count ? entry->args[i] : NULL;
        print_text(p, i ? ", " : "");
        if (argument) {
            print_value_name(w, &argument->value);
            print_text(p, ": ");
        }
        print_type(p, type->members[i]);
        print_param_attributes(p, param_attributes(op, INHERENT_ARG_ATTRS, i));
        if (argument)
            print_argument_location(w, argument);
    }
    if (type->flags & TYPE_IS_VARARG)
        print_text(p, type->count ? ", ..." : "...");
    print_char(p, ')');
    if (type->element->kind != TYPE_VOID)
        print_result(p, op, type->element);
}

void print_function(Writer *w, const Op *op) {
    Printer *p = w->p;
    const Type *type = inherent_type(op, INHERENT_FUNCTION_TYPE);
    const Attr *vscale = inherent_attached(op, INHERENT_VSCALE_RANGE);
    print_keyword(p, op, INHERENT_LINKAGE, ENUM_LINKAGE);
    print_keyword(p, op, INHERENT_VISIBILITY, ENUM_VISIBILITY);
    print_keyword(p, op, INHERENT_UNNAMED_ADDRESS, ENUM_UNNAMED_ADDRESS);
    print_keyword(p, op, INHERENT_CONVENTION, ENUM_CCONV);
    print_char(p, ' ');
    print_symbol_name(p, attr_str(operation_symbol_name(op)));
    if (type && type->kind == TYPE_FUNCTION)
        print_function_type(w, op, type);
    if (vscale)
        text_format(&p->out, " vscale_range(%u, %u)",
                    (unsigned)llvm_attr_number(vscale, "minRange"),
                    (unsigned)llvm_attr_number(vscale, "maxRange"));
    print_clause(p, op, " comdat(", INHERENT_COMDAT);
    print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE, " attributes ");
    if (op_region(op, 0)->first)
        print_region(w, op_region(op, 0), false);
}

void print_global(Writer *w, const Op *op) {
    Printer *p = w->p;
    bool is_variable = op->code == OP_GLOBAL;
    const Attr *value = is_variable ? inherent_attached(op, INHERENT_INITIAL_VALUE) : NULL;
    print_char(p, ' ');
    print_enumerator(p, ENUM_LINKAGE, inherent_number(op, INHERENT_LINKAGE));
    print_keyword(p, op, INHERENT_VISIBILITY, ENUM_VISIBILITY);
    print_text(p, inherent_attached(op, INHERENT_THREAD_LOCAL) ? " thread_local" : "");
    print_keyword(p, op, INHERENT_UNNAMED_ADDRESS, ENUM_UNNAMED_ADDRESS);
    print_text(p, is_variable && inherent_attached(op, INHERENT_IS_CONSTANT) ? " constant " : " ");
    print_symbol_name(p, attr_str(operation_symbol_name(op)));
    if (is_variable) {
        print_char(p, '(');
        if (value)
            print_attr(p, value);
        print_char(p, ')');
        print_clause(p, op, " comdat(", INHERENT_COMDAT);
    }
    print_attributes(w, op, GATHER_OTHERS | GATHER_DISCARDABLE, " ");
    if (attr_is(value, ATTR_STRING))
        return;
    print_text(p, " : ");
    print_attr(p, inherent_attached(op, is_variable ? INHERENT_GLOBAL_TYPE : INHERENT_ALIAS_TYPE));
    if (op_region(op, 0)->first)
        print_region(w, op_region(op, 0), false);
}
