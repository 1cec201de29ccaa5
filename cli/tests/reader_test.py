# SPDX-License-Identifier: GPL-2.0-or-later
"""The forms that the callgrind format allows, and files that must be refused."""

import gzip
import time

from support import PROFILE, Case, main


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

    def test_names_that_start_like_an_alias(self):
        self.write("p", "events: Ir\nfn=(1) f\n1 1\nfn=(2) (1) odd\n1 2\nfn=(3) (1)\n1 3\n"
                        "fn=(1 + 2)\n1 4\nfl=(1) (1) a.c\nfn=(4) (1)(1)\n1 5\n")
        expected = {"f": (0, 1, 1), "(1) odd": (0, 2, 2), "(1)": (0, 3, 3), "(1 + 2)": (0, 4, 4),
                    "(1)(1)": (0, 5, 5)}
        self.assertEqual(self.functions("p"), expected)
        self.output("merge", "-o", "merged", "p")
        self.assertEqual(self.functions("merged"), expected)

    def test_names_may_hold_any_byte(self):
        names = [b"a%cb" % byte for byte in range(256) if byte != ord("\n")]
        self.write("p", b"creator: yappi\nevents: Ir\n" + b"".join(
            b"fl=%s\nfn=%s\n1 1\n" % (name, name) for name in names))
        self.output("merge", "-o", "merged", "p")
        for path in ("p", "merged"):
            found = [f["name"] for f in self.json("report", path)["functions"]]
            self.assertCountEqual(found, [name.replace(b"\0", b"\\x00").decode(errors="replace")
                                          for name in names])

    def test_a_jump_has_no_cost_and_needs_no_line_after_it(self):
        self.write("p", "events: Ir\nfn=f\n1 5\njump=3 4\n+1 7\njcnd=1/2 9\njump=2 8\n+1\n"
                        "+1 1\njump=1 1\nfn=g\n1 2\njump=6 2\n")
        self.assertEqual(self.functions("p"), {"f": (0, 13, 13), "g": (0, 2, 2)})
        self.assertIn("fn=(1) f\n1 5\n+1 7\njump=3 +2\n*\njcnd=1/2 +7\n*\njump=2 +6\n+1\n"
                      "+1 1\njump=1 -3\n*\n", self.output("merge", "-o", "-", "p"))

    def test_undefined_alias_warns_once_and_keeps_its_cost(self):
        self.write("p", "events: Ir\nfn=(7)\n1 5\nfn=(8)\n1 4\n")
        warning = "arcgrind: p:2: warning: the name (7) was never defined\n"
        self.assertEqual(self.functions("p", stderr=warning), {"#7": (0, 5, 5), "#8": (0, 4, 4)})

    def test_counts_of_64_bits(self):
        self.write("p", f"events: Ir\nfn=f\n1 {2**64 - 1}\n")
        self.assertEqual(self.json("report", "p")["totals"], {"Ir": 2**64 - 1})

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
            "events: A\nxy=\x1b\n": "p:2: unknown key 'xy='",
            "events: A\n\x1b[2J\n": "p:2: not a line of a callgrind profile: '\\x1b[2J'",
            "events: A\ncalls=1 2\n": "p:2: a call without a 'cfn=' line before it",
            "events: A\ncfn=f\ncalls=1\n": "p:3: the line ends where a position should be",
            "events: A\ncfn=f\ncalls=1 2\nfn=g\n": "p:4: expected a position, not 'fn=g'",
            "creator: arcgrind\nevents: A\ncfn=f\ncalls=1 2\n":
                "p:4: the file is truncated within a call",
            "events: A\n1 2\0\0\n": "p:2: expected a count, not '2\\x00\\x00'",
            "cmd: a\nevents: A\n1 2\n": "p:3: the file is truncated: it ends without 'summary:'",
            "events: A\n1 2\ntotals: 1\n":
                "p:3: the total of A is given as 1, but the cost lines add up to 2",
            "creator: callgrind-3.19.0\nevents: A\n1 2\ntotals: 3\n":
                "p:4: the total of A is given as 3, but the cost lines add up to 2",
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
        self.write("doubling", "events: A\nfn=(1) ab\n" + "fn=(1) (1)'(1)\n" * 60)
        self.refuse("report doubling", "doubling:21: the name expands to more than 1024 KiB")

    def test_totals_may_stand_anywhere(self):
        lines = ["creator: converter", "events: Ir", "fn=f", "1 15", "2 30"]
        for place in range(1, len(lines) + 1):
            self.write("p", "\n".join([*lines[:place], "totals: 45", *lines[place:], ""]))
            self.assertEqual(self.functions("p"), {"f": (0, 45, 45)})
        self.write("p", "events: Ir\ntotals: 46\nfn=f\n1 45\n")
        self.functions("p", stderr="arcgrind: p: warning: 'totals:' says 46, but the cost lines "
                                   "add up to 45\n")


main()
