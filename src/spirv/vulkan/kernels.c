// Tells the host of a kernel what to supply: in NonSemantic.ClspvReflection, and in the result.
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"

enum { ANY = UINT8_MAX, MAY_USE_PRINTF = 1, ADDRESS_BYTES = 8 };

// Each letter stands for an operand: Kernel, Ordinal, Set, Binding, oFfset, siZe, Data, Number, the
// Constant's ID, the two IDs after it (+), and the argument's Info.
static const struct Form {
    uint8_t kind, place, descriptor_type, instruction;
    char operands[8];
} forms[] = {
#define FORM(kind, place, type, instruction, operands)                                             \
    {SPRY_SUPPLY_##kind, SPRY_PLACE_##place, type, NonSemanticClspvReflection##instruction,        \
     operands},
#define OF(type) SPRY_DESCRIPTOR_##type
    // clang-format off
    FORM(BUFFER, DESCRIPTOR, ANY, ArgumentStorageBuffer, "kosbi")
    FORM(BUFFER, PUSH_CONSTANTS, ANY, ArgumentPointerPushConstant, "kofzi")
    FORM(BUFFER, BLOCK, ANY, ArgumentPointerUniform, "kosbfzi")
    FORM(VALUE, PUSH_CONSTANTS, ANY, ArgumentPodPushConstant, "kofzi")
    FORM(VALUE, BLOCK, OF(STORAGE_BUFFER), ArgumentPodStorageBuffer, "kosbfzi")
    FORM(VALUE, BLOCK, OF(UNIFORM_BUFFER), ArgumentPodUniform, "kosbfzi")
    FORM(LOCAL_MEMORY, SPECIALIZATION, ANY, ArgumentWorkgroup, "koczi")
    FORM(IMAGE, DESCRIPTOR, OF(SAMPLED_IMAGE), ArgumentSampledImage, "kosbi")
    FORM(IMAGE, DESCRIPTOR, OF(STORAGE_IMAGE), ArgumentStorageImage, "kosbi")
    FORM(IMAGE, DESCRIPTOR, OF(UNIFORM_TEXEL_BUFFER), ArgumentUniformTexelBuffer, "kosbi")
    FORM(IMAGE, DESCRIPTOR, OF(STORAGE_TEXEL_BUFFER), ArgumentStorageTexelBuffer, "kosbi")
    FORM(SAMPLER, DESCRIPTOR, ANY, ArgumentSampler, "kosbi")
    FORM(SAMPLER_MASK, PUSH_CONSTANTS, ANY, NormalizedSamplerMaskPushConstant, "kofz")
    FORM(CHANNEL_ORDER, PUSH_CONSTANTS, ANY, ImageArgumentInfoChannelOrderPushConstant, "kofz")
    FORM(CHANNEL_TYPE, PUSH_CONSTANTS, ANY, ImageArgumentInfoChannelDataTypePushConstant, "kofz")
    FORM(LITERAL_SAMPLER, DESCRIPTOR, ANY, LiteralSampler, "sbn")
    FORM(CONSTANTS, DESCRIPTOR, ANY, ConstantDataStorageBuffer, "sbd")
    FORM(CONSTANTS, PUSH_CONSTANTS, ANY, ConstantDataPointerPushConstant, "fzd")
    FORM(VARIABLES, DESCRIPTOR, ANY, ProgramScopeVariablesStorageBuffer, "sbd")
    FORM(VARIABLES, PUSH_CONSTANTS, ANY, ProgramScopeVariablePointerPushConstant, "fzd")
    FORM(PRINTF_BUFFER, DESCRIPTOR, ANY, PrintfBufferStorageBuffer, "sbn")
    FORM(PRINTF_BUFFER, PUSH_CONSTANTS, ANY, PrintfBufferPointerPushConstant, "fzn")
    FORM(LOCAL_SIZE, SPECIALIZATION, ANY, SpecConstantWorkgroupSize, "c++")
    FORM(ENQUEUED_LOCAL_SIZE, PUSH_CONSTANTS, ANY, PushConstantEnqueuedLocalSize, "fz")
    FORM(GLOBAL_SIZE, PUSH_CONSTANTS, ANY, PushConstantGlobalSize, "fz")
    FORM(GLOBAL_OFFSET, PUSH_CONSTANTS, ANY, PushConstantGlobalOffset, "fz")
    FORM(GROUP_COUNT, PUSH_CONSTANTS, ANY, PushConstantNumWorkgroups, "fz")
    FORM(REGION_OFFSET, PUSH_CONSTANTS, ANY, PushConstantRegionOffset, "fz")
    FORM(REGION_GROUP_OFFSET, PUSH_CONSTANTS, ANY, PushConstantRegionGroupOffset, "fz")
    FORM(WORK_DIM, SPECIALIZATION, ANY, SpecConstantWorkDim, "c")
    // clang-format on
};

typedef struct Describer {
    Emitter *e;
    const KernelProgram *program;
    Id set;
    const Kernel *kernel; // the one being described,
    Id kernel_id;         // and its instruction
} Describer;

// They name functions, and may not refer forwards, so they end the module.
static Id state(Describer *d, uint32_t instruction, uint32_t count, const Id *operands) {
    Writer *w = &d->e->w;
    Id nothing = emit_type(d->e, d->e->ctx->void_type), id = new_id(w);
    uint32_t start = begin_instruction(w, SECTION_FUNCTIONS, SpvOpExtInst);
    put_words(w, SECTION_FUNCTIONS, WORDS(nothing, id, d->set, instruction));
    put_words(w, SECTION_FUNCTIONS, count, operands);
    end_instruction(w, SECTION_FUNCTIONS, start);
    return id;
}

// ---- What clGetKernelArgInfo reports

static const Attr *argument_note(const Describer *d, const char *name, uint32_t ordinal) {
    return tuple_item(op_attachment(d->kernel->function->op, name), ordinal);
}

// The numbers below are OpenCL's CL_KERNEL_ARG_* constants.
static uint32_t address_qualifier(uint64_t space) {
    static const uint16_t qualifiers[] = {[SPACE_PRIVATE] = 0x119E,
                                          [SPACE_GLOBAL] = 0x119B,
                                          [SPACE_CONSTANT] = 0x119D,
                                          [SPACE_LOCAL] = 0x119C};
    return qualifiers[space < COUNT_OF(qualifiers) ? space : SPACE_GLOBAL];
}

static uint32_t access_qualifier(Str access) {
    static const char names[][12] = {"read_only", "write_only", "read_write"};
    uint32_t i = 0;
    while (i < COUNT_OF(names) && !str_is(access, names[i]))
        i++;
    return 0x11A0 + i;
}

static uint32_t type_qualifiers(Str words) {
    static const char names[][12] = {"const", "restrict", "volatile"};
    uint32_t bits = 0;
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (str_contains(words, names[i]))
            bits |= 1U << i;
    return bits;
}

static Id state_argument_info(Describer *d, const SpryArgument *argument) {
    Emitter *e = d->e;
    uint32_t ordinal = (uint32_t)argument->ordinal;
    Id operands[5] = {intern_string(&e->w, argument->name)};
    Str type = attr_str(argument_note(d, "!kernel_arg_type", ordinal));
    if (!type.length || !(e->target->records_argument_types || argument->kind == SPRY_SUPPLY_VALUE))
        return state(d, NonSemanticClspvReflectionArgumentInfo, 1, operands);
    operands[1] = intern_string(&e->w, type);
    operands[2] = emit_u32(
        e, address_qualifier(attr_number(argument_note(d, "!kernel_arg_addr_space", ordinal))));
    operands[3] = emit_u32(
        e, access_qualifier(attr_str(argument_note(d, "!kernel_arg_access_qual", ordinal))));
    operands[4] =
        emit_u32(e, type_qualifiers(attr_str(argument_note(d, "!kernel_arg_type_qual", ordinal))));
    return state(d, NonSemanticClspvReflectionArgumentInfo, COUNT_OF(operands), operands);
}

// ---- Arguments and kernels

static Id operand(Describer *d, const SpryArgument *argument, char letter, uint32_t position) {
    Emitter *e = d->e;
    switch (letter) {
    case 'k':
        return d->kernel_id;
    case 'o':
        return emit_u32(e, (uint32_t)argument->ordinal);
    case 's':
        return emit_u32(e, argument->set);
    case 'b':
        return emit_u32(e, argument->binding);
    case 'f':
        return emit_u32(e, argument->offset);
    case 'z':
        return emit_u32(e, argument->size);
    case 'n':
        return emit_u32(e, argument->number);
    case 'c':
        return emit_u32(e, argument->constant_id);
    case '+':
        return emit_u32(e, argument->constant_id + position);
    case 'd':
        return intern_string(&e->w, in_hexadecimal(e->w.arena, argument->data));
    default:
        return state_argument_info(d, argument);
    }
}

static void state_arguments(Describer *d, const KernelArguments *arguments) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        const SpryArgument *argument = arguments->items[i];
        const struct Form *form = forms;
        while (form->kind != argument->kind || form->place != argument->place ||
               (form->descriptor_type != ANY && form->descriptor_type != argument->descriptor_type))
            form++;
        Id operands[sizeof form->operands];
        uint32_t count = 0;
        for (; form->operands[count]; count++)
            operands[count] = operand(d, argument, form->operands[count], count);
        state(d, form->instruction, count, operands);
    }
}

// As OpenCL C spells them. This is where clvk looks for the size of a sub-group.
static Str attributes_of(Arena *arena, const Kernel *kernel) {
    Text text = {.arena = arena};
    const uint32_t *size = kernel->required_size;
    if (size[0])
        text_format(&text, "reqd_work_group_size(%u,%u,%u)", size[0], size[1], size[2]);
    if (kernel->required_subgroup_size)
        text_format(&text, "%sintel_reqd_sub_group_size(%u)", size[0] ? " " : "",
                    kernel->required_subgroup_size);
    return text_str(&text);
}

static void state_kernel(Describer *d, const Kernel *kernel) {
    Emitter *e = d->e;
    Id operands[5] = {symbol_info(e, kernel->function)->value.id};
    operands[1] = intern_string(&e->w, symbol_name(kernel->function));
    operands[2] = emit_u32(e, kernel->parameter_count);
    operands[3] = emit_u32(e, d->program->strings.count ? MAY_USE_PRINTF : 0);
    operands[4] = intern_string(&e->w, attributes_of(e->w.arena, kernel));
    d->kernel = kernel;
    d->kernel_id = operands[0] = state(d, NonSemanticClspvReflectionKernel, 5, operands);
    for (uint32_t axis = 0; kernel->required_size[0] && axis < 3; axis++)
        operands[1 + axis] = emit_u32(e, kernel->required_size[axis]);
    if (kernel->required_size[0])
        state(d, NonSemanticClspvReflectionPropertyRequiredWorkgroupSize, 4, operands);
    state_arguments(d, &kernel->arguments);
}

static void state_string(Describer *d, uint32_t id) {
    Emitter *e = d->e;
    const PrintfString *string = &d->program->strings.items[id];
    Id *operands = NEW_ARRAY(e->w.arena, Id, 2 + string->count);
    operands[0] = emit_u32(e, id);
    operands[1] = intern_string(&e->w, string->text);
    for (uint32_t i = 0; i < string->count; i++)
        operands[2 + i] = emit_u32(e, string->sizes[i]);
    state(d, NonSemanticClspvReflectionPrintfInfo, 2 + string->count, operands);
}

static void state_relocation(Describer *d, Relocation relocation) {
    Id target = emit_u32(d->e, relocation.target), pointer = emit_u32(d->e, relocation.pointer);
    state(d, NonSemanticClspvReflectionProgramScopeVariablePointerRelocation,
          WORDS(target, pointer, emit_u32(d->e, ADDRESS_BYTES)));
}

// It takes the place of each entry point's LocalSize.
static void write_workgroup_size(Emitter *e, const KernelProgram *program) {
    Id sizes[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        sizes[axis] =
            specialization_constant(e, program->size_id + axis,
                                    const_int(e->ctx, e->ctx->i32, program->default_size[axis]));
    Id all = declare(&e->w, SpvOpSpecConstantComposite,
                     emit_type(e, type_vector(e->ctx, e->ctx->i32, 3)), 3, sizes);
    decorate(&e->w, all, SpvDecorationBuiltIn, WORDS(SpvBuiltInWorkgroupSize));
}

static bool asks_for_sampler_mask(const KernelProgram *program) {
    for (uint32_t k = 0; k < program->kernels.count; k++)
        for (uint32_t i = 0; i < program->kernels.items[k].arguments.count; i++)
            if (program->kernels.items[k].arguments.items[i]->kind == SPRY_SUPPLY_SAMPLER_MASK)
                return true;
    return false;
}

// ---- The result's copy

static void copy_arguments(Arena *output, KernelArguments *to, const KernelArguments *from) {
    for (uint32_t i = 0; i < from->count; i++) {
        SpryArgument *copy = arena_copy(output, from->items[i], sizeof *copy);
        copy->name = arena_copy_str(output, copy->name);
        copy->data = arena_copy_str(output, copy->data);
        vec_push(output, to, copy);
    }
}

static void reflect_program(Arena *output, Reflection *reflection, const KernelProgram *program) {
    KernelProgram *copy = reflection->program = NEW(output, KernelProgram);
    copy_arguments(output, &copy->shared, &program->shared);
    for (uint32_t i = 0; i < program->kernels.count; i++) {
        const Kernel *kernel = &program->kernels.items[i];
        SpryEntryPoint *entry = &reflection->entry_points.items[i];
        copy_arguments(output, &entry->arguments, &kernel->arguments);
        entry->shared = &copy->shared;
        memcpy(entry->workgroup_size, kernel->required_size, sizeof entry->workgroup_size);
        entry->subgroup_size = kernel->required_subgroup_size;
    }
    for (uint32_t i = 0; i < program->strings.count; i++) {
        PrintfString string = program->strings.items[i];
        string.text = arena_copy_str(output, string.text);
        string.sizes = arena_copy(output, string.sizes, string.count * sizeof *string.sizes);
        vec_push(output, &copy->strings, string);
    }
    for (uint32_t i = 0; i < program->relocations.count; i++)
        vec_push(output, &copy->relocations, program->relocations.items[i]);
}

void describe_kernels(Emitter *e, const KernelProgram *program) {
    write_workgroup_size(e, program);
    if (e->w.version < SPIRV_VERSION(1, 6))
        declare_extension(&e->w, SPV_KHR_non_semantic_info);
    Describer d = {e, program,
                   import_instructions(&e->w, asks_for_sampler_mask(program)
                                                  ? "NonSemantic.ClspvReflection.6"
                                                  : "NonSemantic.ClspvReflection.5")};
    state_arguments(&d, &program->shared);
    for (uint32_t i = 0; i < program->relocations.count; i++)
        state_relocation(&d, program->relocations.items[i]);
    for (uint32_t i = 0; i < program->strings.count; i++)
        state_string(&d, i);
    for (uint32_t i = 0; i < program->kernels.count; i++)
        state_kernel(&d, &program->kernels.items[i]);
    reflect_program(e->w.output, e->shaders->reflection, program);
}
