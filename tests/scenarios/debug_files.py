# SPDX-License-Identifier: GPL-2.0-or-later
"""Debug information is found wherever it has been put, and damage to it costs only the lines."""

import ctypes.util
import functools
import http.server
import os
import random
import re
import shutil
import socket
import struct
import subprocess
import threading
import unittest

import scenario
from harness import TIME_LIMIT_S
from inlined import GCC, SANITIZED_HELPER, InlinedScenario


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class SeparateFiles(InlinedScenario):
    def split(self, destination, *flags, has_link=True):
        self.build_units(*flags)
        notes = self.succeed(["readelf", "--notes", "prog"]).stdout
        build_id = re.search(r"Build ID: (\w+)", notes)[1]
        path = self.directory / destination.format(build_id, build_id[:2], build_id[2:])
        path.parent.mkdir(parents=True, exist_ok=True)
        self.succeed(["objcopy", "--only-keep-debug", "--compress-debug-sections", "prog", path])
        link = [f"--add-gnu-debuglink={path}"] if has_link else []
        self.succeed(["objcopy", "--strip-all", *link, "prog"])
        return path

    def test_a_link_to_a_file_beside_it(self):
        self.split("prog.debug")
        self.assert_profile(GCC)

    def test_a_link_with_only_a_checksum(self):
        self.split(".debug/prog.debug")
        self.succeed(["objcopy", "--remove-section=.note.gnu.build-id", "prog"])
        self.assert_profile(GCC)

    def test_a_link_below_the_extra_path(self):
        self.split(f"extra{self.directory}/prog.debug")
        self.assert_profile(GCC, "--extra-debuginfo-path=extra")

    def test_a_build_id_below_the_extra_path(self):
        self.split("extra/.build-id/{1}/{2}.debug", has_link=False)
        self.assert_profile(GCC, "--extra-debuginfo-path=extra")

    def test_a_file_of_another_build_is_refused(self):
        stale = self.split("prog.debug").read_bytes()
        self.split("prog.debug", "-O1").write_bytes(stale)
        self.assert_profile({}, warning="/prog: its debug file prog.debug is missing, or from")

    @unittest.skipUnless(ctypes.util.find_library("debuginfod"), "there is no libdebuginfod")
    def test_debuginfod(self):
        self.split("served/buildid/{0}/debuginfo", has_link=False)
        handler = functools.partial(QuietHandler, directory=self.directory / "served")
        server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.environment.update(DEBUGINFOD_URLS=f"http://127.0.0.1:{server.server_port}",
                                DEBUGINFOD_CACHE_PATH=str(self.directory / "cache"),
                                DEBUGINFOD_PROGRESS="1", no_proxy="127.0.0.1")
        self.assert_profile(GCC)


class Stubs(InlinedScenario):
    def test_each_short_stub_of_a_static_program_is_a_function(self):
        self.build("static_stubs.c", "-static")
        self.run_tool("--skip-plt=no", "./prog")
        graph = self.graph("out")
        stubs = [callee for caller, callee in graph.calls if caller == "use_stubs"]
        self.assertEqual([sum(caller == stub for caller, _ in graph.calls) for stub in stubs],
                         [1, 1, 1])


class Damage(InlinedScenario):
    def sections(self, name):
        """The offset and size of each section of DWARF."""
        table = self.succeed(["readelf", "--sections", "--wide", name]).stdout
        rows = re.findall(r"\.debug_(\S+) +\w+ +\w+ (\w+) (\w+)", table)
        return {name: (int(offset, 16), int(size, 16)) for name, offset, size in rows}

    def test_it_costs_only_the_lines_of_its_object(self):
        self.build_units()
        program = self.directory / "prog"
        whole = program.read_bytes()
        for section in "info", "abbrev", "line":
            with self.subTest(section):
                offset, size = self.sections("prog")[section]
                program.write_bytes(whole[:offset] + b"\xfe" * size + whole[offset + size:])
                messages = self.run_tool("./prog")
                self.assertEqual(len(messages), 1, messages)
                self.assertRegex(messages[0], r"debug information of /.*/prog: \w")
                graph = self.graph("out")
                self.assertEqual((graph.calls["main", "hot()"],
                                  graph.arc_cost["main", "hot()"]["Ir"]), (10, 580))

    def ask_helper(self, files):
        """Asks about the code and the data of each file, as debuginfo/protocol.h describes, and
        returns how many inlined calls it finds in each."""
        notice_channel, notice_file, part_calls, inlined_call_size = 0, 1, 3, 24
        request_calls, request_variable, request_result = 2, 4, 5
        requests = [*((request_variable, address, 0) for address in range(0x4000, 0x4040, 8)),
                    *((request_result, address, 0) for address in range(0x1040, 0x1200, 37)),
                    (request_calls, 0x1000, 0x2000)]
        version = self.profile("true").stderr
        shared, helpers_shared = socket.socketpair(type=socket.SOCK_SEQPACKET)
        channel, helpers_channel = socket.socketpair()
        channel.settimeout(TIME_LIMIT_S)
        command = [SANITIZED_HELPER, re.search(r"Arcgrind-([\d.]+)", version)[1], "", "no", "", ""]
        with subprocess.Popen(command, stdin=helpers_shared, env=self.environment), shared, \
                channel, channel.makefile("rb") as answers:
            with helpers_shared, helpers_channel:
                socket.send_fds(shared, [struct.pack("2Q", notice_channel, 0)],
                                [helpers_channel.fileno()])
            for number, path in enumerate(files):
                with path.open("rb") as file:
                    socket.send_fds(shared, [struct.pack("2Q", notice_file, number)],
                                    [file.fileno()])
                for kind, start, end in requests:
                    channel.sendall(struct.pack("2I3Q", kind, 1, number, start, end))
                    answer = answers.read(struct.calcsize("12I"))
                    self.assertTrue(answer, f"the helper died of {path}")
                    sizes = struct.unpack("12I", answer)[:8]
                    answers.read(sum(sizes))
                yield sizes[part_calls] // inlined_call_size

    def damaged_copies(self, seed):
        generator = random.Random(seed)
        whole, sections = (self.directory / "prog").read_bytes(), self.sections("prog")
        yield self.directory / "prog"
        for number in range(int(os.environ.get("DAMAGED_COPIES", "200"))):
            damaged = bytearray(whole)
            for offset, size in generator.choices(list(sections.values()), k=3):
                damaged[offset + generator.randrange(size)] = generator.randrange(256)
            (path := self.directory / f"damaged.{number}").write_bytes(damaged)
            yield path
            path.unlink()

    def test_random_damage_under_the_sanitizers(self):
        self.use_sanitized_helper()
        for compiler in filter(shutil.which, ("g++", "clang++")):
            self.build_units(compiler=compiler)
            calls = list(self.ask_helper(self.damaged_copies(compiler)))
            self.assertEqual(calls[0], 7)
            self.assertLess(min(calls), 7)


if __name__ == "__main__":
    scenario.main()
