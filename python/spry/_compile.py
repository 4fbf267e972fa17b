"""spry.compile, with what it takes and what it returns."""

from __future__ import annotations

import ctypes
import itertools
import os
import re
import sys
import warnings
from array import array
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Union

from . import _library
from ._diagnostics import CompileError, CompileWarning, Diagnostic, read_diagnostic
from ._library import Handle, call
from ._options import SETTERS, c_string, call_setter, listed, set_option
from ._reflection import Reflection, read_reflection


@dataclass(frozen=True)
class Source:
    """Bitcode or text, with the name that diagnostics give it."""

    name: str
    data: bytes | bytearray | memoryview | str


AnySource = Union[bytes, bytearray, memoryview, str, "os.PathLike[str]", Source]
AnyPath = Union[str, "os.PathLike[str]"]


@dataclass(frozen=True)
class Result:
    data: bytes = field(repr=False)  # as the command would write it
    emit: str  # its format
    reflection_json: str | None = field(repr=False)  # only of SPIR-V for Vulkan
    files_read: tuple[Path, ...]  # TableGen files and their includes

    def __bytes__(self) -> bytes:
        return self.data

    @cached_property
    def words(self) -> array[int]:
        if self.emit != "spirv":
            raise ValueError(f"with emit={self.emit!r}, the result is in .text")
        return array("I", self.data)

    @property
    def text(self) -> str:
        if self.emit == "spirv":
            raise ValueError("SPIR-V is in .words and .data; spirv-dis shows it as text")
        return self.data.decode(errors="surrogateescape")

    @cached_property
    def reflection(self) -> Reflection | None:
        return read_reflection(self.reflection_json) if self.reflection_json else None


def read_source(source: object, name: str = "<input>") -> tuple[bytes, bytes, int]:
    """As the members of a SpryInput."""
    if isinstance(source, Source):
        return read_source(source.data, source.name)
    if isinstance(source, os.PathLike):
        return read_source(Path(source).read_bytes(), os.fspath(source))
    if isinstance(source, str):
        if re.fullmatch(r"[^\n;]*\.(ll|bc|mlir)", source):
            raise ValueError(f"a str is the text of IR; to read a file, pass Path({source!r})")
        source = source.encode(errors="surrogateescape")
    if not isinstance(source, (bytes, bytearray, memoryview)):
        raise TypeError(f"an input is bytes, str, a path or a Source, not {type(source).__name__}")
    data = bytes(source)  # another thread could change any other kind
    return c_string(name), data, len(data)


def read_result(result: Handle, emit: str) -> Result:
    data = ctypes.string_at(call("result_data", result), call("result_size", result))
    json = call("result_reflection_json", result)
    paths = (call("result_file_read", result, ctypes.c_size_t(i)) for i in itertools.count())
    files = tuple(Path(os.fsdecode(path)) for path in itertools.takewhile(bool, paths))
    return Result(data, emit, json and json.decode(), files)


def compile(
    *sources: AnySource,
    emit: Literal["spirv", "llvm", "mlir"] = "spirv",
    target_env: str | None = None,
    max_version: str | tuple[int, int] | None = None,
    extensions: Iterable[str] | Mapping[str, bool] | None = None,
    without_capabilities: Iterable[str] | None = None,
    entries: Iterable[str] | None = None,
    libraries: AnySource | Iterable[AnySource] = (),
    debug_info: Literal["default", "opencl_100", "nonsemantic_shader_100", "none"] | None = None,
    contraction: Literal["on", "off", "fast"] | None = None,
    fmuladd_as_mad: bool | None = None,
    kernel_arg_types: bool | None = None,
    bare_pointers: bool | None = None,
    host_runs_constructors: bool | None = None,
    unknown_intrinsics: Iterable[str] | None = None,
    intrinsics: AnyPath | Iterable[AnyPath] | None = None,
    include_folders: AnyPath | Iterable[AnyPath] | None = None,
    physical_storage_buffers: bool | None = None,
    kernel_interface: Iterable[str] | None = None,
    push_constants_limit: int | None = None,
    uniform_buffer_limit: int | None = None,
    printf_buffer_limit: int | None = None,
    round_to_even: int | Iterable[int] | None = None,
    keep_subnormals: int | Iterable[int] | None = None,
    flush_subnormals: int | Iterable[int] | None = None,
    exact_divide_sqrt: bool | None = None,
    native_builtins: Iterable[str] | None = None,
    print_after: Iterable[str] = (),
    verify_each: bool | None = None,
) -> Result:
    """Links the sources, which are LLVM bitcode, LLVM text or MLIR, and compiles them as one.

    A str is text, and a pathlib.Path is a file. An option that is None has Spry's default. Raises
    CompileError for bad input, and ValueError for a bad option.
    """
    chosen = {key: value for key, value in locals().items() if key in SETTERS and value is not None}
    if not sources:
        raise TypeError("compile() needs at least one source")
    # The C library borrows these, so they have names until it returns.
    given = [read_source(source) for source in sources]
    inputs = (_library.Input * len(sources))(*itertools.starmap(_library.Input, given))
    searched = [read_source(library, "<library>") for library in listed(libraries)]
    # An exception cannot pass through C, so the callbacks only gather.
    diagnostics: list[Diagnostic] = []
    printed: list[bytes] = []
    handler = _library.Handler(lambda one, _: diagnostics.append(read_diagnostic(Handle(one))))
    printer = _library.Printer(lambda text, _: printed.append(text))

    with ExitStack() as cleanup:
        options, result = call("options_create"), Handle()
        if not options:
            raise MemoryError
        cleanup.callback(call, "options_destroy", options)
        cleanup.callback(call, "result_destroy", result)
        call("options_set_diagnostic_handler", options, handler, None)
        for keyword, value in chosen.items():
            set_option(options, keyword, value)
        for name, data, size in searched:
            call_setter(options, "libraries", "add_library", name, data, ctypes.c_size_t(size))
        for name in listed(print_after):
            call_setter(options, "print_after", "print_after", c_string(name), printer, None)
        count = ctypes.c_size_t(len(inputs))
        status = call("compile_inputs", options, inputs, count, ctypes.byref(result))

        for text in printed:
            print(text.decode(errors="replace"), end="", file=sys.stderr)
        for diagnostic in diagnostics:
            if not diagnostic.is_error:
                warnings.warn(CompileWarning(diagnostic), stacklevel=2)
        if status == _library.OUT_OF_MEMORY:
            raise MemoryError
        if status != _library.OK:
            raise CompileError(*(diagnostic for diagnostic in diagnostics if diagnostic.is_error))
        compiled = read_result(result, emit)
    return compiled
