#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Measures the arcgrind command: `report` against callgrind_annotate, and merging many files."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

MEGABYTE = 1e6
REPEATS = 3
MERGE_COUNTS = (100, 1000)

MIN_SPEED_UP = 30
MAX_MEMORY_PER_FILE_BYTE = 2
MAX_MERGE_TIME_PER_FILE_GROWTH = 1.5
MAX_MERGE_MEMORY_GROWTH = 1.2


@dataclass(frozen=True, order=True)
class Usage:
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s | {self.peak_bytes / MEGABYTE:.1f} MB"


def measure_once(command: list[str]) -> Usage:
    """CPU time and peak memory. A child's peak starts at its parent's size, which for Python is
    more than some of these commands need, so GNU time is the parent that reports it."""
    with tempfile.NamedTemporaryFile("r") as peak:
        process = subprocess.Popen(["time", "--format=%M", f"--output={peak.name}", *command],
                                   stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"{command[0]} failed with status {process.returncode}")
        return Usage(usage.ru_utime + usage.ru_stime, int(peak.read()) * 1024)


def measure(command: list[str]) -> Usage:
    return min(measure_once(command) for _ in range(REPEATS))


def verdict(figure: str, is_met: bool, target: str) -> str:
    return f"- {figure} (target: {target}; {'met' if is_met else 'MISSED'})"


def compare_report(arcgrind: str, profile: Path) -> None:
    size = profile.stat().st_size
    ours = measure([arcgrind, "report", str(profile)])
    theirs = measure_once(["callgrind_annotate", "--auto=no", str(profile)])
    speed_up = theirs.seconds / ours.seconds
    memory = ours.peak_bytes / size
    print(f"| Reading {size / MEGABYTE:.1f} MB | CPU time | Peak memory |\n| --- | ---: | ---: |")
    print(f"| callgrind_annotate --auto=no | {theirs} |\n| arcgrind report | {ours} |\n")
    print(verdict(f"{speed_up:.0f} times as fast", speed_up >= MIN_SPEED_UP,
                  f"at least {MIN_SPEED_UP}"))
    print(verdict(f"{memory:.2f} times the file's size in memory",
                  memory <= MAX_MEMORY_PER_FILE_BYTE, f"at most {MAX_MEMORY_PER_FILE_BYTE}"))


def compare_merges(arcgrind: str, directory: Path) -> None:
    """The inputs are copies of a short process's profile, as a test suite leaves them."""
    files = [str(directory / f"profile.{i}") for i in range(max(MERGE_COUNTS))]
    subprocess.run([arcgrind, "run", "--no-report", "--dump-instr=yes", "-o", files[0], "true"],
                   check=True)
    for file in files[1:]:
        os.link(files[0], file)
    few, many = (measure([arcgrind, "merge", "-o", str(directory / "merged"), *files[:count]])
                 for count in MERGE_COUNTS)
    time_growth = many.seconds / few.seconds * MERGE_COUNTS[0] / MERGE_COUNTS[1]
    memory_growth = many.peak_bytes / few.peak_bytes
    print(f"\n| Merging files of {os.path.getsize(files[0]) / MEGABYTE:.2f} MB | CPU time "
          "| Peak memory |\n| --- | ---: | ---: |")
    print(f"| {MERGE_COUNTS[0]:,} files | {few} |\n| {MERGE_COUNTS[1]:,} files | {many} |\n")
    print(verdict(f"{time_growth:.2f} times the time for each file",
                  time_growth <= MAX_MERGE_TIME_PER_FILE_GROWTH,
                  f"at most {MAX_MERGE_TIME_PER_FILE_GROWTH}"))
    print(verdict(f"{memory_growth:.2f} times the memory", memory_growth <= MAX_MERGE_MEMORY_GROWTH,
                  f"at most {MAX_MERGE_MEMORY_GROWTH}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arcgrind", required=True, metavar="PATH", help="the command to measure")
    parser.add_argument("profile", type=Path, help="a large profile in one part")
    arguments = parser.parse_args()
    for program, package in (("time", "time"), ("callgrind_annotate", "valgrind")):
        if not shutil.which(program):
            sys.exit(f"this needs {program}, from the package {package}")
    compare_report(arguments.arcgrind, arguments.profile)
    with tempfile.TemporaryDirectory() as directory:
        compare_merges(arguments.arcgrind, Path(directory))


if __name__ == "__main__":
    main()
