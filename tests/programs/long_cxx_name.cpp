// SPDX-License-Identifier: GPL-2.0-or-later
// Two overloads whose names are over 17,000 characters long and differ only at the end.
#include "known.h"

extern "C" {
LEAF(work, 100)
}

template <class A, class B> struct P {
};

template <int Depth> struct Tree {
    using Half = typename Tree<Depth - 1>::Type;
    using Type = P<Half, Half>;
};

template <> struct Tree<0> {
    using Type = int;
};

FN void f(UNUSED Tree<11>::Type *tree, UNUSED char tag)
{
    work();
}

FN void f(UNUSED Tree<11>::Type *tree, UNUSED long tag)
{
    work();
    work();
}

int main()
{
    REPEAT(3) f(nullptr, 'a');
    REPEAT(5) f(nullptr, 1L);
}
