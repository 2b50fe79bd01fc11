# _CYCLES_BAKE_BEGIN, _CYCLES_BAKE_WRITE, _CYCLES_BAKE_END
# --------------------------------------------------------
# configure writes files of fixed names in its working directory, and sets its own trap.  So from
# just before it opens its log, it runs in a subshell, in a temporary directory.  That is inside
# the output directory, so that a header can be renamed atomically.  ac_pwd stays the caller's
# directory.
m4_define([_CYCLES_BAKE_BEGIN],
[m4_divert_text([VERSION_END],
[as_me=cycles-bake
bake_output_argument=$bake_output_dir srcdir=$ac_pwd
_CYCLES_BAKE_ABSOLUTE([bake_output_dir])
_CYCLES_BAKE_ABSOLUTE([bake_cache])
_CYCLES_BAKE_ABSOLUTE([with_counter], [*/*])
bake_temp_dir=$bake_output_dir/.cycles-bake.$$
# Containers that share the directory may share a process ID too.
until bake_cause=`mkdir -p "$bake_output_dir" 2>&1 && mkdir "$bake_temp_dir" 2>&1`; do
  test -d "$bake_temp_dir" ||
    AS_ERROR([cannot write to the directory '$bake_output_argument': ${bake_cause@%:@@%:@*: }], [1])
  bake_temp_dir=$bake_temp_dir+
done
trap 'rm -rf "$bake_temp_dir"' 0
trap 'exit 1' 1 2 13 15
_CYCLES_BAKE_CHECK_SPACE

# The directory may be one in which another configure has run.
bake_log=$bake_output_dir/config.log
test ! -f "$bake_log" || grep '^It was created by cycles-bake' "$bake_log" >/dev/null ||
  bake_log=$bake_output_dir/cycles-bake.log
_CYCLES_BAKE_SITE
_CYCLES_BAKE_CACHE
(cd "$bake_temp_dir" || exit])dnl
m4_define([AC_MSG_FAILURE], [AC_MSG_ERROR(]m4_dquote($[]1[
There is more in $bake_log])[)])dnl
m4_define([_CYCLES_SCHEDULE_OUTPUT], m4_defn([_CYCLES_BAKE_STAGE]))])

# Nothing is written until every header is made.
m4_define([_CYCLES_BAKE_STAGE],
[m4_append([_CYCLES_BAKE_HEADERS], [$1], [ ])dnl
mv confdefs.cycles/header m4_bpatsubst([$1], [.*/]) || AC_MSG_ERROR([cannot make $1])])

m4_define([_CYCLES_BAKE_WRITE],
[mkdir -p "$bake_output_dir/cycles-compat" 2>/dev/null && test -w "$bake_output_dir/cycles-compat" ||
  AC_MSG_ERROR([cannot write to the directory '$bake_output_argument/cycles-compat'])
AS_IF([test "$bake_cache"],
  [AC_CACHE_SAVE
  { echo "$bake_cache_key"; sed 1d cache; } >new-cache
  cmp -s new-cache "$bake_cache" || mv -f new-cache "$bake_cache" ||
    AC_MSG_ERROR([cannot write $bake_cache])])
for bake_header in _CYCLES_BAKE_HEADERS; do
  _CYCLES_REPLACE([${bake_header@%:@*/}], [$bake_output_dir/$bake_header])
done])

m4_define([_CYCLES_BAKE_END],
[@:}@ || { mv -f "$bake_temp_dir/config.log" "$bake_log"; exit 1; }
rm -f "$bake_log"
m4_define([_AC_FINALIZE])dnl There is no config.status, so AC_OUTPUT is not missing.
])

# _CYCLES_BAKE_CHECK_SPACE
# ------------------------
# On a full file system, compilation fails with no room for its diagnostics, which would look like a
# fault of the compiler or of one counter.  So check the space first, by writing, which sees quotas.
m4_define([_CYCLES_BAKE_CHECK_SPACE],
[# bake_fn_check_space TEMPORARY_FILE KILOBYTES DESCRIPTION
bake_fn_check_space ()
{
  bake_cause=`dd if=/dev/zero of="$[1]" bs=$[2]k count=1 2>&1`
  bake_status=$?
  rm -f "$[1]"
  test $bake_status = 0 && return
  bake_cause=`AS_ECHO(["$bake_cause"]) | sed 's/.*: //; 1q'`
  AS_ERROR([cannot write $[2] kB of temporary files to $[3]: $bake_cause], [1])
}
bake_fn_check_space "$bake_temp_dir/space" 2048 "the directory '$bake_output_argument'"
bake_file=`mktemp "${TMPDIR:-/tmp}/cycles-bake.XXXXXX" 2>/dev/null` &&
  bake_fn_check_space "$bake_file" 512 "the compiler's TMPDIR, '${TMPDIR:-/tmp}'"])

# _CYCLES_BAKE_CHECK_NOEXEC
# -------------------------
# AC_PROG_CC takes a compiler whose program does not run for a cross compiler.  If no file can be
# executed here, that shows nothing, so assume a native build, and fail if the probe is needed.
m4_define([_CYCLES_BAKE_CHECK_NOEXEC],
[bake_is_noexec=
AS_IF([test "$cross_compiling" = yes && test "${host_alias:-$build_alias}" = "$build_alias"],
  [echo '@%:@!/bin/sh' >script
  chmod +x script && ./script 2>&AS_MESSAGE_LOG_FD || bake_is_noexec=yes cross_compiling=no])
m4_define([_CYCLES_BEFORE_PROBE],
[test -z "$bake_is_noexec" ||
  AC_MSG_ERROR([cannot execute the probe in '$bake_output_argument', whose file system may be mounted noexec.
Use another directory, or _CYCLES_OPTION([counter])=generic or portable, which measure nothing.])])])

# _CYCLES_BAKE_ABSOLUTE(VARIABLE, [PATTERN = ?*])
# -----------------------------------------------
m4_define([_CYCLES_BAKE_ABSOLUTE],
[AS_CASE([$$1], [[[\\/]]* | ?:[[\\/]]*], [], [m4_default([$2], [?*])], [$1=$ac_pwd/$$1])])

# _CYCLES_BAKE_SITE
# -----------------
# configure would split the name at spaces, and ignore a missing file.
m4_define([_CYCLES_BAKE_SITE],
[AS_IF([test "$CONFIG_SITE"],
  [{ if test -r "$CONFIG_SITE"; then cat <"$CONFIG_SITE"; else cat -- $CONFIG_SITE; fi; } \
    >"$bake_temp_dir/CONFIG_SITE" 2>/dev/null || AS_ERROR([cannot read the site file '$CONFIG_SITE'], [1])
  CONFIG_SITE=./CONFIG_SITE])])

# _CYCLES_BAKE_CACHE
# ------------------
# configure rejects a cache that was made with other flags, and keeps cached values that a new site
# file omits.  Here the cache's first line is a checksum of its inputs, which must match.
m4_define([_CYCLES_BAKE_CACHE],
[test "$bake_cache" != /dev/null || bake_cache=
AS_IF([test "$bake_cache"],
  [test -w "${bake_cache%/*}/" || AS_ERROR([cannot write $bake_cache], [1])
  bake_cache_key="@%:@ cycles-bake "`{
    for bake_argument in "$[@]"; do
      AS_CASE([$bake_argument], [--quiet | -q], [], [AS_ECHO(["$bake_argument"])])
    done
    AS_ECHO(["${CC-?}|${CFLAGS-?}|${CPPFLAGS-?}|${LDFLAGS-?}|${LIBS-?}|${SOURCE_DATE_EPOCH:+1}|$CONDA_BUILD"])
    uname -nm
    cat "$as_myself" ${CONFIG_SITE:+"$bake_temp_dir/CONFIG_SITE"}; } | cksum`
  cache_file=cache bake_argument=
  test ! -f "$bake_cache" || read bake_argument <"$bake_cache"
  AS_CASE([$bake_argument],
    ["$bake_cache_key"], [cp "$bake_cache" "$bake_temp_dir/cache"],
    ['@%:@ cycles-bake '*], [],
    [test ! -s "$bake_cache" && test ! -d "$bake_cache" ||
      AS_ERROR([$bake_cache is not a cache of cycles-bake: name another file], [1])])])])
