# SPDX-License-Identifier: GPL-2.0-or-later
"""Four threads each call a C function 100 times, and raise an exception after each call."""

import ctypes
import threading

callee = ctypes.CDLL("./libcallee.so")


def body():
    for _ in range(100):
        try:
            callee.work()
            raise KeyError
        except KeyError:
            pass


threads = [threading.Thread(target=body) for _ in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
