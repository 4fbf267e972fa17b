"""The time and memory that compiling the corpus takes beside the peers, and the sizes."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from corpus import CLANG, LARGE
from harness import BACK_END, SPRY, TRANSLATOR, VULKAN, Bench, Command, Failure, Results, Row, run

HERE = Path(__file__).parent
# Optimised IR has intrinsics that llvm-spirv takes only with extensions.
ALL_EXTENSIONS = "--spirv-ext=+all"
HEADLINE = "Large files, -O0"
COPIES_OF_DIALECTS = 2000

Race = Callable[[Path], dict[str, Command]]  # what each tool does with a file


def name_of(source: Path) -> str:
    return source.stem.removeprefix("hashcat-data-")


def corpus(bench: Bench, flavour: str, large: bool) -> list[Path]:
    files = sorted((bench.cache / "corpora" / flavour).glob("*.bc"))
    return [path for path in files if (name_of(path) in LARGE) == large]


def with_tools(bench: Bench, *peers: str, ours: str = "", theirs: str = "") -> Race:
    return lambda source: {
        SPRY: bench.compile(SPRY, *ours.split(), source),
        **{peer: bench.compile(peer, *theirs.split(), source) for peer in peers},
    }


def time_files(
    bench: Bench, results: Results, name: str, lead: int, files: list[Path], race: Race
) -> None:
    """Adds a row of times, summed over the files that every peer accepts."""
    refused: set[Path] = set()

    def measure() -> dict[str, float]:
        seconds: dict[str, float] = {}
        for source in files:
            commands = race(source)
            bench.cost(commands[SPRY])  # a refusal by Spry ends the benchmark
            try:
                for tool, cost in bench.best_costs(commands).items():
                    seconds[tool] = seconds.get(tool, 0) + cost.seconds
            except Failure:
                refused.add(source)
        if not seconds:
            raise Failure(f"{name}: no file compiles with every peer")
        return seconds

    results.add_timed(name, 1 / lead, measure)
    if refused:
        results.notes.append(f"{name}: a peer refuses {len(refused)} of the {len(files)} files.")


def large_files(bench: Bench, results: Results) -> None:
    for name, flavour, lead, race in [
        (HEADLINE, "O0", 35, with_tools(bench, TRANSLATOR, BACK_END)),
        ("Large files, -O2", "O2", 28, with_tools(bench, TRANSLATOR, theirs=ALL_EXTENSIONS)),
        ("Large files, -O0 -g", "O0-g", 20, with_tools(bench, TRANSLATOR)),
    ]:
        time_files(bench, results, name, lead, corpus(bench, flavour, large=True), race)


def small_files(bench: Bench, results: Results) -> None:
    for name, flavour, lead, race in [
        ("Small files, -O0", "O0", 15, with_tools(bench, TRANSLATOR, BACK_END)),
        ("Small files, -O0 -g", "O0-g", 20, with_tools(bench, TRANSLATOR)),
    ]:
        time_files(bench, results, name, lead, corpus(bench, flavour, large=False), race)


def one_kernel(bench: Bench, results: Results) -> None:
    def race(source: Path) -> dict[str, Command]:
        entry = f"--entry={LARGE[name_of(source)]}"
        return with_tools(bench, TRANSLATOR, ours=entry, theirs=ALL_EXTENSIONS)(source)

    files = corpus(bench, "O2", large=True)
    time_files(bench, results, "One kernel of a large file, -O2", 100, files, race)


def is_whole(bench: Bench, source: Path) -> bool:
    """Vulkan has no imports, so it cannot take a file that calls what another defines."""
    try:
        bench.cost(bench.compile(SPRY, VULKAN, source))
    except Failure as failure:
        if "has no definition" not in str(failure):
            raise
        return False
    return True


def for_vulkan(bench: Bench, results: Results) -> None:
    race = with_tools(bench, TRANSLATOR, ours=VULKAN, theirs=ALL_EXTENSIONS)
    for flavour in "O0", "O2":
        files = [path for path in corpus(bench, flavour, large=False) if is_whole(bench, path)]
        time_files(bench, results, f"Small files for Vulkan, -{flavour}", 10, files, race)


def in_process(bench: Bench, results: Results) -> None:
    name, files = "Small files inside one process, -O0", corpus(bench, "O0", large=False)
    refused: set[Path] = set()

    def measure() -> dict[str, float]:
        ours = theirs = 0.0
        # A process for each file, since LLVM ends its host when it fails.
        for source in files:
            try:
                times = run(bench.build / "bench_in_process", str(bench.runs), source).split()
            except Failure as failure:
                if "Spry" in str(failure):
                    raise
                refused.add(source)
                continue
            ours, theirs = ours + float(times[0]), theirs + float(times[1])
        if not theirs:
            raise Failure("LLVM 22 compiles none of the small files")
        return {SPRY: ours, "LLVM 22": theirs}

    results.add_timed(name, 1 / 55, measure)
    if refused:
        results.notes.append(f"{name}: LLVM refuses {len(refused)} of the {len(files)} files.")


def from_llvm_text(bench: Bench, results: Results) -> None:
    texts = []
    for source in corpus(bench, "O0", large=True):
        texts.append(bench.scratch / f"{source.stem}.ll")
        run("llvm-dis-22", source, "-o", texts[-1])

    def race(text: Path) -> dict[str, Command]:
        return {SPRY: bench.compile(SPRY, text), "opt 22": ["opt-22", "-disable-output", text]}

    time_files(bench, results, "Large files as LLVM text", 3, texts, race)


def from_mlir_text(bench: Bench, results: Results) -> None:
    def race(text: Path) -> dict[str, Command]:
        theirs: Command = ["mlir-opt-22", text, "-o", bench.scratch / "printed.mlir"]
        return {SPRY: bench.compile(SPRY, text), "mlir-opt 22": theirs}

    lowered, high = bench.scratch / "llvm-dialect.mlir", bench.scratch / "dialects.mlir"
    run("mlir-translate-22", "--import-llvm", corpus(bench, "O0", large=True)[0], "-o", lowered)
    time_files(bench, results, "Large MLIR text, LLVM dialect", 12, [lowered], race)

    kernel = (HERE / "inputs/dialects.mlir").read_text()
    copies = (kernel.replace("@NAME", f"@kernel{i}") for i in range(COPIES_OF_DIALECTS))
    written = bench.scratch / "copies.mlir"
    written.write_text(f"gpu.module @kernels {{\n{''.join(copies)}}}\n")
    run("mlir-opt-22", written, "-o", high)
    time_files(bench, results, "Large MLIR text, other dialects", 4, [high], race)


def with_kernel(bench: Bench, sources: list[Path], name: str) -> list[Path]:
    """Copies of the files that also hold inputs/NAME.cl."""
    added = bench.scratch / f"{name}.bc"
    run(*CLANG, "-O0", HERE / f"inputs/{name}.cl", "-o", added)
    copies = [bench.scratch / f"{name}-{source.name}" for source in sources]
    for source, copy in zip(sources, copies):
        run("llvm-link-19", source, added, "-o", copy)
    return copies


def peak_memory(bench: Bench, results: Results) -> None:
    plain, library = corpus(bench, "O0", large=True), bench.scratch / "library.bc"
    run(*CLANG, "-O0", HERE / "inputs/library.cl", "-o", library)
    cases: list[tuple[str, list[Path], Command]] = [
        ("-O0", plain, []),
        ("-O0 -g", corpus(bench, "O0-g", large=True), []),
        ("with a trap", with_kernel(bench, plain, "trap"), []),
        ("with a library", with_kernel(bench, plain, "caller"), [f"--library={library}"]),
    ]
    for name, files, options in cases:
        tools: dict[str, Command] = {SPRY: options, TRANSLATOR: []}
        peaks = {
            tool: max(bench.cost(bench.compile(tool, *flags, path)).peak_mib for path in files)
            for tool, flags in tools.items()
        }
        results.rows.append(Row(f"Peak memory, large files, {name}", "MiB", peaks, 1 / 10))


def sizes(bench: Bench, results: Results) -> None:
    for name, large in ("large", True), ("small", False):
        total: Counter[str] = Counter()
        for source in corpus(bench, "O0", large):
            for tool in SPRY, TRANSLATOR:
                bench.cost(bench.compile(tool, source))
                total[tool] += bench.output(tool).stat().st_size
        kib = {tool: size / 1024 for tool, size in total.items()}
        results.rows.append(Row(f"Output size, {name} files, -O0", "KiB", kib, 1))

    stripped = bench.scratch / "libspry.so"
    run("strip", bench.build / "libspry.so", "-o", stripped)
    results.rows.append(Row("libspry.so, stripped", "MB", {SPRY: stripped.stat().st_size / 1e6}, 3))
