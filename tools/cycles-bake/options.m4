# _CYCLES_BAKE_OPTIONS
# --------------------
# Take the script's own options, before configure reads the rest.  Those of configure's that mean
# nothing here are rejected.  Set bake_output_dir, bake_symbol_prefix, bake_cache and
# bake_print_libs.
m4_define([_CYCLES_BAKE_OPTIONS],
[m4_divert_text([DEFAULTS],
[bake_fn_usage_error ()
{
  AS_ECHO(["$as_me: error: $[1].  Try: $as_me --help"]) >&2
  exit 2
}

bake_option_names=--with-counter,--with-counter-hz,--with-cpu-hz,CONFIG_SITE
bake_output_dir= bake_symbol_prefix=cycles bake_cache= bake_print_libs= bake_option=
for bake_argument; do
  shift
  bake_argument=$bake_option$bake_argument bake_option=
  AS_CASE([$bake_argument],
    [--output | --symbol-prefix | --cache-file | --option-names | --host | --build | --with-counter | --with-*-hz],
    [bake_option=$bake_argument=],
    [--output=*], [bake_output_dir=${bake_argument@%:@*=}],
    [--symbol-prefix=*], [bake_symbol_prefix=${bake_argument@%:@*=}],
    [--cache-file=*], [bake_cache=${bake_argument@%:@*=}],
    [--option-names=*], [bake_option_names=${bake_argument@%:@*=}],
    [--libs], [bake_print_libs=yes; set -- "$[@]" --quiet],
    [--help | -h], [_CYCLES_BAKE_HELP; exit],
    [--version | -V], [echo 'cycles-bake _CYCLES_VERSION'; exit],
    [--with-?* | --without-?* | --host=* | --build=* | --quiet | -q | [[A-Za-z_]]*=*],
    [set -- "$[@]" "$bake_argument"],
    [bake_fn_usage_error "there is no option '$bake_argument'"])
done
test -z "$bake_option" || bake_fn_usage_error "${bake_option%=} needs a value"
test "$bake_output_dir" || bake_fn_usage_error "name a directory for the headers with --output=DIR"
AS_CASE([$bake_symbol_prefix], ['' | [[0-9]]* | *[[!_$as_cr_alnum]]*],
  [bake_fn_usage_error "the prefix '$bake_symbol_prefix' is not a C identifier"])
AS_CASE([$bake_output_dir], [-*], [bake_output_dir=./$bake_output_dir])
AS_CASE([,$bake_option_names,], [*,,* | *,*,*,*,*,*,*], [false], [,*,*,*,*,], [:], [false]) ||
  bake_fn_usage_error "--option-names needs four names, separated by commas, not '$bake_option_names'"
for bake_option in counter counter_hz cpu_hz site; do
  eval "bake_${bake_option}_option=\${bake_option_names%%,*}"
  bake_option_names=${bake_option_names@%:@*,}
done
enable_option_checking=no])dnl
m4_define([_CYCLES_OPTION], m4_defn([_CYCLES_BAKE_OPTION]))dnl
m4_divert_text([PARSE_ARGS],
[test -z "$ac_unrecognized_opts" || bake_fn_usage_error "there is no option '$ac_unrecognized_opts'"])])

m4_define([_CYCLES_BAKE_OPTION], [${bake_[]m4_translit([$1], [-], [_])_option}])

m4_define([_CYCLES_BAKE_HELP],
[cat <<\CYCLES_EOF
Usage: cycles-bake --output=DIR [[OPTION...]] [[VARIABLE=VALUE...]]

Chooses a cycle counter, and writes these headers to DIR:
m4_text_wrap([cycles.h ]_CYCLES_OPTIONAL_NAMES
  m4_map_args_w(_CYCLES_COMPAT_NAMES, [cycles-compat/], [], [ ]), [  ])

  --with-counter=COUNTER  auto (the default), core, generic, portable, a name
                          such as x86-tsc, or the path of your counter file
  --with-counter-hz=RATE  the counter's rate, such as 24MHz
  --without-counter-hz    generate no rate, and no other measured value
  --with-cpu-hz=RATE      the core's clock, such as 2.4GHz
  --without-cpu-hz        generate no core clock
  --host=TRIPLET          build for another machine, and so measure nothing
  --symbol-prefix=ID      put ID in place of "cycles" in every identifier
  --cache-file=FILE       measure again only if the options, the compiler or
                          the CPU change
  --option-names=A,B,C,D  in messages, use these names for --with-counter,
                          --with-counter-hz, --with-cpu-hz and CONFIG_SITE
  --libs                  print only the libraries that the counter needs
  --quiet                 print only warnings and errors
  --help, --version

CC, CFLAGS, CPPFLAGS, LDFLAGS and LIBS are as in a makefile.
CONFIG_SITE names what `cycles-info --site' printed on the target.
CYCLES_EOF
:])
