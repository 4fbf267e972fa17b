// Runs a kernel from SPIR-V on the first OpenCL device that takes it. Include <CL/cl.h> first.
#pragma once

#include "opencl_device.h"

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
