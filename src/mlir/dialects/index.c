// The index dialect, which has arith's handlers.
#include "mlir/dialects/arith.h"

static Str name_constant(Arena *arena, const Op *op) {
    const Attr *value = attribute_of(op, "value");
    if (attr_is_bool(value))
        return value->number ? STR("true") : STR("false");
    return arena_format(arena, "idx%lld", (long long)number_of(op, "value"));
}

static Value *import_size(Importer *im, const Op *op) {
    (void)op;
    return build_index(im, (int64_t)im->index_type->number);
}

#define BINARY(name, import, code)                                                                 \
    { name, "%lhs: index, %rhs: index -> %result: index", "$lhs `,` $rhs attr-dict", import, code }
#define CAST(name, code)                                                                           \
    {                                                                                              \
        name, "%input: anyint|index -> %output: anyint|index",                                     \
            "$input attr-dict `:` type($input) `to` type($output)", import_resize, code,           \
            .check = check_index_cast                                                              \
    }

static const Row rows[] = {
    {"constant", "#value: index -> %result: index", "attr-dict $value", import_arith_constant,
     .suggest_name = name_constant},
    {"bool.constant", "#value: bool -> %result: i1", "attr-dict $value", import_arith_constant,
     .suggest_name = name_constant},
    {"sizeof", "-> %result: index", "attr-dict", import_size},
    BINARY("add", import_instruction, OP_ADD),
    BINARY("sub", import_instruction, OP_SUB),
    BINARY("mul", import_instruction, OP_MUL),
    BINARY("divs", import_instruction, OP_SDIV),
    BINARY("divu", import_instruction, OP_UDIV),
    BINARY("rems", import_instruction, OP_SREM),
    BINARY("remu", import_instruction, OP_UREM),
    BINARY("shl", import_instruction, OP_SHL),
    BINARY("shrs", import_instruction, OP_ASHR),
    BINARY("shru", import_instruction, OP_LSHR),
    BINARY("and", import_instruction, OP_AND),
    BINARY("or", import_instruction, OP_OR),
    BINARY("xor", import_instruction, OP_XOR),
    BINARY("floordivs", import_rounded_division, ROUNDS_DOWN),
    BINARY("ceildivs", import_rounded_division, ROUNDS_UP),
    BINARY("ceildivu", import_unsigned_ceiling, 0),
    BINARY("mins", import_combination, COMBINE_MINSI),
    BINARY("minu", import_combination, COMBINE_MINUI),
    BINARY("maxs", import_combination, COMBINE_MAXSI),
    BINARY("maxu", import_combination, COMBINE_MAXUI),
    CAST("casts", OP_SEXT),
    CAST("castu", OP_ZEXT),
    {"cmp", "#pred: index_predicate, %lhs: index, %rhs: index -> %result: i1",
     "`` $pred `(` $lhs `,` $rhs `)` attr-dict", import_comparison, ENUM_ICMP, "pred"},
    {0},
};

static const Enum enums[] = {{"index_predicate", "index<cmp_predicate ", INTEGER_PREDICATES}, {0}};

const Dialect index_dialect = {"index", rows, enums};
