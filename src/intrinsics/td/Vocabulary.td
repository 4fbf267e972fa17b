// The classes and records with which intrinsics are defined. Every file starts with them, and may
// define any of them anew, as LLVM's own Intrinsics.td does. The names are LLVM's, past and
// present. Their meaning is in src/tablegen/table_*.c, which reads each class's arguments.

// ---- Types

class ValueType;
class LLVMType<ValueType vt> { ValueType VT = vt; }

foreach name = ["isVoid", "Any", "iAny", "fAny", "vAny", "pAny", "iPTR", "iPTRAny", "OtherVT",
                "MetadataVT", "f16", "bf16", "f32", "f64"] in
  def name : ValueType;

foreach name = ["i1", "i2", "i4", "i8", "i16", "i32", "i64", "i128", "f128", "ppcf128", "token",
                "x86mmx", "x86amx", "externref", "funcref"] in {
  def name : ValueType;
  def llvm_#name#_ty : LLVMType<!cast<ValueType>(name)>;
}

// llvm_v4f32_ty, llvm_nxv2i64_ty and their like.
foreach length = ["v1", "v2", "v3", "v4", "v6", "v8", "v10", "v16", "v32", "v64", "v128", "v256",
                  "v512", "v1024", "v2048", "v4096", "nxv1", "nxv2", "nxv4", "nxv8", "nxv16"] in
  foreach element = ["i1", "i8", "i16", "i32", "i64", "i128", "f16", "bf16", "f32", "f64"] in {
    def length#element : ValueType;
    def llvm_#length#element#_ty : LLVMType<!cast<ValueType>(length#element)>;
  }

def aarch64svcount : ValueType;
def llvm_aarch64_svcount_ty : LLVMType<aarch64svcount>;
def llvm_half_ty : LLVMType<f16>;
def llvm_bfloat_ty : LLVMType<bf16>;
def llvm_float_ty : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_void_ty : LLVMType<isVoid>;
def llvm_vararg_ty : LLVMType<isVoid>;
def llvm_empty_ty : LLVMType<OtherVT>;
def llvm_metadata_ty : LLVMType<MetadataVT>;

// Pointers are opaque, so a pointee means nothing.
class LLVMQualPointerType<int addrspace> : LLVMType<iPTR>;
class LLVMPointerType<LLVMType elty> : LLVMQualPointerType<0>;
foreach name = ["ptr", "ptrptr", "descriptor", "ptrx86mmx"] in
  def llvm_#name#_ty : LLVMQualPointerType<0>;

// Each use of one of these is an overloaded type. Integers and floats may be vectors.
class LLVMAnyType<ValueType vt> : LLVMType<vt>;
class LLVMAnyPointerType<LLVMType elty = ?> : LLVMAnyType<pAny>;
def llvm_any_ty : LLVMAnyType<Any>;
def llvm_anyint_ty : LLVMAnyType<iAny>;
def llvm_anyfloat_ty : LLVMAnyType<fAny>;
def llvm_anyvector_ty : LLVMAnyType<vAny>;
def llvm_anyptr_ty : LLVMAnyPointerType;

// The overloaded type number `num`, and types that are derived from it.
class LLVMMatchType<int num> : LLVMType<OtherVT> { int Number = num; }
class LLVMExtendedType<int num> : LLVMMatchType<num>;
class LLVMTruncatedType<int num> : LLVMMatchType<num>;
class LLVMScalarOrSameVectorWidth<int idx, LLVMType elty> : LLVMMatchType<idx>;
class LLVMVectorSameWidth<int num, LLVMType elty> : LLVMMatchType<num>;
class LLVMVectorElementType<int num> : LLVMMatchType<num>;
class LLVMOneNthElementsVectorType<int idx, int n> : LLVMMatchType<idx>;
class LLVMHalfElementsVectorType<int num> : LLVMMatchType<num>;
class LLVMSubdivide2VectorType<int num> : LLVMMatchType<num>;
class LLVMSubdivide4VectorType<int num> : LLVMMatchType<num>;
class LLVMVectorOfBitcastsToInt<int num> : LLVMMatchType<num>;
class LLVMVectorOfAnyPointersToElt<int num> : LLVMMatchType<num>;
class LLVMVectorOfPointersToElt<int num> : LLVMMatchType<num>;
class LLVMPointerTo<int num> : LLVMMatchType<num>;
class LLVMPointerToElt<int num> : LLVMMatchType<num>;

// ---- Properties

class IntrinsicProperty;

foreach name = ["NoMem", "ReadMem", "WriteMem", "ArgMemOnly", "ReadArgMem", "ReadWriteArgMem",
                "InaccessibleMemOnly", "InaccessibleMemOrArgMemOnly", "HasSideEffects",
                "NoCallback", "NoSync", "NoFree", "WillReturn", "NoReturn", "Cold", "NoDuplicate",
                "NoMerge", "Convergent", "Speculatable", "StrictFP", "NoCreateUndefOrPoison"] in
  def Intr#name : IntrinsicProperty;
def Commutative : IntrinsicProperty;
def Throws : IntrinsicProperty;

class IntrinsicMemoryLocation;
foreach name = ["InaccessibleMem", "TargetMem0", "TargetMem1"] in
  def name : IntrinsicMemoryLocation;
class IntrRead<list<IntrinsicMemoryLocation> idx> : IntrinsicProperty;
class IntrWrite<list<IntrinsicMemoryLocation> idx> : IntrinsicProperty;

// Where an index is wanted, a bare number stands for ArgIndex<number>.
class AttrIndex<int idx> { int Value = idx; }
class ArgIndex<int argNo> : AttrIndex<!add(argNo, 1)>;
def RetIndex : AttrIndex<0>;

class ImmArg<ArgIndex idx> : IntrinsicProperty;
class NoCapture<ArgIndex idx> : IntrinsicProperty;
class Returned<ArgIndex idx> : IntrinsicProperty;
class ReadOnly<ArgIndex idx> : IntrinsicProperty;
class WriteOnly<ArgIndex idx> : IntrinsicProperty;
class ReadNone<ArgIndex idx> : IntrinsicProperty;
class NoAlias<AttrIndex idx> : IntrinsicProperty;
class NoUndef<AttrIndex idx> : IntrinsicProperty;
class NonNull<AttrIndex idx> : IntrinsicProperty;
class Align<AttrIndex idx, int align> : IntrinsicProperty;
class Dereferenceable<AttrIndex idx, int bytes> : IntrinsicProperty;
class Range<AttrIndex idx, int lower, int upper> : IntrinsicProperty;

// These matter only to LLVM's printer and code generator.
class ArgProperty;
class ArgName<string name> : ArgProperty;
class ImmArgPrinter<string funcname> : ArgProperty;
class ArgInfo<ArgIndex idx, list<ArgProperty> arg_properties> : IntrinsicProperty;
class SDNodeProperty : IntrinsicProperty;
foreach name = ["Commutative", "Associative", "HasChain", "MayStore", "MayLoad", "SideEffect",
                "MemOperand", "Variadic"] in
  def SDNP#name : SDNodeProperty;

// ---- Intrinsics

// The record int_a_b is the intrinsic llvm.a.b, unless it is given a name.
class Intrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                list<IntrinsicProperty> intr_properties = [], string name = "",
                list<SDNodeProperty> sd_properties = [], bit disable_default_attributes = true> {
  string LLVMName = name;
  string TargetPrefix = "";
  list<LLVMType> RetTypes = ret_types;
  list<LLVMType> ParamTypes = param_types;
  list<IntrinsicProperty> IntrProperties = intr_properties;
  list<IntrinsicProperty> Properties = sd_properties;
  bit DisableDefaultAttributes = disable_default_attributes;
  // IDs are given in order of this, then of name. New built-in intrinsics take a higher one than
  // any that Spry has released, so that no ID changes.
  int Release = 0;
}

// With nocallback, nofree, nosync and willreturn.
class DefaultAttrsIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                            list<IntrinsicProperty> intr_properties = [], string name = "",
                            list<SDNodeProperty> sd_properties = []>
    : Intrinsic<ret_types, param_types, intr_properties, name, sd_properties, false>;

class PureIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                    list<IntrinsicProperty> intr_properties = [], string name = "",
                    list<SDNodeProperty> sd_properties = []>
    : DefaultAttrsIntrinsic<ret_types, param_types, intr_properties, name, sd_properties> {
  let IntrProperties = [IntrNoMem, IntrSpeculatable, IntrNoCreateUndefOrPoison] # intr_properties;
}

class ClangBuiltin<string name> { string ClangBuiltinName = name; }
class GCCBuiltin<string name> { string GCCBuiltinName = name; }
class MSBuiltin<string name> { string MSBuiltinName = name; }

// ---- Spry's additions

// A call to the intrinsic becomes a call to this function, with the same arguments.
class LowersTo<string function> { string LoweredName = function; }

// A second signature that a declaration may have: the one that a later LLVM gave the intrinsic.
class LaterSignature<list<LLVMType> ret_types, list<LLVMType> param_types> {
  list<LLVMType> LaterRetTypes = ret_types;
  list<LLVMType> LaterParamTypes = param_types;
}
