# SPDX-License-Identifier: GPL-2.0-or-later
"""Generates programs that mix calls, recursion, tail calls, longjmp, signals, fibers and threads,
and checks the profile against the record that each keeps itself (programs/random_runtime.h).

SEEDS=FIRST-LAST chooses other seeds.
"""

import os
import random
from collections import Counter

import scenario
from folded import read_stacks
from graph import Graph, load, plain

SEEDS = os.environ.get("SEEDS", "1-4")
ONCE_WRONG = [
    302,  # a signal handler ends in another thread than it began in
    374,  # a return from a call that the stack, rebuilt after a restart, lacks
]
FIXED_NODES = ["work", "drive", "fiber", "handle"]
ROOTS = {"fiber", "handle", "tick", "__restore_rt", "clone", "clone3", "_start", "(below main)"}
# Each is on in a third of the runs. None of them may change a count.
OPTIONS = ["--separate-callers=2", "--separate-recs=5", "--separate-recs=1", "--dump-instr=yes",
           "--separate-threads=yes", "--collect-jumps=yes", "--cache-sim=yes", "--branch-sim=yes",
           "--stacks-out-file=stacks", "--combine-dumps=yes"]
STATEMENTS = {
    "DO_WORK();": 6, "CALL({callee});": 6, "CALL_ANY();": 2, "TRY({callee});": 2,
    "escape(frame);": 1, "interrupt(frame, SIGUSR1);": 1, "interrupt(frame, SIGUSR2);": 1,
    "resume(frame);": 2, "yield(frame);": 2, "dump();": 1, "pause_or_go_on();": 2,
}
GUARDS = ["", "", "if (below(2)) ", "if (__builtin_expect(below(4) == 0, 0)) ", "REPEAT(2) "]


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.size = self.random.randint(3, 12)
        self.names = [f"f{number}" for number in range(self.size)] + FIXED_NODES
        # A chain of tail calls that loops is folded, so only its calls can be predicted.
        self.has_tail_loops = seed % 3 == 0
        self.pause = {2: "COLLECTION", 4: "INSTRUMENTATION"}.get(seed % 5, "NEVER")
        self.options = [option for option in OPTIONS if self.random.randrange(3) == 0]
        if seed % 4 != 3:
            self.options += ["--stacks=yes"]
        self.source = "\n".join(self.lines())

    def body(self, number):
        choose = self.random
        for statement in choose.choices([*STATEMENTS], STATEMENTS.values(), k=choose.randint(1, 6)):
            yield choose.choice(GUARDS) + statement.format(callee=choose.randrange(self.size))
        first = 0 if self.has_tail_loops else number
        targets = [target for target in range(first, self.size) if target != number]
        if targets and choose.randrange(3):
            yield f"TAIL_CALL({choose.choice(targets)});"

    def lines(self):
        settings = {"FUNCTIONS": self.size, "SEED": self.seed, "PAUSE": self.pause,
                    # The tool translates code again once it is hot.
                    "CALLS": 100000 if self.seed % 4 == 1 else 5000,
                    "THREADS": self.random.choice([0, 2]), "TIMER": self.random.choice([0, 1000]),
                    "SWITCH_BY_" + self.random.choice(["CONTEXT", "JUMP", "RETURN"]): 1}
        yield from (f"#define {name} {value}" for name, value in settings.items())
        yield '#include "random_runtime.h"'
        functions = ", ".join(self.names[:self.size])
        yield f"Function {functions};"
        yield f"Function *const functions[] = {{{functions}}};"
        for number in range(self.size):
            yield f"FN void f{number}(UNUSED Frame *frame)\n{{\n    enum {{ self = {number} }};"
            yield from (f"    {statement}" for statement in self.body(number))
            yield "}"

    def parse_record(self, text):
        calls, work = Counter(), Counter()
        for caller, callee, count, units in (map(int, line.split()) for line in text.splitlines()):
            arc = self.names[caller], self.names[callee]
            calls[arc], work[arc] = count, units
        return +calls, +work


def own_arcs(parts, names):
    """The calls and the work of each arc into NAMES, with cold parts taken for their functions."""
    graph = Graph(parts, lambda function: plain(function.name))
    calls, work = Counter(), Counter()
    for (caller, callee), cost in graph.arc_cost.items():
        if callee in names:
            arc = caller.removesuffix(".cold"), callee
            calls[arc] += graph.calls[caller, callee]
            work[arc] += cost["Ge"]
    return +calls, +work


def into_work(arcs):
    return {arc: number for arc, number in arcs.items() if arc[1] == "work"}


class RandomPrograms(scenario.Scenario):
    def check(self, seed, level):
        program = Program(seed)
        (self.directory / "prog.c").write_text(program.source)
        self.build(self.directory / "prog.c", level, "-foptimize-sibling-calls", "-w")
        run = self.profile("-q", "--collect-bus=yes", *program.options, "./prog")
        self.assertEqual(run.stderr, "")
        # Where the callers on a stack cannot be found, instrumentation starts with a new root.
        has_any_root = program.pause == "INSTRUMENTATION"
        parts = load(directory=self.directory, may_be_root=lambda name: has_any_root)
        graph = Graph(parts, lambda function: plain(function.name))
        if not has_any_root:
            self.assertEqual({name for name in graph.unexplained() if name[:2] != "0x"} - ROOTS,
                             set())
        self.check_arcs(program, parts, *program.parse_record(run.stdout))
        self.assertEqual(graph.self_cost["work"]["Ir"], 2 * graph.self_cost["work"]["Ge"])
        if "--stacks-out-file=stacks" in program.options:
            stacks = read_stacks(self.directory / "stacks")
            self.assertEqual(sum(stacks.values()), graph.total["Ir"])

    def check_arcs(self, program, parts, expected_calls, expected_work):
        calls, work = own_arcs(parts, program.names[:program.size] + ["work"])
        # The record does not say which calls fell into a pause.
        if program.pause != "NEVER":
            calls, expected_calls = into_work(calls), into_work(expected_calls)
        if program.has_tail_loops or program.pause == "INSTRUMENTATION":
            work, expected_work = into_work(work), into_work(expected_work)
        self.assertEqual(dict(calls), dict(expected_calls))
        self.assertEqual(dict(work), dict(expected_work))


def add_tests():
    first, _, last = SEEDS.partition("-")
    for seed in sorted({*range(int(first), int(last or first) + 1), *ONCE_WRONG}):
        for level in ("-O0", "-O2"):
            setattr(RandomPrograms, f"test_seed_{seed}_{level[1:]}",
                    lambda self, seed=seed, level=level: self.check(seed, level))


if __name__ == "__main__":
    add_tests()
    scenario.main()
