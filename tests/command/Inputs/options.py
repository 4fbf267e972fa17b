"""Lists the options that a man page, the manual or the completion lacks, or has and should not.

usage: options.py ROOT PREFIX, where PREFIX.COMMAND holds what the completion offers
"""

import re
import sys
from pathlib import Path

root, offered = Path(sys.argv[1]), sys.argv[2]


def read(*paths):
    return "\n".join((root / path).read_text() for path in paths)


def getopt_options(path):
    source = read(path)
    letters = re.search(r'getopt_long\w*\([^"]*"([\w:]+)"', source)[1]
    return set(re.findall(r'\{"([\w-]+)", \w+_argument', source)) | set(letters) - set(":h")


def script_options():
    source = read("tools/spry-clspv").replace("\\\n", "")
    names = set()
    for patterns in re.findall(r"(?m)^ +(-[^()\n]*)\)", source):
        for start, letters in re.findall(r"(?<!\S)-([\w-]*)(?:\[(\w+)\])?", patterns):
            names |= {start + letter for letter in letters or [""]}
    return names - {"", "h"}


def mentioned(text):
    return set(re.findall(r"(?<![\w-])--?(\w[\w-]*)", text.replace("\\-", "-")))


arguments = read("tools/spry/arguments.c")
own = getopt_options("tools/spry/arguments.c")
refused = set(re.findall(r'\{"([\w-]+)",.* FLAG_(?:REVERSE|REGULARIZE|TEXT)\}', arguments))
clspv = set(re.findall(r'(?m)^FLAG\("([\w-]+)"', read("tools/spry/clspv.def")))
script = script_options()
tblgen = getopt_options("tools/spry-tblgen.c")
assert "emit" in own and "r" in refused and "fp16" in clspv and "Oz" in script and "I" in tblgen

faults = []
for names, pages in [
    (own, ["man/spry.1"]),
    (clspv | script, ["man/spry-clspv.1"]),
    (tblgen, ["man/spry-tblgen.1"]),
    (own, ["docs/command.md", "docs/llvm-spirv.md"]),
    (clspv | script - own, ["docs/clspv.md"]),
    (tblgen - {"help"}, ["docs/intrinsics.md"]),
]:
    faults += [f"{pages[0]} lacks -{name}" for name in names - mentioned(read(*pages))]

for command, names in {
    "spry": (own | clspv) - refused,
    "spry-clspv": (own | clspv | script) - refused,
    "spry-tblgen": tblgen,
}.items():
    offers = mentioned(Path(f"{offered}.{command}").read_text())
    faults += [f"the completion of {command} lacks -{name}" for name in names - offers]
    faults += [f"the completion offers -{name}, which {command} lacks" for name in offers - names]

sys.exit("\n".join(sorted(faults)) or 0)
