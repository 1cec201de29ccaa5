# SPDX-License-Identifier: GPL-2.0-or-later
"""The base of tests that need more than one run of one program."""

import shutil
import subprocess
import sys
import unittest
from collections import namedtuple
from pathlib import Path

from graph import DEFAULT_FILES, Graph, load
from harness import SKIP, TIME_LIMIT_S, VALGRIND, WORK, fresh_directory

Run = namedtuple("Run", "status stdout stderr")


def valgrind(*arguments, tool="arcgrind"):
    return [VALGRIND, "--command-line-only=yes", f"--tool={tool}", *map(str, arguments)]


def companion(name):
    """A program that was installed with this Valgrind."""
    return Path(VALGRIND).with_name(name)


def needs(*programs):
    missing = [str(program) for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"there is no {', '.join(missing)}")


class Scenario(unittest.TestCase):
    """Each test has an empty directory, in which its commands run."""

    maxDiff = None

    def setUp(self):
        name = Path(sys.argv[0]).stem
        self.directory = fresh_directory(WORK / "scenarios" / name / self._testMethodName)

    def execute(self, command, **options):
        done = subprocess.run(command, cwd=self.directory, errors="replace",
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=TIME_LIMIT_S,
                              **options)
        return Run(done.returncode, done.stdout, done.stderr)

    def succeed(self, command, **options):
        run = self.execute(command, **options)
        self.assertEqual(run.status, 0, f"{command}\n{run.stdout[-2000:]}{run.stderr}")
        return run

    def build(self, source, *flags):
        run = self.execute(["build", source, *flags])
        if run.status == 1:
            self.skipTest(run.stderr)
        self.assertEqual(run.status, 0, run.stderr)

    def profile(self, *arguments, tool="arcgrind"):
        return self.succeed(valgrind(*arguments, tool=tool))

    def parts(self, pattern=DEFAULT_FILES):
        return load(pattern, self.directory)

    def graph(self, pattern=DEFAULT_FILES):
        return Graph(self.parts(pattern))

    def files(self, pattern="*"):
        return sorted(path.name for path in self.directory.glob(pattern))


def main():
    """Runs the script's tests, and ends with the status that automake expects."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIP if len(result.skipped) >= result.testsRun else 0)
