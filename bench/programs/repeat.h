// SPDX-License-Identifier: GPL-2.0-or-later
// Macros that make many functions. TIMES_100(X, 1) applies X to each number from 100 to 199.
#ifndef ARCGRIND_BENCH_REPEAT_H
#define ARCGRIND_BENCH_REPEAT_H

// clang-format off
#define TIMES_10(X, n) \
    X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define TIMES_100(X, n) \
    TIMES_10(X, n##0) TIMES_10(X, n##1) TIMES_10(X, n##2) TIMES_10(X, n##3) TIMES_10(X, n##4) \
    TIMES_10(X, n##5) TIMES_10(X, n##6) TIMES_10(X, n##7) TIMES_10(X, n##8) TIMES_10(X, n##9)
#define TIMES_1000(X, n) \
    TIMES_100(X, n##0) TIMES_100(X, n##1) TIMES_100(X, n##2) TIMES_100(X, n##3) \
    TIMES_100(X, n##4) TIMES_100(X, n##5) TIMES_100(X, n##6) TIMES_100(X, n##7) \
    TIMES_100(X, n##8) TIMES_100(X, n##9)
#define TIMES_5000(X, n) \
    TIMES_1000(X, n##0) TIMES_1000(X, n##1) TIMES_1000(X, n##2) TIMES_1000(X, n##3) \
    TIMES_1000(X, n##4)
#define TIMES_30000(X) \
    TIMES_5000(X, 1) TIMES_5000(X, 2) TIMES_5000(X, 3) TIMES_5000(X, 4) TIMES_5000(X, 5) \
    TIMES_5000(X, 6)
// clang-format on

#endif
