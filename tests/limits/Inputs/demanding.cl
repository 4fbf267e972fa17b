// A little of all that a kernel on Vulkan needs: the maths library, a sampler, printf, constants,
// local memory, and pointers that are generic or stored.
constant float weights[] = {0.25f, 0.5f, 0.75f};
constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

static void scale(float *value, float factor) { *value = pow(*value, factor); }

kernel void test(global float *out, local float *shared, read_only image2d_t image, int which) {
    float own = read_imagef(image, nearest, (int2)(which, 0)).x;
    float *places[] = {&own, shared, out};
    scale(places[which % 3], sin(weights[which % 3]));
    barrier(CLK_LOCAL_MEM_FENCE);
    printf("%f\n", own);
}
