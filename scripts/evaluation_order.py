"""Finds expressions whose result depends on the order in which a C compiler evaluates their parts.

C leaves the order of a call's arguments, and of an operator's operands, open. GCC on x86 takes
arguments from the right, and clang from the left. So `build_add(b, build_load(..), build_load(..))`
gives other bytes on another host. Both take the items of a braced list from the left.

A function has an effect if it writes through a pointer, or calls one that has. Two parts of one
expression may not both have one. This reads tokens, not types, and takes a few seconds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# These write, but what they return and leave behind is the same in any order: they allocate, find
# the one object that has a value, or fill a cache. A function that never returns counts too.
ORDER_FREE = re.compile(
    r"src/(ir|support|mlir/builtin)/.*:((arena|attr|type|const|location|layout)_\w+|NEW\w*)"
    r"|.*:(mlir_type_text|import_type|import_value|attribute_of|packed_offset|cells_of|i64_at"
    r"|capi_report\w*|double_from_bits|double_to_bits|describe_type|intrinsic_expected_signature)"
    r"|.*/recover_handles.c:(node_for|signature_nodes|root_of)"
)
WRITERS = {"memcpy", "memmove", "memset"}
KEYWORDS = {"if", "for", "while", "switch", "return", "sizeof", "else", "case", "do", "_Alignof"}
SEQUENCE_POINTS = {";", ",", "&&", "||", "?", ":", "else"}
ASSIGNMENT = re.compile(r"([-+*/%&|^]|<<|>>)?=|\+\+|--")
TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\\n|\n|\#\s*\w+|\w+"""
    r"|->|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%&|^<>=!]=|\S"
)


@dataclass
class Node:
    """A token, or a bracket with all up to its partner."""

    text: str
    line: int
    items: list["Node"] = field(default_factory=list)
    callee: str = ""  # of a call's parentheses


@dataclass
class Function:
    path: str
    body: Node
    is_macro: bool = False
    is_local: bool = False
    has_effect: bool = False


def parse(text: str) -> Node:
    """A directive becomes a node that holds the rest of its line."""
    stack, line = [Node("", 1)], 1
    for token in TOKEN.findall(text):
        node, siblings = Node(token, line), stack[-1].items
        line += token.count("\n")
        if token == "\n":
            starts = [i for i, outer in enumerate(stack) if outer.text.startswith("#")]
            del stack[starts[0] if starts else len(stack) :]
        elif token in ")]}":
            del stack[max(1, len(stack) - 1) :]
        elif not token.startswith(("//", "/*", "\\")):
            if token == "(" and siblings:
                before = siblings[-1].text
                if before.isidentifier() and before not in KEYWORDS or before == "[":
                    is_member = len(siblings) > 1 and siblings[-2].text in ("->", ".")
                    node.callee = "(member)" if is_member or before == "[" else before
            siblings.append(node)
            if token in "([{" or token.startswith("#") and len(stack) == 1:
                stack.append(node)
    return stack[0]


def walk(node: Node) -> Iterator[Node]:
    yield node
    for item in node.items:
        yield from walk(item)


def split(items: list[Node], separators: set[str]) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for item in items:
        if item.text in separators:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def writes_through_pointer(items: list[Node]) -> bool:
    for part in split(items, SEQUENCE_POINTS | {"{"}):
        words = [item.text for item in part]
        for at, word in enumerate(words):
            if ASSIGNMENT.fullmatch(word):
                target = words[:at] if at else words[1:]
                if "->" in target[-6:] and "=" not in target or target[:1] == ["*"]:
                    return True
    return False


class Program:
    def __init__(self, paths: list[str]):
        self.files = {path: parse(Path(path).read_text()) for path in paths}
        self.functions: dict[str, list[Function]] = {}
        self.never_return: set[str] = set()
        for path, top in self.files.items():
            before: set[str] = set()  # the words of this declaration so far
            for node, after in zip(top.items, top.items[1:]):
                before = set() if node.text in (";", "{") else before | {node.text}
                if node.callee and "_Noreturn" in before:
                    self.never_return.add(node.callee)
                elif node.callee and after.text == "{":
                    function = Function(path, after, is_local="static" in before)
                    self.functions.setdefault(node.callee, []).append(function)
            for node in top.items:
                if node.text == "#define" and len(node.items) > 2 and node.items[1].callee:
                    macro = Function(path, Node("(", node.line, node.items[2:]), True)
                    self.functions.setdefault(node.items[0].text, []).append(macro)
        self.find_effects()

    def find_effects(self) -> None:
        callers: dict[int, list[Function]] = {}
        work = []
        for name, functions in self.functions.items():
            for function in functions:
                if name in self.never_return or ORDER_FREE.fullmatch(f"{function.path}:{name}"):
                    continue
                for node in walk(function.body):
                    if writes_through_pointer(node.items) or node.callee in WRITERS:
                        work.append(function)
                    for callee in self.named(node.callee, function.path):
                        callers.setdefault(id(callee), []).append(function)
        while work:
            function = work.pop()
            if not function.has_effect:
                function.has_effect = True
                work += callers.get(id(function), [])

    def named(self, name: str, path: str) -> list[Function]:
        functions = self.functions.get(name, [])
        shared = [f for f in functions if not f.is_local or f.path.endswith(".h")]
        return [function for function in functions if function.path == path] or shared

    def has_effect(self, part: list[Node], path: str) -> bool:
        calls = (node.callee for item in part for node in walk(item) if node.callee)
        return any(
            name == "(member)" or any(function.has_effect for function in self.named(name, path))
            for name in calls
        )

    def is_list(self, node: Node, path: str) -> bool:
        """Whether it is a macro that puts its arguments in braces."""
        return any(
            (inner.text == "{" or inner.callee == "LIST")
            and any(item.text == "__VA_ARGS__" for item in walk(inner))
            for function in self.named(node.callee, path)
            if function.is_macro
            for inner in walk(function.body)
        )

    def unordered_parts(self, node: Node, path: str) -> Iterator[list[list[Node]]]:
        if node.callee and not self.is_list(node, path):
            yield split(node.items, {","})
        body = node.items[2:] if node.text == "#define" else node.items
        for part in split(body, SEQUENCE_POINTS) if node.text else []:
            operands: list[list[Node]] = []
            for before, item in zip([node, *part], part):
                is_head = before.text in KEYWORDS or item.callee.startswith("FOR_EACH")
                is_head |= node.text == "#define" and item.callee.isupper()  # it may define things
                if item.text == "(" and is_head and before.text != "return" or is_block(item):
                    yield operands
                    operands = []
                elif item.items:
                    operands.append([item])
            yield operands

    def faults(self, path: str) -> Iterator[str]:
        for node in walk(self.files[path]):
            for parts in self.unordered_parts(node, path) if node.items else []:
                if len(parts) > 1:
                    acting = [part for part in parts if self.has_effect(part, path)]
                    if len(acting) > 1:
                        yield (
                            f"{path}:{acting[0][0].line}: C does not say which of these calls "
                            "comes first; put one in a statement of its own"
                        )


def is_block(node: Node) -> bool:
    return node.text == "{" and any(item.text in (";", "{") for item in node.items)
