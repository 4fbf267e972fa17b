// The types and attributes of the LLVM dialect.
#include "support.h"

enum { TAG_MEMBER = 0x0D, TAG_POINTER = 0x0F, TAG_STRING = 0x12, TAG_STRUCT = 0x13 };
enum { TAG_BASE = 0x24, TAG_IMPORTED_MODULE = 0x3A, LANG_OPENCL = 0x15, SP_DEFINITION = 8 };

#define FILE_TEXT "<\"a.cl\" in \"src\">"
#define INT_TEXT                                                                                   \
    "#llvm.di_basic_type<tag = DW_TAG_base_type, name = \"int\", sizeInBits = 32, encoding = "     \
    "DW_ATE_signed>"

static MlirAttribute di_file(void) {
    return mlirLLVMDIFileAttrGet(ctx, string("a.cl"), string("src"));
}

static MlirAttribute di_int(void) {
    return mlirLLVMDIBasicTypeAttrGet(ctx, TAG_BASE, string("int"), 32, MlirLLVMTypeEncodingSigned);
}

// Distinct attributes are new each time, so only the texts can be compared.
static void assert_reads_back(MlirAttribute attr) {
    char text[4096];
    (void)snprintf(text, sizeof text, "%s", TEXT(attr));
    assert_text(parse_attr(text), text);
}

TEST(types) {
    MlirType local = mlirLLVMPointerTypeGet(ctx, 3), array = mlirLLVMArrayTypeGet(local, 4);
    MlirType function = mlirLLVMFunctionTypeGet(mlirLLVMVoidTypeGet(ctx), TYPES(i8, array), true);
    assert_text(function, "!llvm.func<void (i8, array<4 x ptr<3>>, ...)>");
    assert_true(mlirTypeIsALLVMPointerType(local) && !mlirTypeIsALLVMPointerType(array));
    assert_int_equal(mlirLLVMPointerTypeGetAddressSpace(local), 3);
    assert_same(mlirLLVMArrayTypeGetElementType(array), local);
    assert_int_equal(mlirLLVMFunctionTypeGetNumInputs(function), 2);
    assert_same(mlirLLVMFunctionTypeGetInput(function, 1), array);
    assert_text(mlirLLVMFunctionTypeGetReturnType(function), "!llvm.void");
    assert_ref(mlirDialectGetNamespace(mlirTypeGetDialect(local)), "llvm");
    assert_ref(mlirDialectHandleGetNamespace(mlirGetDialectHandle__llvm__()), "llvm");
}

TEST(structs) {
    MlirType packed = mlirLLVMStructTypeLiteralGet(ctx, TYPES(i8, f32), true);
    assert_text(packed, "!llvm.struct<packed (i8, f32)>");
    assert_same(mlirLLVMStructTypeLiteralGetChecked(here, TYPES(i8, f32), true), packed);
    assert_true(mlirTypeIsALLVMStructType(packed) && !mlirTypeIsALLVMStructType(i8));
    assert_true(mlirLLVMStructTypeIsLiteral(packed) && mlirLLVMStructTypeIsPacked(packed));
    assert_int_equal(mlirLLVMStructTypeGetNumElementTypes(packed), 2);
    assert_same(mlirLLVMStructTypeGetElementType(packed, 1), f32);
    assert_failure(mlirLLVMStructTypeSetBody(packed, TYPES(i8, f32), true));

    MlirType node = mlirLLVMStructTypeIdentifiedGet(ctx, ref("node"));
    MlirType tail = mlirLLVMArrayTypeGet(node, 0);
    assert_true(mlirLLVMStructTypeIsOpaque(node) && !mlirLLVMStructTypeIsLiteral(node));
    assert_success(mlirLLVMStructTypeSetBody(node, TYPES(i8, tail), false));
    assert_success(mlirLLVMStructTypeSetBody(node, TYPES(i8, tail), false));
    assert_failure(mlirLLVMStructTypeSetBody(node, TYPES(i8, tail), true));
    assert_failure(mlirLLVMStructTypeSetBody(node, TYPES(i8, i8), false));
    assert_false(mlirLLVMStructTypeIsOpaque(node));
    assert_text(node, "!llvm.struct<\"node\", (i8, array<0 x struct<\"node\">>)>");
    assert_same(mlirLLVMStructTypeOpaqueGet(ctx, ref("node")), node);

    MlirType sealed = mlirLLVMStructTypeOpaqueGet(ctx, ref("node.1"));
    assert_failure(mlirLLVMStructTypeSetBody(sealed, EMPTY, false));
    MlirType renamed = mlirLLVMStructTypeIdentifiedNewGet(ctx, ref("node"), TYPES(i1), false);
    assert_ref(mlirLLVMStructTypeGetIdentifier(renamed), "node.2");
}

TEST(enumerations) {
    assert_text(mlirLLVMCConvAttrGet(ctx, MlirLLVMCConvSPIR_KERNEL), "#llvm.cconv<spir_kernelcc>");
    assert_text(mlirLLVMComdatAttrGet(ctx, MlirLLVMComdatLargest), "#llvm<comdat largest>");
    assert_text(mlirLLVMLinkageAttrGet(ctx, MlirLLVMLinkagePrivate), "#llvm.linkage<private>");
    assert_text(mlirLLVMLinkageAttrGet(ctx, MlirLLVMLinkageWeakODR), "#llvm.linkage<weak_odr>");
    assert_text(mlirLLVMDIFlagsAttrGet(ctx, 64), "64 : i32");
    assert_contains(TEXT(mlirLLVMDIBasicTypeAttrGet(ctx, TAG_BASE, string("c"), 64,
                                                    MlirLLVMTypeEncodingComplexFloat)),
                    "DW_ATE_complex_float");
}

TEST(debug_types) {
    assert_text(di_file(), "#llvm.di_file" FILE_TEXT);
    assert_text(di_int(), INT_TEXT);
    assert_text(
        mlirLLVMDISubroutineTypeAttrGet(ctx, 1, ATTRS(mlirLLVMDINullTypeAttrGet(ctx), di_int())),
        "#llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = "
        "#llvm.di_null_type, " INT_TEXT ">");
    MlirAttribute plus = mlirLLVMDIExpressionElemAttrGet(ctx, 0x23, LIST(uint64_t, 8));
    MlirAttribute expression = mlirLLVMDIExpressionAttrGet(ctx, ATTRS(plus));
    assert_text(expression, "#llvm.di_expression<[DW_OP_plus_uconst(8)]>");
    assert_text(mlirLLVMDIStringTypeAttrGet(ctx, TAG_STRING, string("s"), 80, 8, absent, expression,
                                            absent, MlirLLVMTypeEncodingASCII),
                "#llvm.di_string_type<tag = DW_TAG_string_type, name = \"s\", sizeInBits = 80, "
                "alignInBits = 8, "
                "stringLengthExp = <[DW_OP_plus_uconst(8)]>, encoding = DW_ATE_ASCII>");

    MlirAttribute id = distinct(), self = mlirLLVMDICompositeTypeAttrGetRecSelf(id);
    MlirAttribute link =
        mlirLLVMDIDerivedTypeAttrGet(ctx, TAG_POINTER, absent, self, 64, 0, 0, 0, absent);
    MlirAttribute next =
        mlirLLVMDIDerivedTypeAttrGet(ctx, TAG_MEMBER, string("next"), link, 64, 8, 128,
                                     MLIR_CAPI_DWARF_ADDRESS_SPACE_NULL, absent);
    MlirAttribute list = mlirLLVMDICompositeTypeAttrGet(
        ctx, id, false, TAG_STRUCT, string("list"), di_file(), 3, absent, absent, 3, 192, 64,
        ATTRS(next), absent, expression, absent, absent);
    assert_same(mlirLLVMDIDerivedTypeAttrGetBaseType(link), self);
    const char *text =
        "#llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, "
        "name = \"list\", file = " FILE_TEXT ", line = 3, flags = Public, sizeInBits = 192, "
        "alignInBits = 64, rank = <[DW_OP_plus_uconst(8)]>, "
        "elements = #llvm.di_derived_type<tag = DW_TAG_member, name = \"next\", baseType = "
        "#llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = "
        "#llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>, sizeInBits = 64, "
        "dwarfAddressSpace = 0>, sizeInBits = 64, alignInBits = 8, offsetInBits = 128>>";
    assert_text(list, text);
    assert_reads_back(list);
}

TEST(debug_scopes) {
    MlirAttribute file = di_file();
    MlirAttribute module = mlirLLVMDIModuleAttrGet(ctx, file, file, string("m"), string("-DN"),
                                                   string("inc"), string("notes"), 2, true);
    assert_contains(TEXT(module), "name = \"m\", configMacros = \"-DN\", includePath = \"inc\", "
                                  "apinotes = \"notes\", line = 2, isDecl = true>");
    assert_same(mlirLLVMDIModuleAttrGetScope(module), file);
    assert_text(mlirLLVMDILexicalBlockAttrGet(ctx, file, absent, 4, 5),
                "#llvm.di_lexical_block<scope = #llvm.di_file" FILE_TEXT ", line = 4, column = 5>");
    assert_contains(TEXT(mlirLLVMDILexicalBlockFileAttrGet(ctx, file, file, 6)),
                    ", file = " FILE_TEXT ", discriminator = 6>");
    assert_contains(
        TEXT(mlirLLVMDILocalVariableAttrGet(ctx, file, string("v"), file, 7, 1, 32, di_int(), 64)),
        "name = \"v\", file = " FILE_TEXT ", line = 7, arg = 1, alignInBits = 32, type = " INT_TEXT
        ", flags = Artificial>");
}

TEST(subprograms) {
    MlirAttribute file = di_file(), id = distinct(), self = mlirLLVMDISubprogramAttrGetRecSelf(id);
    MlirAttribute unit =
        mlirLLVMDICompileUnitAttrGet(ctx, distinct(), LANG_OPENCL, file, string("cc"), true,
                                     MlirLLVMDIEmissionKindFull, MlirLLVMDINameTableKindGNU);
    assert_text(
        unit, "#llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_OpenCL, file "
              "= " FILE_TEXT
              ", producer = \"cc\", isOptimized = true, emissionKind = Full, nameTableKind = GNU>");
    MlirAttribute import = mlirLLVMDIImportedEntityAttrGet(ctx, TAG_IMPORTED_MODULE, self, di_int(),
                                                           file, 9, string("i"), EMPTY);
    assert_contains(TEXT(import), "isRecSelf = true>, entity = " INT_TEXT ", file = " FILE_TEXT
                                  ", line = 9, name = \"i\">");
    MlirAttribute note = mlirLLVMDIAnnotationAttrGet(ctx, string("role"), string("hot"));
    assert_text(note, "#llvm.di_annotation<name = \"role\", value = \"hot\">");
    MlirAttribute type = mlirLLVMDISubroutineTypeAttrGet(ctx, 0, EMPTY);
    MlirAttribute f = mlirLLVMDISubprogramAttrGet(ctx, id, false, distinct(), unit, unit,
                                                  string("f"), string("_Z1f"), file, 10, 12,
                                                  SP_DEFINITION, type, ATTRS(import), ATTRS(note));
    assert_same(mlirLLVMDISubprogramAttrGetScope(f), unit);
    assert_same(mlirLLVMDISubprogramAttrGetCompileUnit(f), unit);
    assert_same(mlirLLVMDISubprogramAttrGetFile(f), file);
    assert_same(mlirLLVMDISubprogramAttrGetType(f), type);
    assert_int_equal(mlirLLVMDISubprogramAttrGetLine(f), 10);
    assert_int_equal(mlirLLVMDISubprogramAttrGetScopeLine(f), 12);
    assert_reads_back(f); // with both retained nodes and annotations, which MLIR 22 cannot
}

int test_llvm_dialect(void) {
    RUN_CASES(CASE(types), CASE(structs), CASE(enumerations), CASE(debug_types), CASE(debug_scopes),
              CASE(subprograms));
}
