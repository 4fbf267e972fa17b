// Runs the kernel of squares.cl from a SPIR-V file, and prints what it wrote.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 10, MOST_PLATFORMS = 16, EXIT_NO_DEVICE = 77 };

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

int main(int argc, char **argv) {
    static cl_uint module[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: example_opencl squares.spv\n", stderr);
        return EXIT_FAILURE;
    }
    size_t size = fread(module, 1, sizeof module, file);
    fclose(file);

    cl_int status;
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "creating the context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    check(status, "creating the queue");
    cl_program program = clCreateProgramWithIL(context, module, size, &status);
    check(status, "loading the module");
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building the module");
    cl_kernel kernel = clCreateKernel(program, "squares", &status);
    check(status, "finding the kernel");

    cl_int result[ITEMS];
    size_t items = ITEMS;
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof result, NULL, &status);
    check(status, "creating the buffer");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out), "passing the buffer");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL), "running");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL),
          "reading the result");
    for (int i = 0; i < ITEMS; i++)
        printf("%d%c", result[i], i + 1 < ITEMS ? ' ' : '\n');

    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return EXIT_SUCCESS;
}
