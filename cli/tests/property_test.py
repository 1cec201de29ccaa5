# SPDX-License-Identifier: GPL-2.0-or-later
"""Seeded random call trees, whose right costs are known, and random damage to profiles."""

import random
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from support import ARCGRIND, PROFILE, TIMEOUT, Case, main

SEEDS = range(15)


class Simulation:
    """Runs a random recursive program, keeping both its profile and the truth."""

    def __init__(self, seed, has_levels):
        self.random = random.Random(seed)
        self.has_levels = has_levels
        self.records = []
        self.truth = defaultdict(lambda: [0, 0, 0])
        self.active = Counter()
        self.call("main", 0)
        self.random.shuffle(self.records)

    def call(self, function, depth):
        self.active[function] += 1
        context = function + ("'2" if self.has_levels and self.active[function] > 1 else "")
        cost = self.random.randrange(1, 10**self.random.randrange(1, 13))
        self.records.append(f"fn={context}\n{self.random.randrange(300)} {cost}\n")
        self.truth[function][1] += cost
        for _ in range(self.random.randrange(depth == 0, 4) if depth < 6 else 0):
            callee = self.random.choice("abcdef")
            callee_context, callee_cost = self.call(callee, depth + 1)
            self.records.append(f"fn={context}\ncfn={callee_context}\ncalls=1 1\n"
                                f"{self.random.randrange(300)} {callee_cost}\n")
            self.truth[callee][0] += 1
            cost += callee_cost
        self.active[function] -= 1
        if not self.active[function]:
            self.truth[function][2] += cost
        return context, cost


def profile_of(records):
    return "events: Ir\n" + "".join(records)


class Properties(Case):
    def test_inclusive_cost_is_that_of_the_outermost_calls(self):
        for seed in SEEDS:
            run = Simulation(seed, has_levels=True)
            self.assertEqual(self.functions(self.write("p", profile_of(run.records))),
                             {name: tuple(row) for name, row in run.truth.items()}, seed)

    def test_without_levels_it_lies_between_that_and_the_total(self):
        for seed in SEEDS:
            run = Simulation(seed, has_levels=False)
            for name, row in self.functions(self.write("p", profile_of(run.records))).items():
                self.assertTrue(run.truth[name][2] <= row[2] <= run.truth["main"][2], (seed, name))

    def test_merging_the_pieces_gives_the_whole(self):
        for seed in SEEDS:
            records = Simulation(seed, has_levels=True).records
            self.write("whole", profile_of(records))
            self.output("merge", "-o", "merged",
                        *(self.write(f"piece{i}", profile_of(records[i::3])) for i in range(3)))
            self.assertEqual(self.json("report", "merged"), self.json("report", "whole"), seed)
            self.assertEqual(self.output("annotate", "merged"), self.output("annotate", "whole"))

    def test_a_damaged_profile_is_read_or_refused_with_its_line(self):
        self.write("good", PROFILE)
        commands = (["report", "-f", "*"], ["annotate"], ["merge", "-o", "-"], ["diff", "good"],
                    ["workers"], ["export", "--format=dot", "-o", "-"])
        generator = random.Random(1)
        for attempt in range(120):
            damaged = bytearray(PROFILE.encode())
            damaged[generator.randrange(len(damaged))] = generator.choice(b"\n 09-+*()'=:\xff")
            Path("p").write_bytes(damaged)
            result = subprocess.run([ARCGRIND, *commands[attempt % len(commands)], "p"],
                                    capture_output=True, timeout=TIMEOUT)
            self.assertIn(result.returncode, (0, 2), result.stderr)
            if result.returncode:
                self.assertRegex(result.stderr, rb"^(arcgrind: p:\d+: .*\n)+$")


main()
