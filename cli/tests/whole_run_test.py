# SPDX-License-Identifier: GPL-2.0-or-later
"""A profile's name stands for its whole run, and a gate refuses a run that it has not all of."""

import glob
import gzip
import os
import shutil
import signal
from pathlib import Path

from page_data import Page
from support import ARCGRIND, Case, main

TOOL_DIRECTORY = Path(ARCGRIND).parent.parent / "libexec" / "arcgrind"
FAMILY = "./family 1 fork 20 exec ./other 300 fork 4000".split()


class WholeRun(Case):
    def setUp(self):
        super().setUp()
        shutil.copy(self.compile("family.c"), "other")

    def record(self, *arguments, name="out", **options):
        return self.arcgrind("run", "--no-report", "-o", name, *arguments, **options).stderr

    def plain(self, *arguments, name="out"):
        return self.execute("valgrind", "-q", "--tool=arcgrind", f"--callgrind-out-file={name}",
                            *arguments,
                            env={**os.environ, "VALGRIND_LIB": str(TOOL_DIRECTORY)}).stderr

    def steps(self, *names, **options):
        report = self.json("report", *names, **options)
        return sum(row["calls"] for row in report["functions"] if row["name"] == "step")

    def assert_unseen(self, warning, name="out"):
        for gate in ["diff", "--fail-above=1%", name], ["report", "--budget=1000000000"]:
            self.assertRegex(self.arcgrind(*gate, name, status=2).stderr,
                             f"^arcgrind: {name}: warning: {warning}.*\n.*see --allow-unseen")
            self.arcgrind(*gate, "--allow-unseen", name)

    def test_run_leaves_one_file_whose_processes_have_names(self):
        self.assertEqual(self.record(*FAMILY), "")
        self.assertEqual(glob.glob("out*"), ["out"])
        workers = self.json("workers", "-f", "step", "out")["workers"]
        self.assertEqual(sorted((row["command"].split()[0], row["calls"]) for row in workers),
                         [("./family", 1), ("./other", 320), ("./other", 4000)])
        folded = self.output("export", "--format=folded", "-o", "-", "out")
        self.assertEqual({line.split(";")[0] for line in folded.splitlines()},
                         {"[family]", "[other]"})
        page = Page(self.output("html", "--no-source", "-o", "-", "out"))
        self.assertEqual({stack.split(";")[0] for stack in page.stacks()}, {"[family]", "[other]"})
        self.assertEqual({part["processName"].split(": ")[1]
                          for part in page.data["runs"][0]["parts"]}, {"./family", "./other"})

    def test_several_files_on_request(self):
        for option in "--combine-dumps=no", "--separate-threads=yes", "--dump-after=main":
            self.record(option, *FAMILY, name=option[2:6])
            self.assertGreater(len(glob.glob(f"{option[2:6]}*")), 3)
            self.assertEqual(self.steps(option[2:6]), 4321)

    def test_each_part_counts_once_however_the_files_are_named(self):
        self.plain("--trace-children=yes", *FAMILY, name="out.%p")
        files = sorted(glob.glob("out*"))
        [first] = [name for name in files if "# main-file" in Path(name).read_text()]
        self.assertEqual([self.steps(*names) for names in ([first], files, files[::-1] * 2)],
                         [4321] * 3)
        self.assertEqual([self.steps(name) for name in files if name.count(".") == 2], [20])
        for name in files:
            self.write(f"{name}.gz", gzip.compress(Path(name).read_bytes().replace(b"\n", b"\r\n")))
            os.remove(name)
        self.assertEqual(self.steps(f"{first}.gz"), 4321)

    def test_files_of_an_earlier_run_are_left_out(self):
        self.plain("./family", "fork", "7")
        [earlier] = glob.glob("out.p*")
        self.plain("./family", "fork", "50")
        self.assertEqual(self.steps("out"), 50)
        self.assertEqual(self.steps(*glob.glob("out*"), stderr=f"arcgrind: warning: {earlier} is "
                                    "left out, since it is of another run than out\n"), 50)

    def test_a_file_that_is_lost(self):
        self.plain("--dump-after=step", "./family", "2", "fork", "0")
        os.rename("out.1", "aside")
        self.assert_unseen("a part of './family 2 fork 0' is missing")
        os.rename("aside", "out.1")
        os.remove(*glob.glob("out.p*"))
        self.assert_unseen("a child of './family 2 fork 0' is missing")

    def test_an_exec_that_is_not_followed(self):
        self.plain("./family", "5")
        self.assertIn("goes on as ./other, which is not profiled. Use --trace-children=yes",
                      self.plain("./family", "1", "exec", "./other", "20"))
        self.assertEqual(glob.glob("out*"), ["out.1"])
        self.assert_unseen("'./other' ran unseen; record with 'arcgrind run'")

    def test_an_exec_that_fails_hides_nothing(self):
        self.write("text", "not a program")
        self.plain("./family", "fork", "exec", "./text", "6")
        self.assertEqual(self.steps("out"), 6)

    def test_a_setuid_program_runs_natively(self):
        os.chmod("other", 0o4755)
        self.record("./family", "fork", "1", "exec", "./other", "20")
        self.assert_unseen("'./other' ran unseen; Valgrind cannot run")
        self.arcgrind("merge", "-o", "merged", "out")
        self.assert_unseen("'./other' ran unseen; Valgrind cannot run", "merged")

    def test_a_child_that_is_killed(self):
        self.record("./family", "1", "lose")
        self.assert_unseen("a child of './family 1 lose' is missing")
        self.record("--dump-after=step", "./family", "1", "lose")
        self.assert_unseen("'./family 1 lose' has no end")

    def test_a_killed_run_leaves_no_earlier_profile_in_its_place(self):
        self.record("./family", "5")
        self.assertIn("has been removed", self.record("./family", "die", status=-signal.SIGKILL))
        self.assertIn("out is incomplete", self.arcgrind(
            "diff", "--fail-above=1%", "--allow-unseen", "out", "out", status=2).stderr)

    def test_a_bad_file_leaves_all_as_they_are(self):
        report = self.record("sh", "-c", "(:); for f in out.p*; do echo x >>$f; done", status=2)
        self.assertIn("the files of out were not joined", report)
        self.assertEqual(len(glob.glob("out*")), 2)

    def test_repeatable_binds_at_once_and_keeps_pools_from_spinning(self):
        lines = self.output("run", "--no-report", "--repeatable", "--env=KMP_BLOCKTIME=5", "env")
        self.assertLessEqual({"LD_BIND_NOW=1", "OMP_WAIT_POLICY=passive", "KMP_BLOCKTIME=5"},
                             set(lines.splitlines()))
        self.assertNotRegex(Path(*glob.glob("callgrind.out*")).read_text(),
                            "_dl_runtime_resolve|# cpu=.*rdrand")


main("valgrind")
