// With device addresses, a variable may start with an address in it.
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers -
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.3 --physical-storage-buffers -
global int numbers[] = {1, 2, 3};
constant char word[] = "spry";
global struct {
    global int *next;
    constant char *text;
} cursor = {numbers + 1, word + 2};

// KERNEL: step_on i32[2]
// EXPECT: 2 114
// KERNEL: step_on i32[2]
// EXPECT: 3 121
kernel void step_on(global int *out) {
    out[0] = *cursor.next++;
    out[1] = *cursor.text++;
}
