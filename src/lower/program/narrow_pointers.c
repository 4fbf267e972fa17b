// Keeps the data layout of a machine whose local and private pointers have 32 bits, as AMDGPU's do.
// All of SPIR-V's have one width, so memory and aggregates hold the low bits. The high bits come
// back from a neighbour in the same space, since neither space spans 2 GiB.
//
//   %p = load ptr addrspace(3), ptr %at   =>   %low = load i32, ptr %at
//                                              %p = the address nearest @neighbour that ends so
#include "ir/access.h"
#include "lower/program/program.h"

Type *narrow_pointer_bits(Lowering *l, Type *type) {
    const Type *scalar = type_scalar(type);
    if (!type_is_pointer(scalar))
        return NULL;
    uint32_t bits = layout_pointer_bits(&l->module->layout, scalar->number);
    if (bits >= l->target->pointer_bits)
        return NULL;
    return type_shaped_like(l->ctx, type, type_integer(l->ctx, bits));
}

static Value *build_neighbour(Lowering *l, Builder *b, uint64_t space) {
    if (space != SPACE_LOCAL)
        return build_alloca(b, l->ctx->i32, 0);
    Symbol *variable = module_find(l->module, STR("spry.neighbour"));
    if (!variable || variable->address.type->number != SPACE_LOCAL) {
        variable = module_add(l->module, OP_GLOBAL, STR("spry.neighbour"), l->ctx->i32, space);
        variable->linkage = LINKAGE_INTERNAL;
        variable->initializer = const_poison(l->ctx, l->ctx->i32);
    }
    return symbol_value(variable);
}

// `op` gives the low bits from now on, and its users get a pointer.
static void widen_result(Lowering *l, Symbol *function, Op *op, Type *narrow) {
    Type *pointer = op->type;
    Builder b = builder_before(function, op);
    b.before = op->next;
    Value *stand_in = placeholder_create(l->ctx, pointer);
    value_replace_uses(&op->value, stand_in);
    op->type = narrow;
    Type *wide = type_shaped_like(l->ctx, pointer, type_integer(l->ctx, l->target->pointer_bits));
    Value *neighbour = build_neighbour(l, &b, type_scalar(pointer)->number);
    Value *base = build_splat(&b, wide, build_cast(&b, OP_PTRTOINT, neighbour, type_scalar(wide)));
    Value *distance = build_binary(&b, OP_SUB, &op->value, build_resize(&b, base, narrow, false));
    Value *address = build_binary(&b, OP_ADD, base, build_resize(&b, distance, wide, true));
    Value *is_null = build_compare(&b, ICMP_EQ, &op->value, build_zero(&b, narrow));
    placeholder_resolve(l->ctx, stand_in,
                        build_select(&b, is_null, build_zero(&b, pointer),
                                     build_cast(&b, OP_INTTOPTR, address, pointer)));
}

static void narrow_operand(Lowering *l, Symbol *function, Op *op, uint32_t position) {
    Value *operand = op_operand(op, position);
    Type *narrow = narrow_pointer_bits(l, operand->type);
    Builder b = builder_before(function, op);
    if (narrow)
        use_set(&op->operands[position], build_cast(&b, OP_PTRTOINT, operand, narrow));
}

static void convert_to_number(Lowering *l, Symbol *function, Op *op) {
    if (!narrow_pointer_bits(l, op_operand(op, 0)->type))
        return;
    narrow_operand(l, function, op, 0);
    Builder b = builder_before(function, op);
    op_replace(l->ctx, op, build_resize(&b, op_operand(op, 0), op->type, false));
}

static void convert_op(Lowering *l, Symbol *function, Op *op) {
    Type *narrow = narrow_pointer_bits(l, op->type);
    if (op->code == OP_STORE)
        narrow_operand(l, function, op, 0);
    if (op->code == OP_INSERTVALUE || op->code == OP_ATOMICRMW || op->code == OP_CMPXCHG)
        for (uint32_t i = 1; i < op->operand_count; i++)
            narrow_operand(l, function, op, i);
    if (narrow && op->code == OP_INTTOPTR) {
        Builder b = builder_before(function, op);
        use_set(&op->operands[0], build_resize(&b, op_operand(op, 0), narrow, false));
        op->code = OP_FREEZE;
        widen_result(l, function, op, narrow);
    } else if (narrow && (is_access(op) || op->code == OP_EXTRACTVALUE)) {
        widen_result(l, function, op, narrow);
    } else if (op->code == OP_PTRTOINT || op->code == OP_PTRTOADDR) {
        convert_to_number(l, function, op);
    }
}

void convert_narrow_pointers(Lowering *l, Symbol *function, Map *slots) {
    FOR_EACH_OP (op, function_body(function)->first)
        if (is_pointer_slot(op))
            map_slot(l->arena, slots, KEY(op))->number = true;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            if (!is_access(op) || !map_get(slots, KEY(access_pointer(op))).number)
                convert_op(l, function, op);
}
