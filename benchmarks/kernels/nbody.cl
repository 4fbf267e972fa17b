// Vector loads and arithmetic: the pull of 256 bodies on one point.
kernel void nbody(global float *out, global const float *in) {
    size_t id = get_global_id(0);
    float3 point = vload4(id / 4, in).xyz + 1.5f, pull = 0;
    for (int i = 0; i < 256; i++) {
        float4 body = vload4(i, in);
        float3 apart = point - body.xyz;
        float inverse = rsqrt(dot(apart, apart));
        pull += apart * (body.w * inverse * inverse * inverse);
    }
    out[id] = length(pull);
}
