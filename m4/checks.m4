# SPDX-License-Identifier: GPL-2.0-or-later
# Small building blocks for configure's checks.

# AG_MISSING(WHAT, DEBIAN-PACKAGE, FEDORA-PACKAGE)
AC_DEFUN([AG_MISSING],
    [AC_MSG_ERROR([$1 is missing: install the package $2 (Debian, Ubuntu) or $3 (Fedora)])])

# AG_TRY_LINK(QUESTION, FLAGS, LIBRARIES, PROGRAM, IF-YES, IF-NO)
AC_DEFUN([AG_TRY_LINK], [
    AC_MSG_CHECKING([$1])
    ag_saved_CFLAGS=$CFLAGS ag_saved_LIBS=$LIBS
    CFLAGS="$CFLAGS $2" LIBS="$3"
    AC_LINK_IFELSE([$4], [ag_links=yes], [ag_links=no])
    CFLAGS=$ag_saved_CFLAGS LIBS=$ag_saved_LIBS
    AC_MSG_RESULT([$ag_links])
    AS_IF([test $ag_links = yes], [$5], [$6])
])
