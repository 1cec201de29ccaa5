# SPDX-License-Identifier: GPL-2.0-or-later
"""--bench gives each benchmark its own work, wherever that runs, and parts say how a run ended."""

from collections import Counter, defaultdict

import scenario

LEAVES = ("small", "large", "set_up")


def note(part, key):
    prefix = f"# {key}="
    return next((line[len(prefix):] for line in part.comments if line.startswith(prefix)), None)


class Benchmarks(scenario.Scenario):
    def setUp(self):
        super().setUp()
        self.build("benchmarks.c")

    def measure(self, kind, *options):
        """The calls of each label, and the cost of each leaf in it."""
        self.profile("--bench=bench_*", "--trace-children=yes", *options, "./prog", kind)
        self.graph()  # checks that cost is conserved
        labels = defaultdict(Counter)
        for part in self.parts():
            label = note(part, "label")
            if not label:
                self.assertEqual(part.declared("totals")["Ir"], 0)
                continue
            labels[label]["calls"] += int(note(part, "label-calls"))
            for place, cost in part.costs.items():
                if place.function.name in LEAVES:
                    labels[label][place.function.name] += cost["Ir"]
        return {label: dict(counts) for label, counts in labels.items()}

    def test_threads_and_processes(self):
        for options in [], ["--stacks=yes", "--inline-frames=yes", "--cache-sim=yes"]:
            labels = self.measure("places", "--callgrind-out-file=callgrind.out.1", *options)
            self.assertEqual(labels, {
                "bench_plain": {"calls": 2, "small": 200},
                "bench_nested": {"calls": 1, "small": 100, "large": 1000},
                "bench_thread": {"calls": 1, "large": 1000},
                "bench_child": {"calls": 1, "small": 100, "set_up": 5000, "large": 1000}})
            triggers = [part.description("Trigger") for part in self.parts("callgrind.out.1")]
            names = "plain nested thread child plain".split()
            self.assertEqual(triggers,
                             [*(f"--bench=bench_{name}" for name in names), "Program termination"])
            for name in self.files("callgrind.out.*"):
                (self.directory / name).unlink()

    def test_many_calls_share_a_part_unless_they_zero(self):
        self.assertEqual(self.measure("many"), {"bench_plain": {"calls": 250, "small": 25000},
                                                "bench_zeroing": {"calls": 250, "small": 25000}})
        calls = [note(part, "label-calls") for part in self.parts()
                 if note(part, "label") == "bench_plain"]
        self.assertEqual(calls, ["1"] * 100 + ["150"])

    def test_a_thread_stays_with_the_benchmark_that_started_it(self):
        self.assertEqual(self.measure("late"), {"bench_late": {"calls": 1, "large": 2000},
                                                "bench_pool": {"calls": 1}})

    def test_work_in_an_earlier_pool_is_noted(self):
        self.assertEqual(self.measure("pool"), {"bench_pool": {"calls": 1}})
        self.assertIn(int(note(self.parts()[0], "other-threads")), range(1000, 1500))

    def test_all_threads(self):
        self.assertEqual(self.measure("pool", "--bench-threads=all"),
                         {"bench_pool": {"calls": 1, "large": 1000}})
        self.assertIsNone(note(self.parts()[0], "other-threads"))

    def test_all_threads_follow_the_open_benchmark(self):
        self.assertEqual(self.measure("late", "--bench-threads=all"),
                         {"bench_late": {"calls": 1, "large": 1000},
                          "bench_pool": {"calls": 1, "large": 1000}})

    def test_warns_of_an_inlined_benchmark(self):
        run = self.profile("--bench=bench_*", "--inline-frames=yes", "./prog", "inlined")
        self.assertIn("does not see the inlined calls of bench_inlined.", run.stderr)

    def test_a_killed_child_is_still_counted_by_its_parent(self):
        self.measure("killing")
        self.assertEqual({(note(part, "process"), note(part, "children")) for part in self.parts()},
                         {("1", "1")})

    def test_a_template_matches_without_its_result(self):
        self.build("template_benchmarks.cpp")
        self.assertEqual(self.measure(""),
                         {"std::pair<int, unsigned long> bench_pair<int>(int)": {"calls": 1}})

    def test_any_result_and_any_length_of_name(self):
        self.build("hard_names.cpp")
        columns = ", ".join(f"Column<{number}>" for number in range(200))
        *labels, widest = self.measure("")
        self.assertEqual(labels, [
            "(anonymous namespace)::Local bench_local<int>(int)",
            "decltype(auto) bench_deduced<int>(int)", "void (*bench_pointer<int>(int))(int)",
            "int (&bench_array<int>(int)) [3]", f"void bench_wide<{columns} >({columns})"])
        self.assertRegex(widest, r"^bench_wide<#\w{8}>\(\.\.\.\)$")

    def excluded(self):
        return sum(int(note(part, "excluded") or 0) for part in self.parts())

    def test_excluded_calls_are_counted_apart(self):
        self.build("exclusions.c")
        for options in ["--direct=no"], [], ["--stacks=yes", "--cache-sim=yes"]:
            labels = self.measure("plain", "--bench-exclude=prepare*",
                                  "--callgrind-out-file=callgrind.out.1", *options)
            self.assertEqual(labels, {"bench_plain": {"calls": 1, "small": 30000}})
            self.assertIn(self.excluded(), range(300 * 5100, 300 * 5120))

    def test_counted_and_excluded_instructions_add_up(self):
        self.build("exclusions.c")
        sums = []
        for options in [], ["--bench-exclude=malloc", "--bench-exclude=free"]:
            self.measure("allocate", "--callgrind-out-file=callgrind.out.1", *options)
            sums.append(self.excluded() + sum(p.declared("totals")["Ir"] for p in self.parts()))
        self.assertEqual(*sums)

    def test_what_an_excluded_call_starts_or_leaves_by_a_jump(self):
        self.build("exclusions.c")
        self.assertEqual(self.measure("elsewhere", "--bench-exclude=prepare*"),
                         {"bench_elsewhere": {"calls": 1, "small": 100, "large": 1000}})
        self.assertGreater(self.excluded(), 4 * 5000)

    def test_an_excluded_allocator_still_counts_its_requests(self):
        self.build("exclusions.c")
        self.measure("allocate", "--bench-exclude=malloc", "--collect-alloc=yes", "--stacks=yes")
        costs = sum((cost for place, cost in self.parts()[0].costs.items()
                     if "malloc" in place.function.name), Counter())
        self.assertEqual(costs, {"Allocs": 300, "AllocBytes": 3000})

    def test_google_benchmark_counts_what_it_times(self):
        self.build("timed_benchmarks.cpp", "-lbenchmark")
        for option in "--bench-threads=started", "--bench-threads=all":
            labels = self.measure("--benchmark_color=no", option,
                                  "--callgrind-out-file=callgrind.out.1")
            self.assertEqual({label.split("(")[0]: counts for label, counts in labels.items()}, {
                "bench_paused": {"calls": 1, "small": 300, "large": 3000},
                "bench_threads": {"calls": 3, "small": 3000}, "bench_skipped": {"calls": 1}})
            self.assertGreater(self.excluded(), 11 * 5000)
            self.assertEqual({note(part, "skipped") for part in self.parts()},
                             {None, "bench_skipped(benchmark::State&)"})

    def test_refusals(self):
        for options in (["--bench=f", "--separate-threads=yes"], ["--bench-threads=all"],
                        ["--bench=f", "--collect-atstart=yes"], ["--bench-exclude=f"],
                        ["--bench=f", "--collect-inside=g"]):
            run = self.execute(scenario.valgrind(*options, "./prog", "work"))
            self.assertEqual(run.status, 1)
            self.assertIn("Bad option: --bench", run.stderr)

    def test_a_request_gives_a_label(self):
        self.execute(scenario.valgrind("--combine-dumps=yes", "./prog", "request"))
        self.assertEqual([[note(part, key) for key in ("label", "label-calls", "ended")]
                          for part in self.parts()],
                         [["two lines", "1", None], [None, None, "exit 3"]])

    def test_endings(self):
        for kind, ending in ("work", "exit 0"), ("last_thread", "exit 0"), ("abort", "signal"):
            self.execute(scenario.valgrind("--callgrind-out-file=out", "./prog", kind))
            self.assertEqual(note(self.parts("out")[-1], "ended"), ending, kind)


if __name__ == "__main__":
    scenario.main()
