// Inline assembly, as pass_on_assembly leaves it.
#include "spirv/core.h"

#include "ir/metadata.h"

static void put_text(Emitter *e, const Attr *text) {
    Str bytes = attr_str(text);
    if (memchr(bytes.data, '\0', bytes.length) || utf8_prefix_length(bytes) < bytes.length)
        fail_at(e->ctx, e->w.op, "inline assembly must be UTF-8, with no NUL");
    put_string(&e->w, SECTION_GLOBALS, bytes);
}

// Drivers expect the triple as the dialect's name.
static Id assembly_target(Emitter *e) {
    if (!e->assembly_target) {
        e->assembly_target = new_id(&e->w);
        uint32_t start = begin_instruction(&e->w, SECTION_GLOBALS, SpvOpAsmTargetINTEL);
        put_words(&e->w, SECTION_GLOBALS, 1, &e->assembly_target);
        put_text(e, attr_string(e->ctx, e->module->triple));
        end_instruction(&e->w, SECTION_GLOBALS, start);
    }
    return e->assembly_target;
}

void emit_assembly(Emitter *e, Op *op) {
    require_for_opcode(e, SpvOpAsmCallINTEL);
    require_extension(&e->w, SPV_INTEL_inline_assembly, "inline assembly");
    uint32_t count = op->operand_count + 1;
    Id *ids = NEW_ARRAY(e->local, Id, count), *types = NEW_ARRAY(e->local, Id, count);
    types[0] = emit_type(e, op->type);
    for (uint32_t i = 1; i < count; i++) {
        Value *arg = op_operand(op, i - 1);
        Type *pointee = type_is_pointer(arg->type) ? pointee_of(e, arg) : NULL;
        ids[i] = pointee ? emit_pointer(e, arg, pointee) : emit_value(e, arg);
        types[i] = emit_type_with_pointee(e, arg->type, pointee);
    }
    Id signature = intern(&e->w, SpvOpTypeFunction, 0, count, types), target = assembly_target(e);

    const Attr *assembly = op_attachment(op, "!spirv.Assembly");
    ids[0] = new_id(&e->w);
    uint32_t start = begin_instruction(&e->w, SECTION_GLOBALS, SpvOpAsmINTEL);
    put_words(&e->w, SECTION_GLOBALS, WORDS(types[0], ids[0], signature, target));
    put_text(e, tuple_item(assembly, 0));
    put_text(e, tuple_item(assembly, 1));
    end_instruction(&e->w, SECTION_GLOBALS, start);
    if (attr_number(tuple_item(assembly, 2)))
        decorate(&e->w, ids[0], SpvDecorationSideEffectsINTEL, 0, NULL);
    define_value(e, &op->value, emit(e, SpvOpAsmCallINTEL, types[0], count, ids));
}
