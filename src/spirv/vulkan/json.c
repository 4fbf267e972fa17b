// Reflection as JSON, with a line for each variable and member.
#include "spirv/emitter.h"
#include "spirv/reflection.h"
#include "support/text.h"

enum { MEMBER_INDENT = 10 };

static const char list_names[VARIABLE_KIND_COUNT][28] = {
    "bindings", "push_constants", "specialization_constants", "inputs", "outputs"};
static const char number_names[][8] = {"none", "bool", "integer", "float"};
static const char descriptor_names[][24] = {
    [SPRY_DESCRIPTOR_SAMPLER] = "sampler",
    [SPRY_DESCRIPTOR_SAMPLED_IMAGE] = "sampled_image",
    [SPRY_DESCRIPTOR_STORAGE_IMAGE] = "storage_image",
    [SPRY_DESCRIPTOR_UNIFORM_TEXEL_BUFFER] = "uniform_texel_buffer",
    [SPRY_DESCRIPTOR_STORAGE_TEXEL_BUFFER] = "storage_texel_buffer",
    [SPRY_DESCRIPTOR_UNIFORM_BUFFER] = "uniform_buffer",
    [SPRY_DESCRIPTOR_STORAGE_BUFFER] = "storage_buffer",
};

// LLVM's names are any bytes, and JSON's strings are Unicode.
static void put_text(Text *text, const char *key, const char *value) {
    text_format(text, "\"%s\": \"", key);
    for (size_t at = 0, end = strlen(value), valid = 0; at < end; at++) {
        if (at >= valid)
            valid = at + utf8_prefix_length((Str){value + at, end - at});
        unsigned char c = (unsigned char)value[at];
        if (at < valid && c >= ' ' && c != '"' && c != '\\')
            text_put_char(text, (char)c);
        else
            text_format(text, "\\u%04x", c);
    }
    text_put_char(text, '"');
}

static void put_enumerant(Text *text, const char *key, const char *kind, uint32_t value) {
    const char *name = grammar_name(kind, value);
    text_format(text, ", \"%s\": \"%s\"", key, name ? name : "");
}

static void put_members(Text *text, SpryMembers members, int indent) {
    for (uint32_t i = 0; i < members.count; i++) {
        const SpryMember *m = &members.items[i];
        text_format(text, "%s\n%*s{", i ? "," : ", \"members\": [", indent, "");
        put_text(text, "name", m->name);
        text_format(text, ", \"offset\": %u, \"size\": %u", m->offset, m->size);
        if (m->stride)
            text_format(text, ", \"count\": %u, \"stride\": %u", m->count, m->stride);
        const char *aggregate = m->is_array_of_arrays ? "array" : "struct";
        text_format(text, ", \"type\": \"%s\"",
                    m->components ? number_names[m->number_type] : aggregate);
        if (m->bits)
            text_format(text, ", \"bits\": %u, \"components\": %u", m->bits, m->components);
        if (*m->type_name) {
            text_put(text, ", ");
            put_text(text, "type_name", m->type_name);
        }
        put_members(text, m->members, indent + 2);
        text_put(text, i + 1 < members.count ? "}" : "}]");
    }
}

static void put_variable(Text *text, const SpryVariable *v) {
    if (v->kind == SPRY_VARIABLE_SPECIALIZATION_CONSTANT)
        text_format(text, "\"id\": %d, \"default_bits\": %llu", v->id,
                    (unsigned long long)v->default_bits);
    else
        put_text(text, "name", v->name);
    if (v->kind == SPRY_VARIABLE_DESCRIPTOR)
        text_format(text,
                    ", \"set\": %u, \"binding\": %u, \"descriptor_type\": \"%s\", \"count\": %u, "
                    "\"writable\": %s",
                    v->set, v->binding, descriptor_names[v->descriptor_type], v->count,
                    v->is_writable ? "true" : "false");
    if (v->is_counter)
        text_put(text, ", \"counter\": true");
    if (v->format)
        put_enumerant(text, "format", "ImageFormat", v->format);
    if (v->location >= 0)
        text_format(text, ", \"location\": %d, \"count\": %u", v->location, v->count);
    if (v->built_in >= 0)
        put_enumerant(text, "built_in", "BuiltIn", (uint32_t)v->built_in);
    if (v->number_type != SPRY_NUMBER_NONE)
        text_format(text, ", \"type\": \"%s\", \"bits\": %u", number_names[v->number_type],
                    v->bits);
    if (v->is_signed)
        text_put(text, ", \"signed\": true");
    if (v->kind >= SPRY_VARIABLE_INPUT)
        text_format(text, ", \"components\": %u", v->components);
    if (v->size)
        text_format(text, ", \"size\": %llu", (unsigned long long)v->size);
    put_members(text, v->members, MEMBER_INDENT);
}

// ---- Kernels

static const char argument_names[][20] = {"buffer",
                                          "value",
                                          "local_memory",
                                          "image",
                                          "sampler",
                                          "sampler_mask",
                                          "channel_order",
                                          "channel_type",
                                          "literal_sampler",
                                          "constants",
                                          "variables",
                                          "printf_buffer",
                                          "local_size",
                                          "enqueued_local_size",
                                          "global_size",
                                          "global_offset",
                                          "group_count",
                                          "region_offset",
                                          "region_group_offset",
                                          "work_dim"};
static const char place_names[][16] = {"descriptor", "block", "push_constants", "specialization"};

Str in_hexadecimal(Arena *arena, Str bytes) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < bytes.length; i++) {
        text_put_char(&text, "0123456789abcdef"[(uint8_t)bytes.data[i] >> 4]);
        text_put_char(&text, "0123456789abcdef"[bytes.data[i] & 15]);
    }
    return text_str(&text);
}

static void put_argument(Text *text, const SpryArgument *a) {
    text_format(text, "\"kind\": \"%s\"", argument_names[a->kind]);
    if (a->ordinal >= 0) {
        text_format(text, ", \"ordinal\": %d, ", a->ordinal);
        put_text(text, "name", a->name.data);
    }
    text_format(text, ", \"place\": \"%s\"", place_names[a->place]);
    if (a->place == SPRY_PLACE_DESCRIPTOR || a->place == SPRY_PLACE_BLOCK)
        text_format(text, ", \"set\": %u, \"binding\": %u, \"descriptor_type\": \"%s\"", a->set,
                    a->binding, descriptor_names[a->descriptor_type]);
    if (a->place == SPRY_PLACE_BLOCK || a->place == SPRY_PLACE_PUSH_CONSTANTS)
        text_format(text, ", \"offset\": %u, \"size\": %u", a->offset, a->size);
    if (a->place == SPRY_PLACE_SPECIALIZATION)
        text_format(text, ", \"constant_id\": %u", a->constant_id);
    if (a->number)
        text_format(text, ", \"number\": %u", a->number);
}

static void put_kernel(Text *text, const SpryEntryPoint *entry) {
    text_format(text, ",\n      \"subgroup_size\": %u,\n      \"arguments\": [",
                entry->subgroup_size);
    for (size_t i = 0; entry_point_argument(entry, i); i++) {
        text_put(text, i ? ",\n        {" : "\n        {");
        put_argument(text, entry_point_argument(entry, i));
        text_put_char(text, '}');
    }
    text_put(text, "\n      ]");
}

static void put_program(Text *text, const KernelProgram *program) {
    for (uint32_t i = 0; i < program->shared.count; i++) {
        const SpryArgument *a = program->shared.items[i];
        if (a->data.length)
            text_format(text, ",\n  \"%s\": \"%s\"", argument_names[a->kind],
                        in_hexadecimal(text->arena, a->data).data);
    }
    text_put(text, ",\n  \"relocations\": [");
    for (uint32_t i = 0; i < program->relocations.count; i++)
        text_format(text, "%s{\"pointer\": %u, \"target\": %u}", i ? ", " : "",
                    program->relocations.items[i].pointer, program->relocations.items[i].target);
    text_put(text, "],\n  \"printf\": [");
    for (uint32_t i = 0; i < program->strings.count; i++) {
        const PrintfString *string = &program->strings.items[i];
        text_put(text, i ? ",\n    {" : "\n    {");
        put_text(text, "text", string->text.data);
        text_put(text, ", \"sizes\": [");
        for (uint32_t k = 0; k < string->count; k++)
            text_format(text, "%s%u", k ? ", " : "", string->sizes[k]);
        text_put(text, "]}");
    }
    text_put(text, program->strings.count ? "\n  ]" : "]");
}

// ---- The whole

static void put_entry_point(Text *text, const SpryEntryPoint *entry) {
    put_text(text, "name", entry->name);
    const uint32_t *size = entry->workgroup_size;
    if (entry->stage == SPRY_STAGE_COMPUTE)
        text_format(text,
                    ",\n      \"stage\": \"compute\",\n      \"workgroup_size\": [%u, %u, %u]",
                    size[0], size[1], size[2]);
    else
        text_format(text, ",\n      \"stage\": \"%s\"",
                    entry->stage == SPRY_STAGE_VERTEX ? "vertex" : "fragment");
    if (entry->shared)
        put_kernel(text, entry);
    for (int kind = 0; kind < VARIABLE_KIND_COUNT; kind++) {
        text_format(text, ",\n      \"%s\": [", list_names[kind]);
        for (uint32_t i = 0; i < entry->variables[kind].count; i++) {
            text_put(text, i ? ",\n        {" : "\n        {");
            put_variable(text, entry->variables[kind].items[i]);
            text_put_char(text, '}');
        }
        text_put(text, entry->variables[kind].count ? "\n      ]" : "]");
    }
}

const char *reflection_to_json(Arena *arena, const Reflection *reflection) {
    Text text = {.arena = arena};
    text_put(&text, "{\n  \"entry_points\": [");
    for (uint32_t i = 0; i < reflection->entry_points.count; i++) {
        text_put(&text, i ? ",\n    {\n      " : "\n    {\n      ");
        put_entry_point(&text, &reflection->entry_points.items[i]);
        text_put(&text, "\n    }");
    }
    text_put(&text, "\n  ],\n  \"features\": [");
    for (uint32_t i = 0; i < reflection->features.count; i++)
        text_format(&text, "%s\"%s\"", i ? ", " : "", reflection->features.items[i]);
    text_put_char(&text, ']');
    if (reflection->program)
        put_program(&text, reflection->program);
    text_put(&text, "\n}\n");
    return text_str(&text).data;
}
