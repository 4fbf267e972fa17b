// Imports the memref operations that make storage, each as a flat array of elements.
//
//   memref.alloca() : memref<2x3xf32>        =>  alloca [6 x float]
//   memref.global @g : memref<2x3xf32> = ... =>  @g = addrspace(1) global [6 x float] ...
#include "mlir/dialects/gpu/gpu.h"
#include "mlir/dialects/memref/memref.h"

// How many elements lie from the base to the last one, where the shape is static.
static uint64_t static_extent(Importer *im, const Type *type) {
    memref_of_type(im, type); // which refuses a layout that is not one of strides
    if (!shaped_element_count(type))
        return 0;
    Strided layout = strided_of(im->ctx, im->arena, type);
    int64_t first = layout.offset, last = layout.offset;
    for (uint32_t i = 0; i < layout.rank; i++) {
        int64_t reach = static_product(static_sum(layout.sizes[i], -1), layout.strides[i]);
        int64_t *end = reach < 0 ? &first : &last;
        *end = static_sum(*end, reach);
    }
    if (first < 0 || last < 0)
        import_fail(im, "Spry cannot tell how much memory %s takes", mlir_type_text(im->ctx, type));
    return (uint64_t)last + 1;
}

static uint64_t alignment_of(Importer *im, const Op *op, Type *element) {
    return MAX(number_of(op, "alignment"), layout_alignment(&im->module->layout, element));
}

// ---- Allocations

static Value *allocate(Importer *im, const Op *op, Type *element, Value *count) {
    bool is_on_stack = op_is(op, "memref.alloca");
    uint64_t space = memref_space(im, op->type, is_on_stack ? SPACE_PRIVATE : SPACE_GLOBAL);
    uint64_t alignment = alignment_of(im, op, element);
    const Attr *known = value_as(count, ATTR_INTEGER);
    Type *array = known ? type_array(im->ctx, element, MAX(known->number, 1)) : NULL;
    if (space == SPACE_LOCAL) {
        if (!array)
            import_fail(im, "workgroup memory needs a static size" NOTE
                            "take a view of gpu.dynamic_shared_memory instead");
        Str name = arena_format(im->arena, "%s.workgroup", im->symbol->name->bytes);
        Symbol *variable = add_workgroup_variable(im, name.data, array);
        op_set_alignment(variable->op, alignment);
        return symbol_value(variable);
    }
    if (!is_on_stack)
        import_fail(im,
                    "a kernel has no heap, so 'memref.alloc' can make only workgroup memory" NOTE
                    "turn a small one into 'memref.alloca', with mlir-opt "
                    "--promote-buffers-to-stack");
    if (space != SPACE_PRIVATE)
        import_fail(im, "'memref.alloca' can make only private or workgroup memory");
    if (array)
        return build_alloca(&im->b, array, alignment);
    Op *dynamic = build_op(&im->b, OP_ALLOCA, im->ctx->pointers[SPACE_PRIVATE], element, 1, &count);
    op_set_alignment(dynamic, alignment);
    return &dynamic->value;
}

Value *import_allocation(Importer *im, const Op *op) {
    Memref *memref = memref_with_given_sizes(im, op);
    Value *count;
    if (has_identity_layout(op->type))
        count = lay_out_in_rows(im, memref);
    else if (operands_of(op, "symbols").count)
        import_fail(im, "Spry does not allocate a memref whose layout has symbols");
    else
        count = build_index(im, (int64_t)static_extent(im, op->type));
    memref->base = allocate(im, op, memref->element, count);
    bind_memref(im, &op->value, memref);
    return NULL;
}

Value *import_scope(Importer *im, const Op *op) {
    const Op *last = import_inline(im, body_of(op, 0));
    for (uint32_t i = 0; i < last->operand_count; i++)
        bind_alias(im, result_at(op, i), op_operand(last, i));
    return NULL;
}

// ---- Globals

SymbolFacts describe_global(Importer *im, const Op *op) {
    const Type *type = attribute_of(op, "type")->type;
    const Attr *visibility = attribute_of(op, "sym_visibility");
    uint64_t space = memref_space(im, type, SPACE_GLOBAL), extent = static_extent(im, type);
    // No other module can define workgroup memory, unless it is the one of dynamic size.
    bool is_own_local = space == SPACE_LOCAL && extent;
    bool is_defined = attribute_of(op, "initial_value") || is_own_local;
    bool is_hidden = is_own_local || (visibility && !str_is(attr_str(visibility), "public"));
    return (SymbolFacts){
        OP_GLOBAL, type_array(im->ctx, import_stored_type(im, type->element), extent), space,
        is_defined && is_hidden ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL, !is_defined};
}

static bool is_in_rows(Importer *im, const Type *type) {
    Strided layout = strided_of(im->ctx, im->arena, type);
    int64_t stride = 1;
    for (uint32_t i = layout.rank; i--; stride = static_product(stride, layout.sizes[i]))
        if (layout.sizes[i] > 1 && layout.strides[i] != stride)
            return !shaped_element_count(type);
    return !layout.offset;
}

Value *import_global(Importer *im, const Op *op) {
    Symbol *global = im->symbol;
    Attr *value = attribute_of(op, "initial_value");
    global->is_constant = attribute_of(op, "constant");
    op_set_alignment(global->op, alignment_of(im, op, global->value_type->element));
    if (value && value != im->ctx->unit) {
        if (!is_in_rows(im, attribute_of(op, "type")->type))
            import_fail(im, "a global with an initial value needs the identity layout");
        global->initializer = value_as_constant(import_attribute(im, value, global->value_type));
    } else if (!describe_global(im, op).is_declaration) {
        global->initializer = const_undef(im->ctx, global->value_type);
    }
    return NULL;
}

Value *import_get_global(Importer *im, const Op *op) {
    Memref *memref = memref_of_type(im, op->type);
    memref->base = symbol_value(import_symbol_ref(im, op, attribute_of(op, "name")));
    // Beside a size of 0, the type gives no strides.
    if (has_identity_layout(op->type))
        lay_out_in_rows(im, memref);
    else if (!shaped_element_count(op->type))
        import_fail(im, "an empty global needs the identity layout");
    bind_memref(im, &op->value, memref);
    return NULL;
}
