# SPDX-License-Identifier: GPL-2.0-or-later
"""Options that are refused, and those whose effect depends on the machine or the clock."""

import re

import scenario
from scenario import valgrind

SWITCHES = """dump-line dump-instr compress-strings compress-pos combine-dumps instr-atstart
    collect-atstart collect-jumps collect-bus separate-threads skip-plt skip-direct-rec
    inline-frames cache-sim branch-sim simulate-wb simulate-hwpref cacheuse""".split()
BAD_VALUES = """--separate-recs=-1 --separate-recs=two --separate-recs3= --separate-recsx=f
    --separate-callers= --separate-callers=1x --separate-callers=99999999999999999999
    --dump-every-bb=-5 --dump-every-bb=1e6 --collect-systime=hours --cache-geometry=big
    --toggle-collect= --callgrind-out-file= --callgrind-out-file=%z --callgrind-out-file=%q{
    --callgrind-out-file=%q{NOT_SET} --stacks-out-file=%z --stacks-max-nodes=0
    --stacks-event=Ir --stacks-max-nodes=10""".split()
UNDOCUMENTED = "--dump-bb=yes --ct-verbose=1 --fn-group1=f --pop-on-jump=yes".split()
GEOMETRIES = """--D1=32768 --D1=32768,8 --D1=32768,8,64,1 --D1=0,8,64 --I1=32768,0,64
    --I1=32768,8,48 --I1=32768,8,4 --LL=32768,7,64 --LL=24576,8,64 --LL=64,8,64""".split()


class CommandLine(scenario.Scenario):
    def refusal(self, *options):
        """The message, once it is clear that nothing ran and nothing was written."""
        run = self.execute(valgrind("-q", *options, "echo", "ran"))
        self.assertEqual((run.status, run.stdout, self.files()), (1, "", []), run.stderr)
        self.assertNotIn("Assertion", run.stderr)
        return run.stderr

    def test_a_bad_value_names_its_option(self):
        for option in [f"--{name}=maybe" for name in SWITCHES] + BAD_VALUES + UNDOCUMENTED:
            with self.subTest(option):
                self.assertIn(option.partition("=")[0], self.refusal(option))

    def test_an_impossible_geometry_says_what_is_allowed(self):
        for option in GEOMETRIES:
            with self.subTest(option):
                message = self.refusal("--cache-sim=yes", option)
                self.assertIn(option, message)
                self.assertRegex(message, "Expected|Unexpected|must|power of two")

    def test_the_event_of_the_stacks_must_be_collected(self):
        for event in ("Dr", "Nonsense"):
            message = self.refusal("--stacks-out-file=stacks", f"--stacks-event={event}")
            self.assertIn("--stacks-event", message)

    def test_the_stacks_cannot_share_the_file_of_the_profile(self):
        message = self.refusal("--callgrind-out-file=same", "--stacks-out-file=./same")
        self.assertIn("--stacks-out-file", message)

    def test_cacheuse_says_that_it_overrides_write_backs(self):
        run = self.profile("-q", "--cacheuse=yes", "--simulate-wb=yes", "true")
        self.assertRegex(run.stderr, "--cacheuse.*--simulate-wb")
        self.assertNotIn("DLdmw", self.parts()[0].field("events"))

    def test_help_has_every_option_of_callgrind(self):
        ours, theirs = (set(re.findall(r"^ +(--[\w-]+)", self.profile("--help", tool=tool).stdout,
                                       re.MULTILINE)) for tool in ("arcgrind", "callgrind"))
        self.assertIn("--toggle-collect", theirs)
        self.assertEqual(theirs - ours, set())

    def test_system_time_is_in_the_unit_asked_for(self):
        self.build("bus_and_system.c", "-static")
        for unit, per_ms in {"yes": 1, "msec": 1, "usec": 10**3, "nsec": 10**6}.items():
            with self.subTest(unit):
                self.profile(f"--collect-systime={unit}", f"--callgrind-out-file={unit}", "./prog")
                cost = self.graph(unit).self_cost["sleeper"]
                # It sleeps for 50 ms, and a wrong unit is off by a factor of 1000.
                self.assertTrue(49 <= cost["sysTime"] / per_ms < 49000, cost)
                self.assertLess(cost["sysCpuTime"], cost["sysTime"])

    def test_the_geometry_of_the_host_is_that_of_callgrind(self):
        self.build("simple.c", "-static")
        self.profile("--cache-sim=yes", "--cache-geometry=host", "--callgrind-out-file=a", "./prog")
        self.profile("--cache-sim=yes", "--callgrind-out-file=b", "./prog", tool="callgrind")
        ours, theirs = (re.findall("desc: .. cache: .*", (self.directory / name).read_text())
                        for name in "ab")
        self.assertEqual((len(ours), ours), (3, theirs))


if __name__ == "__main__":
    scenario.main()
