// Drops what only constructors and landing pads reached, now that both are gone.
//
//   @llvm.global_ctors = appending global [1 x ...] [... ptr @init ...]   =>   (nothing)
//   define internal void @init() { ... }
#include "lower/lower.h"

bool has_constructors_or_landing_pads(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (symbol->personality)
            return true;
    return module_find(l->module, STR("llvm.global_ctors")) ||
           module_find(l->module, STR("llvm.global_dtors"));
}

void drop_unreached(Lowering *l) {
    link_drop_unreached(l->linker);
}
