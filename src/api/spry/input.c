// Tells what an input is from its first bytes, and says what to do with one that is not IR.
#include "api/spry/pipeline.h"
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

#define SPACE " \t\r\n"
#define LETTERS "_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Removes and returns the leading characters that are in the set.
static Str take_span(Str *text, const char *set) {
    Str span = {text->data, 0};
    while (span.length < text->length && span.data[span.length] &&
           strchr(set, span.data[span.length]))
        span.length++;
    *text = (Str){text->data + span.length, text->length - span.length};
    return span;
}

// As MLIR reads one, with the space after it.
static Str take_word(Str *text) {
    Str start = *text;
    Str word = take_span(text, take_span(&start, LETTERS).length ? LETTERS "0123456789.$" : "");
    take_span(text, SPACE);
    return word;
}

// LLVM IR can start with "!name = !{", "!0 =" or "module asm", and has no word with a dot.
static bool is_mlir(Str text) {
    str_take_prefix(&text, "\xEF\xBB\xBF");
    take_span(&text, SPACE);
    if (str_starts_with(text, "//") || str_starts_with(text, "#") || str_starts_with(text, "\""))
        return true;
    if (str_take_prefix(&text, "!")) {
        bool is_alias = take_word(&text).length && str_take_prefix(&text, "=");
        take_span(&text, SPACE);
        return is_alias && !str_starts_with(text, "!{");
    }
    Str word = take_word(&text);
    return str_is(word, "module") ? !str_is(take_word(&text), "asm") : str_contains(word, ".");
}

// After any comments.
static bool starts_with_any(Str text, size_t count, const char (*starts)[16]) {
    str_take_prefix(&text, "\xEF\xBB\xBF");
    for (take_span(&text, SPACE); str_starts_with(text, "//"); take_span(&text, SPACE))
        str_take_until(&text, '\n');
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
    return is_mlir(bytes) ? INPUT_MLIR_TEXT : INPUT_LLVM_TEXT;
}
