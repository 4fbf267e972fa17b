// Splits operations on illegal vectors into lanes, and sends each lane to the code for its type.
#include "lower/legalize/splitter.h"

static bool is_bool_operand(const Op *op, uint32_t position) {
    return type_is_bool(type_scalar(op_operand(op, position)->type));
}

bool uses_bool_as_number(const Op *op) {
    switch (op_info(op)->shape) {
    case SHAPE_INTEGER_BINARY:
    case SHAPE_CAST:
    case SHAPE_SWITCH:
    case SHAPE_ALLOCA:
        return !op_has(op, TAKES_BOOL) &&
               (is_bool_operand(op, 0) || type_is_bool(type_scalar(op->type)));
    case SHAPE_COMPARE:
        return op->mode > ICMP_NE && is_bool_operand(op, 0);
    case SHAPE_EXTRACT_ELEMENT:
    case SHAPE_INSERT_ELEMENT:
        return is_bool_operand(op, op->operand_count - 1);
    case SHAPE_GEP:
        for (uint32_t i = 1; i < op->operand_count; i++)
            if (is_bool_operand(op, i))
                return true;
        return false;
    default:
        return false;
    }
}

// ---- Lanes

// Lowers one lane of the current operation, from the parts of its operands.
typedef void LaneLowering(Splitter *s, Value **const *in, Value **out);

static Number number_operand(Splitter *s, Value **const *in, uint32_t position) {
    return number_from_parts(s, in[position], op_operand(s->op, position)->type);
}

static void copy_lane(Splitter *s, Value **const *in, Value **out) {
    Value **operands = new_parts(s, s->op->operand_count);
    for (uint32_t i = 0; i < s->op->operand_count; i++)
        operands[i] = *in[i];
    Type *type = form_of(s->z, s->op->type)->part;
    *out = &rebuild_op(s, type, s->op->operand_count, operands)->value;
}

static void select_lane(Splitter *s, Value **const *in, Value **out) {
    for (uint32_t i = 0; i < form_of(s->z, s->op->type)->limbs; i++)
        out[i] = fold_select(s->b, *in[0], in[1][i], in[2][i]);
}

// Poison may have had any spare bits.
static void freeze_lane(Splitter *s, Value **const *in, Value **out) {
    Number n = number_from_parts(s, out, s->op->type);
    for (uint32_t i = 0; i < n.count; i++)
        out[i] = &rebuild_op(s, in[0][i]->type, 1, &in[0][i])->value;
    number_masked(s, n);
}

static void binary_lane(Splitter *s, Value **const *in, Value **out) {
    Number left = number_operand(s, in, 0), right = number_operand(s, in, 1);
    number_to_parts(s, number_binary(s, s->op->code, left, right), out);
}

static void compare_lane(Splitter *s, Value **const *in, Value **out) {
    Number left = number_operand(s, in, 0), right = number_operand(s, in, 1);
    *out = number_compare(s, s->op->mode, left, right);
}

static void resize_lane(Splitter *s, Value **const *in, Value **out) {
    uint32_t bits = type_scalar_bits(s->op->type);
    Number n = number_resize(s, number_operand(s, in, 0), bits, s->op->code == OP_SEXT);
    number_to_parts(s, n, out);
}

static void from_pointer_lane(Splitter *s, Value **const *in, Value **out) {
    uint32_t bits = s->z->target->pointer_bits;
    Value *address = build_cast(s->b, s->op->code, *in[0], type_integer(s->ctx, bits));
    Number n = number_from_value(s, address, bits);
    number_to_parts(s, number_resize(s, n, type_scalar_bits(s->op->type), false), out);
}

static void to_pointer_lane(Splitter *s, Value **const *in, Value **out) {
    Value *address = number_as_index(s, number_operand(s, in, 0), false);
    *out = build_cast(s->b, OP_INTTOPTR, address, form_of(s->z, s->op->type)->part);
}

static void space_cast_lane(Splitter *s, Value **const *in, Value **out) {
    *out = build_space_cast(s->z, s->b, *in[0], form_of(s->z, s->op->type)->part);
}

static void gep_lane(Splitter *s, Value **const *in, Value **out) {
    *out = lower_gep_lane(s, in);
}

static bool is_odd_number(const Target *target, const Type *type) {
    return type && type_scalar_bits(type) && (type->traits & target_odd_numbers(target));
}

static bool has_odd_numbers(const Target *target, const Op *op) {
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (is_odd_number(target, op_operand(op, i)->type))
            return true;
    return is_odd_number(target, op->type) || uses_bool_as_number(op) ||
           lacks_bfloat_form(target, op);
}

static LaneLowering *choose_lowering(Splitter *s, const Op *op) {
    if (op->code == OP_GEP)
        return gep_lane;
    if (op->code == OP_ADDRSPACECAST)
        return space_cast_lane;
    if (!has_odd_numbers(s->z->target, op))
        return copy_lane;
    switch (op->code) {
    case OP_SELECT:
        return select_lane;
    case OP_FREEZE:
        return freeze_lane;
    case OP_ICMP:
        return compare_lane;
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
        return resize_lane;
    case OP_PTRTOINT:
    case OP_PTRTOADDR:
        return from_pointer_lane;
    case OP_INTTOPTR:
        return to_pointer_lane;
    case OP_SPIRV:
    case OP_EXTENDED:
    case OP_EXTENDED_ACCESS:
        fail_at(s->ctx, op, "this operation is not supported on %s", type_text(s->ctx, op->type));
    default:
        return op_info(op)->shape == SHAPE_INTEGER_BINARY ? binary_lane : lower_float_lane;
    }
}

void lower_lanes(Splitter *s) {
    Op *op = s->op;
    LaneLowering *lower_lane = choose_lowering(s, op);
    Value ***in = NEW_ARRAY(s->arena, Value **, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++)
        in[i] = value_as(op_operand(op, i), ATTR_LITERAL) ? &op->operands[i].value
                                                          : parts_of(s, op_operand(op, i));
    const Form *form = checked_form(s, op->type);
    Value **out = new_parts(s, form->count);
    for (uint32_t done = 0; done < form->count; done += form->limbs) {
        lower_lane(s, in, out + done);
        for (uint32_t i = 0; i < op->operand_count; i++) {
            Type *type = op_operand(op, i)->type;
            if (type && type_is_vector(type))
                in[i] += form_of(s->z, type)->limbs;
        }
    }
    define_parts(s, &op->value, out);
}

// ---- Operations across lanes

// Where the index is out of range the result is poison, and any lane will do.
static Value *is_lane(Splitter *s, Value *index, uint32_t lane) {
    if (lane > low_bits_mask(index->type->number))
        return build_zero(s->b, s->ctx->i1);
    return fold_compare_int(s->b, ICMP_EQ, index, lane);
}

// The lanes that an index may name.
typedef struct Range {
    uint32_t first, end;
} Range;

static Range possible_lanes(Value *index, const Type *vector) {
    const Attr *known = value_as(index, ATTR_INTEGER);
    uint32_t lanes = type_lanes(vector);
    if (!known)
        return (Range){0, lanes};
    return (Range){(uint32_t)(known->number % lanes), (uint32_t)(known->number % lanes) + 1};
}

static void extract_element(Splitter *s, Value *vector, Value *index) {
    size_t limbs = form_of(s->z, vector->type)->limbs;
    Value **lanes = parts_of(s, vector), **out = new_parts(s, limbs);
    Range range = possible_lanes(index, vector->type);
    copy_bytes(out, lanes + range.first * limbs, limbs * sizeof(Value *));
    for (uint32_t lane = range.first + 1; lane < range.end; lane++) {
        Value *is_it = is_lane(s, index, lane);
        for (size_t i = 0; i < limbs; i++)
            out[i] = fold_select(s->b, is_it, lanes[lane * limbs + i], out[i]);
    }
    define_parts(s, &s->op->value, out);
}

static void insert_element(Splitter *s, Value *vector, Value *index) {
    const Form *form = form_of(s->z, vector->type);
    Value **lanes = parts_of(s, vector), **element = parts_of(s, op_operand(s->op, 1));
    Value **out = lanes;
    // A chain of insertions shares one list, so that building a long vector takes linear time.
    if (!value_defined_by(vector, OP_INSERTELEMENT) || vector->first_use->next) {
        out = new_parts(s, form->count);
        copy_bytes(out, lanes, form->count * sizeof(Value *));
    }
    Range range = possible_lanes(index, vector->type);
    for (uint32_t lane = range.first; lane < range.end; lane++) {
        Value *is_it = is_lane(s, index, lane), **place = out + (size_t)lane * form->limbs;
        for (uint32_t i = 0; i < form->limbs; i++)
            place[i] = fold_select(s->b, is_it, element[i], place[i]);
    }
    define_parts(s, &s->op->value, out);
}

void lower_element_access(Splitter *s) {
    Op *op = s->op;
    uint32_t last = op->operand_count - 1;
    Value *vector = op_operand(op, 0), *index = op_operand(op, last);
    index = number_as_index(s, number_from_parts(s, parts_of(s, index), index->type), false);
    if (is_legal(s->z, vector->type)) {
        Value *operands[] = {vector, op_operand(op, 1), NULL};
        operands[last] = index;
        define_whole(s, &op->value, &rebuild_op(s, op->type, last + 1, operands)->value);
    } else if (op->code == OP_EXTRACTELEMENT) {
        extract_element(s, vector, index);
    } else {
        insert_element(s, vector, index);
    }
}

void lower_shuffle(Splitter *s) {
    Op *op = s->op;
    const Form *form = form_of(s->z, op->type);
    uint32_t lanes = type_lanes(op_operand(op, 0)->type);
    Value **first = parts_of(s, op_operand(op, 0)), **second = parts_of(s, op_operand(op, 1));
    Value **undefined = parts_of(s, build_poison(s->b, op->type->element));
    Value **out = new_parts(s, form->count);
    for (size_t lane = 0; lane < op->positions->count; lane++) {
        int32_t position = op->positions->ints[lane];
        Value **source = undefined;
        if (position >= 0)
            source = ((uint32_t)position < lanes ? first : second) +
                     (size_t)((uint32_t)position % lanes) * form->limbs;
        copy_bytes(out + lane * form->limbs, source, form->limbs * sizeof(Value *));
    }
    define_parts(s, &op->value, out);
}

void lower_bitcast(Splitter *s) {
    Value *value = op_operand(s->op, 0);
    Value **parts = parts_of(s, value);
    if (type_scalar(value->type) != type_scalar(s->op->type)) {
        Bits bits = bits_from_parts(s, value->type, parts);
        parts = bits_take_parts(s, &bits, s->op->type);
    }
    define_parts(s, &s->op->value, parts);
}
