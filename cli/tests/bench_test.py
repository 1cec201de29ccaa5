# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind run --bench, with benchmarks that start processes."""

import glob
import os
import re
import subprocess

from support import ARCGRIND, Case, main


class Bench(Case):
    def setUp(self):
        super().setUp()
        self.program = self.compile("benchmarks.c")

    def record(self, name, steps, *options):
        return self.arcgrind("run", "--stable", "--bench=bench_*", *options, "-o", name,
                             self.program, str(steps)).stderr

    def test_one_profile_has_the_work_of_all_processes(self):
        report = self.record("old", 100000)
        self.assertEqual(re.findall(r"% +(\d+)  (.*)", report),
                         [("1", "bench_exec"), ("1", "bench_orphan")])
        self.assertIn("\nProfile: old\n", report)
        self.assertEqual(glob.glob("old*"), ["old"])
        self.assertEqual(self.functions("old")["step"][0], 200000)

        self.record("new", 110000)
        labels = self.json("diff", "--by=label", "--fail-above=1%", "old", "new",
                           status=1)["labels"]
        self.assertEqual([(row["label"], row["passed"], row["functions"][0]["name"])
                          for row in labels],
                         [("bench_exec", False, "step"), ("bench_orphan", False, "step")])

    def test_a_name_with_the_pid(self):
        self.record("out.%p.100%%p", 7)
        [name] = glob.glob("out*")
        self.assertRegex(name, r"^out\.\d+\.100%p$")
        self.assertEqual(self.functions(name)["step"][0], 14)

    def test_tracing_can_be_turned_off(self):
        self.record("out", 7, "--trace-children=no")
        unseen = ("arcgrind: out: warning: './benchmarks' ran unseen; record with 'arcgrind run' "
                  "or --trace-children=yes\n")
        self.assertEqual(self.functions("out", stderr=unseen)["step"][0], 7)

    def test_a_crash_in_a_child_is_kept(self):
        self.record("out", -1)
        self.refuse("diff --by=label --fail-above=1% out out", "out is of a run in which a signal "
                    "ended a child process (see --allow-unseen), so a gate cannot judge it")

    def test_a_process_that_stays_makes_the_profile_incomplete(self):
        reading, writing = os.pipe()
        ended, alive = os.pipe()
        # The process writes its file as it ends, which must come before the directory goes.
        self.addCleanup(os.read, ended, 1)
        self.addCleanup(os.close, writing)
        subprocess.run([ARCGRIND, "run", "-o", "out", "sh", "-c", "exec 3<&0; read line <&3 &"],
                       stdin=reading, stderr=subprocess.DEVNULL, stdout=alive, check=True)
        os.close(reading)
        os.close(alive)
        self.assertRegex(self.arcgrind("diff", "--fail-above=1%", "out", "out", status=2).stderr,
                         "a child of 'sh -c .*' is missing.*\n.*out is incomplete")


main()
