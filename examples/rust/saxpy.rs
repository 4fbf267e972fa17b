// y = a * x + y, with a work-item for each element. docs/front-ends.md has the commands.
#![no_std]

extern "C" {
    fn __spirv_BuiltInGlobalInvocationId(axis: i32) -> usize;
}

#[no_mangle]
pub unsafe extern "C" fn saxpy(y: *mut f32, x: *const f32, a: f32, count: u32) {
    let i = __spirv_BuiltInGlobalInvocationId(0);
    let x = core::slice::from_raw_parts(x, count as usize);
    // A work-item past the end fails the check of bounds, and ends there.
    let scaled = a * x[i];
    *y.add(i) += scaled;
}
