# For a subproject or a wrap: runs cycles-bake with the project's compiler and flags, and gives the
# dependencies cycles and cycles-compat. To install cycles, use ./configure.
project('cycles', license: '0BSD', meson_version: '>=0.58', version: run_command('sed', '-n',
  's/^AC_INIT(.cycles., .\\([0-9.]*\\).*/\\1/p', files('configure.ac'), check: true).stdout().strip())

# A cross file for C++ alone names no C compiler, and C++ will do.
language = add_languages('c', native: false, required: false) ? 'c' : 'cpp'
add_languages(language, native: false)
options = ['--symbol-prefix=' + get_option('symbol_prefix'), 'CPPFLAGS=', 'LIBS=',
  '--option-names=cycles:counter,cycles:counter_hz,cycles:cpu_hz,cycles:site']
foreach variable, words : {'CC': meson.get_compiler(language).cmd_array(),
    'CFLAGS': get_option(language + '_args'), 'LDFLAGS': get_option(language + '_link_args')}
  text = variable + '='
  foreach word : words
    text += ' \'' + word.replace('\'', '\'\\\'\'') + '\''
  endforeach
  options += text
endforeach
if meson.is_cross_build()
  options += '--host=@0@-@1@'.format(host_machine.cpu_family(), host_machine.system())
endif

foreach name, option : {'counter': '--with-counter=', 'counter_hz': '--with-counter-hz=',
    'cpu_hz': '--with-cpu-hz=', 'site': 'CONFIG_SITE='}
  value = get_option(name)
  if value != '' and (name == 'site' or value.contains('/'))
    value = meson.global_source_root() / value
    run_command('test', '-r', value, check: false) # Meson configures again when such a file changes
  endif
  options += value == '' ? [] : option + value
endforeach

generator = run_command('sh', files('tools/cycles-bake/run.sh'), meson.global_build_root(),
  meson.current_build_dir() / 'generated', options, check: false)
if generator.returncode() != 0
  error(generator.stderr().strip())
elif generator.stderr() != ''
  warning(generator.stderr().strip())
endif

cycles_dep = declare_dependency(link_args: generator.stdout().split(),
  include_directories: include_directories('generated/include'))
cycles_compat_dep = declare_dependency(link_args: generator.stdout().split(),
  include_directories: include_directories('generated/include/cycles-compat'))
meson.override_dependency('cycles', cycles_dep)
meson.override_dependency('cycles-compat', cycles_compat_dep)
