// With device addresses, a buffer may hold pointers.
// DEFINE: %{addresses} = %run --physical-storage-buffers
// RUN: %opencl -O0 %s -o - | %{addresses} --target-env=vulkan1.1 --spirv-ext=+SPV_KHR_8bit_storage -
// RUN: %opencl -O2 %s -o - | %{addresses} --target-env=vulkan1.3 -
// RUN: spirv-dis %t.spv | FileCheck %s
// CHECK: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// CHECK: OpMemberDecorate %{{.*}} 0 Coherent
// CHECK-NOT: OpLoad {{%uint|%ulong|%float}} {{.*}} Aligned {{[12]$}}

typedef struct Node {
    global struct Node *next;
    int value;
} Node;

global Node *global head;
global Node nodes[64];

// KERNEL: link global=64 local=16 i32[1]
kernel void link(global int *unused) {
    global Node *node = &nodes[get_global_id(0)];
    node->value = get_global_id(0);
    node->next = (global Node *)atomic_exchange((global atomic_uintptr_t *)&head, (uintptr_t)node);
}

// All lanes agree on each pointer, and on the null that ends the list.
// KERNEL: walk i32[2]
// EXPECT: 2016 64
kernel void walk(global int *out) {
    for (global Node *node = head; node; node = node->next)
        out[0] += node->value, out[1]++;
}

typedef struct __attribute__((packed)) Packed {
    char tag;
    long number;
    float2 pair;
} Packed;

// KERNEL: unaligned i64[3] u8[34]=iota
// EXPECT: 0x1a19181716151413 3 1
// EXPECT@1: 1 254 255 255 255 255 255 255 255
kernel void unaligned(global long *out, global Packed *records) {
    out[0] = records[1].number;
    records[0].number = -2;
    records[1].pair = (float2)(1, 2);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    out[1] = ((volatile global Packed *)records)[1].pair.x + records[1].pair.y;
    out[2] = (uintptr_t)&records[1].number - (uintptr_t)records == 18;
}

constant char *global message;

// KERNEL: leave i32[1]=1
kernel void leave(global int *in) {
    message = *in ? "yes" : "no";
}

// KERNEL: find i32[1]
// EXPECT: 115
kernel void find(global int *out) {
    *out = message[2];
}
