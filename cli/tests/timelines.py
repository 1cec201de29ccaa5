# SPDX-License-Identifier: GPL-2.0-or-later
"""Timelines that are written by hand, as docs/format.md defines them."""

HEADER = "# callgrind format\ncreator: arcgrind-1\n# arcgrind-format=2\n"


def process(clocks, orderings=(), calls=(), number=1, more=""):
    """A part. An ordering is "THREAD TIME KIND KEY [VALUE [STAMP]]", and a call is a tuple of its
    thread, name, start and length."""
    text = f"pid: {100 + number}\ndesc: Timerange: Basic block 0 - 1, run 1-1\n"
    text += f"# process={number}\n" + "# parent=1\n" * (number > 1)
    text += "# sequence=1\n# ends-image\n# ended=exit 0\nevents: Ir\n"
    text += f"fn=main\n1 {sum(clocks)}\n# timeline=1 200000 0 0\n"
    text += "".join(f"# tl-thread={i} {clock} 0 0 demo\n" for i, clock in enumerate(clocks, 1))
    names = list(dict.fromkeys(call[1] for call in calls))
    text += "".join(f"# tl-fn={name}\n" for name in names)
    for thread, name, start, length in calls:
        text += f"# tl-call={length} {thread} {start} {names.index(name) + 1}\n"
    for ordering in orderings:
        thread, time, kind, key, value, stamp = (ordering.split() + ["0", "0"])[:6]
        text += f"# tl-order={thread} {time} {key} {value} {stamp} {kind}\n"
    return text + more + f"totals: {sum(clocks)}\n"


def timeline(*processes):
    return HEADER + "cmd: ./demo\n" + "".join(processes)


# main starts two workers at 100 and 200, joins them at 300, and goes on for 100.
WORKERS = timeline(process(
    [400, 1000, 500], ["1 100 start 2", "1 200 start 3", "1 300 join 2", "1 300 join 3"],
    [(1, "main", 0, 400), (2, "</script>", 100, 800), (2, "work", 0, 1000), (3, "work", 0, 500)],
    more="# tl-syscall=1 300 futex\n# tl-lock=1250 7 ledger\n"))
