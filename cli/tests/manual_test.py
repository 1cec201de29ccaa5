# SPDX-License-Identifier: GPL-2.0-or-later
"""--help, --version, the manual pages and bash completion agree with each other."""

import os
import re
import shlex

from support import ARCGRIND, HERE, Case, main

SOURCES = HERE.parent


class Manual(Case):
    def commands(self):
        return re.findall(r"^  ([a-z-]+)  ", self.output("--help"), re.MULTILINE)

    def complete(self, line):
        """What bash offers at the end of the line. Bash makes a word of each equals sign."""
        words = [ARCGRIND, *line.replace("=", " = ").replace("=  ", "= ").split(" ")]
        script = (f". {shlex.quote(str(SOURCES / 'completion.bash'))}; "
                  f"COMP_WORDS=({shlex.join(words)}); COMP_CWORD={len(words) - 1}; "
                  '_arcgrind; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script).stdout.split()

    def test_version_and_usage(self):
        self.assertRegex(self.output("--version"),
                         r"^arcgrind [\d.]+ \(built for Valgrind \S+\)\n$")
        self.output(stderr=self.output("--help"), status=2)
        self.assertEqual(self.output("help", "diff"), self.output("diff", "-h"))
        self.refuse("frobnicate", "unknown command 'frobnicate'; see 'arcgrind --help'")

    def test_help(self):
        self.expect("merge --help", """
            Usage: arcgrind merge [OPTION...] -o OUT FILE...
            Sum parts, threads and processes into one profile.

              -o, --output=OUT        the file to write, or - for standard output
              -h, --help              show this text

            Example: arcgrind merge -o callgrind.out.all callgrind.out.1234*
            See also: man arcgrind-merge
            """)

    def test_each_command_and_option_is_documented(self):
        self.assertEqual(len(self.commands()), len(os.listdir(SOURCES / "man")) - 1)
        docs = SOURCES.parent / "docs"
        for command in self.commands():
            page = (SOURCES / "man" / f"arcgrind-{command}.1").read_text().replace("\\-", "-")
            guide = (docs / "command.md").read_text()
            self.assertIn(f"(command/{command}.md)", guide)
            guide += (docs / "command" / f"{command}.md").read_text()
            for option in re.findall(r"^ .{5}(--[a-z-]+)", self.output(command, "--help"), re.M):
                if option != "--help":
                    self.assertIn(option, page, command)
                    self.assertIn(option, guide, command)

    def test_a_command_may_have_any_number_of_options(self):
        modules = "options list memory message numbers output progress text utf8".split()
        program = self.compile("many_options.c", "-D_GNU_SOURCE", f"-I{SOURCES}",
                               *(SOURCES / "base" / f"{name}.c" for name in modules))
        self.assertEqual(self.execute(program, "-a1", "-r2", "--long-z=3", "file").stdout,
                         "a=1\nr=2\nz=3\n")

    def test_completion(self):
        self.assertEqual(self.complete(""), self.commands())
        self.assertEqual(self.complete("diff --f"),
                         ["--fail-above=", "--floor=", "--function=", "--format="])
        self.assertEqual(self.complete("report --sort=in"), ["inclusive"])
        self.assertEqual(self.complete("control 12 o"), ["on", "off"])
        self.assertEqual(self.complete("report call"), [])


main("bash")
