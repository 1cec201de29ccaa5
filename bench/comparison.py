# SPDX-License-Identifier: GPL-2.0-or-later
"""Compares the tools in one mode: a row for each workload, the means, and the targets."""

from collections.abc import Sequence
from statistics import geometric_mean

from inputs import Inputs
from measure import NATIVE, Run, Usage, Valgrind
from modes import PLAIN, RATIOS, THROUGH_VEX, Mode, Ratio, Target
from report import print_header, print_row
from workloads import SETS, WORKLOADS, Workload


class Comparison:
    def __init__(self, mode: Mode, wanted_tools: Sequence[str]) -> None:
        self.mode = mode
        self.tools = [tool for tool in mode.tools if tool in wanted_tools]
        self.ratios = [ratio for ratio in RATIOS if ratio.can_be_had_from(self.tools)]
        self.results: dict[str, dict[str, Usage]] = {}

    def run(self, valgrind: Valgrind, inputs: Inputs, workloads: Sequence[Workload]) -> None:
        print_header(["Workload", *self.tools, *(ratio.title for ratio in self.ratios)])
        for workload in workloads:
            command = workload.command(inputs)
            runs = {tool: self._run_of(tool, workload, command) for tool in self.tools}
            self.results[workload.name] = valgrind.best_of(runs, workload.least_runs)
            self._print_result(workload.name)
        self._print_means()
        print()
        for target in self.mode.targets:
            self._print_target(target)

    def _run_of(self, tool: str, workload: Workload, command: list[str]) -> Run:
        if tool == PLAIN:
            return Run("arcgrind", self.mode.plain_options, command)
        options = [option.format(entry=workload.entry) for option in self.mode.options]
        if tool == THROUGH_VEX:
            return Run("arcgrind", [*options, "--direct=no"], command)
        return Run(tool, [] if tool in (NATIVE, "none") else options, command)

    def _values(self, ratio: Ratio, workloads: Sequence[Workload]) -> list[float]:
        return [ratio.value(self.results[workload.name])
                for workload in workloads if workload.name in self.results]

    def _print_result(self, name: str) -> None:
        usages = self.results[name]
        print_row([name,
                   *(f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB"
                     for usage in usages.values()),
                   *(f"{ratio.value(usages):.2f}" for ratio in self.ratios)])

    def _print_means(self) -> None:
        for name, workloads in SETS.items():
            columns = [self._values(ratio, workloads) for ratio in self.ratios]
            if columns and len(columns[0]) > 1:
                print_row([f"Geometric mean of {len(columns[0])} {name} workloads",
                           *[""] * len(self.tools),
                           *(f"{geometric_mean(column):.2f}" for column in columns)])

    def _print_target(self, target: Target) -> None:
        """Prints nothing unless this run measured all that the target is about."""
        workloads = SETS.get(target.scope) or [WORKLOADS[target.scope]]
        if not target.ratio.can_be_had_from(self.tools):
            return
        values = self._values(target.ratio, workloads)
        if len(values) < len(workloads):
            return
        value, scope = geometric_mean(values), target.scope
        if target.holds_for_each:
            value = min(values) if target.bound.is_minimum else max(values)
            scope = f"worst of the {scope} set"
        elif scope in SETS:
            scope = f"mean of the {scope} set"
        print(f"- {target.bound.verdict(value)}: {target.ratio.title}, {scope}: "
              f"{value:.2f} ({target.bound})")
