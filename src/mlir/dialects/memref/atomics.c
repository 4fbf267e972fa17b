// The atomic operations of the memref dialect. As in MLIR's lowering, they acquire and release.
//
//   memref.atomic_rmw addi   =>  atomicrmw add
//   memref.atomic_rmw muli   =>  ^retry(%old): cmpxchg %old, %old * %value, until that succeeds
#include "mlir/dialects/memref/memref.h"

const AtomicKind atomic_kinds[] = {
    {COMBINE_ADD, ATOMIC_FADD, true},
    {COMBINE_ADD, ATOMIC_ADD},
    {COMBINE_AND, ATOMIC_AND},
    {.update = ATOMIC_XCHG},
    {COMBINE_MAXIMUMF, ATOMIC_FMAXIMUM, true},
    {COMBINE_MAXNUMF, ATOMIC_FMAX, true},
    {COMBINE_MAXSI, ATOMIC_MAX},
    {COMBINE_MAXUI, ATOMIC_UMAX},
    {COMBINE_MINIMUMF, ATOMIC_FMINIMUM, true},
    {COMBINE_MINNUMF, ATOMIC_FMIN, true},
    {COMBINE_MINSI, ATOMIC_MIN},
    {COMBINE_MINUI, ATOMIC_UMIN},
    {COMBINE_MUL, ATOMIC_OP_COUNT, true},
    {COMBINE_MUL, ATOMIC_OP_COUNT},
    {COMBINE_OR, ATOMIC_OR},
    {COMBINE_XOR, ATOMIC_XOR},
};

// ---- Checks

void require_kind_takes(Verifier *v, const Op *op, uint64_t kind, const Type *type) {
    bool fits = atomic_kinds[kind].takes_floats ? type_is_mlir_float(type) : type_is_integer(type);
    Str name = enum_case_name(enum_find(STR("atomic_kind")), kind);
    REQUIRE(v, op, fits || atomic_kinds[kind].update == ATOMIC_XCHG, "cannot apply '%.*s' to %s",
            STR_ARG(name), mlir_type_text(v->ctx, type));
}

void check_atomic(Verifier *v, const Op *op) {
    check_access(v, op);
    require_kind_takes(v, op, number_of(op, "kind"), op->type);
}

void check_generic_atomic(Verifier *v, const Op *op) {
    const Block *body = body_of(op, 0);
    check_access(v, op);
    REQUIRE(v, op, body->arg_count == 1 && body->args[0]->type == op->type,
            "needs its region to have one argument of the result's type");
    FOR_EACH_OP (inner, body)
        REQUIRE(v, op,
                !words_include("memref.load memref.store memref.copy memref.alloc* "
                               "memref.atomic_rmw memref.generic_atomic_rmw affine.load "
                               "affine.store func.call* gpu.barrier gpu.printf",
                               operation_name(inner)),
                "cannot hold '%s', which has side effects", operation_name(inner).data);
}

void check_atomic_yield(Verifier *v, const Op *op) {
    require_like_results(v, op, "the yielded value", all_operands(op), op_parent(op));
}

// ---- Import

void require_arithmetic(Importer *im, const AtomicKind *kind, const Type *imported) {
    if (kind->takes_floats && !type_is_float(imported))
        import_fail(im, "Spry does not compile '%s' on floats of fewer than 16 bits",
                    operation_name(im->op).data);
}

static Value *build_atomic(Importer *im, Op *op, Ordering ordering, Type *accessed) {
    uint64_t bits = layout_bits(&im->module->layout, accessed);
    if (bits < 8 || !is_power_of_two(bits))
        import_fail(im, "an atomic needs whole bytes, and a power of two of them, unlike %s",
                    mlir_type_text(im->ctx, im->op->type));
    op->ordering = ordering;
    op_set_alignment(op, bits / 8);
    return &build_insert(&im->b, op)->value;
}

// What an operation makes of the element's old value.
typedef Value *Update(Importer *im, const Op *op, Value *old);

static Value *update_by_swapping(Importer *im, const Op *op, Update *update) {
    Builder *b = &im->b;
    Context *ctx = im->ctx;
    Value *address = indexed_address(im, op);
    Type *type = import_result_type(im, op);
    Type *word = type_integer(ctx, layout_bits(&im->module->layout, type));
    Value *first =
        build_atomic(im, op_create(ctx, OP_LOAD, word, 1, &address), ORDERING_MONOTONIC, word);
    BuiltLoop loop = loop_begin(b, NULL, 1, &first);
    Value *old = build_cast(b, OP_BITCAST, loop.carried[0], type);
    Value *desired = build_cast(b, OP_BITCAST, update(im, op, old), word);
    Op *swap = op_create(ctx, OP_CMPXCHG, type_struct(ctx, LIST(Type *, word, ctx->i1), false),
                         LIST(Value *, address, loop.carried[0], desired));
    swap->failure_ordering = ORDERING_MONOTONIC;
    Value *outcome = build_atomic(im, swap, ORDERING_ACQ_REL, word);
    Value *found = build_extract(b, outcome, 0);
    loop_end_if(b, &loop, build_extract(b, outcome, 1), &found);
    return old;
}

static Value *combine_with_operand(Importer *im, const Op *op, Value *old) {
    return build_combined(im, atomic_kinds[number_of(op, "kind")].combiner, old,
                          import_operand(im, op, 0));
}

Value *import_atomic(Importer *im, const Op *op) {
    const AtomicKind *kind = &atomic_kinds[number_of(op, "kind")];
    Value *value = import_operand(im, op, 0);
    require_arithmetic(im, kind, value->type);
    if (kind->update == ATOMIC_OP_COUNT)
        return update_by_swapping(im, op, combine_with_operand);
    Value *address = indexed_address(im, op);
    Op *update = op_create(im->ctx, OP_ATOMICRMW, value->type, LIST(Value *, address, value));
    update->mode = kind->update;
    return build_atomic(im, update, ORDERING_ACQ_REL, value->type);
}

static Value *run_body(Importer *im, const Op *op, Value *old) {
    const Block *body = body_of(op, 0);
    bind_import(im, &body->args[0]->value, old);
    return import_operand(im, import_inline(im, body), 0);
}

Value *import_generic_atomic(Importer *im, const Op *op) {
    return update_by_swapping(im, op, run_body);
}
