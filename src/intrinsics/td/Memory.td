// Intrinsics on memory and pointers, and hints to an optimiser.

// ---- Copying and filling

defvar Fills = [IntrWriteMem, IntrArgMemOnly, IntrWillReturn, NoCapture<0>, WriteOnly<0>];
defvar Copies = !tail(Fills) # [NoCapture<1>, ReadOnly<1>];
defvar Leaf = [IntrNoFree, IntrNoCallback];

foreach op = ["memcpy", "memcpy_inline"] in
  def int_#op : Plain<[], [AnyPtr, AnyPtr, AnyInt, I1], Copies # Leaf # [NoAlias<0>, NoAlias<1>],
                      [3]>;
def int_memmove : Plain<[], [AnyPtr, AnyPtr, AnyInt, I1], Copies # Leaf, [3]>;
foreach op = ["memset", "memset_inline"] in
  def int_#op : Plain<[], [AnyPtr, I8, AnyInt, I1], Fills # Leaf, [3]>;
def int_experimental_memset_pattern : Plain<[], [AnyPtr, AnyType, AnyInt, I1], Fills # Leaf, [3]>;

foreach op = ["memcpy", "memmove"] in
  def int_#op#_element_unordered_atomic
      : Plain<[], [AnyPtr, AnyPtr, AnyInt, I32], Copies # [IntrNoSync], [3]>;
def int_memset_element_unordered_atomic
    : Plain<[], [AnyPtr, I8, AnyInt, I32], Fills # [IntrNoSync], [3]>;

// ---- Objects and addresses

foreach edge = ["start", "end"] in
  def int_lifetime_#edge : Tame<[], [AnyPtr], [IntrArgMemOnly, NoCapture<0>]>;
def int_invariant_start : Tame<[Ptr], [I64, AnyPtr], [IntrArgMemOnly, NoCapture<1>], [0]>;
def int_invariant_end : Tame<[], [Ptr, I64, AnyPtr], [IntrArgMemOnly, NoCapture<2>], [1]>;
def int_launder_invariant_group : Closed<AnyPtr, 1, Hidden # [IntrSpeculatable]>;
def int_strip_invariant_group : Closed<AnyPtr, 1, Safe>;

def int_objectsize : Tame<[AnyInt], [AnyPtr, I1, I1, I1], Safe, [1, 2, 3]>,
                     ClangBuiltin<"__builtin_object_size">;
def int_prefetch : Tame<[], [AnyPtr, I32, I32, I32],
                        [IntrInaccessibleMemOrArgMemOnly, ReadOnly<0>, NoCapture<0>], [1, 2, 3]>;
def int_ptrmask : Tame<[AnyType], [T, AnyInt], Pure>;
def int_load_relative : Tame<[Ptr], [Ptr, AnyInt], ReadsArgs>;
def int_threadlocal_address : Closed<AnyPtr, 1, Safe # [NonNull<RetIndex>, NonNull<0>]>;
def int_protected_field_ptr : Tame<[AnyPtr], [T, I64, I1], NoMem, [2]>;
def int_alloc_token_id : Tame<[AnyInt], [Meta], NoMem # [NoUndef<RetIndex>]>;

foreach kind = ["array", "struct"] in
  def int_preserve_#kind#_access_index : Tame<[AnyPtr], [AnyPtr, I32, I32], NoMem, [1, 2]>;
def int_preserve_union_access_index : Tame<[AnyPtr], [AnyPtr, I32], NoMem, [1]>;
def int_preserve_static_offset : Tame<[Ptr], [Ptr], Safe # [ReadNone<0>]>;

def int_ptrauth_sign : Tame<[I64], [I64, I32, I64], NoMem, [1]>;
def int_ptrauth_auth : Plain<[I64], [I64, I32, I64], NoMem, [1]>;
def int_ptrauth_resign : Plain<[I64], [I64, I32, I64, I32, I64], NoMem, [1, 3]>;
def int_ptrauth_strip : Tame<[I64], [I64, I32], NoMem, [1]>;
foreach op = ["blend", "sign_generic"] in
  def int_ptrauth_#op : Tame<[I64], [I64, I64], NoMem>;

foreach op = ["type_test", "public_type_test"] in
  def int_#op : Tame<[I1], [Ptr, Meta], Safe>;
foreach op = ["load", "load_relative"] in
  def int_type_checked_#op : Tame<[Ptr, I1], [Ptr, I32, Meta], NoMem>;

// ---- Hints and markers

def int_assume : Tame<[], [I1], Hidden # [IntrWriteMem, NoUndef<0>]>;
def int_expect : Closed<AnyInt, 2, NoMem>;
def int_expect_with_probability : Tame<[AnyInt], [T, T, llvm_double_ty], NoMem, [2]>;
def int_is_constant : Tame<[I1], [AnyType], [IntrNoMem, IntrConvergent]>;
def int_ssa_copy : Closed<AnyType, 1, [IntrNoMem, Returned<0>]>;
def int_donothing : Tame<[], [], NoMem>;
def int_sideeffect : Tame<[], [], Hidden>;
def int_fake_use : Tame<[], [More], Hidden>;
def int_reloc_none : Tame<[], [Meta]>;
def int_experimental_noalias_scope_decl : Tame<[], [Meta], Hidden>;

def int_annotation : Tame<[AnyInt], [T, AnyPtr, U, I32], Hidden>;
def int_ptr_annotation : Tame<[AnyPtr], [T, AnyPtr, U, I32, U], Hidden>;
def int_var_annotation : Tame<[], [AnyPtr, AnyPtr, U, I32, U], Hidden>;
def int_codeview_annotation : Tame<[], [Meta], Hidden # [IntrNoDuplicate]>;

foreach op = ["declare", "value"] in
  def int_dbg_#op : Tame<[], !listsplat(Meta, 3), Safe>;
def int_dbg_assign : Tame<[], !listsplat(Meta, 6), Safe>;
def int_dbg_label : Tame<[], [Meta], Safe>;

foreach op = ["anchor", "entry", "loop"] in
  def int_experimental_convergence_#op : Tame<[Token], [], [IntrNoMem, IntrConvergent]>;

let IntrProperties = [IntrNoDuplicate] in {
  def int_set_loop_iterations : Tame<[], [AnyInt]>;
  def int_start_loop_iterations : Tame<[AnyInt], [T]>;
  def int_test_set_loop_iterations : Tame<[I1], [AnyInt]>;
  def int_test_start_loop_iterations : Tame<[AnyInt, I1], [T]>;
  def int_loop_decrement : Tame<[I1], [AnyInt]>;
  def int_loop_decrement_reg : Tame<[AnyInt], [T, T]>;
}
