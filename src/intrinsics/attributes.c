// Gives an intrinsic's properties as attributes of LLVM IR.
#include "intrinsics/definition.h"

#define AS_FLAG(property, keyword) keyword,
#define AS_MARK(property, keyword, numbers) keyword,
static const char flag_keywords[][22] = {INTRINSIC_FLAGS(AS_FLAG)};
static const char mark_keywords[][16] = {INTRINSIC_MARKS(AS_MARK)};

Attr *intrinsic_function_attributes(Context *ctx, const Intrinsic *intrinsic) {
    NamedAttr entries[PROPERTY_COUNT + 1];
    uint32_t count = 0;
    for (unsigned flag = 0; flag < PROPERTY_COUNT; flag++)
        if (intrinsic->row->flags >> flag & 1)
            entries[count++] =
                (NamedAttr){attr_string(ctx, str_from(flag_keywords[flag])), ctx->unit};
    if (intrinsic->row->memory != MEMORY_ANY)
        entries[count++] = (NamedAttr){attr_string(ctx, STR("memory")),
                                       const_int(ctx, ctx->i64, intrinsic->row->memory)};
    return attr_dictionary(ctx, count, entries);
}

// Null for a range on what is not an integer.
static Attr *mark_value(Context *ctx, const IntrinsicMark *mark, Type *type) {
    switch (mark->kind) {
    case MARK_NoCapture:
    case MARK_Align:
    case MARK_Dereferenceable:
        return const_signed(ctx, ctx->i64, mark->numbers[0]);
    case MARK_Range:
        if (!type_is_integer(type))
            return NULL;
        return attr_array(ctx, LIST(Attr *, const_signed(ctx, type, mark->numbers[0]),
                                    const_signed(ctx, type, mark->numbers[1])));
    default:
        return ctx->unit;
    }
}

Attr *intrinsic_attributes(Context *ctx, const Intrinsic *intrinsic, const Type *function_type) {
    Attr *dictionaries[ATTRIBUTES_OF_PARAMS + INTRINSIC_TYPE_LIMIT] = {0};
    uint32_t count = 1;
    Attr *of_function = intrinsic_function_attributes(ctx, intrinsic);
    dictionaries[ATTRIBUTES_OF_FUNCTION] = of_function->count ? of_function : NULL;
    for (const IntrinsicMark *mark = intrinsic->marks; mark->kind != MARK_END; mark++) {
        if (mark->position > function_type->count)
            continue;
        Type *type =
            mark->position ? function_type->members[mark->position - 1] : function_type->element;
        Attr *value = mark_value(ctx, mark, type_scalar(type));
        if (!value)
            continue;
        uint32_t position = ATTRIBUTES_OF_RESULT + mark->position;
        dictionaries[position] = dictionary_with(ctx, dictionaries[position],
                                                 str_from(mark_keywords[mark->kind]), value);
        count = MAX(count, position + 1);
    }
    return dictionaries[count - 1] ? attr_array(ctx, count, dictionaries) : NULL;
}

uint64_t intrinsic_immediate_params(const Intrinsic *intrinsic) {
    uint64_t params = 0;
    for (const IntrinsicMark *mark = intrinsic->marks; mark->kind != MARK_END; mark++)
        if (mark->kind == MARK_ImmArg && mark->position)
            params |= (uint64_t)1 << (mark->position - 1);
    return params;
}
