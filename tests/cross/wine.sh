#!/bin/sh
# Windows, under Wine.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

start_wine

configure_package windows qpc
check_dialects
check_include_order windows.h -DWIN32_LEAN_AND_MEAN
assert_program_passes "$suite"
assert_program_passes "$cross/clock.c"
build_info -O1
assert_succeeds run_emulated ./cycles-info
assert_match out 'Header: qpc'
assert_match out 'It is valid on this machine'
site=$work/windows.site
run_emulated ./cycles-info --site >"$site"
assert_match "$site" "qpc_works='yes'"

# The site file's lines end as Windows ends them.
configure_package windows x86-tsc CONFIG_SITE="$site"
rate_hz=$(get_site_value x86_tsc_hz "$site")
assert_macro CYCLES_TICKS_PER_SECOND "$rate_hz"
inspect_counter
assert_program_passes "$suite"
assert_program_passes "$cross/mock/thread-cycles.c"
build_info -O1
assert_succeeds run_emulated ./cycles-info --check
