// Diagnostics of the MLIR C API, and the handlers that receive them.
#ifndef MLIR_C_DIAGNOSTICS_H
#define MLIR_C_DIAGNOSTICS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// Valid until the handler returns.
typedef struct MlirDiagnostic {
    void *ptr;
} MlirDiagnostic;

typedef enum MlirDiagnosticSeverity {
    MlirDiagnosticError,
    MlirDiagnosticWarning,
    MlirDiagnosticNote,
    MlirDiagnosticRemark
} MlirDiagnosticSeverity;

typedef uint64_t MlirDiagnosticHandlerID;

// Handlers are called newest first, until one returns success. If none does, an error goes to
// standard error.
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic diagnostic, void *userData);

MLIR_CAPI_EXPORTED void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback,
                                            void *userData);
MLIR_CAPI_EXPORTED MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);
MLIR_CAPI_EXPORTED MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);
MLIR_CAPI_EXPORTED intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);
MLIR_CAPI_EXPORTED MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t pos);

// `deleteUserData` may be null. It runs when the handler is detached or the context destroyed.
MLIR_CAPI_EXPORTED MlirDiagnosticHandlerID
mlirContextAttachDiagnosticHandler(MlirContext context, MlirDiagnosticHandler handler,
                                   void *userData, void (*deleteUserData)(void *));
MLIR_CAPI_EXPORTED void mlirContextDetachDiagnosticHandler(MlirContext context,
                                                           MlirDiagnosticHandlerID id);
MLIR_CAPI_EXPORTED void mlirEmitError(MlirLocation location, const char *message);

#ifdef __cplusplus
}
#endif

#endif
