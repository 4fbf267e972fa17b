// The types and attributes of MLIR's LLVM dialect, debug info included.
//
// Define SPRY_MLIR_VERSION as 22 for the interface of MLIR 22, which numbers the linkages
// differently and gives a compile unit one more argument. libspry serves both. Code that is
// compiled against MLIR 22's own headers needs libspry-mlir22.
#ifndef MLIR_C_DIALECT_LLVM_H
#define MLIR_C_DIALECT_LLVM_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(LLVM, llvm);

// ---- Types

MLIR_CAPI_EXPORTED MlirType mlirLLVMPointerTypeGet(MlirContext context, unsigned addressSpace);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMPointerTypeGetName(void);
MLIR_CAPI_EXPORTED MlirTypeID mlirLLVMPointerTypeGetTypeID(void);
MLIR_CAPI_EXPORTED bool mlirTypeIsALLVMPointerType(MlirType type);
MLIR_CAPI_EXPORTED unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType pointerType);
MLIR_CAPI_EXPORTED MlirType mlirLLVMVoidTypeGet(MlirContext context);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMVoidTypeGetName(void);
MLIR_CAPI_EXPORTED MlirType mlirLLVMArrayTypeGet(MlirType elementType, unsigned numElements);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMArrayTypeGetName(void);
MLIR_CAPI_EXPORTED MlirType mlirLLVMArrayTypeGetElementType(MlirType type);
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGet(MlirType resultType, intptr_t nArgumentTypes,
                                                    const MlirType *argumentTypes, bool isVarArg);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMFunctionTypeGetName(void);
MLIR_CAPI_EXPORTED intptr_t mlirLLVMFunctionTypeGetNumInputs(MlirType type);
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGetInput(MlirType type, intptr_t pos);
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type);

// ---- Structs

MLIR_CAPI_EXPORTED bool mlirTypeIsALLVMStructType(MlirType type);
MLIR_CAPI_EXPORTED MlirTypeID mlirLLVMStructTypeGetTypeID(void);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMStructTypeGetName(void);
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsLiteral(MlirType type);
MLIR_CAPI_EXPORTED intptr_t mlirLLVMStructTypeGetNumElementTypes(MlirType type);
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeGetElementType(MlirType type, intptr_t position);
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsPacked(MlirType type);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType type);
// Whether it has no body.
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsOpaque(MlirType type);
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeLiteralGet(MlirContext context, intptr_t nFieldTypes,
                                                         const MlirType *fieldTypes, bool isPacked);
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeLiteralGetChecked(MlirLocation loc,
                                                                intptr_t nFieldTypes,
                                                                const MlirType *fieldTypes,
                                                                bool isPacked);
// The struct of this name, which has no body when it is new.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeIdentifiedGet(MlirContext context,
                                                            MlirStringRef name);
// If the name has a body already, a number is put after it.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeIdentifiedNewGet(MlirContext context,
                                                               MlirStringRef name,
                                                               intptr_t nFieldTypes,
                                                               const MlirType *fieldTypes,
                                                               bool isPacked);
// A struct that will never have a body.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeOpaqueGet(MlirContext context, MlirStringRef name);
// Fails if the struct is literal, is opaque for good, or has another body.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirLLVMStructTypeSetBody(MlirType structType,
                                                               intptr_t nFieldTypes,
                                                               const MlirType *fieldTypes,
                                                               bool isPacked);

// ---- Calling conventions, comdats and linkage

typedef enum MlirLLVMCConv {
    MlirLLVMCConvC = 0,
    MlirLLVMCConvFast = 8,
    MlirLLVMCConvCold = 9,
    MlirLLVMCConvGHC = 10,
    MlirLLVMCConvHiPE = 11,
    MlirLLVMCConvAnyReg = 13,
    MlirLLVMCConvPreserveMost = 14,
    MlirLLVMCConvPreserveAll = 15,
    MlirLLVMCConvSwift = 16,
    MlirLLVMCConvCXX_FAST_TLS = 17,
    MlirLLVMCConvTail = 18,
    MlirLLVMCConvCFGuard_Check = 19,
    MlirLLVMCConvSwiftTail = 20,
    MlirLLVMCConvX86_StdCall = 64,
    MlirLLVMCConvX86_FastCall = 65,
    MlirLLVMCConvARM_APCS = 66,
    MlirLLVMCConvARM_AAPCS = 67,
    MlirLLVMCConvARM_AAPCS_VFP = 68,
    MlirLLVMCConvMSP430_INTR = 69,
    MlirLLVMCConvX86_ThisCall = 70,
    MlirLLVMCConvPTX_Kernel = 71,
    MlirLLVMCConvPTX_Device = 72,
    MlirLLVMCConvSPIR_FUNC = 75,
    MlirLLVMCConvSPIR_KERNEL = 76,
    MlirLLVMCConvIntel_OCL_BI = 77,
    MlirLLVMCConvX86_64_SysV = 78,
    MlirLLVMCConvWin64 = 79,
    MlirLLVMCConvX86_VectorCall = 80,
    MlirLLVMCConvDUMMY_HHVM = 81,
    MlirLLVMCConvDUMMY_HHVM_C = 82,
    MlirLLVMCConvX86_INTR = 83,
    MlirLLVMCConvAVR_INTR = 84,
    MlirLLVMCConvAVR_BUILTIN = 86,
    MlirLLVMCConvAMDGPU_VS = 87,
    MlirLLVMCConvAMDGPU_GS = 88,
    MlirLLVMCConvAMDGPU_CS = 90,
    MlirLLVMCConvAMDGPU_KERNEL = 91,
    MlirLLVMCConvX86_RegCall = 92,
    MlirLLVMCConvAMDGPU_HS = 93,
    MlirLLVMCConvMSP430_BUILTIN = 94,
    MlirLLVMCConvAMDGPU_LS = 95,
    MlirLLVMCConvAMDGPU_ES = 96,
    MlirLLVMCConvAArch64_VectorCall = 97,
    MlirLLVMCConvAArch64_SVE_VectorCall = 98,
    MlirLLVMCConvWASM_EmscriptenInvoke = 99,
    MlirLLVMCConvAMDGPU_Gfx = 100,
    MlirLLVMCConvM68k_INTR = 101,

} MlirLLVMCConv;

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMCConvAttrGet(MlirContext context, MlirLLVMCConv cconv);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMCConvAttrGetName(void);

typedef enum MlirLLVMComdat {
    MlirLLVMComdatAny = 0,
    MlirLLVMComdatExactMatch = 1,
    MlirLLVMComdatLargest = 2,
    MlirLLVMComdatNoDeduplicate = 3,
    MlirLLVMComdatSameSize = 4,

} MlirLLVMComdat;

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMComdatAttrGet(MlirContext context, MlirLLVMComdat comdat);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMComdatAttrGetName(void);

#if defined(SPRY_MLIR_VERSION) && SPRY_MLIR_VERSION == 22
typedef enum MlirLLVMLinkage {
    MlirLLVMLinkageExternal = 0,
    MlirLLVMLinkageAvailableExternally = 1,
    MlirLLVMLinkageLinkonce = 2,
    MlirLLVMLinkageLinkonceODR = 3,
    MlirLLVMLinkageWeak = 4,
    MlirLLVMLinkageWeakODR = 5,
    MlirLLVMLinkageAppending = 6,
    MlirLLVMLinkageInternal = 7,
    MlirLLVMLinkagePrivate = 8,
    MlirLLVMLinkageExternWeak = 9,
    MlirLLVMLinkageCommon = 10,
} MlirLLVMLinkage;
#else
typedef enum MlirLLVMLinkage {
    MlirLLVMLinkagePrivate = 0,
    MlirLLVMLinkageInternal = 1,
    MlirLLVMLinkageAvailableExternally = 2,
    MlirLLVMLinkageLinkonce = 3,
    MlirLLVMLinkageWeak = 4,
    MlirLLVMLinkageCommon = 5,
    MlirLLVMLinkageAppending = 6,
    MlirLLVMLinkageExternWeak = 7,
    MlirLLVMLinkageLinkonceODR = 8,
    MlirLLVMLinkageWeakODR = 9,
    MlirLLVMLinkageExternal = 10,

} MlirLLVMLinkage;
#endif

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMLinkageAttrGet(MlirContext context,
                                                        MlirLLVMLinkage linkage);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMLinkageAttrGetName(void);

// ---- Debug info

// A field that is optional in MLIR takes a null attribute.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDINullTypeAttrGet(MlirContext context);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDINullTypeAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIExpressionElemAttrGet(MlirContext context,
                                                                 unsigned opcode,
                                                                 intptr_t nArguments,
                                                                 const uint64_t *arguments);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIExpressionElemAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIExpressionAttrGet(MlirContext context,
                                                             intptr_t nOperations,
                                                             const MlirAttribute *operations);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIExpressionAttrGetName(void);

// These are DWARF's numbers, except for ComplexFloat, which Spry turns into DWARF's 0x03.
typedef enum MlirLLVMTypeEncoding {
    MlirLLVMTypeEncodingAddress = 0x1,
    MlirLLVMTypeEncodingBoolean = 0x2,
    MlirLLVMTypeEncodingComplexFloat = 0x31,
    MlirLLVMTypeEncodingFloatT = 0x4,
    MlirLLVMTypeEncodingSigned = 0x5,
    MlirLLVMTypeEncodingSignedChar = 0x6,
    MlirLLVMTypeEncodingUnsigned = 0x7,
    MlirLLVMTypeEncodingUnsignedChar = 0x08,
    MlirLLVMTypeEncodingImaginaryFloat = 0x09,
    MlirLLVMTypeEncodingPackedDecimal = 0x0a,
    MlirLLVMTypeEncodingNumericString = 0x0b,
    MlirLLVMTypeEncodingEdited = 0x0c,
    MlirLLVMTypeEncodingSignedFixed = 0x0d,
    MlirLLVMTypeEncodingUnsignedFixed = 0x0e,
    MlirLLVMTypeEncodingDecimalFloat = 0x0f,
    MlirLLVMTypeEncodingUTF = 0x10,
    MlirLLVMTypeEncodingUCS = 0x11,
    MlirLLVMTypeEncodingASCII = 0x12,
    MlirLLVMTypeEncodingLoUser = 0x80,
    MlirLLVMTypeEncodingHiUser = 0xff,

} MlirLLVMTypeEncoding;

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIBasicTypeAttrGet(MlirContext context, unsigned tag,
                                                            MlirAttribute name, uint64_t sizeInBits,
                                                            MlirLLVMTypeEncoding encoding);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIBasicTypeAttrGetName(void);
// Stands for the type with this `recId`, inside that type.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompositeTypeAttrGetRecSelf(MlirAttribute recId);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompositeTypeAttrGet(
    MlirContext context, MlirAttribute recId, bool isRecSelf, unsigned tag, MlirAttribute name,
    MlirAttribute file, uint32_t line, MlirAttribute scope, MlirAttribute baseType, int64_t flags,
    uint64_t sizeInBits, uint64_t alignInBits, intptr_t nElements, const MlirAttribute *elements,
    MlirAttribute dataLocation, MlirAttribute rank, MlirAttribute allocated,
    MlirAttribute associated);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDICompositeTypeAttrGetName(void);

// For `dwarfAddressSpace`, where there is none.
#define MLIR_CAPI_DWARF_ADDRESS_SPACE_NULL (-1)

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIDerivedTypeAttrGet(
    MlirContext context, unsigned tag, MlirAttribute name, MlirAttribute baseType,
    uint64_t sizeInBits, uint32_t alignInBits, uint64_t offsetInBits, int64_t dwarfAddressSpace,
    MlirAttribute extraData);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIDerivedTypeAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIStringTypeAttrGet(
    MlirContext context, unsigned tag, MlirAttribute name, uint64_t sizeInBits,
    uint32_t alignInBits, MlirAttribute stringLength, MlirAttribute stringLengthExp,
    MlirAttribute stringLocationExp, MlirLLVMTypeEncoding encoding);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIStringTypeAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIDerivedTypeAttrGetBaseType(MlirAttribute diDerivedType);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIFileAttrGet(MlirContext context, MlirAttribute name,
                                                       MlirAttribute directory);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIFileAttrGetName(void);

typedef enum MlirLLVMDIEmissionKind {
    MlirLLVMDIEmissionKindNone = 0,
    MlirLLVMDIEmissionKindFull = 1,
    MlirLLVMDIEmissionKindLineTablesOnly = 2,
    MlirLLVMDIEmissionKindDebugDirectivesOnly = 3,

} MlirLLVMDIEmissionKind;

typedef enum MlirLLVMDINameTableKind {
    MlirLLVMDINameTableKindDefault = 0,
    MlirLLVMDINameTableKindGNU = 1,
    MlirLLVMDINameTableKindNone = 2,
    MlirLLVMDINameTableKindApple = 3,

} MlirLLVMDINameTableKind;

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompileUnitAttrGet(
    MlirContext context, MlirAttribute id, unsigned sourceLanguage, MlirAttribute file,
    MlirAttribute producer, bool isOptimized, MlirLLVMDIEmissionKind emissionKind,
    MlirLLVMDINameTableKind nameTableKind);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDICompileUnitAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIFlagsAttrGet(MlirContext context, uint64_t value);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIFlagsAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILexicalBlockAttrGet(MlirContext context,
                                                               MlirAttribute scope,
                                                               MlirAttribute file, unsigned line,
                                                               unsigned column);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILexicalBlockAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILexicalBlockFileAttrGet(MlirContext context,
                                                                   MlirAttribute scope,
                                                                   MlirAttribute file,
                                                                   unsigned discriminator);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILexicalBlockFileAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILocalVariableAttrGet(
    MlirContext context, MlirAttribute scope, MlirAttribute name, MlirAttribute diFile,
    unsigned line, unsigned arg, unsigned alignInBits, MlirAttribute diType, int64_t flags);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILocalVariableAttrGetName(void);
// Stands for the subprogram with this `recId`, inside that subprogram.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetRecSelf(MlirAttribute recId);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGet(
    MlirContext context, MlirAttribute recId, bool isRecSelf, MlirAttribute id,
    MlirAttribute compileUnit, MlirAttribute scope, MlirAttribute name, MlirAttribute linkageName,
    MlirAttribute file, unsigned line, unsigned scopeLine, uint64_t subprogramFlags,
    MlirAttribute type, intptr_t nRetainedNodes, const MlirAttribute *retainedNodes,
    intptr_t nAnnotations, const MlirAttribute *annotations);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDISubprogramAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIAnnotationAttrGet(MlirContext context,
                                                             MlirAttribute name,
                                                             MlirAttribute value);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIAnnotationAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetScope(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED unsigned mlirLLVMDISubprogramAttrGetLine(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED unsigned mlirLLVMDISubprogramAttrGetScopeLine(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetCompileUnit(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetFile(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetType(MlirAttribute diSubprogram);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubroutineTypeAttrGet(MlirContext context,
                                                                 unsigned callingConvention,
                                                                 intptr_t nTypes,
                                                                 const MlirAttribute *types);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDISubroutineTypeAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIModuleAttrGet(MlirContext context, MlirAttribute file,
                                                         MlirAttribute scope, MlirAttribute name,
                                                         MlirAttribute configMacros,
                                                         MlirAttribute includePath,
                                                         MlirAttribute apinotes, unsigned line,
                                                         bool isDecl);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIModuleAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIImportedEntityAttrGet(
    MlirContext context, unsigned tag, MlirAttribute scope, MlirAttribute entity,
    MlirAttribute file, unsigned line, MlirAttribute name, intptr_t nElements,
    const MlirAttribute *elements);
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIImportedEntityAttrGetName(void);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIModuleAttrGetScope(MlirAttribute diModule);

// ---- The forms of MLIR 22

MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMLinkageAttrGet22(MlirContext context,
                                                          MlirLLVMLinkage linkage);
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompileUnitAttrGet22(
    MlirContext context, MlirAttribute id, unsigned sourceLanguage, MlirAttribute file,
    MlirAttribute producer, bool isOptimized, MlirLLVMDIEmissionKind emissionKind,
    MlirLLVMDINameTableKind nameTableKind, MlirAttribute splitDebugFilename);

#if defined(SPRY_MLIR_VERSION) && SPRY_MLIR_VERSION == 22
#define mlirLLVMLinkageAttrGet mlirLLVMLinkageAttrGet22
#define mlirLLVMDICompileUnitAttrGet mlirLLVMDICompileUnitAttrGet22
#elif defined(SPRY_MLIR_VERSION)
#error "SPRY_MLIR_VERSION must be 22, or not defined"
#endif

#ifdef __cplusplus
}
#endif

#endif
