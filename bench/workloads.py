# SPDX-License-Identifier: GPL-2.0-or-later
"""The programs that the tools are compared on."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from inputs import PROGRAMS, Inputs, installed, output_of


@dataclass(frozen=True)
class Workload:
    name: str
    command: Callable[[Inputs], list[str]]
    entry: str = "main"  # for --toggle-collect: it holds the work, and is named even if stripped
    least_runs: int = 1


def sqlite(_: Inputs) -> list[str]:
    return [installed("sqlite3", "sqlite3"), ":memory:", f".read '{PROGRAMS / 'orders.sql'}'"]


def lua(_: Inputs) -> list[str]:
    return [installed("lua5.4", "lua5.4"), str(PROGRAMS / "trees.lua")]


def python(_: Inputs) -> list[str]:
    return [installed("python3", "python3"), "-S", str(PROGRAMS / "records.py")]


def xz(inputs: Inputs) -> list[str]:
    return [installed("xz", "xz-utils"), "-6", "-T1", "-c", inputs.text()]


def cc1plus(inputs: Inputs) -> list[str]:
    compiler = output_of(installed("g++", "g++"), "-print-prog-name=cc1plus")
    source = inputs.preprocessed_containers()
    return [compiler, "-quiet", "-O2", "-fpreprocessed", source, "-o", os.devnull]


def python_imports(_: Inputs) -> list[str]:
    return [installed("python3", "python3"), "-S", "-c", "import json, re, decimal"]


def cc1(inputs: Inputs) -> list[str]:
    compiler = output_of(installed("gcc", "gcc"), "-print-prog-name=cc1")
    source = inputs.preprocessed_calls()
    return [compiler, "-quiet", "-O2", "-fpreprocessed", source, "-o", os.devnull]


# Each takes about a second or more under --tool=none, so that start-up hides nothing.
STANDARD = [
    Workload("sqlite", sqlite, entry="sqlite3_step"),
    Workload("lua", lua, entry="__libc_start_main*"),
    Workload("python", python, entry="Py_BytesMain"),
    Workload("xz", xz, entry="lzma_code"),
    Workload("stl", lambda inputs: [inputs.containers()]),
    Workload("cc1plus", cc1plus),
]

# Large programs that run briefly, so that most of their code runs only a few times.
COLD = [
    Workload("imports", python_imports, entry="Py_BytesMain", least_runs=3),
    Workload("gdb", lambda _: [installed("gdb", "gdb"), "--version"],
             entry="__libc_start_main*", least_runs=3),
    Workload("cc1", cc1, least_runs=3),
]

# Each stresses one thing, so they stay out of the means.
EXTRA = [
    Workload("matrices", lambda inputs: [inputs.matrices()]),
    Workload("calls", lambda inputs: [inputs.c_program("calls"), "5000000"]),
    Workload("plt", lambda inputs: [inputs.plt_program(), "30000000"]),
    Workload("rounding", lambda inputs: [inputs.c_program("rounding"), "200000000"]),
    Workload("x87", lambda inputs: [inputs.c_program("long_double"), "500000"]),
    Workload("threads", lambda inputs: [inputs.c_program("threads"), "4", "1000"], entry="work"),
    Workload("dumps", lambda inputs: [inputs.c_program("functions", "-O0"), "3000", "2000"]),
    Workload("true", lambda _: [installed("true", "coreutils")], least_runs=10),
]

WORKLOADS = {workload.name: workload for workload in STANDARD + COLD + EXTRA}
# The sets that have means. A set's name selects all its workloads.
SETS = {"standard": STANDARD, "cold": COLD}
