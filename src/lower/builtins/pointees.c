// Notes what a function's mangled name says that its parameters point to. SPIR-V's pointers have
// types, and two modules link only if they chose the same.
//
//   declare void @_Z4fillPfi(ptr, i32)   ; the first parameter points to float
#include "lower/builtins/call.h"

void read_mangled_pointees(Lowering *l) {
    FOR_EACH_SYMBOL (function, l->module) {
        const Type *type = function->value_type;
        Demangled name;
        if (!symbol_is_function(function) || !(type->traits & HAS_POINTER) ||
            builtin_named_by(l, function) || !demangle(l->ctx, symbol_name(function), &name))
            continue;
        // A result in memory and `this` come before the parameters that the name lists.
        uint32_t hidden = type->count - name.count;
        if (!name.is_complete || hidden > 2)
            continue;
        function->named_pointees = NEW_ARRAY(l->arena, Type *, type->count);
        for (uint32_t i = 0; i < name.count; i++)
            function->named_pointees[hidden + i] = name.params[i].pointee;
    }
}
