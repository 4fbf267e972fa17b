"""The results as Markdown tables, for the terminal and for docs/performance.md."""

import os
import platform
import re
from pathlib import Path

from harness import SPRY, Results, Row
from linear import COLUMNS, MOST_GROWTH, Growth


def table(lines: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines = [lines[0], ["-" * width for width in widths], *lines[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def quantity(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:#.3g} {unit}"


def share(row: Row, ratio: float) -> str:
    if len(row.values) == 1:
        return f"{ratio:.3g} {row.unit}"
    return f"1/{1 / ratio:.3g}" if row.most < 1 else f"{ratio:.2f}"


def verdict(is_met: bool) -> str:
    return "yes" if is_met else "NO"


def comparison(results: Results) -> str:
    lines = [["Measure", SPRY, "Peers", "Spry / best peer", "At most", "Met"]]
    for row in results.rows:
        values = {tool: quantity(value, row.unit) for tool, value in row.values.items()}
        ours = values.pop(SPRY)
        peers = "; ".join(f"{tool}: {value}" for tool, value in values.items())
        ratio = share(row, row.ratio()) if peers else ""
        lines.append([row.name, ours, peers, ratio, share(row, row.most), verdict(row.is_met())])
    return "\n".join([table(lines), "", *results.notes])


def linearity(shapes: dict[str, list[Growth]]) -> str:
    lines = [["Time / memory", *COLUMNS, f"At most {MOST_GROWTH}"]]
    failures = []
    for name, growths in shapes.items():
        cells = ["fails" if g.failure else f"{g.time:.1f} / {g.memory:.1f}" for g in growths]
        lines.append([name.capitalize(), *cells, verdict(all(g.is_met() for g in growths))])
        failures += [f"\n- {name}, {c}: {g.failure}" for c, g in zip(COLUMNS, growths) if g.failure]
    return "\n".join([table(lines), "".join(failures)]).rstrip()


def machine(runs: int) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processor = model[1] if model else platform.machine()
    return f"Measured on {os.cpu_count()} cores of {processor} under {system}, best of {runs} runs."


def replace_sections(page: Path, sections: dict[str, str]) -> None:
    """Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->`."""
    text = page.read_text()
    for name, section in sections.items():
        before, rest = text.split(f"<!-- {name} -->")
        _, after = rest.split(f"<!-- /{name} -->")
        text = f"{before}<!-- {name} -->\n\n{section}\n\n<!-- /{name} -->{after}"
    page.write_text(text)
