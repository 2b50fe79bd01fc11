# _CYCLES_BUILD
# -------------
# Define the functions that generate text, and that find a counter's traits and libraries.
AC_DEFUN([_CYCLES_BUILD],
[dnl cycles_fn_generate TEMPLATE NAME=VALUE...: print TEMPLATE with the values substituted.
cycles_fn_generate ()
{
  cycles_template=$cycles_root/$[1]
  shift
  LC_ALL=C ${AWK:-awk} -f "$cycles_root/build-aux/c-source.awk" -f "$cycles_root/build-aux/generate.awk" \
    "$cycles_root" "$cycles_template" version="$cycles_version" "$[@]"
}

dnl cycles_fn_select_counter COUNTER: set cycles_source to its file, cycles_display_name, cycles_key
dnl to its part of the cache variables' names, and cycles_traits if they are known.
cycles_fn_select_counter ()
{
  cycles_source=$cycles_root/probes/counters/$[1].h cycles_display_name=$[1] cycles_key=$[1]
  test "$[1]" != "$cycles_file_key" || cycles_source=$cycles_file cycles_display_name=$cycles_file_name
  while test "${cycles_key%%-*}" != "$cycles_key"; do
    cycles_key=${cycles_key%%-*}_${cycles_key@%:@*-}
  done
  cycles_fn_get_cached ${cycles_key}_traits words
  cycles_traits=$cycles_value
}

dnl cycles_fn_has_trait TRAIT: succeed if the selected counter has TRAIT.
cycles_fn_has_trait ()
{
  AS_CASE([" $cycles_traits "], [*" $[1]="*], [return 0], [return 1])
}

dnl cycles_fn_generate_for_counter TEMPLATE NAME=VALUE...: cycles_fn_generate, with the values of the
dnl selected counter.
cycles_fn_generate_for_counter ()
{
  cycles_fn_generate "$[@]" counter="$cycles_source" name="$cycles_display_name" key=$cycles_key $cycles_traits
}

dnl cycles_fn_find_traits COUNTER...: run the preprocessor to find any traits that are not cached.
dnl Bare metal may lack what a CYCLES_CONFIGURE section includes, so a retry omits those includes.
cycles_fn_find_traits ()
{
  for cycles_freestanding in '' yes; do
    cycles_suffix=
    for cycles_candidate; do
      cycles_fn_select_counter $cycles_candidate
      test "$cycles_traits" && continue
      cycles_fn_generate_for_counter probes/traits.c.in probe=yes prefix=cycles$cycles_suffix \
        freestanding=$cycles_freestanding || AC_MSG_ERROR([cannot use the counter $cycles_display_name])
      cycles_suffix=1$cycles_suffix
    done >confdefs.cycles/traits.$cycles_ext
    test "$cycles_suffix" || return 0
    cycles_fn_run_compiler "-E confdefs.cycles/traits.$cycles_ext" >confdefs.cycles/traits || continue
    eval "`LC_ALL=C ${AWK:-awk} -f "$cycles_root/build-aux/traits.awk" confdefs.cycles/traits`"
    return 0
  done
  return 1
}

dnl cycles_fn_try_build COUNTER compile|link LIBRARY: succeed if a program that uses COUNTER builds.
cycles_fn_try_build ()
{
  cycles_fn_find_traits "$[1]" || return 1
  cycles_fn_select_counter "$[1]"
  cycles_fn_generate_for_counter probes/user.c.in prefix=cycles header="$cycles_root/cycles.h.in" \
    >confdefs.cycles/test.$cycles_ext || AC_MSG_ERROR([cannot use the counter $cycles_display_name])
  cycles_fn_$[2] test confdefs.cycles/test.$cycles_ext $[3]
}

dnl cycles_fn_find_libs COUNTER compile|link: set cycles_libs to the libraries that COUNTER needs, or
dnl fail if it does not build.  A failure is not cached, since the user may fix it.
cycles_fn_find_libs ()
{
  cycles_fn_select_counter "$[1]"
  cycles_fn_get_cached ${cycles_key}_libs 'none -lrt -lpthread'
  cycles_libs=$cycles_value
  AS_IF([test -z "$cycles_libs"],
    [for cycles_libs in none -lrt -lpthread ''; do
      test "$cycles_libs" || return 1
      cycles_fn_try_build "$[1]" $[2] ${cycles_libs%none} && break
    done
    eval "cycles_cv_${cycles_key}_libs=\$cycles_libs"])
  cycles_libs=${cycles_libs%none}
}
])

# _CYCLES_BUILD_ERROR
# -------------------
# Fail with the compiler's diagnostics for the selected counter.
m4_define([_CYCLES_BUILD_ERROR],
[{ cycles_cause=`sed 20q confdefs.cycles/errors`
AC_MSG_FAILURE([$cycles_display_name cannot be used: does not build with this compiler:
$cycles_cause]); }])
