"""The C library beside this file. ctypes releases the GIL for each call to it."""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

OK, BAD_INPUT, BAD_ARGUMENT, OUT_OF_MEMORY = range(4)
Handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
Printer = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)


class Input(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("data", c_char_p), ("size", c_size_t)]


class Handle(c_void_p):
    """ctypes would turn a plain c_void_p into an int, and pass that back as 32 bits."""


# Any other function returns a status.
RESULT_TYPES = {
    "version": c_char_p,
    "options_create": Handle,
    "diagnostic_message": c_char_p,
    "diagnostic_file": c_char_p,
    "diagnostic_text": c_char_p,
    "diagnostic_line": c_uint32,
    "diagnostic_column": c_uint32,
    "result_data": Handle,
    "result_size": c_size_t,
    "result_reflection_json": c_char_p,
    "result_file_read": c_char_p,
}
SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libspry" + SUFFIX)))


def call(name: str, *arguments: object) -> Any:
    """Calls spry_NAME. An int is passed as C's int, and bytes as a pointer."""
    function = getattr(LIBRARY, "spry_" + name)
    function.restype = RESULT_TYPES.get(name, c_int)
    return function(*arguments)
