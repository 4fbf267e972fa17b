"""A bar chart of the measures, as SVG. Each measure has its own linear scale."""

from collections.abc import Iterator
from html import escape

from harness import SPRY, Row
from report import quantity

WIDTH, MARGIN, BARS_LEFT, LONGEST_BAR, LINE = 720, 16, 170, 440, 20


def group(row: Row, top: int) -> Iterator[str]:
    yield f'<text x="{MARGIN}" y="{top + 14}" font-weight="bold">{escape(row.name)}</text>'
    for line, (tool, value) in enumerate(row.values.items(), 1):
        y = top + line * LINE
        length = max(1, round(LONGEST_BAR * value / max(row.values.values())))
        colour = "#0b6bcb" if tool == SPRY else "#a8b0b9"
        yield f'<text x="{BARS_LEFT - 8}" y="{y + 12}" text-anchor="end">{escape(tool)}</text>'
        yield f'<rect x="{BARS_LEFT}" y="{y}" width="{length}" height="15" fill="{colour}"/>'
        yield f'<text x="{BARS_LEFT + length + 6}" y="{y + 12}">{quantity(value, row.unit)}</text>'


def chart(rows: list[Row]) -> str:
    elements: list[str] = []
    top = MARGIN
    for row in rows:
        elements += group(row, top)
        top += (len(row.values) + 1) * LINE + MARGIN
    opening = f"""<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}"
     font-family="sans-serif" font-size="13" fill="#1f2328">
<title>The cost of compiling with Spry and with its peers. Shorter is better.</title>
<rect width="100%" height="100%" fill="white"/>"""
    return "\n".join([opening, *elements, "</svg>\n"])
