# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind run, with the real tool."""

import glob
import os
import re
import select
import shutil
import signal
import subprocess
from pathlib import Path

from page_data import Page
from support import ARCGRIND, TIMEOUT, Case, main

TOOL_DIRECTORY = Path(ARCGRIND).parent.parent / "libexec" / "arcgrind"


def total_in(report):
    return int(re.search(r"^Total: +([\d,]+)", report, re.MULTILINE)[1].replace(",", ""))


class Run(Case):
    def total(self, *files):
        return self.json("report", *files)["totals"]["Ir"]

    def copy_installation(self, prefix):
        shutil.copytree(TOOL_DIRECTORY, f"{prefix}/libexec/arcgrind", symlinks=True)
        os.mkdir(f"{prefix}/bin")
        return shutil.copy(ARCGRIND, f"{prefix}/bin/arcgrind")

    def test_report_of_one_screen_on_standard_error(self):
        result = self.arcgrind("run", "--toggle-collect=branch", self.compile("work.c"))
        (profile,) = glob.glob("callgrind.out.*")
        self.assertEqual(result.stdout, "")
        heading, table, legend = self.output("report", "-t0.05%", profile).split("\n\n")[:3]
        self.assertEqual(result.stderr.rstrip(),
                         f"\n{heading}\nProfile: {profile}\n\n{table}\n{legend}".rstrip())
        self.assertEqual(self.functions(profile)["leaf"][0], 30)
        self.assertIn(f"\npid: {profile.split('.')[-1]}\n", Path(profile).read_text())
        self.assertLessEqual(len(self.arcgrind("run", "./work").stderr.splitlines()), 23)

    def test_streams_arguments_and_status_pass_through(self):
        script = 'read line; echo "$line $1"; exit 7'
        self.assertEqual(self.output("run", "--no-report", "sh", "-c", script, "sh", "--stable",
                                     input="in\n", status=7), "in --stable\n")
        self.arcgrind("run", "sh", "-c", "kill -USR1 $$", status=-signal.SIGUSR1)
        self.assertIn("No such file", self.arcgrind("run", "./missing", status=127).stderr)
        self.assertIn("--nonsense", self.arcgrind("run", "--nonsense", "true", status=1).stderr)

    def test_a_signal_reaches_the_program_and_the_report_still_comes(self):
        with subprocess.Popen([ARCGRIND, "run", "-o", "p", self.compile("server.c")], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(TIMEOUT), -signal.SIGTERM)
            report = self.json("report", "p", stderr="arcgrind: warning: p is of a run in which a "
                               "signal ended a process\n")
            self.assertEqual(total_in(process.stderr.read()), report["totals"]["Ir"])

    def test_killing_the_command_kills_the_program(self):
        server = self.compile("server.c")
        for command in (["run", "--vgdb=no"], ["as-callgrind"]):
            with subprocess.Popen([ARCGRIND, *command, server], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE,
                                  env={**os.environ, "TMPDIR": str(self.directory)}) as process:
                process.stdout.readline()
                process.kill()
                # The server holds its output open for as long as it lives.
                self.assertTrue(select.select([process.stdout], [], [], TIMEOUT)[0], command)
                self.assertEqual(process.stdout.read(), b"")

    def test_the_status_is_the_programs_even_if_nobody_reads_the_report(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for script, status in (("exit 3", 3), ("exit 0", 0), ("echo >&2", -signal.SIGPIPE)):
            self.assertEqual(subprocess.run([ARCGRIND, "run", "sh", "-c", script], stderr=writer,
                                            timeout=TIMEOUT).returncode, status)
        self.execute("sh", "-c", 'exec "$0" run sh -c "exit 3" 2>&-', ARCGRIND, status=3)

    def test_closed_standard_streams_stay_closed(self):
        probe = "s=0; for n in 0 1 2; do [ -e /proc/$$/fd/$n ]; s=$((2 * s + $?)); done; exit $s"
        for closing, status in (("2>&-", 0b001), (">&- 2>&-", 0b011), ("<&- >&- 2>&-", 0b111)):
            self.execute("sh", "-c", f'exec "$0" run sh -c "$1" </dev/null {closing}', ARCGRIND,
                         probe, status=status)

    def test_the_program_inherits_only_our_descriptors_and_ignored_signals(self):
        probe = "ls /proc/self/fd; grep -e SigIgn -e SigBlk /proc/self/status"
        for signals in ("--default-signal", "--ignore-signal=PIPE,CHLD,XFSZ"):
            outputs = [self.execute("env", signals, *command, "bash", "-c", probe).stdout
                       for command in ([], [ARCGRIND, "as-callgrind"])]
            self.assertEqual(*outputs)

    def test_the_report_finds_a_name_with_a_sequence_number(self):
        os.mkdir("d[1]")
        self.write("d[1]/p.7", "an earlier run")
        report = self.arcgrind("run", "--log-file=log.%n", "-o", "d[1]/p.%n", "true").stderr
        self.assertIn(f"Total:   {self.total('d[1]/p.2'):,} Ir\nProfile: d[1]/p.2\n", report)
        self.assertRegex(self.arcgrind("run", "-o", "%n%p", "true").stderr, r"Profile: 1\d+\n")
        self.assertIn("Profile: q.1\n",
                      self.arcgrind("run", "-o", "q.%n", "sh", "-c", "(:); :").stderr)

    def test_the_name_may_come_with_the_tools_prefix(self):
        self.assertIn("Profile: p\n",
                      self.arcgrind("run", "--arcgrind:callgrind-out-file=p", "true").stderr)

    def test_report_covers_children_but_no_earlier_run(self):
        self.write("p.p99999999", "an earlier run")
        report = self.arcgrind("run", "--combine-dumps=no", "--callgrind-out-file=%q{NAME}",
                               "--env=NAME=p", "sh", "-c", self.compile("work.c") + "; :").stderr
        files = set(glob.glob("p*")) - {"p.p99999999"}
        self.assertIn(f"Profile: p ({len(files)} files)\n", report)
        self.assertEqual(total_in(report), self.total(*files))
        self.assertEqual(self.functions(*files)["leaf"][0], 30)

    def test_inlined_functions_show_unless_the_user_says_otherwise(self):
        program = self.compile("work.c")
        self.output("run", "--no-report", "-o", "on", program)
        self.output("run", "--no-report", "-o", "off", "--inline-frames=no", program)
        self.output("run", "--no-report", program, env={
            **os.environ, "VALGRIND_OPTS": "--inline-frames=no --callgrind-out-file=inherited"})
        self.assertEqual(["square" in self.functions(name) for name in ("on", "off", "inherited")],
                         [True, False, False])

    def test_stable_counts_repeat_across_shells_and_directories(self):
        program = str(self.directory / self.compile("work.c"))
        os.mkdir("a-much-longer-directory")
        self.output("run", "--stable", "--no-report", "-o", "one", program)
        self.output("run", "--stable", "--no-report", "-o", "../two", program,
                    cwd="a-much-longer-directory", env={**os.environ, "NOISE": "x" * 999})
        self.assertEqual(self.functions("one"), self.functions("two"))

    def test_stable_environment(self):
        lines = self.output("run", "--stable", "--no-report", "--env=KEPT", "--env=PATH=/x", "env",
                            env={**os.environ, "KEPT": "1", "DROPPED": "1"}).splitlines()
        self.assertEqual([line for line in lines if not line.startswith(("VALGRIND_", "LD_PRE"))],
                         ["PATH=/x", "KEPT=1"])

    def test_flame_graph_in_one_step(self):
        os.mkdir("tmp")
        report = self.arcgrind("run", "--flame=page.html", "-o", "p", self.compile("work.c"),
                               env={**os.environ, "TMPDIR": str(self.directory / "tmp")}).stderr
        self.assertIn("Flame:   page.html\n", report)
        page = Page(Path("page.html").read_text())
        self.assertEqual((page.data["firstView"], sum(page.stacks().values())),
                         ("flame", self.total("p")))
        self.assertEqual(os.listdir("tmp"), [])

    def test_refusals_come_before_the_program_runs(self):
        self.refuse("run --flame=no/page echo ran",
                    "cannot write no/page: No such file or directory")
        self.refuse("run --tool=memcheck echo ran", "--tool=memcheck would not run Arcgrind")

    def test_an_upgrade_of_valgrind_is_pointed_out(self):
        command = self.copy_installation("prefix")
        for tool in glob.glob("prefix/libexec/arcgrind/none-*"):
            os.remove(tool)
            os.chmod(self.write(tool, "#!/bin/sh\necho valgrind-9.9.9\n"), 0o755)
        built_for = self.output("--version").split()[-1].rstrip(")")
        self.assertEqual(self.execute(command, "run", "--no-report", "true").stderr,
                         f"arcgrind: warning: Arcgrind was built for Valgrind {built_for}, but "
                         "9.9.9 is installed; rebuild Arcgrind\n")

    def test_the_first_report_is_to_the_point(self):
        self.write("spin.c", "int main(void) { for (volatile int i = 0; i < 50000000; i++); }")
        for flags, is_advised in (["-gdwarf-4"], False), ([], True):
            self.execute("cc", "-O1", *flags, "spin.c", "-o", "spin")
            lines = self.arcgrind("run", "-o", "p", "./spin").stderr.splitlines()
            self.assertRegex(lines[-2 - is_advised], "Self.*Function$")
            self.assertRegex(lines[-1 - is_advised], r" 1  main  \[spin")
        self.assertRegex(lines[-1], r"^\S+% of the cost is in code of spin that has no debug "
                                    "information. Build it with -g")

    def test_the_report_has_the_events_that_were_asked_for(self):
        self.write("a.c", "#include <stdlib.h>\n"
                          "__attribute__((noinline)) void f(void) { free(malloc(70)); }\n"
                          "int main(void) { f(); f(); }")
        self.execute("cc", "-gdwarf-4", "a.c", "-o", "a")
        report = self.arcgrind("run", "-o", "p", "--cacheuse=yes", "--collect-alloc=yes", "./a")
        totals = self.json("report", "p")["totals"]
        for events in "SpLoss1 AcCost1 SpLoss2 AcCost2".split(), ["Allocs", "AllocBytes"]:
            self.assertRegex(report.stderr, " +".join(events) + "  Function\n *" + " +".join(
                f"{totals[event]:,}" for event in events) + r"  \(total\)\n *\d")
        report = self.arcgrind("run", "-o", "p", "--bench=f", "--collect-alloc=yes", "./a")
        self.assertRegex(report.stderr, r"AllocBytes cost +Calls +Label\n.*% +2 +140 +2  f\n")

    def test_a_revision(self):
        self.assertIn("Rev.:    v1.2 beta\n",
                      self.arcgrind("run", "-o", "p", "--revision=v1.2 beta", "true").stderr)
        self.assertEqual(self.json("trend", "p")["profiles"],
                         [{"revision": "v1.2 beta", "file": "p"}])
        self.refuse("run '--revision=a\nb' true",
                    "--revision takes one line of text; see 'arcgrind run --help'")


main()
