#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Measures the arcgrind command: against callgrind_annotate, on a huge profile, on many files."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from large_profile import LargeProfile, name_of

MEGABYTE = 1e6
REPEATS = 3
MERGE_COUNTS = (100, 1000)
TREND_COUNTS = (100, 1000)
TREND_FUNCTIONS = 2000
FUNCTION_COUNTS = (31_000, 310_000)  # The second makes about 180 MB.

MIN_SPEED_UP = 30
MAX_MEMORY_PER_FILE_BYTE = 2
MAX_TIME_PER_BYTE_GROWTH = 2  # Large tables miss the caches. Quadratic time would give 10.
MAX_MEMORY_PER_BYTE_GROWTH = 1.2
MAX_MERGE_TIME_PER_FILE_GROWTH = 1.5
MAX_MERGE_MEMORY_GROWTH = 1.2
MAX_TREND_MEMORY_GROWTH = 1.2


@dataclass(frozen=True, order=True)
class Usage:
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s | {self.peak_bytes / MEGABYTE:.1f} MB"


def measure_once(command: list[str]) -> Usage:
    """CPU time and peak memory. A child's peak starts at its parent's size, which for Python is
    more than some of these commands need, so GNU time is the parent that reports it."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.NamedTemporaryFile("r") as messages:
        process = subprocess.Popen(["time", "--format=%M", f"--output={peak.name}", *command],
                                   stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"{command[0]} failed with status {process.returncode}\n"
                     + Path(messages.name).read_text())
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


def compare_sizes(arcgrind: str, directory: Path) -> None:
    small, large = profiles = [directory / f"large.{count}" for count in FUNCTION_COUNTS]
    for count, profile in zip(FUNCTION_COUNTS, profiles):
        LargeProfile(count).write(profile)
    growth = large.stat().st_size / small.stat().st_size
    print("\n| Command | " + " | ".join(
        f"{profile.stat().st_size / MEGABYTE:.0f} MB, {count:,} functions | Peak memory"
        for count, profile in zip(FUNCTION_COUNTS, profiles)) + " |\n| ---" + " | ---:" * 4 + " |")
    verdicts = []
    for command, *options in (["report"], ["paths", "-f", name_of(1000)], ["merge", "-o", "-"],
                              ["html", "-o", "-"]):
        less, more = (measure([arcgrind, command, *options, str(profile)]) for profile in profiles)
        print(f"| {command} | {less} | {more} |", flush=True)
        time = more.seconds / less.seconds / growth
        memory = more.peak_bytes / less.peak_bytes / growth
        verdicts.append(verdict(
            f"{command}: {time:.2f} times the time and {memory:.2f} times the memory for each byte",
            time <= MAX_TIME_PER_BYTE_GROWTH and memory <= MAX_MEMORY_PER_BYTE_GROWTH,
            f"at most {MAX_TIME_PER_BYTE_GROWTH} and {MAX_MEMORY_PER_BYTE_GROWTH}"))
    print("", *verdicts, sep="\n")


def compare_merges(arcgrind: str, directory: Path) -> None:
    """The inputs are copies of a short process's profile, as a test suite leaves them."""
    files = [str(directory / f"profile.{i}") for i in range(max(MERGE_COUNTS))]
    subprocess.run([arcgrind, "run", "--no-report", "--dump-instr=yes", "-o", files[0], "true"],
                   check=True)
    # A part of a run counts only once, so each copy has to name a run of its own.
    before, run, after = re.split(rb"(?<=, run )(\d+)", Path(files[0]).read_bytes(), maxsplit=1)
    for number, file in enumerate(files):
        Path(file).write_bytes(b"%b%d%b" % (before, int(run) + number, after))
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


def compare_trends(arcgrind: str, directory: Path) -> None:
    profile = directory / "revision"
    LargeProfile(TREND_FUNCTIONS).write(profile)
    few, many = (measure_once([arcgrind, "trend", *[str(profile)] * count])
                 for count in TREND_COUNTS)
    growth = many.peak_bytes / few.peak_bytes
    print(f"\n| A trend of profiles of {profile.stat().st_size / MEGABYTE:.2f} MB | CPU time "
          "| Peak memory |\n| --- | ---: | ---: |")
    print(f"| {TREND_COUNTS[0]:,} files | {few} |\n| {TREND_COUNTS[1]:,} files | {many} |\n")
    print(verdict(f"{growth:.2f} times the memory", growth <= MAX_TREND_MEMORY_GROWTH,
                  f"at most {MAX_TREND_MEMORY_GROWTH}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arcgrind", required=True, metavar="PATH", help="the command to measure")
    parser.add_argument("profile", type=Path, nargs="?",
                        help="a large profile in one part, for callgrind_annotate to read too")
    arguments = parser.parse_args()
    for program, package in (("time", "time"), ("callgrind_annotate", "valgrind")):
        if not shutil.which(program):
            sys.exit(f"this needs {program}, from the package {package}")
    if arguments.profile:
        compare_report(arguments.arcgrind, arguments.profile)
    with tempfile.TemporaryDirectory() as directory:
        compare_sizes(arguments.arcgrind, Path(directory))
        compare_merges(arguments.arcgrind, Path(directory))
        compare_trends(arguments.arcgrind, Path(directory))


if __name__ == "__main__":
    main()
