// A shader's variables, as lowering leaves them for the back end.
//
// Only OP_SPIRV's OpAccessChain makes a pointer then. Its first operand is an alloca or one of
// these variables, and it stands right before its user, as does each load of an image or sampler.
#pragma once

#include "target/blocks.h"
#include "target/handles.h"
#include "target/kernel.h"

// The `mode` of an access chain, or of a load of a handle, whose descriptor may differ by lane.
enum { ACCESS_NON_UNIFORM = 1 };

typedef struct Descriptor {
    uint32_t set, binding;
    uint32_t count; // of an array, or 0 if it is unbounded
    bool is_array, is_writable, is_counter;
    bool is_aliased; // whether another variable has the same binding
    bool is_twin;    // whether that one stands for it in reflection
} Descriptor;

typedef struct ShaderVariable {
    // Its address space is the storage class; images and samplers are in SPACE_CONSTANT. Its type
    // is that of one descriptor's contents: a record, or an array of records. An array of length 0
    // has its length at run time.
    Symbol *global;
    Str name;
    Type *declared; // the contents as the source has them
    uint64_t size;  // of those; of one element, if their number is open
    // Where the layout is explicit: of an array's elements, and of a record's members.
    uint32_t stride;
    const uint32_t *offsets;
    // Null, or the declared members; and those of its type, if its accesses fit them. The global's
    // own type and the two fields above then mean nothing.
    const BlockPart *members, *block;
    const Descriptor *descriptor; // null unless it has a binding
    const SpryArgument *sized_by; // null unless it is work-group memory whose size the host sets
} ShaderVariable;

// A global that stands for memory of no type, which the host of a kernel gives: a buffer, or
// work-group memory. The global's own type and size mean nothing.
typedef struct BoundGlobal {
    const SpryArgument *argument;
    Str name;
    uint32_t offset; // of the global in that memory
    bool may_alias;  // whether another may lead to the same bytes
} BoundGlobal;

typedef struct ShaderInterface {
    VEC(ShaderVariable *) variables;
    Map by_global;
    bool discard_demotes;         // whether the invocation goes on as a helper, and does not end
    Map bound;                    // from a global to a BoundGlobal
    const KernelProgram *program; // null unless the entry points were kernels
    uint32_t needless_widths;     // of the integers that are held in words, as the bits of a set
    bool has_matrices;
} ShaderInterface;

// Cooperative matrices need it. Other modules keep GLSL's, which every device has.
static inline bool has_vulkan_memory_model(const Module *module) {
    return module->shader && module->shader->has_matrices;
}

// Null for any other global.
static inline BoundGlobal *bound_global(const Module *module, const Symbol *global) {
    return module->shader ? map_get(&module->shader->bound, KEY(global)).pointer : NULL;
}

static inline bool space_has_explicit_layout(uint64_t space) {
    return space >= SPACE_STORAGE_BUFFER && space <= SPACE_PUSH_CONSTANT;
}

static inline bool type_is_target(const Type *type, const char *name) {
    return type->kind == TYPE_TARGET && str_is(type_name(type), name);
}

// A gap of a stated size in a constant buffer.
static inline bool type_is_padding(const Type *type) {
    return type_is_target(type, "spirv.Padding");
}

static inline bool type_is_shader_image(const Type *type) {
    return (type_is_target(type, "spirv.Image") || type_is_target(type, "spirv.SignedImage")) &&
           type->count == 1;
}

static inline bool image_is_storage(const Type *image) {
    return handle_param(image, IMAGE_SAMPLED) == 2;
}

// The intrinsic that an operation calls, or 0.
static inline uint32_t called_intrinsic(const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return callee ? callee->intrinsic : 0;
}
