// SPDX-License-Identifier: GPL-2.0-or-later
// Writes a profile as one part in the callgrind format. The profile must have kept all positions.
#ifndef ARCGRIND_EXPORT_WRITER_H
#define ARCGRIND_EXPORT_WRITER_H

#include "model/profile.h"

#include <stdio.h>

void writer_write(FILE *out, const Profile *profile);

#endif
