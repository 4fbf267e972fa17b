// The body of a shader's function.
#include "lower/structure/structure.h"
#include "spirv/vulkan/shaders.h"
#include "target/scopes.h"

#include <spirv/unified1/GLSL.std.450.h>

// The specification's universal limit.
enum { MOST_CASES = 16383 };

typedef struct Body {
    Emitter *e;
    Construct **constructs; // by a block's index
    Label **labels;         // likewise
} Body;

static bool is_helper_flag(Emitter *e, Value *pointer) {
    const Symbol *symbol = value_as_symbol(pointer);
    const SpryVariable *variable = symbol ? use_variable(e, symbol)->reflected : NULL;
    return variable && variable->built_in == SpvBuiltInHelperInvocation;
}

static void emit_access_in_shader(Emitter *e, Op *op) {
    bool stores = op->code == OP_STORE;
    Id words[3] = {pointer_id(e, op_operand(op, stores))};
    uint32_t is_volatile = (op->flags & FLAG_VOLATILE) != 0;
    words[1 + stores] = SpvMemoryAccessVolatileMask;
    if (op->ordering) {
        emit_atomic(e, op, words[0]);
    } else if (stores) {
        words[1] = emit_value(e, op_operand(op, 0));
        emit_void(e, SpvOpStore, 2 + is_volatile, words);
    } else if (op->type == e->ctx->i1 && is_helper_flag(e, op_operand(op, 0))) {
        define_value(e, &op->value, emit_is_helper(e));
    } else {
        Id type =
            op->type->kind == TYPE_TARGET ? emit_opaque_type(e, op->type) : emit_type(e, op->type);
        Id id = emit(e, SpvOpLoad, type, 1 + is_volatile, words);
        define_value(e, &op->value, id);
        if (op->mode == ACCESS_NON_UNIFORM)
            mark_non_uniform(e, id);
    }
}

// Whether the operation may hand plain accesses to buffers and images on to another invocation.
static bool orders_device_memory(const Op *op) {
    if (op->code != OP_SPIRV)
        return MAX(op->ordering, op->failure_ordering) > ORDERING_MONOTONIC;
    if (!is_barrier_instruction(op->instruction))
        return false;
    uint32_t position = op->instruction == SpvOpMemoryBarrier ? 1 : 2;
    return value_as_constant(op_operand(op, position))->number &
           (SpvMemorySemanticsUniformMemoryMask | IMAGE_MEMORY);
}

static void note_stage_need(Emitter *e, const Op *op) {
    if (op->instruction >= SpvOpDPdx && op->instruction <= SpvOpFwidthCoarse)
        need_stage(e, SPRY_STAGE_FRAGMENT, "a derivative");
    if (op->instruction == SpvOpControlBarrier &&
        value_as_constant(op_operand(op, 0))->number != SpvScopeSubgroup)
        need_stage(e, SPRY_STAGE_COMPUTE, "a barrier for the work-group");
}

// Vulkan has one decoration against fusing and reassociating, so only both flags can do without it.
static bool forbids_rearranging(const Op *op) {
    uint16_t both = FLAG_CONTRACT | FLAG_REASSOC;
    if ((op->flags & both) == both)
        return false;
    return op_info(op)->shape == SHAPE_FLOAT_BINARY ||
           (op->code == OP_EXTENDED && op->instruction == GLSLstd450Fma);
}

static void emit_shader_op(Emitter *e, Op *op) {
    e->w.op = op;
    e->shaders->orders_device_memory |= orders_device_memory(op);
    if (op->code == OP_SPIRV)
        note_stage_need(e, op);
    if (emit_texel_access(e, op))
        return;
    if (op->code == OP_LOAD || op->code == OP_STORE || op->code == OP_ATOMICRMW ||
        op->code == OP_CMPXCHG) {
        emit_access_in_shader(e, op);
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpAccessChain) {
        emit_access_chain(e, op);
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpArrayLength) {
        Id block = pointer_id(e, op_operand(op, 0));
        define_value(e, &op->value,
                     emit(e, SpvOpArrayLength, emit_type(e, op->type), WORDS(block, 0)));
    } else if (op->code == OP_SPIRV && op->instruction == SpvOpIsHelperInvocationEXT) {
        define_value(e, &op->value, emit_is_helper(e));
    } else if (op->code != OP_CALL) {
        emit_op(e, op);
        if (forbids_rearranging(op))
            decorate(&e->w, emit_value(e, &op->value), SpvDecorationNoContraction, 0, NULL);
    } else if (!emit_image_call(e, op) && !emit_shader_call(e, op)) {
        emit_op(e, op);
    }
}

static Id follow(Body *body, const Edge *edge) {
    Label *label = label_of(body->e, body->labels, edge->target);
    if (label->last_from != body->e->label)
        label_add_incoming(body->e, label, edge);
    return label->id;
}

static void emit_merge(Body *body, const Block *block) {
    const Construct *construct = body->constructs[block->index];
    if (!construct)
        return;
    Id merge = label_of(body->e, body->labels, construct->merge)->id;
    if (construct->latch)
        emit_void(
            body->e, SpvOpLoopMerge,
            WORDS(merge, label_of(body->e, body->labels, construct->latch)->id, construct->hint));
    else
        emit_void(body->e, SpvOpSelectionMerge, WORDS(merge, construct->hint));
}

static void emit_branch(Body *body, const Op *op) {
    Emitter *e = body->e;
    if (op_edge_count(op) > MOST_CASES)
        fail_at(e->ctx, op, "this switch has more than %d cases, which is SPIR-V's limit",
                MOST_CASES);
    Id *words = NEW_ARRAY(e->local, Id, 3 * op_edge_count(op) + 1);
    uint32_t count = 0;
    if (op->operand_count)
        words[count++] = emit_value(e, op_operand(op, 0));
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        const Attr *label = op->code == OP_SWITCH && i ? op_edge(op, i)->label : NULL;
        for (uint32_t shift = 0; label && shift < type_scalar_bits(label->type); shift += 32)
            words[count++] = (uint32_t)(label->number >> shift);
        words[count++] = follow(body, op_edge(op, i));
    }
    emit_merge(body, op->block);
    emit_void(e,
              op->code == OP_SWITCH ? SpvOpSwitch
              : op->code == OP_BR   ? SpvOpBranch
                                    : SpvOpBranchConditional,
              count, words);
}

static bool kills(const Emitter *e, const Op *op) {
    return op && called_intrinsic(op) == INTRINSIC_spv_discard && !discard_demotes(e);
}

static void emit_terminator(Body *body, const Op *op) {
    Emitter *e = body->e;
    e->w.op = op;
    if (op->code == OP_UNREACHABLE)
        emit_void(e, kills(e, op->previous) ? SpvOpKill : SpvOpUnreachable, 0, NULL);
    else if (op->code != OP_RET)
        emit_branch(body, op);
    else if (op->operand_count)
        emit_void(e, SpvOpReturnValue, WORDS(emit_value(e, op_operand(op, 0))));
    else
        emit_void(e, SpvOpReturn, 0, NULL);
}

static void end_blocks_at_kills(Emitter *e, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        Op *op = block->first;
        while (op && !kills(e, op))
            op = op->next;
        if (!op)
            continue;
        Builder b = builder_before(function, op->next);
        build_split(&b);
        build_op(&b, OP_UNREACHABLE, e->ctx->void_type, NULL, 0, NULL);
    }
}

void shaders_add_function(Emitter *e, Symbol *function) {
    if (!discard_demotes(e) && function_may_call(function, INTRINSIC_spv_discard))
        end_blocks_at_kills(e, function);
    Structure structure = structure_function(e->local, function);
    Body body = {e, .constructs = structure.constructs};
    function_begin(e, function);
    body.labels = NEW_ARRAY(e->local, Label *, structure.order.count);
    FOR_EACH_LISTED_BLOCK (block, structure.order.items, structure.order.count) {
        label_begin(e, label_of(e, body.labels, block), block);
        for (Op *op = block->first; op->next; op = op->next)
            emit_shader_op(e, op);
        emit_terminator(&body, block->last);
    }
    function_end(e);
}
