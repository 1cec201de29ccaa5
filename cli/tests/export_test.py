# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind export, byte by byte. gprof_test.py and graphviz_test.py try the real consumers."""

import struct
from pathlib import Path

from support import PROFILE, Case, main

# f ends at 0x1004, in the bin that g starts in. h was inlined into g.
ADDRESSES = f"""\
cmd: ./demo
positions: instr
events: Ir
ob=/build/demo
fn=f
0x1000 700000
cfn=g
calls={2**32 + 4} 0x1005
0x1001 1000
cob=libc
cfn=puts
calls=1 0x50
0x1001 298700
0x1004 300
fn=g
0x1005 960
cfn=h
calls=1 0x1006
0x1006 40
fn=h
0x1006 40
ob=libc
fn=puts
0x50 298700
"""


class Export(Case):
    def test_dot(self):
        self.write("p", PROFILE)
        self.expect("export --format=dot --threshold=20% -o - p", r"""
            digraph profile {
              label="10,000 Ir";
              fontname="sans-serif";
              node [shape=box, style=filled, fontname="sans-serif"];
              edge [fontname="sans-serif"];
              f1 [label="main\ndemo.c\n100.0% (self 1.0%)",
                  tooltip="main", fillcolor="0.07 0.06 1"];
              f2 [label="fib\ndemo.c\n60.0% (self 60.0%)",
                  tooltip="fib", fillcolor="0.07 0.50 1"];
              f3 [label="parse(char const*)\ndemo.c\n39.0% (self 29.0%)",
                  tooltip="parse(char const*)", fillcolor="0.07 0.27 1"];
              f1 -> f3 [label="39.0%\n2x", penwidth=2.6];
              f1 -> f2 [label="60.0%\n1x", penwidth=3.4];
              f2 -> f2 [label="120x", style=dashed];
            }
            """)

    def test_gmon_scales_costs_and_splits_counts(self):
        self.write("p", ADDRESSES)
        self.output("export", "--format=gmon", "-o", "gmon.out", "p", stderr=(
            "arcgrind: wrote the 70.1% of Ir that is in /build/demo; one of gprof's seconds is "
            "100 Ir\n"))
        self.assertEqual(
            Path("gmon.out").read_bytes(),
            struct.pack("=4sI12x", b"gmon", 1)
            + struct.pack("=BQQII15sc4H", 0, 0x1000, 0x1008, 4, 1, b"1e2 Ir", b"I", 7000, 3, 10, 0)
            + struct.pack("=BQQI", 1, 0x1001, 0x1005, 2**32 - 1)
            + struct.pack("=BQQI", 1, 0x1001, 0x1005, 5))

    def test_gmon_of_a_library(self):
        self.write("p", ADDRESSES)
        self.output("export", "--format=gmon", "--object=libc", "-o", "gmon.out", "p", stderr=(
            "arcgrind: wrote the 29.9% of Ir that is in libc; one of gprof's seconds is 10 Ir\n"))

    def test_refusals(self):
        self.write("p", PROFILE)
        self.write("q", ADDRESSES)
        self.refuse("export --format=gmon -o out p",
                    "gmon.out needs the addresses of instructions; profile with --dump-instr=yes")
        self.refuse("export --format=gmon --object=z -o out q", "the profile has no object 'z'")
        self.refuse("export --format=dot -o ./p p", "writing ./p would overwrite the input p")
        self.refuse("export --format=dot --object=z -o out p",
                    "--object is for --format=gmon; see 'arcgrind export --help'")
        self.refuse("export -o out p",
                    "expected --format=gmon|dot|pprof|folded|trace-json; "
                    "see 'arcgrind export --help'")
        self.assertFalse(Path("out").exists())


main()
