// An image of unknown format is read only for a store to part of a texel.
// DEFINE: %{dis} = -fspv-use-unknown-image-format | %dis - | FileCheck %s
// RUN: %hlsl-compute -O0 -DTEXEL=float -DPART= %{dis} --implicit-check-not=OpImageRead \
// RUN:   --implicit-check-not=ReadWithoutFormat
// RUN: %hlsl-compute -O2 -DTEXEL=float2 -DPART= %{dis} --implicit-check-not=OpImageRead
// RUN: %hlsl-compute -O0 -DTEXEL=float4 -DPART=.x %{dis} --check-prefix=PART
// RUN: %hlsl-compute -O2 -DTEXEL=float2 -DPART=.x %{dis} --check-prefix=PART
// CHECK: OpDecorate %texels NonReadable
// CHECK: OpImageWrite
// PART-NOT: NonReadable
// PART: OpImageRead
// PART: OpImageWrite
RWBuffer<TEXEL> texels;

[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) { texels[id] PART = 1; }
