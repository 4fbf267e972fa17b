// nbody.cl in GLSL.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float results[]; };
layout(binding = 1) readonly buffer In { vec4 inputs[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec3 point = inputs[id / 4].xyz + 1.5, pull = vec3(0);
    for (int i = 0; i < 256; i++) {
        vec4 body = inputs[i];
        vec3 apart = point - body.xyz;
        float inverse = inversesqrt(dot(apart, apart));
        pull += apart * (body.w * inverse * inverse * inverse);
    }
    results[id] = length(pull);
}
