"""Prints a kernel with a table of 70,000 multiples of three, or with a switch of 20,000 cases."""

import sys

print("define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {")
print("  %one = load i32, ptr addrspace(1) %in")
if sys.argv[1] == "table":
    for slot, index in enumerate((69999, 32768)):
        print(f"  %i{slot} = mul i32 %one, {index}")
        print(f"  %p{slot} = getelementptr i32, ptr addrspace(2) @table, i32 %i{slot}")
        print(f"  %v{slot} = load i32, ptr addrspace(2) %p{slot}")
        print(f"  %q{slot} = getelementptr i32, ptr addrspace(1) %out, i32 {slot}")
        print(f"  store i32 %v{slot}, ptr addrspace(1) %q{slot}")
    print("  ret void\n}")
    numbers = ", ".join(f"i32 {3 * i}" for i in range(70000))
    print(f"@table = addrspace(2) constant [70000 x i32] [{numbers}]")
else:
    cases = " ".join(f"i32 {i}, label %join" for i in range(20000))
    print(f"  switch i32 %one, label %other [{cases}]\nother:\n  ret void\njoin:\n  ret void\n}}")
