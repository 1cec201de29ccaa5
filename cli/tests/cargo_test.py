# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind cargo."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

from page_data import Page
from support import ARCGRIND, Case, main

MANIFEST = """\
[package]
name = "sums"
version = "0.1.0"
edition = "2021"

[profile.release]
strip = true

[[bench]]
name = "speed"
harness = false
"""

LIBRARY = """\
#[cfg(not(own_flag))]
compile_error!("the project's flags were lost");

#[inline(never)]
pub fn sum<T: Into<u64>>(count: T) -> u64 {
    (0..count.into()).map(|i| unsafe { std::ptr::read_volatile(&i) }).sum()
}

/// ```
/// assert_eq!(sums::zero(), 0);
/// ```
pub fn zero() -> u64 { 0 }

#[cfg(test)]
mod tests {
    use super::sum;
    #[test] fn small() { println!("said by small"); assert!(sum(1_000u16) > 0); }
    #[test] fn small_twice() { assert!(sum(2_000u16) > 0); }
    #[test] fn large() { assert!(sum(TURNS) > 0); }
    #[test] fn in_a_thread() { std::thread::spawn(|| sum(50_000u32)).join().unwrap(); }
    #[test] #[should_panic] fn panics() { panic!("on purpose"); }
    #[test] #[ignore] fn fails() { panic!("the reason"); }
    #[test] #[ignore] fn waits() {
        std::fs::write("pid", std::process::id().to_string()).unwrap();
        std::thread::sleep(std::time::Duration::from_secs(60));
    }
}
"""

FILES = {
    "Cargo.toml": MANIFEST,
    ".cargo/config.toml": "[target.'cfg(unix)']\nrustflags = ['--cfg=own_flag', '-Awarnings']\n"
                          "[build]\nrustdocflags = ['--cfg=own_flag']\n",
    "src/lib.rs": LIBRARY.replace("TURNS", "100_000u32"),
    "src/main.rs": """fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{} {:?} {}", line, std::env::args().nth(1), sums::sum(10u8) + sums::sum(100u32));
        std::process::exit(3);
    }""",
    "tests/api.rs": """#[test] fn small() {
        assert_eq!(std::env::var("CARGO_PKG_NAME").unwrap(), "sums");
        assert!(std::path::Path::new("Cargo.toml").exists());
    }""",
    "benches/speed.rs": 'fn main() { println!("own harness {}", sums::sum(30_000u32)); }',
}


class Cargo(Case):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)

    def cargo(self, *arguments, **options):
        return self.arcgrind("cargo", *arguments, **options)

    def labels(self, file="p"):
        return {row["label"]: (row["calls"], row["cost"]["Ir"])
                for row in self.json("report", "--by=label", file)["labels"]}

    def test_run(self):
        os.symlink(ARCGRIND, "cargo-arcgrind")
        result = self.execute("cargo", "arcgrind", "-o", "p", "run", "--release", "--", "a b",
                              input="typed", status=3,
                              env={**os.environ, "PATH": f"{self.directory}:{os.environ['PATH']}"})
        self.assertEqual(result.stdout, 'typed Some("a b") 4995\n')
        self.assertRegex(result.stderr, r"Program: \S*target/arcgrind/release/sums a")
        self.assertEqual({(f["name"], f["calls"], Path(f["file"]).name)
                          for f in self.json("report", "--filter=sums::sum", "p")["functions"]
                          if re.fullmatch(r"sums::sum::<\w+>", f["name"])},
                         {("sums::sum::<u8>", 1, "lib.rs"), ("sums::sum::<u32>", 1, "lib.rs")})
        self.assertFalse(Path("target/release").exists())

    def test_each_test_is_a_label_and_a_gate_finds_the_one_that_grew(self):
        result = self.cargo("--repeatable", "-o", "../old", "--revision=one", "--html=../page.html",
                            "test", "--release", cwd="src")
        self.assertNotRegex(result.stderr, "arcgrind:|==|said by small")
        self.assertIn("[6/6] sums/api::small: ok", result.stderr)
        self.assertRegex(result.stdout, r"zero \(line \d+\) \.\.\. ok")
        self.assertTrue(Page(Path("page.html").read_text()).holds("fn large()"))
        self.assertEqual(os.stat("old").st_mode & 0o077, 0)
        labels = self.labels("old")
        names = "in_a_thread large panics small small_twice".split()
        self.assertEqual(list(labels), [f"sums::tests::{n}" for n in names] + ["sums/api::small"])
        self.assertEqual({calls for calls, _ in labels.values()}, {1})
        self.assertEqual({row["other_threads"]
                          for row in self.json("report", "--by=label", "old")["labels"]}, {0})
        turn = labels["sums::tests::large"][1] / 100000
        self.assertAlmostEqual(labels["sums::tests::small_twice"][1], 2000 * turn, delta=100)
        self.assertGreater(labels["sums::tests::in_a_thread"][1], 50000 * turn)

        self.write("src/lib.rs", LIBRARY.replace("TURNS", "103_000u32"))
        self.cargo("--repeatable", "--jobs=3", "-o", "new", "--revision=two", "test", "--release",
                   "--tests")
        self.assertEqual(list(self.labels("new")), list(labels))
        verdicts = self.output("diff", "--by=label", "--fail-above=1%", "old", "new", status=1)
        self.assertEqual(re.findall(r"^FAIL (\S+):", verdicts, re.M), ["sums::tests::large"])
        self.assertEqual([(step["label"], step["revision"])
                          for step in self.json("trend", "old", "new")["steps"]],
                         [("sums::tests::large", "two")])

    def test_filters_failures_and_signals(self):
        result = self.cargo("-o", "p", "test", "--lib", "small", "--", "--skip", "twice",
                            "--nocapture", "--test-threads", "4")
        self.assertIn("said by small", result.stdout)
        self.assertEqual(list(self.labels()), ["sums::tests::small"])

        result = self.cargo("-o", "failed", "test", "--lib", "--", "--include-ignored", "fails",
                            "small", status=101)
        self.assertIn("the reason", result.stdout)
        self.assertIn("1 of 3 failed:\narcgrind:   sums::tests::fails\n", result.stderr)
        self.assertIn("cannot judge", self.arcgrind("diff", "--by=label", "--fail-above=1%", "p",
                                                    "failed", status=2).stderr)
        self.assertIn("nothing to profile", self.cargo("test", "--lib", "none", status=2).stderr)

        os.mkdir("scratch")
        with subprocess.Popen([ARCGRIND, "cargo", "-o", "never", "test", "--lib", "--", "--ignored",
                               "waits"], stderr=subprocess.DEVNULL,
                              env={**os.environ, "TMPDIR": str(self.directory / "scratch")}) as run:
            while run.poll() is None and not (Path("pid").exists() and Path("pid").read_text()):
                time.sleep(0.05)
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertFalse(Path("/proc", Path("pid").read_text()).exists() or Path("never").exists())
        self.assertEqual(os.listdir("scratch"), [])

    def test_benchmarks(self):
        self.write("benches/builtin.rs", """#![feature(test)]
            extern crate test;
            #[bench] fn once(bencher: &mut test::Bencher) { bencher.iter(|| sums::sum(30_000u32)); }
            #[test] fn no_benchmark() {}""")
        variables = {**os.environ, "RUSTC_BOOTSTRAP": "1"}
        result = self.cargo("-o", "p", "bench", "--bench", "*", env=variables)
        self.assertIn("own harness", result.stdout)
        labels = self.labels()
        self.assertEqual(list(labels), ["sums/builtin::once", "sums/speed"])
        self.cargo("-o", "p", "--bench=sums::sum*", "bench", "--bench=speed", env=variables)
        [(label, (calls, cost))] = self.labels().items()
        self.assertEqual((label, calls), ("sums::sum::<u32>", 1))
        self.assertAlmostEqual(labels["sums/builtin::once"][1], cost, delta=500)
        self.assertGreater(labels["sums/speed"][1], cost + 100000)

    def test_refusals(self):
        see = "; see 'arcgrind cargo --help'"
        self.refuse("cargo build", "expected run, test or bench" + see)
        self.refuse("cargo --jobs=2 run", "--jobs is for test and bench" + see)
        self.refuse("cargo --jobs=0 test", "--jobs needs at least 1" + see)
        self.assertIn("one profile", self.cargo("--separate-threads=yes", "test", status=2).stderr)
        self.write("src/lib.rs", "not Rust")
        self.assertIn("could not compile", self.cargo("-o", "p", "test", status=101).stderr)
        self.assertFalse(Path("p").exists())
        os.remove("Cargo.toml")
        self.assertIn("Cargo.toml", self.cargo("run", status=2).stderr)


main("cargo")
