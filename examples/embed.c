// Compiles one file with the library: embed INPUT OUTPUT
//   cc embed.c $(pkg-config --cflags --libs spry)
#include <spry/spry.h>

#include <stdio.h>
#include <stdlib.h>

static void print_diagnostic(const SpryDiagnostic *diagnostic, void *stream) {
    fputs(spry_diagnostic_text(diagnostic), stream);
}

static void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    rewind(file);
    void *bytes = length < 0 ? NULL : malloc((size_t)length + 1);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

static bool write_file(const char *path, const SpryResult *result) {
    FILE *file = fopen(path, "wb");
    size_t count = spry_result_word_count(result);
    bool written =
        file && fwrite(spry_result_words(result), sizeof(uint32_t), count, file) == count;
    if (file && fclose(file) == 0 && written)
        return true;
    perror(path);
    return false;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: embed INPUT OUTPUT\n", stderr);
        return 2;
    }
    size_t size;
    void *input = read_file(argv[1], &size);
    if (!input) {
        perror(argv[1]);
        return 1;
    }
    SpryOptions *options = spry_options_create();
    spry_options_set_diagnostic_handler(options, print_diagnostic, stderr);
    SpryResult *result;
    bool done = spry_compile(options, argv[1], input, size, &result) == SPRY_OK &&
                write_file(argv[2], result);
    spry_result_destroy(result);
    spry_options_destroy(options);
    free(input);
    return done ? 0 : 1;
}
