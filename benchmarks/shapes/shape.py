"""Programs that grow in one direction. Each is LLVM text that defines `i32 @work(i32)`.

In a step's text, {i} is its number and {j} the next. A step takes %v{i} and leaves %v{j}, so that
nothing is dead.
"""

from collections.abc import Callable
from dataclasses import dataclass

from targets import LLVM_TARGETS, Target

DEFINE = "define internal spir_func i32"
CALL = "call spir_func i32"
SHARED = "internal addrspace(3) global"


@dataclass(frozen=True)
class Shape:
    name: str
    size: int  # of the smaller input
    functions: Callable[[int], str]
    entries: Callable[[int], int] = lambda size: 1
    targets: tuple[Target, ...] = LLVM_TARGETS
    linked: Callable[[int], list[str]] = lambda size: []  # further modules
    link_option: str = ""  # what stands before each of their names


def steps(count: int, step: str) -> str:
    return "\n".join(step.format(i=i, j=i + 1) for i in range(count))


def work(count: int, step: str, start: str = "") -> str:
    return f"{DEFINE} @work(i32 %v0) {{\nb0:\n{start}\n{steps(count, step)}\nret i32 %v{count}\n}}"


def chain(step: str, each: str = "", once: str = "", start: str = "") -> Callable[[int], str]:
    """@work is a run of steps. `each` stands outside it for every step, and `once` once."""
    return lambda count: "\n".join([once, steps(count, each), work(count, step, start)])
