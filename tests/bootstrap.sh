#!/bin/sh
# ./bootstrap on a machine with no Autoconf, with a mock of its package manager.
. "${top_srcdir:?}/tests/lib.sh"

cp "$top_srcdir/bootstrap" .
mkdir bin
for tool in dirname env chmod; do
    ln -s "$(command -v $tool)" bin
done
create_mock() { printf '#!/bin/sh\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"; }
create_mock id 'echo 0'
create_mock cc :
create_mock make :
run_bootstrap() { PATH=$work/bin ./bootstrap "$@"; }

assert_fails 'missing: autoconf, automake\.' run_bootstrap
assert_fails 'Install the packages gcc, make, autoconf' run_bootstrap --deps
assert_fails Usage run_bootstrap --dpes

create_mock apt-get "echo \"\$*\" >>requests; [ \$1 = install ] || exit 0
for tool in autoconf automake autoreconf; do echo 'echo \"ran \$0 \$*\"' >bin/\$tool; chmod +x bin/\$tool; done"
assert_succeeds run_bootstrap --deps
assert_match requests '^install .* autoconf automake$'
assert_match out 'ran .*autoreconf -i'
rm requests
assert_succeeds run_bootstrap --deps
[ ! -f requests ] || fail 'it installed what was there already'
