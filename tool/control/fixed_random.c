// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/control/fixed_random.h"

#include "pub_tool_threadstate.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/auxiliary_vector.h"
#include "tool/base/options.h"
#include "tool/base/syscalls.h"

enum { AT_RANDOM_SIZE = 16, RANDOM_DEVICE = 0x108, URANDOM_DEVICE = 0x109 };

static ULong *streams; // by ThreadId; that of no thread seeds the first
static ULong seed_of_child;

// The SplitMix64 generator.
static ULong next_word(ThreadId tid)
{
    ULong word = streams[tid] += 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

static void overwrite(ThreadId tid, UChar *bytes, SizeT size)
{
    for (SizeT done = 0; done < size; done += sizeof(ULong)) {
        ULong word = next_word(tid);
        VG_(memcpy)(bytes + done, &word, MIN(sizeof word, size - done));
    }
}

void fixed_random_init(void)
{
    streams = VG_(calloc)("arcgrind.random", VG_N_THREADS, sizeof *streams);
    streams[VG_INVALID_THREADID] = options.inherited.random_seed;
    const UWord *bytes = auxiliary_vector_find(AUXILIARY_RANDOM);
    if (options.fixed_random && bytes)
        overwrite(VG_INVALID_THREADID, (UChar *)*bytes, AT_RANDOM_SIZE);
}

void fixed_random_start_thread(ThreadId parent, ThreadId child)
{
    streams[child] = next_word(parent);
}

void fixed_random_before_fork(ThreadId tid)
{
    seed_of_child = next_word(tid);
}

void fixed_random_enter_child(ThreadId tid)
{
    streams[tid] = seed_of_child;
}

Long fixed_random_hand_over(ThreadId tid)
{
    return (Long)(streams[tid] % OPTION_NO_LIMIT);
}

static Bool is_random_device(UWord file)
{
    struct vg_stat status;
    return syscalls_fstat((Int)file, &status) == 0 && VKI_S_ISCHR(status.mode) &&
           (status.rdev == RANDOM_DEVICE || status.rdev == URANDOM_DEVICE);
}

static void overwrite_pieces(ThreadId tid, const struct vki_iovec *piece, SizeT size)
{
    for (; size; piece++) {
        SizeT filled = MIN(size, piece->iov_len);
        overwrite(tid, piece->iov_base, filled);
        size -= filled;
    }
}

void fixed_random_after_syscall(ThreadId tid, UInt number, const UWord *arguments, SysRes result)
{
    if (!options.fixed_random || sr_isError(result))
        return;
    if (number == __NR_getrandom)
        overwrite(tid, (UChar *)arguments[0], sr_Res(result));
    else if ((number == __NR_read || number == __NR_pread64) && is_random_device(arguments[0]))
        overwrite(tid, (UChar *)arguments[1], sr_Res(result));
    else if ((number == __NR_readv || number == __NR_preadv || number == __NR_preadv2) &&
             is_random_device(arguments[0]))
        overwrite_pieces(tid, (const struct vki_iovec *)arguments[1], sr_Res(result));
}
