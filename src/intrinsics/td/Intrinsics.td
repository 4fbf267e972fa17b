// Spry's built-in intrinsics: LLVM 22's target-independent and SPIR-V ones, and LLVM 23's
// additions to both. After a change, run scripts/generate-intrinsics.sh.

include "Vocabulary.td"

// ---- Shorthand for the files below

defvar I1 = llvm_i1_ty;
defvar I8 = llvm_i8_ty;
defvar I16 = llvm_i16_ty;
defvar I32 = llvm_i32_ty;
defvar I64 = llvm_i64_ty;
defvar Ptr = llvm_ptr_ty;
defvar Token = llvm_token_ty;
defvar Meta = llvm_metadata_ty;
defvar More = llvm_vararg_ty;
defvar AnyType = llvm_any_ty;
defvar AnyInt = llvm_anyint_ty;
defvar AnyFloat = llvm_anyfloat_ty;
defvar AnyVector = llvm_anyvector_ty;
defvar AnyPtr = llvm_anyptr_ty;
// The first and second overloaded types; the first one's element; an i1 for each of its lanes.
defvar T = LLVMMatchType<0>;
defvar U = LLVMMatchType<1>;
defvar Element = LLVMVectorElementType<0>;
defvar Mask = LLVMScalarOrSameVectorWidth<0, I1>;

defvar NoMem = [IntrNoMem];
defvar Safe = [IntrNoMem, IntrSpeculatable];
defvar Pure = Safe # [IntrNoCreateUndefOrPoison];
defvar Hidden = [IntrInaccessibleMemOnly];
defvar ReadsArgs = [IntrReadArgMem];
defvar WritesArgs = [IntrWriteMem, IntrArgMemOnly];

// `immediates` lists the parameters that must be constants. A Plain intrinsic has only the given
// properties, and a Tame one also has the default ones.
class Plain<list<LLVMType> results, list<LLVMType> params = [],
            list<IntrinsicProperty> properties = [], list<int> immediates = []>
    : Intrinsic<results, params, properties # !foreach(i, immediates, ImmArg<i>)>;
class Tame<list<LLVMType> results, list<LLVMType> params = [],
           list<IntrinsicProperty> properties = [], list<int> immediates = []>
    : Plain<results, params, properties, immediates> {
  let DisableDefaultAttributes = false;
}

// From `count` operands of one overloaded type to a result of that type.
class Closed<LLVMType type, int count, list<IntrinsicProperty> properties>
    : Tame<[type], !listsplat(T, count), properties>;

// For a name with an underscore in it.
class Named<string name> { string LLVMName = name; }

include "Arithmetic.td"
include "Memory.td"
include "Vector.td"
include "Runtime.td"
include "SPIRV.td"
include "LLVM23.td"
