# SPDX-License-Identifier: GPL-2.0-or-later
"""Several events, formulas, and the misses of a simulated run."""

from support import PROFILE, Case, main

SIMULATED = """\
events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim Ge
fn=f
1 10000 3000 1000 1 200 100 1 20 10 900 40 100 10 2
fn=g
1 500
"""


class Events(Case):
    def setUp(self):
        super().setUp()
        self.write("p", PROFILE)
        self.write("s", SIMULATED)

    def test_columns_side_by_side_sorted_by_the_first(self):
        self.expect("report -e Dr,Ir -n 2 p", """
            Program: ./demo input
            Events:  Ir Dr
            Total:   1,000 Dr
            Total:   10,000 Ir

            Dr self      %  Ir self  Dr incl.      %  Ir incl.  Calls  Function
                500  50.0%    1,000       500  50.0%     1,000     40  memcpy  [libc.so.6]
                400  40.0%    2,900       900  90.0%     3,900      2  parse(char const*)  [demo.c]

            2 more; --limit=0 shows all.
            """)
        self.assertIn("\n  2,000  20.0%      400", self.output("annotate", "-e", "Ir,Dr", "p"))
        self.refuse("workers -e Ir,Dr p", "this command takes one event, not 'Ir,Dr'")

    def test_formulas(self):
        expected = {"CEst": 10500 + 10 * (50 + 301) + 100 * (2 + 31), "L1m": 301, "LLm": 31,
                    "Bm": 50, "Ir+10*D1mr": 12500, "2 Dr + Dw*3": 9000, "Dr-D1mr": 2800,
                    "L1m - LLm": 270, "Dw - Dr": 0}
        totals = self.json("report", "-e", ",".join(expected), "s")["totals"]
        self.assertEqual({name: totals[name] for name in expected}, expected)
        for formula in ("Ir/Dr", "Ir*Dr", "Ir +", "0.5*Ir", "Ir+Dw"):
            self.refuse(f"report -e '{formula}' p", f"'{formula}' is no sum or difference of the "
                                                    "events that the profile records: Ir Dr")
        self.refuse("report -e L1m p", "the profile has no event 'L1m'; it records Ir Dr")

    def test_the_files_own_definition_comes_first(self):
        self.write("q", "event: CEst = 2 wall-time\nevents: Ir wall-time\nfn=f\n1 1 7\n")
        self.assertEqual(self.json("report", "-e", "CEst", "q")["totals"]["CEst"], 14)

    def test_misses_are_shown_unasked(self):
        lines = self.output("report", "s").splitlines()
        self.assertEqual(lines[2:7], ["I1:      1 misses in 10,500 fetches (0.01%)",
                                      "D1:      300 misses in 4,000 reads and writes (7.50%)",
                                      "LLd:     30 misses in 4,000 reads and writes (0.75%)",
                                      "LL:      31 misses in 14,500 references (0.21%)",
                                      "Branch:  50 misses in 1,000 branches (5.00%)"])
        self.assertEqual([line.split()[5:] for line in lines[9:]],
                         [["300", "7.50%", "30", "0.75%", "50", "5.00%", "f"],
                          ["0", "-", "0", "-", "0", "-", "g"]])


main()
