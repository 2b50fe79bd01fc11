#!/bin/sh
# Usage: generate.sh FILE
#
# Makes cycles-bake, as FILE. The script's last line is a checksum of all its sources. Autoconf
# runs only if neither FILE nor the script that a release ships is current, whatever their dates.
set -eu
script_directory=$(dirname "$0")
temp_directory=$1.$$
trap 'rm -rf "$temp_directory"' EXIT
trap 'exit 1' HUP INT TERM
mkdir "$temp_directory"

install_script() {
    chmod +x "$temp_directory/configure"
    mv -f "$temp_directory/configure" "$1"
    exit
}

sh "$script_directory/../../build-aux/embed.sh" >"$temp_directory/aclocal.m4"
(cd "$script_directory" && cat compiler.m4 options.m4 files.m4) >>"$temp_directory/aclocal.m4"
cat "$script_directory/cycles-bake.ac" >"$temp_directory/configure.ac"
stamp="# Sources: $(cat "$temp_directory/aclocal.m4" "$temp_directory/configure.ac" | cksum)"
for script in "$1" "$script_directory/../../cycles-bake"; do
    if [ -f "$script" ] && [ "$(tail -n 1 "$script")" = "$stamp" ]; then
        cat "$script" >"$temp_directory/configure"
        install_script "$1"
    fi
done

command -v "${AUTOCONF:=autoconf}" >/dev/null || {
    echo "cycles: these sources have no current cycles-bake, and making it needs Autoconf 2.69 or later." >&2
    echo "Install autoconf, or use a release tarball, which needs none." >&2
    exit 1
}
(cd "$temp_directory" && "$AUTOCONF")
echo "$stamp" >>"$temp_directory/configure"
install_script "$1"
