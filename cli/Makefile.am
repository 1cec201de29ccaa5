# SPDX-License-Identifier: GPL-2.0-or-later
# The arcgrind command. Dependencies point one way: commands > view and launch > profile > base.

bin_PROGRAMS = arcgrind

reading_sources = \
	base/escape.c base/escape.h base/lines.c base/lines.h base/list.c base/list.h base/map.c \
	base/map.h base/memory.c base/memory.h base/message.c base/message.h base/names.c \
	base/names.h base/numbers.c base/numbers.h base/options.c base/options.h base/output.c \
	base/output.h base/progress.c base/progress.h base/text.c base/text.h profile/cycles.c \
	profile/cycles.h profile/events.c profile/events.h profile/graph.c profile/graph.h \
	profile/matching.c profile/matching.h profile/profile.c profile/profile.h \
	profile/reader.c profile/reader.h profile/reader_body.c profile/reader_header.c \
	profile/reader_names.c profile/reader_state.h profile/spelling.c profile/spelling.h \
	profile/stacks.c profile/stacks.h profile/writer.c profile/writer.h

arcgrind_SOURCES = main.c $(reading_sources) \
	view/comparison.c view/comparison.h view/dot.c view/dot.h view/flame_page.c \
	view/flame_page.h view/gmon.c view/gmon.h view/json.c view/json.h view/ranking.c \
	view/ranking.h view/screen.c view/screen.h view/source.c view/source.h view/status.c \
	view/status.h view/table.c view/table.h launch/environment.c launch/environment.h \
	launch/installation.c launch/installation.h launch/monitor.c launch/monitor.h \
	launch/process.c launch/process.h launch/products.c launch/products.h launch/scratch.c \
	launch/scratch.h commands/annotate.c commands/as_callgrind.c commands/commands.h \
	commands/control.c commands/diff.c commands/export.c commands/flame.c commands/merge.c \
	commands/report.c commands/run.c commands/workers.c
nodist_arcgrind_SOURCES = page_text.c
arcgrind_LDADD = $(ZLIB_LIBS)

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVALGRIND='"$(VALGRIND)"' \
	-DVALGRIND_VERSION='"$(VALGRIND_VERSION)"' -DTOOL_DIRECTORY='"$(pkglibexecdir)"'
AM_CFLAGS = -std=gnu11 $(WARN_CFLAGS)

# The directory is compiled in, so a new prefix needs a new object.
launch/installation.$(OBJEXT): Makefile

page_files = page/flame.html page/flame.css page/flame.js

page_text.c: $(page_files)
	$(AM_V_GEN)for kind in html css js; do \
	    echo "const char *const flame_$$kind[] = {"; \
	    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&",/' "$(srcdir)/page/flame.$$kind" || exit 1; \
	    echo "0};"; \
	done >$@.tmp && mv $@.tmp $@

CLEANFILES = page_text.c
EXTRA_DIST = $(page_files)
