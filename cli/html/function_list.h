// SPDX-License-Identifier: GPL-2.0-or-later
// Embeds what the page needs to name its functions. Comes last, once each has its number.
#ifndef ARCGRIND_HTML_FUNCTION_LIST_H
#define ARCGRIND_HTML_FUNCTION_LIST_H

#include "html/embedding.h"
#include "select/hiding.h"

void function_list_write(Embedding *embedding, Hiding *hiding);

#endif
