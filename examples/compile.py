#!/usr/bin/env python3
"""Compiles one file through ctypes: compile.py LIBSPRY.SO INPUT OUTPUT"""

import ctypes
import os
import sys
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

Handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "spry_options_create": (c_void_p, []),
    "spry_options_destroy": (None, [c_void_p]),
    "spry_options_set_diagnostic_handler": (c_int, [c_void_p, Handler, c_void_p]),
    "spry_diagnostic_text": (c_char_p, [c_void_p]),
    "spry_compile": (c_int, [c_void_p, c_char_p, c_char_p, c_size_t, POINTER(c_void_p)]),
    "spry_result_data": (c_void_p, [c_void_p]),
    "spry_result_size": (c_size_t, [c_void_p]),
    "spry_result_destroy": (None, [c_void_p]),
}


def load(path: str) -> ctypes.CDLL:
    spry = ctypes.CDLL(path)
    for name, (result, arguments) in SIGNATURES.items():
        function = getattr(spry, name)
        function.restype, function.argtypes = result, arguments
    return spry


def compile_ir(spry: ctypes.CDLL, name: str, ir: bytes) -> bytes:
    """Returns SPIR-V, or raises ValueError with the diagnostics."""
    messages: list[bytes] = []
    handler = Handler(lambda diagnostic, _: messages.append(spry.spry_diagnostic_text(diagnostic)))
    options, result = spry.spry_options_create(), c_void_p()
    try:
        spry.spry_options_set_diagnostic_handler(options, handler, None)
        if spry.spry_compile(options, os.fsencode(name), ir, len(ir), ctypes.byref(result)) != 0:
            raise ValueError(b"".join(messages).decode(errors="replace").rstrip())
        return ctypes.string_at(spry.spry_result_data(result), spry.spry_result_size(result))
    finally:
        spry.spry_result_destroy(result)
        spry.spry_options_destroy(options)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    library, source, output = sys.argv[1:]
    try:
        Path(output).write_bytes(compile_ir(load(library), source, Path(source).read_bytes()))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
