# SPDX-License-Identifier: GPL-2.0-or-later
"""The layout of timelines that are written by hand, and its report and trace."""

import json
import random

from support import PROFILE, Case, main
from timelines import WORKERS, process, timeline

BOTH = ["1 0 start 2", "1 0 start 3"]


class Layout(Case):
    def ends(self, *processes):
        report = self.json("timeline", self.write("p", timeline(*processes)))
        ends = [thread["end"] for thread in report["threads"]]
        self.assertEqual(report["critical_path"], max(ends))
        self.assertEqual(sum(thread["critical"] for thread in report["threads"]), max(ends))
        return ends

    def test_the_report(self):
        self.expect(f"timeline {self.write('p', WORKERS)}", """
            Work:          1,900 instructions, in 3 threads of 1 process
            Critical path: 1,200 instructions
            Speed-up:      at most 1.58, on any number of cores
            With mutexes:  at most 1.52, since one thread at a time holds ledger

            Self      %  Inclusive      %  Function on the critical path
             800  66.7%        800  66.7%  </script>
             200  16.7%        200  16.7%  main
             200  16.7%      1,000  83.3%  work
            Inlined calls, and those below 1 instructions, count for their caller.

            Start   Work  Waiting  Critical  Thread
                0    400      800       200  thread 1 (demo)
              100  1,000        0     1,000  thread 2 (demo)
              200    500        0         0  thread 3 (demo)

             Held  % of work  Acquisitions  Mutex
            1,250      65.8%             7  ledger

            Each thread is taken to have a core of its own, and time is counted in instructions.
            The model cannot see ordering by atomics, spinning, sockets or files, time in the
            kernel or in I/O, or how real cores would share out a queue of work.
            """)

    def test_a_hidden_function_counts_for_its_caller(self):
        report = self.json("timeline", "--hide=</script>", self.write("p", WORKERS))
        self.assertEqual([(f["name"], f["self"]) for f in report["functions"]],
                         [("work", 1000), ("main", 200)])

    def test_a_barrier_waits_for_the_latest_and_not_the_last(self):
        self.assertEqual(self.ends(process([0, 100, 60], BOTH + [
            "2 90 arrive 7", "3 10 arrive 7", "3 10 leave 7", "3 50 arrive 7", "2 90 leave 7",
            "2 95 arrive 7", "2 95 leave 7", "3 50 leave 7"])), [0, 135, 140])

    def test_a_semaphore_first_gives_what_it_began_with(self):
        self.assertEqual(self.ends(process([0, 100, 30], BOTH + [
            "2 80 post 7", "3 0 take 7 1", "3 10 take 7 0"])), [0, 100, 100])

    def test_a_signal_ends_one_wait_and_a_timeout_orders_nothing(self):
        self.assertEqual(self.ends(process([100, 20, 20], BOTH + [
            "2 5 wait 7", "3 5 wait 7", "1 50 wake 7 1", "2 5 woken 7", "1 90 wake 7 1",
            "3 5 give-up 7"])), [100, 65, 20])

    def test_a_read_waits_for_its_first_byte_and_the_end_for_the_last_write(self):
        writer = process([100], ["1 20 send 9 4 1", "1 50 send 9 4 2", "1 90 send 9 4 3"], number=2)
        for reads, end in [(["1 0 receive 9 12 4"], 30),
                           (["1 0 receive 9 5 4", "1 1 receive 9 7 5"], 59),
                           (["1 0 receive 9 12 4", "1 1 receive 9 0 5"], 99),
                           (["1 0 receive 9 1 0"], 10)]:
            self.assertEqual(self.ends(process([10], ["1 0 fork 2", *reads]), writer), [end, 100])

    def test_random_runs_against_a_simulation(self):
        """Processes fork and then pass single bytes through pipes, in a random order."""
        for seed in range(10):
            chance = random.Random(seed)
            own, axis, pipes = [0] * 4, [0] * 4, {key: [] for key in range(3)}
            orderings = [[f"1 0 fork {number}" for number in (2, 3, 4)], [], [], []]
            for stamp in range(100):
                who, key, work = chance.randrange(4), chance.randrange(3), chance.randrange(50)
                own[who] += work
                axis[who] += work
                if pipes[key] and chance.random() < 0.6:
                    kind, axis[who] = "receive", max(axis[who], pipes[key].pop(0))
                else:
                    kind = "send"
                    pipes[key].append(axis[who])
                orderings[who].append(f"1 {own[who]} {kind} {key} 1 {stamp}")
            orderings[0].append(f"1 {own[0]} reap 103")
            axis[0] = max(axis[0], axis[2])
            self.assertEqual(
                self.ends(*(process([own[i]], orderings[i], number=i + 1) for i in range(4))), axis)

    def test_processes_that_need_each_other_are_still_placed(self):
        self.assertEqual(self.ends(process([10], ["1 5 fork 2", "1 6 reap 102"]),
                                   process([10], ["1 5 fork 1"], number=2)), [10, 15])

    def test_the_trace(self):
        text = self.output("export", "--format=trace-json", "-o", "-", self.write("p", WORKERS))
        events = json.loads(text)["traceEvents"]

        def of(phase, *keys):
            return [tuple(event[key] for key in keys) for event in events if event["ph"] == phase]

        self.assertEqual(of("X", "tid", "name", "ts", "dur"), [
            (1, "main", 0, 1200), (2, "work", 100, 1000), (2, "</script>", 200, 800),
            (3, "work", 200, 500), (1, "(waiting: join)", 300, 800)])
        self.assertEqual(of("s", "id", "tid", "ts"), [(2, 1, 99), (3, 1, 199), (4, 2, 1099)])
        self.assertEqual(of("f", "id", "tid", "ts"), [(2, 2, 100), (3, 3, 200), (4, 1, 1100)])
        self.assertEqual(of("i", "tid", "name", "ts"), [(1, "futex", 300)])
        self.assertEqual([arguments["name"] for arguments, in of("M", "args")], [
            "process 1 (demo)", "thread 1 (demo)", "thread 2 (demo)", "thread 3 (demo)"])

    def test_bad_input(self):
        self.refuse(f"timeline {self.write('p', PROFILE)}",
                    "p has no timeline; record it with 'arcgrind run --timeline'")
        for line, cause in [("tl-call=1 1 400 1", "this is after the end of thread 1"),
                            ("tl-call=1 9 0 1", "thread 9 was never defined"),
                            ("tl-call=1 1 0 9", "function 9 was never defined"),
                            ("tl-lock=x", "expected 2 numbers in this line of the timeline")]:
            self.write("p", WORKERS.replace("totals:", f"# {line}\ntotals:"))
            self.assertIn(cause, self.arcgrind("timeline", "p", status=2).stderr)

    def test_warnings(self):
        self.write("p", WORKERS.replace("200000 0 0", "200000 5 0"))
        self.assertIn("the critical path may be too short", self.arcgrind("timeline", "p").stderr)
        self.write("q", WORKERS.replace("run 1-1", "run 2-1"))
        self.assertIn("several runs", self.arcgrind("timeline", "p", "q").stderr)
        self.assertIn("a sum has no timeline", self.arcgrind("merge", "-o", "sum", "q").stderr)


main()
