// Finds an OpenCL device that takes SPIR-V. Include <CL/cl.h> first.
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
