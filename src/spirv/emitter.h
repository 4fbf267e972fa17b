// The state of the back end, and what its parts offer each other.
//
// The IR's pointers are opaque, and SPIR-V's are typed. Each pointer value has the pointee that it
// was made with, and is cast where a use needs another. Pointers in memory and aggregates are i8*.
#pragma once

#include "spirv/writer.h"
#include "target/grammar.h"

typedef struct TypeInfo {
    Id id;
    uint8_t alignment;                  // as Op has it; what a consumer assumes when none is given
    Id pointers[COMMON_ADDRESS_SPACES]; // to this type
} TypeInfo;

typedef struct ValueInfo {
    Type *pointee; // of a pointer
    Id id;
    Id cast, cast_type, cast_label; // the latest cast of a pointer, and the block that has it
} ValueInfo;

enum { SHADER_STAGE_COUNT = 3 };

typedef struct SymbolInfo {
    ValueInfo value;
    Id function_type;
    Type *result_pointee, **param_pointees; // of a function
    Attr **param_names;                     // which a kernel's twin needs once the body is gone
    bool is_called;
    bool forbids_contraction; // whether it has a float operation that may not be fused
    bool is_being_ordered;    // of a variable, while those that it refers to are written
    bool is_shortened;        // of a function, once shorten_calls has reached it
    uint32_t last_visit;      // of a walk over the calls
    struct StageNeed *stage_needs[SHADER_STAGE_COUNT]; // the first thing that only that stage has
    struct StageNeed *first_derivative;
    VEC(struct SymbolInfo *) callees;
    VEC(Symbol *) called; // of those, the ones that it calls by name
    uint32_t last_caller; // one more than the index of the function that called it last
    enum { RECURSION_UNSOUGHT, RECURSION_ON_PATH, RECURSION_SOUGHT } recursion;
    VEC(Id) globals;    // the variables that the function uses
    uint32_t last_user; // one more than the index of the function that listed it last
} SymbolInfo;

// A block of the output, whose phis are written once all branches to it are known.
typedef struct Label {
    Id id;
    uint32_t phi_count;
    ValueInfo *phis;
    Type **phi_types;
    VEC(Id) incoming;    // for each branch: its block's label, then a value for each phi
    uint32_t phi_offset; // in the function's code
    Id last_from;        // the latest block that branched here
} Label;

struct Emitter {
    Writer w;
    Context *ctx;
    Module *module;
    const Target *target;
    VEC(TypeInfo) types;               // by a type's index
    VEC(Id) constants;                 // by an attribute's index
    VEC(SymbolInfo *) symbols;         // by a symbol's index
    Map system_values, spec_constants; // of kernels
    struct Shaders *shaders;
    struct DebugInfo *debug_info; // null if there is none to write
    VEC(Id) shared_globals;       // variables that constants refer to
    Map alias_ids;                // from metadata
    Map modes;                    // the execution modes that are written
    uint32_t visit_count;
    Id extended_set, assembly_target;
    bool has_half, has_bfloat, has_type_hints;

    // The current function.
    Symbol *function;
    Arena *local; // cleared after it
    ValueInfo *values;
    VEC(ValueInfo) value_storage;
    Words variables, code;
    const struct Dominators *dominators; // may be null
    Map globals_used;
    VEC(Label *) labels_with_phis;
    bool undefined_is_zero; // a freeze must not see a value that differs from use to use
    Id label;               // of the block being written
};

// ---- Types and constants

void declare_type(Emitter *e, Type *type);

// Valid until the next type is declared.
FORCE_INLINE TypeInfo *type_info(Emitter *e, Type *type) {
    if (UNLIKELY(type->index >= e->types.count || !e->types.items[type->index].id))
        declare_type(e, type);
    return &e->types.items[type->index];
}

// A pointer type gives i8*.
static inline Id emit_type(Emitter *e, Type *type) {
    return type_info(e, type)->id;
}

// The slow paths of the two below.
Id declare_pointer_type(Emitter *e, const Type *pointer, Type *pointee);
Id declare_constant(Emitter *e, Attr *constant);

static inline Id emit_pointer_type(Emitter *e, const Type *pointer, Type *pointee) {
    const TypeInfo *info = type_info(e, pointee);
    if (LIKELY(pointer->number < COMMON_ADDRESS_SPACES && info->pointers[pointer->number]))
        return info->pointers[pointer->number];
    return declare_pointer_type(e, pointer, pointee);
}

static inline Id emit_constant(Emitter *e, Attr *constant) {
    if (LIKELY(constant->index < e->constants.count && e->constants.items[constant->index]))
        return e->constants.items[constant->index];
    return declare_constant(e, constant);
}

SpvStorageClass storage_class(Emitter *e, uint64_t address_space);
Id emit_u32(Emitter *e, uint32_t number);

// ---- Values

// The slow paths of the two below.
Id emit_other_value(Emitter *e, Value *value);
Id emit_other_pointer(Emitter *e, Value *pointer, Type *pointee);

// The id of a value, of the type that emit_type gives.
FORCE_INLINE Id emit_value(Emitter *e, Value *value) {
    if (value_as(value, ATTR_INTEGER))
        return emit_constant(e, (Attr *)value);
    if (value->value_kind == VALUE_CONSTANT || type_is_pointer(value->type))
        return emit_other_value(e, value);
    return e->values[value->index].id;
}

// The id of a pointer with this pointee.
static inline Id emit_pointer(Emitter *e, Value *pointer, Type *pointee) {
    if (pointer->value_kind == VALUE_CONSTANT || e->values[pointer->index].pointee != pointee)
        return emit_other_pointer(e, pointer, pointee);
    return e->values[pointer->index].id;
}

static inline void define_pointer(Emitter *e, Value *pointer, Id id, Type *pointee) {
    e->values[pointer->index] = (ValueInfo){.pointee = pointee, .id = id};
}

// `id` has the type that emit_type gives, and may be another value's too.
static inline void define_value(Emitter *e, Value *value, Id id) {
    define_pointer(e, value, id, e->ctx->i8);
    if (UNLIKELY(e->has_half) && type_scalar(value->type) == e->ctx->f16)
        require_capability(&e->w, SpvCapabilityFloat16);
}

// The pointee that needs no cast.
Type *pointee_of(Emitter *e, Value *pointer);
SymbolInfo *symbol_info(Emitter *e, const Symbol *symbol);
// Lists a global variable in the interface of each entry point that reaches the current function.
void note_global_use(Emitter *e, Id variable);

// ---- Instructions of the current function

void grow_code(Emitter *e, uint32_t operand_count);

// Room for one; the result points to its operands.
static inline uint32_t *emit_room(Emitter *e, SpvOp opcode, uint32_t operand_count) {
    if (UNLIKELY(operand_count >= MIN(e->code.capacity - e->code.count, (uint32_t)MOST_WORDS)))
        grow_code(e, operand_count);
    uint32_t *words = e->code.items + e->code.count;
    e->code.count += operand_count + 1;
    words[0] = (operand_count + 1) << 16 | opcode;
    return words + 1;
}

// With a result, whose id it returns.
static inline Id emit(Emitter *e, SpvOp opcode, Id type, uint32_t count, const uint32_t *operands) {
    Id id = new_id(&e->w);
    uint32_t *words = emit_room(e, opcode, count + 2);
    words[0] = type;
    words[1] = id;
    for (uint32_t i = 0; i < count; i++)
        words[i + 2] = operands[i];
    return id;
}

// With none.
static inline void emit_void(Emitter *e, SpvOp opcode, uint32_t count, const uint32_t *operands) {
    uint32_t *words = emit_room(e, opcode, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = operands[i];
}

// One of OpenCL.std, or for Vulkan of GLSL.std.450.
Id emit_extended(Emitter *e, uint32_t instruction, Id type, uint32_t count, const Id *operands);
// A variable at the function's start; `initializer` may be 0.
Id emit_local_variable(Emitter *e, Id pointer_type, Id initializer);
// A vector with `scalar` in each lane, or `scalar` itself if `type` is no vector.
Id emit_splat(Emitter *e, Type *type, Id scalar);
// 1 or -1 for true and 0 for false, of an integer or float type.
Id emit_from_bool(Emitter *e, Id truth, Type *type, bool is_signed);
// Any operation but a terminator.
void emit_op(Emitter *e, Op *op);

// An atomic load or store, atomicrmw or cmpxchg, given a pointer to the value's type.
void emit_atomic(Emitter *e, Op *op, Id pointer);

// ---- Control flow

// With a phi for each argument of `block`, which may be null.
Label *label_create(Emitter *e, const Block *block);
// The same, made on first use. `labels` is by a block's index.
Label *label_of(Emitter *e, Label **labels, const Block *block);
// Call it before the terminator that branches from the current block, once for each target.
void label_add_incoming(Emitter *e, Label *label, const Edge *edge);
// Starts the block, and defines the arguments of `block`, which may be null.
void label_begin(Emitter *e, Label *label, const Block *block);

// ---- Functions

// Writes the start of a function, and defines its parameters.
void function_begin(Emitter *e, Symbol *function);
void function_end(Emitter *e);
// The variables that an entry point uses, itself or through calls.
Words entry_point_globals(Emitter *e, Symbol *entry);

// ---- Handles and requirements

// For target("spirv.*") types.
Id emit_handle_type(Emitter *e, Type *type);
// Requires the capability, and its extension or version, that the grammar gives an instruction or
// an enumerant. `kind` is the grammar's name, such as "Decoration".
void require_for_opcode(Emitter *e, SpvOp opcode);
void require_for_enumerant(Emitter *e, const char *kind, uint32_t value);
// Declares a capability, with its extension or version. `what` is the subject of an error.
void require_feature(Emitter *e, SpvCapability capability, const char *what);
// For an operation that has been written, if it computes with bfloat.
void require_for_bfloat(Emitter *e, const Op *op);
// Like require_for_opcode, for an atomic instruction on values of this type.
void require_for_atomic(Emitter *e, SpvOp opcode, const Type *type);

// ---- Shaders (vulkan/), which take the place of their twins for OpenCL

void shaders_begin(Emitter *e);
void shaders_finish(Emitter *e);
// These note the use in the current function.
Id load_built_in(Emitter *e, SpvBuiltIn built_in, Type *type);
Id use_specialization_constant(Emitter *e, uint32_t spec_id, const Attr *value);
