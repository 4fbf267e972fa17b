// Recognises a declaration as a builtin, once, and hands each call of it to its handler.
#include "spirv/builtins/call.h"

enum { COMMON_ARGUMENTS = 10 };

void take_conversion_suffixes(Str *name, Builtin *builtin) {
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

// A C++ program may declare a function of a builtin's name for types of its own.
static bool is_users_overload(const Demangled *name) {
    for (uint32_t i = 0; i < name->count; i++)
        if (name->params[i].is_users)
            return true;
    return !name->is_complete;
}

static Builtin *look_up(Emitter *e, const Symbol *callee) {
    Str name = unmangled_name(symbol_name(callee));
    Builtin builtin = {.name = name};
    builtin.is_opencl_c = !str_take_prefix(&name, "__spirv_");
    if (!(builtin.is_opencl_c ? find_opencl_builtin : find_friendly_builtin)(name, &builtin))
        return NULL;

    Demangled mangled;
    bool is_mangled = demangle(e->ctx, symbol_name(callee), &mangled);
    if (builtin.is_opencl_c && !str_starts_with(name, "__") && !str_is(name, "printf") &&
        (!is_mangled || is_users_overload(&mangled)))
        return NULL;
    builtin.param_count = mangled.count;
    builtin.params = arena_copy(e->w.arena, mangled.params, mangled.count * sizeof(MangledType));
    if (!e->builtins)
        e->builtins = NEW(e->w.arena, Builtins);
    return arena_copy(e->w.arena, &builtin, sizeof builtin);
}

// The type of a result that is returned through the first argument, or null.
static Type *result_in_memory(const Op *call, const Symbol *callee) {
    if (op_has_result(call) || call_arg_count(call) == 0 ||
        !type_is_pointer(call_arg(call, 0)->type))
        return NULL;
    Attr *type = attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS, "sret");
    if (!type)
        type = attributes_find(callee->attributes, ATTRIBUTES_OF_PARAMS, "sret");
    return attr_is(type, ATTR_TYPE) ? type->type : NULL;
}

static void refuse_for_shaders(Call *c) {
    bool has_pointer = type_is_pointer(c->result);
    for (uint32_t i = 0; i < c->count; i++)
        has_pointer |= type_is_pointer(c->args[i].type);
    if (has_pointer || c->builtin->is_opencl_c || str_starts_with(c->builtin->name, "__spirv_ocl_"))
        fail_call(c, "is not available for Vulkan");
}

bool emit_builtin_call(Emitter *e, Op *call, Symbol *callee) {
    SymbolInfo *info = symbol_info(e, callee);
    if (!info->looked_up) {
        info->builtin = look_up(e, callee);
        info->looked_up = true;
    }
    const Builtin *builtin = info->builtin;
    if (!builtin)
        return false;

    Type *stored = result_in_memory(call, callee);
    uint32_t first = stored != NULL, count = call_arg_count(call) - first;
    Operand common[COMMON_ARGUMENTS + SPARE_ARGUMENTS];
    Call c = {e, e->ctx, builtin, stored ? stored : call->type, e->ctx->i8, count, common};
    if (count > COMMON_ARGUMENTS)
        c.args = NEW_ARRAY(e->local, Operand, count + SPARE_ARGUMENTS);
    for (uint32_t i = 0; i < count; i++) {
        c.args[i] = of_value(call_arg(call, first + i));
        c.args[i].mangled = i < builtin->param_count ? &builtin->params[i] : NULL;
    }
    if (target_has(e->target, SHADERS))
        refuse_for_shaders(&c);
    // An attribute's type has not been made legal, as those of values have.
    const uint16_t illegal = HAS_BOOL | HAS_ODD_INTEGER | HAS_ODD_FLOAT | HAS_ODD_VECTOR |
                             HAS_EMPTY | HAS_UNSIZED | HAS_SCALABLE | HAS_FOREIGN;
    expect(&c, !stored || (type_is_aggregate(stored) && !(type_traits(e->ctx, stored) & illegal)));

    Operand result = builtin->handler(&c);
    expect(&c, result.type == c.result);
    if (stored) {
        Operand target = writable_pointer_to(&c, of_value(call_arg(call, 0)), stored);
        compute(&c, SpvOpStore, e->ctx->void_type, OPERANDS(target, result));
    } else if (type_is_pointer(result.type)) {
        define_pointer(e, &call->value, result.id, c.pointee);
    } else if (op_has_result(call)) {
        define_value(e, &call->value, id_of(&c, result));
    }
    return true;
}
