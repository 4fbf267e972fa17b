"""damage.py FILE.bc TEMPORARY: Spry must answer damaged bitcode with a result or an error."""

import pathlib
import random
import subprocess
import sys

whole = pathlib.Path(sys.argv[1]).read_bytes()
damaged = pathlib.Path(sys.argv[2])
generator = random.Random(1)
refusals = 0
for _ in range(150):
    data = bytearray(whole)
    data[generator.randrange(4, len(data))] ^= 1 << generator.randrange(8)
    damaged.write_bytes(data)
    run = subprocess.run(["spry", "--emit=llvm", damaged, "-o", "-"], capture_output=True, check=False)
    assert run.returncode == 0 or (run.returncode == 1 and b"error: " in run.stderr), run
    assert b"Sanitizer" not in run.stderr, run
    refusals += run.returncode
assert refusals
