// Threads that share a context, and threads that each have their own.
#include "support.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 2000 };

typedef struct Work {
    MlirContext context;
    MlirAttribute made[ROUNDS];
    bool is_valid;
} Work;

static void *work(void *argument) {
    Work *w = argument;
    MlirContext context = w->context;
    for (unsigned i = 0; i < ROUNDS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "s%u", i);
        MlirType integer = mlirIntegerTypeGet(context, i + 1);
        MlirType structure = mlirLLVMStructTypeIdentifiedGet(context, ref(name));
        mlirLLVMStructTypeSetBody(structure, TYPES(mlirLLVMArrayTypeGet(integer, i)), false);
        w->made[i] = mlirArrayAttrGet(
            context, ATTRS(mlirTypeAttrGet(structure), mlirIntegerAttrGet(integer, 1)));
    }
    MlirModule module = mlirModuleCreateParse(context, ref("llvm.func @f() {\n llvm.return\n}"));
    w->is_valid = mlirOperationVerify(mlirModuleGetOperation(module));
    mlirModuleDestroy(module);
    return NULL;
}

static void run_all(Work *works) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &works[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < THREADS; i++) {
        assert_true(works[i].is_valid);
        assert_text(works[i].made[ROUNDS - 1],
                    "[!llvm.struct<\"s1999\", (array<1999 x i2000>)>, 1 : i2000]");
    }
}

TEST(one_context) {
    static Work works[THREADS];
    for (int i = 0; i < THREADS; i++)
        works[i].context = ctx;
    run_all(works);
    for (int i = 1; i < THREADS; i++)
        assert_memory_equal(works[i].made, works[0].made, sizeof works[0].made);
}

TEST(a_context_each) {
    static Work works[THREADS];
    for (int i = 0; i < THREADS; i++) {
        works[i].context = mlirContextCreateWithThreading(false);
        mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), works[i].context);
    }
    run_all(works);
    for (int i = 0; i < THREADS; i++)
        mlirContextDestroy(works[i].context);
}

int test_threads(void) {
    RUN_CASES(CASE(one_context), CASE(a_context_each));
}
