// A module in the form that readers make and passes work on, and its functions and globals.
#pragma once

#include "ir/constant.h"
#include "ir/layout.h"
#include "ir/op.h"

typedef enum Linkage {
    LINKAGE_EXTERNAL,
    LINKAGE_AVAILABLE_EXTERNALLY,
    LINKAGE_LINKONCE,
    LINKAGE_LINKONCE_ODR,
    LINKAGE_WEAK,
    LINKAGE_WEAK_ODR,
    LINKAGE_APPENDING,
    LINKAGE_INTERNAL,
    LINKAGE_PRIVATE,
    LINKAGE_EXTERN_WEAK,
    LINKAGE_COMMON,
    LINKAGE_COUNT
} Linkage;

extern const char linkage_names[LINKAGE_COUNT][24];

enum { CONVENTION_C = 0, CONVENTION_SPIR_FUNC = 75, CONVENTION_SPIR_KERNEL = 76 };

// Of SPIR and SPIR-V triples.
typedef enum AddressSpace {
    SPACE_PRIVATE,
    SPACE_GLOBAL,
    SPACE_CONSTANT,
    SPACE_LOCAL,
    SPACE_GENERIC,
    SPACE_DEVICE,
    SPACE_HOST,
    SPACE_INPUT,
    SPACE_OUTPUT,
    SPACE_CODE,
    SPACE_SHADER_PRIVATE,
    SPACE_STORAGE_BUFFER,
    SPACE_UNIFORM,
    SPACE_PUSH_CONSTANT,
} AddressSpace;

static inline bool space_is_read_only(uint64_t space) {
    return space == SPACE_CONSTANT || space == SPACE_INPUT || space == SPACE_CODE;
}

// A function, global variable, alias or ifunc. The op has its alignment and metadata.
struct Symbol {
    Attr address; // the symbol as a constant; its type is a pointer
    Op *op;
    Module *module;    // null in the MLIR form
    Module *home;      // the one that it was made in, whose reader loads its body
    Attr *name;        // a string, empty if it has none
    Type *value_type;  // a function's type, or that of a variable's contents
    Attr *initializer; // or an alias's target, or an ifunc's resolver; null for a declaration
    Attr *attributes;  // see ATTRIBUTES_OF_FUNCTION
    Attr *section, *partition, *comdat, *gc; // strings, or null
    Attr *personality, *prefix, *prologue;   // constants, or null
    uint32_t index;                          // dense in the module
    uint32_t convention;
    struct EntryPoint *entry_point; // null if it is none, or before lowering
    Type **named_pointees;          // see read_mangled_pointees; may be null
    Symbol *reached_from; // the first found to refer to it; null for an entry point or export
    bool is_unreached;    // so far; see link/reach.c
    uint8_t linkage;
    uint8_t visibility, dll_storage, thread_local_mode, unnamed_address; // numbered as in bitcode
    bool body_discarded;
    bool is_constant, externally_initialized, dso_local;

    bool is_target_intrinsic;  // whether it is one of SPIR-V, NVPTX or AMDGPU
    bool is_intrinsic;         // whether the name starts with "llvm."
    uint32_t intrinsic;        // the ID, or 0 if it is unknown
    uint64_t immediate_params; // a bit for each parameter that must be a constant
    uint64_t pending_body;     // where the reader will find the body; 0 once it is read

    // The verifier sets these, and builders keep them up to date.
    uint32_t next_pass;   // the row of lower/passes.def that the body has reached
    uint32_t value_count; // a bound on the indices of the body's values
    uint32_t traits;
    uint64_t opcodes[2];
    struct Dominators *dominators; // see function_dominators
};

typedef struct Comdat {
    Attr *name;
    uint32_t selection; // any, exactmatch, largest, nodeduplicate, samesize
} Comdat;

struct Module {
    Context *ctx;
    Op *op; // named metadata is attached to it, as tuples: "!llvm.ident"
    Block *body;
    Str triple, layout_text, source_filename, assembly; // they live as long as the context
    uint32_t triple_origin, layout_origin;              // as an operation's
    Layout layout;
    Map symbols;           // from a name's attribute
    uint32_t symbol_count; // a bound on their indices
    uint32_t rename_count;
    struct ShaderInterface *shader; // what lowering for Vulkan hands to the back end
    Map old_intrinsics;             // from a removed declaration to how its calls are upgraded
    uint64_t intrinsics[16];        // a bit for each ID that is declared, modulo their number
    VEC(Comdat) comdats;
    // How pending bodies are read.
    void (*load_body)(void *reader, Symbol *function);
    void *reader;
    bool bodies_add_symbols; // whether one may call an intrinsic that is not declared until then
};

Module *module_create(Context *ctx);
// Without layout_text, the layout is the triple's usual one. Call it after setting either.
void module_update_layout(Module *module);
Symbol *module_find(const Module *module, Str name);
// At the end of the module, as an external declaration. `code` is OP_FUNC, OP_GLOBAL, OP_ALIAS or
// OP_IFUNC. A name that is taken gets a number after it.
Symbol *module_add(Module *module, Opcode code, Str name, Type *value_type, uint64_t address_space);
// The function of this name and type, which is declared if it is not there.
Symbol *module_declare(Module *module, Str name, Type *function_type);
// The value of an entry of !llvm.module.flags, or null.
Attr *module_flag(const Module *module, const char *name);
// A symbol and its op, in no module.
Symbol *symbol_create(Context *ctx, Opcode code);
void symbol_rename(Symbol *symbol, Str name);
void symbol_make_internal(Symbol *symbol);
// Takes it out of the module. Constants that refer to it stay valid.
void symbol_remove(Symbol *symbol);

static inline Symbol *symbol_from(const Op *op) {
    return op ? op->symbol : NULL;
}

// The body may add symbols, which are visited too.
#define FOR_EACH_SYMBOL(s, module)                                                                 \
    for (Symbol *s = symbol_from((module)->body->first); s; s = symbol_from(s->op->next))

static inline Symbol *value_as_symbol(Value *value) {
    return (Symbol *)value_as(value, ATTR_ADDRESS);
}

static inline Value *symbol_value(Symbol *symbol) {
    return &symbol->address.value;
}

static inline Str symbol_name(const Symbol *symbol) {
    return attr_str(symbol->name);
}

static inline bool symbol_is_function(const Symbol *symbol) {
    return symbol->op->code == OP_FUNC;
}

static inline bool symbol_is_local(const Symbol *symbol) {
    return symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_PRIVATE;
}

// The arguments of its first block are the function's parameters.
static inline Region *function_body(const Symbol *function) {
    return op_region(function->op, 0);
}

static inline bool function_is_defined(const Symbol *function) {
    return function->pending_body || function->body_discarded || function_body(function)->first;
}

static inline bool symbol_is_defined(const Symbol *symbol) {
    return symbol_is_function(symbol) ? function_is_defined(symbol) : symbol->initializer != NULL;
}

static inline bool function_may_be_builtin(const Symbol *function) {
    return function->is_intrinsic ? function->is_target_intrinsic : !function_is_defined(function);
}

static inline bool is_kernel(const Symbol *function) {
    return function->convention == CONVENTION_SPIR_KERNEL && function_is_defined(function);
}

static inline bool function_has_op(const Symbol *function, Opcode code) {
    return function->opcodes[code / 64 % 2] >> (code % 64) & 1;
}

static inline void function_forget_op(Symbol *function, Opcode code) {
    function->opcodes[code / 64 % 2] &= ~((uint64_t)1 << code % 64);
}

static inline void module_note_intrinsic(Module *module, uint32_t id) {
    module->intrinsics[id / 64 % COUNT_OF(module->intrinsics)] |= (uint64_t)1 << id % 64;
}

// If not, a pass need not look for calls to this intrinsic.
static inline bool function_may_call(const Symbol *function, uint32_t id) {
    const Module *module = function->module;
    return function->traits & HAS_INTRINSIC &&
           module->intrinsics[id / 64 % COUNT_OF(module->intrinsics)] >> id % 64 & 1;
}

static inline Attr *function_attribute(const Symbol *function, const char *name) {
    return attributes_find(function->attributes, ATTRIBUTES_OF_FUNCTION, name);
}

// The function that a call names, or null for an indirect call. Its type may not be the call's.
static inline Symbol *call_callee(const Op *call) {
    Symbol *callee = value_as_symbol(op_operand(call, 0));
    return callee && symbol_is_function(callee) ? callee : NULL;
}

// Of a call or an OP_SPIRV. The token may be null.
Value *convergence_token(const Op *op);
bool is_convergent(const Op *op);

// Reads and verifies the body if it is pending.
void function_load(Symbol *function);
// Loads a function that is about to be compiled.
ArenaMark stream_begin(Symbol *function);
// Called before memory for `function`, or with null for anything else, is taken from the pool.
static inline void stream_note_change(Context *ctx, const Symbol *function) {
    if (ctx->streamed != function)
        ctx->streamed = NULL;
}
// Frees its body, at a stroke if nothing else came from the pool meanwhile. It still counts as
// defined.
void stream_end(Symbol *function, ArenaMark mark);
// Adds the first block, with an argument for each parameter.
Block *function_add_entry(Context *ctx, Symbol *function);
// Adds what an operation of the body holds to the function's traits and opcodes.
void function_note_op(Context *ctx, Symbol *function, const Op *op);
