// Images and samplers, from front ends with target types, typed pointers and opaque pointers.
// RUN: %opencl -O2 %s -o - | %run -
// RUN: %opencl14 -O0 %s -o - | %run -
// RUN: %opencl14 -O0 -S %s -o - | opt-14 -opaque-pointers -S | %run -
// RUN: %opencl14 -O2 -S %s -o - | opt-14 -opaque-pointers | %run -

constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((noinline)) float red(read_only image2d_t image, sampler_t sampler, float x) {
    return read_imagef(image, sampler, (float2)(x, 0.5f)).x;
}

// KERNEL: sample f32[8] f32[2x2]=iota
// EXPECT: 5 ~3 0 1 14
kernel void sample(global float *out, read_only image2d_t image) {
    *out++ = red(image, nearest, 9);
    *out++ = red(image, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, 1);
    *out++ = red(image, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, 9);
    *out++ = read_imagef(image, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, (float2)1.25f).x;
    *out++ = read_imagef(image, (int2)1).y;
}

// KERNEL: query u32[8] u8[3x2] f32[1x1]
// EXPECT: 3 2 2 1 1
kernel void query(global uint *out, read_only image2d_t image, write_only image2d_t unused) {
    *out++ = get_image_width(image), *out++ = get_image_height(image);
    *out++ = get_image_dim(image).y;
    *out++ = get_image_channel_order(image) == CLK_RGBA;
    *out++ = get_image_channel_data_type(image) == CLK_UNSIGNED_INT8;
}

// Integers are extended and saturated as the image's channels are signed.
// KERNEL: integers u8[1x1] i8[1x1] u8[1x1]=200,1,2,3 i8[1x1]=-100,1,2,3
// EXPECT: 255 2 4 6
// EXPECT@1: -128 2 4 6
kernel void integers(write_only image2d_t to_unsigned, write_only image2d_t to_signed,
                     read_only image2d_t from_unsigned, read_only image2d_t from_signed) {
    write_imageui(to_unsigned, (int2)0, 2 * read_imageui(from_unsigned, nearest, (int2)0));
    write_imagei(to_signed, (int2)0, 2 * read_imagei(from_signed, (int2)0));
}
