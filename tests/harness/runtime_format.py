"""A lit format that skips the tests whose RUN lines need a runtime that is missing."""

import re

import lit.formats
import lit.Test

RUNNERS = {
    "opencl": rb"(%run\b|\bclrun\b|\bmlir-values\b)",
    "vulkan": rb"(\bvkrun\b|\bon-vulkan\b|(%run|mlir-values)\b.*--target-env.vulkan)",
    "gpu-compilers": rb"\bgpu-build\b",
}


class RuntimeTest(lit.formats.ShTest):
    def execute(self, test, lit_config):
        with open(test.getSourcePath(), "rb") as source:
            text = source.read()
        for feature, runner in RUNNERS.items():
            is_needed = re.search(rb"(RUN|DEFINE):.*" + runner, text)
            if is_needed and feature not in test.config.available_features:
                return lit.Test.Result(lit.Test.UNSUPPORTED, f"no {feature} runtime")
        return super().execute(test, lit_config)
