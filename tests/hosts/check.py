#!/usr/bin/env python3
"""Builds Spry for other hosts, and checks that those which run here give this machine's bytes.

Run it with `make test-hosts`.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from inputs import ROOT, gather  # noqa: E402

HERE = ROOT / "tests/hosts"
WINE = ("/usr/lib/wine/wine64",)
QEMU_ARM = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
QEMU_X86 = ("qemu-i386", "-L", "/usr/i686-linux-gnu")


@dataclass
class Host:
    system: str
    compiler: str  # with its arguments
    runner: tuple = ()  # none if nothing here can run it
    linker_flags: str = ""


HOSTS = {
    "mingw": Host("Windows", "x86_64-w64-mingw32-gcc", WINE),
    "clang_windows": Host("Windows", "clang-22 --target=x86_64-w64-mingw32", WINE, "-fuse-ld=lld"),
    "aarch64": Host("Linux", "aarch64-linux-gnu-gcc", QEMU_ARM),
    "x86": Host("Linux", "i686-linux-gnu-gcc", QEMU_X86),
    "macos_arm": Host("Darwin", "zig cc -target aarch64-macos"),
    "macos_x86": Host("Darwin", "zig cc -target x86_64-macos"),
}


def output_of(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, **options)
    if done.returncode != status:
        said = (done.stdout[-4000:] + done.stderr[-4000:]).decode(errors="replace")
        sys.exit(f"{said}\n{' '.join(map(str, command))} exited with {done.returncode}")
    return done.stdout + (done.stderr if status else b"")


def build(host, folder, args):
    # Cross-compilers do not look in /usr/include, and must not.
    headers = folder / "include"
    headers.mkdir(parents=True, exist_ok=True)
    shutil.copy2("/usr/include/xxhash.h", headers)
    settings = {
        "CMAKE_SYSTEM_NAME": host.system,
        "CMAKE_BUILD_TYPE": "Release" if args.release else "Debug",
        "CMAKE_C_FLAGS_DEBUG": "-O0 -g0 -fno-sanitize=undefined",  # zig's default has it
        "SPRY_XXHASH_HEADERS": headers,
    }
    if host.system == "Darwin":
        for tool in ("ar", "ranlib", "install-name-tool"):
            settings["CMAKE_" + tool.upper().replace("-", "_")] = shutil.which(f"llvm-{tool}-22")
    if host.system == "Windows":
        settings["CMAKE_RC_COMPILER"] = "x86_64-w64-mingw32-windres"
    environment = os.environ | {"CC": host.compiler, "LDFLAGS": host.linker_flags}
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    output_of("cmake", "-GNinja", "-S", HERE, "-B", folder, *flags, env=environment)
    output_of("ninja", "--quiet", "-k20", "-C", folder, f"-j{args.jobs}")


def export_faults(host, folder):
    if host.system == "Windows":
        table = output_of("llvm-readobj-22", "--coff-exports", folder / "libspry.dll").decode()
        names = set(re.findall(r"Name: (\w+)", table))
    else:
        library = folder / ("libspry.so" if host.system == "Linux" else "libspry.dylib")
        which = "-D" if host.system == "Linux" else "-g"
        table = output_of("llvm-nm-22", which, "--defined-only", "-j", library).decode()
        names = {name.removeprefix("_") for name in table.split() if not name.startswith("__")}
    wanted = set((ROOT / "tests/install/symbols.txt").read_text().split())
    return [f"the library and symbols.txt differ in {name}" for name in sorted(names ^ wanted)]


def program_results(run, inputs):
    lines = run("compile_each", "list", cwd=inputs).decode().splitlines()
    results = {" ".join(line.split()[:2]): line.split()[2:] for line in lines}
    for client in ("annotate", "annotate22"):
        results[client] = run(client).splitlines()
    return results


def command_results(run, work):
    """Of streams, and of paths that no one code page has."""
    shutil.rmtree(work, ignore_errors=True)
    folder = work / "é 日本 🙂"
    shutil.copytree(ROOT / "examples/intrinsic", folder)
    (folder / "mine.td").rename(folder / "ж.td")
    (folder / "λ.td").write_text('include "ж.td"\n')
    kernel, table = f"{folder.name}/kernel.ll", f"{folder.name}/λ.td"
    (folder / "kernel.spv").write_bytes(b"longer than the module " * 1000)
    run("spry", "--intrinsics", table, kernel, cwd=work)
    # In text mode, Windows would stop at the first of these bytes, and change the others.
    text = b'@g = addrspace(1) constant [4 x i8] c"\x1a\r\n\n"\n'
    return {
        "a path": (folder / "kernel.spv").read_bytes(),
        "streams": run("spry", "-", input=text),
        "an input as the output": run("spry", "--emit=llvm", kernel, status=2, cwd=work),
        "a missing file": run("spry", "--intrinsics=ü.td", kernel, status=1, cwd=work),
        "spry-tblgen": run("spry-tblgen", table, cwd=work),
    }


def results_of(folder, work, runner=(), suffix=""):
    def run(program, *arguments, **options):
        return output_of(*runner, folder / (program + suffix), *arguments, **options)

    return program_results(run, work / "inputs") | command_results(run, work / "command")


def native_results(build, work):
    folder = work / "native"
    folder.mkdir(exist_ok=True)
    client = ROOT / "tests/api/mlir-c/Inputs/annotate.c"
    programs = {"compile_each": HERE / "compile_each.c", "annotate": client, "annotate22": client}
    for name, source in programs.items():
        flags = f"-I{ROOT}/include", "-o", folder / name
        output_of("cc", *flags, source, build / "libspry.a", "-lm")
    for name in ("spry", "spry-tblgen"):
        shutil.copy(build / name, folder)
    return results_of(folder, work)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="of this machine")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--release", action="store_true", help="optimise, which takes longer")
    parser.add_argument("hosts", nargs="*", help=f"by default all of {', '.join(HOSTS)}")
    args = parser.parse_args()
    if unknown := set(args.hosts) - set(HOSTS):
        parser.error(f"no host is named {min(unknown)}; there are {', '.join(HOSTS)}")
    work = Path(f"{args.build.resolve()}-hosts")
    os.environ.update(LC_ALL="C.UTF-8", WINEPREFIX=str(work / "wine"), WINEDEBUG="-all")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    os.environ["PATH"] += f":{os.environ['SPRY_CACHE']}/zig/bin"
    gather(work / "inputs", args.jobs)
    wanted = native_results(args.build.resolve(), work)
    compiled = sum(result[:1] == ["compiled"] for result in wanted.values())
    failed = False
    for name in args.hosts or HOSTS:
        host, folder = HOSTS[name], work / name
        build(host, folder, args)
        faults, verdict = export_faults(host, folder), "built, and not run"
        if host.runner:
            got = results_of(folder, work, host.runner, ".exe" if host.system == "Windows" else "")
            for key in (key for key in wanted if got.get(key) != wanted[key]):
                faults.append(f"{key}: {got.get(key)!s:.200} and not {wanted[key]!s:.200}")
            verdict = f"the same in {len(wanted)} results, of which {compiled} are modules"
        print(*faults, f"{name}: {f'{len(faults)} faults' if faults else verdict}", sep="\n")
        sys.stdout.flush()
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
