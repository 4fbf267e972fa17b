"""A row for each keyword of compile: the C library's setter, and the arguments of its calls."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _library

Calls = Iterable[tuple[object, ...]]
Conversion = Callable[[Any], Calls]


def c_string(value: Any) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError("it holds a NUL")
    return encoded


def listed(value: Any) -> list[Any]:
    """One item stands for a list of it, so that a string is never taken letter by letter."""
    is_one = isinstance(value, (str, bytes, bytearray, memoryview))
    return list(value) if isinstance(value, Iterable) and not is_one else [value]


def position(value: object, names: str) -> int:
    """`names` are those of a C enumeration, in order."""
    if value not in names.split():
        raise ValueError("it takes " + ", ".join(names.split()))
    return names.split().index(str(value))


def unsigned(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 1 << 32:
        raise ValueError("it takes an int below 2**32")
    return value


def switch(value: object) -> Calls:
    if not isinstance(value, int):
        raise ValueError("it takes True or False")
    return [(bool(value),)]


def strings(value: Any) -> Calls:
    return [(c_string(item),) for item in listed(value)]


def choice(names: str) -> Conversion:
    return lambda value: [(position(value, names),)]


def flags(names: str) -> Conversion:
    return lambda value: [(sum({1 << position(item, names) for item in listed(value)}),)]


def permissions(value: Any) -> Calls:
    pairs = value.items() if isinstance(value, Mapping) else ((n, True) for n in listed(value))
    return [(c_string(name), bool(is_allowed)) for name, is_allowed in pairs]


def version(value: Any) -> Calls:
    match = re.fullmatch(r"(\d)\.(\d)", "%s.%s" % value if isinstance(value, tuple) else str(value))
    if not match:
        raise ValueError("it takes '1.0' to '1.6'")
    return [(int(match[1]), int(match[2]))]


def limit(which: int) -> Conversion:
    return lambda value: [(which, unsigned(value))]


def float_mode(which: int) -> Conversion:
    return lambda value: [(which, unsigned(bits)) for bits in listed(value)]


INTERFACES = "uniform_values separate_values one_dispatch no_global_offset constants_in_code"
SETTERS: dict[str, tuple[str, Conversion]] = {
    "emit": ("set_output", choice("spirv llvm mlir")),
    "target_env": ("set_target_env", lambda value: [(c_string(value),)]),
    "max_version": ("set_max_version", version),
    "extensions": ("allow_extension", permissions),
    "without_capabilities": ("allow_capability", lambda v: [(*n, False) for n in strings(v)]),
    "entries": ("add_entry", strings),
    "debug_info": ("set_debug_info", choice("default opencl_100 nonsemantic_shader_100 none")),
    "contraction": ("set_contraction", choice("on off fast")),
    "fmuladd_as_mad": ("set_fmuladd_as_mad", switch),
    "kernel_arg_types": ("set_kernel_arg_types", switch),
    "bare_pointers": ("set_bare_pointers", switch),
    "host_runs_constructors": ("set_host_runs_constructors", switch),
    "unknown_intrinsics": ("allow_unknown_intrinsics", strings),
    "intrinsics": ("add_intrinsics_file", strings),
    "include_folders": ("add_include_folder", strings),
    "physical_storage_buffers": ("set_physical_storage_buffers", switch),
    "kernel_interface": ("set_kernel_interface", flags(INTERFACES)),
    "push_constants_limit": ("set_limit", limit(0)),
    "uniform_buffer_limit": ("set_limit", limit(1)),
    "printf_buffer_limit": ("set_limit", limit(2)),
    "round_to_even": ("request_float_mode", float_mode(0)),
    "keep_subnormals": ("request_float_mode", float_mode(1)),
    "flush_subnormals": ("request_float_mode", float_mode(2)),
    "exact_divide_sqrt": ("set_exact_divide_sqrt", switch),
    "native_builtins": ("use_native_builtin", strings),
    "verify_each": ("set_verify_each", switch),
}


def call_setter(options: _library.Handle, keyword: str, setter: str, *arguments: object) -> None:
    status = _library.call("options_" + setter, options, *arguments)
    if status == _library.OUT_OF_MEMORY:
        raise MemoryError
    if status != _library.OK:
        names = [a for a in arguments if isinstance(a, bytes)]
        shown = repr(os.fsdecode(names[0])) if names else "that value"
        raise ValueError(f"{keyword} cannot take {shown}")


def set_option(options: _library.Handle, keyword: str, value: object) -> None:
    setter, convert = SETTERS[keyword]
    try:
        calls = convert(value)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{keyword} cannot be {value!r}: {error}") from None
    for arguments in calls:
        call_setter(options, keyword, setter, *arguments)
