# SPDX-License-Identifier: GPL-2.0-or-later
"""report and diff by label, limits, and what a gate refuses, on profiles written by hand."""

import json
import shlex

from support import Case, flat_profile, main, stack_profile

HEADER = "# callgrind format\ncreator: arcgrind-2\n# arcgrind-format=2\npid: 1\ncmd: ./b\n"
ADVICE = "record with --bench-threads=all to count them"
KILLED_CHILD = "new is of a run in which a signal ended a child process (see --allow-unseen)"


def part(trigger, *comments, **costs):
    """The costs of each function are Ir and Allocs."""
    text = f"part: 1\ndesc: Trigger: {trigger}\n" + "".join(f"# {c}\n" for c in comments)
    text += "events: Ir Allocs\n" + "".join(f"fn={f}\n1 {i} {a}\n" for f, (i, a) in costs.items())
    return text + "totals: {} {}\n".format(*map(sum, zip((0, 0), *costs.values())))


def bench(label, cost, *comments, allocs=0, calls=1):
    return part(f"--bench={label}", f"label={label}", f"label-calls={calls}", *comments,
                work=(cost, allocs))


def ending(*comments, how="exit 0", **costs):
    return part("Program termination", f"ended={how}", *comments, **costs)


class Labels(Case):
    def profile(self, name, *parts, end=ending()):
        self.write(name, HEADER + "".join(parts) + end)

    def pair(self, old, new):
        self.profile("old", *old)
        self.profile("new", *new)

    def failures(self, options, by="label"):
        result = self.execute("sh", "-c", f'"$ARCGRIND" diff --json --by={by} {options} old new; '
                              "echo $? >&2")
        failed = [(gate.get("label", gate.get("function")), gate["event"])
                  for gate in json.loads(result.stdout)["gates"] if not gate["passed"]]
        self.assertEqual(result.stderr, "1\n" if failed else "0\n")
        return failed

    def warnings(self, arguments, **options):
        lines = self.arcgrind(*shlex.split(arguments), **options).stderr.splitlines()
        return [line.removeprefix("arcgrind: warning: ") for line in lines]


class Report(Labels):
    def setUp(self):
        super().setUp()
        self.profile("p", bench("sort.constprop.0", 100, allocs=2), bench("sort", 300),
                     bench("f(int) [clone .isra.0]", 500, calls=7),
                     part("Client Request: v1.part.2", main=(60, 0)), end=ending(exit=(40, 0)))

    def test_by_label(self):
        self.expect("report --by=label p", """
            Program: ./b
            Events:  Ir Allocs
            Total:   1,000 Ir

            Cost      %  Calls  Label
             400  40.0%      2  sort
             500  50.0%      7  f(int)
              60   6.0%      1  v1.part.2
              40   4.0%         (no label)
            """)

    def test_by_call(self):
        labels = self.json("report", "--by=call", "--names=short", "p")["labels"]
        self.assertEqual(labels[0], {"label": "sort #1", "calls": 1, "other_threads": 0,
                                     "cost": {"Ir": 100, "Allocs": 2}})
        self.assertEqual([row["label"] for row in labels[1:]],
                         ["sort #2", "f #rest", "v1.part.2 #1", None])

    def test_excluded_work(self):
        self.profile("p", bench("a", 100, "excluded=5000"), bench("b", 300))
        self.expect("report --by=label p", """
            Program: ./b
            Events:  Ir Allocs
            Total:   400 Ir
            Without: 5,000 Ir, as excluded from benchmarks

            Cost      %  Excluded Ir  Calls  Label
             100  25.0%        5,000      1  a
             300  75.0%            0      1  b
            """)
        self.assertEqual(self.json("report", "--by=label", "p")["labels"][0]["excluded"], 5000)
        self.assertIn("without 5,000 -> 5,000 excluded instructions", self.output("diff", "p", "p"))
        self.assertNotIn("Without", self.output("report", "--label=b", "p"))

    def history(self, *options):
        return json.loads(self.output("report", *options, "p"))

    def test_history(self):
        self.assertEqual(self.history("--format=github-benchmark", "--by=label", "-eIr,Allocs")[:2],
                         [{"name": "sort", "unit": "Ir", "value": 400},
                          {"name": "sort (Allocs)", "unit": "Allocs", "value": 2}])
        self.assertEqual(self.history("--format=bencher"),
                         {"(total)": [{"measures": {"Ir": {"value": 1000}}}]})
        self.assertEqual(self.history("--format=bencher-v0", "-f", "work"),
                         {"(total)": {"Ir": {"value": 1000}}, "work": {"Ir": {"value": 900}}})

    def test_options_for_functions_are_refused(self):
        self.refuse("report --by=label -n3 p", "options that choose, sort or hide functions are "
                    "for --by=function; see 'arcgrind report --help'")

    def test_a_bad_number(self):
        self.profile("p", bench("a", 1, calls="many"))
        self.refuse("report p", "p:9: expected a number in '# label-calls=many'")


class Verdicts(Labels):
    def test_text(self):
        self.pair([bench("same", 1000), bench("slow", 1000), bench("gone", 10)],
                  [bench("slow.isra.0", 1020), bench("same", 1000), bench("added", 5)])
        self.expect("diff --by=label --fail-above=1% old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   2,010 -> 2,025 (+15, +0.75%)

              Old    New  Change       %   Calls  Gate  Label
            1,000  1,000       0   0.00%       1  PASS  same
            1,000  1,020     +20  +2.00%       1  FAIL  slow
               10      -     -10    gone  1 -> 0  FAIL  gone
                -      5      +5     new  0 -> 1        added

            FAIL slow: 1,000 -> 1,020 (+20, +2.00%), limit +1%

            Old self  New self  Change       %  Calls  Function
               1,000     1,020     +20  +2.00%      0  work

            FAIL gone: it has gone, which only --allow-missing accepts
            """, status=1)
        self.assertEqual(self.failures("--fail-above=2%"), [("gone", "Ir")])
        self.assertEqual(self.failures("--fail-above=2% --allow-missing"), [])
        self.refuse("diff --fail-above=1% old new", "new lacks the benchmark gone (see "
                    "--allow-missing), so a gate cannot judge it")
        self.output("diff", "--fail-above=1%", "--allow-missing", "old", "new")

    def test_markdown_per_call(self):
        self.pair([bench("a|<b>", 1000, calls=10)], [bench("a|<b>", 2050, calls=20)])
        self.expect("diff --by=label --per-call --fail-above=2% --format=markdown old new", """
            Total `Ir`: 1,000 -> 2,050 (+1,050, +105.00%)

            | Label | Old/call | New/call | Change | % | Calls | Gate |
            | --- | ---: | ---: | ---: | ---: | ---: | ---: |
            | `a\\|<b>` | 100 | 102.50 | +2.50 | +2.50% | 10 -> 20 | FAIL |

            - **FAIL** `a\\|<b>` per call: 100 -> 102.50 (+2.50, +2.50%), limit +2%

            | Function | Old self/call | New self/call | Change | % | Calls |
            | --- | ---: | ---: | ---: | ---: | ---: |
            | `work` | 100 | 102.50 | +2.50 | +2.50% | 0 |
            """, status=1)
        self.assertEqual(self.failures("--per-call --fail-above=2.5%"), [])

    def test_json(self):
        self.pair([bench("a", 100)], [bench("a", 100), bench("b", 7, allocs=1)])
        report = self.json("diff", "--by=label", "--fail-above=0%", "old", "new")
        self.assertEqual(report["labels"][1], {
            "label": "b", "old": None, "passed": None, "functions": [],
            "new": {"calls": 1, "cost": {"Ir": 7, "Allocs": 1}, "other_threads": 0}})
        self.assertEqual(report["gates"],
                         [{"label": "a", "event": "Ir", "old": 100, "new": 100, "passed": True}])

    def test_the_most_specific_limit_wins(self):
        names = ["ns::a(int)", "ns::b()", "c"]
        self.pair([bench(name, 100) for name in names],
                  [bench(name, 105, allocs=1) for name in names])

        def failed(*limits):
            options = " ".join(f"--fail-above={shlex.quote(limit)}" for limit in limits)
            return [(names.index(name), event) for name, event in self.failures(options)]

        self.assertEqual(failed("ns::a:9%", "1%"), [(1, "Ir"), (2, "Ir")])
        self.assertEqual(failed("ns::b:1%", "ns::*:9%", "*:1%"), [(1, "Ir"), (2, "Ir")])
        self.assertEqual(failed("Ir:9%", "1%", "c:1%"), [(2, "Ir")])
        self.assertEqual(failed("Allocs:1000%", "9%"), [(i, "Allocs") for i in range(3)])
        self.assertEqual(failed("Allocs:ns::a(int):0%", "c:1%"), [(0, "Allocs"), (2, "Ir")])
        self.refuse("diff --by=label --fail-above=Alloc:1% old new", "--fail-above names 'Alloc', "
                    "which is neither an event of these profiles nor a label")
        self.refuse("diff --fail-above=c:1% old new", "--fail-above names 'c', which is neither an "
                    "event of these profiles nor a label, without --by")
        self.refuse("diff --fail-above=Ir:x old new",
                    "--fail-above takes a percentage such as 0.5%, not 'x'")

    def test_floors(self):
        self.pair([bench("a", 100)], [bench("a", 150, allocs=1)])
        limits = "--fail-above=1% --fail-above=Allocs:0% "
        self.assertEqual(self.failures(limits + "--floor=49"), [("a", "Ir")])
        self.assertEqual(self.failures(limits + "--floor=Ir:50"), [("a", "Allocs")])
        self.assertEqual(self.failures(limits + "--floor=50", by="function"), [])
        self.refuse("diff --floor=Dr:5 old new",
                    "--floor names 'Dr', which is no event that is listed or gated")

    def test_each_call_by_itself(self):
        self.pair([bench("a", 100), bench("a", 10000)], [bench("a", 105), bench("a", 10000)])
        self.assertEqual(self.failures("--fail-above=1%"), [])
        self.assertEqual(self.failures("--fail-above=1%", by="call"), [("a #1", "Ir")])
        self.assertEqual(self.failures("--fail-above='a #1:5%' --fail-above=a:1%", by="call"), [])
        self.profile("new", bench("a", 100), bench("a", 10000), bench("a", 900, calls=0))
        self.assertEqual(self.failures("--fail-above=1%", by="call"), [("a #rest", "Ir")])

    def test_cost_without_a_label_is_held_to_a_share_of_the_total(self):
        self.profile("old", bench("a", 9900), end=ending(exit=(100, 0)))
        self.profile("new", bench("a", 9900), end=ending(exit=(200, 0)))
        self.assertEqual(self.failures("--fail-above=1%"), [])
        self.assertEqual(self.failures("--fail-above=0.99%"), [(None, "Ir")])

    def test_a_function_per_outermost_call(self):
        self.write("old", stack_profile({"main": (0, 1), "main;f": (10, 1000)}))
        self.write("new", stack_profile({"main": (0, 1), "main;f": (20, 1040),
                                         "main;f;f": (500, 1000)}))
        report = self.json("diff", "-f", "f", "--per-call", "--fail-above=f:1%", "old", "new",
                           status=1)
        self.assertEqual(report["gates"], [{"function": "f", "event": "Ir", "old": 1000,
                                            "new": 2040, "old_calls": 10, "new_calls": 20,
                                            "passed": False}])
        self.output("diff", "-f", "f", "--per-call", "--fail-above=2%", "old", "new")
        self.refuse("diff -f main --per-call old new",
                    "old has no call of main, so it has no cost per call")


class Explanations(Labels):
    def test_a_limit_needs_its_percent_sign(self):
        self.refuse("diff --fail-above=Ir:10000 old new", "--fail-above needs a percent sign, as "
                    "in Ir:10000%; for a limit on the cost itself, use --budget")

    def test_a_row_shows_the_event_that_failed_and_the_programs_own_function(self):
        for name, count in ("old", 10), ("new", 20):
            self.write(name, stack_profile(
                {"a": (0, 5, 0), "a;load": (1, 5, 0), "a;load;malloc": (count, 90, count)},
                events="Ir Allocs", header="# label=a\n"))
        self.expect("diff --by=label --fail-above=1% --fail-above=Allocs:0% old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   100 -> 100 (0, 0.00%)

             Event  Old  New  Change         %  Calls  Gate  Label
            Allocs   10   20     +10  +100.00%      1  FAIL  a

            FAIL a, Allocs: 10 -> 20 (+10, +100.00%), limit +0%

            Old self Allocs  New self Allocs  Change         %     Calls  Function
                         10               20     +10  +100.00%  10 -> 20  malloc  [a.c]

            With libraries and allocators charged to their callers:

            Old self Allocs  New self Allocs  Change         %  Calls  Function
                         10               20     +10  +100.00%      1  load  [a.c]
            """, status=1)
        total = self.json("diff", "--fail-above=Allocs:0%", "old", "new", status=1)
        self.assertEqual([total[key][0]["name"] for key in ("functions", "own_functions")],
                         ["malloc", "load"])


class Budgets(Labels):
    def setUp(self):
        super().setUp()
        self.profile("p", bench("ns::a(int)", 100, allocs=2), bench("b", 900, calls=3))

    def verdicts(self, arguments, status):
        return [line for line in self.output(*shlex.split(arguments), status=status).splitlines()
                if line.startswith(("PASS ", "FAIL "))]

    def test_the_total(self):
        self.assertEqual(self.verdicts("report --budget=1000 p", 0),
                         ["PASS the total, Ir: 1,000, budget 1,000"])
        self.assertEqual(self.verdicts("diff --budget=999 --budget=Allocs:2 p p", 1),
                         ["FAIL the total, Ir: 1,000, budget 999",
                          "PASS the total, Allocs: 2, budget 2"])

    def test_labels_with_and_without_their_table(self):
        for command in "report --by=label p", "report p", "diff --by=label p p", "diff p p":
            self.assertEqual(self.verdicts(f"{command} --budget=*:899 --budget=Ir:ns::a:100", 1),
                             ["PASS ns::a(int), Ir: 100, budget 100",
                              "FAIL b, Ir: 900, budget 899"])

    def test_a_function_and_a_call(self):
        self.assertEqual(self.verdicts("report -f work --budget=999 p", 1),
                         ["FAIL work, Ir: 1,000, budget 999"])
        self.assertEqual(self.verdicts("diff --by=label --per-call --budget=b:300 p p", 0),
                         ["PASS b, Ir per call: 300, budget 300"])

    def test_json_and_a_history(self):
        report = self.json("report", "--by=label", "--budget=b:5", "p", status=1)
        self.assertEqual(report["budgets"],
                         [{"label": "b", "event": "Ir", "cost": 900, "budget": 5, "passed": False}])
        json.loads(self.output("report", "--format=bencher", "--budget=5", "p", status=1,
                               stderr="\nFAIL the total, Ir: 1,000, budget 5\n"))

    def test_refusals(self):
        self.refuse("report --budget=5% p", "--budget takes a whole number, not '5%'")
        self.refuse("report --budget=c:5 p",
                    "--budget names 'c', which is neither an event of these profiles nor a label")
        self.profile("p", bench("a", 10), end=ending(how="exit 1"))
        self.refuse("report --budget=50 p", "p is of a run that exited with 1 (see "
                    "--allow-unseen), so a gate cannot judge it")
        self.profile("p", bench("a", 10, "other-threads=41"))
        self.refuse("report --budget=50 p", "a gate cannot judge the run: threads that were there "
                    f"before ran 41 instructions during it; {ADVICE}")


class OneLabel(Labels):
    def setUp(self):
        super().setUp()
        self.write("p", "".join(
            stack_profile({"main": (0, 0), f"main;{leaf}": (1, cost)}, header=f"# label={label}\n")
            for label, leaf, cost in [("a(int)", "f", 1), ("b", "g", 20), ("a(int)", "f", 300)]))

    def test_a_label_a_pattern_and_a_call(self):
        for label, functions in ("a", {"f": 301}), ("a #2", {"f": 300}), ("*", {"f": 301, "g": 20}):
            found = self.functions(f"--label={label}", "p")
            self.assertEqual({name: row[1] for name, row in found.items() if row[1]}, functions)

    def test_the_other_commands(self):
        for command in ["paths", "-fg"], ["annotate"], ["html", "-o", "-"], ["flame", "-o", "-"]:
            text = self.arcgrind(*command, "--label=b", "p").stdout
            self.assertRegex(text, r'"totals": ?\[\s*20\s*\]' if "-o" in command else "20 Ir")
            self.assertNotRegex(text, r'\[\s*300\s*\]' if "-o" in command else "321")

    def test_a_label_that_is_not_there(self):
        message = self.arcgrind("report", "--label=c", "p", status=2).stderr
        self.assertEqual(message.replace("arcgrind:", "").split(),
                         "no label matches 'c'; p has: a(int) b".split())


class Refusals(Labels):
    def refuse_gates(self, cause, warning=""):
        for by in ("function", "label"):
            self.output("diff", f"--by={by}", "--fail-above=1%", "old", "new", status=2,
                        stderr=f"{warning}arcgrind: {cause}, so a gate cannot judge it\n")

    def setUp(self):
        super().setUp()
        self.profile("old", bench("a", 1000))

    def test_a_signal(self):
        cause = "new is of a run in which a signal ended a process"
        self.profile("new", bench("a", 10), end=ending(how="signal"))
        self.refuse_gates(cause)
        self.assertEqual(self.warnings("diff old new"), [cause])
        self.output("merge", "-o", "new", "new")
        self.assertEqual(self.warnings("report new"), [cause])

    def test_a_signal_in_a_child_counts_if_the_child_was_measured(self):
        self.profile("new", bench("a", 1000), ending(), "pid: 2\n", end=ending(how="signal"))
        self.assertEqual(self.failures("--fail-above=0%"), [])
        self.profile("new", bench("a", 10), ending(), "pid: 2\n",
                     end=ending("label=a", "label-calls=0", how="signal"))
        self.refuse_gates(KILLED_CHILD)

    def test_a_child_that_was_killed_before_it_could_write(self):
        self.profile("new", bench("a", 10).replace("# label=", "# killed-child\n# label="))
        self.refuse_gates(KILLED_CHILD)

    def test_a_process_without_an_end(self):
        warning = ("arcgrind: new: warning: a process was killed or is still running, so the "
                   "profile is incomplete\n")
        dump = part("Client Request: a", work=(5, 0))
        for parts in [bench("a", 10)], [dump, dump], [bench("a", 10), "pid: 2\n", ending()]:
            self.profile("new", *parts, end="")
            self.refuse_gates("new is incomplete", warning)
        self.profile("new", dump, end="")
        self.output("report", "new")

    def test_a_new_failure(self):
        self.profile("new", bench("a", 10), end=ending(how="exit 3"))
        self.refuse_gates("new is of a run that exited with 3 where old exited with 0")
        self.output("diff", "--fail-above=1%", "new", "new")
        self.output("merge", "-o", "merged", "new")
        self.assertEqual(self.warnings("diff --allow-missing old merged"),
                         ["merged is of a run that exited with 3 where old exited with 0"])

    def test_a_new_failure_in_a_child(self):
        self.profile("new", bench("a", 10), ending(), "pid: 2\n",
                     end=ending("label=a", "label-calls=0", how="exit 127"))
        self.refuse_gates("new is of a run in which a child process failed, unlike old")
        self.output("diff", "--fail-above=1%", "new", "new")
        self.output("merge", "-o", "merged", "new")
        self.assertEqual(self.warnings("diff --allow-missing old merged"),
                         ["merged is of a run in which a child process failed, unlike old"])

    def test_nothing_to_judge(self):
        gate = "diff --by=label --fail-above=1% --allow-missing old new"
        self.profile("new", end=ending(work=(5, 0)))
        self.refuse(gate, "new has no labels from --bench or CALLGRIND_DUMP_STATS_AT, so a gate "
                    "cannot judge it")
        self.profile("new", bench("b", 5))
        self.refuse(gate,
                    "no benchmark with a limit is in both profiles, so the gate could never fail")
        self.profile("new", bench("a", 0), bench("b", 5))
        self.refuse(gate, "new holds no cost for a, so a gate on it would pass whatever the "
                    "program did")
        self.refuse("diff --by=label --fail-above=1% new new", "new holds no cost for a, so a gate "
                    "on it would pass whatever the program did")

    def test_only_a_signal_that_was_there_before_can_be_accepted(self):
        self.profile("new", bench("a", 10), end=ending(how="signal"))
        self.arcgrind("diff", "--fail-above=1%", "--allow-unseen", "old", "new", status=2)
        self.arcgrind("diff", "--fail-above=1%", "--allow-unseen", "new", "new")

    def test_another_failure_than_before(self):
        self.profile("old", bench("a", 1000), end=ending(how="exit 1"))
        self.profile("new", bench("a", 10), end=ending(how="exit 2"))
        self.refuse_gates("new is of a run that exited with 2 where old exited with 1")

    def test_fewer_calls_that_cost_more(self):
        self.pair([bench("a", 1000, calls=10)], [bench("a", 1000, calls=5)])
        self.refuse("diff --by=label --fail-above=1% old new", "a gate cannot judge a: its calls "
                    "fell from 10 to 5, and each costs more; use --per-call, or --allow-missing")
        self.profile("new", bench("a", 500, calls=5))
        self.assertEqual(self.failures("--fail-above=1%"), [])

    def test_a_skipped_benchmark(self):
        self.pair([bench("a", 1000), bench("b", 5)], [bench("a", 0, "skipped=a"), bench("b", 5)])
        self.refuse_gates("new is of a run that skipped a (see --allow-missing)")
        for files in ("old", "new"), ("new", "old"):
            result = self.arcgrind("diff", "--json", "--by=label", "--fail-above=1%",
                                   "--allow-missing", *files)
            self.assertEqual([row["passed"] for row in json.loads(result.stdout)["labels"]],
                             [None, True])

    def test_an_allocator_that_was_not_seen(self):
        self.profile("new", bench("a", 1000, "unseen-allocator=f was inlined"))
        for limit in "--fail-above=Allocs:0%", "--fail-above=Ir+Allocs:0%", "--budget=Allocs:9":
            self.refuse(f"diff {limit} old new", "new lacks some allocations, since f was inlined, "
                        "so a gate cannot judge it")
        self.assertEqual(self.failures("--fail-above=0%"), [])

    def test_work_in_other_threads(self):
        self.pair([bench("a", 1000, "other-threads=1000")],
                  [bench("a", 1000, "other-threads=1021")])
        for by, name in ("label", "a"), ("function", "the run"):
            self.refuse(f"diff --by={by} --fail-above=1% old new",
                        f"a gate cannot judge {name}: threads that were there before ran 1,021 "
                        f"instructions during it, up from 1,000; {ADVICE}")
        for arguments in ("diff --by=label --fail-above=1.05% old new", "report --by=label new",
                          "diff --by=label --fail-above=1% --floor=21 old new"):
            self.assertEqual(self.warnings(arguments), [
                f"50.5% of the instructions during a ran in threads that were there before; "
                f"{ADVICE}"])

    def test_other_conditions(self):
        def run(version, cpu, cache):
            return [f"desc: D1 cache: {cache}\n",
                    bench("a", 5, f"valgrind={version}", f"cpu={cpu}")]

        self.pair(run("3.19.0", "avx2", "32768 B"), run("3.27.1", "sse2", "49152 B"))
        self.assertEqual(self.warnings("diff --fail-above=0% old new"), [
            "the profiles differ in Valgrind version: old has '3.19.0', and new has '3.27.1'",
            "the profiles differ in CPU features: old has 'avx2', and new has 'sse2'",
            "the profiles differ in D1 cache geometry: old has '32768 B', and new has '49152 B'"])

    def test_change_outside_the_gated_functions(self):
        self.write("old", flat_profile(f=1000, g=1, thread=1000))
        self.write("new", flat_profile(f=1000, thread=9001))
        self.assertEqual(self.warnings("diff -f [fg] --fail-above=1% old new"), [
            "g has gone, and is not gated",
            "much of the change lies outside the functions of --function: +8,001 Ir"])

    def test_nested_functions_are_not_taken_for_change_outside(self):
        for name, cost in ("old", 1000), ("new", 2000):
            self.write(name, stack_profile({"main": (0, 5000), "main;f": (1, 1), "main;f;x": (1, 1),
                                            "main;f;x;g": (1, cost)}))
        self.assertEqual(self.warnings("diff -f f -f g old new"), [])


main()
