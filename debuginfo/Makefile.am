# SPDX-License-Identifier: GPL-2.0-or-later
# The helper that reads DWARF. The top directory puts it beside the tool.

noinst_PROGRAMS = arcgrind-debuginfo
arcgrind_debuginfo_SOURCES = \
	cache.c cache.h \
	cache_files.c cache_files.h \
	channel.c channel.h \
	containers.c containers.h \
	cxx_names.c cxx_names.h \
	cxx_lambdas.c cxx_lambdas.h \
	cxx_spelling.c cxx_spelling.h \
	debug_files.c debug_files.h \
	dies.c dies.h \
	extents.c extents.h \
	inlined_calls.c inlined_calls.h \
	layouts.c layouts.h \
	lines.c lines.h \
	main.c \
	objects.c objects.h \
	origins.c origins.h \
	outputs.c outputs.h \
	paths.c paths.h \
	protocol.h \
	reply.c reply.h \
	result_flow.c result_flow.h \
	results.c results.h \
	rust_names.c rust_names.h \
	sections.c sections.h \
	units.c units.h \
	variables.c variables.h
arcgrind_debuginfo_LDADD = $(LIBDW_LIBS) $(ZLIB_LIBS) -ldl

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
AM_CFLAGS = -std=gnu11 -pthread $(WARN_CFLAGS)
