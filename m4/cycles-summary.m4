# CYCLES_SUMMARY
# --------------
# Print each candidate with its metrics and verdict, and then the generated constants.  Optional;
# call it after AC_OUTPUT.
AC_DEFUN([CYCLES_SUMMARY],
[m4_ifndef([_CYCLES_PATH], [m4_fatal([$0 must follow CYCLES_CONFIG_HEADER])])dnl
AS_IF([test "$cycles_chosen"], [{
  AS_IF([test "$cycles_works"], [cycles_fn_print_table], [echo])
  AS_ECHO(["  counter     $CYCLES_COUNTER"])
  AS_IF([test -z "$cycles_hz"], [echo "  rate        unknown: conversions need _CYCLES_OPTION([counter-hz])"],
    [test "$cycles_request" = portable], [AS_ECHO(["  rate        $cycles_hz Hz"])],
    [AS_ECHO(["  rate        $cycles_hz Hz ($cycles_hz_source)"])])
  AS_IF([test -z "$cycles_cpu_hz"], [echo '  core clock  unknown'],
    [test -z "$cycles_clock"], [AS_ECHO(["  core clock  $cycles_cpu_hz Hz ($cycles_cpu_hz_source)"])],
    [AS_ECHO(["  core clock  $cycles_cpu_hz Hz ($cycles_cpu_hz_source); turbo may change it by $cycles_cpu_error_percent%"])])
  echo
} >&AS_MESSAGE_FD])
])

# _CYCLES_TABLE
# -------------
# Define cycles_fn_print_table, which prints the candidates from their cache values.
AC_DEFUN([_CYCLES_TABLE],
[cycles_fn_print_table ()
{
  cycles_format='%s %-14s %12s %6s %9s %12s  %s\n'
  printf "\\n$cycles_format" ' ' candidate 'rate, Hz' step overhead 'precision' result
  for cycles_name in $cycles_counters; do
    test "$cycles_request" != core || cycles_fn_find_traits $cycles_name
    cycles_fn_select_counter $cycles_name
    set x
    for cycles_field in hz resolution overhead precision_ns verdict; do
      cycles_fn_get_cached ${cycles_key}_$cycles_field text
      test "$cycles_field" != precision_ns || cycles_value=${cycles_value:+$cycles_value ns}
      set "$[@]" "${cycles_value:--}"
    done
    cycles_marker=' ' cycles_verdict=$[6]
    cycles_fn_get_cached ${cycles_key}_works 'yes no'
    AS_IF([test "$cycles_value" = yes && test "$cycles_name" = "$cycles_counter"], [cycles_marker='*'])
    AS_IF([cycles_fn_has_trait core], [cycles_kind=core], [cycles_kind=timer])
    AS_CASE(["$cycles_request:$cycles_value:$cycles_marker:$cycles_kind"],
      [auto:* | *:no:* | *::*], [],
      ['core:yes:*:core'], [cycles_verdict='the most precise counter of core cycles'],
      ['core:yes: :core'], [cycles_verdict='not clearly more precise'],
      [core:*], [cycles_verdict='does not count core cycles'],
      [*':*:'*], [cycles_verdict='requested'],
      [cycles_verdict='not requested'])
    printf "$cycles_format" "$cycles_marker" "$cycles_display_name" "$[2]" "$[3]" "$[4]" "$[5]" "$cycles_verdict"
  done
  echo
}
])
