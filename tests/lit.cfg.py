"""Configures lit. README.md lists the substitutions. `-Dbuild=DIR` picks the build folder."""

import glob
import os
import platform
import subprocess
import sys
from pathlib import Path

tests = Path(__file__).resolve().parent
root = tests.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22")

sys.dont_write_bytecode = True
sys.path.append(str(tests / "harness"))
from runtime_format import RuntimeTest  # noqa: E402

config.name = "spry"
config.test_format = RuntimeTest(execute_external=True)
config.suffixes = [".ll", ".mlir", ".td", ".cl", ".hlsl", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "lit")

dump = subprocess.check_output(["bash", "-c", '. "$0" && env -0', root / "scripts/env.sh"])
env = dict(os.fsdecode(entry).split("=", 1) for entry in dump.split(b"\0") if entry)
env["PATH"] = os.pathsep.join([str(build), str(tests / "harness/bin"), f"{llvm}/bin", env["PATH"]])
env["PYTHONDONTWRITEBYTECODE"] = "1"
spry = build / "spry"
if lit_config.params.get("verify_each"):
    config.test_exec_root = str(build / "lit-verified")
    env["SPRY_COMMAND"] = str(spry)
    spry = tests / "harness/verified/spry"
    env["PATH"] = f"{spry.parent}{os.pathsep}{env['PATH']}"
# A sanitizer's report must not pass for the exit status of a refusal.
for variable in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    env[variable] = "abort_on_error=1:" + env.get(variable, "")
# Vulkan's validation layer stops a program at its first error or warning.
layer = Path(env["SPRY_CACHE"], "validation")
if (layer / ".complete").exists():
    env["VK_LAYER_PATH"] = str(layer / "share/vulkan/explicit_layer.d")
    env["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation"
    for setting, value in {
        "REPORT_FLAGS": "error,warn",
        "DEBUG_ACTION": "VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK",
        "CHECK_SHADERS_CACHING": "false",
    }.items():
        env[f"VK_KHRONOS_VALIDATION_{setting}"] = value
config.environment = env

cache = dict(
    (line.split(":")[0], line.split("=", 1)[1])
    for line in (build / "CMakeCache.txt").read_text().splitlines()
    if line.startswith(("CMAKE_C_COMPILER:", "SPRY_"))
)
cc = cache["CMAKE_C_COMPILER"]
if cache["SPRY_SANITIZE"]:
    cc += " -fsanitize=" + cache["SPRY_SANITIZE"]
if cache["SPRY_COVERAGE"] == "ON":
    cc += " --coverage"
if cc != cache["CMAKE_C_COMPILER"]:
    config.available_features.add("instrumented")

opencl_flags = "-x cl -c -emit-llvm -target spir64 -cl-std=CL3.0"
hlsl = (
    f"clang-22 -cc1 -x hlsl -finclude-default-header -I {root}/examples/hlsl -emit-llvm %s -o -"
    " -triple spirv1.6-unknown-vulkan1.3"
)
config.substitutions += [
    ("%hlsl-compute", hlsl + "-compute -hlsl-entry main"),
    ("%hlsl-vertex", hlsl + "-vertex -hlsl-entry vs_main"),
    ("%hlsl-pixel", hlsl + "-pixel -hlsl-entry ps_main"),
    ("%pipeline", f"{sys.executable} {tests}/harness/Inputs/pipeline.py"),
    ("%spry", str(spry)),
    ("%tblgen", str(build / "spry-tblgen")),
    ("%compile", "compile %t.spv"),
    ("%dis", "compile-and-show %t.spv"),
    ("%run", "compile-and-run %s %t.spv"),
    ("%clang", "clang-22"),
    ("%opencl14", f"clang-14 {opencl_flags}"),
    ("%opencl", f"clang-22 {opencl_flags}"),
    ("%cc", cc),
    ("%python", sys.executable),
    ("%root", str(root)),
    ("%build", str(build)),
]


def has_opencl():
    if env.get("OCL_ICD_VENDORS", "").startswith(env["SPRY_CACHE"]):
        return True
    clrun = build / "clrun"
    return clrun.exists() and subprocess.run([clrun, "--probe"], env=env).returncode == 0


def has_vulkan():
    return "VK_DRIVER_FILES" in env or glob.glob("/usr/share/vulkan/icd.d/lvp_icd*")


def has_new_validator():
    """Debian 12's refuses the extensions that came after 2023."""
    version = subprocess.check_output(["spirv-val", "--version"], env=env, text=True)
    return version.split()[1].lstrip("v") >= "2025"


runtimes = {"opencl": has_opencl(), "vulkan": has_vulkan(), "validation": "VK_LAYER_PATH" in env}
runtimes["spirv-headers"] = Path(env["SPRY_SPIRV_HEADERS"], ".complete").exists()
runtimes["new-validator"] = has_new_validator()
if platform.machine() == "x86_64":
    runtimes["gpu-compilers"] = Path(env["SPRY_CACHE"], "gpu/.complete").exists()
for feature, present in runtimes.items():
    if present:
        config.available_features.add(feature)
    elif env.get("CI") == "true":
        lit_config.fatal(f"no {feature}, and CI=true allows no skips")
    else:
        lit_config.warning(f"no {feature}: SKIPPED running the tests that need it")
