// The arith dialect. Most of its operations are one instruction each.
#include "mlir/dialects/arith.h"

#include "mlir/forms/syntax.h"

// ---- Syntax

static void parse_select_types(FormReader *f, const char *const *parts) {
    Type *type = parse_type(f->p);
    bool has_two = parser_take(f->p, ',');
    give_type(f, parts[0], has_two ? type : f->ctx->i1);
    give_type(f, parts[1], has_two ? parse_type(f->p) : type);
}

static void print_select_types(Writer *w, const Op *op, const char *const *parts) {
    if (type_is_shaped(op_operand(op, 0)->type)) {
        write_types(w, op, parts[0]);
        print_text(w->p, ", ");
    }
    write_types(w, op, parts[1]);
}

static Str name_constant(Arena *arena, const Op *op) {
    const Attr *value = attribute_of(op, "value");
    if (!attr_is(value, ATTR_INTEGER) || value->count)
        return STR("cst");
    if (attr_is_bool(value))
        return value->number ? STR("true") : STR("false");
    long long number = attr_signed_value(value);
    if (value->type->kind == TYPE_INDEX)
        return arena_format(arena, "c%lld", number);
    return arena_format(arena, "c%lld_i%u", number, (unsigned)value->type->number);
}

// ---- Checks

static void check_constant(Verifier *v, const Op *op) {
    const Attr *value = attribute_of(op, "value");
    const Type *element = element_of(op->type);
    REQUIRE(v, op,
            value->code == ATTR_INTEGER || value->code == ATTR_FLOAT || type_is_shaped(op->type),
            "needs an integer, a float or elements as its value");
    REQUIRE(v, op, !type_is_integer(element) || type_is_signless(element),
            "needs its integers to be signless");
}

void check_same_shape(Verifier *v, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++) {
        Type *type = op_operand(op, i)->type;
        REQUIRE(v, op,
                shaped_like(v->ctx, type, v->ctx->i1) == shaped_like(v->ctx, op->type, v->ctx->i1),
                "needs its operands and its result to have one shape");
    }
}

static bool have_same_sizes(const Type *first, const Type *second) {
    Shaped a = type_as_shaped(first), b = type_as_shaped(second);
    return a.rank == b.rank && (!a.rank || !memcmp(a.sizes, b.sizes, a.rank * sizeof *a.sizes));
}

// Those casts that take memrefs too.
static void check_same_memory(Verifier *v, const Op *op) {
    Type *from = op_operand(op, 0)->type;
    if (from->kind != TYPE_MEMREF && op->type->kind != TYPE_MEMREF) {
        check_same_shape(v, op);
        return;
    }
    REQUIRE(v, op, from->kind == op->type->kind && have_same_sizes(from, op->type),
            "needs its operand and its result to have one shape");
}

static uint32_t bits_of(const Value *value) {
    return type_number_bits(element_of(value->type));
}

static void check_widens(Verifier *v, const Op *op) {
    check_same_shape(v, op);
    REQUIRE(v, op, bits_of(&op->value) > bits_of(op_operand(op, 0)),
            "needs its result to be wider than its operand");
}

static void check_narrows(Verifier *v, const Op *op) {
    check_same_shape(v, op);
    REQUIRE(v, op, bits_of(&op->value) < bits_of(op_operand(op, 0)),
            "needs its result to be narrower than its operand");
}

static void check_bitcast(Verifier *v, const Op *op) {
    check_same_memory(v, op);
    REQUIRE(v, op, bits_of(&op->value) == bits_of(op_operand(op, 0)),
            "needs its result to be as wide as its operand");
}

void check_index_cast(Verifier *v, const Op *op) {
    check_same_memory(v, op);
    REQUIRE(v, op, element_of(op->type)->kind != element_of(op_operand(op, 0)->type)->kind,
            "needs an index on one side and an integer on the other");
}

static void check_select(Verifier *v, const Op *op) {
    Type *condition = op_operand(op, 0)->type;
    if (condition != v->ctx->i1)
        require_same_type(v, op, "the condition", shaped_like(v->ctx, op->type, v->ctx->i1),
                          condition);
}

// ---- Import

Value *import_arith_constant(Importer *im, const Op *op) {
    return import_attribute(im, attribute_of(op, "value"), import_result_type(im, op));
}

Value *import_number_operand(Importer *im, const Op *op, uint32_t position) {
    Type *type = element_of(op_operand(op, position)->type);
    Value *value = import_operand(im, op, position);
    if (type_is_mlir_float(type) && !type_is_float(type))
        import_fail(im,
                    "Spry does not compile '%s' on %s" NOTE "convert it to f32 first, with "
                    "arith.extf",
                    operation_name(op).data, mlir_type_text(im->ctx, type));
    return value;
}

static uint16_t integer_flags(const Op *op) {
    if (!op->attachments)
        return 0;
    uint64_t overflow = number_of(op, "overflowFlags");
    return (overflow & 1 ? FLAG_NSW : 0) | (overflow & 2 ? FLAG_NUW : 0) |
           (attribute_of(op, "isExact") ? FLAG_EXACT : 0);
}

Value *import_instruction(Importer *im, const Op *op) {
    Value *operands[2];
    for (uint32_t i = 0; i < op->operand_count; i++)
        operands[i] = import_number_operand(im, op, i);
    Type *type = import_result_type(im, op);
    Op *copy = build_op(&im->b, op_row(op)->code, type, NULL, op->operand_count, operands);
    copy->flags |= integer_flags(op);
    return &copy->value;
}

Value *import_combination(Importer *im, const Op *op) {
    Value *left = import_number_operand(im, op, 0);
    return build_combined(im, op_row(op)->code, left, import_operand(im, op, 1));
}

Value *import_rounded_division(Importer *im, const Op *op) {
    Value **operands = import_operands(im, all_operands(op));
    return build_rounded_quotient(&im->b, operands[0], operands[1],
                                  op_row(op)->code == ROUNDS_DOWN);
}

Value *import_unsigned_ceiling(Importer *im, const Op *op) {
    Builder *b = &im->b;
    Value *left = import_operand(im, op, 0), *right = import_operand(im, op, 1);
    Value *quotient = build_binary(b, OP_UDIV, left, right);
    Value *is_inexact = build_compare(b, ICMP_NE, build_binary(b, OP_MUL, quotient, right), left);
    return build_binary(b, OP_ADD, quotient, build_cast(b, OP_ZEXT, is_inexact, left->type));
}

Value *import_resize(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    return build_resize(&im->b, import_operand(im, op, 0), type, op_row(op)->code == OP_SEXT);
}

Value *import_comparison(Importer *im, const Op *op) {
    // The cases are in the order of the LLVM dialect's.
    Predicate predicate = enumerator_to_code(op_row(op)->code, number_of(op, op_row(op)->word));
    Value *left = import_number_operand(im, op, 0);
    return build_compare(&im->b, predicate, left, import_operand(im, op, 1));
}

static Value *import_bitcast(Importer *im, const Op *op) {
    if (op->type->kind == TYPE_MEMREF) {
        Memref *memref =
            arena_copy(im->arena, import_memref(im, op_operand(op, 0)), sizeof *memref);
        memref->element = import_type(im, op->type->element);
        bind_memref(im, &op->value, memref);
        return NULL;
    }
    Type *type = import_result_type(im, op);
    return build_cast(&im->b, OP_BITCAST, import_operand(im, op, 0), type);
}

static Value *import_carrying_sum(Importer *im, const Op *op) {
    Value *left = import_operand(im, op, 0);
    Value *sum = build_binary(&im->b, OP_ADD, left, import_operand(im, op, 1));
    bind_import(im, result_at(op, 1), build_compare(&im->b, ICMP_ULT, sum, left));
    return sum;
}

static Value *import_wide_product(Importer *im, const Op *op) {
    Builder *b = &im->b;
    Type *type = import_result_type(im, op);
    uint64_t bits = type_scalar_bits(type);
    Type *wide = type_shaped_like(im->ctx, type, type_integer(im->ctx, 2 * bits));
    Value *left = build_cast(b, op_row(op)->code, import_operand(im, op, 0), wide);
    Value *right = build_cast(b, op_row(op)->code, import_operand(im, op, 1), wide);
    Value *product = build_binary(b, OP_MUL, left, right);
    Value *high = build_binary_int(b, OP_LSHR, product, bits);
    bind_import(im, result_at(op, 1), build_cast(b, OP_TRUNC, high, type));
    return build_cast(b, OP_TRUNC, product, type);
}

static Value *import_select(Importer *im, const Op *op) {
    Value *condition = import_operand(im, op, 0);
    ValueList chosen = import_carried(im, (Operands){op->operands + 1, 1});
    ValueList other = import_carried(im, (Operands){op->operands + 2, 1});
    for (uint32_t i = 0; i < chosen.count; i++)
        chosen.items[i] = build_select(&im->b, condition, chosen.items[i], other.items[i]);
    bind_carried_results(im, op, chosen.items);
    return NULL;
}

// ---- Rows

#define INTEGERS "%lhs: like(int|index), %rhs: =lhs"
#define FLOATS "%lhs: like(float), %rhs: =lhs, " FAST_MATH
#define SAME " -> %result: =lhs"
#define TWO(clause) "$lhs `,` $rhs " clause " attr-dict `:` type($lhs)"
#define OVERFLOW "(`overflow` `` $overflowFlags^)?"

#define INTEGER(name, import, code)                                                                \
    { name, INTEGERS SAME, TWO(""), import, code }
#define WRAPPING(name, code)                                                                       \
    { name, INTEGERS ", #overflowFlags=: overflow" SAME, TWO(OVERFLOW), import_instruction, code }
#define EXACT(name, code)                                                                          \
    {                                                                                              \
        name, INTEGERS ", #isExact?: unit" SAME, TWO("(`exact` $isExact^)?"), import_instruction,  \
            code                                                                                   \
    }
#define FLOAT(name, import, code)                                                                  \
    { name, FLOATS SAME, TWO(FAST_MATH_CLAUSE), import, code }
#define CAST(name, from, to, clause, import, code, checker)                                        \
    {                                                                                              \
        name, "%in: " from " -> %out: " to,                                                        \
            "$in " clause " attr-dict `:` type($in) `to` type($out)", import, code,                \
            .check = (checker)                                                                     \
    }
#define WIDE_PRODUCT(name, code)                                                                   \
    {                                                                                              \
        name, INTEGERS " -> %low: =lhs, %high: =lhs", TWO(""), import_wide_product, code,          \
            .flags = NAMES_RESULTS                                                                 \
    }
#define SCALING(name, attributes, clause, code)                                                    \
    {                                                                                              \
        name,                                                                                      \
            "%in: like(float), %scale: like(float), #fastmath?: fastmath" attributes               \
            " -> %out: like(float)",                                                               \
            "$in `,` $scale " clause FAST_MATH_CLAUSE                                              \
            " attr-dict `:` type($in) `,` type($scale) `to` type($out)",                           \
            import_scaled_conversion, code, .check = check_same_shape                              \
    }
#define INDICES "like(int|index)|memref(int|index)"
#define BITS "like(int|float)|memref(int|float)"
#define ROUNDING ", #roundingmode?: rounding"

static const Row rows[] = {
    {"constant", "#value: typed -> %result: =value", "attr-dict $value", import_arith_constant,
     .check = check_constant, .suggest_name = name_constant},

    WRAPPING("addi", OP_ADD),
    WRAPPING("subi", OP_SUB),
    WRAPPING("muli", OP_MUL),
    WRAPPING("shli", OP_SHL),
    EXACT("divsi", OP_SDIV),
    EXACT("divui", OP_UDIV),
    EXACT("shrsi", OP_ASHR),
    EXACT("shrui", OP_LSHR),
    INTEGER("remsi", import_instruction, OP_SREM),
    INTEGER("remui", import_instruction, OP_UREM),
    INTEGER("andi", import_instruction, OP_AND),
    INTEGER("ori", import_instruction, OP_OR),
    INTEGER("xori", import_instruction, OP_XOR),
    INTEGER("minsi", import_combination, COMBINE_MINSI),
    INTEGER("minui", import_combination, COMBINE_MINUI),
    INTEGER("maxsi", import_combination, COMBINE_MAXSI),
    INTEGER("maxui", import_combination, COMBINE_MAXUI),
    INTEGER("floordivsi", import_rounded_division, ROUNDS_DOWN),
    INTEGER("ceildivsi", import_rounded_division, ROUNDS_UP),
    INTEGER("ceildivui", import_unsigned_ceiling, 0),
    {"addui_extended", INTEGERS " -> %sum: =lhs, %overflow: bool(lhs)",
     TWO("") " `,` type($overflow)", import_carrying_sum, .flags = NAMES_RESULTS},
    WIDE_PRODUCT("mulsi_extended", OP_SEXT),
    WIDE_PRODUCT("mului_extended", OP_ZEXT),

    FLOAT("addf", import_instruction, OP_FADD),
    FLOAT("subf", import_instruction, OP_FSUB),
    FLOAT("mulf", import_instruction, OP_FMUL),
    FLOAT("divf", import_instruction, OP_FDIV),
    FLOAT("remf", import_instruction, OP_FREM),
    FLOAT("minnumf", import_combination, COMBINE_MINNUMF),
    FLOAT("maxnumf", import_combination, COMBINE_MAXNUMF),
    FLOAT("minimumf", import_combination, COMBINE_MINIMUMF),
    FLOAT("maximumf", import_combination, COMBINE_MAXIMUMF),
    {"negf", "%operand: like(float), " FAST_MATH " -> %result: =operand",
     "$operand " FAST_MATH_CLAUSE " attr-dict `:` type($operand)", import_instruction, OP_FNEG},

    CAST("extsi", "like(int)", "like(int)", "", import_resize, OP_SEXT, check_widens),
    CAST("extui", "like(int)", "like(int)", "", import_resize, OP_ZEXT, check_widens),
    CAST("trunci", "like(int), #overflowFlags=: overflow", "like(int)", OVERFLOW,
         import_instruction, OP_TRUNC, check_narrows),
    CAST("index_cast", INDICES, INDICES, "", import_resize, OP_SEXT, check_index_cast),
    CAST("index_castui", INDICES, INDICES, "", import_resize, OP_ZEXT, check_index_cast),
    CAST("extf", "like(float), #fastmath?: fastmath", "like(float)", FAST_MATH_CLAUSE,
         import_float_conversion, 0, check_widens),
    CAST("truncf", "like(float), #fastmath?: fastmath" ROUNDING, "like(float)",
         "($roundingmode^)? " FAST_MATH_CLAUSE, import_float_conversion, 0, check_narrows),
    SCALING("scaling_extf", "", "", OP_FMUL),
    SCALING("scaling_truncf", ROUNDING, "($roundingmode^)? ", OP_FDIV),
    CAST("sitofp", "like(int)", "like(float)", "", import_integer_to_float, OP_SITOFP,
         check_same_shape),
    CAST("uitofp", "like(int)", "like(float)", "", import_integer_to_float, OP_UITOFP,
         check_same_shape),
    CAST("fptosi", "like(float)", "like(int)", "", import_instruction, OP_FPTOSI, check_same_shape),
    CAST("fptoui", "like(float)", "like(int)", "", import_instruction, OP_FPTOUI, check_same_shape),
    CAST("bitcast", BITS, BITS, "", import_bitcast, 0, check_bitcast),

    {"cmpi", "#predicate: cmpi, " INTEGERS " -> %result: bool(lhs)", "$predicate `,` " TWO(""),
     import_comparison, ENUM_ICMP, "predicate"},
    {"cmpf", "#predicate: cmpf, " FLOATS " -> %result: bool(lhs)",
     "$predicate `,` " TWO(FAST_MATH_CLAUSE), import_comparison, ENUM_FCMP, "predicate"},
    {"select", "%condition: like(i1), %true: any, %false: =true -> %result: =true",
     "$condition `,` $true `,` $false attr-dict `:` custom<SelectTypes>($condition, $true)",
     import_select, .check = check_select},
    {0},
};

static const Enum enums[] = {
    {"fastmath", "arith.fastmath<", "reassoc nnan ninf nsz arcp contract afn", ",", "fast"},
    {"overflow", "arith.overflow<", "nsw nuw", ", "},
    {"cmpi", "i64", INTEGER_PREDICATES},
    {"cmpf", "i64", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"},
    {"rounding", "i32", "to_nearest_even downward upward toward_zero to_nearest_away"},
    {0},
};

static const Directive directives[] = {{"SelectTypes", parse_select_types, print_select_types},
                                       {0}};

const Dialect arith_dialect = {"arith", rows, enums, directives};
