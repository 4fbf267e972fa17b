"""Spry compiles LLVM IR and MLIR to SPIR-V, for OpenCL and Vulkan.

    result = spry.compile(pathlib.Path("kernel.bc"), target_env="vulkan1.3")
    result.words, result.reflection
"""

from . import _library
from ._compile import Result, Source, compile
from ._diagnostics import CompileError, CompileWarning, Diagnostic
from ._reflection import (
    Argument,
    Binding,
    DescriptorType,
    EntryPoint,
    Member,
    PrintfString,
    PushConstants,
    Reflection,
    Relocation,
    SpecializationConstant,
    Stage,
    StageVariable,
)

__version__: str = _library.call("version").decode()
__all__ = [
    "Argument",
    "Binding",
    "CompileError",
    "CompileWarning",
    "DescriptorType",
    "Diagnostic",
    "EntryPoint",
    "Member",
    "PrintfString",
    "PushConstants",
    "Reflection",
    "Relocation",
    "Result",
    "Source",
    "SpecializationConstant",
    "Stage",
    "StageVariable",
    "compile",
]
