# _CYCLES_SOURCES
# ---------------
# Create the temporary directory confdefs.cycles, which configure removes as it exits, and set
# cycles_root to the directory that contains probes/ and the templates.  cycles.m4 unpacks them;
# this package's own configure reads them from its sources.
AC_DEFUN([_CYCLES_SOURCES],
[m4_ifdef([_CYCLES_VERSION],
[cycles_version=_CYCLES_VERSION cycles_root=confdefs.cycles
dnl A cached cycles_cv_target names the only counters that are needed so far.
cycles_unpacked_counters=$cycles_cv_target
cycles_fn_unpack_common ()
{
_CYCLES_UNPACK([common])
}
cycles_fn_unpack_common
m4_wrap([_CYCLES_DEFINE_UNPACK_FILES])],
[cycles_version=$PACKAGE_VERSION cycles_root=$srcdir
cycles_fn_unpack_files () { :; }
mkdir -p confdefs.cycles || AC_MSG_ERROR([cannot create confdefs.cycles])])
])

# _CYCLES_REQUIRE_TEMPLATE(HEADER)
# --------------------------------
# Add the files that HEADER of the manifest needs to configure, and unpack them.
m4_define([_CYCLES_REQUIRE_TEMPLATE],
[m4_ifdef([_CYCLES_VERSION],
[m4_append_uniq_w([_CYCLES_FILES(deferred)], m4_defn([_CYCLES_FILES($1)]))dnl
m4_append_uniq_w([_CYCLES_DIRECTORIES(deferred)], m4_defn([_CYCLES_DIRECTORIES($1)]))dnl
cycles_fn_unpack_files])])

# _CYCLES_DEFINE_UNPACK_FILES
# ---------------------------
# Define the function that unpacks the probe and the optional headers, which a cached configure may
# not need.  This runs at the end of the input, when all those headers are known.
m4_define([_CYCLES_DEFINE_UNPACK_FILES],
[m4_divert_text([INIT_PREPARE],
[cycles_fn_unpack_files ()
{
AS_IF([test "$cycles_unpacked_counters"], [cycles_unpacked_counters=; cycles_fn_unpack_common])
_CYCLES_UNPACK([deferred])
cycles_fn_unpack_files () { :; }
}])])

# _CYCLES_UNPACK(LIST)
# --------------------
# Write the files of LIST under confdefs.cycles, from the definitions that build-aux/embed.awk made.
m4_define([_CYCLES_UNPACK],
[mkdir -p m4_defn([_CYCLES_DIRECTORIES($1)]) &&
  ${AWK:-awk} '/^@file / { close(file); file = "confdefs.cycles/" $[2]
      is_skipped = names && gsub(/^probes\/counters\/|\.h$/, "", $[2]) == 2 && !index(" " names " ", " " $[2] " ")
      next }
    !is_skipped { gsub(/\t/, "    "); print > file }' names="$cycles_unpacked_counters" - <<\CYCLES_EOF ||
m4_foreach_w([_CYCLES_FILE], m4_defn([_CYCLES_FILES($1)]),
  [m4_defn([_CYCLES_TEXT(]m4_defn([_CYCLES_FILE])[)])])dnl
CYCLES_EOF
  AC_MSG_ERROR([cannot unpack into confdefs.cycles])])
