"""Shapes of programs that are made of several modules."""

from collections.abc import Callable

from targets import KERNEL_TARGETS

from .shape import CALL, Shape, chain, steps

DECLARATION = "declare spir_func i32 @f{i}(i32)"
CALL_EACH = chain("%v{j} = " + CALL + " @f{i}(i32 %v{i})", each=DECLARATION)
LEAF = "define spir_func i32 @f{i}(i32 %x) {{\n%y = mul i32 %x, {j}\nret i32 %y\n}}"
# What C++ leaves in each of its modules: the same names, for the same and for different things.
WITH_COMMON_NAMES = (
    """%pair = type {{ i32, [{j} x i8] }}
$shared = comdat any
define linkonce_odr spir_func i32 @shared(i32 %x) comdat {{ ret i32 %x }}
define internal spir_func i32 @helper(i32 %x) {{
%s = insertvalue %pair poison, i32 %x, 0
%y = extractvalue %pair %s, 0
ret i32 %y
}}
define spir_func i32 @f{i}(i32 %x) {{
%y = """
    + f"{CALL} @helper(i32 %x)\n%z = {CALL} @shared(i32 %y)\nret i32 %z\n}}}}"
)
INLINE_LEAF = "$f{i} = comdat any\n" + LEAF.replace("define", "define linkonce_odr").replace(
    "%x) ", "%x) comdat "
)


def a_module_each(text: str) -> Callable[[int], list[str]]:
    return lambda count: [text.format(i=i, j=i + 1) for i in range(count)]


def call_the_last(count: int) -> str:
    last = f"@f{count}(i32"
    return chain(f"%v1 = {CALL} {last} %v0)", once=f"declare spir_func i32 {last})")(1)


def calls_to_and_fro(count: int) -> list[str]:
    """A call chain in which each link leads to the other module."""
    link = DECLARATION + "\ndefine spir_func i32 @f{j}(i32 %x) {{\n%y = " + CALL
    links = a_module_each(link + " @f{i}(i32 %x)\nret i32 %y\n}}")(count)
    return ["\n".join(links[::2]), "\n".join([LEAF.format(i=0, j=1), *links[1::2]])]


def linking(
    name: str,
    size: int,
    linked: Callable[[int], list[str]],
    option: str = "",
    functions: Callable[[int], str] = CALL_EACH,
) -> Shape:
    return Shape(name, size, functions, targets=KERNEL_TARGETS, linked=linked, link_option=option)


SHAPES = [
    linking("many linked inputs", 100, a_module_each(LEAF)),
    linking("many linked inputs with common names", 100, a_module_each(WITH_COMMON_NAMES)),
    linking("many linked libraries", 100, a_module_each(LEAF), "--library="),
    linking("a large linked library", 300, lambda count: [steps(count, LEAF)], "--library="),
    linking("many comdats, linked twice", 300, lambda count: [steps(count, INLINE_LEAF)] * 2),
    linking("calls between linked libraries", 300, calls_to_and_fro, "--library=", call_the_last),
]
