// Each function of spry/intrinsics.h, used rightly and wrongly.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/LLVM.h>
#include <spry/intrinsics.h>
#include <spry/mlir.h>
#include <stdio.h>
#include <string.h>

#define ID(name) SPRY_INTRINSIC_##name
#define TYPES(...)                                                                                 \
    (sizeof((MlirType[]){__VA_ARGS__}) / sizeof(MlirType)), ((MlirType[]){__VA_ARGS__})
#define NO_TYPE ((MlirType){NULL})

typedef struct Buffer {
    char text[2048];
} Buffer;

static MlirContext ctx;
static MlirModule module;
static Buffer reported, printed;

static MlirStringRef ref(const char *text) {
    return mlirStringRefCreateFromCString(text);
}

static void append(MlirStringRef part, void *buffer) {
    char *text = ((Buffer *)buffer)->text;
    size_t used = strlen(text);
    (void)snprintf(text + used, sizeof(Buffer) - used, "%.*s", (int)part.length, part.data);
}

static MlirLogicalResult record(MlirDiagnostic diagnostic, void *buffer) {
    mlirDiagnosticPrint(diagnostic, append, buffer);
    return mlirLogicalResultSuccess();
}

static void assert_reported(const char *part) {
    if (!strstr(reported.text, part))
        fail_msg("'%s' is not in '%s'", part, reported.text);
    reported.text[0] = '\0';
}

#define assert_mistake(failed, part) (assert_true(failed), assert_reported(part))

static MlirType type(const char *text) {
    MlirType parsed = mlirTypeParseGet(ctx, ref(text));
    assert_non_null(parsed.ptr);
    return parsed;
}

static const char *show(MlirAttribute attribute) {
    printed.text[0] = '\0';
    mlirAttributePrint(attribute, append, &printed);
    return printed.text;
}

static const char *name_of(MlirOperation function) {
    return mlirStringAttrGetValue(mlirOperationGetAttributeByName(function, ref("sym_name"))).data;
}

static MlirOperation parse_module(const char *text) {
    mlirModuleDestroy(module);
    module = mlirModuleCreateParse(ctx, ref(text));
    assert_non_null(module.ptr);
    return mlirBlockGetFirstOperation(mlirModuleGetBody(module));
}

static bool load(const char *text) {
    return mlirLogicalResultIsSuccess(
        spry_intrinsics_load_text(ctx, ref("mine.td"), ref(text), 0, NULL));
}

static int open_context(void **state) {
    (void)state;
    ctx = mlirContextCreate();
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), ctx);
    mlirContextAttachDiagnosticHandler(ctx, record, &reported, NULL);
    module = mlirModuleCreateEmpty(mlirLocationUnknownGet(ctx));
    reported.text[0] = '\0';
    return 0;
}

// Anything reported that no test expected is a failure.
static int close_context(void **state) {
    (void)state;
    mlirModuleDestroy(module);
    mlirContextDestroy(ctx);
    assert_string_equal(reported.text, "");
    return 0;
}

static void lookup(void **state) {
    (void)state;
    assert_int_equal(spry_intrinsic_lookup(ctx, ref("llvm.trap")), ID(trap));
    assert_int_equal(spry_intrinsic_lookup(ctx, ref("llvm.memcpy.p0.p1.i64")), ID(memcpy));
    assert_int_equal(spry_intrinsic_lookup(ctx, ref("llvm.memcpy.inline.p0")), ID(memcpy_inline));
    assert_int_equal(spry_intrinsic_lookup(ctx, (MlirStringRef){"llvm.exp2", 8}), ID(exp));
    const char *unknown[] = {"", "llvm.", "trap", "llvm.trap.i32", "llvm.sqrtf", "llvm.vector"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        assert_int_equal(spry_intrinsic_lookup(ctx, ref(unknown[i])), ID(NONE));
    assert_int_equal(spry_intrinsic_count(ctx), ID(COUNT));

    assert_int_equal(spry_intrinsic_for_clang_builtin(ctx, ref("x86"), ref("__builtin_trap")),
                     ID(trap));
    MlirStringRef ballot = ref("__builtin_spirv_subgroup_ballot");
    assert_int_equal(spry_intrinsic_for_clang_builtin(ctx, ref("spv"), ballot),
                     ID(spv_wave_ballot));
    assert_int_equal(spry_intrinsic_for_clang_builtin(ctx, ref("x86"), ballot), ID(NONE));
    assert_int_equal(spry_intrinsic_for_ms_builtin(ctx, ref("spv"), ballot), ID(NONE));

    assert_int_equal(spry_intrinsic_interleave(ctx, 2), ID(vector_interleave2));
    assert_int_equal(spry_intrinsic_deinterleave(ctx, 8), ID(vector_deinterleave8));
    assert_mistake(!spry_intrinsic_interleave(ctx, 9), "from 2 to 8");
    assert_mistake(!spry_intrinsic_deinterleave(ctx, 1), "from 2 to 8");
    assert_mistake(!spry_intrinsic_lookup(ctx, (MlirStringRef){NULL, 3}), "null");
}

static void names(void **state) {
    (void)state;
    assert_string_equal(spry_intrinsic_name(ctx, ID(clear_cache)).data, "llvm.clear_cache");
    assert_string_equal(spry_intrinsic_base_name(ctx, ID(ssa_copy)).data, "llvm.ssa.copy");
    MlirType floats = type("vector<[4]xf32>"), i32 = type("i32");
    assert_string_equal(
        spry_intrinsic_name_no_unnamed_types(ctx, ID(powi), TYPES(floats, i32)).data,
        "llvm.powi.nxv4f32.i32");
    MlirType nested = type("!llvm.struct<(array<2 x ptr<3>>, struct<\"s\", (i8)>)>");
    assert_string_equal(
        spry_intrinsic_overloaded_name(module, ID(ssa_copy), 1, &nested, NO_TYPE).data,
        "llvm.ssa.copy.sl_a2p3s_sss");

    assert_mistake(!spry_intrinsic_name(ctx, ID(sqrt)).length, "is overloaded");
    assert_mistake(!spry_intrinsic_base_name(ctx, ID(NONE)).length, "no intrinsic with the ID 0");
    assert_mistake(!spry_intrinsic_base_name(ctx, ID(COUNT)).length, "no intrinsic with the ID");
    assert_mistake(
        !spry_intrinsic_overloaded_name(module, ID(sqrt), 1, &floats, type("!llvm.func<void ()>"))
             .length,
        "the function type is not");
}

static void unnamed_types(void **state) {
    (void)state;
    MlirType first = mlirLLVMStructTypeIdentifiedGet(ctx, ref(""));
    MlirType second = mlirLLVMStructTypeIdentifiedGet(ctx, ref(""));
    MlirOperation one = spry_intrinsic_get_or_insert_declaration(module, ID(ssa_copy), 1, &first);
    MlirOperation two = spry_intrinsic_get_or_insert_declaration(module, ID(ssa_copy), 1, &second);
    assert_string_equal(name_of(one), "llvm.ssa.copy.s_s.0");
    assert_string_equal(name_of(two), "llvm.ssa.copy.s_s.1");
    MlirType function = spry_intrinsic_type(ctx, ID(ssa_copy), 1, &second);
    assert_string_equal(
        spry_intrinsic_overloaded_name(module, ID(ssa_copy), 1, &second, function).data,
        "llvm.ssa.copy.s_s.1");
    assert_mistake(!spry_intrinsic_name_no_unnamed_types(ctx, ID(ssa_copy), 1, &first).length,
                   "has no name");
}

static void predicates(void **state) {
    (void)state;
    assert_true(spry_intrinsic_is_overloaded(ctx, ID(sqrt)));
    assert_false(spry_intrinsic_is_overloaded(ctx, ID(trap)));
    assert_int_equal(spry_intrinsic_overload_count(ctx, ID(masked_gather)), 2);
    assert_true(spry_intrinsic_is_target(ctx, ID(spv_thread_id)));
    assert_false(spry_intrinsic_is_target(ctx, ID(pdep)));
    assert_false(spry_intrinsic_is_target(ctx, ID(NONE)));
    assert_true(spry_intrinsic_is_constrained_fp(ctx, ID(experimental_constrained_fcmp)));
    assert_false(spry_intrinsic_is_constrained_fp(ctx, ID(fptrunc_round)));
    assert_true(spry_intrinsic_has_rounding_mode_operand(ctx, ID(experimental_constrained_fadd)));
    assert_false(spry_intrinsic_has_rounding_mode_operand(ctx, ID(experimental_constrained_fcmp)));
    assert_mistake(!spry_intrinsic_is_overloaded(ctx, 99999), "no intrinsic with the ID 99999");
    assert_mistake(!spry_intrinsic_is_target(ctx, 99999), "no intrinsic");
    assert_mistake(!spry_intrinsic_is_constrained_fp(ctx, 99999), "no intrinsic");
    assert_mistake(!spry_intrinsic_has_rounding_mode_operand(ctx, 99999), "no intrinsic");
    assert_mistake(!spry_intrinsic_overload_count(ctx, 99999), "no intrinsic");
}

static void types_and_attributes(void **state) {
    (void)state;
    MlirType i8 = type("i8"), f32 = type("f32"), lanes = type("vector<3xi8>");
    assert_ptr_equal(
        spry_intrinsic_type(ctx, ID(sadd_with_overflow), 1, &lanes).ptr,
        type("!llvm.func<struct<(vector<3xi8>, vector<3xi1>)> (vector<3xi8>, vector<3xi8>)>").ptr);
    assert_ptr_equal(spry_intrinsic_type(ctx, ID(fake_use), 0, NULL).ptr,
                     type("!llvm.func<void (...)>").ptr);
    assert_mistake(!spry_intrinsic_type(ctx, ID(sqrt), 0, NULL).ptr, "takes 1 overloaded type");
    assert_mistake(!spry_intrinsic_type(ctx, ID(trap), 1, &i8).ptr, "takes 0 overloaded types");
    assert_mistake(!spry_intrinsic_type(ctx, ID(sqrt), 1, &i8).ptr, "cannot be overloaded on i8");
    assert_mistake(!spry_intrinsic_type(ctx, ID(vector_interleave2), 1, &lanes).ptr, "cannot be");
    assert_mistake(!spry_intrinsic_type(ctx, ID(ssa_copy), TYPES(type("!llvm.void"))).ptr,
                   "cannot");
    assert_mistake(!spry_intrinsic_type(ctx, ID(ctpop), TYPES(type("index"))).ptr, "LLVM IR");
    assert_mistake(!spry_intrinsic_type(ctx, ID(sqrt), TYPES(NO_TYPE)).ptr, "null");
    assert_mistake(!spry_intrinsic_type(ctx, ID(sqrt), -1, &f32).ptr, "out of range");

    assert_string_equal(show(spry_intrinsic_function_attributes(ctx, ID(trap))),
                        "{cold, memory = 8 : i64, noreturn, nounwind}");
    MlirType compare = spry_intrinsic_type(ctx, ID(scmp), TYPES(i8, i8));
    MlirAttribute list = spry_intrinsic_attributes(ctx, ID(scmp), compare);
    assert_int_equal(mlirArrayAttrGetNumElements(list), 4);
    assert_string_equal(show(mlirArrayAttrGetElement(list, 1)), "{range = [-1 : i8, 2 : i8]}");
    assert_string_equal(show(mlirArrayAttrGetElement(list, 3)), "{}");
    assert_mistake(!spry_intrinsic_attributes(ctx, ID(sqrt), compare).ptr, "is T0 (T0)");
    assert_mistake(!spry_intrinsic_attributes(ctx, ID(sqrt), f32).ptr, "func");
    assert_mistake(!spry_intrinsic_function_attributes(ctx, ID(NONE)).ptr, "no intrinsic");
}

static void declarations(void **state) {
    (void)state;
    MlirType f32 = type("f32");
    assert_null(spry_intrinsic_declaration_if_exists(module, ID(trap)).ptr);
    assert_null(
        spry_intrinsic_overloaded_declaration_if_exists(module, ID(sqrt), 1, &f32, NO_TYPE).ptr);
    MlirOperation trap = spry_intrinsic_get_or_insert_declaration(module, ID(trap), 0, NULL);
    MlirOperation root = spry_intrinsic_get_or_insert_declaration(module, ID(sqrt), 1, &f32);
    assert_string_equal(name_of(root), "llvm.sqrt.f32");
    assert_non_null(mlirOperationGetAttributeByName(root, ref("will_return")).ptr);
    assert_null(mlirOperationGetAttributeByName(trap, ref("will_return")).ptr);
    assert_ptr_equal(spry_intrinsic_get_or_insert_declaration(module, ID(sqrt), 1, &f32).ptr,
                     root.ptr);
    assert_ptr_equal(spry_intrinsic_declaration_if_exists(module, ID(trap)).ptr, trap.ptr);
    assert_ptr_equal(
        spry_intrinsic_overloaded_declaration_if_exists(module, ID(sqrt), 1, &f32, NO_TYPE).ptr,
        root.ptr);
    assert_true(mlirOperationVerify(mlirModuleGetOperation(module)));

    assert_mistake(!spry_intrinsic_declaration_if_exists(module, ID(sqrt)).ptr, "is overloaded");
    assert_mistake(!spry_intrinsic_get_or_insert_declaration(module, ID(sqrt), 0, NULL).ptr,
                   "takes 1");
    assert_mistake(
        !spry_intrinsic_overloaded_declaration_if_exists(module, ID(sqrt), 1, &f32, f32).ptr,
        "the function type is not");
}

static void remangling(void **state) {
    (void)state;
    MlirOperation old = parse_module("llvm.func spir_funccc @llvm.ctpop.old(i8) -> i8\n"
                                     "llvm.func @llvm.ctpop.i8(i16) -> i16\n"
                                     "llvm.func @llvm.ctpop.f32(f32) -> f32\n"
                                     "llvm.func @user(%x: i16) {\n"
                                     "  %y = llvm.call @llvm.ctpop.i8(%x) : (i16) -> i16\n"
                                     "  llvm.return\n"
                                     "}");
    MlirOperation in_the_way = mlirOperationGetNextInBlock(old);
    MlirOperation right = spry_intrinsic_remangle(old);
    assert_string_equal(name_of(right), "llvm.ctpop.i8");
    assert_string_equal(name_of(old), "llvm.ctpop.old");
    assert_string_equal(name_of(in_the_way), "llvm.ctpop.i8.renamed");
    assert_string_equal(show(mlirOperationGetAttributeByName(right, ref("CConv"))),
                        "#llvm.cconv<spir_funccc>");
    assert_true(mlirOperationVerify(mlirModuleGetOperation(module)));
    assert_ptr_equal(spry_intrinsic_remangle(old).ptr, right.ptr);
    assert_null(spry_intrinsic_remangle(right).ptr);
    assert_null(spry_intrinsic_remangle(mlirOperationGetNextInBlock(in_the_way)).ptr);

    assert_mistake(!spry_intrinsic_remangle(mlirModuleGetOperation(module)).ptr, "llvm.func");
    mlirOperationRemoveFromParent(old);
    assert_mistake(!spry_intrinsic_remangle(old).ptr, "in no module");
    mlirOperationDestroy(old);
}

static void descriptors(void **state) {
    (void)state;
    assert_true(load("def int_all : Intrinsic<[llvm_token_ty, llvm_metadata_ty],"
                     "[llvm_x86mmx_ty, llvm_half_ty, llvm_bfloat_ty, llvm_float_ty, llvm_double_ty,"
                     " llvm_f128_ty, llvm_nxv4i16_ty, LLVMQualPointerType<5>, llvm_any_ty,"
                     " LLVMVectorOfAnyPointersToElt<1>, llvm_anyvector_ty, LLVMExtendedType<1>,"
                     " LLVMTruncatedType<1>, LLVMOneNthElementsVectorType<1, 3>,"
                     " LLVMScalarOrSameVectorWidth<1, LLVMVectorElementType<1>>,"
                     " LLVMSubdivide2VectorType<1>, LLVMSubdivide4VectorType<1>,"
                     " LLVMVectorOfBitcastsToInt<1>, llvm_x86amx_ty, llvm_ppcf128_ty,"
                     " llvm_aarch64_svcount_ty, LLVMPointerTo<0>, LLVMVectorOfPointersToElt<1>,"
                     " llvm_vararg_ty]>;"));
    SpryDescriptor all[40], of_kind[40];
    intptr_t count = spry_intrinsic_descriptors(ctx, ID(COUNT), 40, all);
    assert_int_equal(spry_intrinsic_descriptors(ctx, ID(COUNT), 0, NULL), count);
    count += spry_intrinsic_descriptors(ctx, ID(trap), 1, all + count);
    uint32_t kinds = 0;
    for (intptr_t i = 0; i < count; i++) {
        kinds |= 1U << all[i].kind;
        of_kind[all[i].kind] = all[i];
    }
    assert_int_equal(kinds, (2U << SPRY_DESCRIPTOR_VEC_OF_PTRS_TO_ELT) - 1);

#define OF(kind) ctx, of_kind[SPRY_DESCRIPTOR_##kind]
    assert_int_equal(spry_descriptor_integer_width(OF(INTEGER)), 16);
    assert_int_equal(spry_descriptor_float_width(OF(DOUBLE)), 64);
    assert_int_equal(spry_descriptor_address_space(OF(POINTER)), 5);
    assert_int_equal(spry_descriptor_struct_elements(OF(STRUCT)), 2);
    assert_int_equal(spry_descriptor_vector_width(OF(VECTOR)), 4);
    assert_true(of_kind[SPRY_DESCRIPTOR_VECTOR].is_scalable);
    assert_int_equal(spry_descriptor_argument_number(OF(ARGUMENT)), 2);
    assert_int_equal(spry_descriptor_argument_kind(OF(ARGUMENT)), SPRY_ARGUMENT_ANY_VECTOR);
    assert_int_equal(spry_descriptor_argument_kind(OF(TRUNC_ARGUMENT)), SPRY_ARGUMENT_MATCH_TYPE);
    assert_int_equal(spry_descriptor_overload_arg_number(OF(VEC_OF_ANY_PTRS_TO_ELT)), 1);
    assert_int_equal(spry_descriptor_ref_arg_number(OF(VEC_OF_ANY_PTRS_TO_ELT)), 2);
    assert_int_equal(spry_descriptor_vector_divisor(OF(ONE_NTH_ELTS_VEC_ARGUMENT)), 3);

    int64_t (*const accessors[])(MlirContext, SpryDescriptor) = {
        spry_descriptor_integer_width,  spry_descriptor_float_width,
        spry_descriptor_address_space,  spry_descriptor_struct_elements,
        spry_descriptor_vector_width,   spry_descriptor_argument_number,
        spry_descriptor_argument_kind,  spry_descriptor_overload_arg_number,
        spry_descriptor_vector_divisor, spry_descriptor_ref_arg_number};
    for (size_t i = 0; i < sizeof accessors / sizeof *accessors; i++)
        assert_mistake(accessors[i](OF(TOKEN)) == -1, "has no such number");
    assert_mistake(!spry_intrinsic_descriptors(ctx, ID(trap), 1, NULL), "null");
}

static SpryMatchResult match(const char *function, SpryDescriptorList list) {
    return spry_intrinsic_match_signature(type(function), &list, NULL);
}

static void matching(void **state) {
    (void)state;
    // half of T0 (T0, <2 x i8>, ...)
    SpryDescriptor own[] = {
        spry_descriptor_get_pair(SPRY_DESCRIPTOR_ONE_NTH_ELTS_VEC_ARGUMENT, 2, 0),
        spry_descriptor_get(SPRY_DESCRIPTOR_ARGUMENT, SPRY_ARGUMENT_ANY_VECTOR),
        spry_descriptor_get_vector(2, false), spry_descriptor_get(SPRY_DESCRIPTOR_INTEGER, 8),
        spry_descriptor_get(SPRY_DESCRIPTOR_VAR_ARG, 0)};
    SpryDescriptorList whole = {own, 5}, list = whole;
    SpryOverloadTypes found;
    MlirType fits = type("!llvm.func<vector<2xf32> (vector<4xf32>, vector<2xi8>, ...)>");
    assert_int_equal(spry_intrinsic_match_signature(fits, &list, &found), SPRY_MATCH);
    assert_int_equal(found.count, 1);
    assert_ptr_equal(found.types[0].ptr, type("vector<4xf32>").ptr);
    SpryDescriptorList rest = list;
    assert_true(mlirLogicalResultIsFailure(spry_intrinsic_match_vararg(ctx, false, &rest)));
    assert_true(mlirLogicalResultIsSuccess(spry_intrinsic_match_vararg(ctx, true, &list)));
    assert_true(mlirLogicalResultIsFailure(spry_intrinsic_match_vararg(ctx, true, &list)));
    assert_true(mlirLogicalResultIsSuccess(spry_intrinsic_match_vararg(ctx, false, &list)));

    assert_int_equal(match("!llvm.func<f32 (vector<4xf32>, vector<2xi8>)>", whole),
                     SPRY_NO_MATCH_RET);
    assert_int_equal(match("!llvm.func<f32 (vector<4xf32>, i8)>", whole), SPRY_NO_MATCH_ARG);
    assert_int_equal(match("!llvm.func<f32 (f32)>", whole), SPRY_NO_MATCH_ARG);
    assert_int_equal(match("!llvm.func<f32 ()>", (SpryDescriptorList){NULL, 0}), SPRY_NO_MATCH_RET);
    own[0].kind = (SpryDescriptorKind)31;
    assert_mistake(match("!llvm.func<f32 ()>", whole) == SPRY_MATCH_MISTAKE, "of kind 31");
    assert_mistake(match("f32", whole) == SPRY_MATCH_MISTAKE, "func");
    assert_mistake(mlirLogicalResultIsFailure(spry_intrinsic_match_vararg(ctx, true, NULL)),
                   "null");
}

static void signatures(void **state) {
    (void)state;
    SpryOverloadTypes found;
    MlirType gather =
        type("!llvm.func<vector<2xi8> (vector<2x!llvm.ptr<1>>, vector<2xi1>, vector<2xi8>)>");
    assert_true(spry_intrinsic_signature(ID(masked_gather), gather, &found));
    assert_int_equal(found.count, 2);
    assert_ptr_equal(found.types[1].ptr, type("vector<2x!llvm.ptr<1>>").ptr);
    assert_false(spry_intrinsic_signature(ID(masked_load), gather, &found));
    assert_false(spry_intrinsic_signature(ID(NONE), gather, NULL));
    assert_false(spry_intrinsic_signature(ID(trap), type("!llvm.func<void (...)>"), NULL));
    assert_mistake(!spry_intrinsic_signature(99999, gather, NULL), "no intrinsic");

    MlirOperation function = parse_module("llvm.func @llvm.ldexp(f64, i16) -> f64\nllvm.func @f()");
    assert_true(spry_intrinsic_function_signature(function, &found));
    assert_ptr_equal(found.types[1].ptr, type("i16").ptr);
    assert_false(spry_intrinsic_function_signature(mlirOperationGetNextInBlock(function), &found));
    assert_mistake(!spry_intrinsic_function_signature(mlirModuleGetOperation(module), NULL),
                   "llvm.func");
}

static void loading(void **state) {
    (void)state;
    assert_mistake(!load("def int_fine : Intrinsic<[]>; def int_bad : Nothing;"), "no class");
    assert_int_equal(spry_intrinsic_count(ctx), ID(COUNT));

    const char *text =
        "let TargetPrefix = \"my\" in def int_my_op : GCCBuiltin<\"g\">,"
        "MSBuiltin<\"m\">, Intrinsic<[], [llvm_ptr_ty], [IntrConvergent, NoCapture<0>]>;";
    assert_true(load(text) && load(text));
    SpryIntrinsic id = spry_intrinsic_lookup(ctx, ref("llvm.my.op"));
    assert_int_equal(id, ID(COUNT));
    assert_true(spry_intrinsic_is_target(ctx, id));
    assert_int_equal(spry_intrinsic_for_clang_builtin(ctx, ref("my"), ref("g")), id);
    assert_int_equal(spry_intrinsic_for_ms_builtin(ctx, ref("my"), ref("m")), id);
    assert_string_equal(
        show(spry_intrinsic_attributes(ctx, id, spry_intrinsic_type(ctx, id, 0, NULL))),
        "[{convergent, nounwind}, {}, {captures = 0 : i64}]");
    assert_mistake(load("def int_trap : Intrinsic<[llvm_i1_ty]>;"), "already defined");

    MlirStringRef legacy = ref(SOURCE_DIR "/src/intrinsics/td/Legacy.td");
    assert_true(mlirLogicalResultIsSuccess(spry_intrinsics_load_file(ctx, legacy, 0, NULL)));
    assert_int_equal(spry_intrinsic_lookup(ctx, ref("llvm.uabsdiff.v4i8")), id + 2);
    assert_int_equal(spry_intrinsic_lookup(ctx, ref("llvm.my.op")), id);
    assert_mistake(
        mlirLogicalResultIsFailure(spry_intrinsics_load_file(ctx, ref("no.td"), 0, NULL)),
        "cannot read 'no.td'");

    MlirContext other = mlirContextCreate();
    assert_int_equal(spry_intrinsic_lookup(other, ref("llvm.my.op")), ID(NONE));
    mlirContextDestroy(other);
}

// What a context has loaded is known when its modules are compiled.
static void compiling(void **state) {
    (void)state;
    parse_module("llvm.func spir_kernelcc @k(%p: !llvm.ptr<1>, %x: i32) {\n"
                 "  %y = llvm.call_intrinsic \"llvm.ones\"(%x) : (i32) -> i32\n"
                 "  llvm.store %y, %p : i32, !llvm.ptr<1>\n"
                 "  llvm.return\n"
                 "}");
    SpryResult *result;
    assert_mistake(spry_compile_module(NULL, module, &result) != SPRY_OK, "llvm.ones");
    assert_true(load("def int_ones : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>]>,"
                     "LowersTo<\"__spirv_BitCount\">;"));
    assert_int_equal(spry_compile_module(NULL, module, &result), SPRY_OK);
    const uint32_t bit_count = 4 << 16 | 205;
    assert_non_null(
        memmem(spry_result_data(result), spry_result_size(result), &bit_count, sizeof bit_count));
    spry_result_destroy(result);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lookup),       TEST(names),      TEST(unnamed_types), TEST(predicates),
        TEST(declarations), TEST(remangling), TEST(descriptors),   TEST(types_and_attributes),
        TEST(matching),     TEST(signatures), TEST(loading),       TEST(compiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
