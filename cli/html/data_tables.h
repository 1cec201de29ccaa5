// SPDX-License-Identifier: GPL-2.0-or-later
// A part's misses by data, as a table of JSON. page/types.d.ts has its shape.
#ifndef ARCGRIND_HTML_DATA_TABLES_H
#define ARCGRIND_HTML_DATA_TABLES_H

#include "html/embedding.h"

// Writes nothing for a part without data.
void data_tables_write(Embedding *embedding, const RunFunctions *run, const Profile *part);

#endif
