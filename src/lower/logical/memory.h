// What the steps of lower_shader_memory share.
//
// A pointer or handle is a root object and some integers. Once all accesses to a root are known, it
// gets a type that they all fit, and each becomes access chains.
#pragma once

#include "lower/logical/references.h"

typedef enum RootKind {
    ROOT_NULL,
    ROOT_UNKNOWN,
    ROOT_VARIABLE, // an alloca, or a private, shared or push-constant global
    ROOT_STAGE,    // an input or output, which keeps its type
    ROOT_BUFFER,
    ROOT_OPAQUE, // an image or sampler
} RootKind;

// Where in a root: `constant + index * stride` bytes into the descriptor `element`.
typedef struct Position {
    Value *element, *index; // i32, or null for zero
    int64_t constant;
    uint64_t stride;
    bool is_non_uniform;
} Position;

// A load, store or atomic, or a call that asks for a buffer's length.
typedef struct RootUse {
    Symbol *function;
    Op *op;
    Position at;
} RootUse;

typedef struct Root {
    RootKind kind;
    uint32_t id;      // from 1; null has 0
    Value *base;      // the alloca or global, or what makes it unknown
    Symbol *function; // of an alloca
    Op source;        // for errors: only its location is set
    Type *handle;     // of a resource
    Type *declared;   // its contents
    uint64_t space;   // its storage class
    Str name;
    Descriptor descriptor;
    const BoundGlobal *bound; // null unless a kernel's host gives it
    bool is_implicit;         // whether the binding is still its place in the order of declaration
    uint32_t lanes_used;      // of an image's texels
    ShaderVariable *variable;
    VEC(RootUse) uses;
    uint64_t address;    // the low word, once it is asked for
    uint64_t last_visit; // of a pass over a list of roots
} Root;

typedef struct Roots {
    Lowering *l;
    Arena *arena;
    VEC(Root *) all;
    Root null;
    Map globals;
    StrMap resources;
    VEC(Op *) pins;
    uint64_t visit_count;
    uint64_t next_address;
    const Root *open; // the one of an open size that narrow pointers can tell from the others
} Roots;

// ---- roots.c

Root *root_create(Roots *roots, RootKind kind, Value *base);
Root *root_of_alloca(Roots *roots, Symbol *function, Op *alloca);
Root *root_of_constant(Roots *roots, Attr *constant, const Op *user);
// For a call that makes a handle. `counted` is the buffer if it makes a counter's. Null if the
// binding is not constant.
Root *root_of_resource(Roots *roots, const Op *call, const Root *counted);
// Makes the variable for a root, with a global of this type.
ShaderVariable *root_add_variable(Roots *roots, Root *root, Type *type);
void assign_bindings(Roots *roots);

// ---- addresses.c

// The run-time parts of an address. Each is an i32.
typedef enum Part {
    PART_ROOT,
    PART_ELEMENT,
    PART_X,
    PART_Y,
    PART_Z,
    PART_W,
    PART_INDEX,
    PART_COUNT
} Part;

typedef struct Address {
    Root **roots; // those that it may point into; none for poison
    uint32_t root_count;
    uint8_t part_mask; // a bit for each part, but for PART_ROOT, that may not be zero
    bool is_non_uniform;
    int64_t constant;
    uint64_t stride;
    Value *parts[PART_COUNT];
} Address;

typedef struct Addresses {
    Roots *roots;
    Symbol *function;
    Arena *arena;
    VEC(void *) by_index;
    Map by_constant, non_uniform;
} Addresses;

static inline bool is_reference(const Type *type) {
    return type_is_pointer(type) || type->kind == TYPE_TARGET;
}

// Works out a value's address from those of its inputs, as far as they are known.
void analyze_address(Addresses *a, Value *value);
// Makes `all` cover `one`.
void widen_address(Addresses *a, Address *all, const Address *one, const Op *op);
// Once all addresses are settled: for each value after its inputs, and then for each argument.
void build_address_parts(Addresses *a, Value *value);
void pass_address_parts(Addresses *a, Argument *arg);
// Where a value's Address is kept. It is valid until the next call.
void **address_slot(Addresses *a, const Value *value);
Address *address_of(Addresses *a, Value *value, const Op *user);
// Never null.
Value *address_part(Builder *b, const Address *address, Part part);
// index * factor + addend, where `index` may be null.
Value *build_scaled(Builder *b, Value *index, uint64_t factor, int64_t addend);
// Whether the operation only makes one address from others.
bool derives_address(const Op *op);
// An address's parts are copies, so that the values that they copy can be replaced. This ends that
// for all but the first `kept`.
void remove_pins(Roots *roots, uint32_t kept);

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// ---- address_flow.c

// Works out the address of each pointer and handle, and builds its parts.
void find_addresses(Addresses *a);

// ---- numbers.c

static inline bool converts_pointer(const Op *op) {
    return op->code == OP_PTRTOINT || op->code == OP_PTRTOADDR;
}

// For each such conversion of a function, before any is replaced.
void check_pointer_fits(Addresses *a, Op *conversion);
// What replaces a conversion, or an icmp.
Value *pointer_to_integer(Addresses *a, Builder *b, const Op *op);
Value *compare_pointers(Addresses *a, Builder *b, const Op *op);

// ---- resolve.c

// Lists each access under its root, and rewrites all other uses of pointers and handles.
void resolve_pointers(Roots *roots, Symbol *function);

// ---- storage.c

// Gives the root its type and variable, and rewrites the accesses to it.
void build_storage(Roots *roots, Root *root);
// The pointer to `type` that `indices` select in `operands[0]`.
Value *build_chain(Builder *b, Type *type, bool is_non_uniform, uint32_t count,
                   Value *const *operands);
