// Takes each use of a pointer or handle to its root. One that may have several becomes a switch.
#include "ir/analysis/dominators.h"
#include "ir/metadata.h"
#include "ir/rewrite/control_flow.h"
#include "lower/logical/memory.h"
#include "target/grammar.h"
#include "target/handles.h"

// A pointer can be a number instead, so an array of them is worth fewer cases than one of handles.
enum { MOST_CASES = 1024, MOST_POINTER_CASES = 8, WORD = 4 };

static Op *next_pending(Resolver *r) {
    if (r->pending.count > LOOK_AHEAD)
        op_prefetch(r->pending.items[r->pending.count - 1 - LOOK_AHEAD]);
    return vec_pop(&r->pending);
}

// A value that has this address. For an alloca, it also has that meaning.
static Value *stand_in(Resolver *r, Builder *b, Type *type, Address address) {
    Value *value = build_poison(b, type);
    if (address.roots[0]->function == b->function && !address.memories) {
        value = build_cast(b, OP_ADDRSPACECAST, address.roots[0]->base, type);
        if (address.stride)
            value = build_offset(b, value, type_array(b->ctx, b->ctx->i8, address.stride),
                                 address.parts[PART_INDEX]);
        value = &build_op(b, OP_GEP, type, b->ctx->i8,
                          LIST(Value *, value, build_signed(b, b->ctx->i32, address.constant)))
                     ->value;
    } else {
        value = &build_op(b, OP_FREEZE, type, NULL, 1, &value)->value;
    }
    *address_slot(&r->a, value) = arena_copy(r->a.arena, &address, sizeof address);
    return value;
}

typedef struct Case {
    uint32_t label;
    Address address;
} Case;

// Replaces `op` by a copy for each case, with that address as an operand. The first is the default.
static void branch_on(Resolver *r, Op *op, uint32_t position, Value *selector, uint32_t count,
                      const Case *cases) {
    Builder b = builder_before(r->a.function, op);
    if (count == 1) {
        use_set(&op->operands[position],
                stand_in(r, &b, op_operand(op, position)->type, cases[0].address));
        vec_push(r->a.arena, &r->pending, op);
        return;
    }
    CopyCase *copies = NEW_ARRAY(r->a.arena, CopyCase, count);
    for (uint32_t i = 0; i < count; i++) {
        copies[i].label = const_int(r->ctx, r->ctx->i32, cases[i].label);
        copies[i].operand = stand_in(r, &b, op_operand(op, position)->type, cases[i].address);
    }
    switch_among_copies(r->a.function, r->a.arena, op, position, selector, count, copies);
    for (uint32_t i = 0; i < count; i++)
        vec_push(r->a.arena, &r->pending, copies[i].copy);
}

// Null is never accessed, so it needs no case.
static void branch_on_root(Resolver *r, Op *op, uint32_t position) {
    const Address *address = operand_address(r, op, position);
    Case *cases = NEW_ARRAY(r->a.arena, Case, address->root_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < address->root_count; i++) {
        if (address->roots[i]->kind == ROOT_NULL)
            continue;
        cases[count] = (Case){address->roots[i]->id, *address};
        cases[count].address.roots += i;
        cases[count++].address.root_count = 1;
    }
    branch_on(r, op, position, address->parts[PART_ROOT], count, cases);
}

static void drop(Resolver *r, Op *op) {
    op_replace(r->ctx, op, op_has_result(op) ? &const_poison(r->ctx, op->type)->value : NULL);
}

static void branch_on_number(Resolver *r, Op *op, uint32_t position) {
    const Address *address = operand_address(r, op, position);
    Escapes candidates = roots_of_number(&r->a, address, !is_any_load(op));
    if (address->memories & MEMORY_FOREIGN ||
        (address->memories & MEMORY_DEVICE && !candidates.count && !r->a.scope->escapes.count))
        fail_at(r->ctx, op,
                "this follows a pointer that %s, which descriptors cannot express" NOTE
                "use device addresses, with --physical-storage-buffers",
                address->memories & MEMORY_FOREIGN ? "is loaded from a buffer or passed by the host"
                                                   : "is made from an integer");
    if (!candidates.count) {
        drop(r, op);
        return;
    }
    Builder b = builder_before(r->a.function, op);
    Case *cases = NEW_ARRAY(r->a.arena, Case, candidates.count);
    for (uint32_t i = 0; i < candidates.count; i++)
        cases[i] = (Case){i, address_in_root(&r->a, &b, address, candidates.items[i].root)};
    branch_on(r, op, position, choose_root(&r->a, &b, address, candidates), candidates.count,
              cases);
}

// ---- Arrays of references, and pointers to one reference or another

// How many cases it is worth to promote what an address leads to, or 0.
static uint32_t case_limit(Resolver *r, const Address *address) {
    uint32_t traits = 0;
    for (uint32_t i = 0; i < address->root_count; i++) {
        if (address->roots[i]->function != r->a.function)
            return 0;
        traits |= type_traits(r->ctx, address->roots[i]->declared);
    }
    if (traits & HAS_HANDLE)
        return MOST_CASES;
    return traits & HAS_POINTER ? MOST_POINTER_CASES : 0;
}

// Indices into nested arrays share one stride, which also leads to members that no access is for.
// A handle's place suits only that handle, or an integer that copies it.
static bool may_be_at(Layout *layout, const Root *root, uint64_t offset, Type *accessed) {
    Type *declared = leaf_at_offset(layout, root->declared, &offset);
    if (declared->kind != TYPE_TARGET || type_is_aggregate(accessed))
        return accessed->kind != TYPE_TARGET;
    return !offset && (accessed == declared ||
                       (type_is_integer(accessed) &&
                        layout_bits(layout, accessed) == layout_bits(layout, declared)));
}

static bool branch_on_index(Resolver *r, Op *op, uint32_t position, const Address *address) {
    Layout *layout = &r->a.function->module->layout;
    int64_t stride = (int64_t)address->stride;
    int64_t last = (int64_t)layout_size(layout, address->roots[0]->declared) -
                   (int64_t)layout_store_size(layout, access_type(op));
    int64_t offset = (address->constant % stride + stride) % stride;
    if (offset > last || last / stride >= case_limit(r, address))
        return false;
    VEC(Case) cases = {0};
    for (; offset <= last; offset += stride) {
        Address fixed = {address->roots, 1, .constant = offset};
        if (may_be_at(layout, address->roots[0], (uint64_t)offset, access_type(op)))
            vec_push(r->a.arena, &cases,
                     (Case){(uint32_t)((offset - address->constant) / stride), fixed});
    }
    if (!cases.count)
        return false;
    branch_on(r, op, position, address->parts[PART_INDEX], cases.count, cases.items);
    return true;
}

// A loop over an array ends by comparing addresses in it, which can as well be its indices.
static bool compare_indices(Resolver *r, Op *op) {
    const Address *left = operand_address(r, op, 0), *right = operand_address(r, op, 1);
    if (left->memories || right->memories || !left->root_count || !right->root_count ||
        MAX(case_limit(r, left), case_limit(r, right)) < MOST_CASES)
        return false;
    Builder b = builder_before(r->a.function, op);
    op_replace(r->ctx, op, compare_pointers(&r->a, &b, op));
    return true;
}

// Gives the accesses to allocas that hold references constant addresses, so that those allocas can
// be promoted. Says whether it changed anything; if not, all that was pending still is.
static bool fix_reference_accesses(Resolver *r) {
    bool changed = false;
    uint32_t count = r->pending.count;
    while (r->pending.count) {
        Op *op = next_pending(r);
        if (op->code != OP_LOAD && op->code != OP_STORE) {
            changed |= op->code == OP_ICMP && compare_indices(r, op);
            continue;
        }
        uint32_t position = access_pointer_position(op);
        const Address *address = operand_address(r, op, position);
        if (!address->root_count || address->root_count > case_limit(r, address))
            continue;
        if (address->root_count > 1)
            branch_on_root(r, op, position);
        changed |= address->root_count > 1 ||
                   (address->stride && branch_on_index(r, op, position, address));
    }
    r->pending.count = changed ? 0 : count;
    return changed;
}

// ---- Accesses

// An access's alignment may tell more about a byte offset than its arithmetic does.
static Position position_of(Resolver *r, Op *op, const Address *address) {
    Position at = {address->parts[PART_ELEMENT],
                   address->parts[PART_INDEX],
                   address->constant,
                   address->stride,
                   address->is_non_uniform,
                   address->member};
    uint64_t alignment = MIN(MAX(op_alignment(op), 1U), op->ordering ? 2U * WORD : WORD);
    if (at.stride % alignment) {
        Builder b = builder_before(r->a.function, op);
        at.index = build_binary_int(&b, OP_LSHR, build_scaled(&b, at.index, at.stride, at.constant),
                                    floor_log2(alignment));
        at.constant = 0;
        at.stride = alignment;
    }
    return at;
}

// No function is recursive, so an alloca that others reach can be a variable of the module.
static void list_use(Resolver *r, Root *root, Op *op, Position at) {
    if (root->function && root->function != r->a.function) {
        root->function = NULL;
        root->space = SPACE_SHADER_PRIVATE;
    }
    vec_push(r->a.roots->arena, &root->uses, (RootUse){r->a.function, op, at});
}

Value *access_in_copy(Resolver *r, Builder *b, Op *op, const Address *address, Value *whole) {
    if (op->ordering)
        fail_at(r->ctx, op,
                "Vulkan has no atomic access to a stage variable or to part of a texel");
    Value *copy = build_alloca(b, whole->type, 0);
    Root *root = root_of_alloca(r->a.roots, b->function, value_as_op(copy));
    list_use(r, root, build_store(b, whole, copy, 0), (Position){0});
    Position at = position_of(r, op, address);
    at.element = NULL;
    at.is_non_uniform = false;
    list_use(r, root, op, at);
    if (op->code != OP_STORE)
        return NULL;
    b->before = op->next;
    Op *result = build_load(b, whole->type, copy, 0);
    list_use(r, root, result, (Position){0});
    return &result->value;
}

static void access_stage_variable(Resolver *r, Op *op, const Address *address) {
    Root *root = address->roots[0];
    if (!root->variable)
        root_add_variable(r->a.roots, root, NULL);
    if (!address->constant && !address->stride && access_type(op) == root->declared &&
        !op->ordering) {
        use_set(&op->operands[access_pointer_position(op)], root->base);
        return;
    }
    Builder b = builder_before(r->a.function, op);
    Value *whole =
        access_in_copy(r, &b, op, address, &build_load(&b, root->declared, root->base, 0)->value);
    if (whole)
        build_store(&b, whole, root->base, 0);
}

bool root_is_read_only(const Root *root) {
    if (root->kind == ROOT_OPAQUE)
        return handle_param(root->handle, IMAGE_SAMPLED) != 2;
    return root->space == SPACE_INPUT || root->space == SPACE_PUSH_CONSTANT ||
           (root->kind == ROOT_BUFFER && !root->descriptor.is_writable);
}

// Only now is it known that no other invocation sees the memory.
static void resolve_private_atomic(Resolver *r, Op *op) {
    Op *previous = op->previous, *end = op->next;
    const Block *block = op->block;
    expand_private_atomic(r->a.roots->l, r->a.function, op);
    for (op = previous ? previous->next : block->first; op != end; op = op->next)
        if (is_access(op))
            vec_push(r->a.arena, &r->pending, op);
}

static void resolve_access(Resolver *r, Op *op) {
    const Address *address = operand_address(r, op, access_pointer_position(op));
    Root *root = address->roots[0];
    if (!is_any_load(op) && root_is_read_only(root))
        fail_at(r->ctx, op, "this writes to '%.*s', which is read-only", STR_ARG(root->name));
    if (is_matrix_access(op) && root->kind != ROOT_DEVICE && root->space != SPACE_LOCAL &&
        root->space != SPACE_STORAGE_BUFFER)
        fail_at(r->ctx, op,
                "Vulkan loads and stores a matrix only in a storage buffer or work-group memory");
    if (root->kind == ROOT_STAGE)
        access_stage_variable(r, op, address);
    else if (root->kind == ROOT_OPAQUE)
        access_texel(r, op, address);
    else if (root->kind == ROOT_DEVICE)
        access_device(r->a.roots->l, r->a.function, op, address);
    else if (op->ordering && root->kind == ROOT_VARIABLE && root->space != SPACE_LOCAL)
        resolve_private_atomic(r, op);
    else
        list_use(r, root, op, position_of(r, op, address));
}

static void resolve_call(Resolver *r, Op *call) {
    const Address *first = operand_address(r, call, 1);
    if (called_intrinsic(call) == INTRINSIC_spv_resource_getdimensions_x && first->root_count &&
        first->roots[0]->kind == ROOT_BUFFER) {
        list_use(r, first->roots[0], call, position_of(r, call, first));
        return;
    }
    Builder b = builder_before(r->a.function, call);
    for (uint32_t i = 1; i < call->operand_count; i++)
        if (is_reference(op_operand(call, i)->type))
            use_set(&call->operands[i], load_handle(r, &b, operand_address(r, call, i)));
}

// ---- Driving

static void refuse_undefined_call(const Resolver *r, const Op *call) {
    if (call->code == OP_CALL && call_callee(call) && !call_callee(call)->is_intrinsic)
        fail_at(r->ctx, call, "'%.*s' has no definition", STR_ARG(symbol_name(call_callee(call))));
}

_Noreturn static void fail_unknown(const Resolver *r, const Op *op, const Root *root) {
    const Op *source = value_as_op(root->base);
    const Symbol *symbol = value_as_symbol(root->base);
    if (source)
        refuse_undefined_call(r, source);
    const char *cause = "it is neither a variable nor a resource";
    if (source && source->code == OP_LOAD)
        cause = "it is loaded from memory";
    else if (symbol && symbol->is_intrinsic)
        cause = "its binding is not constant";
    fail_at(r->ctx, op,
            "the object that this pointer or handle leads to cannot be known: %s" NOTE
            "keep an index into an array of variables or resources instead",
            cause);
}

static void refuse_unknown(Resolver *r, const Op *op) {
    refuse_undefined_call(r, op);
    for (uint32_t i = op->code == OP_CALL; i < op->operand_count; i++) {
        const Address *address =
            is_reference(op_operand(op, i)->type) ? operand_address(r, op, i) : NULL;
        for (uint32_t k = 0; address && k < address->root_count; k++)
            if (address->roots[k]->kind == ROOT_UNKNOWN)
                fail_unknown(r, op, address->roots[k]);
    }
}

// Null unless the operation asks about pointers, and does not follow them.
static Value *answer(Resolver *r, Op *op) {
    Builder b = builder_before(r->a.function, op);
    if (op->code == OP_ICMP)
        return compare_pointers(&r->a, &b, op);
    if (converts_pointer(op))
        return pointer_to_integer(&r->a, &b, op);
    if (op->code == OP_SPIRV && op->instruction == SpvOpGenericPtrMemSemantics)
        return memory_semantics_of(&r->a, &b, op);
    return NULL;
}

static void resolve(Resolver *r, Op *op) {
    Value *result = answer(r, op);
    if (result) {
        op_replace(r->ctx, op, result);
        return;
    }
    if (op->code == OP_STORE && holds_reference(r->ctx, access_type(op)))
        fail_at(r->ctx, op,
                "Vulkan cannot keep a handle in memory" NOTE
                "keep an index into an array of resources instead");
    if (op->code == OP_SPIRV && !is_matrix_access(op) &&
        (op->instruction < SpvOpSampledImage || op->instruction > SpvOpImageQuerySamples))
        fail_at(r->ctx, op, "Vulkan has no instruction like %s",
                grammar_name("Op", op->instruction));
    if (!is_access(op) && op->code != OP_CALL && op->code != OP_SPIRV)
        fail_at(r->ctx, op, "Vulkan cannot use a pointer or handle in '%s'",
                op_info(op)->llvm_name);
    for (uint32_t i = op->code == OP_CALL; i < op->operand_count; i++) {
        const Address *address =
            is_reference(op_operand(op, i)->type) ? operand_address(r, op, i) : NULL;
        if (!address)
            continue;
        if (address->root_count > 1)
            branch_on_root(r, op, i);
        else if (!address->root_count || address->roots[0]->kind == ROOT_NULL)
            drop(r, op);
        else if (address->roots[0]->kind == ROOT_NUMBER && follows_pointer(op))
            branch_on_number(r, op, i);
        else
            continue;
        return;
    }
    if (follows_pointer(op))
        resolve_access(r, op);
    else
        resolve_call(r, op);
}

static bool uses_reference(const Op *op) {
    if (op->code == OP_CALL && call_callee(op) && function_is_defined(call_callee(op)))
        return false;
    for (uint32_t i = op->code == OP_CALL; i < op->operand_count; i++)
        if (is_reference(op_operand(op, i)->type))
            return !derives_address(op);
    return false;
}

static void list_users(Resolver *r) {
    Dominators tree = function_dominators(r->a.function);
    FOR_EACH_BLOCK_IN_ORDER (block, &tree)
        FOR_EACH_OP (op, block) {
            note_texel_lanes(r, op);
            if (uses_reference(op))
                vec_push(r->a.arena, &r->pending, op);
        }
}

// Says whether there were any.
static bool access_pointers_as_integers(Resolver *r) {
    bool changed = false;
    for (uint32_t i = 0; i < r->pending.count; i++) {
        Op *op = r->pending.items[i];
        if (!is_access(op) || !type_is_pointer(access_type(op)))
            continue;
        access_as_integer(&r->a, op);
        changed = true;
    }
    return changed;
}

void trace_pointers(Resolver *r, Address *params) {
    const Resolver empty = *r;
    Roots *roots = r->a.roots;
    Symbol *function = r->a.function;
    ArenaMark mark = arena_mark(r->a.arena);
    bool may_promote = true;
    // Expansions have made more since the pass of this name, such as the result of a cmpxchg.
    if (deals_in_references(function) && function_has_op(function, OP_INSERTVALUE))
        split_aggregates(roots->l, function);
    for (int round = 0; deals_in_references(function); round++) {
        remove_unreachable_blocks(function);
        if (may_promote && function_has_op(function, OP_ALLOCA))
            promote_stack_slots(roots->l, function);
        const Block *entry = function_body(function)->first;
        for (uint32_t i = 0; params && i < entry->arg_count; i++)
            if (type_is_pointer(entry->args[i]->type))
                *address_slot(&r->a, &entry->args[i]->value) = &params[i];
        uint32_t pin_count = roots->pins.count;
        find_addresses(&r->a);
        list_users(r);
        may_promote = may_promote && round < LIMIT_NESTING && fix_reference_accesses(r);
        if (!may_promote && !access_pointers_as_integers(r))
            break;
        *r = empty;
        arena_rewind(r->a.arena, mark);
        remove_pins(roots, pin_count);
        remove_dead_code(function, is_plain_load);
    }
    // A pointer that cannot be known is best reported where it is used.
    for (uint32_t i = 0; i < r->pending.count; i++) {
        if (i + LOOK_AHEAD < r->pending.count)
            op_prefetch(r->pending.items[i + LOOK_AHEAD]);
        refuse_unknown(r, r->pending.items[i]);
        if (r->a.scope)
            note_escapes(&r->a, r->pending.items[i]);
    }
}

void resolve_pointers(Resolver *r) {
    while (r->pending.count)
        resolve(r, next_pending(r));
}
