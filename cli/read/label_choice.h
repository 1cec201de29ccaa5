// SPDX-License-Identifier: GPL-2.0-or-later
// --label: which parts of a run are read. The others still count for what is known of the run.
#ifndef ARCGRIND_READ_LABEL_CHOICE_H
#define ARCGRIND_READ_LABEL_CHOICE_H

#include "model/part.h"

// The option's value, or NULL. It holds for every profile that the command reads.
extern const char *label_choice;

// For one reading of some files.
typedef struct {
    Map calls; // So far, for each label.
    bool has_matched;
} LabelChooser;

LabelChooser label_chooser_new(void);

// Must see each part once, in the order of the run.
bool label_chooser_wants(LabelChooser *chooser, const Part *part);

// Prints a message and returns false if the option matched no label of `name`.
bool label_chooser_check(const LabelChooser *chooser, const char *name);

#endif
