// The nesting that structure.c finds and routes.c turns into constructs.
//
// A scope encloses all branches to one block, its follower, which comes right after it.
#pragma once

#include "lower/structure/structure.h"

typedef enum ScopeKind {
    SCOPE_SELECTION, // these two are headed by a terminator of the input
    SCOPE_SWITCH,
    SCOPE_LOOP,
    SCOPE_ITERATION, // inside a loop; its follower is the continue target
    SCOPE_BLOCK,     // around another scope that starts at the same place
} ScopeKind;

// A branch to the end of a scope. `selector` names the scope that it is meant for.
typedef struct Arrival {
    Edge *edge;
    Value *selector;
} Arrival;

typedef struct Scope {
    ScopeKind kind;
    struct Scope *parent, *inner; // `inner` is that other scope, for SCOPE_BLOCK
    uint32_t id, level;
    Block *follower;
    Op *terminator; // of the block where it starts
    uint32_t hint;
    bool is_breakable; // whether it is left from inside another scope

    // If its follower only leads on to another block, it takes that block's branches while open.
    Block *stands_for, *earlier_stand_in;
    uint32_t depth; // about how many constructs are around it

    // What routes.c works out.
    struct Scope *loop, *exit; // the innermost loop and the innermost breakable, maybe itself
    struct Scope *continues;   // the iteration that some arrivals are meant to end
    uint32_t outermost;        // the lowest level that any is meant for
    VEC(Arrival) arrivals;
    Construct *construct;
    Block *dead_merge; // of a selection inside it whose arms never join
} Scope;

typedef enum StepKind { STEP_BLOCK, STEP_OPEN, STEP_JUMP, STEP_CLOSE } StepKind;

// One thing in the order of the output.
typedef struct Step {
    StepKind kind;
    Scope *scope; // for a jump, its target's
    union {
        Block *block;
        Edge *edge;
    };
} Step;

typedef VEC(Step) Steps;

typedef struct Routes {
    Blocks order;
    bool has_sorter; // whether jumps to different places share a way, which breaks dominance
} Routes;

// Makes the constructs, reroutes the jumps, and orders and numbers the blocks.
Routes route_jumps(Lowering *l, Arena *arena, Symbol *function, const Steps *steps);
