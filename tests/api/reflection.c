// The getters of spry/reflection.h.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <spry/reflection.h>
#include <spry/spry.h>
#include <string.h>

#define BUFFER "target(\"spirv.VulkanBuffer\", [0 x float], 12, 1)"

static const char shaders[] =
    "target triple = \"spirv1.6-unknown-vulkan1.3-library\"\n"
    "@name = private constant [4 x i8] c\"a\\22\\FF\\00\"\n"
    "@colour = external addrspace(8) global <3 x float>, !spirv.Decorations !{!{i32 30, i32 2}}\n"
    "@id = external addrspace(8) global i32, !spirv.Decorations !{!{i32 30, i32 3}}, "
    "!spry.signed !{}\n"
    "declare float @_Z20__spirv_SpecConstantif(i32, float)\n"
    "define void @fill() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"8,4,2\" {\n"
    "  %h = call " BUFFER
    " @llvm.spv.resource.handlefrombinding(i32 1, i32 5, i32 3, i32 2, ptr @name)\n"
    "  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(" BUFFER " %h, i32 0)\n"
    "  %v = call float @_Z20__spirv_SpecConstantif(i32 9, float 1.0)\n"
    "  store float %v, ptr addrspace(11) %p\n"
    "  ret void\n"
    "}\n"
    "define void @paint() \"hlsl.shader\"=\"pixel\" {\n"
    "  store <3 x float> zeroinitializer, ptr addrspace(8) @colour\n"
    "  store i32 -1, ptr addrspace(8) @id\n"
    "  ret void\n"
    "}\n";

static SpryResult *compile(const char *text) {
    SpryResult *result = NULL;
    assert_int_equal(spry_compile(NULL, "test.ll", text, strlen(text), &result), SPRY_OK);
    return result;
}

static void describes_a_compute_shader(void **state) {
    (void)state;
    SpryResult *result = compile(shaders);
    const SpryEntryPoint *entry = spry_result_entry_point(result, 0);
    assert_string_equal(spry_entry_point_name(entry), "fill");
    assert_int_equal(spry_entry_point_stage(entry), SPRY_STAGE_COMPUTE);
    assert_int_equal(spry_entry_point_workgroup_size(entry, 1), 4);
    const SpryVariable *buffer = spry_entry_point_variable(entry, SPRY_VARIABLE_DESCRIPTOR, 0);
    assert_string_equal(spry_variable_name(buffer), "a\"\xFF");
    assert_int_equal(spry_variable_set(buffer), 1);
    assert_int_equal(spry_variable_binding(buffer), 5);
    assert_int_equal(spry_variable_count(buffer), 3);
    assert_int_equal(spry_variable_size(buffer), 4);
    assert_int_equal(spry_variable_descriptor_type(buffer), SPRY_DESCRIPTOR_STORAGE_BUFFER);
    assert_true(spry_variable_is_writable(buffer) && !spry_variable_is_counter(buffer));
    const SpryVariable *constant =
        spry_entry_point_variable(entry, SPRY_VARIABLE_SPECIALIZATION_CONSTANT, 0);
    assert_int_equal(spry_variable_constant_id(constant), 9);
    assert_int_equal(spry_variable_default_bits(constant), 0x3F800000);
    assert_non_null(strstr(spry_result_reflection_json(result), "\"name\": \"a\\u0022\\u00ff\""));
    spry_result_destroy(result);
}

static void lists_only_what_an_entry_point_uses(void **state) {
    (void)state;
    SpryResult *result = compile(shaders);
    const SpryEntryPoint *entry = spry_result_entry_point(result, 1);
    assert_int_equal(spry_entry_point_stage(entry), SPRY_STAGE_FRAGMENT);
    assert_null(spry_entry_point_variable(entry, SPRY_VARIABLE_DESCRIPTOR, 0));
    const SpryVariable *colour = spry_entry_point_variable(entry, SPRY_VARIABLE_OUTPUT, 0);
    assert_int_equal(spry_variable_location(colour), 2);
    assert_int_equal(spry_variable_built_in(colour), -1);
    assert_int_equal(spry_variable_number_type(colour), SPRY_NUMBER_FLOAT);
    assert_int_equal(spry_variable_bits(colour), 32);
    assert_int_equal(spry_variable_components(colour), 3);
    assert_false(spry_variable_is_signed(colour));
    assert_true(spry_variable_is_signed(spry_entry_point_variable(entry, SPRY_VARIABLE_OUTPUT, 1)));
    assert_null(spry_result_entry_point(result, 2));
    spry_result_destroy(result);
}

static void has_nothing_for_opencl(void **state) {
    (void)state;
    SpryResult *result = compile("define spir_kernel void @k() { ret void }");
    assert_null(spry_result_reflection_json(result));
    assert_null(spry_entry_point_name(spry_result_entry_point(result, 0)));
    assert_int_equal(spry_variable_location(NULL), -1);
    spry_result_destroy(result);
}

static const char kernel[] =
    "target triple = \"spirv64-unknown-vulkan1.2\"\n"
    "@n = addrspace(1) global i32 7\n"
    "@format = addrspace(2) constant [4 x i8] c\"%ld\\00\"\n"
    "declare i32 @printf(ptr addrspace(2), ...)\n"
    "define spir_kernel void @k(ptr addrspace(1) %out, i64 %x) !intel_reqd_sub_group_size !{i32 8} "
    "{\n"
    "  %r = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i64 %x)\n"
    "  store i32 %r, ptr addrspace(1) @n\n"
    "  ret void\n"
    "}\n";

static const SpryArgument *find_argument(const SpryEntryPoint *entry, SprySupplyKind kind) {
    const SpryArgument *argument;
    size_t i = 0;
    while ((argument = spry_entry_point_argument(entry, i)) && spry_argument_kind(argument) != kind)
        i++;
    return argument;
}

static void lists_members(void **state) {
    (void)state;
    SpryResult *result =
        compile("target triple = \"spirv1.6-unknown-vulkan1.3-compute\"\n"
                "%struct.Light = type { i32, <2 x float> }\n"
                "@push = external addrspace(13) global { i32, [3 x %struct.Light] }\n"
                "define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" {\n"
                "  %first = load volatile i32, ptr addrspace(13) @push\n"
                "  ret void\n"
                "}\n");
    const SpryVariable *push = spry_entry_point_variable(spry_result_entry_point(result, 0),
                                                         SPRY_VARIABLE_PUSH_CONSTANTS, 0);
    const SpryMember *lights = spry_variable_member(push, 1);
    assert_string_equal(spry_member_name(lights), "");
    assert_string_equal(spry_member_type_name(lights), "Light");
    assert_int_equal(spry_member_offset(lights), 8);
    assert_int_equal(spry_member_size(lights), 48);
    assert_int_equal(spry_member_count(lights), 3);
    assert_int_equal(spry_member_stride(lights), 16);
    assert_int_equal(spry_member_number_type(lights), SPRY_NUMBER_NONE);
    const SpryMember *centre = spry_member_member(lights, 1);
    assert_int_equal(spry_member_offset(centre), 8);
    assert_int_equal(spry_member_count(centre), 1);
    assert_int_equal(spry_member_number_type(centre), SPRY_NUMBER_FLOAT);
    assert_int_equal(spry_member_bits(centre), 32);
    assert_int_equal(spry_member_components(centre), 2);
    assert_null(spry_member_member(centre, 0));
    assert_null(spry_variable_member(push, 2));
    assert_null(spry_member_name(spry_variable_member(NULL, 0)));
    spry_result_destroy(result);
}

static void describes_a_kernel(void **state) {
    (void)state;
    SpryResult *result = compile(kernel);
    const SpryEntryPoint *entry = spry_result_entry_point(result, 0);
    assert_int_equal(spry_entry_point_workgroup_size(entry, 0), 0);
    assert_int_equal(spry_entry_point_subgroup_size(entry), 8);
    assert_string_equal(spry_result_vulkan_feature(result, 0), "shaderInt64");
    assert_string_equal(spry_result_vulkan_feature(result, 1), "subgroupSizeControl");
    assert_null(spry_result_vulkan_feature(result, 2));

    const SpryArgument *out = find_argument(entry, SPRY_SUPPLY_BUFFER);
    assert_string_equal(spry_argument_name(out), "out");
    assert_int_equal(spry_argument_descriptor_type(out), SPRY_DESCRIPTOR_STORAGE_BUFFER);
    const SpryArgument *x = find_argument(entry, SPRY_SUPPLY_VALUE);
    assert_int_equal(spry_argument_ordinal(x), 1);
    assert_int_equal(spry_argument_place(x), SPRY_PLACE_PUSH_CONSTANTS);
    assert_int_equal(spry_argument_offset(x), 16);
    assert_int_equal(spry_argument_size(x), 8);
    assert_int_equal(spry_argument_constant_id(find_argument(entry, SPRY_SUPPLY_LOCAL_SIZE)), 0);

    const SpryArgument *variables = find_argument(entry, SPRY_SUPPLY_VARIABLES);
    size_t size;
    assert_memory_equal(spry_argument_data(variables, &size), "\7\0\0\0", 4);
    assert_int_equal(size, 4);
    assert_int_equal(spry_argument_set(variables), 1);
    assert_int_equal(spry_argument_binding(variables), 1);
    uint32_t pointer, target;
    assert_false(spry_result_relocation(result, 0, &pointer, &target));

    assert_int_equal(spry_argument_number(find_argument(entry, SPRY_SUPPLY_PRINTF_BUFFER)),
                     1 << 20);
    assert_string_equal(spry_result_printf_string(result, 0), "%ld");
    assert_null(spry_result_printf_string(result, 1));
    assert_int_equal(spry_result_printf_size(result, 0, 0), 8);
    assert_int_equal(spry_result_printf_size(result, 0, 1), 0);
    assert_null(find_argument(entry, SPRY_SUPPLY_IMAGE));
    assert_int_equal(spry_argument_ordinal(NULL), -1);
    spry_result_destroy(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_a_compute_shader),
        cmocka_unit_test(lists_members),
        cmocka_unit_test(describes_a_kernel),
        cmocka_unit_test(lists_only_what_an_entry_point_uses),
        cmocka_unit_test(has_nothing_for_opencl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
