# _CYCLES_VALUE_ERROR(NAME, VALUE)
# --------------------------------
m4_define([_CYCLES_VALUE_ERROR],
[AC_MSG_ERROR([the cache value $1 is invalid: '$2'.
Correct it, or remove the cache or site file that sets it.])])

# _CYCLES_CACHE
# -------------
# Define the function that reads cache variables.  A site file may have passed through a serial
# line or an editor, so each value is trimmed and validated.
AC_DEFUN([_CYCLES_CACHE],
[dnl cycles_fn_get_cached NAME TYPE: set cycles_value to cycles_cv_NAME; to nothing if that is unset.
dnl TYPE is text, words, ticks, hz, or a list of the words allowed.
cycles_fn_get_cached ()
{
  cycles_value=
  eval "test \"\${cycles_cv_$[1]+set}\"" || return 0
  eval "cycles_value=\$cycles_cv_$[1]"
  while :; do
    AS_CASE([$cycles_value],
      [[[[:space:]]]*], [cycles_value=${cycles_value@%:@?}],
      [*[[[:space:]]]], [cycles_value=${cycles_value%?}],
      [break])
  done
  AS_CASE([$[2]:$cycles_value],
    [words:*[[!a-z0-9_=\ ]]*], [],
    [text:* | words:* | ticks:0 | hz:1000000000000], [return 0],
    [*: | *:0* | *:*' '* | hz:?????????????* | ticks:?????????????*], [],
    [hz:*[[!0-9]]* | ticks:*[[!0-9]]*], [],
    [hz:* | ticks:*], [return 0],
    [AS_CASE([" $[2] "], [*" $cycles_value "*], [return 0])])
  _CYCLES_VALUE_ERROR([cycles_cv_$[1]], [$cycles_value])
}
])

# _CYCLES_CHECK_SITE_FILES
# ------------------------
# Fail if a site file is truncated.  The numbered variables are those of Autoconf 2.69.
m4_define([_CYCLES_CHECK_SITE_FILES],
[for cycles_site in $ac_site_files "$ac_site_file1" "$ac_site_file2"; do
  test -f "$cycles_site" || continue
  LC_ALL=C ${AWK:-awk} -f "$cycles_root/build-aux/site.awk" <"$cycles_site" ||
    AC_MSG_ERROR([the site file $cycles_site is incomplete: it ends before cycles_cv_auto.
Copy it again, or make a new one on the target, with: cycles-info --site])
done])

# _CYCLES_START_FINGERPRINT
# -------------------------
# Compute a checksum of the compiler's predefined macros and the CPU's model, in the background.
m4_define([_CYCLES_START_FINGERPRINT],
[AS_IF([test "$cache_file" != /dev/null],
  [echo >conftest.$cycles_ext
  { eval "$cycles_compiler $CPPFLAGS -dM -E conftest.$cycles_ext"
    sed -n '/^vendor/p; /^[[Mm]]odel/p; /^stepping/p; /^machine/p; /^uarch/p; /^cpu[[[:space:]]]*:/p
      /^cpu family/p; /^cpu model/p; /^CPU implementer/p; /^CPU part/p; 30q' /proc/cpuinfo ||
      sysctl -n machdep.cpu.brand_string || sysctl -n hw.model; } 2>/dev/null | cksum >conftest.cksum &
  cycles_fingerprint_pid=$!])])

# _CYCLES_DROP_STALE_CACHE
# ------------------------
# Record that checksum as cycles_cv_fingerprint.  If the cache has another, unset its values, but not
# those that a site file or the environment gives.  A cache without a fingerprint is from an earlier
# release, and is kept.
m4_define([_CYCLES_DROP_STALE_CACHE],
[AS_IF([test "$cache_file" != /dev/null],
  [wait $cycles_fingerprint_pid
  read cycles_fingerprint cycles_value <conftest.cksum
  cycles_fn_get_cached fingerprint text
  AS_IF([test -f "$cache_file" && test "${cycles_value:-$cycles_fingerprint}" != "$cycles_fingerprint"],
    [AC_MSG_NOTICE([the compiler or the CPU has changed, so the cached cycle counter is discarded])
    cycles_fn_unpack_files
    cycles_given=`env; cat $ac_site_files "$ac_site_file1" "$ac_site_file2" 2>/dev/null`
    for cycles_name in `sed -n 's/^\(cycles_cv_[[a-z0-9_]]*\)=.*/\1/p' "$cache_file"`; do
      AS_CASE([$cycles_given], [*$cycles_name=*], [], [AS_UNSET([$cycles_name])])
    done])
  cycles_cv_fingerprint=$cycles_fingerprint])])
