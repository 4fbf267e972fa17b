// What libspry-mlir22 has in place of the two functions whose binary interface changed after 22.
#define mlirLLVMLinkageAttrGet latest_linkage
#define mlirLLVMDICompileUnitAttrGet latest_compile_unit
#include "mlir-c/Dialect/LLVM.h"
#undef mlirLLVMLinkageAttrGet
#undef mlirLLVMDICompileUnitAttrGet

MLIR_CAPI_EXPORTED __typeof__(mlirLLVMLinkageAttrGet22) mlirLLVMLinkageAttrGet;
MLIR_CAPI_EXPORTED __typeof__(mlirLLVMDICompileUnitAttrGet22) mlirLLVMDICompileUnitAttrGet;

MlirAttribute mlirLLVMLinkageAttrGet(MlirContext context, MlirLLVMLinkage linkage) {
    return mlirLLVMLinkageAttrGet22(context, linkage);
}

MlirAttribute mlirLLVMDICompileUnitAttrGet(MlirContext context, MlirAttribute id,
                                           unsigned sourceLanguage, MlirAttribute file,
                                           MlirAttribute producer, bool isOptimized,
                                           MlirLLVMDIEmissionKind emissionKind,
                                           MlirLLVMDINameTableKind nameTableKind,
                                           MlirAttribute splitDebugFilename) {
    return mlirLLVMDICompileUnitAttrGet22(context, id, sourceLanguage, file, producer, isOptimized,
                                          emissionKind, nameTableKind, splitDebugFilename);
}
