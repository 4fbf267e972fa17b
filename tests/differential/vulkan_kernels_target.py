"""Runs programs on Vulkan as OpenCL kernels, which tools/cl_on_vulkan launches."""

import os
from dataclasses import replace
from pathlib import Path

import memory
from opencl_target import OpenCL
from target import Batch
from vulkan_target import Vulkan, tune_lavapipe


class VulkanKernels(OpenCL):
    profile = replace(
        Vulkan.profile,
        statements=(*Vulkan.profile.statements, memory.atomic),
        variable_spaces=OpenCL.profile.variable_spaces,
        shared_spaces=OpenCL.profile.shared_spaces,
    )
    flags = ("--target-env=vulkan1.3",)
    validator_flags = ("--target-env", "vulkan1.3")

    def __init__(self) -> None:
        tune_lavapipe()

    def use_device_addresses(self) -> None:
        self.flags += ("--physical-storage-buffers",)
        statements = (*self.profile.statements, memory.pointer_table)
        self.profile = replace(self.profile, statements=statements)

    def run(self, spirv: Path, batch: Batch, build: Path) -> bytes:
        os.environ["OCL_ICD_VENDORS"] = str(build.resolve() / "cl_on_vulkan.so")
        return super().run(spirv, batch, build)


TARGET = VulkanKernels()
