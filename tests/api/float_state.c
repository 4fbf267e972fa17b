// The host's rounding mode and floating-point traps change nothing, and are left as they were.
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <spry/mlir.h>
#include <spry/spry.h>

#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// Inexact, too large, too small, and a signalling NaN.
static const char globals[] = "@a = addrspace(1) global double 0.3\n"
                              "@b = addrspace(1) global double 1.0e999\n"
                              "@c = addrspace(1) global double 1.0e-320\n"
                              "@d = addrspace(1) global float 0x7FF4000000000000\n";

typedef struct Log {
    char bytes[8192];
    size_t size;
} Log;

static void append(MlirStringRef text, void *user) {
    Log *log = user;
    assert_true(text.length <= sizeof log->bytes - log->size);
    memcpy(log->bytes + log->size, text.data, text.length);
    log->size += text.length;
}

static void compile(Log *log, SpryOutput output) {
    SpryOptions *options = spry_options_create();
    spry_options_set_output(options, output);
    SpryResult *result;
    assert_int_equal(spry_compile(options, "g", globals, strlen(globals), &result), SPRY_OK);
    append((MlirStringRef){spry_result_data(result), spry_result_size(result)}, log);
    spry_result_destroy(result);
    assert_int_equal(spry_compile(options, "g", "@a = oops", 9, &result), SPRY_BAD_INPUT);
    spry_options_destroy(options);
}

static void use_attribute(Log *log, MlirAttribute number) {
    double value = mlirFloatAttrGetValueDouble(number);
    append((MlirStringRef){(const char *)&value, sizeof value}, log);
    mlirAttributePrint(number, append, log);
}

static void use_everything(Log *log) {
    compile(log, SPRY_OUTPUT_SPIRV);
    compile(log, SPRY_OUTPUT_LLVM);
    compile(log, SPRY_OUTPUT_MLIR);
    MlirContext context = mlirContextCreate();
    MlirModule module;
    assert_int_equal(spry_module_from_llvm(context, "g", globals, strlen(globals), &module),
                     SPRY_OK);
    mlirOperationPrint(mlirModuleGetOperation(module), append, log);
    mlirModuleDestroy(module);
    static const char *const numbers[] = {"0.3 : f64", "0.3 : f8E4M3FN", "0x7FA00000 : f32",
                                          "0x3FFF5555555555555555555555555555 : f128",
                                          "0x7FFE0000000000000000000000000000 : f128"};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        use_attribute(log,
                      mlirAttributeParseGet(context, mlirStringRefCreateFromCString(numbers[i])));
    use_attribute(log, mlirFloatAttrDoubleGet(context, mlirFloat8E4M3FNTypeGet(context), 0.3));
    mlirContextDestroy(context);
}

static void state_changes_nothing(void **state) {
    (void)state;
    Log usual = {0};
    use_everything(&usual);
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        Log log = {0};
        feclearexcept(FE_ALL_EXCEPT);
        fesetround(modes[i]);
        feenableexcept(FE_ALL_EXCEPT);
        int traps = fegetexcept(); // some processors have none
        use_everything(&log);
        assert_int_equal(fegetexcept(), traps);
        assert_int_equal(fegetround(), modes[i]);
        assert_int_equal(fetestexcept(FE_ALL_EXCEPT), 0);
        fesetenv(FE_DFL_ENV);
        assert_int_equal(log.size, usual.size);
        assert_memory_equal(log.bytes, usual.bytes, usual.size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(state_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
