# SPDX-License-Identifier: GPL-2.0-or-later
"""--stacks=yes. Loading a part checks its stacks against its call graph."""

from collections import Counter

import scenario
from call_tree import read_nodes
from graph import Graph, load


class StacksInProfile(scenario.Scenario):
    def paths(self, *names):
        """{path: (calls, self cost)}, of the paths that end in NAMES and without other frames."""
        calls, costs = Counter(), Counter()
        for node in (node for part in self.parts() for node in read_nodes(part)):
            if node.path[-1].name in names:
                path = " ".join(frame.name for frame in node.path if frame.name in names)
                calls[path] += node.calls
                costs[path] += node.cost["Ir"]
        return {path: (calls[path], costs[path]) for path in calls}

    def test_recursion_goes_back_only_where_no_function_is_lost(self):
        self.build("mutual_recursion.c")
        for mode in ("--direct=no", "--direct=yes"):
            self.profile("--stacks=yes", "--callgrind-out-file=callgrind.out.1", mode, "./prog")
            self.assertEqual(self.paths("even", "odd", "work"), {
                "even": (10, 30),
                "even work": (10, 1000),
                "even odd": (10, 24990),
                "even odd work": (5000, 500000),
                "even odd even": (4990, 14970),
                "even odd even work": (4990, 499000),
                "even odd even odd": (4990, 0)})

    def test_the_rest_of_the_profile_does_not_depend_on_them(self):
        self.build("mixed.cpp", "-O2", "-static")
        common = ["--inline-frames=yes", "--cache-sim=yes", "--branch-sim=yes", "--dump-instr=yes",
                  "--collect-jumps=yes", "--separate-callers=1", "--callgrind-out-file=p"]
        results = []
        for options in ([], ["--stacks=yes"], ["--stacks=yes", "--direct=no"]):
            self.profile(*common, *options, "./prog")
            part, = self.parts("p")
            graph = Graph([part])
            results.append((part.costs, graph.calls, graph.arc_cost, Counter(part.jumps),
                            {node.path: node.cost for node in read_nodes(part) or []}))
        self.assertTrue(results[0][:4] == results[1][:4])
        self.assertTrue(results[1] == results[2])

    def test_each_part_of_each_thread_has_its_own(self):
        self.build("concurrent.c", "-static")
        for index, options in enumerate((["--separate-threads=yes"], ["--cacheuse=yes"],
                                         ["--stacks-out-file=stacks", "--fn-skip=*alloc"])):
            self.profile("--stacks=yes", f"--callgrind-out-file=p{index}", *options,
                         "./prog", "dump")
            parts = load(f"p{index}*", self.directory, may_be_root=lambda name: True)
            self.assertGreater(len(parts), 1)
            self.assertNotIn(None, map(read_nodes, parts))

    def test_paths_beyond_the_limit_lose_their_callers_but_no_cost(self):
        self.build("mutual_recursion.c")
        run = self.profile("-q", "--stacks=yes", "--stacks-max-nodes=3", "./prog")
        self.assertIn("reached --stacks-max-nodes=3", run.stderr)
        self.assertEqual(self.paths("(beyond --stacks-max-nodes)", "work"), {
            "(beyond --stacks-max-nodes)": (0, 0),
            "(beyond --stacks-max-nodes) work": (10000, 1000000)})

    def test_the_build_id_is_recorded(self):
        self.build("simple.c", "-Wl,--build-id=0x0123abcd")
        self.profile("./prog")
        part, = self.parts()
        self.assertIn(f"# build-id=0123abcd {self.directory / 'prog'}", part.comments)
        self.assertIsNone(read_nodes(part))


if __name__ == "__main__":
    scenario.main()
