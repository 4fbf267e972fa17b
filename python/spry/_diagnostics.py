"""Errors and warnings, with their places."""

import os
from dataclasses import dataclass

from ._library import Handle, call


@dataclass(frozen=True)
class Diagnostic:
    is_error: bool
    message: str  # the cause alone, on one line
    file: str  # empty if unknown
    line: int  # from 1; 0 if unknown
    column: int  # likewise, in bytes
    text: str  # all of it, as the command prints it


def read_diagnostic(handle: Handle) -> Diagnostic:
    return Diagnostic(
        call("diagnostic_severity", handle) == 0,
        call("diagnostic_message", handle).decode(errors="replace"),
        os.fsdecode(call("diagnostic_file", handle)),
        call("diagnostic_line", handle),
        call("diagnostic_column", handle),
        call("diagnostic_text", handle).decode(errors="replace").rstrip("\n"),
    )


class Located(Exception):
    """Has the message and the place of the first of its diagnostics."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        first = diagnostics[0]
        self.diagnostics = diagnostics
        self.message, self.file = first.message, first.file
        self.line, self.column = first.line, first.column

    def __str__(self) -> str:
        return "\n".join(diagnostic.text for diagnostic in self.diagnostics)


class CompileError(Located):
    """The input is wrong, or the target cannot express it."""

    __module__ = "spry"


class CompileWarning(Located, UserWarning):
    """The module compiled, but may not be what was meant."""

    __module__ = "spry"
