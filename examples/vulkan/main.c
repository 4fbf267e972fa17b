// Compiles a kernel for Vulkan, launches it from the reflection alone, and prints its first buffer.
//   cc main.c $(pkg-config --cflags --libs spry vulkan) && ./a.out squares.bc [VALUE...]
// Each buffer holds ITEMS ints, and each value is an int from the command line. A host that lives
// longer would also destroy what it creates.
#include <spry/reflection.h>
#include <spry/spry.h>
#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 10, SETS = 4, MOST = 64, PUSH_BYTES = 128, EXIT_NO_DEVICE = 77 };

#define INFO(type, ...)                                                                            \
    { .sType = VK_STRUCTURE_TYPE_##type, __VA_ARGS__ }
#define CHECK(call) require((call) == VK_SUCCESS, #call " failed")

// What the reflection asks for, as Vulkan takes it.
typedef struct Launch {
    uint32_t group[3], group_count[3];
    VkDescriptorSetLayoutBinding bindings[SETS][MOST];
    VkDescriptorBufferInfo buffers[SETS][MOST];
    uint32_t binding_count[SETS];
    VkSpecializationMapEntry constants[MOST];
    uint32_t constant_values[MOST], constant_count;
    char push_constants[PUSH_BYTES];
    const int32_t *result;
} Launch;

static VkPhysicalDevice gpu;
static VkDevice device;
static uint32_t queue_family;

static void require(bool condition, const char *problem) {
    if (!condition) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static void print_diagnostic(const SpryDiagnostic *diagnostic, void *stream) {
    fputs(spry_diagnostic_text(diagnostic), stream);
}

static SpryResult *compile(const char *path) {
    static char input[1 << 24];
    FILE *file = fopen(path, "rb");
    require(file, "cannot open the input");
    size_t size = fread(input, 1, sizeof input, file);
    require(feof(file), "cannot read all of the input");
    fclose(file);
    SpryOptions *options = spry_options_create();
    spry_options_set_diagnostic_handler(options, print_diagnostic, stderr);
    spry_options_set_target_env(options, "vulkan1.3");
    SpryResult *module;
    require(spry_compile(options, path, input, size, &module) == SPRY_OK, "compiling failed");
    spry_options_destroy(options);
    return module;
}

// ---- The device

static bool find_device(void) {
    VkApplicationInfo application = INFO(APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3);
    VkInstanceCreateInfo info = INFO(INSTANCE_CREATE_INFO, .pApplicationInfo = &application);
    VkInstance instance;
    VkPhysicalDevice all[MOST];
    uint32_t count = MOST;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &count, all) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        VkQueueFamilyProperties families[MOST];
        uint32_t family_count = MOST;
        gpu = all[i];
        vkGetPhysicalDeviceProperties(gpu, &properties);
        vkGetPhysicalDeviceQueueFamilyProperties(gpu, &family_count, families);
        for (queue_family = 0; queue_family < family_count; queue_family++)
            if (families[queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT &&
                properties.apiVersion >= VK_API_VERSION_1_3)
                return true;
    }
    return false;
}

// With every core feature that it has. spry_result_vulkan_feature names those that are needed.
static void open_device(void) {
    VkPhysicalDeviceVulkan13Features v13 = INFO(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = NULL);
    VkPhysicalDeviceVulkan12Features v12 = INFO(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13);
    VkPhysicalDeviceVulkan11Features v11 = INFO(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12);
    VkPhysicalDeviceFeatures2 features = INFO(PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11);
    vkGetPhysicalDeviceFeatures2(gpu, &features);
    VkDeviceQueueCreateInfo queue = INFO(DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = queue_family,
                                         .queueCount = 1, .pQueuePriorities = &(float){1});
    VkDeviceCreateInfo info = INFO(DEVICE_CREATE_INFO, .pNext = &features,
                                   .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue);
    CHECK(vkCreateDevice(gpu, &info, NULL, &device));
}

// Returns its memory, which the host can read and write.
static void *create_buffer(size_t size, VkBuffer *buffer) {
    VkBufferCreateInfo info =
        INFO(BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    CHECK(vkCreateBuffer(device, &info, NULL, buffer));
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetBufferMemoryRequirements(device, *buffer, &needs);
    vkGetPhysicalDeviceMemoryProperties(gpu, &kinds);
    // Vulkan promises that there is such a kind.
    uint32_t kind = 0;
    while (!(needs.memoryTypeBits >> kind & 1 &&
             kinds.memoryTypes[kind].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        kind++;
    VkMemoryAllocateInfo allocation =
        INFO(MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = kind);
    VkDeviceMemory memory;
    void *bytes;
    CHECK(vkAllocateMemory(device, &allocation, NULL, &memory));
    CHECK(vkBindBufferMemory(device, *buffer, memory, 0));
    CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return bytes;
}

// ---- Supplying the arguments

static void *bind_buffer(Launch *l, const SpryArgument *argument, const void *data, size_t size) {
    uint32_t set = spry_argument_set(argument), i = l->binding_count[set]++;
    require(i < MOST, "the kernel has too many buffers");
    l->bindings[set][i] = (VkDescriptorSetLayoutBinding){spry_argument_binding(argument),
                                                         VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                         VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    l->buffers[set][i].range = VK_WHOLE_SIZE;
    return memcpy(create_buffer(size, &l->buffers[set][i].buffer), data, size);
}

// Puts numbers where the reflection says.
static void put(Launch *l, const SpryArgument *argument, const uint32_t *words, uint32_t count) {
    if (spry_argument_place(argument) != SPRY_PLACE_SPECIALIZATION) {
        require(spry_argument_place(argument) == SPRY_PLACE_PUSH_CONSTANTS &&
                    spry_argument_size(argument) == count * sizeof *words,
                "this example passes only a few values, of 4 bytes each");
        memcpy(l->push_constants + spry_argument_offset(argument), words, count * sizeof *words);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = l->constant_count++;
        require(at < MOST, "the kernel has too many specialisation constants");
        l->constant_values[at] = words[i];
        l->constants[at] = (VkSpecializationMapEntry){spry_argument_constant_id(argument) + i,
                                                      at * sizeof *words, sizeof *words};
    }
}

static void supply(Launch *l, const SpryArgument *argument, char ***values) {
    static const uint32_t zeros[ITEMS], global_size[] = {ITEMS, 1, 1};
    size_t size;
    const void *data = spry_argument_data(argument, &size);
    switch (spry_argument_kind(argument)) {
    case SPRY_SUPPLY_BUFFER:
        data = bind_buffer(l, argument, zeros, sizeof zeros);
        l->result = l->result ? l->result : data;
        break;
    case SPRY_SUPPLY_CONSTANTS:
    case SPRY_SUPPLY_VARIABLES:
        bind_buffer(l, argument, data, size);
        break;
    case SPRY_SUPPLY_VALUE:
        require(**values, "the kernel takes more values than were given");
        put(l, argument, &(uint32_t){(uint32_t)strtol(*(*values)++, NULL, 0)}, 1);
        break;
    case SPRY_SUPPLY_LOCAL_MEMORY:
        put(l, argument, &(uint32_t){sizeof zeros}, 1);
        break;
    case SPRY_SUPPLY_LOCAL_SIZE:
    case SPRY_SUPPLY_ENQUEUED_LOCAL_SIZE:
        put(l, argument, l->group, 3);
        break;
    case SPRY_SUPPLY_GLOBAL_SIZE:
        put(l, argument, global_size, 3);
        break;
    case SPRY_SUPPLY_GROUP_COUNT:
        put(l, argument, l->group_count, 3);
        break;
    case SPRY_SUPPLY_GLOBAL_OFFSET:
    case SPRY_SUPPLY_REGION_OFFSET:
    case SPRY_SUPPLY_REGION_GROUP_OFFSET:
        put(l, argument, zeros, 3);
        break;
    case SPRY_SUPPLY_WORK_DIM:
        put(l, argument, &(uint32_t){1}, 1);
        break;
    default:
        require(false, "this example has no images, samplers or printf");
    }
}

// ---- Launching

static VkPipelineLayout create_sets(const Launch *l, VkDescriptorSet sets[SETS]) {
    VkDescriptorSetLayout layouts[SETS];
    for (uint32_t set = 0; set < SETS; set++) {
        VkDescriptorSetLayoutCreateInfo info =
            INFO(DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = l->binding_count[set],
                 .pBindings = l->bindings[set]);
        CHECK(vkCreateDescriptorSetLayout(device, &info, NULL, &layouts[set]));
    }
    VkDescriptorPoolSize room = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS * MOST};
    VkDescriptorPoolCreateInfo pool =
        INFO(DESCRIPTOR_POOL_CREATE_INFO, .maxSets = SETS, .poolSizeCount = 1, .pPoolSizes = &room);
    VkDescriptorSetAllocateInfo allocation =
        INFO(DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = SETS, .pSetLayouts = layouts);
    CHECK(vkCreateDescriptorPool(device, &pool, NULL, &allocation.descriptorPool));
    CHECK(vkAllocateDescriptorSets(device, &allocation, sets));
    for (uint32_t set = 0; set < SETS; set++) {
        for (uint32_t i = 0; i < l->binding_count[set]; i++) {
            VkWriteDescriptorSet write =
                INFO(WRITE_DESCRIPTOR_SET, .dstSet = sets[set],
                     .dstBinding = l->bindings[set][i].binding, .descriptorCount = 1,
                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                     .pBufferInfo = &l->buffers[set][i]);
            vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
        }
    }
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, PUSH_BYTES};
    VkPipelineLayoutCreateInfo info =
        INFO(PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = SETS, .pSetLayouts = layouts,
             .pushConstantRangeCount = 1, .pPushConstantRanges = &range);
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(device, &info, NULL, &layout));
    return layout;
}

static VkPipeline create_pipeline(const Launch *l, const SpryResult *module, const char *name,
                                  VkPipelineLayout layout) {
    VkShaderModuleCreateInfo code =
        INFO(SHADER_MODULE_CREATE_INFO, .codeSize = spry_result_size(module),
             .pCode = spry_result_words(module));
    VkSpecializationInfo constants = {l->constant_count, l->constants, sizeof l->constant_values,
                                      l->constant_values};
    VkPipelineShaderStageCreateInfo stage =
        INFO(PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = name,
             .pSpecializationInfo = &constants);
    CHECK(vkCreateShaderModule(device, &code, NULL, &stage.module));
    VkComputePipelineCreateInfo info =
        INFO(COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout);
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void dispatch(const Launch *l, const SpryResult *module, const char *name) {
    VkDescriptorSet sets[SETS];
    VkPipelineLayout layout = create_sets(l, sets);
    VkPipeline pipeline = create_pipeline(l, module, name, layout);

    VkCommandPoolCreateInfo pool = INFO(COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue_family);
    VkCommandBufferAllocateInfo allocation =
        INFO(COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1);
    VkCommandBufferBeginInfo begin = INFO(COMMAND_BUFFER_BEGIN_INFO, .pNext = NULL);
    VkCommandBuffer commands;
    CHECK(vkCreateCommandPool(device, &pool, NULL, &allocation.commandPool));
    CHECK(vkAllocateCommandBuffers(device, &allocation, &commands));
    CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, SETS, sets, 0,
                            NULL);
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, PUSH_BYTES,
                       l->push_constants);
    vkCmdDispatch(commands, l->group_count[0], l->group_count[1], l->group_count[2]);
    VkMemoryBarrier to_host = INFO(MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));

    VkQueue queue;
    vkGetDeviceQueue(device, queue_family, 0, &queue);
    VkSubmitInfo submit = INFO(SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands);
    CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage: example_vulkan INPUT [VALUE...]");
    SpryResult *module = compile(argv[1]);
    const SpryEntryPoint *kernel = spry_result_entry_point(module, 0);
    require(spry_entry_point_argument(kernel, 0), "the input has no kernel");
    if (!find_device()) {
        fputs("no device has Vulkan 1.3\n", stderr);
        return EXIT_NO_DEVICE;
    }
    open_device();

    uint32_t group = spry_entry_point_workgroup_size(kernel, 0);
    if (!group)
        group = ITEMS;
    require(ITEMS % group == 0 && spry_entry_point_workgroup_size(kernel, 1) <= 1 &&
                spry_entry_point_workgroup_size(kernel, 2) <= 1 &&
                !spry_entry_point_subgroup_size(kernel),
            "the sizes that the kernel requires do not suit this launch");
    Launch launch = {.group = {group, 1, 1}, .group_count = {ITEMS / group, 1, 1}};
    char **values = argv + 2;
    for (size_t i = 0; spry_entry_point_argument(kernel, i); i++)
        supply(&launch, spry_entry_point_argument(kernel, i), &values);
    require(launch.result, "the kernel has no buffer to print");
    dispatch(&launch, module, spry_entry_point_name(kernel));

    for (int i = 0; i < ITEMS; i++)
        printf("%d%c", launch.result[i], i + 1 < ITEMS ? ' ' : '\n');
    spry_result_destroy(module);
    return EXIT_SUCCESS;
}
