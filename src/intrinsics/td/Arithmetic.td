// Intrinsics on integers and floats.

// ---- Integers

foreach op = ["bitreverse", "bswap", "ctpop"] in
  def int_#op : Closed<AnyInt, 1, Pure>;
foreach op = ["abs", "ctlz", "cttz"] in
  def int_#op : Tame<[AnyInt], [T, I1], Safe, [1]>;
foreach op = ["fshl", "fshr"] in
  def int_#op : Closed<AnyInt, 3, Pure>;
def int_clmul : Closed<AnyInt, 2, Pure>;

foreach sign = ["s", "u"] in {
  foreach op = ["min", "max", "add_sat", "sub_sat"] in
    def int_#sign#op : Closed<AnyInt, 2, Pure>;
  def int_#sign#shl_sat : Closed<AnyInt, 2, Safe>;
  foreach op = ["add", "sub", "mul"] in
    def int_#sign#op#_with_overflow : Tame<[AnyInt, Mask], [T, T], Pure>;
  def int_#sign#cmp : Tame<[AnyInt], [AnyInt, U], Pure # [Range<RetIndex, -1, 2>]>;
  foreach op = ["fix", "fix_sat"] in {
    def int_#sign#mul_#op : Tame<[AnyInt], [T, T, I32], Safe, [2]>;
    def int_#sign#div_#op : Tame<[AnyInt], [T, T, I32], NoMem, [2]>;
  }
}

// ---- Floats

defvar Roundings = ["ceil", "floor", "round", "roundeven", "trunc"];
defvar Elementary = ["cos", "exp", "exp2", "log", "log10", "log2", "nearbyint", "rint", "sin",
                     "sqrt"];
defvar Trigonometric = ["acos", "asin", "atan", "cosh", "sinh", "tan", "tanh"];
defvar Extremes = ["maximum", "maxnum", "minimum", "minnum"];

foreach op = Roundings # Elementary # ["arithmetic_fence", "canonicalize", "exp10", "fabs"] in
  def int_#op : Closed<AnyFloat, 1, Pure>;
foreach op = Trigonometric in
  def int_#op : Closed<AnyFloat, 1, Safe>;
foreach op = Extremes # ["copysign", "maximumnum", "minimumnum", "pow"] in
  def int_#op : Closed<AnyFloat, 2, Pure>;
def int_atan2 : Closed<AnyFloat, 2, Safe>;
foreach op = ["fma", "fmuladd"] in
  def int_#op : Closed<AnyFloat, 3, Pure>;
foreach op = ["ldexp", "powi"] in
  def int_#op : Tame<[AnyFloat], [T, AnyInt], Pure>;
foreach op = ["modf", "sincos", "sincospi"] in
  def int_#op : Tame<[T, T], [AnyFloat], Safe>;
def int_frexp : Tame<[AnyFloat, AnyInt], [T], Pure>;
def int_is_fpclass : Tame<[Mask], [AnyFloat, I32], Pure, [1]>;

foreach op = ["fptosi_sat", "fptoui_sat", "llrint", "llround", "lrint", "lround"] in
  def int_#op : Tame<[AnyInt], [AnyFloat], Pure>;
def int_fptrunc_round : Tame<[AnyFloat], [AnyFloat, Meta], Pure>;
def int_convert_to_fp16 : Tame<[I16], [AnyFloat], NoMem>;
def int_convert_from_fp16 : Tame<[AnyFloat], [I16], NoMem>;

// ---- The floating-point environment

def int_get_rounding : Tame<[I32], [], Hidden>;
def int_set_rounding : Tame<[], [I32], Hidden>;
foreach state = ["fpenv", "fpmode"] in {
  def int_get_#state : Tame<[AnyInt], [], Hidden>;
  def int_set_#state : Tame<[], [AnyInt], Hidden>;
  def int_reset_#state : Tame<[], [], Hidden>;
}

// The last operand says how exceptions behave. One before it is a rounding mode or a predicate.
multiclass Constrained<list<string> ops, LLVMType result, list<LLVMType> params> {
  foreach op = ops in
    def int_experimental_constrained_#op#NAME
        : Tame<[result], params # [Meta], Hidden # [IntrStrictFP]>;
}

defm "" : Constrained<Roundings, AnyFloat, [T]>;
defm "" : Constrained<Elementary # Trigonometric, AnyFloat, [T, Meta]>;
defm "" : Constrained<Extremes, AnyFloat, [T, T]>;
defm "" : Constrained<["atan2", "fadd", "fdiv", "fmul", "frem", "fsub", "pow"], AnyFloat,
                      [T, T, Meta]>;
defm "" : Constrained<["fma", "fmuladd"], AnyFloat, [T, T, T, Meta]>;
defm "" : Constrained<["powi"], AnyFloat, [T, I32, Meta]>;
defm "" : Constrained<["ldexp"], AnyFloat, [T, AnyInt, Meta]>;
defm "" : Constrained<["fcmp", "fcmps"], Mask, [AnyFloat, T, Meta]>;
defm "" : Constrained<["fptosi", "fptoui", "llround", "lround"], AnyInt, [AnyFloat]>;
defm "" : Constrained<["llrint", "lrint"], AnyInt, [AnyFloat, Meta]>;
defm "" : Constrained<["sitofp", "uitofp"], AnyFloat, [AnyInt, Meta]>;
defm "" : Constrained<["fpext"], AnyFloat, [AnyFloat]>;
defm "" : Constrained<["fptrunc"], AnyFloat, [AnyFloat, Meta]>;
