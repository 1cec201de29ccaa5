// SPDX-License-Identifier: GPL-2.0-or-later
// A trend as one page of plots and tables. It has no script, and needs no network.
#ifndef ARCGRIND_HTML_TREND_PAGE_H
#define ARCGRIND_HTML_TREND_PAGE_H

#include "gate/trend.h"

void trend_page_write(const char *path, const Trend *trend);

#endif
