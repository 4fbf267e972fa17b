// What LLVM 23 added. Where it changed an older intrinsic, that one has a LaterSignature.

let Release = 1 in {

foreach op = ["pdep", "pext"] in
  def int_#op : Closed<AnyInt, 2, Pure>;
foreach op = ["sdiv", "srem", "udiv", "urem"] in
  def int_masked_#op : Tame<[AnyVector], [T, T, Mask], NoMem>;
def int_convert_from_arbitrary_fp : Tame<[AnyFloat], [AnyInt, Meta], Pure>;
def int_convert_to_arbitrary_fp : Tame<[AnyInt], [AnyFloat, Meta, Meta, I1], Pure>;

def int_structured_alloca : Tame<[AnyPtr], [], Hidden>;
def int_structured_gep : Tame<[AnyPtr], [T, More], Safe>;

def int_cond_loop : Plain<[], [I1]>;
def int_looptrap : Plain<[], [], Traps>;
def int_coro_dead : Plain<[], [Ptr], NoMem>;
def int_write_volatile_register : Plain<[], [Meta, AnyInt]>, Named<"llvm.write_volatile_register">;
def int_ptrauth_auth_with_pc_and_resign
    : Plain<[I64], [I64, I32, I64, I64, I32, I64], NoMem, [1, 4]>;
def int_ptrauth_resign_load_relative
    : Plain<[I64], [I64, I32, I64, I32, I64, I64], [IntrReadMem], [1, 3, 5]>;

}

let Release = 1, TargetPrefix = "spv" in {

foreach op = ["all_memory_barrier", "all_memory_barrier_with_group_sync", "device_memory_barrier",
              "device_memory_barrier_with_group_sync", "group_memory_barrier"] in
  def int_spv_#op : Tame<[], [], [IntrConvergent]>;
foreach op = ["add", "or"] in
  def int_spv_interlocked_#op : Tame<[AnyInt], [AnyPtr, T], [IntrArgMemOnly]>;

foreach op = ["quad_read_across_diagonal", "quad_read_across_x", "quad_read_across_y",
              "wave_prefix_product", "wave_prefix_sum", "wave_product"] in
  def int_spv_#op : Closed<AnyType, 1, Wave>;
foreach op = ["and", "or", "xor"] in
  def int_spv_wave_reduce_#op : Closed<AnyInt, 1, Wave>;
def int_spv_wave_all_equal : Tame<[Mask], [AnyType], Wave>;
def int_spv_subgroup_prefix_bit_count : Tame<[I32], [I1], Wave>;

foreach op = ["isfinite", "isnormal"] in
  def int_spv_#op : Tame<[Mask], [AnyFloat], NoMem>;
def int_spv_packhalf2x16 : Tame<[AnyInt], [AnyFloat], NoMem>;

def int_spv_resource_getbasepointer : Tame<[AnyPtr], [AnyType], Wave>;

// An image, a sampler and a coordinate come first.
defvar F32 = llvm_float_ty;
class Samples<list<LLVMType> rest>
    : Tame<[AnyType], [AnyType, AnyType, AnyType] # rest, [IntrReadMem]>;
multiclass SamplesOrClamps<list<LLVMType> rest> {
  def "" : Samples<rest>;
  def _clamp : Samples<rest # [F32]>;
}
defm int_spv_resource_sample : SamplesOrClamps<[AnyType]>;
defm int_spv_resource_samplebias : SamplesOrClamps<[F32, AnyType]>;
defm int_spv_resource_samplecmp : SamplesOrClamps<[F32, AnyType]>;
defm int_spv_resource_samplegrad : SamplesOrClamps<[AnyType, AnyType, AnyType]>;
foreach op = ["gather_cmp", "samplecmplevelzero", "samplelevel"] in
  def int_spv_resource_#op : Samples<[F32, AnyType]>;
foreach op = ["lod", "lod_unclamped"] in
  def int_spv_resource_calculate_#op : Samples<[]>;
def int_spv_resource_gather : Samples<[I32, AnyType]>;
def int_spv_resource_load_level : Tame<[AnyType], !listsplat(AnyType, 4), [IntrReadMem]>;

// The result has a lane for each dimension, and may have one for the levels or samples.
class Measures<int lanes, list<LLVMType> rest = []>
    : Tame<[!cast<LLVMType>("llvm_v"#lanes#"i32_ty")], [AnyType] # rest, [IntrReadMem]>;
foreach axes = ["x", "xy", "xyz"] in {
  defvar count = !size(axes);
  def int_spv_resource_getdimensions_levels_#axes : Measures<!add(count, 1), [I32]>;
  if !gt(count, 1) then {
    def int_spv_resource_getdimensions_#axes : Measures<count>;
    def int_spv_resource_getdimensions_ms_#axes : Measures<!add(count, 1)>;
  }
}

def int_spv_abort : Plain<[], [AnyType], [IntrNoReturn]>;
def int_spv_named_boolean_spec_constant : Plain<[I1], [I32, I1, Meta], [], [0, 1]>;
def int_spv_atomic_load : Plain<[I32], [AnyPtr, I16, I8], [], [1, 2]>;
def int_spv_atomic_store : Plain<[], [AnyType, AnyPtr, I16, I8], [], [2, 3]>;
def int_spv_masked_gather
    : Plain<[AnyType], [AnyType, I32, AnyType, AnyType], [IntrReadMem, IntrWillReturn], [1]>;
def int_spv_masked_scatter
    : Plain<[], [AnyType, AnyType, I32, AnyType], [IntrWriteMem, IntrWillReturn], [2]>;
def int_spv_freeze : Plain<[AnyType], [T]>;
def int_spv_poison : Plain<[AnyType], [], NoMem>;
def int_spv_loop_control_intel : Plain<[], [More]>;

}
