# SPDX-License-Identifier: GPL-2.0-or-later
"""Finds, builds and generates what the workloads need, and keeps it in a work directory."""

import os
import random
import shlex
import shutil
import string
import subprocess
from collections.abc import Callable
from pathlib import Path

from measure import BenchmarkError

PROGRAMS = Path(__file__).resolve().parent / "programs"
TEXT_BYTES = 1_500_000


def installed(program: str, package: str) -> str:
    """The system's own program: a wrapper earlier on PATH would be measured in its place."""
    path = shutil.which(program, path=os.defpath)
    if path is None:
        raise BenchmarkError(f"{program} is missing: install the package {package}")
    return path


def output_of(*command: str) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchmarkError(f"{shlex.join(command)} failed\n{result.stderr}")
    return result.stdout.strip()


def write_text(path: Path) -> None:
    """Words with the skewed frequencies of prose, the same on every machine."""
    generator = random.Random(1)
    words = ["".join(generator.choices(string.ascii_lowercase, k=generator.randint(2, 9)))
             for _ in range(5000)]
    with path.open("w") as text:
        while text.tell() < TEXT_BYTES:
            ranks = (int(len(words) ** generator.random()) - 1 for _ in range(12))
            print(*(words[rank] for rank in ranks), file=text)


class Inputs:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        directory.mkdir(parents=True, exist_ok=True)

    def text(self) -> str:
        return self._cached("text.txt", Path(__file__), write_text)

    def c_program(self, name: str, optimisation: str = "-O2") -> str:
        headers = shlex.split(output_of("pkg-config", "--cflags", "valgrind"))
        return self._compiled(name, "gcc", f"{name}.c", optimisation, "-g", "-pthread", *headers,
                              "-lm")

    def plt_program(self) -> str:
        library = self._compiled("libsteps.so", "gcc", "steps.c", "-O2", "-g", "-shared", "-fPIC")
        return self._compiled("plt_calls", "gcc", "plt_calls.c", "-O2", "-g", library)

    def rust_program(self, name: str) -> str:
        """Any rustc will do here, and rustup's is not on the system's own PATH."""
        source = PROGRAMS / f"{name}.rs"
        command = [shutil.which("rustc") or installed("rustc", "rustc"), "-O", "-g", str(source)]
        return self._cached(name, source, lambda path: output_of(*command, "-o", str(path)))

    def containers(self) -> str:
        return self._compiled("containers", "g++", "containers.cpp", "-O2", "-g")

    def matrices(self) -> str:
        eigen = shlex.split(output_of("pkg-config", "--cflags", "eigen3"))
        return self._compiled("matrices", "g++", "matrices.cpp", "-O2", "-g", "-march=haswell",
                              *eigen)

    def preprocessed_containers(self) -> str:
        return self._compiled("containers.ii", "g++", "containers.cpp", "-O2", "-E")

    def preprocessed_calls(self) -> str:
        return self._compiled("calls.i", "gcc", "calls.c", "-O2", "-E")

    def _compiled(self, name: str, compiler: str, source: str, *flags: str) -> str:
        command = [installed(compiler, compiler), str(PROGRAMS / source), *flags, "-o"]
        return self._cached(name, PROGRAMS / source, lambda path: output_of(*command, str(path)))

    def _cached(self, name: str, source: Path, make: Callable[[Path], object]) -> str:
        path = self.directory / name
        if not path.exists() or path.stat().st_mtime < source.stat().st_mtime:
            partial = self.directory / f"{name}.partial"
            make(partial)
            partial.replace(path)
        return str(path)
