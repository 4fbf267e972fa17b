#!/usr/bin/env python3
"""Turns the Khronos grammar of SPIR-V into the tables of src/target/grammar.gen.h."""

import argparse
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

KINDS = (
    "BuiltIn",
    "Capability",
    "Decoration",
    "ExecutionMode",
    "ExecutionModel",
    "FPFastMathMode",
    "FPRoundingMode",
    "FunctionControl",
    "FunctionParameterAttribute",
    "GroupOperation",
    "ImageFormat",
    "ImageOperands",
    "LinkageType",
    "LoopControl",
    "MemoryAccess",
    "Scope",
    "StorageClass",
)
# What Spry emits that is newer than the oldest SPIRV-Headers it builds with.
NEWER_ENUMERANTS: dict[str, list[Json]] = {
    "Capability": [
        {"enumerant": "FMAKHR", "value": 6030, "extensions": ["SPV_KHR_fma"]},
        {"enumerant": "OptNoneEXT", "value": 6094, "extensions": ["SPV_EXT_optnone"]},
    ],
}
NEWER_INSTRUCTIONS: list[Json] = [
    {"opname": "OpFmaKHR", "opcode": 4427, "capabilities": ["FMAKHR"], "version": "None"},
]
# Capabilities that implied Shader in those headers, and have been opened to kernels since.
OPENED_TO_KERNELS = ("ShaderClockKHR",)
FIRST_EXTENSION_VALUE = 4096
MAX_CAPABILITIES = 6
MAX_EXTENSIONS = 3


@dataclass
class Entry:
    """An instruction or enumerant, with what all its aliases say of it."""

    value: int
    version: str
    operands: str
    names: list[str] = field(default_factory=list)
    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)


class Names:
    """All names in one string, so that the tables hold no pointers."""

    def __init__(self) -> None:
        self.offsets: dict[str, int] = {}
        self.size = 0

    def offset(self, name: str) -> int:
        if name not in self.offsets:
            self.offsets[name] = self.size
            self.size += len(name) + 1
        return self.offsets[name]


def operand_letter(operand: Json) -> str:
    kind = operand["kind"]
    letter = "i" if kind.startswith("Id") else "s" if kind == "LiteralString" else "l"
    return letter + str(operand.get("quantifier", ""))


def operand_letters(operands: list[Json]) -> str:
    return "".join(map(operand_letter, operands))


def merge(items: list[Json], is_instruction: bool) -> list[Entry]:
    entries: dict[int, Entry] = {}
    for item in items:
        value = int(str(item["opcode" if is_instruction else "value"]), 0)
        is_extension = value >= FIRST_EXTENSION_VALUE and "extensions" in item
        version = item.get("version", "None" if is_extension else "1.0")
        operands = operand_letters(item.get("parameters", []))
        entry = entries.setdefault(value, Entry(value, version, operands))
        entry.names.append(item["opname"][2:] if is_instruction else item["enumerant"])
        entry.capabilities += item.get("capabilities", [])
        entry.extensions += item.get("extensions", [])
    return sorted(entries.values(), key=lambda entry: entry.value)


def braces(numbers: list[int], limit: int) -> str:
    unique = list(dict.fromkeys(numbers))
    if len(unique) > limit:
        raise ValueError(f"{unique} is too long for a GrammarEntry")
    return "{" + ", ".join(map(str, unique or [0])) + "}"


def array(declaration: str, rows: list[str]) -> str:
    return f"static const {declaration} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def generate(folder: Path) -> str:
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    opencl = json.loads((folder / "extinst.opencl.std.100.grammar.json").read_text())
    enumerants = {kind["kind"]: kind.get("enumerants", []) for kind in core["operand_kinds"]}
    tables = {"Op": merge(core["instructions"] + NEWER_INSTRUCTIONS, True)}
    for kind in KINDS:
        tables[kind] = merge(enumerants[kind] + NEWER_ENUMERANTS.get(kind, []), False)
    tables["OpenCL.std"] = [
        Entry(item["opcode"], "1.0", operand_letters(item["operands"]), [item["opname"]])
        for item in sorted(opencl["instructions"], key=lambda item: int(item["opcode"]))
    ]
    for entry in tables["Capability"]:
        if entry.names[0] in OPENED_TO_KERNELS:
            entry.capabilities = []
    capabilities = {name: entry.value for entry in tables["Capability"] for name in entry.names}

    newer = (Path(__file__).parent / "newer_extensions.txt").read_text().splitlines()
    items = core["instructions"] + [item for kind in enumerants.values() for item in kind]
    known = {name for item in items for name in item.get("extensions", [])}
    known.update(line for line in newer if not line.startswith("#"))

    names = Names()
    names.offset("")
    kinds: list[str] = []
    entries: list[str] = []
    aliases: list[str] = []
    for kind, table in tables.items():
        kinds.append(f'{{"{kind}", {len(entries)}, {len(table)}}}')
        for entry in table:
            aliases += (f"{{{names.offset(name)}, {len(entries)}}}" for name in entry.names[1:])
            fields = (
                entry.value,
                names.offset(entry.names[0]),
                names.offset(entry.operands),
                braces([capabilities[name] + 1 for name in entry.capabilities], MAX_CAPABILITIES),
                braces([names.offset(name) for name in entry.extensions], MAX_EXTENSIONS),
                "NOT_IN_CORE" if entry.version == "None" else entry.version[2:],
            )
            entries.append("{" + ", ".join(map(str, fields)) + "}")
    extensions = [str(names.offset(name)) for name in sorted(known)]

    text = "".join(f'\n    "{name}\\0"' for name in names.offsets)
    return "\n".join(
        (
            "// Generated by scripts/generate_grammar.py from SPIRV-Headers. Do not edit.",
            "// clang-format off",
            '#pragma GCC diagnostic ignored "-Woverlength-strings"',
            f"static const char grammar_names[] ={text};\n",
            array("GrammarKind grammar_kinds[]", kinds),
            array("GrammarEntry grammar_entries[]", entries),
            array("GrammarAlias grammar_aliases[]", aliases),
            array("uint16_t grammar_extensions[]", extensions),
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headers", type=Path, default=Path("/usr/include/spirv/unified1"))
    print(generate(parser.parse_args().headers), end="")


if __name__ == "__main__":
    main()
