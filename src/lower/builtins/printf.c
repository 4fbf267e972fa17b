// printf. OpenCL wants its strings in constant memory, so those that are elsewhere are copied.
#include "lower/builtins/call.h"

// The constant array of bytes that the pointer is the start of, or null.
static Symbol *as_string(Call *c, Value *pointer) {
    Symbol *global = value_as_symbol(strip_casts(pointer));
    bool is_string = global && global->op->code == OP_GLOBAL && global->is_constant &&
                     global->initializer && global->value_type->kind == TYPE_ARRAY &&
                     global->value_type->element == c->ctx->i8;
    return is_string ? global : NULL;
}

static Value *constant_string(Call *c, Attr *text) {
    Lowering *l = c->x->l;
    MapValue *known = map_slot(l->arena, &l->constant_strings, KEY(text));
    if (!known->pointer) {
        Symbol *string = module_add(l->module, OP_GLOBAL, STR(""), text->type, SPACE_CONSTANT);
        string->initializer = text;
        string->linkage = LINKAGE_PRIVATE;
        string->is_constant = true;
        known->pointer = symbol_value(string);
    }
    return known->pointer;
}

static Value *in_constant_memory(Call *c, Value *pointer) {
    Symbol *string = as_string(c, pointer);
    if (!string || target_allows(c->target, SPV_EXT_relaxed_printf_string_address_space))
        return pointer;
    if (string->address.type->number == SPACE_CONSTANT)
        return symbol_value(string);
    return constant_string(c, string->initializer);
}

char take_conversion(Str *format) {
    while (format->length) {
        str_take_until(format, '%');
        while (format->length) {
            char letter = format->data[0];
            *format = (Str){format->data + 1, format->length - 1};
            if (letter == '%')
                break;
            if (letter && strchr("diouxXfFeEgGaAcsp", letter))
                return letter;
        }
    }
    return 0;
}

// A scalar must have 32 or 64 bits, and only the format says whether it has a sign.
static Value *promoted(Call *c, Value *value, char conversion) {
    if (type_is_float(value->type))
        return build_at_least_float(c->x, value);
    if (!type_is_integer(value->type) || bits_of(value) > 64)
        return value;
    bool is_signed = (conversion == 'd' || conversion == 'i') && !type_is_bool(value->type);
    return build_resize(c->b, value, bits_of(value) > 32 ? c->ctx->i64 : c->ctx->i32, is_signed);
}

static Value *print(Call *c) {
    const Symbol *string = as_string(c, c->args[0]);
    Str format = STR("");
    if (string && attr_is(string->initializer, ATTR_DATA))
        format = (Str){string->initializer->bytes, string->initializer->count};
    c->args[0] = in_constant_memory(c, c->args[0]);
    for (Value **arg = c->args + 1; arg < c->args + c->count; arg++) {
        char conversion = take_conversion(&format);
        if (conversion == 's' && type_is_pointer((*arg)->type))
            *arg = in_constant_memory(c, *arg);
        else
            *arg = promoted(c, *arg, conversion);
    }
    if (target_has(c->target, OPENCL_INSTRUCTIONS) || !target_has(c->target, KERNELS))
        return build_opencl_instruction(c, OpenCLstd_Printf, c->ctx->i32, c->ctx->i8, c->count,
                                        c->args);
    // It is left to lower_kernel_interfaces.
    Op *op = build_op(c->b, OP_EXTENDED_ACCESS, c->ctx->i32, c->ctx->i8, c->count, c->args);
    op->instruction = OpenCLstd_Printf;
    return &op->value;
}

Value *as_printf(Call *c) {
    expect(c, c->count > 0 && type_is_pointer(c->args[0]->type));
    Value *status = print(c);
    return c->result->kind == TYPE_VOID ? NULL : status;
}

// And putchar.
Value *as_puts(Call *c) {
    Value *printed = c->args[0];
    bool is_string = type_is_pointer(printed->type);
    const char *format = is_string ? "%s\n" : "%c";
    Type *type = type_array(c->ctx, c->ctx->i8, strlen(format) + 1);
    insert_argument(c, 0, constant_string(c, const_data(c->ctx, type, format)));
    print(c);
    return is_string ? word(c, 0) : build_binary_int(c->b, OP_AND, printed, 0xFF);
}
