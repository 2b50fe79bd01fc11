#!/bin/sh
# Usage: empty-archive.sh CC [FLAG...]
#
# Prints a static library with nothing in it. It takes no ar, which may not know the target, and
# may stamp the time. Apple's linker insists on a table of contents, in a form that gold rejects.
echo '!<arch>'
if echo __APPLE__ | "$@" -E - 2>/dev/null | grep -q '^ *1 *$'; then
    # Name (12 bytes, after this line), time, owner, group, mode, size; no symbols, and no strings.
    printf '%-16s%-12s%-6s%-6s%-8s%-10s`\n' '#1/12' 0 0 0 0 20
    printf '__.SYMDEF\0\0\0\0\0\0\0\0\0\0\0'
fi
