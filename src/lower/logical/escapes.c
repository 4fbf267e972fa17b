// Finds the roots whose addresses become numbers, which are all that a number can lead to.
//
// An access through a number has a case for each. Many private ones become parts of one array, so
// that the choice among them is an index.
//
//   store ptr %a, ptr %slot      =>   store i64 (ptrtoint ptr %a), ptr %slot     ; %a escapes
//   %p = load ptr, ptr %slot          %p = inttoptr (load i64, ptr %slot)
#include "lower/logical/memory.h"

enum { MOST_UNPOOLED = 4, TRACE_DEPTH = 4, LARGEST_ALIGNMENT_MASK = 0xFFFF };

// Space 0 may be flat.
uint8_t memories_of_space(uint64_t space) {
    switch (space) {
    case SPACE_PRIVATE:
    case SPACE_GENERIC:
        return MEMORY_ANY;
    case SPACE_LOCAL:
        return MEMORY_LOCAL;
    case SPACE_CONSTANT:
        return MEMORY_CONSTANT | MEMORY_DEVICE;
    case SPACE_INPUT:
    case SPACE_OUTPUT:
    case SPACE_SHADER_PRIVATE:
        return MEMORY_PRIVATE;
    default:
        return MEMORY_GLOBAL | MEMORY_DEVICE;
    }
}

bool root_is_constant(const Root *root) {
    const Symbol *global = root->base ? value_as_symbol(root->base) : NULL;
    return root_is_read_only(root) || (global && global->is_constant);
}

// ---- Pointers in memory that outlasts the invocation

// Whether the host can read and write all that an address may lead to.
static bool is_seen_by_host(const Address *address, bool (*is_it)(const Root *)) {
    for (uint32_t i = 0; i < address->root_count; i++)
        if (!is_it(address->roots[i]))
            return false;
    return address->root_count;
}

static bool only_host_writes(const Root *root) {
    return root->space == SPACE_PUSH_CONSTANT || root->space == SPACE_UNIFORM;
}

static bool host_writes(const Root *root) {
    return root->kind == ROOT_BUFFER || only_host_writes(root);
}

// Whether the bits of an integer are all loaded from such roots, or constant.
static bool is_loaded_from(Addresses *a, Value *integer, bool (*is_it)(const Root *),
                           uint32_t depth) {
    const Op *op = value_as_op(integer);
    if (!op || !depth)
        return false;
    if (op->code == OP_LOAD)
        return is_seen_by_host(address_of(a, op_operand(op, 0), op), is_it);
    if (op_info(op)->shape != SHAPE_INTEGER_BINARY && op->code != OP_ZEXT &&
        op->code != OP_BITCAST && op->code != OP_INSERTELEMENT && op->code != OP_FREEZE)
        return false;
    bool is_loaded = false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (value_as_constant(op_operand(op, i)))
            continue;
        if (!is_loaded_from(a, op_operand(op, i), is_it, depth - 1))
            return false;
        is_loaded = true;
    }
    return is_loaded;
}

uint8_t memories_of_conversion(Addresses *a, const Op *conversion) {
    uint8_t memories = memories_of_space(conversion->type->number);
    Value *integer = op_operand(conversion, 0);
    if (!(memories & MEMORY_DEVICE))
        return memories;
    if (target_has(a->roots->l->target, DEVICE_ADDRESSES))
        return is_loaded_from(a, integer, only_host_writes, TRACE_DEPTH) ? MEMORY_DEVICE : memories;
    return is_loaded_from(a, integer, host_writes, TRACE_DEPTH) ? MEMORY_FOREIGN : memories;
}

// Its number would mean nothing to the host, or to the next launch.
static void refuse_descriptor_in_buffer(Addresses *a, const Op *store) {
    const Address *stored = address_of(a, op_operand(store, 0), store);
    if (!is_seen_by_host(address_of(a, access_pointer(store), store), host_writes))
        return;
    for (uint32_t i = 0; i < stored->root_count; i++)
        if (stored->roots[i]->kind == ROOT_BUFFER)
            fail_at(
                a->roots->l->ctx, store,
                "this keeps a buffer's address in a buffer, which descriptors cannot express" NOTE
                "use device addresses, with --physical-storage-buffers");
}

void access_as_integer(Addresses *a, Op *op) {
    Builder b = builder_before(a->function, op);
    Type *pointer = access_type(op);
    Type *integer = type_integer(b.ctx, layout_bits(&a->function->module->layout, pointer));
    if (op->code == OP_STORE) {
        refuse_descriptor_in_buffer(a, op);
        use_set(&op->operands[0], build_cast(&b, OP_PTRTOINT, op_operand(op, 0), integer));
        return;
    }
    b.before = op->next;
    Op *conversion =
        build_op(&b, OP_INTTOPTR, pointer, NULL, LIST(Value *, build_poison(&b, integer)));
    value_replace_uses(&op->value, &conversion->value);
    op->type = integer;
    use_set(&conversion->operands[0], &op->value);
}

// ---- Escapes

static Escape *escape_of(Roots *roots, Scope *scope, Root *root) {
    MapValue *position = map_slot(roots->arena, &scope->positions, KEY(root));
    if (!position->number) {
        vec_push(roots->arena, &scope->escapes, (Escape){root, root->memory, scope->open.count});
        position->number = scope->escapes.count;
        if (root_is_open(root))
            vec_push(roots->arena, &scope->open, root);
    }
    return &scope->escapes.items[position->number - 1];
}

static void let_escape(Addresses *a, Value *pointer, const Op *user) {
    const Address *address = address_of(a, pointer, user);
    uint32_t bits = layout_pointer_bits(&a->function->module->layout, pointer->type->number);
    uint8_t memories = memories_of_space(pointer->type->number);
    for (uint32_t i = 0; !address->memories && i < address->root_count; i++) {
        Root *root = address->roots[i];
        if (root->kind == ROOT_NULL)
            continue;
        if (bits < 32 || (bits < 64 && root->descriptor.is_array))
            fail_at(a->roots->l->ctx, user,
                    "pointers of %u bits have no room for an address of '%.*s' that differs from "
                    "all others" NOTE
                    "compare the pointers themselves, or give them 64 bits in the data layout",
                    bits, STR_ARG(root->name));
        Escape *escape = escape_of(a->roots, a->scope, root);
        if (memories != MEMORY_ANY)
            escape->memories |= memories & ~MEMORY_DEVICE;
    }
}

// The one descriptor or variable whose address an integer is, or null.
static const Root *sole_root(Addresses *a, Value *integer) {
    const Op *op = value_as_op(integer);
    if (!op || !converts_pointer(op))
        return NULL;
    const Address *address = address_of(a, op_operand(op, 0), op);
    return address->root_count == 1 && !address->roots[0]->descriptor.is_array ? address->roots[0]
                                                                               : NULL;
}

// A distance within one object, or an alignment, is the same wherever the object lies.
static bool needs_own_address(Addresses *a, Op *conversion) {
    FOR_EACH_USE (use, &conversion->value) {
        const Op *user = use->user;
        const Attr *mask =
            user->code == OP_AND ? value_as(op_operand(user, 1), ATTR_INTEGER) : NULL;
        const Root *left = user->code == OP_SUB ? sole_root(a, op_operand(user, 0)) : NULL;
        bool is_distance = left && left == sole_root(a, op_operand(user, 1));
        if (!is_distance && !(mask && mask->number <= LARGEST_ALIGNMENT_MASK))
            return true;
    }
    return false;
}

static void refuse_texel(Addresses *a, const Op *op) {
    const Address *address = address_of(a, op_operand(op, 0), op);
    for (uint32_t i = 0; i < address->root_count; i++)
        if (address->roots[i]->kind == ROOT_OPAQUE)
            fail_at(a->roots->l->ctx, op, "a texel has no address to make an integer of");
}

void note_escapes(Addresses *a, Op *op) {
    if (follows_pointer(op)) {
        uint8_t memories = address_of(a, access_pointer(op), op)->memories;
        a->scope->has_accesses |= memories & ~(MEMORY_DEVICE | MEMORY_NULL);
    } else if (converts_pointer(op)) {
        refuse_texel(a, op);
        if (needs_own_address(a, op))
            let_escape(a, op_operand(op, 0), op);
    } else if (op->code == OP_ICMP) {
        for (uint32_t i = 0; i < 2; i++) {
            uint8_t memories = address_of(a, op_operand(op, i), op)->memories;
            if (memories)
                let_escape(a, op_operand(op, 1 - i), op);
            const Address *other = address_of(a, op_operand(op, 1 - i), op);
            a->scope->tests_for_null |= memories == MEMORY_DEVICE && other->root_count &&
                                        other->roots[0]->kind == ROOT_NULL;
        }
    }
}

// ---- Pools

// Each kind has its own pool, so that constants stay read-only and only variables need a first
// value.
typedef enum PoolKind { POOL_ALLOCAS, POOL_VARIABLES, POOL_CONSTANTS, POOL_COUNT } PoolKind;

typedef struct Pool {
    Root *root;
    VEC(Attr *) contents;
    uint64_t size, alignment;
} Pool;

// POOL_COUNT for a root that is in none.
static PoolKind pool_kind(const Root *root) {
    if (root->function)
        return root->memory == MEMORY_PRIVATE ? POOL_ALLOCAS : POOL_COUNT;
    if (root->kind != ROOT_VARIABLE || root->space != SPACE_SHADER_PRIVATE)
        return POOL_COUNT;
    if (root_is_constant(root))
        return POOL_CONSTANTS;
    return root->memory == MEMORY_PRIVATE ? POOL_VARIABLES : POOL_COUNT;
}

static void add_to_pool(Roots *roots, Pool *pool, Root *root) {
    Context *ctx = roots->l->ctx;
    if (!pool->root) {
        pool->root = root_create(roots, ROOT_VARIABLE, NULL);
        pool->root->source = root->source;
        pool->root->memory = root->memory;
        pool->root->space = SPACE_SHADER_PRIVATE;
    }
    uint64_t alignment = root_alignment(roots, root);
    root->pool = pool->root;
    root->address = align_up(pool->size, alignment);
    if (root->address > pool->size)
        vec_push(roots->arena, &pool->contents,
                 const_undef(ctx, type_array(ctx, ctx->i8, root->address - pool->size)));
    const Symbol *global = value_as_symbol(root->base);
    vec_push(roots->arena, &pool->contents,
             global ? global->initializer : const_undef(ctx, root->declared));
    pool->size = root->address + root_size(roots, root);
    pool->alignment = MAX(pool->alignment, alignment);
}

static void finish_pool(Roots *roots, const Pool *pool, PoolKind kind) {
    Context *ctx = roots->l->ctx;
    if (!pool->root)
        return;
    Type **types = NEW_ARRAY(roots->arena, Type *, pool->contents.count);
    for (uint32_t i = 0; i < pool->contents.count; i++)
        types[i] = pool->contents.items[i]->type;
    Type *type = type_struct(ctx, pool->contents.count, types, true);
    Symbol *global = module_add(roots->l->module, OP_GLOBAL, STR(""), type, SPACE_SHADER_PRIVATE);
    global->initializer = kind == POOL_ALLOCAS ? const_undef(ctx, type)
                                               : const_aggregate(ctx, type, pool->contents.items);
    global->is_constant = kind == POOL_CONSTANTS;
    op_set_alignment(global->op, pool->alignment);
    pool->root->base = symbol_value(global);
    pool->root->declared = type;
}

static void fill_pools(Roots *roots, const Scope *scope, Pool *pools) {
    uint32_t counts[POOL_COUNT + 1] = {0};
    for (uint32_t i = 0; i < scope->escapes.count; i++)
        counts[pool_kind(scope->escapes.items[i].root)]++;
    for (uint32_t i = 0; i < scope->escapes.count; i++) {
        Root *root = scope->escapes.items[i].root;
        PoolKind kind = pool_kind(root);
        if (kind != POOL_COUNT && counts[kind] > MOST_UNPOOLED && !root->pool &&
            (!pools[kind].root || pools[kind].root->memory == root->memory))
            add_to_pool(roots, &pools[kind], root);
    }
}

static void list_pools_instead(Roots *roots, Scope *scope) {
    Escapes members = scope->escapes;
    *scope = (Scope){.tests_for_null = scope->tests_for_null};
    for (uint32_t i = 0; i < members.count; i++) {
        Root *root = members.items[i].root;
        escape_of(roots, scope, root->pool ? root->pool : root)->memories |=
            members.items[i].memories;
    }
}

// One kernel may leave the address of a constant in a buffer, for another to follow.
static void share_constants(Roots *roots, Scope *scopes, uint32_t count) {
    Scope all = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < scopes[i].escapes.count; k++) {
            Escape escape = scopes[i].escapes.items[k];
            if (pool_kind(escape.root) == POOL_CONSTANTS)
                escape_of(roots, &all, escape.root)->memories |= escape.memories;
        }
    }
    spend_on_roots(roots, NULL, (uint64_t)count * all.escapes.count);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; scopes[i].has_accesses && k < all.escapes.count; k++)
            *escape_of(roots, &scopes[i], all.escapes.items[k].root) = all.escapes.items[k];
}

void pool_escapes(Roots *roots, Scope *scopes, uint32_t count) {
    if (target_has(roots->l->target, DEVICE_ADDRESSES))
        share_constants(roots, scopes, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!scopes[i].has_accesses)
            continue;
        Pool pools[POOL_COUNT] = {0};
        fill_pools(roots, &scopes[i], pools);
        for (PoolKind kind = 0; kind < POOL_COUNT; kind++)
            finish_pool(roots, &pools[kind], kind);
    }
    for (uint32_t i = 0; i < count; i++)
        list_pools_instead(roots, &scopes[i]);
}

void move_uses_to_pools(Roots *roots) {
    for (uint32_t i = 0; i < roots->all.count; i++) {
        Root *root = roots->all.items[i];
        if (!root->pool)
            continue;
        for (uint32_t k = 0; k < root->uses.count; k++) {
            vec_push(roots->arena, &root->pool->uses, root->uses.items[k]);
            vec_last(&root->pool->uses).at.constant += (int64_t)root->address;
        }
        root->uses.count = 0;
    }
}
