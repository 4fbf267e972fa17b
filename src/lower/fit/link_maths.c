// Links the functions of the maths library that the expansions have called. It waits until code
// that is never reached has gone, and the last of the expansions is over.
//
//   call float @maths.__spry_sin_f32(float %x)   =>   call float @__spry_sin_f32(float %x)
#include "lower/expand/library.h"

#ifdef SPRY_WITHOUT_MATHS
static const Str library = {0};
#else
static const unsigned char bitcode[] = {
#include "library/bitcode.gen.h"
};
static const Str library = {(const char *)bitcode, sizeof bitcode};
#endif

static void link_call(Lowering *l, Op *call, const Symbol *placeholder) {
    Str name = symbol_name(placeholder);
    name = (Str){name.data + strlen(MATHS_PLACEHOLDER), name.length - strlen(MATHS_PLACEHOLDER)};
    Symbol *callee = link_library_function(l->linker, library, name);
    if (!callee && !library.length)
        fail_at(l->ctx, call,
                "this needs '%.*s' of the maths library, which this build of Spry leaves out" NOTE
                "it was built with the CMake option SPRY_MATHS=OFF",
                STR_ARG(name));
    if (!callee)
        return;
    if (callee->value_type != call->function_type)
        fail_at(l->ctx, call, "a library defines '%.*s' with another type than Spry's",
                STR_ARG(name));
    use_set(&call->operands[0], symbol_value(callee));
    op_extra(call)->convention = callee->convention;
}

void link_maths_library(Lowering *l, Symbol *function) {
    if (!l->calls_maths_library || !function_has_op(function, OP_CALL))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
            if (callee && !function_is_defined(callee) &&
                str_starts_with(symbol_name(callee), MATHS_PLACEHOLDER))
                link_call(l, op, callee);
        }
    }
}
