# SPDX-License-Identifier: GPL-2.0-or-later
"""Checks Arcgrind's profile of one scenario against Callgrind's and the program's own counts.

usage: compare.py ARCGRIND STEM, where STEM.arcgrind, STEM.callgrind and STEM.counts exist
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

# On arm64 Callgrind closes some calls late, and so charges these functions for their callers'
# work. Their inclusive cost is checked against that of their only callee instead.
ONLY_CALLEE = {"branch": "leaf", "recurse": "leaf", "descend": "escape"}
# Callgrind also counts what runs after the longjmp as this function's own.
LEFT_BY_LONGJMP = "descend"
# Callgrind takes these tail calls for a recursion. When the chain comes back to ping, that resumes,
# so each function includes the self cost of these.
TAIL_CHAIN = {"ping": ("ping", "pong"), "pong": ("pong",)}


@dataclass(frozen=True)
class Function:
    calls: int = 0
    self_cost: int = 0
    inclusive: int = 0
    file: str | None = None


def read_profile(arcgrind: str, path: str) -> dict[str, Function]:
    report = json.loads(subprocess.check_output([arcgrind, "report", "--json", path]))
    return {row["name"]: Function(row["calls"], row["self"]["Ir"], row["inclusive"]["Ir"],
                                  row["file"])
            for row in report["functions"]}


def expectation(name: str, ours: dict[str, Function], theirs: dict[str, Function]) -> Function:
    expected = theirs.get(name, Function())
    if expected.calls > 0 and name in ONLY_CALLEE:
        own = ours[name].self_cost if name == LEFT_BY_LONGJMP else expected.self_cost
        return replace(expected, self_cost=own, inclusive=own + theirs[ONLY_CALLEE[name]].inclusive)
    if expected.calls > 0 and name in TAIL_CHAIN:
        return replace(expected, inclusive=sum(theirs[each].self_cost for each in TAIL_CHAIN[name]))
    return expected


def differences(arcgrind: str, stem: str) -> Iterator[str]:
    ours = read_profile(arcgrind, f"{stem}.arcgrind")
    theirs = read_profile(arcgrind, f"{stem}.callgrind")
    for line in Path(f"{stem}.counts").read_text().splitlines():
        name, calls = line.split()
        found = ours.get(name, Function())
        if found.calls != int(calls):
            yield f"{name}: {found.calls} calls, but the program counted {calls}"
        elif found != (expected := expectation(name, ours, theirs)):
            yield f"{name}: {found}, but Callgrind's profile implies {expected}"


if __name__ == "__main__":
    sys.exit("\n".join(differences(*sys.argv[1:])) or None)
