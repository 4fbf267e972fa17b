// The func dialect.
#include "mlir/forms/syntax.h"
#include "mlir/import/handlers.h"

static bool is_public(const Op *op) {
    const Attr *visibility = attribute_of(op, "sym_visibility");
    return !visibility || str_is(attr_str(visibility), "public");
}

// ---- Syntax

static void parse_visibility(FormReader *f, const char *const *parts) {
    if (words_include("public private nested", parser_peek_word(f->p)))
        give_attribute(f, parts[0], attr_string(f->ctx, parse_word(f->p)));
}

static void print_visibility(Writer *w, const Op *op, const char *const *parts) {
    if (attribute_of(op, parts[0]))
        text_format(&w->p->out, " %s", attribute_of(op, parts[0])->bytes);
}

static void parse_callee_type(FormReader *f, const char *const *parts) {
    Type *type = parse_type(f->p);
    if (type->kind != TYPE_SIGNATURE)
        parser_fail(f->p, "expected a function type before this");
    give_type(f, parts[0], type);
    for (uint32_t i = 0; i < type->count; i++)
        give_type(f, i < type->number ? parts[1] : parts[2], type->members[i]);
}

static void print_callee_type(Writer *w, const Op *op, const char *const *parts) {
    write_types(w, op, parts[0]);
}

static Str name_function(Arena *arena, const Op *op) {
    (void)arena;
    (void)op;
    return STR("f");
}

// ---- Checks

static void check_func(Verifier *v, const Op *op) {
    const Block *entry = body_of(op, 0);
    const Attr *visibility = attribute_of(op, "sym_visibility");
    check_function(v, op);
    REQUIRE(v, op, !entry || entry->arg_count == attribute_of(op, "function_type")->type->number,
            "has more arguments in its entry block than parameters");
    REQUIRE(v, op, !visibility || words_include("public private nested", attr_str(visibility)),
            "needs its visibility to be public, private or nested");
    REQUIRE(v, op, entry || !is_public(op), "without a body cannot be public");
}

// Null if that cannot be known yet.
static const Type *type_of_function(Verifier *v, const Op *op, const Attr *reference) {
    const Op *callee = find_symbol(v, op, reference);
    REQUIRE(v, op, !callee || op_is(callee, "func.func"), "must name a func.func");
    const Attr *type = op_form(callee) ? attribute_of(callee, "function_type") : NULL;
    return attr_is(type, ATTR_TYPE) && type->type->kind == TYPE_SIGNATURE ? type->type : NULL;
}

static void check_call_of(Verifier *v, const Op *op, const Type *type) {
    uint32_t inputs = (uint32_t)type->number;
    require_types(v, op, "the arguments", operands_of(op, "args"), inputs, type->members);
    REQUIRE(v, op, operation_result_count(op) == type->count - inputs, "needs %u results",
            type->count - inputs);
    for (uint32_t i = inputs; i < type->count; i++)
        require_same_type(v, op, "a result", type->members[i], result_at(op, i - inputs)->type);
}

static void check_call(Verifier *v, const Op *op) {
    const Type *type = type_of_function(v, op, attribute_of(op, "callee"));
    if (type)
        check_call_of(v, op, type);
}

static void check_indirect_call(Verifier *v, const Op *op) {
    check_call_of(v, op, op_operand(op, 0)->type);
}

static void check_constant(Verifier *v, const Op *op) {
    const Type *type = type_of_function(v, op, attribute_of(op, "value"));
    if (type)
        require_same_type(v, op, "the result", type, op->type);
}

// ---- Import

static SymbolFacts describe_func(Importer *im, const Op *op) {
    bool is_kernel = op_attachment(op, "gpu.kernel"), is_defined = body_of(op, 0);
    Type *type = import_function_type(im, attribute_of(op, "function_type")->type, is_kernel);
    bool is_hidden = is_defined && !is_kernel && !is_public(op);
    return (SymbolFacts){OP_FUNC,
                         type,
                         im->module->layout.program_space,
                         is_hidden ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL,
                         !is_defined,
                         is_kernel};
}

static Value *import_func(Importer *im, const Op *op) {
    begin_function(im, op);
    end_function(im, op);
    return NULL;
}

static Value *import_function_address(Importer *im, const Op *op, const char *part) {
    Symbol *function = import_symbol_ref(im, op, attribute_of(op, part));
    if (function->convention == CONVENTION_SPIR_KERNEL)
        import_fail(im, "'%s' cannot name a kernel", operation_name(op).data);
    return symbol_value(function);
}

static Value *import_call(Importer *im, const Op *op) {
    Types types = {0};
    for (uint32_t i = 0; i < op->operand_count; i++)
        vec_push(im->arena, &types, op_operand(op, i)->type);
    for (uint32_t i = 0; i < operation_result_count(op); i++)
        vec_push(im->arena, &types, result_at(op, i)->type);
    import_call_to(im, op, import_function_address(im, op, "callee"),
                   type_signature(im->ctx, op->operand_count, types.count, types.items),
                   all_operands(op));
    return NULL;
}

static Value *import_indirect_call(Importer *im, const Op *op) {
    import_call_to(im, op, import_operand(im, op, 0), op_operand(op, 0)->type,
                   operands_of(op, "args"));
    return NULL;
}

static Value *import_func_constant(Importer *im, const Op *op) {
    return import_function_address(im, op, "value");
}

#define NOTES "#arg_attrs?: array, #res_attrs?: array"

static const Row rows[] = {
    {"func",
     "#sym_name: name, #function_type: type, #sym_visibility?: string, #no_inline?: unit, " NOTES
     ", {body?}",
     "``custom<Visibility>($sym_visibility) $sym_name "
     "``custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword "
     "``custom<Body>($body)",
     import_func, .check = check_func, .flags = IS_ISOLATED, .describe = describe_func},
    {"return", "%values*: any", "attr-dict ($values^ `:` type($values))?", import_return,
     .check = check_return, .flags = ENDS_BLOCK, .parents = "func.func"},
    {"call", "#callee: symbol, %args*: any, #no_inline?: unit, " NOTES " -> %results*: any",
     "$callee `(` $args `)` attr-dict `:` functional-type($args, $results)", import_call,
     .check = check_call},
    {"call_indirect", "%callee: function, %args*: any, " NOTES " -> %results*: any",
     "$callee `(` $args `)` attr-dict `:` custom<CalleeType>($callee, $args, $results)",
     import_indirect_call, .check = check_indirect_call},
    {"constant", "#value: symbol -> %result: any", "attr-dict $value `:` type($result)",
     import_func_constant, .check = check_constant, .suggest_name = name_function},
    {0},
};

static const Directive directives[] = {
    {"Visibility", parse_visibility, print_visibility},
    {"CalleeType", parse_callee_type, print_callee_type},
    {0},
};

const Dialect func_dialect = {"func", rows, .directives = directives};
