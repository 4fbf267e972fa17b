// Gives target types to the images, samplers, events, pipes and queues that a front end passes as
// plain pointers, as clang 15 and 16 do, and an access to the images whose types have none.
//
// Values that calls, phis, selects and stack slots connect form a class. Kernel metadata, the
// names of builtins and llvm.spv.assign.type say which classes are handles. Where a handle meets an
// operation that needs a pointer, or the other way round, its bits pass through memory.
//
//   define void @k(ptr addrspace(1) %i)   =>   define void @k(target("spirv.Image", ...) %i)
//     call @get_image_width(%i)                  call @get_image_width(%i)
#include "intrinsics/intrinsics.h"
#include "ir/metadata.h"
#include "lower/builtins/mangling.h"
#include "lower/lower.h"
#include "target/handles.h"

// ---- What declarations and metadata say

// The handles of a builtin that its mangled name, if it has one, does not show.
typedef struct Hidden {
    char prefix[28];
    uint8_t result, first, second; // HandleKind
} Hidden;

static const Hidden hidden_handles[] = {
    {"__translate_sampler_init", HANDLE_SAMPLER, 0, 0},
    {"async_work_group_", HANDLE_EVENT, 0, 0},
    {"__spirv_GroupAsyncCopy", HANDLE_EVENT, 0, 0},
    {"create_user_event", HANDLE_DEVICE_EVENT, 0, 0},
    {"__spirv_CreateUserEvent", HANDLE_DEVICE_EVENT, 0, 0},
    {"get_default_queue", HANDLE_QUEUE, 0, 0},
    {"__spirv_GetDefaultQueue", HANDLE_QUEUE, 0, 0},
    {"__spirv_Reserve", HANDLE_RESERVE_ID, 0, 0},
    {"__spirv_GroupReserve", HANDLE_RESERVE_ID, 0, 0},
    {"__enqueue_kernel_", 0, HANDLE_QUEUE, 0},
    {"__read_pipe_4", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
    {"__write_pipe_4", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
    {"__read_pipe_2", 0, HANDLE_PIPE, 0},
    {"__write_pipe_2", 0, HANDLE_PIPE, 0},
    {"__get_pipe_", 0, HANDLE_PIPE, 0},
    {"__reserve_read_pipe", HANDLE_RESERVE_ID, HANDLE_PIPE, 0},
    {"__reserve_write_pipe", HANDLE_RESERVE_ID, HANDLE_PIPE, 0},
    {"__work_group_reserve_", HANDLE_RESERVE_ID, HANDLE_PIPE, 0},
    {"__sub_group_reserve_", HANDLE_RESERVE_ID, HANDLE_PIPE, 0},
    {"__commit_read_pipe", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
    {"__commit_write_pipe", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
    {"__work_group_commit_", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
    {"__sub_group_commit_", 0, HANDLE_PIPE, HANDLE_RESERVE_ID},
};

// The handle that the result and each parameter are, or null.
typedef struct Handles {
    Type *result, *params[MANGLED_PARAM_LIMIT];
} Handles;

static void add_hidden_handles(Context *ctx, Str name, Handles *out) {
    for (const Hidden *row = hidden_handles; row < hidden_handles + COUNT_OF(hidden_handles);
         row++) {
        if (!str_starts_with(name, row->prefix))
            continue;
        Access access =
            str_contains(name, "write") || str_ends_with(name, "_wo") ? ACCESS_WRITE : ACCESS_READ;
        out->result = row->result ? handle_type(ctx, row->result, access) : NULL;
        out->params[0] = row->first ? handle_type(ctx, row->first, access) : out->params[0];
        out->params[1] = row->second ? handle_type(ctx, row->second, access) : out->params[1];
        return;
    }
}

static void add_mangled_handles(Context *ctx, const Symbol *function, Handles *out) {
    Demangled name;
    Str text = symbol_name(function);
    if ((!str_contains(text, "ocl_") && !str_contains(text, "__spirv_")) ||
        !demangle(ctx, text, &name) || name.count != function->value_type->count)
        return;
    for (uint32_t i = 0; i < name.count; i++)
        if (name.params[i].type && handle_kind(name.params[i].type))
            out->params[i] = name.params[i].type;
    const Type *image = out->params[0];
    if (!image || handle_kind(image) != HANDLE_IMAGE)
        return;
    if (str_starts_with(name.name, "__spirv_SampledImage"))
        out->result = sampled_image_type(ctx, image);
}

// SPIR 1.2 passes a sampler as an integer.
static bool stands_for(const Type *type, const Type *handle) {
    return handle && (type_is_pointer(type) || (type_is_integer(type) && type->number == 32 &&
                                                handle_kind(handle) == HANDLE_SAMPLER));
}

// False if there is none that the function's type does not show already.
static bool find_named_handles(Context *ctx, const Symbol *function, Handles *out) {
    const Type *type = function->value_type;
    if (function->is_intrinsic || !(type->traits & (HAS_POINTER | HAS_HANDLE)))
        return false;
    *out = (Handles){0};
    add_mangled_handles(ctx, function, out);
    if (!function_is_defined(function))
        add_hidden_handles(ctx, unmangled_name(symbol_name(function)), out);
    if (!stands_for(type->element, out->result))
        out->result = NULL;
    bool has_any = out->result;
    for (uint32_t i = 0; i < MANGLED_PARAM_LIMIT; i++) {
        if (i >= type->count || !stands_for(type->members[i], out->params[i]))
            out->params[i] = NULL;
        has_any |= out->params[i] != NULL;
    }
    return has_any;
}

static Str kernel_note(const Symbol *kernel, const char *name, uint32_t position) {
    return attr_str(tuple_item(op_attachment(kernel->op, name), position));
}

static bool lacks_access(const Type *type) {
    return handle_kind(type) == HANDLE_IMAGE && type_target_numbers(type)->count <= IMAGE_ACCESS;
}

static bool assigns_type_to_pointer(const Symbol *function) {
    return function && function->intrinsic == INTRINSIC_spv_assign_type &&
           type_is_pointer(function->value_type->members[0]);
}

// The handle that a call to llvm.spv.assign.type says its pointer is, or null.
static Type *assigned_handle(const Op *op) {
    if (op->code != OP_CALL || !assigns_type_to_pointer(call_callee(op)))
        return NULL;
    const Attr *wrapper = value_as(call_arg(op, 1), ATTR_METADATA);
    const Attr *sample = wrapper ? wrapper->items[0] : NULL;
    sample = tuple_count(sample) ? sample->items[0] : sample;
    return sample && sample->type && handle_kind(sample->type) ? sample->type : NULL;
}

static Type *kernel_handle(Context *ctx, const Symbol *kernel, uint32_t position) {
    Type *type = kernel->value_type->members[position];
    if (kernel->convention != CONVENTION_SPIR_KERNEL ||
        (!type_is_pointer(type) && type != ctx->i32 && !lacks_access(type)))
        return NULL;
    Str qualifier = kernel_note(kernel, "!kernel_arg_access_qual", position);
    Access access = str_is(qualifier, "write_only")   ? ACCESS_WRITE
                    : str_is(qualifier, "read_write") ? ACCESS_READ_WRITE
                                                      : ACCESS_READ;
    if (lacks_access(type))
        return access == ACCESS_READ ? NULL : image_with_access(ctx, type, access);
    Str name = kernel_note(kernel, "!kernel_arg_base_type", position);
    if (!name.length)
        name = kernel_note(kernel, "!kernel_arg_type", position);
    Type *handle = NULL;
    if (str_contains(kernel_note(kernel, "!kernel_arg_type_qual", position), "pipe"))
        handle = handle_type(ctx, HANDLE_PIPE, access);
    else if (str_ends_with(name, "_t"))
        handle = handle_type_from_opencl(ctx, name, access);
    return stands_for(type, handle) ? handle : NULL;
}

static bool is_from_clang_without_handles(const Module *module) {
    Str producer = attr_str(tuple_item(tuple_item(op_attachment(module->op, "!llvm.ident"), 0), 0));
    return str_contains(producer, "clang version 15.") ||
           str_contains(producer, "clang version 16.");
}

bool has_handles_as_pointers(const Lowering *l) {
    // Bitcode keeps a kernel's metadata with its body.
    bool suspects_kernels = is_from_clang_without_handles(l->module);
    FOR_EACH_SYMBOL (function, l->module) {
        Handles handles;
        if (!symbol_is_function(function))
            continue;
        if (assigns_type_to_pointer(function) || find_named_handles(l->ctx, function, &handles))
            return true;
        if (function->convention != CONVENTION_SPIR_KERNEL)
            continue;
        if (function->pending_body && suspects_kernels)
            return true;
        for (uint32_t i = 0; i < function->value_type->count; i++)
            if (lacks_access(function->value_type->members[i]) ||
                (function->op->attachments && kernel_handle(l->ctx, function, i)))
                return true;
    }
    return false;
}

// ---- Classes

typedef struct Node {
    struct Node *parent;
    Type *handle;   // of a class's root
    Type *original; // of a value
} Node;

typedef struct Recovery {
    Context *ctx;
    Arena *arena;
    Map nodes;      // from a value, or from a stack slot's op and 1
    Map signatures; // from a function to its nodes: the result's, and then each parameter's
    bool has_integer_samplers;
} Recovery;

static Node *root_of(Node *node) {
    for (; node->parent; node = node->parent)
        if (node->parent->parent)
            node->parent = node->parent->parent;
    return node;
}

// Two different handles stay apart. Either node may be null.
static void unite(Node *a, Node *b) {
    if (!a || !b || (a = root_of(a)) == (b = root_of(b)) ||
        (a->handle && b->handle && a->handle != b->handle))
        return;
    b->parent = a;
    a->handle = a->handle ? a->handle : b->handle;
}

static Type *type_of(Node *node, Type *otherwise) {
    return node && root_of(node)->handle ? root_of(node)->handle : otherwise;
}

static bool may_be_handle(const Recovery *r, const Type *type) {
    return type_is_pointer(type) || lacks_access(type) ||
           (r->has_integer_samplers && type == r->ctx->i32);
}

static Node *node_for(Recovery *r, uint64_t key, Type *type) {
    MapValue *slot = map_slot(r->arena, &r->nodes, key);
    if (!slot->pointer)
        slot->pointer = arena_copy(r->arena, &(Node){.original = type}, sizeof(Node));
    return slot->pointer;
}

// The node for the contents of the stack slot that the address is in, or null.
static Node *slot_node(Recovery *r, Value *address, const Type *accessed) {
    Op *op = value_as_op(address);
    for (int steps = 0; op && steps < 8 && (op->code == OP_GEP || op->code == OP_ADDRSPACECAST);
         steps++)
        op = value_as_op(op_operand(op, 0));
    if (!op || op->code != OP_ALLOCA || !may_be_handle(r, accessed) ||
        type_innermost(op->element_type) != accessed)
        return NULL;
    return node_for(r, KEY(op) + 1, NULL);
}

static Node *signature_nodes(Recovery *r, const Symbol *function) {
    MapValue *slot = map_slot(r->arena, &r->signatures, KEY(function));
    if (!slot->pointer) {
        Node *nodes = slot->pointer = NEW_ARRAY(r->arena, Node, function->value_type->count + 1);
        nodes->original = function->value_type;
    }
    return slot->pointer;
}

// The callee of a call whose types follow the callee's, or null.
static Symbol *plain_callee(Recovery *r, const Op *op) {
    Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return callee && !callee->is_intrinsic &&
                   signature_nodes(r, callee)->original == op->function_type
               ? callee
               : NULL;
}

// Null for a value whose type cannot change.
static Node *value_node(Recovery *r, Value *value) {
    if (value_as_constant(value) || !may_be_handle(r, value->type))
        return NULL;
    const Op *op = value_as_op(value);
    bool can_change = !op || op->code == OP_SELECT || plain_callee(r, op) ||
                      (op->code == OP_LOAD && !op->ordering &&
                       (type_is_pointer(op->type) || slot_node(r, op_operand(op, 0), op->type)));
    return can_change ? node_for(r, KEY(value), value->type) : NULL;
}

static void connect_call(Recovery *r, Op *call, const Symbol *callee) {
    Node *nodes = signature_nodes(r, callee);
    bool is_defined = function_is_defined(callee);
    // A declaration's other integers would only join values that have nothing in common.
    for (uint32_t i = 0; i <= call->function_type->count; i++) {
        Value *value = i ? call_arg(call, i - 1) : &call->value;
        if (is_defined || root_of(&nodes[i])->handle || !type_is_integer(value->type))
            unite(value_node(r, value), &nodes[i]);
    }
}

static void connect_op(Recovery *r, const Symbol *function, Op *op) {
    const Symbol *callee = plain_callee(r, op);
    if (callee) {
        connect_call(r, op, callee);
    } else if (assigned_handle(op)) {
        Node *node = value_node(r, call_arg(op, 0));
        if (node && !root_of(node)->handle)
            root_of(node)->handle = assigned_handle(op);
        op_erase(r->ctx, op);
        return;
    } else if (op->code == OP_LOAD) {
        unite(value_node(r, &op->value), slot_node(r, op_operand(op, 0), op->type));
    } else if (op->code == OP_STORE) {
        unite(value_node(r, op_operand(op, 0)),
              slot_node(r, op_operand(op, 1), op_operand(op, 0)->type));
    } else if (op->code == OP_SELECT) {
        unite(value_node(r, &op->value), value_node(r, op_operand(op, 1)));
        unite(value_node(r, &op->value), value_node(r, op_operand(op, 2)));
    } else if (op->code == OP_RET && op->operand_count) {
        unite(value_node(r, op_operand(op, 0)), signature_nodes(r, function));
    }
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        const Edge *edge = op_edge(op, i);
        for (uint32_t k = 0; k < edge->arg_count; k++)
            unite(value_node(r, &edge->target->args[k]->value), value_node(r, edge->args[k].value));
    }
}

static bool names_no_access(Str name) {
    return str_contains(name, "ocl_image") && !str_contains(name, "_ro") &&
           !str_contains(name, "_wo") && !str_contains(name, "_rw");
}

// SPIR 1.2's names do not give an image's access, so they count last.
static void seed(Recovery *r, const Symbol *function, bool is_last_resort) {
    Node *nodes = signature_nodes(r, function);
    const Type *type = function->value_type;
    Handles named;
    if (!find_named_handles(r->ctx, function, &named))
        named = (Handles){0};
    bool is_vague = !is_last_resort && names_no_access(symbol_name(function));
    for (uint32_t i = 0; i <= type->count; i++) {
        Type *handle = i ? kernel_handle(r->ctx, function, i - 1) : named.result;
        if (!handle && i && i <= MANGLED_PARAM_LIMIT)
            handle = named.params[i - 1];
        if (!handle || root_of(&nodes[i])->handle ||
            (is_vague && handle_kind(handle) == HANDLE_IMAGE))
            continue;
        if (is_last_resort && str_starts_with(unmangled_name(symbol_name(function)), "write_image"))
            handle = image_with_access(r->ctx, handle, ACCESS_WRITE);
        root_of(&nodes[i])->handle = handle;
        r->has_integer_samplers |= i && type_is_integer(type->members[i - 1]);
    }
}

static void connect_parameters(Recovery *r, const Symbol *function) {
    const Block *entry = function_body(function)->first;
    for (uint32_t i = 0; entry && i < entry->arg_count; i++)
        unite(value_node(r, &entry->args[i]->value), &signature_nodes(r, function)[i + 1]);
}

static void connect_function(Recovery *r, const Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            connect_op(r, function, op);
}

// ---- Rewriting

static Node *known_node(const Recovery *r, const Value *value) {
    return map_get(&r->nodes, KEY(value)).pointer;
}

static Type *with_type_innermost(Context *ctx, const Type *type, Type *element) {
    return type->kind != TYPE_ARRAY
               ? element
               : type_array(ctx, with_type_innermost(ctx, type->element, element), type->number);
}

static void retype_signature(Recovery *r, Symbol *function) {
    const Type *old = function->value_type;
    Node *nodes = signature_nodes(r, function);
    Type **params = NEW_ARRAY(r->arena, Type *, old->count);
    for (uint32_t i = 0; i < old->count; i++)
        params[i] = type_of(&nodes[i + 1], old->members[i]);
    function->value_type = type_function(r->ctx, type_of(nodes, old->element), old->count, params,
                                         old->flags & TYPE_IS_VARARG);
}

static void retype_values(Recovery *r, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++) {
            Argument *arg = block->args[i];
            arg->type = block->previous ? type_of(known_node(r, &arg->value), arg->type)
                                        : function->value_type->members[i];
        }
        FOR_EACH_OP (op, block) {
            const Symbol *callee = plain_callee(r, op);
            op->type =
                callee ? callee->value_type->element : type_of(known_node(r, &op->value), op->type);
            Type *contents = op->code == OP_ALLOCA
                                 ? type_of(map_get(&r->nodes, KEY(op) + 1).pointer, NULL)
                                 : NULL;
            if (contents) {
                op->element_type = with_type_innermost(r->ctx, op->element_type, contents);
                op->alignment = 0;
            }
        }
    }
}

static Value *convert(Builder *b, Value *value, Type *type) {
    const Attr *constant = value_as_constant(value);
    if (type_is_integer(value->type)) {
        Type *maker = type_function(b->ctx, type, 1, &value->type, false);
        Str name = STR("_Z31__translate_sampler_initializeri");
        return &build_call(b, module_declare(b->function->module, name, maker), 1, &value)->value;
    }
    if (constant && (const_is_zero(constant) || const_is_undefined(constant)))
        return build_zero(b, type);
    Value *slot = build_alloca(b, type->kind == TYPE_TARGET ? type : value->type, 0);
    build_store(b, value, slot, 0);
    return &build_load(b, type, slot, 0)->value;
}

static void mend_use(Symbol *function, Op *user, Use *use, Type *type) {
    if (use->value->type == type)
        return;
    Builder b = builder_before(function, user);
    use_set(use, convert(&b, use->value, type));
}

static Type *needed_type(Recovery *r, const Symbol *function, const Op *op, uint32_t position) {
    Value *operand = op_operand(op, position);
    const Symbol *callee = plain_callee(r, op);
    if (callee && position && position <= callee->value_type->count)
        return callee->value_type->members[position - 1];
    if (op->code == OP_RET)
        return function->value_type->element;
    if (op->code == OP_SELECT && position)
        return op->type;
    if (op->code == OP_STORE && position == 0 && !op->ordering) {
        const Op *slot = value_defined_by(op_operand(op, 1), OP_ALLOCA);
        bool holds_handle = slot && map_get(&r->nodes, KEY(slot) + 1).pointer &&
                            slot->element_type->kind == TYPE_TARGET;
        return holds_handle && may_be_handle(r, operand->type) ? slot->element_type : operand->type;
    }
    const Node *node = op->code == OP_DEBUG ? NULL : known_node(r, operand);
    return node ? node->original : operand->type;
}

static void mend_op(Recovery *r, Symbol *function, Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        mend_use(function, op, &op->operands[i], needed_type(r, function, op, i));
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        for (uint32_t k = 0; k < edge->arg_count; k++)
            mend_use(function, op, &edge->args[k], edge->target->args[k]->type);
    }
    const Symbol *callee = plain_callee(r, op);
    if (callee)
        op->function_type = callee->value_type;
}

void recover_handles(Lowering *l) {
    Recovery r = {.ctx = l->ctx, .arena = arena_open(l->ctx->host)};
    VEC(Symbol *) functions = {0};
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol_is_function(symbol) && !symbol->is_intrinsic)
            vec_push(r.arena, &functions, symbol);
    Symbol **first = functions.items, **end = first + functions.count;
    for (Symbol **f = first; f < end; f++)
        seed(&r, *f, false);
    for (Symbol **f = first; f < end; f++)
        connect_parameters(&r, *f);
    for (Symbol **f = first; f < end; f++)
        connect_function(&r, *f);
    for (Symbol **f = first; f < end; f++)
        seed(&r, *f, true);
    for (Symbol **f = first; f < end; f++)
        retype_signature(&r, *f);
    for (Symbol **f = first; f < end; f++) {
        retype_values(&r, *f);
        (*f)->traits |= HAS_HANDLE;
        FOR_EACH_BLOCK (block, function_body(*f))
            FOR_EACH_OP (op, block)
                mend_op(&r, *f, op);
    }
    arena_close(r.arena);
}
