// The frame of a function: its head, its variables and its phis.
#include "spirv/core.h"

#include "ir/metadata.h"

// Intel's CPU runtime lists functions by name in a text that these would end, and aborts.
static bool is_delimiter(char c) {
    return c == '(' || c == ',';
}

// Drivers know their builtins by name, and take any function with such a name for one.
static bool may_name_builtin(Str name) {
    uint64_t length;
    if (str_take_prefix(&name, "_Z"))
        return str_take_number(&name, &length);
    return str_is(name, "printf") || str_starts_with(name, "__") || str_starts_with(name, "spirv.");
}

Str symbol_linkage_name(Emitter *e, const Symbol *symbol) {
    Str name = symbol_name(symbol);
    Text text = {.arena = e->w.arena};
    size_t copied = 0;
    for (size_t i = 0; i < name.length && symbol_is_function(symbol); i++) {
        if (!is_delimiter(name.data[i]))
            continue;
        text_put_str(&text, (Str){name.data + copied, i - copied});
        text_format(&text, "$%02X", name.data[i]);
        copied = i + 1;
    }
    if (!copied)
        return name;
    text_put_str(&text, (Str){name.data + copied, name.length - copied});
    return text_str(&text);
}

Str function_debug_name(Emitter *e, const Symbol *function) {
    if (!target_has(e->target, QUIRK_FUNCTION_NAMES) || is_kernel(function))
        return symbol_name(function);
    Str name = symbol_linkage_name(e, function);
    if (symbol_is_local(function) && may_name_builtin(name))
        return arena_format(e->w.arena, "local.%.*s", STR_ARG(name));
    return name;
}

// The host can ask for the names of a kernel's arguments.
static Str parameter_name(const SymbolInfo *info, const Symbol *function, uint32_t position) {
    const Attr *stated =
        is_kernel(function) ? op_attachment(function->op, "!kernel_arg_name") : NULL;
    Str name = attr_str(tuple_item(stated, position));
    return name.length || !info->param_names ? name : attr_str(info->param_names[position]);
}

Id write_function_head(Emitter *e, Section section, Id id, Symbol *function) {
    const SymbolInfo *info = function_info(e, function);
    const Type *type = function->value_type;
    Id result = emit_passed_type(e, type->element, info->result_pointee);
    write_instruction(&e->w, section, SpvOpFunction,
                      WORDS(result, id, function_control(e, function), info->function_type));
    Id first = e->w.bound;
    e->w.bound += type->count;
    for (uint32_t i = 0; i < type->count; i++) {
        Id param = emit_passed_type(e, type->members[i], info->param_pointees[i]);
        write_instruction(&e->w, section, SpvOpFunctionParameter, WORDS(param, first + i));
        write_name(&e->w, first + i, parameter_name(info, function, i));
        decorate_parameter(e, first + i, function, i);
    }
    return first;
}

SymbolInfo *function_use(Emitter *e, Symbol *function) {
    SymbolInfo *info = function_info(e, function);
    if (!info->is_called && !function_is_defined(function)) {
        if (!target_has(e->target, LINKAGE))
            fail_undefined(e->w.op, function, e->function);
        const Op *user = e->w.op;
        e->w.op = function->op;
        write_function_head(e, SECTION_DECLARATIONS, info->value.id, function);
        write_instruction(&e->w, SECTION_DECLARATIONS, SpvOpFunctionEnd, 0, NULL);
        decorate_function(e, info->value.id, function);
        info->forbids_contraction = true;
        e->w.op = user;
    }
    info->is_called = true;
    if (e->function && info->last_user != e->function->index + 1) {
        info->last_user = e->function->index + 1;
        SymbolInfo *caller = symbol_info(e, e->function);
        vec_push(e->w.arena, &caller->callees, info);
    }
    return info;
}

void function_begin(Emitter *e, Symbol *function) {
    e->w.op = function->op;
    e->function = function;
    e->undefined_is_zero = function_has_op(function, OP_FREEZE);
    vec_reserve(e->w.arena, &e->value_storage, function->value_count + 1);
    e->values = memset(e->value_storage.items, 0, function->value_count * sizeof(ValueInfo));
    SymbolInfo *info = function_info(e, function);
    const Block *entry = function_body(function)->first;
    info->param_names = NEW_ARRAY(e->w.arena, Attr *, entry->arg_count);
    for (uint32_t i = 0; i < entry->arg_count; i++)
        info->param_names[i] = entry->args[i]->name;
    Id first = write_function_head(e, SECTION_FUNCTIONS, info->value.id, function);
    // A kernel may yet turn out to need a twin, which then gets the name.
    if (!is_entry_point_of(function, STAGE_KERNEL))
        decorate_function(e, info->value.id, function);
    for (uint32_t i = 0; i < entry->arg_count; i++) {
        Argument *param = entry->args[i];
        define_value(e, &param->value, first + i);
        e->values[param->index].pointee = info->param_pointees[i];
    }
}

// The code starts with the first block's label, which the variables follow.
void function_end(Emitter *e) {
    Writer *w = &e->w;
    w->op = e->function->op;
    uint32_t written = 2;
    put_words(w, SECTION_FUNCTIONS, written, e->code.items);
    put_words(w, SECTION_FUNCTIONS, e->variables.count, e->variables.items);
    for (uint32_t i = 0; i < e->labels_with_phis.count; i++) {
        const Label *label = e->labels_with_phis.items[i];
        put_words(w, SECTION_FUNCTIONS, label->phi_offset - written, e->code.items + written);
        written = label->phi_offset;
        write_phis(e, label);
    }
    put_words(w, SECTION_FUNCTIONS, e->code.count - written, e->code.items + written);
    write_instruction(w, SECTION_FUNCTIONS, SpvOpFunctionEnd, 0, NULL);

    e->code.count = e->variables.count = 0;
    memset(&e->labels_with_phis, 0, sizeof e->labels_with_phis);
    e->globals_used = (Map){0};
    e->function = NULL;
    e->undefined_is_zero = false;
    arena_rewind(e->local, (ArenaMark){0});
}
