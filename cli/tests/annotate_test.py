# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind annotate."""

import os
import re

from support import PROFILE, Case, main, stack_profile


class Annotate(Case):
    def setUp(self):
        super().setUp()
        self.write("src/demo.c", "".join(f"\tline {i}\r\n" for i in range(1, 23)))
        self.write("p", PROFILE)

    def test_hot_lines_with_context(self):
        self.expect("annotate -I . -C 1 --threshold=2% p", """
            Program: ./demo input
            Events:  Ir Dr
            Total:   10,000 Ir

            ./src/demo.c: 8,100 (81.0%)
             Self      %  In calls  Line  Source
                                      10          line 10
            2,000  20.0%              11          line 11
                             1,000    12          line 12
                                      13          line 13
                                     ...
                                      20          line 20
            6,000  60.0%              21          line 21
                                      22          line 22

            /src/util.h: 900 (9.0%), not found; try --source-dir
            Self     %  In calls  Line  Source
             900  9.0%               5

            1,000 (10.0%) is in code without line information.
            """)

    def test_the_chain_down_from_main_leaves_room_for_the_work(self):
        chain = [f"f{i}" for i in range(30)]
        stacks = {";".join(chain[:depth]): (1, 1) for depth in range(1, 31)}
        stacks.update({";".join([*chain, f"work{i}"]): (1, 1000) for i in range(19)})
        stacks[";".join([*chain, "std::sort"])] = (1, 5000)
        self.write("p", stack_profile(stacks, files={"std::sort": "???"}))
        self.assertEqual(re.findall(r"(\d+)$", self.output("annotate", "p"), re.M),
                         [str(line) for line in range(30, 50)])

    def test_a_hidden_function_that_calls_back_is_part_of_the_chain(self):
        self.write("p", stack_profile({"main": (0, 0), "main;each": (1, 0),
                                       "main;each;visit": (9, 900)}))
        self.assertEqual(re.findall(r"(\d+)$", self.output("annotate", "--hide=each", "p"), re.M),
                         ["3"])

    def test_one_function_and_another_event(self):
        self.expect("annotate -I src -f main -e Dr -C 1 -n 1 p", """
            Program: ./demo input
            Events:  Ir Dr
            Total:   1,000 Dr

            src/demo.c: 10 (1.0%)
            Self     %  In calls  Line  Source
                                     2          line 2
              10  1.0%       900     3          line 3
                              90     4          line 4
            """)

    def test_changed_source_is_pointed_out(self):
        self.write("src/demo.c", "short\n")
        os.utime("p", (1000, 1000))
        self.output("annotate", "-I", "src", "p", stderr=(
            "arcgrind: warning: src/demo.c is newer than p, so its lines may have moved\n"
            "arcgrind: warning: src/demo.c has no line 21, so it is not the file that was "
            "compiled\n"))

    def test_refusals(self):
        self.refuse("annotate -f nothing p", "no function matches 'nothing'")
        self.write("q", "positions: instr\nevents: Ir\n0x10 1\n")
        self.refuse("annotate q", "q has no line numbers; record it with --dump-line=yes")


main()
