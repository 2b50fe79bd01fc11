# _CYCLES_TARGET
# --------------
# Ask the preprocessor what the compiler builds for, and set:
#   cycles_architecture       a name from probes/architectures, or "other"
#   cycles_architecture_test  its preprocessor condition
#   cycles_counters           the counters whose guards accept this target, in list order
#   cycles_generic            the counter for --with-counter=generic, or nothing
#   cycles_skip_reason        why a measurement here would describe another machine, or nothing
AC_DEFUN([_CYCLES_TARGET],
[AC_CACHE_CHECK([for the architecture and its cycle counters], [cycles_cv_target],
  [${AWK:-awk} -f "$cycles_root/build-aux/target.awk" "$cycles_root" >confdefs.cycles/target.$cycles_ext
  cycles_cv_target=`cycles_fn_run_compiler "-E confdefs.cycles/target.$cycles_ext" |
    ${AWK:-awk} -F'"' '/^ *cycles_found/ { printf "%s%s", space, $[2]; space = " " }'`])

dnl A user-mode emulator changes uname's result, but not this file.
{ read cycles_kernel </proc/sys/kernel/arch; } 2>/dev/null || cycles_kernel=`uname -sm`
dnl MSYS2's tools are x86 programs even on Arm.
AS_CASE([$cycles_kernel], [*-ARM64\ *], [cycles_kernel=aarch64],
  [cycles_kernel=${cycles_kernel@%:@@%:@* }])
cycles_architecture= cycles_architecture_test= cycles_counters= cycles_generic=
cycles_kernel_known= cycles_kernel_matches=
for cycles_name in $cycles_cv_target; do
  AS_IF([test -z "$cycles_architecture"], [cycles_architecture=$cycles_name],
        [test -f "$cycles_root/probes/counters/$cycles_name.h"],
        [cycles_counters="${cycles_counters:+$cycles_counters }$cycles_name"],
        [_CYCLES_VALUE_ERROR([cycles_cv_target], [$cycles_cv_target])])
done
while read cycles_name cycles_value cycles_patterns cycles_test; do
  AS_IF([test "$cycles_name" = "$cycles_architecture"],
    [cycles_architecture_test=$cycles_test
    AS_CASE([" $cycles_counters "], [*" $cycles_value "*], [cycles_generic=$cycles_value])])
  cycles_patterns=$cycles_patterns,
  while test "$cycles_patterns"; do
    AS_CASE([$cycles_kernel], [${cycles_patterns%%,*}],
      [cycles_kernel_known=yes
      test "$cycles_name" = "$cycles_architecture" && cycles_kernel_matches=yes])
    cycles_patterns=${cycles_patterns@%:@*,}
  done
done <"$cycles_root/probes/architectures"
AS_IF([test -z "$cycles_architecture"],
  [AC_MSG_FAILURE([cycles_cv_target is empty: the preprocessor failed, or the cache is invalid])],
  [test -z "$cycles_architecture_test" && test "$cycles_architecture" != other],
  [_CYCLES_VALUE_ERROR([cycles_cv_target], [$cycles_cv_target])])

dnl Autoconf takes a cross build for native if an emulator runs its programs.
AS_IF([test "$cross_compiling" = yes || test "${host_alias:-$build_alias}" != "$build_alias"],
  [cycles_skip_reason="this is a cross build"],
  [test "$cycles_kernel_known" && test -z "$cycles_kernel_matches"],
  [cycles_skip_reason="this $cycles_kernel machine only emulates $cycles_architecture"],
  [test "$SOURCE_DATE_EPOCH"],
  [cycles_skip_reason="SOURCE_DATE_EPOCH marks a distribution build"],
  [test "${CONDA_BUILD:-0}" != 0],
  [cycles_skip_reason="CONDA_BUILD marks a distribution build"],
  [cycles_skip_reason=])
])
