"""What linking three of a library's 5,000 functions costs, for docs/linking.md."""

from harness import Bench, Results, run

FUNCTIONS, USED = 5000, (1, 2500, 4999)


def library(length: int) -> str:
    steps = "".join(f"  %v{i + 1} = fmul float %v{i}, {i + 2}.0\n" for i in range(length))
    return "".join(
        f"define spir_func float @f{i}(float %v0) {{\n{steps}  ret float %v{length}\n}}\n"
        for i in range(FUNCTIONS)
    )


def kernel() -> str:
    declarations = "".join(f"declare spir_func float @f{i}(float)\n" for i in USED)
    calls = "".join(f"  call spir_func float @f{i}(float %x)\n" for i in USED)
    return f"{declarations}define spir_kernel void @k(float %x) {{\n{calls}  ret void\n}}\n"


def library_cost(bench: Bench, results: Results) -> None:
    """As a fraction of the instructions that compiling the library takes."""
    folder = bench.scratch
    (folder / "kernel.ll").write_text(kernel())
    lines = [["Operations in each function", "Bitcode", "LLVM text"]]
    for length in 2, 20:
        (folder / "library.ll").write_text(library(length))
        run("llvm-as-22", folder / "library.ll")
        lines.append([str(length)])
        for name in "library.bc", "library.ll":
            linked = bench.instructions(folder, "kernel.ll", f"--library={name}")
            lines[-1].append(f"1/{bench.instructions(folder, name) / linked:.1f}")
    results.tables["linking"] = lines
