# _CYCLES_CONSTANTS
# -----------------
# Set the constants of the selected counter's header; each is empty if it is unknown or omitted.
AC_DEFUN([_CYCLES_CONSTANTS],
[cycles_hz= cycles_hz_source= cycles_resolution= cycles_overhead= cycles_wrap_hz=
cycles_cpu_hz= cycles_cpu_hz_source= cycles_reference_hz= cycles_reference_cpu_hz=
cycles_cpu_error_percent=`sed -n 's/^@%:@define CYCLES_CPU_HZ_ERROR_PERCENT //p' "$cycles_root/cycles.h.in"`
cycles_guard=${cycles_architecture_test:+$cycles_architecture}
AS_IF([test "$cycles_request" = portable], [cycles_guard=],
  [test -z "$cycles_no_hz"], [_CYCLES_READ_MEASURED])

AS_IF([cycles_fn_has_trait bad_hz],
  [AC_MSG_ERROR([$cycles_display_name must define CYCLES_ARCHITECTURE_HZ_ as a plain number of up to 12 digits])],
  [test "$cycles_hz$cycles_no_hz"], [],
  [cycles_fn_has_trait os], [cycles_hz=1000000000 cycles_hz_source=os],
  [cycles_fn_has_trait architecture_hz],
  [cycles_hz=${cycles_traits@%:@*architecture_hz=} cycles_hz_source=architecture
  cycles_hz=${cycles_hz%% *}])
cycles_reference_hz=${cycles_reference_hz:-$cycles_hz} cycles_reference_origin='was measured'
test "$cycles_hz_source" != architecture || cycles_reference_origin='is fixed by the architecture'
cycles_origin=cycles_cv_${cycles_key}_hz
AS_IF([test "$cycles_given_hz"],
  [cycles_hz=$cycles_given_hz cycles_hz_source=user cycles_origin=_CYCLES_OPTION([counter-hz])])
AS_IF([test "$cycles_given_cpu_hz"],
  [cycles_cpu_hz=$cycles_given_cpu_hz cycles_cpu_hz_source=_CYCLES_OPTION([cpu-hz])])
AS_IF([cycles_fn_has_trait os && test "${cycles_hz:-1000000000}" != 1000000000],
  [AC_MSG_ERROR([$cycles_display_name ticks in nanoseconds, not at $cycles_hz Hz: name the counter that has this rate])])
_CYCLES_VALIDATE_RATES

dnl The rate at which the OS clock predicts wraps.  A per-thread counter pauses while that clock
dnl runs.
AS_IF([cycles_fn_has_trait thread], [],
  [cycles_fn_has_trait narrow && test "$cycles_clock"],
  [cycles_fn_has_trait core && cycles_wrap_hz=$cycles_cpu_hz
  cycles_wrap_hz=${cycles_hz:-$cycles_wrap_hz}])
])

# _CYCLES_READ_MEASURED
# ---------------------
# Read the values that describe one machine.  The reference values are this run's measurements, or
# else the cached ones.
m4_define([_CYCLES_READ_MEASURED],
[cycles_fn_get_cached ${cycles_key}_hz hz; cycles_hz=$cycles_value
cycles_fn_get_cached ${cycles_key}_hz_source 'measured declared os cache'
cycles_hz_source=${cycles_value:-cache}
cycles_fn_get_cached ${cycles_key}_resolution hz; cycles_resolution=$cycles_value
cycles_fn_get_cached ${cycles_key}_overhead ticks; cycles_overhead=$cycles_value
cycles_fn_get_cached cpu_hz hz; cycles_cpu_hz=$cycles_value
cycles_fn_get_cached cpu_hz_source 'measured cache'
AS_CASE([$cycles_value], [measured], [cycles_cpu_hz_source=measured],
  [cycles_cpu_hz_source=cycles_cv_cpu_hz])
eval "cycles_reference_hz=\$cycles_measured_${cycles_key}_hz"
cycles_reference_cpu_hz=${cycles_measured_cpu_hz:-$cycles_cpu_hz}
AS_IF([test "${with_cpu_hz+set}"], [cycles_cpu_hz= cycles_rate=],
  [test "$cycles_skip_reason"],
  [cycles_fn_get_cached user_cpu_hz hz; cycles_rate=$cycles_value cycles_origin=cycles_cv_user_cpu_hz],
  [cycles_fn_read_user_hz])
AS_IF([test "$cycles_rate"], [cycles_cpu_hz=$cycles_rate cycles_cpu_hz_source=$cycles_origin])])

# _CYCLES_VALIDATE_RATES
# ----------------------
# Validate both rates, whatever their origin: fail if one is implausible, and warn if `cycles-info
# --check' would reject it.  A value in MHz or GHz without its unit is under 10 kHz, which only a
# user-defined or bare-metal counter may be.
m4_define([_CYCLES_VALIDATE_RATES],
[dnl cycles_fn_validate_rate ORIGIN HZ MIN_HZ MAX_HZ REFERENCE_HZ REFERENCE_ORIGIN TOLERANCE_PERCENT
cycles_fn_validate_rate ()
{
  test "$[2]" || return 0
  ${AWK:-awk} "BEGIN { exit !($[2] >= $[3] && $[2] <= $[4]) }" ||
    AC_MSG_ERROR([$[1] gives $[2] Hz, but that rate must lie between $[3] and $[4] Hz.
_CYCLES_RATE_ADVICE])
  test "$[5]" && test "$[5]" != "$[2]" || return 0
  ${AWK:-awk} "BEGIN { ratio = 1 - $[7] / 100; exit !($[2] >= $[5] * ratio && $[5] >= $[2] * ratio) }" ||
    AC_MSG_WARN([$[1] gives $[2] Hz, but $[5] Hz $[6]: they differ by over $[7]%])
}
AS_IF([test "$cycles_file" || test -z "$cycles_clock"],
  [cycles_range='1 1000000000000'], [cycles_range='10000 20000000000'])
cycles_fn_validate_rate "$cycles_origin" "$cycles_hz" $cycles_range "$cycles_reference_hz" "$cycles_reference_origin" 0.01
AS_IF([test "$cycles_clock"], [cycles_range=1000000], [cycles_range=10000])
cycles_fn_validate_rate "$cycles_cpu_hz_source" "$cycles_cpu_hz" $cycles_range 20000000000 \
  "$cycles_reference_cpu_hz" 'was measured' $cycles_cpu_error_percent])
