# SPDX-License-Identifier: GPL-2.0-or-later
"""--collect-heap finds the peak, and charges it to the calls that allocated it."""

import ctypes.util
import os
import re
from collections import Counter

import scenario

HOLDERS = ("first", "second", "resize")
# The peak, and what each of the holders has of it.
PEAKS = {"bench_reuse": (1001, 0, 1001, 0), "bench_realloc": (300007, 0, 7, 300000),
         "bench_aligned": (1408, 0, 0, 0), "bench_wrong_frees": (305, 0, 0, 0),
         "bench_exception": (5060, 5000, 60, 0), "bench_older_block": (500, 500, 0, 0),
         "bench_largest_call": (900, 900, 0, 0), "bench_recursion": (3000, 3000, 0, 0)}
MODES = (["--direct=yes"], ["--direct=no"], ["--stacks=yes", "--inline-frames=yes"],
         ["--collect-data=yes"])


def inclusive(part, name):
    return sum((call.cost for call in part.calls if call.callee.name == name), Counter())


def peak_of(part):
    return (part.declared("totals")["PeakBytes"],
            *(inclusive(part, name)["PeakBytes"] for name in HOLDERS))


class HeapPeaks(scenario.Scenario):
    def record(self, *arguments, **options):
        for path in self.directory.glob("out*"):
            path.unlink()
        run = self.succeed(scenario.valgrind("--collect-heap=yes", "--callgrind-out-file=out",
                                             *arguments), **options)
        self.graph("out*")  # checks that cost is conserved
        return run

    def assert_benchmarks(self, *options, **more):
        self.record("--bench=bench_*", *options, "./prog", **more)
        peaks = {}
        for part in self.parts("out"):
            for label in re.findall(r"^# label=(.*)", "\n".join(part.comments), re.MULTILINE):
                peaks[label] = max(peaks.get(label, ()), peak_of(part))
        # The C library has a few bytes for each thread.
        self.assertEqual(peaks.pop("bench_threads")[1:], (0, 70000, 0), options)
        self.assertEqual(peaks, PEAKS, options)

    def test_benchmarks_in_every_mode(self):
        self.build("heap_peaks.cpp")
        for options in *MODES, ["--bench-exclude=malloc", "--bench-exclude=free"]:
            self.assert_benchmarks(*options)

    def test_32_bits(self):
        self.build("heap_peaks.cpp", "-m32")
        self.assert_benchmarks()

    def test_jemalloc(self):
        self.build("heap_peaks.cpp")
        library = ctypes.util.find_library("jemalloc")
        if not library:
            self.skipTest("there is no jemalloc")
        self.assert_benchmarks(env={**os.environ, "LD_PRELOAD": library})

    def test_a_part_and_a_child_start_from_the_level_that_they_find(self):
        self.build("heap_peaks.cpp")
        for cut in "dump", "fork":
            self.record("./prog", cut)
            self.assertEqual(sorted(peak_of(part)[1:] for part in self.parts("out*")),
                             [(0, 2000000, 0), (1000000, 0, 0)], cut)

    def test_blocks_are_forgotten_when_their_frees_cannot_be_seen(self):
        self.build("heap_peaks.cpp")
        self.record("./prog", "unseen")
        self.assertEqual(peak_of(self.parts("out")[0]), (3000000, 0, 3000000, 0))

    def test_random_requests(self):
        self.build("random_heap.c", "-O2", "-foptimize-sibling-calls")
        for seed, options in enumerate(MODES):
            said = self.record("--toggle-collect=run", *options, "./prog", seed).stdout
            costs = [inclusive(self.parts("out")[0], f"owner_{i}") for i in range(4)]
            self.assertEqual([f"owner_{i} {cost['Allocs']} {cost['AllocBytes']} {cost['PeakBytes']}"
                              for i, cost in enumerate(costs)], said.splitlines(), options)

    def test_the_peak_equals_that_of_dhat(self):
        self.build("allocations.rs", "-O")
        said = self.profile("--dhat-out-file=dhat", "./prog", tool="dhat").stderr
        self.record("./prog")
        self.assertIn(f"At t-gmax: {self.parts('out')[0].declared('totals')['PeakBytes']:,} bytes",
                      said)

    def test_copies_give_the_profile_that_vex_gives(self):
        self.build("random_heap.c", "-O2", "-foptimize-sibling-calls")
        texts = []
        for mode in "yes", "no":
            self.record(f"--direct={mode}", "--collect-data=yes", "--toggle-collect=run",
                        "--fixed-random=yes", "./prog", 5)
            part, = self.parts("out")
            texts.append((part.costs, sorted(part.calls, key=str),
                          [line for line in part.comments if line.startswith("# data")]))
        self.assertEqual(*texts)

    def test_other_events_do_not_change(self):
        self.build("random_heap.c")
        costs = []
        for options in ["--collect-alloc=yes"], ["--collect-heap=yes", "--collect-data=yes"]:
            self.profile("--cache-sim=yes", "--toggle-collect=run", "--callgrind-out-file=out",
                         *options, "./prog", 9)
            part, = self.parts("out")
            for cost in *part.costs.values(), *(call.cost for call in part.calls):
                del cost["PeakBytes"]
            costs.append((part.costs, sorted(part.calls, key=str)))
        self.assertEqual(*costs)


if __name__ == "__main__":
    scenario.main()
