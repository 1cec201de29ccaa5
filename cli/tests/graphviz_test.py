# SPDX-License-Identifier: GPL-2.0-or-later
"""The real Graphviz renders an exported graph, and names stay text in it."""

from xml.etree import ElementTree

from support import Case, flat_profile, main


class Graphviz(Case):
    def test_names_reach_the_picture_unchanged(self):
        name = 'f<a&lt;b>"];\\N|{x}\\'
        self.write("p", flat_profile(main=1) + f"cfn={name}\ncalls=2 1\n1 3\nfn={name}\n1 3\n")
        self.output("export", "--format=dot", "-o", "graph.dot", "p")
        result = self.execute("dot", "-Tsvg", "graph.dot")
        texts = ElementTree.fromstring(result.stdout).iter("{http://www.w3.org/2000/svg}text")
        self.assertEqual([text.text for text in texts], [
            "4 Ir", "main", "100.0% (self 25.0%)", name, "75.0% (self 75.0%)", "75.0%", "2x"])


main("dot")
