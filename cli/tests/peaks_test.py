# SPDX-License-Identifier: GPL-2.0-or-later
"""PeakBytes: a benchmark has that of its largest call, and a sum is called an upper bound."""

import re

from support import Case, main, stack_profile


def calls(*peaks, label="sort"):
    """A part for each call of a benchmark, in which a function of its own holds the peak."""
    parts = (stack_profile({label: (1, 10, 0), f"{label};holder_{peak}": (1, 5, peak)},
                           "Ir PeakBytes", f"# label={label}\n# label-calls=1\n")
             for peak in peaks)
    return "".join(re.sub(r"events: .*\n", rf"\g<0>summary: 15 {peak}\n", part)
                   for part, peak in zip(parts, peaks))


def bound(name, count):
    return (f"arcgrind: {name}: the total of PeakBytes is a sum of {count} peaks, "
            "and so an upper bound\n")


class Peaks(Case):
    def test_the_largest_call_counts(self):
        self.write("p", calls(100, 300, 300, 200))
        report = self.json("report", "p")
        self.assertEqual(report["totals"], {"Ir": 60, "PeakBytes": 300})
        self.assertEqual({f["name"]: f["inclusive"]["PeakBytes"] for f in report["functions"]},
                         {"sort": 300, "holder_100": 0, "holder_200": 0, "holder_300": 300})
        self.assertEqual(self.json("report", "--label=sort #4", "p")["totals"]["PeakBytes"], 200)

    def test_a_sum_is_an_upper_bound_even_after_merge(self):
        self.write("p", calls(100, 300) + calls(50, label="find"))
        self.output("merge", "-o", "sum", "p", stderr=bound("p", 2))
        for name in "p", "sum":
            for command in ["report"], ["paths", "-f", "sort"], ["diff", name]:
                self.assertRegex(self.output(*command, "-e", "PeakBytes", name,
                                             stderr=bound(name, 2)), r"Total: +350 .*upper bound")

    def test_a_gate_does_not_divide_a_peak_by_the_calls(self):
        self.write("once", calls(100))
        self.write("often", calls(100, 100, 100, 100))
        self.write("larger", calls(100, 100, 100, 150))
        for options in ["--by=label"], ["--by=label", "--per-call"]:
            for old, new, status in ("often", "once", 0), ("once", "larger", 1):
                self.arcgrind("diff", *options, "--fail-above=PeakBytes:1%", old, new,
                              status=status)


main()
