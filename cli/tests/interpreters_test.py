# SPDX-License-Identifier: GPL-2.0-or-later
"""run on CPython and node. NEW_PYTHON names a CPython of 3.12 or later, with its headers."""

import os
import re
import shutil
import sys
from pathlib import Path

from support import Case, main

PYTHON = """\
import spinner

def heavy(depth):
    for _ in range(2000):
        pass
    return light(depth)

def light(depth):
    return depth and heavy(depth - 1)

def native():
    spinner.spin()

for _ in range(20):
    heavy(9)
native()
"""

EXTENSION = """\
#include <Python.h>
static PyObject *spin(PyObject *module, PyObject *nothing)
{
    for (volatile int i = 0; i < 1000000; i++);
    Py_RETURN_NONE;
}
static PyMethodDef methods[] = {{"spin", spin, METH_NOARGS}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "spinner", NULL, -1, methods};
PyMODINIT_FUNC PyInit_spinner(void) { return PyModule_Create(&module); }
"""

JAVASCRIPT = """\
function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
function once() { return JSON.parse(JSON.stringify(Array(50000).fill("text"))).length; }
console.log(process.pid, process.title, fib(20), once());
"""


class Python(Case):
    def new_python(self):
        if not os.environ.get("NEW_PYTHON"):
            self.skipTest("NEW_PYTHON is not set")
        return os.environ["NEW_PYTHON"]

    def test_python_with_an_extension(self):
        python = self.new_python()
        headers = self.execute(python, "-c", "import sysconfig as s; print(s.get_path('include'))")
        self.execute("cc", "-O1", "-gdwarf-4", "-shared", "-fPIC", "-I" + headers.stdout.strip(),
                     self.write("spinner.c", EXTENSION), "-o", "spinner.so")
        self.write("tool.py", f"#!{python}\n{PYTHON}")
        os.chmod("tool.py", 0o755)
        report = self.arcgrind("run", "--script", "--keep-source", "-o", "p", "./tool.py").stderr
        self.assertRegex(report, r" 200  heavy  \[tool.py\]")
        self.assertRegex(report, r" 1  spin  \[spinner.c\]")
        self.assertNotRegex(report, "_PyEval|malloc|--script")
        rows = self.functions("--hide=runtime", "p")
        self.assertEqual((rows["light"][0], rows["native"][0]), (200, 1))
        self.assertGreater(rows["heavy"][1], 100 * rows["light"][1])
        self.assertGreater(rows["spin"][1], 4000000)
        self.assertLess(rows["native"][1], 5000)
        os.remove("tool.py")
        self.assertRegex(self.output("annotate", "-f", "heavy", "p"), r"%.* 4  def heavy\(depth\)")

    def test_a_new_python_says_how_to_get_names(self):
        report = self.arcgrind("run", "-o", "p", self.new_python(), "-S", "-c", "pass").stderr
        self.assertEqual(report.splitlines()[-1],
                         "This is Python. Add --script to see the script's own functions.")


class Others(Case):
    def test_an_old_python_says_that_it_cannot(self):
        if sys.version_info >= (3, 12):
            self.skipTest("there is no Python before 3.12")
        for options in [], ["--script"]:
            report = self.arcgrind("run", *options, "-o", "p", sys.executable, "-S", "-c", "pass")
            self.assertRegex(report.stderr.splitlines()[-1],
                             r"^Python 3\.\d+ cannot give the names of a script's functions")

    def test_another_program(self):
        self.assertIn("--script found neither CPython nor node",
                      self.arcgrind("run", "--script", "-o", "p", "true").stderr)

    def test_node(self):
        if not shutil.which("node"):
            self.skipTest("there is no node")
        self.write("a.js", JAVASCRIPT)
        result = self.arcgrind("run", "--script", "-o", "p", "node", "a.js",
                               env={**os.environ, "NODE_OPTIONS": "--title=mine"})
        pid, *said = result.stdout.split()
        self.assertEqual(said, ["mine", "6765", "50000"])
        self.assertRegex(result.stderr, r" 1  once  \[a.js\]")
        self.assertEqual(len(re.findall(r"  fib  \[a.js\]", result.stderr)), 1)
        self.assertNotRegex(result.stderr, "v8::|Builtins_|--script")
        self.assertEqual(sorted(os.listdir()), ["a.js", "p"])
        self.assertFalse(Path(f"/tmp/perf-{pid}.map").exists())
        self.assertRegex(self.output("annotate", "-f", "once", "p"), r"%.* 2  function once")


main("cc")
