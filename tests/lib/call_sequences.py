# SPDX-License-Identifier: GPL-2.0-or-later
"""Random C programs that make many calls of every kind, and do the same in every run.

Some functions have inlined code and some have none, since copies treat the two differently.
"""

import random

PROLOGUE = """#include <callgrind.h>
#include <setjmp.h>
#include "known.h"
typedef void Function(int depth);
extern Function *const table[];
static unsigned long state = 1;
static long calls_left, dumps_left = 2;
static jmp_buf start;
static volatile long sink;
#define PICK(count) ((state = state * 6364136223846793005 + 1442695040888963407) >> 40) % (count)
#define MAY_CALL (depth > 0 && calls_left-- > 0)
// These pass a callee 16 bytes on the stack, which it frees: with `ret 16`, after a tail call, or
// by moving its return address. They return what is then just below the stack.
typedef long Relay(int depth, Function *function);
Relay by_ret, by_tail_call, by_moving;
#define RELAY(name) ASM_FN(name, "push $77; push $5; call " #name "_callee; mov -8(%rsp),%rax; ret")
RELAY(by_ret); RELAY(by_tail_call); RELAY(by_moving);
ASM_FN(by_ret_callee, "call *%rsi; ret $16");
ASM_FN(by_tail_call_callee, "nop; jmp by_ret_callee");
ASM_FN(by_moving_callee, "call *%rsi; pop %rcx; mov $16,%edx; add %rdx,%rsp; push %rcx; ret");
"""
MAIN = """int main(void) {{
    REPEAT({rounds}) {{ calls_left = 300; if (!_setjmp(start)) table[PICK({count})]({depth}); }}
    printf("%lu %ld\\n", state, sink);
}}
"""
STATEMENTS = {
    "sink += depth;": 3,
    "if (MAY_CALL) {function}(depth - 1); sink++;": 6,
    "if (MAY_CALL) table[PICK({count})](depth - 1); sink++;": 2,
    "if (MAY_CALL) sink += (PICK(2) ? by_ret : by_tail_call)(depth - 1, {function});": 1,
    "if (MAY_CALL) by_moving(depth - 1, {function});": 1,
    "{{ volatile char array[1 + PICK(90)]; array[0] = 1; sink += array[0]; }} sink++;": 1,
    "sink += atoi(\"12\" + PICK(2));": 1,
    "switch (PICK(6)) {{ case 0: sink++; case 1: sink *= 3; break; case 2: sink -= 7; case 3: "
    "sink ^= 5; break; case 4: sink >>= 1; }}": 2,
    "if (PICK(400) == 0) _longjmp(start, 1);": 1,
    "if (PICK(3000) == 0 && dumps_left-- > 0) CALLGRIND_DUMP_STATS;": 1,
}
ENDINGS = ["", "if (MAY_CALL) {function}(depth - 1);",
           "if (MAY_CALL) table[PICK({count})](depth - 1);"]


class CallSequence:
    """The functions are f0, f1 and so on. Those named g are inlined, and called too."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = [f"f{number}" for number in range(self.random.randint(4, 14))]
        self.inlined = [f"g{number}" for number in range(3)]
        self.count = len(self.names) + len(self.inlined)
        lines = [PROLOGUE, f"Function {', '.join(self.names)};"]
        for place, name in enumerate(self.inlined):
            lines.append(f"INLINE void {name}(int depth) {{ {self.body(self.inlined[:place])} }}")
        for name in self.names:
            body = self.body(self.inlined if self.random.random() < 0.4 else [])
            ending = self.fill(self.random.choice(ENDINGS))
            lines.append(f"FN void {name}(int depth) {{\n{body}\n{ending} }}")
        lines.append(f"Function *const table[] = {{{', '.join(self.names + self.inlined)}}};")
        lines.append(MAIN.format(rounds=1500, count=self.count, depth=self.random.randint(3, 9)))
        self.source = "\n".join(lines)

    def fill(self, template):
        return template.format(function=self.random.choice(self.names), count=self.count)

    def body(self, inlined):
        choices = {**STATEMENTS, **{f"{name}(depth);": 3 for name in inlined}}
        statements = self.random.choices(list(choices), list(choices.values()),
                                         k=self.random.randint(1, 4))
        return "\n".join(self.random.choice(["", "", "if (PICK(2)) "]) + f"{{ {self.fill(text)} }}"
                         for text in statements)
