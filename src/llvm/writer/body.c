// Writes the blocks and instructions of a function. The arguments of blocks become phis.
#include "llvm/writer/writer.h"

#include <inttypes.h>

// Whether it could be the name of a block or of a computed constant.
static bool is_reserved(Str name) {
    uint64_t number;
    return (str_take_prefix(&name, "bb") || str_take_prefix(&name, "const")) &&
           str_take_number(&name, &number);
}

void lw_begin_function(LlvmWriter *w, Symbol *function) {
    w->function = function;
    w->value_numbers = NEW_ARRAY(w->arena, uint32_t, function->value_count);
    Map taken = {0};
    uint32_t next = 0;
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++) {
            const Argument *arg = block->args[i];
            bool is_named = attr_str(arg->name).length && !is_reserved(attr_str(arg->name)) &&
                            !map_slot(w->arena, &taken, KEY(arg->name))->number++;
            w->value_numbers[arg->index] = is_named ? UINT32_MAX : next++;
        }
        FOR_EACH_OP (op, block)
            if (op_has_result(op))
                w->value_numbers[op->index] = next++;
    }
}

// ---- Constants that only instructions can express

static void put_computed_aggregate(LlvmWriter *w, const Attr *constant) {
    bool is_vector = type_is_vector(constant->type);
    for (uint32_t i = 0; i < constant->count; i++) {
        lw_put(w, "  ");
        lw_value(w, &constant->value);
        if (i + 1 < constant->count)
            text_format(w->out, ".%" PRIu32, i);
        lw_put(w, is_vector ? " = insertelement " : " = insertvalue ");
        lw_typed_value(w, i ? &constant->value : &const_poison(w->ctx, constant->type)->value);
        if (i)
            text_format(w->out, ".%" PRIu32, i - 1);
        lw_put(w, ", ");
        lw_typed_value(w, &constant->items[i]->value);
        text_format(w->out, is_vector ? ", i32 %" PRIu32 "\n" : ", %" PRIu32 "\n", i);
    }
}

static void compute(LlvmWriter *w, const Attr *constant) {
    if (!lw_needs_code(w, constant) || map_get(&w->computed_for, KEY(constant)).pointer == w->user)
        return;
    map_slot(w->arena, &w->computed_for, KEY(constant))->pointer = (void *)w->user;
    for (uint32_t i = 0; i < constant->count; i++)
        compute(w, constant->items[i]);
    if (constant->code == ATTR_AGGREGATE) {
        put_computed_aggregate(w, constant);
        return;
    }
    lw_put(w, "  ");
    lw_value(w, &constant->value);
    lw_put(w, " = ");
    lw_expression(w, constant, true);
    lw_put(w, "\n");
}

static void compute_operands(LlvmWriter *w, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        compute(w, value_as_constant(op_operand(op, i)));
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        for (uint32_t j = 0; j < op_edge(op, i)->arg_count; j++)
            compute(w, value_as_constant(op_edge(op, i)->args[j].value));
}

// ---- Parts of instructions

static void put_operands(LlvmWriter *w, const Op *op, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        lw_put(w, i > first ? ", " : "");
        lw_typed_value(w, op_operand(op, i));
    }
}

static void put_all_operands(LlvmWriter *w, const Op *op) {
    put_operands(w, op, 0, op->operand_count);
}

static void put_labels(LlvmWriter *w, const char *before, const Op *op, uint32_t first,
                       uint32_t end) {
    lw_put(w, before);
    for (uint32_t i = first; i < end; i++) {
        lw_put(w, i > first ? ", label %bb" : "label %bb");
        text_put_unsigned(w->out, op_edge(op, i)->target->index);
    }
}

static void put_type_and(LlvmWriter *w, const Type *type, const char *after) {
    lw_type(w, type);
    lw_put(w, after);
}

static void put_atomicity(LlvmWriter *w, const Op *op) {
    if (op->ordering && op->scope) {
        lw_put(w, " syncscope(");
        text_put_quoted(w->out, attr_str(op->scope));
        lw_put(w, ")");
    }
    if (op->ordering)
        text_format(w->out, " %s", ordering_names[op->ordering]);
    if (op->code == OP_CMPXCHG)
        text_format(w->out, " %s", ordering_names[op->failure_ordering]);
}

static void put_alignment(LlvmWriter *w, const Op *op) {
    if (op->alignment) {
        lw_put(w, ", align ");
        text_put_unsigned(w->out, op_alignment(op));
    }
}

static void put_location(LlvmWriter *w, const Attr *location) {
    if (node_is(location, NODE_LOCATION)) {
        lw_put(w, ", !dbg ");
        lw_metadata(w, location);
    }
}

// ---- Instructions, after their opcodes and flags

static void put_alloca(LlvmWriter *w, const Op *op) {
    lw_put(w, op->mode & ALLOCA_INALLOCA ? "inalloca " : "");
    lw_put(w, op->mode & ALLOCA_SWIFTERROR ? "swifterror " : "");
    lw_type(w, op->element_type);
    if (op_operand(op, 0) != &const_int(w->ctx, w->ctx->i32, 1)->value) {
        lw_put(w, ", ");
        put_all_operands(w, op);
    }
    put_alignment(w, op);
    if (op->type->number)
        text_format(w->out, ", addrspace(%" PRIu64 ")", op->type->number);
}

static void put_bundles(LlvmWriter *w, const Op *call, uint32_t first) {
    const Attr *bundles = op_extra(call)->bundles;
    for (uint32_t i = 0; bundles && i < bundles->count; i += 2) {
        uint32_t end = first + (uint32_t)bundles->items[i + 1]->number;
        lw_put(w, i ? ", " : " [ ");
        text_put_quoted(w->out, attr_str(bundles->items[i]));
        lw_put(w, "(");
        put_operands(w, call, first, end);
        lw_put(w, i + 2 < bundles->count ? ")" : ") ]");
        first = end;
    }
}

static void put_call(LlvmWriter *w, const Op *op) {
    const Attr *attributes = op_extra(op)->attributes;
    const Value *callee = op_operand(op, 0);
    lw_convention(w, op_extra(op)->convention);
    lw_attributes(w, attributes_at(attributes, ATTRIBUTES_OF_RESULT), false);
    if (callee->type->number || w->module->layout.program_space)
        text_format(w->out, "addrspace(%" PRIu64 ") ", callee->type->number);
    bool is_vararg = op->function_type->flags & TYPE_IS_VARARG;
    put_type_and(w, is_vararg ? op->function_type : op->type, " ");
    lw_value(w, callee);
    lw_put(w, "(");
    uint32_t count = call_arg_count(op);
    for (uint32_t i = 0; i < count; i++) {
        lw_put(w, i ? ", " : "");
        put_type_and(w, call_arg(op, i)->type, " ");
        lw_attributes(w, attributes_at(attributes, ATTRIBUTES_OF_PARAMS + i), false);
        lw_value(w, call_arg(op, i));
    }
    bool forwards = op->mode == TAIL_MUST && w->function->value_type->flags & TYPE_IS_VARARG;
    lw_put(w, !forwards ? ")" : count ? ", ...)" : "...)");
    lw_group_use(w, attributes);
    put_bundles(w, op, count + 1);
    if (op->code != OP_CALL) {
        put_labels(w, " to ", op, 0, 1);
        put_labels(w, op->code == OP_INVOKE ? " unwind " : " [", op, 1, op_edge_count(op));
        lw_put(w, op->code == OP_INVOKE ? "" : "]");
    }
}

static void put_switch(LlvmWriter *w, const Op *op) {
    put_all_operands(w, op);
    put_labels(w, ", ", op, 0, 1);
    lw_put(w, " [");
    for (uint32_t i = 1; i < op_edge_count(op); i++) {
        lw_put(w, "\n    ");
        lw_typed_value(w, &op_edge(op, i)->label->value);
        put_labels(w, ", ", op, i, i + 1);
    }
    lw_put(w, "\n  ]");
}

static void put_funclet_op(LlvmWriter *w, const Op *op) {
    uint32_t edges = op_edge_count(op);
    lw_put(w, op_has_result(op) ? "within " : "from ");
    lw_value(w, op_operand(op, 0));
    if (op->code == OP_CATCHRET) {
        put_labels(w, " to ", op, 0, edges);
    } else if (op->code == OP_CATCHPAD || op->code == OP_CLEANUPPAD) {
        lw_put(w, " [");
        put_operands(w, op, 1, op->operand_count);
        lw_put(w, "]");
    } else {
        uint32_t handlers = op->code == OP_CATCHSWITCH ? edges - op->mode : 0;
        if (op->code == OP_CATCHSWITCH) {
            put_labels(w, " [", op, 0, handlers);
            lw_put(w, "]");
        }
        put_labels(w, edges > handlers ? " unwind " : " unwind to caller", op, handlers, edges);
    }
}

static void put_cpu_only(LlvmWriter *w, const Op *op) {
    if (op->code == OP_LANDINGPAD) {
        put_type_and(w, op->type, op->mode ? " cleanup" : "");
        for (uint32_t i = 0; i < op->operand_count; i++) {
            lw_put(w, op_operand(op, i)->type->kind == TYPE_ARRAY ? " filter " : " catch ");
            put_operands(w, op, i, i + 1);
        }
    } else if (op->code == OP_INDIRECTBR) {
        put_all_operands(w, op);
        put_labels(w, ", [", op, 0, op_edge_count(op));
        lw_put(w, "]");
    } else if (op->code == OP_VA_ARG) {
        put_all_operands(w, op);
        lw_put(w, ", ");
        lw_type(w, op->type);
    } else if (op->code == OP_RESUME) {
        put_all_operands(w, op);
    } else {
        put_funclet_op(w, op);
    }
}

static void put_access(LlvmWriter *w, const Op *op) {
    if (op->code == OP_ATOMICRMW)
        lw_word(w, str_from(atomic_op_names[op->mode]));
    if (op->code == OP_LOAD)
        put_type_and(w, op->type, ", ");
    put_all_operands(w, op);
    put_atomicity(w, op);
    put_alignment(w, op);
}

// Those whose operands are listed with their types.
static void put_plain(LlvmWriter *w, const Op *op) {
    Shape shape = op_info(op)->shape;
    if (shape == SHAPE_GEP)
        put_type_and(w, op->element_type, ", ");
    put_all_operands(w, op);
    if (shape == SHAPE_CAST) {
        lw_put(w, " to ");
        lw_type(w, op->type);
    } else if (shape == SHAPE_SHUFFLE) {
        lw_mask(w, op->type, op->positions);
    } else if (shape == SHAPE_EXTRACT_VALUE || shape == SHAPE_INSERT_VALUE) {
        for (uint32_t i = 0; i < op->positions->count; i++)
            text_format(w->out, ", %" PRId32, op->positions->ints[i]);
    } else if (shape == SHAPE_BRANCH || shape == SHAPE_COND_BRANCH) {
        put_labels(w, op->operand_count ? ", " : "", op, 0, op_edge_count(op));
    } else if (shape == SHAPE_RETURN && !op->operand_count) {
        lw_put(w, "void");
    }
}

// As in: spirv ConvertFToS saturated RTE i8 (float %x), pointee i32
static void put_chosen_instruction(LlvmWriter *w, const Op *op) {
    const char *kind = target_has(w->target, OPENCL_INSTRUCTIONS) ? "OpenCL.std" : "GLSL.std.450";
    if (op->code == OP_SPIRV)
        kind = "Op";
    if (op->code == OP_SYSTEM_VALUE)
        kind = "BuiltIn";
    const char *name = grammar_name(kind, op->instruction);
    if (name)
        lw_word(w, str_from(name));
    else
        text_format(w->out, "%u ", op->instruction);
    lw_put(w, op->mode & INSTRUCTION_SATURATES ? "saturated " : "");
    if (op->mode & INSTRUCTION_ROUNDS)
        lw_word(w, str_from(grammar_name("FPRoundingMode", op->mode >> ROUNDING_SHIFT)));
    put_type_and(w, op->type, " (");
    put_all_operands(w, op);
    lw_put(w, op->element_type ? "), pointee " : ")");
    if (op->element_type)
        lw_type(w, op->element_type);
}

static void put_by_shape(LlvmWriter *w, const Op *op) {
    switch (op_info(op)->shape) {
    case SHAPE_COMPARE:
    case SHAPE_INTEGER_BINARY:
    case SHAPE_FLOAT_BINARY:
        if (op_info(op)->shape == SHAPE_COMPARE)
            lw_word(w, str_from(predicate_names[op->mode]));
        put_operands(w, op, 0, 1);
        lw_put(w, ", ");
        lw_value(w, op_operand(op, 1));
        break;
    case SHAPE_ALLOCA:
        put_alloca(w, op);
        break;
    case SHAPE_LOAD:
    case SHAPE_STORE:
    case SHAPE_ATOMIC_RMW:
    case SHAPE_CMPXCHG:
        put_access(w, op);
        break;
    case SHAPE_FENCE:
    case SHAPE_UNREACHABLE:
        w->out->length--; // no operand follows the space
        put_atomicity(w, op);
        break;
    case SHAPE_CALL:
        put_call(w, op);
        break;
    case SHAPE_SWITCH:
        put_switch(w, op);
        break;
    case SHAPE_OTHER:
        if (op_has(op, NEEDS_CPU))
            put_cpu_only(w, op);
        else
            put_chosen_instruction(w, op);
        break;
    default:
        put_plain(w, op);
    }
}

static void put_construct(LlvmWriter *w, const Construct *construct) {
    text_format(w->out, ", merge label %%bb%" PRIu32, construct->merge->index);
    if (construct->latch)
        text_format(w->out, ", continue label %%bb%" PRIu32, construct->latch->index);
    if (construct->hint)
        text_format(w->out, ", control %" PRIu32, construct->hint);
}

static void put_instruction(LlvmWriter *w, const Op *op) {
    const OpInfo *info = op_info(op);
    if (!info->llvm_name || (info->shape == SHAPE_OTHER && !op_has(op, NEEDS_CPU) && !w->target))
        fail_at(w->ctx, op, "LLVM IR has no form for this operation");
    lw_put(w, "  ");
    if (op_has_result(op)) {
        lw_value(w, &op->value);
        lw_put(w, " = ");
    }
    if (op->code == OP_CALL && op->mode)
        lw_word(w, lw_name_of(w, NAMES_TAIL, op->mode));
    lw_word(w, str_from(info->llvm_name));
    if ((op->code == OP_LOAD || op->code == OP_STORE) && op->ordering)
        lw_put(w, "atomic ");
    lw_flags(w, op->code, op->code == OP_INVOKE ? 0 : op->flags);
    put_by_shape(w, op);
    if (w->target && op_edge_count(op) && !op_has(op, NEEDS_CPU) && op->construct)
        put_construct(w, op->construct);
    put_location(w, op->location);
    lw_attachments(w, op, ", ");
    lw_put(w, "\n");
}

// ---- Debug records, phis and blocks

static bool uses_argument_list(const Attr *expression) {
    if (!node_is(expression, NODE_EXPRESSION))
        return false;
    for (uint32_t i = 0; i < expression->count;
         i += 1 + dwarf_operand_count(attr_number(expression->items[i])))
        if (attr_number(expression->items[i]) == DW_OP_LLVM_ARG)
            return true;
    return false;
}

static void put_debug_record(LlvmWriter *w, const Op *op) {
    // A record must have a location; a call without one said nothing.
    if (!node_is(op->location, NODE_LOCATION))
        return;
    Attr *const *nodes = op->attr->items;
    uint32_t values = op->operand_count - (op->mode == DEBUG_ASSIGN);
    lw_put(w, "    #dbg_");
    text_put_str(w->out, lw_name_of(w, NAMES_DEBUG_RECORD, op->mode));
    lw_put(w, "(");
    if (op->mode != DEBUG_LABEL) {
        bool is_list = values > 1 || uses_argument_list(nodes[1]);
        lw_put(w, is_list ? "!DIArgList(" : values ? "" : "!{}");
        put_operands(w, op, 0, values);
        lw_put(w, is_list ? "), " : ", ");
    }
    for (uint32_t i = 0; i < (op->mode == DEBUG_LABEL ? 1 : op->attr->count); i++) {
        if (i == 3) {
            put_operands(w, op, values, op->operand_count);
            lw_put(w, ", ");
        }
        lw_metadata(w, nodes[i]);
        lw_put(w, ", ");
    }
    lw_metadata(w, op->location);
    lw_put(w, ")\n");
}

static void put_phis(LlvmWriter *w, const Block *block) {
    // The list has the latest edge first.
    VEC(const Edge *) edges = {0};
    FOR_EACH_PREDECESSOR (edge, block)
        vec_push(w->arena, &edges, edge);
    for (uint32_t i = 0; i < block->arg_count; i++) {
        const Argument *phi = block->args[i];
        lw_put(w, "  ");
        lw_value(w, &phi->value);
        lw_put(w, " = phi ");
        lw_flags(w, OP_SELECT, phi->flags & FLAGS_FAST);
        lw_type(w, phi->type);
        for (uint32_t j = edges.count; j--;) {
            w->user = edges.items[j]->from;
            lw_put(w, j + 1 < edges.count ? ", [ " : " [ ");
            lw_value(w, edges.items[j]->args[i].value);
            text_format(w->out, ", %%bb%" PRIu32 " ]", w->user->block->index);
        }
        put_location(w, phi->location);
        lw_put(w, "\n");
    }
}

void lw_body(LlvmWriter *w) {
    FOR_EACH_BLOCK (block, function_body(w->function)) {
        text_format(w->out, "%sbb%" PRIu32 ":\n", block->previous ? "\n" : "", block->index);
        if (block->previous && block->arg_count)
            put_phis(w, block);
        FOR_EACH_OP (op, block) {
            w->op = w->user = op;
            compute_operands(w, op);
            if (op->code == OP_DEBUG)
                put_debug_record(w, op);
            else
                put_instruction(w, op);
        }
    }
    w->user = NULL;
}
