# SPDX-License-Identifier: GPL-2.0-or-later
# The tool's tests. README.md in this directory says how they work and how to add one.

in_srcdir = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(srcdir)/$(1))))
vgtests = $(call in_srcdir,*/*.vgtest)
scenarios = $(call in_srcdir,scenarios/*.py)

# The scenarios take longest, so they start first.
TESTS = $(scenarios) $(vgtests)
TEST_EXTENSIONS = .vgtest .py
VGTEST_LOG_COMPILER = $(PYTHON) $(srcdir)/bin/run-vgtest
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export \
	PATH="$(abs_srcdir)/bin:$$PATH" \
	PYTHONPATH="$(abs_srcdir)/lib" \
	PYTHONDONTWRITEBYTECODE=1 \
	VALGRIND="$(VALGRIND)" \
	VALGRIND_LIB="$(abs_top_builddir)/libexec/arcgrind" \
	TEST_CFLAGS="$(VALGRIND_CFLAGS) $(WARN_CFLAGS)" \
	TEST_WORK="$(abs_builddir)/work";

EXTRA_DIST = bin lib programs $(scenarios) $(vgtests) $(call in_srcdir,*/*.exp)

regtest:
	$(if $(VG_REGTEST),,$(error name Valgrind's driver with VG_REGTEST=PATH))
	@$(AM_TESTS_ENVIRONMENT) $(PYTHON) $(srcdir)/bin/run-regtest "$(VG_REGTEST)" \
		$(addprefix $(srcdir)/,$(filter %.vgtest,$(TESTS)))

clean-local:
	rm -rf work

.PHONY: regtest
