// Intrinsics on vectors and matrices.

// ---- Lanes

def int_vscale : Tame<[AnyInt], [], Safe>;
def int_stepvector : Tame<[AnyVector], [], NoMem>;
def int_vector_reverse : Closed<AnyVector, 1, Safe>;
def int_vector_insert : Tame<[AnyVector], [T, AnyVector, I64], Safe, [2]>;
def int_vector_extract : Tame<[AnyVector], [AnyVector, I64], Safe, [1]>;
foreach side = ["left", "right"] in
  def int_vector_splice_#side : Tame<[AnyVector], [T, T, I32], Safe, [2]>;
foreach factor = 2...8 in {
  defvar parts = !listsplat(LLVMOneNthElementsVectorType<0, factor>, factor);
  def int_vector_interleave#factor : Tame<[AnyVector], parts, Safe>;
  def int_vector_deinterleave#factor : Tame<parts, [AnyVector], Safe>;
}

def int_get_active_lane_mask : Tame<[AnyVector], [AnyInt, U], Safe>;
foreach hazard = ["raw", "war"] in
  def int_loop_dependence_#hazard#_mask
      : Tame<[AnyVector], [Ptr, Ptr, I64], NoMem, [2]>,
        LaterSignature<[AnyVector], [AnyInt, U, U]>;
def int_experimental_get_vector_length : Tame<[I32], [AnyInt, I32, I1], Safe, [1, 2]>;
def int_experimental_cttz_elts : Tame<[AnyInt], [AnyVector, I1], Safe, [1]>;
def int_experimental_vector_compress : Tame<[AnyVector], [T, Mask, T], NoMem>;
def int_experimental_vector_match : Tame<[Mask], [AnyVector, AnyVector, Mask], Safe>;
def int_experimental_vector_extract_last_active : Tame<[Element], [AnyVector, Mask, Element], Safe>;

// ---- Reductions

defvar Reductions = ["add", "and", "fmax", "fmaximum", "fmin", "fminimum", "mul", "or", "smax",
                     "smin", "umax", "umin", "xor"];
foreach op = Reductions in
  def int_vector_reduce_#op : Tame<[Element], [AnyVector], Safe>;
foreach op = ["fadd", "fmul"] in
  def int_vector_reduce_#op : Tame<[Element], [Element, AnyVector], Safe>;
def int_vector_partial_reduce_add : Tame<[T], [AnyVector, AnyVector], Safe>;
def int_vector_partial_reduce_fadd : Tame<[T], [AnyFloat, AnyFloat], NoMem>;

// ---- Masked memory

defvar Pointers = LLVMVectorOfAnyPointersToElt<0>;
defvar Loads = ReadsArgs # [NoCapture<0>];
defvar Stores = WritesArgs # [NoCapture<1>];

def int_masked_load : Tame<[AnyVector], [AnyPtr, Mask, T], Loads>;
def int_masked_store : Tame<[], [AnyVector, AnyPtr, Mask], Stores>;
def int_masked_gather : Tame<[AnyVector], [Pointers, Mask, T], [IntrReadMem]>;
def int_masked_scatter : Tame<[], [AnyVector, Pointers, Mask], [IntrWriteMem]>;
def int_masked_expandload : Tame<[AnyVector], [Ptr, Mask, T], [IntrReadMem, NoCapture<0>]>,
                            LaterSignature<[AnyVector], [AnyPtr, Mask, T]>;
def int_masked_compressstore : Tame<[], [AnyVector, Ptr, Mask], Stores>,
                               LaterSignature<[], [AnyVector, AnyPtr, Mask]>;
foreach op = ["add", "uadd_sat", "umax", "umin"] in
  def int_experimental_vector_histogram_#op : Tame<[], [AnyVector, AnyInt, Mask], [IntrArgMemOnly]>;

// ---- Vector predication: the operands end with a mask and a count of lanes

multiclass Predicated<list<string> ops, list<LLVMType> results, list<LLVMType> params,
                      list<IntrinsicProperty> properties = Safe, list<int> immediates = []> {
  foreach op = ops in
    def NAME#op : Tame<results, params # [Mask, I32], properties, immediates>;
}

defm int_vp_ : Predicated<["bitreverse", "bswap", "ceil", "ctpop", "fabs", "floor", "fneg",
                           "nearbyint", "rint", "round", "roundeven", "roundtozero", "sqrt"],
                          [AnyVector], [T]>;
defm int_vp_ : Predicated<Extremes # ["add", "and", "ashr", "copysign", "fadd", "fdiv", "fmul",
                                      "frem", "fsub", "lshr", "mul", "or", "sadd_sat", "shl",
                                      "smax", "smin", "ssub_sat", "sub", "uadd_sat", "umax",
                                      "umin", "usub_sat", "xor"],
                          [AnyVector], [T, T]>;
defm int_vp_ : Predicated<["sdiv", "srem", "udiv", "urem"], [AnyVector], [T, T], NoMem>;
defm int_vp_ : Predicated<["fma", "fmuladd", "fshl", "fshr"], [AnyVector], [T, T, T]>;
defm int_vp_ : Predicated<["abs"], [AnyVector], [T, I1]>;
defm int_vp_ : Predicated<["ctlz", "cttz"], [AnyVector], [T, I1], Safe, [1]>;
defm int_vp_ : Predicated<["fpext", "fptosi", "fptoui", "fptrunc", "inttoptr", "llrint", "lrint",
                           "ptrtoint", "sext", "sitofp", "trunc", "uitofp", "zext"],
                          [AnyVector], [AnyVector]>;
defm int_vp_ : Predicated<["fcmp", "icmp"], [Mask], [AnyVector, T, Meta]>;
defm int_vp_ : Predicated<["is_fpclass"], [Mask], [AnyVector, I32], Safe, [1]>;
defm int_vp_reduce_ : Predicated<Reductions # ["fadd", "fmul"], [Element], [Element, AnyVector]>;

defm int_vp_ : Predicated<["load"], [AnyVector], [AnyPtr], Loads>;
defm int_vp_ : Predicated<["load_ff"], [AnyVector, I32], [AnyPtr], Loads>;
defm int_vp_ : Predicated<["store"], [], [AnyVector, AnyPtr], Stores>;
defm int_vp_ : Predicated<["gather"], [AnyVector], [Pointers], [IntrReadMem]>;
defm int_vp_ : Predicated<["scatter"], [], [AnyVector, Pointers], []>;
defm int_experimental_vp_ : Predicated<["strided_load"], [AnyVector], [AnyPtr, AnyInt], Loads>;
defm int_experimental_vp_ : Predicated<["strided_store"], [], [AnyVector, AnyPtr, AnyInt], Stores>;
defm int_experimental_vp_ : Predicated<["reverse"], [AnyVector], [T]>;

foreach op = ["merge", "select"] in
  def int_vp_#op : Tame<[AnyVector], [Mask, T, T, I32], Safe>;
def int_vp_cttz_elts
    : Tame<[AnyInt], [AnyVector, I1, LLVMScalarOrSameVectorWidth<1, I1>, I32], Safe, [1]>;
def int_experimental_vp_splice : Tame<[AnyVector], [T, T, I32, Mask, I32, I32], Safe, [2]>;

// ---- Matrices

def int_matrix_transpose : Tame<[AnyVector], [T, I32, I32], Safe, [1, 2]>;
def int_matrix_multiply : Tame<[AnyVector], [AnyVector, AnyVector, I32, I32, I32], Safe, [2, 3, 4]>;
def int_matrix_column_major_load : Tame<[AnyVector], [Ptr, AnyInt, I1, I32, I32], Loads, [2, 3, 4]>;
def int_matrix_column_major_store
    : Tame<[], [AnyVector, Ptr, AnyInt, I1, I32, I32], Stores # [WriteOnly<1>], [3, 4, 5]>;
