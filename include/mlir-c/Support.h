// The MLIR C API's strings, results and type IDs.
#ifndef MLIR_C_SUPPORT_H
#define MLIR_C_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define MLIR_CAPI_EXPORTED __attribute__((visibility("default")))
#else
#define MLIR_CAPI_EXPORTED
#endif

// Borrowed bytes, which need not end in a NUL.
typedef struct MlirStringRef {
    const char *data;
    size_t length;
} MlirStringRef;

// Receives printed text, in any number of pieces.
typedef void (*MlirStringCallback)(MlirStringRef text, void *userData);

// Zero is failure.
typedef struct MlirLogicalResult {
    int8_t value;
} MlirLogicalResult;

typedef struct MlirTypeID {
    const void *ptr;
} MlirTypeID;

typedef struct MlirTypeIDAllocator {
    void *ptr;
} MlirTypeIDAllocator;

static inline MlirStringRef mlirStringRefCreate(const char *str, size_t length) {
    MlirStringRef ref = {str, length};
    return ref;
}

static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
    MlirLogicalResult success = {1};
    return success;
}

static inline MlirLogicalResult mlirLogicalResultFailure(void) {
    MlirLogicalResult failure = {0};
    return failure;
}

static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) {
    return !result.value;
}

static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) {
    return !mlirLogicalResultIsFailure(result);
}

static inline bool mlirTypeIDIsNull(MlirTypeID handle) {
    return !handle.ptr;
}

MLIR_CAPI_EXPORTED MlirStringRef mlirStringRefCreateFromCString(const char *str);
MLIR_CAPI_EXPORTED bool mlirStringRefEqual(MlirStringRef string, MlirStringRef other);

// ---- Type IDs

// The address is the identity.
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeIDCreate(const void *ptr);
MLIR_CAPI_EXPORTED bool mlirTypeIDEqual(MlirTypeID typeID1, MlirTypeID typeID2);
MLIR_CAPI_EXPORTED size_t mlirTypeIDHashValue(MlirTypeID typeID);
// An allocator gives IDs that differ from all others for as long as it lives.
MLIR_CAPI_EXPORTED MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);
MLIR_CAPI_EXPORTED void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator);
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator);

#ifdef __cplusplus
}
#endif

#endif
