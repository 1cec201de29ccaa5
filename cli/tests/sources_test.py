# SPDX-License-Identifier: GPL-2.0-or-later
"""The source that ran: how it is recorded, recognised, compared, and kept out of a page."""

import os
import random
import re
from pathlib import Path

from page_data import Page
from support import Case, main

PROGRAM = """\
volatile int sink;
void fill(void)
{
\tsink = 1;
\tfor (int i = 0; i < 1000; i++)
\t\tsink += i;
\tsink = 2;
}
void drain(void)
{
\twhile (sink < 500)
\t\tsink++;
}
int main(void) { fill(); drain(); } // caf\xe9
"""


def with_text(lines, costs, function="f"):
    """A profile that keeps the lines of a.c, of which the numbered ones have a cost."""
    return (f"# arcgrind-format=2\nevents: Ir\nfl=a.c\nfn={function}\n"
            + "".join(f"{number} {cost}\n" for number, cost in costs.items())
            + f"# source={hash(tuple(lines)):x} a.c\n"
            + "".join(f"# source-line={line}\n" for line in lines))


class Sources(Case):
    def record(self, name, text, *options):
        self.write("t.c", text.encode("latin-1"))
        self.execute("cc", "-g", "t.c", "-o", "t")
        self.output("run", "--no-report", "--stable", "-o", name, *options, "./t")

    def changed_lines(self, *arguments):
        """[(change of self cost, line)]"""
        listing = self.output("annotate", "-C0", "-n0", "-t0", "--base=old", *arguments, "new")
        return [(int(change.replace(",", "")), " ".join(line.split()))
                for change, line in re.findall(r"^[ \d,]*([-+][\d,]+) +(.*)", listing, re.M)]

    def test_an_edited_file_does_not_get_the_old_costs(self):
        self.record("p", PROGRAM)
        self.assertRegex(Path("p").read_text(), r"\n# source=\S+ /.*/t\.c\n(.*\n)*totals: \d+\n$")
        listing = self.output("annotate", "-f", "fill", "p")
        self.write("t.c", PROGRAM.replace("\n", " \r\n").encode("latin-1"))
        self.assertEqual(self.output("annotate", "-f", "fill", "p"), listing)
        self.write("copy/t.c", PROGRAM.encode("latin-1"))
        self.write("t.c", "// A comment\n" + PROGRAM)
        os.utime("t.c", (1000, 1000))
        result = self.arcgrind("annotate", "-f", "fill", "p")
        self.assertIn("t.c has changed since p was recorded", result.stderr)
        self.assertNotIn("sink", result.stdout)
        self.assertIn("sink += i", self.output("annotate", "-f", "fill", "-I.", "-Icopy", "p"))

    def test_a_file_that_is_edited_during_the_run(self):
        text = '#include <stdlib.h>\nint main(void) { system("sleep 0.02; echo >>t.c"); }\n'
        self.record("p", text, "--keep-source")
        self.assertIn("changed since the run", self.arcgrind("annotate", "-fmain", "p").stdout)

    def test_the_kept_text_outlives_the_file_and_a_merge(self):
        self.record("p", PROGRAM, "--keep-source")
        listing = self.output("annotate", "-f", "main", "p")
        self.assertIn("drain(); } // caf\\xe9\n", listing)
        os.remove("t.c")
        self.output("merge", "-o", "m", "p")
        for name in ("p", "m"):
            self.assertEqual(self.output("annotate", "-f", "main", name), listing)
        self.record("q", "\n" + PROGRAM, "--keep-source")
        self.output("merge", "-o", "m", "p", "q")
        self.assertNotIn("drain();", self.arcgrind("annotate", "-f", "main", "m").stdout)

    def test_after_an_edit_in_place_only_real_changes_show(self):
        self.record("old", PROGRAM, "--keep-source")
        self.record("bare", PROGRAM)
        fill, drain = re.findall(r"void \w+\(void\)\n\{\n.*?\n\}\n", PROGRAM, re.S)
        edited = fill.replace("\tsink = 1;\n", "    // New\n    sink = 1;\n    sink = 7;\n")
        self.record("new", PROGRAM.replace(fill + drain, drain + edited))
        self.assertEqual(self.changed_lines("-f", "drain"), [])
        self.assertEqual(self.changed_lines("-f", "fill"), [(1, "11 sink = 7;")])
        self.assertRegex(self.output("annotate", "--base=bare", "-f", "fill", "new"),
                         r"t\.c: [\d,]+ -> [\d,]+ \(\+1\)\nIts lines cannot be compared without "
                         r"both texts, which 'run --keep-source' keeps.\n$")

    def test_the_listing_of_changes(self):
        self.write("old", with_text(["a", "b", "gone", "c", "d", "e", "f", "g(1)", "h"],
                                    {1: 10, 3: 300, 4: 40, 8: 1000}))
        self.write("new", with_text(["new", "a", "b", "c", "d", "e", "f", "g(2)", "h"],
                                    {2: 10, 4: 40, 8: 2000}))
        self.expect("annotate -C1 --base=old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   1,350 -> 2,050 (+700)

            a.c: 1,350 -> 2,050 (+700)
             Self  Change  In calls  Change   Line  Source
                                                 3  b
                     -300                    was 3  gone
               40                                4  c
                                               ...
                                                 7  f
            2,000  +1,000                        8  g(2)
                                                 9  h
            """)
        self.refuse("annotate --asm --base=old new", "--base compares lines; 'html --base' shows "
                    "both listings; see 'arcgrind annotate --help'")

    def test_random_insertions_change_no_other_line(self):
        for seed in range(20):
            choose = random.Random(seed)
            old = [choose.choice(["}", "", "x++;", f"line {i}"]) for i in range(60)]
            new = list(old)
            for i in range(seed % 7):
                new.insert(choose.randrange(len(new)), f"added {i}")
            for name, lines in (("old", old), ("new", new)):
                costs = {number: len(line) for number, line in enumerate(lines, 1) if line}
                self.write(name, with_text(lines, costs, "f" if seed % 2 else name))
            self.assertCountEqual(self.changed_lines(), [
                (7, f"{new.index(f'added {i}') + 1} added {i}") for i in range(seed % 7)], seed)

    def test_one_file_without_digests_does_not_serve_for_two_revisions(self):
        self.write("a.c", "a\nb\nc\n")
        self.write("old", "events: Ir\nfl=a.c\nfn=f\n1 5\n2 900\n")
        self.write("new", "events: Ir\nfl=a.c\nfn=f\n1 5\n3 900\n")
        self.assertEqual(self.changed_lines(), [])
        self.write("new", "events: Ir\nfl=a.c\nfn=f\n1 5\n2 950\n")
        self.assertEqual(self.changed_lines(), [(50, "2 b")])

    def test_lines_without_text_are_compared_where_they_cannot_have_moved(self):
        for file, build, expected in (("/rustc/5980/a.rs", "none", [(50, "2")]),
                                      ("a.c", "ab12", [(50, "2")]), ("a.c", "none", [])):
            for name, cost in (("old", 900), ("new", 950)):
                self.write(name, f"# arcgrind-format=2\nevents: Ir\nob=lib\nfl={file}\nfn=f\n"
                                 f"1 5\n2 {cost}\n# build-id={build} lib\n")
            self.assertEqual(self.changed_lines(), expected)

    def test_a_page_embeds_only_what_is_near(self):
        files = {"work/ours.c": "ours.c", "work/.env": ".env", "far/a.c": "../far/a.c",
                 "far/b.c": str(self.directory / "far/b.c"), "far/c.c": "link.c"}
        for path in files:
            self.write(path, f"text of {path}\n")
        os.symlink("../far/c.c", "work/link.c")
        self.write("work/p", "events: Ir\ncmd: ./server --password=hunter2\n"
                   + "".join(f"fl={name}\nfn=f\n1 1\n" for name in files.values())
                   + "fl=/usr/include/stdio.h\nfn=g\n1 1\n")

        def embedded(*options):
            result = self.arcgrind("html", "-o", "-", *options, "p", cwd="work")
            page = Page(result.stdout)
            return [path for path in files if page.holds(f"text of {path}")], page, result.stderr

        found, page, warning = embedded()
        self.assertEqual(found, ["work/ours.c"])
        self.assertTrue(page.holds(Path("/usr/include/stdio.h").read_text()[:20]))
        self.assertTrue(page.holds("hunter2"))
        self.assertIn("-I DIR adds those below DIR:\narcgrind:   ../far/a.c\n", warning)
        self.assertEqual(embedded("-I../far")[0], ["work/ours.c", "far/a.c", "far/b.c", "far/c.c"])
        found, page, warning = embedded("--no-source")
        self.assertEqual((found, page.data["command"], warning), ([], "./server", ""))
        self.assertFalse(page.holds("hunter2"))

    def test_run_embeds_what_its_own_debug_information_names(self):
        self.record("p", PROGRAM)
        os.mkdir("elsewhere")
        self.output("run", "--no-report", "--html=page", "../t", cwd="elsewhere")
        self.assertTrue(Page(Path("elsewhere/page").read_text()).holds("sink += i"))


main("cc")
