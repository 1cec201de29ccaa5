# SPDX-License-Identifier: GPL-2.0-or-later
"""Prints what a profile says about a test's own functions, in the notation of README.md."""

import re
from collections import Counter, defaultdict
from os.path import basename

from graph import Graph, plain

ELSEWHERE = "..."


class Selection:
    """The functions to show, in order. NAME+ is one whose cost depends on compiler or libc."""

    def __init__(self, words, events=("Ir",), unit=None):
        self.patterns = [word.removesuffix("+") for word in words]
        self.regexes = [re.compile(re.escape(p).replace(r"\*", ".*")) for p in self.patterns]
        self.exact = [not word.endswith("+") for word in words]
        self.events = events
        self.unit = unit

    def rank(self, name):
        name = plain(name).partition(" [")[0]
        return next((i for i, regex in enumerate(self.regexes) if regex.fullmatch(name)), None)

    def has(self, name):
        return self.rank(name) is not None

    def is_exact(self, name):
        return self.has(name) and self.exact[self.rank(name)]

    def order(self, name):
        return self.rank(name) if self.has(name) else len(self.patterns), name

    def format(self, cost, exact=True):
        values = [cost[e] if exact else f"{cost[e] // self.unit * self.unit}+" for e in self.events]
        if self.events == ("Ir",):
            return str(values[0])
        return " ".join(f"{event}={value}" for event, value in zip(self.events, values))


def abbreviated(name):
    return name if len(name) < 200 else f"{name[:12]}<{len(name) - 24} more>{name[-12:]}"


def count(number, noun):
    return f"{number} {noun}{'s' * (number != 1)}"


def calls_into(graph, callee, selection):
    calls, costs = Counter(), defaultdict(Counter)
    for arc in (arc for arc in graph.arc_cost if arc[1] == callee):
        caller = arc[0] if selection.has(arc[0]) else ELSEWHERE
        calls[caller] += graph.calls[arc]
        costs[caller].update(graph.arc_cost[arc])
    exact = selection.is_exact(callee)
    for caller in sorted(costs, key=selection.order):
        line = f"{abbreviated(caller)} > {abbreviated(callee)}: {count(calls[caller], 'call')}"
        has_cost = exact or (selection.unit and callee != "main")
        yield f"{line}, {selection.format(costs[caller], exact)}" if has_cost else line


def call_graph(parts, selection, label):
    graph = Graph(parts, label)
    roots = graph.unexplained()
    for name in sorted(filter(selection.has, graph.functions()), key=selection.order):
        yield from calls_into(graph, name, selection)
        if name in roots:
            yield f"{abbreviated(name)}: root"
        if selection.is_exact(name):
            yield f"{abbreviated(name)}: self {selection.format(graph.self_cost[name])}"


def absentees(parts, selection, label):
    seen = {selection.rank(name) for name in Graph(parts, label).functions()}
    return [f"{name}: absent" for rank, name in enumerate(selection.patterns) if rank not in seen]


def position(place, start):
    """A place as a sort key and as text, with its address relative to START."""
    address = [] if place.address is None else [f"+{place.address - start}"]
    line = [f"{basename(place.file)}:{place.line}"] if place.line else []
    return (place.address or 0, place.file, place.line or 0), " ".join(address + line)


def function_positions(parts, name, selection):
    costs, calls, jumps = defaultdict(Counter), Counter(), defaultdict(Counter)
    for part in parts:
        for place, cost in part.costs.items():
            if place.function.name == name:
                costs[place].update(cost)
        for call in (call for call in part.calls if call.place.function.name == name):
            calls[call.place, call.callee.name] += call.count
        for jump in (jump for jump in part.jumps if jump.place.function.name == name):
            jumps[jump.place, jump.target].update(taken=jump.taken, executed=jump.executed or 0)
    start = min((place.address or 0 for place in costs), default=0)
    rows = [(place, 0, selection.format(cost)) for place, cost in costs.items()]
    rows += [(place, 1, f"{count(n, 'call')} to {callee}") for (place, callee), n in calls.items()]
    for (place, target), n in jumps.items():
        tries = f" of {n['executed']}" if n["executed"] else ""
        rows.append((place, 2, f"jumps {n['taken']}{tries} to {position(target, start)[1]}"))
    for (_, where), _, text in sorted((position(place, start), *rest) for place, *rest in rows):
        yield f"{name} {where}: {text}" if where else f"{name}: {text}"


def positions(parts, selection):
    """Self cost, calls and jumps at each line or instruction."""
    for name in sorted(filter(selection.has, Graph(parts).functions()), key=selection.order):
        yield from function_positions(parts, name, selection)


def file_name(part):
    """The name of a part's file, with PID for its process."""
    return re.sub(rf"(?<![0-9]){part.field('pid')}(?![0-9])", "PID", part.path.name)


def title(part):
    fields = [f"{key} {part.field(key)}" for key in ("part", "thread") if part.field(key)]
    return f"== {', '.join([file_name(part), *fields])}: {part.description('Trigger')}"
