# SPDX-License-Identifier: GPL-2.0-or-later
"""A program's output and its profile do not depend on --direct."""

import difflib
import os
import re

import scenario
from instruction_sequences import Sequence

SEEDS = os.environ.get("SEEDS", "1-8")
OPTION_SETS = [
    [],
    ["--dump-instr=yes", "--collect-jumps=yes", "--collect-bus=yes"],
    ["--inline-frames=yes", "--stacks-out-file=stacks", "--separate-callers=2"],
    # Caches so small that any wrong address or order shows.
    ["--dump-instr=yes", "--cache-sim=yes", "--I1=256,2,32", "--D1=128,2,32", "--LL=1024,2,64"],
    ["--cache-sim=yes", "--simulate-hwpref=yes", "--I1=256,4,64", "--D1=96,3,32", "--stacks=yes"],
    ["--dump-instr=yes", "--branch-sim=yes", "--collect-alloc=yes"],
    ["--cache-sim=yes", "--branch-sim=yes", "--collect-bus=yes", "--inline-frames=yes",
     "--stacks=yes"],
]


class Modes(scenario.Scenario):
    def run_in(self, mode, arguments):
        run = self.profile("-q", "--stats=yes", "--callgrind-out-file=profile", f"--direct={mode}",
                           "--compress-strings=no", *arguments)
        lines = (self.directory / "profile").read_text().splitlines()
        profile = [line for line in lines if not line.startswith(("pid:", "desc: Timerange"))]
        entered = re.search(r"direct: entered ([\d,]+) times", run.stderr)
        self.assertEqual(bool(entered and entered[1] != "0"), mode != "no")
        return run, profile

    def assert_same(self, expected, actual, what):
        if actual != expected:
            self.fail("\n".join([what, *difflib.unified_diff(expected, actual, lineterm="")][:60]))

    def assert_modes_agree(self, *arguments):
        """Returns the last run."""
        expected, expected_profile = self.run_in("no", arguments)
        run, profile = self.run_in("yes", arguments)
        self.assert_same(expected.stdout.splitlines(), run.stdout.splitlines(), "output")
        self.assert_same(expected_profile, profile, "profile")
        return run

    def assert_as_native(self, options, *command):
        run = self.assert_modes_agree(*options, *command)
        native = self.succeed(command)
        self.assert_same(native.stdout.splitlines(), run.stdout.splitlines(), "native")
        return run

    def setUp(self):
        super().setUp()
        self.needs_features("avx2", "bmi2", "fma", "aes")

    def build_for(self, options, *sources):
        """The dynamic linker indexes a table by some random bytes, which shows in the misses."""
        self.build(*sources, *(["-static"] if "--cache-sim=yes" in options else []))

    def check_sequence(self, seed, *more_options):
        options = [*OPTION_SETS[seed % len(OPTION_SETS)], *more_options]
        (self.directory / "sequence.s").write_text(Sequence(seed).source)
        self.build_for(options, "sequence_driver.c", "sequence.s")
        return self.assert_as_native(options, "./prog")

    def check_edge_values(self, seed):
        (self.directory / "sequence.s").write_text(Sequence(seed, has_edge_cases=True).source)
        self.build("sequence_driver.c", "sequence.s")
        self.assert_same(self.succeed(["./prog", "edges"]).stdout.splitlines(),
                         self.profile("-q", "./prog", "edges").stdout.splitlines(), "native")

    def test_full_code_cache(self):
        run = self.check_sequence(0, "--direct-code-kb=32")
        self.assertRegex(run.stderr, r"emptied [1-9][\d,]+ times")

    def test_fused_multiply_add(self):
        self.build("fused_multiply_add.c")
        self.assert_as_native([], "./prog")

    def test_faults(self):
        for options in OPTION_SETS:
            self.build_for(options, "hot_faults.c")
            self.assert_as_native(options, "./prog")

    def test_what_handlers_see(self):
        self.build("hot_faults.c")
        self.assert_modes_agree("./prog", "show")

    def test_every_loop_yields(self):
        self.build("endless_loops.c")
        for mode in "yes", "always":
            run, _ = self.run_in(mode, ["--fair-sched=yes", "./prog"])
            self.assertEqual(run.stdout, "01234")
            self.assertEqual(self.graph("profile").calls["main", "by_calls"], 2)

    def test_says_why_it_is_off(self):
        run = self.profile("-v", "--dump-every-bb=1000000", "true")
        self.assertIn("All code runs through VEX, since --dump-every-bb", run.stderr)


def add_tests():
    first, _, last = SEEDS.partition("-")
    for seed in range(int(first), int(last or first) + 1):
        setattr(Modes, f"test_sequence_{seed}", lambda self, seed=seed: self.check_sequence(seed))
        setattr(Modes, f"test_edge_values_{seed}",
                lambda self, seed=seed: self.check_edge_values(seed))


if __name__ == "__main__":
    add_tests()
    scenario.main()
