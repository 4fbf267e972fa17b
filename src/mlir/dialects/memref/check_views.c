// The checks of the memref operations that look at one memref as another.
#include "mlir/builtin/affine.h"
#include "mlir/dialects/memref/memref.h"

static Type *source_type(const Op *op) {
    return op_operand(op, 0)->type;
}

static bool is_ranked(const Type *memref) {
    return memref->kind == TYPE_MEMREF;
}

static bool may_be_equal(int64_t a, int64_t b) {
    return a == b || a == DYNAMIC_SIZE || b == DYNAMIC_SIZE;
}

static Strided require_strided(Verifier *v, const Op *op, const Type *type) {
    Strided strided = strided_of(v->ctx, v->arena, type);
    REQUIRE(v, op, strided.strides, "needs a layout of strides, unlike that of %s",
            mlir_type_text(v->ctx, type));
    return strided;
}

static void require_same_space(Verifier *v, const Op *op) {
    REQUIRE(v, op, type_as_shaped(source_type(op)).space == type_as_shaped(op->type).space,
            "cannot change the memory space");
}

static void require_same_memory(Verifier *v, const Op *op) {
    require_same_type(v, op, "the result's elements", source_type(op)->element, op->type->element);
    require_same_space(v, op);
}

static void require_like_shapes(Verifier *v, const Op *op, const Type *first, const Type *second) {
    if (!is_ranked(first) || !is_ranked(second))
        return;
    Shaped a = type_as_shaped(first), b = type_as_shaped(second);
    for (uint32_t i = 0; i < MAX(a.rank, b.rank); i++)
        REQUIRE(v, op, a.rank == b.rank && may_be_equal(a.sizes[i], b.sizes[i]),
                "needs the shapes of its memrefs to agree");
}

static _Noreturn void reject_result(Verifier *v, const Op *op, const Strided *wanted,
                                    const char *remark) {
    Shaped shaped = type_as_shaped(op->type);
    shaped.rank = wanted->rank;
    shaped.sizes = wanted->sizes;
    shaped.layout = attr_strided(v->ctx, wanted->offset, wanted->rank, wanted->strides);
    reject(v, op, "needs the result to be %s%s",
           mlir_type_text(v->ctx, type_shaped(v->ctx, &shaped)), remark);
}

// The stride of a dimension with one element or none does not matter.
static void require_result(Verifier *v, const Op *op, const Strided *wanted) {
    Strided found = require_strided(v, op, op->type);
    bool is_same = found.rank == wanted->rank && found.offset == wanted->offset;
    for (uint32_t i = 0; is_same && i < found.rank; i++)
        is_same = found.sizes[i] == wanted->sizes[i] &&
                  (found.strides[i] == wanted->strides[i] || (uint64_t)found.sizes[i] <= 1);
    if (!is_same)
        reject_result(v, op, wanted, "");
}

// ---- Questions and copies

void check_dim(Verifier *v, const Op *op) {
    REQUIRE(v, op, !is_ranked(source_type(op)) || type_as_shaped(source_type(op)).rank,
            "needs a memref that has a dimension");
}

void check_metadata(Verifier *v, const Op *op) {
    Types wanted = {0};
    require_strided(v, op, source_type(op));
    infer_metadata(v->ctx, op, v->arena, &wanted);
    REQUIRE(v, op, operation_result_count(op) == wanted.count, "needs %u results", wanted.count);
    require_same_type(v, op, "the base", wanted.items[0], op->type);
}

void check_copy(Verifier *v, const Op *op) {
    const Type *target = op_operand(op, 1)->type;
    require_same_type(v, op, "the target's elements", source_type(op)->element, target->element);
    require_like_shapes(v, op, source_type(op), target);
}

// ---- Casts

void check_memref_cast(Verifier *v, const Op *op) {
    const Type *source = source_type(op);
    require_same_memory(v, op);
    require_like_shapes(v, op, source, op->type);
    REQUIRE(v, op, is_ranked(source) || is_ranked(op->type), "needs a memref that has a rank");
    if (!is_ranked(source) || !is_ranked(op->type) ||
        type_as_shaped(source).layout == type_as_shaped(op->type).layout)
        return;
    Strided from = require_strided(v, op, source), to = require_strided(v, op, op->type);
    bool agree = may_be_equal(from.offset, to.offset);
    for (uint32_t i = 0; agree && i < from.rank; i++)
        agree =
            may_be_equal(from.strides[i], to.strides[i]) || from.sizes[i] == 1 || to.sizes[i] == 1;
    REQUIRE(v, op, agree, "needs the layouts of its memrefs to agree");
}

void check_space_cast(Verifier *v, const Op *op) {
    Shaped wanted = type_as_shaped(source_type(op));
    wanted.space = type_as_shaped(op->type).space;
    require_same_type(v, op, "the result", type_shaped(v->ctx, &wanted), op->type);
}

static void require_slice(Verifier *v, const Op *op, uint32_t offset_count, uint32_t rank) {
    static const char lists[][16] = {"static_offsets", "static_sizes"};
    require_mixed_list(v, op, "offsets", "static_offsets", offset_count);
    require_mixed_list(v, op, "sizes", "static_sizes", rank);
    require_mixed_list(v, op, "strides", "static_strides", rank);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const Attr *list = attribute_of(op, lists[i]);
        for (uint32_t j = 0; j < dense_array_count(list); j++)
            REQUIRE(v, op, i64_at(list, j) >= 0 || i64_at(list, j) == DYNAMIC_SIZE,
                    "cannot have a negative offset or size");
    }
}

static void require_as_given(Verifier *v, const Op *op, const char *list, const int64_t *numbers) {
    const Attr *given = attribute_of(op, list);
    for (uint32_t i = 0; i < dense_array_count(given); i++)
        REQUIRE(v, op, numbers[i] == DYNAMIC_SIZE || numbers[i] == i64_at(given, i),
                "needs the result's type to agree with '%s'", list);
}

void check_reinterpret_cast(Verifier *v, const Op *op) {
    Strided result = require_strided(v, op, op->type);
    require_same_memory(v, op);
    require_slice(v, op, 1, result.rank);
    require_as_given(v, op, "static_offsets", &result.offset);
    require_as_given(v, op, "static_sizes", result.sizes);
    require_as_given(v, op, "static_strides", result.strides);
}

// ---- Parts

static void require_in_bounds(Verifier *v, const Op *op, const Strided *source) {
    for (uint32_t i = 0; i < source->rank; i++) {
        int64_t first = i64_at(attribute_of(op, "static_offsets"), i);
        int64_t size = i64_at(attribute_of(op, "static_sizes"), i);
        int64_t step = i64_at(attribute_of(op, "static_strides"), i);
        int64_t last = static_sum(first, static_product(static_sum(size, -1), step));
        REQUIRE(v, op,
                source->sizes[i] == DYNAMIC_SIZE || !size || MAX(first, last) < source->sizes[i],
                "runs out of bounds in dimension %u", i);
    }
}

void check_subview(Verifier *v, const Op *op) {
    Strided source = require_strided(v, op, source_type(op));
    Strided result = require_strided(v, op, op->type);
    require_same_memory(v, op);
    require_slice(v, op, source.rank, source.rank);
    Strided whole = whole_subview(v->ctx, v->arena, op);
    if (whole.offset != result.offset || !kept_dimensions(v->arena, &whole, &result))
        reject_result(v, op, &whole, ", or that without dimensions of size 1");
    require_in_bounds(v, op, &source);
}

static void require_no_layouts(Verifier *v, const Op *op) {
    REQUIRE(v, op, has_identity_layout(source_type(op)) && has_identity_layout(op->type),
            "needs memrefs with no layout");
}

void check_view(Verifier *v, const Op *op) {
    REQUIRE(v, op, type_as_shaped(source_type(op)).rank == 1, "needs a source of rank 1");
    require_no_layouts(v, op);
    require_same_space(v, op);
    REQUIRE(v, op, operands_of(op, "sizes").count == dynamic_size_count(op->type),
            "needs an operand for each dynamic size");
}

// ---- Other shapes

void check_reshape(Verifier *v, const Op *op) {
    Shaped shape = type_as_shaped(op_operand(op, 1)->type);
    require_same_type(v, op, "the result's elements", source_type(op)->element, op->type->element);
    require_no_layouts(v, op);
    REQUIRE(v, op, shape.rank == 1, "needs a shape of rank 1");
    REQUIRE(v, op, !is_ranked(op->type) || shape.sizes[0] == type_as_shaped(op->type).rank,
            "needs its shape to be as long as the result's rank");
}

static Strided new_strided(Verifier *v, uint32_t rank, int64_t offset, const int64_t *sizes) {
    return (Strided){rank, offset, sizes, NEW_ARRAY(v->arena, int64_t, rank + 1)};
}

void check_memref_transpose(Verifier *v, const Op *op) {
    const Attr *map = attribute_of(op, "permutation");
    Strided source = require_strided(v, op, source_type(op));
    int64_t *sizes = NEW_ARRAY(v->arena, int64_t, source.rank);
    bool *is_taken = NEW_ARRAY(v->arena, bool, source.rank);
    Strided wanted = new_strided(v, source.rank, source.offset, sizes);
    require_same_memory(v, op);
    REQUIRE(v, op,
            map->count == source.rank && affine_map_dims(map) == source.rank &&
                !affine_map_symbols(map),
            "needs a permutation of %u dimensions", source.rank);
    for (uint32_t i = 0; i < source.rank; i++) {
        uint64_t from = map->items[i]->number;
        REQUIRE(v, op, map->items[i]->code == ATTR_AFFINE_DIM && !is_taken[from],
                "needs a permutation of %u dimensions", source.rank);
        is_taken[from] = true;
        sizes[i] = source.sizes[from];
        wanted.strides[i] = source.strides[from];
    }
    require_result(v, op, &wanted);
}

// Each dimension of `few` stands for a run of those of `many`.
static void check_groups(Verifier *v, const Op *op, const Strided *few, const Strided *many) {
    const Attr *groups = attribute_of(op, "reassociation");
    uint32_t next = 0;
    require_same_memory(v, op);
    REQUIRE(v, op, groups->count == few->rank, "needs %u groups of dimensions", few->rank);
    for (uint32_t i = 0; i < groups->count; i++) {
        const Attr *group = groups->items[i];
        int64_t size = 1;
        bool is_dynamic = false;
        REQUIRE(v, op, attr_is(group, ATTR_ARRAY) && group->count, "needs groups of dimensions");
        for (uint32_t j = 0; j < group->count; j++, next++) {
            REQUIRE(v, op,
                    group->items[j] == const_int(v->ctx, v->ctx->i64, next) && next < many->rank,
                    "needs its groups to list the dimensions in order");
            is_dynamic = is_dynamic || many->sizes[next] == DYNAMIC_SIZE;
            size = static_product(size, many->sizes[next]);
        }
        REQUIRE(v, op, few->sizes[i] == (is_dynamic ? DYNAMIC_SIZE : size),
                "needs the size of dimension %u to be the product of its group's", i);
    }
    for (; next < many->rank; next++)
        REQUIRE(v, op, !few->rank && many->sizes[next] == 1, "leaves dimension %u in no group",
                next);
}

static bool keeps_identity_layout(const Op *op) {
    return has_identity_layout(source_type(op)) && has_identity_layout(op->type);
}

void check_expand(Verifier *v, const Op *op) {
    const Attr *groups = attribute_of(op, "reassociation");
    Strided source = require_strided(v, op, source_type(op));
    Strided result = require_strided(v, op, op->type);
    check_groups(v, op, &source, &result);
    require_mixed_list(v, op, "output_shape", "static_output_shape", result.rank);
    require_as_given(v, op, "static_output_shape", result.sizes);
    if (keeps_identity_layout(op))
        return;
    Strided wanted = new_strided(v, result.rank, source.offset, result.sizes);
    for (uint32_t i = source.rank, next = result.rank; i--;) {
        int64_t stride = source.strides[i];
        for (uint32_t j = groups->items[i]->count; j--;) {
            wanted.strides[--next] = stride;
            stride = static_product(stride, result.sizes[next]);
        }
    }
    require_result(v, op, &wanted);
}

// As in MLIR, it is dynamic if the innermost dimension that counts may turn out to have size 1.
static int64_t collapsed_stride(Verifier *v, const Op *op, const Strided *source, uint32_t first,
                                uint32_t count) {
    uint32_t last = first + count - 1;
    while (last > first && source->sizes[last] == 1)
        last--;
    int64_t stride = source->strides[last];
    for (uint32_t i = last; i > first; i--) {
        stride = static_product(stride, source->sizes[i]);
        REQUIRE(v, op, source->sizes[i - 1] == 1 || may_be_equal(stride, source->strides[i - 1]),
                "cannot collapse dimensions that are not contiguous");
    }
    return last > first && source->sizes[last] == DYNAMIC_SIZE ? DYNAMIC_SIZE
                                                               : source->strides[last];
}

void check_collapse(Verifier *v, const Op *op) {
    const Attr *groups = attribute_of(op, "reassociation");
    Strided source = require_strided(v, op, source_type(op));
    Strided result = require_strided(v, op, op->type);
    check_groups(v, op, &result, &source);
    if (keeps_identity_layout(op))
        return;
    Strided wanted = new_strided(v, result.rank, source.offset, result.sizes);
    for (uint32_t i = 0, first = 0; i < result.rank; first += groups->items[i++]->count)
        wanted.strides[i] = collapsed_stride(v, op, &source, first, groups->items[i]->count);
    require_result(v, op, &wanted);
}
