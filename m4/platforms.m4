# SPDX-License-Identifier: GPL-2.0-or-later
# Chooses the platforms to build the tool for, and the flags that each needs.

AC_DEFUN([AG_PLATFORMS], [
    AC_REQUIRE([AG_VALGRIND])
    AC_ARG_ENABLE([x86], [AS_HELP_STRING([--disable-x86],
        [on amd64, do not build the tool for 32-bit programs as well])], [], [enable_x86=auto])

    dnl A tool has no libc, and sits at a fixed address away from the program that it runs.
    AC_SUBST([TOOL_REQUIRED_CFLAGS], ["-fno-strict-aliasing -fno-builtin -fno-stack-protector \
-fno-sanitize=all -fno-pie -U_FORTIFY_SOURCE"])
    AC_SUBST([TOOL_LDFLAGS], ["-static -no-pie -nodefaultlibs -nostartfiles -u _start \
-Wno-unused-command-line-argument -Wl,-Ttext-segment=AG_VALGRIND_VARIABLE([valt_load_address])"])

    ag_platform=AG_VALGRIND_VARIABLE([platform])
    AS_CASE([$ag_platform], [amd64-linux | x86-linux | arm64-linux], [],
        [AC_MSG_ERROR([this Valgrind is for $ag_platform, which Arcgrind does not support:
it runs on amd64-linux, x86-linux and arm64-linux])])
    AC_SUBST([VALGRIND_ARCH], [${ag_platform%-linux}])
    AG_PLATFORM([PRIMARY], [$VALGRIND_ARCH], [],
        [AC_MSG_ERROR([cannot link a tool with the libraries in $VALGRIND_ARCHIVE_DIR
(Fedora has them in valgrind-tools-devel): config.log has the linker's message])])
    AC_SUBST([VALGRIND_PLATFORM_CPPFLAGS], [$PRIMARY_CPPFLAGS])
    AG_CORE_PRIVATE

    ag_secondary=no
    AS_IF([test "$VALGRIND_ARCH" = amd64 && test "$enable_x86" != no],
        [AG_PLATFORM([SECONDARY], [x86], [ag_secondary=yes], [AG_NO_SECONDARY])])
    TOOL_LDFLAGS="$TOOL_LDFLAGS $ag_core_flags"
    AM_CONDITIONAL([HAVE_DIRECT], [test "$VALGRIND_ARCH" = amd64])
    AM_CONDITIONAL([HAVE_SECONDARY], [test $ag_secondary = yes])
    AM_CONDITIONAL([HAVE_X86], [test $ag_secondary = yes || test "$VALGRIND_ARCH" = x86])
])

AC_DEFUN([AG_NO_SECONDARY], [
    ag_reason="32-bit programs need the package gcc-multilib and a Valgrind built for x86 too"
    AS_IF([test "$enable_x86" = yes], [AC_MSG_ERROR([$ag_reason])], [AC_MSG_NOTICE([$ag_reason])])
])

# AG_PLATFORM(PREFIX, ARCH, IF-IT-LINKS, IF-NOT)
# Substitutes PREFIX_CPPFLAGS, PREFIX_CFLAGS and PREFIX_LIBS, and tries them on an empty tool.
AC_DEFUN([AG_PLATFORM], [
    ag_arch=$2
    AC_SUBST([$1_CPPFLAGS], ["-DVGA_$ag_arch=1 -DVGO_linux=1 -DVGP_${ag_arch}_linux=1 \
-DVGPV_${ag_arch}_linux_vanilla=1"])
    dnl On x86, generated code calls helpers on a stack that is not aligned for SSE.
    AS_CASE([$ag_arch], [x86], [$1_CFLAGS="-m32 -mno-sse"], [$1_CFLAGS=])
    AC_SUBST([$1_CFLAGS])
    AC_SUBST([$1_LIBS], ["$VALGRIND_ARCHIVE_DIR/libcoregrind-$ag_arch-linux.a \
$VALGRIND_ARCHIVE_DIR/libvex-$ag_arch-linux.a -lgcc \
$VALGRIND_ARCHIVE_DIR/libgcc-sup-$ag_arch-linux.a"])
    AG_TRY_TOOL([whether a tool links for $ag_arch], [$1], [], [], [$3], [$4])
])

# AG_TRY_TOOL(QUESTION, PREFIX, LINKER-FLAGS, CODE, IF-IT-LINKS, IF-NOT)
AC_DEFUN([AG_TRY_TOOL], [
    AG_TRY_LINK([$1],
        [$VALGRIND_CFLAGS $$2_CPPFLAGS $$2_CFLAGS $TOOL_REQUIRED_CFLAGS],
        [$TOOL_LDFLAGS $3 $$2_LIBS],
        [AC_LANG_SOURCE([[
            #include "pub_tool_basics.h"
            #include "pub_tool_tooliface.h"
            $4
            static void start(void) {}
            VG_DETERMINE_INTERFACE_VERSION(start)
        ]])], [$5], [$6])
])

# Checks what tool/core takes from the core.
AC_DEFUN([AG_CORE_PRIVATE], [
    AG_TRY_TOOL([whether the core has the private functions that Arcgrind uses], [PRIMARY],
        [-I$srcdir], [
            #include "tool/core/long_names.c"
            #include "tool/core/debug_info.c"
            #include "tool/core/debugger.c"
            #include "tool/core/dispatcher.c"
            #include "tool/core/memory.c"
            #include "tool/core/system.c"
            #include "tool/core/translator.c"
            #include "tool/core/unwind_tables.c"], [],
        [AC_MSG_ERROR([Arcgrind does not support Valgrind $VALGRIND_VERSION: config.log says why])])

    dnl The core has no option that keeps it from reading DWARF and unwind tables, so its calls are
    dnl wrapped. That works only between two members of the archive, and then a missing wrapper is an
    dnl error. Link-time optimisation joins members, differently in each link, and copies functions.
    AS_IF([grep -q -F .gnu.lto_ "$VALGRIND_ARCHIVE_DIR/libcoregrind-$ag_platform.a"],
        [ag_can_wrap=no], [ag_can_wrap=yes])
    ag_core_flags=
    AG_WRAP([vgModuleLocal_read_debuginfo_dwarf3])
    AG_WRAP([vgModuleLocal_new_dwarf3_reader])

    dnl A miss of those costs only time, but these two must take effect together or not at all.
    ag_harmless_flags=$ag_core_flags
    AG_WRAP([vgModuleLocal_read_callframe_info_dwarf3])
    AG_WRAP([vgPlain_use_CF_info])
    AS_IF([test $ag_can_wrap = yes],
        [ag_core_flags="$ag_core_flags -Wl,-u,vgModuleLocal_read_callframe_info_dwarf3"],
        [ag_core_flags=$ag_harmless_flags
         AC_MSG_WARN([this Valgrind was built with link-time optimisation and will read debug
information that Arcgrind has no use for, so programs will start more slowly])])
])

# AG_WRAP(FUNCTION): adds the flag that wraps it, and notes if that would have no effect.
AC_DEFUN([AG_WRAP], [
    ag_core_flags="$ag_core_flags -Wl,--wrap=$1"
    AS_IF([test $ag_can_wrap = yes],
        [AG_TRY_TOOL([whether the core insists on its own $1], [PRIMARY], [-Wl,--wrap=$1], [],
            [ag_can_wrap=no], [])])
])
