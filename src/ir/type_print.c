// Types in LLVM's syntax.
#include "ir/attr.h"

// Shared parts can make a type's text exponentially long, so printing stops at `end`.
static void print(Text *text, const Type *type, size_t end);

static void print_members(Text *text, const Type *type, const char *before_first, size_t end) {
    for (uint32_t i = 0; i < type->count && text->length < end; i++) {
        text_put(text, i ? ", " : before_first);
        print(text, type->members[i], end);
    }
}

static void print_struct(Text *text, const Type *type, size_t end) {
    if (type->flags & TYPE_IS_IDENTIFIED) {
        text_put_char(text, '%');
        text_put_str(text, type_name(type));
        return;
    }
    bool packed = type->flags & TYPE_IS_PACKED;
    text_put(text, packed ? "<{" : "{");
    print_members(text, type, " ", end);
    text_put(text, type->count ? " }" : "}");
    text_put(text, packed ? ">" : "");
}

static void print(Text *text, const Type *type, size_t end) {
    unsigned long long number = type->number;
    switch (type->kind) {
    case TYPE_INTEGER:
        text_put(text, type->flags & TYPE_IS_SIGNED ? "si" : type->flags ? "ui" : "i");
        text_put_unsigned(text, number);
        break;
    case TYPE_POINTER:
        text_format(text, number ? "ptr addrspace(%llu)" : "ptr", number);
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        text_format(text, "%c%s%llu x ", type_is_vector(type) ? '<' : '[',
                    type->flags & TYPE_IS_SCALABLE ? "vscale x " : "", number);
        print(text, type->element, end);
        text_put_char(text, type_is_vector(type) ? '>' : ']');
        break;
    case TYPE_STRUCT:
        print_struct(text, type, end);
        break;
    case TYPE_FUNCTION:
        print(text, type->element, end);
        text_put(text, " (");
        print_members(text, type, "", end);
        text_put(text, !(type->flags & TYPE_IS_VARARG) ? ")" : type->count ? ", ...)" : "...)");
        break;
    case TYPE_TARGET:
        text_put(text, "target(");
        text_put_quoted(text, type_name(type));
        print_members(text, type, ", ", end);
        for (uint32_t i = 0; i < type_target_numbers(type)->count; i++)
            text_format(text, ", %u", (uint32_t)type_target_numbers(type)->ints[i]);
        text_put_char(text, ')');
        break;
    default:
        text_put(text, type_keyword(type->kind) ? type_keyword(type->kind) : "<an MLIR type>");
    }
}

void type_print(Text *text, const Type *type) {
    print(text, type, LIMIT_INPUT_BYTES);
}

const char *type_text(Context *ctx, const Type *type) {
    Text text = {.arena = &ctx->scratch};
    print(&text, type, 400);
    return text_str(&text).data;
}
