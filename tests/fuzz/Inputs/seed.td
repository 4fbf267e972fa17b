// The intrinsic that the TableGen fuzzer's kernel calls.
class Unary<LLVMType type> : Intrinsic<[type], [LLVMMatchType<0>], [IntrNoMem]>;
def int_fuzz : Unary<llvm_anyfloat_ty>, LowersTo<"__spirv_ocl_cbrt">;
def int_other : Unary<llvm_anyint_ty>, LowersTo<"__spirv_BitCount">;
