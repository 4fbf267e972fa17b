"""Runs the kernels of an intrinsics test as one Vulkan shader, and checks its EXPECT lines.

usage: run_as_shader.py TEST SCRATCH-PREFIX
Vulkan leaves subnormals and the sign of zero to the device, so those all count as zero.
"""

import math
import re
import struct
import subprocess
import sys
from pathlib import Path

BUFFER = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)'
test, scratch = Path(sys.argv[1]).read_text(), sys.argv[2]
helpers = Path(__file__).with_name("put.ll").read_text()


def element(binding, index):
    return f"""
  %handle = call {BUFFER} @llvm.spv.resource.handlefrombinding(
      i32 0, i32 {binding}, i32 1, i32 0, ptr null)
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer({BUFFER} %handle, i32 {index})"""


def shader():
    names = re.findall(r"; KERNEL: (\w+)", test)
    calls = "".join(f"  call void @{name}(ptr addrspace(11) %at)\n" for name in names)
    text = re.sub(r"^target triple.*|.*@start\(.*", "", test, flags=re.M)
    text = text.replace("spir_kernel", "internal").replace("ptr addrspace(1) %out, ", "")
    return f"""target triple = "spirv1.6-unknown-vulkan1.3-compute"
{text.replace("addrspace(1)", "addrspace(11)")}
{helpers[helpers.index("define internal void @put.f32"):]}
@count = internal addrspace(10) global i32 0
define internal void @put(i32 %value) {{
  %index = load i32, ptr addrspace(10) @count {element(0, "%index")}
  store i32 %value, ptr addrspace(11) %at
  %next = add i32 %index, 1
  store i32 %next, ptr addrspace(10) @count
  ret void
}}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {{ {element(1, 0)}
{calls}  ret void
}}
"""


def matches(kind, word, data):
    if kind != "f":
        return int(word, 0) % 2**32 == struct.unpack("<I", data)[0]
    got, text = struct.unpack("<f", data)[0], word.lstrip("~")
    wanted = float.fromhex(text) if "x" in text else float(text)
    if math.isnan(wanted):
        return math.isnan(got)
    return math.isclose(got, wanted, rel_tol=1e-3 if "~" in word else 0, abs_tol=2e-38)


spirv, output, input_ = (Path(f"{scratch}.{suffix}") for suffix in ("spv", "out", "in"))
subprocess.run(["spry", "-", "-o", spirv], input=shader(), text=True, check=True)
subprocess.run(["spirv-val", "--target-env", "vulkan1.3", spirv], check=True)
output.write_bytes(bytes(4096))
input_.write_bytes(struct.pack("<64I", *range(1, 65)))
buffers = ["--buffer", f"0,0,storage,{output}", "--buffer", f"0,1,storage,{input_}"]
subprocess.run(["vkrun", "--compute", spirv, "--groups", "1,1,1", *buffers], check=True)

results, wrong = struct.iter_unpack("4s", output.read_bytes()), False
for number, line in enumerate(test.splitlines(), 1):
    if kernel := re.match(r"; KERNEL: \w+ (\w)", line):
        kind = kernel[1]
    for word, (data,) in zip(line.partition("; EXPECT:")[2].split(), results):
        if word != "_" and not matches(kind, word, data):
            print(f"line {number}: got 0x{data[::-1].hex()}, not {word}")
            wrong = True
sys.exit(wrong)
