; A sub-group size may be given by name, which is no number of lanes.
; RUN: %dis %s | not grep SubgroupSize
; RUN: %compile --target-env=vulkan1.3 --reflect=%t.json %s && not grep subgroupSizeControl %t.json
;
; spirv-dis does not know the extension, so these are the words of NamedSubgroupSizeINTEL.
; RUN: %spry --spirv-ext=+SPV_INTEL_subgroup_requirements %s -o %t.spv
; RUN: grep -a SPV_INTEL_subgroup_requirements %t.spv
; RUN: od -An -v -tu4 -w4 %t.spv | xargs | FileCheck %s
; CHECK: 131089 6445
; CHECK-COUNT-2: 262160 {{[0-9]+}} 6446 0
; CHECK-NOT: 6446
target triple = "spir64"

define spir_kernel void @by_number() !intel_reqd_sub_group_size !{i32 -1} {
  ret void
}

define spir_kernel void @by_name() !intel_reqd_sub_group_size !{!"primary"} {
  ret void
}

define spir_kernel void @any() !intel_reqd_sub_group_size !{!"automatic"} {
  ret void
}
