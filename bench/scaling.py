# SPDX-License-Identifier: GPL-2.0-or-later
"""Checks how Arcgrind's time and memory grow when one dimension of a program grows tenfold."""

from collections.abc import Sequence
from dataclasses import dataclass

from inputs import Inputs
from measure import Run, Usage, Valgrind
from report import Bound, at_most, print_header, print_row

# Each has a margin for noise.
LINEAR_TIME = at_most(12)
FLAT_TIME = at_most(1.5)
FLAT_MEMORY = at_most(1.1)

# Start-up varies by about this many seconds, so a smaller difference says nothing.
NOISE = 0.05

FOLLOW_BLOCKS = ["--collect-heap=yes", "--collect-data=yes"]
LIVE_BLOCKS = 10_000_000
BYTES_PER_BLOCK = at_most(64)


@dataclass(frozen=True)
class Check:
    title: str
    program: str
    arguments: str  # {} stands for the size
    size: int
    bound: Bound
    # Arguments for a run whose time is taken off, since start-up would hide a steep growth.
    # A check without them is about memory.
    idle_arguments: str | None = None
    options: Sequence[str] = ()
    optimisation: str = "-O2"


CHECKS = [
    Check("Memory by run length", "calls", "{}", 1_000_000, FLAT_MEMORY),
    Check("Memory by tail calls", "tail_calls", "{}", 2_000_000, FLAT_MEMORY),
    Check("Memory by abandoned fibers", "fibers", "{}", 10_000, FLAT_MEMORY),
    Check("Memory by freed blocks, with the heap and data", "blocks", "10000 {}", 100, FLAT_MEMORY,
          options=FOLLOW_BLOCKS),
    Check("Time by functions", "functions", "{} 0", 3000, LINEAR_TIME, "0 0", optimisation="-O0"),
    Check("Time of 20 million tail calls by operations in their loop", "long_loop", "{} 20000000",
          40, FLAT_TIME, "{} 1"),
    Check("Time by depth of different functions, with stacks", "deep_chain", "{}", 3000,
          LINEAR_TIME, "1", options=["--stacks=yes"], optimisation="-O0"),
    Check("Time by teams of four threads", "threads", "{} 1", 500, LINEAR_TIME, "1 1"),
    Check("The same, with a file for each thread", "threads", "{} 1", 250, LINEAR_TIME, "1 1",
          options=["--separate-threads=yes"]),
    Check("Time by dumps", "functions", "1 {}", 5000, LINEAR_TIME, "1 1", optimisation="-O0"),
    Check("Time of 10,000 dumps by functions that ran before", "functions", "{} 10000", 3000,
          FLAT_TIME, "{} 1", optimisation="-O0"),
]


def amount(check: Check, size: int, valgrind: Valgrind, inputs: Inputs) -> float:
    """Megabytes, or seconds beyond the idle run."""
    program = inputs.c_program(check.program, check.optimisation)

    def usage(arguments: str) -> Usage:
        run = Run("arcgrind", check.options, [program, *arguments.format(size).split()])
        return valgrind.best_of({"run": run}, at_least=3)["run"]

    busy = usage(check.arguments)
    if check.idle_arguments is None:
        return busy.megabytes
    return max(busy.seconds - usage(check.idle_arguments).seconds, NOISE)


def check_live_blocks(valgrind: Valgrind, inputs: Inputs) -> None:
    """The program's own memory is taken off, by a run that does not follow blocks."""
    command = [inputs.c_program("blocks"), str(LIVE_BLOCKS), "1"]
    usages = valgrind.best_of({"plain": Run("arcgrind", ["--cache-sim=yes"], command),
                               "following": Run("arcgrind", FOLLOW_BLOCKS, command)})
    each = (usages["following"].megabytes - usages["plain"].megabytes) * 2**20 / LIVE_BLOCKS
    print(f"\n- {BYTES_PER_BLOCK.verdict(each)}: Bytes for each of {LIVE_BLOCKS:,} live blocks: "
          f"{each:.0f} ({BYTES_PER_BLOCK})")


def run_checks(valgrind: Valgrind, inputs: Inputs) -> None:
    print_header(["Check", "Size", "At that size", "At ten times", "Growth", "Target"])
    for check in CHECKS:
        small = amount(check, check.size, valgrind, inputs)
        large = amount(check, 10 * check.size, valgrind, inputs)
        layout = "{:.0f} MB" if check.idle_arguments is None else "{:.2f} s"
        growth = large / small
        print_row([check.title, f"{check.size:,}", layout.format(small), layout.format(large),
                   f"{growth:.2f}", f"{check.bound.verdict(growth)} ({check.bound})"])
    check_live_blocks(valgrind, inputs)
