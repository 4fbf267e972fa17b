// The rows of the scf dialect, and their checks.
#include "mlir/dialects/scf/scf.h"

static void require_no_arguments(Verifier *v, const Op *op) {
    for (uint32_t i = 0; i < op_region_count(op); i++)
        REQUIRE(v, op, !body_of(op, i) || !body_of(op, i)->arg_count,
                "cannot have arguments in its regions");
}

static void check_for(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    require_like_arguments(v, op, "the initial values", operands_of(op, "inits"), body, 1);
    require_same_type(v, op, "the counter", op_operand(op, 0)->type, body->args[0]->type);
}

static void check_if(Verifier *v, const Op *op) {
    require_no_arguments(v, op);
    REQUIRE(v, op, !operation_result_count(op) || body_of(op, 1), "with results needs an else");
}

static void check_while(Verifier *v, const Op *op) {
    const Block *after = body_of(op, 1);
    REQUIRE(v, op, op_is(body_of(op, 0)->last, "scf.condition"),
            "needs its first region to end in 'scf.condition'");
    REQUIRE(v, op, op_is(after->last, "scf.yield"),
            "needs its second region to end in 'scf.yield'");
    require_like_arguments(v, op, "the initial values", all_operands(op), body_of(op, 0), 0);
}

static void check_condition(Verifier *v, const Op *op) {
    const Op *loop = op_parent(op);
    require_like_results(v, op, "the passed values", operands_of(op, "values"), loop);
    if (op_region_count(loop) == 2)
        require_like_arguments(v, op, "the passed values", operands_of(op, "values"),
                               body_of(loop, 1), 0);
}

static void check_yield(Verifier *v, const Op *op) {
    const Op *parent = op_parent(op);
    if (op_is(parent, "scf.while"))
        require_like_arguments(v, op, "the yielded values", all_operands(op), body_of(parent, 0),
                               0);
    else
        require_like_results(v, op, "the yielded values", all_operands(op), parent);
}

static void check_index_switch(Verifier *v, const Op *op) {
    const Attr *cases = attribute_of(op, "cases");
    Map seen = {0};
    require_no_arguments(v, op);
    REQUIRE(v, op, dense_array_count(cases) + 1 == op_region_count(op),
            "needs a value for each case");
    for (uint32_t i = 0; i < dense_array_count(cases); i++) {
        const Attr *label = const_signed(v->ctx, v->ctx->i64, i64_at(cases, i));
        REQUIRE(v, op, !map_slot(v->arena, &seen, KEY(label))->number++, "has the case %lld twice",
                (long long)i64_at(cases, i));
    }
}

static void check_counters(Verifier *v, const Op *op, uint32_t rank, uint32_t others) {
    const Block *body = body_of(op, 0);
    REQUIRE(v, op, body->arg_count == rank + others, "needs a counter for each of its bounds");
    for (uint32_t i = 0; i < rank; i++)
        REQUIRE(v, op, body->args[i]->type->kind == TYPE_INDEX, "needs its counters to be index");
}

static void check_parallel(Verifier *v, const Op *op) {
    Operands steps = operands_of(op, "step");
    REQUIRE(v, op, steps.count, "needs at least one counter");
    check_counters(v, op, steps.count, 0);
    for (uint32_t i = 0; i < steps.count; i++) {
        const Attr *step = constant_value_of(steps.uses[i].value);
        REQUIRE(v, op, !attr_is(step, ATTR_INTEGER) || attr_signed_value(step) > 0,
                "needs its steps to be positive");
    }
}

static void check_reduce(Verifier *v, const Op *op) {
    require_like_results(v, op, "the reduced values", all_operands(op), op_parent(op));
    REQUIRE(v, op, op_region_count(op) == op->operand_count, "needs a region for each operand");
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const Block *body = body_of(op, i);
        const Type *type = op_operand(op, i)->type;
        REQUIRE(v, op,
                body->arg_count == 2 && body->args[0]->type == type && body->args[1]->type == type,
                "needs each region to have two arguments of its operand's type");
        REQUIRE(v, op, op_is(body->last, "scf.reduce.return"),
                "needs each region to end in 'scf.reduce.return'");
    }
}

static void check_reduce_return(Verifier *v, const Op *op) {
    if (op->block->arg_count)
        require_same_type(v, op, "its operand", op->block->args[0]->type, op_operand(op, 0)->type);
}

static void check_forall(Verifier *v, const Op *op) {
    uint32_t rank = dense_array_count(attribute_of(op, "staticLowerBound"));
    const Attr *mapping = attribute_of(op, "mapping");
    require_mixed_list(v, op, "lower", "staticLowerBound", rank);
    require_mixed_list(v, op, "upper", "staticUpperBound", rank);
    require_mixed_list(v, op, "step", "staticStep", rank);
    check_counters(v, op, rank, operation_result_count(op));
    require_like_arguments(v, op, "the outputs", operands_of(op, "outputs"), body_of(op, 0), rank);
    REQUIRE(v, op, !mapping || !mapping->count || mapping->count >= rank,
            "needs a mapping for each counter");
}

#define YIELDS .terminator = "scf.yield"

static const Row rows[] = {
    {"for",
     "%lower: int|index, %upper: =lower, %step: =lower, %inits*: any, #unsignedCmp?: unit, {body} "
     "-> %results*: =inits",
     "(`unsigned` $unsignedCmp^)? custom<For>() attr-dict", import_for, .check = check_for, YIELDS},
    {"if", "%condition: i1, {then}, {else?} -> %results*: any",
     "$condition ``custom<BracketedArrow>($results) $then (`else` $else^)? attr-dict", import_if,
     .check = check_if, YIELDS},
    {"while", "%inits*: any, {before}, {after} -> %results*: any",
     "``custom<While>() `do` $after attr-dict-with-keyword", import_while, .check = check_while,
     .flags = HAS_ONE_BLOCK},
    {"execute_region", "#no_inline?: unit, {body} -> %results*: any",
     "``custom<Arrow>($results) (`no_inline` $no_inline^)? $body attr-dict", import_execute_region,
     .check = require_no_arguments},
    {"index_switch", "%arg: index, #cases: i64s, {default}, {regions*} -> %results*: any",
     "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases)", import_index_switch,
     .check = check_index_switch, YIELDS},
    {"parallel",
     "%lower*: index, %upper*: =lower, %step*: =lower, %inits*: any, {body} -> %results*: =inits",
     "custom<Counters>() `=` `(` $lower `)` `to` ` ` `(` $upper `)` `step` ` ` `(` $step `)` "
     "(`init` ` ` `(` $inits^ `)`)? ``custom<Arrow>($results) custom<ParallelBody>() attr-dict",
     import_parallel, .check = check_parallel, .terminator = "scf.reduce"},
    {"forall",
     "%lower*: index, %upper*: index, %step*: index, %outputs*: tensor, #staticLowerBound: i64s, "
     "#staticUpperBound: i64s, #staticStep: i64s, #mapping?: array, {body} -> %results*: =outputs",
     "custom<Forall>($staticLowerBound, $staticUpperBound, $staticStep) attr-dict", import_forall,
     .check = check_forall, .terminator = "scf.forall.in_parallel"},

    {"yield", "%values*: any", "attr-dict ($values^ `:` type($values))?", .check = check_yield,
     .flags = ENDS_BLOCK,
     .parents = "scf.execute_region scf.for scf.if scf.index_switch scf.while"},
    {"condition", "%condition: i1, %values*: any",
     "`(` $condition `)` attr-dict ($values^ `:` type($values))?", .check = check_condition,
     .flags = ENDS_BLOCK, .parents = "scf.while"},
    {"reduce", "%values*: any, {regions*}",
     "(`(` $values^ `:` type($values) `)`)? $regions attr-dict", .check = check_reduce,
     .flags = ENDS_BLOCK | HAS_ONE_BLOCK, .parents = "scf.parallel"},
    {"reduce.return", "%value: any", "$value attr-dict `:` type($value)",
     .check = check_reduce_return, .flags = ENDS_BLOCK, .parents = "scf.reduce"},
    {"forall.in_parallel", "{body}", "custom<OneBlock>() attr-dict",
     .flags = ENDS_BLOCK | HAS_ONE_BLOCK | HAS_NO_TERMINATOR, .parents = "scf.forall"},
    {0},
};

const Dialect scf_dialect = {"scf", rows, .directives = scf_directives};
