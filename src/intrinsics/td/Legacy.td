// Intrinsics that LLVM dropped without a successor. Load them with `spry --intrinsics Legacy.td`.

// The absolute difference of each pair of lanes, as signed or unsigned integers.
foreach sign = ["s", "u"] in
  def int_#sign#absdiff
      : Intrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem]>,
        LowersTo<"__spirv_ocl_"#sign#"_abs_diff">;
