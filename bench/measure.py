# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs a command under a Valgrind tool and measures its time and peak memory, together with those
of the helper that reads debug information."""

import ctypes
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
NATIVE = "native"  # in the place of a tool: without Valgrind


class BenchmarkError(Exception):
    """Something that the benchmark needs is missing, or a run failed."""


@dataclass(frozen=True)
class Usage:
    seconds: float  # of CPU time
    megabytes: float  # the sum of the processes' peaks
    wall_seconds: float


@dataclass(frozen=True)
class Run:
    tool: str
    options: Sequence[str]
    command: Sequence[str]
    starter: Sequence[str] = ()  # what takes the place of valgrind and its --tool
    is_first: bool = False  # whether the helper starts with an empty cache


def wait_for_all(child: int, start: float) -> tuple[int, Usage]:
    """The child's exit status, and what it and the orphans that it leaves have used."""
    _, status, usage = os.wait4(child, 0)
    wall_seconds, usages = time.monotonic() - start, [usage]
    try:
        while True:
            usages.append(os.wait4(-1, 0)[2])
    except ChildProcessError:
        return os.waitstatus_to_exitcode(status), Usage(
            sum(each.ru_utime + each.ru_stime for each in usages),
            sum(each.ru_maxrss for each in usages) / 1024, wall_seconds)


@dataclass(frozen=True)
class Valgrind:
    """One launcher and one VALGRIND_LIB, so that every tool sees the same environment."""

    launcher: str
    lib: Path
    repeat: int
    cache: Path  # the XDG_CACHE_HOME of all but first runs

    def _cache_files(self) -> set[tuple[Path, int]]:
        return {(path, path.stat().st_ino) for path in self.cache.glob("arcgrind/*")}

    def measure(self, run: Run, directory: Path) -> Usage:
        """Runs in `directory`, which receives the profile. A run that had to add to the cache is
        made again, so that a figure does not depend on what was measured before it."""
        before = self._cache_files()
        usage = self._measure_once(run, directory)
        return usage if self._cache_files() == before else self._measure_once(run, directory)

    def _measure_once(self, run: Run, directory: Path) -> Usage:
        launch = [] if run.tool == NATIVE else [self.launcher, "-q", f"--tool={run.tool}"]
        command = [*(run.starter or launch), *run.options, *run.command]
        environment = {"PATH": os.defpath, "VALGRIND_LIB": str(self.lib), "PYTHONHASHSEED": "0",
                       "XDG_CACHE_HOME": str(directory if run.is_first else self.cache)}
        # The helper is nobody's child, so this process has to adopt it.
        if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1)) != 0:
            raise BenchmarkError("cannot adopt the helper, and so cannot measure it")
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            start = time.monotonic()
            process = subprocess.Popen(command, cwd=directory, env=environment, stderr=log,
                                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            process.returncode, usage = wait_for_all(process.pid, start)
            if process.returncode != 0:
                log.seek(0)
                raise BenchmarkError(
                    f"{shlex.join(command)} ended with status {process.returncode}\n{log.read()}")
        return usage

    def best_of(self, runs: Mapping[str, Run], at_least: int = 1) -> dict[str, Usage]:
        """The least that each run used. The runs take turns, so that drift hits them alike."""
        samples: dict[str, list[Usage]] = {name: [] for name in runs}
        for _ in range(max(self.repeat, at_least)):
            for name, run in runs.items():
                with tempfile.TemporaryDirectory() as directory:
                    samples[name].append(self.measure(run, Path(directory)))
        return {name: Usage(min(each.seconds for each in usages),
                            min(each.megabytes for each in usages),
                            min(each.wall_seconds for each in usages))
                for name, usages in samples.items()}
