"""Prints a shader whose control flow has one shape, repeated: shapes.py SHAPE COUNT."""

import sys

shape, count = sys.argv[1], int(sys.argv[2])
print('@x = addrspace(3) global i32 poison\ntarget triple = "spirv1.6-unknown-vulkan1.3-compute"')
print('define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {')
cases = " ".join(f"i32 {i}, label %b{i}" for i in range(1, count))
print("%n = load i32, ptr addrspace(3) @x")
print(f"switch i32 %n, label %b0 [{cases}]" if shape == "cases" else "br label %b0")
for i in range(count):
    other = {"exits": "end", "cases": "end", "tangle": f"b{i * 7919 % count}", "ladder": f"b{i + 2}"}
    print(f"b{i}:\n%v{i} = load i32, ptr addrspace(3) @x\n%c{i} = icmp eq i32 %v{i}, {i}")
    print(f"br i1 %c{i}, label %{other[shape]}, label %b{i + 1}")
print(f"b{count}:\nbr label %b{count + 1}\nb{count + 1}:\nbr label %end")
print("end:\nstore i32 0, ptr addrspace(3) @x\nret void\n}")
