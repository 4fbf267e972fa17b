/* The interface of a module of shaders or kernels for Vulkan: enough to build its pipelines from.
 *
 * All objects and strings belong to the result. A getter that is given null, or a variable that
 * lacks what it asks for, returns null or 0, or else -1 where it says so. */
#ifndef SPRY_REFLECTION_H
#define SPRY_REFLECTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(SPRY_API) && defined(__GNUC__)
#define SPRY_API __attribute__((visibility("default")))
#elif !defined(SPRY_API)
#define SPRY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct SpryResult;
typedef struct SpryEntryPoint SpryEntryPoint;
typedef struct SpryVariable SpryVariable;
typedef struct SpryMember SpryMember;
typedef struct SpryArgument SpryArgument;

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

/* What the host of a kernel supplies. */
typedef enum SprySupplyKind {
    /* For one of its parameters */
    SPRY_SUPPLY_BUFFER = 0,       /* as a descriptor, or else its device address */
    SPRY_SUPPLY_VALUE = 1,        /* its bytes */
    SPRY_SUPPLY_LOCAL_MEMORY = 2, /* its size in bytes */
    SPRY_SUPPLY_IMAGE = 3,
    SPRY_SUPPLY_SAMPLER = 4,
    SPRY_SUPPLY_SAMPLER_MASK = 5,  /* its CLK_* bits; the VkSampler must then be normalised */
    SPRY_SUPPLY_CHANNEL_ORDER = 6, /* an image's cl_channel_order */
    SPRY_SUPPLY_CHANNEL_TYPE = 7,  /* and cl_channel_type */
    /* For the module */
    SPRY_SUPPLY_LITERAL_SAMPLER = 8, /* one whose CLK_* bits are the argument's number */
    SPRY_SUPPLY_CONSTANTS = 9,       /* a buffer that holds the argument's data */
    SPRY_SUPPLY_VARIABLES = 10,      /* likewise, and kept from launch to launch */
    SPRY_SUPPLY_PRINTF_BUFFER = 11,  /* of as many bytes as the argument's number */
    /* For a launch: three uint32_t each, but one for WORK_DIM. A region is one dispatch of it. */
    SPRY_SUPPLY_LOCAL_SIZE = 12, /* of the region's work-groups */
    SPRY_SUPPLY_ENQUEUED_LOCAL_SIZE = 13,
    SPRY_SUPPLY_GLOBAL_SIZE = 14,
    SPRY_SUPPLY_GLOBAL_OFFSET = 15,
    SPRY_SUPPLY_GROUP_COUNT = 16,
    SPRY_SUPPLY_REGION_OFFSET = 17,       /* the global ID of the region's first work-item */
    SPRY_SUPPLY_REGION_GROUP_OFFSET = 18, /* the ID of its first work-group */
    SPRY_SUPPLY_WORK_DIM = 19
} SprySupplyKind;

/* Where the host puts it. */
typedef enum SpryPlace {
    SPRY_PLACE_DESCRIPTOR = 0,     /* at its set and binding */
    SPRY_PLACE_BLOCK = 1,          /* at its offset in the one buffer of that set and binding */
    SPRY_PLACE_PUSH_CONSTANTS = 2, /* at its offset */
    SPRY_PLACE_SPECIALIZATION = 3  /* in a uint32_t constant, or three with IDs in a row */
} SpryPlace;

/* How a kernel on Vulkan may differ from the default, to suit its host. */
typedef enum SpryKernelInterface {
    SPRY_INTERFACE_UNIFORM_VALUES = 1,    /* values are in a uniform buffer, even if they are few */
    SPRY_INTERFACE_SEPARATE_VALUES = 2,   /* each has a buffer, bound at its parameter's position */
    SPRY_INTERFACE_ONE_DISPATCH = 4,      /* the host never cuts a launch into regions */
    SPRY_INTERFACE_NO_GLOBAL_OFFSET = 8,  /* and that dispatch has no global offset */
    SPRY_INTERFACE_CONSTANTS_IN_CODE = 16 /* large constants need no buffer */
} SpryKernelInterface;

/* All of the below as JSON. Null unless the result is SPIR-V for Vulkan. */
SPRY_API const char *spry_result_reflection_json(const struct SpryResult *result);
/* Null past the last. */
SPRY_API const SpryEntryPoint *spry_result_entry_point(const struct SpryResult *result,
                                                       size_t index);
/* The features to enable, by their names in Vulkan, such as "shaderInt64". Null past the last. */
SPRY_API const char *spry_result_vulkan_feature(const struct SpryResult *result, size_t index);

SPRY_API const char *spry_entry_point_name(const SpryEntryPoint *entry);
SPRY_API SpryStage spry_entry_point_stage(const SpryEntryPoint *entry);
/* Along axis 0, 1 or 2. It is 0 for a kernel that leaves it to the host. */
SPRY_API uint32_t spry_entry_point_workgroup_size(const SpryEntryPoint *entry, unsigned axis);
/* Those that it uses, in the order of their bindings, IDs or locations. Null past the last. */
SPRY_API const SpryVariable *spry_entry_point_variable(const SpryEntryPoint *entry,
                                                       SpryVariableKind kind, size_t index);

/* Empty if it has none. */
SPRY_API const char *spry_variable_name(const SpryVariable *variable);
/* The length of an array of descriptors or stage variables: 0 if unbounded, 1 for no array. */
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
/* Whether the format of an image, attribute or target of integers must be a signed one. */
SPRY_API bool spry_variable_is_signed(const SpryVariable *variable);
/* SPIR-V's Image Format; 0 if any will do. */
SPRY_API uint32_t spry_variable_image_format(const SpryVariable *variable);

/* ---- The members of a shader's buffer or push constants, as they are declared */

/* In the order of their offsets, used or not. Null past the last. A structured buffer has one, an
 * array with no name; a byte-address buffer has none. */
SPRY_API const SpryMember *spry_variable_member(const SpryVariable *variable, size_t index);
/* Those of a struct, or of each struct in an array. An array of arrays has one, the inner array. */
SPRY_API const SpryMember *spry_member_member(const SpryMember *member, size_t index);

/* Its own name, and that of its struct. Each is empty if the IR has none. */
SPRY_API const char *spry_member_name(const SpryMember *member);
SPRY_API const char *spry_member_type_name(const SpryMember *member);
/* In bytes. The offset is from the start of the struct or block that holds it. */
SPRY_API uint32_t spry_member_offset(const SpryMember *member);
SPRY_API uint32_t spry_member_size(const SpryMember *member);
/* What is no array has the count 1 and the stride 0. An open array has the count and size 0. */
SPRY_API uint32_t spry_member_count(const SpryMember *member);
SPRY_API uint32_t spry_member_stride(const SpryMember *member);
/* Of a number or vector, or of each in an array. */
SPRY_API SpryNumberType spry_member_number_type(const SpryMember *member);
SPRY_API uint32_t spry_member_bits(const SpryMember *member);
SPRY_API uint32_t spry_member_components(const SpryMember *member);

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

/* ---- Kernels */

/* The size of a sub-group that it requires, or 0. */
SPRY_API uint32_t spry_entry_point_subgroup_size(const SpryEntryPoint *entry);
/* All that the host must supply to launch it, used or not. Null past the last. */
SPRY_API const SpryArgument *spry_entry_point_argument(const SpryEntryPoint *entry, size_t index);

SPRY_API SprySupplyKind spry_argument_kind(const SpryArgument *argument);
/* The position of its parameter, or -1. */
SPRY_API int32_t spry_argument_ordinal(const SpryArgument *argument);
/* Empty if it has none. */
SPRY_API const char *spry_argument_name(const SpryArgument *argument);
SPRY_API SpryPlace spry_argument_place(const SpryArgument *argument);
/* Of a descriptor or a block. */
SPRY_API uint32_t spry_argument_set(const SpryArgument *argument);
SPRY_API uint32_t spry_argument_binding(const SpryArgument *argument);
SPRY_API SpryDescriptorType spry_argument_descriptor_type(const SpryArgument *argument);
/* In bytes, in a block or in the push constants. */
SPRY_API uint32_t spry_argument_offset(const SpryArgument *argument);
SPRY_API uint32_t spry_argument_size(const SpryArgument *argument);
/* Of its specialisation constant, or the first of three. */
SPRY_API uint32_t spry_argument_constant_id(const SpryArgument *argument);
/* A literal sampler's CLK_* bits, or the bytes of printf's buffer. */
SPRY_API uint32_t spry_argument_number(const SpryArgument *argument);
/* The first contents of the constants or variables. `size` may be null. */
SPRY_API const void *spry_argument_data(const SpryArgument *argument, size_t *size);

/* Before the first launch, the 8 bytes at offset `pointer` in the variables are to be the device
 * address of offset `target` in them. False past the last. */
SPRY_API bool spry_result_relocation(const struct SpryResult *result, size_t index,
                                     uint32_t *pointer, uint32_t *target);
/* The format or string that has this ID in printf's buffer. Null past the last. */
SPRY_API const char *spry_result_printf_string(const struct SpryResult *result, size_t id);
/* The bytes that one of a format's arguments takes there. 0 past the last. */
SPRY_API uint32_t spry_result_printf_size(const struct SpryResult *result, size_t id, size_t index);

#ifdef __cplusplus
}
#endif

#endif
