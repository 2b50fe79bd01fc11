# _CYCLES_OUTPUT(PATH, COMMAND)
# -----------------------------
# Run COMMAND now, and have what it printed written to PATH.
AC_DEFUN([_CYCLES_OUTPUT],
[cycles_cause=`{ $2 >confdefs.cycles/header; } 2>&1` ||
  AC_MSG_ERROR([cannot make [$1]: $cycles_cause])
_CYCLES_SCHEDULE_OUTPUT([$1])])

# _CYCLES_SCHEDULE_OUTPUT(PATH)
# -----------------------------
# Have config.status write confdefs.cycles/header to PATH.  The text is stored in config.status,
# which therefore needs no sources.  Until then it stays in a file, since configure scans every shell
# variable several times.  The file is missing if this call is not reached.
m4_define([_CYCLES_SCHEDULE_OUTPUT],
[m4_pushdef([_CYCLES_TEXT], [cycles_text_]_CYCLES_COUNT)dnl
m4_define([_CYCLES_COUNT], m4_incr(_CYCLES_COUNT))dnl
sed "s/'/'\\\\''/g" confdefs.cycles/header >confdefs.cycles/_CYCLES_TEXT ||
  AC_MSG_ERROR([cannot make [$1]])
AC_CONFIG_COMMANDS([$1],
  [cycles_new=${ac_tmp-$tmp}/cycles.h
  test "$]_CYCLES_TEXT[" && printf '%s\n' "$]_CYCLES_TEXT[" >"$cycles_new" ||
    AC_MSG_ERROR([cannot write $ac_file])
  _CYCLES_REPLACE([$cycles_new], [$ac_file])],
  _CYCLES_TEXT[='`cat confdefs.cycles/]_CYCLES_TEXT[ 2>/dev/null`'])dnl
m4_popdef([_CYCLES_TEXT])dnl
])
m4_define([_CYCLES_COUNT], [0])

# _CYCLES_REPLACE(NEW, FILE)
# --------------------------
# Replace FILE atomically, and only if it differs.
m4_define([_CYCLES_REPLACE],
[if cmp -s "$1" "$2"; then
    AC_MSG_NOTICE([$2 is unchanged])
  else
    test ! -d "$2" && mv -f "$1" "$2" || AC_MSG_ERROR([cannot write $2])
  fi])
