// Fuzzes the reader of LLVM bitcode.
#include "compile_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Anything else would be read as text, and is kept out of the corpus.
    if (size < 4 || (data[0] != 'B' && data[0] != 0xDE))
        return -1;
    try_input(data, size);
    return 0;
}
