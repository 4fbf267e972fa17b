// Reading types, attributes, operations and modules from text.
#include "api/mlir-c/capi.h"

#include "mlir/text/parser.h"

#include <errno.h>
#include <stdio.h>

typedef enum Goal { GOAL_TYPE, GOAL_ATTRIBUTE, GOAL_OPERATION, GOAL_MODULE } Goal;

typedef struct Job {
    Context *ctx;
    Goal goal;
    Str name, text;
    void *result;
} Job;

static void run(void *argument) {
    Job *job = argument;
    Context *ctx = job->ctx;
    Parser p;
    parser_open(&p, ctx, job->name, job->text);
    p.packs_locations = true;
    p.rejects_unknown_dialects = !api_of(ctx)->allows_unregistered;
    api_of(ctx)->has_unregistered |= !p.rejects_unknown_dialects;
    api_of(ctx)->has_parsed |= job->goal >= GOAL_OPERATION;
    if (job->goal == GOAL_TYPE)
        job->result = parse_type(&p);
    else if (job->goal == GOAL_ATTRIBUTE)
        job->result = parse_attr(&p);
    else
        job->result = parse_operations(&p, job->goal == GOAL_MODULE);
    parser_close(&p);
    if (job->goal >= GOAL_OPERATION)
        capi_verify(ctx, job->result);
}

// Null on failure.
static void *parse(Context *ctx, Goal goal, Str name, Str text) {
    if (text.length > LIMIT_INPUT_BYTES)
        capi_fail(ctx, "the text is larger than %d bytes, which is Spry's limit",
                  LIMIT_INPUT_BYTES);
    Job job = {ctx, goal, name.length ? name : STR("-"), text, NULL};
    bool succeeded = host_try(ctx->host, run, &job);
    if (!succeeded && job.result && goal >= GOAL_OPERATION)
        capi_erase_op(ctx, job.result);
    return succeeded ? job.result : NULL;
}

MlirType mlirTypeParseGet(MlirContext context, MlirStringRef type) {
    ENTER(context, NO_TYPE);
    return wrap_type(parse(ctx, GOAL_TYPE, STR(""), need_str(ctx, type)));
}

MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef attr) {
    ENTER(context, NO_ATTR);
    return wrap_attr(parse(ctx, GOAL_ATTRIBUTE, STR(""), need_str(ctx, attr)));
}

MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef sourceStr,
                                       MlirStringRef sourceName) {
    ENTER(context, NO_OP);
    Str name = need_str(ctx, sourceName);
    return (MlirOperation){parse(ctx, GOAL_OPERATION, name, need_str(ctx, sourceStr))};
}

MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef module) {
    ENTER(context, (MlirModule){NULL});
    return (MlirModule){parse(ctx, GOAL_MODULE, STR(""), need_str(ctx, module))};
}

typedef struct Reading {
    FILE *file;
    Text text;
} Reading;

// It stops once the text is past the limit.
static void read_all(void *argument) {
    enum { STEP = 1 << 16 };
    Reading *reading = argument;
    for (size_t size = STEP; size == STEP && reading->text.length <= LIMIT_INPUT_BYTES;) {
        size = fread(text_extend(&reading->text, STEP), 1, STEP, reading->file);
        reading->text.length -= STEP - size;
    }
}

MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef fileName) {
    ENTER(context, (MlirModule){NULL});
    Arena *arena = arena_open(ctx->host);
    Str name = arena_copy_str(arena, need_str(ctx, fileName));
    Reading reading = {file_open_to_read(name.data), {.arena = arena}};
    bool has_memory = !reading.file || host_try(ctx->host, read_all, &reading);
    int error = !reading.file || ferror(reading.file) ? errno : 0;
    if (reading.file)
        (void)fclose(reading.file);
    if (!has_memory)
        host_unwind(ctx->host);
    if (error)
        capi_fail(ctx, "cannot read '%.*s': %s", STR_ARG(name),
                  error_text(error, (char[ERROR_TEXT_SIZE]){0}));
    return (MlirModule){parse(ctx, GOAL_MODULE, name, text_str(&reading.text))};
}
