# SPDX-License-Identifier: GPL-2.0-or-later
"""Files in the shapes that other profilers give them, also when they are killed."""

import gzip
import zlib

from support import Case, dedent, main

XDEBUG_HEADER = """\
version: 1
creator: xdebug 3.2.0 (PHP 8.2.7)
cmd: /app/job.php
part: 1
positions: line

events: Time_(10ns) Memory_(bytes)

"""

# Each piece with the self cost that it adds.
XDEBUG_RECORDS = [
    ("fl=(1) php:internal\nfn=(1) php::abs\n4 700 16\n", 700),
    ("\nfl=(2) /app/job.php\nfn=(2) {main}\n1 300 32\n", 300),
    ("cfl=(1)\ncfn=(1)\ncalls=1 0 0\n4 700 16\n\n", 0),
]
XDEBUG = XDEBUG_HEADER + "".join(text for text, _ in XDEBUG_RECORDS) + "summary: 1100 48\n\n"

STACKPROF = """\
version: 1
creator: stackprof
pid: 0
cmd: ruby
part: 1
desc: mode: cpu(1000)
positions: line
events: Instructions
summary: 100
fl=<cfunc>
fn=Array#sort

fl=/app/job.rb
fn=Object#work
2 30
cfl=<cfunc>
cfn=Array#sort
calls=70 1
0 70

totals: 100
"""


def incomplete(path, sign="the file ends within a record"):
    return f"arcgrind: {path}: warning: {sign}, so the profile is incomplete\n"


class Producers(Case):
    def test_cachegrind_gives_one_row_for_a_function(self):
        self.write("p", "desc: I1 cache: 32768 B\ncmd: ./a\nevents: Ir Dr \nfl=vector.h\nfn=main\n"
                        "9 2 .\nfl=a.c\nfn=main\n3 5 1\nsummary: 7 1\n")
        self.assertEqual(self.json("report", "p")["functions"], [
            {"name": "main", "file": "a.c", "object": "???", "calls": 0,
             "self": {"Ir": 7, "Dr": 1}, "inclusive": {"Ir": 7, "Dr": 1}}])
        self.output("merge", "-o", "merged", "p")
        self.assertEqual(self.json("report", "merged"), self.json("report", "p"))

    def test_xdebug(self):
        run = dedent("""
            ==== NEW PROFILING FILE ====
            version: 1
            creator: xdebug 2.7.2 (PHP 7.3.4)
            cmd: /srv/index.php
            part: 1
            positions: line

            events: Time_(10ns) Memory_(bytes)

            fl=(1) php:internal
            fn=(1) php::usleep
            4 70 -32

            fl=(2) /srv/index.php
            fn=(2) {main}

            summary: 110 64

            1 30 64
            cfl=(1)
            cfn=(1)
            calls=1 0 0
            4 70 -32
            """)
        self.write("p", run + run)
        self.assertEqual(self.json("report", "p")["totals"],
                         {"Time_(10ns)": 200, "Memory_(bytes)": 128})
        self.assertEqual(self.functions("p"),
                         {"php::usleep": (2, 140, 140), "{main}": (0, 60, 200)})

    def test_python_converter(self):
        self.write("p", "events: Ticks\nsummary: 31\nfi=~\nfn=<method 'read' of 'file' objects>\n"
                        "0  20\n\nfi=a.py\nfn=load a:3\n3 10\n"
                        "cfn=<method 'read' of 'file' objects>\ncfi=~\ncalls=2 0\n3 20\n")
        warning = "arcgrind: p: warning: 'summary:' says 31, but the cost lines add up to 30\n"
        self.assertEqual(self.functions("p", stderr=warning), {
            "<method 'read' of 'file' objects>": (2, 20, 20), "load a:3": (0, 10, 30)})

    def test_early_xdebug_gives_no_file_for_a_callee(self):
        profile = ("version: 0.9.6\ncmd: /a.php\npart: 1\n\nevents: Time\n\n"
                   "fl=php:internal\nfn=php::strlen\n2 15\n\n"
                   "fl=/o'hara.php\nfn=require::/o'hara.php\n1 5\n\n"
                   "fl=/a.php\nfn={main}\n\nsummary: 80\n\n0 60\n"
                   "cfn=require::/o'hara.php\ncalls=1 0 0\n1 5\n"
                   "cfn=php::strlen\ncalls=1 0 0\n2 15")
        self.output("merge", "-o", "merged", self.write("p", profile))
        for path in ("p", "merged"):
            self.assertEqual(self.places(path), [("{main}", "/a.php", 0, 80),
                                                 ("php::strlen", "php:internal", 1, 15),
                                                 ("require::/o'hara.php", "/o'hara.php", 1, 5)])

    def test_a_callee_with_namesakes_is_in_the_place_of_its_caller(self):
        namesakes = "events: Ir\nfl=a.c\nfn=f\n1 3\nfl=b.c\nfn=f\n1 2\n"
        call = "fn=main\n1 9\ncfn=f\ncalls=1 1\n1 2\n"
        self.assertEqual(self.places(self.write("p", namesakes + call)),
                         [("main", "b.c", 0, 11), ("f", "a.c", 0, 3), ("f", "b.c", 1, 2)])
        self.assertEqual(self.places(self.write("p", namesakes + "fl=c.c\n" + call))[1:],
                         [("f", "a.c", 0, 3), ("f", "b.c", 0, 2), ("f", "c.c", 1, 0)])

    def test_pprof(self):
        """It gives no object for a callee, numbers some, and has its own origin for targets."""
        self.write("p", """\
positions: instr line
events: cpu(ms)

ob=(1) /lib/libc.so.6
fl=(1) msort.c
fn=(1) qsort
0x9000 9 40

ob=(2) /app/prog
fl=(2) prog.c
fn=(2) main
0x100 7 0
cfl=(1)
cfn=(1)
calls=0 * 9
* * 30
cfl=(2)
cfn=(3) step [1/2]
calls=0 -36592 3
* * 5

ob=(2)
fl=(2)
fn=(4) step
+16 3 5
""")
        self.assertEqual(self.places("p"), [("qsort", "msort.c", 0, 40), ("step", "prog.c", 0, 5),
                                            ("main", "prog.c", 0, 35)])
        self.assertIn("cfn=(1)\ncalls=0 0x9000 +2\n", self.output("merge", "-o", "-", "p"))

    def test_stackprof_counts_samples_that_have_no_line(self):
        warning = "arcgrind: p: warning: 'totals:' says 100, but the cost lines add up to 30\n"
        self.assertEqual(self.functions(self.write("p", STACKPROF), stderr=warning),
                         {"Object#work": (0, 30, 30), "Array#sort": (70, 0, 0)})
        self.output("diff", "--fail-above=0%", "p", "p", stderr=2 * warning)

    def test_ruby_prof_leaves_files_empty(self):
        self.write("p", "events: wall_time\n\nfl=\nfn=Integer::+\n0 4\n\nfl=/job.rb\n"
                        "fn=Object::fib\n1 9\ncfl=\ncfn=Integer::+\ncalls=6 1\n1 4\n\n")
        self.assertEqual(self.places("p"),
                         [("Object::fib", "/job.rb", 0, 13), ("Integer::+", "???", 6, 4)])

    def test_yappi_names_everything_ahead_and_ends_without_a_newline(self):
        self.write("p", "version: 1\ncreator: yappi\npid: 7\ncmd:  job.py\npart: 1\n\n"
                        "events: Ticks\n\nfl=(0) job.py\nfl=(1) builtins\n\nfn=(0) work job.py:3\n"
                        "fn=(1) sorted builtins:0\n\nfl=(0)\nfn=(0)\n3 86\ncfl=(1)\ncfn=(1)\n"
                        "calls=7 0\n0 57\n\nfl=(1)\nfn=(1)\n0 57")
        self.assertEqual(self.places("p"), [("work job.py:3", "job.py", 0, 143),
                                            ("sorted builtins:0", "builtins", 7, 57)])
        self.output("diff", "--fail-above=0%", "p", "p")

    def test_yappi_calls_a_number_that_it_never_defines(self):
        self.write("p", "creator: yappi\nevents: Ticks\n\nfl=(0) job.py\nfn=(0) start job.py:3\n"
                        "3 86\ncfl=(13)\ncfn=(13)\ncalls=1 0\n0 3")
        warning = "arcgrind: p:7: warning: the name (13) was never defined\n"
        self.assertEqual(self.functions("p", stderr=warning),
                         {"start job.py:3": (0, 86, 86), "#13": (1, 0, 0)})

    def test_gperftools_counts_samples_as_calls(self):
        self.write("p", "events: Hits\n\nfl=(1) g.c\nfn=fib\n3 13\n\nfl=(1)\nfn=fib\ncfl=(1)\n"
                        "cfn=fib\ncalls=320 3\n3 320\n\nfl=(1)\nfn=(1) main\ncfl=(1)\ncfn=fib\n"
                        "calls=13 3\n5 13\n\n")
        self.assertEqual(self.functions("p"), {"fib": (333, 13, 13), "main": (0, 0, 13)})

    def places(self, path):
        report = self.json("report", path)
        return [(f["name"], f["file"], f["calls"], f["inclusive"][report["events"][0]])
                for f in report["functions"]]


class Killed(Case):
    def total(self, path, warning):
        return next(iter(self.json("report", path, stderr=warning)["totals"].values()))

    def expect_refusal_by_gate(self, path, warning):
        self.write("whole", XDEBUG)
        refusal = f"arcgrind: {path} is incomplete, so a gate cannot judge it\n"
        for files in (("whole", path), (path, "whole")):
            self.output("diff", "--fail-above=900%", *files, status=2, stderr=warning + refusal)

    def test_xdebug_killed_at_any_byte(self):
        done, cost = XDEBUG_HEADER, 0
        for record, own in XDEBUG_RECORDS:
            for length in range(1, len(record) + 1):
                rest = record[length:]
                with self.subTest(rest):
                    result = self.arcgrind("report", self.write("p", done + record[:length]))
                    self.assertRegex(result.stderr, "^arcgrind: p: warning: .* is incomplete\n$")
                    # Time is known once the memory after it has begun.
                    self.assertIn(f"Total:   {cost + own * (len(rest) <= 2):,} ", result.stdout)
            done, cost = done + record, cost + own

    def test_a_gate_refuses_it_however_it_ends(self):
        self.write("line", XDEBUG[:XDEBUG.index("cfn") + 5])
        self.expect_refusal_by_gate("line", incomplete("line"))
        self.write("record", XDEBUG[:XDEBUG.index("summary")])
        self.expect_refusal_by_gate("record", incomplete("record", "there is no 'summary:' line"))
        self.output("diff", "line", "whole", stderr=incomplete("line"))

    def test_merging_does_not_hide_it(self):
        self.write("p", XDEBUG[:XDEBUG.index("cfn") + 5])
        self.output("merge", "-o", "sum", self.write("whole", XDEBUG), "p", stderr=incomplete("p"))
        self.expect_refusal_by_gate(
            "sum", incomplete("sum", "it was merged from a file that ended early"))

    def test_compressed_output_that_stops(self):
        compressor = zlib.compressobj(wbits=31)
        self.write("p", compressor.compress(XDEBUG[:XDEBUG.index("300") + 2].encode())
                   + compressor.flush(zlib.Z_SYNC_FLUSH))
        self.assertEqual(self.total("p", incomplete("p")), 700)
        self.expect_refusal_by_gate("p", incomplete("p"))
        self.assertEqual(self.total(self.write("p", gzip.compress(XDEBUG.encode())), ""), 1000)

    def test_last_lines(self):
        cases = {
            STACKPROF[:STACKPROF.index("2 30") + 3]: (0, incomplete("p")),
            STACKPROF[:STACKPROF.index("cfl")]:
                (30, incomplete("p", "there is no 'totals:' line")),
            STACKPROF[:-3]: (30, incomplete("p")),
            XDEBUG.rstrip(): (1000, ""),
            "events: A\n1 5\n2 4": (9, incomplete("p")),
            "events: A\n1 5\ncfn=f\ncalls=1 2\n": (5, incomplete("p")),
            "events: A\nsummary: 9\n1 5\n2 4": (9, ""),
            "events: A\nsummary: 45\n1 5\n2 4": (5, incomplete("p")),
        }
        for content, (total, warning) in cases.items():
            with self.subTest(content):
                self.assertEqual(self.total(self.write("p", content), warning), total)


main()
