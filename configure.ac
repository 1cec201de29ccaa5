AC_INIT([Arcgrind], [1.0.0], [], [arcgrind])
AC_CONFIG_SRCDIR([configure.ac])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_PROG_CC
AC_PROG_CXX
AC_PROG_LN_S
AC_PROG_RANLIB
AM_PROG_AR
VALGRIND=/usr/bin/valgrind
VALGRIND_VERSION=3.19.0
WARN_CFLAGS="-Wall -Wextra"
SANITIZE_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"
AC_SUBST([VALGRIND])
AC_SUBST([VALGRIND_VERSION])
AC_SUBST([WARN_CFLAGS])
AC_SUBST([SANITIZE_CFLAGS])
AC_SUBST([ZLIB_LIBS], [-lz])
AC_CONFIG_FILES([Makefile cli/Makefile])
AC_OUTPUT
