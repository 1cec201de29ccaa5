# SPDX-License-Identifier: GPL-2.0-or-later
"""How names are printed, and that each printed form finds its function."""

import json
import re

from page_data import Page
from support import Case, flat_profile, main

BRIEF = {
    "json::out<std::map<int, long> >::dump_escaped(std::string const&, bool)":
        "json::out<...>::dump_escaped",
    "std::pair<int, int> ns::find<std::vector<int> >(std::vector<int> const&, unsigned long)":
        "ns::find<...>",
    "ns::label[abi:cxx11](int) const": "ns::label",
    "bool ns::operator< <long, long>(ns::Key const&, ns::Key const&)": "ns::operator< <long, long>",
    "(anonymous namespace)::Parser::operator()(char const*, unsigned long)":
        "(anonymous namespace)::Parser::operator()",
    "main(int, char**)::{lambda(int)#1}::operator()(int) const":
        "main(...)::{lambda(int)#1}::operator()",
    "core::ptr::drop_in_place::<alloc::vec::Vec<alloc::string::String>>":
        "core::ptr::drop_in_place::<...>",
    "core::slice::<impl [T]>::sort_unstable_by_a_rather_long_key":
        "core::slice::<impl [T]>::sort_unstable_by_a_rather_long_key",
    "bool ns::it<int>::operator==<std::vector<int> >(std::vector<int> const&) const":
        "ns::it<int>::operator==<...>",
    "ns::visit()::{lambda(std::vector<int> const&)#2}::operator()(std::vector<int> const&) const":
        "ns::visit()::{lambda(...)#2}::operator()",
    "decltype(auto) ns::binary_operator<std::vector<int> >(int, std::vector<int> const&, long)":
        "ns::binary_operator<...>",
    "ns::f() const &::Local ns::make<std::vector<long> >(std::vector<long> const&)":
        "ns::make<...>",
    "odd\x01name": "odd\x01name",
}


class Names(Case):
    def setUp(self):
        super().setUp()
        self.write("p", flat_profile(**{name: 100 - i for i, name in enumerate(BRIEF)}))

    def found(self, name, file="p"):
        return [f["name"] for f in self.json("report", "-f", name, file)["functions"]]

    def test_short_names_in_every_format(self):
        self.assertEqual(list(self.functions("--names=short", "p")), list(BRIEF.values()))
        for command in ("report", "report --format=markdown", "export --format=dot -o -"):
            self.assertIn("ns::find<...>", self.output(*command.split(), "--names=short", "p"))
        self.assertIn(list(BRIEF)[1], self.on_terminal("report", "--names=full", "p", columns=50))

    def test_whatever_is_printed_finds_its_function(self):
        for options, columns in ((["--names=short"], 200), ([], 100), ([], 80), ([], 56)):
            table = self.on_terminal("report", *options, "p", columns=columns, NO_COLOR="1")
            rows = re.findall(r"%  +0  (.*)", table)
            self.assertEqual([self.found(row) for row in rows], [[name] for name in BRIEF])
        self.assertEqual(self.found("dump_escaped"), list(BRIEF)[:1])

    def test_a_place_tells_namesakes_apart(self):
        self.write("q", "events: Ir\nfl=/s/a.c\nfn=f\n1 1\nfl=/s/b.c\nfn=f\n1 2\n")
        function, = self.json("report", "-f", "f  [a.c]", "q")["functions"]
        self.assertEqual(function["file"], "/s/a.c")

    def test_files_with_a_common_name_show_their_directory(self):
        files = ["/core/src/iter/mod.rs", "/core/src/ptr/mod.rs", "/deps/serde/src/lib.rs",
                 "/app/src/parse.rs"]
        self.write("q", "events: Ir\n" + "".join(f"fl={file}\nfn=next\n1 {9 - i}\n"
                                                 for i, file in enumerate(files)))
        self.assertEqual([row.split()[-1] for row in self.output("report", "q").splitlines()[-4:]],
                         ["[iter/mod.rs]", "[ptr/mod.rs]", "[serde/src/lib.rs]", "[parse.rs]"])
        self.assertEqual(self.functions("-f", "next  [ptr/mod.rs]", "q"), {"next": (0, 8, 8)})

    def test_the_nearest_are_listed(self):
        self.write("q", flat_profile(**{"a::parse(int)": 1, "parse_all": 1, "print": 1}))
        for command in ("report", "annotate", "workers"):
            self.refuse(f"{command} -f Pars q", "no function matches 'Pars'\n"
                        "arcgrind: the nearest names are:\n"
                        "arcgrind:   a::parse(int)\narcgrind:   parse_all")

    def test_a_long_name_is_listed_in_brief_unless_that_is_shared(self):
        scope = f"ns::writer<{'a_long_argument, ' * 6}int>"
        self.write("q", flat_profile(**{f"{scope}::{name}": 1
                                        for name in ("put(int)", "put(char)", "puts(char*)")}))
        self.refuse("report -f pu q", "no function matches 'pu'\n"
                    "arcgrind: the nearest names are:\n"
                    f"arcgrind:   {scope}::put(char)\narcgrind:   {scope}::put(int)\n"
                    "arcgrind:   ns::writer<...>::puts")

    def test_the_captions_of_a_page_find_their_functions(self):
        names = {
            "map::find": "std::map<int, std::vector<int> >::find(int const&)",
            "Box::get": "ns::Box<int>::get()",
            "Vec::drop": "<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop",
            "Reader::read": "<&mut io::Reader as io::Read>::read",
            "sort \u2039long\u203a": "void ns::sort<std::vector<long> >(long*)",
            "ns::sort<...> \u2039char\u203a": "void ns::sort<std::vector<char> >(char*)",
            "0x7f4d20": "0x00000000007f4d20",
        }
        self.write("q", flat_profile(**dict.fromkeys(names.values(), 1)))
        self.assertEqual([self.found(label, "q") for label in names],
                         [[name] for name in names.values()])
        self.arcgrind("report", "-f", "Box<long>::get", "q", status=2)

    def test_no_two_functions_share_a_caption_and_each_finds_its_own(self):
        names = [*BRIEF, "next", "a::Lexer::next()", "b::Lexer::next()", "b::Parser::next()",
                 "b::Parser::next(int)", "<a::T as b::Read>::next", "<a::T as b::Iterator>::next",
                 *(f"void ns::sort<{a}, std::less<{b}> >({a}*)"
                   for a in ("int", "long") for b in ("char", "short"))]
        self.write("q", "events: Ir\nfl=x/a.c\n" + "".join(f"fn={name}\n1 1\n" for name in names)
                   + "fl=y/a.c\nfn=next\n1 1\nfn=f(int*)\n1 1\nfn=f(int&)\n1 1\n")
        page = Page(self.output("html", "-o", "-", "q"))
        captions = sum(page.captions, [])
        self.assertEqual(len(set(captions)), len(captions))
        self.assertEqual(page.captions[names.index("b::Parser::next(int)")][-1],
                         "next \u2039int\u203a")
        for name, own in zip(names, page.captions):
            report = self.arcgrind("report", "--json", "-f", own[-1], "q").stdout
            self.assertIn(name, [f["name"] for f in json.loads(report)["functions"]], own)

    def test_diff_pairs_templates_only_where_there_is_no_doubt(self):
        self.write("a", flat_profile(**{"int f<int>(int)": 10, "g<1>": 1, "g<2>": 2, "h(int)": 3}))
        self.write("b", flat_profile(**{"long f<long>(long)": 30, "g<3>": 4, "h(long)": 5}))
        paired = [f for f in self.json("diff", "a", "b")["functions"] if f["old"] and f["new"]]
        self.assertEqual([(f["old_name"], f["name"]) for f in paired],
                         [("int f<int>(int)", "long f<long>(long)")])
        self.assertRegex(self.output("diff", "a", "b"),
                         r"\+200.00% +0  long f<long>\(long\)\n +was  int f<int>\(int\)\n")

    def test_markdown(self):
        self.write("q", flat_profile("version: 1\ncmd: ./a|b\n", **{"operator|": 3, "g": 1}))
        self.expect("report --format=markdown q", r"""
            - Program: `./a\|b`
            - Total: `4 Ir`

            | Function | Self | % | Inclusive | % | Calls |
            | --- | ---: | ---: | ---: | ---: | ---: |
            | `operator\|` | 3 | 75.0% | 3 | 75.0% | 0 |
            | `g` | 1 | 25.0% | 1 | 25.0% | 0 |
            """)


main()
