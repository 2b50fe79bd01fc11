AC_PREREQ([2.69])
AC_INIT([cycles], [0.3.0])
AC_CONFIG_SRCDIR([cycles.h.in])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

# Copying or extracting a release may reorder its timestamps, so only a checkout reruns the Autotools.
test -r "$srcdir/.git" || : "${enable_maintainer_mode=no}"
AM_MAINTAINER_MODE([enable])

# Bare metal has nothing to link with, and still gets the headers.
AC_NO_EXECUTABLES
AC_PROG_CC

_CYCLES_PACKAGE
_CYCLES_INFO

# The flag precedes CFLAGS, as in Automake's rules, so a -std option in CFLAGS overrides it.
AC_CACHE_CHECK([for the $CC option that enables C23], [c23_cv_option],
  [c23_cv_option=unsupported cycles_saved_cflags=$CFLAGS
  for cycles_option in '' -std=gnu23 -std=gnu2x; do
    CFLAGS="$cycles_option $cycles_saved_cflags"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([`cat "$srcdir/packaging/c23-features.c"`])],
      [c23_cv_option=${cycles_option:-none}; break])
  done
  CFLAGS=$cycles_saved_cflags])
AS_CASE([$c23_cv_option], [-*], [C23_CFLAGS=$c23_cv_option], [C23_CFLAGS=])
AC_SUBST([C23_CFLAGS])
AM_CONDITIONAL([HAVE_C23], [test "$c23_cv_option" != unsupported])

AS_IF([test "$HOSTED_TRUE" || test "$cycles_clock" = qpc],
  [cycles_bench_omission='it needs POSIX processes, which the target lacks'],
  [test "$HAVE_C23_TRUE"],
  [cycles_bench_omission="it needs C23, which \`$CC $CFLAGS' lacks. Set CC to GCC 16 or Clang 22"],
  [cycles_bench_omission=])
AM_CONDITIONAL([BUILD_BENCH], [test -z "$cycles_bench_omission"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
CYCLES_SUMMARY
AS_IF([test "$cycles_bench_omission"],
  [AC_MSG_NOTICE([cycles-bench will not be built: $cycles_bench_omission.])])
