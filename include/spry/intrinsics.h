// LLVM's intrinsics: looking them up, declaring them for given types, and checking signatures.
//
// It works on the handles of the MLIR C API. A function is an llvm.func operation, and a function
// type is an !llvm.func. A mistake is reported to the context's diagnostic handlers; the function
// then returns a null handle, an empty string, zero, false or failure, unless it says otherwise.
// Strings that are returned end in a NUL and live as long as the context.
#ifndef SPRY_INTRINSICS_H
#define SPRY_INTRINSICS_H

#include "mlir-c/IR.h"
#include "spry/intrinsic_ids.gen.h"

#ifdef __cplusplus
extern "C" {
#endif

// SPRY_INTRINSIC_NONE, or a built-in such as SPRY_INTRINSIC_sadd_with_overflow, whose number is the
// same in every release, or an intrinsic that was loaded into a context.
typedef uint32_t SpryIntrinsic;

enum {
    // The argument of llvm.experimental.noalias.scope.decl that has the scope.
    SPRY_NO_ALIAS_SCOPE_DECL_SCOPE_ARG = 0,
    SPRY_OVERLOAD_LIMIT = 128,
};

// ---- Loading

// Adds the intrinsics of a TableGen file, or on failure none. Included files are looked for beside
// the file that includes them, then in the directories. An intrinsic that the context has already
// keeps its ID and its definition.
MLIR_CAPI_EXPORTED MlirLogicalResult spry_intrinsics_load_file(MlirContext context,
                                                               MlirStringRef path,
                                                               intptr_t directory_count,
                                                               const MlirStringRef *directories);
// The same from memory. Diagnostics use the name.
MLIR_CAPI_EXPORTED MlirLogicalResult spry_intrinsics_load_text(MlirContext context,
                                                               MlirStringRef name,
                                                               MlirStringRef text,
                                                               intptr_t directory_count,
                                                               const MlirStringRef *directories);
// One more than the context's highest ID. Every number below it, except 0, is an intrinsic.
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_count(MlirContext context);

// ---- Names

// From a plain or mangled name. An unknown one gives SPRY_INTRINSIC_NONE, and is no mistake.
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_lookup(MlirContext context, MlirStringRef name);
// Of an intrinsic that is not overloaded.
MLIR_CAPI_EXPORTED MlirStringRef spry_intrinsic_name(MlirContext context, SpryIntrinsic id);
// Without types, such as "llvm.ssa.copy".
MLIR_CAPI_EXPORTED MlirStringRef spry_intrinsic_base_name(MlirContext context, SpryIntrinsic id);
// Such as "llvm.ssa.copy.i32". If a struct in the types has no name, the name ends with the first
// number that is free in the module or is this declaration's. `function_type` may be null.
MLIR_CAPI_EXPORTED MlirStringRef spry_intrinsic_overloaded_name(MlirModule module, SpryIntrinsic id,
                                                                intptr_t type_count,
                                                                const MlirType *types,
                                                                MlirType function_type);
// The same without a module, so a struct without a name is a mistake.
MLIR_CAPI_EXPORTED MlirStringRef spry_intrinsic_name_no_unnamed_types(MlirContext context,
                                                                      SpryIntrinsic id,
                                                                      intptr_t type_count,
                                                                      const MlirType *types);

// These give SPRY_INTRINSIC_NONE for a builtin that is no intrinsic of the target, such as "x86".
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_for_clang_builtin(MlirContext context,
                                                                  MlirStringRef target_prefix,
                                                                  MlirStringRef builtin);
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_for_ms_builtin(MlirContext context,
                                                               MlirStringRef target_prefix,
                                                               MlirStringRef builtin);
// llvm.vector.interleaveN and llvm.vector.deinterleaveN, for a factor from 2 to 8.
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_interleave(MlirContext context, unsigned factor);
MLIR_CAPI_EXPORTED SpryIntrinsic spry_intrinsic_deinterleave(MlirContext context, unsigned factor);

// ---- Properties. For SPRY_INTRINSIC_NONE, the predicates are false.

MLIR_CAPI_EXPORTED bool spry_intrinsic_is_overloaded(MlirContext context, SpryIntrinsic id);
MLIR_CAPI_EXPORTED bool spry_intrinsic_is_target(MlirContext context, SpryIntrinsic id);
MLIR_CAPI_EXPORTED bool spry_intrinsic_is_constrained_fp(MlirContext context, SpryIntrinsic id);
MLIR_CAPI_EXPORTED bool spry_intrinsic_has_rounding_mode_operand(MlirContext context,
                                                                 SpryIntrinsic id);
// How many types the functions below take for it.
MLIR_CAPI_EXPORTED intptr_t spry_intrinsic_overload_count(MlirContext context, SpryIntrinsic id);

MLIR_CAPI_EXPORTED MlirType spry_intrinsic_type(MlirContext context, SpryIntrinsic id,
                                                intptr_t type_count, const MlirType *types);
// A dictionary from LLVM's keywords, such as "nounwind", to unit attributes. "memory" is an i64
// with two bits (1 reads, 2 writes) for each of: arguments, inaccessible memory, errno, all other
// memory, and two kinds that targets define. It is left out if all of them are set.
MLIR_CAPI_EXPORTED MlirAttribute spry_intrinsic_function_attributes(MlirContext context,
                                                                    SpryIntrinsic id);
// An array of such dictionaries: the function's, the result's, then each parameter's. "align" and
// "dereferenceable" are i64, "captures" is the i64 0 for none, and "range" is an array of two.
MLIR_CAPI_EXPORTED MlirAttribute spry_intrinsic_attributes(MlirContext context, SpryIntrinsic id,
                                                           MlirType function_type);

// ---- Declarations

// A symbol that has the name but not the type gets ".renamed" after its name.
MLIR_CAPI_EXPORTED MlirOperation spry_intrinsic_get_or_insert_declaration(MlirModule module,
                                                                          SpryIntrinsic id,
                                                                          intptr_t type_count,
                                                                          const MlirType *types);
// Null if the module has none. The first is for an intrinsic that is not overloaded.
MLIR_CAPI_EXPORTED MlirOperation spry_intrinsic_declaration_if_exists(MlirModule module,
                                                                      SpryIntrinsic id);
MLIR_CAPI_EXPORTED MlirOperation spry_intrinsic_overloaded_declaration_if_exists(
    MlirModule module, SpryIntrinsic id, intptr_t type_count, const MlirType *types,
    MlirType function_type);
// If the function's name is not the one that its type asks for, the declaration that has that
// name, which is found or inserted as above. Null if the name is right, or if the function is no
// valid intrinsic. The function itself and the calls to it stay as they are.
MLIR_CAPI_EXPORTED MlirOperation spry_intrinsic_remangle(MlirOperation function);

// ---- Type descriptors. A signature is the result's descriptors, then each parameter's.

typedef enum SpryDescriptorKind {
    SPRY_DESCRIPTOR_VOID,
    SPRY_DESCRIPTOR_VAR_ARG,
    SPRY_DESCRIPTOR_MMX,
    SPRY_DESCRIPTOR_TOKEN,
    SPRY_DESCRIPTOR_METADATA,
    SPRY_DESCRIPTOR_HALF,
    SPRY_DESCRIPTOR_BFLOAT,
    SPRY_DESCRIPTOR_FLOAT,
    SPRY_DESCRIPTOR_DOUBLE,
    SPRY_DESCRIPTOR_QUAD,
    SPRY_DESCRIPTOR_INTEGER,
    SPRY_DESCRIPTOR_VECTOR, // its element follows
    SPRY_DESCRIPTOR_POINTER,
    SPRY_DESCRIPTOR_STRUCT, // its elements follow
    SPRY_DESCRIPTOR_ARGUMENT,
    SPRY_DESCRIPTOR_EXTEND_ARGUMENT,
    SPRY_DESCRIPTOR_TRUNC_ARGUMENT,
    SPRY_DESCRIPTOR_ONE_NTH_ELTS_VEC_ARGUMENT,
    SPRY_DESCRIPTOR_SAME_VEC_WIDTH_ARGUMENT, // its element follows
    SPRY_DESCRIPTOR_VEC_OF_ANY_PTRS_TO_ELT,
    SPRY_DESCRIPTOR_VEC_ELEMENT_ARGUMENT,
    SPRY_DESCRIPTOR_SUBDIVIDE2_ARGUMENT,
    SPRY_DESCRIPTOR_SUBDIVIDE4_ARGUMENT,
    SPRY_DESCRIPTOR_VEC_OF_BITCASTS_TO_INT,
    SPRY_DESCRIPTOR_AMX,
    SPRY_DESCRIPTOR_PPC_QUAD,
    SPRY_DESCRIPTOR_AARCH64_SVCOUNT,
    // LLVMPointerTo and LLVMVectorOfPointersToElt, in old files. They match any address space.
    SPRY_DESCRIPTOR_PTR_TO_ARGUMENT,
    SPRY_DESCRIPTOR_VEC_OF_PTRS_TO_ELT,
} SpryDescriptorKind;

typedef enum SpryArgumentKind {
    SPRY_ARGUMENT_ANY = 0,
    SPRY_ARGUMENT_ANY_INTEGER = 1,
    SPRY_ARGUMENT_ANY_FLOAT = 2,
    SPRY_ARGUMENT_ANY_VECTOR = 3,
    SPRY_ARGUMENT_ANY_POINTER = 4,
    SPRY_ARGUMENT_MATCH_TYPE = 7,
} SpryArgumentKind;

typedef struct SpryDescriptor {
    SpryDescriptorKind kind;
    uint32_t field;   // as in LLVM; the accessors below take it apart
    bool is_scalable; // of a vector
} SpryDescriptor;

MLIR_CAPI_EXPORTED SpryDescriptor spry_descriptor_get(SpryDescriptorKind kind, uint32_t field);
MLIR_CAPI_EXPORTED SpryDescriptor spry_descriptor_get_pair(SpryDescriptorKind kind, uint16_t high,
                                                           uint16_t low);
MLIR_CAPI_EXPORTED SpryDescriptor spry_descriptor_get_vector(uint32_t width, bool is_scalable);

// Each gives -1 for a descriptor of a kind that has no such number, which is a mistake.
MLIR_CAPI_EXPORTED int64_t spry_descriptor_integer_width(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_float_width(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_address_space(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_struct_elements(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_vector_width(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_argument_number(MlirContext context, SpryDescriptor d);
// A SpryArgumentKind.
MLIR_CAPI_EXPORTED int64_t spry_descriptor_argument_kind(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_overload_arg_number(MlirContext context,
                                                               SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_vector_divisor(MlirContext context, SpryDescriptor d);
MLIR_CAPI_EXPORTED int64_t spry_descriptor_ref_arg_number(MlirContext context, SpryDescriptor d);

// Stores at most `capacity` descriptors, and returns how many the intrinsic has.
MLIR_CAPI_EXPORTED intptr_t spry_intrinsic_descriptors(MlirContext context, SpryIntrinsic id,
                                                       intptr_t capacity,
                                                       SpryDescriptor *descriptors);

// ---- Matching. A type that does not match is no mistake.

// Descriptors that are yet to be matched.
typedef struct SpryDescriptorList {
    const SpryDescriptor *descriptors;
    intptr_t count;
} SpryDescriptorList;

typedef struct SpryOverloadTypes {
    intptr_t count;
    MlirType types[SPRY_OVERLOAD_LIMIT];
} SpryOverloadTypes;

typedef enum SpryMatchResult {
    SPRY_MATCH_MISTAKE = -1,
    SPRY_MATCH = 0,
    SPRY_NO_MATCH_RET = 1,
    SPRY_NO_MATCH_ARG = 2,
} SpryMatchResult;

// Matches the result and the fixed parameters, and moves the list past their descriptors.
// `overloads` gets the overloaded types. It may be null, here and below.
MLIR_CAPI_EXPORTED SpryMatchResult spry_intrinsic_match_signature(MlirType function_type,
                                                                  SpryDescriptorList *list,
                                                                  SpryOverloadTypes *overloads);
// Succeeds if what is left of the list after that agrees with `is_vararg`.
MLIR_CAPI_EXPORTED MlirLogicalResult spry_intrinsic_match_vararg(MlirContext context,
                                                                 bool is_vararg,
                                                                 SpryDescriptorList *list);
// Both steps: whether the intrinsic can have this type.
MLIR_CAPI_EXPORTED bool spry_intrinsic_signature(SpryIntrinsic id, MlirType function_type,
                                                 SpryOverloadTypes *overloads);
// The same for a function's own name and type.
MLIR_CAPI_EXPORTED bool spry_intrinsic_function_signature(MlirOperation function,
                                                          SpryOverloadTypes *overloads);

#ifdef __cplusplus
}
#endif

#endif
