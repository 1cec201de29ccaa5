# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind workers."""

from support import Case, flat_profile, main


def part(pid, thread, number, calls, header=""):
    """A part in which run costs 10, and each call of solve 100."""
    text = flat_profile(f"pid: {pid}\npart: {number}\nthread: {thread}\n{header}", run=10)
    if calls:
        text += f"cfn=solve\ncalls={calls} 1\n1 {100 * calls}\nfn=solve\n1 {100 * calls}\n"
    return text


class Workers(Case):
    def setUp(self):
        super().setUp()
        self.write("a", part(7, 1, 1, 0) + part(7, 2, 1, 3, "desc: Thread name: pool\n")
                   + part(7, 2, 2, 4))
        self.write("b", part(9, 1, 1, 2))

    def costs(self, *arguments):
        return [(w["pid"], w["thread"], w["cost"])
                for w in self.json("workers", *arguments)["workers"]]

    def test_whole_run(self):
        self.expect("workers b a", """
            Cost of: the whole run
            Workers: 3, of which 0 absent

             Ir       %  Calls  Worker
             10    1.1%      0  pid 7 thread 1  [a]
            720   76.6%      7  pid 7 thread 2 "pool"  [a]
            210   22.3%      2  pid 9 thread 1  [b]

             10    1.1%      0  minimum
            313   33.3%      3  mean
            720   76.6%      7  maximum
            710   75.5%      7  spread
            940  100.0%      9  sum
            """)

    def test_a_worker_without_the_function_is_absent_and_not_zero(self):
        self.expect("workers -f solve a b", """
            Cost of: solve
            Workers: 3, of which 1 absent

                Ir       %   Calls  Worker
            absent          absent  pid 7 thread 1  [a]
               700   77.8%       7  pid 7 thread 2 "pool"  [a]
               200   22.2%       2  pid 9 thread 1  [b]

               200   22.2%       2  minimum
               450   50.0%       5  mean
               700   77.8%       7  maximum
               500   55.6%       5  spread
               900  100.0%       9  sum
            """)

    def test_json_with_a_process_that_left_an_empty_file(self):
        self.write("killed", "")
        self.assertEqual(self.json("workers", "b", "killed"), {
            "event": "Ir", "function": None,
            "workers": [
                {"pid": None, "thread": None, "name": None, "command": None, "file": "killed",
                 "cost": None, "calls": None},
                {"pid": 9, "thread": 1, "name": None, "command": None, "file": "b", "cost": 210,
                 "calls": 2}],
            "cost": {"minimum": 210, "mean": 210, "maximum": 210, "spread": 0, "sum": 210},
            "calls": {"minimum": 2, "mean": 2, "maximum": 2, "spread": 0, "sum": 2}})

    def test_by_process(self):
        self.assertEqual(self.costs("--by=process", "a", "b"), [(7, None, 730), (9, None, 210)])

    def test_ranks_on_two_hosts_may_share_a_pid(self):
        self.write("c", part(9, 1, 1, 5))
        self.assertEqual(self.costs("b", "c"), [(9, 1, 210), (9, 1, 510)])

    def test_unknown_function(self):
        self.refuse("workers -f nothing a", "no function matches 'nothing'")


main()
