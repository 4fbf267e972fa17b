// Turns the intrinsics of other LLVM releases into LLVM 22's.
//
// An old declaration leaves the module at once. Its calls are rewritten later, a function at a
// time, since a bitcode reader has not seen them yet.
#include "intrinsics/definition.h"
#include "ir/verify.h"

#include <stdio.h>

typedef enum Edit {
    EDIT_NONE,         // only the name has changed
    EDIT_DROP_PARAM,   // at `position`; it was the alignment of the new parameters in `aligned`
    EDIT_LIFETIME,     // drops the size, and the whole marker unless it is on an alloca
    EDIT_ADD_FLAGS,    // false, until there are `position` parameters
    EDIT_ADD_POINTER,  // null, of the type of parameter 1
    EDIT_TOKEN_RESULT, // was an i32
    EDIT_TOKEN_PARAM,  // likewise, the first
    EDIT_CORO_END,     // returned whether it was in a resumed part; has `position` parameters
    EDIT_SPLICE,       // took a negative offset for the right
    EDIT_SPLAT,        // becomes instructions
    EDIT_ERASE,
} Edit;

typedef struct OldForm {
    char name[30]; // after "llvm.", and before any types
    uint16_t successor;
    uint8_t edit, param_count, position, aligned;
} OldForm;

// Those that have only a new name come first.
static const OldForm old_forms[] = {
    {"bitset.test", INTRINSIC_type_test},
    {"flt.rounds", INTRINSIC_get_rounding},
    {"invariant.group.barrier", INTRINSIC_launder_invariant_group},
    {"spv.subgroup.ballot", INTRINSIC_spv_wave_ballot},
    {"memcpy", INTRINSIC_memcpy, EDIT_DROP_PARAM, 5, 3, 1 << 0 | 1 << 1},
    {"memmove", INTRINSIC_memmove, EDIT_DROP_PARAM, 5, 3, 1 << 0 | 1 << 1},
    {"memset", INTRINSIC_memset, EDIT_DROP_PARAM, 5, 3, 1 << 0},
    {"masked.load", INTRINSIC_masked_load, EDIT_DROP_PARAM, 4, 1, 1 << 0},
    {"masked.gather", INTRINSIC_masked_gather, EDIT_DROP_PARAM, 4, 1, 1 << 0},
    {"masked.store", INTRINSIC_masked_store, EDIT_DROP_PARAM, 4, 2, 1 << 1},
    {"masked.scatter", INTRINSIC_masked_scatter, EDIT_DROP_PARAM, 4, 2, 1 << 1},
    {"lifetime.start", INTRINSIC_lifetime_start, EDIT_LIFETIME, 2},
    {"lifetime.end", INTRINSIC_lifetime_end, EDIT_LIFETIME, 2},
    {"ctlz", INTRINSIC_ctlz, EDIT_ADD_FLAGS, 1, 2},
    {"cttz", INTRINSIC_cttz, EDIT_ADD_FLAGS, 1, 2},
    {"objectsize", INTRINSIC_objectsize, EDIT_ADD_FLAGS, 2, 4},
    {"objectsize", INTRINSIC_objectsize, EDIT_ADD_FLAGS, 3, 4},
    {"ptr.annotation", INTRINSIC_ptr_annotation, EDIT_ADD_POINTER, 4},
    {"var.annotation", INTRINSIC_var_annotation, EDIT_ADD_POINTER, 4},
    {"experimental.gc.statepoint", INTRINSIC_experimental_gc_statepoint, EDIT_TOKEN_RESULT, 5},
    {"experimental.gc.result", INTRINSIC_experimental_gc_result, EDIT_TOKEN_PARAM, 1},
    {"experimental.gc.relocate", INTRINSIC_experimental_gc_relocate, EDIT_TOKEN_PARAM, 3},
    {"coro.end.async", INTRINSIC_coro_end_async, EDIT_CORO_END, 2, 2},
    {"coro.end", INTRINSIC_coro_end, EDIT_CORO_END, 2, 3},
    {"coro.end", INTRINSIC_coro_end, EDIT_CORO_END, 3, 3},
    {"vector.splice", INTRINSIC_vector_splice_left, EDIT_SPLICE, 3},
    {"experimental.vector.splice", INTRINSIC_vector_splice_left, EDIT_SPLICE, 3},
    {"experimental.vp.splat", INTRINSIC_NONE, EDIT_SPLAT, 3},
    {"stackprotectorcheck", INTRINSIC_NONE, EDIT_ERASE, 1},
    // The readers make debug records of the calls that they can.
    {"dbg.addr", INTRINSIC_NONE, EDIT_ERASE, 3},
    {"dbg.declare", INTRINSIC_NONE, EDIT_ERASE, 2},
    {"dbg.value", INTRINSIC_NONE, EDIT_ERASE, 3},
    {"dbg.value", INTRINSIC_NONE, EDIT_ERASE, 4},
};

enum { OLD_PARAM_LIMIT = 5 };

typedef struct Upgrade {
    const OldForm *form; // null if only the callee changes
    Symbol *successor;
    uint32_t mistyped; // the ID of an intrinsic that cannot have the declared type
} Upgrade;

static bool has_old_name(Str name, const OldForm *form) {
    return str_take_prefix(&name, "llvm.") && str_take_prefix(&name, form->name) &&
           (!name.length || *name.data == '.');
}

// Many intrinsics have lost the word "experimental".
static uint32_t lookup_graduate(const Context *ctx, Str name) {
    char newer[96];
    const char *stem = "";
    if (!str_take_prefix(&name, "llvm.experimental."))
        return INTRINSIC_NONE;
    if (str_take_prefix(&name, "vector.reduce.v2."))
        stem = "vector.reduce.";
    else if (!str_starts_with(name, "vector.") && !str_starts_with(name, "stepvector"))
        return INTRINSIC_NONE;
    (void)snprintf(newer, sizeof newer, "llvm.%s%.*s", stem, STR_ARG(name));
    return intrinsic_lookup(ctx, str_from(newer));
}

uint32_t lookup_old_or_new_name(const Context *ctx, Str name) {
    uint32_t id = intrinsic_lookup(ctx, name);
    for (const OldForm *form = old_forms; !id && form->edit == EDIT_NONE; form++)
        if (has_old_name(name, form))
            id = form->successor;
    return id ? id : lookup_graduate(ctx, name);
}

// Null if the type is not what the old form had.
static Type *successor_type(Context *ctx, const OldForm *form, const Type *old) {
    Type *params[OLD_PARAM_LIMIT + 1], *result = old->element,
                                       *token = type_simple(ctx, TYPE_TOKEN);
    uint32_t count = old->count;
    copy_bytes(params, old->members, count * sizeof(Type *));
    switch (form->edit) {
    case EDIT_DROP_PARAM:
    case EDIT_LIFETIME:
        if (!type_is_integer(params[form->position]))
            return NULL;
        count--;
        memmove(params + form->position, params + form->position + 1,
                (count - form->position) * sizeof(Type *));
        break;
    case EDIT_ADD_FLAGS:
        while (count < form->position)
            params[count++] = ctx->i1;
        break;
    case EDIT_ADD_POINTER:
        params[count++] = old->members[1];
        break;
    case EDIT_TOKEN_RESULT:
        result = result == ctx->i32 ? token : NULL;
        break;
    case EDIT_TOKEN_PARAM:
        params[0] = params[0] == ctx->i32 ? token : params[0];
        break;
    case EDIT_CORO_END:
        result = result == ctx->i1 ? ctx->void_type : NULL;
        if (count < form->position)
            params[count++] = token;
        break;
    default:
        break;
    }
    return result ? type_function(ctx, result, count, params, old->flags & TYPE_IS_VARARG) : NULL;
}

// The instance is set if the form has a successor.
static const OldForm *find_old_form(Context *ctx, Str name, const Type *type, Instance *instance) {
    for (const OldForm *form = old_forms; form < old_forms + COUNT_OF(old_forms); form++) {
        if (form->edit == EDIT_NONE || type->count != form->param_count ||
            !has_old_name(name, form))
            continue;
        if (form->edit == EDIT_ERASE)
            return type->element == ctx->void_type ? form : NULL;
        if (form->edit == EDIT_SPLAT)
            return type_is_vector(type->element) && type->element->element == type->members[0] &&
                           !(type->element->flags & TYPE_IS_SCALABLE)
                       ? form
                       : NULL;
        Type *newer = successor_type(ctx, form, type);
        if (newer && instance_match(ctx, form->successor, newer, instance))
            return form;
    }
    return NULL;
}

static void retire(Module *module, Symbol *declaration, const OldForm *form, Symbol *successor) {
    Arena *arena = &module->ctx->arena;
    Upgrade *upgrade = NEW(arena, Upgrade);
    *upgrade = (Upgrade){form, successor};
    map_slot(arena, &module->old_intrinsics, KEY(declaration))->pointer = upgrade;
}

void redirect_declaration(Module *module, Symbol *declaration, Symbol *successor) {
    symbol_remove(declaration);
    retire(module, declaration, NULL, successor);
}

void refuse_calls(Module *module, Symbol *declaration, uint32_t id) {
    Arena *arena = &module->ctx->arena;
    map_slot(arena, &module->old_intrinsics, KEY(declaration))->pointer =
        arena_copy(arena, &(Upgrade){.mistyped = id}, sizeof(Upgrade));
}

bool upgrade_declaration(Module *module, Symbol *declaration) {
    Instance instance;
    const OldForm *form =
        find_old_form(module->ctx, symbol_name(declaration), declaration->value_type, &instance);
    if (!form)
        return false;
    symbol_remove(declaration);
    bool has_one_successor = form->successor && form->edit != EDIT_SPLICE;
    retire(module, declaration, form,
           has_one_successor ? instance_declare(module, &instance) : NULL);
    return true;
}

Symbol *declare_old_form(Module *module, Str name, Type *function_type) {
    Instance instance;
    if (!find_old_form(module->ctx, name, function_type, &instance))
        return NULL;
    Symbol *declaration = module_add(module, OP_FUNC, name, function_type, 0);
    upgrade_declaration(module, declaration);
    return declaration;
}

static const Attr *constant_argument(Context *ctx, const Op *call, uint32_t position) {
    const Attr *constant = value_as(call_arg(call, position), ATTR_INTEGER);
    if (!constant)
        fail_at(ctx, call, "argument %u of '%.*s' must be a constant integer", position + 1,
                STR_ARG(symbol_name(call_callee(call))));
    return constant;
}

// Takes out an argument, or with a value puts one in. Those that follow have their attributes
// moved.
static void splice_argument(Context *ctx, Op *call, uint32_t position, Value *added) {
    Value **operands = NEW_ARRAY(&ctx->scratch, Value *, call->operand_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (added || i != position + 1)
            operands[count++] = op_operand(call, i);
        if (added && i == position)
            operands[count++] = added;
    }
    op_set_operands(ctx, call, count, operands);

    Attr *list = op_extra(call)->attributes;
    uint32_t slot = ATTRIBUTES_OF_PARAMS + position;
    if (added || !list || list->count <= slot)
        return;
    Attr **items = arena_copy(&ctx->scratch, list->items, list->count * sizeof(Attr *));
    memmove(items + slot, items + slot + 1, (list->count - slot - 1) * sizeof(Attr *));
    op_extra(call)->attributes = attr_array(ctx, list->count - 1, items);
}

static void drop_alignment(Context *ctx, Op *call, const OldForm *form) {
    uint64_t alignment = constant_argument(ctx, call, form->position)->number;
    if (alignment && !is_power_of_two(alignment))
        fail_at(ctx, call, "the alignment of '%.*s' must be a power of two",
                STR_ARG(symbol_name(call_callee(call))));
    splice_argument(ctx, call, form->position, NULL);
    for (uint32_t i = 0; alignment && i < 2; i++)
        if (form->aligned >> i & 1)
            op_extra(call)->attributes =
                attributes_with(ctx, op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS + i, "align",
                                const_int(ctx, ctx->i64, alignment));
}

// Typed pointers left casts and all-zero offsets between an alloca and its markers.
static Value *alloca_behind(Value *pointer) {
    enum { STEP_LIMIT = 8 };
    for (unsigned step = 0; step < STEP_LIMIT; step++) {
        const Op *op = value_as_op(pointer);
        if (!op || op->code == OP_ALLOCA)
            return op ? pointer : NULL;
        if (op->code != OP_BITCAST && op->code != OP_ADDRSPACECAST && op->code != OP_GEP)
            return NULL;
        for (uint32_t i = 1; i < op->operand_count; i++) {
            const Attr *index = value_as(op_operand(op, i), ATTR_INTEGER);
            if (!index || !const_is_zero(index))
                return NULL;
        }
        pointer = op_operand(op, 0);
    }
    return NULL;
}

// The new callee, or null if the call is to go.
static Symbol *edit_lifetime(Module *module, Op *call, const Upgrade *upgrade) {
    Value *object = alloca_behind(call_arg(call, 1));
    if (!object)
        return NULL;
    splice_argument(module->ctx, call, 0, NULL);
    use_set(&call->operands[1], object);
    if (object->type == upgrade->successor->value_type->members[0])
        return upgrade->successor;
    return intrinsic_declare(module, upgrade->form->successor, 1, &object->type);
}

static Symbol *edit_splice(Module *module, Op *call) {
    Context *ctx = module->ctx;
    int64_t offset = const_signed_value(constant_argument(ctx, call, 2));
    use_set(&call->operands[3], &const_signed(ctx, ctx->i32, offset < 0 ? -offset : offset)->value);
    return intrinsic_declare(
        module, offset < 0 ? INTRINSIC_vector_splice_right : INTRINSIC_vector_splice_left, 1,
        &call->type);
}

static void replace_coro_end_result(Module *module, Symbol *function, Op *call) {
    if (!call->first_use)
        return;
    Builder b = builder_before(function, call);
    Symbol *is_in_ramp = intrinsic_declare(module, INTRINSIC_coro_is_in_ramp, 0, NULL);
    value_replace_uses(&call->value, build_not(&b, &build_call(&b, is_in_ramp, 0, NULL)->value));
}

// The new callee, or null if the call is to go.
static Symbol *edit_call(Module *module, Symbol *function, Op *call, const Upgrade *upgrade) {
    Context *ctx = module->ctx;
    switch (upgrade->form->edit) {
    case EDIT_DROP_PARAM:
        drop_alignment(ctx, call, upgrade->form);
        return upgrade->successor;
    case EDIT_LIFETIME:
        return edit_lifetime(module, call, upgrade);
    case EDIT_SPLICE:
        return edit_splice(module, call);
    case EDIT_SPLAT: {
        Builder b = builder_before(function, call);
        value_replace_uses(&call->value, build_splat(&b, call->type, call_arg(call, 0)));
        return NULL;
    }
    case EDIT_ERASE:
        return NULL;
    case EDIT_CORO_END:
        replace_coro_end_result(module, function, call);
        break;
    default:
        break;
    }
    const Type *type = upgrade->successor->value_type;
    for (uint32_t i = upgrade->form->param_count; i < type->count; i++)
        splice_argument(ctx, call, i, &const_zero(ctx, type->members[i])->value);
    return upgrade->successor;
}

static void upgrade_call(Module *module, Symbol *function, Op *call, const Upgrade *upgrade) {
    Context *ctx = module->ctx;
    const Symbol *old = call_callee(call);
    if (upgrade->mistyped)
        fail_at(ctx, call, "the intrinsic '%.*s' cannot have the type %s" NOTE "%s",
                STR_ARG(symbol_name(old)), type_text(ctx, old->value_type),
                intrinsic_expected_signature(ctx, upgrade->mistyped));
    if (call->function_type != old->value_type)
        fail_at(ctx, call, "this call has the type %s, but '%.*s' has the type %s",
                type_text(ctx, call->function_type), STR_ARG(symbol_name(old)),
                type_text(ctx, old->value_type));
    if (call_arg_count(call) < old->value_type->count || call->type != old->value_type->element)
        verify_op(ctx, call, NULL);
    Symbol *callee =
        upgrade->form ? edit_call(module, function, call, upgrade) : upgrade->successor;
    if (!callee && call->code != OP_CALL)
        fail_at(ctx, call, "'%.*s' cannot be invoked", STR_ARG(symbol_name(old)));
    if (!callee) {
        op_erase(ctx, call);
        return;
    }
    use_set(&call->operands[0], symbol_value(callee));
    call->function_type = callee->value_type;
    call->type = callee->value_type->element;
}

void intrinsics_upgrade_calls(Module *module, Symbol *function) {
    if (!module->old_intrinsics.count)
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (op->code != OP_CALL && op->code != OP_INVOKE)
                continue;
            const Upgrade *upgrade =
                map_get(&module->old_intrinsics, KEY(op_operand(op, 0))).pointer;
            if (!upgrade)
                continue;
            ArenaMark mark = arena_mark(&module->ctx->scratch);
            upgrade_call(module, function, op, upgrade);
            arena_rewind(&module->ctx->scratch, mark);
        }
    }
}
