# SPDX-License-Identifier: GPL-2.0-or-later
# Finds the installed Valgrind that the tool is linked against and run by.

# AG_VALGRIND_VARIABLE(NAME): a variable of valgrind.pc.
AC_DEFUN([AG_VALGRIND_VARIABLE], [`$PKG_CONFIG --variable=$1 valgrind`])

AC_DEFUN([AG_VALGRIND], [
    m4_pattern_allow([^PKG_CONFIG(_PATH)?$])
    AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])
    AC_ARG_VAR([PKG_CONFIG_PATH], [where to look first for valgrind.pc])
    AC_PATH_TOOL([PKG_CONFIG], [pkg-config])
    AS_IF([test -z "$PKG_CONFIG"], [AG_MISSING([pkg-config], [pkg-config], [pkgconf])])

    AC_MSG_CHECKING([for Valgrind])
    AS_IF([$PKG_CONFIG --exists valgrind], [],
        [AG_MISSING([Valgrind's valgrind.pc], [valgrind], [valgrind-tools-devel])])
    AC_SUBST([VALGRIND_VERSION], [`$PKG_CONFIG --modversion valgrind`])
    AC_MSG_RESULT([$VALGRIND_VERSION])
    AS_IF([$PKG_CONFIG --atleast-version=3.19 valgrind], [],
        [AC_MSG_ERROR([Valgrind $VALGRIND_VERSION is too old: 3.19 or later is needed])])

    AC_SUBST([VALGRIND_CFLAGS], ["-isystem AG_VALGRIND_VARIABLE([includedir])"])
    AC_SUBST([VALGRIND_ARCHIVE_DIR], ["AG_VALGRIND_VARIABLE([libdir])/valgrind"])
    AG_VALGRIND_LAUNCHER
    AG_VALGRIND_TOOL_DIR
])

# The core is linked into the tool, so the launcher must come from the same installation.
AC_DEFUN([AG_VALGRIND_LAUNCHER], [
    AC_ARG_VAR([VALGRIND], [the valgrind program that belongs to valgrind.pc])
    ag_bindir=AG_VALGRIND_VARIABLE([prefix])/bin
    AC_PATH_PROG([VALGRIND], [valgrind], [], [$ag_bindir$PATH_SEPARATOR$PATH])
    AS_IF([test -z "$VALGRIND"], [AG_MISSING([The valgrind program], [valgrind], [valgrind])])
    AS_IF([test "$cross_compiling" != yes], [
        ag_launcher=`unset VALGRIND_LIB VALGRIND_OPTS; "$VALGRIND" --tool=none --version`
        AS_CASE([$ag_launcher], [*-"$VALGRIND_VERSION"*], [],
            [AC_MSG_ERROR([$VALGRIND is '$ag_launcher', but valgrind.pc is from $VALGRIND_VERSION:
set VALGRIND or PKG_CONFIG_PATH so that they agree])])
    ])
])

# valgrind.pc does not name the directory of the tools; only the core's debug log does.
AC_DEFUN([AG_VALGRIND_TOOL_DIR], [
    AC_ARG_VAR([VALGRIND_TOOL_DIR], [the directory of Valgrind's own tools])
    AC_MSG_CHECKING([for Valgrind's tools])
    AS_IF([test -z "$VALGRIND_TOOL_DIR"], [
        VALGRIND_TOOL_DIR=`unset VALGRIND_LIB VALGRIND_OPTS
            "$VALGRIND" -d --tool=none --version 2>&1 | sed -n 's/.*VG_(libdir) = //p'`
    ])
    AC_MSG_RESULT([$VALGRIND_TOOL_DIR])
    AS_IF([test -d "$VALGRIND_TOOL_DIR"], [],
        [AC_MSG_ERROR([cannot find Valgrind's tools: set VALGRIND_TOOL_DIR to their directory])])
])
