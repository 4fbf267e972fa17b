// OpenCL's opaque objects, such as images and events, as target("spirv.*") types.
#pragma once

#include "ir/attr.h"

typedef enum HandleKind {
    HANDLE_NONE,
    HANDLE_IMAGE,
    HANDLE_SAMPLED_IMAGE,
    HANDLE_PIPE,
    HANDLE_SAMPLER,
    HANDLE_EVENT,
    HANDLE_DEVICE_EVENT,
    HANDLE_QUEUE,
    HANDLE_RESERVE_ID,
    HANDLE_PIPE_STORAGE,
    HANDLE_NAMED_BARRIER,
    HANDLE_FLOAT8,
    HANDLE_KIND_COUNT
} HandleKind;

// The integer parameters of an image, which are the operands of OpTypeImage.
typedef enum ImageParam {
    IMAGE_DIM,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT,
    IMAGE_ACCESS,
    IMAGE_PARAM_COUNT
} ImageParam;

// Numbered as in SPIR-V.
typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_READ_WRITE } Access;

HandleKind handle_kind(const Type *type);
// An integer parameter, or 0 if the type has too few.
uint32_t handle_param(const Type *type, uint32_t position);
uint32_t image_dimensions(const Type *image);
// With one for the layer of an array.
uint32_t image_coordinates(const Type *image);
// Of any kind but an image. Only a pipe has an access.
Type *handle_type(Context *ctx, HandleKind kind, Access access);
Type *sampled_image_type(Context *ctx, const Type *image);
Type *image_with_access(Context *ctx, const Type *image, Access access);
// From OpenCL C's name in any spelling, such as "image2d_array_t", "image2d_ro" or "clkevent".
// `access` serves if the name has none. Null if it names no handle.
Type *handle_type_from_opencl(Context *ctx, Str name, Access access);
// From a name such as "Event" or "Image__void_1_0_0_0_0_0_0"; '.' may stand for the first '_'.
Type *handle_type_from_spirv(Context *ctx, Str name);
// A float of 8 bits, or a vector of as many as `shape` has lanes. Its parameters are the FPEncoding
// and that count. The IR has no such numbers, so to its passes this is one more opaque value.
Type *float8_type(Context *ctx, uint32_t encoding, const Type *shape);
bool is_long_format(uint32_t format);
// Whether its texels and its format are those of SPV_EXT_shader_image_int64.
bool image_has_longs(const Type *image);
// Fails at `op` unless OpenCL has this image.
void check_image_type(Context *ctx, const Op *op, const Type *image);
