# SPDX-License-Identifier: GPL-2.0-or-later
# The arcgrind command.

include $(srcdir)/sources.am

bin_PROGRAMS = arcgrind
reading_sources = $(base_sources) $(names_sources) $(model_sources) $(select_sources) \
	$(read_sources)
arcgrind_SOURCES = main.c $(reading_sources) $(source_sources) $(compare_sources) \
	$(gate_sources) $(text_sources) $(reports_sources) $(export_sources) $(launch_sources) \
	$(html_sources) $(commands_sources)
nodist_arcgrind_SOURCES = page_text.c export/pprof.pb-c.c export/pprof.pb-c.h
arcgrind_LDADD = $(ZLIB_LIBS) $(LIBDW_LIBS) $(CAPSTONE_LIBS) $(PROTOBUF_LIBS) -lresolv

AM_CPPFLAGS = -I$(top_srcdir) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVALGRIND='"$(VALGRIND)"' \
	-DVALGRIND_VERSION='"$(VALGRIND_VERSION)"' -DTOOL_DIRECTORY='"$(pkglibexecdir)"'
AM_CFLAGS = -std=gnu11 $(WARN_CFLAGS)

# The directory is compiled in, so a new prefix needs a new object.
launch/installation.$(OBJEXT): Makefile

export/pprof.pb-c.c: export/pprof.proto
	$(AM_V_GEN)$(PROTOC_C) -I$(srcdir) --c_out=. $(srcdir)/export/pprof.proto
export/pprof.pb-c.h: export/pprof.pb-c.c
export/pprof.$(OBJEXT) export/sanitized-pprof.$(OBJEXT): export/pprof.pb-c.h

## The page

page_scripts = $(wildcard $(srcdir)/page/*.js)

# The tarball has the bundle, so that building from it needs no esbuild.
page_bundle.js: $(page_scripts)
	$(AM_V_GEN)cd "$(srcdir)" && $(ESBUILD) --bundle --format=esm --target=es2020 \
	    --log-level=warning --outfile="$(abs_builddir)/$@" page/main.js

page_text.c: page/page.html page/page.css page_bundle.js
	$(AM_V_GEN)set -e; set -- $^; for name in html css js; do \
	    echo "const char page_$$name[] = {"; \
	    od -An -v -td1 "$$1" | sed 's/[0-9][0-9]*/&,/g'; echo "0};"; shift; \
	done >$@.tmp && mv $@.tmp $@

MAINTAINERCLEANFILES = page_bundle.js

## Manual pages, completion and Cargo's link

dist_man_MANS = \
	man/arcgrind.1 man/arcgrind-run.1 man/arcgrind-report.1 man/arcgrind-annotate.1 \
	man/arcgrind-diff.1 man/arcgrind-merge.1 man/arcgrind-workers.1 man/arcgrind-flame.1 \
	man/arcgrind-export.1 man/arcgrind-control.1 man/arcgrind-as-callgrind.1 \
	man/arcgrind-paths.1 man/arcgrind-html.1 man/arcgrind-trend.1 man/arcgrind-cargo.1 \
	man/arcgrind-data.1 man/arcgrind-timeline.1

completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) "$(srcdir)/completion.bash" "$(DESTDIR)$(completiondir)/arcgrind"

# Cargo finds a subcommand by this name.
install-exec-hook:
	ln -sf arcgrind$(EXEEXT) "$(DESTDIR)$(bindir)/cargo-arcgrind$(EXEEXT)"

uninstall-local:
	rm -f "$(DESTDIR)$(bindir)/cargo-arcgrind$(EXEEXT)"
	rm -f "$(DESTDIR)$(completiondir)/arcgrind"

## Tests, which run a copy of the command built with the sanitizers

check_PROGRAMS = sanitized
sanitized_SOURCES = $(arcgrind_SOURCES)
nodist_sanitized_SOURCES = $(nodist_arcgrind_SOURCES)
sanitized_CFLAGS = $(AM_CFLAGS) $(SANITIZE_CFLAGS)
sanitized_LDADD = $(arcgrind_LDADD)

# The longest start first, so that no core is left idle at the end.
TESTS = \
	tests/timeline_run_test.py tests/bench_test.py tests/recipes_test.py \
	tests/whole_run_test.py tests/data_test.py tests/data_page_test.py tests/peaks_test.py \
	tests/cargo_test.py tests/history_test.py tests/interpreters_test.py \
	tests/scripts_test.py tests/trend_test.py \
	tests/flame_page_test.py tests/page_use_test.py tests/callees_test.py \
	tests/pairing_test.py tests/sources_test.py tests/qt_test.py tests/run_test.py tests/annotate_test.py \
	tests/as_callgrind_test.py tests/control_test.py tests/diff_test.py tests/export_test.py \
	tests/flame_test.py tests/gprof_test.py tests/graphviz_test.py tests/kcachegrind_test.py \
	tests/manual_test.py tests/merge_test.py tests/mpi_test.py tests/property_test.py \
	tests/inlined_test.py tests/producers_test.py tests/reader_test.py tests/releases_test.py \
	tests/report_test.py tests/workers_test.py tests/stacks_test.py tests/hide_test.py \
	tests/assembly_test.py tests/events_test.py tests/names_test.py tests/pprof_test.py \
	tests/html_test.py tests/tutorial_test.py tests/labels_test.py tests/timeline_test.py \
	tests/timeline_page_test.py
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B
# Each test of a file is reported by itself, so that one cannot hide another's skip.
PY_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
# If the helper made the cache's parent, that would be closed to the tests that change their user.
AM_TESTS_ENVIRONMENT = unset VALGRIND_LIB VALGRIND_OPTS; \
	$(MKDIR_P) "$(abs_top_builddir)/tests/work"; \
	export ARCGRIND="$(abs_builddir)/sanitized$(EXEEXT)" CC="$(CC)" CXX="$(CXX)" \
	VALGRIND_CFLAGS="$(VALGRIND_CFLAGS)" PYTHONUTF8=1 PYTHONPATH="$(abs_top_srcdir)/tests/lib" \
	XDG_CACHE_HOME="$(abs_top_builddir)/tests/work/cache" \
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99;

## Fuzzing, with clang's libFuzzer

FUZZ_CC = clang
FUZZ_SECONDS = 60

fuzz_reader: tests/fuzz_reader.c $(reading_sources) export/writer.c
	$(AM_V_CCLD)$(FUZZ_CC) $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) -g -O1 \
	    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o $@ \
	    $(filter %.c,$^) $(ZLIB_LIBS)

fuzz: fuzz_reader
	$(MKDIR_P) fuzz-corpus
	./fuzz_reader -max_total_time=$(FUZZ_SECONDS) -close_fd_mask=2 -timeout=5 \
	    -seed_inputs="$(srcdir)/tests/fuzz_seed.out" fuzz-corpus

.PHONY: fuzz

clean-local:
	rm -rf fuzz-corpus

CLEANFILES = $(nodist_arcgrind_SOURCES) fuzz_reader
EXTRA_DIST = page page_bundle.js \
	export/pprof.proto completion.bash $(TESTS) tests/support.py \
	tests/browser.py tests/chromium.py tests/firefox.py tests/page_data.py tests/timelines.py \
	tests/programs tests/releases tests/fuzz_reader.c tests/fuzz_seed.out
