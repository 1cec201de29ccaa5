# SPDX-License-Identifier: GPL-2.0-or-later
"""Checks Arcgrind's profile of one scenario against Callgrind's and the program's own counts.

usage: compare.py ARCGRIND STEM, where STEM.arcgrind, STEM.callgrind and STEM.counts exist
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Function:
    calls: int = 0
    self_cost: int = 0
    inclusive: int = 0


def read_profile(arcgrind: str, path: str) -> dict[str, Function]:
    report = json.loads(subprocess.check_output([arcgrind, "report", "--json", path]))
    return {row["name"]: Function(row["calls"], row["self"]["Ir"], row["inclusive"]["Ir"])
            for row in report["functions"]}


def differences(arcgrind: str, stem: str) -> Iterator[str]:
    ours = read_profile(arcgrind, f"{stem}.arcgrind")
    theirs = read_profile(arcgrind, f"{stem}.callgrind")
    for line in Path(f"{stem}.counts").read_text().splitlines():
        name, calls = line.split()
        our, their = ours.get(name, Function()), theirs.get(name, Function())
        if our.calls != int(calls):
            yield f"{name}: {our.calls} calls, but the program counted {calls}"
        if our != their:
            yield f"{name}: {our}, but Callgrind has {their}"


if __name__ == "__main__":
    sys.exit("\n".join(differences(*sys.argv[1:])) or None)
