// From LLVM IR to a module, and from a module to SPIR-V.
#include "support.h"

#include <spry/mlir.h>

static const char kernel[] = "target triple = \"spirv64-unknown-unknown\"\n"
                             "define spir_kernel void @k(ptr addrspace(1) %p, i7 %n) {\n"
                             "  %sum = add i7 %n, 5\n"
                             "  store i7 %sum, ptr addrspace(1) %p\n"
                             "  ret void\n"
                             "}\n";

static MlirModule read_llvm(const char *text) {
    MlirModule module;
    SpryStatus status = spry_module_from_llvm(ctx, "k.ll", text, strlen(text), &module);
    assert_int_equal(status, module.ptr ? SPRY_OK : SPRY_BAD_INPUT);
    return module;
}

static bool same_output(const SpryResult *a, const SpryResult *b) {
    return spry_result_size(a) == spry_result_size(b) &&
           !memcmp(spry_result_data(a), spry_result_data(b), spry_result_size(a));
}

TEST(compiling_leaves_the_module_unchanged) {
    MlirModule module = read_llvm(kernel);
    MlirOperation op = mlirModuleGetOperation(module);
    char before[4096];
    (void)snprintf(before, sizeof before, "%s", TEXT(op));
    assert_contains(before, "llvm.mlir.constant(5 : i7)");

    SpryResult *direct, *first, *changed;
    assert_int_equal(spry_compile(NULL, "k.ll", kernel, strlen(kernel), &direct), SPRY_OK);
    assert_int_equal(spry_compile_module(NULL, module, &first), SPRY_OK);
    assert_text(op, before);
    MlirAttribute six = mlirIntegerAttrGet(mlirIntegerTypeGet(ctx, 7), 6);
    mlirOperationSetAttributeByName(find(op, "llvm.mlir.constant"), ref("value"), six);
    assert_int_equal(spry_compile_module(NULL, module, &changed), SPRY_OK);
    mlirModuleDestroy(module);
    assert_true(same_output(first, direct) && !same_output(first, changed));
    spry_result_destroy(direct);
    spry_result_destroy(first);
    spry_result_destroy(changed);
}

static void keep_line(const SpryDiagnostic *diagnostic, void *line) {
    *(uint32_t *)line = spry_diagnostic_line(diagnostic);
}

TEST(failures) {
    assert_refused(read_llvm("define void @f() {\n  ret i32 0\n}").ptr, "");
    assert_contains(TEXT(last_error_location), "\"k.ll\":2:");
    assert_refused(read_llvm("module {}").ptr, "not LLVM IR");

    SpryResult *result;
    MlirModule module = read_llvm(kernel);
    assert_int_equal(spry_compile_module(NULL, (MlirModule){NULL}, &result), SPRY_BAD_ARGUMENT);
    MlirOperation store = find(mlirModuleGetOperation(module), "llvm.store");
    mlirOperationSetLocation(store, here);
    mlirOperationSetOperand(store, 1, mlirOperationGetOperand(store, 0));
    assert_refused(spry_compile_module(NULL, module, &result) != SPRY_BAD_INPUT || result, "");
    assert_same(last_error_location, here);

    uint32_t line = 0;
    SpryOptions *options = spry_options_create();
    spry_options_set_diagnostic_handler(options, keep_line, &line);
    assert_int_equal(spry_compile_module(options, module, &result), SPRY_BAD_INPUT);
    assert_int_equal(line, 3);
    spry_options_destroy(options);
}

int test_bridges(void) {
    RUN_CASES(CASE(compiling_leaves_the_module_unchanged), CASE(failures));
}
