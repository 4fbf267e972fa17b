// Finds the roots of each pointer and handle, and its offset as `constant + index * stride`.
//
// A phi or select has all its inputs' roots, and the largest stride that divides their strides and
// the distances between them. Once that is settled, the run-time parts are built as integers.
// If one of the inputs is a number, all become numbers.
#include "lower/logical/memory.h"

enum { MOST_ROOTS = 256, ROOTS_PER_OP = 16, WIDEST_VECTOR = 16, NARROWING_DEPTH = 3 };

static void set_root(Addresses *a, Address *address, Root *root) {
    address->roots = arena_copy(a->arena, &root, sizeof(Root *));
    address->root_count = 1;
}

static void set_number(Addresses *a, Address *address, uint8_t memories) {
    Root **roots = address->memories ? address->roots : NULL;
    *address = (Address){roots, 1, 1U << PART_NUMBER, memories};
    if (!roots)
        set_root(a, address, &a->roots->number);
}

void **address_slot(Addresses *a, const Value *value) {
    if (value->value_kind == VALUE_CONSTANT)
        return &map_slot(a->arena, &a->by_constant, KEY(value))->pointer;
    vec_extend_to(a->arena, &a->by_index, value->index + 1);
    return &a->by_index.items[value->index];
}

Address *address_of(Addresses *a, Value *value, const Op *user) {
    void **slot = address_slot(a, value);
    if (*slot)
        return *slot;
    Address *address = *slot = NEW(a->arena, Address);
    Attr *constant = value_as_constant(value);
    if (constant && !const_is_undefined(constant))
        set_root(a, address, root_of_constant(a->roots, constant, user));
    return address;
}

Value *address_part(Builder *b, const Address *address, Part part) {
    if (part == PART_ROOT && address->root_count == 1)
        return build_int(b, b->ctx->i32, address->roots[0]->id);
    return address->parts[part] ? address->parts[part] : build_zero(b, b->ctx->i32);
}

Value *build_scaled(Builder *b, Value *index, uint64_t factor, int64_t addend) {
    const Attr *known = index ? value_as(index, ATTR_INTEGER) : NULL;
    if (!index || known || !factor)
        return build_int(b, b->ctx->i32, (known ? known->number : 0) * factor + (uint64_t)addend);
    if (factor != 1)
        index = build_binary_int(b, OP_MUL, index, factor);
    return addend ? build_binary_int(b, OP_ADD, index, (uint64_t)addend) : index;
}

// The low 32 bits, where it can without the 64-bit arithmetic that not every device has.
static Value *low_word(Builder *b, Value *value, bool is_signed, uint32_t depth) {
    const Op *op = type_scalar_bits(value->type) > 32 && depth ? value_as_op(value) : NULL;
    if (op && (op->code == OP_SEXT || op->code == OP_ZEXT))
        return build_resize(b, op_operand(op, 0), b->ctx->i32, op->code == OP_SEXT);
    const Attr *amount =
        op && op->code == OP_SHL ? value_as(op_operand(op, 1), ATTR_INTEGER) : NULL;
    if ((amount && amount->number < 32) ||
        (op && (op->code <= OP_MUL || (op->code >= OP_AND && op->code <= OP_XOR)))) {
        Value *left = low_word(b, op_operand(op, 0), true, depth - 1);
        return build_binary(b, op->code, left, low_word(b, op_operand(op, 1), true, depth - 1));
    }
    return build_resize(b, value, b->ctx->i32, is_signed);
}

static Value *pinned(Addresses *a, Builder *b, Value *value) {
    if (value_as_constant(value))
        return value;
    Op *pin = build_op(b, OP_FREEZE, value->type, NULL, 1, &value);
    vec_push(a->roots->arena, &a->roots->pins, pin);
    return &pin->value;
}

static Value *pinned_word(Addresses *a, Builder *b, Value *value, bool is_signed) {
    return pinned(a, b, low_word(b, value, is_signed, NARROWING_DEPTH));
}

void remove_pins(Roots *roots, uint32_t kept) {
    while (roots->pins.count > kept) {
        Op *pin = vec_pop(&roots->pins);
        op_replace(roots->l->ctx, pin, op_operand(pin, 0));
    }
}

// In the functions below, `b` is null until the parts are to be built.
static void set_part(Addresses *a, Builder *b, Address *address, Part part, Value *value) {
    address->part_mask |= 1U << part;
    if (b)
        address->parts[part] = pinned_word(a, b, value, false);
}

static Value *add_to_number(Builder *b, Value *number, GepStep step) {
    if (!step.bytes)
        return number;
    if (!step.index)
        return build_binary_int(b, OP_ADD, number, (uint64_t)step.bytes);
    Value *bytes = build_resize(b, step.index, number->type, true);
    if (step.bytes != 1)
        bytes = build_binary_int(b, OP_MUL, bytes, (uint64_t)step.bytes);
    return build_binary(b, OP_ADD, number, bytes);
}

// `op` is a GEP, or a call that gives an element of a buffer.
static void add_step(Addresses *a, Builder *b, Address *address, GepStep step, const Op *op) {
    if (address->memories) {
        if (b)
            address->parts[PART_NUMBER] = add_to_number(b, address->parts[PART_NUMBER], step);
        return;
    }
    if (!step.index) {
        address->constant = (int64_t)((uint64_t)address->constant + (uint64_t)step.bytes);
        return;
    }
    uint64_t stride = (uint64_t)step.bytes;
    uint32_t shift = 0;
    for (uint32_t zeros = known_trailing_zeros(step.index); shift < zeros && stride < WIDEST_VECTOR;
         shift++)
        stride *= 2;
    uint64_t common = greatest_common_divisor(address->stride, stride);
    if (b) {
        Value *index = pinned_word(a, b, step.index, op->code == OP_GEP);
        if (value_as_op(index))
            value_as_op(index)->mode = op->code == OP_GEP && op->flags & FLAG_INBOUNDS
                                           ? PIN_OF_INBOUNDS_INDEX
                                           : PIN_OF_INDEX;
        index = build_scaled(b, shift ? build_binary_int(b, OP_ASHR, index, shift) : index,
                             stride / common, 0);
        if (address->stride)
            index = build_binary(
                b, OP_ADD, index,
                build_scaled(b, address->parts[PART_INDEX], address->stride / common, 0));
        address->parts[PART_INDEX] = index;
    }
    address->stride = common;
    address->part_mask |= 1U << PART_INDEX;
}

static void add_resource_index(Addresses *a, Builder *b, Address *address, const Op *call) {
    Type *handle = call_arg(call, 0)->type;
    Value *index = call_arg(call, 1);
    Context *ctx = a->roots->l->ctx;
    if (!type_is_integer(type_scalar(index->type)) || handle->kind != TYPE_TARGET ||
        handle->count != 1)
        fail_at(ctx, call, "this needs a buffer or image, and an integer index");
    if (type_is_shader_image(handle)) {
        for (uint32_t i = 0; i < MIN(type_lanes(index->type), 4U); i++)
            set_part(a, b, address, PART_X + i,
                     b && type_is_vector(index->type) ? build_extract(b, index, i) : index);
        return;
    }
    Type *contents = handle->members[0];
    Layout *layout = &a->function->module->layout;
    const Attr *known = value_as(index, ATTR_INTEGER);
    GepStep step = {0};
    if (contents->kind == TYPE_STRUCT && known && known->number < contents->count)
        step.bytes = (int64_t)packed_offset(layout, contents, (uint32_t)known->number);
    else if (contents->kind == TYPE_STRUCT || type_is_vector(index->type))
        fail_at(ctx, call, "this index selects nothing in %s", type_text(ctx, contents));
    else
        step.bytes = (int64_t)layout_size(layout, contents->kind == TYPE_ARRAY ? contents->element
                                                                               : contents);
    if (contents->kind != TYPE_STRUCT && known)
        step.bytes = (int64_t)((uint64_t)step.bytes * known->number);
    step.index = known || !step.bytes ? NULL : index;
    add_step(a, b, address, step, call);
}

static bool makes_handle(uint32_t id) {
    return id == INTRINSIC_spv_resource_handlefrombinding ||
           id == INTRINSIC_spv_resource_handlefromimplicitbinding;
}

static bool makes_counter(uint32_t id) {
    return id == INTRINSIC_spv_resource_counterhandlefrombinding ||
           id == INTRINSIC_spv_resource_counterhandlefromimplicitbinding;
}

bool derives_address(const Op *op) {
    uint32_t id = called_intrinsic(op);
    return is_reference(op->type) &&
           (op->code == OP_ALLOCA || op->code == OP_GEP || op->code == OP_SELECT ||
            op->code == OP_FREEZE || op_info(op)->shape == SHAPE_CAST || makes_handle(id) ||
            makes_counter(id) || id == INTRINSIC_spv_resource_getpointer ||
            id == INTRINSIC_spv_resource_getbasepointer);
}

static void derive_handle(Addresses *a, Builder *b, Address *address, Op *call) {
    const Root *counted = NULL;
    if (makes_counter(called_intrinsic(call))) {
        const Address *buffer = address_of(a, call_arg(call, 0), call);
        counted = buffer->root_count == 1 && buffer->roots[0]->handle ? buffer->roots[0] : NULL;
        *address = *buffer;
    }
    Root *root = counted || makes_handle(called_intrinsic(call))
                     ? root_of_resource(a->roots, call, counted)
                     : NULL;
    set_root(a, address,
             root ? root
                  : root_of_constant(a->roots, value_as_constant(op_operand(call, 0)), call));
    if (root && !counted && root->descriptor.is_array) {
        set_part(a, b, address, PART_ELEMENT, call_arg(call, 3));
        address->is_non_uniform = map_get(&a->non_uniform, KEY(call_arg(call, 3))).number;
    }
}

// A load is one only until trace_pointers has found that its memory cannot be promoted.
static void derive_number(Addresses *a, Builder *b, Address *address, const Op *op) {
    bool is_load = op->code == OP_LOAD;
    if (!address->memories)
        set_number(a, address,
                   is_load ? memories_of_space(op->type->number) : memories_of_conversion(a, op));
    if (b)
        address->parts[PART_NUMBER] = is_load ? build_poison(b, a->roots->number_type)
                                              : pinned(a, b, integer_to_number(a, b, op));
}

// A constant that holds addresses has become an alloca, but stays in its own memory.
static void note_memory_of_copy(const Address *address, const Op *cast) {
    uint64_t space = cast->type->number;
    if (value_defined_by(op_operand(cast, 0), OP_ALLOCA) &&
        (space == SPACE_GLOBAL || space == SPACE_CONSTANT))
        address->roots[0]->memory = space == SPACE_GLOBAL ? MEMORY_GLOBAL : MEMORY_CONSTANT;
}

// For all but a select.
static void derive(Addresses *a, Builder *b, Op *op) {
    Address *address = address_of(a, &op->value, op);
    uint32_t id = called_intrinsic(op);
    if (makes_handle(id) || makes_counter(id)) {
        derive_handle(a, b, address, op);
    } else if (op->code == OP_INTTOPTR || (op->code == OP_LOAD && type_is_pointer(op->type))) {
        derive_number(a, b, address, op);
    } else if (op->code == OP_ALLOCA || !derives_address(op)) {
        if (!address->root_count)
            set_root(a, address,
                     op->code == OP_ALLOCA ? root_of_alloca(a->roots, a->function, op)
                                           : root_create(a->roots, ROOT_UNKNOWN, &op->value));
    } else {
        *address = *address_of(a, op_operand(op, op->code == OP_CALL), op);
        GepWalk walk = {&a->function->module->layout, op->element_type};
        for (uint32_t i = 1; op->code == OP_GEP && i < op->operand_count; i++)
            add_step(a, b, address, gep_step(&walk, op_operand(op, i)), op);
        if (op->code == OP_GEP && op->mode == GEP_TO_MEMBER)
            address->member = (uint32_t)address->constant + 1;
        if (id == INTRINSIC_spv_resource_getpointer)
            add_resource_index(a, b, address, op);
        if (op->code == OP_ADDRSPACECAST)
            note_memory_of_copy(address, op);
    }
}

static uint64_t distance(int64_t a, int64_t b) {
    return a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
}

void spend_on_roots(Roots *roots, const Op *op, uint64_t cost) {
    Context *ctx = roots->l->ctx;
    if (ctx->op_budget <= cost)
        fail_at(ctx, op, "too many pointers lead to too many objects for Spry's limit");
    ctx->op_budget -= cost;
}

// Lists of roots never change, so addresses share them.
static void add_roots(Addresses *a, Address *all, const Address *one, const Op *op) {
    Context *ctx = a->roots->l->ctx;
    Root *roots[2 * MOST_ROOTS];
    uint32_t count = all->root_count;
    uint64_t visit = ++a->roots->visit_count;
    for (uint32_t i = 0; i < count; i++)
        (roots[i] = all->roots[i])->last_visit = visit;
    for (uint32_t i = 0; i < one->root_count; i++)
        if (one->roots[i]->last_visit != visit)
            roots[count++] = one->roots[i];
    if (count > MOST_ROOTS)
        fail_at(ctx, op, "this pointer may lead to more than %d objects", MOST_ROOTS);
    spend_on_roots(a->roots, op, count / ROOTS_PER_OP);
    if (count > all->root_count)
        all->roots = arena_copy(a->arena, roots, count * sizeof(Root *));
    all->root_count = count;
}

static uint8_t memories_of(const Address *address) {
    uint8_t memories = address->memories;
    for (uint32_t i = 0; i < address->root_count; i++)
        memories |= address->roots[i]->memory;
    return memories;
}

// As a number, a pointer can reach them all through one pool.
static bool are_too_many_variables(const Addresses *a, const Address *all, const Address *one) {
    if (!a->scope || all->root_count < MOST_KNOWN_VARIABLES)
        return false;
    for (uint32_t i = 0; i < all->root_count; i++)
        if (all->roots[i]->kind != ROOT_VARIABLE && all->roots[i]->kind != ROOT_NULL)
            return false;
    return one->roots[0]->kind == ROOT_VARIABLE;
}

void widen_address(Addresses *a, Address *all, const Address *one, const Op *op) {
    if (!one->root_count)
        return;
    if (all->memories || one->memories) {
        set_number(a, all, memories_of(all) | memories_of(one));
        return;
    }
    if (!all->root_count) {
        all->constant = one->constant;
        all->roots = one->roots;
        all->root_count = one->root_count;
    } else if (all->roots != one->roots && are_too_many_variables(a, all, one)) {
        set_number(a, all, memories_of(all) | memories_of(one));
        return;
    } else if (all->roots != one->roots) {
        add_roots(a, all, one, op);
    }
    all->stride = greatest_common_divisor(greatest_common_divisor(all->stride, one->stride),
                                          distance(all->constant, one->constant));
    all->part_mask |= one->part_mask | (all->stride ? 1U << PART_INDEX : 0);
    all->is_non_uniform = all->part_mask >> PART_ELEMENT & 1;
}

bool address_has_part(const Address *address, Part part) {
    return part == PART_ROOT ? address->root_count > 1 : address->part_mask >> part & 1;
}

Type *address_part_type(const Roots *roots, Part part) {
    return part == PART_NUMBER ? roots->number_type : roots->l->ctx->i32;
}

Value *part_within(Addresses *a, Builder *b, const Address *all, Value *pointer, Part part) {
    const Address *one = address_of(a, pointer, b->before);
    if (part == PART_NUMBER && !one->memories) {
        Op *conversion = build_op(b, OP_PTRTOINT, a->roots->number_type, NULL, 1, &pointer);
        conversion->mode = CONVERSION_KEEPS_TAG;
        return &conversion->value;
    }
    if (part != PART_INDEX || !one->root_count)
        return address_part(b, one, part);
    int64_t steps = (int64_t)(distance(one->constant, all->constant) / all->stride);
    return build_scaled(b, one->parts[PART_INDEX], one->stride / all->stride,
                        one->constant < all->constant ? -steps : steps);
}

static void widen_by(Addresses *a, Value *value, Value *source, const Op *user) {
    Address *from = address_of(a, source, user);
    widen_address(a, address_of(a, value, user), from, user);
}

void analyze_address(Addresses *a, Value *value) {
    const Argument *arg = value_as_argument(value);
    Op *op = value_as_op(value);
    if (arg)
        FOR_EACH_PREDECESSOR (edge, arg->block)
            widen_by(a, value, edge->args[arg->position].value, edge->from);
    else if (op->code != OP_SELECT)
        derive(a, NULL, op);
    else
        for (uint32_t i = 1; i <= 2; i++)
            widen_by(a, value, op_operand(op, i), op);
}

static void build_select_parts(Addresses *a, Builder *b, Op *op) {
    Address *all = address_of(a, &op->value, op);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (!address_has_part(all, part))
            continue;
        Value *if_true = part_within(a, b, all, op_operand(op, 1), part);
        Value *if_false = part_within(a, b, all, op_operand(op, 2), part);
        all->parts[part] = build_select(b, op_operand(op, 0), if_true, if_false);
    }
}

void build_address_parts(Addresses *a, Value *value) {
    const Argument *arg = value_as_argument(value);
    Op *op = value_as_op(value);
    Builder b = builder_before(a->function, arg ? arg->block->first : op);
    if (arg) {
        Address *all = address_of(a, value, NULL);
        for (Part part = 0; part < PART_COUNT; part++)
            if (address_has_part(all, part))
                all->parts[part] =
                    build_block_arg(&b, arg->block, address_part_type(a->roots, part));
    } else if (op->code == OP_SELECT) {
        build_select_parts(a, &b, op);
    } else {
        derive(a, &b, op);
    }
}

void pass_address_parts(Addresses *a, Argument *arg) {
    const Address *all = address_of(a, &arg->value, NULL);
    FOR_EACH_PREDECESSOR (edge, arg->block) {
        Builder b = builder_before(a->function, edge->from);
        Value *pointer = edge->args[arg->position].value;
        for (Part part = 0; part < PART_COUNT; part++)
            if (address_has_part(all, part))
                edge_add_arg(b.ctx, edge, part_within(a, &b, all, pointer, part));
    }
}
