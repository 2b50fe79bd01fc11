# shellcheck shell=sh disable=SC2154 # tests/lib.sh sets the variables
# The two ways in which users get the sources. It follows tests/lib.sh.
require_tools git autoreconf

# Sets tarball, and leaves it unpacked in $release.
make_tarball() {
    enter_directory maintainer
    assert_succeeds configure --with-counter=portable
    assert_succeeds make dist
    tar xzf cycles-*.tar.gz -C ..
    tarball=$(echo "$PWD"/cycles-*.tar.gz)
    # shellcheck disable=SC2034
    release=$work/$(basename "$tarball" .tar.gz)
}

# Sets repository to the URL of one that contains no generated file.
make_repository() {
    enter_directory origin
    cp -R "$package"/. .
    chmod -R u+w .
    rm -r configure Makefile.in aclocal.m4 cycles-bake
    find build-aux -type f ! -name '*.awk' ! -name '*.sh' -exec rm {} +
    git init -q -b main
    git add .
    git -c user.name=test -c user.email=test@localhost commit -qm test
    # shellcheck disable=SC2034
    repository=file://$PWD
}

# without_autotools COMMAND...: on a machine that has none of the maintainer's tools.
without_autotools() {
    if [ ! -d "$work/few-tools" ]; then
        mkdir "$work/few-tools"
        (IFS=: && for directory in $PATH; do ln -s "$directory"/* "$work/few-tools" 2>/dev/null || :; done)
        (cd "$work/few-tools" && rm -f auto* aclocal* m4 perl)
    fi
    PATH=$work/few-tools "$@"
}
