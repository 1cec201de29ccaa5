# SPDX-License-Identifier: GPL-2.0-or-later
"""Inlined functions: their short names, and their call counts, which are estimates."""

from support import Case, main

LEGEND = "A count with ~ includes inlined calls, and is an estimate.\n"
RUN = "Inner::run(unsigned int)"
MAP = "std::map<int, int>::operator[](int const&)"


def profile(*calls):
    """main's calls, each as a name, a cost, and whether it was inlined. Each is made ten times."""
    text = "events: Ir\nfl=a.cpp\nfn=main\n1 1\n"
    for name, cost, is_inlined in calls:
        text += "# inlined\n" * is_inlined + f"cfn={name}\ncalls=10 2\n1 {cost}\n"
    return text + "".join(f"fn={name}\n2 {cost}\n" for name, cost, _ in calls)


def listing(heading, *names):
    return f"arcgrind: warning: {heading}\n" + "".join(f"arcgrind:   {name}\n" for name in names)


class Estimates(Case):
    def setUp(self):
        super().setUp()
        self.write("p", profile(("f", 5, True), ("f", 3, False), ("g", 1, False)))

    def test_report(self):
        self.expect("report p", f"""
            Total:   10 Ir

            Self      %  Inclusive       %  Calls  Function
               8  80.0%          8   80.0%    ~20  f  [a.cpp]
               1  10.0%          1   10.0%     10  g  [a.cpp]
               1  10.0%         10  100.0%      0  main  [a.cpp]

            {LEGEND}""" + " " * 12)
        self.assertTrue(self.output("report", "-f", "main", "p").endswith(
            "80.0%    ~20  f  [a.cpp]\n   1  10.0%     10  g  [a.cpp]\n\n" + LEGEND))
        self.assertNotIn("~", self.output("report", "-f", "g", "p"))

    def test_json_gains_a_member_only_where_it_is_true(self):
        for rows in (self.json("report", "p")["functions"][:2],
                     self.json("report", "-f", "main", "p")["functions"][0]["callees"]):
            self.assertEqual([(row["calls"], row.get("calls_estimated")) for row in rows],
                             [(20, True), (10, None)])

    def test_diff(self):
        self.write("old", profile(("f", 4, False), ("g", 1, False)))
        self.assertTrue(self.output("diff", "old", "p").endswith(
            f" 10 -> ~20  f  [a.cpp]\n\n{LEGEND}"))
        self.assertIn(f"| 10 -> ~20 |\n\n{LEGEND}",
                      self.output("diff", "--format=markdown", "old", "p"))
        (change,) = self.json("diff", "old", "p")["functions"]
        self.assertEqual([change[side].get("calls_estimated") for side in ("old", "new")],
                         [None, True])

    def test_workers_and_dot(self):
        self.assertTrue(self.output("workers", "-f", "f", "p").endswith(f"~20  sum\n\n{LEGEND}"))
        self.assertNotIn("~", self.output("workers", "-f", "g", "p"))
        survey = self.json("workers", "-f", "f", "p")
        self.assertTrue(survey["calls_estimated"] and survey["workers"][0]["calls_estimated"])
        self.assertRegex(self.output("export", "--format=dot", "-o", "-", "p"),
                         r'\\n~20x".*\n.*\\n10x"')

    def test_a_hoisted_load_is_no_call(self):
        self.output("run", "--no-report", "-o", "r", self.compile("never_enlarged.c", "-O2"))
        functions = self.functions("r")
        self.assertEqual((functions["add"][0], functions.get("enlarge", [0])[0]), (5000, 0))

    def test_merge_keeps_inlined_calls_apart_from_others(self):
        self.assertIn("1 2\n# inlined\ncfn=(2) f\ncalls=20 +1\n* 10\ncfn=(2)\ncalls=20 +1\n* 6\n",
                      self.output("merge", "-o", "-", "p", "p"))


class ShortNames(Case):
    def found(self, pattern, **options):
        return [f["name"] for f in self.json("report", "-f", pattern, "p", **options)["functions"]]

    def test_each_kind_of_short_name(self):
        cases = {
            RUN: ["run", "r?n", "run(unsigned int)"],
            MAP: ["operator[]", "map<int, int>::operator[]"],
            "unsigned long ns::twice<unsigned long>(unsigned long)":
                ["twice", "twice<long unsigned int>", "twice<*", "ns::twice",
                 "ns::twice<unsigned long>"],
            "main::{lambda(int)#1}::operator()(int) const": ["operator()"],
            "bool operator< <int>(A<int>, A<int>)": ["operator< <int>", "operator<"],
            "Flag::operator bool() const": ["operator bool"],
            "Text::operator std::string() const": ["operator std::string"],
            "(anonymous namespace)::Pool::~Pool()": ["~Pool"],
            "std::to_string[abi:cxx11](int)": ["to_string"],
            "<core::slice::Iter<T> as core::iter::Iterator>::fold": ["fold<u64, {closure_env#0}>"],
            "core::cmp::max::<u8>": ["max<u8>", "max"],
            "app::main::{closure#0}": ["{closure#0}", "{closure#0}<u8>"],
            "app::run::{async_fn#0}::{async_block#1}": ["{async_block#1}"],
        }
        self.write("p", profile(*((name, 1, True) for name in cases)))
        for name, patterns in cases.items():
            for pattern in patterns:
                self.assertEqual(self.found(pattern), [name], pattern)
        for pattern in ("un", "bool", "string", "Other::run", "Other::twice", "int"):
            self.arcgrind("report", "-f", pattern, "p", status=2)

    def test_the_closest_names_win(self):
        self.write("p", profile(("run", 4, False), (RUN, 3, True),
                                ("int max<int>(int)", 2, True), ("long max<long>(long)", 1, True)))
        self.assertEqual(self.found("run"), ["run"])
        self.assertEqual(self.found("max<int>"), ["int max<int>(int)"])

    def test_every_command_finds_all_namesakes_and_says_so(self):
        self.write("p", profile(("a::run", 4, False), (RUN, 3, True)))
        warning = listing("'run' is ambiguous, and stands for all of these:", RUN, "a::run")
        self.assertEqual(self.found("run", stderr=warning), ["a::run", RUN])
        self.assertEqual(self.json("workers", "-f", "run", "p", stderr=warning)["cost"]["sum"], 7)
        self.assertIn("a.cpp: 7 ", self.output("annotate", "-f", "run", "p", stderr=warning))
        gates = self.json("diff", "--fail-above=0%", "-f", "run", "p", "p", stderr=warning)["gates"]
        self.assertEqual([gate["function"] for gate in gates], [RUN, "a::run"])

    def test_a_name_means_the_same_for_all_workers(self):
        self.write("a", "pid: 1\n" + profile((RUN, 3, False)))
        self.write("b", "pid: 2\n" + profile(("run", 4, False)))
        self.write("c", "pid: 3\n" + profile((RUN, 5, True)))
        for files, costs in (("ab", [None, 4]), ("ac", [3, 5])):
            workers = self.json("workers", "-f", "run", *files)["workers"]
            self.assertEqual([worker["cost"] for worker in workers], costs)


main()
