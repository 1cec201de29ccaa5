#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Measures Arcgrind against Callgrind and --tool=none, and prints Markdown tables.

With no selection it runs everything, which can take an hour. A missed target is
reported, and does not change the exit status.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import scaling
import short_runs
from comparison import Comparison
from inputs import Inputs, output_of
from measure import BenchmarkError, Run, Valgrind
from modes import CACHE, MODES, TOOLS
from report import print_header, print_heading, print_row
from workloads import SETS, STANDARD, WORKLOADS

PARTS = ["compare", "short", "scaling", "command"]


def list_of(choices: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        for name in text.split(","):
            if name not in choices:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(choices)}")
        return text.split(",")
    return parse


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lib", type=Path, default=Path("build/libexec/arcgrind"), metavar="DIR",
                        help="the VALGRIND_LIB with all the tools (default: %(default)s)")
    parser.add_argument("--valgrind", default="valgrind", metavar="PATH", help="the launcher")
    parser.add_argument("--arcgrind", type=Path, metavar="PATH",
                        help="the arcgrind command (default: the one built with --lib)")
    parser.add_argument("--work", type=Path, metavar="DIR",
                        help="where to keep generated inputs (default: bench-work, beside libexec)")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="take the best of N")
    parser.add_argument("--large", type=shlex.split, metavar="COMMAND",
                        help="for the part 'short': a program with over 200 MB of debug "
                             "information, by its absolute path, and its arguments")
    for name, choices in [("parts", PARTS), ("modes", list(MODES)), ("tools", TOOLS),
                          ("workloads", [*SETS, *WORKLOADS])]:
        parser.add_argument(f"--{name}", type=list_of(choices), metavar="LIST",
                            help=f"some of {','.join(choices)}")
    arguments = parser.parse_args()
    if arguments.repeat < 1:
        parser.error("--repeat must be at least 1")
    if not any(arguments.lib.glob("arcgrind-*-linux")):
        parser.error(f"{arguments.lib} does not hold the tool: run make, or set --lib")
    return arguments


def compare_tools(arguments: argparse.Namespace, valgrind: Valgrind, inputs: Inputs) -> None:
    chosen = [workload for name in arguments.workloads or []
              for workload in SETS.get(name) or [WORKLOADS[name]]]
    for name in arguments.modes or MODES:
        mode = MODES[name]
        print_heading(" ".join([name, *(f"`{option}`" for option in mode.options)]))
        usual = list(WORKLOADS.values()) if name == "default" else STANDARD
        Comparison(mode, arguments.tools or TOOLS).run(valgrind, inputs, chosen or usual)


def measure_whole_run(arcgrind: Path, valgrind: Valgrind, inputs: Inputs) -> None:
    """The program, its profile, the report, and the page."""
    command, run = WORKLOADS["cc1plus"].command(inputs), [str(arcgrind), "run"]
    usages = valgrind.best_of({
        "--tool=none": Run("none", [], command),
        "arcgrind run": Run("arcgrind", [], command, run),
        "arcgrind run --html": Run("arcgrind", ["--html=page.html"], command, run)})
    print_header(["Run", "CPU time", "Peak memory", "Time against none"])
    for name, usage in usages.items():
        print_row([f"`{name}`", f"{usage.seconds:.2f} s", f"{usage.megabytes:.0f} MB",
                   f"{usage.seconds / usages['--tool=none'].seconds:.2f}"])
    print(flush=True)


def measure_command(arcgrind: Path, valgrind: Valgrind, inputs: Inputs) -> None:
    options = [*CACHE, "--dump-instr=yes", "--callgrind-out-file=profile"]
    with tempfile.TemporaryDirectory() as directory:
        run = Run("arcgrind", options, WORKLOADS["cc1plus"].command(inputs))
        valgrind.measure(run, Path(directory))
        subprocess.run([sys.executable, Path(__file__).with_name("command.py"),
                        "--arcgrind", arcgrind, Path(directory) / "profile"], check=True)


def run_parts(arguments: argparse.Namespace) -> None:
    lib = arguments.lib.resolve()
    build = lib.parent.parent
    launcher = shutil.which(arguments.valgrind)
    if launcher is None:
        raise BenchmarkError(f"cannot find {arguments.valgrind}: set --valgrind")
    work = (arguments.work or build / "bench-work").resolve()
    valgrind = Valgrind(str(Path(launcher).absolute()), lib, arguments.repeat, work / "cache")
    inputs = Inputs(work)
    arcgrind = (arguments.arcgrind or build / "cli" / "arcgrind").absolute()
    is_subset = arguments.modes or arguments.tools or arguments.workloads
    parts = arguments.parts or (["compare"] if is_subset else PARTS)

    version = output_of(valgrind.launcher, "--version")
    print(f"# CPU time and peak memory on {version}, best of {arguments.repeat}")
    if "compare" in parts:
        compare_tools(arguments, valgrind, inputs)
    if "short" in parts:
        print_heading("Short runs")
        short_runs.compare(arcgrind, valgrind, inputs, arguments.large)
    if "scaling" in parts:
        print_heading("Scaling")
        scaling.run_checks(valgrind, inputs)
    if "command" in parts:
        print_heading("The arcgrind command, on the profile of cc1plus")
        measure_whole_run(arcgrind, valgrind, inputs)
        measure_command(arcgrind, valgrind, inputs)


if __name__ == "__main__":
    try:
        run_parts(parse_arguments())
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench: {error}")
