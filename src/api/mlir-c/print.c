// Printing, to a callback or to standard error, and the flags that steer it.
#include "api/mlir-c/capi.h"

#include "mlir/text/builtin_text.h"

#include <stdio.h>
#include <stdlib.h>

// ---- Flags. A state is a copy of them.

MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void) {
    return (MlirOpPrintingFlags){capi_allocate(sizeof(PrintFlags), __func__)};
}

void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags) {
    free(flags.ptr);
}

#define FLAG_SETTER(Name, field)                                                                   \
    void mlirOpPrintingFlags##Name(MlirOpPrintingFlags flags) {                                    \
        if (PRESENT(flags))                                                                        \
            ((PrintFlags *)flags.ptr)->field = true;                                               \
    }

FLAG_SETTER(PrintGenericOpForm, generic)
FLAG_SETTER(PrintNameLocAsPrefix, names_from_locations)
FLAG_SETTER(UseLocalScope, local_scope)
FLAG_SETTER(AssumeVerified, assume_verified)
FLAG_SETTER(SkipRegions, skip_regions)

void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags,
                                                intptr_t largeElementLimit) {
    PrintFlags *f = flags.ptr;
    if (PRESENT(flags)) {
        f->elides_elements = true;
        f->element_limit = (uint64_t)MAX(largeElementLimit, 0);
    }
}

// No operation holds a resource, so there is never one to leave out.
void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags,
                                                 intptr_t largeResourceLimit) {
    (void)largeResourceLimit;
    (void)PRESENT(flags);
}

void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool prettyForm) {
    PrintFlags *f = flags.ptr;
    if (PRESENT(flags)) {
        f->locations = enable;
        f->pretty_locations = prettyForm;
    }
}

static MlirAsmState copy_flags(const PrintFlags *flags, const char *function) {
    PrintFlags *copy = capi_allocate(sizeof *copy, function);
    if (copy)
        *copy = *flags;
    return (MlirAsmState){copy};
}

MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags) {
    bool is_valid = PRESENT(op) && PRESENT_IN(CONTEXT_OF(op), flags);
    return is_valid ? copy_flags(flags.ptr, __func__) : (MlirAsmState){NULL};
}

MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags) {
    bool is_valid = PRESENT(value) && PRESENT_IN(CONTEXT_OF(value), flags);
    return is_valid ? copy_flags(flags.ptr, __func__) : (MlirAsmState){NULL};
}

void mlirAsmStateDestroy(MlirAsmState state) {
    free(state.ptr);
}

// ---- Printing

typedef struct Output {
    MlirStringCallback callback;
    void *user;
} Output;

static void to_callback(void *argument, Str piece) {
    const Output *output = argument;
    output->callback(wrap_str(piece), output->user);
}

static void to_stderr(MlirStringRef piece, void *unused) {
    (void)unused;
    (void)fwrite(piece.data, 1, piece.length, stderr);
}

static void open_printer(Printer *p, Context *ctx, const PrintFlags *flags, Output *output) {
    capi_refuse(ctx, output->callback ? NULL : "the callback is null");
    printer_open(p, ctx, flags);
    p->sink = to_callback;
    p->sink_user = output;
}

// The rest of a function that has entered a context, and has `callback` and `userData`.
#define PRINT(print, object, flags)                                                                \
    Printer p;                                                                                     \
    Output output = {callback, userData};                                                          \
    open_printer(&p, ctx, flags, &output);                                                         \
    print(&p, (void *)(object).ptr);                                                               \
    printer_close(&p)
#define PRINTER_AND_DUMP(Name, print)                                                              \
    void mlir##Name##Print(Mlir##Name handle, MlirStringCallback callback, void *userData) {       \
        ENTER(handle, NOTHING);                                                                    \
        PRINT(print, handle, NULL);                                                                \
    }                                                                                              \
    void mlir##Name##Dump(Mlir##Name handle) {                                                     \
        if (PRESENT(handle)) {                                                                     \
            mlir##Name##Print(handle, to_stderr, NULL);                                            \
            (void)fputc('\n', stderr);                                                             \
        }                                                                                          \
    }

PRINTER_AND_DUMP(Type, print_type)
PRINTER_AND_DUMP(Attribute, print_attr)
PRINTER_AND_DUMP(AffineExpr, print_affine_expr)
PRINTER_AND_DUMP(AffineMap, print_affine_map)
PRINTER_AND_DUMP(IntegerSet, print_integer_set)
PRINTER_AND_DUMP(Value, print_value)
PRINTER_AND_DUMP(Operation, print_operation)

void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *userData) {
    ENTER(location, NOTHING);
    PRINT(print_attr, wrap_attr(need_location(ctx, location)), NULL);
}

static void print_with_locations(Printer *p, Op *op) {
    // The custom forms of most dialects would read past what an invalid operation has.
    p->flags.assume_verified &= !p->ctx->mlir_forms;
    if (p->flags.locations)
        capi_unpack_locations(op);
    print_operation(p, op);
}

void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags,
                                 MlirStringCallback callback, void *userData) {
    ENTER(op, NOTHING);
    capi_refuse(ctx, flags.ptr ? NULL : "'flags' is null");
    PRINT(print_with_locations, op, flags.ptr);
}

// As in MLIR, the state may be null.
void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback,
                                 void *userData) {
    ENTER(op, NOTHING);
    PRINT(print_with_locations, op, state.ptr);
}

void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback,
                             void *userData) {
    ENTER(value, NOTHING);
    PRINT(print_value_as_operand, value, state.ptr);
}

void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *userData) {
    Context *owner = context_of_block(block.ptr);
    if (block.ptr && !owner) {
        if (PRESENT_POINTER(NULL, callback))
            callback(wrap_str(STR("<<UNLINKED BLOCK>>\n")), userData);
        return;
    }
    ENTER_CONTEXT(owner, "block", NOTHING);
    PRINT(print_block, block, NULL);
}
