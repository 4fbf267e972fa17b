// What the steps of lower_shader_memory share.
//
// A pointer or handle is a root object and some integers. Once all accesses to a root are known, it
// gets a type that they all fit, and each becomes access chains. A pointer whose root cannot be
// known is one number instead, and an access through it chooses among the roots that escape.
#pragma once

#include "lower/logical/matrices.h"

typedef enum RootKind {
    ROOT_NULL,
    ROOT_UNKNOWN,  // of a handle, or of a pointer to no object
    ROOT_NUMBER,   // of each pointer that is a number
    ROOT_DEVICE,   // of one that is known to be a device address, at an access
    ROOT_VARIABLE, // an alloca, or a private, shared or push-constant global
    ROOT_STAGE,    // an input or output, which keeps its type
    ROOT_BUFFER,
    ROOT_OPAQUE, // an image or sampler
} RootKind;

// What a pointer may lead into, as bits.
typedef enum Memories {
    MEMORY_PRIVATE = 1,
    MEMORY_LOCAL = 2,
    MEMORY_GLOBAL = 4,
    MEMORY_CONSTANT = 8,
    MEMORY_DEVICE = 16, // what only a device address reaches
    MEMORY_ANY = 31,
    MEMORY_FOREIGN = 32, // the same, where the target has no such addresses
    MEMORY_NULL = 64,
} Memories;

// Where in a root: `constant + index * stride` bytes into the descriptor `element`.
typedef struct Position {
    Value *element, *index; // i32, or null for zero
    int64_t constant;
    uint64_t stride;
    bool is_non_uniform;
    uint32_t member; // 0, or one more than the offset of the constant buffer's member that it is in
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
    Symbol *function; // of an alloca that no other function accesses
    uint8_t memory;   // the one of Memories that it is in
    Op source;        // for errors: only its location is set
    Type *handle;     // of a resource
    Type *declared;   // its contents
    uint64_t space;   // its storage class
    Str name;
    const Attr *member_names; // null, or a tuple of strings
    Descriptor descriptor;
    const BoundGlobal *bound; // null unless a kernel's host gives it
    bool is_implicit;         // whether the binding is still its place in the order of declaration
    const struct Root *counted; // null unless it is the counter of this buffer
    uint32_t lanes_used;        // of an image's texels
    ShaderVariable *variable;
    VEC(RootUse) uses;
    struct Root *pool;   // null, or the array of which it is a part
    uint64_t address;    // its offset in that; else the low word, once it is asked for
    uint64_t last_visit; // of a pass over a list of roots
} Root;

typedef struct Roots {
    Lowering *l;
    Arena *arena;
    VEC(Root *) all;
    Root null, number, device;
    Type *number_type; // an integer as wide as the widest pointer
    Map globals;
    StrMap resources;
    VEC(Op *) pins;
    uint64_t visit_count;
    uint64_t next_address;
    uint32_t part_count; // of all declared blocks
    StrMap member_names; // from the first of those on
} Roots;

// A root whose address becomes a number.
typedef struct Escape {
    Root *root;
    uint8_t memories;       // the root's, and those of the pointers that it escapes as
    uint32_t open_position; // of an open root, in its scope's list of those
} Escape;
typedef VEC(Escape) Escapes;

// What an entry point and its callees know of numbers.
typedef struct Scope {
    Escapes escapes;
    Map positions;       // from a root to one more than its place in `escapes`
    VEC(Root *) open;    // those of the roots whose size only the host knows
    bool has_accesses;   // through a number
    bool tests_for_null; // an address that the host has passed
} Scope;

// ---- roots.c

// The attachment of a call that makes the handle of a constant buffer.
#define MEMBER_NAMES "!spry.members"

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

// The run-time parts of an address. Each but the last is an i32.
typedef enum Part {
    PART_ROOT,
    PART_ELEMENT,
    PART_X,
    PART_Y,
    PART_Z,
    PART_W,
    PART_INDEX,
    PART_NUMBER,
    PART_COUNT
} Part;

typedef struct Address {
    Root **roots; // those that it may point into; none for poison
    uint32_t root_count;
    uint8_t part_mask; // a bit for each part, but for PART_ROOT, that may not be zero
    uint8_t memories;  // 0 unless it is a number, which is then its only part
    bool is_non_uniform;
    bool is_guarded; // whether it may be no device address where its access is not reached
    uint32_t member; // as in a Position
    int64_t constant;
    uint64_t stride;
    Value *parts[PART_COUNT];
} Address;

// The `mode` of a GEP that stands for a constant buffer's member, and of an index's pin.
enum { GEP_TO_MEMBER = 1, PIN_OF_INDEX = 1, PIN_OF_INBOUNDS_INDEX = 2 };

// A pointer that may lead to more becomes a number.
enum { MOST_KNOWN_VARIABLES = 32 };

typedef struct Addresses {
    Roots *roots;
    Symbol *function;
    Scope *scope; // null if none of the function's pointers is a number
    Arena *arena;
    VEC(void *) by_index;
    Map by_constant, non_uniform;
} Addresses;

static inline bool is_reference(const Type *type) {
    return type_is_pointer(type) ||
           (type->kind == TYPE_TARGET && !is_matrix(type) && handle_kind(type) != HANDLE_FLOAT8);
}

// Works out a value's address from those of its inputs, as far as they are known.
void analyze_address(Addresses *a, Value *value);
// Counts work on lists of roots against the limit for the input. `op` may be null.
void spend_on_roots(Roots *roots, const Op *op, uint64_t cost);
// Makes `all` cover `one`.
void widen_address(Addresses *a, Address *all, const Address *one, const Op *op);
// Once all addresses are settled: for each value after its inputs, and then for each argument.
void build_address_parts(Addresses *a, Value *value);
void pass_address_parts(Addresses *a, Argument *arg);
// Where a value's Address is kept. It is valid until the next call.
void **address_slot(Addresses *a, const Value *value);
Address *address_of(Addresses *a, Value *value, const Op *user);
// Whether it is needed at run time.
bool address_has_part(const Address *address, Part part);
Type *address_part_type(const Roots *roots, Part part);
// A part of `pointer`, whose address `a` knows, in the terms of `all`, which covers it.
Value *part_within(Addresses *a, Builder *b, const Address *all, Value *pointer, Part part);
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

// ---- escapes.c

// The `mode` of a ptrtoint whose result is all of PART_NUMBER, however narrow the pointer is.
enum { CONVERSION_KEEPS_TAG = 1 };

static inline bool converts_pointer(const Op *op) {
    return op->code == OP_PTRTOINT || op->code == OP_PTRTOADDR;
}

bool root_is_constant(const Root *root);
// What a pointer in this address space may lead into.
uint8_t memories_of_space(uint64_t space);
// What the result of an inttoptr may lead into.
uint8_t memories_of_conversion(Addresses *a, const Op *conversion);
// Has a load or store of a pointer access an integer.
void access_as_integer(Addresses *a, Op *op);
// For each operation that takes a pointer, before any is replaced.
void note_escapes(Addresses *a, Op *op);
// Once all are noted. Where a scope has many private roots to choose among, it makes them one.
void pool_escapes(Roots *roots, Scope *scopes, uint32_t count);
// Once all accesses are listed.
void move_uses_to_pools(Roots *roots);

// ---- numbers.c

bool root_is_open(const Root *root);
uint64_t root_size(Roots *roots, const Root *root);
uint64_t root_alignment(Roots *roots, const Root *root);
// The PART_NUMBER of an inttoptr.
Value *integer_to_number(Addresses *a, Builder *b, const Op *conversion);
// What replaces a conversion, an icmp, or a question about a pointer's memory.
Value *pointer_to_integer(Addresses *a, Builder *b, const Op *op);
Value *compare_pointers(Addresses *a, Builder *b, const Op *op);
Value *memory_semantics_of(Addresses *a, Builder *b, const Op *op);
// The roots that an access through a number may reach, in the order of their addresses, and
// the device last.
Escapes roots_of_number(Addresses *a, const Address *address, bool is_written);
// The position in that list of the one that it does reach.
Value *choose_root(Addresses *a, Builder *b, const Address *address, Escapes candidates);
// Where it is in a root from that list.
Address address_in_root(Addresses *a, Builder *b, const Address *address, Root *root);

// ---- device.c

void access_device(Lowering *l, Symbol *function, Op *op, const Address *address);

// ---- resolve.c

typedef struct Resolver {
    Addresses a;
    Context *ctx;
    VEC(Op *) pending; // each block's in order, so that the last is split off first
} Resolver;

static inline Address *operand_address(Resolver *r, const Op *op, uint32_t position) {
    return address_of(&r->a, op_operand(op, position), op);
}

bool root_is_read_only(const Root *root);
// Has `op` work on a local copy of `whole`, and returns the copy's contents after a store.
Value *access_in_copy(Resolver *r, Builder *b, Op *op, const Address *address, Value *whole);
// Finds the address of each of a function's pointers and handles, and lists their users but for
// calls to defined functions. `params` is null, or has an address for each parameter.
void trace_pointers(Resolver *r, Address *params);
// Once all functions are traced: lists each access under its root, and rewrites all other users.
void resolve_pointers(Resolver *r);

// ---- texels.c

Value *load_handle(Resolver *r, Builder *b, const Address *address);
// For each operation, before any is replaced.
void note_texel_lanes(Resolver *r, const Op *op);
void access_texel(Resolver *r, Op *op, const Address *address);

// ---- instances.c

// Does those two steps for the whole module.
void resolve_functions(Roots *roots);

// ---- storage/accesses.c

// The pointer to `type` that `indices` select in `operands[0]`.
Value *build_chain(Builder *b, Type *type, bool is_non_uniform, uint32_t count,
                   Value *const *operands);
