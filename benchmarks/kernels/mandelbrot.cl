// A loop whose length differs between work-items.
kernel void mandelbrot(global float *out, global const float *in) {
    size_t id = get_global_id(0);
    float2 c = (float2)((id % 32) / 32.0f - 0.5f, (id / 32) / 40.0f - 0.4f), z = 0;
    int steps = 0;
    for (; steps < 600; steps++) {
#pragma OPENCL FP_CONTRACT OFF
        if (z.x * z.x + z.y * z.y > 4)
            break;
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    }
    out[id] = steps + in[id];
}
