# SPDX-License-Identifier: GPL-2.0-or-later
AC_PREREQ([2.69])
AC_INIT([Arcgrind], [2.0.0], [], [arcgrind])
AC_CONFIG_SRCDIR([m4/valgrind.m4])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([register],
    [AS_HELP_STRING([--disable-register], [do not link the tool into Valgrind's own directory])],
    [], [enable_register=yes])
AM_CONDITIONAL([REGISTER], [test "$enable_register" != no])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_LN_S
AC_PROG_RANLIB
AC_CHECK_TOOL([STRIP], [strip], [:])
AM_PROG_AR
AC_ARG_VAR([PYTHON], [Python 3.10 or later, for the tests and the benchmark])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])
AS_IF([test "$PYTHON" = python3], [AC_MSG_WARN([make check needs the package python3])])

AG_VALGRIND
AG_PLATFORMS

AC_CHECK_HEADER([zlib.h], [AC_CHECK_LIB([z], [gzopen], [AC_SUBST([ZLIB_LIBS], [-lz])])])
AS_IF([test -z "$ZLIB_LIBS"], [AG_MISSING([zlib], [zlib1g-dev], [zlib-devel])])

AC_CHECK_HEADER([elfutils/libdwelf.h],
    [AC_CHECK_LIB([dw], [dwarf_cu_info], [AC_SUBST([LIBDW_LIBS], ["-ldw -lelf"])])])
AS_IF([test -z "$LIBDW_LIBS"], [AG_MISSING([libdw 0.171 or later], [libdw-dev], [elfutils-devel])])

AC_CHECK_HEADER([libdeflate.h], [AC_CHECK_LIB([deflate], [libdeflate_zlib_decompress],
    [AC_DEFINE([HAVE_LIBDEFLATE]) LIBDW_LIBS="$LIBDW_LIBS -ldeflate"])],
    [AC_MSG_NOTICE([with libdeflate-dev, compressed debug information would be read faster])])

AC_CHECK_HEADER([capstone/capstone.h],
    [AC_CHECK_LIB([capstone], [cs_open], [AC_SUBST([CAPSTONE_LIBS], [-lcapstone])])])
AS_IF([test -z "$CAPSTONE_LIBS"], [AG_MISSING([Capstone], [libcapstone-dev], [capstone-devel])])

AC_CHECK_HEADER([protobuf-c/protobuf-c.h],
    [AC_CHECK_LIB([protobuf-c], [protobuf_c_version], [AC_SUBST([PROTOBUF_LIBS], [-lprotobuf-c])])])
AS_IF([test -z "$PROTOBUF_LIBS"], [AG_MISSING([protobuf-c], [libprotobuf-c-dev], [protobuf-c-devel])])
AC_PATH_PROG([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C"], [AG_MISSING([protoc-c], [protobuf-c-compiler], [protobuf-c-compiler])])

AC_PATH_PROG([ESBUILD], [esbuild], [esbuild])
AS_IF([test "$ESBUILD" = esbuild && test ! -f "$srcdir/cli/page_bundle.js"],
    [AG_MISSING([esbuild], [esbuild], [golang-github-evanw-esbuild])])

AC_SUBST([WARN_CFLAGS], ["-Wall -Wextra"])
AS_IF([test "$enable_werror" = yes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])

AC_SUBST([SANITIZE_CFLAGS], ["-fsanitize=address,undefined -fno-sanitize-recover=all"])
AG_TRY_LINK([whether the sanitizers link], [$SANITIZE_CFLAGS], [], [AC_LANG_PROGRAM()],
    [], [SANITIZE_CFLAGS=])

AC_CONFIG_FILES([Makefile cli/Makefile debuginfo/Makefile tests/Makefile])
AC_OUTPUT
