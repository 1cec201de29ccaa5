// SPDX-License-Identifier: GPL-2.0-or-later
// A profile without its hidden functions. Their self cost becomes that of the nearest visible
// caller, and what they call is called by it. A hidden root stays, having no caller.
//
// Only stacks tell on whose behalf a hidden function called a visible one. Without them, such a
// function stays too.
#ifndef ARCGRIND_SELECT_VISIBLE_H
#define ARCGRIND_SELECT_VISIBLE_H

#include "select/hiding.h"
#include "model/profile.h"

// Returns a new profile with the same totals. `profile` should have kept its stacks.
Profile *visible_copy(const Profile *profile, Hiding *hiding);

// The same in place of the profile, which is freed. Does nothing if there is no pattern.
Profile *visible_replace(Profile *profile, Hiding *hiding);

// What a profile must keep for this, in the terms of profile_new().
static inline unsigned visible_needs(const Hiding *hiding)
{
    return hiding->patterns.count > 0 ? KEEP_STACKS : 0;
}

#endif
