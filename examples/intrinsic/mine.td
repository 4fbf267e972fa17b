// Three new intrinsics, one for each thing that LowersTo can name.

class Unary<LLVMType type> : PureIntrinsic<[type], [LLVMMatchType<0>]>;

// llvm.my.ones is the SPIR-V instruction OpBitCount.
def int_my_ones : Unary<llvm_anyint_ty>, LowersTo<"__spirv_BitCount">;

// llvm.my.cube.root is cbrt, of the extended instruction set OpenCL.std.
def int_my_cube_root : Unary<llvm_anyfloat_ty>, LowersTo<"__spirv_ocl_cbrt">;

// llvm.my.triple.i32 is the module's own function triple.i32, or else triple.
def int_my_triple : Unary<llvm_anyint_ty>, LowersTo<"triple">;
