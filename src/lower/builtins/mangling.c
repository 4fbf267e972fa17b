// The part of the Itanium C++ ABI's mangling that OpenCL C and SPIR-V friendly IR use. At anything
// else, such as an expression or a function type, it stops and keeps the parameters so far.
#include "lower/builtins/mangling.h"

#include "target/handles.h"

enum { SUBSTITUTION_LIMIT = 96, TEMPLATE_LIMIT = 16, DEPTH_LIMIT = 16 };

typedef struct Demangler {
    Context *ctx;
    Str rest;
    uint32_t depth, substitution_count, template_count;
    MangledType substitutions[SUBSTITUTION_LIMIT], templates[TEMPLATE_LIMIT];
    bool saw_struct_handle; // the latest name is like __spirv_Event, a pointer to which is the
                            // handle
} Demangler;

static bool read_type(Demangler *d, MangledType *out);

static char peek(const Demangler *d) {
    return d->rest.length ? d->rest.data[0] : '\0';
}

static bool take(Demangler *d, const char *text) {
    return str_take_prefix(&d->rest, text);
}

static void skip(Str *s, size_t length) {
    *s = (Str){s->data + length, s->length - length};
}

static bool take_identifier(Str *rest, Str *name) {
    uint64_t length;
    if (!str_take_number(rest, &length) || length > rest->length)
        return false;
    *name = (Str){rest->data, length};
    skip(rest, length);
    return true;
}

static bool remember(Demangler *d, MangledType type) {
    if (d->substitution_count == SUBSTITUTION_LIMIT)
        return false;
    d->substitutions[d->substitution_count++] = type;
    return true;
}

// What follows 'S' or 'T': "_" is the first, and "0_" the second, in base 36.
static bool read_reference(Demangler *d, const MangledType *types, uint32_t count,
                           MangledType *out) {
    uint32_t position = 0;
    for (bool first = true; !take(d, "_"); first = false, skip(&d->rest, 1)) {
        char c = peek(d);
        if ((!is_digit(c) && (c < 'A' || c > 'Z')) || position > SUBSTITUTION_LIMIT)
            return false;
        uint32_t digit = (uint32_t)(is_digit(c) ? c - '0' : c - 'A' + 10);
        position = (first ? 0 : (position - 1) * 36) + digit + 1;
    }
    // SPIR's own mangler counts substitutions differently, so one out of range is merely unknown.
    *out = position < count ? types[position] : (MangledType){0};
    return true;
}

static bool read_scalar(Demangler *d, MangledType *out) {
    static const struct {
        char code[9];
        uint8_t kind, bits;
        bool is_unsigned;
    } scalars[] = {
        {"i", TYPE_INTEGER, 32, false},   {"j", TYPE_INTEGER, 32, true},
        {"f", TYPE_FLOAT, 0, false},      {"d", TYPE_DOUBLE, 0, false},
        {"l", TYPE_INTEGER, 64, false},   {"m", TYPE_INTEGER, 64, true},
        {"x", TYPE_INTEGER, 64, false},   {"y", TYPE_INTEGER, 64, true},
        {"s", TYPE_INTEGER, 16, false},   {"t", TYPE_INTEGER, 16, true},
        {"c", TYPE_INTEGER, 8, false},    {"a", TYPE_INTEGER, 8, false},
        {"h", TYPE_INTEGER, 8, true},     {"b", TYPE_INTEGER, 8, true},
        {"Dh", TYPE_HALF, 0, false},      {"DF16_", TYPE_HALF, 0, false},
        {"DF16b", TYPE_BFLOAT, 0, false}, {"u6__bf16", TYPE_BFLOAT, 0, false},
        {"v", TYPE_VOID, 0, false},       {"z", TYPE_VOID, 0, false},
    };
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (peek(d) != scalars[i].code[0] || !take(d, scalars[i].code))
            continue;
        *out = (MangledType){.is_unsigned = scalars[i].is_unsigned};
        if (scalars[i].bits)
            out->type = type_integer(d->ctx, scalars[i].bits);
        else if (scalars[i].kind != TYPE_VOID)
            out->type = type_simple(d->ctx, scalars[i].kind);
        return true;
    }
    return false;
}

static bool read_vector(Demangler *d, MangledType *out) {
    uint64_t length;
    if (!str_take_number(&d->rest, &length) || !take(d, "_") || !read_type(d, out))
        return false;
    bool is_legal = (length >= 2 && length <= 4) || length == 8 || length == 16;
    bool has_scalars = out->type && type_scalar_bits(out->type) && !type_is_vector(out->type);
    out->type = has_scalars && is_legal ? type_vector(d->ctx, out->type, length) : NULL;
    return true;
}

// What follows 'I'. Those of the function itself are what 'T' refers to.
static bool read_template_arguments(Demangler *d, bool of_function) {
    for (uint32_t count = 0; !take(d, "E"); count++) {
        MangledType argument = {0};
        bool is_literal = take(d, "L");
        if (!read_type(d, &argument))
            return false;
        if (is_literal)
            str_take_until(&d->rest, 'E');
        if (of_function && count < TEMPLATE_LIMIT) {
            d->templates[count] = argument;
            d->template_count = count + 1;
        }
    }
    return true;
}

static MangledType named_type(Demangler *d, Str name) {
    d->saw_struct_handle = str_take_prefix(&name, "__spirv_");
    if (d->saw_struct_handle)
        return (MangledType){.type = handle_type_from_spirv(d->ctx, name)};
    if (str_take_prefix(&name, "ocl_"))
        return (MangledType){.type = handle_type_from_opencl(d->ctx, name, ACCESS_READ)};
    return (MangledType){.is_users = !str_starts_with(name, "memory_") &&
                                     !str_starts_with(name, "atomic_") &&
                                     !str_starts_with(name, "clk_") && !str_is(name, "ndrange_t")};
}

// What follows 'N'. Each prefix can be substituted; the caller remembers the whole, for a type.
static bool read_nested_name(Demangler *d, bool of_function, bool *is_template) {
    const MangledType prefix = {.is_users = true};
    MangledType unused;
    while (take(d, "K") || take(d, "V")) {
    }
    if (!take(d, "St") && take(d, "S") && !read_reference(d, NULL, 0, &unused))
        return false;
    for (bool first = true; !take(d, "E"); first = false) {
        Str name;
        if (!first && !remember(d, prefix))
            return false;
        *is_template = take(d, "I");
        if (*is_template ? !read_template_arguments(d, of_function)
                         : !take_identifier(&d->rest, &name))
            return false;
    }
    return true;
}

static bool read_pointer(Demangler *d, MangledType *out) {
    d->saw_struct_handle = false;
    if (!read_type(d, out))
        return false;
    if (!d->saw_struct_handle) {
        out->pointee = out->type;
        out->type = NULL;
        out->is_pointer = true;
    }
    d->saw_struct_handle = false;
    return true;
}

// All of a type's qualifiers make one substitution, but _Atomic is a type of its own.
static bool take_qualifiers(Demangler *d) {
    size_t before = d->rest.length;
    Str name;
    while (take(d, "K") || take(d, "V") || take(d, "r") ||
           (!str_starts_with(d->rest, "U7_Atomic") && take(d, "U") &&
            take_identifier(&d->rest, &name))) {
    }
    return d->rest.length != before;
}

static bool read_class(Demangler *d, MangledType *out) {
    bool is_template;
    Str name;
    *out = (MangledType){.is_users = true};
    if (take(d, "N"))
        return read_nested_name(d, false, &is_template);
    take(d, "St");
    if (!take_identifier(&d->rest, &name))
        return false;
    *out = named_type(d, name);
    return !take(d, "I") || (remember(d, *out) && read_template_arguments(d, false));
}

static bool read_substitutable_type(Demangler *d, MangledType *out) {
    if (take(d, "Dv"))
        return read_vector(d, out);
    if (take(d, "P") || take(d, "R") || take(d, "O"))
        return read_pointer(d, out);
    if (take_qualifiers(d) || take(d, "U7_Atomic"))
        return read_type(d, out);
    if (take(d, "T"))
        return read_reference(d, d->templates, d->template_count, out);
    return read_class(d, out);
}

static bool read_type(Demangler *d, MangledType *out) {
    if (read_scalar(d, out))
        return true;
    if (d->depth == DEPTH_LIMIT)
        return false;
    d->depth++;
    bool is_read;
    if (!str_starts_with(d->rest, "St") && take(d, "S"))
        is_read = read_reference(d, d->substitutions, d->substitution_count, out) &&
                  (!take(d, "I") || (read_template_arguments(d, false) && remember(d, *out)));
    else
        is_read = read_substitutable_type(d, out) && remember(d, *out);
    d->depth--;
    return is_read;
}

static bool read_function_name(Demangler *d, Demangled *out) {
    bool is_template = false;
    take(d, "L");
    if (take(d, "N")) {
        if (!read_nested_name(d, true, &is_template))
            return false;
    } else {
        if (!take_identifier(&d->rest, &out->name))
            return false;
        is_template = take(d, "I");
        if (is_template && !(remember(d, (MangledType){0}) && read_template_arguments(d, true)))
            return false;
    }
    return !is_template || read_type(d, &out->result);
}

bool demangle(Context *ctx, Str mangled, Demangled *out) {
    out->name = STR("");
    out->count = 0;
    out->result = (MangledType){0};
    out->is_complete = false;
    if (!str_take_prefix(&mangled, "_Z"))
        return false;
    Demangler d;
    d.ctx = ctx;
    d.rest = str_take_until(&mangled, '.'); // LLVM adds such suffixes to copies
    d.depth = d.substitution_count = d.template_count = 0;
    d.saw_struct_handle = false;
    if (!read_function_name(&d, out))
        return true;
    take(&d, "v");
    for (; d.rest.length && !str_is(d.rest, "z"); out->count++)
        if (out->count == MANGLED_PARAM_LIMIT || !read_type(&d, &out->params[out->count]))
            return true;
    out->is_complete = true;
    return true;
}

Str unmangled_name(Str name) {
    Str rest = name, identifier;
    return str_take_prefix(&rest, "_Z") && take_identifier(&rest, &identifier) ? identifier : name;
}
