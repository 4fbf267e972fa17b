// The attributes of the LLVM dialect: enumerations and debug info.
#include "api/mlir-c/capi.h"

#include "ir/module.h"
#include "mlir-c/Dialect/LLVM.h"
#include "mlir/dialects/llvm_attrs.h"

#define LLVM_NAME(Name, kind) NAME_GETTER(mlirLLVM##Name##AttrGetName, capi_attr_name(kind))

LLVM_NAME(CConv, ATTR_CCONV)
LLVM_NAME(Comdat, ATTR_COMDAT)
LLVM_NAME(Linkage, ATTR_LINKAGE)
LLVM_NAME(DIAnnotation, ATTR_DI_ANNOTATION)
LLVM_NAME(DIBasicType, ATTR_DI_BASIC_TYPE)
LLVM_NAME(DICompileUnit, ATTR_DI_COMPILE_UNIT)
LLVM_NAME(DICompositeType, ATTR_DI_COMPOSITE_TYPE)
LLVM_NAME(DIDerivedType, ATTR_DI_DERIVED_TYPE)
LLVM_NAME(DIExpression, ATTR_DI_EXPRESSION)
LLVM_NAME(DIExpressionElem, ATTR_DI_EXPRESSION_ELEM)
LLVM_NAME(DIFile, ATTR_DI_FILE)
LLVM_NAME(DIFlags, ATTR_INTEGER)
LLVM_NAME(DIImportedEntity, ATTR_DI_IMPORTED_ENTITY)
LLVM_NAME(DILexicalBlock, ATTR_DI_LEXICAL_BLOCK)
LLVM_NAME(DILexicalBlockFile, ATTR_DI_LEXICAL_BLOCK_FILE)
LLVM_NAME(DILocalVariable, ATTR_DI_LOCAL_VARIABLE)
LLVM_NAME(DIModule, ATTR_DI_MODULE)
LLVM_NAME(DINullType, ATTR_DI_NULL_TYPE)
LLVM_NAME(DIStringType, ATTR_DI_STRING_TYPE)
LLVM_NAME(DISubprogram, ATTR_DI_SUBPROGRAM)
LLVM_NAME(DISubroutineType, ATTR_DI_SUBROUTINE_TYPE)

// ---- Enumerations

MlirAttribute mlirLLVMCConvAttrGet(MlirContext context, MlirLLVMCConv cconv) {
    ENTER(context, NO_ATTR);
    return wrap_attr(llvm_enum_attr(ctx, ATTR_CCONV, cconv));
}

MlirAttribute mlirLLVMComdatAttrGet(MlirContext context, MlirLLVMComdat comdat) {
    ENTER(context, NO_ATTR);
    return wrap_attr(llvm_enum_attr(ctx, ATTR_COMDAT, comdat));
}

MlirAttribute mlirLLVMLinkageAttrGet(MlirContext context, MlirLLVMLinkage linkage) {
    static const uint8_t linkages[LINKAGE_COUNT] = {
        [MlirLLVMLinkagePrivate] = LINKAGE_PRIVATE,
        [MlirLLVMLinkageInternal] = LINKAGE_INTERNAL,
        [MlirLLVMLinkageAvailableExternally] = LINKAGE_AVAILABLE_EXTERNALLY,
        [MlirLLVMLinkageLinkonce] = LINKAGE_LINKONCE,
        [MlirLLVMLinkageWeak] = LINKAGE_WEAK,
        [MlirLLVMLinkageCommon] = LINKAGE_COMMON,
        [MlirLLVMLinkageAppending] = LINKAGE_APPENDING,
        [MlirLLVMLinkageExternWeak] = LINKAGE_EXTERN_WEAK,
        [MlirLLVMLinkageLinkonceODR] = LINKAGE_LINKONCE_ODR,
        [MlirLLVMLinkageWeakODR] = LINKAGE_WEAK_ODR,
        [MlirLLVMLinkageExternal] = LINKAGE_EXTERNAL,
    };
    ENTER(context, NO_ATTR);
    uint64_t value = (unsigned)linkage < LINKAGE_COUNT ? linkages[linkage] : (unsigned)linkage;
    return wrap_attr(llvm_enum_attr(ctx, ATTR_LINKAGE, value));
}

// MLIR 22 numbers them as the IR does.
MlirAttribute mlirLLVMLinkageAttrGet22(MlirContext context, MlirLLVMLinkage linkage) {
    ENTER(context, NO_ATTR);
    return wrap_attr(llvm_enum_attr(ctx, ATTR_LINKAGE, linkage));
}

static uint64_t dwarf_encoding(MlirLLVMTypeEncoding encoding) {
    enum { DWARF_COMPLEX_FLOAT = 0x03 };
    return encoding == MlirLLVMTypeEncodingComplexFloat ? DWARF_COMPLEX_FLOAT : (uint64_t)encoding;
}

// ---- Debug info. Most arguments have the name of the parameter that they give.

static Attr *need_list(Context *ctx, intptr_t count, const MlirAttribute *items) {
    return attr_array(ctx, (uint32_t)count, need_attrs(ctx, count, items));
}

#define MAKE(kind, ...) wrap_attr(llvm_attr_get(ctx, kind, LIST(Param, __VA_ARGS__)))
#define ATTR_AS(name, handle) ATTR_PARAM(name, optional_attr(ctx, handle))
#define ATTR(handle) ATTR_AS(#handle, handle)
#define NUMBER(number) NUMBER_PARAM(#number, number)
#define ITEMS(count, items) ATTR_PARAM(#items, need_list(ctx, count, items))

MlirAttribute mlirLLVMDINullTypeAttrGet(MlirContext context) {
    ENTER(context, NO_ATTR);
    return wrap_attr(llvm_attr_get(ctx, ATTR_DI_NULL_TYPE, 0, NULL));
}

MlirAttribute mlirLLVMDIExpressionElemAttrGet(MlirContext context, unsigned opcode,
                                              intptr_t nArguments, const uint64_t *arguments) {
    ENTER(context, NO_ATTR);
    uint32_t count = need_count(ctx, nArguments, arguments);
    Attr **numbers = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = const_int(ctx, ctx->i64, arguments[i]);
    return MAKE(ATTR_DI_EXPRESSION_ELEM, NUMBER(opcode),
                ATTR_PARAM("arguments", attr_array(ctx, count, numbers)));
}

MlirAttribute mlirLLVMDIExpressionAttrGet(MlirContext context, intptr_t nOperations,
                                          const MlirAttribute *operations) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_EXPRESSION, ITEMS(nOperations, operations));
}

MlirAttribute mlirLLVMDIBasicTypeAttrGet(MlirContext context, unsigned tag, MlirAttribute name,
                                         uint64_t sizeInBits, MlirLLVMTypeEncoding encoding) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_BASIC_TYPE, NUMBER(tag), ATTR(name), NUMBER(sizeInBits),
                NUMBER_PARAM("encoding", dwarf_encoding(encoding)));
}

MlirAttribute mlirLLVMDICompositeTypeAttrGetRecSelf(MlirAttribute recId) {
    ENTER(recId, NO_ATTR);
    return MAKE(ATTR_DI_COMPOSITE_TYPE, ATTR(recId), NUMBER_PARAM("isRecSelf", true));
}

MlirAttribute mlirLLVMDICompositeTypeAttrGet(MlirContext context, MlirAttribute recId,
                                             bool isRecSelf, unsigned tag, MlirAttribute name,
                                             MlirAttribute file, uint32_t line, MlirAttribute scope,
                                             MlirAttribute baseType, int64_t flags,
                                             uint64_t sizeInBits, uint64_t alignInBits,
                                             intptr_t nElements, const MlirAttribute *elements,
                                             MlirAttribute dataLocation, MlirAttribute rank,
                                             MlirAttribute allocated, MlirAttribute associated) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_COMPOSITE_TYPE, ATTR(recId), NUMBER(isRecSelf), NUMBER(tag), ATTR(name),
                ATTR(file), NUMBER(line), ATTR(scope), ATTR(baseType), NUMBER(flags),
                NUMBER(sizeInBits), NUMBER(alignInBits), ITEMS(nElements, elements),
                ATTR(dataLocation), ATTR(rank), ATTR(allocated), ATTR(associated));
}

MlirAttribute mlirLLVMDIDerivedTypeAttrGet(MlirContext context, unsigned tag, MlirAttribute name,
                                           MlirAttribute baseType, uint64_t sizeInBits,
                                           uint32_t alignInBits, uint64_t offsetInBits,
                                           int64_t dwarfAddressSpace, MlirAttribute extraData) {
    ENTER(context, NO_ATTR);
    uint64_t space = dwarfAddressSpace < 0 ? NO_NUMBER : (uint64_t)dwarfAddressSpace;
    return MAKE(ATTR_DI_DERIVED_TYPE, NUMBER(tag), ATTR(name), ATTR(baseType), NUMBER(sizeInBits),
                NUMBER(alignInBits), NUMBER(offsetInBits), NUMBER_PARAM("dwarfAddressSpace", space),
                ATTR(extraData));
}

MlirAttribute mlirLLVMDIStringTypeAttrGet(MlirContext context, unsigned tag, MlirAttribute name,
                                          uint64_t sizeInBits, uint32_t alignInBits,
                                          MlirAttribute stringLength, MlirAttribute stringLengthExp,
                                          MlirAttribute stringLocationExp,
                                          MlirLLVMTypeEncoding encoding) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_STRING_TYPE, NUMBER(tag), ATTR(name), NUMBER(sizeInBits),
                NUMBER(alignInBits), ATTR(stringLength), ATTR(stringLengthExp),
                ATTR(stringLocationExp), NUMBER_PARAM("encoding", dwarf_encoding(encoding)));
}

MlirAttribute mlirLLVMDIFileAttrGet(MlirContext context, MlirAttribute name,
                                    MlirAttribute directory) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_FILE, ATTR(name), ATTR(directory));
}

#define COMPILE_UNIT_PARAMS                                                                        \
    ATTR(id), NUMBER(sourceLanguage), ATTR(file), ATTR(producer), NUMBER(isOptimized),             \
        NUMBER(emissionKind), NUMBER(nameTableKind)

MlirAttribute mlirLLVMDICompileUnitAttrGet(MlirContext context, MlirAttribute id,
                                           unsigned sourceLanguage, MlirAttribute file,
                                           MlirAttribute producer, bool isOptimized,
                                           MlirLLVMDIEmissionKind emissionKind,
                                           MlirLLVMDINameTableKind nameTableKind) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_COMPILE_UNIT, COMPILE_UNIT_PARAMS);
}

MlirAttribute mlirLLVMDICompileUnitAttrGet22(MlirContext context, MlirAttribute id,
                                             unsigned sourceLanguage, MlirAttribute file,
                                             MlirAttribute producer, bool isOptimized,
                                             MlirLLVMDIEmissionKind emissionKind,
                                             MlirLLVMDINameTableKind nameTableKind,
                                             MlirAttribute splitDebugFilename) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_COMPILE_UNIT, COMPILE_UNIT_PARAMS, ATTR(splitDebugFilename));
}

MlirAttribute mlirLLVMDIFlagsAttrGet(MlirContext context, uint64_t value) {
    ENTER(context, NO_ATTR);
    return wrap_attr(const_int(ctx, ctx->i32, value));
}

MlirAttribute mlirLLVMDILexicalBlockAttrGet(MlirContext context, MlirAttribute scope,
                                            MlirAttribute file, unsigned line, unsigned column) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_LEXICAL_BLOCK, ATTR(scope), ATTR(file), NUMBER(line), NUMBER(column));
}

MlirAttribute mlirLLVMDILexicalBlockFileAttrGet(MlirContext context, MlirAttribute scope,
                                                MlirAttribute file, unsigned discriminator) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_LEXICAL_BLOCK_FILE, ATTR(scope), ATTR(file), NUMBER(discriminator));
}

MlirAttribute mlirLLVMDILocalVariableAttrGet(MlirContext context, MlirAttribute scope,
                                             MlirAttribute name, MlirAttribute diFile,
                                             unsigned line, unsigned arg, unsigned alignInBits,
                                             MlirAttribute diType, int64_t flags) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_LOCAL_VARIABLE, ATTR(scope), ATTR(name), ATTR_AS("file", diFile),
                NUMBER(line), NUMBER(arg), NUMBER(alignInBits), ATTR_AS("type", diType),
                NUMBER(flags));
}

MlirAttribute mlirLLVMDISubprogramAttrGetRecSelf(MlirAttribute recId) {
    ENTER(recId, NO_ATTR);
    return MAKE(ATTR_DI_SUBPROGRAM, ATTR(recId), NUMBER_PARAM("isRecSelf", true));
}

MlirAttribute mlirLLVMDISubprogramAttrGet(
    MlirContext context, MlirAttribute recId, bool isRecSelf, MlirAttribute id,
    MlirAttribute compileUnit, MlirAttribute scope, MlirAttribute name, MlirAttribute linkageName,
    MlirAttribute file, unsigned line, unsigned scopeLine, uint64_t subprogramFlags,
    MlirAttribute type, intptr_t nRetainedNodes, const MlirAttribute *retainedNodes,
    intptr_t nAnnotations, const MlirAttribute *annotations) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_SUBPROGRAM, ATTR(recId), NUMBER(isRecSelf), ATTR(id), ATTR(compileUnit),
                ATTR(scope), ATTR(name), ATTR(linkageName), ATTR(file), NUMBER(line),
                NUMBER(scopeLine), NUMBER(subprogramFlags), ATTR(type),
                ITEMS(nRetainedNodes, retainedNodes), ITEMS(nAnnotations, annotations));
}

MlirAttribute mlirLLVMDIAnnotationAttrGet(MlirContext context, MlirAttribute name,
                                          MlirAttribute value) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_ANNOTATION, ATTR(name), ATTR(value));
}

MlirAttribute mlirLLVMDISubroutineTypeAttrGet(MlirContext context, unsigned callingConvention,
                                              intptr_t nTypes, const MlirAttribute *types) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_SUBROUTINE_TYPE, NUMBER(callingConvention), ITEMS(nTypes, types));
}

MlirAttribute mlirLLVMDIModuleAttrGet(MlirContext context, MlirAttribute file, MlirAttribute scope,
                                      MlirAttribute name, MlirAttribute configMacros,
                                      MlirAttribute includePath, MlirAttribute apinotes,
                                      unsigned line, bool isDecl) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_MODULE, ATTR(file), ATTR(scope), ATTR(name), ATTR(configMacros),
                ATTR(includePath), ATTR(apinotes), NUMBER(line), NUMBER(isDecl));
}

MlirAttribute mlirLLVMDIImportedEntityAttrGet(MlirContext context, unsigned tag,
                                              MlirAttribute scope, MlirAttribute entity,
                                              MlirAttribute file, unsigned line, MlirAttribute name,
                                              intptr_t nElements, const MlirAttribute *elements) {
    ENTER(context, NO_ATTR);
    return MAKE(ATTR_DI_IMPORTED_ENTITY, NUMBER(tag), ATTR(scope), ATTR(entity), ATTR(file),
                NUMBER(line), ATTR(name), ITEMS(nElements, elements));
}

#define ATTR_GETTER(function, kind, name)                                                          \
    MlirAttribute function(MlirAttribute attr) {                                                   \
        ENTER(attr, NO_ATTR);                                                                      \
        return wrap_attr(llvm_attr_param(need_attr_of(ctx, attr, kind), name));                    \
    }
#define NUMBER_GETTER(function, kind, name)                                                        \
    unsigned function(MlirAttribute attr) {                                                        \
        ENTER(attr, 0);                                                                            \
        return (unsigned)llvm_attr_number(need_attr_of(ctx, attr, kind), name);                    \
    }

ATTR_GETTER(mlirLLVMDIDerivedTypeAttrGetBaseType, ATTR_DI_DERIVED_TYPE, "baseType")
ATTR_GETTER(mlirLLVMDIModuleAttrGetScope, ATTR_DI_MODULE, "scope")
ATTR_GETTER(mlirLLVMDISubprogramAttrGetScope, ATTR_DI_SUBPROGRAM, "scope")
ATTR_GETTER(mlirLLVMDISubprogramAttrGetCompileUnit, ATTR_DI_SUBPROGRAM, "compileUnit")
ATTR_GETTER(mlirLLVMDISubprogramAttrGetFile, ATTR_DI_SUBPROGRAM, "file")
ATTR_GETTER(mlirLLVMDISubprogramAttrGetType, ATTR_DI_SUBPROGRAM, "type")
NUMBER_GETTER(mlirLLVMDISubprogramAttrGetLine, ATTR_DI_SUBPROGRAM, "line")
NUMBER_GETTER(mlirLLVMDISubprogramAttrGetScopeLine, ATTR_DI_SUBPROGRAM, "scopeLine")
