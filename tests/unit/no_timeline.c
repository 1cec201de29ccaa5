// SPDX-License-Identifier: GPL-2.0-or-later
// In place of timeline_sync.c, for tests of the shadow stack, which have no timeline.
#include "tool/base/options.h"
#include "tool/runtime/timeline_sync.h"

void timeline_sync_enter(void)
{
    tl_assert(options.timeline);
}

void timeline_sync_leave(void)
{
    tl_assert(options.timeline);
}
