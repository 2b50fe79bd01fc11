# shellcheck shell=sh disable=SC2154 # the caller sets triple, emulator and programs
# A cross compiler that passes for a native one, with no need for binfmt_misc.
# Debian's cross compilers are GCC 12, so Clang compiles what configure finds to need C23.
case " $* " in
*' -std=gnu23 '*) clang-22 --target="$triple" "$@" || exit ;;
*) "$triple-gcc" "$@" || exit ;;
esac
output=a.out previous=
for word; do
    case $previous:$word in
    -o:*) output=$word ;;
    *:-c | *:-E | *:-S | *:-shared | *:-fsyntax-only | *:-dump* | *:--version | *:-[vV]) exit 0 ;;
    esac
    previous=$word
done
# MinGW adds .exe, and MSYS2's shell finds the program under both names.
for file in "$output" "$output.exe" a.exe; do
    if [ ! -f "$file" ] || [ "$(head -c 2 "$file")" = '#!' ]; then continue; fi
    program=$(mktemp -d "$programs/XXXXXX")/${file##*/}
    mv "$file" "$program"
    [ "$file" != a.exe ] || output=$file
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$program" | tee "$file" >"$output.new"
    mv "$output.new" "$output"
    chmod +x "$file" "$output"
    break
done
