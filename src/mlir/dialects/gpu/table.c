// The rows of the gpu dialect. gpu.module is among those of dialects/op_table.c.
#include "mlir/dialects/gpu/gpu.h"

#include "mlir/dialects/arith.h"
#include "mlir/forms/syntax.h"

// ---- Indices

static Str name_index(Arena *arena, const Op *op) {
    return arena_format(arena, "%s_%c", op_row(op)->name, "xyz"[number_of(op, "dimension") % 3]);
}

Value *build_work_item_value(Importer *im, const char *builtin, uint64_t dimension) {
    Value *which = build_int(&im->b, im->ctx->i32, dimension);
    return &call_builtin(im, builtin, im->index_type, 1, 1, &which)->value;
}

static Value *import_work_item_index(Importer *im, const Op *op) {
    const Row *row = op_row(op);
    if (!row->word)
        return build_index(im, row->code);
    return build_work_item_value(im, row->word, number_of(op, "dimension"));
}

static Value *import_subgroup_index(Importer *im, const Op *op) {
    Op *call = call_builtin(im, op_row(op)->word, im->ctx->i32, 0, 0, NULL);
    return build_resize(&im->b, &call->value, im->index_type, false);
}

// ---- Barriers and printing

void build_barrier(Importer *im) {
    enum { LOCAL_AND_GLOBAL_MEMORY = 3 };
    Value *fences = build_int(&im->b, im->ctx->i32, LOCAL_AND_GLOBAL_MEMORY);
    call_builtin(im, "barrier", im->ctx->void_type, 1, 1, &fences);
}

static Value *import_barrier(Importer *im, const Op *op) {
    (void)op;
    build_barrier(im);
    return NULL;
}

static Value *import_printf(Importer *im, const Op *op) {
    Value **args = NEW_ARRAY(im->arena, Value *, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++)
        args[i] = build_printed(im, import_number_operand(im, op, i), op_operand(op, i)->type);
    build_printf(im, attribute_of(op, "format"), op->operand_count, args);
    return NULL;
}

// ---- Syntax and checks

static void parse_combiner(FormReader *f, const char *const *parts) {
    if (is_word_start(parser_peek(f->p)))
        give_attribute(f, parts[0], parse_enum_case(f->p, enum_find(STR("all_reduce_op"))));
}

static void print_combiner(Writer *w, const Op *op, const char *const *parts) {
    const Attr *combiner = attribute_of(op, parts[0]);
    if (combiner) {
        print_char(w->p, ' ');
        print_enum_case(w->p, enum_of(combiner), combiner->number);
    }
}

static void check_combiner(Verifier *v, const Op *op) {
    Str name = enum_case_name(enum_of(attribute_of(op, "op")), number_of(op, "op"));
    bool is_float = type_is_mlir_float(element_of(op->type));
    REQUIRE(v, op, words_include("add mul", name) || str_ends_with(name, "f") == is_float,
            "cannot use '%.*s' on %s", STR_ARG(name), mlir_type_text(v->ctx, op->type));
}

static void check_all_reduce(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    REQUIRE(v, op, !body != !attribute_of(op, "op"), "needs either an operation or a body");
    if (!body) {
        check_combiner(v, op);
        return;
    }
    REQUIRE(v, op,
            body->arg_count == 2 && body->args[0]->type == op->type &&
                body->args[1]->type == op->type,
            "needs its body to have two arguments of its result's type");
    bool yields = false;
    FOR_EACH_BLOCK (block, op_region(op, 0))
        yields |= op_is(block->last, "gpu.yield");
    REQUIRE(v, op, yields, "needs a 'gpu.yield' in its body");
}

static void check_yield(Verifier *v, const Op *op) {
    if (op_is(op_parent(op), "gpu.all_reduce"))
        require_like_results(v, op, "the yielded values", all_operands(op), op_parent(op));
}

static void check_lanes(Verifier *v, const Op *op) {
    REQUIRE(v, op, op->type->kind != TYPE_ND_VECTOR, "needs a scalar or a vector of rank 1");
}

static void check_subgroup_reduce(Verifier *v, const Op *op) {
    bool is_clustered = attribute_of(op, "cluster_size");
    uint64_t stride = number_of(op, "cluster_stride");
    check_lanes(v, op);
    check_combiner(v, op);
    REQUIRE(v, op, is_clustered || stride == 1, "cannot have a cluster's stride without its size");
    REQUIRE(v, op,
            !is_clustered ||
                (is_power_of_two(number_of(op, "cluster_size")) && is_power_of_two(stride)),
            "needs a cluster's size and stride to be powers of two");
}

static void check_rotate(Verifier *v, const Op *op) {
    check_lanes(v, op);
    REQUIRE(v, op, is_power_of_two(number_of(op, "width")), "needs its width to be a power of two");
    REQUIRE(v, op, number_of(op, "offset") < number_of(op, "width"),
            "needs its offset to be less than its width");
}

static void check_broadcast(Verifier *v, const Op *op) {
    REQUIRE(v, op, op->operand_count == 1 + number_of(op, "broadcast_type"),
            "needs a lane with 'specific_lane', and only then");
}

static void check_dynamic_shared_memory(Verifier *v, const Op *op) {
    Shaped shaped = type_as_shaped(op->type);
    REQUIRE(v, op,
            shaped.rank == 1 && shaped.sizes[0] == DYNAMIC_SIZE &&
                shaped.space == enum_attr(v->ctx, enum_find(STR("address_space")), NAMED_WORKGROUP),
            "must give a memref<?xi8, #gpu.address_space<workgroup>>");
}

// ---- Rows

#define BOUND "#upper_bound?: index -> %result: index"
#define BOUND_CLAUSE "(`upper_bound` $upper_bound^)? attr-dict"
#define INDEX(name, number, builtin)                                                               \
    {                                                                                              \
        name, "#dimension: dim, " BOUND, "$dimension " BOUND_CLAUSE, import_work_item_index,       \
            number, builtin, .suggest_name = name_index                                            \
    }
#define SUBGROUP_INDEX(name, type, builtin)                                                        \
    { name, BOUND, BOUND_CLAUSE type, import_subgroup_index, .word = (builtin) }

#define LANES "%value: anyint|float|vector(anyint|float)"
#define REDUCED "attr-dict `:` functional-type($value, $result)"

static const Row rows[] = {
    {"func",
     "#sym_name!: name, #function_type: type, #arg_attrs?: array, #res_attrs?: array, "
     "#workgroup_attributions!: i64, #workgroup_attrib_attrs?: array, "
     "#private_attrib_attrs?: array, #gpu.kernel!: unit, #known_block_size?: i32s, "
     "#known_grid_size?: i32s, #known_cluster_size?: i32s, {body}",
     "$sym_name ``custom<Signature>($function_type, $arg_attrs, $res_attrs) "
     "``custom<Attributions>($workgroup_attributions, $workgroup_attrib_attrs, "
     "$private_attrib_attrs) (`kernel` $gpu.kernel^)? attr-dict-with-keyword ``custom<Body>($body)",
     import_gpu_function, .check = check_gpu_function, .flags = IS_ISOLATED,
     .parents = "gpu.module", .describe = describe_gpu_function},
    {"return", "%values*: any", "attr-dict ($values^ `:` type($values))?", import_return,
     .check = check_return, .flags = ENDS_BLOCK, .parents = "gpu.func"},

    INDEX("thread_id", 0, "get_local_id"),
    INDEX("block_id", 0, "get_group_id"),
    INDEX("block_dim", 0, "get_local_size"),
    INDEX("grid_dim", 0, "get_num_groups"),
    INDEX("global_id", 0, "get_global_id"),
    // Each work-group is a cluster of its own.
    INDEX("cluster_id", 0, "get_group_id"),
    INDEX("cluster_dim", 0, "get_num_groups"),
    INDEX("cluster_block_id", 0, NULL),
    INDEX("cluster_dim_blocks", 1, NULL),
    SUBGROUP_INDEX("lane_id", "", "get_sub_group_local_id"),
    SUBGROUP_INDEX("subgroup_id", " `:` type($result)", "get_sub_group_id"),
    SUBGROUP_INDEX("num_subgroups", " `:` type($result)", "get_num_sub_groups"),
    SUBGROUP_INDEX("subgroup_size", " `:` type($result)", "get_sub_group_size"),
    {"barrier", "", "attr-dict", import_barrier},
    {"printf", "#format: string, %args*: anyint|index|float",
     "$format attr-dict (`,` $args^ `:` type($args))?", import_printf},
    {"dynamic_shared_memory", "-> %result: memref(i8)", "attr-dict `:` type($result)",
     import_dynamic_shared_memory, .check = check_dynamic_shared_memory},

    {"shuffle",
     LANES ", %offset: i32, %width: i32, #mode: shuffle_mode -> %shuffleResult: =value, %valid: i1",
     "$mode $value `,` $offset `,` $width attr-dict `:` type($value)", import_shuffle,
     .check = check_lanes, .flags = NAMES_RESULTS},
    {"rotate", LANES ", #offset: i32, #width: i32 -> %rotateResult: =value, %valid: i1",
     "$value `,` $offset `,` $width attr-dict `:` type($value)", import_rotate,
     .check = check_rotate, .flags = NAMES_RESULTS},
    {"subgroup_broadcast", "%src: any, %lane?: i32, #broadcast_type: broadcast -> %result: =src",
     "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($src)", import_broadcast,
     .check = check_broadcast},
    {"subgroup_reduce",
     LANES ", #op: all_reduce_op, #uniform?: unit, #cluster_size?: i32, #cluster_stride=1: i32 -> "
           "%result: =value",
     "custom<Combiner>($op) $value (`uniform` $uniform^)? "
     "(`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? " REDUCED,
     import_subgroup_reduce, .check = check_subgroup_reduce},
    {"all_reduce",
     "%value: anyint|float, #op?: all_reduce_op, #uniform?: unit, {body?} -> %result: =value",
     "custom<Combiner>($op) $value (`uniform` $uniform^)? $body " REDUCED, import_all_reduce,
     .check = check_all_reduce, .flags = IS_ISOLATED},
    {"yield", "%values*: any", "attr-dict ($values^ `:` type($values))?", .check = check_yield,
     .flags = ENDS_BLOCK},
    {0},
};

static const Enum enums[] = {
    {"address_space", "gpu.address_space<", "- global workgroup private"},
    {"dim", "gpu<dim ", "x y z"},
    {"shuffle_mode", "gpu<shuffle_mode ", "xor down up idx"},
    {"broadcast", "gpu<broadcast ", "first_active_lane specific_lane"},
    {"all_reduce_op", "gpu<all_reduce_op ",
     "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf"},
    {0},
};

static const Directive directives[] = {
    {"Attributions", parse_attributions, print_attributions},
    {"Combiner", parse_combiner, print_combiner},
    {0},
};

static const LeftOut left_out[] = {
    {"launch", "--gpu-kernel-outlining"},
    {"subgroup_mma_* warp_execute_on_lane_0", ""},
    {"alloc binary create_* dealloc destroy_* host_* launch_func memcpy memset sddmm* set_* sp* "
     "terminator wait"},
    {0},
};

const Dialect gpu_dialect = {"gpu", rows, enums, directives, left_out};
