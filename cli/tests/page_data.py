# SPDX-License-Identifier: GPL-2.0-or-later
"""Reads the data of a page without a browser. cli/html/part_tables.h lists the columns."""

import base64
import gzip
import json
import re
from collections import Counter


class Page:
    def __init__(self, text):
        self.text = text
        self.data = json.loads(re.search(r'id="data">(.*?)</script>', text, re.DOTALL)[1])
        self.tables = [gzip.decompress(base64.b64decode(table))
                       for table in re.findall(r'id="table\d+">(.*?)<', text)]
        self.names = [function[4] or function[5] for function in self.data["functions"]]
        self.captions = [function[5:] for function in self.data["functions"]]

    def holds(self, text):
        return text in self.text or any(text.encode() in table for table in self.tables)

    def rows(self, table, width):
        numbers = [sum(byte % 128 << 7 * place for place, byte in enumerate(number))
                   for number in re.findall(rb"[\x80-\xff]*[\x00-\x7f]", self.tables[table])]
        return [numbers[start:start + width] for start in range(0, len(numbers), width)]

    def stacks(self, run=0):
        """{"main;f": its self cost in the first event}, for the stacks that have any."""
        costs = Counter()
        for part in self.data["runs"][run]["parts"]:
            path = []
            for depth, function, _, _, cost, *_ in self.rows(part["stacks"],
                                                             4 + len(part["totals"])):
                path[depth - 1:] = [self.names[function]]
                costs[";".join(path)] += cost
        return dict(+costs)
