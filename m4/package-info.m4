# _CYCLES_INFO
# ------------
# For this package alone: write candidates.c, which links the probe into cycles-info, and set the
# conditional HOSTED if that builds.  Where it does not, the headers are installed without it.
AC_DEFUN([_CYCLES_INFO],
[# The cache variables tell which counters build, unless the probe was never built.
cycles_fn_get_cached probe_builds yes
AS_IF([test "$cycles_value"], [cycles_untested=], [cycles_untested=yes])
for cycles_name in $cycles_counters; do
  cycles_fn_select_counter $cycles_name
  test "$cycles_traits" && eval "test \"\$cycles_cv_${cycles_key}_libs\"" || cycles_untested=yes
done
AS_IF([test "$cycles_clock" && test "$cycles_untested" && test -z "${cycles_unbuildable+set}"],
  [AC_MSG_CHECKING([which counters cycles-info can test])
  AS_IF([cycles_fn_build_probe -O0], [AC_MSG_RESULT([all${cycles_unbuildable:+ but$cycles_unbuildable}])],
    [AC_MSG_RESULT([none: the probe does not build here (see config.log), so no tool is built])])])
cycles_probe_libs=
for cycles_name in $cycles_counters; do
  cycles_fn_select_counter $cycles_name
  cycles_fn_get_cached ${cycles_key}_libs text
  cycles_probe_libs=$cycles_probe_libs${cycles_value:+ }${cycles_value%none}
done
AC_SUBST([PROBE_LIBS], [$cycles_probe_libs])dnl
# If this run has built the probe, the text exists already.
AS_IF([test "${cycles_unbuildable+set}" && test "$cycles_cv_probe_builds"],
  [cycles_command="cat confdefs.cycles/candidates.c"], [cycles_command=cycles_fn_print_candidates])
_CYCLES_OUTPUT([candidates.c], [$cycles_command])dnl
AM_CONDITIONAL([HOSTED], [test "$cycles_clock" && test "$cycles_cv_probe_builds"])dnl
])
