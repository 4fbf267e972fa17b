// Blocks and enqueue_kernel, which need no function pointers.
// RUN: %opencl -cl-std=CL2.0 -O0 %s -o - | %run -
// RUN: %opencl -cl-std=CL2.0 -O2 -DENQUEUE %s -o - | %dis - | FileCheck %s
// RUN: %opencl14 -cl-std=CL2.0 -O0 -DENQUEUE %s -o - | %dis - | FileCheck %s
// RUN: %opencl14 -cl-std=CL2.0 -O0 -DENQUEUE %s -o - | opt-14 -opaque-pointers | %dis - | FileCheck %s

// EXPECT: 42 2
kernel void test(global uint *out, global uint *in) {
    uint captured = in[1];
    uint (^add)(uint) = ^(uint x) { return x + captured; };
    uint (^twice)(uint) = ^(uint x) { return 2 * x; };
    out[0] = add(40);
    out[1] = twice(in[0]);
}

#ifdef ENQUEUE
// CHECK: OpCapability DeviceEnqueue
// CHECK-DAG: OpTypePipe ReadOnly
// CHECK-DAG: OpTypePipe WriteOnly
// CHECK-DAG: OpBuildNDRange
// CHECK-DAG: OpEnqueueKernel
// CHECK-DAG: OpGetKernelWorkGroupSize
// CHECK-DAG: OpGetKernelNDrangeSubGroupCount
// CHECK-DAG: OpEnqueueMarker
// CHECK-DAG: OpReservedWritePipe
// CHECK-DAG: OpGroupCommitWritePipe
kernel void parent(global uint *out, uint size) {
    queue_t queue = get_default_queue();
    size_t sizes[2] = {size, 2};
    clk_event_t first = create_user_event(), second;
    void (^block)(void) = ^{ out[0] = size; };
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), block);
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(sizes, sizes), 1, &first,
                   &second, ^(local void *a, local void *b) { out[1] = a == b; }, size, 16u);
    out[2] = get_kernel_work_group_size(^{});
    out[3] = get_kernel_sub_group_count_for_ndrange(ndrange_1D(1, 8, 4), block);
    enqueue_marker(queue, 1, &second, 0);
    set_user_event_status(first, CL_COMPLETE);
    release_event(first);
}

kernel void relay(read_only pipe int from, write_only pipe float4 to) {
    int item;
    read_pipe(from, &item);
    float4 wide = item + get_pipe_num_packets(from);
    reserve_id_t reserved = work_group_reserve_write_pipe(to, 1);
    if (is_valid_reserve_id(reserved))
        write_pipe(to, reserved, 0, &wide);
    work_group_commit_write_pipe(to, reserved);
}
#endif
