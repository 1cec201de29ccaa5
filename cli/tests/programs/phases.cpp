// SPDX-License-Identifier: GPL-2.0-or-later
// Threads that meet through atomics, or that all hear each signal. Only the order in which they
// happen to run shows who waits for whom, and each does less work than fits in a time slice.
#include <barrier>
#include <condition_variable>
#include <latch>
#include <semaphore>
#include <string>
#include <thread>
#include <vector>

#include "spend.h"

constexpr int THREADS = 3, ROUNDS = 5;

static void in_a_ring(int number)
{
    static std::mutex mutex;
    static std::condition_variable changed;
    static int turn;
    for (int round = 0; round < ROUNDS; round++) {
        std::unique_lock lock(mutex);
        changed.wait(lock, [number] { return turn == number; });
        lock.unlock();
        spend(1);
        lock.lock();
        turn = (number + 1) % THREADS;
        lock.unlock();
        changed.notify_all();
    }
}

static void by_semaphores(int number)
{
    using Semaphore = std::binary_semaphore;
    static Semaphore may_run[THREADS] = {Semaphore(1), Semaphore(0), Semaphore(0)};
    for (int round = 0; round < ROUNDS; round++) {
        may_run[number].acquire();
        spend(1);
        may_run[(number + 1) % THREADS].release();
    }
}

static void at_a_barrier(int number)
{
    static std::barrier barrier(THREADS);
    for (int phase = 0; phase < THREADS; phase++) {
        spend(phase == number ? 5 : 1);
        barrier.arrive_and_wait();
    }
}

// The first to start is the last to count down.
static void at_a_latch(int number)
{
    static std::latch latch(THREADS);
    spend(9 - 3 * number);
    latch.arrive_and_wait();
    spend(1 + 2 * number);
}

int main(int argc, char **argv)
{
    const std::string name = argv[argc - 1];
    auto *body = name == "ring"         ? in_a_ring
                 : name == "semaphores" ? by_semaphores
                 : name == "barrier"    ? at_a_barrier
                                        : at_a_latch;
    std::vector<std::jthread> threads;
    threads.reserve(THREADS);
    for (int number = 0; number < THREADS; number++)
        threads.emplace_back(body, number);
}
