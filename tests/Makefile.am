# SPDX-License-Identifier: GPL-2.0-or-later
# The tool's tests. README.md in this directory says how they work and how to add one.

in_srcdir = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(srcdir)/$(1))))
vgtests = $(call in_srcdir,*/*.vgtest)
scenarios = $(call in_srcdir,scenarios/*.py)
units = unit/callstack_test unit/classify_test unit/costs_test unit/events_test unit/sim_test
if HAVE_DIRECT
units += unit/decode_test
endif

# automake rewrites TESTS and cannot follow a function call, so the files are added behind its back.
# The scenarios take longest, and start first.
TESTS = $(units)
add_files := $(eval TESTS := $(scenarios) $(TESTS) $(vgtests))
TEST_EXTENSIONS = .vgtest .py
VGTEST_LOG_COMPILER = run-vgtest
PY_LOG_COMPILER = python3
# Both kinds of file report each of their tests in TAP, so that one test cannot hide another's skip.
VGTEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
PY_LOG_DRIVER = $(VGTEST_LOG_DRIVER)
AM_TESTS_ENVIRONMENT = export \
	PATH="$(abs_srcdir)/bin:$(abs_builddir)/interpreter:$$PATH" \
	PYTHONPATH="$(abs_srcdir)/lib" \
	PYTHONDONTWRITEBYTECODE=1 \
	VALGRIND="$(VALGRIND)" \
	VALGRIND_LIB="$(abs_top_builddir)/libexec/arcgrind" \
	TEST_CFLAGS="$(VALGRIND_CFLAGS) $(WARN_CFLAGS)" \
	TEST_WORK="$(abs_builddir)/work" \
	XDG_CACHE_HOME="$(abs_builddir)/work/cache";

check_SCRIPTS = interpreter/python3 $(units) unit/arcgrind-debuginfo
CLEANFILES = $(check_SCRIPTS)
EXTRA_DIST = README.md bin lib programs $(scenarios) $(vgtests) \
	$(call in_srcdir,*/*.exp) $(call in_srcdir,unit/*.[ch])

# The scripts find configure's Python by this name, and start without a version manager's wrapper.
interpreter/python3:
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_GEN)python=`$(PYTHON) -c 'import sys; print(sys.executable)'` && ln -sf "$$python" $@

## Unit tests, which run the tool's modules natively under the sanitizers

modules = $(wildcard $(1:%=$(top_srcdir)/%.c))
shadow_stack = callstack events tool/runtime/triggers tool/model/arcs tool/base/keyed_table \
	tool/model/timeline tool/runtime/call_times tests/unit/nothing_inlined tests/unit/no_timeline
unit/callstack_test: $(call modules,$(shadow_stack))
unit/classify_test: $(call modules,$(shadow_stack) $(addprefix tool/runtime/, \
	call_chains classify stack_match stacks suspended tail_calls transfer))
unit/costs_test: $(call modules,costs)
unit/decode_test: $(call modules,tool/direct/decode)
unit/events_test: $(call modules,events)
unit/sim_test: $(call modules,tool/sim/* tool/base/cache_geometry tool/base/keyed_table)

$(units): %: %.c unit/shim.c unit/check.h $(wildcard $(top_srcdir)/*.h $(top_srcdir)/tool/*/*.h)
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(CC) -std=gnu11 -O1 -g $(WARN_CFLAGS) $(SANITIZE_CFLAGS) -I$(top_srcdir) \
		$(VALGRIND_CFLAGS) $(VALGRIND_PLATFORM_CPPFLAGS) $(filter %.c,$^) -o $@

# The scenarios put this in the place of the helper that reads DWARF.
unit/arcgrind-debuginfo: $(wildcard $(top_srcdir)/debuginfo/*.[ch])
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(CC) -std=gnu11 -O1 -g -pthread $(WARN_CFLAGS) $(SANITIZE_CFLAGS) -I$(top_srcdir) \
		$(DEFS) $(CPPFLAGS) -D_GNU_SOURCE $(filter %.c,$^) $(LDFLAGS) $(LIBDW_LIBS) $(ZLIB_LIBS) \
		-ldl -o $@

## The .vgtest files under Valgrind's own driver

regtest: interpreter/python3
	@test -n "$(VG_REGTEST)" || { echo "Name Valgrind's driver with VG_REGTEST=PATH." >&2; exit 1; }
	@$(AM_TESTS_ENVIRONMENT) run-regtest "$(VG_REGTEST)" \
		$(addprefix $(srcdir)/,$(filter %.vgtest,$(TESTS)))

clean-local:
	rm -rf work

.PHONY: regtest
