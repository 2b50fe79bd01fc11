# _CYCLES_COMPILER
# ----------------
# Define the functions that run the caller's compiler: the C compiler, unless the project has only
# called AC_PROG_CXX; the probe is valid C++ too.  They bypass Autoconf's checks, which cannot run
# in parallel, add confdefs.h, and depend on the current language and flags.
AC_DEFUN([_CYCLES_COMPILER],
[m4_if(_CYCLES_LANGUAGE, [C],
  [cycles_compiler="$CC $CFLAGS" cycles_gnu=${GCC%no} cycles_ext=c],
  [cycles_compiler="$CXX $CXXFLAGS" cycles_gnu=${GXX%no} cycles_ext=cpp])

dnl The caller's -Werror, -flto and sanitizers are not meant for the probe.
cycles_extra_flags=${cycles_gnu:+-w -g0} cycles_job=
AS_CASE(["$cycles_compiler $CPPFLAGS $LDFLAGS"], [*-flto*], [cycles_extra_flags="$cycles_extra_flags -fno-lto"])
AS_CASE(["$cycles_compiler $CPPFLAGS $LDFLAGS"],
  [*-fsanitize*], [cycles_extra_flags="$cycles_extra_flags -fno-sanitize=all"])

cycles_includes='-I"$cycles_root/probes" -I"$cycles_root/include" -I"$cycles_root"'

dnl cycles_fn_run_compiler ARGUMENTS: ARGUMENTS is shell text, like the caller's flags.  On failure,
dnl the diagnostics are logged, and left in the file `errors'.
cycles_fn_run_compiler ()
{
  cycles_command="$cycles_compiler $[1] $CPPFLAGS $cycles_extra_flags"
  AS_ECHO(["$as_me: $cycles_command"]) >&AS_MESSAGE_LOG_FD
  (eval "$cycles_command") 2>confdefs.cycles/errors$cycles_job && return
  cat confdefs.cycles/errors$cycles_job >&AS_MESSAGE_LOG_FD
  return 1
}

dnl cycles_fn_compile NAME ARGUMENT..., cycles_fn_link NAME ARGUMENT...: build the object or the
dnl program NAME in the temporary directory.
cycles_fn_compile ()
{
  cycles_output=confdefs.cycles/$[1].$ac_objext
  shift
  cycles_fn_run_compiler "-c -o $cycles_output $[*]" >&AS_MESSAGE_LOG_FD
}

cycles_fn_link ()
{
  cycles_output=confdefs.cycles/$[1]$ac_exeext
  shift
  cycles_fn_run_compiler "$LDFLAGS -o $cycles_output $[*] $LIBS" >&AS_MESSAGE_LOG_FD
}
])
