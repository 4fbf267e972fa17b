// Images and samplers give the same values on Vulkan as on OpenCL.
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %run %t.bc
// RUN: %run --target-env=vulkan1.3 %t.bc
// RUN: %opencl -O0 %s -o - | %run --target-env=vulkan1.1 -
// RUN: %opencl14 -O0 %s -o - | %run --target-env=vulkan1.2 -
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.2 --physical-storage-buffers -
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

// KERNEL: sampled f32[6] f32[3x2]=iota
// EXPECT: 18 21 0 ~3 5 24
kernel void sampled(global float *out, read_only image2d_t image) {
    out[0] = read_imagef(image, edge, (int2)(1, 1)).y;
    out[1] = read_imagef(image, edge, (int2)(9, 9)).x;
    out[2] = read_imagef(image, border, (int2)(-1, 0)).x;
    out[3] = read_imagef(image, smooth, (float2)(1, 0.5f)).x;
    out[4] = read_imagef(image, repeat, (float2)(1.5f, 0.25f)).x;
    out[5] = read_imagef(image, (int2)(2, 1)).w;
}

// KERNEL: integers global=2 i8[2x1] u16[2x1]=iota i8[2x1]=-1,-2,-3,-4,-5,-6,-7,-8 u32[2x1]=iota
// EXPECT: -2 -4 -6 -8 -10 -12 -14 -16
// EXPECT@3: 2 4 6 8 10 12 14 16
kernel void integers(write_only image2d_t out, read_only image2d_t a, read_only image2d_t b,
                     read_write image2d_t both) {
    int2 at = (int2)(get_global_id(0), 0);
    write_imagei(out, at, read_imagei(b, edge, at) - as_int4(read_imageui(a, at)));
    write_imageui(both, at, 2 * read_imageui(both, at));
}

// KERNEL: asked x32[5] f32[3x2] u16[4x1]
// EXPECT: 3 2 4 0x10B5 0x10DB
kernel void asked(global int *out, read_only image2d_t a, write_only image2d_t b) {
    out[0] = get_image_width(a), out[1] = get_image_dim(a).y, out[2] = get_image_width(b);
    out[3] = get_image_channel_order(a), out[4] = get_image_channel_data_type(b);
    write_imageui(b, (int2)0, 1);
}

static float first(read_only image2d_t image, sampler_t sampler) {
    return read_imagef(image, sampler, (int2)(-1, 0)).x;
}

// KERNEL: chosen global=3 f32[3] f32[1x1]=7 f32[1x1]=9
// EXPECT: 7 9 0
kernel void chosen(global float *out, read_only image2d_t a, read_only image2d_t b) {
    int i = get_global_id(0);
    out[i] = i == 0 ? first(a, edge) : i == 1 ? first(b, edge) : first(b, border);
}

// Vulkan samples these only by coordinates from 0 to 1, so the kernel divides. 0x12 is a sampler
// like `edge`, 0x22 one like `smooth`, and 0x17 one like `repeat`.
// KERNEL: solid f32[4] f32[3x2x2]=iota sampler=0x12 f32=2,1,1,0
// EXPECT: 45 45 0 ~15
// KERNEL: solid f32[4] f32[3x2x2]=iota sampler=0x22 f32=1,0.5,1,0
// EXPECT: ~15
// KERNEL: solid f32[4] f32[3x2x2]=iota sampler=0x17 f32=1.5,0.25,0.75,0
// EXPECT: 29
kernel void solid(global float *out, read_only image3d_t image, sampler_t sampler, float4 at) {
    out[0] = read_imagef(image, sampler, at).x;
    out[1] = read_imagef(image, edge, (int4)(2, 1, 5, 0)).x;
    out[2] = read_imagef(image, border, (int4)(3, 0, 0, 0)).x;
    out[3] = read_imagef(image, smooth, (float4)(1, 0.5f, 1, 0)).x;
}

// One sampler serves an array and a plain image.
// KERNEL: layers f32[6] f32[2x1*3]=iota f32[2x*2]=iota f32[3x]=iota f32[1x1*2] sampler=0x12
// EXPECT: 21 13 9 3 2 3
// EXPECT@4: 0 0 0 0 5 5 5 5
kernel void layers(global float *out, read_only image2d_array_t planes, read_only image1d_array_t rows,
                   read_only image1d_t row, write_only image2d_array_t written, sampler_t sampler) {
    out[0] = read_imagef(planes, sampler, (int4)(1, 0, 2, 0)).x;
    out[1] = read_imagef(rows, edge, (float2)(1.5f, 0.75f)).x;
    out[2] = read_imagef(row, sampler, 2).x;
    out[3] = get_image_array_size(planes), out[4] = get_image_array_size(written);
    out[5] = get_image_width(row);
    write_imagef(written, (int4)(0, 0, 1, 0), 5);
}
