"""The results as Markdown, for the terminal and for the docs."""

import os
import platform
import re
from pathlib import Path

from harness import SPRY, Results, Row, Table


def table(lines: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines = [lines[0], ["-" * width for width in widths], *lines[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def share(row: Row, ratio: float) -> str:
    if len(row.values) == 1:
        return f"{ratio:.3g} {row.unit}"
    return f"1/{1 / ratio:.3g}" if row.most < 1 else f"{ratio:.2f}"


def comparison(results: Results) -> str:
    lines = [["Measure", SPRY, "Peers", "Spry / best peer", "At most", "Met"]]
    for row in results.rows:
        values = {tool: f"{number(value)} {row.unit}" for tool, value in row.values.items()}
        ours = values.pop(SPRY)
        peers = "; ".join(f"{tool}: {value}" for tool, value in values.items())
        ratio = share(row, row.ratio()) if peers else ""
        verdict = "yes" if row.is_met() else "NO"
        lines.append([row.name, ours, peers, ratio, share(row, row.most), verdict])
    return "\n".join([table(lines), "", *results.notes, machine()])


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processor = model[1] if model else platform.machine()
    return f"Measured on {os.cpu_count()} cores of {processor} under {system}."


def replace_once(page: Path, pattern: str, new: str) -> None:
    text, count = re.subn(pattern, lambda _: new, page.read_text())
    if count != 1:
        raise SystemExit(f"bench: {page} has {count} matches of {pattern}")
    page.write_text(text)


def write_figures(page: Path, figures: str) -> None:
    opening, closing = "<!-- figures -->", "<!-- /figures -->"
    replace_once(page, f"(?s){opening}.*?{closing}", f"{opening}\n\n{figures}\n\n{closing}")


def write_headline(readme: Path, row: Row) -> None:
    label = "CPU time, large kernels"
    times = " | ".join(f"{value / row.values[SPRY]:.0f}" for value in row.values.values())
    replace_once(readme, rf"(?m)^\| {label} \|( \d+ \|)+", f"| {label} | {times} |")
