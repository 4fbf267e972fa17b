// The functions of spry.h, with right and wrong arguments.
#include <spry/spry.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const char kernel[] = "define spir_kernel void @k() {\n  ret void\n}\n";

typedef struct Seen {
    int count;
    SprySeverity severity;
    uint32_t line, column;
    char file[64], message[256], text[512];
} Seen;

static void remember(const SpryDiagnostic *diagnostic, void *user) {
    Seen *seen = user;
    seen->count++;
    seen->severity = spry_diagnostic_severity(diagnostic);
    seen->line = spry_diagnostic_line(diagnostic);
    seen->column = spry_diagnostic_column(diagnostic);
    snprintf(seen->file, sizeof seen->file, "%s", spry_diagnostic_file(diagnostic));
    snprintf(seen->message, sizeof seen->message, "%s", spry_diagnostic_message(diagnostic));
    snprintf(seen->text, sizeof seen->text, "%s", spry_diagnostic_text(diagnostic));
}

static void compiles_without_options(void **state) {
    (void)state;
    SpryResult *result;
    assert_int_equal(spry_compile(NULL, NULL, kernel, strlen(kernel), &result), SPRY_OK);
    assert_int_equal(spry_result_words(result)[0], 0x07230203);
    assert_int_equal(spry_result_words(result)[1], 0x00010000);
    assert_ptr_equal(spry_result_words(result), spry_result_data(result));
    assert_int_equal(spry_result_word_count(result) * 4, spry_result_size(result));
    spry_result_destroy(result);
    assert_string_equal(spry_version(), SPRY_VERSION);
}

static void text_is_terminated_and_has_no_words(void **state) {
    (void)state;
    SpryOptions *options = spry_options_create();
    assert_int_equal(spry_options_set_output(options, SPRY_OUTPUT_LLVM), SPRY_OK);
    SpryResult *result;
    assert_int_equal(spry_compile(options, "k.ll", kernel, strlen(kernel), &result), SPRY_OK);
    spry_options_destroy(options);
    assert_non_null(strstr(spry_result_data(result), "define spir_kernel void @k()"));
    assert_int_equal(strlen(spry_result_data(result)), spry_result_size(result));
    assert_null(spry_result_words(result));
    assert_int_equal(spry_result_word_count(result), 0);
    spry_result_destroy(result);
}

static void reports_through_the_handler(void **state) {
    (void)state;
    static const char bad[] = "define void @f() {\n\t%\"\xC3\xA9\" = fneg i32 1\n  ret void\n}";
    Seen seen = {0};
    SpryOptions *options = spry_options_create();
    spry_options_set_diagnostic_handler(options, remember, &seen);
    SpryResult *result = (SpryResult *)&seen;
    assert_int_equal(spry_compile(options, "bad.ll", bad, strlen(bad), &result), SPRY_BAD_INPUT);
    assert_null(result);
    assert_int_equal(seen.count, 1);
    assert_int_equal(seen.severity, SPRY_SEVERITY_ERROR);
    assert_string_equal(seen.file, "bad.ll");
    assert_int_equal(seen.line, 2);
    assert_int_equal(seen.column, 10);
    assert_string_equal(seen.message, "the operands of 'fneg' must be floats, not i32");
    assert_string_equal(seen.text,
                        "bad.ll:2:10: error: the operands of 'fneg' must be floats, not i32\n"
                        "\t%\"\xC3\xA9\" = fneg i32 1\n"
                        "\t       ^\n");
    spry_options_destroy(options);
}

typedef struct Printed {
    size_t count;
    char last[512];
} Printed;

static void keep(const char *text, void *user) {
    Printed *printed = user;
    printed->count++;
    snprintf(printed->last, sizeof printed->last, "%s", text);
}

static void prints_after_the_chosen_passes(void **state) {
    (void)state;
    Printed printed = {0};
    SpryOptions *options = spry_options_create();
    assert_int_equal(spry_options_print_after(options, "legalize_types", keep, &printed), SPRY_OK);
    assert_int_equal(spry_options_print_after(options, "guard_poison", keep, &printed), SPRY_OK);
    assert_int_equal(spry_options_set_verify_each(options, true), SPRY_OK);
    SpryResult *plain, *watched;
    assert_int_equal(spry_compile(NULL, "k", kernel, strlen(kernel), &plain), SPRY_OK);
    assert_int_equal(spry_compile(options, "k", kernel, strlen(kernel), &watched), SPRY_OK);
    assert_int_equal(printed.count, 2);
    assert_string_equal(printed.last, "; After legalize_types\n\n"
                                      "define spir_kernel void @k() {\nbb0:\n  ret void\n}\n");
    assert_int_equal(spry_result_size(watched), spry_result_size(plain));
    assert_memory_equal(spry_result_data(watched), spry_result_data(plain),
                        spry_result_size(plain));
    spry_result_destroy(plain);
    spry_result_destroy(watched);

    size_t count = 0;
    for (; spry_pass_name(count); count++)
        assert_int_equal(spry_options_print_after(options, spry_pass_name(count), keep, NULL),
                         SPRY_OK);
    assert_true(count > 2);
    spry_options_destroy(options);
}

static void refuses_bad_arguments(void **state) {
    (void)state;
    SpryOptions *options = spry_options_create();
    SpryResult *result;
    const SpryStatus statuses[] = {
        spry_compile(options, "k", kernel, strlen(kernel), NULL),
        spry_compile(options, "k", NULL, 1, &result),
        spry_options_set_output(options, (SpryOutput)3),
        spry_options_set_output(NULL, SPRY_OUTPUT_LLVM),
        spry_options_set_target_env(options, "vulkan1.0"),
        spry_options_set_target_env(options, NULL),
        spry_options_set_max_version(options, 1, 7),
        spry_options_allow_extension(options, "SPV_KHR_no_such_thing", true),
        spry_options_allow_extension(options, NULL, true),
        spry_options_set_debug_info(options, (SpryDebugInfo)4),
        spry_options_set_kernel_arg_types(NULL, true),
        spry_options_set_contraction(options, (SpryContraction)3),
        spry_options_set_fmuladd_as_mad(NULL, true),
        spry_options_set_diagnostic_handler(NULL, remember, NULL),
        spry_options_print_after(options, "no_such_pass", keep, NULL),
        spry_options_print_after(options, NULL, keep, NULL),
        spry_options_print_after(options, "all", NULL, NULL),
        spry_options_print_after(NULL, "all", keep, NULL),
        spry_options_set_verify_each(NULL, true),
        spry_options_add_intrinsics_file(options, NULL),
        spry_options_add_include_folder(NULL, "."),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], SPRY_BAD_ARGUMENT);
    assert_int_equal(spry_compile(options, "k", NULL, 0, &result), SPRY_BAD_INPUT);
    assert_null(spry_result_data(NULL));
    spry_options_destroy(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiles_without_options),
        cmocka_unit_test(text_is_terminated_and_has_no_words),
        cmocka_unit_test(reports_through_the_handler),
        cmocka_unit_test(prints_after_the_chosen_passes),
        cmocka_unit_test(refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
