# SPDX-License-Identifier: GPL-2.0-or-later
# Builds the tool, and the VALGRIND_LIB that the subdirectories run it from.

include $(srcdir)/sources.am

SUBDIRS = debuginfo . cli tests

dist_man_MANS = docs/valgrind-arcgrind.1

# Naming the directory bench would run the target of that name.
EXTRA_DIST = README.md $(wildcard $(srcdir)/bench/*.py) bench/programs debian docs scripts \
	build-aux/fetch-vg-regtest build-aux/private-apt.sh build-aux/tool-links
AM_DISTCHECK_CONFIGURE_FLAGS = --disable-register

dist-hook:
	find "$(distdir)" -name __pycache__ -prune -exec rm -rf {} +

## The tool, once for each platform

tool_cppflags = $(VALGRIND_CFLAGS) -DARCGRIND_VERSION='"$(PACKAGE_VERSION)"' \
	-DVALGRIND_VERSION='"$(VALGRIND_VERSION)"'
tool_cflags = -std=gnu11 -O2 -g $(WARN_CFLAGS)
tool_link = $(CC) $(tool_cflags) $(CFLAGS) $(LDFLAGS) $(TOOL_REQUIRED_CFLAGS) $(TOOL_LDFLAGS) \
	-Wl,--wrap=LibVEX_Translate,--wrap=sanityCheckIRSB -o $@

noinst_PROGRAMS = primary
primary_SOURCES = $(tool_sources)
primary_CPPFLAGS = $(tool_cppflags) $(PRIMARY_CPPFLAGS)
primary_CFLAGS = $(tool_cflags) $(PRIMARY_CFLAGS)
primary_LINK = $(tool_link) $(PRIMARY_CFLAGS)
primary_LDADD = $(PRIMARY_LIBS)
tools = $(build_lib)/arcgrind-$(VALGRIND_ARCH)-linux

if HAVE_DIRECT
# Copies call these with the program's values in the vector registers.
$(foreach name,direct/primary-light_events sim/primary-firstlevel sim/primary-hierarchy \
	direct/primary-light_allocations runtime/primary-allocations direct/primary-lock_calls, \
	tool/$(name).$(OBJEXT)): override CFLAGS += -mgeneral-regs-only
primary_SOURCES += $(direct_sources)
else
primary_SOURCES += tool/direct/absent.c
endif

if HAVE_SECONDARY
noinst_PROGRAMS += secondary
secondary_SOURCES = $(tool_sources) tool/direct/absent.c
secondary_CPPFLAGS = $(tool_cppflags) $(SECONDARY_CPPFLAGS)
secondary_CFLAGS = $(tool_cflags) $(SECONDARY_CFLAGS)
secondary_LINK = $(tool_link) $(SECONDARY_CFLAGS)
secondary_LDADD = $(SECONDARY_LIBS)
tools += $(build_lib)/arcgrind-x86-linux
endif

# These come last, since a packager's -fstack-protector would break the link.
$(primary_OBJECTS) $(secondary_OBJECTS): override CFLAGS += $(TOOL_REQUIRED_CFLAGS)

## A whole VALGRIND_LIB, in the build tree and installed

build_lib = libexec/arcgrind
tool_links = DESTDIR="$(DESTDIR)" $(srcdir)/build-aux/tool-links

# The core loads the tool's own symbols on every run, which costs a megabyte. STRIP=: keeps them.
copy_stripped = $(AM_V_GEN)cp -f $< $@.new && $(STRIP) $@.new && mv -f $@.new $@

helper = $(build_lib)/arcgrind-debuginfo

all-local: $(tools) $(helper) libexec/mirror.stamp

libexec/mirror.stamp: config.status
	$(AM_V_GEN)DESTDIR= $(srcdir)/build-aux/tool-links mirror "$(VALGRIND_TOOL_DIR)" $(build_lib)
	@touch $@

$(build_lib)/arcgrind-$(VALGRIND_ARCH)-linux: primary$(EXEEXT) | libexec/mirror.stamp
	$(copy_stripped)

if HAVE_SECONDARY
$(build_lib)/arcgrind-x86-linux: secondary$(EXEEXT) | libexec/mirror.stamp
	$(copy_stripped)
endif

$(helper): debuginfo/arcgrind-debuginfo$(EXEEXT) | libexec/mirror.stamp
	$(copy_stripped)

clean-local:
	rm -rf libexec

install-exec-local: $(tools) $(helper)
	$(tool_links) mirror "$(VALGRIND_TOOL_DIR)" "$(pkglibexecdir)"
	$(INSTALL_SCRIPT) $(tools) $(helper) "$(DESTDIR)$(pkglibexecdir)"
if REGISTER
	$(tool_links) register "$(VALGRIND_TOOL_DIR)" "$(pkglibexecdir)"
endif

uninstall-local:
if REGISTER
	$(tool_links) unregister "$(VALGRIND_TOOL_DIR)" "$(pkglibexecdir)"
endif
	$(tool_links) unmirror "$(VALGRIND_TOOL_DIR)" "$(pkglibexecdir)"
	rm -f "$(DESTDIR)$(pkglibexecdir)"/arcgrind-*
	rmdir "$(DESTDIR)$(pkglibexecdir)" 2>/dev/null || true

## The regression tests under Valgrind's own driver

VG_REGTEST ?= vg_regtest
DISTCLEANFILES = vg_regtest

vg_regtest:
	$(AM_V_GEN)$(srcdir)/build-aux/fetch-vg-regtest $@

regtest: all $(VG_REGTEST)
	$(MAKE) $(AM_MAKEFLAGS) -C tests regtest VG_REGTEST="$(abspath $(VG_REGTEST))"

## The benchmark; BENCH_FLAGS takes the options of bench/run.py

bench: all
	$(PYTHON) -B $(srcdir)/bench/run.py --valgrind "$(VALGRIND)" --lib $(build_lib) $(BENCH_FLAGS)

.PHONY: regtest bench
