// The table of OpenCL C's builtins, and how a name is reduced to the stem that it lists.
#include "spirv/builtins/call.h"

#include <stdio.h>

typedef struct Row {
    Str stem;
    Handler *handler;
    uint16_t codes[3];
    uint16_t detail;
    uint8_t suffixes;
} Row;

#define ROW(name, ...)                                                                             \
    { .stem = {name, sizeof(name) - 1}, .handler = __VA_ARGS__ }
// clang-format off
#define CL(instruction) OpenCLstd_##instruction
#define CORE(name, opcode) ROW(name, call_core, .codes = {SpvOp##opcode})
#define EXTENDED(name, instruction) ROW(name, call_extended, .codes = {CL(instruction)})
#define BY_SIGN(name, stem) ROW(name, call_extended, .codes = {CL(S##stem), CL(U##stem)})
#define BY_TYPE(name, stem, for_floats)                                                            \
    ROW(name, call_extended, .codes = {CL(S##stem), CL(U##stem), CL(for_floats)})
#define VARIABLE(name, builtin) ROW(name, call_work_item, .codes = {SpvBuiltIn##builtin})
#define CONVERT(name, kind, bits)                                                                  \
    ROW("convert_" name, call_convert, .codes = {kind}, .detail = (bits),                          \
        .suffixes = TAKES_WIDTH | TAKES_SATURATION | TAKES_ROUNDING)
#define WITH(name, handler, code, extra) ROW(name, handler, .codes = {code}, .detail = (extra))
#define SIZED(name, handler, code, more) ROW(name, handler, .codes = {code}, .suffixes = TAKES_WIDTH | (more))
#define ATOMIC(name, ...) ROW("atomic_" name, call_atomic, .codes = {__VA_ARGS__}, .suffixes = TAKES_EXPLICIT)
#define OLD_ATOMIC(name, ...) ROW("atomic_" name, call_old_atomic, .codes = {__VA_ARGS__})
#define WORK_GROUP(name, opcode) WITH(name, call_in_scope, SpvOp##opcode, SpvScopeWorkgroup)
#define SUB_GROUP(name, opcode) WITH(name, call_in_scope, SpvOp##opcode, SpvScopeSubgroup)
#define COLLECTIVE(name, scope, more, s, u, f)                                                     \
    ROW(name, call_collective, .codes = {SpvOpGroup##s, SpvOpGroup##u, SpvOpGroup##f},             \
        .detail = SpvScope##scope, .suffixes = (more))
// The same operation among all of a work-group, some of a sub-group, and clusters of one.
#define REDUCTIONS(name, s, u, f, extension)                                                       \
    COLLECTIVE("work_group_reduce_" name, Workgroup, TAKES_SCAN, s##extension, u##extension, f##extension), \
    COLLECTIVE("sub_group_non_uniform_reduce_" name, Subgroup, TAKES_SCAN, NonUniform##s, NonUniform##u, NonUniform##f), \
    COLLECTIVE("sub_group_clustered_reduce_" name, Subgroup, 0, NonUniform##s, NonUniform##u, NonUniform##f)
#define BITWISE(name, stem) REDUCTIONS(name, stem, stem, stem, KHR)

static const Row rows[] = {
    // Work-items
    VARIABLE("get_work_dim", WorkDim),
    VARIABLE("get_global_size", GlobalSize),
    VARIABLE("get_global_id", GlobalInvocationId),
    VARIABLE("get_local_size", WorkgroupSize),
    VARIABLE("get_enqueued_local_size", EnqueuedWorkgroupSize),
    VARIABLE("get_local_id", LocalInvocationId),
    VARIABLE("get_num_groups", NumWorkgroups),
    VARIABLE("get_group_id", WorkgroupId),
    VARIABLE("get_global_offset", GlobalOffset),
    VARIABLE("get_global_linear_id", GlobalLinearId),
    VARIABLE("get_local_linear_id", LocalInvocationIndex),
    VARIABLE("get_sub_group_size", SubgroupSize),
    VARIABLE("get_max_sub_group_size", SubgroupMaxSize),
    VARIABLE("get_num_sub_groups", NumSubgroups),
    VARIABLE("get_enqueued_num_sub_groups", NumEnqueuedSubgroups),
    VARIABLE("get_sub_group_id", SubgroupId),
    VARIABLE("get_sub_group_local_id", SubgroupLocalInvocationId),
    VARIABLE("get_sub_group_eq_mask", SubgroupEqMask),
    VARIABLE("get_sub_group_ge_mask", SubgroupGeMask),
    VARIABLE("get_sub_group_gt_mask", SubgroupGtMask),
    VARIABLE("get_sub_group_le_mask", SubgroupLeMask),
    VARIABLE("get_sub_group_lt_mask", SubgroupLtMask),

    // Integer, common and geometric. The math functions have their names in OpenCL.std.
    BY_SIGN("abs", Abs),
    BY_SIGN("abs_diff", Abs_diff),
    BY_SIGN("add_sat", Add_sat),
    BY_SIGN("sub_sat", Sub_sat),
    BY_SIGN("hadd", Hadd),
    BY_SIGN("rhadd", Rhadd),
    BY_SIGN("mad_hi", Mad_hi),
    BY_SIGN("mad_sat", Mad_sat),
    BY_SIGN("mul_hi", Mul_hi),
    BY_SIGN("mad24", Mad24),
    BY_SIGN("mul24", Mul24),
    BY_SIGN("upsample", _Upsample),
    BY_TYPE("clamp", Clamp, FClamp),
    BY_TYPE("max", Max, FMax_common),
    BY_TYPE("min", Min, FMin_common),
    EXTENDED("clz", Clz),
    EXTENDED("ctz", Ctz),
    EXTENDED("rotate", Rotate),
    EXTENDED("popcount", Popcount),
    EXTENDED("degrees", Degrees),
    EXTENDED("radians", Radians),
    EXTENDED("mix", Mix),
    EXTENDED("step", Step),
    EXTENDED("smoothstep", Smoothstep),
    EXTENDED("sign", Sign),
    EXTENDED("cross", Cross),
    EXTENDED("distance", Distance),
    EXTENDED("length", Length),
    EXTENDED("normalize", Normalize),
    EXTENDED("fast_distance", Fast_distance),
    EXTENDED("fast_length", Fast_length),
    EXTENDED("fast_normalize", Fast_normalize),
    ROW("dot", call_dot),
    ROW("dot_acc_sat", call_dot),
    // The detail has a bit for each factor that is unsigned.
    WITH("dot_4x8packed_ss_int", call_packed_dot, 0, 0),
    WITH("dot_4x8packed_us_int", call_packed_dot, 0, 1),
    WITH("dot_4x8packed_su_int", call_packed_dot, 0, 2),
    WITH("dot_4x8packed_uu_uint", call_packed_dot, 0, 3),
    WITH("dot_acc_sat_4x8packed_ss_int", call_packed_dot, 0, 0),
    WITH("dot_acc_sat_4x8packed_us_int", call_packed_dot, 0, 1),
    WITH("dot_acc_sat_4x8packed_su_int", call_packed_dot, 0, 2),
    WITH("dot_acc_sat_4x8packed_uu_uint", call_packed_dot, 0, 3),
    WITH("bitfield_insert", call_bit_operation, SpvOpBitFieldInsert, 0),
    WITH("bitfield_extract_signed", call_bit_operation, SpvOpBitFieldSExtract, 0),
    WITH("bitfield_extract_unsigned", call_bit_operation, SpvOpBitFieldUExtract, 0),
    WITH("bit_reverse", call_bit_operation, SpvOpBitReverse, 0),

    // Relational
    CORE("isequal", FOrdEqual),
    CORE("isnotequal", FUnordNotEqual),
    CORE("isgreater", FOrdGreaterThan),
    CORE("isgreaterequal", FOrdGreaterThanEqual),
    CORE("isless", FOrdLessThan),
    CORE("islessequal", FOrdLessThanEqual),
    CORE("islessgreater", FOrdNotEqual),
    CORE("isfinite", IsFinite),
    CORE("isinf", IsInf),
    CORE("isnan", IsNan),
    CORE("isnormal", IsNormal),
    CORE("isordered", Ordered),
    CORE("isunordered", Unordered),
    CORE("signbit", SignBitSet),
    WITH("any", call_any_all, SpvOpAny, 0),
    WITH("all", call_any_all, SpvOpAll, 0),
    EXTENDED("bitselect", Bitselect),
    EXTENDED("select", Select),
    EXTENDED("shuffle", Shuffle),
    EXTENDED("shuffle2", Shuffle2),

    // Conversions
    CONVERT("char", FOR_SIGNED, 8),
    CONVERT("short", FOR_SIGNED, 16),
    CONVERT("int", FOR_SIGNED, 32),
    CONVERT("long", FOR_SIGNED, 64),
    CONVERT("uchar", FOR_UNSIGNED, 8),
    CONVERT("ushort", FOR_UNSIGNED, 16),
    CONVERT("uint", FOR_UNSIGNED, 32),
    CONVERT("ulong", FOR_UNSIGNED, 64),
    CONVERT("half", FOR_FLOAT, 16),
    CONVERT("float", FOR_FLOAT, 32),
    CONVERT("double", FOR_FLOAT, 64),
    SIZED("intel_convert_as_bfloat16_float", call_from_bfloat16, 0, 0),
    SIZED("intel_convert_bfloat16_as_ushort", call_to_bfloat16, 0, 0),

    // Memory
    SIZED("vload", call_vload, CL(Vloadn), 0),
    SIZED("vload_half", call_vload, CL(Vload_halfn), 0),
    SIZED("vloada_half", call_vload, CL(Vloada_halfn), 0),
    SIZED("vstore", call_vstore, CL(Vstoren), 0),
    SIZED("vstore_half", call_vstore, CL(Vstore_halfn), TAKES_ROUNDING),
    SIZED("vstorea_half", call_vstore, CL(Vstorea_halfn), TAKES_ROUNDING),
    ROW("prefetch", call_prefetch),
    WITH("async_work_group_copy", call_async_copy, 0, false),
    WITH("async_work_group_strided_copy", call_async_copy, 0, true),
    WORK_GROUP("wait_group_events", GroupWaitEvents),
    WITH("__to_global", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    WITH("__to_local", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    WITH("__to_private", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    WITH("to_global", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    WITH("to_local", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    WITH("to_private", spirv_pointer_cast, SpvOpGenericCastToPtrExplicit, 0),
    ROW("get_fence", call_get_fence),
    ROW("printf", call_printf),

    // Synchronisation
    WITH("barrier", call_barrier, 0, SpvScopeWorkgroup),
    WITH("work_group_barrier", call_barrier, 0, SpvScopeWorkgroup),
    WITH("sub_group_barrier", call_barrier, 0, SpvScopeSubgroup),
    WITH("mem_fence", call_fence, 0, SpvMemorySemanticsAcquireReleaseMask),
    WITH("read_mem_fence", call_fence, 0, SpvMemorySemanticsAcquireMask),
    WITH("write_mem_fence", call_fence, 0, SpvMemorySemanticsReleaseMask),
    ROW("atomic_work_item_fence", call_work_item_fence),

    // Atomics. Those of OpenCL 1 are also spelt atom_*.
    OLD_ATOMIC("add", SpvOpAtomicIAdd),
    OLD_ATOMIC("sub", SpvOpAtomicISub),
    OLD_ATOMIC("xchg", SpvOpAtomicExchange),
    OLD_ATOMIC("inc", SpvOpAtomicIIncrement),
    OLD_ATOMIC("dec", SpvOpAtomicIDecrement),
    OLD_ATOMIC("cmpxchg", SpvOpAtomicCompareExchange),
    OLD_ATOMIC("min", SpvOpAtomicSMin, SpvOpAtomicUMin),
    OLD_ATOMIC("max", SpvOpAtomicSMax, SpvOpAtomicUMax),
    OLD_ATOMIC("and", SpvOpAtomicAnd),
    OLD_ATOMIC("or", SpvOpAtomicOr),
    OLD_ATOMIC("xor", SpvOpAtomicXor),
    ROW("atomic_init", call_atomic_init),
    ATOMIC("load", SpvOpAtomicLoad),
    ATOMIC("store", SpvOpAtomicStore),
    ATOMIC("exchange", SpvOpAtomicExchange),
    ATOMIC("fetch_add", SpvOpAtomicIAdd, SpvOpAtomicIAdd, SpvOpAtomicFAddEXT),
    ATOMIC("fetch_sub", SpvOpAtomicISub, SpvOpAtomicISub, SpvOpAtomicFAddEXT),
    ATOMIC("fetch_min", SpvOpAtomicSMin, SpvOpAtomicUMin, SpvOpAtomicFMinEXT),
    ATOMIC("fetch_max", SpvOpAtomicSMax, SpvOpAtomicUMax, SpvOpAtomicFMaxEXT),
    ATOMIC("fetch_and", SpvOpAtomicAnd),
    ATOMIC("fetch_or", SpvOpAtomicOr),
    ATOMIC("fetch_xor", SpvOpAtomicXor),
    ATOMIC("flag_test_and_set", SpvOpAtomicFlagTestAndSet),
    ATOMIC("flag_clear", SpvOpAtomicFlagClear),
    ROW("atomic_compare_exchange_strong", call_compare_exchange, .suffixes = TAKES_EXPLICIT),
    ROW("atomic_compare_exchange_weak", call_compare_exchange, .suffixes = TAKES_EXPLICIT),

    // Work-groups and sub-groups. cl_intel_subgroups has some of these as intel_sub_group_*.
    WORK_GROUP("work_group_all", GroupAll),
    WORK_GROUP("work_group_any", GroupAny),
    ROW("work_group_broadcast", call_broadcast),
    SUB_GROUP("sub_group_all", GroupAll),
    SUB_GROUP("sub_group_any", GroupAny),
    SUB_GROUP("sub_group_broadcast", GroupBroadcast),
    COLLECTIVE("sub_group_reduce_add", Subgroup, TAKES_SCAN, IAdd, IAdd, FAdd),
    COLLECTIVE("sub_group_reduce_min", Subgroup, TAKES_SCAN, SMin, UMin, FMin),
    COLLECTIVE("sub_group_reduce_max", Subgroup, TAKES_SCAN, SMax, UMax, FMax),
    REDUCTIONS("add", IAdd, IAdd, FAdd, ),
    REDUCTIONS("min", SMin, UMin, FMin, ),
    REDUCTIONS("max", SMax, UMax, FMax, ),
    REDUCTIONS("mul", IMul, IMul, FMul, KHR),
    BITWISE("and", BitwiseAnd),
    BITWISE("or", BitwiseOr),
    BITWISE("xor", BitwiseXor),
    BITWISE("logical_and", LogicalAnd),
    BITWISE("logical_or", LogicalOr),
    BITWISE("logical_xor", LogicalXor),
    SUB_GROUP("sub_group_elect", GroupNonUniformElect),
    SUB_GROUP("sub_group_non_uniform_all", GroupNonUniformAll),
    SUB_GROUP("sub_group_non_uniform_any", GroupNonUniformAny),
    SUB_GROUP("sub_group_non_uniform_all_equal", GroupNonUniformAllEqual),
    ROW("sub_group_non_uniform_broadcast", call_non_uniform_broadcast),
    SUB_GROUP("sub_group_broadcast_first", GroupNonUniformBroadcastFirst),
    SUB_GROUP("sub_group_ballot", GroupNonUniformBallot),
    SUB_GROUP("sub_group_inverse_ballot", GroupNonUniformInverseBallot),
    SUB_GROUP("sub_group_ballot_bit_extract", GroupNonUniformBallotBitExtract),
    WITH("sub_group_ballot_bit_count", call_ballot_count, 0, SpvGroupOperationReduce),
    WITH("sub_group_ballot_inclusive_scan", call_ballot_count, 0, SpvGroupOperationInclusiveScan),
    WITH("sub_group_ballot_exclusive_scan", call_ballot_count, 0, SpvGroupOperationExclusiveScan),
    SUB_GROUP("sub_group_ballot_find_lsb", GroupNonUniformBallotFindLSB),
    SUB_GROUP("sub_group_ballot_find_msb", GroupNonUniformBallotFindMSB),
    SUB_GROUP("sub_group_shuffle", GroupNonUniformShuffle),
    SUB_GROUP("sub_group_shuffle_xor", GroupNonUniformShuffleXor),
    SUB_GROUP("sub_group_shuffle_up", GroupNonUniformShuffleUp),
    SUB_GROUP("sub_group_shuffle_down", GroupNonUniformShuffleDown),
    SUB_GROUP("sub_group_rotate", GroupNonUniformRotateKHR),
    SUB_GROUP("sub_group_clustered_rotate", GroupNonUniformRotateKHR),
    CORE("intel_sub_group_shuffle", SubgroupShuffleINTEL),
    CORE("intel_sub_group_shuffle_down", SubgroupShuffleDownINTEL),
    CORE("intel_sub_group_shuffle_up", SubgroupShuffleUpINTEL),
    CORE("intel_sub_group_shuffle_xor", SubgroupShuffleXorINTEL),
    SIZED("intel_sub_group_block_read", call_block_io, SpvOpSubgroupBlockReadINTEL, 0),
    SIZED("intel_sub_group_block_read_uc", call_block_io, SpvOpSubgroupBlockReadINTEL, 0),
    SIZED("intel_sub_group_block_read_us", call_block_io, SpvOpSubgroupBlockReadINTEL, 0),
    SIZED("intel_sub_group_block_read_ui", call_block_io, SpvOpSubgroupBlockReadINTEL, 0),
    SIZED("intel_sub_group_block_read_ul", call_block_io, SpvOpSubgroupBlockReadINTEL, 0),
    SIZED("intel_sub_group_block_write", call_block_io, SpvOpSubgroupBlockWriteINTEL, 0),
    SIZED("intel_sub_group_block_write_uc", call_block_io, SpvOpSubgroupBlockWriteINTEL, 0),
    SIZED("intel_sub_group_block_write_us", call_block_io, SpvOpSubgroupBlockWriteINTEL, 0),
    SIZED("intel_sub_group_block_write_ui", call_block_io, SpvOpSubgroupBlockWriteINTEL, 0),
    SIZED("intel_sub_group_block_write_ul", call_block_io, SpvOpSubgroupBlockWriteINTEL, 0),
    SIZED("intel_sub_group_block_prefetch_uc", call_hint, 0, 0),
    SIZED("intel_sub_group_block_prefetch_us", call_hint, 0, 0),
    SIZED("intel_sub_group_block_prefetch_ui", call_hint, 0, 0),
    SIZED("intel_sub_group_block_prefetch_ul", call_hint, 0, 0),

    // Clocks
    WITH("clock_read_device", call_in_scope, SpvOpReadClockKHR, SpvScopeDevice),
    WITH("clock_read_hilo_device", call_in_scope, SpvOpReadClockKHR, SpvScopeDevice),
    WORK_GROUP("clock_read_work_group", ReadClockKHR),
    WORK_GROUP("clock_read_hilo_work_group", ReadClockKHR),
    SUB_GROUP("clock_read_sub_group", ReadClockKHR),
    SUB_GROUP("clock_read_hilo_sub_group", ReadClockKHR),

    // Images
    ROW("__translate_sampler_initializer", call_sampler),
    WITH("read_imagef", call_read_image, 0, true),
    WITH("read_imageh", call_read_image, 0, true),
    WITH("read_imagei", call_read_image, 0, false),
    WITH("read_imageui", call_read_image, 0, false),
    WITH("write_imagef", call_write_image, 0, true),
    WITH("write_imageh", call_write_image, 0, true),
    WITH("write_imagei", call_write_image, 0, false),
    WITH("write_imageui", call_write_image, 0, false),
    WITH("get_image_width", call_image_size, 0, 0),
    WITH("get_image_height", call_image_size, 0, 1),
    WITH("get_image_depth", call_image_size, 0, 2),
    WITH("get_image_array_size", call_image_size, 0, 3),
    ROW("get_image_dim", call_image_dim),
    // The detail is the first of the constants that OpenCL C answers with.
    WITH("get_image_channel_data_type", call_image_property, SpvOpImageQueryFormat, 0x10D0),
    WITH("get_image_channel_order", call_image_property, SpvOpImageQueryOrder, 0x10B0),
    WITH("get_image_num_mip_levels", spirv_image_query, SpvOpImageQueryLevels, 0),
    WITH("get_image_num_samples", spirv_image_query, SpvOpImageQuerySamples, 0),

    // Pipes, as clang calls them
    CORE("__read_pipe_2", ReadPipe),
    CORE("__write_pipe_2", WritePipe),
    CORE("__read_pipe_4", ReservedReadPipe),
    CORE("__write_pipe_4", ReservedWritePipe),
    CORE("__reserve_read_pipe", ReserveReadPipePackets),
    CORE("__reserve_write_pipe", ReserveWritePipePackets),
    CORE("__commit_read_pipe", CommitReadPipe),
    CORE("__commit_write_pipe", CommitWritePipe),
    CORE("__get_pipe_num_packets_ro", GetNumPipePackets),
    CORE("__get_pipe_num_packets_wo", GetNumPipePackets),
    CORE("__get_pipe_max_packets_ro", GetMaxPipePackets),
    CORE("__get_pipe_max_packets_wo", GetMaxPipePackets),
    CORE("is_valid_reserve_id", IsValidReserveId),
    WORK_GROUP("__work_group_reserve_read_pipe", GroupReserveReadPipePackets),
    WORK_GROUP("__work_group_reserve_write_pipe", GroupReserveWritePipePackets),
    WORK_GROUP("__work_group_commit_read_pipe", GroupCommitReadPipe),
    WORK_GROUP("__work_group_commit_write_pipe", GroupCommitWritePipe),
    SUB_GROUP("__sub_group_reserve_read_pipe", GroupReserveReadPipePackets),
    SUB_GROUP("__sub_group_reserve_write_pipe", GroupReserveWritePipePackets),
    SUB_GROUP("__sub_group_commit_read_pipe", GroupCommitReadPipe),
    SUB_GROUP("__sub_group_commit_write_pipe", GroupCommitWritePipe),

    // Enqueuing kernels. The detail says whether there are events.
    WITH("__enqueue_kernel_basic", call_enqueue_kernel, 0, false),
    WITH("__enqueue_kernel_varargs", call_enqueue_kernel, 0, false),
    WITH("__enqueue_kernel_basic_events", call_enqueue_kernel, 0, true),
    WITH("__enqueue_kernel_events_varargs", call_enqueue_kernel, 0, true),
    WITH("__get_kernel_work_group_size_impl", call_kernel_query, SpvOpGetKernelWorkGroupSize, 0),
    WITH("__get_kernel_preferred_work_group_size_multiple_impl", call_kernel_query,
         SpvOpGetKernelPreferredWorkGroupSizeMultiple, 0),
    WITH("__get_kernel_max_sub_group_size_for_ndrange_impl", call_kernel_query,
         SpvOpGetKernelNDrangeMaxSubGroupSize, 0),
    WITH("__get_kernel_sub_group_count_for_ndrange_impl", call_kernel_query,
         SpvOpGetKernelNDrangeSubGroupCount, 0),
    WITH("ndrange_1D", call_ndrange, 0, 1),
    WITH("ndrange_2D", call_ndrange, 0, 2),
    WITH("ndrange_3D", call_ndrange, 0, 3),
    CORE("enqueue_marker", EnqueueMarker),
    CORE("get_default_queue", GetDefaultQueue),
    CORE("create_user_event", CreateUserEvent),
    CORE("retain_event", RetainEvent),
    CORE("release_event", ReleaseEvent),
    CORE("is_valid_event", IsValidEvent),
    CORE("set_user_event_status", SetUserEventStatus),
    CORE("capture_event_profiling_info", CaptureEventProfilingInfo),
};
// clang-format on

static bool find_row(Str stem, Builtin *builtin) {
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!str_equal(row->stem, stem) || builtin->suffixes & ~row->suffixes)
            continue;
        builtin->handler = row->handler;
        builtin->detail = row->detail;
        memcpy(builtin->codes, row->codes, sizeof row->codes);
        return true;
    }
    return false;
}

static bool find_math_function(Str name, Builtin *builtin) {
    uint32_t instruction;
    if (!grammar_find("OpenCL.std", name, &instruction) || instruction > CL(Native_tan))
        return false;
    builtin->handler = call_extended;
    builtin->codes[0] = (uint16_t)instruction;
    return true;
}

static void take_width(Str *name, Builtin *builtin) {
    static const char widths[][3] = {"16", "8", "4", "3", "2"};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Str digits = str_from(widths[i]);
        uint64_t width;
        if (str_take_suffix(name, widths[i]) && str_take_number(&digits, &width)) {
            builtin->suffixes |= TAKES_WIDTH;
            builtin->width = (uint8_t)width;
            return;
        }
    }
}

enum { NAME_LIMIT = 64 };

// The result is in `buffer`, which may hold the name too. It must not be much longer than that.
static bool respell(Str *name, const char *from, const char *to, char buffer[2 * NAME_LIMIT]) {
    const char *found = memmem(name->data, name->length, from, strlen(from));
    if (!found)
        return false;
    size_t head = (size_t)(found - name->data), tail = name->length - head - strlen(from);
    memmove(buffer + head + strlen(to), found + strlen(from), tail);
    memmove(buffer, name->data, head);
    copy_bytes(buffer + head, to, strlen(to));
    *name = (Str){buffer, head + strlen(to) + tail};
    return true;
}

bool find_opencl_builtin(Str name, Builtin *builtin) {
    if (name.length == 0 || name.length > NAME_LIMIT)
        return false;
    builtin->width = 1;
    if (find_row(name, builtin) || find_math_function(name, builtin))
        return true;

    char buffer[2 * NAME_LIMIT];
    take_conversion_suffixes(&name, builtin);
    take_width(&name, builtin);
    if (str_take_suffix(&name, "_explicit"))
        builtin->suffixes |= TAKES_EXPLICIT;
    if (respell(&name, "_scan_inclusive_", "_reduce_", buffer))
        builtin->group_operation = SpvGroupOperationInclusiveScan;
    else if (respell(&name, "_scan_exclusive_", "_reduce_", buffer))
        builtin->group_operation = SpvGroupOperationExclusiveScan;
    if (builtin->group_operation != SpvGroupOperationReduce)
        builtin->suffixes |= TAKES_SCAN;
    // These names have their width twice.
    char with_width[16];
    snprintf(with_width, sizeof with_width, "bfloat16%d_", builtin->width);
    respell(&name, with_width, "bfloat16_", buffer);
    respell(&name, "atom_", "atomic_", buffer);
    respell(&name, "intel_sub_group_reduce_", "sub_group_reduce_", buffer);
    respell(&name, "intel_sub_group_broadcast", "sub_group_broadcast", buffer);
    return find_row(name, builtin);
}
