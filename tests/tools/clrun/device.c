// Loads one module on the first OpenCL device that takes SPIR-V, and runs its kernels.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "clrun.h"

#include <CL/cl.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 16 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int status, const char *what) {
    if (status != CL_SUCCESS)
        fail("%s: OpenCL error %d", what, status);
}

bool device_exists(void) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        char versions[1024] = "";
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, sizeof versions, versions, NULL);
        if (strstr(versions, "SPIR-V"))
            return true;
    }
    return false;
}

static void *read_module(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        fail("%s: %s", path, strerror(errno));
    *size = (size_t)ftell(file);
    rewind(file);
    cl_uint *words = malloc(*size);
    if (!words || *size < 20 || fread(words, 1, *size, file) != *size || words[0] != 0x07230203)
        fail("%s: not a SPIR-V module", path);
    fclose(file);
    return words;
}

static void print_build_log(void) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == 0)
        fprintf(stderr, "%s\n", log);
    free(log);
}

void device_load(const char *path) {
    size_t size;
    void *module = read_module(path, &size);
    if (!device_exists())
        fail("no OpenCL device takes SPIR-V; run scripts/setup.sh test and source scripts/env.sh");
    cl_int status;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "creating the context");
    queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    check(status, "creating the queue");
    program = clCreateProgramWithIL(context, module, size, &status);
    check(status, "loading the module");
    free(module);
    status = clBuildProgram(program, 1, &device, getenv("CLRUN_OPTIONS"), NULL, NULL);
    if (status != CL_SUCCESS)
        print_build_log();
    check(status, "building the module");
}

static cl_channel_type channel_type(Scalar type) {
    if (type.kind == 'f')
        return type.size == 2 ? CL_HALF_FLOAT : CL_FLOAT;
    // The constants for 8, 16 and 32 bits are consecutive.
    return (type.kind == 'i' ? CL_SIGNED_INT8 : CL_UNSIGNED_INT8) + (cl_uint)type.size / 2;
}

static cl_mem_object_type image_type(const Argument *image) {
    if (image->depth)
        return CL_MEM_OBJECT_IMAGE3D;
    if (image->height)
        return image->layers ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
    return image->layers ? CL_MEM_OBJECT_IMAGE1D_ARRAY : CL_MEM_OBJECT_IMAGE1D;
}

// From the bits of OpenCL C's CLK_* constants.
static void pass_sampler(cl_kernel kernel, cl_uint index, size_t bits) {
    cl_int status;
    cl_sampler sampler =
        clCreateSampler(context, bits & 1, CL_ADDRESS_NONE + (bits >> 1 & 7),
                        bits & 0x20 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status);
    check(status, "creating a sampler");
    check(clSetKernelArg(kernel, index, sizeof(cl_sampler), &sampler), "passing a sampler");
}

// Returns the buffer or image, if the argument is one.
static cl_mem pass_argument(cl_kernel kernel, cl_uint index, const Argument *argument) {
    size_t size = argument->count * argument->type.size;
    cl_mem memory = NULL;
    cl_int status = CL_SUCCESS;
    if (argument->passing == AS_SAMPLER) {
        pass_sampler(kernel, index, argument->count);
        return NULL;
    }
    if (argument->passing == AS_BUFFER) {
        memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, argument->bytes, &status);
    } else if (argument->passing == AS_IMAGE) {
        cl_image_format format = {CL_RGBA, channel_type(argument->type)};
        cl_image_desc shape = {image_type(argument), argument->width, argument->height,
                               argument->depth, argument->layers};
        memory =
            clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, argument->bytes, &status);
    }
    check(status, "creating a buffer or image");
    status = memory ? clSetKernelArg(kernel, index, sizeof(cl_mem), &memory)
                    : clSetKernelArg(kernel, index, size, argument->bytes);
    if (status != CL_SUCCESS)
        fail("setting argument %u: OpenCL error %d", index, status);
    return memory;
}

static void read_back(cl_mem memory, Argument *argument) {
    size_t size = argument->count * argument->type.size;
    size_t origin[3] = {0}, region[3] = {argument->width, 1, 1}, axis = 1;
    if (argument->height)
        region[axis++] = argument->height;
    if (argument->depth + argument->layers)
        region[axis] = argument->depth + argument->layers;
    check(argument->passing == AS_IMAGE ? clEnqueueReadImage(queue, memory, CL_TRUE, origin, region,
                                                             0, 0, argument->bytes, 0, NULL, NULL)
                                        : clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size,
                                                              argument->bytes, 0, NULL, NULL),
          "reading a result");
    clReleaseMemObject(memory);
}

void device_run(Launch *launch) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, launch->kernel, &status);
    if (status != CL_SUCCESS)
        fail("finding the kernel '%s': OpenCL error %d", launch->kernel, status);
    cl_mem memories[MOST_ARGUMENTS];
    for (cl_uint i = 0; i < launch->argument_count; i++)
        memories[i] = pass_argument(kernel, i, &launch->arguments[i]);
    cl_event done;
    check(clEnqueueNDRangeKernel(queue, kernel, launch->dimensions, launch->offset, launch->global,
                                 launch->local, 0, NULL, &done),
          "starting the kernel");
    // PoCL links a kernel at its first run, and reports a failure only here.
    check(clWaitForEvents(1, &done), "running the kernel");
    for (cl_uint i = 0; i < launch->argument_count; i++)
        if (memories[i])
            read_back(memories[i], &launch->arguments[i]);
    clReleaseEvent(done);
    clReleaseKernel(kernel);
}
