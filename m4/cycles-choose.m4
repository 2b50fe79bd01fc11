# _CYCLES_CHOOSE
# --------------
# Determine the counter and its constants, and define the function that prints a header.  A value
# comes from an option, else from the cache, else from a measurement.
AC_DEFUN([_CYCLES_CHOOSE],
[_CYCLES_CHECK_SITE_FILES
cycles_fn_get_cached architecture text
AS_IF([test "${cycles_cv_architecture+set}" && test "$cycles_value" != "$cycles_architecture"],
  [AC_MSG_ERROR([the site or cache file describes a machine of architecture '$cycles_value', but this compiler is for $cycles_architecture.
Make the file on the target, with: cycles-info --site])])

dnl cycles_fn_look_up_request: set cycles_counter to the requested counter, if that is known yet, and
dnl cycles_works to yes or no, if it has been tested.
cycles_fn_look_up_request ()
{
  cycles_counter= cycles_works=
  AS_CASE([$cycles_request],
    [generic | portable], [cycles_needs_probe=],
    [auto | core],
    [cycles_fn_get_cached $cycles_request "none $cycles_counters"; cycles_counter=$cycles_value],
    [cycles_counter=$cycles_request])
  AS_CASE([$cycles_counter],
    [''], [],
    [none], [cycles_works=no],
    [cycles_fn_select_counter $cycles_counter
    cycles_fn_get_cached ${cycles_key}_works 'yes no'; cycles_works=$cycles_value])
}

dnl Report compile errors in a user-defined counter before probing.
AS_IF([test "$cycles_file"],
  [cycles_fn_select_counter $cycles_request
  test "$cycles_traits" || cycles_fn_try_build $cycles_request compile ||
    { AS_UNSET([cycles_cv_${cycles_key}_traits]); _CYCLES_BUILD_ERROR; }])

cycles_needs_probe=yes
cycles_fn_look_up_request
cycles_cache_note="
These results are from a cache or site file: remove it to try again."
AS_IF([test -z "$cycles_works$cycles_skip_reason" && test "$cycles_needs_probe"],
  [cycles_fn_run_probe; cycles_fn_look_up_request; cycles_cache_note=])
AS_IF([test "$cycles_works" = no], [_CYCLES_COUNTER_ERROR])
_CYCLES_OS_CLOCK
test "$cycles_request" != generic || cycles_counter=$cycles_generic
AS_IF([test -z "$cycles_counter"], [_CYCLES_CHOOSE_UNMEASURED])

AC_MSG_CHECKING([for the cycle counter])
AS_IF([test "$cycles_clock"], [cycles_build_step=link], [cycles_build_step=compile])
cycles_fn_find_traits $cycles_counter && cycles_fn_find_libs $cycles_counter $cycles_build_step || _CYCLES_BUILD_ERROR
test "$cycles_libs" = "$cycles_clock_libs" ||
  cycles_libs=$cycles_libs${cycles_clock_libs:+ $cycles_clock_libs}
AC_SUBST([CYCLES_COUNTER], [$cycles_display_name])dnl
AC_SUBST([CYCLES_LIBS], [$cycles_libs])dnl
AC_MSG_RESULT([$CYCLES_COUNTER])
_CYCLES_CONSTANTS

dnl cycles_fn_generate_header PREFIX [TEMPLATE NAME=VALUE...]: print cycles.h, or a header that
dnl includes it.
cycles_fn_generate_header ()
{
  cycles_prefix=$[1]
  shift
  AS_IF([test $[#] = 0], [set cycles.h.in], [set "$[@]" after="$cycles_root/cycles.h.in"])
  cycles_fn_select_counter $cycles_counter
  cycles_fn_generate_for_counter "$[@]" prefix="$cycles_prefix" clock="$cycles_clock" \
    architecture="$cycles_guard" architecture_test="$cycles_architecture_test" \
    hz="$cycles_hz" hz_source="$cycles_hz_source" wrap_hz="$cycles_wrap_hz" cpu_hz="$cycles_cpu_hz" \
    resolution="$cycles_resolution" overhead="$cycles_overhead" tested="$cycles_overhead" \
    user_defined=${cycles_file:+yes}
}
])

# _CYCLES_COUNTER_ERROR
# ---------------------
# Fail, since the requested counter does not work.  No other counter is substituted.
m4_define([_CYCLES_COUNTER_ERROR],
[AS_CASE([$cycles_request],
  [auto], [cycles_fn_print_table
    AC_MSG_ERROR([no counter is safe here, for the reasons above.
Name one that works, or use _CYCLES_OPTION([counter])=portable.$cycles_cache_note])],
  [core], [cycles_fn_print_table
    AC_MSG_ERROR([no counter of core cycles works here, for the reasons above.
Apply a remedy, or use _CYCLES_OPTION([counter])=auto: cycles_measure.h estimates core cycles with any counter.$cycles_cache_note])],
  [cycles_fn_select_counter $cycles_counter
  cycles_fn_get_cached ${cycles_key}_verdict text
  AC_MSG_ERROR([$cycles_display_name cannot be used: $cycles_value.
Fix that, or use _CYCLES_OPTION([counter])=auto.$cycles_cache_note])])])

# _CYCLES_OS_CLOCK
# ----------------
# Set cycles_clock to the portable counter, or to nothing on bare metal, where none links.
m4_define([_CYCLES_OS_CLOCK],
[cycles_clock= cycles_clock_libs=
AS_IF([test "$ac_no_link" != yes],
  [for cycles_name in $cycles_counters; do
    AS_CASE([$cycles_name], [qpc | mach | monotonic],
      [cycles_fn_find_libs $cycles_name link && cycles_clock=$cycles_name cycles_clock_libs=$cycles_libs
      break])
  done])])

# _CYCLES_CHOOSE_UNMEASURED
# -------------------------
# Choose the counter when the request is a keyword and there are no measurements.
m4_define([_CYCLES_CHOOSE_UNMEASURED],
[cycles_advice="Name a counter with _CYCLES_OPTION([counter]): the path of a counter file, or one of: $cycles_counters"
AS_IF([test -z "$cycles_clock"],
  [AC_MSG_ERROR([_CYCLES_OPTION([counter])=${with_counter-auto} needs an operating system, and no program that reads its clock links here (see config.log).
$cycles_advice])])
AS_CASE([$cycles_request],
  [core], [AC_MSG_ERROR([_CYCLES_OPTION([counter])=core needs measurements, but $cycles_skip_reason.
$cycles_advice
Or run 'cycles-info --site' on the target, and give its output as _CYCLES_OPTION([site]).])],
  [auto], [AC_MSG_WARN([$cycles_skip_reason, so nothing is measured, and the OS clock is used (_CYCLES_OPTION([counter])=portable).
$cycles_advice])])
cycles_request=portable cycles_counter=$cycles_clock])
