# SPDX-License-Identifier: GPL-2.0-or-later
"""The option sets that are measured, the ratios that are reported, and their targets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from measure import NATIVE, Usage
from report import Bound, at_least, at_most

# Arcgrind without the mode's options: the yardstick for options that Callgrind lacks.
PLAIN = "plain"
THROUGH_VEX = "vex"  # Arcgrind with --direct=no
TOOLS = [NATIVE, "none", "callgrind", PLAIN, THROUGH_VEX, "arcgrind"]


@dataclass(frozen=True)
class Ratio:
    title: str
    numerator: str
    denominator: str | None  # None for the numerator's own figure
    of_memory: bool = False

    def can_be_had_from(self, tools: Sequence[str]) -> bool:
        return self.numerator in tools and self.denominator in (None, *tools)

    def value(self, usages: Mapping[str, Usage]) -> float:
        def figure(tool: str) -> float:
            return usages[tool].megabytes if self.of_memory else usages[tool].seconds
        return figure(self.numerator) / (figure(self.denominator) if self.denominator else 1)


SPEED = Ratio("Speed against Callgrind", "callgrind", "arcgrind")
OVER_NATIVE = Ratio("Time against native", "arcgrind", NATIVE)
OVER_NONE = Ratio("Time against none", "arcgrind", "none")
OVER_VEX = Ratio("Time against vex", "arcgrind", THROUGH_VEX)
OVER_PLAIN = Ratio("Time against plain", "arcgrind", PLAIN)
MEMORY = Ratio("Memory against Callgrind", "arcgrind", "callgrind", of_memory=True)
MEGABYTES = Ratio("Megabytes", "arcgrind", None, of_memory=True)
# The columns of a table.
RATIOS = [
    SPEED, OVER_NATIVE, OVER_NONE, OVER_VEX, OVER_PLAIN, MEMORY,
    Ratio("Memory against plain", "arcgrind", PLAIN, of_memory=True),
]


@dataclass(frozen=True)
class Target:
    ratio: Ratio
    bound: Bound
    scope: str = "standard"  # the name of a workload, or of a set of them
    holds_for_each: bool = False  # of a set's workloads, and not only for their mean


@dataclass(frozen=True)
class Mode:
    options: Sequence[str]  # {entry} stands for the workload's entry function
    targets: Sequence[Target] = ()
    tools: Sequence[str] = (NATIVE, "none", "callgrind", "arcgrind")
    plain_options: Sequence[str] = ()  # those of the options that the plain run has too


# The geometry is explicit because the two tools have different defaults.
CACHE = ["--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"]
RUN = ["--inline-frames=yes", "--stacks=yes"]  # what `arcgrind run` turns on
THREE_TIMES = [Target(SPEED, at_least(3))]
NEVER_SLOWER = [Target(SPEED, at_least(1), holds_for_each=True)]
ONLY_OURS = (PLAIN, "arcgrind")
WITH_VEX = (NATIVE, "none", "callgrind", THROUGH_VEX, "arcgrind")
NOISE = 1.05  # a ratio of times up to this is no loss

MODES = {
    "default": Mode([], [
        Target(SPEED, at_least(5)),
        Target(SPEED, at_least(3), holds_for_each=True),
        Target(SPEED, at_least(1), "true"),
        Target(OVER_NATIVE, at_most(2)),
        Target(OVER_NONE, at_most(0.42)),
        Target(OVER_NONE, at_most(0.4), "cc1plus"),
        Target(OVER_NONE, at_most(0.3), "cold"),
        Target(OVER_NONE, at_most(0.1), "matrices"),
        Target(OVER_VEX, at_most(NOISE), holds_for_each=True),
        Target(OVER_VEX, at_most(NOISE), "rounding"),
        Target(MEMORY, at_most(1)),
        Target(MEMORY, at_most(1), holds_for_each=True),
    ], WITH_VEX),
    "run": Mode(RUN, [
        Target(OVER_NONE, at_most(0.6)),
        Target(OVER_NONE, at_most(0.7), "cc1plus"),
        Target(MEGABYTES, at_most(450), "cc1plus"),
    ], (NATIVE, "none", THROUGH_VEX, "arcgrind")),
    "timeline": Mode([*RUN, "--timeline=yes", "--fair-sched=yes"], [
        Target(OVER_PLAIN, at_most(1.2), holds_for_each=True),
        Target(OVER_PLAIN, at_most(1.2), "threads"),
    ], ONLY_OURS, RUN),
    "cache": Mode(CACHE, [
        Target(SPEED, at_least(6)),
        Target(OVER_NONE, at_most(1.3)),
        Target(MEMORY, at_most(1), holds_for_each=True),
    ], WITH_VEX),
    "cache-branch": Mode([*CACHE, "--branch-sim=yes"], [
        Target(SPEED, at_least(4)),
        Target(OVER_NONE, at_most(1.8)),
    ]),
    "jumps": Mode(["--collect-jumps=yes"], THREE_TIMES),
    "instr": Mode(["--dump-instr=yes"], THREE_TIMES),
    "threads": Mode(["--separate-threads=yes"], THREE_TIMES),
    "callers": Mode(["--separate-callers=3"], THREE_TIMES),
    "toggle": Mode(["--toggle-collect={entry}"], THREE_TIMES),
    "stacks": Mode(["--stacks-out-file=stacks"], [Target(OVER_PLAIN, at_most(1.3))], ONLY_OURS),
    "tree": Mode(["--stacks=yes"], [], ONLY_OURS),
    "alloc": Mode(["--collect-alloc=yes"], [Target(OVER_PLAIN, at_most(1.2))], ONLY_OURS),
    "heap": Mode(["--collect-heap=yes"], [Target(OVER_PLAIN, at_most(1.4), holds_for_each=True)],
                 ONLY_OURS),
    "data": Mode([*CACHE, "--collect-data=yes"],
                 [Target(OVER_PLAIN, at_most(1.4), holds_for_each=True)], ONLY_OURS, CACHE),
    "inline": Mode(["--inline-frames=yes"], [], ONLY_OURS),
    "off": Mode(["--instr-atstart=no"], [Target(OVER_NONE, at_most(NOISE))], ("none", "arcgrind")),
    "wb": Mode([*CACHE, "--simulate-wb=yes"], NEVER_SLOWER),
    "hwpref": Mode([*CACHE, "--simulate-hwpref=yes"], NEVER_SLOWER),
    "cacheuse": Mode([*CACHE, "--cacheuse=yes"], NEVER_SLOWER),
}
