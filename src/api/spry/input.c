// Tells what an input is from its first bytes, and says what to do with one that is not IR.
#include "api/spry/pipeline.h"
#include "mlir/mlir.h"
#include "llvm/llvm.h"

#define TO_UTF8 "the file is UTF-16" NOTE "save it as UTF-8"

static const struct {
    char start[8];
    const char *message;
} foreign_files[] = {
    {"\x03\x02\x23\x07", "this is SPIR-V already" NOTE
                         "spirv-dis shows it as text, and llvm-spirv -r turns it into LLVM IR"},
    {"\xFF\xFE", TO_UTF8},
    {"\xFE\xFF", TO_UTF8},
    {"\x7F"
     "ELF",
     "this is an object file or a program, not IR" NOTE
     "give clang -emit-llvm, so that it writes bitcode"},
    {"!<arch>", "this is an archive, not IR" NOTE
                "extract its members with llvm-ar x, and give them as inputs"},
    {"ML\xEFR",
     "this is MLIR bytecode, which Spry does not read" NOTE "mlir-opt turns it into text"},
};

static const char source_starts[][16] = {
    "#include", "#define",    "#pragma",       "#if ",      "#ifdef",     "#ifndef",
    "__kernel", "kernel ",    "typedef ",      "void ",     "struct ",    "static ",
    "inline ",  "__constant", "__attribute__", "constant ", "float",      "int ",
    "/*",       "[",          "cbuffer",       "RW",        "Structured",
};

static const char tablegen_starts[][16] = {"class ", "def ", "include \"", "let ", "multiclass "};

// After any comments.
static bool starts_with_any(Str text, size_t count, const char (*starts)[16]) {
    str_take_prefix(&text, "\xEF\xBB\xBF");
    while (text.length) {
        if (str_starts_with(text, "//"))
            str_take_until(&text, '\n');
        else if (*text.data && strchr(" \t\r\n", *text.data))
            text = (Str){text.data + 1, text.length - 1};
        else
            break;
    }
    for (size_t i = 0; i < count; i++)
        if (str_starts_with(text, starts[i]))
            return true;
    return false;
}

InputFormat open_input(Context *ctx, Str name, Str bytes) {
    ctx->source = (Source){.name = name};
    if (!bytes.length)
        fail_at(ctx, NULL, "the input is empty");
    if (bytes.length > LIMIT_INPUT_BYTES)
        fail_at(ctx, NULL, "the input is larger than 1 GiB, which is Spry's limit");
    if (llvm_is_bitcode(bytes))
        return INPUT_BITCODE;
    for (size_t i = 0; i < COUNT_OF(foreign_files); i++)
        if (str_starts_with(bytes, foreign_files[i].start))
            fail_at(ctx, NULL, "%s", foreign_files[i].message);
    if (memchr(bytes.data, 0, MIN(bytes.length, (size_t)16)))
        fail_at(ctx, NULL, "the input is neither LLVM bitcode nor UTF-8 text");
    if (starts_with_any(bytes, COUNT_OF(source_starts), source_starts))
        fail_at(ctx, NULL,
                "this looks like OpenCL C or HLSL source, not IR" NOTE
                "compile it first, as in: clang --target=spirv64 -O2 -emit-llvm -c kernel.cl");
    if (starts_with_any(bytes, COUNT_OF(tablegen_starts), tablegen_starts))
        fail_at(ctx, NULL,
                "this looks like TableGen, not IR" NOTE
                "load it beside an input, with --intrinsics=FILE");
    ctx->source.text = bytes;
    return mlir_is_text(bytes) ? INPUT_MLIR_TEXT : INPUT_LLVM_TEXT;
}
