// Adds up an array: each block in shared memory, and the blocks with an atomic.
// docs/front-ends.md has the commands. They need no CUDA toolkit, whose headers define these:
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))

extern "C" __global__ void sum(int *total, const int *values, unsigned count) {
    __shared__ int partial[64];
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < count ? values[i] : 0;
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        __atomic_fetch_add(total, partial[0], __ATOMIC_RELAXED);
}
