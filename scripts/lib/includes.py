# SPDX-License-Identifier: GPL-2.0-or-later
"""Checks that includes point one way: down a program's layers, and never round in a circle.

A module is X.c with X.h. The arguments are the C files, relative to the top of the source tree,
which must be the working directory.
"""

import graphlib
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

COMMON = "the code that all programs may use"

# Each program's layers, from the top. A layer is a list of groups that may not include each other,
# and a group names its folders, with a final slash, and its single modules.
PROGRAMS = {
    "the tool": [
        ["main"],
        ["tool/control/"],
        ["tool/output/ dump"],
        ["tool/direct/"],
        ["tool/instrument/"],
        ["tool/runtime/ callstack"],
        ["tool/sim/"],
        ["tool/model/"],
        ["tool/symbols/"],
        ["tool/base/ tool/core/ global events costs"],
    ],
    "the command": [
        ["cli/main"],
        ["cli/commands/"],
        ["cli/html/", "cli/export/", "cli/launch/"],
        ["cli/reports/"],
        ["cli/text/"],
        ["cli/gate/"],
        ["cli/compare/"],
        ["cli/read/", "cli/source/"],
        ["cli/select/"],
        ["cli/model/"],
        ["cli/names/"],
        ["cli/base/"],
    ],
    "the reader of debug information": [["debuginfo/"]],
    COMMON: [["common/"]],
}

# The one header that two programs share. It includes nothing of either.
PROTOCOL = "debuginfo/protocol"

INCLUDE = re.compile(r'\s*#\s*include\s*"([^"]+)"')


class Place(NamedTuple):
    program: str
    depth: int
    group: str


class Include(NamedTuple):
    path: str
    line: int
    target: str


def module_of(path: str) -> str:
    return posixpath.splitext(path)[0]


def place_of(path: str) -> Place | None:
    for program, layers in PROGRAMS.items():
        for depth, groups in enumerate(layers):
            for group in groups:
                if any(path.startswith(name) if name.endswith("/") else module_of(path) == name
                       for name in group.split()):
                    return Place(program, depth, group)
    return None


def includes_of(path: str, sources: set[str]) -> Iterator[Include]:
    """The includes that name a file of ours, looked up in the compiler's order."""
    folders = (posixpath.dirname(path), path.partition("/")[0], "")
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            candidates = (posixpath.normpath(posixpath.join(f, match[1])) for f in folders)
            if target := next((c for c in candidates if c in sources), None):
                yield Include(path, number, target)


def objection_to(include: Include) -> str | None:
    own, other = place_of(include.path), place_of(include.target)
    if not own or not other or other.program == COMMON:
        return None
    if module_of(include.target) == PROTOCOL and own.program != "the command":
        return None
    if module_of(include.path) == PROTOCOL:
        return "which would come along into both programs"
    if own.program != other.program:
        return f"which belongs to {other.program}"
    if other.depth < own.depth:
        return "which is in a higher layer"
    if other.depth == own.depth and other.group != own.group:
        return "which is in a layer beside its own"
    return None


def cycles_among(includes: list[Include]) -> Iterator[list[str]]:
    """Cycles of modules, each ending with its first. Without them all, there would be none."""
    includers: dict[str, list[str]] = {}
    for user, used in sorted({(module_of(i.path), module_of(i.target)) for i in includes}):
        if user != used:
            includers.setdefault(used, []).append(user)
    while True:
        try:
            graphlib.TopologicalSorter(includers).prepare()
            return
        except graphlib.CycleError as error:
            cycle: list[str] = error.args[1]
            includers[cycle[1]].remove(cycle[0])
            yield cycle


def complaints(paths: list[str]) -> Iterator[str]:
    sources = set(paths)
    allowed = []
    for path in sorted(sources):
        if not place_of(path):
            yield f"{path}: is in no layer; see PROGRAMS in scripts/lib/includes.py"
        for include in includes_of(path, sources):
            if objection := objection_to(include):
                yield f"{path}:{include.line}: includes {include.target}, {objection}"
            else:
                allowed.append(include)
    for cycle in cycles_among(allowed):
        yield f"modules include each other: {' > '.join(cycle)}"


if __name__ == "__main__":
    sys.exit("\n".join(complaints(sys.argv[1:])) or None)
