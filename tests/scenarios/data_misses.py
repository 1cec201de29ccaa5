# SPDX-License-Identifier: GPL-2.0-or-later
"""--collect-data charges each data miss to the row and the field that it touched."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import scenario
from harness import TESTS

DATA_EVENTS = ("D1mr", "D1mw", "DLmr", "DLmw", "DLdmr", "DLdmw")


def line_of(remark, source="data_misses.cpp"):
    lines = (TESTS / "programs" / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(f"// {remark}"))


def cells_of(part):
    """Each line of cost, as its function, its place in words, its cost, and its bytes of use."""
    functions, events = [], part.field("events").split()
    for key, text in re.findall(r"^# data-([a-z]+)=(.*)", "\n".join(part.comments), re.MULTILINE):
        first, _, rest = text.partition(" ")
        if key == "fn":
            functions.append(text)
        elif key == "row":
            kind, row, fields = first, f"{first} {Path(rest).name}", {}
        elif key == "place" and kind == "heap":
            row += f":{first}"
        elif key == "type":
            row += f" {rest}/{first}"
        elif key == "field":
            fields[first] = rest.partition(" ")[2]
        elif key == "cost":
            function, loaded, unused, *counts = map(int, rest.split())
            yield (functions[function - 1], f"{row} {fields.get(first, '')}@{first}",
                   Counter(dict(zip(events, counts))), (loaded, unused))


def without_type(row):
    return {f"{row} @{offset}": 1 if offset < 4096 else 36 for offset in range(0, 4097, 64)}


EXPECTED = {
    "touch_variable": {"variable bodies Body/128 place.y@72": 100},
    "touch_nested": {"variable scene Scene/12864 bodies[].name@64": 100},
    "touch_vector": {f"heap in_vector:{line_of('vector')} Body/128 place.x@64": 100},
    "touch_list": {f"heap in_list:{line_of('list')} Node/144 next@0": 100},
    "touch_pointer": {f"heap in_blocks:{line_of('pointer')} Node/144 key@8": 100},
    "touch_freed": {"other other @0": 100},
    "touch_global": {f"heap in_others:{line_of('global')} Node/144 key@8": 100},
    "touch_member": {f"heap in_others:{line_of('member')} Node/144 key@8": 100},
    "touch_counted": {f"heap in_others:{line_of('counted')} Guard/144 shape.id@8": 100},
    "touch_derived": without_type(f"heap in_others:{line_of('derived')}"),
    "touch_flexible": {f"heap plainly:{line_of('plainly')} Text/8 bytes@8": 100},
    "touch_wrapped": without_type(f"heap with_header:{line_of('header')}"),
    "touch_reused": without_type(f"heap in_blocks:{line_of('reused')}"),
    "touch_mapping": {"other other @0": 100, "file mapped @0": 100},
    "touch_stack": {f"stack stack of thread {number} @0": 100 for number in (1, 2, 3)},
}


class DataMisses(scenario.Scenario):
    def record(self, *arguments):
        """The read misses of the functions that touch data, apart from those of their returns."""
        for path in self.directory.glob("out*"):
            path.unlink()
        self.profile("--collect-data=yes", "--callgrind-out-file=out", *arguments)
        self.graph("out*")
        misses = defaultdict(Counter)
        for part in self.parts("out*"):
            cells = list(cells_of(part))
            for event in DATA_EVENTS:
                self.assertEqual(sum(cost[event] for _, _, cost, _ in cells),
                                 part.declared("totals")[event], event)
            for function, place, cost, _ in cells:
                if function.startswith("touch_") and cost["D1mr"] > 2 * place.startswith("stack"):
                    misses[function][place] += cost["D1mr"]
        return {function: dict(places) for function, places in misses.items()}

    def test_each_kind_of_row_in_every_mode(self):
        self.build("data_misses.cpp", "-O2")
        for options in (["--direct=yes"], ["--direct=no"], ["--stacks=yes", "--inline-frames=yes"],
                        ["--simulate-wb=yes", "--collect-heap=yes"], ["--separate-threads=yes"]):
            self.assertEqual(self.record(*options, "./prog"), EXPECTED, options)

    def test_without_optimisation(self):
        self.build("data_misses.cpp", "-O0", "-gdwarf-5")
        self.assertEqual(self.record("./prog"), EXPECTED)

    def test_symbols_name_a_variable_but_not_its_fields(self):
        self.build("data_misses.cpp", "-g0")
        self.succeed(["strip", "--strip-debug", "prog"])
        misses = self.record("./prog")
        self.assertEqual(misses["touch_variable"]["variable bodies @72"], 1)
        self.assertEqual(misses["touch_list"], {"heap in_list:0 @0": 100})

    def test_a_library_that_takes_the_place_of_another(self):
        self.build("data_misses.cpp")
        for name in "old", "new":
            self.build("data_table.c", "-shared", "-fPIC", f"-DFIELD={name}", "-o", f"{name}.so")
        self.assertEqual(self.record("./prog", "./old.so", "./new.so")["touch_library"],
                         {f"variable table Row/64 {name}@0": 100 for name in ("old", "new")})

    def test_the_use_of_lines(self):
        self.build("data_misses.cpp")
        self.assertEqual(self.record("--cacheuse=yes", "./prog"), EXPECTED)
        # A line has 32 parts, of which one is used.
        self.assertIn(("variable bodies Body/128 place.y@72", (6400, 6200)),
                      [(place, use) for _, place, _, use in cells_of(self.parts("out")[0])])

    def test_a_part_has_only_its_own_misses(self):
        self.build("data_misses.cpp")
        self.assertEqual(self.record("--dump-after=touch_*", "./prog"), EXPECTED)
        self.assertEqual(self.record("--zero-before=in_mappings", "./prog"),
                         {name: EXPECTED[name] for name in ("touch_mapping", "touch_stack")})

    def test_rust(self):
        self.build("data_misses.rs", "-O", "-g")
        place = f"heap make_bodies:{line_of('push', 'data_misses.rs')} Body/128 mass@64"
        self.assertEqual(self.record("./prog")["touch_masses"], {place: 2000})

    def test_refuses_to_go_without_the_simulator(self):
        run = self.execute(scenario.valgrind("--collect-data=yes", "--cache-sim=no", "true"))
        self.assertEqual(run.status, 1)
        self.assertIn("It contradicts --cache-sim=no.", run.stderr)


if __name__ == "__main__":
    scenario.main()
