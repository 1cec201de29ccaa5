# SPDX-License-Identifier: GPL-2.0-or-later
"""--collect-alloc counts each request once, whichever allocator serves it."""

import ctypes.util
import os
from collections import Counter

import scenario

ROUNDS = 100
REQUESTS = {"by_malloc": (1, 10), "by_calloc": (1, 100), "by_realloc": (2, 300007),
            "by_aligned_forms": (4, 1151), "by_new": (4, 782), "by_placement": (0, 0),
            "in_vain": (2, 0)}


class Allocations(scenario.Scenario):
    def requests_under(self, names, *options, environment=None):
        self.succeed(scenario.valgrind("--collect-alloc=yes", "--callgrind-out-file=out", *options,
                                       "./prog"), env=environment)
        self.graph("out")  # checks that cost is conserved
        costs = {name: sum((call.cost for call in self.parts("out")[0].calls
                            if call.callee.name == name), Counter()) for name in names}
        return {name: (cost["Allocs"], cost["AllocBytes"]) for name, cost in costs.items()}

    def assert_requests(self, *options, environment=None):
        expected = {name: (ROUNDS * count, ROUNDS * size)
                    for name, (count, size) in REQUESTS.items()}
        self.assertEqual(self.requests_under(REQUESTS, *options, environment=environment), expected)

    def test_glibc_in_every_mode(self):
        self.build("allocations.cpp", "-O0")
        for mode in "no", "yes", "always":
            for options in [], ["--cache-sim=yes", "--stacks=yes", "--inline-frames=yes"]:
                self.assert_requests(f"--direct={mode}", *options)
        self.assert_requests("--obj-skip=lib*")

    def test_static(self):
        self.build("allocations.cpp", "-static")
        self.assert_requests()

    def test_32_bits(self):
        self.build("allocations.cpp", "-m32")
        self.assert_requests()

    def test_other_allocators(self):
        self.build("allocations.cpp")
        for name in "jemalloc", "mimalloc":
            library = ctypes.util.find_library(name)
            if not library:
                self.skipTest(f"there is no {name}")
            self.assert_requests(environment={**os.environ, "LD_PRELOAD": library})
            objects = {place.function.object for place, cost in self.parts("out")[0].costs.items()
                       if cost["Allocs"]}
            self.assertTrue(any(name in path for path in objects), objects)

    def test_rust(self):
        for level in "0", "3":
            self.build("allocations.rs", f"-Copt-level={level}")
            self.assertEqual(self.requests_under(["by_vectors"]), {"by_vectors": (3, 440)})
            self.assertFalse(self.is_marked())

    def test_the_other_forms_of_mimalloc(self):
        self.build("mimalloc_forms.c", "-lmimalloc")
        self.assertEqual(self.requests_under(["by_arrays", "by_heap", "by_strings"]),
                         {"by_arrays": (3, 2524), "by_heap": (4, 4321), "by_strings": (2, 15)})

    def is_marked(self):
        return "# unseen-allocator=" in (self.directory / "out").read_text()

    def test_an_inlined_allocator_is_counted_or_marked(self):
        for flags in ["-g"], []:
            self.build("own_allocator.rs", "-O", *flags)
            requests = self.requests_under(["by_boxes"], "--inline-frames=yes")
            self.assertNotEqual(requests == {"by_boxes": (100, 800)}, self.is_marked())
        self.build("own_allocator.rs", "-O", "-g", "--cfg=wraps")
        requests = self.requests_under(["by_boxes"], "--inline-frames=yes")
        self.assertEqual((requests, self.is_marked()), ({"by_boxes": (100, 800)}, False))

    def test_says_when_it_finds_no_allocator(self):
        self.build("allocations.cpp", "-static", "-s")
        self.assertIn("saw no call of an allocator",
                      self.profile("--collect-alloc=yes", "--callgrind-out-file=out",
                                   "./prog").stderr)
        self.assertTrue(self.is_marked())


if __name__ == "__main__":
    scenario.main()
