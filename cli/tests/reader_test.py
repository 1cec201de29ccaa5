# SPDX-License-Identifier: GPL-2.0-or-later
"""The callgrind format as its producers write it, and files that must be refused."""

import gzip
import time

from support import PROFILE, Case, dedent, main


class Forms(Case):
    def test_encodings_of_one_profile_read_alike(self):
        expected = self.json("report", self.write("clean", PROFILE))
        forms = {
            "crlf": PROFILE.replace("\n", "\r\n"),
            "gzip": gzip.compress(PROFILE.encode()),
            "bom": "\ufeff" + PROFILE,
            "blank-lines": PROFILE.replace("\n", "\n\n"),
            "comments": PROFILE.replace("\n", "\n# note\n"),
            "blanks": PROFILE.replace("\n", " \t\n").replace("3 100 10", "3\t100  10"),
            "no-final-newline": PROFILE.rstrip(),
            "hexadecimal": PROFILE.replace("3 100 10", "0x3 0x64 0xA"),
            "unknown-key": PROFILE.replace("part: 1", "part: 1\nhost: one"),
            "cfl": PROFILE.replace("cfi=", "cfl="),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.json("report", self.write(name, content)), expected)
        self.assertEqual(self.json("report", "-", input=PROFILE), expected)

    def test_parts_share_aliases_and_may_reorder_events(self):
        self.write("p", PROFILE + "part: 2\nevents: Dr Ir\nob=(1)\nfl=(1)\nfn=(1)\n3 1 5\n"
                                  "totals: 1 5\n")
        self.assertEqual(self.json("report", "p")["totals"], {"Ir": 10005, "Dr": 1001})
        self.assertEqual(self.functions("p")["main"], (0, 105, 10005))

    def test_aliases_defined_ahead(self):
        self.write("p", "events: Ir\nfl=(1) a.c\nfl=(2) b.c\nfn=(1) f\nfn=(2) g\n"
                        "fl=(1)\nfn=(1)\n1 5\nfl=(2)\nfn=(2)\n1 4\n")
        self.assertEqual([(f["name"], f["file"]) for f in self.json("report", "p")["functions"]],
                         [("f", "a.c"), ("g", "b.c")])

    def test_contexts_defined_by_aliases(self):
        self.write("p", "events: Ir\nfn=(1) f\nfn=(2) main\nfn=(3) (1)'(2)\n1 5\n"
                        "fn=(4) (1)'2'(2)\n1 2\n")
        self.assertEqual(self.functions("p"), {"f": (0, 7, 7)})

    def test_undefined_alias_warns_once_and_keeps_its_cost(self):
        self.write("p", "events: Ir\nfn=(7)\n1 5\nfn=(8)\n1 4\n")
        warning = "arcgrind: p:2: warning: the name (7) was never defined\n"
        self.assertEqual(self.functions("p", stderr=warning), {"#7": (0, 5, 5), "#8": (0, 4, 4)})

    def test_counts_of_64_bits(self):
        self.write("p", f"events: Ir\nfn=f\n1 {2**64 - 1}\n")
        self.assertEqual(self.json("report", "p")["totals"], {"Ir": 2**64 - 1})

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

    def test_placeholder_beside_thread_files_is_skipped(self):
        self.write("p", "")
        self.write("p-01", PROFILE)
        self.assertEqual(self.json("report", "p", "p-01"), self.json("report", "p-01"))

    def test_progress_shows_on_a_terminal_after_a_second(self):
        def feed_slowly(pipe):
            for _ in range(2):
                pipe.write(b"events: Ir\n" + b"1 0\n" * 100_000)
                pipe.flush()
                time.sleep(1.1)

        self.assertRegex(self.on_terminal("report", "-", feed=feed_slowly),
                         r"^(Reading -: [\d,]+ bytes\r\x1b\[K)+Total:")


class Refusals(Case):
    def test_malformed_lines(self):
        cases = {
            "": "p: the file is empty",
            "hello there\n": "p:1: not a line of a callgrind profile: 'hello there'",
            "\x7fELF\0": "p:1: a NUL byte: this is not ASCII or UTF-8 text",
            "version: 1\n": "p:1: the file ends without an 'events:' line",
            "events: A\r1 2\r": "p:1: lines end in CR alone; convert them to LF or CRLF",
            "version: 2\n": "p:1: version '2' of the format is not supported",
            "fn=f\n": "p:1: not a callgrind profile: no 'events:' line so far",
            "events:\n": "p:1: 'events:' names no event",
            "events: A A\n": "p:1: the event A is listed twice",
            "events:" + "".join(f" E{i}" for i in range(129)): "p:1: more than 128 events",
            "pid: x\n": "p:1: expected a number, not 'x'",
            "positions: line instr\n":
                "p:1: positions are instr, bb and line, in that order, not 'line instr'",
            "events: A\n1 2x\n": "p:2: expected a count, not '2x'",
            "events: A\n1 -2\n": "p:2: expected a count, not '-2'",
            "events: A\n1 2 3\n": "p:2: more counts than 'events:' has events",
            "events: A\n-1 2\n": "p:2: a relative position goes below zero",
            f"events: A\n1 {2**64}\n": f"p:2: {2**64} needs more than 64 bits",
            f"events: A\n1 {2**63}\n1 {2**63}\n": "p:3: the total of A needs more than 64 bits",
            "events: A\nfn=(1 f\n": "p:2: expected (NUMBER), not '(1 f'",
            "events: A\nxy=\x1b\n": "p:2: unknown key 'xy='",
            "events: A\n\x1b[2J\n": "p:2: not a line of a callgrind profile: '\\x1b[2J'",
            "events: A\ncalls=1 2\n": "p:2: a call without a 'cfn=' line before it",
            "events: A\ncfn=f\ncalls=1\n": "p:3: the line ends where a position should be",
            "events: A\ncfn=f\ncalls=1 2\nfn=g\n": "p:4: expected a position, not 'fn=g'",
            "events: A\ncfn=f\ncalls=1 2\n": "p:3: the file is truncated within a call or a jump",
            "events: A\nsummary: 90\n1 2": "p:3: the file is truncated: it ends short of its "
                                           "'summary:'",
            "cmd: a\nevents: A\n1 2\n": "p:3: the file is truncated: it ends without 'summary:'",
            "events: A\n1 2\ntotals: 3\n":
                "p:3: the total of A is given as 3, but the cost lines add up to 2",
        }
        for content, cause in cases.items():
            with self.subTest(content):
                self.write("p", content)
                self.refuse("report p", cause)

    def test_a_profile_cut_after_any_line_is_refused(self):
        lines = PROFILE.splitlines(keepends=True)
        for count in range(1, len(lines)):
            self.write("p", "".join(lines[:count]))
            self.assertRegex(self.arcgrind("report", "p", status=2).stderr,
                             rf"^arcgrind: p:{count}: the file (is truncated|ends without)")

    def test_truncated_gzip(self):
        self.write("p", gzip.compress(PROFILE.encode())[:-4])
        self.refuse("report p", "p:54: the file is truncated: its gzip data ends early")

    def test_unreadable_paths(self):
        self.refuse("report missing", "missing: No such file or directory")
        self.refuse("report .", ".: Is a directory")

    def test_files_with_other_events(self):
        self.write("a", PROFILE)
        self.write("b", "events: Ir\n1 1\n")
        self.refuse("report a b", "b:1: the events are 'Ir', but a has 'Ir Dr'")

    def test_limits(self):
        self.write("long", gzip.compress(b"x" * (64 << 20), 1))
        self.refuse("report long", "long:1: the line is longer than 64 MiB")
        self.write("doubling", "events: A\nfn=(1) ab\n" + "fn=(1) (1)(1)\n" * 60)
        self.refuse("report doubling", "doubling:22: the name expands to more than 1024 KiB")


main()
