# _CYCLES_PROBE
# -------------
# Define the functions that build and run the probe.
AC_DEFUN([_CYCLES_PROBE],
[dnl cycles_fn_print_candidates: print the C that defines probe_counters: each counter's cycles.h,
dnl under a prefix, with its timed loops.  Those in cycles_unbuildable get an entry with no code.
cycles_fn_print_candidates ()
{
  echo '#include "probes/counter.h"'
  cycles_entries=
  for cycles_name in $cycles_counters; do
    cycles_fn_select_counter $cycles_name
    AS_CASE(["$cycles_unbuildable "], [*" $cycles_name "*], [cycles_source=])
    AS_IF([test "$cycles_name" = "$cycles_file_key"], [cycles_user_defined=1], [cycles_user_defined=0])
    cycles_fn_generate_for_counter probes/candidate.c.in probe=yes tested=yes prefix=try_$cycles_key \
      header="$cycles_root/cycles.h.in" user_defined=$cycles_user_defined || return 1
    cycles_entries="$cycles_entries&try_${cycles_key}_candidate, "
  done
  echo "const struct counter *const probe_counters[[]] = {${cycles_entries}NULL};"
  echo "const char probe_architecture[[]] = \"$cycles_architecture\";"
}

dnl cycles_fn_link_probe LEVEL: compilation is most of the probe's cost, so its two files compile in
dnl parallel, and only the timed loops get the optimization option LEVEL.  The link uses -O0, where
dnl zig cc adds its UBSan library.
cycles_fn_link_probe ()
{
  cycles_fn_unpack_files
  echo '#include "probes/main.c"' >confdefs.cycles/main.$cycles_ext
  (cycles_job=.main
  cycles_fn_compile main "$cycles_includes" confdefs.cycles/main.$cycles_ext ${cycles_gnu:+-O0}) &
  cycles_main_pid=$!
  { test "$cycles_unbuildable" || cycles_fn_find_traits $cycles_counters; } &&
    cycles_fn_print_candidates >confdefs.cycles/candidates.$cycles_ext &&
    cycles_fn_compile candidates "$cycles_includes" confdefs.cycles/candidates.$cycles_ext \
      ${cycles_gnu:+$[1]}
  cycles_status=$?
  wait $cycles_main_pid && test $cycles_status = 0 &&
    cycles_fn_link probe confdefs.cycles/main.$ac_objext confdefs.cycles/candidates.$ac_objext \
      $cycles_probe_libs ${cycles_gnu:+-O0}
}

dnl cycles_fn_build_probe LEVEL: build it, and set cycles_unbuildable and cycles_probe_libs.  Usually
dnl every counter builds with no library, so they are built together first, at LEVEL.  Only if that
dnl fails are they built singly, and then optimized, which inline assembly may need.
cycles_fn_build_probe ()
{
  cycles_unbuildable= cycles_probe_libs=
  AS_UNSET([cycles_cv_probe_builds])
  AS_IF([cycles_fn_link_probe $[1]],
    [for cycles_name in $cycles_counters; do
      cycles_fn_select_counter $cycles_name
      eval ": \"\${cycles_cv_${cycles_key}_libs=none}\""
    done],
    [for cycles_name in $cycles_counters; do
      AS_IF([cycles_fn_find_traits $cycles_name && cycles_fn_find_libs $cycles_name link],
        [cycles_probe_libs="$cycles_probe_libs $cycles_libs"],
        [cycles_unbuildable="$cycles_unbuildable $cycles_name"])
    done
    cycles_fn_link_probe -O1 || return 1])
  cycles_cv_probe_builds=yes
}

dnl cycles_fn_run_probe: run it, and assign its results to the cache variables that are unset.
cycles_fn_run_probe ()
{
  m4_ifdef([_CYCLES_BEFORE_PROBE], [_CYCLES_BEFORE_PROBE])
  AC_MSG_CHECKING([how each counter behaves])
  cycles_fn_build_probe -O1 ||
    AC_MSG_FAILURE([the probe did not build, so nothing is known about the counters.
Fix the compiler or its flags, or use _CYCLES_OPTION([counter])=portable.])
  (cd confdefs.cycles && { ulimit -c 0; "./probe$ac_exeext" >site; }) 2>&AS_MESSAGE_LOG_FD
  cycles_status=$?
  test $cycles_status = 0 ||
    AC_MSG_FAILURE([the probe was built but did not finish (status $cycles_status).
To measure nothing, use _CYCLES_OPTION([counter])=portable.])
  dnl A rate that was cached is not from this run, whose rates go into cycles_measured_*.
  for cycles_name in cpu $cycles_counters; do
    cycles_key=cpu
    test $cycles_name = cpu || cycles_fn_select_counter $cycles_name
    cycles_fn_get_cached ${cycles_key}_hz hz
    test -z "$cycles_value" || eval ": \"\${cycles_cv_${cycles_key}_hz_source=cache}\""
  done
  eval "`sed -n 's/^\(cycles_cv_[[a-z0-9_]]*\)=/test "${\1+set}" || &/p' confdefs.cycles/site`"
  eval "`sed -n 's/^cycles_cv_\([[a-z0-9_]]*_hz=\).\([[0-9]]*\).*/cycles_measured_\1\2/p' confdefs.cycles/site`"
  AC_MSG_RESULT([measured])
}

dnl cycles_fn_read_user_hz: set cycles_rate to this machine's cpucyclespersecond, or to nothing, and
dnl cycles_origin to its source.
cycles_fn_read_user_hz ()
{
  cycles_rate= cycles_origin=/etc/cpucyclespersecond
  test ! -f $cycles_origin || cycles_rate=`cat $cycles_origin 2>/dev/null`
  AS_CASE([$cycles_rate], [*[[![:space:]]]*], [],
    [cycles_rate=$cpucyclespersecond cycles_origin='$cpucyclespersecond'])
  test -z "$cycles_rate" || cycles_fn_parse_rate "$cycles_origin" "$cycles_rate"
}
])
