// SPDX-License-Identifier: GPL-2.0-or-later
// The forms that page/labels.js gives a name where room is short, so that they can be looked up.
#ifndef ARCGRIND_NAMES_LABELS_H
#define ARCGRIND_NAMES_LABELS_H

#include "base/names.h"

// What stands before and after the word that tells a label from others.
#define LABEL_MARK_START " \u2039"
#define LABEL_MARK_END "\u203a"

// A brief name without its empty or elided arguments. Rust's <a::Type<T> as b::Trait>::f becomes
// a::Type::f, and an address loses its leading zeros.
Name labels_from_brief(Name brief);

#endif
