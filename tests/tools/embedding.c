// Compiles as a demanding host would: embedding INPUT... [OPTION...], with a few of spry's options.
// For each output format, it fails each allocation in turn, and then compiles on several threads
// with small stacks, in the environment's locale. Each result must be the same, and nothing may
// leak.
#include <spry/spry.h>

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 3, STACK_BYTES = 512 << 10, LARGEST_INPUT = 1 << 22, MOST_FILES = 4 };

typedef struct Heap {
    long calls_left; // the call that brings it to 0 fails
    size_t live_bytes;
} Heap;

typedef struct Job {
    SpryInput inputs[MOST_FILES], library;
    size_t input_count;
    const char *intrinsics, *environment, *entry;
    bool has_addresses;
    SpryOutput output;
    SpryOptions *shared_options;
    SpryResult *expected;
} Job;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "embedding: expected %s\n", what);
        exit(1);
    }
}

// It always moves the block, and fills what is new, so that no result can depend on either.
static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    Heap *heap = user;
    if (new_size && --heap->calls_left == 0)
        return NULL;
    void *moved = new_size ? memset(malloc(new_size), 0xA5, new_size) : NULL;
    if (moved && block)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    free(block);
    heap->live_bytes += new_size - old_size;
    return moved;
}

static SpryStatus configure(const Job *job, SpryOptions *options) {
    if (!options)
        return SPRY_OUT_OF_MEMORY;
    spry_options_set_output(options, job->output);
    spry_options_set_physical_storage_buffers(options, job->has_addresses);
    const SpryInput *library = &job->library;
    SpryStatus status = SPRY_OK;
    if (job->environment)
        status = spry_options_set_target_env(options, job->environment);
    if (job->intrinsics && status == SPRY_OK)
        status = spry_options_add_intrinsics_file(options, job->intrinsics);
    if (job->entry && status == SPRY_OK)
        status = spry_options_add_entry(options, job->entry);
    if (library->name && status == SPRY_OK)
        status = spry_options_add_library(options, library->name, library->data, library->size);
    return status;
}

static SpryStatus compile_and_compare(const Job *job, const SpryOptions *options) {
    SpryResult *result;
    SpryStatus status = spry_compile_inputs(options, job->inputs, job->input_count, &result);
    size_t size = spry_result_size(job->expected);
    require(status != SPRY_OK ||
                (spry_result_size(result) == size &&
                 memcmp(spry_result_data(result), spry_result_data(job->expected), size) == 0),
            "the same output");
    const char *reflection = spry_result_reflection_json(result);
    require(!reflection || strcmp(reflection, spry_result_reflection_json(job->expected)) == 0,
            "the same reflection");
    spry_result_destroy(result);
    return status;
}

static void fail_each_allocation(const Job *job) {
    for (long failing = 1;; failing++) {
        Heap heap = {.calls_left = failing};
        SpryOptions *options = spry_options_create_with_allocator(resize, &heap);
        SpryStatus status = configure(job, options);
        size_t before = heap.live_bytes;
        if (status == SPRY_OK)
            status = compile_and_compare(job, options);
        require(heap.live_bytes == before, "a compile to give back all that it took");
        spry_options_destroy(options);
        require(heap.live_bytes == 0, "no leak");
        require(status == (heap.calls_left > 0 ? SPRY_OK : SPRY_OUT_OF_MEMORY),
                "an error exactly when an allocation fails");
        if (status == SPRY_OK) {
            require(failing > 3, "the allocator to be used");
            return;
        }
    }
}

static void *compile_repeatedly(void *argument) {
    const Job *job = argument;
    for (int i = 0; i < ROUNDS; i++)
        require(compile_and_compare(job, job->shared_options) == SPRY_OK, "success on a thread");
    return NULL;
}

static void compile_on_threads(Job *job) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK_BYTES);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        require(pthread_create(&threads[i], &small, compile_repeatedly, job) == 0, "a thread");
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pthread_attr_destroy(&small);
}

static SpryInput read_file(const char *path) {
    char *data = malloc(LARGEST_INPUT);
    FILE *file = fopen(path, "rb");
    require(data && file, "a file");
    size_t size = fread(data, 1, LARGEST_INPUT, file);
    fclose(file);
    return (SpryInput){path, data, size};
}

// Null unless the argument starts with this name.
static const char *value_of(const char *argument, const char *name) {
    return strncmp(argument, name, strlen(name)) == 0 ? argument + strlen(name) : NULL;
}

static void take_argument(Job *job, const char *argument) {
    const char *value;
    if ((value = value_of(argument, "--intrinsics=")))
        job->intrinsics = value;
    else if ((value = value_of(argument, "--target-env=")))
        job->environment = value;
    else if ((value = value_of(argument, "--entry=")))
        job->entry = value;
    else if ((value = value_of(argument, "--library=")) && !job->library.name)
        job->library = read_file(value);
    else if (value_of(argument, "--physical-storage-buffers"))
        job->has_addresses = true;
    else
        job->inputs[job->input_count++] = read_file(argument);
}

int main(int argc, char **argv) {
    Job job = {0};
    for (int i = 1; i < argc; i++) {
        require(job.input_count < MOST_FILES, "fewer files");
        take_argument(&job, argv[i]);
    }
    for (job.output = SPRY_OUTPUT_SPIRV; job.output <= SPRY_OUTPUT_MLIR; job.output++) {
        setlocale(LC_NUMERIC, "C");
        job.shared_options = spry_options_create();
        configure(&job, job.shared_options);
        require(spry_compile_inputs(job.shared_options, job.inputs, job.input_count,
                                    &job.expected) == SPRY_OK,
                "the input to compile");
        require(setlocale(LC_NUMERIC, "") != NULL, "the environment's locale");
        fail_each_allocation(&job);
        compile_on_threads(&job);
        spry_result_destroy(job.expected);
        spry_options_destroy(job.shared_options);
    }
    for (size_t i = 0; i < job.input_count; i++)
        free((void *)job.inputs[i].data);
    free((void *)job.library.data);
    printf("decimal point: %s\n", localeconv()->decimal_point);
    return 0;
}
