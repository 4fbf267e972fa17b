// AMD's GPU compiler builds a shader with loops, shared memory, a barrier and wave operations.
// RUN: %hlsl-compute -O0 | %compile - && gpu-build %t.spv 0,0,7,1
// RUN: %hlsl-compute -O2 | %compile - && gpu-build %t.spv 0,0,7,1

[[vk::binding(0)]] RWStructuredBuffer<uint> data;
groupshared uint partial[64];

uint steps(uint n) {
  uint count = 0;
  for (; n > 1 && count < 100; count++) {
    if (n == 27)
      return 111;
    n = n % 2 ? 3 * n + 1 : n / 2;
  }
  return count;
}

[numthreads(64, 1, 1)] void main(uint index : SV_GroupIndex) {
  partial[index] = steps(data[index]);
  __builtin_hlsl_group_memory_barrier_with_group_sync();
  data[index] = __builtin_hlsl_wave_active_sum(partial[63 - index]);
}
