# _CYCLES_CHECKED_PATH(MACRO, PATH, DEFAULT)
# ------------------------------------------
# Expand to PATH or DEFAULT, quoted.  config.status splits a name at spaces and colons; the other
# rejected characters are special to it, the shell, make or #include.
m4_define([_CYCLES_CHECKED_PATH],
[m4_bmatch(m4_normalize([$2]), [[]\\ "#$&'()*:;<>?`{|}[]\|\`[-~]\|/\'],
  [m4_fatal([$1: cannot write to `$2': a path must not hold a space or a character that is
special to the shell, start with - or ~, or end in /])],
  [m4_default_nblank_quoted(m4_normalize([$2]), [$3])])])

# _CYCLES_RELATIVE
# ----------------
# Define the functions that find the path by which one header includes another.
AC_DEFUN([_CYCLES_RELATIVE],
[dnl cycles_fn_make_absolute FILE: set cycles_path to its absolute path, without . or .. components.
cycles_fn_make_absolute ()
{
  cycles_rest=$[1]/ cycles_path=
  AS_CASE([$[1]], [/*], [], [cycles_rest=$cycles_cwd/$cycles_rest])
  while test "$cycles_rest"; do
    AS_CASE([${cycles_rest%%/*}],
      [. | ''], [],
      [..], [cycles_path=${cycles_path%/*}],
      [cycles_path=$cycles_path/${cycles_rest%%/*}])
    cycles_rest=${cycles_rest@%:@*/}
  done
}

dnl cycles_fn_make_relative FROM TO: set cycles_path to the path of the file TO, from the file FROM.
cycles_fn_make_relative ()
{
  cycles_cwd=`pwd -P`
  cycles_fn_make_absolute "$[1]"
  cycles_from=${cycles_path%/*} cycles_parents=
  cycles_fn_make_absolute "$[2]"
  until AS_CASE([$cycles_path], ["$cycles_from"/*], [:], [false]); do
    cycles_from=${cycles_from%/*} cycles_parents=../$cycles_parents
  done
  cycles_path=$cycles_parents${cycles_path@%:@"$cycles_from"/}
}])
