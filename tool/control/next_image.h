// SPDX-License-Identifier: GPL-2.0-or-later
// The program that an exec is about to start, and whether the profile goes on in it.
#ifndef ARCGRIND_CONTROL_NEXT_IMAGE_H
#define ARCGRIND_CONTROL_NEXT_IMAGE_H

#include "tool/base/names.h"

typedef enum {
    IMAGE_TRACED,
    IMAGE_UNTRACED, // by the user's options
    IMAGE_NATIVE,   // Valgrind cannot run it
} ImageFate;

typedef struct {
    Name *path; // NULL if the system call is no exec, or one of a file that does not exist
    ImageFate fate;
} NextImage;

// If Valgrind cannot run the program, this makes the exec start it natively rather than fail.
NextImage next_image_prepare(UInt number, const UWord *arguments);
// After an exec that failed.
void next_image_cancel(void);

#endif
