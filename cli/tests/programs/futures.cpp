// SPDX-License-Identifier: GPL-2.0-or-later
// C++'s futures with a known work and critical path, in units of 100,000 instructions.
#include <future>

#include "spend.h"

int main()
{
    std::promise<void> promise;
    auto task = std::async(std::launch::async, [&promise] {
        spend(50);
        promise.set_value();
        spend(1);
    });
    promise.get_future().get();
    spend(3);
    task.get();
    spend(2);
}
