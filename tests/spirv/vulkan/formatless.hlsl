// An image of unknown format is read only for a store to part of a texel.
// DEFINE: %{dis} = -fspv-use-unknown-image-format | %dis - | FileCheck %s
// RUN: %hlsl-compute -O0 -DTEXEL=float -DPART= %{dis} --implicit-check-not=OpImageRead \
// RUN:   --implicit-check-not=ReadWithoutFormat
// RUN: %hlsl-compute -O2 -DTEXEL=float2 -DPART= %{dis} --implicit-check-not=OpImageRead
// RUN: %hlsl-compute -O0 -DTEXEL=float4 -DPART=.x %{dis} --check-prefix=PART
// RUN: %hlsl-compute -O2 -DTEXEL=float2 -DPART=.x %{dis} --check-prefix=PART
// The width is on the function that returns the address,
// RUN: %hlsl-compute -disable-llvm-passes -DTEXEL=float4 -DPART=.x %{dis} --check-prefix=PART
// RUN: %hlsl-compute -disable-llvm-passes -DTEXEL=float -DPART= %{dis} --implicit-check-not=OpImageRead
// or only in the store's alignment.
// RUN: %hlsl-compute -O2 -DTEXEL=float4 -DPART=.x -fspv-use-unknown-image-format \
// RUN:   | sed 's/align 16 dereferenceable(16)//' | %dis - | FileCheck %s --check-prefix=PART
// CHECK: OpDecorate %texels NonReadable
// CHECK: OpImageWrite
// PART-NOT: NonReadable
// PART: OpImageRead
// PART: OpImageWrite
RWBuffer<TEXEL> texels;

[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) { texels[id] PART = 1; }
