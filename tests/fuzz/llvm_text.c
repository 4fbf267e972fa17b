// Fuzzes the reader of LLVM text. Seed it with the .ll files of tests/.
#include "llvm_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_llvm_input(data, size);
    return 0;
}
