// SPDX-License-Identifier: GPL-2.0-or-later
// Each bench_ function holds memory in one way, through first(), second() and the like. An argument
// chooses one of the runs that have no benchmarks.
#include <callgrind.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <new>

#include "known.h"

// Copies follow a call without C once they have made it a few times.
enum { ROUNDS = 20 };

static void *volatile kept[8];
static volatile size_t zero, too_much = SIZE_MAX - 4096;

struct alignas(64) Aligned {
    char bytes[128];
};

extern "C" {

// An allocator that lets a program free anything.
FN void *tc_malloc(size_t size)
{
    static char arena[1 << 20];
    static size_t used;
    used += size;
    return arena + used - size;
}

FN void tc_free(void *block UNUSED)
{
}

FN void *first(size_t size)
{
    return kept[7] = malloc(size);
}

FN void *second(size_t size)
{
    return kept[7] = malloc(size);
}

FN void *resize(void *block, size_t size)
{
    return kept[7] = realloc(block, size);
}

FN void bench_reuse()
{
    REPEAT(ROUNDS)
    {
        free(first(1000));
        kept[0] = second(1000);
        free(second(1));
        free(kept[0]);
    }
}

FN void bench_realloc()
{
    REPEAT(ROUNDS)
    {
        kept[0] = resize(first(100), 300000);
        REQUIRE(!resize(kept[0], too_much));
        free(second(7));
        free(resize(resize(kept[0], 10), zero));
    }
}

FN void bench_aligned()
{
    REPEAT(ROUNDS)
    {
        void *block = nullptr;
        REQUIRE(posix_memalign(&block, 64, 1000) == 0 && posix_memalign(&block, 3, 50) != 0);
        kept[0] = aligned_alloc(64, 256);
        kept[1] = memalign(32, 20);
        kept[2] = new char[4];
        delete static_cast<Aligned *>(kept[3] = new Aligned);
        delete[] static_cast<char *>(kept[2]);
        free(kept[1]);
        free(kept[0]);
        free(block);
    }
}

FN void bench_wrong_frees()
{
    REPEAT(ROUNDS)
    {
        char *block = static_cast<char *>(tc_malloc(100));
        tc_free(block);
        tc_free(block + 8);
        tc_free(block);
        block = static_cast<char *>(tc_malloc(300));
        tc_free(block + 1);
        tc_free(&block);
        tc_free(tc_malloc(5));
        tc_free(block);
    }
}

// The exception is allocated within operator new, and so is no request of the program's.
FN void bench_exception()
{
    REPEAT(ROUNDS)
    {
        kept[0] = first(5000);
        try {
            kept[1] = operator new(too_much);
        } catch (const std::bad_alloc &) {
            free(second(60));
        }
        free(kept[0]);
    }
}

static void *in_thread(void *block)
{
    free(block);
    return second(70000);
}

FN void bench_threads()
{
    REPEAT(3)
    {
        pthread_t thread;
        void *block;
        REQUIRE(pthread_create(&thread, nullptr, in_thread, first(50000)) == 0);
        REQUIRE(pthread_join(thread, &block) == 0);
        free(block);
    }
}

FN void bench_older_block()
{
    free(kept[4]);
    free(first(1500));
}

FN void bench_largest_call(size_t size)
{
    first(size);
}

FN void descend(int depth)
{
    void *block = first(10);
    if (depth > 1)
        descend(depth - 1);
    free(block);
}

FN void bench_recursion()
{
    REPEAT(3) descend(300);
}
}

static void run_benchmarks()
{
    bench_reuse();
    bench_realloc();
    bench_aligned();
    bench_wrong_frees();
    bench_exception();
    bench_threads();
    kept[4] = second(1000);
    bench_older_block();
    for (int call = 0; call < 110; call++)
        bench_largest_call(call == 104 ? 900 : 10);
    bench_recursion();
}

// Each peak is far above what the libraries hold.
int main(int argc, char **argv)
{
    if (argc == 1) {
        run_benchmarks();
        return 0;
    }
    void *block = first(1000000);
    if (strcmp(argv[1], "unseen") == 0) {
        CALLGRIND_STOP_INSTRUMENTATION;
        free(block);
        CALLGRIND_START_INSTRUMENTATION;
        return !second(3000000);
    }
    if (strcmp(argv[1], "dump") == 0)
        CALLGRIND_DUMP_STATS;
    else if (fork() > 0)
        return wait(nullptr) < 0;
    free(block);
    free(second(3000000));
}
