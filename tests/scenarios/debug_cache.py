# SPDX-License-Identifier: GPL-2.0-or-later
"""The helper's cache saves later runs from reading DWARF, and never changes a profile."""

import os
import re
import shutil
from pathlib import Path

import scenario
from inlined import GCC, HELPER, NOT_INLINED, SOURCE, InlinedScenario

FIXED_ID = "0123456789abcdef"


class Cache(InlinedScenario):
    def setUp(self):
        super().setUp()
        self.cache = self.directory / "cache/arcgrind"
        self.environment["XDG_CACHE_HOME"] = str(self.cache.parent)

    def link(self, *flags):
        self.build_units(*flags, objects=["-static", f"-Wl,--build-id=0x{FIXED_ID}"])

    def kept(self):
        """The inode of each file, which changes whenever a run adds to it."""
        return {path.name: path.stat().st_ino for path in self.cache.glob(f"{FIXED_ID}-*")}

    def text(self, *options):
        self.assertEqual(self.run_tool("--fixed-random=yes", *options, "./prog"), [])
        return re.sub(r"pid: \d+|, run [\w-]+", "", (self.directory / "out").read_text())

    def test_a_second_run_finds_every_answer(self):
        self.link()
        self.use_sanitized_helper()
        for option, costs in ("--inline-frames=no", NOT_INLINED), ("--inline-frames=yes", GCC):
            first, kept = self.text(option), self.kept()
            self.assertEqual((self.text(option), self.kept(), len(kept)), (first, kept, 1))
            self.assertEqual(self.costs_in(), costs)

    def test_damage_costs_only_time(self):
        self.link()
        self.use_sanitized_helper()
        expected = self.text()
        (file,) = self.cache.glob(f"{FIXED_ID}-*")
        whole = file.read_bytes()
        for damaged in b"", whole[:-40], whole.replace(b"Inner", b"Outer"), bytes(len(whole)):
            file.write_bytes(damaged)
            self.assertEqual((self.text(), file.read_bytes()), (expected, whole))
        file.unlink()
        os.mkfifo(file)
        self.assertEqual(self.text(), expected)
        shutil.rmtree(self.cache)
        self.cache.touch()
        self.assertEqual(self.text(), expected)

    def test_other_debug_information_under_the_same_build_id(self):
        self.link()
        self.succeed(["objcopy", "--only-keep-debug", "prog", "whole"])
        self.succeed(["objcopy", "--strip-debug", "prog"])
        installed = self.directory / f"extra/.build-id/{FIXED_ID[:2]}/{FIXED_ID[2:]}.debug"
        installed.parent.mkdir(parents=True)
        whole = (self.directory / "whole").read_bytes()
        self.assert_profile({}, "--extra-debuginfo-path=extra")
        installed.write_bytes(whole)
        self.assert_profile(GCC, "--extra-debuginfo-path=extra")
        old = installed.stat()
        installed.write_bytes(whole.replace(SOURCE.encode(), SOURCE.upper().encode()))
        os.utime(installed, ns=(old.st_atime_ns, old.st_mtime_ns))
        self.assert_profile({}, "--extra-debuginfo-path=extra")
        self.assertEqual(self.costs_in(SOURCE.upper()), GCC)
        installed.unlink()
        self.assert_profile({}, "--extra-debuginfo-path=extra")

    def test_another_helper_has_answers_of_its_own(self):
        self.link()
        self.assert_profile(GCC)
        self.use_helper(shutil.copy(Path(os.environ["VALGRIND_LIB"]) / HELPER, self.directory))
        self.assert_profile(GCC)
        self.assertEqual(len(self.kept()), 2)

    def test_a_split_part_is_read_each_time(self):
        self.link("-gsplit-dwarf")
        self.assert_profile(GCC)
        (self.directory / "first.dwo").unlink()
        self.assertRegex(self.run_tool("./prog")[0], "its split part first.dwo is missing")

    def test_a_link_that_appears_in_the_path_of_a_source(self):
        sources = Path(shutil.which("build")).parent / "../programs"
        self.link(f"-fdebug-prefix-map={sources}={self.directory}/a/..")
        self.assertIn(f"{self.directory}/{SOURCE}", self.text())
        (self.directory / "far/away").mkdir(parents=True)
        (self.directory / "far" / SOURCE).touch()
        (self.directory / "a").symlink_to("far/away")
        self.assertIn(f"{self.directory}/a/../{SOURCE}", self.text())

    def test_the_oldest_files_go_when_it_is_full(self):
        self.link()
        self.cache.mkdir(parents=True)
        for time, name in enumerate(["foreign", "a.answers.7", "b.answers", "c.answers",
                                     "d.answers"]):
            with open(self.cache / name, "wb") as file:
                file.truncate(100 << 20)
            os.utime(self.cache / name, (time, time))
        self.assert_profile(GCC)
        self.assertEqual({path.name for path in self.cache.iterdir()},
                         {"foreign", "c.answers", "d.answers", *self.kept()})


if __name__ == "__main__":
    scenario.main()
