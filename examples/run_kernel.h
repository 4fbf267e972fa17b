// Runs a kernel from SPIR-V on the first OpenCL device that takes it. Include <CL/cl.h> first.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 16, EXIT_NO_DEVICE = 77 };

static void check(cl_int status, const char *what) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s: OpenCL error %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id find_device(void) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        cl_device_id device;
        char languages[1024] = "";
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
            clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, sizeof languages, languages, NULL);
        if (strstr(languages, "SPIR-V"))
            return device;
    }
    fputs("no OpenCL device takes SPIR-V\n", stderr);
    exit(EXIT_NO_DEVICE);
}

// The kernel's one argument is a buffer with an item for each work-item, which ends up in `result`.
static void run_kernel(const void *module, size_t size, const char *name, void *result,
                       size_t items, size_t item_size) {
    cl_int status;
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "creating the context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    check(status, "creating the queue");
    cl_program program = clCreateProgramWithIL(context, module, size, &status);
    check(status, "loading the module");
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building the module");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "finding the kernel");

    size_t bytes = items * item_size;
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    check(status, "creating the buffer");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out), "passing the buffer");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL), "running");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, result, 0, NULL, NULL),
          "reading the result");

    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}
