"""Reads a preprocessed opencl-c.h, and appends a function that calls each of its overloads.

With `--kernels PAGE` each gets a kernel too, unless the page's list of refusals for Vulkan has it.
With `--refused PAGE` the first overload of each name in that list does.
"""

import fnmatch
import re
import sys

header = sys.stdin.read()
print(header)
print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
plain = re.sub(r"__attribute__\(\((?:[^()]|\([^()]*\))*\)\)", " ", header)
declarations = re.findall(r"^\s*(\w[\w ]*?)\s+(\w+)\s*\(([^()]*)\)\s*;", plain, re.M)
assert len(declarations) > 10000, len(declarations)
QUALIFIERS = {"const", "volatile", "unsigned", "read_only", "write_only", "read_write"}
mode = sys.argv[1] if sys.argv[1:] else None
refusals = []
if mode:
    with open(sys.argv[2]) as page:
        section = page.read().split("## Builtins that are refused")[1].split("\n## ")[0]
    refusals = re.findall(r"`([^`]+)`", "".join(re.findall(r"^\| `[^|]*", section, re.M)))
    assert refusals


def print_kernel(number, result, params):
    """A parameter that no host can pass becomes a variable, or gets a type that one can pass."""
    passed, variables = [], ""
    for param in params:
        pointee, _, name = param.rpartition(" * ")
        if re.search(r"private|event_t", pointee):
            variables += re.sub(r"\b(__private|private|const)\b", "", pointee) + f" {name}[64];"
        elif pointee and not re.search("global|local|constant", pointee):
            passed.append("global " + param.replace("__generic", ""))
        elif re.match(r"(\w+ )*(event_t|clk_event_t|queue_t|ndrange_t|reserve_id_t) ", param):
            variables += param.replace("const", "") + ";"
        else:
            passed.append(re.sub(r"\b(size_t|ptrdiff_t|u?intptr_t|bool)\b(?! \*)", "uint", param))
    call = f"f{number}({', '.join(f'a{i}' for i in range(len(params)))})"
    if result != "void" and not re.search("(event|queue|ndrange)_t", result):
        passed.append(f"global {result} *out")
        call = f"*out = {call}"
    print(f"kernel void k{number}({', '.join(passed) or 'void'}) {{ {variables} {call}; }}")


for number, (result, name, text) in enumerate(declarations):
    params, args = [], []
    for position, param in enumerate(text.split(",") if text.strip() not in ("", "void") else []):
        words = re.sub(r"(.*)\[\d\]", r"private \1*", param).replace("*", " * ").split()
        named = sum(word.lstrip("_") not in QUALIFIERS for word in words) > 1
        if named and words[-1] != "*":
            words.pop()
        params.append(f"{' '.join(words)} a{position}")
        args.append(f"a{position}")
    if "clustered" in name:
        args[-1] = "4u"
    # spirv-val does not know that cl_khr_mipmap_image_writes lets a write have a level.
    if name.startswith("write_image") and len(args) == 4:
        args[2] = "0"
    refusal = next((r for r in refusals if fnmatch.fnmatchcase(name, r)), None)
    if name == "printf" or (mode and bool(refusal) != (mode == "--refused")):
        continue
    if mode and re.search(r"(write_only|read_write) image\w+(msaa|, sampler_t)", text):
        continue
    print(f"{'static ' if mode else ''}{result} f{number}({', '.join(params) or 'void'})", end=" ")
    print(f"{{ return {name}({', '.join(args)}); }}")
    if mode:
        print_kernel(number, result, params)
    if refusal:
        refusals.remove(refusal)
assert mode != "--refused" or not refusals, f"no builtin is named {refusals}"
