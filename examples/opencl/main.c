// Runs the kernel of squares.cl from a SPIR-V file, and prints what it wrote.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "../run_kernel.h"

enum { ITEMS = 10 };

int main(int argc, char **argv) {
    static cl_uint module[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: example_opencl squares.spv\n", stderr);
        return EXIT_FAILURE;
    }
    size_t size = fread(module, 1, sizeof module, file);
    fclose(file);

    cl_int result[ITEMS];
    run_kernel(module, size, "squares", result, ITEMS, sizeof *result);
    for (int i = 0; i < ITEMS; i++)
        printf("%d%c", result[i], i + 1 < ITEMS ? ' ' : '\n');
    return EXIT_SUCCESS;
}
