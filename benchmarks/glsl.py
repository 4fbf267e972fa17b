"""How long kernels take on Vulkan, beside the same algorithms in GLSL: kernels/*.comp."""

from pathlib import Path

from corpus import CLANG
from harness import SPRY, VULKAN, Bench, Failure, Results, run
from run_time import ROUNDS_PER_RUN, means, same_output

# GLSL has only the device's own.
NATIVE_BUILTINS = "--use-native-builtins=rsqrt,length,divide"
REFLECTION = """
%kernel = OpExtInst %void %clspv Kernel %main %kernel_name
%size = OpExtInst %void %clspv PropertyRequiredWorkgroupSize %kernel %n64 %n1 %n1
%first = OpExtInst %void %clspv ArgumentStorageBuffer %kernel %n0 %n0 %n0
%second = OpExtInst %void %clspv ArgumentStorageBuffer %kernel %n1 %n0 %n1
"""


def compile_glsl(source: Path, module: Path) -> None:
    """Describes the shader as clspv would a kernel, so that one host launches both."""
    run("glslangValidator", "--target-env", "vulkan1.3", source, "-o", module)
    numbers = "".join(f"%n{n} = OpConstant %uint {n}\n" for n in (0, 1, 64))
    insertions = {
        "OpMemoryModel": '%clspv = OpExtInstImport "NonSemantic.ClspvReflection.5"\n',
        "OpSource": f'%kernel_name = OpString "{source.stem}"\n',
        "%main = OpFunction": numbers,
    }
    text = run("spirv-dis", module).replace('%main "main"', f'%main "{source.stem}"', 1)
    for place, lines in insertions.items():
        text = text.replace(place, lines + place, 1)
    assembly = module.with_suffix(".spvasm")
    assembly.write_text(text + REFLECTION)
    run("spirv-as", "--target-env", "vulkan1.3", assembly, "-o", module)


def race(bench: Bench, shader: Path) -> dict[str, float]:
    name = shader.stem
    bitcode, ours, theirs = (bench.scratch / f for f in ("kernel.bc", "spry.spv", "glsl.spv"))
    run(*CLANG, "-O2", shader.with_suffix(".cl"), "-o", bitcode)
    run(bench.build / "spry", VULKAN, NATIVE_BUILTINS, bitcode, "-o", ours)
    compile_glsl(shader, theirs)
    driver = f"OCL_ICD_VENDORS={bench.build / 'cl_on_vulkan.so'}"
    rounds = str(ROUNDS_PER_RUN * bench.runs)
    printed = run("env", driver, bench.build / "bench_kernels", rounds, name, ours, theirs)
    if not same_output(ours, theirs):
        raise Failure(f"on Vulkan, {name} does not give the values of {shader.name}")
    return dict(zip((SPRY, "glslang"), map(float, printed.splitlines()[1:])))


def beside_glsl(bench: Bench, results: Results) -> None:
    shaders = sorted(Path(__file__).with_name("kernels").glob("*.comp"))

    def measure() -> dict[str, float]:
        return means({shader.stem: race(bench, shader) for shader in shaders}, "glslang")

    results.add_timed(f"Run time on Vulkan, mean of {len(shaders)} kernels", 1.05, measure)
