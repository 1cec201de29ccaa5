# SPDX-License-Identifier: GPL-2.0-or-later
"""A program that confines itself runs as it would, and its profile gets to where it was asked for.
The letters are steps of programs/confined.c."""

import os
import re
import signal
import socket
import struct
import subprocess
import unittest

import scenario
from graph import Graph, plain
from inlined import SANITIZED_HELPER, InlinedScenario
from scenario import valgrind

needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can give up its privileges")


class Confined(InlinedScenario):
    def setUp(self):
        super().setUp()
        self.build("confined.c")
        self.results = self.directory / "results"
        self.results.mkdir(mode=0o700)
        # The same path leads somewhere in the new root too.
        self.decoy = self.directory / "root" / self.results.relative_to("/")
        self.decoy.mkdir(parents=True)

    def command(self, steps, *options):
        return valgrind("-q", "--vgdb=no", "--callgrind-out-file=results/out", *options, "./prog",
                        steps)

    def assert_profiled(self, steps, *options, prefix=(), pattern="results/out*"):
        run = self.succeed([*prefix, *self.command(steps, *options)], env=self.environment)
        self.assertEqual(run.stderr, "")
        graph = Graph(self.parts(pattern),
                      label=lambda f: (plain(f.name), os.path.basename(f.file)))
        self.assertEqual(graph.self_cost["work", "confined.c"]["Ir"],
                         1000 * len(steps.replace("e", "")))
        self.assertEqual([*self.decoy.iterdir(), *self.results.glob(".*")], [])
        for file in self.results.glob("out*"):
            file.unlink()


class Filters(Confined):
    def test_a_filter_that_allows_only_what_the_core_needs(self):
        self.succeed(valgrind("-q", "--vgdb=no", "./prog", "ldfd", tool="none"))
        for option in "--inline-frames=yes", "--combine-dumps=yes", "--stacks-out-file=stacks":
            self.assert_profiled("ldfd", option)

    def test_two_filters_and_a_new_image(self):
        self.assert_profiled("sefsd", "--trace-children=yes", "--inline-frames=yes")

    def test_32_bits(self):
        self.build("confined.c", "-m32")
        self.assert_profiled("sfd", "--inline-frames=yes")

    def test_the_filter_still_holds_for_the_program(self):
        for steps in "sk", "sek":
            self.assertEqual(self.execute(self.command(steps)).status, -signal.SIGSYS)

    def test_a_filter_from_before_valgrind_costs_only_the_lines(self):
        run = self.succeed(["./prog", "sx", *self.command("d")])
        self.assertRegex(run.stderr, "no source lines .* a seccomp filter forbids the sockets")
        self.assertEqual(self.graph("results/out*").self_cost["work"]["Ir"], 1000)


class Places(Confined):
    def test_a_new_root(self):
        self.use_sanitized_helper()
        for steps, option in ("r", "-q"), ("drdfd", "-q"), ("drdfd", "--combine-dumps=yes"):
            self.assert_profiled(steps, option, prefix=self.in_namespace([]))

    def test_a_link_and_a_name_for_each_process(self):
        (self.results / "out").symlink_to("target")
        self.assert_profiled("r", prefix=self.in_namespace([]), pattern="results/target")
        self.assert_profiled("rf", "--callgrind-out-file=results/out%p0",
                             prefix=self.in_namespace([]))

    def test_a_mount_over_the_directory_and_a_new_image(self):
        self.assert_profiled("mde", "--trace-children=yes", prefix=self.in_namespace([]))

    @needs_root
    def test_another_user(self):
        for option in "--stacks-out-file=results/stacks", "--combine-dumps=yes":
            self.assert_profiled("dudfd", option)
        self.assertIn("main;work 3000", (self.results / "stacks").read_text())

    @needs_root
    def test_all_at_once(self):
        self.assert_profiled("rulfd", "--inline-frames=yes")

    @needs_root
    def test_a_link_that_the_other_user_makes_is_not_followed_for_it(self):
        self.results.chmod(0o777)
        (self.directory / "secret").write_text("kept")
        self.execute(self.command("up"))
        self.assertTrue((self.results / "out").is_symlink())
        self.assertEqual((self.directory / "secret").read_text(), "kept")

    def test_the_helper_opens_only_the_files_of_the_run(self):
        """Asks it as debuginfo/protocol.h describes."""
        notice_output, output_open = 3, 1
        names = {"out.7": True, "out.7.2-01": True, ".arcgrind-7-ab.tmp": True, "out": False,
                 "out.7x": False, "other": False, "out.7/../../secret": False,
                 ".arcgrind-/../secret.tmp": False}
        version = re.search(r"Arcgrind-([\d.]+)", self.profile("true").stderr)[1]
        shared, helpers_shared = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [SANITIZED_HELPER, version, "", "no", f"{self.results}/out.\1", ""]
        with subprocess.Popen(command, stdin=helpers_shared), shared, helpers_shared:
            for name, is_allowed in names.items():
                ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with ours:
                    with theirs:
                        socket.send_fds(shared, [struct.pack("2Q", notice_output, 0)],
                                        [theirs.fileno()])
                    ours.send(struct.pack("2I4096s4096s", output_open, os.O_WRONLY | os.O_CREAT,
                                          f"{self.results}/{name}".encode(), b""))
                    self.assertEqual(bool(ours.recv(100)), is_allowed, name)
        self.assertEqual({path.name for path in self.results.iterdir()},
                         {name for name in names if names[name]})

    def test_a_crash_is_traced_through_libraries(self):
        for steps in "c", "rc":
            self.assertRegex(self.execute(self.in_namespace(self.command(steps))).stderr,
                             r"(?s)at \w+: crash .*: take_step .*: main ")


if __name__ == "__main__":
    scenario.main()
