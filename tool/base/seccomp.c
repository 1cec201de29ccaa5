// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/seccomp.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_vkiscnums.h"
#include "tool/base/option_values.h"
#include "tool/core/system.h"

typedef struct vki_sock_fprog Filter;
typedef struct vki_sock_filter Rule;

enum { LOAD_FIELD = 0x20, LOAD_NUMBER = 0x00, JUMP_IF_EQUAL = 0x15, RETURN = 0x06 };
enum { FIFTH_ARGUMENT = 48, SIXTH_ARGUMENT = 56, ALLOW = 0x7FFF0000, MOST_RULES = 4096 };

static Long pass;
static Filter *changed; // in the program's memory, or NULL
static Filter original;
static Rule *longer_rules;

void seccomp_init(Long inherited_pass)
{
    core_set_syscall_pass(pass = inherited_pass);
}

Long seccomp_pass(void)
{
    return pass;
}

// A program that is not traced inherits the filters too, and must not be able to guess it.
static Bool choose_pass(void)
{
    ULong random = 0;
    if (!pass)
        core_syscall(__NR_getrandom, (UWord)&random, sizeof random, 0, 0);
    if (random)
        seccomp_init((Long)(random % OPTION_NO_LIMIT));
    return pass != 0;
}

static Bool is_readable(const void *start, SizeT size)
{
    return VG_(am_is_valid_for_client)((Addr)start, size, VKI_PROT_READ);
}

// Opens or closes the page for writing, if the program has it read-only.
static Bool set_writable(Addr address, Bool is_writable)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    UWord rights =
        VKI_PROT_READ | (segment->hasX ? VKI_PROT_EXEC : 0) | (is_writable ? VKI_PROT_WRITE : 0);
    return segment->hasW || !sr_isError(core_syscall(__NR_mprotect, VG_PGROUNDDN(address),
                                                     VKI_PAGE_SIZE, rights, 0));
}

// The core has read the call's arguments by now, so they cannot be made to point elsewhere.
static Bool overwrite(Filter *place, Filter filter)
{
    Addr first = (Addr)place, last = (Addr)(place + 1) - 1;
    Bool is_writable = set_writable(first, True) && set_writable(last, True);
    if (is_writable) {
        place->len = filter.len;
        place->filter = filter.filter;
    }
    set_writable(first, False);
    set_writable(last, False);
    return is_writable;
}

// A filter that the kernel will refuse stays as it is.
static void let_the_tool_pass(Filter *filter)
{
    if (!is_readable(filter, sizeof *filter) || !choose_pass())
        return;
    const Rule front[] = {
        {LOAD_FIELD, .k = FIFTH_ARGUMENT},
        {JUMP_IF_EQUAL, .jf = 3, .k = (UInt)pass},
        {LOAD_FIELD, .k = SIXTH_ARGUMENT},
        {JUMP_IF_EQUAL, .jf = 1, .k = (UInt)(pass >> 32)},
        {RETURN, .k = ALLOW},
        {LOAD_NUMBER, .k = 0}, // as at the start of a filter
    };
    original = *filter;
    SizeT count = COUNT_OF(front) + original.len, size = original.len * sizeof(Rule);
    if (!size || count > MOST_RULES || !is_readable(original.filter, size))
        return;
    longer_rules = VG_(realloc)("arcgrind.seccomp", longer_rules, sizeof front + size);
    VG_(memcpy)(longer_rules, front, sizeof front);
    VG_(memcpy)(longer_rules + COUNT_OF(front), original.filter, size);
    if (overwrite(filter, (Filter){count, longer_rules}))
        changed = filter;
}

Bool seccomp_before_syscall(UInt number, const UWord *arguments)
{
    enum { SET_MODE_FILTER = 1 };
    Bool installs = (number == __NR_seccomp && (UInt)arguments[0] == SET_MODE_FILTER) ||
                    (number == __NR_prctl && (Int)arguments[0] == VKI_PR_SET_SECCOMP &&
                     arguments[1] == VKI_SECCOMP_MODE_FILTER);
    if (installs)
        let_the_tool_pass((Filter *)arguments[2]);
    return installs;
}

void seccomp_after_syscall(void)
{
    if (changed)
        overwrite(changed, original);
    changed = NULL;
}
