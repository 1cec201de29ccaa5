// SPDX-License-Identifier: GPL-2.0-or-later
// Benchmarks whose names start with an unusual result, or are very long.
#include <utility>

#include "known.h"

static volatile long sink;
static int numbers[3];

namespace
{
struct Local {
};
} // namespace

template <int N> struct Column {
};

template <class T> FN Local bench_local(T)
{
    sink = 1;
    return {};
}

template <class T> FN decltype(auto) bench_deduced(T)
{
    return sink = 2, 1;
}

template <class T> FN void (*bench_pointer(T))(int)
{
    sink = 3;
    return nullptr;
}

template <class T> FN int (&bench_array(T))[3]
{
    sink = 4;
    return numbers;
}

template <class... T> FN void bench_wide(T...)
{
    sink = sizeof...(T);
}

template <int... I> static void call_wide(std::integer_sequence<int, I...>)
{
    bench_wide(Column<I>{}...);
}

int main()
{
    bench_local(1);
    bench_deduced(1);
    bench_pointer(1);
    bench_array(1);
    call_wide(std::make_integer_sequence<int, 200>{});
    call_wide(std::make_integer_sequence<int, 1500>{});
    return 0;
}
