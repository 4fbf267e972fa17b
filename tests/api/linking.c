// Entries, several inputs and libraries through spry.h.
#include <spry/spry.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char first[] = "declare void @g()\ndefine void @f() { call void @g() ret void }";
static const char second[] = "declare void @h()\ndefine void @g() { call void @h() ret void }";
static const char library[] = "llvm.func @h() { llvm.return }";
static const SpryInput inputs[] = {{"first", first, sizeof first - 1},
                                   {"second", second, sizeof second - 1}};

enum { TEXT_SIZE = 512 };

static void remember(const SpryDiagnostic *diagnostic, void *text) {
    snprintf(text, TEXT_SIZE, "%s:%u: %s", spry_diagnostic_file(diagnostic),
             spry_diagnostic_line(diagnostic), spry_diagnostic_message(diagnostic));
}

static void a_library_completes_the_program(void **state) {
    (void)state;
    char text[TEXT_SIZE] = "";
    SpryOptions *options = spry_options_create();
    spry_options_set_diagnostic_handler(options, remember, text);
    assert_int_equal(spry_options_add_entry(options, "f"), SPRY_OK);
    SpryResult *result;
    assert_int_equal(spry_compile_inputs(options, inputs, 2, &result), SPRY_BAD_INPUT);
    assert_string_equal(text, "second:2: 'h' has no definition");
    assert_int_equal(spry_options_add_library(options, NULL, library, strlen(library)), SPRY_OK);
    assert_int_equal(spry_compile_inputs(options, inputs, 2, &result), SPRY_OK);
    spry_result_destroy(result);
    spry_options_destroy(options);
}

typedef struct Memory {
    size_t held;
    unsigned allowed;
} Memory;

static void *ration(void *user, void *block, size_t old_size, size_t new_size) {
    Memory *memory = user;
    if (new_size && !memory->allowed)
        return NULL;
    memory->held += new_size - old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    memory->allowed--;
    return realloc(block, new_size);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    SpryStatus status = SPRY_OUT_OF_MEMORY;
    for (unsigned allowed = 1; status == SPRY_OUT_OF_MEMORY; allowed++) {
        Memory memory = {0, allowed};
        SpryOptions *options = spry_options_create_with_allocator(ration, &memory);
        SpryResult *result = NULL;
        status = spry_options_add_entry(options, "f");
        if (status == SPRY_OK)
            status = spry_options_add_library(options, "l", library, strlen(library));
        if (status == SPRY_OK)
            status = spry_compile_inputs(options, inputs, 2, &result);
        spry_result_destroy(result);
        spry_options_destroy(options);
        assert_int_equal(memory.held, 0);
    }
    assert_int_equal(status, SPRY_OK);
}

static void refuses_bad_arguments(void **state) {
    (void)state;
    SpryOptions *options = spry_options_create();
    SpryResult *result;
    assert_int_equal(spry_options_add_entry(options, ""), SPRY_BAD_ARGUMENT);
    assert_int_equal(spry_options_add_library(options, "l", NULL, 1), SPRY_BAD_ARGUMENT);
    assert_int_equal(spry_compile_inputs(options, inputs, 0, &result), SPRY_BAD_ARGUMENT);
    assert_int_equal(spry_compile_inputs(options, NULL, 1, &result), SPRY_BAD_ARGUMENT);
    spry_options_destroy(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_completes_the_program),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
