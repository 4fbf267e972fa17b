// The builtins of extensions that Spry cannot compile. As imports they would fail only in a
// driver's linker, which says less.
#include "lower/builtins/extensions/extensions.h"

#define LEFT_OUT(family) ", and Spry leaves out the extensions for " family
#define NO_SUCH(start, marks, what)                                                                \
    { start, marks, "is no " what " that Spry knows" }
#define NOT_COMPILED ", which Spry does not compile"

// The first row that matches counts. A row without words is for what drivers define themselves.
static const struct {
    const char *start, *marks, *words; // one of the marks, if there are any, follows the start
} families[] = {
    {"intel_sub_group_avc_",
     "_adjust_ _configure_ _convert_ _evaluate_ _get_ _initialize _ref_window _set_ _strip_",
     "is from cl_intel_device_side_avc_motion_estimation" LEFT_OUT("video motion estimation")},
    {"intel_sub_group_ime_", "ref_window_size",
     "is from cl_intel_device_side_avc_motion_estimation" LEFT_OUT("video motion estimation")},
    {"intel_work_group_vme_", "",
     "is from cl_intel_motion_estimation" LEFT_OUT("video motion estimation")},
    {"__esimd_", "", "needs SPV_INTEL_vector_compute" LEFT_OUT("ESIMD")},
    {"__spirv_GroupCMulINTEL", "", NULL},
    {"__spirv_JointMatrix", "INTEL",
     "is from the first draft of SPV_INTEL_joint_matrix" NOT_COMPILED NOTE
     "use the instructions of SPV_KHR_cooperative_matrix"},
    {"__spirv_ComplexF", "INTEL", "is from SPV_INTEL_complex_float_mul_div" NOT_COMPILED},
    NO_SUCH("__spirv_ocl_", "", "instruction of OpenCL.std"),
    NO_SUCH("__spirv_BuiltIn", "", "built-in variable"),
    NO_SUCH("__spirv_", "KHR EXT INTEL ALTERA AMD ARM NV QCOM", "instruction of an extension"),
    NO_SUCH("__builtin_spirv_", "EXT INTEL", "conversion of an extension"),
    NO_SUCH("intel_sub_group_2d_block_", "", "function of cl_intel_subgroup_2d_block_io"),
    NO_SUCH("intel_sub_group_media_block_", "", "function of cl_intel_media_block_io"),
    NO_SUCH("intel_sub_group_block_", "", "function of cl_intel_subgroups"),
    {"intel_sub_group_", "split_matrix_mad",
     "is from cl_intel_subgroup_split_matrix_multiply_accumulate, which SPIR-V has no form of"},
    NO_SUCH("intel_sub_group_", "matrix_mad",
            "function of cl_intel_subgroup_matrix_multiply_accumulate"),
    NO_SUCH("intel_convert_", "", "conversion of Intel's extensions"),
};

// The code is the row.
static Value *refuse(Call *c) {
    const char *words = families[c->builtin->codes[0]].words;
    if (!target_has(c->target, LINKAGE) || strstr(words, "leaves out") || strstr(words, NOTE))
        fail_call(c, words);
    fail_at(c->ctx, c->x->op,
            "builtin '%.*s' %s" NOTE
            "if the driver defines it, pass --spirv-allow-unknown-intrinsics=%.*s",
            STR_ARG(c->builtin->name), words, STR_ARG(c->builtin->name));
}

// The option without a prefix is for LLVM's intrinsics alone. A driver that has no SPIR-V form of
// one of Intel's functions may still have the function.
bool is_named_as_import(const Target *target, const Builtin *builtin) {
    for (uint32_t i = 0; i < target->imported_intrinsics.count; i++) {
        Str prefix = target->imported_intrinsics.items[i];
        if (prefix.length && str_starts_with(builtin->name, prefix.data))
            return target_has(target, LINKAGE) &&
                   (builtin->handler == refuse || str_starts_with(prefix, "intel_"));
    }
    return false;
}

static bool contains_any(Str name, Str marks) {
    bool contains = !marks.length;
    while (marks.length && !contains) {
        Str mark = str_take_until(&marks, ' ');
        contains = memmem(name.data, name.length, mark.data, mark.length) != NULL;
    }
    return contains;
}

bool find_missing_builtin(Builtin *builtin) {
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        Str rest = builtin->name;
        if (!str_take_prefix(&rest, families[i].start) ||
            !contains_any(rest, str_from(families[i].marks)))
            continue;
        builtin->handler = refuse;
        builtin->codes[0] = (uint16_t)i;
        return families[i].words != NULL;
    }
    return false;
}
