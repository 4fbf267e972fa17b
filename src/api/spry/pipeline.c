// One compile: read, verify, link, lower and write. Each function is freed before the next is read.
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
    const SpryInput *inputs;
    size_t input_count;
    const Context *owner; // of `mlir_module`, which stands for the inputs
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

// Text keeps each machine's own marks.
static Module *with_kernels(const Job *job, Module *module) {
    if (job->options->output == SPRY_OUTPUT_SPIRV)
        mark_foreign_kernels(module);
    return module;
}

static Module *import_mlir(Job *job, const Op *module) {
    MlirImport options = {.kernels_only = job->options->output == SPRY_OUTPUT_SPIRV,
                          .bare_pointers = job->options->bare_pointers};
    return with_kernels(job, verified(mlir_to_compact(&job->ctx, module, options)));
}

static InputFormat open_source(Job *job, const SpryInput *input) {
    return open_input(&job->ctx, str_from(input->name ? input->name : "<input>"),
                      (Str){input->data, input->size});
}

static Module *open_module(Job *job, const SpryInput *input) {
    InputFormat format = open_source(job, input);
    if (format == INPUT_MLIR_TEXT)
        return import_mlir(job, mlir_read_text(&job->ctx, false));
    return with_kernels(job, open_llvm(&job->ctx, format, (Str){input->data, input->size}));
}

static Module *link_program(Job *job, Linker *linker) {
    const SpryOptions *options = job->options;
    // A caller's module has no size in bytes, so it gets the allowance of a large input.
    if (job->mlir_module)
        link_add_input(linker, import_mlir(job, job->mlir_module), (size_t)16 << 20);
    for (size_t i = 0; i < job->input_count; i++)
        link_add_input(linker, open_module(job, &job->inputs[i]), job->inputs[i].size);
    for (uint32_t i = 0; i < options->libraries.count; i++) {
        const SpryInput *library = &options->libraries.items[i];
        link_add_library(linker, open_module(job, library), library->size);
    }
    Module *module = link_join(linker);
    if (options->entries.count)
        link_choose_entries(linker, options->entries.count, options->entries.items);
    return module;
}

static void warn_if_empty(Module *module) {
    FOR_EACH_SYMBOL (symbol, module)
        if (symbol->entry_point || (symbol_is_defined(symbol) && !symbol_is_local(symbol)))
            return;
    warn_at(module->ctx, NULL,
            "the module has no entry point and exports nothing" NOTE
            "name the function to start with --entry=NAME");
}

static void write_spirv(Job *job) {
    Context *ctx = &job->ctx;
    ctx->writes_no_text = !job->options->watch.print;
    Linker *linker = link_create(ctx, false);
    Module *module = link_program(job, linker);
    Target target = job->options->target;
    target_resolve(&target, module);
    if (job->options->entries.count)
        target.features &= ~((uint64_t)1 << LINKAGE);
    find_entry_points(module, &target);
    link_start(linker, target_has(&target, LINKAGE));
    Lowering *lowering = &job->lowering;
    *lowering = (Lowering){ctx,
                           module,
                           &target,
                           .arena = arena_open(ctx->host),
                           .linker = linker,
                           .is_whole_program = !target_has(&target, LINKAGE),
                           .watch = job->options->watch,
                           .host_runs_constructors = job->options->host_runs_constructors,
                           .is_flat = lowering->is_flat,
                           .summarizes_params = lowering->summarizes_params,
                           .flatness = lowering->flatness};
    lower_module(lowering);
    Emitter *emitter = spirv_begin(module, &target, &job->result->arena);
    for (Symbol *function = NULL; (function = link_next_function(linker, function));) {
        ArenaMark mark = link_stream(linker, function);
        lower_function(lowering, function);
        spirv_add_function(emitter, function);
        stream_end(function, mark);
    }
    warn_if_empty(module);
    Words words = spirv_finish(emitter);
    job->result->data = words.items;
    job->result->size = words.count * sizeof *words.items;
    job->result->is_spirv = true;
    job->result->reflection = spirv_reflection(emitter);
}

static bool is_linked(const Job *job) {
    return job->input_count > 1 || job->options->libraries.count || job->options->entries.count;
}

static Module *module_for_text(Job *job) {
    Linker *linker = link_create(&job->ctx, true);
    Module *module = link_program(job, linker);
    if (is_linked(job))
        link_start(linker, true);
    return loaded(module);
}

// MLIR that is not linked keeps its form, and so what the compact form has no place for.
static Op *mlir_for_text(Job *job) {
    if (!is_linked(job) && job->mlir_module)
        return (Op *)job->mlir_module;
    if (!is_linked(job) && open_source(job, job->inputs) == INPUT_MLIR_TEXT)
        return mlir_read_text(&job->ctx, true);
    return mlir_from_compact(module_for_text(job));
}

static void write_text(Job *job) {
    Text text = {.arena = &job->result->arena};
    if (job->options->output == SPRY_OUTPUT_LLVM)
        llvm_write_text(module_for_text(job), &text);
    else
        mlir_write_text(&job->ctx, mlir_for_text(job), &text);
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
    ctx->op_budget = LIMIT_EXPANSION_BASE; // the linker adds more for each input
    if (options->output == SPRY_OUTPUT_SPIRV)
        write_spirv(job);
    else
        write_text(job);
}

// What the next attempt knows. Any function may show that address space 0 is flat, after others
// have been written and freed. The next attempt follows its pointers through calls, and the one
// after makes them generic.
static Lowering lessons_of(const Lowering *l) {
    bool has_tried_calls = l->flatness != FLATNESS_UNKNOWN;
    if (l->restart == RESTART_FOR_FLATNESS)
        return (Lowering){.is_flat = has_tried_calls,
                          .flatness = FLATNESS_SUSPECTED,
                          .summarizes_params = l->summarizes_params};
    return (Lowering){.is_flat = l->is_flat,
                      .flatness = has_tried_calls ? FLATNESS_SUSPECTED : FLATNESS_UNKNOWN,
                      .summarizes_params = true};
}

static bool try_compile(Job *job) {
    Host *host = &job->result->host;
    bool compiled = host_try(host, compile, job);
    while (job->lowering.restart) {
        job->lowering = lessons_of(&job->lowering);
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

SpryStatus spry_compile_inputs(const SpryOptions *options, const SpryInput *inputs, size_t count,
                               SpryResult **result) {
    if (result)
        *result = NULL;
    if (!result || !inputs || !count)
        return SPRY_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!inputs[i].data && inputs[i].size)
            return SPRY_BAD_ARGUMENT;
    return run(&(Job){options, inputs, count}, result);
}

SpryStatus spry_compile(const SpryOptions *options, const char *name, const void *input,
                        size_t size, SpryResult **result) {
    return spry_compile_inputs(options, &(SpryInput){name, input, size}, 1, result);
}

SpryStatus compile_mlir_module(const SpryOptions *options, const Context *owner, const Op *module,
                               SpryResult **result) {
    *result = NULL;
    return run(&(Job){options, .owner = owner, .mlir_module = module}, result);
}
