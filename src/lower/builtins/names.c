// Finds the builtin that a declaration names: a row of builtins.def, or for a name of SPIR-V
// friendly IR, an instruction or a system value of the grammar.
#include "intrinsics/intrinsics.h"
#include "lower/builtins/extensions/extensions.h"

#include <stdio.h>

typedef enum Language { OPENCL_C, C_LIBRARY, TARGET_INTRINSIC } Language;
typedef enum CType { C_VOID = 1, C_INT, C_SIZE, C_INTEGER, C_POINTER, C_REAL, C_NUMBER } CType;

typedef struct Row {
    const char *stem;
    uint8_t stem_length, language, suffixes;
    uint8_t prototype[4]; // of a function of C: the CType of its result, then of its parameters
    Handler *handler;
    uint16_t codes[3];
    uint16_t detail;
} Row;

#define ROW(in, name, ...) {name, sizeof(name) - 1, in, .handler = __VA_ARGS__},
static const Row rows[] = {
#include "lower/builtins/builtins.def"
};

static const Row *find_row(Language language, Str stem, Builtin *builtin) {
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->stem_length != stem.length || row->language != language ||
            memcmp(row->stem, stem.data, stem.length) != 0 || builtin->suffixes & ~row->suffixes)
            continue;
        builtin->handler = row->handler;
        builtin->detail = row->detail;
        memcpy(builtin->codes, row->codes, sizeof row->codes);
        return row;
    }
    return NULL;
}

static bool found(Builtin *builtin, Handler *handler, uint32_t code) {
    builtin->handler = handler;
    builtin->codes[0] = (uint16_t)code;
    return true;
}

// Removes "_rte" or the like, and then "_sat".
static void take_conversion_suffixes(Str *name, Builtin *builtin) {
    static const char roundings[][5] = {
        [SpvFPRoundingModeRTE] = "_rte",
        [SpvFPRoundingModeRTZ] = "_rtz",
        [SpvFPRoundingModeRTP] = "_rtp",
        [SpvFPRoundingModeRTN] = "_rtn",
    };
    for (size_t mode = 0; mode < COUNT_OF(roundings); mode++) {
        if (str_take_suffix(name, roundings[mode])) {
            builtin->suffixes |= TAKES_ROUNDING;
            builtin->rounding = (uint8_t)mode;
            break;
        }
    }
    if (str_take_suffix(name, "_sat"))
        builtin->suffixes |= TAKES_SATURATION;
}

// ---- OpenCL C

static void take_width(Str *name, Builtin *builtin) {
    static const char widths[][3] = {"16", "8", "4", "3", "2"};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Str digits = str_from(widths[i]);
        uint64_t width;
        if (str_take_suffix(name, widths[i]) && str_take_number(&digits, &width)) {
            builtin->suffixes |= TAKES_WIDTH;
            builtin->width = (uint8_t)width;
            return;
        }
    }
}

enum { NAME_LIMIT = 64 };

// The result is in `buffer`, which may hold the name too. It must not be much longer than that.
static bool respell(Str *name, const char *from, const char *to, char buffer[2 * NAME_LIMIT]) {
    const char *place = memmem(name->data, name->length, from, strlen(from));
    if (!place)
        return false;
    size_t head = (size_t)(place - name->data), tail = name->length - head - strlen(from);
    memmove(buffer + head + strlen(to), place + strlen(from), tail);
    memmove(buffer, name->data, head);
    copy_bytes(buffer + head, to, strlen(to));
    *name = (Str){buffer, head + strlen(to) + tail};
    return true;
}

static bool find_opencl_builtin(Str name, Builtin *builtin) {
    if (name.length == 0 || name.length > NAME_LIMIT)
        return false;
    if (find_row(OPENCL_C, name, builtin) || find_sized_intel_builtin(name, builtin))
        return true;
    uint32_t instruction;
    if (grammar_find("OpenCL.std", name, &instruction) && instruction <= OpenCLstd_Native_tan)
        return found(builtin, as_extended, instruction);

    char buffer[2 * NAME_LIMIT];
    take_conversion_suffixes(&name, builtin);
    take_width(&name, builtin);
    if (str_take_suffix(&name, "_explicit"))
        builtin->suffixes |= TAKES_EXPLICIT;
    if (respell(&name, "_scan_inclusive_", "_reduce_", buffer))
        builtin->group_operation = SpvGroupOperationInclusiveScan;
    else if (respell(&name, "_scan_exclusive_", "_reduce_", buffer))
        builtin->group_operation = SpvGroupOperationExclusiveScan;
    if (builtin->group_operation != SpvGroupOperationReduce)
        builtin->suffixes |= TAKES_SCAN;
    // These names have their width twice.
    char with_width[16];
    snprintf(with_width, sizeof with_width, "bfloat16%d_", builtin->width);
    respell(&name, with_width, "bfloat16_", buffer);
    snprintf(with_width, sizeof with_width, "float32%d_", builtin->width);
    respell(&name, with_width, "float32_", buffer);
    respell(&name, "atom_", "atomic_", buffer);
    respell(&name, "intel_sub_group_reduce_", "sub_group_reduce_", buffer);
    respell(&name, "intel_sub_group_broadcast", "sub_group_broadcast", buffer);
    return find_row(OPENCL_C, name, builtin);
}

bool is_opencl_builtin(Str name) {
    return find_opencl_builtin(name, &(Builtin){0});
}

// A C++ program may declare a function of a builtin's name for types of its own.
static bool is_users_overload(const Demangled *name) {
    for (uint32_t i = 0; i < name->count; i++)
        if (name->params[i].is_users)
            return true;
    return !name->is_complete;
}

// ---- SPIR-V friendly IR: __spirv_OPCODE, __spirv_ocl_INSTRUCTION or __spirv_BuiltInVALUE, and
// then maybe "_R" and the result's type, "_sat", a rounding mode, or a detail such as "_2D".

static bool find_system_value(Str name, Builtin *builtin) {
    static const char axes[][3] = {"_x", "_y", "_z"};
    bool is_marked = str_take_prefix(&name, "BuiltIn");
    for (size_t i = 0; i < COUNT_OF(axes) && !builtin->detail; i++)
        if (str_take_suffix(&name, axes[i]))
            builtin->detail = (uint16_t)(i + 1);
    uint32_t value;
    return (is_marked || builtin->detail) && grammar_find("BuiltIn", name, &value) &&
           found(builtin, as_system_value, value);
}

static Str without_result(Str name) {
    const char *suffix = name.length ? memmem(name.data, name.length, "_R", 2) : NULL;
    if (suffix)
        name.length = (size_t)(suffix - name.data);
    str_take_suffix(&name, "_"); // some producers write two
    return name;
}

static bool find_friendly_builtin(Str name, const Type *type, Builtin *builtin) {
    uint32_t code;
    if (str_take_prefix(&name, "ocl_"))
        return grammar_find("OpenCL.std", without_result(name), &code) &&
               found(builtin, handler_of_extended(code), code);
    if (find_system_value(name, builtin))
        return true;

    take_conversion_suffixes(&name, builtin);
    Str stem = str_take_until(&name, '_');
    if (!grammar_find("Op", stem, &code))
        return find_narrow_conversion(stem, builtin);
    uint64_t dimensions;
    if (str_take_number(&name, &dimensions) && dimensions <= 3)
        builtin->detail = (uint16_t)dimensions;
    return found(builtin, mentions_matrix(type) ? spirv_on_matrices : handler_of_core(code), code);
}

// ---- The C library

static bool is_c_type(const Context *ctx, Type *type, CType wanted, const Type *real) {
    switch (wanted) {
    case C_VOID:
        return type == ctx->void_type;
    case C_INT:
        return type == ctx->i32;
    case C_SIZE:
        return type == ctx->i32 || type == ctx->i64;
    case C_INTEGER:
        return is_scalar_integer(type);
    case C_POINTER:
        return type_is_pointer(type);
    case C_REAL:
        return type == real;
    case C_NUMBER:
        return holds_numbers(type) && !type_is_vector(type);
    default:
        return false;
    }
}

static bool has_prototype(const Context *ctx, const Type *type, const Row *row, const Type *real) {
    uint32_t count = type->count + 1;
    if (count > COUNT_OF(row->prototype) || (type->flags & TYPE_IS_VARARG) ||
        (count < COUNT_OF(row->prototype) && row->prototype[count]))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!is_c_type(ctx, i ? type->members[i - 1] : type->element, row->prototype[i], real))
            return false;
    return true;
}

// `real` is null if the name decides: double, or float with an 'f' after the stem.
static bool find_c_row(const Lowering *l, const Type *type, Str name, const Type *real,
                       Builtin *builtin) {
    const Row *row = find_row(C_LIBRARY, name, builtin);
    bool is_single = !row && str_take_suffix(&name, "f");
    if (is_single)
        row = find_row(C_LIBRARY, name, builtin);
    if (!row || (is_single && !memchr(row->prototype, C_REAL, sizeof row->prototype)))
        return false;
    if (!real)
        real = is_single ? l->ctx->f32 : l->ctx->f64;
    return builtin->has_prototype = has_prototype(l->ctx, type, row, real);
}

// The optimiser's declarations have the C convention. A kernel's own have spir_func, and may be
// meant for a library that is linked later.
static bool find_c_function(const Lowering *l, const Symbol *function, Builtin *builtin) {
    const Type *type = function->value_type;
    Str name = symbol_name(function);
    bool is_reserved = str_starts_with(name, "__");
    if (target_has(l->target, LINKAGE) && !l->is_whole_program &&
        ((function->convention && !is_reserved) || function_attribute(function, "nobuiltin")))
        return false;
    if (!is_reserved)
        return find_c_row(l, type, name, NULL, builtin);

    const Type *real = type->count && type_is_float(type->members[0]) ? type->members[0] : NULL;
    if (str_take_suffix(&name, "_finite"))
        str_take_prefix(&name, "__");
    if (str_starts_with(name, "__ocml_") && !str_take_suffix(&name, "_f32") &&
        !str_take_suffix(&name, "_f64"))
        str_take_suffix(&name, "_f16");
    if (find_c_row(l, type, name, real, builtin))
        return true;
    return (str_take_prefix(&name, "__nv_") || str_take_prefix(&name, "__ocml_")) &&
           find_c_row(l, type, name, real, builtin);
}

// ---- Declarations

// Such as the ".f32.p0" of an intrinsic that is overloaded.
static Str without_types(Str name) {
    for (size_t stem = name.length; stem--;) {
        const char *dot = &name.data[stem];
        if (*dot != '.')
            continue;
        bool is_type = name.length - stem >= 3 && strchr("fipv", dot[1]) && is_digit(dot[2]);
        if (!is_type && !str_ends_with(name, ".bf16"))
            break;
        name.length = stem;
    }
    return name;
}

static bool look_up(const Lowering *l, const Symbol *function, Builtin *builtin) {
    Str name = builtin->name;
    if (function->intrinsic)
        return function->intrinsic < INTRINSIC_COUNT &&
               find_row(TARGET_INTRINSIC, intrinsic_base_name(l->ctx, function->intrinsic),
                        builtin);
    if (function->is_intrinsic)
        return find_row(TARGET_INTRINSIC, without_types(name), builtin);
    bool is_mangled = !str_equal(name, symbol_name(function));
    Str conversion = name;
    if (str_take_prefix(&conversion, "__builtin_spirv_") &&
        find_narrow_conversion(conversion, builtin))
        return true;
    bool is_friendly = str_take_prefix(&name, "__spirv_");
    if (!is_mangled && !is_friendly && find_c_function(l, function, builtin))
        return true;
    bool may_be_unmangled = is_friendly || str_starts_with(name, "__") || str_is(name, "printf") ||
                            str_starts_with(name, "intel_");
    if (!is_mangled && !may_be_unmangled)
        return false;
    if (is_friendly ? !find_friendly_builtin(name, function->value_type, builtin)
                    : !find_opencl_builtin(name, builtin))
        return find_missing_builtin(builtin);

    Demangled mangled;
    demangle(l->ctx, symbol_name(function), &mangled);
    builtin->has_unsigned_result = mangled.result.is_unsigned || str_contains(name, "_Ru");
    builtin->param_count = mangled.count;
    builtin->params = arena_copy(l->arena, mangled.params, mangled.count * sizeof(MangledType));
    return may_be_unmangled || !is_users_overload(&mangled);
}

const Builtin *builtin_named_by(Lowering *l, const Symbol *function) {
    if (!function_may_be_builtin(function))
        return NULL;
    vec_extend_to(l->arena, &l->builtins, l->module->symbol_count);
    Builtin **builtin = &l->builtins.items[function->index];
    if (!*builtin) {
        *builtin = NEW(l->arena, Builtin);
        **builtin = (Builtin){.name = unmangled_name(symbol_name(function)), .width = 1};
        if (!look_up(l, function, *builtin) || is_named_as_import(l->target, *builtin))
            (*builtin)->handler = NULL;
    }
    return (*builtin)->handler ? *builtin : NULL;
}
