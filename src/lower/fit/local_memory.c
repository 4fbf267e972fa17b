// Gives a work-group's variables their initial values, which drivers do not do. Each entry point
// fills those that it can reach, and then waits at a barrier.
//
//   @w = addrspace(3) global i32 7   =>   @w = addrspace(3) global i32 poison
//                                         the work-items copy @initial to @w, a share each
//                                         spirv ControlBarrier
#include "intrinsics/ids.gen.h"
#include "intrinsics/intrinsics.h"
#include "ir/analysis/reach.h"
#include "ir/rewrite/control_flow.h"
#include "lower/lower.h"
#include "target/shader.h"

static bool needs_filling(const Symbol *global) {
    return global->op->code == OP_GLOBAL && global->address.type->number == SPACE_LOCAL &&
           global->initializer && !const_is_undefined(global->initializer);
}

bool has_initialized_local_memory(const Lowering *l) {
    FOR_EACH_SYMBOL (global, l->module)
        if (needs_filling(global))
            return true;
    return false;
}

// An invocation's place in its work-group, and the size of that.
typedef struct Turn {
    Value *first, *step;
} Turn;

// OpenCL 1.2 has no linear ID.
static Turn find_turn(Lowering *l, Builder *b) {
    Turn turn = {build_zero(b, b->ctx->i32), build_int(b, b->ctx->i32, 1)};
    for (uint32_t i = 0; i < 3; i++) {
        Value *id = build_work_item_query(l, b, SpvBuiltInLocalInvocationId, i);
        turn.first = build_binary(b, OP_ADD, turn.first, build_binary(b, OP_MUL, id, turn.step));
        turn.step = build_binary(b, OP_MUL, turn.step,
                                 build_work_item_query(l, b, SpvBuiltInWorkgroupSize, i));
    }
    return turn;
}

// The invocations take the elements in turns.
static void fill(Builder *b, Symbol *global, Turn turn, bool is_shader) {
    Context *ctx = b->ctx;
    Type *element = global->value_type;
    uint64_t count = 1;
    for (; element->kind == TYPE_ARRAY; element = element->element)
        count *= element->number;
    BuiltLoop loop = loop_begin(b, turn.first, 0, NULL);
    loop.step = turn.step;
    Value *index = loop.index;
    loop_leave_if(b, &loop, build_compare(b, ICMP_UGE, index, build_int(b, ctx->i32, count)), NULL);
    Value *value = build_zero(b, element);
    if (!const_is_zero(global->initializer)) {
        Symbol *source = module_add(global->module, OP_GLOBAL, STR("initial"), global->value_type,
                                    is_shader ? SPACE_SHADER_PRIVATE : SPACE_CONSTANT);
        source->initializer = global->initializer;
        source->linkage = LINKAGE_PRIVATE;
        source->is_constant = !is_shader;
        value = &build_load(b, element, build_offset(b, symbol_value(source), element, index), 0)
                     ->value;
    }
    build_store(b, value, build_offset(b, symbol_value(global), element, index), 0);
    loop_end(b, &loop, NULL);
}

// What a symbol does here.
enum { FILLS = 1, IS_CALLED = 2, IS_FILLED = 4 };

// An entry point that another one calls would fill its variables a second time.
static void note_role(Lowering *l, Map *roles, Symbol *symbol, uint64_t role) {
    MapValue *slot = map_slot(l->arena, roles, KEY(symbol));
    slot->number |= role;
    if (slot->number == (FILLS | IS_CALLED))
        fail_at(l->ctx, symbol->op,
                "'%.*s' uses local memory that has an initialiser, so it cannot be called" NOTE
                "initialise that with undef, or move the kernel's body to a function",
                STR_ARG(symbol_name(symbol)));
}

static void fill_all_used(Lowering *l, Symbol *entry, Map *roles) {
    Reach r = {.arena = arena_open(l->ctx->host)};
    reach_inside(&r, entry);
    Builder b = builder_before(entry, function_body(entry)->first->first);
    bool is_shader = !is_entry_point_of(entry, STAGE_KERNEL);
    Block *rest = NULL;
    Turn turn = {0};
    for (uint32_t i = 0; i < r.symbols.count; i++) {
        Symbol *symbol = r.symbols.items[i];
        reach_inside(&r, symbol);
        if (symbol->entry_point)
            note_role(l, roles, symbol, IS_CALLED);
        if (!needs_filling(symbol))
            continue;
        if (!rest) {
            rest = build_split(&b);
            turn = find_turn(l, &b);
        }
        fill(&b, symbol, turn, is_shader);
        note_role(l, roles, symbol, IS_FILLED);
    }
    if (rest) {
        note_role(l, roles, entry, FILLS);
        build_local_barrier(&b);
        build_branch(&b, rest, 0, NULL);
    }
    arena_close(r.arena);
}

void fill_local_memory(Lowering *l) {
    Symbols variables = {0};
    FOR_EACH_SYMBOL (global, l->module)
        if (needs_filling(global))
            vec_push(l->arena, &variables, global);
    stop_exporting(l, &variables, "local memory that only this module's kernels initialise");
    Map roles = {0};
    FOR_EACH_SYMBOL (entry, l->module)
        if (entry->entry_point)
            fill_all_used(l, entry, &roles);
    FOR_EACH_SYMBOL (global, l->module) {
        if (map_get(&roles, KEY(global)).number == IS_FILLED) {
            global->initializer = const_poison(l->ctx, global->value_type);
            global->is_constant = false;
        }
    }
}
