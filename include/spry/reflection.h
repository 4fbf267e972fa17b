/* The interface of a module of Vulkan shaders: enough to build its pipelines from.
 *
 * All objects and strings belong to the result. A getter that is given null, or a variable that
 * lacks what it asks for, returns null or 0, or else -1 where it says so. */
#ifndef SPRY_REFLECTION_H
#define SPRY_REFLECTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef SPRY_API
#define SPRY_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct SpryResult;
typedef struct SpryEntryPoint SpryEntryPoint;
typedef struct SpryVariable SpryVariable;

/* The values are those of VkShaderStageFlagBits. */
typedef enum SpryStage {
    SPRY_STAGE_VERTEX = 0x01,
    SPRY_STAGE_FRAGMENT = 0x10,
    SPRY_STAGE_COMPUTE = 0x20
} SpryStage;

typedef enum SpryVariableKind {
    SPRY_VARIABLE_DESCRIPTOR = 0,
    SPRY_VARIABLE_PUSH_CONSTANTS = 1,
    SPRY_VARIABLE_SPECIALIZATION_CONSTANT = 2,
    SPRY_VARIABLE_INPUT = 3,
    SPRY_VARIABLE_OUTPUT = 4
} SpryVariableKind;

/* The values are those of VkDescriptorType. */
typedef enum SpryDescriptorType {
    SPRY_DESCRIPTOR_SAMPLER = 0,
    SPRY_DESCRIPTOR_SAMPLED_IMAGE = 2,
    SPRY_DESCRIPTOR_STORAGE_IMAGE = 3,
    SPRY_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    SPRY_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    SPRY_DESCRIPTOR_UNIFORM_BUFFER = 6,
    SPRY_DESCRIPTOR_STORAGE_BUFFER = 7
} SpryDescriptorType;

typedef enum SpryNumberType {
    SPRY_NUMBER_NONE = 0,
    SPRY_NUMBER_BOOL = 1,
    SPRY_NUMBER_INTEGER = 2,
    SPRY_NUMBER_FLOAT = 3
} SpryNumberType;

/* All of the below as JSON. Null unless the result is SPIR-V for Vulkan. */
SPRY_API const char *spry_result_reflection_json(const struct SpryResult *result);
/* Null past the last. */
SPRY_API const SpryEntryPoint *spry_result_entry_point(const struct SpryResult *result,
                                                       size_t index);

SPRY_API const char *spry_entry_point_name(const SpryEntryPoint *entry);
SPRY_API SpryStage spry_entry_point_stage(const SpryEntryPoint *entry);
/* Along axis 0, 1 or 2. */
SPRY_API uint32_t spry_entry_point_workgroup_size(const SpryEntryPoint *entry, unsigned axis);
/* Those that it uses, in the order of their bindings, IDs or locations. Null past the last. */
SPRY_API const SpryVariable *spry_entry_point_variable(const SpryEntryPoint *entry,
                                                       SpryVariableKind kind, size_t index);

/* Empty if it has none. */
SPRY_API const char *spry_variable_name(const SpryVariable *variable);
/* The length of an array of descriptors or stage variables: 1 if it is none, 0 if it is unbounded.
 */
SPRY_API uint32_t spry_variable_count(const SpryVariable *variable);
/* In bytes: of a constant, of a block, or of one element of a buffer whose length is open. */
SPRY_API uint64_t spry_variable_size(const SpryVariable *variable);

/* ---- Descriptors */

SPRY_API uint32_t spry_variable_set(const SpryVariable *variable);
SPRY_API uint32_t spry_variable_binding(const SpryVariable *variable);
SPRY_API SpryDescriptorType spry_variable_descriptor_type(const SpryVariable *variable);
SPRY_API bool spry_variable_is_writable(const SpryVariable *variable);
/* Whether it is the counter of a structured buffer. */
SPRY_API bool spry_variable_is_counter(const SpryVariable *variable);
/* SPIR-V's Image Format; 0 if any will do. */
SPRY_API uint32_t spry_variable_image_format(const SpryVariable *variable);

/* ---- The numbers in a stage variable, specialisation constant or image */

SPRY_API SpryNumberType spry_variable_number_type(const SpryVariable *variable);
SPRY_API uint32_t spry_variable_bits(const SpryVariable *variable);
SPRY_API uint32_t spry_variable_components(const SpryVariable *variable);

/* A stage variable has a location or one of SPIR-V's built-ins, and -1 for the other. */
SPRY_API int32_t spry_variable_location(const SpryVariable *variable);
SPRY_API int32_t spry_variable_built_in(const SpryVariable *variable);

/* Of a specialisation constant; the ID of any other variable is -1. */
SPRY_API int32_t spry_variable_constant_id(const SpryVariable *variable);
SPRY_API uint64_t spry_variable_default_bits(const SpryVariable *variable);

#ifdef __cplusplus
}
#endif

#endif
