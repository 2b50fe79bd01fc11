# _CYCLES_BAKE_COMPILER
# ---------------------
# AC_PROG_CC, for a caller whose compiler and flags are as in a makefile: shell text, with paths
# that start from the caller's directory.
m4_define([_CYCLES_BAKE_COMPILER],
[# bake_fn_run_as_caller COMMAND...: run it in that directory, on configure's files in this one.
bake_fn_run_as_caller ()
(
  for bake_argument; do
    shift
    AS_CASE([$bake_argument],
      [conftest* | confdefs* | a.out], [bake_argument=$bake_temp_dir/$bake_argument],
      [-Iconfdefs*], [bake_argument=-I$bake_temp_dir/${bake_argument@%:@-I}])
    set -- "$[@]" "$bake_argument"
  done
  AS_CASE([" $[*] "], [*' -MD '* | *' -MMD '*], [set -- "$[@]" -MF "$bake_temp_dir/conftest.d"])
  cd "$ac_pwd" && exec "$[@]"
)

# bake_fn_run_compiler ARGUMENT...: for Autoconf's own checks, which leave the output's name to the compiler.
bake_fn_run_compiler ()
{
  AS_CASE([" $[*] "],
    [*' -o '*], [],
    [' -c '*], [set -- -o conftest.o "$[@]"],
    [*' conftest.c '*], [set -- -o a.out "$[@]"])
  AS_CASE([" $[*] "],
    [*' -c '*], [eval "bake_fn_run_as_caller $CC $CFLAGS $CPPFLAGS -w $[*]"],
    [eval "bake_fn_run_as_caller $CC $CFLAGS $CPPFLAGS -w $LDFLAGS $[*] $LIBS"])
}

# bake_fn_try_build STATEMENT OPTION...: succeed if it builds.  The diagnostics are in `errors'.
bake_fn_try_build ()
{
  AS_ECHO(["int main(void) { $[1]; return 0; }"]) >conftest.c
  shift
  (bake_fn_run_compiler "$[@]" conftest.c) >errors 2>&1 && return
  cat errors >&AS_MESSAGE_LOG_FD
  return 1
}

# bake_fn_compiler_error PROBLEM ADVICE
bake_fn_compiler_error ()
{
  bake_cause=`sed 10q errors`
  AC_MSG_FAILURE([the compiler $CC $[1] with these flags${bake_cause:+:
}$bake_cause$[2]])
}
m4_append([AC_LANG(C)],
[ac_compile='bake_fn_run_compiler -c conftest.c >&AS_MESSAGE_LOG_FD'
ac_link='bake_fn_run_compiler -o conftest$ac_exeext conftest.c >&AS_MESSAGE_LOG_FD'
])dnl

# A compiler's bare path may hold spaces.
AS_IF([test -f "$CC" || test -f "$ac_pwd/$CC"],
  [CC=\'`AS_ECHO(["$CC"]) | sed "s/'/'\\\\\\\\''/g"`\'])
AC_CHECK_TOOLS([CC], [gcc cc clang])
test "$CC" || AC_MSG_ERROR([no C compiler was found: name one with CC=])

AC_CACHE_CHECK([whether $CC has GNU inline assembly], [cycles_cv_gnu_assembly],
  [AS_IF([bake_fn_try_build '__asm__ __volatile__("" : : : "memory")' -c], [],
    [bake_fn_try_build '' -c],
    [AC_MSG_ERROR([the compiler $CC has no GNU inline assembly, which every counter needs.
Use gcc or clang; on Windows, MinGW or clang.])])
  test -f conftest.o || bake_fn_compiler_error 'does not work'
  cycles_cv_gnu_assembly=yes])

# A makefile rarely knows its host: a compiler whose programs do not run here is a cross compiler.
AS_IF([test "${host_alias:-$build_alias}" = "$build_alias"], [cross_compiling=maybe], [cross_compiling=yes])
# The probe chooses its own -O and -g, and names its object files, so there is no default to find.
: "${CFLAGS=}" "${ac_cv_prog_cc_g=yes}" "${ac_cv_objext=o}"
m4_define([_AC_COMPILER_EXEEXT], m4_defn([_CYCLES_BAKE_CHECK_LINK]))dnl
AC_PROG_CC
_CYCLES_BAKE_CHECK_NOEXEC
AS_CASE([$ac_no_link:$host_alias:${with_counter-auto}], [yes::auto | yes::core | yes::portable],
  [bake_fn_try_build '' || bake_fn_compiler_error 'cannot link a program' "
For bare metal, name a counter with _CYCLES_OPTION([counter])."])
CC="bake_fn_run_as_caller $CC"
])

# _CYCLES_BAKE_CHECK_LINK
# -----------------------
# Set ac_no_link, ac_exeext and cross_compiling from one link, where AC_PROG_CC would make four.
m4_define([_CYCLES_BAKE_CHECK_LINK],
[AC_MSG_CHECKING([whether we are cross compiling])
AS_IF([bake_fn_try_build '' -o conftest], [ac_no_link=no], [ac_no_link=yes cross_compiling=yes])
AS_IF([test -f conftest.exe], [ac_exeext=.exe], [ac_exeext=])
AS_IF([test "$cross_compiling" = yes], [],
  [{ ./conftest$ac_exeext; } >&AS_MESSAGE_LOG_FD 2>&1], [cross_compiling=no], [cross_compiling=yes])
AC_MSG_RESULT([$cross_compiling])
])
