// LLVM 22's llvm.spv.* intrinsics.

defvar Wave = [IntrConvergent, IntrNoMem];
defvar Constant = [IntrNoMem, IntrWillReturn];
defvar I32s = LLVMScalarOrSameVectorWidth<0, I32>;

let TargetPrefix = "spv" in {

// ---- Invocations

foreach op = ["global_offset", "global_size", "group_id", "num_workgroups", "thread_id",
              "thread_id_in_group", "workgroup_size"] in
  def int_spv_#op : Plain<[AnyInt], [I32], Constant>;
def int_spv_flattened_thread_id_in_group : Plain<[I32], [], Constant>;
foreach op = ["num_subgroups", "subgroup_id", "subgroup_local_invocation_id", "subgroup_max_size",
              "subgroup_size"] in
  def int_spv_#op : Plain<[I32], [], Constant # [NoUndef<RetIndex>]>,
                    ClangBuiltin<"__builtin_spirv_"#op>;

def int_spv_group_memory_barrier_with_group_sync
    : Tame<[], [], [IntrConvergent]>, ClangBuiltin<"__builtin_spirv_group_barrier">;
def int_spv_discard : Tame<[]>;

foreach op = ["all", "any"] in
  def int_spv_wave_#op : Tame<[I1], [I1], Wave>;
foreach op = ["max", "min", "sum", "umax", "umin"] in
  def int_spv_wave_reduce_#op : Closed<AnyType, 1, Wave>;
def int_spv_wave_active_countbits : Tame<[I32], [I1], Wave>;
def int_spv_wave_ballot : Tame<[llvm_v4i32_ty], [I1], Wave>,
                          ClangBuiltin<"__builtin_spirv_subgroup_ballot">;
def int_spv_wave_readlane : Tame<[AnyType], [T, I32], Wave>;
def int_spv_wave_is_first_lane : Tame<[I1], [], [IntrConvergent]>;
def int_spv_wave_get_lane_count : Tame<[I32], [], [IntrConvergent]>;

// ---- Mathematics

let IntrProperties = NoMem in {
  foreach op = ["ddx", "ddx_coarse", "ddx_fine", "ddy", "ddy_coarse", "ddy_fine", "fwidth",
                "saturate"] in
    def int_spv_#op : Tame<[AnyFloat], [T]>;
  foreach op = ["degrees", "frac", "normalize", "radians", "rsqrt"] in
    def int_spv_#op : Tame<[T], [AnyFloat]>;
  foreach op = ["faceforward", "lerp", "smoothstep"] in
    def int_spv_#op : Tame<[T], [AnyFloat, T, T]>;
  def int_spv_cross : Tame<[AnyFloat], [T, T]>;
  def int_spv_reflect : Tame<[T], [AnyFloat, T]>;
  def int_spv_refract : Tame<[T], [AnyFloat, T, AnyFloat]>;
  def int_spv_step : Tame<[T], [T, AnyFloat]>;
  def int_spv_length : Tame<[Element], [AnyFloat]>;
  def int_spv_distance : Tame<[Element], [AnyFloat, T]>;

  defvar Like = LLVMScalarOrSameVectorWidth<0, Element>;
  def int_spv_fdot : Tame<[Element], [AnyFloat, Like]>;
  def int_spv_nclamp : Tame<[AnyFloat], [T, T, T]>;
  foreach sign = ["s", "u"] in {
    def int_spv_#sign#dot : Tame<[Element], [AnyInt, Like]>;
    def int_spv_#sign#clamp : Tame<[AnyInt], [T, T, T]>;
  }
  foreach bytes = ["i8", "u8"] in
    def int_spv_dot4add_#bytes#packed : Tame<[I32], [I32, I32, I32]>;

  foreach op = ["all", "any"] in
    def int_spv_#op : Tame<[I1], [AnyType]>;
  foreach op = ["isinf", "isnan"] in
    def int_spv_#op : Tame<[Mask], [AnyFloat]>;
  foreach op = ["low", "shigh", "uhigh"] in
    def int_spv_firstbit#op : Tame<[I32s], [AnyInt]>;
  def int_spv_sign : Tame<[I32s], [AnyType]>;
  def int_spv_unpackhalf2x16 : Tame<[AnyFloat], [I32]>;
}

// ---- Resources and pointers

foreach source = ["binding", "implicitbinding"] in {
  def int_spv_resource_handlefrom#source : Tame<[AnyType], [I32, I32, I32, I32, Ptr], NoMem>;
  def int_spv_resource_counterhandlefrom#source : Tame<[AnyType], [AnyType, I32, I32], NoMem>;
}
def int_spv_resource_getpointer : Tame<[AnyPtr], [AnyType, I32], NoMem>,
                                  LaterSignature<[AnyPtr], [AnyType, AnyType]>;
def int_spv_resource_getdimensions_x : Tame<[I32], [AnyType], [IntrReadMem]>;
def int_spv_resource_load_typedbuffer : Tame<[AnyType], [AnyType, I32]>;
def int_spv_resource_store_typedbuffer : Tame<[], [AnyType, I32, AnyVector]>;
def int_spv_resource_nonuniformindex : Tame<[I32], [I32], NoMem>;
def int_spv_resource_updatecounter : Tame<[I32], [AnyType, I8], [IntrInaccessibleMemOrArgMemOnly]>;
def int_spv_pushconstant_getpointer : Tame<[AnyPtr], [AnyType], NoMem>;
def int_spv_generic_cast_to_ptr_explicit
    : Tame<[AnyPtr], [LLVMQualPointerType<4>], NoMem # [NoUndef<RetIndex>]>;

// ---- What LLVM's SPIR-V back end uses between its own passes

foreach op = ["decoration", "fpmaxerror_decoration", "name", "type"] in
  def int_spv_assign_#op : Plain<[], [AnyType, Meta]>;
def int_spv_assign_ptr_type : Plain<[], [AnyType, Meta, I32], [], [2]>;
def int_spv_assign_aliasing_decoration : Plain<[], [AnyType, I32, Meta], [], [1]>;
def int_spv_value_md : Plain<[], [Meta]>;
def int_spv_track_constant : Plain<[AnyType], [AnyType, Meta]>;
def int_spv_const_composite : Plain<[AnyType], [More]>;
def int_spv_undef : Plain<[I32]>;
def int_spv_init_global : Plain<[], [AnyType, AnyType]>;
def int_spv_unref_global : Plain<[], [AnyType]>;

def int_spv_alloca : Plain<[AnyType], [I8], [], [0]>, LaterSignature<[AnyType], [I32]>;
def int_spv_alloca_array : Plain<[AnyType], [AnyInt, I8], [], [1]>,
                           LaterSignature<[AnyType], [AnyInt, I32]>;
def int_spv_gep : Plain<[AnyPtr], [I1, AnyType, More], [], [0]>,
                  LaterSignature<[AnyType], [I1, AnyType, More]>;
def int_spv_load : Plain<[I32], [AnyPtr, I16, I8], [], [1, 2]>,
                   LaterSignature<[I32], [AnyPtr, I16, I32]>;
def int_spv_store : Plain<[], [AnyType, AnyPtr, I16, I8], [], [2, 3]>,
                    LaterSignature<[], [AnyType, AnyPtr, I16, I32]>;
def int_spv_cmpxchg : Plain<[I32], [AnyType, More]>;
foreach edge = ["start", "end"] in
  def int_spv_lifetime_#edge
      : Plain<[], [I64, AnyPtr], [IntrArgMemOnly, IntrWillReturn, NoCapture<1>], [0]>;

def int_spv_bitcast : Plain<[AnyType], [AnyType]>;
def int_spv_ptrcast : Plain<[AnyType], [AnyType, Meta, I32], [], [2]>;
def int_spv_extractelt : Plain<[AnyType], [AnyType, AnyInt]>;
def int_spv_insertelt : Plain<[AnyType], [AnyType, AnyType, AnyInt]>;
def int_spv_extractv : Plain<[AnyType], [I32, More]>;
def int_spv_insertv : Plain<[I32], [I32, AnyType, More]>;

def int_spv_switch : Plain<[], [AnyType, More]>;
def int_spv_loop_merge : Plain<[], [More]>;
def int_spv_selection_merge : Plain<[], [AnyType, I32], [], [1]>;
def int_spv_unreachable : Plain<[]>;
def int_spv_inline_asm : Plain<[], [Meta, Meta, More]>;
def int_spv_assume : Plain<[], [I1]>;
def int_spv_expect : Plain<[AnyInt], [T, T]>;

}
