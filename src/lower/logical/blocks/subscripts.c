// Takes an access's run-time index apart into those of its GEPs, and bounds each.
//
// LLVM lets an index run from one member of a struct into the next, and its optimiser makes use of
// that, but SPIR-V does not. So a bound is proved where it can be. It is taken from the declaration
// only for a subscript: an index that starts at the first element of an array and has its stride,
// of a GEP that is inbounds or leads into a constant buffer. Such a bound chooses the array and no
// more: the index reaches the access chain as it is.
#include "lower/logical/blocks/blocks.h"

// A proved bound below this was meant, so it overrules the declaration.
enum { DELIBERATE_BOUND = 1 << 16, LARGEST_STRIDE = 1 << 28, MOST_SUM_DEPTH = 12 };

static const Range any_word = {INT32_MIN, INT32_MAX};

// It follows the sums that add_step has built. Pins keep it out of the shader's own arithmetic.
static bool add_terms(Offset *at, Value *index, int64_t stride, uint32_t depth) {
    const Attr *known = value_as(index, ATTR_INTEGER);
    const Op *op = depth < MOST_SUM_DEPTH ? value_as_op(index) : NULL;
    const Attr *factor =
        op && op->code == OP_MUL ? value_as(op_operand(op, 1), ATTR_INTEGER) : NULL;
    if (stride <= 0 || stride > LARGEST_STRIDE)
        return false;
    if (known) {
        at->constant += const_signed_value(known) * stride;
        return range_is_within((Range){at->constant, at->constant}, any_word);
    }
    if (factor)
        return add_terms(at, op_operand(op, 0), stride * const_signed_value(factor), depth + 1);
    if (op && op->code == OP_ADD)
        return add_terms(at, op_operand(op, 1), stride, depth + 1) &&
               add_terms(at, op_operand(op, 0), stride, depth + 1);
    if (at->count == MOST_TERMS)
        return false;
    at->terms[at->count++] = (Term){index, stride, any_word};
    return true;
}

// The pin of a term, or null. An index with trailing zeros has been shifted right.
static const Op *pin_of(const Term *term, uint32_t *shift) {
    const Op *shifted = value_defined_by(term->index, OP_ASHR);
    const Attr *amount = shifted ? value_as(op_operand(shifted, 1), ATTR_INTEGER) : NULL;
    const Op *pin = value_defined_by(amount ? op_operand(shifted, 0) : term->index, OP_FREEZE);
    *shift = amount ? (uint32_t)amount->number : 0;
    return pin && pin->mode ? pin : NULL;
}

static Range proved_range(const RootUse *use, const Term *term) {
    Dominators tree = function_dominators(use->function);
    uint32_t shift = 0;
    const Op *pin = pin_of(term, &shift);
    Range range = known_range(&tree, pin ? op_operand(pin, 0) : term->index, use->op->block);
    if (range.low > range.high)
        return any_word;
    return pin ? (Range){range.low >> shift, range.high >> shift} : range;
}

// False unless the term is a subscript of the array, or proved to stay in it.
static bool bound_subscript(const Root *root, Term *term, const BlockPart *array, int64_t end) {
    uint32_t shift = 0;
    const Op *pin = pin_of(term, &shift);
    Range declared = {0, floor_quotient((int64_t)array->count * array->stride - end, term->stride)};
    Range proved = term->range;
    if (range_is_within(proved, declared))
        return true;
    bool is_overruled = proved.low > declared.high || proved.high < 0 ||
                        (proved.high > declared.high && proved.high < DELIBERATE_BOUND) ||
                        (proved.low < 0 && proved.low > -DELIBERATE_BOUND);
    term->range = declared;
    return pin && (pin->mode == PIN_OF_INBOUNDS_INDEX || root->space == SPACE_UNIFORM) &&
           term->stride == (int64_t)array->stride << shift && declared.high > 0 && !is_overruled;
}

// Follows the constant offset down the block. Each array takes the terms that step by its elements.
// False if one is no subscript, since the constant may then hold a part of any index.
static bool bound_subscripts(const Root *root, const BlockPart *part, Offset *at, int64_t size) {
    uint32_t left = (1U << at->count) - 1;
    bool is_outermost = true;
    for (int64_t offset = at->constant; left && part->parts && offset >= 0;) {
        if (!part->stride) {
            part = member_at(part, offset);
            offset -= part->offset;
            continue;
        }
        uint32_t own = 0;
        for (uint32_t i = 0; i < at->count; i++)
            own |= (at->terms[i].stride % part->stride == 0) << i & left;
        left &= ~own;
        int64_t start = at->constant - offset;
        Range extent = {start,
                        part->count ? start + (int64_t)part->count * part->stride - 1 : INT32_MAX};
        bool needs_bound = own && !(is_outermost && range_is_within(at->window, extent));
        if (needs_bound &&
            (offset >= part->stride || own & (own - 1) ||
             !bound_subscript(root, &at->terms[floor_log2(own)], part, offset + size)))
            return false;
        if (at->constant > extent.high)
            return false;
        is_outermost = false;
        offset %= part->stride;
        part = part->parts;
    }
    return !left;
}

Offset offset_of_use(const Root *root, const BlockPart *declared, const BlockPart *block,
                     const RootUse *use) {
    int64_t size = (int64_t)layout_store_size(&use->function->module->layout, access_type(use->op));
    const BlockPart *last = &declared->parts[declared->count - 1];
    Offset at = {use->at.constant, .window = {0, INT32_MAX}, .room = INT32_MAX};
    if (!open_array(root->declared) || root->space != SPACE_STORAGE_BUFFER)
        at.window.high = (int64_t)declared->size - 1;
    // The members of a constant buffer are globals, and no pointer leads from one to another.
    const BlockPart *only = use->at.member ? member_at(declared, use->at.member - 1) : NULL;
    if (only)
        at.window = (Range){only->offset, (int64_t)only->offset + only->size - 1};
    if (!range_is_within((Range){at.constant, at.constant}, any_word) ||
        use->at.stride > LARGEST_STRIDE)
        return (Offset){.window = {0, -1}};
    if (!use->at.stride || !use->at.index)
        return at;
    Offset whole = at;
    whole.terms[whole.count++] = (Term){use->at.index, (int64_t)use->at.stride, any_word};
    // The elements of an array that is all that the access can reach need no bounds.
    only = declared->count == 1 ? last : only;
    if (only && only->stride && use->at.stride % only->stride == 0)
        return whole;
    if (!add_terms(&at, use->at.index, (int64_t)use->at.stride, 0))
        at = whole;
    for (uint32_t i = 0; i < at.count; i++)
        at.terms[i].range = proved_range(use, &at.terms[i]);
    Offset bounded = at;
    bool starts_inside = range_is_within((Range){at.constant, at.constant}, at.window);
    return starts_inside && bound_subscripts(root, block, &bounded, size) ? bounded : at;
}
