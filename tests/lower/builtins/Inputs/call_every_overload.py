"""Reads a preprocessed opencl-c.h, and appends a function that calls each of its overloads."""

import re
import sys

header = sys.stdin.read()
print(header)
print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
plain = re.sub(r"__attribute__\(\((?:[^()]|\([^()]*\))*\)\)", " ", header)
declarations = re.findall(r"^\s*(\w[\w ]*?)\s+(\w+)\s*\(([^()]*)\)\s*;", plain, re.M)
assert len(declarations) > 10000, len(declarations)
QUALIFIERS = {"const", "volatile", "unsigned", "read_only", "write_only", "read_write"}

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
    if name != "printf":
        print(f"{result} f{number}({', '.join(params) or 'void'})", end=" ")
        print(f"{{ return {name}({', '.join(args)}); }}")
