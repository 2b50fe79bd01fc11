# _CYCLES_PACKAGE
# ---------------
# For this package alone: write every header, and substitute the file lists of Makefile.am.  A new
# header fragment changes the file that includes it, so make runs configure again and lists it.
AC_DEFUN([_CYCLES_PACKAGE],
[CYCLES_CONFIG_HEADER
_CYCLES_ALL_HEADERS
AC_SUBST([OPTIONAL_HEADER_FILES], ['_CYCLES_OPTIONAL_NAMES'])dnl
AC_SUBST([COMPAT_HEADER_FILES], ['m4_map_args_w(_CYCLES_COMPAT_NAMES, [cycles-compat/], [], [ ])'])dnl
AC_SUBST([MACRO_SOURCE_FILES])dnl
MACRO_SOURCE_FILES=
for cycles_path in `cd "$srcdir" && echo cycles.h.in build-aux/*.awk build-aux/embed.sh m4/cycles-*.m4 \
  include/*.h.in include/*/*.h.in include/*/*.h probes/*.[[ch]] probes/*.in probes/*/*.h \
  probes/architectures probes/counters/list`; do
  MACRO_SOURCE_FILES="$MACRO_SOURCE_FILES \$(srcdir)/$cycles_path"
done
])
