// Debug info for code and data: lines, scopes, inlining, and local and global variables.
#include "spirv/debug/nodes.h"

#include "ir/analysis/dominators.h"
#include "ir/names.h"

// DWARF's operations, by the number that the debug instructions give them.
static const uint16_t operations[] = {
    [DEBUG_ENUM(Deref)] = 0x06,    [DEBUG_ENUM(Plus)] = 0x22,
    [DEBUG_ENUM(Minus)] = 0x1C,    [DEBUG_ENUM(PlusUconst)] = 0x23,
    [DEBUG_ENUM(BitPiece)] = 0x9D, [DEBUG_ENUM(Swap)] = 0x16,
    [DEBUG_ENUM(Xderef)] = 0x18,   [DEBUG_ENUM(StackValue)] = 0x9F,
    [DEBUG_ENUM(Constu)] = 0x10,   [DEBUG_ENUM(Fragment)] = DW_OP_LLVM_FRAGMENT,
};

void debug_begin(Emitter *e) {
    const Attr *unit = tuple_item(op_attachment(e->module->op, "!llvm.dbg.cu"), 0);
    DebugFormat format = e->target->debug_format;
    if (format == DEBUG_FORMAT_NONE || !node_is(unit, NODE_COMPILE_UNIT))
        return;
    if (format != DEBUG_FORMAT_SHADER)
        format =
            !target_has(e->target, KERNEL_DECORATIONS) ? DEBUG_FORMAT_DEFAULT : DEBUG_FORMAT_OPENCL;
    DebugInfo *d = e->debug_info = NEW(e->w.arena, DebugInfo);
    *d = (DebugInfo){.e = e, .format = format, .unit = unit};
    if (format == DEBUG_FORMAT_DEFAULT)
        return;
    if (format == DEBUG_FORMAT_SHADER)
        require_extension(&e->w, SPV_KHR_non_semantic_info, "this format of debug info");
    d->set = import_instructions(&e->w, format == DEBUG_FORMAT_SHADER
                                            ? "NonSemantic.Shader.DebugInfo.100"
                                            : "OpenCL.DebugInfo.100");
    debug_scope(d, unit);
}

static void emit_debug(DebugInfo *d, uint32_t instruction, uint32_t count, const Id *operands) {
    Id words[8] = {d->set, instruction};
    copy_bytes(words + 2, operands, count * sizeof *operands);
    emit(d->e, SpvOpExtInst, emit_type(d->e, d->e->ctx->void_type), count + 2, words);
}

// Joins the function to its subprogram, unless another function has that one.
NEVER_INLINE static void enter_function(DebugInfo *d) {
    Emitter *e = d->e;
    d->function = e->function;
    const Attr *subprogram = op_attachment(e->function->op, "!dbg");
    if (!d->set || !node_is(subprogram, NODE_SUBPROGRAM))
        return;
    Id id = debug_scope(d, subprogram), function = symbol_info(e, e->function)->value.id;
    MapValue *place = map_slot(e->w.arena, &d->functions, KEY(subprogram));
    if (place->number && d->format == DEBUG_FORMAT_OPENCL)
        e->w.sections[SECTION_DEBUG_INFO].items[place->number] = function;
    else if (place->number && e->label == e->code.items[1])
        emit_debug(d, DEBUG_INSTRUCTION(FunctionDefinition), WORDS(id, function));
    place->number = 0;
}

static Id make_call_site(DebugInfo *d, const Attr *location) {
    Operands o = {0};
    add_number(d, &o, node_number(location, FIELD_LINE));
    add_id(d, &o, debug_scope(d, node_field(location, FIELD_SCOPE)));
    Id outer = debug_node(d, node_field(location, FIELD_INLINED_AT), AS_CALL_SITE, make_call_site);
    if (outer)
        add_id(d, &o, outer);
    return debug_write(d, 0, DEBUG_INSTRUCTION(InlinedAt), &o);
}

NEVER_INLINE static void note_scope(DebugInfo *d, SourcePosition at) {
    Id scope = at.is_known ? debug_scope(d, at.scope) : 0;
    Id site = debug_node(d, at.inlined_at, AS_CALL_SITE, make_call_site);
    if (scope != d->scope || site != d->inlined_at)
        emit_debug(d, scope ? DEBUG_INSTRUCTION(Scope) : DEBUG_INSTRUCTION(NoScope),
                   (scope != 0) + (site != 0), (Id[]){scope, site});
    d->scope = scope;
    d->inlined_at = site;
}

NEVER_INLINE static void note_shader_line(DebugInfo *d, SourcePosition at) {
    if (!at.line) {
        emit_debug(d, DEBUG_INSTRUCTION(NoLine), 0, NULL);
        return;
    }
    Id source = debug_source(d, at.scope);
    Id line = emit_u32(d->e, at.line);
    Id column = emit_u32(d->e, at.column);
    emit_debug(d, DEBUG_INSTRUCTION(Line), WORDS(source, line, line, column, column));
}

static inline void note_line(DebugInfo *d, SourcePosition at) {
    if (d->format == DEBUG_FORMAT_SHADER) {
        note_shader_line(d, at);
    } else if (!at.is_known) {
        emit_void(d->e, SpvOpNoLine, 0, NULL);
    } else {
        if (UNLIKELY(!d->path))
            d->path = debug_path(d, at.scope);
        emit_void(d->e, SpvOpLine, WORDS(d->path, at.line, at.column));
    }
}

// By content, since a reader may make several locations for one place.
static inline void note_position(DebugInfo *d, SourcePosition at) {
    const SourcePosition *old = &d->position;
    bool has_new_scope = at.scope != old->scope || at.is_known != old->is_known;
    if (has_new_scope)
        d->path = 0;
    if (d->set && (has_new_scope || at.inlined_at != old->inlined_at))
        note_scope(d, at);
    if (has_new_scope || at.line != old->line || at.column != old->column)
        note_line(d, at);
    d->position = at;
}

static Operands variable_head(DebugInfo *d, const Attr *variable) {
    Operands o = {0};
    add_string(d, &o, variable, FIELD_NAME);
    add_id(d, &o, debug_type(d, node_field(variable, FIELD_TYPE)));
    add_place(d, &o, variable);
    add_parent(d, &o, variable);
    return o;
}

static Id make_local(DebugInfo *d, const Attr *variable) {
    if (!node_is(variable, NODE_LOCAL_VARIABLE))
        return 0;
    Operands o = variable_head(d, variable);
    add_number(d, &o, debug_flags(variable));
    if (node_number(variable, FIELD_ARG))
        add_number(d, &o, node_number(variable, FIELD_ARG));
    return debug_write(d, 0, DEBUG_INSTRUCTION(LocalVariable), &o);
}

// 0 if the expression has an operation that the format lacks.
static Id make_expression(DebugInfo *d, const Attr *expression) {
    Operands steps = {0};
    uint32_t count = node_is(expression, NODE_EXPRESSION) ? expression->count : 0;
    for (uint32_t i = 0, end; i < count; i = end) {
        uint64_t dwarf = attr_number(expression->items[i]);
        end = i + 1 + dwarf_operand_count(dwarf);
        uint32_t code = 0;
        while (code < COUNT_OF(operations) && operations[code] != dwarf)
            code++;
        if (dwarf == DW_OP_LLVM_ARG && i == 0)
            continue;
        if (code == COUNT_OF(operations) || end > count || count > DEEPEST)
            return 0;
        Operands o = {0};
        add_number(d, &o, code);
        while (++i < end) {
            if (attr_number(expression->items[i]) > UINT32_MAX)
                return 0;
            add_number(d, &o, attr_number(expression->items[i]));
        }
        add_id(d, &steps, debug_intern(d, DEBUG_INSTRUCTION(Operation), &o));
    }
    return debug_intern(d, DEBUG_INSTRUCTION(Expression), &steps);
}

static Id debug_expression(DebugInfo *d, const Attr *expression) {
    if (!attr_is(expression, ATTR_NODE))
        return make_expression(d, NULL);
    return debug_node(d, expression, AS_EXPRESSION, make_expression);
}

// The id of a value if it has one here, or of a constant that needs no new capability; else 0.
static Id available(DebugInfo *d, const Op *user, Value *value) {
    Emitter *e = d->e;
    Attr *constant = value_as_constant(value);
    if (constant) {
        bool is_declared =
            value->type->index < e->types.count && e->types.items[value->type->index].id;
        bool is_plain =
            !(constant->flags & (HAS_ADDRESS | HAS_EXPRESSION)) && constant->code <= ATTR_AGGREGATE;
        return is_plain && !(value->type->traits & (HAS_HANDLE | HAS_UNSIZED)) &&
                       type_scalar(value->type) != e->ctx->f16 &&
                       (is_declared || value->type == e->ctx->i32 || value->type == e->ctx->f32)
                   ? emit_constant(e, constant)
                   : 0;
    }
    const Block *home = value_block(value);
    bool dominates = home == user->block ||
                     (home && e->dominators && block_dominates(e->dominators, home, user->block));
    return dominates ? e->values[value->index].id : 0;
}

// Only a variable or a parameter can be declared.
static Value *declarable(Value *address) {
    for (int i = 0; i < 8 && (value_defined_by(address, OP_ADDRSPACECAST) ||
                              value_defined_by(address, OP_BITCAST));
         i++)
        address = op_operand(value_as_op(address), 0);
    const Op *slot = value_defined_by(address, OP_ALLOCA);
    const Argument *param = value_as_argument(address);
    bool is_variable = slot && value_as(op_operand(slot, 0), ATTR_INTEGER);
    return is_variable || (param && !param->block->previous) ? address : NULL;
}

NEVER_INLINE static void note_variable(DebugInfo *d, const Op *record) {
    uint32_t value_count = record->operand_count - (record->mode == DEBUG_ASSIGN);
    if (record->mode == DEBUG_LABEL || !record->attr || record->attr->count < 2)
        return;
    Id variable = debug_node(d, record->attr->items[0], AS_VARIABLE, make_local);
    Value *value = value_count == 1 ? op_operand(record, 0) : NULL;
    Id expression = variable ? debug_expression(d, record->attr->items[1]) : 0;
    bool declares = record->mode == DEBUG_DECLARE;
    value = value && declares ? declarable(value) : value;
    Id id = value && expression ? available(d, record, value) : 0;
    if (!id && variable && !declares) {
        // The variable must not go on showing its last value.
        id = emit_constant(d->e, const_undef(d->e->ctx, d->e->ctx->i32));
        expression = debug_expression(d, NULL);
    }
    if (id)
        emit_debug(d, declares ? DEBUG_INSTRUCTION(Declare) : DEBUG_INSTRUCTION(Value),
                   WORDS(variable, id, expression));
}

void debug_note_op(Emitter *e, const Op *op) {
    DebugInfo *d = e->debug_info;
    if (d->function != e->function)
        enter_function(d);
    if (op->code == OP_ALLOCA || (op->code == OP_DEBUG && !d->set))
        return;
    // Lines and scopes end with their block.
    if (d->label != e->label) {
        d->label = e->label;
        d->location = NULL;
        d->position = (SourcePosition){0};
        d->scope = d->inlined_at = 0;
    }
    if (op->location != d->location)
        note_position(d, source_position(d->location = op->location));
    if (op->code == OP_DEBUG && d->position.is_known)
        note_variable(d, op);
}

// `id` is the OpVariable, or 0 if it was optimised away.
static void write_global(DebugInfo *d, const Attr *pair, Id id) {
    const Attr *variable = node_field(pair, FIELD_VAR);
    if (!node_is(variable, NODE_GLOBAL_VARIABLE) ||
        map_slot(d->e->w.arena, &d->globals, KEY(variable))->number++)
        return;
    Operands o = variable_head(d, variable);
    add_string(d, &o, variable, FIELD_LINKAGE_NAME);
    add_id(d, &o, id ? id : debug_none(d));
    add_number(d, &o, debug_flags(variable));
    debug_write(d, 0, DEBUG_INSTRUCTION(GlobalVariable), &o);
}

static void write_unit_contents(DebugInfo *d, const Attr *unit) {
    const Attr *globals = node_field(unit, FIELD_GLOBALS), *enums = node_field(unit, FIELD_ENUMS);
    for (uint32_t i = 0; i < tuple_count(globals); i++)
        write_global(d, globals->items[i], 0);
    for (uint32_t i = 0; i < tuple_count(enums); i++)
        debug_type(d, enums->items[i]);
}

void debug_finish(Emitter *e) {
    DebugInfo *d = e->debug_info;
    if (!d->set)
        return;
    FOR_EACH_SYMBOL (global, e->module)
        if (global->op->code == OP_GLOBAL)
            write_global(
                d, op_attachment(global->op, "!dbg"),
                !target_has(e->target, KERNEL_DECORATIONS) ? 0 : symbol_info(e, global)->value.id);
    const Attr *units = op_attachment(e->module->op, "!llvm.dbg.cu");
    for (uint32_t i = 0; i < tuple_count(units); i++)
        write_unit_contents(d, units->items[i]);
}
