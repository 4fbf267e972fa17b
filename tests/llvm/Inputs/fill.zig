extern fn __spirv_BuiltInGlobalInvocationId(axis: u32) u64;

export fn fill(out: [*]u32) void {
    const i = __spirv_BuiltInGlobalInvocationId(0);
    out[i + 1] = @intCast(7 * i);
    _ = @atomicRmw(u32, &out[0], .Add, 1, .monotonic);
}
