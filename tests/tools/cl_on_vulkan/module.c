/* Validates a module, and reads its NonSemantic.ClspvReflection instructions. */
#include "internal.h"

#include <sys/wait.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5 };
enum { OP_STRING = 7, OP_EXT_INST_IMPORT = 11, OP_EXT_INST = 12, OP_CONSTANT = 43 };

#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define DESCRIPTOR(type) IN_DESCRIPTOR, VK_DESCRIPTOR_TYPE_##type

/* The instructions up to revision 7. Each letter stands for an operand: Kernel, Ordinal, Set,
 * Binding, oFfset, siZe, Text, Number, '-' for one to skip, and '*' for any more numbers. */
static const struct Form {
    const char *name, *operands;
    Meaning meaning;
    Place place;
    VkDescriptorType descriptor;
} forms[] = {
    [1] = {"Kernel", "-t", STATES_KERNEL},
    [2] = {"ArgumentInfo", "", WANTS_NOTHING},
    [3] = {"ArgumentStorageBuffer", "kosb", WANTS_BUFFER, IN_DESCRIPTOR, STORAGE},
    [4] = {"ArgumentUniform", "kosb", WANTS_BUFFER, IN_DESCRIPTOR, UNIFORM},
    [5] = {"ArgumentPodStorageBuffer", "kosbfz", WANTS_VALUE, IN_BLOCK, STORAGE},
    [6] = {"ArgumentPodUniform", "kosbfz", WANTS_VALUE, IN_BLOCK, UNIFORM},
    [7] = {"ArgumentPodPushConstant", "kofz", WANTS_VALUE, IN_PUSH},
    [8] = {"ArgumentSampledImage", "kosb", WANTS_IMAGE, DESCRIPTOR(SAMPLED_IMAGE)},
    [9] = {"ArgumentStorageImage", "kosb", WANTS_IMAGE, DESCRIPTOR(STORAGE_IMAGE)},
    [10] = {"ArgumentSampler", "kosb", WANTS_SAMPLER, DESCRIPTOR(SAMPLER)},
    [11] = {"ArgumentWorkgroup", "konz", WANTS_LOCAL_MEMORY, IN_SPEC},
    [12] = {"SpecConstantWorkgroupSize", "nnn", WANTS_LOCAL_SIZE, IN_SPEC},
    [13] = {"SpecConstantGlobalOffset", "nnn", WANTS_GLOBAL_OFFSET, IN_SPEC},
    [14] = {"SpecConstantWorkDim", "n", WANTS_WORK_DIM, IN_SPEC},
    [15] = {"PushConstantGlobalOffset", "fz", WANTS_GLOBAL_OFFSET, IN_PUSH},
    [16] = {"PushConstantEnqueuedLocalSize", "fz", WANTS_ENQUEUED_LOCAL_SIZE, IN_PUSH},
    [17] = {"PushConstantGlobalSize", "fz", WANTS_GLOBAL_SIZE, IN_PUSH},
    [18] = {"PushConstantRegionOffset", "fz", WANTS_REGION_OFFSET, IN_PUSH},
    [19] = {"PushConstantNumWorkgroups", "fz", WANTS_GROUP_COUNT, IN_PUSH},
    [20] = {"PushConstantRegionGroupOffset", "fz", WANTS_REGION_GROUP_OFFSET, IN_PUSH},
    [21] = {"ConstantDataStorageBuffer", "sbt", WANTS_CONSTANTS, IN_DESCRIPTOR, STORAGE},
    [22] = {"ConstantDataUniform", "sbt", WANTS_CONSTANTS, IN_DESCRIPTOR, UNIFORM},
    [23] = {"LiteralSampler", "sbn", WANTS_LITERAL_SAMPLER, DESCRIPTOR(SAMPLER)},
    [24] = {"PropertyRequiredWorkgroupSize", "knnn", STATES_REQUIRED_SIZE},
    [25] = {"SpecConstantSubgroupMaxSize", "n", WANTS_SUBGROUP_SIZE, IN_SPEC},
    [26] = {"ArgumentPointerPushConstant", "kofz", WANTS_BUFFER, IN_PUSH},
    [27] = {"ArgumentPointerUniform", "kosbfz", WANTS_BUFFER, IN_BLOCK, UNIFORM},
    [28] = {"ProgramScopeVariablesStorageBuffer", "sbt", WANTS_VARIABLES, IN_DESCRIPTOR, STORAGE},
    [29] = {"ProgramScopeVariablePointerRelocation", "nfz", STATES_RELOCATION},
    [30] = {"ImageArgumentInfoChannelOrderPushConstant", "kofz", WANTS_CHANNEL_ORDER, IN_PUSH},
    [31] = {"ImageArgumentInfoChannelDataTypePushConstant", "kofz", WANTS_CHANNEL_TYPE, IN_PUSH},
    [32] = {"ImageArgumentInfoChannelOrderUniform", "kosbfz", WANTS_CHANNEL_ORDER, IN_BLOCK,
            UNIFORM},
    [33] = {"ImageArgumentInfoChannelDataTypeUniform", "kosbfz", WANTS_CHANNEL_TYPE, IN_BLOCK,
            UNIFORM},
    [34] = {"ArgumentStorageTexelBuffer", "kosb", WANTS_TEXELS, DESCRIPTOR(STORAGE_TEXEL_BUFFER)},
    [35] = {"ArgumentUniformTexelBuffer", "kosb", WANTS_TEXELS, DESCRIPTOR(UNIFORM_TEXEL_BUFFER)},
    [36] = {"ConstantDataPointerPushConstant", "fzt", WANTS_CONSTANTS, IN_PUSH},
    [37] = {"ProgramScopeVariablePointerPushConstant", "fzt", WANTS_VARIABLES, IN_PUSH},
    [38] = {"PrintfInfo", "nt*", STATES_PRINTF_TEXT},
    [39] = {"PrintfBufferStorageBuffer", "sbn", WANTS_PRINTF_BUFFER, IN_DESCRIPTOR, STORAGE},
    [40] = {"PrintfBufferPointerPushConstant", "fzn", WANTS_PRINTF_BUFFER, IN_PUSH},
    [41] = {"NormalizedSamplerMaskPushConstant", "kofz", WANTS_SAMPLER_MASK, IN_PUSH},
    [42] = {"WorkgroupVariableSize", "", WANTS_NOTHING},
};

/* ---- Validation ---- */

/* The oldest Vulkan that takes this version of SPIR-V. */
static const char *environment(uint32_t version) {
    static const char *const names[] = {"1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3"};
    uint32_t minor = version >> 8 & 0xff;
    return names[minor < COUNT(names) ? minor : COUNT(names) - 1];
}

/* Allows the layouts that clvk allows, so scalar block layout is invalid. */
static char *validate(const uint32_t *words, size_t size) {
    if (size < HEADER_WORDS * sizeof *words || words[0] != MAGIC)
        return format("invalid module: it is not SPIR-V");
    FILE *file = tmpfile();
    if (!file || fwrite(words, 1, size, file) != size || fflush(file) != 0)
        die("cannot write a temporary file");
    char *command =
        format("spirv-val --uniform-buffer-standard-layout --target-env vulkan%s /dev/fd/%d 2>&1",
               environment(words[1]), fileno(file));
    FILE *validator = popen(command, "r");
    if (!validator)
        die("cannot start spirv-val");
    char output[1024] = "";
    output[fread(output, 1, sizeof output - 1, validator)] = '\0';
    while (fgetc(validator) != EOF)
        continue;
    int status = pclose(validator);
    free(command);
    fclose(file);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
        die("spirv-val not found");
    return status == 0 ? NULL : format("invalid module: %s", output);
}

/* ---- Reflection ---- */

/* What an id of the module is, if it matters here. */
typedef struct {
    const char *text;
    uint32_t number;
    bool is_number, is_reflection;
} Id;

static char *read_fact(Fact *fact, const Id *ids, uint32_t bound, const uint32_t *words,
                       uint32_t count) {
    uint32_t result = words[2], number = words[4];
    if (number >= COUNT(forms) || !forms[number].name)
        return format("unsupported reflection instruction %u", number);
    const struct Form *form = &forms[number];
    *fact = (Fact){.name = form->name,
                   .meaning = form->meaning,
                   .place = form->place,
                   .descriptor = form->descriptor,
                   .numbers = allocate(count, sizeof(uint32_t))};
    const uint32_t *operand = words + 5, *end = words + count;
    for (const char *letter = form->operands; *letter && (*letter != '*' || operand < end);
         operand++) {
        if (operand == end || *operand >= bound)
            return format("%s lacks an operand", form->name);
        const Id *id = &ids[*operand];
        if (*letter == 't' ? !id->text : !id->is_number && !strchr("k-", *letter))
            return format("%s has an operand of the wrong kind", form->name);
        switch (*letter) {
        case '-':
            break;
        case 'k':
            fact->kernel = *operand;
            break;
        case 'o':
            fact->ordinal = id->number;
            fact->has_ordinal = true;
            break;
        case 's':
            fact->set = id->number;
            break;
        case 'b':
            fact->binding = id->number;
            break;
        case 'f':
            fact->offset = id->number;
            break;
        case 'z':
            fact->size = id->number;
            break;
        case 't':
            fact->text = id->text;
            break;
        default:
            fact->numbers[fact->number_count++] = id->number;
        }
        letter += *letter != '*';
    }
    if (fact->meaning == STATES_KERNEL) {
        fact->kernel = result;
        /* Newer revisions add the number of arguments. */
        if (operand < end && *operand < bound)
            fact->numbers[0] = ids[*operand].number;
    }
    return NULL;
}

static char *check_limits(const Fact *fact) {
    const VkPhysicalDeviceLimits *limits = &gpu.properties.limits;
    uint64_t end = (uint64_t)fact->offset + fact->size;
    if (fact->set >= MAX_SETS || fact->set >= limits->maxBoundDescriptorSets)
        return format("%s: descriptor set %u is beyond the limit", fact->name, fact->set);
    if (fact->place == IN_PUSH && (end > MAX_PUSH_BYTES || end > limits->maxPushConstantsSize))
        return format("%s: push constants end at byte %ju, beyond the limit", fact->name,
                      (uintmax_t)end);
    if (fact->place == IN_BLOCK && end > limits->maxUniformBufferRange)
        return format("%s: the block ends at byte %ju, beyond the limit", fact->name,
                      (uintmax_t)end);
    if (fact->meaning == WANTS_LOCAL_MEMORY && fact->size == 0)
        return format("%s: its elements have no size", fact->name);
    if (fact->ordinal >= MAX_ARGUMENTS)
        return format("%s: argument %u is beyond the limit", fact->name, fact->ordinal);
    return NULL;
}

/* The module is valid, so its instructions and ids are within bounds. */
static char *read_facts(Module *module, const uint32_t *words, size_t count) {
    static const char set_name[] = "NonSemantic.ClspvReflection.";
    uint32_t bound = words[3];
    Id *ids = allocate(bound, sizeof *ids);
    char *error = NULL;
    for (const uint32_t *at = words + HEADER_WORDS; at < words + count && !error; at += *at >> 16) {
        uint32_t opcode = *at & 0xffff;
        if (opcode == OP_STRING) {
            ids[at[1]].text = (const char *)&at[2];
        } else if (opcode == OP_CONSTANT) {
            ids[at[2]] = (Id){.number = at[3], .is_number = true};
        } else if (opcode == OP_EXT_INST_IMPORT) {
            ids[at[1]].is_reflection =
                strncmp((const char *)&at[2], set_name, strlen(set_name)) == 0;
        } else if (opcode == OP_EXT_INST && ids[at[3]].is_reflection) {
            module->facts = must(reallocarray(module->facts, module->fact_count + 1, sizeof(Fact)));
            Fact *fact = memset(&module->facts[module->fact_count++], 0, sizeof *fact);
            error = read_fact(fact, ids, bound, at, *at >> 16);
            if (!error)
                error = check_limits(fact);
        }
    }
    free(ids);
    return error;
}

static char *add_entry(Module *module, const Fact *kernel) {
    module->entries = must(reallocarray(module->entries, module->entry_count + 1, sizeof(Entry)));
    Entry *entry = &module->entries[module->entry_count++];
    *entry = (Entry){.name = kernel->text,
                     .argument_count = kernel->numbers[0],
                     .facts = allocate(module->fact_count, sizeof(Fact *))};
    for (const Fact *fact = module->facts; fact < module->facts + module->fact_count; fact++) {
        if (fact->kernel && fact->kernel != kernel->kernel)
            continue;
        if (fact->place != IN_NOTHING)
            entry->facts[entry->fact_count++] = fact;
        if (fact->has_ordinal && fact->ordinal >= entry->argument_count)
            entry->argument_count = fact->ordinal + 1;
        for (int i = 0; i < 3 && fact->meaning == STATES_REQUIRED_SIZE; i++)
            entry->required_size[i] = fact->numbers[i];
    }
    return entry->argument_count > MAX_ARGUMENTS ? format("%s has too many arguments", entry->name)
                                                 : NULL;
}

/* ---- The module's own memory ---- */

static char *create_data(Fact *fact) {
    size_t digits = strlen(fact->text);
    if (digits % 2 != 0 || strspn(fact->text, "0123456789abcdefABCDEF") != digits)
        return format("%s: its data is not hexadecimal", fact->name);
    fact->buffer = create_buffer(digits / 2);
    for (size_t i = 0; i < digits; i += 2)
        fact->buffer.data[i / 2] = strtoul((char[]){fact->text[i], fact->text[i + 1], 0}, NULL, 16);
    return NULL;
}

static char *relocate(const Module *module, const Fact *relocation) {
    for (const Fact *fact = module->facts; fact < module->facts + module->fact_count; fact++) {
        if (fact->meaning != WANTS_VARIABLES)
            continue;
        VkDeviceAddress address = fact->buffer.address + relocation->numbers[0];
        if (relocation->size != sizeof address)
            return format("%s: a pointer of %u bytes cannot hold an address", relocation->name,
                          relocation->size);
        if (relocation->offset + sizeof address > fact->buffer.size)
            return format("%s: the pointer is outside the variables", relocation->name);
        memcpy(fact->buffer.data + relocation->offset, &address, sizeof address);
        return NULL;
    }
    return format("%s: the module has no variables", relocation->name);
}

/* ---- Loading ---- */

char *load_module(Module *module, const uint32_t *words, size_t size) {
    char *error = validate(words, size);
    if (!error)
        error = read_facts(module, words, size / sizeof *words);
    for (size_t i = 0; i < module->fact_count && !error; i++) {
        Fact *fact = &module->facts[i];
        if (fact->meaning == STATES_KERNEL)
            error = add_entry(module, fact);
        else if (fact->meaning == WANTS_CONSTANTS || fact->meaning == WANTS_VARIABLES)
            error = create_data(fact);
        else if (fact->meaning == WANTS_PRINTF_BUFFER)
            fact->buffer = create_buffer(fact->numbers[0]);
    }
    for (size_t i = 0; i < module->fact_count && !error; i++)
        if (module->facts[i].meaning == STATES_RELOCATION)
            error = relocate(module, &module->facts[i]);
    if (!error && module->entry_count == 0)
        error = format("no NonSemantic.ClspvReflection instruction declares a kernel");
    if (error) {
        destroy_module(module);
        return error;
    }
    VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size,
                                     .pCode = words};
    CHECK(vkCreateShaderModule(gpu.handle, &info, NULL, &module->handle));
    return NULL;
}

void destroy_module(Module *module) {
    for (size_t i = 0; i < module->entry_count; i++) {
        destroy_pipelines(&module->entries[i]);
        free(module->entries[i].facts);
    }
    for (size_t i = 0; i < module->fact_count; i++) {
        destroy_buffer(&module->facts[i].buffer);
        free(module->facts[i].numbers);
    }
    vkDestroyShaderModule(gpu.handle, module->handle, NULL);
    free(module->entries);
    free(module->facts);
    *module = (Module){0};
}
