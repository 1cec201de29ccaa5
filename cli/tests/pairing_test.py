# SPDX-License-Identifier: GPL-2.0-or-later
"""Which functions of two builds are the same, where their names go by a number."""

import shutil

from support import Case, main, stack_profile


def body(number):
    return f"main::{{lambda(int)#{number}}}::operator()(int) const"


def invoker(number):
    return f"Handler<main::{{lambda(int)#{number}}}>::invoke(int)"


def address(number):
    return f"0x{number:016x}"


class Pairing(Case):
    def changes(self):
        """{(old name, new name)}, with None for a side that lacks the function."""
        return {(f["old"] and f.get("old_name", f["name"]), f["new"] and f["name"])
                for f in self.json("diff", "old", "new")["functions"]}

    def compare(self, old, new, ids=("", "")):
        for name, stacks, build in (("old", old, ids[0]), ("new", new, ids[1])):
            text = stack_profile({"main": (0, 1), **{f"main;{path}": figures
                                                     for path, figures in stacks.items()}})
            self.write(name, text.replace("# stacks", f"{build}# stacks"))
        return self.changes()

    def test_an_untouched_closure_has_not_changed(self):
        for name in (body, "main::$_{}::operator()() const".format, "operator()(line {})".format,
                     "app::main::{{closure#{}}}".format, address):
            self.assertEqual(self.compare({name(1): (50, 5000), name(2): (7, 70)},
                                          {name(1): (3, 30), name(2): (50, 5000),
                                           name(3): (7, 70)}), {(None, name(1))})
            self.assertEqual(self.compare({name(1): (3, 30), name(2): (50, 5000)},
                                          {name(1): (50, 5000)}), {(name(1), None)})

    def test_a_template_follows_the_lambda_that_it_calls(self):
        old = {invoker(1): (9, 27), f"{invoker(1)};{body(1)}": (9, 900)}
        new = {invoker(1): (9, 27), f"{invoker(1)};{body(1)}": (9, 45),
               invoker(2): (9, 27), f"{invoker(2)};{body(2)}": (9, 900)}
        self.assertEqual(self.compare(old, new), {(None, invoker(1)), (None, body(1))})

    def test_one_that_changed_too_is_known_by_other_evidence(self):
        expected = {(None, body(1)), (body(1), body(2))}
        for figures in ((80, 8000), (50, 6001)):
            self.assertEqual(self.compare({body(1): (50, 5000)},
                                          {body(1): (49, 5100), body(2): figures}), expected)
        self.assertEqual(self.compare({body(1): (5, 51), f"{body(1)};parse": (1, 1)},
                                      {body(1): (4, 50), body(2): (9, 700),
                                       f"{body(2)};parse": (1, 1)}), expected)

    def test_without_evidence_nothing_is_guessed(self):
        self.assertEqual(self.compare({body(1): (5, 51)}, {body(1): (6, 52), body(2): (7, 53)}),
                         {(body(1), None), (None, body(1)), (None, body(2))})

    def test_numbers_hold_if_none_came_or_went(self):
        self.assertEqual(self.compare({body(1): (10, 50), body(2): (10, 70)},
                                      {body(1): (20, 140), body(2): (20, 180)}),
                         {(body(1), body(1)), (body(2), body(2))})

    def test_numbers_hold_in_the_same_build(self):
        self.assertEqual(self.compare({body(1): (5, 50)}, {body(2): (5, 50)},
                                      ["# build-id=ab12 ???\n"] * 2),
                         {(body(1), None), (None, body(2))})

    def test_a_template_whose_result_is_spelt_in_another_way(self):
        self.assertEqual(self.compare({"int twice<long>(long)": (1, 5)},
                                      {"decltype (x) twice<long>(long)": (1, 5)}), set())

    def test_a_library_whose_namespace_has_its_version(self):
        def library(scope):
            return {f"{scope}::parse({scope}::text)": (1, 5), f"{scope}::parse(int)": (1, 6),
                    f"{scope}::{body(1)}": (2, 7), f"{scope}::{body(2)}": (2, 8)}

        for old, new in (("fmt::v9", "fmt::v10"), ("json_abi_v3_11_2", "json_abi_v3_12_0")):
            self.assertEqual(self.compare(library(old), library(new)), set())
        self.assertEqual(self.compare({"Sha1::add": (1, 5)}, {"Sha256::add": (1, 5)}),
                         {("Sha1::add", None), (None, "Sha256::add")})

    def test_instances_of_a_template_whose_argument_has_changed(self):
        old = {"vector<Old<int> >::grow()": (5, 50), "vector<Old<long> >::grow()": (7, 90)}
        new = {"vector<New<long> >::grow()": (7, 95), "vector<New<int> >::grow()": (5, 50)}
        self.assertEqual(self.compare(old, new),
                         {("vector<Old<long> >::grow()", "vector<New<long> >::grow()")})

    def test_a_type_that_has_moved_to_another_module(self):
        old = {"app::Pool<A>::retain": (5, 50), "app::Queue::retain": (5, 9)}
        self.assertEqual(self.compare(old, {"app::pool::Pool<T,_>::retain": (5, 60)}),
                         {("app::Pool<A>::retain", "app::pool::Pool<T,_>::retain"),
                          ("app::Queue::retain", None)})

    def record_both(self, file, old, new, *build):
        for name, text in (("old", old), ("new", new)):
            self.execute(*build, self.write(file, text), "-o", "t")
            self.output("run", "--no-report", "--stable", "-o", name, "./t")
        return self.json("diff", "--hide=system", "--floor=200", "old", "new")["functions"]

    def test_a_real_lambda_that_is_put_in_front(self):
        old = ("#include <functional>\nvolatile long sink;\n"
               "void repeat(int n, std::function<void(int)> step) { while (n--) step(n); }\n"
               "int main() {\n    repeat(5000, [](int n) { sink = sink + n * 3; });\n}\n")
        new = old.replace("main() {\n", "main() {\n    repeat(700, [](int n) { sink = n; });\n")
        for compiler in filter(shutil.which, ("g++", "clang++")):
            changed = self.record_both("t.cpp", old, new, compiler, "-O0", "-g")
            self.assertEqual([(f["old"], f["new"]["calls"]) for f in changed
                              if "operator()(int)" in f["name"]], [(None, 700)], compiler)

    def test_real_functions_without_symbols_that_have_moved(self):
        old = "volatile int sink;\n" + "".join(
            f"static void f{i}(void) {{ for (int i = 0; i < {i}000; i++) sink++; }}\n"
            for i in (1, 2, 3)) + "int main(void) { f1(); f2(); f3(); }\n"
        new = old.replace("i < 1000; i++) sink++;", "i < 1000; i++) sink += i * sink;")
        changed, = self.record_both("t.c", old, new, "cc", "-O0", "-s")
        self.assertGreater(changed["new"]["self"]["Ir"], changed["old"]["self"]["Ir"])


main("cc", "g++")
