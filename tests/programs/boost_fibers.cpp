// SPDX-License-Identifier: GPL-2.0-or-later
// Ten fibers of Boost.Fiber take 100 steps each, and throw once. Then a Boost.Context fiber is
// destroyed while suspended, which unwinds its stack.
#include <boost/context/fiber.hpp>
#include <boost/fiber/all.hpp>
#include <vector>

#include "known.h"

extern "C" {
LEAF(work, 10000)
LEAF(tidy, 100)

struct Guard {
    __attribute__((always_inline)) ~Guard()
    {
        tidy();
    }
};

FN void step()
{
    boost::this_fiber::yield();
    work();
}

FN void fail()
{
    boost::this_fiber::yield();
    throw 1;
}

FN void task()
{
    try {
        fail();
    } catch (int) {
    }
    REPEAT(100) step();
}

FN void generate(boost::context::fiber &caller)
{
    Guard guard;
    for (;;)
        caller = std::move(caller).resume();
}
}

int main()
{
    std::vector<boost::fibers::fiber> fibers;
    REPEAT(10) fibers.emplace_back(task);
    for (auto &fiber : fibers)
        fiber.join();
    boost::context::fiber generator([](boost::context::fiber &&caller) {
        generate(caller);
        return std::move(caller);
    });
    REPEAT(5) generator = std::move(generator).resume();
}
