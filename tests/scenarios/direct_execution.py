# SPDX-License-Identifier: GPL-2.0-or-later
"""A program's output and its profile do not depend on --direct."""

import difflib
import os
import re

import scenario
from call_sequences import CallSequence
from instruction_sequences import Sequence

SEEDS = os.environ.get("SEEDS", "1-9")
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
DIRECT = "--direct=yes"  # whatever mode the other tests run in
RUN = ["--inline-frames=yes", "--stacks=yes"]
CALL_OPTION_SETS = [
    [], RUN, ["--inline-frames=yes", "--separate-callers=2"], [*RUN, "--separate-recs=3"],
    [*RUN, "--fn-skip=f1", "--skip-direct-rec=yes"], [*RUN, "--toggle-collect=f2"],
    [*RUN, "--cache-sim=yes", "--branch-sim=yes", "--D1=256,2,64", "--LL=1024,2,64"],
    [*RUN, "--stacks-max-nodes=900", "--collect-jumps=yes"], ["--stacks=yes", "--separate-recs=1"],
]


class Modes(scenario.Scenario):
    def run_in(self, mode, arguments):
        run = self.profile("-q", "--stats=yes", "--callgrind-out-file=profile", f"--direct={mode}",
                           "--compress-strings=no", "--combine-dumps=yes", *arguments)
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

    def check_calls(self, seed):
        """Copies make most of these calls in machine code, and --direct=no makes all in C."""
        options = CALL_OPTION_SETS[seed % len(CALL_OPTION_SETS)]
        (self.directory / "calls.c").write_text(CallSequence(seed).source)
        self.build_for(options, self.directory / "calls.c", "-O2", "-foptimize-sibling-calls", "-w")
        self.assert_as_native(options, "./prog")
        self.parts("profile")  # checks the stacks against the call graph

    def check_edge_values(self, seed):
        (self.directory / "sequence.s").write_text(Sequence(seed, has_edge_cases=True).source)
        self.build("sequence_driver.c", "sequence.s")
        self.assert_same(self.succeed(["./prog", "edges"]).stdout.splitlines(),
                         self.profile("-q", DIRECT, "./prog", "edges").stdout.splitlines(),
                         "native")

    def test_full_code_cache(self):
        run = self.check_sequence(0, "--direct-code-kb=32")
        self.assertRegex(run.stderr, r"emptied [1-9][\d,]+ times")

    def test_fused_multiply_add(self):
        self.build("fused_multiply_add.c")
        self.assert_as_native([], "./prog")

    def test_x87_code(self):
        for options in [], RUN, OPTION_SETS[6]:
            self.build_for(options, "x87.c", "-lm")
            self.assert_as_native(options, "./prog")

    def test_faults(self):
        for options in OPTION_SETS:
            self.build_for(options, "hot_faults.c")
            self.assert_as_native(options, "./prog")

    def test_full_code_cache_amid_signals_fibers_and_unmapping(self):
        for options in [], RUN, OPTION_SETS[3]:
            self.build_for(options, "upheaval.c")
            run = self.assert_as_native([*options, "--direct-code-kb=16"], "./prog")
            self.assertRegex(run.stderr, r"emptied [\d,]{3}")

    def test_patched_and_far_code(self):
        for options in [], OPTION_SETS[3]:
            self.build_for(options, "addresses_and_stacks.c")
            for case in "patch", "far":
                self.assert_as_native(options, "./prog", case)

    def test_a_signal_leaves_the_stack_alone(self):
        self.build("addresses_and_stacks.c")
        self.assertEqual(self.profile("-q", "./prog", "signals").stdout, "0\n")

    def test_the_tool_leaves_room_for_the_program(self):
        self.build("simple.c", "-no-pie", "-Wl,-Ttext-segment=0x60000000")
        self.succeed(["sh", "-c", 'ulimit -v 160000 && exec "$@"', "sh",
                      *scenario.valgrind("./prog")])
        self.assertEqual(self.graph().calls["(below main)", "main"], 1)

    def test_only_what_cannot_be_copied_is_left_to_vex(self):
        """The program has 1,000 x87 instructions, among 3,003 others."""
        (self.directory / "loop.s").write_text(
            ".globl _start; _start: mov $1000,%ecx; 1: inc %edx; fninit; dec %ecx; jnz 1b\n"
            "mov $60,%eax; xor %edi,%edi; syscall\n")
        self.build(self.directory / "loop.s", "-nostdlib", "-static")
        run = self.profile(DIRECT, "--stats=yes", "--trace-copies=yes", "./prog")
        self.assertIn("direct: 3,003 instructions (75.00%) ran in copies", run.stderr)
        self.assertIn("direct: 1,001 instructions (25.00%) ran through VEX", run.stderr)
        self.assertRegex(run.stderr, r"(?s)the code at (\w+).*fninit.*the copy for \1.*paddq")

    def test_every_loop_yields(self):
        self.build("endless_loops.c")
        for mode in "yes", "always":
            run, _ = self.run_in(mode, ["--fair-sched=yes", "./prog"])
            self.assertEqual(run.stdout, "01234")
            self.assertEqual(self.graph("profile").calls["main", "by_calls"], 2)

    def test_says_why_it_is_off(self):
        run = self.profile(DIRECT, "-v", "--dump-every-bb=1000000", "true")
        self.assertIn("All code runs through VEX, since --dump-every-bb", run.stderr)


def add_tests():
    first, _, last = SEEDS.partition("-")
    for seed in range(int(first), int(last or first) + 1):
        for kind in "sequence", "edge_values", "calls":
            setattr(Modes, f"test_{kind}_{seed}",
                    lambda self, kind=kind, seed=seed: getattr(self, f"check_{kind}")(seed))


if __name__ == "__main__":
    add_tests()
    scenario.main()
