# _CYCLES_OPTIONS
# ---------------
# Read the options into:
#   cycles_request       auto, core, generic, portable, or a counter's name; for a user-defined counter, its key
#   cycles_file          that file, or nothing; cycles_file_name and cycles_file_key go with it
#   cycles_given_hz      a whole number, or nothing
#   cycles_no_hz         "yes" under --without-counter-hz, or for a generic counter
#   cycles_given_cpu_hz  a whole number, or nothing
AC_DEFUN([_CYCLES_OPTIONS],
[AC_ARG_WITH([counter], [AS_HELP_STRING([--with-counter=COUNTER],
  [the cycle counter: auto (the default), core, generic, portable, a name such as x86-tsc,
   or the path of your own counter file])])dnl
AC_ARG_WITH([counter-hz], [AS_HELP_STRING([--with-counter-hz=RATE],
  [the counter's rate, such as 24MHz, instead of measuring it])
AS_HELP_STRING([--without-counter-hz], [generate no rate, and nothing else that is measured])])dnl
AC_ARG_WITH([cpu-hz], [AS_HELP_STRING([--with-cpu-hz=RATE],
  [the core's clock, such as 2.4GHz, instead of measuring it])
AS_HELP_STRING([--without-cpu-hz], [generate no core clock])])dnl

dnl cycles_fn_parse_rate ORIGIN TEXT: set cycles_rate to the whole number of hertz that TEXT denotes.
cycles_fn_parse_rate ()
{
  cycles_rate=`${AWK:-awk} -f "$cycles_root/build-aux/rate.awk" -- "$[2]"` ||
    AC_MSG_ERROR([$[1]: '$[2]' $cycles_rate.
_CYCLES_RATE_ADVICE])
}

cycles_choices="auto, core, generic, portable, the path of a counter file (with a /), or one of: $cycles_counters"
cycles_request=${with_counter-auto}
cycles_file= cycles_file_name= cycles_file_key=
AS_CASE([$cycles_request],
  [auto | core | generic | portable], [],
  [*/*], [_CYCLES_USER_FILE],
  [cycles_request=`printf '%s\n' "$cycles_request" | sed 's/^[[[:space:]]]*//; s/[[[:space:]]]*$//' |
     tr "$as_cr_LETTERS" "$as_cr_letters"`
   _CYCLES_CHECK_NAME])

cycles_given_hz= cycles_no_hz= cycles_given_cpu_hz=
AS_CASE([${with_counter_hz+set}:$with_counter_hz],
  [set:no], [cycles_no_hz=yes],
  [set:*], [cycles_fn_parse_rate "_CYCLES_OPTION([counter-hz])" "$with_counter_hz"; cycles_given_hz=$cycles_rate])
AS_IF([test "${with_cpu_hz-no}" != no],
  [cycles_fn_parse_rate "_CYCLES_OPTION([cpu-hz])" "$with_cpu_hz"; cycles_given_cpu_hz=$cycles_rate])
AS_CASE([$cycles_request:$cycles_generic],
  [generic:], [cycles_request=portable],
  [generic:*], [cycles_no_hz=yes])
])

# _CYCLES_OPTION(counter | counter-hz | cpu-hz | site)
# ----------------------------------------------------
# Expand to that option's name, for a message.  cycles-bake redefines this.
m4_define([_CYCLES_OPTION], [m4_if([$1], [site], [CONFIG_SITE], [--with-$1])])

m4_define([_CYCLES_RATE_ADVICE],
[Give a whole number of hertz, such as 24000000 or 24e6 or 24MHz or 2.4GHz.])

# _CYCLES_CHECK_NAME
# ------------------
# Fail unless cycles_request is a keyword, or names a counter of this target.
m4_define([_CYCLES_CHECK_NAME],
[cycles_cause="there is no counter called '$cycles_request'"
AS_CASE([$cycles_request],
  [*.h], [cycles_cause="$cycles_cause; a counter file needs a /, as in ./$with_counter"],
  ['' | yes | no], [cycles_cause="_CYCLES_OPTION([counter]) needs a value, and cannot be turned off"],
  [AS_CASE([" auto core generic portable $cycles_counters "], [*" $cycles_request "*], [], [cycles_fn_unpack_files])
  AS_IF([test -f "$cycles_root/probes/counters/$cycles_request.h"],
     [cycles_cause=`sed -n 's/^#error "\(.*\)"$/\1/p' "$cycles_root/probes/counters/$cycles_request.h"`
     cycles_cause="$cycles_cause, which is not what this compiler builds for ($cycles_architecture)"])])
for cycles_name in auto core generic portable $cycles_counters; do
  test "$cycles_name" = "$cycles_request" && cycles_cause=
done
AS_IF([test "$cycles_cause"], [AC_MSG_ERROR([$cycles_cause.
The choices are $cycles_choices])])])

# _CYCLES_USER_FILE
# -----------------
# The key contains the file's checksum, so that an edit invalidates its cache variables.  The name
# goes into C, makefiles and pkg-config files, so it keeps only characters that are safe in all.
m4_define([_CYCLES_USER_FILE],
[AS_IF([test -f "$cycles_request"], [cycles_file=$cycles_request],
       [test -f "$srcdir/$cycles_request"], [cycles_file=$srcdir/$cycles_request])
AS_IF([test -r "$cycles_file"], [],
  [AC_MSG_ERROR([cannot read the counter file '$cycles_request' from $ac_pwd])])
cycles_file_name=`printf '%s\n' "${cycles_file##*/}" |
  sed "s/\\.h\$//; s/[[^$as_cr_alnum._+-]]/_/g; s/^\$/_/; 1q"`
cycles_file_key=file`tr -d '\015' <"$cycles_file" | cksum | sed 's/[[^0-9]].*//'`
AS_IF([test "$cycles_file_key" = file],
  [AC_MSG_ERROR([cannot take the checksum of '$cycles_request': that needs cksum])])
cycles_fn_unpack_files
cycles_request=$cycles_file_key
cycles_counters="$cycles_counters $cycles_file_key"])
