// Phis. A branch records its values, and the phis are written when the function is complete.
#include "spirv/core.h"

Label *label_create(Emitter *e, const Block *block) {
    Label *label = NEW(e->local, Label);
    label->id = new_id(&e->w);
    label->phi_count = block ? block->arg_count : 0;
    if (label->phi_count) {
        label->phis = NEW_ARRAY(e->local, ValueInfo, label->phi_count);
        label->phi_types = NEW_ARRAY(e->local, Type *, label->phi_count);
    }
    for (uint32_t i = 0; i < label->phi_count; i++) {
        label->phis[i].id = new_id(&e->w);
        label->phi_types[i] = block->args[i]->type;
    }
    return label;
}

// The arguments of the first block are parameters, not phis.
Label *label_of(Emitter *e, Label **labels, const Block *block) {
    if (!labels[block->index])
        labels[block->index] = label_create(e, block->index ? block : NULL);
    return labels[block->index];
}

// A phi of pointers takes the pointee of the first that reaches it.
void label_add_incoming(Emitter *e, Label *label, const Edge *edge) {
    label->last_from = e->label;
    if (!label->phi_count)
        return;
    vec_push(e->local, &label->incoming, e->label);
    for (uint32_t i = 0; i < label->phi_count; i++) {
        Value *value = edge->args[i].value;
        ValueInfo *phi = &label->phis[i];
        if (!phi->pointee && type_is_pointer(value->type))
            phi->pointee = pointee_of(e, value);
        Id id = phi->pointee ? emit_pointer(e, value, phi->pointee) : emit_value(e, value);
        vec_push(e->local, &label->incoming, id);
    }
}

void label_begin(Emitter *e, Label *label, const Block *block) {
    emit_void(e, SpvOpLabel, 1, &label->id);
    e->label = label->id;
    if (!label->phi_count)
        return;
    label->phi_offset = e->code.count;
    vec_push(e->local, &e->labels_with_phis, label);
    for (uint32_t i = 0; block && i < label->phi_count; i++) {
        ValueInfo *phi = &label->phis[i];
        if (!phi->pointee && type_is_pointer(label->phi_types[i]))
            phi->pointee = e->ctx->i8;
        define_value(e, &block->args[i]->value, phi->id);
        e->values[block->args[i]->index].pointee = phi->pointee;
    }
}

void write_phis(Emitter *e, const Label *label) {
    Writer *w = &e->w;
    for (uint32_t i = 0; i < label->phi_count; i++) {
        Id type = emit_type_with_pointee(e, label->phi_types[i], label->phis[i].pointee);
        uint32_t start = begin_instruction(w, SECTION_FUNCTIONS, SpvOpPhi);
        put_words(w, SECTION_FUNCTIONS, WORDS(type, label->phis[i].id));
        for (uint32_t from = 0; from < label->incoming.count; from += label->phi_count + 1) {
            const Id *branch = label->incoming.items + from;
            put_words(w, SECTION_FUNCTIONS, WORDS(branch[i + 1], branch[0]));
        }
        end_instruction(w, SECTION_FUNCTIONS, start);
    }
}
