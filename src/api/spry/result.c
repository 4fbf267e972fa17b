// Reading and freeing a result.
#include "api/spry/result.h"

const void *spry_result_data(const SpryResult *result) {
    return result ? result->data : NULL;
}

size_t spry_result_size(const SpryResult *result) {
    return result ? result->size : 0;
}

const char *spry_result_file_read(const SpryResult *result, size_t index) {
    return result && index < result->files_read.count ? result->files_read.items[index] : NULL;
}

const uint32_t *spry_result_words(const SpryResult *result) {
    return result && result->is_spirv ? result->data : NULL;
}

size_t spry_result_word_count(const SpryResult *result) {
    return result && result->is_spirv ? result->size / sizeof(uint32_t) : 0;
}

void spry_result_destroy(SpryResult *result) {
    if (result) {
        arena_release(&result->arena);
        allocator_resize(&result->host.allocator, result, sizeof *result, 0);
    }
}
