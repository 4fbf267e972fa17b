// Replaces the globals that a shader has no variable for: private ones that hold pointers or
// handles, and the members of constant buffers.
//
//   @slot = internal global ptr addrspace(3) undef   =>   %slot = alloca ptr addrspace(3)
//   store ptr addrspace(3) @w, ptr @slot                  store ptr addrspace(3) @w, ptr %slot
#include "ir/analysis/reach.h"
#include "ir/metadata.h"
#include "lower/logical/memory.h"

bool is_reference_global(Context *ctx, const Symbol *global) {
    uint64_t space = global->address.type->number;
    if (global->op->code != OP_GLOBAL)
        return false;
    bool is_private = space == SPACE_PRIVATE || space == SPACE_SHADER_PRIVATE ||
                      space == SPACE_CONSTANT || global->is_constant;
    if (space == SPACE_UNIFORM)
        return true;
    return is_private && global->initializer && !global->is_intrinsic &&
           (holds_reference(ctx, global->value_type) || global->initializer->flags & HAS_ADDRESS);
}

enum { HANDLE_ARG_COUNT = 5 };

typedef struct Member {
    Symbol *handle; // the global that holds the buffer's handle
    uint32_t position;
} Member;

typedef struct Localizer {
    Lowering *l;
    Symbol *entry;
    Arena *arena;
    Map members, names, copies, makers; // from a global
} Localizer;

// The optimiser leaves null for a member that is not used. One in a namespace is mangled, as in
// _ZN5scene3eyeE.
static Str member_name(Attr *item) {
    const Symbol *global = item ? value_as_symbol(&item->value) : NULL;
    Str name = global ? symbol_name(global) : STR(""), rest = name, last = name;
    uint64_t length = 0;
    if (!str_take_prefix(&rest, "_ZN"))
        return name;
    while (str_take_number(&rest, &length) && length < rest.length) {
        last = (Str){rest.data, length};
        rest = (Str){rest.data + length, rest.length - length};
    }
    return str_is(rest, "E") ? last : name;
}

static void list_members(Localizer *z, const Attr *tuple) {
    Attr *first = tuple_item(tuple, 0);
    Symbol *handle = first ? value_as_symbol(&first->value) : NULL;
    if (!handle || !type_is_target(handle->value_type, "spirv.VulkanBuffer") ||
        handle->value_type->count != 1 || handle->value_type->members[0]->kind != TYPE_STRUCT)
        return;
    Type *contents = handle->value_type->members[0];
    VEC(Attr *) names = {0};
    for (uint32_t i = 0; i < contents->count; i++) {
        if (type_is_padding(contents->members[i]))
            continue;
        Attr *item = tuple_item(tuple, names.count + 1);
        Member *member = NEW(z->arena, Member);
        *member = (Member){handle, i};
        map_slot(z->arena, &z->members, KEY(item))->pointer = member;
        vec_push(z->arena, &names, attr_string(z->l->ctx, member_name(item)));
    }
    Attr *all = node_tuple(z->l->ctx, names.count, names.items);
    map_slot(z->arena, &z->names, KEY(handle))->pointer = all;
}

static Value *local_copy(Localizer *z, Symbol *global) {
    Value *copy = map_get(&z->copies, KEY(global)).pointer;
    if (copy)
        return copy;
    Builder b = builder_before(z->entry, function_body(z->entry)->first->first);
    copy = build_alloca(&b, global->value_type, op_alignment(global->op));
    copy = build_cast(&b, OP_ADDRSPACECAST, copy, global->address.type);
    map_slot(z->arena, &z->copies, KEY(global))->pointer = copy;
    return copy;
}

static void name_members(Localizer *z, Op *maker, const Value *global) {
    Attr *names = map_get(&z->names, KEY(global)).pointer;
    if (names)
        op_set_attachment(z->l->ctx, maker, attr_string(z->l->ctx, STR(MEMBER_NAMES)), names);
}

// An address that was a constant expression is computed before the handle is stored, so the call
// that makes the handle is repeated if it can be.
static Value *buffer_handle(Localizer *z, Builder *b, Symbol *global) {
    const Op *maker = map_get(&z->makers, KEY(global)).pointer;
    if (!maker)
        return &build_load(b, global->value_type, local_copy(z, global), 0)->value;
    Value *args[HANDLE_ARG_COUNT];
    for (uint32_t i = 0; i < HANDLE_ARG_COUNT; i++)
        args[i] = call_arg(maker, i);
    Op *copy = build_call(b, call_callee(maker), HANDLE_ARG_COUNT, args);
    name_members(z, copy, symbol_value(global));
    return &copy->value;
}

static void note_maker(Localizer *z, const Op *store) {
    Op *call = value_defined_by(op_operand(store, 0), OP_CALL);
    bool is_constant = call && called_intrinsic(call) && call_arg_count(call) == HANDLE_ARG_COUNT;
    for (uint32_t i = 0; is_constant && i < HANDLE_ARG_COUNT; i++)
        is_constant = value_as_constant(call_arg(call, i));
    if (call)
        name_members(z, call, op_operand(store, 1));
    if (is_constant)
        map_slot(z->arena, &z->makers, KEY(op_operand(store, 1)))->pointer = call;
}

static void localize_member(Localizer *z, Use *use, Symbol *global) {
    const Member *member = map_get(&z->members, KEY(global)).pointer;
    if (!member)
        fail_at(z->l->ctx, use->user,
                "'%.*s' is in address space 12, but !hlsl.cbs lists it in no constant buffer",
                STR_ARG(symbol_name(global)));
    Builder b = builder_before(z->entry, use->user);
    Type *type = member->handle->value_type;
    Value *handle = buffer_handle(z, &b, member->handle);
    Symbol *getter = intrinsic_declare(z->l->module, INTRINSIC_spv_resource_getbasepointer,
                                       LIST(Type *, global->address.type, type));
    Value *base = &build_call(&b, getter, 1, &handle)->value;
    Value *offset = build_int(
        &b, b.ctx->i32, packed_offset(&z->l->module->layout, type->members[0], member->position));
    Op *pointer = build_op(&b, OP_GEP, base->type, b.ctx->i8, LIST(Value *, base, offset));
    pointer->mode = GEP_TO_MEMBER;
    use_set(use, &pointer->value);
    repack_offsets(z->entry, &pointer->value, global->value_type);
}

static void localize_use(Use *use, void *argument) {
    Localizer *z = argument;
    Symbol *global = value_as_symbol(use->value);
    if (!global || !is_reference_global(z->l->ctx, global))
        return;
    if (global->address.type->number == SPACE_UNIFORM)
        localize_member(z, use, global);
    else
        use_set(use, local_copy(z, global));
}

// Has the entry point start by storing their initialisers, which may name more such globals.
static void store_initializers(Localizer *z) {
    Reach used = {z->arena};
    bool changed = false;
    reach_inside(&used, z->entry);
    for (uint32_t i = 0; i < used.symbols.count; i++) {
        Symbol *global = used.symbols.items[i];
        if (!is_reference_global(z->l->ctx, global) || !global->initializer ||
            global->address.type->number == SPACE_UNIFORM ||
            const_is_undefined(global->initializer))
            continue;
        reach_inside(&used, global);
        Builder b = builder_before(z->entry, function_body(z->entry)->first->first);
        build_store(&b, &global->initializer->value, symbol_value(global),
                    op_alignment(global->op));
        changed = true;
    }
    if (!changed)
        return;
    split_aggregates(z->l, z->entry);
    expand_constants(z->l, z->entry);
}

static void localize_in(Lowering *l, Symbol *entry) {
    Localizer z = {l, entry, .arena = arena_open(l->ctx->host)};
    const Attr *buffers = hlsl_constant_buffers(l->module);
    for (uint32_t i = 0; i < tuple_count(buffers); i++)
        list_members(&z, tuple_item(buffers, i));
    store_initializers(&z);
    FOR_EACH_BLOCK (block, function_body(entry))
        FOR_EACH_OP (op, block)
            if (op->code == OP_STORE && op_operand(op, 0)->type->kind == TYPE_TARGET)
                note_maker(&z, op);
    FOR_EACH_BLOCK (block, function_body(entry))
        FOR_EACH_OP_SAFE (op, block)
            visit_uses(op, localize_use, &z);
    arena_close(z.arena);
}

bool has_reference_globals(const Lowering *l) {
    FOR_EACH_SYMBOL (global, l->module)
        if (is_reference_global(l->ctx, global))
            return true;
    return false;
}

void localize_globals(Lowering *l) {
    FOR_EACH_ENTRY_POINT (entry, l->module)
        localize_in(l, entry);
    FOR_EACH_SYMBOL (global, l->module)
        if (is_reference_global(l->ctx, global))
            symbol_remove(global);
}
