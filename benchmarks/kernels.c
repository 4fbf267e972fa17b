// Runs one kernel from each of several SPIR-V modules in turns, and prints the runtime's name
// and each module's best time in seconds. The kernel gets (out, in); `out` is saved as MODULE.out.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "../examples/opencl_device.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 1 << 10, INPUTS = 1 << 14, GROUP = 64, MOST_MODULES = 8 };

typedef struct {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    cl_mem in;
} Device;

typedef struct {
    const char *path;
    cl_kernel kernel; // null where the runtime refuses the module
    cl_mem out;
    cl_ulong best_nanoseconds;
} Entrant;

static cl_mem new_buffer(const Device *device, float *values, size_t size) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, size, values, &status);
    check(status, "creating a buffer");
    return buffer;
}

// The input is pseudo-random floats in [0, 1).
static Device open_device(void) {
    static float input[INPUTS];
    cl_uint state = 1;
    for (int i = 0; i < INPUTS; i++) {
        state = state * 1664525 + 1013904223;
        input[i] = (float)(state >> 8) * 0x1p-24F;
    }
    cl_int status;
    Device device = {find_device()};
    device.context = clCreateContext(NULL, 1, &device.id, NULL, NULL, &status);
    check(status, "creating the context");
    cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    device.queue = clCreateCommandQueueWithProperties(device.context, device.id, timed, &status);
    check(status, "creating the queue");
    device.in = new_buffer(&device, input, sizeof input);
    return device;
}

static Entrant load(const Device *device, const char *path, const char *name) {
    static cl_uint module[1 << 18];
    static float zeros[ITEMS];
    FILE *file = fopen(path, "rb");
    check(!file, path);
    size_t size = fread(module, 1, sizeof module, file);
    fclose(file);

    Entrant entrant = {path, NULL, new_buffer(device, zeros, sizeof zeros), CL_ULONG_MAX};
    cl_program program = clCreateProgramWithIL(device->context, module, size, NULL);
    if (program && clBuildProgram(program, 1, &device->id, "", NULL, NULL) == CL_SUCCESS)
        entrant.kernel = clCreateKernel(program, name, NULL);
    return entrant;
}

static cl_ulong time_of(cl_event event, cl_profiling_info moment) {
    cl_ulong time;
    check(clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL), "reading the time");
    return time;
}

static void run_once(const Device *device, Entrant *entrant) {
    size_t items = ITEMS, group = GROUP;
    cl_event event;
    check(clSetKernelArg(entrant->kernel, 0, sizeof(cl_mem), &entrant->out), "passing out");
    check(clSetKernelArg(entrant->kernel, 1, sizeof(cl_mem), &device->in), "passing in");
    check(clEnqueueNDRangeKernel(device->queue, entrant->kernel, 1, NULL, &items, &group, 0, NULL,
                                 &event),
          entrant->path);
    check(clWaitForEvents(1, &event), entrant->path);
    cl_ulong taken =
        time_of(event, CL_PROFILING_COMMAND_END) - time_of(event, CL_PROFILING_COMMAND_START);
    if (taken < entrant->best_nanoseconds)
        entrant->best_nanoseconds = taken;
    clReleaseEvent(event);
}

static void save_output(const Device *device, const Entrant *entrant) {
    static float output[ITEMS];
    check(clEnqueueReadBuffer(device->queue, entrant->out, CL_TRUE, 0, sizeof output, output, 0,
                              NULL, NULL),
          "reading the result");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.out", entrant->path);
    FILE *file = fopen(path, "wb");
    check(!file || fwrite(output, sizeof output, 1, file) != 1 || fclose(file), path);
}

static void print_runtime(const Device *device) {
    char name[256] = "", version[256] = "";
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device->id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    clGetDeviceInfo(device->id, CL_DRIVER_VERSION, sizeof version, version, NULL);
    printf("%s %s\n", name, version);
}

// The runtime's threads would otherwise make the time depend on how they are scheduled.
static void stay_on_one_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    check(sched_setaffinity(0, sizeof cores, &cores), "choosing a core");
}

int main(int argc, char **argv) {
    int count = argc - 3;
    if (count < 1 || count > MOST_MODULES) {
        fputs("usage: bench_kernels ROUNDS KERNEL MODULE...\n", stderr);
        return EXIT_FAILURE;
    }
    stay_on_one_core();
    Device device = open_device();
    Entrant entrants[MOST_MODULES];
    for (int i = 0; i < count; i++)
        entrants[i] = load(&device, argv[3 + i], argv[2]);
    for (long round = strtol(argv[1], NULL, 10); round > 0; round--)
        for (int i = 0; i < count; i++)
            if (entrants[i].kernel)
                run_once(&device, &entrants[i]);

    print_runtime(&device);
    for (int i = 0; i < count; i++) {
        save_output(&device, &entrants[i]);
        if (entrants[i].kernel)
            printf("%.9f\n", (double)entrants[i].best_nanoseconds / 1e9);
        else
            puts("inf");
    }
    return EXIT_SUCCESS;
}
