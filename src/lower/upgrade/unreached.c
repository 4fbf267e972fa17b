// Drops what only constructors reached, now that they have run.
//
//   @llvm.global_ctors = appending global [1 x ...] [... ptr @init ...]   =>   (nothing)
//   define internal void @init() { ... }
#include "lower/lower.h"

bool has_constructors(const Lowering *l) {
    return module_find(l->module, STR("llvm.global_ctors")) ||
           module_find(l->module, STR("llvm.global_dtors"));
}

void drop_unreached(Lowering *l) {
    link_drop_unreached(l->linker);
}
