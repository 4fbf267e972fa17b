"""The Python package against the command, and against the C library's headers."""

import contextlib
import dataclasses
import inspect
import io
import pickle
import re
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

import spry
from spry import _options, _reflection

ROOT = Path(__file__).resolve().parents[3]
KERNEL = """target triple = "spir64"
declare float @llvm.fmuladd.f32(float, float, float)
declare void @llvm.assume(i1)
declare float @_Z3sinf(float)
declare i32 @printf(ptr addrspace(2), ...)
@format = internal addrspace(2) constant [3 x i8] c"%d\\00"
define spir_kernel void @k(ptr addrspace(1) %out, float %x, i8 %n) !kernel_arg_type !0 {
  %a = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  %b = call float @_Z3sinf(float %a)
  %c = fdiv float %b, %x
  %d = add nsw i8 %n, 1
  %positive = icmp sgt i8 %n, 0
  call void @llvm.assume(i1 %positive)
  %e = sext i8 %d to i32
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 %e)
  store float %c, ptr addrspace(1) %out
  ret void
}
define spir_kernel void @other() {
  ret void
}
!0 = !{!"float*", !"float", !"char"}
"""
LARGE = "define spir_kernel void @k([50 x i32] %a) {\n ret void\n}"
CALLER = "declare void @%s()\ndefine spir_kernel void @k() {\n call void @%s()\n ret void\n}"
MEMREF = "gpu.module @m {\n gpu.func @k(%m: memref<4xf32>) kernel {\n gpu.return\n }\n}"
CONSTRUCTOR = """@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
  [{i32, ptr, ptr} {i32 1, ptr @k, ptr null}]
define spir_kernel void @k() {
  ret void
}"""
EXAMPLE = ROOT / "examples/intrinsic"
VULKAN = {"target_env": "vulkan1.3"}


def command(source, *flags):
    data = source.encode() if isinstance(source, str) else source
    return subprocess.run(["spry", "-", *flags], input=data, capture_output=True).stdout


def clang(path, *flags):
    arguments = ["clang-22", *flags, "-emit-llvm", "-o", "-", ROOT / path]
    return subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout


def attempt(source, **options):
    try:
        with warnings.catch_warnings(action="ignore"):
            return spry.compile(source, **options).data
    except spry.CompileError:
        return b""


def enumeration(header, name):
    text = (ROOT / "include/spry" / header).read_text()
    body = re.search(r"typedef enum %s \{(.*?)\}" % name, text, re.S)[1]
    pairs = re.findall(r"SPRY_[A-Z]+_(\w+) = (\w+)", body)
    return {key: int(value, 0) for key, value in pairs}


class Options(unittest.TestCase):
    def changes_as(self, flags, source=KERNEL, beside=("", {}), **option):
        got = attempt(source, **beside[1], **option)
        self.assertTrue(got == command(source, *beside[0].split(), *flags.split()), flags)
        self.assertFalse(got == attempt(source, **beside[1]), flags)

    def test_each_does_what_its_flag_does(self):
        same = self.changes_as
        same("--target-env=vulkan1.3", **VULKAN)
        same("--emit=llvm --entry=other", emit="llvm", entries="other")
        assume = "SPV_KHR_expect_assume"
        same(f"--spirv-ext=+{assume}", extensions=[assume])
        mapping = {"all": True, "SPV_KHR_shader_clock": False}
        same("--spirv-ext=+all,-SPV_KHR_shader_clock", extensions=mapping)
        same("--spirv-fp-contract=off", contraction="off")
        same("--spirv-ext-inst=none", fmuladd_as_mad=False)
        same("--preserve-ocl-kernel-arg-type-metadata-through-string", kernel_arg_types=True)
        same("--bare-pointers", MEMREF, bare_pointers=True)
        same("--host-runs-constructors", CONSTRUCTOR, host_runs_constructors=True)
        unknown = CALLER % ("llvm.my.f", "llvm.my.f")
        same("--spirv-allow-unknown-intrinsics=llvm.my.", unknown, unknown_intrinsics="llvm.my.")
        debug = clang("examples/opencl/squares.cl", "-c", "-g", "--target=spir64")
        same("--strip-debug", debug, debug_info="none")

    def test_each_for_vulkan_does_too(self):
        def same(flags, source=KERNEL, **option):
            self.changes_as(flags, source, ("--target-env=vulkan1.3", VULKAN), **option)

        same("--spirv-max-version=1.4", max_version="1.4")
        same("--spirv-max-version=1.5", max_version=(1, 5))
        same("--spirv-capability=-Int8", without_capabilities=["Int8"])
        same("--physical-storage-buffers", physical_storage_buffers=True)
        same("--use-native-builtins=sin", native_builtins=["sin"])
        same("--pod-ubo", kernel_interface=["uniform_values"])
        same("--max-pushconstant-size=512", LARGE, push_constants_limit=512)
        same("--printf-buffer-size=64", printf_buffer_limit=64)
        same("--rounding-mode-rte=32", round_to_even=32)
        same("--denorm-preserve=32", keep_subnormals=[32])
        same("--denorm-flush-to-zero=32", flush_subnormals=32)
        same("--cl-fp32-correctly-rounded-divide-sqrt", exact_divide_sqrt=True)
        in_buffer = VULKAN | {"kernel_interface": "uniform_values"}
        uniform = "--target-env=vulkan1.3 --pod-ubo", in_buffer
        huge = LARGE.replace("50", "5000")
        self.changes_as("--max-ubo-size=16384", huge, uniform, uniform_buffer_limit=16384)

    def test_there_is_one_for_each_setter(self):
        header = (ROOT / "include/spry/spry.h").read_text()
        setters = set(re.findall(r"SpryStatus\s+spry_options_(\w+)\(", header))
        apart = {"set_diagnostic_handler", "add_library", "print_after"}
        self.assertEqual(setters - apart, {setter for setter, _ in _options.SETTERS.values()})
        keywords = set(inspect.signature(spry.compile).parameters) - {"sources"}
        self.assertEqual(keywords - {"libraries", "print_after"}, set(_options.SETTERS))
        manual = (ROOT / "docs/python.md").read_text()
        self.assertEqual([word for word in keywords if f"`{word}`" not in manual], [])

    def test_each_value_of_an_enumeration_has_a_name(self):
        for keyword, header, name in [
            ("emit", "spry.h", "SpryOutput"),
            ("debug_info", "spry.h", "SpryDebugInfo"),
            ("contraction", "spry.h", "SpryContraction"),
            ("kernel_interface", "reflection.h", "SpryKernelInterface"),
        ]:
            for key, number in enumeration(header, name).items():
                word = key.lower().removeprefix("info_")
                self.assertEqual(_options.SETTERS[keyword][1](word), [(number,)])
        for name, suffix in (("SpryLimit", "_limit"), ("SpryFloatMode", "")):
            for key, number in enumeration("spry.h", name).items():
                self.assertEqual(_options.SETTERS[key.lower() + suffix][1](32), [(number, 32)])

    def test_a_bad_one_is_named(self):
        for option in [
            {"target_env": "metal"},
            {"emit": "ptx"},
            {"max_version": "2.0"},
            {"extensions": "SPV_none"},
            {"entries": ["k\0"]},
            {"printf_buffer_limit": 2**32 + 64},
            {"bare_pointers": "no"},
            {"print_after": "nothing"},
        ]:
            with self.assertRaisesRegex(ValueError, f"^{min(option)} cannot"):
                spry.compile(KERNEL, **option)

    def test_files_and_libraries(self):
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "é.td")
            table.write_text('include "mine.td"')
            result = spry.compile(EXAMPLE / "kernel.ll", intrinsics=table, include_folders=EXAMPLE)
        self.assertEqual(result.files_read, (table, EXAMPLE / "mine.td"))
        caller, callee = CALLER % ("f", "f"), "define void @f() {\n ret void\n}"
        self.assertIn("void @f() {", spry.compile(caller, callee, emit="llvm").text)
        bitcode = subprocess.check_output("llvm-as", input=callee.encode())
        self.assertIn("void @f() {", spry.compile(caller, libraries=bitcode, emit="llvm").text)

    def test_print_after(self):
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            spry.compile(KERNEL, print_after="all", verify_each=True)
        self.assertIn("define spir_kernel void @other", printed.getvalue())


class Compiling(unittest.TestCase):
    def test_each_kind_of_source_gives_the_same(self):
        wanted, data = command(KERNEL), KERNEL.encode()
        with tempfile.NamedTemporaryFile() as file:
            path = Path(file.name)
            path.write_bytes(data)
            for source in (data, bytearray(data), memoryview(data), path, spry.Source("k", KERNEL)):
                result = spry.compile(source)
                self.assertEqual((bytes(result), result.words.tobytes()), (wanted, wanted))
        self.assertEqual((result.words[0], result.reflection), (0x07230203, None))
        self.assertEqual(command("", "--version").split()[1].decode(), spry.__version__)

    def test_what_is_no_source(self):
        self.assertRaisesRegex(ValueError, r"pass Path\('k.ll'\)", spry.compile, "k.ll")
        self.assertRaises(FileNotFoundError, spry.compile, Path("missing.ll"))
        self.assertRaises(TypeError, spry.compile, 7)
        self.assertRaises(TypeError, spry.compile)
        self.assertRaisesRegex(spry.CompileError, "is empty", spry.compile, b"")

    def test_an_error_has_its_place(self):
        with self.assertRaises(spry.CompileError) as caught:
            spry.compile(spry.Source("é.ll", "define void @f() {\n  bad\n}"))
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.file, error.line, error.column), ("é.ll", 2, 3))
        self.assertEqual(str(error), f"é.ll:2:3: error: {error.message}\n  bad\n  ^")

    def test_a_warning_points_at_the_caller(self):
        with self.assertWarnsRegex(spry.CompileWarning, "no entry point") as caught:
            spry.compile("declare void @f()")
        self.assertEqual(caught.filename, __file__)

    def test_other_threads_run_meanwhile(self):
        # With this interval, a thread runs only when the other lets go of the GIL.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        large = "".join(f"define void @f{i}() {{\n ret void\n}}\n" for i in range(50000))
        results = []
        thread = threading.Thread(target=lambda: results.append(spry.compile(large)))
        thread.start()
        self.assertEqual(results, [])
        self.assertEqual(spry.compile(KERNEL).data, command(KERNEL))
        thread.join()
        self.assertEqual(results[0].data, command(large))


class Reflection(unittest.TestCase):
    def test_of_a_kernel(self):
        reflection = spry.compile(KERNEL, **VULKAN).reflection
        kernel = reflection.entry_points[0]
        self.assertEqual((kernel.name, kernel.stage), ("k", spry.Stage.COMPUTE))
        out, x = kernel.arguments[:2]
        self.assertEqual((out.kind, out.ordinal, out.binding), ("buffer", 0, 0))
        self.assertIs(out.descriptor_type, spry.DescriptorType.STORAGE_BUFFER)
        self.assertEqual((x.kind, x.place, x.size), ("value", "push_constants", 4))
        self.assertIn(spry.PrintfString("%d", (4,)), reflection.printf)
        self.assertIn("shaderInt8", reflection.features)

    def test_of_the_tests_shaders(self):
        stages = set()
        for name in ("draw", "resources"):
            path = ROOT / f"tests/spirv/vulkan/{name}.hlsl"
            for stage, entry in (("compute", "main"), ("vertex", "vs_main"), ("pixel", "ps_main")):
                if re.search(rf"\b{entry}\(", path.read_text()):
                    flags = f"-cc1 -x hlsl -finclude-default-header -hlsl-entry {entry} -triple"
                    triple = f"spirv1.6-unknown-vulkan1.3-{stage}"
                    ir = clang(path, *flags.split(), triple, f"-I{ROOT}/examples/hlsl")
                    reflection = spry.compile(ir, extensions="all").reflection
                    stages.add(reflection.entry_points[0].stage)
        self.assertEqual({stage.name for stage in stages}, {"COMPUTE", "VERTEX", "FRAGMENT"})

    def test_of_a_buffers_members(self):
        shader = (ROOT / "docs/vulkan.md").read_text().split("```llvm")[1].split("```")[0]
        shader = shader.replace("[0 x i32]", "[0 x {i32, <2 x float>}]")
        (array,) = spry.compile(shader).reflection.entry_points[0].bindings[0].members
        self.assertEqual((array.type, array.count, array.stride), ("struct", 0, 16))
        self.assertEqual(array.members[1], spry.Member("", 8, 8, "float", 32, 2))

    def test_nothing_of_the_librarys_is_lacking(self):
        for kind in (spry.Stage, spry.DescriptorType):
            members = {member.name: member.value for member in kind}
            self.assertEqual(members, enumeration("reflection.h", "Spry" + kind.__name__))
        writer = (ROOT / "src/spirv/vulkan/json.c").read_text()
        keys = re.findall(r'\\"(\w+)\\":|put_(?:text|enumerant)\(text, "(\w+)"', writer)
        classes = filter(dataclasses.is_dataclass, vars(_reflection).values())
        members = {field.name for kind in classes for field in dataclasses.fields(kind)}
        self.assertEqual({"".join(key) for key in keys} - members, set())


unittest.main()
