# CYCLES_CONFIG_HEADER([PATH = cycles.h], [PREFIX = cycles])
# ----------------------------------------------------------
# Choose a cycle counter, and have config.status write it to the header PATH, with PREFIX in place
# of "cycles" in every identifier.  Set and substitute CYCLES_COUNTER, its name, and CYCLES_LIBS,
# the libraries that it needs.  Further calls write the same counter to further headers.
AC_DEFUN([CYCLES_CONFIG_HEADER],
[m4_bmatch(m4_normalize([$2]), [\`\([A-Za-z_][A-Za-z0-9_]*\)?\'], [],
  [m4_fatal([$0: the prefix `$2' is not a C identifier])])dnl
_CYCLES_CONFIG_HEADER(_CYCLES_CHECKED_PATH([$0], [$1], [cycles.h]),
  m4_default_nblank_quoted(m4_normalize([$2]), [cycles]))])

# CYCLES_COMPAT_HEADERS([DIR = cycles-compat])
# --------------------------------------------
# Also write the compatibility headers into DIR, with the prefix of the CYCLES_CONFIG_HEADER before
# this call.  The prefix renames only their private names.
AC_DEFUN([CYCLES_COMPAT_HEADERS],
[m4_pushdef([_CYCLES_DIR], m4_dquote(_CYCLES_CHECKED_PATH([$0], m4_bpatsubst([[$1]], [\([^/ ]\)/+\(.\)\'], [\1\2]),
  [cycles-compat])))dnl
_CYCLES_PREPARE_DEPENDENT([$0], _CYCLES_DIR[/cycle.h])
m4_foreach_w([_CYCLES_NAME], _CYCLES_COMPAT_NAMES,
[_CYCLES_REQUIRE_TEMPLATE([compat/]m4_defn([_CYCLES_NAME]))
_CYCLES_OUTPUT(_CYCLES_DIR/m4_defn([_CYCLES_NAME]),
  [cycles_fn_generate include/compat/]m4_defn([_CYCLES_NAME])[.in prefix=]m4_dquote(m4_defn([_CYCLES_PREFIX]))[ \
    header_path="$cycles_path" header_name="${cycles_path@%:@@%:@*/}"])
])dnl
m4_popdef([_CYCLES_DIR])dnl
])

# _CYCLES_CONFIG_HEADER(PATH, PREFIX)
# -----------------------------------
# PREFIX may be a shell variable's value.
m4_define([_CYCLES_CONFIG_HEADER],
[_CYCLES_CHOOSE_ONCE
m4_define([_CYCLES_PATH], [$1])m4_define([_CYCLES_PREFIX], [$2])dnl
_CYCLES_OUTPUT([$1], [cycles_fn_generate_header [$2]])dnl
])

# _CYCLES_OPTIONAL_HEADER(MACRO, PATH, DEFAULT)
# ---------------------------------------------
# Write the header whose template is include/DEFAULT.in.  cycles.m4 defines a public macro that calls
# this for each header of _CYCLES_MANIFEST.
m4_define([_CYCLES_OPTIONAL_HEADER],
[_CYCLES_PREPARE_DEPENDENT([$1], _CYCLES_CHECKED_PATH($@))
_CYCLES_REQUIRE_TEMPLATE([$3])
_CYCLES_OUTPUT(_CYCLES_CHECKED_PATH($@),
  [cycles_fn_generate_header ]m4_dquote(m4_defn([_CYCLES_PREFIX]))[ include/$3.in header_path="$cycles_path"])dnl
])

# _CYCLES_PREPARE_DEPENDENT(MACRO, PATH)
# --------------------------------------
# Prepare for a header at PATH that includes the counter's: set cycles_path to the relative path.
m4_define([_CYCLES_PREPARE_DEPENDENT],
[m4_ifndef([_CYCLES_PATH], [m4_fatal([$1 must follow CYCLES_CONFIG_HEADER])])dnl
_CYCLES_CHOOSE_ONCE
cycles_fn_make_relative "[$2]" "m4_defn([_CYCLES_PATH])"])

# _CYCLES_CHOOSE_ONCE
# -------------------
# Choose the counter, unless that has been done.  The steps are the macros of the other files, each
# of which uses the functions of those before it.  They form one shell function, defined before the
# caller's code, so that it runs where a call is reached, with the flags at that point.
m4_define([_CYCLES_CHOOSE_ONCE],
[m4_ifndef([_CYCLES_LANGUAGE],
[m4_define([_CYCLES_LANGUAGE],
  AC_PROVIDE_IFELSE([AC_PROG_CC], [C], [AC_PROVIDE_IFELSE([AC_PROG_CXX], [C++], [C])]))dnl
m4_if(_CYCLES_LANGUAGE, [C], [AC_PROVIDE_IFELSE([AC_PROG_CC], [], [AC_REQUIRE([AC_PROG_CC])])])dnl
m4_divert_text([INIT_PREPARE],
[cycles_chosen=
_CYCLES_RELATIVE
cycles_fn_choose_counter ()
{
_CYCLES_COMPILER
_CYCLES_START_FINGERPRINT
_CYCLES_SOURCES
_CYCLES_CACHE
_CYCLES_DROP_STALE_CACHE
_CYCLES_TARGET
_CYCLES_OPTIONS
_CYCLES_BUILD
_CYCLES_PROBE
_CYCLES_TABLE
_CYCLES_CHOOSE
cycles_chosen=yes
}])])dnl
test "$cycles_chosen" || cycles_fn_choose_counter])
