// Passes a variadic function its extra arguments in memory, laid out as the machine's stack is,
// since clang has expanded va_arg for that. A va_list says that the registers are used up.
//
//   call i32 (i32, ...) @sum(i32 %n, i32 %a, double %b)   =>   %rest = alloca [16 x i8]
//                                                              (a store for %a, and one for %b)
//                                                              call i32 @sum(i32 %n, ptr %rest)
#include "intrinsics/ids.gen.h"
#include "ir/metadata.h"
#include "lower/program/program.h"
#include "target/shader.h"

typedef struct Variadics {
    Lowering *l;
    Layout *layout;
    const Machine *machine;
    Map lowered; // the functions that have the extra parameter
} Variadics;

static bool is_own_variadic(const Symbol *symbol) {
    return symbol_is_function(symbol) && symbol->value_type->flags & TYPE_IS_VARARG &&
           function_is_defined(symbol);
}

bool has_variadic_functions(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (is_own_variadic(symbol) && (l->is_whole_program || symbol_is_local(symbol)))
            return true;
    return false;
}

static Type *with_rest(Lowering *l, const Type *type) {
    return with_extra_param(l, type, l->ctx->pointers[SPACE_PRIVATE]);
}

static uint64_t slot_alignment(const Variadics *v, uint64_t natural) {
    return MIN(MAX(natural, v->machine->least_alignment), v->machine->most_alignment);
}

// ---- Callers

// Stores an argument at or after `*end`, and moves that past it.
static void pack_argument(Variadics *v, Builder *b, const Op *call, uint32_t position, Value *rest,
                          uint64_t *end) {
    Value *arg = call_arg(call, position);
    const Attr *attributes = op_extra(call)->attributes;
    const Attr *byval = attributes_find(attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
    Type *type = attr_is(byval, ATTR_TYPE) ? byval->type : arg->type;
    if (type_traits(b->ctx, type) & HAS_UNSIZED)
        fail_at(b->ctx, call, "%s cannot be a variable argument", type_text(b->ctx, type));
    uint64_t alignment = layout_alignment(v->layout, type);
    if (byval && v->machine->passes_structs_by_address) {
        Value *own = build_alloca(b, type, 0);
        build_copy(b, own, arg, type);
        arg = own;
        type = own->type;
        alignment = layout_alignment(v->layout, type);
    } else if (byval) {
        const Attr *stated = attributes_find(attributes, ATTRIBUTES_OF_PARAMS + position, "align");
        alignment = MAX(alignment, attr_number(stated));
    }
    alignment = slot_alignment(v, alignment);
    *end = align_up(*end, alignment);
    if (type == arg->type)
        build_store(b, arg, build_byte_offset(b, rest, *end), alignment);
    else
        build_copy(b, build_byte_offset(b, rest, *end), arg, type);
    *end = align_up(*end + layout_size(v->layout, type), v->machine->least_alignment);
    op_set_alignment(value_as_op(rest), MAX(op_alignment(value_as_op(rest)), alignment));
}

static void pack_arguments(Variadics *v, Symbol *function, Op *call) {
    Context *ctx = v->l->ctx;
    Builder b = builder_before(function, call);
    uint32_t fixed = call->function_type->count, count = call_arg_count(call);
    Value *rest = build_alloca(&b, ctx->i8, 8);
    uint64_t end = 0;
    for (uint32_t i = fixed; i < count; i++)
        pack_argument(v, &b, call, i, rest, &end);
    value_as_op(rest)->element_type = type_array(ctx, ctx->i8, MAX(end, 1U));

    Value **operands = NEW_ARRAY(v->l->arena, Value *, call->operand_count + 1);
    uint32_t kept = 0;
    for (uint32_t i = 0; i <= fixed; i++)
        operands[kept++] = op_operand(call, i);
    operands[kept++] = rest;
    for (uint32_t i = 1 + count; i < call->operand_count; i++)
        operands[kept++] = op_operand(call, i);
    op_set_operands(ctx, call, kept, operands);
    call->function_type = with_rest(v->l, call->function_type);
    call->mode = TAIL_NONE;
    Attr **attributes = &op_extra(call)->attributes;
    if (*attributes && (*attributes)->count > ATTRIBUTES_OF_PARAMS + fixed)
        *attributes = attr_array(ctx, ATTRIBUTES_OF_PARAMS + fixed, (*attributes)->items);
}

// ---- Lists

static Value *build_next_address(const Variadics *v, Builder *b, Value *list) {
    return v->machine->list == LIST_SYSTEM_V ? build_byte_offset(b, list, 8) : list;
}

static void store_count(Builder *b, Value *list, uint64_t offset, uint32_t count) {
    build_store(b, build_int(b, b->ctx->i32, count), build_byte_offset(b, list, offset), 4);
}

static void start_list(const Variadics *v, Builder *b, Value *list, Value *rest) {
    uint64_t pointer_size = layout_size(v->layout, rest->type);
    if (v->machine->list == LIST_SYSTEM_V) {
        store_count(b, list, 0, 6 * 8);
        store_count(b, list, 4, 6 * 8 + 8 * 16);
    } else if (v->machine->list == LIST_AAPCS) {
        store_count(b, list, 3 * pointer_size, 0);
        store_count(b, list, 3 * pointer_size + 4, 0);
    } else {
        // Clang for SPIR reads it as a generic pointer.
        Type *written = b->ctx->pointers[list->type->number == SPACE_GENERIC ? SPACE_GENERIC : 0];
        rest = build_cast(b, OP_ADDRSPACECAST, rest, written);
    }
    build_store(b, rest, build_next_address(v, b, list), 0);
}

static Value *load_next(const Variadics *v, Builder *b, Value *list) {
    Type *type = b->ctx->pointers[list->type->number == SPACE_GENERIC ? SPACE_GENERIC : 0];
    return &build_load(b, type, build_next_address(v, b, list), 0)->value;
}

static Value *take_argument(const Variadics *v, Builder *b, Value *list, Type *type) {
    Value *next = load_next(v, b, list);
    uint64_t alignment = slot_alignment(v, layout_alignment(v->layout, type));
    if (alignment > v->machine->least_alignment) {
        Value *bits = build_cast(b, OP_PTRTOINT, next, b->ctx->i32);
        Value *negated = build_binary(b, OP_SUB, build_zero(b, bits->type), bits);
        next =
            build_offset(b, next, b->ctx->i8, build_binary_int(b, OP_AND, negated, alignment - 1));
    }
    uint64_t size = align_up(layout_size(v->layout, type), v->machine->least_alignment);
    Value *address = build_next_address(v, b, list);
    build_store(b, build_byte_offset(b, next, size), address, 0);
    return &build_load(b, type, next, alignment)->value;
}

static void lower_op(Variadics *v, Symbol *function, Op *op) {
    Builder b = builder_before(function, op);
    uint32_t intrinsic = called_intrinsic(op);
    const Block *entry = function_body(function)->first;
    if (op->code == OP_VA_ARG) {
        op_replace(b.ctx, op, take_argument(v, &b, op_operand(op, 0), op->type));
    } else if (intrinsic == INTRINSIC_vastart && map_get(&v->lowered, KEY(function)).number) {
        start_list(v, &b, call_arg(op, 0), &entry->args[entry->arg_count - 1]->value);
        op_erase(b.ctx, op);
    } else if (intrinsic == INTRINSIC_vacopy) {
        start_list(v, &b, call_arg(op, 0), load_next(v, &b, call_arg(op, 1)));
        op_erase(b.ctx, op);
    } else if (intrinsic == INTRINSIC_vaend) {
        op_erase(b.ctx, op);
    } else if (op->code == OP_CALL && op->function_type->flags & TYPE_IS_VARARG) {
        const Symbol *callee = resolved_callee(op);
        if (!callee || map_get(&v->lowered, KEY(callee)).number)
            pack_arguments(v, function, op);
    }
}

void lower_variadics(Lowering *l) {
    Variadics v = {l, &l->module->layout, l->target->machine};
    FOR_EACH_SYMBOL (function, l->module) {
        if (!is_own_variadic(function) || !(l->is_whole_program || symbol_is_local(function)))
            continue;
        Builder b = {.ctx = l->ctx, .function = function};
        build_block_arg(&b, function_body(function)->first, l->ctx->pointers[SPACE_PRIVATE]);
        function->value_type = with_rest(l, function->value_type);
        map_slot(l->arena, &v.lowered, KEY(function))->number = true;
    }
    FOR_EACH_BODY (function, l->module) {
        FOR_EACH_BLOCK (block, function_body(function))
            FOR_EACH_OP_SAFE (op, block)
                lower_op(&v, function, op);
        function_refresh(function);
    }
}
