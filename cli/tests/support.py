# SPDX-License-Identifier: GPL-2.0-or-later
"""What the command's tests share: a scratch directory, ways to run it, and a small profile."""

import fcntl
import json
import os
import pty
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import textwrap
import unittest
from pathlib import Path

import tap

ARCGRIND = os.environ["ARCGRIND"]
HERE = Path(__file__).resolve().parent
TIMEOUT = 120

# main calls parse, which has code inlined from util.h and calls memcpy, and the recursive fib.
PROFILE = """\
# callgrind format
version: 1
creator: callgrind-3.19.0
pid: 100
cmd:  ./demo input
part: 1

positions: line
events: Ir Dr
summary: 10000 1000

ob=(1) /build/demo
fl=(1) /src/demo.c
fn=(1) main
3 100 10
cfn=(2) parse(char const*)
calls=2 10
* 3900 900
+1 0
cfn=(3) fib
calls=1 20
* 6000 90

fn=(2)
11 2000 400
fi=(2) /src/util.h
5 900
fe=(1)
12 0
cob=(2) /lib/libc.so.6
cfi=(3) ???
cfn=(4) memcpy
calls=40 0
* 1000 500

fn=(3)
21 50 10
cfn=(5) fib'2
calls=2 -1
* 5950 80

fn=(5)
21 5950 80
cfn=(5)
calls=118 -1
* 30000 400

ob=(2)
fl=(3)
fn=(4)
0 1000 500

totals: 10000 1000
"""


def dedent(text):
    """The text as written in a test, less the indentation of its closing quotes."""
    return textwrap.dedent(text + "$")[:-1].removeprefix("\n")


def flat_profile(header="", **costs):
    return f"{header}events: Ir\n" + "".join(f"fn={f}\n1 {cost}\n" for f, cost in costs.items())


def stack_profile(stacks, events="Ir", header="", files=None):
    """A part with stacks and the graph that goes with them, from {"main;f": (calls, cost...)}.

    A path's callers come before it. The Nth path has its own cost and its calls on line N.
    """
    paths = {tuple(path.split(";")): figures for path, figures in stacks.items()}
    names = list(dict.fromkeys(path[-1] for path in paths))
    lines = {path: number for number, path in enumerate(paths, 1)}

    def total(top):
        below = (figures[1:] for path, figures in paths.items() if path[:len(top)] == top)
        return " ".join(str(sum(column)) for column in zip(*below))

    def named(prefix, path):
        level = "'2" * (path[-1] in path[:-1])
        return f"{prefix}fl={(files or {}).get(path[-1], 'a.c')}\n{prefix}fn={path[-1]}{level}\n"

    text = f"# callgrind format\ncreator: arcgrind-1\n# arcgrind-format=2\n{header}"
    text += f"events: {events}\n"
    for path, (calls, *costs) in paths.items():
        text += named("", path) + f"{lines[path]} {' '.join(map(str, costs))}\n"
        if len(path) > 1:
            text += named("", path[:-1]) + named("c", path)
            text += f"calls={calls} 1\n{lines[path[:-1]]} {total(path)}\n"
    text += "# stacks\n"
    text += "".join(f"# frame-fl={(files or {}).get(name, 'a.c')}\n# frame={name}\n"
                    for name in names)
    for path in sorted(paths):
        text += f"# node={len(path)} {names.index(path[-1]) + 1} "
        text += " ".join(map(str, paths[path])) + "\n"
    return text + f"totals: {total(())}\n"


def data_profile(header="", misses=600, line=12):
    """A part with misses by data. `misses` are those of move() on the field x."""
    return f"# arcgrind-format=2\n{header}" + dedent(f"""
        events: Ir D1mr D1mw DLmr DLmw
        fl=a.c
        fn=move
        1 5000 {misses} 0 10
        fn=main
        2 5000 400
        # data=64
        # data-fl=a.c
        # data-fn=move
        # data-fn=main
        # data-row=heap load
        # data-place={line} a.c
        # data-type=128 body
        # data-type-from=the pointer p
        # data-field=0 8 x
        # data-field=8 64 name
        # data-field=72 16 <b>
        # data-cost=0 1 6400 4800 0 {misses} 0 10
        # data-cost=72 2 0 0 0 300
        # data-row=variable table
        # data-place=3 a.c
        # data-cost=4096 2 0 0 0 100
        totals: 10000 {misses + 400} 0 10 0
        """)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.directory = Path(tempfile.mkdtemp(prefix="arcgrind-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.directory)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.directory)

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def execute(self, *argv, status=0, timeout=TIMEOUT, **options):
        result = subprocess.run(argv, capture_output=True, text=True, timeout=timeout, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def arcgrind(self, *arguments, **options):
        return self.execute(ARCGRIND, *arguments, **options)

    def output(self, *arguments, stderr="", **options):
        result = self.arcgrind(*arguments, **options)
        self.assertEqual(result.stderr, stderr)
        return result.stdout

    def expect(self, arguments, stdout, **options):
        self.assertEqual(self.output(*shlex.split(arguments), **options), dedent(stdout))

    def refuse(self, arguments, cause, **options):
        stdout = self.output(*shlex.split(arguments), stderr=f"arcgrind: {cause}\n", status=2,
                             **options)
        self.assertEqual(stdout, "")

    def json(self, command, *arguments, **options):
        return json.loads(self.output(command, "--json", *arguments, **options))

    def functions(self, *files, **options):
        """{name: (calls, self cost, inclusive cost)}, for the first event."""
        report = self.json("report", *files, **options)
        event = report["events"][0]
        return {f["name"]: (f["calls"], f["self"][event], f["inclusive"][event])
                for f in report["functions"]}

    def compile(self, name, *flags, compiler="CC"):
        """Asks for DWARF 4, since Valgrind 3.19 cannot read clang's DWARF 5."""
        source = HERE / "programs" / name
        self.execute(*shlex.split(os.environ.get(compiler, compiler)), "-gdwarf-4",
                     "-o", source.stem, source, *flags)
        return f"./{source.stem}"

    def on_terminal(self, *arguments, columns=80, feed=None, **variables):
        """All that a terminal receives. `feed` is called with the pipe to standard input."""
        master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        received = b""
        with subprocess.Popen([ARCGRIND, *arguments], stdin=subprocess.PIPE, stdout=slave,
                              stderr=slave, env=environment) as process:
            os.close(slave)
            if feed:
                feed(process.stdin)
            process.stdin.close()
            try:
                while chunk := os.read(master, 4096):
                    received += chunk
            except OSError:  # How Linux says that the other end has closed.
                pass
        os.close(master)
        self.assertEqual(process.returncode, 0, received)
        return received.decode().replace("\r\n", "\n")


def skip_all(reason):
    report = tap.Report()
    report.skipped("all", reason)
    report.finish()
    sys.exit()


def main(*required_programs):
    for program in required_programs:
        if not shutil.which(program):
            skip_all(f"there is no {program}")
    tap.main()
