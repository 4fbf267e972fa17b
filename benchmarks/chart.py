"""A bar chart, as SVG, of how many times as much the best peer takes as Spry."""

from collections.abc import Iterator
from html import escape

from harness import Row

WIDTH, MARGIN, BARS_LEFT, LONGEST_BAR, LINE = 720, 16, 280, 380, 22
TITLE = "How many times Spry's time or memory the best peer takes"


def bar(row: Row, y: int, scale: float) -> Iterator[str]:
    lead = 1 / row.ratio()
    length = max(1, round(lead * scale))
    colour = "#0b6bcb" if row.unit == "ms" else "#7d8894"
    yield f'<text x="{BARS_LEFT - 8}" y="{y + 12}" text-anchor="end">{escape(row.name)}</text>'
    yield f'<rect x="{BARS_LEFT}" y="{y}" width="{length}" height="15" fill="{colour}"/>'
    yield f'<text x="{BARS_LEFT + length + 6}" y="{y + 12}">{lead:.3g}</text>'


def chart(rows: list[Row]) -> str:
    scale = LONGEST_BAR * min(row.ratio() for row in rows)
    top = MARGIN + LINE + 8
    opening = f"""<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}"
     height="{top + len(rows) * LINE + MARGIN}" font-family="sans-serif" font-size="13">
<title>{TITLE}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{MARGIN}" y="{MARGIN + 12}" font-weight="bold">{TITLE}</text>"""
    bars = (part for line, row in enumerate(rows) for part in bar(row, top + line * LINE, scale))
    return "\n".join([opening, *bars, "</svg>\n"])
