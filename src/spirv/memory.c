// Variables, addresses, loads and stores, where pointers are physical.
#include "spirv/core.h"
#include "target/decorations.h"
#include "target/system_values.h"

// Only if the alloca asks for more than its type has anyway.
static void decorate_alignment(Emitter *e, Id id, const Op *op, Type *type) {
    if (op->alignment > type_info(e, type)->alignment)
        decorate(&e->w, id, SpvDecorationAlignment,
                 WORDS((uint32_t)MIN(op_alignment(op), 1U << 31)));
}

static Id emit_variable_length_array(Emitter *e, const Op *op, Id type) {
    Id length = emit_value(e, op_operand(op, 0));
    if (is_spec_constant(op_operand(op, 0))) {
        Id array = intern(&e->w, SpvOpTypeArray, 0, WORDS(emit_type(e, op->element_type), length));
        Id variable = emit_local_variable(
            e, intern(&e->w, SpvOpTypePointer, 0, WORDS(SpvStorageClassFunction, array)), 0);
        decorate_alignment(e, variable, op, op->element_type);
        return emit(e, SpvOpBitcast, type, 1, &variable);
    }
    require_extension(&e->w, SPV_INTEL_variable_length_array, "an alloca of a run-time size");
    require_capability(&e->w, SpvCapabilityVariableLengthArrayINTEL);
    return emit(e, SpvOpVariableLengthArrayINTEL, type, 1, &length);
}

void emit_alloca(Emitter *e, Op *op) {
    const Attr *count = value_as(op_operand(op, 0), ATTR_INTEGER);
    Type *pointee = op->element_type;
    if (count && count->number > 1)
        pointee = type_array(e->ctx, pointee, count->number);
    Id type = emit_pointer_type(e, op->type, pointee);
    Id id = count ? emit_local_variable(e, type, 0) : emit_variable_length_array(e, op, type);
    define_pointer(e, &op->value, id, pointee);
    if (target_has(e->target, KERNEL_DECORATIONS))
        decorate_alignment(e, id, op, pointee);
    if (op->attachments)
        decorate_from_metadata(e, id, ON_POINTER | (count ? ON_OBJECT : 0),
                               op_attachment(op, DECORATIONS));
}

// Writes the ids of a GEP's indices, and returns the type that they select.
static Type *emit_indices(Emitter *e, const Op *gep, Id *ids) {
    Type *type = gep->element_type;
    for (uint32_t i = 1; i < gep->operand_count; i++) {
        Value *index = op_operand(gep, i);
        ids[i] = emit_value(e, index);
        if (i > 1)
            type = type->kind == TYPE_STRUCT ? type->members[value_as_constant(index)->number]
                                             : type->element;
    }
    return type;
}

void emit_gep(Emitter *e, Op *op) {
    Id ids[LIMIT_NESTING + 2];
    uint32_t count = op->operand_count;
    Type *pointee = emit_indices(e, op, ids);
    Id base = emit_pointer(e, op_operand(op, 0), op->element_type);
    bool is_decorated = UNLIKELY(op->attachments != NULL) && has_cache_controls(e, op);
    // A first index of zero is left out, unless the result needs an id of its own.
    const Attr *first = count > 1 ? value_as(op_operand(op, 1), ATTR_INTEGER) : NULL;
    uint32_t skipped = first && first->number == 0 && !is_decorated;
    if (count - skipped > 1) {
        bool inside = op->flags & FLAG_INBOUNDS;
        SpvOp opcode = skipped ? (inside ? SpvOpInBoundsAccessChain : SpvOpAccessChain)
                               : (inside ? SpvOpInBoundsPtrAccessChain : SpvOpPtrAccessChain);
        ids[skipped] = base;
        base = emit(e, opcode, emit_pointer_type(e, op->type, pointee), count - skipped,
                    ids + skipped);
        if (is_decorated)
            decorate_with_cache_controls(e, base, op);
    }
    define_pointer(e, &op->value, base, pointee);
}

// Writes the memory operands of a load or store, and returns their count.
static uint32_t memory_operands(Emitter *e, const Op *op, Type *type, uint32_t *words) {
    uint32_t count = 1;
    words[0] = op->flags & FLAG_VOLATILE ? SpvMemoryAccessVolatileMask : 0;
    if (op->alignment != type_info(e, type)->alignment) {
        uint64_t given =
            op->alignment ? op_alignment(op) : layout_alignment(&e->module->layout, type);
        if (floor_log2(given) + 1 != type_info(e, type)->alignment) {
            words[0] |= SpvMemoryAccessAlignedMask;
            words[count++] = (uint32_t)MIN(given, 1U << 31);
        }
    }
    if (op->attachments) {
        words[0] |= op_attachment(op, "!nontemporal") ? SpvMemoryAccessNontemporalMask : 0;
        if ((words[count] = alias_scope_list(e, op, "!alias.scope"))) {
            words[0] |= SpvMemoryAccessAliasScopeINTELMaskMask;
            count++;
        }
        if ((words[count] = alias_scope_list(e, op, "!noalias"))) {
            words[0] |= SpvMemoryAccessNoAliasINTELMaskMask;
            count++;
        }
    }
    return words[0] ? count : 0;
}

void emit_access(Emitter *e, Op *op) {
    uint32_t words[6];
    bool stores = op->code == OP_STORE;
    Type *type = op->code == OP_LOAD ? op->type : op_operand(op, !stores)->type;
    Value *pointer = op_operand(op, stores);
    if (stores && UNLIKELY(space_is_read_only(pointer->type->number)))
        fail_at(e->ctx, op, "this stores to address space %u, which is read-only",
                (unsigned)pointer->type->number);
    words[0] = emit_pointer(e, pointer, type);
    if (UNLIKELY(op->ordering)) {
        emit_atomic(e, op, words[0]);
    } else if (stores) {
        words[1] = emit_value(e, op_operand(op, 0));
        emit_void(e, SpvOpStore, 2 + memory_operands(e, op, type, words + 2), words);
    } else {
        uint32_t count = 1 + memory_operands(e, op, type, words + 1);
        define_value(e, &op->value, emit(e, SpvOpLoad, emit_type(e, type), count, words));
    }
}

// With no memory operands.
static inline bool is_plain_access(const Op *op, const TypeInfo *type) {
    return !(op->ordering | op->flags) && !op->attachments && op->alignment == type->alignment;
}

FORCE_INLINE void emit_load(Emitter *e, Op *op) {
    const TypeInfo *loaded = type_info(e, op->type);
    if (!is_plain_access(op, loaded)) {
        emit_access(e, op);
        return;
    }
    Id type = loaded->id, pointer = emit_pointer(e, op_operand(op, 0), op->type);
    define_value(e, &op->value, emit(e, SpvOpLoad, type, 1, &pointer));
}

FORCE_INLINE void emit_store(Emitter *e, Op *op) {
    Value *value = op_operand(op, 0), *address = op_operand(op, 1);
    if (address->type->number > SPACE_GLOBAL || !is_plain_access(op, type_info(e, value->type))) {
        emit_access(e, op);
        return;
    }
    Id pointer = emit_pointer(e, address, value->type);
    Id stored = emit_value(e, value);
    emit_void(e, SpvOpStore, WORDS(pointer, stored));
}

// Most operations are of three kinds, which this loop has inline.
void emit_kernel_ops(Emitter *e, const Block *block) {
    for (Op *op = block->first, *last = block->last; op != last; op = op->next) {
        op_read_ahead(op);
        if (op->code != OP_LOAD && op->code != OP_STORE && op->code != OP_GEP) {
            op_prefetch_at(op, -READ_AHEAD); // passes expand a block from its end
            emit_op(e, op);
            continue;
        }
        e->w.op = op;
        if (e->debug_info)
            debug_note_op(e, op);
        if (op->code == OP_LOAD)
            emit_load(e, op);
        else if (op->code == OP_GEP)
            emit_gep(e, op);
        else
            emit_store(e, op);
    }
}

static bool generic_includes(SpvStorageClass class) {
    return class == SpvStorageClassFunction || class == SpvStorageClassWorkgroup ||
           class == SpvStorageClassCrossWorkgroup;
}

SpvOp address_space_cast(Emitter *e, const Type *from, const Type *to) {
    if (to->number == SPACE_GENERIC && generic_includes(storage_class(e, from->number)))
        return SpvOpPtrCastToGeneric;
    if (from->number == SPACE_GENERIC && generic_includes(storage_class(e, to->number)))
        return SpvOpGenericCastToPtr;
    return SpvOpNop;
}

void emit_pointer_cast(Emitter *e, Op *op) {
    Value *source = op_operand(op, 0);
    Type *pointee = pointee_of(e, source);
    Id id = emit_pointer(e, source, pointee);
    if (type_is_integer(op->type)) {
        define_value(e, &op->value, emit(e, SpvOpConvertPtrToU, emit_type(e, op->type), 1, &id));
        return;
    }
    if (storage_class(e, source->type->number) != storage_class(e, op->type->number)) {
        SpvOp cast = address_space_cast(e, source->type, op->type);
        if (!cast) {
            Type *integer = type_integer(e->ctx, e->target->pointer_bits);
            id = emit(e, SpvOpConvertPtrToU, emit_type(e, integer), 1, &id);
        }
        id = emit(e, cast ? cast : SpvOpConvertUToPtr, emit_pointer_type(e, op->type, pointee), 1,
                  &id);
    }
    define_pointer(e, &op->value, id, pointee);
}
