// The cf dialect: branches, and assertions, which trap.
#include "mlir/forms/syntax.h"
#include "mlir/import/handlers.h"
#include "mlir/text/builtin_text.h"

// ---- The cases of a switch

// The operands of successor `position`. `next` is where those of the cases have got to.
static Operands case_operands(const Op *op, uint32_t position, uint32_t *next) {
    if (!position)
        return operands_of(op, "defaultOperands");
    Operands all = operands_of(op, "caseOperands");
    uint32_t count = (uint32_t)attribute_of(op, "case_operand_segments")->ints[position - 1];
    *next += count;
    return (Operands){count ? all.uses + *next - count : NULL, count};
}

static int32_t read_target(FormReader *f, const char *part) {
    parser_expect(f->p, ':');
    read_successor(f);
    if (!parser_take(f->p, '('))
        return 0;
    uint32_t count = read_typed_operands(f, part);
    parser_expect(f->p, ')');
    return (int32_t)count;
}

static void parse_cases(FormReader *f, const char *const *parts) {
    Parser *p = f->p;
    Type *selector = given_type(f, "flag", 0);
    VEC(int32_t) sizes = {0};
    uint32_t base = p->attrs.count;
    parser_expect_keyword(p, "default");
    read_target(f, "defaultOperands");
    while (parser_take(p, ',')) {
        parser_push_attr(p, parse_integer_of_type(p, selector));
        int32_t size = read_target(f, "caseOperands");
        vec_push(p->arena, &sizes, size);
    }
    p->attrs.count = base;
    if (sizes.count)
        give_attribute(f, parts[0],
                       attr_dense_from_items(f->ctx, type_vector(f->ctx, selector, sizes.count),
                                             sizes.count, p->attrs.items + base));
    give_attribute(f, parts[1], attr_int_list(f->ctx, sizes.count, sizes.items));
}

static void print_cases(Writer *w, const Op *op, const char *const *parts) {
    for (uint32_t i = 0, next = 0; i < op_edge_count(op); i++) {
        print_text(w->p, i ? "," : "");
        print_new_line(w);
        print_text(w->p, i ? "  " : "  default");
        if (i)
            text_put_unsigned(&w->p->out,
                              dense_element(w->p->ctx, attribute_of(op, parts[0]), i - 1)->number);
        print_text(w->p, ": ");
        print_block_name(w, op_edge(op, i)->target);
        Operands operands = case_operands(op, i, &next);
        print_text(w->p, operands.count ? "(" : "");
        write_typed_operands(w, operands);
        print_text(w->p, operands.count ? ")" : "");
    }
    if (op_edge_count(op) > 1)
        print_new_line(w);
}

// ---- Checks

static void check_target(Verifier *v, const Op *op, uint32_t position, Operands operands) {
    require_like_arguments(v, op, "the values for a block", operands, op_edge(op, position)->target,
                           0);
}

static void check_branch(Verifier *v, const Op *op) {
    check_target(v, op, 0, all_operands(op));
}

static void check_conditional(Verifier *v, const Op *op) {
    const Attr *weights = attribute_of(op, "branch_weights");
    check_target(v, op, 0, operands_of(op, "trueOperands"));
    check_target(v, op, 1, operands_of(op, "falseOperands"));
    REQUIRE(v, op, !weights || weights->count == 2, "needs a weight for each successor");
}

static void check_switch(Verifier *v, const Op *op) {
    const Attr *values = attribute_of(op, "case_values");
    const Attr *sizes = attribute_of(op, "case_operand_segments");
    uint32_t cases = op_edge_count(op) - 1;
    uint64_t total = 0;
    REQUIRE(v, op, (values ? shaped_element_count(values->type) : 0) == cases,
            "needs a value for each case");
    if (values)
        require_same_type(v, op, "a case", op_operand(op, 0)->type, element_of(values->type));
    for (uint32_t i = 0; i < sizes->count; i++)
        total += (uint32_t)sizes->ints[i];
    REQUIRE(v, op, sizes->count == cases && total == operands_of(op, "caseOperands").count,
            "needs 'case_operand_segments' to share out the operands of the cases");
    for (uint32_t i = 0, next = 0; i <= cases; i++)
        check_target(v, op, i, case_operands(op, i, &next));
}

// ---- Import

// The values are made before the branch is inserted, since one may need a cast.
static void add_target(Importer *im, const Op *op, Op *branch, uint32_t position,
                       Operands operands) {
    ValueList values = import_carried(im, operands);
    edge_set_target(op_edge(branch, position), import_block(im, op_edge(op, position)->target));
    for (uint32_t i = 0; i < values.count; i++)
        edge_add_arg(im->ctx, op_edge(branch, position), values.items[i]);
}

static Op *create_branch(Importer *im, const Op *op, Opcode code) {
    Value *selector = code == OP_BR ? NULL : import_operand(im, op, 0);
    Op *branch = op_create(im->ctx, code, im->ctx->void_type, selector ? 1 : 0, &selector);
    op_add_edges(im->ctx, branch, op_edge_count(op));
    return branch;
}

static Value *import_branch(Importer *im, const Op *op) {
    Op *branch = create_branch(im, op, OP_BR);
    add_target(im, op, branch, 0, all_operands(op));
    build_insert(&im->b, branch);
    return NULL;
}

static Value *import_conditional(Importer *im, const Op *op) {
    Op *branch = create_branch(im, op, OP_COND_BR);
    add_target(im, op, branch, 0, operands_of(op, "trueOperands"));
    add_target(im, op, branch, 1, operands_of(op, "falseOperands"));
    if (attribute_of(op, "branch_weights"))
        import_inherent(im, branch, INHERENT_BRANCH_WEIGHTS, attribute_of(op, "branch_weights"));
    separate_twin_edges(im, build_insert(&im->b, branch));
    return NULL;
}

static Value *import_switch(Importer *im, const Op *op) {
    Op *branch = create_branch(im, op, OP_SWITCH);
    const Attr *values = attribute_of(op, "case_values");
    for (uint32_t i = 0, next = 0; i < op_edge_count(op); i++) {
        add_target(im, op, branch, i, case_operands(op, i, &next));
        if (i)
            op_edge(branch, i)->label = import_constant(
                im, op, dense_element(im->ctx, values, i - 1), op_operand(branch, 0)->type);
    }
    separate_twin_edges(im, build_insert(&im->b, branch));
    return NULL;
}

static Value *import_assert(Importer *im, const Op *op) {
    Builder *b = &im->b;
    Block *rest = build_block(b), *failure = build_block(b);
    build_cond_branch(b, import_operand(im, op, 0), rest, failure);
    builder_move_to_end(b, failure);
    call_intrinsic(im, "llvm.trap", im->ctx->void_type, 0, NULL);
    build_op(b, OP_UNREACHABLE, im->ctx->void_type, NULL, 0, NULL);
    builder_move_to_end(b, rest);
    return NULL;
}

#define TARGET(block, values) "$" block " (`(` $" values "^ `:` type($" values ") `)`)? "

static const Row rows[] = {
    {"assert", "%arg: i1, #msg: string", "$arg `,` $msg attr-dict", import_assert},
    {"br", "%values*: any, ^dest", TARGET("dest", "values") "attr-dict", import_branch,
     .check = check_branch, .flags = ENDS_BLOCK},
    {"cond_br",
     "%condition: i1, %trueOperands*: any, %falseOperands*: any, #branch_weights?: i32s, "
     "^trueDest, ^falseDest",
     "$condition (`weights` `(` $branch_weights^ `)`)? `,` " TARGET(
         "trueDest", "trueOperands") "`,` " TARGET("falseDest", "falseOperands") "attr-dict",
     import_conditional, .check = check_conditional, .flags = ENDS_BLOCK},
    {"switch",
     "%flag: anyint, %defaultOperands*: any, %caseOperands*: any, #case_values?: dense, "
     "#case_operand_segments: i32s, ^default, ^cases*",
     "$flag `:` type($flag) `,` `[` custom<Cases>($case_values, $case_operand_segments) `]` "
     "attr-dict",
     import_switch, .check = check_switch, .flags = ENDS_BLOCK},
    {0},
};

static const Directive directives[] = {{"Cases", parse_cases, print_cases}, {0}};

const Dialect cf_dialect = {"cf", rows, .directives = directives};
