# SPDX-License-Identifier: GPL-2.0-or-later
"""The recipes and the workflow of docs/history.md, on a repository with a known regression."""

import os
import re
import shutil
from pathlib import Path

from page_data import Page
from support import ARCGRIND, HERE, Case, flat_profile, main

ROOT = HERE.parents[1]
SOURCE = """\
__attribute__((noinline)) void bench_steady(void) {{ for (volatile int i = 0; i < 9000; i++); }}
__attribute__((noinline)) void bench_parse(void) {{ for (volatile int i = 0; i < {}; i++); }}
int main(void) {{ bench_steady(); bench_parse(); }}
"""


class Repository(Case):
    def setUp(self):
        super().setUp()
        os.mkdir("bin")
        os.symlink(ARCGRIND, "bin/arcgrind")
        self.variables = {**os.environ, "PATH": f"{self.directory}/bin:{os.environ['PATH']}",
                          "HOME": str(self.directory), "MAKEFLAGS": "", "LC_ALL": "C"}
        self.write("project/Makefile", "bench: bench.c\n\tcc -O1 -gdwarf-4 bench.c -o bench\n")
        self.shell("git init -q; git config user.name Test; git config user.email test@localhost")

    def shell(self, script, cwd="project", **options):
        return self.execute("bash", "-eo", "pipefail", "-c", script, cwd=cwd, env=self.variables,
                            **options).stdout

    def commit(self, turns):
        self.write("project/bench.c", SOURCE.format(turns))
        return self.shell("git add Makefile bench.c; git commit -q --allow-empty -m Work; "
                          "git rev-parse --short HEAD").strip()


class Recipes(Repository):
    def follow(self, title):
        text = (ROOT / "docs" / "history.md").read_text()
        return self.shell(re.search(f"^## {title}\n.*?```sh\n(.*?)```", text, re.M | re.S)[1])

    def test_the_trend_names_the_commit_and_the_function(self):
        commits = [self.commit(turns) for turns in (10000, "does not compile", 10000, 13000, 13000)]
        said = self.follow("The trend")
        steps = re.findall(r"^(\S+) at (\w+), after (\w+):.*\n.*\n.* (\w+)  \[", said, re.M)
        self.assertEqual(steps, [("bench_parse", commits[3], commits[2], "bench_parse")])
        self.assertIn(commits[3], Path("trend.html").read_text())

    def test_bisecting_steps_over_what_it_cannot_judge(self):
        self.commit(10000)
        self.shell("git tag good")
        commits = [self.commit(turns) for turns in (10000, "broken", "broken", 10000, 13000, 13000)]
        self.assertRegex(self.follow("Bisecting"), rf"\n{commits[4]}\w+ is the first bad commit")


class Bisect(Case):
    def test_statuses(self):
        def benchmarks(**costs):
            return "creator: arcgrind-2\n# arcgrind-format=2\n" + "".join(
                flat_profile(f"part: 1\n# label={label}\n", f=cost) + f"totals: {cost}\n"
                for label, cost in costs.items())

        self.write("old", benchmarks(a=100, b=100))
        self.write("slower", benchmarks(a=200, b=100))
        self.write("fewer", benchmarks(a=100))
        self.write("both", benchmarks(a=200))
        self.write("empty", "")
        self.write("cut", benchmarks(a=100, b=100)[:-12])
        gate = ["diff", "--bisect", "--by=label", "--fail-above=1%", "old"]
        for new, status in dict(old=0, slower=1, fewer=125, both=1, empty=125, cut=125,
                                missing=125).items():
            with self.subTest(new):
                self.arcgrind(*gate, new, status=status)
        self.arcgrind(*gate, "--allow-missing", "fewer")
        self.assertIn("needs a limit", self.arcgrind("diff", "--bisect", "old", "old",
                                                     status=125).stderr)


class Workflow(Repository):
    """Plays GitHub's part. The steps that install run only if WORKFLOW_INSTALLS is set."""

    def run_job(self, base, head, gate_status):
        try:
            import yaml
        except ImportError:
            self.skipTest("there is no python3-yaml")
        workflow = yaml.safe_load((ROOT / "docs" / "history" / "performance.yml").read_text())
        job = Path(f"job-{head}").resolve()
        self.write(job / "path", "")
        self.variables.update(RUNNER_TEMP=str(job / "temp"), GITHUB_PATH=str(job / "path"),
                              GITHUB_STEP_SUMMARY=str(job / "summary"))
        installs = os.environ.get("WORKFLOW_INSTALLS") and gate_status == 0
        refs = {None: head, "${{ github.event.pull_request.base.sha }}": base}
        for step in workflow["jobs"]["gate"]["steps"]:
            inputs = step.get("with", {})
            if not installs and (step["name"].startswith("Install") or "repository" in inputs):
                continue
            if "run" in step:
                self.shell(step["run"], cwd=job / step.get("working-directory", ""), timeout=900,
                           status=gate_status if step["name"] == "Gate" else 0)
                self.variables["PATH"] = ":".join([*(job / "path").read_text().split(),
                                                   self.variables["PATH"]])
            elif "repository" in inputs:
                self.shell(f"git clone -q 'file://{ROOT}' {inputs['path']}", cwd=job)
            elif step["uses"].startswith("actions/checkout@"):
                self.shell(f"git clone -q ../project {inputs['path']}; cd {inputs['path']}; "
                           f"git checkout -q {refs[inputs.get('ref')]}", cwd=job)
            else:
                shutil.copy(job / inputs["path"], job / "artifact")
        if installs:
            self.assertEqual(shutil.which("arcgrind", path=self.variables["PATH"]),
                             str(job / "temp" / "arcgrind" / "bin" / "arcgrind"))
        return (job / "summary").read_text(), Page((job / "artifact").read_text())

    def test_it_passes_a_harmless_change_and_fails_a_regression(self):
        base, harmless, slower = (self.commit(turns) for turns in (10000, 10001, 10300))
        summary, _ = self.run_job(base, harmless, 0)
        self.assertNotIn("FAIL", summary)
        summary, page = self.run_job(base, slower, 1)
        self.assertIn("**FAIL** `bench_parse`", summary)
        self.assertEqual(len(page.data["runs"]), 2)
        self.assertTrue(page.holds("i < 10300"))


main("git", "make", "cc")
