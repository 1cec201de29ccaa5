// SPDX-License-Identifier: GPL-2.0-or-later
// The branch simulator's part of a copy. Each way out of a branch knows its outcome, and a counter
// that already predicts that outcome as firmly as it can needs no change.
#ifndef ARCGRIND_DIRECT_BRANCH_CHECKS_H
#define ARCGRIND_DIRECT_BRANCH_CHECKS_H

#include "tool/direct/steps.h"

// Both do nothing unless the block has such a probe. They overwrite R10.
// `target` is where the program goes on, or 0 if that is in the same instruction.
void branch_checks_emit(const Portion *portion, Bool takes_side_exit, Addr target);
void branch_checks_emit_indirect(const Block *block);

#endif
