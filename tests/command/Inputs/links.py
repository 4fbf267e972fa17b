"""Lists the links of the Markdown pages that lead to no file or heading, and pages with no link.

usage: links.py ROOT
"""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1]).resolve()
pages = [*root.glob("*.md"), *root.glob("docs/*.md"), root / "tests/README.md"]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


faults, linked = [], {root / "README.md"}
for page in pages:
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        linked.add(target)
        if not target.exists() or anchor and anchor not in anchors(target):
            faults.append(f"{page}: {link} leads nowhere")
faults += [f"{page}: no page links to it" for page in pages if page not in linked]
sys.exit("\n".join(faults) or 0)
