"""Runs shaders through a runner, with a pipeline that is made from their reflection alone.

pipeline.py RUNNER STEM... NAME=VALUES...: each STEM has a .spv and a .json. VALUES are the numbers
in the resource, push constants, vertex input or specialisation constant (by ID) of that name; the
elements of an array are NAME.0, NAME.1... Each texel of a texture holds its x, y and level, and 1.
In one that is named depth, it holds (x + 4 y) / 16 at the first level and 1 at the others. A
64-bit number is given as two words. What the shaders may write is printed.
"""

import json
import struct
import subprocess
import sys
from pathlib import Path

KINDS = {
    ("storage_buffer", None): "storage",
    ("uniform_buffer", None): "uniform",
    ("uniform_texel_buffer", None): "texel-r32i",
    ("storage_texel_buffer", "R32i"): "rw-texel-r32i",
    ("storage_texel_buffer", "R32ui"): "rw-texel-r32ui",
    ("storage_texel_buffer", "R32f"): "rw-texel-r32f",
    ("storage_texel_buffer", "R64i"): "rw-texel-r64i",
    ("storage_texel_buffer", "R64ui"): "rw-texel-r64ui",
    ("storage_texel_buffer", "Rgba32f"): "rw-texel-rgba32f",
    ("sampled_image", None): "texture",
    ("storage_image", "Rgba32f"): "rw-texture",
    ("sampler", None): "sampler",
}
SIZE = 2  # of a render target, each way

runner, *words = sys.argv[1:]
stems = [word for word in words if "=" not in word]
data = dict(word.split("=") for word in words if "=" in word)
command, shown = [runner], []


def pack(text):
    numbers = text.split(",")
    return b"".join(
        struct.pack("<f", float(n)) if "." in n else struct.pack("<I", int(n, 0) % 2**32)
        for n in numbers
    )


def save(name, contents):
    path = Path(f"{stems[0]}.{name}.bin")
    path.write_bytes(contents)
    return path


def number(word):
    """Small integers stand for themselves, and other words are shown as floats."""
    (integer,), (real,) = struct.unpack("<i", word), struct.unpack("<f", word)
    return str(integer) if abs(integer) < 2**20 else f"{real:.2f}"


def texture():
    places = [(x, y, n) for n in range(3) for y in range(4 >> n) for x in range(4 >> n)]
    return b"".join(struct.pack("<4f", *place, 1) for place in places)


def add_binding(binding):
    for element in range(binding["count"]):
        name = binding["name"] + (f".{element}" if binding["count"] > 1 else "")
        kind = KINDS[binding["descriptor_type"], binding.get("format")]
        default = texture() if kind == "texture" else bytes(256)
        if name == "depth":
            kind, default = "depth-texture", struct.pack("<21f", *(min(n / 16, 1) for n in range(21)))
        path = save(name, pack(data[name]) if name in data else default)
        command.extend(["--buffer", f"{binding['set']},{binding['binding']},{kind},{path}"])
        if binding["writable"]:
            shown.append((name, path))


def add_vertices(inputs):
    columns = [(pack(data[each["name"]]), 4 * each["components"] * each["count"]) for each in inputs]
    count = len(columns[0][0]) // columns[0][1]
    rows = [column[i * size : (i + 1) * size] for i in range(count) for column, size in columns]
    command.extend(["--size", f"{SIZE},{SIZE}", "--vertices", save("vertices", b"".join(rows))])
    for each in inputs:
        sign = ",signed" if each.get("signed") else ""
        command.extend(["--attribute", f"{each['components']}{sign}"] * each["count"])


for stem in stems:
    (entry,) = json.loads(Path(f"{stem}.json").read_text())["entry_points"]
    command += [f"--{entry['stage']}", f"{stem}.spv"]
    for each in entry["bindings"]:
        add_binding(each)
    for block in entry["push_constants"]:
        command += ["--push", save("push", pack(data[block["name"]]).ljust(block["size"], b"\0"))]
    for constant in entry["specialization_constants"]:
        if str(constant["id"]) in data:
            bits = int.from_bytes(pack(data[str(constant["id"])]), "little")
            command += ["--spec", f"{constant['id']},{bits}"]
    if entry["stage"] == "compute":
        command += ["--groups", "1,1,1"]
    elif entry["stage"] == "vertex":
        add_vertices([each for each in entry["inputs"] if "location" in each])
    else:
        for output in entry["outputs"]:
            shown.append((output["name"], save(output["name"], bytes(16 * SIZE * SIZE))))
            command += ["--target", shown[-1][1]]

subprocess.run(command, check=True)
for name, path in shown:
    print(f"{name}:", *(number(word) for (word,) in struct.iter_unpack("4s", path.read_bytes())))
