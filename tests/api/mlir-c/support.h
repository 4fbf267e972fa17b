// What the tests of the MLIR C API share. Each test gets a fresh context.
#pragma once

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/LLVM.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((intptr_t)(sizeof(array) / sizeof((array)[0])))
// The count and array that the API takes.
#define LIST(T, ...) COUNT(((T[]){__VA_ARGS__})), ((T[]){__VA_ARGS__})
#define TYPES(...) LIST(MlirType, __VA_ARGS__)
#define ATTRS(...) LIST(MlirAttribute, __VA_ARGS__)
#define VALUES(...) LIST(MlirValue, __VA_ARGS__)
#define SHAPE(...) LIST(int64_t, __VA_ARGS__)
#define EMPTY 0, NULL
#define DYNAMIC INT64_MIN

extern MlirContext ctx;
extern MlirType i1, i8, i32, i64, f32, ptr;
extern MlirLocation here; // "test.c":3:7
extern const MlirAttribute absent;
// The errors since the last check, and the last one's text and location. A test must leave none.
extern int error_count;
extern char last_error[1024];
extern MlirLocation last_error_location;

int set_up(void **state);
int tear_down(void **state);
#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define RUN_CASES(...)                                                                             \
    const struct CMUnitTest cases[] = {__VA_ARGS__};                                               \
    return cmocka_run_group_tests_name(__func__, cases, NULL, NULL)

MlirStringRef ref(const char *text);
MlirAttribute string(const char *text);
MlirNamedAttribute named(const char *name, MlirAttribute value);
MlirAttribute distinct(void);
MlirType parse_type(const char *text);
MlirAttribute parse_attr(const char *text);
MlirOperation parse_module(const char *text);
// The first operation of this name, in pre-order.
MlirOperation find(MlirOperation root, const char *name);

// A callback that gathers text, and what it has gathered since the last call.
void gather(MlirStringRef piece, void *unused);
const char *gathered(void);

// clang-format off
#define TEXT(handle)                                                                               \
    (_Generic((handle), MlirType: mlirTypePrint, MlirAttribute: mlirAttributePrint,                \
        MlirLocation: mlirLocationPrint, MlirAffineExpr: mlirAffineExprPrint,                      \
        MlirAffineMap: mlirAffineMapPrint, MlirOperation: mlirOperationPrint,                      \
        MlirBlock: mlirBlockPrint, MlirValue: mlirValuePrint)(handle, gather, NULL), gathered())
// clang-format on
#define assert_text(handle, expected) assert_string_equal(TEXT(handle), expected)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_ref(actual, expected)                                                               \
    assert_string_equal((gather(actual, NULL), gathered()), expected)
#define assert_same(a, b) assert_ptr_equal((a).ptr, (b).ptr)
#define assert_success(result) assert_true(mlirLogicalResultIsSuccess(result))
#define assert_failure(result) assert_true(mlirLogicalResultIsFailure(result))
// The expression gives zero, and an error that has this part.
#define assert_refused(expression, part) check_refused(!(expression), part, __FILE__, __LINE__)
#define assert_reported(statement, part)                                                           \
    check_refused(((statement), true), part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);
void check_refused(bool is_zero, const char *part, const char *file, int line);

int test_builtin_types(void);
int test_builtin_attrs(void);
int test_affine(void);
int test_llvm_dialect(void);
int test_dialects(void);
int test_operations(void);
int test_mistakes(void);
int test_threads(void);
int test_bridges(void);
