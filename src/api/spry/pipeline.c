// One compile: read, verify, lower and write. Each function is freed before the next is read.
#include "api/spry/pipeline.h"

#include "api/spry/result.h"
#include "intrinsics/intrinsics.h"
#include "ir/verify.h"
#include "lower/lower.h"
#include "mlir/mlir.h"
#include "spirv/spirv.h"
#include "llvm/llvm.h"

typedef struct Job {
    const SpryOptions *options;
    Str name, bytes;
    const Context *owner; // of `mlir_module`, which stands for the bytes
    const Op *mlir_module;
    Context ctx;
    Lowering lowering;
    SpryResult *result;
} Job;

// Pending bodies are verified as they are loaded.
static Module *verified(Module *module) {
    verify_symbols(module);
    FOR_EACH_SYMBOL (symbol, module)
        if (symbol_is_function(symbol) && function_body(symbol)->first)
            verify_function(module->ctx, symbol);
    return module;
}

static Module *loaded(Module *module) {
    FOR_EACH_SYMBOL (symbol, module)
        function_load(symbol);
    return module;
}

static Module *open_llvm(Context *ctx, InputFormat format, Str bytes) {
    return verified(format == INPUT_BITCODE ? llvm_read_bitcode(ctx, bytes) : llvm_read_text(ctx));
}

Module *read_llvm(Context *ctx, InputFormat format, Str bytes) {
    return loaded(open_llvm(ctx, format, bytes));
}

static void write_spirv(Job *job, Module *module) {
    Context *ctx = &job->ctx;
    Target target = job->options->target;
    target_resolve(&target, module);
    find_entry_points(module, &target);
    Lowering *lowering = &job->lowering;
    *lowering = (Lowering){ctx,
                           module,
                           &target,
                           .arena = arena_open(ctx->host),
                           .watch = job->options->watch,
                           .host_runs_constructors = job->options->host_runs_constructors,
                           .is_flat = lowering->must_restart};
    lower_module(lowering);
    Emitter *emitter = spirv_begin(module, &target, &job->result->arena);
    FOR_EACH_SYMBOL (function, module) {
        if (!symbol_is_function(function) || !function_is_defined(function))
            continue;
        ArenaMark mark = stream_begin(function);
        lower_function(lowering, function);
        spirv_add_function(emitter, function);
        stream_end(function, mark);
    }
    Words words = spirv_finish(emitter);
    job->result->data = words.items;
    job->result->size = words.count * sizeof *words.items;
    job->result->is_spirv = true;
    job->result->reflection = spirv_reflection(emitter);
}

static void write_text(Job *job, Module *module, Op *mlir_module) {
    Text text = {.arena = &job->result->arena};
    if (job->options->output == SPRY_OUTPUT_LLVM)
        llvm_write_text(loaded(module), &text);
    else
        mlir_write_text(&job->ctx, module ? mlir_from_compact(loaded(module)) : mlir_module, &text);
    job->result->data = text_str(&text).data;
    job->result->size = text.length;
}

static void compile(void *argument) {
    Job *job = argument;
    Context *ctx = &job->ctx;
    const SpryOptions *options = job->options;
    context_init(ctx, &job->result->host, job->owner);
    for (uint32_t i = 0; i < options->intrinsics_files.count; i++)
        intrinsics_load(ctx, options->intrinsics_files.items[i], (Str){0},
                        options->include_folders.count, options->include_folders.items);
    // A caller's module has no size in bytes, so it gets the allowance of a large input.
    size_t size = job->mlir_module ? (size_t)16 << 20 : job->bytes.length;
    ctx->op_budget = LIMIT_EXPANSION_BASE + LIMIT_EXPANSION_PER_BYTE * size;

    Module *module = NULL;
    Op *mlir_module = (Op *)job->mlir_module;
    if (!mlir_module) {
        InputFormat format = open_input(ctx, job->name, job->bytes);
        if (format == INPUT_MLIR_TEXT)
            mlir_module = mlir_read_text(ctx);
        else
            module = open_llvm(ctx, format, job->bytes);
    }
    if (mlir_module && options->output != SPRY_OUTPUT_MLIR)
        module = verified(mlir_to_compact(ctx, mlir_module, options->output == SPRY_OUTPUT_SPIRV));
    if (options->output == SPRY_OUTPUT_SPIRV)
        write_spirv(job, module);
    else
        write_text(job, module, mlir_module);
}

// Any function may show that address space 0 is flat, after others have been written and freed.
static bool try_compile(Job *job) {
    Host *host = &job->result->host;
    bool compiled = host_try(host, compile, job);
    if (job->lowering.must_restart) {
        context_release(&job->ctx);
        job->ctx = (Context){0};
        host->repeated_warnings = host->warning_count;
        compiled = host_try(host, compile, job);
    }
    return compiled;
}

static void note_file(Host *host, Str path) {
    SpryResult *result = (SpryResult *)host;
    vec_push(&result->arena, &result->files_read, arena_copy_str(&result->arena, path).data);
}

static SpryStatus run(Job *job, SpryResult **result) {
    const SpryOptions *options = job->options = job->options ? job->options : &default_options;
    Host host = {options->host.allocator, report_to_handler, .report_user = (void *)options,
                 .note_file = note_file};
    if (job->owner && !options->handler) {
        host.report = job->owner->host->report;
        host.report_user = job->owner->host->report_user;
    }
    job->result = allocator_resize(&host.allocator, NULL, 0, sizeof *job->result);
    if (!job->result) {
        host_report(&host, SEVERITY_ERROR, NULL, "out of memory");
        return SPRY_OUT_OF_MEMORY;
    }
    *job->result = (SpryResult){.host = host, .arena.host = &job->result->host};
    bool compiled = try_compile(job);
    context_release(&job->ctx);
    if (compiled) {
        *result = job->result;
        return SPRY_OK;
    }
    SpryStatus status = job->result->host.out_of_memory ? SPRY_OUT_OF_MEMORY : SPRY_BAD_INPUT;
    spry_result_destroy(job->result);
    return status;
}

SpryStatus spry_compile(const SpryOptions *options, const char *name, const void *input,
                        size_t size, SpryResult **result) {
    if (result)
        *result = NULL;
    if (!result || (!input && size))
        return SPRY_BAD_ARGUMENT;
    return run(&(Job){options, str_from(name ? name : "<input>"), .bytes = {input, size}}, result);
}

SpryStatus compile_mlir_module(const SpryOptions *options, const Context *owner, const Op *module,
                               SpryResult **result) {
    *result = NULL;
    return run(&(Job){options, .owner = owner, .mlir_module = module}, result);
}
