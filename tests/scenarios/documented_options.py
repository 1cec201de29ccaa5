# SPDX-License-Identifier: GPL-2.0-or-later
"""The manual and the man page have the names, words and defaults of the table behind --help."""

import re
from collections import namedtuple
from pathlib import Path

import scenario

DOCS = Path(__file__).resolve().parents[2] / "docs"

Option = namedtuple("Option", "words default aliases")


def described(forms, default, text):
    """The options of one entry by name, from forms like --name=no|yes and --nameN=FUNCTION."""
    aliases = re.findall(r"\b[Aa]lso (--[\w-]+)", text)
    return {name: Option(set(values.split("|")) if "|" in values else None, default, aliases)
            for name, values in re.findall(r"(--[\w-]+)=([^\s,]*)", forms)}


def in_help(text):
    ours = text.partition("user options for Arcgrind:")[2].partition("Extra options read")[0]
    options = {}
    for form, rest in re.findall(r"^    (--\S+)(.*(?:\n {30}.*)*)", ours, re.MULTILINE):
        default = re.search(r"\[(\S+)\]$", rest)
        options.update(described(form.replace("<n>=", "N="), default and default[1],
                                 " ".join(rest.split())))
    return options


def in_manual(text):
    options = {}
    for row in re.findall(r"^\| `--.*", text, re.MULTILINE):
        forms, default, meaning = (cell.strip().replace("\\", "").replace("`", "")
                                   for cell in re.split(r"(?<!\\)\|", row)[1:-1])
        options.update(described(forms, default or None, meaning))
    return options


def in_man_page(text):
    plain = re.sub(r"\\f[BIR]|\\", "", text.partition("\n.SH OPTIONS")[2].partition("\n.SH")[0])
    options = {}
    for entry in plain.split("\n.TP\n")[1:]:
        forms, _, meaning = entry.partition("\n.SS")[0].partition("\n")
        default = re.search(r"\[(\S+)\]$", meaning)
        options.update(described(forms, default and default[1], meaning))
    return options


class DocumentedOptions(scenario.Scenario):
    def setUp(self):
        super().setUp()
        self.table = in_help(self.profile("--help").stdout)
        self.assertEqual(self.table["--collect-jumps"],
                         Option({"no", "yes"}, "no", ["--trace-jump"]))

    def test_the_manual(self):
        self.assertEqual(in_manual((DOCS / "profiler/options.md").read_text()), self.table)

    def test_the_man_page(self):
        self.assertEqual(in_man_page((DOCS / "valgrind-arcgrind.1").read_text()), self.table)

    def test_each_name_takes_its_default(self):
        arguments = [f"{spelling}={option.default}" for name, option in self.table.items()
                     if option.default for spelling in (name, *option.aliases)]
        self.profile("--stacks-out-file=stacks", *arguments, "true")


if __name__ == "__main__":
    scenario.main()
