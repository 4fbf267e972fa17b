// Prints a module whose function, and the type of its result, have annotations in the debug info.
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/LLVM.h>

#include <stdio.h>

enum { TAG_POINTER = 0x0F, TAG_BASE = 0x24, LANG_C99 = 0x0C, SP_DEFINITION = 8 };

static MlirContext ctx;
static const MlirAttribute absent;

static MlirAttribute string(const char *text) {
    return mlirStringAttrGet(ctx, mlirStringRefCreateFromCString(text));
}

static MlirAttribute distinct(void) {
    return mlirDisctinctAttrCreate(mlirUnitAttrGet(ctx));
}

static MlirAttribute subprogram(void) {
    MlirAttribute file = mlirLLVMDIFileAttrGet(ctx, string("f.c"), string("src"));
    MlirAttribute unit =
        mlirLLVMDICompileUnitAttrGet(ctx, distinct(), LANG_C99, file, string("test"), false,
                                     MlirLLVMDIEmissionKindFull, MlirLLVMDINameTableKindNone
#ifdef SPRY_MLIR_VERSION
                                     ,
                                     absent
#endif
        );
    MlirAttribute complex = mlirLLVMDIBasicTypeAttrGet(ctx, TAG_BASE, string("complex"), 64,
                                                       MlirLLVMTypeEncodingComplexFloat);
    MlirAttribute user = mlirLLVMDIAnnotationAttrGet(ctx, string("space"), string("user"));
    MlirAttribute pointer = mlirLLVMDIDerivedTypeAttrGet(
        ctx, TAG_POINTER, absent, complex, 64, 0, 0, MLIR_CAPI_DWARF_ADDRESS_SPACE_NULL, user);
    MlirAttribute type = mlirLLVMDISubroutineTypeAttrGet(ctx, 0, 1, &pointer);
    MlirAttribute hot = mlirLLVMDIAnnotationAttrGet(ctx, string("role"), string("hot"));
    return mlirLLVMDISubprogramAttrGet(ctx, absent, false, distinct(), unit, file, string("f"),
                                       absent, file, 1, 1, SP_DEFINITION, type, 0, NULL, 1, &hot);
}

static void put(MlirStringRef text, void *file) {
    (void)fwrite(text.data, 1, text.length, file);
}

int main(void) {
    ctx = mlirContextCreate();
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), ctx);
    MlirModule module = mlirModuleCreateParse(
        ctx, mlirStringRefCreateFromCString("llvm.func @f() {\n llvm.return\n}"));
    MlirOperation function = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
    MlirLocation place = mlirOperationGetLocation(function);
    mlirOperationSetLocation(function, mlirLocationFusedGet(ctx, 1, &place, subprogram()));
    mlirOperationSetAttributeByName(function, mlirStringRefCreateFromCString("linkage"),
                                    mlirLLVMLinkageAttrGet(ctx, MlirLLVMLinkageWeakODR));

    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, put, stdout);
    mlirOpPrintingFlagsDestroy(flags);
    mlirModuleDestroy(module);
    mlirContextDestroy(ctx);
    return 0;
}
