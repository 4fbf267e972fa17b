// printf appends a record to a buffer, which the host prints after the launch. The buffer's first
// word counts the words that calls have asked for. A record is the id of its format, then the
// arguments. A string among those is an id too.
//
//   call @printf("%d\n", i32 %n)   =>   %at = atomicrmw add ptr %buffer, i32 2
//                                       if it fits: store the format's id, and %n
#include "ir/analysis/gep.h"
#include "ir/analysis/reach.h"
#include "ir/rewrite/control_flow.h"
#include "lower/kernels/kernels.h"

typedef struct Printer {
    Interfaces *in;
    Symbol *buffer; // null with device addresses
    StrMap ids;
    Reach strings; // the globals that a pointer may lead to, where that is not known
    bool has_strings;
    VEC(Value *) words; // of the current record
} Printer;

static bool is_printf(const Op *op) {
    return op->code == OP_EXTENDED_ACCESS && op->instruction == OpenCLstd_Printf;
}

// Says whether the pointer is known to be null, or to lead into a constant string.
static bool read_string(Layout *layout, Value *pointer, Str *text) {
    uint64_t offset = 0;
    for (const Op *op; (op = value_as_op(pointer)); pointer = op_operand(op, 0))
        if (op->code == OP_GEP ? !gep_add_offset(layout, op, &offset)
                               : op->code != OP_ADDRSPACECAST)
            return false;
    if (value_as(pointer, ATTR_ZERO)) {
        *text = STR("(null)");
        return true;
    }
    const Symbol *global = value_as_symbol(pointer);
    const Attr *bytes = global && global->is_constant ? global->initializer : NULL;
    if (!bytes || bytes->type->kind != TYPE_ARRAY || bytes->type->element != layout->ctx->i8 ||
        offset >= bytes->type->number || !(bytes->code == ATTR_DATA || const_is_zero(bytes)))
        return false;
    Str rest = STR("");
    if (bytes->code == ATTR_DATA)
        rest = (Str){bytes->bytes + offset, bytes->count - offset};
    *text = str_take_until(&rest, '\0');
    return true;
}

static Value *string_id(Printer *p, Builder *b, PrintfString string) {
    Text key = {.arena = p->in->arena};
    text_put_str(&key, string.text);
    text_put_char(&key, '\0');
    text_put_str(&key, (Str){(const char *)string.sizes, string.count * sizeof *string.sizes});
    MapValue *id = strmap_slot(p->in->arena, &p->ids, text_str(&key));
    if (!id->number) {
        vec_push(p->in->l->arena, &p->in->program->strings, string);
        id->number = p->in->program->strings.count;
    }
    return build_int(b, b->ctx->i32, id->number - 1);
}

static void list_strings(Printer *p) {
    p->has_strings = true;
    for (uint32_t i = 0; i < p->in->functions.count; i++)
        FOR_EACH_BLOCK (block, function_body(p->in->functions.items[i]))
            FOR_EACH_OP (op, block) {
                for (uint32_t k = 0; !is_printf(op) && k < op->operand_count; k++)
                    reach_value(&p->strings, op_operand(op, k));
                for (uint32_t e = 0; e < op_edge_count(op); e++)
                    for (uint32_t k = 0; k < op_edge(op, e)->arg_count; k++)
                        reach_value(&p->strings, op_edge(op, e)->args[k].value);
            }
    for (uint32_t i = 0; i < p->strings.symbols.count; i++)
        if (!symbol_is_function(p->strings.symbols.items[i]))
            reach_inside(&p->strings, p->strings.symbols.items[i]);
}

// As opposed to one that leads to a single object for sure.
static bool may_be_chosen(Value *pointer) {
    while (value_defined_by(pointer, OP_GEP) || value_defined_by(pointer, OP_ADDRSPACECAST))
        pointer = op_operand(value_as_op(pointer), 0);
    const Argument *arg = value_as_argument(pointer);
    if (arg)
        return arg->block->previous || !arg->block->region->op->symbol->entry_point;
    return value_as_op(pointer) && !value_defined_by(pointer, OP_ALLOCA);
}

// A pointer that is chosen at run time is compared with each string that it may be.
static Value *id_of_text(Printer *p, Builder *b, Value *pointer, PrintfString string) {
    Layout *layout = &b->function->module->layout;
    if (read_string(layout, pointer, &string.text))
        return string_id(p, b, string);
    if (!p->has_strings)
        list_strings(p);
    string.text = STR("(not a string literal)");
    Value *unknown = string_id(p, b, string), *id = unknown;
    for (uint32_t i = 0; i < p->strings.symbols.count; i++) {
        Value *start = symbol_value(p->strings.symbols.items[i]);
        if (!read_string(layout, start, &string.text))
            continue;
        start = build_cast(b, OP_ADDRSPACECAST, start, pointer->type);
        Value *is_it = build_compare(b, ICMP_EQ, pointer, start);
        id = build_select(b, is_it, string_id(p, b, string), id);
    }
    if (id == unknown || !may_be_chosen(pointer))
        fail_at(b->ctx, b->before, "on Vulkan, printf takes only whole strings that are constant");
    return id;
}

// A vector of three has the size of four.
static void add_words(Printer *p, Builder *b, Value *value) {
    Context *ctx = b->ctx;
    Layout *layout = &b->function->module->layout;
    if (type_is_pointer(value->type))
        value =
            build_cast(b, OP_PTRTOINT, value, type_integer(ctx, p->in->l->target->pointer_bits));
    uint32_t bits = type_scalar_bits(value->type), lanes = type_lanes(value->type);
    if (bits < 8 || bits > 64 || value->type->traits & (HAS_ODD_INTEGER | HAS_ODD_FLOAT))
        fail_at(ctx, b->before, "printf cannot print %s", type_text(ctx, value->type));
    uint64_t count =
        (next_power_of_two(lanes) * layout_size(layout, type_scalar(value->type)) + 3) / 4;
    uint32_t first = p->words.count;
    for (uint64_t i = 0; i < count; i++)
        vec_push(p->in->arena, &p->words, build_zero(b, ctx->i32));
    for (uint32_t lane = 0; lane < lanes; lane++) {
        Value *part = build_lane(b, value, lane);
        Value **word = &p->words.items[first + lane * bits / 32];
        if (bits == 64) {
            Value *pair = build_cast(b, OP_BITCAST, part, type_vector(ctx, ctx->i32, 2));
            word[0] = build_extract(b, pair, 0);
            word[1] = build_extract(b, pair, 1);
            continue;
        }
        part = build_resize(b, build_cast(b, OP_BITCAST, part, type_integer(ctx, bits)), ctx->i32,
                            false);
        uint32_t shift = lane * bits % 32;
        *word =
            shift ? build_binary(b, OP_OR, *word, build_binary_int(b, OP_SHL, part, shift)) : part;
    }
}

static void build_record(Printer *p, Builder *b, const Op *call) {
    uint32_t count = call->operand_count - 1;
    uint32_t *sizes = NEW_ARRAY(p->in->l->arena, uint32_t, count);
    Str format = STR("");
    bool is_known = read_string(&b->function->module->layout, op_operand(call, 0), &format);
    p->words.count = 0;
    vec_push(p->in->arena, &p->words, NULL);
    for (uint32_t i = 0; i < count; i++) {
        Value *arg = op_operand(call, i + 1);
        uint32_t first = p->words.count;
        if ((take_conversion(&format) == 's' || !is_known) && type_is_pointer(arg->type))
            arg = id_of_text(p, b, arg, (PrintfString){0});
        add_words(p, b, arg);
        sizes[i] = (p->words.count - first) * WORD_BYTES;
    }
    p->words.items[0] =
        id_of_text(p, b, op_operand(call, 0), (PrintfString){.count = count, .sizes = sizes});
}

static Value *buffer_start(Printer *p, Builder *b) {
    if (p->buffer)
        return symbol_value(p->buffer);
    Value *address = launch_value(p->in, b->function, SPRY_SUPPLY_PRINTF_BUFFER);
    return build_cast(b, OP_INTTOPTR, address, b->ctx->pointers[SPACE_GLOBAL]);
}

static Value *reserve_words(Builder *b, Value *buffer, uint32_t count) {
    Op *op = op_create(b->ctx, OP_ATOMICRMW, b->ctx->i32,
                       LIST(Value *, buffer, build_int(b, b->ctx->i32, count)));
    op->mode = ATOMIC_ADD;
    op->ordering = ORDERING_MONOTONIC;
    op_set_alignment(op, WORD_BYTES);
    return &build_insert(b, op)->value;
}

static void store_word(Builder *b, Value *word, Value *record, uint32_t position) {
    build_store(b, word, build_byte_offset(b, record, WORD_BYTES * (1 + position)), WORD_BYTES);
}

// The first record that does not fit still gets its id, so that the host knows where to stop.
static void lower_call(Printer *p, Symbol *function, Op *call) {
    Builder b = builder_before(function, call);
    Context *ctx = b.ctx;
    build_record(p, &b, call);
    uint32_t room = p->in->l->target->printf_buffer_bytes / WORD_BYTES - 1, count = p->words.count;
    Value *buffer = buffer_start(p, &b), *failure = build_signed(&b, ctx->i32, -1);
    Value *at = reserve_words(&b, buffer, count);
    Value *record = build_offset(&b, buffer, ctx->i32, at);
    Block *rest = build_split(&b);
    Block *outer = condition_begin(
        &b, build_compare(&b, ICMP_ULT, at, build_int(&b, ctx->i32, room)), failure);
    store_word(&b, p->words.items[0], record, 0);
    Value *end = build_binary_int(&b, OP_ADD, at, count);
    Block *inner = condition_begin(
        &b, build_compare(&b, ICMP_ULE, end, build_int(&b, ctx->i32, room)), failure);
    for (uint32_t i = 1; i < count; i++)
        store_word(&b, p->words.items[i], record, i);
    Value *status = condition_end(&b, outer, condition_end(&b, inner, build_zero(&b, ctx->i32)));
    build_branch(&b, rest, 0, NULL);
    op_replace(ctx, call, status);
}

static void add_buffer(Printer *p, const Op *call) {
    Interfaces *in = p->in;
    SpryArgument **argument = &in->launch_values[SPRY_SUPPLY_PRINTF_BUFFER];
    if (in->has_addresses) {
        launch_value(in, NULL, SPRY_SUPPLY_PRINTF_BUFFER);
    } else {
        *argument =
            add_argument(in, NULL,
                         (SpryArgument){SPRY_SUPPLY_PRINTF_BUFFER, SPRY_PLACE_DESCRIPTOR,
                                        NO_ORDINAL, SPRY_DESCRIPTOR_STORAGE_BUFFER, in->data_set});
        p->buffer = add_bound_global(in, *argument, SPACE_GLOBAL, call);
        bound_global(in->l->module, p->buffer)->may_alias = false;
    }
    (*argument)->number = in->l->target->printf_buffer_bytes;
}

void lower_printf_calls(Interfaces *in) {
    Printer p = {in, .strings = {in->arena}};
    for (uint32_t i = 0; i < in->functions.count; i++) {
        Symbol *function = in->functions.items[i];
        if (!function_has_op(function, OP_EXTENDED_ACCESS))
            continue;
        Ops calls = {0};
        FOR_EACH_BLOCK (block, function_body(function))
            FOR_EACH_OP (op, block)
                if (is_printf(op))
                    vec_push(in->arena, &calls, op);
        if (calls.count && !in->launch_values[SPRY_SUPPLY_PRINTF_BUFFER])
            add_buffer(&p, calls.items[0]);
        // Backwards, so that no operation is moved by more than one split of its block.
        while (calls.count)
            lower_call(&p, function, vec_pop(&calls));
        remove_dead_code(function, NULL);
    }
}
