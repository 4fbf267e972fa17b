"""Where the functions run. Each takes a file of records, and leaves a result at each one's start.

A record is six 64-bit words: the bits of a, b, c and d, the integer n, and the function's number.
"""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
GROUP = 64
CLANG = "clang-22 -x cl -O2 -S -emit-llvm -o - -w -".split()
APPLY = """
unsigned long apply(unsigned long a_bits, unsigned long b_bits, unsigned long c_bits,
                    unsigned long d_bits, unsigned long n_bits, unsigned long which) {
    Real a = __builtin_astype((Bits)a_bits, Real), b = __builtin_astype((Bits)b_bits, Real);
    Real c = __builtin_astype((Bits)c_bits, Real), d = __builtin_astype((Bits)d_bits, Real);
    Real r, result = 0;
    int i, n = n_bits;
    switch ((int)which) { CASES }
    return __builtin_astype(result, Bits);
}
"""


def run(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def dispatcher(calls):
    cases = [f"case {i}: result = {call}; break;\n" for i, call in enumerate(calls)]
    return APPLY.replace("CASES", "".join(cases))


def on_vulkan(kind, functions, data, count, options):
    """Through Spry, as a shader that calls OpenCL's builtins."""
    source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    source += "".join(f"typedef {kind.name}{lanes} Real{lanes};\n" for lanes in ("", 2, 4))
    source += f"typedef {kind.bits_name} Bits;" + dispatcher(f.call for f in functions)
    text = run(*CLANG, "-target", "spir64", "-cl-std=CL1.2", text=source)
    text = re.sub(r"^(target|!opencl).*", "", text, flags=re.MULTILINE)
    module = data.with_suffix(".spv")
    data.with_suffix(".ll").write_text((HERE / "shader.ll").read_text() + text)
    run(options.spry, data.with_suffix(".ll"), "-o", module)
    run("spirv-val", "--target-env", "vulkan1.3", module)
    launch = ["--groups", f"{count // GROUP},1,1", "--buffer", f"0,0,storage,{data}"]
    run("vkrun", "--compute", module, *launch)


def on_model(kind, functions, data, count, options):
    """The library's source on this CPU, with the worst division and roots that Vulkan allows."""
    source = f'#include "{HERE.parents[2]}/src/library/library.cl"\n'
    source += dispatcher(f.in_library or f.call for f in functions)
    flags = ["-cl-std=CL3.0", "-cl-no-stdinc", "-fno-builtin", "-fno-slp-vectorize"]
    text = run(*CLANG, *flags, "-ffp-contract=off", f"-DWIDTH={kind.width}", text=source)
    text = re.sub(r"@(?!apply)(\w+)\(", r"@library_\1(", text).replace("llvm.spv.rsqrt.", "rsqrt_")
    text = re.sub(r"fdiv (\w+) (\S+), ([^,\s]+).*", r"call \1 @divide_\1(\1 \2, \1 \3)", text)
    text += f"declare {kind.name} @divide_{kind.name}({kind.name}, {kind.name})\n"
    program = data.with_suffix(".exe")
    inputs = [HERE / "loose_device.c", "-x", "ir", "-"]
    run("clang-22", "-w", "-o", program, *inputs, "-lm", text=text)
    run(program, data)
