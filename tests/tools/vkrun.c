// Runs one compute dispatch, or one off-screen draw, on the first Vulkan 1.3
// device. Buffers come from files, and are written back to them afterwards.
//
//   vkrun --compute SPV --groups X,Y,Z [RESOURCE...]
//   vkrun --vertex SPV --fragment SPV --size W,H --vertices FILE
//         --attribute LANES[,signed]... --target FILE... [RESOURCE...]
//
// RESOURCE is one of
//   --buffer SET,BINDING,KIND,FILE   repeat a binding to make an array
//   --push FILE                      push constants
//   --spec ID,BITS                   a 32-bit specialization constant
//
// The entry points are main, vs_main and ps_main. Vertices form a triangle
// list. Targets are RGBA32F; their files give the pixels before the draw.
// Textures are RGBA32F and 4 by 4; a read-only one's file goes on with its two
// smaller levels, and a depth texture has one float for each texel. A sampler's file
// holds its VkFilter, and then perhaps a VkCompareOp. Attributes are floats, unless
// they are signed integers.
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { MAX_ITEMS = 32, MAX_SETS = 4, TEXTURE_SIDE = 4, TEXTURE_LEVELS = 3 };

#define COLOR_FORMAT VK_FORMAT_R32G32B32A32_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) check(call, #call)

typedef struct {
    const char *name;
    VkDescriptorType type;
    VkFormat format; // Of texels.
} Kind;

static const Kind kinds[] = {
    {"storage", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_FORMAT_UNDEFINED},
    {"uniform", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_FORMAT_UNDEFINED},
    {"texel-rgba8", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_FORMAT_R8G8B8A8_UNORM},
    {"texel-rgba32f", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_FORMAT_R32G32B32A32_SFLOAT},
    {"texel-r32i", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_FORMAT_R32_SINT},
    {"rw-texel-r32i", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R32_SINT},
    {"rw-texel-r32ui", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R32_UINT},
    {"rw-texel-r64i", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R64_SINT},
    {"rw-texel-r64ui", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R64_UINT},
    {"rw-texel-r32f", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R32_SFLOAT},
    {"rw-texel-rgba32f", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_FORMAT_R32G32B32A32_SFLOAT},
    {"texture", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, COLOR_FORMAT},
    {"depth-texture", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, DEPTH_FORMAT},
    {"rw-texture", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, COLOR_FORMAT},
    {"sampler", VK_DESCRIPTOR_TYPE_SAMPLER, VK_FORMAT_UNDEFINED},
};

typedef struct {
    const char *path;
    size_t size;
    void *mapped;
    VkBuffer handle;
} Buffer;

typedef struct {
    uint32_t set, binding, element;
    const Kind *kind;
    Buffer buffer;
    VkImage image; // If it is writable.
} Resource;

typedef struct {
    const char *compute, *vertex, *fragment, *push;
    uint32_t groups[3];
    VkExtent2D size;
    Buffer vertices, targets[MAX_ITEMS];
    Resource resources[MAX_ITEMS];
    VkVertexInputAttributeDescription attributes[MAX_ITEMS];
    VkSpecializationMapEntry specs[MAX_ITEMS];
    uint32_t spec_bits[MAX_ITEMS];
    uint32_t num_targets, num_resources, num_attributes, num_specs, stride;
} Job;

static VkPhysicalDevice gpu;
static VkDevice device;
static uint32_t queue_family;

static _Noreturn void die(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("vkrun: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

static void check(VkResult result, const char *call) {
    if (result != VK_SUCCESS)
        die("%.*s failed (%d)", (int)strcspn(call, "("), call, result);
}

static void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long length = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
    if (length <= 0)
        die("%s is missing or empty", path);
    *size = (size_t)length;
    rewind(file);
    void *data = malloc(*size);
    if (!data || fread(data, 1, *size, file) != *size)
        die("cannot read %s", path);
    fclose(file);
    return data;
}

// Command line

static uint32_t next_slot(uint32_t *count) {
    if (*count == MAX_ITEMS)
        die("an option is repeated more than %d times", MAX_ITEMS);
    return (*count)++;
}

static bool parse_resource(Job *job, const char *text) {
    Resource *r = &job->resources[next_slot(&job->num_resources)];
    char kind[32];
    int path = 0;
    sscanf(text, "%u,%u,%31[^,],%n", &r->set, &r->binding, kind, &path);
    if (!path || r->set >= MAX_SETS)
        return false;
    r->buffer.path = text + path;
    for (const Resource *other = job->resources; other < r; other++)
        r->element += other->set == r->set && other->binding == r->binding;
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (!strcmp(kinds[i].name, kind))
            r->kind = &kinds[i];
    return r->kind;
}

static bool parse_attribute(Job *job, const char *text) {
    static const VkFormat formats[][2] = {
        {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32_SINT},
        {VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32_SINT},
        {VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32_SINT},
        {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SINT},
    };
    uint32_t lanes, i = next_slot(&job->num_attributes);
    if (sscanf(text, "%u", &lanes) != 1 || lanes < 1 || lanes > 4)
        return false;
    VkFormat format = formats[lanes - 1][strstr(text, ",signed") != NULL];
    job->attributes[i] =
        (VkVertexInputAttributeDescription){.location = i, .format = format, .offset = job->stride};
    job->stride += 4 * lanes;
    return true;
}

static bool parse_spec(Job *job, const char *text) {
    uint32_t i = next_slot(&job->num_specs);
    VkSpecializationMapEntry *spec = &job->specs[i];
    *spec = (VkSpecializationMapEntry){.offset = 4 * i, .size = 4};
    return sscanf(text, "%u,%u", &spec->constantID, &job->spec_bits[i]) == 2;
}

static bool parse_option(Job *job, const char *name, const char *value) {
    uint32_t *g = job->groups;
    if (!strcmp(name, "--buffer"))
        return parse_resource(job, value);
    if (!strcmp(name, "--attribute"))
        return parse_attribute(job, value);
    if (!strcmp(name, "--spec"))
        return parse_spec(job, value);
    if (!strcmp(name, "--groups"))
        return sscanf(value, "%u,%u,%u", &g[0], &g[1], &g[2]) == 3;
    if (!strcmp(name, "--size"))
        return sscanf(value, "%u,%u", &job->size.width, &job->size.height) == 2;
    if (!strcmp(name, "--compute"))
        job->compute = value;
    else if (!strcmp(name, "--vertex"))
        job->vertex = value;
    else if (!strcmp(name, "--fragment"))
        job->fragment = value;
    else if (!strcmp(name, "--push"))
        job->push = value;
    else if (!strcmp(name, "--vertices"))
        job->vertices.path = value;
    else if (!strcmp(name, "--target"))
        job->targets[next_slot(&job->num_targets)].path = value;
    else
        return false;
    return true;
}

// Device and memory

// What shaders use beyond Vulkan 1.3, each with the type of its struct of features. The types are
// numbers because packaged headers are older than some of them.
static const struct {
    const char *name;
    VkStructureType features;
} extensions[] = {
    {"VK_EXT_shader_atomic_float", 1000260000},
    {"VK_EXT_shader_image_atomic_int64", 1000234000},
    {"VK_KHR_compute_shader_derivatives", 1000201000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
};

// Has room for the features of any of those.
typedef struct {
    VkStructureType type;
    void *next;
    VkBool32 flags[16];
} AnyFeatures;

// Lists those that the device has, and links their features in that order. Returns their count.
static uint32_t find_extensions(const char **names, AnyFeatures *features) {
    static VkExtensionProperties all[1024];
    uint32_t total = COUNT(all), count = 0;
    CHECK(vkEnumerateDeviceExtensionProperties(gpu, NULL, &total, all));
    for (uint32_t i = 0; i < total; i++) {
        for (size_t k = 0; k < COUNT(extensions); k++) {
            if (strcmp(all[i].extensionName, extensions[k].name) != 0)
                continue;
            if (count)
                features[count - 1].next = &features[count];
            features[count] = (AnyFeatures){extensions[k].features};
            names[count++] = extensions[k].name;
        }
    }
    return count;
}

// Opens the first device with every feature it has.
static void open_device(void) {
    VkApplicationInfo app = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance_info = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &app};
    static VkInstance instance;
    CHECK(vkCreateInstance(&instance_info, NULL, &instance));
    uint32_t count = 1;
    if (vkEnumeratePhysicalDevices(instance, &count, &gpu) < 0 || !count)
        die("no Vulkan device");

    VkQueueFamilyProperties families[MAX_ITEMS];
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    count = MAX_ITEMS;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
    while ((families[queue_family].queueFlags & needed) != needed)
        if (++queue_family == count)
            die("no queue for graphics and compute");

    const char *names[COUNT(extensions)];
    AnyFeatures more[COUNT(extensions)];
    count = find_extensions(names, more);
    VkPhysicalDeviceVulkan13Features v13 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                            .pNext = count ? more : NULL};
    VkPhysicalDeviceVulkan12Features v12 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES),
                                            .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES),
                                            .pNext = &v12};
    VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &v11};
    vkGetPhysicalDeviceFeatures2(gpu, &features);
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO),
                                     .queueFamilyIndex = queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO),       .pNext = &features,
                               .queueCreateInfoCount = 1,      .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = count, .ppEnabledExtensionNames = names};
    CHECK(vkCreateDevice(gpu, &info, NULL, &device));
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties available;
    vkGetPhysicalDeviceMemoryProperties(gpu, &available);
    for (uint32_t i = 0; i < available.memoryTypeCount; i++) {
        if (!(needs.memoryTypeBits >> i & 1) ||
            (available.memoryTypes[i].propertyFlags & flags) != flags)
            continue;
        VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size,
                                     .memoryTypeIndex = i};
        VkDeviceMemory memory;
        CHECK(vkAllocateMemory(device, &info, NULL, &memory));
        return memory;
    }
    die("no suitable memory type");
}

static void load_buffer(Buffer *buffer) {
    void *data = read_file(buffer->path, &buffer->size);
    VkBufferCreateInfo info = {
        TYPE(BUFFER_CREATE_INFO), .size = buffer->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    CHECK(vkCreateBuffer(device, &info, NULL, &buffer->handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(device, buffer->handle, memory, 0));
    CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped));
    memcpy(buffer->mapped, data, buffer->size);
    free(data);
}

static void save_buffer(const Buffer *buffer) {
    FILE *file = fopen(buffer->path, "wb");
    if (!file || fwrite(buffer->mapped, buffer->size, 1, file) != 1 || fclose(file))
        die("cannot write %s", buffer->path);
}

// Images

// Makes every earlier write visible to later commands and to the host.
static void barrier(VkCommandBuffer commands, const VkImageMemoryBarrier *transition) {
    VkMemoryBarrier memory = {TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &memory, 0, NULL, transition ? 1 : 0, transition);
}

static VkImageAspectFlags aspect_of(VkFormat format) {
    return format == DEPTH_FORMAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

static VkBufferImageCopy whole_level(VkExtent2D size, uint32_t level, VkFormat format) {
    return (VkBufferImageCopy){.imageSubresource = {aspect_of(format), level, 0, 1},
                               .imageExtent = {size.width >> level, size.height >> level, 1}};
}

// Creates an image in the general layout, filled from the buffer.
static VkImage create_image(VkCommandBuffer commands, const Buffer *texels, VkExtent2D size,
                            uint32_t levels, VkFormat format, VkImageUsageFlags usage,
                            VkImageView *view) {
    const VkImageSubresourceRange whole = {aspect_of(format), 0, levels, 0, 1};
    const size_t texel_bytes = format == DEPTH_FORMAT ? 4 : 16;
    VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO),
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = format,
                              .extent = {size.width, size.height, 1},
                              .mipLevels = levels,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image;
    CHECK(vkCreateImage(device, &info, NULL, &image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image, &needs);
    CHECK(vkBindImageMemory(device, image, allocate(needs, 0), 0));
    VkImageViewCreateInfo view_info = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = image,
                                       .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = info.format,
                                       .subresourceRange = whole};
    CHECK(vkCreateImageView(device, &view_info, NULL, view));
    VkImageMemoryBarrier transition = {
        TYPE(IMAGE_MEMORY_BARRIER), .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = image, .subresourceRange = whole};
    barrier(commands, &transition);
    size_t offset = 0;
    for (uint32_t level = 0; level < levels; level++) {
        VkBufferImageCopy copy = whole_level(size, level, format);
        copy.bufferOffset = offset;
        offset += texel_bytes * copy.imageExtent.width * copy.imageExtent.height;
        vkCmdCopyBufferToImage(commands, texels->handle, image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    }
    if (offset != texels->size)
        die("%s does not match its image's size", texels->path);
    barrier(commands, NULL);
    return image;
}

static void read_image(VkCommandBuffer commands, VkImage image, VkExtent2D size, const Buffer *to) {
    VkBufferImageCopy copy = whole_level(size, 0, COLOR_FORMAT);
    barrier(commands, NULL);
    vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, to->handle, 1, &copy);
}

static VkDescriptorImageInfo create_texture_or_sampler(VkCommandBuffer commands, Resource *r) {
    const VkExtent2D size = {TEXTURE_SIDE, TEXTURE_SIDE};
    VkDescriptorImageInfo info = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (r->kind->type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
        create_image(commands, &r->buffer, size, TEXTURE_LEVELS, r->kind->format,
                     VK_IMAGE_USAGE_SAMPLED_BIT, &info.imageView);
    if (r->kind->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        r->image = create_image(commands, &r->buffer, size, 1, r->kind->format,
                                VK_IMAGE_USAGE_STORAGE_BIT, &info.imageView);
    if (r->kind->type == VK_DESCRIPTOR_TYPE_SAMPLER) {
        const uint32_t *words = r->buffer.mapped;
        VkFilter filter = words[0];
        VkCompareOp comparison = r->buffer.size > sizeof *words ? words[1] : VK_COMPARE_OP_NEVER;
        VkSamplerCreateInfo sampler = {
            TYPE(SAMPLER_CREATE_INFO), .magFilter = filter,
            .minFilter = filter,       .compareEnable = comparison != VK_COMPARE_OP_NEVER,
            .compareOp = comparison,   .maxLod = VK_LOD_CLAMP_NONE};
        CHECK(vkCreateSampler(device, &sampler, NULL, &info.sampler));
    }
    return info;
}

// Descriptors

static VkDescriptorSetLayout create_set_layout(const Job *job, uint32_t set) {
    VkDescriptorSetLayoutBinding bindings[MAX_ITEMS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->num_resources; i++) {
        const Resource *r = &job->resources[i];
        if (r->set != set)
            continue;
        uint32_t slot = 0;
        while (slot < count && bindings[slot].binding != r->binding)
            slot++;
        count += slot == count;
        bindings[slot] = (VkDescriptorSetLayoutBinding){r->binding, r->kind->type, r->element + 1,
                                                        VK_SHADER_STAGE_ALL, NULL};
    }
    VkDescriptorSetLayoutCreateInfo info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                            .bindingCount = count, .pBindings = bindings};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(device, &info, NULL, &layout));
    return layout;
}

static void write_descriptor(VkCommandBuffer commands, VkDescriptorSet set, Resource *r) {
    VkDescriptorImageInfo image = create_texture_or_sampler(commands, r);
    VkDescriptorBufferInfo whole = {r->buffer.handle, 0, VK_WHOLE_SIZE};
    VkBufferView view = VK_NULL_HANDLE;
    if (r->kind->format != VK_FORMAT_UNDEFINED && !image.imageView) {
        VkBufferViewCreateInfo info = {TYPE(BUFFER_VIEW_CREATE_INFO), .buffer = r->buffer.handle,
                                       .format = r->kind->format, .range = VK_WHOLE_SIZE};
        CHECK(vkCreateBufferView(device, &info, NULL, &view));
    }
    VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = set,
                                  .dstBinding = r->binding,   .dstArrayElement = r->element,
                                  .descriptorCount = 1,       .descriptorType = r->kind->type,
                                  .pBufferInfo = &whole,      .pTexelBufferView = &view,
                                  .pImageInfo = &image};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static VkPipelineLayout bind_resources(Job *job, VkCommandBuffer commands) {
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    for (uint32_t set = 0; set < MAX_SETS; set++)
        set_layouts[set] = create_set_layout(job, set);
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, 128};
    VkPipelineLayoutCreateInfo layout_info = {
        TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = MAX_SETS, .pSetLayouts = set_layouts,
        .pushConstantRangeCount = 1, .pPushConstantRanges = &range};
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));

    VkDescriptorPoolSize sizes[COUNT(kinds)];
    for (size_t i = 0; i < COUNT(kinds); i++)
        sizes[i] = (VkDescriptorPoolSize){kinds[i].type, MAX_ITEMS};
    VkDescriptorPoolCreateInfo pool_info = {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = MAX_SETS,
                                            .poolSizeCount = COUNT(sizes), .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo sets_info = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                             .descriptorSetCount = MAX_SETS,
                                             .pSetLayouts = set_layouts};
    VkDescriptorSet sets[MAX_SETS];
    CHECK(vkCreateDescriptorPool(device, &pool_info, NULL, &sets_info.descriptorPool));
    CHECK(vkAllocateDescriptorSets(device, &sets_info, sets));
    for (uint32_t i = 0; i < job->num_resources; i++) {
        Resource *r = &job->resources[i];
        load_buffer(&r->buffer);
        write_descriptor(commands, sets[r->set], r);
    }
    vkCmdBindDescriptorSets(
        commands, job->compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS,
        layout, 0, MAX_SETS, sets, 0, NULL);
    if (job->push) {
        size_t size;
        void *data = read_file(job->push, &size);
        if (size > range.size || size % 4)
            die("%s has a bad size for push constants", job->push);
        vkCmdPushConstants(commands, layout, range.stageFlags, 0, (uint32_t)size, data);
        free(data);
    }
    return layout;
}

// Pipelines

static VkPipelineShaderStageCreateInfo load_stage(const char *path, VkShaderStageFlagBits stage,
                                                  const char *entry,
                                                  const VkSpecializationInfo *specs) {
    VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO)};
    void *code = read_file(path, &info.codeSize);
    info.pCode = code;
    VkShaderModule module;
    CHECK(vkCreateShaderModule(device, &info, NULL, &module));
    free(code);
    return (VkPipelineShaderStageCreateInfo){TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                             .stage = stage, .module = module, .pName = entry,
                                             .pSpecializationInfo = specs};
}

static void record_dispatch(const Job *job, VkCommandBuffer commands, VkPipelineLayout layout,
                            const VkSpecializationInfo *specs) {
    VkComputePipelineCreateInfo info = {
        TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = layout,
        .stage = load_stage(job->compute, VK_SHADER_STAGE_COMPUTE_BIT, "main", specs)};
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, job->groups[0], job->groups[1], job->groups[2]);
}

static VkPipeline create_draw_pipeline(const Job *job, VkPipelineLayout layout,
                                       const VkSpecializationInfo *specs) {
    VkPipelineShaderStageCreateInfo stages[] = {
        load_stage(job->vertex, VK_SHADER_STAGE_VERTEX_BIT, "vs_main", specs),
        load_stage(job->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, "ps_main", specs)};
    VkFormat formats[MAX_ITEMS];
    VkPipelineColorBlendAttachmentState blends[MAX_ITEMS];
    for (uint32_t i = 0; i < job->num_targets; i++) {
        formats[i] = COLOR_FORMAT;
        blends[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    VkPipelineRenderingCreateInfo rendering = {TYPE(PIPELINE_RENDERING_CREATE_INFO),
                                               .colorAttachmentCount = job->num_targets,
                                               .pColorAttachmentFormats = formats};
    VkVertexInputBindingDescription stream = {.stride = job->stride};
    VkPipelineVertexInputStateCreateInfo input = {
        TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &stream,
        .vertexAttributeDescriptionCount = job->num_attributes,
        .pVertexAttributeDescriptions = job->attributes};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkViewport whole = {
        .width = (float)job->size.width, .height = (float)job->size.height, .maxDepth = 1};
    VkPipelineViewportStateCreateInfo viewport = {
        TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1, .pViewports = &whole,
        .scissorCount = 1, .pScissors = &(VkRect2D){.extent = job->size}};
    VkPipelineRasterizationStateCreateInfo raster = {TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                 .attachmentCount = job->num_targets,
                                                 .pAttachments = blends};
    VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                         .pNext = &rendering,
                                         .stageCount = COUNT(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .layout = layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void record_draw(Job *job, VkCommandBuffer commands, VkPipelineLayout layout,
                        const VkSpecializationInfo *specs) {
    VkImage images[MAX_ITEMS];
    VkRenderingAttachmentInfo attachments[MAX_ITEMS];
    for (uint32_t i = 0; i < job->num_targets; i++) {
        Buffer *target = &job->targets[i];
        load_buffer(target);
        attachments[i] = (VkRenderingAttachmentInfo){TYPE(RENDERING_ATTACHMENT_INFO),
                                                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
        images[i] = create_image(commands, target, job->size, 1, COLOR_FORMAT,
                                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, &attachments[i].imageView);
    }

    load_buffer(&job->vertices);
    VkRenderingInfo rendering = {TYPE(RENDERING_INFO), .renderArea.extent = job->size,
                                 .layerCount = 1, .colorAttachmentCount = job->num_targets,
                                 .pColorAttachments = attachments};
    vkCmdBeginRendering(commands, &rendering);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      create_draw_pipeline(job, layout, specs));
    vkCmdBindVertexBuffers(commands, 0, 1, &job->vertices.handle, &(VkDeviceSize){0});
    vkCmdDraw(commands, (uint32_t)(job->vertices.size / job->stride), 1, 0, 0);
    vkCmdEndRendering(commands);

    for (uint32_t i = 0; i < job->num_targets; i++)
        read_image(commands, images[i], job->size, &job->targets[i]);
}

static VkCommandBuffer begin_commands(void) {
    VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO),
                                    .queueFamilyIndex = queue_family};
    VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                        .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
    VkCommandBuffer commands;
    CHECK(vkCreateCommandPool(device, &pool, NULL, &info.commandPool));
    CHECK(vkAllocateCommandBuffers(device, &info, &commands));
    CHECK(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

static void submit_and_wait(VkCommandBuffer commands) {
    barrier(commands, NULL);
    CHECK(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(device, queue_family, 0, &queue);
    VkSubmitInfo submit = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
    static Job job;
    for (int i = 1; i < argc; i += 2)
        if (i + 1 == argc || !parse_option(&job, argv[i], argv[i + 1]))
            die("bad option %s", argv[i]);
    bool dispatch = job.compute && !job.num_targets;
    bool draw = !job.compute && job.vertex && job.fragment && job.vertices.path && job.stride &&
                job.num_targets;
    if (!dispatch && !draw)
        die("describe one dispatch or one draw; see the top of vkrun.c");

    open_device();
    VkCommandBuffer commands = begin_commands();
    VkPipelineLayout layout = bind_resources(&job, commands);
    VkSpecializationInfo specs = {job.num_specs, job.specs, sizeof job.spec_bits, job.spec_bits};
    if (dispatch)
        record_dispatch(&job, commands, layout, &specs);
    else
        record_draw(&job, commands, layout, &specs);
    for (const Resource *r = job.resources; r < job.resources + job.num_resources; r++)
        if (r->image)
            read_image(commands, r->image, (VkExtent2D){TEXTURE_SIDE, TEXTURE_SIDE}, &r->buffer);
    submit_and_wait(commands);

    for (uint32_t i = 0; i < job.num_resources; i++)
        save_buffer(&job.resources[i].buffer);
    for (uint32_t i = 0; i < job.num_targets; i++)
        save_buffer(&job.targets[i]);
    return 0; // Exiting releases every Vulkan object.
}
