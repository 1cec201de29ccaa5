# SPDX-License-Identifier: GPL-2.0-or-later
"""Reads folded stacks."""

import re
from collections import Counter

from callgrind_file import Malformed


def read_stacks(path):
    """The cost of each stack, which is a tuple of names."""
    stacks = Counter()
    for line in path.read_text(errors="replace").splitlines():
        if not (match := re.fullmatch(r"([^;]+(?:;[^;]+)*) ([1-9]\d*)", line)):
            raise Malformed(f"{path}: not a stack and a cost: {line[:200]!r}")
        stacks[tuple(match[1].split(";"))] += int(match[2])
    return stacks
