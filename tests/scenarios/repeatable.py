# SPDX-License-Identifier: GPL-2.0-or-later
"""--fixed-random, --fixed-cpu and --fixed-clock show a program the same things in each run."""

import scenario


class Repeatable(scenario.Scenario):
    def lines(self, *options):
        output = self.profile("--trace-children=yes", *options, "./prog").stdout
        return [line.split() for line in output.splitlines()]

    def random_words(self, *options):
        lines = self.lines(*options)
        self.assertIn(["/dev/zero", "0", "0", "0"], lines)
        return [word for name, *words in lines for word in words
                if name not in ("features", "caches", "/dev/zero")]

    def assert_repeats(self, *flags):
        self.build("random_sources.c", *flags)
        words = self.random_words("--fixed-random=yes", "--fixed-cpu=yes")
        self.assertEqual(len(set(words)), 14)
        self.assertEqual(self.random_words("--fixed-random=yes"), words)

    def test_random_bytes_repeat_between_runs_and_not_within_one(self):
        self.needs_features("avx2", "bmi2", "fma", "f16c")
        self.assert_repeats()

    def test_32_bits(self):
        self.assert_repeats("-m32")

    def test_random_bytes_are_left_alone_by_default(self):
        self.build("random_sources.c")
        self.assertFalse(set(self.random_words()) & set(self.random_words()))

    def test_the_processor_is_a_haswell_without_random_numbers(self):
        self.needs_features("avx2", "bmi2", "fma", "f16c")
        self.build("random_sources.c")
        lines = self.lines("--fixed-cpu=yes")
        self.assertIn(["features", "3ffafbff", "27aa", "0"], lines)
        self.assertIn(["caches", "32768", "8388608"], lines)

    def test_the_clocks_follow_the_instructions_and_the_waits(self):
        self.build("clocks.c")
        runs = [self.lines("--fixed-clock=yes", f"--direct={mode}") for mode in ("yes", "no")]
        self.assertEqual(*runs)
        waits = "sleep poll select until timeout timerfd alarm woken".split()
        self.assertEqual({name: int(words[0]) for name, *words in runs[0] if name != "readings"},
                         {"cycles": 10, "date": 2000000000, "uptime": 10001,
                          **dict.fromkeys(waits, 20)})

    def test_the_clock_is_refused_for_32_bits(self):
        self.build("random_sources.c", "-m32")
        run = self.execute(scenario.valgrind("--fixed-clock=yes", "./prog"))
        self.assertEqual((run.status, run.stdout), (1, ""))


if __name__ == "__main__":
    scenario.main()
