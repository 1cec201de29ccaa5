# SPDX-License-Identifier: GPL-2.0-or-later
"""The timelines of programs whose work and critical path are known, in units of spend()."""

import json
import platform
import re
import shutil
from pathlib import Path

from support import HERE, Case, main

UNIT = 100000
ENGINES = ["--direct=yes", "--direct=no"]


class Recording(Case):
    def record(self, *arguments, may_warn=False):
        self.output("run", "--no-report", "--timeline", "-o", "p", *arguments)
        result = self.arcgrind("timeline", "--json", "p")
        self.assertTrue(may_warn or not result.stderr, result.stderr)
        return json.loads(result.stdout)

    def calls(self):
        """The trace's complete events, which must nest."""
        text = self.arcgrind("export", "--format=trace-json", "-o", "-", "p").stdout
        calls = [event for event in json.loads(text)["traceEvents"] if event["ph"] == "X"]
        ends = {}
        for call in sorted(calls, key=lambda call: (call["ts"], -call["dur"])):
            callers = [end for end in ends.get(call["tid"], []) if end > call["ts"]]
            ends[call["tid"]] = callers + [call["ts"] + call["dur"]]
            self.assertEqual(ends[call["tid"]][-1], min(ends[call["tid"]]), call)
        return calls

    def units(self, report):
        """What spend() has of the work, and of the critical path."""
        work = sum(call["args"]["instructions"] for call in self.calls()
                   if call["name"].startswith("spend"))
        critical = sum(f["self"] for f in report["functions"] if f["name"].startswith("spend"))
        return work // UNIT, critical // UNIT

    def locks(self, report):
        return [(re.sub(r":\d+", "", lock["name"]), lock["held"] // UNIT, lock["acquisitions"])
                for lock in report["locks"] if lock["held"] >= UNIT]

    def build(self, name="waits.c", *flags, **options):
        return self.compile(name, "-O1", "-pthread", "-D_GNU_SOURCE", *flags, **options)

    def test_what_orders_threads_and_processes(self):
        program = self.build()
        for case, expected in {"join": (14, 8), "barrier": (23, 17), "semaphore": (32, 23),
                               "turns": (22, 22), "flag": (10, 10), "timeout": (10, 7),
                               "fork": (23, 14), "pipes": (11, 11), "stacks": (5, 5),
                               "held": (10, 10), "unfair": (22, 22), "masks": (6, 6)}.items():
            for engine in ENGINES:
                with self.subTest(case=case, engine=engine):
                    report = self.record(engine, program, case)
                    self.assertEqual(self.units(report), expected)
                    self.assertEqual(report["work"], self.json("report", "p")["totals"]["Ir"])

    def test_mutexes(self):
        program = self.build()
        own = ("mutex in under_locks (waits.c)", 1, 1)
        reused = "mutex in with_own_mutex (waits.c)"
        for engine in ENGINES:
            report = self.record(engine, program, "locks")
            self.assertEqual(self.units(report), (14, 6))
            self.assertEqual(self.locks(report), [("ledger", 9, 3), own, own, own])
            self.assertEqual(self.locks(self.record(engine, program, "reuse")),
                             [(reused, 3, 2), (reused, 2, 2), ("table", 1, 1)])
        self.assertEqual(self.locks(self.record(program, "mutexes")), [("ledger", 3, 1), own])

    def test_options_that_divide_or_restrict_the_costs_leave_it_whole(self):
        program = self.build()
        for options in (["--dump-before=spend"], ["--toggle-collect=in_phases"],
                        ["--separate-threads=yes", "--stacks=no"],
                        ["--cache-sim=yes", "--branch-sim=yes"]):
            self.assertEqual(self.units(self.record(*options, program, "barrier")), (23, 17))

    def test_other_costs_do_not_change(self):
        program = self.build()
        for engine in ENGINES:
            profiles = []
            for switch in ("--timeline=yes", "--timeline=no"):
                self.output("run", "--no-report", "-o", "p", engine, switch, program, "stacks")
                profiles.append(self.functions("p"))
            self.assertEqual(*profiles)

    def test_the_threshold_rises_to_keep_the_bound(self):
        report = self.record("--timeline-calls=100", self.build(), "many")
        self.assertLessEqual(Path("p").read_text().count("# tl-call="), 100)
        self.assertEqual(report["threshold"], 129721)
        self.assertEqual(self.units(report), (62, 62))

    def test_a_thread_that_spins(self):
        self.record(self.build(), "spin", may_warn=True)
        self.assertIn("thread 3 of process 1 seems to spin in spin (waits)",
                      self.arcgrind("timeline", "p").stderr)

    def test_openmp(self):
        program = self.build("regions.c", "-fopenmp")
        for engine in ENGINES:
            report = self.record(engine, "--env=OMP_WAIT_POLICY=active", program, may_warn=True)
            self.assertEqual(self.units(report), (36, 22))
            self.assertEqual([lock[1:] for lock in self.locks(report)], [(6, 6)])
        self.assertEqual(self.units(self.record(program, "tasks"))[0], 15)

    def test_futures(self):
        program = self.build("futures.cpp", compiler="CXX")
        self.assertEqual(self.units(self.record(program)), (56, 55))

    def test_threads_keep_in_step(self):
        program = self.build("phases.cpp", "-std=c++20", compiler="CXX")
        for case, expected in {"ring": (15, 15), "semaphores": (15, 15), "barrier": (21, 15),
                               "latch": (27, 14)}.items():
            for engine in ENGINES:
                with self.subTest(case=case, engine=engine):
                    self.assertEqual(self.units(self.record(engine, program, case)), expected)

    def test_rust(self):
        if not shutil.which("rustc"):
            self.skipTest("there is no rustc")
        self.execute("rustc", "-g", "-O", HERE / "programs" / "scoped.rs")
        for engine in ENGINES:
            report = self.record(engine, "./scoped")
            self.assertEqual(self.units(report), (14, 8))
            if platform.machine() != "aarch64":
                self.assertEqual(self.locks(report), [("scoped::TOTAL", 6, 3)])


main()
