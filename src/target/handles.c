// Makes and recognises the types of handles, from the names that front ends give them.
#include "target/handles.h"

#include "target/enums.gen.h"

static const char target_names[HANDLE_KIND_COUNT][20] = {
    "",
    "spirv.Image",
    "spirv.SampledImage",
    "spirv.Pipe",
    "spirv.Sampler",
    "spirv.Event",
    "spirv.DeviceEvent",
    "spirv.Queue",
    "spirv.ReserveId",
    "spirv.PipeStorage",
    "spirv.NamedBarrier",
    [HANDLE_FLOAT8] = "spirv.Float8",
};

HandleKind handle_kind(const Type *type) {
    if (type->kind != TYPE_TARGET)
        return HANDLE_NONE;
    Str name = type_name(type);
    for (HandleKind kind = HANDLE_IMAGE; kind < HANDLE_KIND_COUNT; kind++)
        if (str_is(name, target_names[kind]))
            return kind;
    return str_is(name, "spirv.SignedImage") ? HANDLE_IMAGE : HANDLE_NONE;
}

uint32_t handle_param(const Type *type, uint32_t position) {
    const Attr *numbers = type_target_numbers(type);
    return position < numbers->count ? (uint32_t)numbers->ints[position] : 0;
}

uint32_t image_dimensions(const Type *image) {
    SpvDim dimension = handle_param(image, IMAGE_DIM);
    if (dimension == SpvDim3D)
        return 3;
    return dimension == SpvDim2D || dimension == SpvDimCube ? 2 : 1;
}

uint32_t image_coordinates(const Type *image) {
    return image_dimensions(image) + (handle_param(image, IMAGE_ARRAYED) != 0);
}

Type *float8_type(Context *ctx, uint32_t encoding, const Type *shape) {
    return type_target(ctx, str_from(target_names[HANDLE_FLOAT8]), 0, NULL,
                       LIST(int32_t, (int32_t)encoding, (int32_t)type_lanes(shape)));
}

Type *handle_type(Context *ctx, HandleKind kind, Access access) {
    int32_t number = (int32_t)access;
    return type_target(ctx, str_from(target_names[kind]), 0, NULL, kind == HANDLE_PIPE, &number);
}

static Type *image_type(Context *ctx, HandleKind kind, Type *texel, const int32_t *params) {
    return type_target(ctx, str_from(target_names[kind]), 1, &texel, IMAGE_PARAM_COUNT, params);
}

static Type *image_like(Context *ctx, const Type *image, HandleKind kind, uint32_t access) {
    int32_t params[IMAGE_PARAM_COUNT] = {[IMAGE_ACCESS] = (int32_t)access};
    for (uint32_t i = 0; i < IMAGE_ACCESS; i++)
        params[i] = (int32_t)handle_param(image, i);
    return image_type(ctx, kind, image->count ? image->members[0] : ctx->void_type, params);
}

Type *sampled_image_type(Context *ctx, const Type *image) {
    return image_like(ctx, image, HANDLE_SAMPLED_IMAGE, handle_param(image, IMAGE_ACCESS));
}

Type *image_with_access(Context *ctx, const Type *image, Access access) {
    return image_like(ctx, image, HANDLE_IMAGE, access);
}

// SPIR 1.2 mangles names without their underscores.
static bool take_word(Str *name, const char *word) {
    Str rest = *name;
    str_take_prefix(&rest, "_");
    if (!str_take_prefix(&rest, word))
        return false;
    *name = rest;
    return true;
}

static Type *image_from_opencl(Context *ctx, HandleKind kind, Str name, Access access) {
    enum { DIM_BUFFER = 5 };
    uint64_t dimensions;
    if (!str_take_prefix(&name, "image") || !str_take_number(&name, &dimensions) ||
        dimensions < 1 || dimensions > 3 || !str_take_prefix(&name, "d"))
        return NULL;
    int32_t params[IMAGE_PARAM_COUNT] = {[IMAGE_ACCESS] = (int32_t)access};
    params[IMAGE_DIM] = take_word(&name, "buffer") ? DIM_BUFFER : (int32_t)dimensions - 1;
    params[IMAGE_ARRAYED] = take_word(&name, "array");
    params[IMAGE_MULTISAMPLED] = take_word(&name, "msaa");
    params[IMAGE_DEPTH] = take_word(&name, "depth");
    return name.length ? NULL : image_type(ctx, kind, ctx->void_type, params);
}

static Access take_access(Str *name, Access otherwise) {
    static const char suffixes[][4] = {"_ro", "_wo", "_rw"};
    str_take_suffix(name, "_t");
    for (Access access = ACCESS_READ; access <= ACCESS_READ_WRITE; access++)
        if (str_take_suffix(name, suffixes[access]))
            return access;
    return otherwise;
}

Type *handle_type_from_opencl(Context *ctx, Str name, Access access) {
    static const struct {
        char name[12];
        HandleKind kind;
    } simple[] = {
        {"sampler", HANDLE_SAMPLER},
        {"event", HANDLE_EVENT},
        {"clk_event", HANDLE_DEVICE_EVENT},
        {"clkevent", HANDLE_DEVICE_EVENT},
        {"reserve_id", HANDLE_RESERVE_ID},
        {"reserveid", HANDLE_RESERVE_ID},
        {"queue", HANDLE_QUEUE},
        {"pipe", HANDLE_PIPE},
    };
    access = take_access(&name, access);
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        if (str_is(name, simple[i].name))
            return handle_type(ctx, simple[i].kind, access);
    return image_from_opencl(ctx, HANDLE_IMAGE, name, access);
}

static Type *image_from_spirv(Context *ctx, HandleKind kind, Str name) {
    if (str_starts_with(name, "image")) {
        Access access = take_access(&name, ACCESS_READ);
        return image_from_opencl(ctx, kind, name, access);
    }
    Str texel = str_take_until(&name, '_');
    int32_t params[IMAGE_PARAM_COUNT];
    for (size_t i = 0; i < IMAGE_PARAM_COUNT; i++) {
        uint64_t number;
        if (!str_take_number(&name, &number) || number > INT32_MAX)
            return NULL;
        params[i] = (int32_t)number;
        str_take_prefix(&name, "_");
    }
    Type *type = str_is(texel, "void")    ? ctx->void_type
                 : str_is(texel, "float") ? ctx->f32
                 : str_is(texel, "half")  ? ctx->f16
                                          : ctx->i32;
    return image_type(ctx, kind, type, params);
}

Type *handle_type_from_spirv(Context *ctx, Str name) {
    for (HandleKind kind = HANDLE_IMAGE; kind < HANDLE_KIND_COUNT; kind++) {
        Str rest = name;
        if (!str_take_prefix(&rest, target_names[kind] + strlen("spirv.")))
            continue;
        if (kind > HANDLE_PIPE && rest.length == 0)
            return handle_type(ctx, kind, ACCESS_READ);
        if (kind > HANDLE_PIPE || !(str_take_prefix(&rest, "__") || str_take_prefix(&rest, "._")))
            continue;
        if (kind == HANDLE_PIPE)
            return handle_type(ctx, kind, str_is(rest, "0") ? ACCESS_READ : ACCESS_WRITE);
        return image_from_spirv(ctx, kind, rest);
    }
    return NULL;
}

bool is_long_format(uint32_t format) {
    return format == SpvImageFormatR64ui || format == SpvImageFormatR64i;
}

bool image_has_longs(const Type *image) {
    return is_long_format(handle_param(image, IMAGE_FORMAT)) &&
           type_is_integer(image->members[0]) && type_scalar_bits(image->members[0]) == 64;
}

static bool is_opencl_image(const Type *type) {
    uint32_t count = type_target_numbers(type)->count, dim = handle_param(type, IMAGE_DIM);
    if (type->count != 1 || count < IMAGE_ACCESS || count > IMAGE_PARAM_COUNT)
        return false;
    const Type *texel = type->members[0];
    return (texel->kind == TYPE_VOID || type_is_float(texel) ||
            (type_is_integer(texel) && !type_is_bool(texel))) &&
           (dim <= SpvDim3D || dim == SpvDimBuffer) && handle_param(type, IMAGE_DEPTH) <= 2 &&
           handle_param(type, IMAGE_ARRAYED) <= (dim <= SpvDim2D) &&
           handle_param(type, IMAGE_MULTISAMPLED) <= (dim == SpvDim2D) &&
           handle_param(type, IMAGE_SAMPLED) <= 2 &&
           (handle_param(type, IMAGE_FORMAT) == SpvImageFormatUnknown || image_has_longs(type)) &&
           handle_param(type, IMAGE_ACCESS) <= ACCESS_READ_WRITE;
}

void check_image_type(Context *ctx, const Op *op, const Type *image) {
    if (!is_opencl_image(image))
        fail_at(ctx, op, "the type %s is not an image that OpenCL has", type_text(ctx, image));
}
