// Prints answers of the public intrinsic API, for comparison with LLVM's tables. An intrinsic is
// printed as LLVM's enumerator, with '_' for '.'.
// usage: query_intrinsics FILE.td DIRECTORY   maps each line "clang:TARGET:BUILTIN" or "ms:..."
//        query_intrinsics --constrained       lists those intrinsics, with 1 for a rounding mode
#include <spry/intrinsics.h>
#include <stdio.h>
#include <string.h>

static void print_enumerator(MlirContext context, SpryIntrinsic id) {
    const char *name = id ? spry_intrinsic_base_name(context, id).data + strlen("llvm.") : "none";
    for (; *name; name++)
        putchar(*name == '.' ? '_' : *name);
}

static void list_constrained(MlirContext context) {
    for (SpryIntrinsic id = 1; id < spry_intrinsic_count(context); id++) {
        if (!spry_intrinsic_is_constrained_fp(context, id))
            continue;
        print_enumerator(context, id);
        printf(" %d\n", spry_intrinsic_has_rounding_mode_operand(context, id));
    }
}

static void map_builtins(MlirContext context) {
    char line[300];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        const char *first = strchr(line, ':'), *last = strrchr(line, ':');
        if (first == last)
            continue;
        MlirStringRef target = {first + 1, (size_t)(last - first - 1)};
        MlirStringRef builtin = mlirStringRefCreateFromCString(last + 1);
        printf("%s ", line);
        print_enumerator(context, *line == 'm'
                                      ? spry_intrinsic_for_ms_builtin(context, target, builtin)
                                      : spry_intrinsic_for_clang_builtin(context, target, builtin));
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    MlirContext context = mlirContextCreate();
    if (argc == 3) {
        MlirStringRef path = mlirStringRefCreateFromCString(argv[1]);
        MlirStringRef directory = mlirStringRefCreateFromCString(argv[2]);
        if (mlirLogicalResultIsSuccess(spry_intrinsics_load_file(context, path, 1, &directory)))
            map_builtins(context);
    } else {
        list_constrained(context);
    }
    mlirContextDestroy(context);
    return 0;
}
