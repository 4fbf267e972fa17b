// Runs the tests of the MLIR C API, and holds their fixture.
#include "support.h"

MlirContext ctx;
MlirType i1, i8, i32, i64, f32, ptr;
MlirLocation here;
const MlirAttribute absent = {NULL};
int error_count;
char last_error[1024];
MlirLocation last_error_location;

static char text[1 << 16];
static size_t text_length;

void gather(MlirStringRef piece, void *unused) {
    (void)unused;
    assert_true(piece.length < sizeof text - text_length);
    if (piece.length)
        memcpy(text + text_length, piece.data, piece.length);
    text_length += piece.length;
}

const char *gathered(void) {
    text[text_length] = '\0';
    text_length = 0;
    return text;
}

static void keep_error(MlirStringRef piece, void *unused) {
    (void)unused;
    size_t used = strlen(last_error);
    (void)snprintf(last_error + used, sizeof last_error - used, "%.*s", (int)piece.length,
                   piece.data);
}

static MlirLogicalResult note_error(MlirDiagnostic diagnostic, void *unused) {
    error_count++;
    last_error[0] = '\0';
    mlirDiagnosticPrint(diagnostic, keep_error, unused);
    last_error_location = mlirDiagnosticGetLocation(diagnostic);
    return mlirLogicalResultSuccess();
}

int set_up(void **state) {
    (void)state;
    ctx = mlirContextCreate();
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), ctx);
    mlirContextAttachDiagnosticHandler(ctx, note_error, NULL, NULL);
    error_count = 0;
    i1 = mlirIntegerTypeGet(ctx, 1);
    i8 = mlirIntegerTypeGet(ctx, 8);
    i32 = mlirIntegerTypeGet(ctx, 32);
    i64 = mlirIntegerTypeGet(ctx, 64);
    f32 = mlirF32TypeGet(ctx);
    ptr = mlirLLVMPointerTypeGet(ctx, 0);
    here = mlirLocationFileLineColGet(ctx, ref("test.c"), 3, 7);
    return 0;
}

int tear_down(void **state) {
    (void)state;
    mlirContextDestroy(ctx);
    if (error_count)
        print_error("an error was not expected: %s\n", last_error);
    return error_count ? -1 : 0;
}

void check_contains(const char *whole, const char *part, const char *file, int line) {
    if (!strstr(whole, part))
        fail_msg("%s:%d: \"%s\" is not in \"%s\"", file, line, part, whole);
}

void check_refused(bool is_zero, const char *part, const char *file, int line) {
    if (!is_zero || !error_count)
        fail_msg("%s:%d: %s", file, line,
                 is_zero ? "there was no error" : "the result is not zero");
    check_contains(last_error, part, file, line);
    error_count = 0;
}

MlirStringRef ref(const char *characters) {
    return mlirStringRefCreateFromCString(characters);
}

MlirAttribute string(const char *characters) {
    return mlirStringAttrGet(ctx, ref(characters));
}

MlirNamedAttribute named(const char *name, MlirAttribute value) {
    return mlirNamedAttributeGet(mlirIdentifierGet(ctx, ref(name)), value);
}

MlirAttribute distinct(void) {
    return mlirDisctinctAttrCreate(mlirUnitAttrGet(ctx));
}

MlirType parse_type(const char *source) {
    return mlirTypeParseGet(ctx, ref(source));
}

MlirAttribute parse_attr(const char *source) {
    return mlirAttributeParseGet(ctx, ref(source));
}

MlirOperation parse_module(const char *source) {
    MlirModule module = mlirModuleCreateParse(ctx, ref(source));
    if (mlirModuleIsNull(module))
        fail_msg("%s", last_error);
    return mlirModuleGetOperation(module);
}

typedef struct Search {
    const char *name;
    MlirOperation found;
} Search;

static MlirWalkResult match(MlirOperation op, void *argument) {
    Search *search = argument;
    if (!mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), ref(search->name)))
        return MlirWalkResultAdvance;
    search->found = op;
    return MlirWalkResultInterrupt;
}

MlirOperation find(MlirOperation root, const char *name) {
    Search search = {name, {NULL}};
    mlirOperationWalk(root, match, &search, MlirWalkPreOrder);
    assert_non_null(search.found.ptr);
    return search.found;
}

int main(void) {
    int failed = test_builtin_types();
    failed += test_builtin_attrs();
    failed += test_affine();
    failed += test_llvm_dialect();
    failed += test_dialects();
    failed += test_operations();
    failed += test_mistakes();
    failed += test_threads();
    failed += test_bridges();
    return failed != 0;
}
