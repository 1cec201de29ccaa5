# SPDX-License-Identifier: GPL-2.0-or-later
"""The helper that reads DWARF serves whatever the program does, is never seen, and costs only the
lines if it fails. The letters are steps of programs/before_main.c."""

import contextlib
import os
import pty
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

import scenario
from harness import TIME_LIMIT_S, Job
from inlined import GCC, HELPER, InlinedScenario
from scenario import valgrind

needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can give up its privileges")


class HelperScenario(InlinedScenario):
    def setUp(self):
        super().setUp()
        self.build("before_main.c", "-c", "-o", "steps.o")
        self.build_units(objects=["steps.o"])
        # A copy of its own, by which this test's helper is told from any other.
        self.helper = self.directory / HELPER
        shutil.copy(Path(os.environ["VALGRIND_LIB"]) / HELPER, self.helper)
        self.use_helper(self.helper)

    def helpers(self):
        found = []
        for link in Path("/proc").glob("[0-9]*/exe"):
            with contextlib.suppress(OSError):
                if link.readlink() == self.helper:
                    found.append(int(link.parent.name))
        return found

    def assert_helper_ends(self):
        deadline = time.monotonic() + TIME_LIMIT_S
        while self.helpers() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(self.helpers(), [])

    def assert_calls(self):
        graph = self.graph("out")
        self.assertEqual((graph.calls["main", "hot()"], graph.arc_cost["main", "hot()"]["Ir"]),
                         (10, 580))

    def start_waiting(self, *options, steps="w", stderr=subprocess.PIPE):
        """A run that waits for a line before main, and its helper."""
        command = valgrind("-q", "--callgrind-out-file=out", *options, "./prog", steps)
        job = Job(command, cwd=self.directory, env=self.environment, stdin=subprocess.PIPE,
                  stdout=subprocess.PIPE, stderr=stderr, text=True)
        self.addCleanup(job.kill)
        job.process.stdout.readline()
        (helper,) = self.helpers()
        return job, helper


class Service(HelperScenario):
    def assert_served(self, steps, *options):
        """The profile goes to a pipe, so that all processes add to it."""
        for inline_frames in "no", "yes":
            shutil.copy(self.directory / "prog", self.directory / "running")
            shutil.copy(shutil.which("true"), self.directory / "next")
            run = self.succeed(
                valgrind("-q", "--vgdb=no", f"--inline-frames={inline_frames}", *options,
                         "--callgrind-out-file=/dev/stdout", "./running", steps),
                env=self.environment)
            self.assertEqual(run.stderr, "")
            (self.directory / "out").write_text(run.stdout)
            self.assertEqual(self.costs_in()["hot()"], 580 if inline_frames == "no" else 20)
            self.assert_helper_ends()
        self.assertEqual(self.costs_in(), GCC)

    def test_a_child_and_a_new_image(self):
        self.assert_served("fcef", "--trace-children=yes")

    def test_closed_descriptors(self):
        self.assert_served("c")

    def test_a_deleted_program(self):
        self.assert_served("d")

    def test_a_rebuilt_program(self):
        self.assert_served("n")

    @needs_root
    def test_another_root_and_user(self):
        self.assert_served("ruf")

    def test_the_program_sees_what_it_sees_under_no_tool(self):
        def view(tool, steps, prefix=()):
            command = valgrind("-q", "--trace-children=yes", "./prog", steps, tool=tool)
            return self.succeed([*prefix, *command], env=self.environment,
                                preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK,
                                                                          [signal.SIGCHLD])).stdout

        for steps in "l", "el":
            self.assertIn("children: none\nSIGCHLD: no\n", view("arcgrind", steps))
            self.assertEqual(view("arcgrind", steps), view("none", steps))

    def test_it_serves_the_first_process_of_a_container(self):
        command = valgrind("-q", "--vgdb=no", "--inline-frames=yes", "--callgrind-out-file=out",
                           "./prog", "f")
        self.succeed(self.in_namespace(["--pid", "--fork", "--mount-proc", *command]),
                     env=self.environment)
        self.assertEqual(self.costs_in(pattern="out*"), GCC)

    def test_it_ends_at_an_exec_that_is_not_traced(self):
        job = Job(valgrind("-q", "./prog", "ew"), cwd=self.directory, env=self.environment,
                  stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(job.wait)
        self.addCleanup(job.kill)
        job.process.stdout.readline()
        self.assert_helper_ends()

    def test_it_ends_with_a_run_that_is_killed(self):
        job, _ = self.start_waiting()
        job.kill()
        job.wait()
        self.assert_helper_ends()


class Failure(HelperScenario):
    def assert_one_warning(self, messages, cause):
        self.assertEqual(len(messages), 1, messages)
        self.assertRegex(messages[0], f"Warning: no source lines for /.* failed: {cause}")

    def test_a_helper_that_cannot_start(self):
        for script, cause in ((None, "cannot run .*: No such file"),
                              ("echo 'libdw is missing' >&2", "libdw is missing$"),
                              ("exit", "it has been killed$")):
            self.helper.unlink(missing_ok=True)
            if script:
                self.helper.write_text(f"#!/bin/sh\n{script}\n")
                self.helper.chmod(0o755)
            self.assert_one_warning(self.run_tool("./prog"), cause)
            self.assert_calls()

    def test_a_helper_that_is_killed(self):
        for inline_frames in "no", "yes":
            job, helper = self.start_waiting(f"--inline-frames={inline_frames}")
            os.kill(helper, signal.SIGKILL)
            job.process.stdin.close()
            self.assert_one_warning(job.process.stderr.readlines(), "it has been killed")
            self.assertEqual(job.wait().status, 0)
            self.assert_calls()

    def test_a_long_wait_shows_on_a_terminal_and_a_signal_ends_it(self):
        screen, terminal = pty.openpty()
        job, helper = self.start_waiting("--inline-frames=yes", steps="wlw", stderr=terminal)
        os.close(terminal)
        os.kill(helper, signal.SIGSTOP)
        self.addCleanup(os.kill, helper, signal.SIGCONT)
        print(file=job.process.stdin, flush=True)
        shown = b""
        while b" s" not in shown:
            shown += os.read(screen, 1000)
        self.assertRegex(shown, rb"^\rReading debug information of \S+: \d\.\d s")
        job.process.terminate()
        self.assertEqual(job.wait().status, 128 + signal.SIGTERM)
        self.assertRegex(os.read(screen, 10000), rb"\r\033\[K.*a signal ended the wait")
        self.assertIn("take_steps", self.graph("out").functions())


if __name__ == "__main__":
    scenario.main()
