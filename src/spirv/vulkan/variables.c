// A shader's global variables and specialisation constants, each written when it is first used.
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"
#include "target/decorations.h"
#include "target/handles.h"
#include "target/storage.h"

static Global *add_global(Emitter *e, Id id, SpvStorageClass storage) {
    Global *global = NEW(e->w.arena, Global);
    *global = (Global){id, .storage = storage};
    map_slot(e->w.arena, &e->shaders->by_id, id)->pointer = global;
    return global;
}

static Id pointer_to(Emitter *e, SpvStorageClass storage, Id type) {
    return intern(&e->w, SpvOpTypePointer, 0, WORDS(storage, type));
}

static Global *add_variable(Emitter *e, SpvStorageClass storage, Id type, Id initializer) {
    const uint32_t operands[] = {storage, initializer};
    return add_global(
        e,
        declare(&e->w, SpvOpVariable, pointer_to(e, storage, type), initializer ? 2 : 1, operands),
        storage);
}

static SpryVariable *reflect(Emitter *e, Global *global, SpryVariableKind kind, Str name) {
    SpryVariable *variable = global->reflected = NEW(e->w.output, SpryVariable);
    *variable = (SpryVariable){arena_copy_str(e->w.output, name).data,
                               kind,
                               .count = 1,
                               .location = -1,
                               .built_in = -1,
                               .id = -1};
    return variable;
}

SpryNumberType number_type_of(Type *type) {
    Type *scalar = type_scalar(type);
    if (type_is_integer(scalar))
        return type_is_bool(scalar) ? SPRY_NUMBER_BOOL : SPRY_NUMBER_INTEGER;
    return type_is_float(scalar) ? SPRY_NUMBER_FLOAT : SPRY_NUMBER_NONE;
}

static void reflect_numbers(SpryVariable *variable, Type *type) {
    for (; type->kind == TYPE_ARRAY; type = type->element)
        variable->count *= (uint32_t)type->number;
    variable->bits = type_scalar_bits(type);
    variable->components = variable->bits ? type_lanes(type) : 0;
    variable->number_type = number_type_of(type);
}

// ---- Buffers

void require_narrow_storage(Emitter *e, uint64_t space, const Type *type) {
    uint32_t bits = type_scalar_bits(type);
    if (bits < 32)
        require_feature(e, narrow_storage_capability(space, bits),
                        "an access to part of a buffer's word");
}

void decorate_offset(Emitter *e, Id type, uint32_t member, uint32_t offset) {
    write_instruction(&e->w, SECTION_DECORATIONS, SpvOpMemberDecorate,
                      WORDS(type, member, SpvDecorationOffset, offset));
}

static Id emit_record(Emitter *e, const ShaderVariable *source, Type *type) {
    uint64_t space = source->global->address.type->number;
    if (type->kind != TYPE_STRUCT) {
        require_narrow_storage(e, space, type);
        return emit_type(e, type);
    }
    Id *members = NEW_ARRAY(e->local, Id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = emit_record(e, source, type->members[i]);
    Id id = declare(&e->w, SpvOpTypeStruct, 0, type->count, members);
    for (uint32_t i = 0; i < type->count; i++)
        decorate_offset(e, id, i, source->offsets[i]);
    return id;
}

Id declare_array(Emitter *e, Id element, uint64_t length) {
    if (!length)
        return declare(&e->w, SpvOpTypeRuntimeArray, 0, 1, &element);
    return declare(&e->w, SpvOpTypeArray, 0, WORDS(element, emit_u32(e, (uint32_t)length)));
}

static Id emit_block_of_records(Emitter *e, const ShaderVariable *source) {
    Type *type = source->global->value_type;
    Id block = emit_record(e, source, type->kind == TYPE_ARRAY ? type->element : type);
    if (type->kind == TYPE_ARRAY) {
        Id array = declare_array(e, block, type->number);
        decorate(&e->w, array, SpvDecorationArrayStride, 1, &source->stride);
        block = declare(&e->w, SpvOpTypeStruct, 0, 1, &array);
        decorate_offset(e, block, 0, 0);
    }
    return block;
}

static Id emit_block_type(Emitter *e, const ShaderVariable *source) {
    require_version(&e->w, SPIRV_VERSION(1, 3), "a shader's buffer");
    Id block = source->block ? emit_declared_block(e, source) : emit_block_of_records(e, source);
    decorate(&e->w, block, SpvDecorationBlock, 0, NULL);
    return block;
}

// ---- Descriptors

static SpryDescriptorType descriptor_type(const Global *global) {
    const Type *type = global->source->declared;
    if (global->storage != SpvStorageClassUniformConstant)
        return global->storage == SpvStorageClassUniform ? SPRY_DESCRIPTOR_UNIFORM_BUFFER
                                                         : SPRY_DESCRIPTOR_STORAGE_BUFFER;
    if (!type_is_shader_image(type))
        return SPRY_DESCRIPTOR_SAMPLER;
    bool is_storage = handle_param(type, IMAGE_SAMPLED) == 2;
    if (handle_param(type, IMAGE_DIM) == SpvDimBuffer)
        return is_storage ? SPRY_DESCRIPTOR_STORAGE_TEXEL_BUFFER
                          : SPRY_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    return is_storage ? SPRY_DESCRIPTOR_STORAGE_IMAGE : SPRY_DESCRIPTOR_SAMPLED_IMAGE;
}

static void bind(Emitter *e, Global *global) {
    const ShaderVariable *source = global->source;
    const Descriptor *descriptor = source->descriptor;
    decorate(&e->w, global->id, SpvDecorationDescriptorSet, 1, &descriptor->set);
    decorate(&e->w, global->id, SpvDecorationBinding, 1, &descriptor->binding);
    if (global->storage == SpvStorageClassStorageBuffer && !descriptor->is_writable)
        decorate(&e->w, global->id, SpvDecorationNonWritable, 0, NULL);
    if (descriptor->is_aliased)
        decorate(&e->w, global->id, SpvDecorationAliased, 0, NULL);
    SpryVariable *variable = reflect(e, global, SPRY_VARIABLE_DESCRIPTOR, source->name);
    variable->descriptor_type = descriptor_type(global);
    variable->set = descriptor->set;
    variable->binding = descriptor->binding;
    variable->size = source->size;
    variable->is_counter = descriptor->is_counter;
    variable->is_writable = descriptor->is_writable;
    if (type_is_shader_image(source->declared)) {
        reflect_numbers(variable, source->declared->members[0]);
        variable->is_writable = handle_param(source->declared, IMAGE_SAMPLED) == 2;
        variable->is_signed = type_is_target(source->declared, "spirv.SignedImage") &&
                              variable->number_type == SPRY_NUMBER_INTEGER;
        variable->format = handle_param(source->declared, IMAGE_FORMAT);
    }
    variable->count = descriptor->count;
}

// ---- Inputs and outputs

static void note_built_in(Emitter *e, SpvBuiltIn built_in) {
    if (built_in >= SpvBuiltInNumWorkgroups && built_in <= SpvBuiltInLocalInvocationIndex)
        need_stage(e, SPRY_STAGE_COMPUTE, "an invocation's place in its work-group or dispatch");
    if (built_in == SpvBuiltInNumSubgroups || built_in == SpvBuiltInSubgroupId)
        need_stage(e, SPRY_STAGE_COMPUTE, "a wave's place in its work-group");
}

static void require_built_in(Emitter *e, SpvBuiltIn built_in) {
    if (built_in >= SpvBuiltInSubgroupSize && built_in <= SpvBuiltInSubgroupLocalInvocationId)
        require_feature(e, SpvCapabilityGroupNonUniform, "a wave operation");
    else
        require_for_enumerant(e, "BuiltIn", built_in);
}

// The grammar's first choice for these is what a geometry shader needs.
static void require_built_in_output(Emitter *e, SpvBuiltIn built_in) {
    SpvCapability own =
        built_in == SpvBuiltInLayer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
    if (built_in != SpvBuiltInLayer && built_in != SpvBuiltInViewportIndex)
        require_built_in(e, built_in);
    else
        require_feature(
            e, e->w.version >= SPIRV_VERSION(1, 5) ? own : SpvCapabilityShaderViewportIndexLayerEXT,
            "a vertex shader's choice of a layer or viewport");
}

// Only at a location does the sign matter: it must be that of the attribute's or target's format.
static bool is_marked_signed(const ShaderVariable *source) {
    const Op *global = source->global->op;
    Type *type = type_innermost(source->global->value_type);
    return find_decoration(global, SpvDecorationLocation) &&
           op_attachment(global, "!spry.signed") && type_is_integer(type_scalar(type)) &&
           type_scalar_bits(type) >= 16;
}

static void describe_stage_variable(Emitter *e, Global *global) {
    const ShaderVariable *source = global->source;
    bool is_input = global->storage == SpvStorageClassInput;
    SpryVariable *variable =
        reflect(e, global, is_input ? SPRY_VARIABLE_INPUT : SPRY_VARIABLE_OUTPUT, source->name);
    reflect_numbers(variable, source->declared);
    variable->is_signed = is_marked_signed(source);
    global->needs_flat =
        is_input && (variable->number_type == SPRY_NUMBER_INTEGER || variable->bits == 64);
    const Attr *decorations = op_attachment(source->global->op, DECORATIONS);
    for (uint32_t i = 0; i < tuple_count(decorations); i++) {
        uint64_t kind = decoration_kind(decorations->items[i]);
        int32_t number = (int32_t)(decoration_number(decorations->items[i]) & INT32_MAX);
        variable->location = kind == SpvDecorationLocation ? number : variable->location;
        variable->built_in = kind == SpvDecorationBuiltIn ? number : variable->built_in;
        global->needs_flat &= kind != SpvDecorationFlat;
    }
    if ((variable->location < 0) == (variable->built_in < 0))
        fail_at(e->ctx, source->global->op,
                "'%.*s' needs either a Location or a BuiltIn in its !spirv.Decorations",
                STR_ARG(source->name));
    if (variable->location >= 0 && variable->bits < 16)
        fail_at(e->ctx, source->global->op,
                "'%.*s' has the type %s, which Vulkan cannot pass between stages",
                STR_ARG(source->name), type_text(e->ctx, source->declared));
    if (variable->built_in >= 0 && is_input)
        require_built_in(e, variable->built_in);
    else if (variable->built_in >= 0)
        require_built_in_output(e, variable->built_in);
    if (variable->bits == 16)
        require_feature(e, SpvCapabilityStorageInputOutput16, "a stage variable of 16 bits");
    decorate_from_metadata(e, global->id, ON_STAGE_VARIABLE, decorations);
}

// An entry point may have only one input for each built-in.
static MapValue *built_in_slot(Emitter *e, uint64_t built_in) {
    return map_slot(e->w.arena, &e->shaders->built_ins, built_in);
}

Id load_built_in(Emitter *e, SpvBuiltIn built_in, Type *type) {
    Global *global = built_in_slot(e, built_in)->pointer;
    if (!global) {
        require_built_in(e, built_in);
        global = add_variable(e, SpvStorageClassInput, emit_type(e, type), 0);
        built_in_slot(e, built_in)->pointer = global;
        global->needs_flat = true;
        global->contents = emit_type(e, type);
        decorate(&e->w, global->id, SpvDecorationBuiltIn, WORDS(built_in));
        reflect_numbers(
            reflect(e, global, SPRY_VARIABLE_INPUT, str_from(grammar_name("BuiltIn", built_in))),
            type);
        global->reflected->built_in = (int32_t)built_in;
    }
    if (global->contents != emit_type(e, type))
        fail_at(e->ctx, e->w.op, "the built-in %s is also declared with another type",
                grammar_name("BuiltIn", built_in));
    note_built_in(e, built_in);
    note_global_use(e, global->id);
    return emit(e, SpvOpLoad, global->contents, 1, &global->id);
}

// Null unless the symbol is a built-in input.
static MapValue *declared_built_in(Emitter *e, const Symbol *symbol) {
    const Attr *built_in = find_decoration(symbol->op, SpvDecorationBuiltIn);
    if (!built_in || symbol->address.type->number != SPACE_INPUT)
        return NULL;
    return built_in_slot(e, decoration_number(built_in));
}

// ---- All variables

// The host gives the size in bytes, and the last record may be used in part.
static Id emit_sized_array(Emitter *e, const ShaderVariable *source) {
    Id word = emit_type(e, e->ctx->i32);
    Id bytes = use_specialization_constant(e, source->sized_by->constant_id,
                                           const_int(e->ctx, e->ctx->i32, 1));
    bytes = intern(&e->w, SpvOpSpecConstantOp, word,
                   WORDS(SpvOpIAdd, bytes, emit_u32(e, source->stride - 1)));
    Id length = intern(&e->w, SpvOpSpecConstantOp, word,
                       WORDS(SpvOpUDiv, bytes, emit_u32(e, source->stride)));
    return intern(&e->w, SpvOpTypeArray, 0,
                  WORDS(emit_type(e, source->global->value_type->element), length));
}

static Id emit_contents_type(Emitter *e, const ShaderVariable *source) {
    uint64_t space = source->global->address.type->number;
    if (space_has_explicit_layout(space))
        return emit_block_type(e, source);
    if (space == SPACE_CONSTANT)
        return emit_opaque_type(e, source->global->value_type);
    if (is_marked_signed(source))
        return emit_signed_type(e, source->declared);
    return source->sized_by ? emit_sized_array(e, source)
                            : emit_type(e, source->global->value_type);
}

static Global *write_variable(Emitter *e, const ShaderVariable *source) {
    Symbol *symbol = source->global;
    uint64_t space = symbol->address.type->number;
    Id contents = emit_contents_type(e, source);
    MapValue *built_in = declared_built_in(e, symbol);
    if (built_in && built_in->pointer && ((Global *)built_in->pointer)->contents == contents)
        return built_in->pointer;
    Id type = contents;
    if (source->descriptor && source->descriptor->is_array)
        type = declare_array(e, contents, source->descriptor->count);
    if (source->descriptor && source->descriptor->count == 0)
        require_feature(e, SpvCapabilityRuntimeDescriptorArray, "an unbounded array of resources");
    Id initializer = space == SPACE_SHADER_PRIVATE && symbol->initializer
                         ? emit_constant(e, symbol->initializer)
                         : 0;
    Global *global = add_variable(e, storage_class(e, space), type, initializer);
    global->contents = contents;
    global->source = source;
    if (built_in)
        built_in->pointer = global;
    write_name(&e->w, global->id, source->name);
    // Tools call a buffer by its block's name.
    if (space_has_explicit_layout(space) && !e->module->shader->program)
        write_name(&e->w, contents, source->name);
    if (source->descriptor)
        bind(e, global);
    else if (space == SPACE_INPUT || space == SPACE_OUTPUT)
        describe_stage_variable(e, global);
    else if (space == SPACE_PUSH_CONSTANT)
        reflect(e, global, SPRY_VARIABLE_PUSH_CONSTANTS, source->name)->size =
            align_up(source->size, 4);
    if (source->members)
        global->reflected->members = reflect_members(e, source->members);
    return global;
}

const Global *use_variable(Emitter *e, const Symbol *symbol) {
    Global *global = map_get(&e->shaders->by_symbol, KEY(symbol)).pointer;
    if (!global) {
        global = write_variable(e, map_get(&e->module->shader->by_global, KEY(symbol)).pointer);
        map_slot(e->w.arena, &e->shaders->by_symbol, KEY(symbol))->pointer = global;
    }
    if (global->storage == SpvStorageClassWorkgroup)
        need_stage(e, SPRY_STAGE_COMPUTE, "a variable that the work-group shares");
    if (global->reflected && global->reflected->built_in >= 0)
        note_built_in(e, global->reflected->built_in);
    note_global_use(e, global->id);
    return global;
}

Id pointer_id(Emitter *e, Value *pointer) {
    const Symbol *symbol = value_as_symbol(pointer);
    return symbol ? use_variable(e, symbol)->id : e->values[pointer->index].id;
}

void mark_non_uniform(Emitter *e, Id id) {
    require_feature(e, SpvCapabilityShaderNonUniform, "a non-uniform index of a resource");
    decorate(&e->w, id, SpvDecorationNonUniform, 0, NULL);
}

static void require_indexing(Emitter *e, const Global *global, bool is_non_uniform) {
    static const SpvCapability capabilities[][2] = {
        [SPRY_DESCRIPTOR_SAMPLER] = {SpvCapabilitySampledImageArrayDynamicIndexing,
                                     SpvCapabilitySampledImageArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_SAMPLED_IMAGE] = {SpvCapabilitySampledImageArrayDynamicIndexing,
                                           SpvCapabilitySampledImageArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_STORAGE_IMAGE] = {SpvCapabilityStorageImageArrayDynamicIndexing,
                                           SpvCapabilityStorageImageArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_UNIFORM_TEXEL_BUFFER] =
            {SpvCapabilityUniformTexelBufferArrayDynamicIndexing,
             SpvCapabilityUniformTexelBufferArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_STORAGE_TEXEL_BUFFER] =
            {SpvCapabilityStorageTexelBufferArrayDynamicIndexing,
             SpvCapabilityStorageTexelBufferArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_UNIFORM_BUFFER] = {SpvCapabilityUniformBufferArrayDynamicIndexing,
                                            SpvCapabilityUniformBufferArrayNonUniformIndexing},
        [SPRY_DESCRIPTOR_STORAGE_BUFFER] = {SpvCapabilityStorageBufferArrayDynamicIndexing,
                                            SpvCapabilityStorageBufferArrayNonUniformIndexing},
    };
    require_feature(e, capabilities[global->reflected->descriptor_type][is_non_uniform],
                    is_non_uniform ? "a non-uniform index of a resource"
                                   : "a run-time index of a resource");
}

void emit_access_chain(Emitter *e, Op *chain) {
    Id *words = NEW_ARRAY(e->local, Id, chain->operand_count);
    const Symbol *symbol = value_as_symbol(op_operand(chain, 0));
    const Global *global = symbol ? use_variable(e, symbol) : NULL;
    Id id = words[0] = pointer_id(e, op_operand(chain, 0));
    for (uint32_t i = 1; i < chain->operand_count; i++)
        words[i] = emit_value(e, op_operand(chain, i));
    Type *type = chain->element_type;
    if (chain->operand_count > 1) {
        Id pointee =
            global && (!type || type->kind == TYPE_TARGET) ? global->contents : emit_type(e, type);
        id =
            emit(e, SpvOpAccessChain, pointer_to(e, storage_class(e, chain->type->number), pointee),
                 chain->operand_count, words);
    }
    define_pointer(e, &chain->value, id, type);
    const Descriptor *descriptor = global && global->source ? global->source->descriptor : NULL;
    if (!descriptor || !descriptor->is_array || value_as_constant(op_operand(chain, 1)))
        return;
    require_indexing(e, global, chain->mode == ACCESS_NON_UNIFORM);
    if (chain->mode == ACCESS_NON_UNIFORM)
        mark_non_uniform(e, id);
}

// ---- Specialisation constants

static Global *write_constant(Emitter *e, uint32_t spec_id, const Attr *value) {
    uint32_t bits = type_scalar_bits(value->type);
    Global *global = add_global(e, declare_spec_constant(e, spec_id, value), SpvStorageClassMax);
    global->contents = emit_type(e, value->type);
    SpryVariable *variable = reflect(e, global, SPRY_VARIABLE_SPECIALIZATION_CONSTANT, STR(""));
    reflect_numbers(variable, value->type);
    variable->id = (int32_t)spec_id;
    variable->size = bits > 1 ? bits / 8 : 4;
    variable->default_bits = value->number;
    return global;
}

Id specialization_constant(Emitter *e, uint32_t spec_id, const Attr *value) {
    if (spec_id > INT32_MAX)
        fail_at(e->ctx, e->w.op, "a specialisation constant needs an ID below 2^31");
    MapValue *slot = map_slot(e->w.arena, &e->shaders->constants, spec_id);
    if (!slot->pointer)
        slot->pointer = write_constant(e, spec_id, value);
    const Global *global = slot->pointer;
    if (global->contents != emit_type(e, value->type) ||
        global->reflected->default_bits != value->number)
        fail_at(e->ctx, e->w.op,
                "the specialisation constant %u has another type or default elsewhere", spec_id);
    return global->id;
}

Id use_specialization_constant(Emitter *e, uint32_t spec_id, const Attr *value) {
    Id id = specialization_constant(e, spec_id, value);
    note_global_use(e, id);
    return id;
}
