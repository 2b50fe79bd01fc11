AC_INIT([latency], [1.0])
AC_CONFIG_MACRO_DIR([m4])
AM_INIT_AUTOMAKE([foreign -Wall])
AC_PROG_CC
AC_SEARCH_LIBS([pthread_create], [pthread])

: "${with_counter=generic}" # the default for binaries that ship
CYCLES_CONFIG_HEADER
CYCLES_CLOCK_HEADER
CYCLES_PROFILE_HEADER

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
