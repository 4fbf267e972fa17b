// Writes names, types, constants and references to values.
#include "llvm/writer/writer.h"

#include "support/bigint.h"

#include <inttypes.h>
#include <math.h>

// Shared parts can make the text of a small module exponentially long.
enum { MAX_TEXT_BYTES = 1 << 27, MAX_DECIMAL_BITS = 4096 };

static void check_length(LlvmWriter *w) {
    if (UNLIKELY(w->out->length > MAX_TEXT_BYTES))
        fail_at(w->ctx, w->op, "the LLVM text is longer than Spry's limit of %d MiB",
                MAX_TEXT_BYTES >> 20);
}

uint32_t lw_number(LlvmWriter *w, Numbering *numbering, const void *object) {
    MapValue *slot = map_slot(w->arena, &numbering->numbers, KEY(object));
    if (!slot->number) {
        vec_push(w->arena, &numbering->objects, object);
        slot->number = numbering->objects.count;
    }
    return (uint32_t)slot->number - 1;
}

Str lw_name_of(LlvmWriter *w, Names family, uint64_t number) {
    if (number > UINT32_MAX)
        return STR("");
    MapValue *slot = map_slot(w->arena, &w->names, (uint64_t)family << 32 | number);
    if (!slot->pointer) {
        Str name = names_at(family, number);
        slot->pointer = arena_copy(w->arena, &name, sizeof name);
    }
    return *(Str *)slot->pointer;
}

void lw_name(LlvmWriter *w, char sigil, Str name) {
    bool is_plain = name.length;
    for (size_t i = 0; i < name.length && is_plain; i++) {
        char c = name.data[i];
        is_plain = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '.' ||
                   (i && ((c >= '0' && c <= '9') || c == '-' || c == '$'));
    }
    text_put_char(w->out, sigil);
    if (is_plain)
        text_put_str(w->out, name);
    else
        text_put_quoted(w->out, name);
}

// ---- Types

static void put_members(LlvmWriter *w, const Type *type, const char *before_first) {
    for (uint32_t i = 0; i < type->count; i++) {
        lw_put(w, i ? ", " : before_first);
        lw_type(w, type->members[i]);
    }
}

void lw_struct_body(LlvmWriter *w, const Type *type) {
    lw_put(w, type->flags & TYPE_IS_PACKED ? "<{" : "{");
    put_members(w, type, " ");
    lw_put(w, type->count ? " }" : "}");
    lw_put(w, type->flags & TYPE_IS_PACKED ? ">" : "");
}

static void put_struct(LlvmWriter *w, const Type *type) {
    if (!(type->flags & TYPE_IS_IDENTIFIED)) {
        lw_struct_body(w, type);
        return;
    }
    lw_number(w, &w->structs, type);
    if (type_name(type).length)
        lw_name(w, '%', type_name(type));
    else
        text_format(w->out, "%%%" PRIu32, lw_number(w, &w->unnamed_structs, type));
}

// type_print serves for the types that cannot hold a struct.
void lw_type(LlvmWriter *w, const Type *type) {
    check_length(w);
    if (type->kind == TYPE_STRUCT) {
        put_struct(w, type);
    } else if (type->kind == TYPE_ARRAY) {
        text_format(w->out, "[%" PRIu64 " x ", type->number);
        lw_type(w, type->element);
        lw_put(w, "]");
    } else if (type->kind == TYPE_FUNCTION) {
        lw_type(w, type->element);
        lw_put(w, " (");
        put_members(w, type, "");
        lw_put(w, !(type->flags & TYPE_IS_VARARG) ? ")" : type->count ? ", ...)" : "...)");
    } else if (type->kind == TYPE_TARGET) {
        lw_put(w, "target(");
        text_put_quoted(w->out, type_name(type));
        put_members(w, type, ", ");
        for (uint32_t i = 0; i < type_target_numbers(type)->count; i++)
            text_format(w->out, ", %" PRIu32, (uint32_t)type_target_numbers(type)->ints[i]);
        lw_put(w, ")");
    } else if (type->kind == TYPE_VECTOR) {
        text_format(w->out, "<%s%" PRIu64 " x ", type->flags ? "vscale x " : "", type->number);
        lw_type(w, type->element);
        lw_put(w, ">");
    } else {
        type_print(w->out, type);
    }
}

// ---- Numbers

static void put_integer(LlvmWriter *w, const Attr *constant) {
    if (type_is_bool(constant->type)) {
        lw_put(w, constant->number ? "true" : "false");
    } else if (constant->type->number <= 64) {
        text_put_signed(w->out, const_signed_value(constant));
    } else if (constant->type->number <= MAX_DECIMAL_BITS) {
        bigint_print(w->out, constant->words, constant->type->number, true);
    } else {
        uint32_t count = constant->count;
        while (count > 1 && !constant->words[count - 1])
            count--;
        lw_put(w, "u0x");
        while (count--)
            text_format(w->out, "%016" PRIX64, constant->words[count]);
    }
}

// In decimal where a few digits give it exactly.
static void put_double(LlvmWriter *w, uint64_t bits) {
    size_t start = w->out->length;
    double value = double_from_bits(bits), parsed;
    if (isfinite(value)) {
        text_put_scientific(w->out, value);
        ArenaMark mark = arena_mark(&w->ctx->scratch);
        Str digits = {w->out->data + start, w->out->length - start};
        bool is_exact = parse_double(&w->ctx->scratch, digits, &parsed) && parsed == value;
        arena_rewind(&w->ctx->scratch, mark);
        if (is_exact)
            return;
    }
    w->out->length = start;
    text_format(w->out, "0x%016" PRIX64, bits);
}

static void put_float(LlvmWriter *w, const Attr *constant) {
    const uint64_t *words = const_words(constant);
    TypeKind kind = constant->type->kind;
    if (kind == TYPE_HALF || kind == TYPE_BFLOAT)
        text_format(w->out, "0x%c%04" PRIX64, kind == TYPE_HALF ? 'H' : 'R', words[0]);
    else if (kind == TYPE_FLOAT || kind == TYPE_DOUBLE)
        put_double(w, float_to_double_bits(type_float_format(constant->type), words[0]));
    else if (kind == TYPE_X86_FP80)
        text_format(w->out, "0xK%04" PRIX64 "%016" PRIX64, words[1], words[0]);
    else
        text_format(w->out, "0x%c%016" PRIX64 "%016" PRIX64, kind == TYPE_FP128 ? 'L' : 'M',
                    words[0], words[1]);
}

// ---- Other constants

static void put_constants(LlvmWriter *w, uint32_t count, Attr *const *constants) {
    for (uint32_t i = 0; i < count; i++) {
        lw_put(w, i ? ", " : "");
        lw_typed_value(w, &constants[i]->value);
    }
}

static void put_aggregate(LlvmWriter *w, const Attr *constant) {
    const Type *type = constant->type;
    if (constant->code == ATTR_DATA && type->element == w->ctx->i8) {
        lw_put(w, "c");
        text_put_quoted(w->out, (Str){constant->bytes, constant->count});
        return;
    }
    Attr *lane = type_is_vector(type) ? const_splat_element(w->ctx, (Attr *)constant) : NULL;
    if (lane) {
        lw_put(w, "splat (");
        put_constants(w, 1, &lane);
        lw_put(w, ")");
        return;
    }
    bool packed = type->flags & TYPE_IS_PACKED;
    lw_put(w, type_is_vector(type) ? "<" : type->kind == TYPE_ARRAY ? "[" : packed ? "<{ " : "{ ");
    for (uint64_t i = 0; i < type_part_count(type); i++) {
        lw_put(w, i ? ", " : "");
        lw_typed_value(w, &const_part(w->ctx, constant, i)->value);
    }
    lw_put(w, type_is_vector(type) ? ">" : type->kind == TYPE_ARRAY ? "]" : packed ? " }>" : " }");
}

void lw_flags(LlvmWriter *w, Opcode code, uint16_t flags) {
    if (code == OP_GEP && flags & FLAG_NSW) {
        lw_put(w, flags & FLAG_INBOUNDS ? "" : "nusw ");
        flags &= ~FLAG_NSW;
    }
    for (NameCursor flag = flags ? names_of(NAMES_FLAG) : (NameCursor){0};
         flags && names_next(&flag);) {
        if ((flags & flag.number) == flag.number) {
            lw_word(w, flag.name);
            flags &= (uint16_t)~flag.number;
        }
    }
}

void lw_mask(LlvmWriter *w, const Type *result, const Attr *positions) {
    bool scalable = result->flags & TYPE_IS_SCALABLE;
    text_format(w->out, ", <%s%" PRIu32 " x i32> ", scalable ? "vscale x " : "", positions->count);
    if (scalable) {
        lw_put(w, positions->ints[0] < 0 ? "poison" : "zeroinitializer");
        return;
    }
    for (uint32_t i = 0; i < positions->count; i++) {
        lw_put(w, i ? ", i32 " : "<i32 ");
        if (positions->ints[i] < 0)
            lw_put(w, "poison");
        else
            text_put_signed(w->out, positions->ints[i]);
    }
    lw_put(w, ">");
}

static bool is_still_constant(Opcode code) {
    static const uint8_t kept[] = {
        OP_ADD,
        OP_SUB,
        OP_XOR,
        OP_TRUNC,
        OP_PTRTOINT,
        OP_PTRTOADDR,
        OP_INTTOPTR,
        OP_BITCAST,
        OP_ADDRSPACECAST,
        OP_GEP,
        OP_EXTRACTELEMENT,
        OP_INSERTELEMENT,
        OP_SHUFFLEVECTOR,
    };
    return memchr(kept, (int)code, sizeof kept);
}

bool lw_needs_code(LlvmWriter *w, const Attr *constant) {
    enum { NO = 1, YES };
    if (!constant || !(constant->flags & HAS_EXPRESSION) ||
        (constant->code != ATTR_EXPRESSION && constant->code != ATTR_AGGREGATE))
        return false;
    uint64_t known = map_get(&w->needs_code, KEY(constant)).number;
    if (known)
        return known == YES;
    bool needs =
        constant->code == ATTR_EXPRESSION && !is_still_constant(const_as_expression(constant).code);
    for (uint32_t i = 0; i < constant->count && !needs; i++)
        needs = lw_needs_code(w, constant->items[i]);
    map_slot(w->arena, &w->needs_code, KEY(constant))->number = needs ? YES : NO;
    return needs;
}

void lw_expression(LlvmWriter *w, const Attr *constant, bool is_instruction) {
    Expression e = const_as_expression(constant);
    Shape shape = op_infos[e.code].shape;
    lw_word(w, str_from(op_infos[e.code].llvm_name));
    // A constant has no place for the flags of other operations.
    if (is_instruction || e.code == OP_GEP || e.code == OP_ADD || e.code == OP_SUB)
        lw_flags(w, e.code, e.flags);
    if (shape == SHAPE_COMPARE)
        lw_word(w, str_from(predicate_names[e.mode]));
    lw_put(w, is_instruction ? "" : "(");
    if (shape == SHAPE_GEP) {
        lw_type(w, e.slot->type);
        lw_put(w, ", ");
    }
    bool is_pair = is_instruction && (shape == SHAPE_COMPARE || shape == SHAPE_INTEGER_BINARY ||
                                      shape == SHAPE_FLOAT_BINARY);
    put_constants(w, is_pair ? 1 : e.operand_count, e.operands);
    if (is_pair) {
        lw_put(w, ", ");
        lw_value(w, &e.operands[1]->value);
    } else if (shape == SHAPE_CAST) {
        lw_put(w, " to ");
        lw_type(w, constant->type);
    } else if (shape == SHAPE_SHUFFLE) {
        lw_mask(w, constant->type, e.slot);
    } else if (attr_is(e.slot, ATTR_INT_LIST)) {
        for (uint32_t i = 0; i < e.slot->count; i++)
            text_format(w->out, ", %" PRId32, e.slot->ints[i]);
    }
    lw_put(w, is_instruction ? "" : ")");
}

static void put_assembly(LlvmWriter *w, const Attr *assembly) {
    lw_put(w, "asm ");
    for (NameCursor flag = names_of(NAMES_ASSEMBLY_FLAG); names_next(&flag);)
        if (assembly->number & flag.number)
            lw_word(w, flag.name);
    text_put_quoted(w->out, attr_str(assembly->items[0]));
    lw_put(w, ", ");
    text_put_quoted(w->out, attr_str(assembly->items[1]));
}

static void put_wrapped(LlvmWriter *w, const Attr *constant) {
    lw_word(w, attr_str(constant->items[0]));
    if (constant->count == 2) {
        lw_value(w, &constant->items[1]->value);
        return;
    }
    lw_put(w, "(");
    put_constants(w, constant->count - 1, constant->items + 1);
    lw_put(w, ")");
}

static void put_symbol(LlvmWriter *w, const Symbol *symbol) {
    if (symbol_name(symbol).length)
        lw_name(w, '@', symbol_name(symbol));
    else
        text_format(w->out, "@%" PRIu32, lw_number(w, &w->unnamed_symbols, symbol));
}

static void put_constant(LlvmWriter *w, const Attr *constant) {
    switch (constant->code) {
    case ATTR_INTEGER:
    case ATTR_LITERAL:
        put_integer(w, constant);
        break;
    case ATTR_FLOAT:
        put_float(w, constant);
        break;
    case ATTR_ZERO:
        lw_put(w, type_is_pointer(constant->type)      ? "null"
                  : constant->type->kind == TYPE_TOKEN ? "none"
                                                       : "zeroinitializer");
        break;
    case ATTR_UNDEF:
    case ATTR_POISON:
        lw_put(w, constant->code == ATTR_UNDEF ? "undef" : "poison");
        break;
    case ATTR_AGGREGATE:
    case ATTR_DATA:
    case ATTR_SPLAT:
        put_aggregate(w, constant);
        break;
    case ATTR_ADDRESS:
        put_symbol(w, (const Symbol *)constant);
        break;
    case ATTR_EXPRESSION:
        lw_expression(w, constant, false);
        break;
    case ATTR_BLOCK_ADDRESS:
        lw_put(w, "blockaddress(");
        put_constant(w, constant->items[0]);
        text_format(w->out, ", %%bb%" PRIu64 ")", constant->number);
        break;
    case ATTR_INLINE_ASM:
        put_assembly(w, constant);
        break;
    case ATTR_WRAPPED:
        put_wrapped(w, constant);
        break;
    case ATTR_METADATA:
        lw_metadata(w, constant->items[0]);
        break;
    default:
        fail_at(w->ctx, w->op, "LLVM IR has no form for this constant");
    }
}

void lw_value(LlvmWriter *w, const Value *value) {
    check_length(w);
    if (value->value_kind != VALUE_CONSTANT) {
        if (w->value_numbers[value->index] == UINT32_MAX) {
            lw_name(w, '%', attr_str(((const Argument *)value)->name));
        } else {
            text_put_char(w->out, '%');
            text_put_unsigned(w->out, w->value_numbers[value->index]);
        }
    } else if (!lw_needs_code(w, (const Attr *)value)) {
        put_constant(w, (const Attr *)value);
    } else if (w->user) {
        text_format(w->out, "%%const%" PRIu32 ".%" PRIu32, w->user->index,
                    lw_number(w, &w->computed, value));
    } else {
        fail_at(w->ctx, w->op,
                "LLVM 22 cannot express this initialiser" NOTE
                "it has a constant expression that only an instruction can compute now");
    }
}

void lw_typed_value(LlvmWriter *w, const Value *value) {
    lw_type(w, value->type);
    text_put_char(w->out, ' ');
    lw_value(w, value);
}
