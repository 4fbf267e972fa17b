// The rows of the gpu dialect. gpu.module is among those of dialects/op_table.c.
#include "mlir/dialects/gpu/gpu.h"

// ---- Indices

static Str name_index(Arena *arena, const Op *op) {
    return arena_format(arena, "%s_%c", op_row(op)->name, "xyz"[number_of(op, "dimension") % 3]);
}

static Value *import_work_item_index(Importer *im, const Op *op) {
    Value *dimension = build_int(&im->b, im->ctx->i32, number_of(op, "dimension"));
    return &call_builtin(im, op_row(op)->word, im->index_type, 1, 1, &dimension)->value;
}

static Value *import_subgroup_index(Importer *im, const Op *op) {
    Op *call = call_builtin(im, op_row(op)->word, im->ctx->i32, 0, 0, NULL);
    return build_resize(&im->b, &call->value, im->index_type, false);
}

static Value *import_barrier(Importer *im, const Op *op) {
    (void)op;
    enum { LOCAL_AND_GLOBAL_MEMORY = 3 };
    Value *fences = build_int(&im->b, im->ctx->i32, LOCAL_AND_GLOBAL_MEMORY);
    call_builtin(im, "barrier", im->ctx->void_type, 1, 1, &fences);
    return NULL;
}

// ---- Rows

#define BOUND "#upper_bound?: index -> %result: index"
#define BOUND_CLAUSE "(`upper_bound` $upper_bound^)? attr-dict"
#define INDEX(name, builtin)                                                                       \
    {                                                                                              \
        name, "#dimension: dim, " BOUND, "$dimension " BOUND_CLAUSE, import_work_item_index,       \
            .word = (builtin), .suggest_name = name_index                                          \
    }
#define SUBGROUP_INDEX(name, type, builtin)                                                        \
    { name, BOUND, BOUND_CLAUSE type, import_subgroup_index, .word = (builtin) }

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

    INDEX("thread_id", "get_local_id"),
    INDEX("block_id", "get_group_id"),
    INDEX("block_dim", "get_local_size"),
    INDEX("grid_dim", "get_num_groups"),
    INDEX("global_id", "get_global_id"),
    SUBGROUP_INDEX("lane_id", "", "get_sub_group_local_id"),
    SUBGROUP_INDEX("subgroup_id", " `:` type($result)", "get_sub_group_id"),
    SUBGROUP_INDEX("num_subgroups", " `:` type($result)", "get_num_sub_groups"),
    SUBGROUP_INDEX("subgroup_size", " `:` type($result)", "get_sub_group_size"),
    {"barrier", "", "attr-dict", import_barrier},
    {0},
};

static const Enum enums[] = {
    {"address_space", "gpu.address_space<", "- global workgroup private"},
    {"dim", "gpu<dim ", "x y z"},
    {0},
};

const Dialect gpu_dialect = {"gpu", rows, enums, gpu_directives};
