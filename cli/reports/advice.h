// SPDX-License-Identifier: GPL-2.0-or-later
// What a first profile lacks, and how to get it: debug information, or the names of a script.
#ifndef ARCGRIND_REPORTS_ADVICE_H
#define ARCGRIND_REPORTS_ADVICE_H

#include "model/profile.h"

// One line to free, or NULL if nothing is lacking. The profile must have nothing hidden.
// `asked_for_script` is whether it was recorded with --script.
char *advice_for(const Profile *profile, bool asked_for_script);

#endif
