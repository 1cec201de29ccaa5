# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs a command under a Valgrind tool and measures its CPU time and peak memory."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


class BenchmarkError(Exception):
    """Something that the benchmark needs is missing, or a run failed."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Run:
    tool: str
    options: Sequence[str]
    command: Sequence[str]


@dataclass(frozen=True)
class Valgrind:
    """One launcher and one VALGRIND_LIB, so that every tool sees the same environment."""

    launcher: str
    lib: Path
    repeat: int

    def measure(self, run: Run, directory: Path) -> Usage:
        """Runs once in `directory`, which receives the profile."""
        command = [self.launcher, "-q", f"--tool={run.tool}", *run.options, *run.command]
        environment = {"PATH": os.defpath, "VALGRIND_LIB": str(self.lib), "PYTHONHASHSEED": "0"}
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            process = subprocess.Popen(command, cwd=directory, env=environment, stderr=log,
                                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                log.seek(0)
                raise BenchmarkError(
                    f"{shlex.join(command)} ended with status {process.returncode}\n{log.read()}")
        return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def best_of(self, runs: Mapping[str, Run], at_least: int = 1) -> dict[str, Usage]:
        """The least that each run used. The runs take turns, so that drift hits them alike."""
        samples: dict[str, list[Usage]] = {name: [] for name in runs}
        for _ in range(max(self.repeat, at_least)):
            for name, run in runs.items():
                with tempfile.TemporaryDirectory() as directory:
                    samples[name].append(self.measure(run, Path(directory)))
        return {name: Usage(min(each.seconds for each in usages),
                            min(each.megabytes for each in usages))
                for name, usages in samples.items()}
