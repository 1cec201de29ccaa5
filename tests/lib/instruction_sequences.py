# SPDX-License-Identifier: GPL-2.0-or-later
"""Random amd64 code that keeps to no convention, for programs/sequence_driver.c.

Every register, the flags and the red zone carry values across calls, returns and jumps. The code
reads no flag that the manuals leave undefined, so it has one right result.
"""

import random

NAMES = "ax cx dx bx bp si di".split()
REGISTERS = [(f"r{name}", f"e{name}", name) for name in NAMES] + [
    (f"r{number}", f"r{number}d", f"r{number}w") for number in (*range(8, 16), 10, 11, 10, 11)]
ALL = "cozsp"
CONDITIONS = {"o": "o", "no": "o", "b": "c", "ae": "c", "e": "z", "ne": "z", "be": "cz", "a": "cz",
              "s": "s", "ns": "s", "p": "p", "np": "p", "l": "so", "ge": "so", "le": "zso",
              "g": "zso"}

# Each has the flags that it reads, defines and leaves undefined. {q}, {d} and {w} are registers of
# 64, 32 and 16 bits, {x} and {y} vector registers, {m} memory and {i} a number.
INTEGER = [
    *((f"{name} {operands}", "", ALL, "") for name in ("add", "sub", "xor", "or", "cmp")
      for operands in ("{q},{q}", "{d},{d}", "{w},{w}", "{m},{q}", "{q},{m}", "${i},{q}")),
    ("addq ${i},{m}", "", ALL, ""), ("addw ${i},{m}", "", ALL, ""), ("neg {q}", "", ALL, ""),
    ("testl $0x1234567,{m}", "", ALL, ""), ("adc {q},{q}", "c", ALL, ""),
    ("sbb {m},{d}", "c", ALL, ""), ("inc {q}", "", "ozsp", ""), ("decl {m}", "", "ozsp", ""),
    ("imul {q},{q}", "", "co", "zsp"), ("imul $1000003,{m},{q}", "", "co", "zsp"),
    ("mul {q}", "", "co", "zsp"), ("shr $3,{q}", "", "czsp", "o"), ("rol $7,{q}", "", "c", "o"),
    ("shld $9,{q},{q}", "", "czsp", "o"), ("bt $5,{q}", "", "c", "ozsp"), ("cmc", "c", "c", ""),
    ("popcnt {q},{q}", "", ALL, ""), ("lock xadd {q},{m}", "", ALL, ""),
    ("lock addl ${i},{m}", "", ALL, ""), ("lock cmpxchg {q},{m}", "", ALL, ""),
    ("andn {q},{q},{q}", "", "cozs", "p"), ("tzcnt {q},{q}", "", "cz", "osp"),
    ("vptest {y},{y}", "", ALL, ""), ("ucomisd {x},{x}", "", ALL, ""),
    ("pcmpistri $0x18,{x},{x}", "", ALL, ""), ("lahf", ALL, "", ""), ("sahf", "", "czsp", ""),
    ("bt {q},{q}", "", "c", "ozsp"), ("rcl $1,{q}", "c", "co", ""),
    ("pushfq; andq $0x8c5,(%rsp); pop {q}", ALL, ALL, ""),
]
# What VEX gets wrong on some values, so that only the processor can say what is right.
EDGE_CASES = [
    *((f"vcmp{kind} ${number},{{x}},{{x}},{{x}}", "", "", "")
      for kind in ("ps", "pd", "sd") for number in (8, 12, 24, 28)),
    *((f"pcmpistr{result} ${mode},{{x}},{{x}}", "", ALL, "")
      for result in "im" for mode in ("0x0c", "0x08", "0x3a", "0x44")),
    ("and $7,%eax; and $1,%edx; pcmpestri $0x0c,{x},{x}", "", ALL, ""),
    ("cvtsi2ss {q},{x}", "", "", ""), ("xchg %cx,%ax", "", "", ""),
    ("bsf {d},{d}", "", "z", "cosp"), ("bsr {m},{d}", "", "z", "cosp"),
    ("cmpxchg {d},{d}", "", ALL, ""), ("vfmadd231sd {x},{x},{x}", "", "", ""),
    ("vfnmsub213ss {m},{x},{x}", "", "", ""), ("maxps {x},{x}", "", "", ""),
    ("divsd {x},{x}", "", "", ""), ("vaddpd {m},{y},{y}", "", "", ""),
    ("rcpps {x},{x}", "", "", ""),
    ("vdpps $0xf1,{x},{x},{x}", "", "", ""), ("cvtsd2ss {m},{x}", "", "", ""),
    ("ldmxcsr flush_to_zero(%rip); mulpd {x},{x}; ldmxcsr round_to_nearest(%rip)", "", "", ""),
]
KEEPS_FLAGS = [
    "mov {q},{q}", "mov {m},{d}", "mov {q},{m}", "movq ${i},{m}", "movabs $0x123456789abcdef,{q}",
    "movswq {m},{q}", "lea {i}({q},{q},4),{q}", "xchg {q},{q}",
    "xchg {q},{m}", "not {q}", "bswap {q}", "cqo", "crc32q {m},{q}", "rorx $11,{q},{q}",
    "shlx {q},{q},{q}", "mulx {q},{q},{q}", "pext {q},{q},{q}", "pushq {m}; pop {q}",
    "movq {q},{x}", "vmovq {x},{q}", "pextrd $2,{x},{d}", "pinsrq $1,{q},{x}", "paddq {x},{x}",
    "pshufb {x},{x}", "pmulld {x},{x}", "palignr $5,{x},{x}", "aesenc {x},{x}", "movups {m},{x}",
    "vpaddd {m},{y},{y}", "vpxor {y},{y},{y}", "vpermq $0x1b,{y},{y}", "vmovdqu {y},{m}",
    "vpblendvb {y},{y},{y},{y}", "vpmovmskb {y},{d}", "vinserti128 $1,{x},{y},{y}", "vzeroupper",
    "cvtsi2sd {q},{x}", "cvttsd2si {x},{q}", "cvtsd2si {x},{q}", "minsd {x},{x}", "sqrtpd {x},{x}",
    "vcvtdq2ps {y},%ymm3; vcvtdq2ps {m},%ymm12; vmulps %ymm3,%ymm12,{y}",
    "vcvtdq2pd {x},%ymm4; vcvtdq2pd {m},%ymm11; vfmadd231pd %ymm4,%ymm11,%ymm4",
    # These stay with VEX.
    "fildl {m}; fildl {m}; faddp; fistpq {m}", "fildl {m}; jmp 1f; 1: jmp 1f; 1: fistpq {m}",
    "movq {q},%mm5; jmp 1f; 1: jmp 1f; 1: movq %mm5,{q}; emms", "pause",
    "ldmxcsr round_up(%rip); jmp 1f; 1: cvtsd2si one_third(%rip),{q}; jmp 1f; 1: "
    "ldmxcsr round_to_nearest(%rip)",
]
# These keep the flags, and write no general register. VEX loads some of the operands in parts, and
# drops the parts that the next instruction overwrites.
ACCESSES = [
    "movq ${i},{m}", "movb ${i},{m}", "notl {m}", "pushq {m}; pop {q}", "movups {m},{x}",
    "vmovdqu {y},{m}", "vpaddd {m},{y},{y}", "movhps {m},{x}", "pinsrw $3,{m},{x}",
    "vpbroadcastb {m},{y}", "vpmovzxbd {m},{y}", "movddup {m},{x}", "vmovddup {m},{y}",
    "vperm2i128 $0x23,{m},{y},{y}", "vperm2f128 $0x31,{m},{y},{y}", "vextracti128 $1,{y},{m}",
    "vcvtps2pd {m},{y}", "cvtps2pd {m},{x}", "cvtss2sd {m},{x}", "vpsrlq {m},{y},{y}",
    "vmovdqu %ymm5,{m}; vcvtdq2pd {x},%ymm4; vfmadd231pd {m},%ymm4,%ymm4; vpxor %ymm4,%ymm4,%ymm4",
    "vcvtdq2ps {y},%ymm4; vmovups %ymm4,{m}; vfmadd231ps {m},%ymm4,%ymm4",
    "vpcmpeqd %ymm4,%ymm4,%ymm4; vpmaskmovd {m},%ymm4,{y}",
]


class Sequence:
    def __init__(self, seed, length=300, has_edge_cases=False):
        self.arithmetics = INTEGER + 3 * EDGE_CASES if has_edge_cases else INTEGER
        self.random = random.Random(seed)
        self.defined = set(ALL)
        self.functions = []
        self.labels = 0
        self.define("sequence", self.body(length, depth=0) + ["ret"])

    @property
    def source(self):
        return "\n".join([".text", *self.functions, '.section .note.GNU-stack,"",@progbits', ""])

    def define(self, name, lines):
        self.functions += [f".globl {name}; .type {name},@function; {name}:", *lines,
                           f".size {name},.-{name}"]

    def label(self, prefix=".L"):
        self.labels += 1
        return f"{prefix}{self.labels}"

    def register(self, size=0):
        return "%" + self.random.choice(REGISTERS)[size]

    def operand(self, kind):
        pick = self.random.randrange
        if kind == "m":
            return self.random.choice([f"data+{8 * pick(28)}(%rip)",
                                       f"%fs:local@tpoff+{8 * pick(28)}"])
        if kind in "xy":
            return f"%{kind}mm{pick(16)}"
        return str(pick(-200, 200)) if kind == "i" else self.register("qdw".index(kind))

    def fill(self, template):
        first, *rest = template.split("{")
        return first + "".join(self.operand(part[0]) + part[2:] for part in rest)

    def through_registers(self):
        """Accesses `data` by a base and an index, neither of which keeps an address afterwards."""
        base, index = self.random.sample(sorted({names[0] for names in REGISTERS}), 2)
        scale, offset = self.random.choice((1, 2, 4, 8)), self.random.randrange(-200, 200)
        start = self.random.randrange(28 * 8 - 3 * scale)
        memory = self.random.choice([f"{offset}(%{base})", f"{offset}(%{base},%{index},{scale})"])
        template = self.random.choice(ACCESSES).replace("{m}", memory)
        return [f"lea data+{start - offset}(%rip),%{base}", f"mov $3,%{index}",
                *self.maybe_new_block(), self.fill(template), f"mov $1,%{base}"]

    def compares_and_branches(self):
        past = self.label()
        self.defined = set(ALL)
        compare = self.random.choice(["cmp {q},{m}", "cmp {d},{d}", "testb $5,{m}", "test {q},{q}"])
        return [self.fill(compare), f"j{self.condition()} {past}", *self.keeps_flags(), f"{past}:"]

    def condition(self):
        usable = [name for name, flags in CONDITIONS.items() if self.defined >= set(flags)]
        return self.random.choice(usable) if usable else None

    def arithmetic(self):
        template, reads, defines, spoils = self.random.choice(self.arithmetics)
        if not self.defined >= set(reads):
            return []
        self.defined = self.defined - set(spoils) | set(defines)
        return [self.fill(template)]

    def keeps_flags(self):
        return [self.fill(self.random.choice(KEEPS_FLAGS))]

    def reads_flags(self):
        condition, past = self.condition(), self.label()
        choices = [[self.fill(f"cmov{condition} {{q}},{{q}}")],
                   [self.fill(f"set{condition} {{m}}")],
                   [f"j{condition} {past}", *self.keeps_flags(), f"{past}:"]]
        return self.random.choice(choices) if condition else []

    def go_to(self, instruction, name):
        register = self.register()
        pointer = f"lea {name}(%rip),{register}"
        clean = f"mov $1,{register}"
        return self.random.choice([
            ([f"{instruction} {name}"], []),
            ([pointer, f"{instruction} *{register}"], [clean]),
            ([pointer, f"mov {register},pointer(%rip)", clean, f"{instruction} *pointer(%rip)"],
             []),
            ([pointer, f"mov {register},pointer(%rip)", f"lea pointer(%rip),{register}",
              "jmp 1f; 1:", f"{instruction} *({register})"], [clean])])

    def jump(self):
        target, kept = self.label(), self.register()
        going, arriving = self.go_to("jmp", target)
        return [f"mov {kept},-128(%rsp)", *going, "ud2", f"{target}:", *arriving,
                f"mov -128(%rsp),{self.register()}"]

    def loop(self):
        top, out = self.label(), self.label()
        self.defined = set(ALL)
        return ["movl $3,-8(%rsp)", f"{top}:", self.fill("lea 1({q},{q}),{q}"), "subl $1,-8(%rsp)",
                f"je {out}", f"jmp {top}", f"{out}:"]

    def counted_loop(self):
        top, out = self.label(), self.label()
        again = self.random.choice(["loop", "loope", "loopne"] if "z" in self.defined else ["loop"])
        return [f"mov ${self.random.randrange(4)},%ecx", *self.maybe_new_block(), f"jrcxz {out}",
                f"{top}:", "lea 3(%r10,%r11),%r10", f"{again} {top}", f"{out}:"]

    def maybe_new_block(self):
        """VEX's optimiser knows what has been put in a register only within one superblock."""
        return self.random.choice([[], ["jmp 1f; 1:"]])

    def string(self):
        pick = self.random.choice
        instruction = pick(["rep movs", "rep stos", "repe cmps", "repne scas", "movs",
                            "stos", "lods", "scas"]) + pick("bwlq")
        count = pick([0, 1, 2, 9])
        if ("cmps" in instruction or "scas" in instruction) and (count or "rep" not in instruction):
            self.defined = set(ALL)
        direction = pick(["std", "", ""])
        return [*(f"lea data+{self.random.randrange(80, 160)}(%rip),%{name}"
                  for name in ("rsi", "rdi")),
                f"mov ${count},%ecx", direction, *self.maybe_new_block(), instruction,
                direction and "cld", "mov $1,%esi", "mov $2,%edi"]

    def pops_arguments(self, depth):
        name = self.label("function")
        self.define(name, self.body(self.random.randrange(4), depth + 1) + ["ret $16"])
        return [self.fill("push {q}; push {q}"), f"call {name}"]

    def leave_for(self, instruction, depth):
        name = self.label("function")
        going, arriving = self.go_to(instruction, name)
        lines = arriving + self.body(self.random.randrange(12), depth + 1)
        is_tail_call = depth < 3 and self.random.random() < 0.3
        self.define(name, lines + (self.leave_for("jmp", depth + 1) if is_tail_call else ["ret"]))
        return going

    def body(self, length, depth):
        kinds = [self.arithmetic, self.keeps_flags, self.reads_flags, self.jump, self.loop,
                 self.through_registers, self.compares_and_branches,
                 self.counted_loop, self.string,
                 lambda: self.leave_for("call", depth), lambda: self.pops_arguments(depth)]
        weights = [8, 8, 5, 1, 1, 5, 2, 0.5, 1, *((2, 0.2) if depth < 3 else (0, 0))]
        return [line for kind in self.random.choices(kinds, weights, k=length) for line in kind()]
