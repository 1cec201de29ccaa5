# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs that mostly start up and read debug information. The targets are for CPU time."""

from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs, installed, output_of
from measure import BenchmarkError, Run, Usage, Valgrind
from report import at_most, print_header, print_row


@dataclass(frozen=True)
class Row:
    title: str
    command: list[str]
    starter: list[str]
    most_of_callgrinds_time: float
    least_runs: int


def describe(usage: Usage) -> str:
    return f"{usage.seconds:.3f} s ({usage.wall_seconds:.3f} s wall), {usage.megabytes:.0f} MB"


def warn_without_libc_dbg() -> None:
    try:
        output_of("dpkg-query", "--listfiles", "libc6-dbg")
    except (BenchmarkError, OSError):
        print("The targets assume the package libc6-dbg, which is not installed.\n")


def compare(arcgrind: Path, valgrind: Valgrind, inputs: Inputs, large: list[str] | None) -> None:
    run = [str(arcgrind), "run"]
    rust = [inputs.rust_program("words")]
    python = [installed("python3.11d", "python3.11-dbg"), "-S", "-c", "pass"]
    rows = [Row("`valgrind --tool=arcgrind true`", [installed("true", "coreutils")], [], 0.35, 10),
            Row("`arcgrind run`, a small Rust program", rust, run, 0.6, 5),
            Row("`arcgrind run python3.11d -S -c pass`", python, run, 0.6, 3)]
    if large:
        rows.append(Row(f"`arcgrind run {Path(large[0]).name}`", large, run, 1, 1))

    warn_without_libc_dbg()
    print_header(["Run", "callgrind", "arcgrind", "Time against Callgrind", "Target",
                  "With an empty cache", "Time against Callgrind"])
    for row in rows:
        usages = valgrind.best_of(
            {"callgrind": Run("callgrind", [], row.command),
             "later": Run("arcgrind", [], row.command, row.starter),
             "first": Run("arcgrind", [], row.command, row.starter, is_first=True)}, row.least_runs)
        callgrind, later, first = usages.values()
        ratio = later.seconds / callgrind.seconds
        bound = at_most(row.most_of_callgrinds_time)
        print_row([row.title, describe(callgrind), describe(later), f"{ratio:.2f}",
                   f"{bound}: {bound.verdict(ratio)}", describe(first),
                   f"{first.seconds / callgrind.seconds:.2f}"])
