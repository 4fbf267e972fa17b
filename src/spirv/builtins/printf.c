// printf. OpenCL wants its strings in constant memory, so those that are elsewhere are copied.
#include "spirv/builtins/call.h"

// The constant array of bytes that the pointer is the start of, or null.
static Symbol *as_string(Call *c, Operand pointer) {
    Symbol *global = value_as_symbol(strip_casts(pointer.value));
    bool is_string = global && global->op->code == OP_GLOBAL && global->is_constant &&
                     global->initializer && global->value_type->kind == TYPE_ARRAY &&
                     global->value_type->element == c->ctx->i8;
    return is_string ? global : NULL;
}

static Id copy_to_constant_memory(Call *c, const Symbol *string) {
    Emitter *e = c->e;
    Id variable = (Id)map_get(&e->builtins->strings, KEY(string)).number;
    if (!variable) {
        Id text = emit_constant(e, string->initializer);
        Id type = emit_pointer_type(e, c->ctx->pointers[SPACE_CONSTANT], string->value_type);
        variable = declare(&e->w, SpvOpVariable, type, WORDS(SpvStorageClassUniformConstant, text));
        decorate(&e->w, variable, SpvDecorationConstant, 0, NULL);
        map_slot(e->w.arena, &e->builtins->strings, KEY(string))->number = variable;
    }
    note_global_use(e, variable);
    return variable;
}

static Operand in_constant_memory(Call *c, Operand pointer) {
    Type *type = c->ctx->pointers[SPACE_CONSTANT];
    Symbol *string = as_string(c, pointer);
    if (pointer.type == type || !string ||
        target_allows(c->e->target, SPV_EXT_relaxed_printf_string_address_space))
        return pointer;
    return compute(c, SpvOpBitcast, type, OPERANDS(literal(copy_to_constant_memory(c, string))));
}

// Removes the format up to its next conversion, and returns that one's letter, or else 0.
static char take_conversion(Str *format) {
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

Operand call_printf(Call *c) {
    expect(c, c->count > 0 && type_is_pointer(c->args[0].type) &&
                  (c->result == c->ctx->i32 || c->result->kind == TYPE_VOID));
    const Symbol *string = as_string(c, c->args[0]);
    Str format = STR("");
    if (string && attr_is(string->initializer, ATTR_DATA))
        format = (Str){string->initializer->bytes, string->initializer->count};

    c->args[0] = in_constant_memory(c, c->args[0]);
    if (c->args[0].type->number != SPACE_CONSTANT) {
        require_extension(&c->e->w, SPV_EXT_relaxed_printf_string_address_space,
                          "a printf format outside constant memory");
        c->args[0] = writable_pointer_to(c, c->args[0], c->ctx->i8);
    }
    for (uint32_t i = 1; i < c->count; i++) {
        Operand *arg = &c->args[i];
        char letter = take_conversion(&format);
        if (letter == 's' && type_is_pointer(arg->type))
            *arg = in_constant_memory(c, *arg);
        else if (type_is_bool(arg->type))
            *arg = from_truth(c, *arg, c->ctx->i32);
        else if (arg->type == c->ctx->f16)
            *arg = compute(c, SpvOpFConvert, c->ctx->f32, OPERANDS(*arg));
        else if (type_is_integer(arg->type) && arg->type->number < 32)
            *arg = resize(c, *arg, c->ctx->i32, letter == 'd' || letter == 'i');
    }
    Operand result = compute_extended(c, OpenCLstd_Printf, c->ctx->i32, c->count, c->args);
    return of_id(c->result, result.id);
}
