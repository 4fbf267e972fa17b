"""Writes a C program that calls each function that the headers declare, with zero arguments."""

import re
import sys
from pathlib import Path

# These need no argument that could be wrong, and make something to destroy.
MAKERS = {
    "mlirBlockCreate": "mlirBlockDestroy",
    "mlirContextCreate": "mlirContextDestroy",
    "mlirContextCreateWithThreading": "mlirContextDestroy",
    "mlirDialectRegistryCreate": "mlirDialectRegistryDestroy",
    "mlirOpPrintingFlagsCreate": "mlirOpPrintingFlagsDestroy",
    "mlirRegionCreate": "mlirRegionDestroy",
    "mlirTypeIDAllocatorCreate": "mlirTypeIDAllocatorDestroy",
}


def zero(parameter):
    return "0" if "*" in parameter else "({}){{0}}".format(parameter.rsplit(" ", 1)[0])


calls = []
for header in sys.argv[1:]:
    print(f"#include <{header}>")
    text = " ".join(re.sub(r"(?m)^#define.*(\\\n.*)*", "", Path(header).read_text()).split())
    for dialect in re.findall(r"DIALECT_REGISTRATION\(\w+, (\w+)\);", text):
        calls.append(f"mlirGetDialectHandle__{dialect}__()")
    for name, parameters in re.findall(r"MLIR_CAPI_EXPORTED [\w *]+?(mlir\w+)\( ?(.*?)\);", text):
        parameters = re.sub(r"\)\(.*?\)", ")", parameters)  # those of a callback
        arguments = [] if parameters == "void" else map(zero, parameters.split(", "))
        call = f"{name}({', '.join(arguments)})"
        calls.append(f"{MAKERS[name]}({call})" if name in MAKERS else call)
print("#include <stdio.h>\nint main(void) {")
print("".join(f"    {call};\n" for call in calls))
print(f'    puts("called {len(calls)} functions");\n}}')
