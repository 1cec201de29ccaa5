# SPDX-License-Identifier: GPL-2.0-or-later
"""Markdown tables, printed a row at a time, and verdicts on targets."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Bound:
    limit: float
    is_minimum: bool

    def verdict(self, value: float) -> str:
        met = value >= self.limit if self.is_minimum else value <= self.limit
        return "met" if met else "MISSED"

    def __str__(self) -> str:
        return f"{'at least' if self.is_minimum else 'at most'} {self.limit:g}"


def at_least(limit: float) -> Bound:
    return Bound(limit, is_minimum=True)


def at_most(limit: float) -> Bound:
    return Bound(limit, is_minimum=False)


def print_heading(title: str) -> None:
    print(f"\n## {title}\n", flush=True)


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(titles: list[str]) -> None:
    print_row(titles)
    print_row(["---"] + ["---:"] * (len(titles) - 1))
