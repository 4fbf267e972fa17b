// What the files of the back end for shaders share.
#pragma once

#include "intrinsics/ids.gen.h"
#include "spirv/core.h"
#include "spirv/reflection.h"
#include "target/shader.h"

// A variable or specialisation constant of the output.
typedef struct Global {
    Id id;
    SpvStorageClass storage; // SpvStorageClassMax for a constant
    Id contents;             // the type of one descriptor's contents
    bool needs_flat;         // if a fragment shader reads it
    bool is_decorated;       // with what is known only once all functions are written
    const ShaderVariable *source;
    SpryVariable *reflected; // null if the application has no part in it
} Global;

// The first thing in a function that only one stage has.
typedef struct StageNeed {
    const char *what;
    Op place;
} StageNeed;

struct Shaders {
    Map by_id, by_symbol, built_ins, constants; // to a Global
    bool orders_device_memory; // whether invocations may read what others have written to buffers
    bool converts_to_integers; // whether any function does so with a float
    bool has_derivatives;
    Reflection *reflection;
    Map device_blocks; // from a type to the block that holds one at a device address
    Words device_block_ids;
};

// ---- module.c

// Notes that the current operation is possible only in this stage.
void need_stage(Emitter *e, SpryStage stage, const char *what);
// Likewise, for what a fragment shader has, and a compute shader whose invocations form quads.
void need_derivatives(Emitter *e, const char *what);

// ---- modes.c

// Once, however often it is asked for. `width` is 0 unless the mode is for floats.
void write_shader_mode(Emitter *e, const Symbol *entry, uint32_t mode, uint64_t width);
void write_requested_modes(Emitter *e);
// After those, for a compute shader.
void choose_derivative_groups(Emitter *e, const Symbol *entry, const StageNeed *derivative);

// ---- variables.c. Each of these notes the use in the current function.

const Global *use_variable(Emitter *e, const Symbol *symbol);
// For an operation whose pointer may be a variable.
Id pointer_id(Emitter *e, Value *pointer);
void emit_access_chain(Emitter *e, Op *chain);
void mark_non_uniform(Emitter *e, Id id);
// For an access to a number or vector in a buffer or in push constants.
void require_narrow_storage(Emitter *e, uint64_t space, const Type *type);

// The same as use_specialization_constant, outside any function.
Id specialization_constant(Emitter *e, uint32_t spec_id, const Attr *value);

void decorate_offset(Emitter *e, Id type, uint32_t member, uint32_t offset);
// Its length is open if that is 0.
Id declare_array(Emitter *e, Id element, uint64_t length);
// Of a number, or of a vector's lanes.
SpryNumberType number_type_of(Type *type);

// ---- blocks.c

Id emit_declared_block(Emitter *e, const ShaderVariable *source);
SpryMembers reflect_members(Emitter *e, const BlockPart *whole);

// ---- kernels.c, features.c

void describe_kernels(Emitter *e, const KernelProgram *program);
void note_device_features(Emitter *e, const Op *op);
// Adds those that follow from the module's capabilities.
void list_device_features(Emitter *e);

// ---- addresses.c

void write_memory_model(Emitter *e);
// For an OpConvertUToPtr.
void emit_device_pointer(Emitter *e, Op *conversion);
// Once all functions are written.
void decorate_device_blocks(Emitter *e);

// ---- interface.c

// For one that the module declares. `taken` is for all those of the entry point.
void check_stage_variable(Emitter *e, const SpryEntryPoint *entry, const Global *global,
                          Map *taken);

// ---- signs.c. Each takes integers, or vectors or arrays of them.

Id emit_signed_type(Emitter *e, Type *type);
Id emit_sign_change(Emitter *e, Id value, Type *type, bool to_signed);

// ---- images.c

// Of an image or sampler.
Id emit_opaque_type(Emitter *e, Type *type);
// False for an operation that makes or accesses no texel.
bool emit_texel_access(Emitter *e, Op *op);

// ---- intrinsics.c

bool emit_shader_call(Emitter *e, Op *call);
// Whether the invocation is a helper at this point.
Id emit_is_helper(Emitter *e);

static inline bool discard_demotes(const Emitter *e) {
    return e->module->shader->discard_demotes;
}
