/* What the parts of cl_on_vulkan share. cl_on_vulkan.c says what the library is. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>
#include <vulkan/vulkan.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) check(call, #call)

enum { MAX_SETS = 8, MAX_PUSH_BYTES = 256, MAX_ARGUMENTS = 1024 };

/* ---- device.c: Vulkan ---- */

typedef struct {
    VkPhysicalDevice physical;
    VkDevice handle;
    VkQueue queue;
    VkCommandBuffer commands;
    VkPhysicalDeviceProperties properties;
    uint32_t subgroup_size;
    bool fp16, fp64, int64_atomics;
} Gpu;

/* Memory that both the host and the device reach. */
typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceAddress address;
    unsigned char *data;
    size_t size;
} Buffer;

typedef struct {
    cl_image_format format;
    cl_image_desc shape;
    size_t pixel_size;
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkBufferView texels; /* in place of the three above, for an image made from a buffer */
} Image;

/* A sampler is a mask of the values that OpenCL C's CLK_* constants have. */
enum {
    SAMPLER_NORMALIZED = 0x01,
    SAMPLER_ADDRESSING = 0x0e,
    SAMPLER_NEAREST = 0x10,
    SAMPLER_LINEAR = 0x20,
    SAMPLER_MASKS = 0x40,
};

extern Gpu gpu;

__attribute__((format(printf, 1, 2))) _Noreturn void die(const char *pattern, ...);
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
void *must(void *pointer);
void *allocate(size_t count, size_t size);
void check(VkResult result, const char *call);

void open_gpu(void);
VkCommandBuffer begin_commands(void);
void run_commands(void);
Buffer create_buffer(size_t size);
void destroy_buffer(Buffer *buffer);
/* The caller sets `format` and `shape`. Returns false if the device has no such image. */
bool create_image(Image *image, const Buffer *texels);
void destroy_image(Image *image);
void image_region(const cl_image_desc *shape, size_t region[3]);
void copy_image(const Image *image, bool write, const size_t origin[3], const size_t region[3],
                size_t row_pitch, size_t slice_pitch, void *host);
VkSampler sampler_for(uint32_t mask);

/* ---- module.c: SPIR-V and its reflection ---- */

/* What a reflection instruction asks the host to supply. */
typedef enum {
    WANTS_NOTHING,
    WANTS_BUFFER,
    WANTS_VALUE,
    WANTS_LOCAL_MEMORY,
    WANTS_IMAGE,
    WANTS_TEXELS,
    WANTS_SAMPLER,
    WANTS_SAMPLER_MASK,
    WANTS_CHANNEL_ORDER,
    WANTS_CHANNEL_TYPE,
    WANTS_LITERAL_SAMPLER,
    WANTS_CONSTANTS,
    WANTS_VARIABLES,
    WANTS_PRINTF_BUFFER,
    WANTS_LOCAL_SIZE,
    WANTS_ENQUEUED_LOCAL_SIZE,
    WANTS_GLOBAL_SIZE,
    WANTS_GLOBAL_OFFSET,
    WANTS_GROUP_COUNT,
    WANTS_REGION_OFFSET,
    WANTS_REGION_GROUP_OFFSET,
    WANTS_WORK_DIM,
    WANTS_SUBGROUP_SIZE,
    /* These state something instead. */
    STATES_KERNEL,
    STATES_REQUIRED_SIZE,
    STATES_RELOCATION,
    STATES_PRINTF_TEXT,
} Meaning;

/* Where the host puts it. */
typedef enum {
    IN_NOTHING,
    IN_DESCRIPTOR, /* at `set` and `binding` */
    IN_BLOCK,      /* at `offset` in a buffer that facts with one set and binding share */
    IN_PUSH,       /* at `offset` in the push constants */
    IN_SPEC,       /* in the specialisation constants that `numbers` name */
} Place;

/* One reflection instruction, with its operands resolved. */
typedef struct {
    const char *name;
    Meaning meaning;
    Place place;
    VkDescriptorType descriptor;
    uint32_t kernel; /* the id of a Kernel instruction, or 0 for the whole module */
    bool has_ordinal;
    uint32_t ordinal, set, binding, offset, size;
    const char *text;
    uint32_t *numbers, number_count;
    Buffer buffer; /* for constants, variables and printf */
} Fact;

typedef struct Pipeline {
    struct Pipeline *next;
    VkPipeline handle;
    uint32_t specs[][2]; /* id and value */
} Pipeline;

typedef struct {
    const char *name;
    uint32_t argument_count;
    size_t required_size[3]; /* zeros if there is none */
    const Fact **facts;      /* its own and the module's */
    size_t fact_count;
    /* launch.c makes the rest at the first launch. */
    uint32_t set_count, push_size;
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkDescriptorSet sets[MAX_SETS];
    VkDescriptorPool pool;
    VkPipelineLayout layout;
    Pipeline *pipelines;
} Entry;

typedef struct {
    VkShaderModule handle;
    Fact *facts;
    Entry *entries;
    size_t fact_count, entry_count;
} Module;

/* Returns NULL, or what is wrong. The module points into `words`. */
char *load_module(Module *module, const uint32_t *words, size_t size);
void destroy_module(Module *module);

/* ---- launch.c and print.c: running a kernel ---- */

typedef struct {
    size_t size;
    void *bytes; /* NULL for local memory and for a null buffer */
} Argument;

typedef struct {
    uint32_t dimensions, offset[3], global[3], local[3];
} Range;

cl_int launch(const Module *module, Entry *entry, const Argument *arguments, const Range *range);
void destroy_pipelines(Entry *entry);
void print_records(const Module *module, const Buffer *buffer);

/* ---- OpenCL's objects ---- */

struct _cl_mem {
    const cl_icd_dispatch *dispatch;
    cl_uint references;
    cl_mem_object_type type;
    cl_mem_flags flags;
    Buffer buffer;
    Image image;
};

struct _cl_sampler {
    const cl_icd_dispatch *dispatch;
    uint32_t mask;
};

/* ---- info.c: queries ---- */

typedef struct {
    size_t room;
    void *value;
    size_t *size;
} Reply;

#define REPLY(reply, type, ...)                                                                    \
    reply_bytes(reply, (type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__})

cl_int reply_bytes(Reply reply, const void *data, size_t size);
cl_int reply_text(Reply reply, const char *text);
cl_int platform_info(cl_platform_info query, Reply reply);
cl_int device_info(cl_device_info query, Reply reply);
