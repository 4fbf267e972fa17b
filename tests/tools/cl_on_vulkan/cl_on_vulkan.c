/* A small OpenCL driver over Vulkan, for testing compilers that have clspv's interface.
 *
 *   OCL_ICD_VENDORS=$PWD/build/cl_on_vulkan.so APP
 *
 * clCreateProgramWithIL takes SPIR-V for Vulkan, and its NonSemantic.ClspvReflection instructions
 * alone say how to bind a kernel. clBuildProgram validates it, with the spirv-val on PATH. There is
 * no compiler.
 *
 * It uses the first Vulkan 1.3 device (see VK_DRIVER_FILES), with all its features. There is one
 * context, queue and event. Each command has finished when its call returns. It is for one thread,
 * trusts the handles that it is given, and ends the process at a call that it does not have.
 */
#include "internal.h"

#include <time.h>

static cl_icd_dispatch dispatch;

static struct _cl_platform_id { const cl_icd_dispatch *dispatch; } the_platform = {&dispatch};
static struct _cl_device_id { const cl_icd_dispatch *dispatch; } the_device = {&dispatch};
static struct _cl_context { const cl_icd_dispatch *dispatch; } the_context = {&dispatch};
static struct _cl_command_queue { const cl_icd_dispatch *dispatch; } the_queue = {&dispatch};
static struct _cl_event { const cl_icd_dispatch *dispatch; } the_event = {&dispatch};

struct _cl_program {
    const cl_icd_dispatch *dispatch;
    cl_uint references;
    bool is_source;
    char *data; /* the source or the SPIR-V, with a NUL after it */
    size_t size;
    char *log; /* NULL unless the build failed */
    Module module;
};

struct _cl_kernel {
    const cl_icd_dispatch *dispatch;
    cl_uint references;
    cl_program program;
    Entry *entry;
    Argument arguments[];
};

typedef void(CL_CALLBACK *ContextNotify)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *ProgramNotify)(cl_program, void *);

/* The parameters that end each query, and each command. */
#define QUERY size_t room, void *value, size_t *size_out
#define ASKER ((Reply){room, value, size_out})
#define EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event

static void *created(void *object, cl_int failure, cl_int *status) {
    if (status)
        *status = object ? CL_SUCCESS : failure;
    return object;
}

static cl_int finished(cl_int status, cl_event *event) {
    if (event && status == CL_SUCCESS)
        *event = &the_event;
    return status;
}

/* ---- The objects of which there is one ---- */

static cl_int get_platform_ids(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    if (platforms && room > 0)
        *platforms = &the_platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info query, QUERY) {
    return platform_info(query, ASKER);
}

static cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id *devices, cl_uint *count) {
    bool wanted = type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT);
    open_gpu();
    if (wanted && devices && room > 0)
        *devices = &the_device;
    if (count)
        *count = wanted;
    return wanted ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int get_device_info(cl_device_id device, cl_device_info query, QUERY) {
    return query == CL_DEVICE_PLATFORM ? REPLY(ASKER, cl_platform_id, &the_platform)
                                       : device_info(query, ASKER);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices, ContextNotify notify, void *user_data,
                                 cl_int *status) {
    return created(&the_context, CL_SUCCESS, status);
}

static cl_int get_context_info(cl_context context, cl_context_info query, QUERY) {
    switch (query) {
    case CL_CONTEXT_NUM_DEVICES:
        return REPLY(ASKER, cl_uint, 1);
    case CL_CONTEXT_DEVICES:
        return REPLY(ASKER, cl_device_id, &the_device);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *status) {
    return created(&the_queue, CL_SUCCESS, status);
}

static cl_command_queue create_queue_with(cl_context context, cl_device_id device,
                                          const cl_queue_properties *properties, cl_int *status) {
    return created(&the_queue, CL_SUCCESS, status);
}

static cl_int get_queue_info(cl_command_queue queue, cl_command_queue_info query, QUERY) {
    switch (query) {
    case CL_QUEUE_CONTEXT:
        return REPLY(ASKER, cl_context, &the_context);
    case CL_QUEUE_DEVICE:
        return REPLY(ASKER, cl_device_id, &the_device);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_event_info(cl_event event, cl_event_info query, QUERY) {
    return query == CL_EVENT_COMMAND_EXECUTION_STATUS ? REPLY(ASKER, cl_int, CL_COMPLETE)
                                                      : CL_INVALID_VALUE;
}

static cl_int wait_for_events(cl_uint count, const cl_event *events) {
    return CL_SUCCESS;
}

#define DOES_NOTHING(name, type)                                                                   \
    static cl_int name(type object) {                                                              \
        return CL_SUCCESS;                                                                         \
    }
DOES_NOTHING(keep_device, cl_device_id)
DOES_NOTHING(keep_context, cl_context)
DOES_NOTHING(keep_queue, cl_command_queue)
DOES_NOTHING(keep_event, cl_event)
DOES_NOTHING(keep_sampler, cl_sampler)

/* ---- Buffers, images and samplers ---- */

static cl_mem new_memory(cl_mem_object_type type, cl_mem_flags flags) {
    if (flags & CL_MEM_USE_HOST_PTR)
        die("CL_MEM_USE_HOST_PTR is not implemented");
    cl_mem memory = allocate(1, sizeof *memory);
    *memory = (struct _cl_mem){&dispatch, .references = 1, .type = type, .flags = flags};
    return memory;
}

static cl_int retain_memory(cl_mem memory) {
    memory->references++;
    return CL_SUCCESS;
}

static cl_int release_memory(cl_mem memory) {
    if (--memory->references > 0)
        return CL_SUCCESS;
    destroy_buffer(&memory->buffer);
    destroy_image(&memory->image);
    if (memory->image.texels)
        release_memory(memory->image.shape.buffer);
    free(memory);
    return CL_SUCCESS;
}

static cl_mem create_buffer_object(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                   cl_int *status) {
    if (size == 0 || size > gpu.properties.limits.maxStorageBufferRange)
        return created(NULL, CL_INVALID_BUFFER_SIZE, status);
    cl_mem memory = new_memory(CL_MEM_OBJECT_BUFFER, flags);
    memory->buffer = create_buffer(size);
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(memory->buffer.data, host, size);
    return created(memory, CL_SUCCESS, status);
}

static cl_int get_memory_info(cl_mem memory, cl_mem_info query, QUERY) {
    switch (query) {
    case CL_MEM_TYPE:
        return REPLY(ASKER, cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS:
        return REPLY(ASKER, cl_mem_flags, memory->flags);
    case CL_MEM_SIZE:
        return REPLY(ASKER, size_t, memory->buffer.size);
    default:
        return CL_INVALID_VALUE;
    }
}

/* Returns NULL if the part is not within the buffer. */
static void *buffer_part(cl_mem memory, size_t offset, size_t size) {
    const Buffer *buffer = &memory->buffer;
    return buffer->data && offset <= buffer->size && size <= buffer->size - offset
               ? buffer->data + offset
               : NULL;
}

static cl_int copy_bytes(void *to, const void *from, size_t size, cl_event *event) {
    if (!to || !from)
        return CL_INVALID_VALUE;
    memmove(to, from, size);
    return finished(CL_SUCCESS, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, size_t offset,
                          size_t size, void *host, EVENTS) {
    return copy_bytes(host, buffer_part(memory, offset, size), size, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, size_t offset,
                           size_t size, const void *host, EVENTS) {
    return copy_bytes(buffer_part(memory, offset, size), host, size, event);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, EVENTS) {
    return copy_bytes(buffer_part(to, to_offset, size), buffer_part(from, from_offset, size), size,
                      event);
}

static cl_mem create_image_object(cl_context context, cl_mem_flags flags,
                                  const cl_image_format *format, const cl_image_desc *shape,
                                  void *host, cl_int *status) {
    cl_mem memory = new_memory(shape->image_type, flags);
    cl_mem texels = shape->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? shape->buffer : NULL;
    memory->image = (Image){.format = *format, .shape = *shape};
    if (!create_image(&memory->image, texels ? &texels->buffer : NULL)) {
        free(memory);
        return created(NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED, status);
    }
    if (texels) {
        retain_memory(texels);
    } else if (flags & CL_MEM_COPY_HOST_PTR) {
        size_t region[3];
        image_region(shape, region);
        copy_image(&memory->image, true, (size_t[3]){0}, region, shape->image_row_pitch,
                   shape->image_slice_pitch, host);
    }
    return created(memory, CL_SUCCESS, status);
}

static cl_int get_image_info(cl_mem memory, cl_image_info query, QUERY) {
    const Image *image = &memory->image;
    switch (query) {
    case CL_IMAGE_FORMAT:
        return REPLY(ASKER, cl_image_format, image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return REPLY(ASKER, size_t, image->pixel_size);
    case CL_IMAGE_WIDTH:
        return REPLY(ASKER, size_t, image->shape.image_width);
    case CL_IMAGE_HEIGHT:
        return REPLY(ASKER, size_t, image->shape.image_height);
    case CL_IMAGE_DEPTH:
        return REPLY(ASKER, size_t, image->shape.image_depth);
    case CL_IMAGE_ARRAY_SIZE:
        return REPLY(ASKER, size_t, image->shape.image_array_size);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int transfer_image(const Image *image, bool write, const size_t *origin,
                             const size_t *region, size_t row_pitch, size_t slice_pitch, void *host,
                             cl_event *event) {
    size_t whole[3];
    image_region(&image->shape, whole);
    for (int i = 0; i < 3; i++)
        if (region[i] == 0 || origin[i] > whole[i] || region[i] > whole[i] - origin[i])
            return CL_INVALID_VALUE;
    if (image->texels) {
        size_t size = region[0] * image->pixel_size;
        void *part = buffer_part(image->shape.buffer, origin[0] * image->pixel_size, size);
        return copy_bytes(write ? part : host, write ? host : part, size, event);
    }
    copy_image(image, write, origin, region, row_pitch, slice_pitch, host);
    return finished(CL_SUCCESS, event);
}

static cl_int read_image(cl_command_queue queue, cl_mem memory, cl_bool blocking,
                         const size_t *origin, const size_t *region, size_t row_pitch,
                         size_t slice_pitch, void *host, EVENTS) {
    return transfer_image(&memory->image, false, origin, region, row_pitch, slice_pitch, host,
                          event);
}

static cl_int write_image(cl_command_queue queue, cl_mem memory, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, const void *host, EVENTS) {
    return transfer_image(&memory->image, true, origin, region, row_pitch, slice_pitch,
                          (void *)host, event);
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter,
                                 cl_int *status) {
    static struct _cl_sampler samplers[SAMPLER_MASKS];
    if (addressing < CL_ADDRESS_NONE || addressing > CL_ADDRESS_MIRRORED_REPEAT)
        return created(NULL, CL_INVALID_VALUE, status);
    uint32_t mask = (normalized ? SAMPLER_NORMALIZED : 0) | (addressing - CL_ADDRESS_NONE) << 1 |
                    (filter == CL_FILTER_LINEAR ? SAMPLER_LINEAR : SAMPLER_NEAREST);
    samplers[mask] = (struct _cl_sampler){&dispatch, mask};
    return created(&samplers[mask], CL_SUCCESS, status);
}

/* ---- Programs ---- */

static cl_program new_program(const void *data, size_t size) {
    cl_program program = allocate(1, sizeof *program);
    *program = (struct _cl_program){&dispatch, .references = 1, .size = size};
    program->data = memcpy(allocate(size + 1, 1), data, size);
    return program;
}

/* Only keeps the source, for via_spirv.so to fetch. */
static cl_program create_program_with_source(cl_context context, cl_uint count,
                                             const char **strings, const size_t *lengths,
                                             cl_int *status) {
    char *text;
    size_t size;
    FILE *out = must(open_memstream(&text, &size));
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), out);
    fclose(out);
    cl_program program = new_program(text, size);
    program->is_source = true;
    free(text);
    return created(program, CL_SUCCESS, status);
}

static cl_program create_program_with_il(cl_context context, const void *il, size_t size,
                                         cl_int *status) {
    return created(il && size > 0 ? new_program(il, size) : NULL, CL_INVALID_VALUE, status);
}

/* A program's binary is its SPIR-V. */
static cl_program create_program_with_binary(cl_context context, cl_uint count,
                                             const cl_device_id *devices, const size_t *sizes,
                                             const unsigned char **binaries, cl_int *binary_status,
                                             cl_int *status) {
    if (binary_status)
        *binary_status = CL_SUCCESS;
    return create_program_with_il(context, *binaries, *sizes, status);
}

static cl_int retain_program(cl_program program) {
    program->references++;
    return CL_SUCCESS;
}

static cl_int release_program(cl_program program) {
    if (--program->references > 0)
        return CL_SUCCESS;
    destroy_module(&program->module);
    free(program->data);
    free(program->log);
    free(program);
    return CL_SUCCESS;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, ProgramNotify notify, void *user_data) {
    if (!program->module.handle && !program->log) {
        char *error =
            program->is_source
                ? format("there is no compiler: preload via_spirv.so")
                : load_module(&program->module, (const uint32_t *)program->data, program->size);
        program->log = error ? format("cl_on_vulkan: %s", error) : NULL;
        free(error);
    }
    if (notify)
        notify(program, user_data);
    return program->log ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

static cl_int get_program_info(cl_program program, cl_program_info query, QUERY) {
    size_t binary_size = program->is_source ? 0 : program->size;
    switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return REPLY(ASKER, cl_uint, program->references);
    case CL_PROGRAM_CONTEXT:
        return REPLY(ASKER, cl_context, &the_context);
    case CL_PROGRAM_NUM_DEVICES:
        return REPLY(ASKER, cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return REPLY(ASKER, cl_device_id, &the_device);
    case CL_PROGRAM_SOURCE:
        return reply_text(ASKER, program->is_source ? program->data : "");
    case CL_PROGRAM_NUM_KERNELS:
        return REPLY(ASKER, size_t, program->module.entry_count);
    case CL_PROGRAM_BINARY_SIZES:
        return REPLY(ASKER, size_t, binary_size);
    case CL_PROGRAM_BINARIES:
        if (value && room >= sizeof(void *) && *(void **)value)
            memcpy(*(void **)value, program->data, binary_size);
        return REPLY(((Reply){.size = size_out}), void *, NULL);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info query,
                             QUERY) {
    cl_build_status status = program->module.handle ? CL_BUILD_SUCCESS : CL_BUILD_NONE;
    switch (query) {
    case CL_PROGRAM_BUILD_LOG:
        return reply_text(ASKER, program->log ? program->log : "");
    case CL_PROGRAM_BUILD_STATUS:
        return REPLY(ASKER, cl_build_status, program->log ? CL_BUILD_ERROR : status);
    default:
        return CL_INVALID_VALUE;
    }
}

/* ---- Kernels ---- */

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    for (size_t i = 0; i < program->module.entry_count; i++) {
        Entry *entry = &program->module.entries[i];
        if (strcmp(entry->name, name) != 0)
            continue;
        cl_kernel kernel = allocate(1, sizeof *kernel + entry->argument_count * sizeof(Argument));
        *kernel =
            (struct _cl_kernel){&dispatch, .references = 1, .program = program, .entry = entry};
        retain_program(program);
        return created(kernel, CL_SUCCESS, status);
    }
    return created(NULL,
                   program->module.handle ? CL_INVALID_KERNEL_NAME : CL_INVALID_PROGRAM_EXECUTABLE,
                   status);
}

static cl_int retain_kernel(cl_kernel kernel) {
    kernel->references++;
    return CL_SUCCESS;
}

static cl_int release_kernel(cl_kernel kernel) {
    if (--kernel->references > 0)
        return CL_SUCCESS;
    for (uint32_t i = 0; i < kernel->entry->argument_count; i++)
        free(kernel->arguments[i].bytes);
    release_program(kernel->program);
    free(kernel);
    return CL_SUCCESS;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (index >= kernel->entry->argument_count)
        return CL_INVALID_ARG_INDEX;
    free(kernel->arguments[index].bytes);
    kernel->arguments[index] =
        (Argument){size, value ? memcpy(allocate(size, 1), value, size) : NULL};
    return CL_SUCCESS;
}

static cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info query, QUERY) {
    switch (query) {
    case CL_KERNEL_FUNCTION_NAME:
        return reply_text(ASKER, kernel->entry->name);
    case CL_KERNEL_NUM_ARGS:
        return REPLY(ASKER, cl_uint, kernel->entry->argument_count);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_work_group_info(cl_kernel kernel, cl_device_id device,
                                  cl_kernel_work_group_info query, QUERY) {
    const size_t *required = kernel->entry->required_size;
    switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return device_info(CL_DEVICE_MAX_WORK_GROUP_SIZE, ASKER);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return reply_bytes(ASKER, required, 3 * sizeof *required);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return REPLY(ASKER, cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

static uint32_t choose_local_size(const Entry *entry, int dimension, uint32_t global) {
    if (entry->required_size[dimension])
        return entry->required_size[dimension];
    uint32_t size = dimension == 0 ? 64 : 1;
    while (global % size != 0)
        size--;
    return size;
}

/* Of the last launch, by the host's clock. */
static cl_ulong launch_start, launch_end;

static cl_ulong nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static cl_int get_profiling_info(cl_event event, cl_profiling_info query, QUERY) {
    return REPLY(ASKER, cl_ulong, query >= CL_PROFILING_COMMAND_END ? launch_end : launch_start);
}

static cl_int run_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                         const size_t *offset, const size_t *global, const size_t *local, EVENTS) {
    if (dimensions < 1 || dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    Range range = {dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}};
    for (cl_uint i = 0; i < dimensions; i++) {
        if (global[i] + (offset ? offset[i] : 0) > UINT32_MAX)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        range.offset[i] = offset ? offset[i] : 0;
        range.global[i] = global[i];
        range.local[i] = local ? local[i] : choose_local_size(kernel->entry, i, global[i]);
    }
    launch_start = nanoseconds();
    cl_int status = launch(&kernel->program->module, kernel->entry, kernel->arguments, &range);
    launch_end = nanoseconds();
    return finished(status, event);
}

static cl_int run_task(cl_command_queue queue, cl_kernel kernel, EVENTS) {
    const size_t one = 1;
    return run_kernel(queue, kernel, 1, NULL, &one, &one, wait_count, wait_list, event);
}

/* ---- What the OpenCL loader sees ---- */

static void *find_function(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)get_platform_ids;
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)get_platform_info : NULL;
}

static void *find_platform_function(cl_platform_id platform, const char *name) {
    return find_function(name);
}

static cl_icd_dispatch dispatch = {
    .clGetExtensionFunctionAddress = find_function,
    .clGetExtensionFunctionAddressForPlatform = find_platform_function,
    .clGetPlatformIDs = get_platform_ids,
    .clGetPlatformInfo = get_platform_info,
    .clGetDeviceIDs = get_device_ids,
    .clGetDeviceInfo = get_device_info,
    .clRetainDevice = keep_device,
    .clReleaseDevice = keep_device,
    .clCreateContext = create_context,
    .clGetContextInfo = get_context_info,
    .clRetainContext = keep_context,
    .clReleaseContext = keep_context,
    .clCreateCommandQueue = create_queue,
    .clCreateCommandQueueWithProperties = create_queue_with,
    .clGetCommandQueueInfo = get_queue_info,
    .clRetainCommandQueue = keep_queue,
    .clReleaseCommandQueue = keep_queue,
    .clFlush = keep_queue,
    .clFinish = keep_queue,
    .clGetEventInfo = get_event_info,
    .clGetEventProfilingInfo = get_profiling_info,
    .clWaitForEvents = wait_for_events,
    .clRetainEvent = keep_event,
    .clReleaseEvent = keep_event,
    .clCreateBuffer = create_buffer_object,
    .clGetMemObjectInfo = get_memory_info,
    .clRetainMemObject = retain_memory,
    .clReleaseMemObject = release_memory,
    .clEnqueueReadBuffer = read_buffer,
    .clEnqueueWriteBuffer = write_buffer,
    .clEnqueueCopyBuffer = copy_buffer,
    .clCreateImage = create_image_object,
    .clGetImageInfo = get_image_info,
    .clEnqueueReadImage = read_image,
    .clEnqueueWriteImage = write_image,
    .clCreateSampler = create_sampler,
    .clRetainSampler = keep_sampler,
    .clReleaseSampler = keep_sampler,
    .clCreateProgramWithSource = create_program_with_source,
    .clCreateProgramWithIL = create_program_with_il,
    .clCreateProgramWithBinary = create_program_with_binary,
    .clBuildProgram = build_program,
    .clGetProgramInfo = get_program_info,
    .clGetProgramBuildInfo = get_build_info,
    .clRetainProgram = retain_program,
    .clReleaseProgram = release_program,
    .clCreateKernel = create_kernel,
    .clSetKernelArg = set_argument,
    .clGetKernelInfo = get_kernel_info,
    .clGetKernelWorkGroupInfo = get_work_group_info,
    .clRetainKernel = retain_kernel,
    .clReleaseKernel = release_kernel,
    .clEnqueueNDRangeKernel = run_kernel,
    .clEnqueueTask = run_task,
};

static void not_implemented(void) {
    die("the application called an OpenCL function that is not implemented");
}

__attribute__((constructor)) static void fill_dispatch(void) {
    void (*const stub)(void) = not_implemented, (*const none)(void) = NULL;
    for (char *slot = (char *)&dispatch; slot < (char *)(&dispatch + 1); slot += sizeof stub)
        if (memcmp(slot, &none, sizeof none) == 0)
            memcpy(slot, &stub, sizeof stub);
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name) {
    return find_function(name);
}
