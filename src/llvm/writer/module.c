// Writes the top level of a module: its symbols, and then what they turned out to need.
#include "llvm/llvm.h"
#include "llvm/writer/writer.h"

#include <inttypes.h>

static void put_string_line(LlvmWriter *w, const char *before, Str text) {
    lw_put(w, before);
    text_put_quoted(w->out, text);
    lw_put(w, "\n");
}

static void put_header(LlvmWriter *w) {
    const Module *module = w->module;
    if (module->source_filename.length)
        put_string_line(w, "source_filename = ", module->source_filename);
    if (module->layout_text.length)
        put_string_line(w, "target datalayout = ", module->layout_text);
    if (module->triple.length)
        put_string_line(w, "target triple = ", module->triple);
    for (Str lines = module->assembly; lines.length;)
        put_string_line(w, "module asm ", str_take_until(&lines, '\n'));
    for (uint32_t i = 0; i < module->comdats.count; i++) {
        lw_name(w, '$', attr_str(module->comdats.items[i].name));
        lw_put(w, " = comdat ");
        text_put_str(w->out, lw_name_of(w, NAMES_COMDAT, module->comdats.items[i].selection));
        lw_put(w, "\n");
    }
}

// Writing one may add others.
static void put_structs(LlvmWriter *w) {
    for (uint32_t i = 0; i < w->structs.objects.count; i++) {
        const Type *type = w->structs.objects.items[i];
        lw_put(w, i ? "" : "\n");
        lw_type(w, type);
        lw_put(w, " = type ");
        if (type->flags & TYPE_IS_OPAQUE)
            lw_put(w, "opaque");
        else
            lw_struct_body(w, type);
        lw_put(w, "\n");
    }
}

static void put_qualifiers(LlvmWriter *w, const Symbol *symbol) {
    if (symbol->linkage != LINKAGE_EXTERNAL ||
        (symbol->op->code == OP_GLOBAL && !symbol->initializer))
        lw_word(w, str_from(linkage_names[symbol->linkage]));
    if (symbol->dso_local && !symbol_is_local(symbol))
        lw_put(w, "dso_local ");
    if (symbol->visibility)
        lw_word(w, lw_name_of(w, NAMES_VISIBILITY, symbol->visibility));
    lw_word(w, lw_name_of(w, NAMES_DLL_STORAGE, symbol->dll_storage));
    Str model = lw_name_of(w, NAMES_THREAD_LOCAL, symbol->thread_local_mode);
    if (symbol->thread_local_mode)
        text_format(w->out, model.length ? "thread_local(%.*s) " : "thread_local%.*s ",
                    STR_ARG(model));
}

static void put_string_property(LlvmWriter *w, const char *separator, const char *name,
                                const Attr *string) {
    if (string) {
        text_format(w->out, "%s%s ", separator, name);
        text_put_quoted(w->out, attr_str(string));
    }
}

static void put_properties(LlvmWriter *w, const Symbol *symbol, const char *separator) {
    put_string_property(w, separator, "section", symbol->section);
    put_string_property(w, separator, "partition", symbol->partition);
    if (symbol->comdat) {
        text_format(w->out, "%scomdat(", separator);
        lw_name(w, '$', attr_str(symbol->comdat));
        lw_put(w, ")");
    }
    if (symbol->op->alignment)
        text_format(w->out, "%salign %" PRIu64, separator, op_alignment(symbol->op));
}

static void put_variable(LlvmWriter *w, Symbol *symbol) {
    Opcode code = symbol->op->code;
    lw_value(w, symbol_value(symbol));
    lw_put(w, " = ");
    put_qualifiers(w, symbol);
    lw_word(w, lw_name_of(w, NAMES_UNNAMED_ADDRESS, symbol->unnamed_address));
    if (code == OP_GLOBAL && symbol->address.type->number)
        text_format(w->out, "addrspace(%" PRIu64 ") ", symbol->address.type->number);
    lw_put(w, symbol->externally_initialized ? "externally_initialized " : "");
    lw_put(w, code == OP_ALIAS      ? "alias "
              : code == OP_IFUNC    ? "ifunc "
              : symbol->is_constant ? "constant "
                                    : "global ");
    lw_type(w, symbol->value_type);
    const Attr *value = symbol->initializer;
    if (value) {
        lw_put(w, code == OP_GLOBAL ? " " : ", ");
        // An alias's expression stands without its type.
        if (code == OP_GLOBAL || value->code == ATTR_EXPRESSION)
            lw_value(w, &value->value);
        else
            lw_typed_value(w, &value->value);
    }
    put_properties(w, symbol, ", ");
    lw_attachments(w, symbol->op, ", ");
    lw_group_use(w, symbol->attributes);
    lw_put(w, "\n");
}

static void put_params(LlvmWriter *w, const Symbol *function) {
    const Type *type = function->value_type;
    const Block *entry = function_body(function)->first;
    lw_put(w, "(");
    for (uint32_t i = 0; i < type->count; i++) {
        lw_put(w, i ? ", " : "");
        lw_type(w, entry ? entry->args[i]->type : type->members[i]);
        lw_put(w, " ");
        lw_attributes(w, attributes_at(function->attributes, ATTRIBUTES_OF_PARAMS + i), false);
        if (entry)
            lw_value(w, &entry->args[i]->value);
        else
            w->out->length--; // no name follows the space
    }
    lw_put(w, !(type->flags & TYPE_IS_VARARG) ? ")" : type->count ? ", ...)" : "...)");
}

static void put_constant_property(LlvmWriter *w, const char *name, const Attr *constant) {
    if (constant) {
        lw_put(w, name);
        lw_typed_value(w, &constant->value);
    }
}

// What lowering knows of a function, and LLVM's syntax cannot say.
static void put_remarks(LlvmWriter *w, const Symbol *function) {
    if (function->pending_body)
        lw_put(w, "\n; Its body is not read yet");
    for (uint32_t i = 0; function->named_pointees && i < function->value_type->count; i++) {
        if (!function->named_pointees[i])
            continue;
        text_format(w->out, "\n; Parameter %" PRIu32 " points to ", i);
        lw_type(w, function->named_pointees[i]);
    }
}

static void put_function(LlvmWriter *w, Symbol *function) {
    bool is_defined = function_body(function)->first;
    region_number_blocks(function_body(function));
    lw_begin_function(w, function);
    put_remarks(w, function);
    lw_put(w, is_defined ? "\ndefine" : "\ndeclare");
    if (!is_defined)
        lw_attachments(w, function->op, " ");
    lw_put(w, " ");
    put_qualifiers(w, function);
    lw_convention(w, function->convention);
    lw_attributes(w, attributes_at(function->attributes, ATTRIBUTES_OF_RESULT), false);
    lw_type(w, function->value_type->element);
    lw_put(w, " ");
    lw_value(w, symbol_value(function));
    put_params(w, function);
    lw_put(w, function->unnamed_address ? " " : "");
    text_put_str(w->out, lw_name_of(w, NAMES_UNNAMED_ADDRESS, function->unnamed_address));
    if (function->address.type->number || w->module->layout.program_space)
        text_format(w->out, " addrspace(%" PRIu64 ")", function->address.type->number);
    lw_group_use(w, function->attributes);
    put_properties(w, function, " ");
    put_string_property(w, " ", "gc", function->gc);
    put_constant_property(w, " prefix ", function->prefix);
    put_constant_property(w, " prologue ", function->prologue);
    put_constant_property(w, " personality ", function->personality);
    if (is_defined) {
        lw_attachments(w, function->op, " ");
        lw_put(w, " {\n");
        lw_body(w);
        lw_put(w, "}");
    }
    lw_put(w, "\n");
}

static void put_symbols(LlvmWriter *w) {
    // Their numbers must rise in the order of their definitions.
    FOR_EACH_SYMBOL (symbol, w->module)
        if (!symbol_name(symbol).length)
            lw_number(w, &w->unnamed_symbols, symbol);
    FOR_EACH_SYMBOL (symbol, w->module) {
        w->op = symbol->op;
        if (symbol_is_function(symbol)) {
            put_function(w, symbol);
        } else {
            const Op *previous = symbol->op->previous;
            lw_put(w, previous && previous->code == symbol->op->code ? "" : "\n");
            put_variable(w, symbol);
        }
    }
    w->op = NULL;
}

static void put_groups(LlvmWriter *w) {
    for (uint32_t i = 0; i < w->groups.objects.count; i++) {
        text_format(w->out, "%sattributes #%" PRIu32 " = { ", i ? "" : "\n", i);
        lw_attributes(w, w->groups.objects.items[i], true);
        lw_put(w, "}\n");
    }
}

static void write_module(Module *module, const Target *target, Text *out) {
    Arena *arena = arena_open(module->ctx->host);
    Text rest = {.arena = arena};
    LlvmWriter w = {
        .ctx = module->ctx, .module = module, .arena = arena, .out = &rest, .target = target};
    put_symbols(&w);
    put_groups(&w);
    lw_put(&w, module->op->attachments || w.nodes.objects.count ? "\n" : "");
    lw_all_metadata(&w);
    // The structs are known only now, and must be defined before they are used.
    w.out = out;
    put_header(&w);
    put_structs(&w);
    text_put_str(out, text_str(&rest));
    arena_close(arena);
}

void llvm_write_text(Module *module, Text *out) {
    write_module(module, NULL, out);
}

void llvm_write_lowered(Module *module, Symbol *function, const Target *target, Text *out) {
    if (function)
        put_function(&(LlvmWriter){module->ctx, module, out->arena, out, target}, function);
    else
        write_module(module, target, out);
}
