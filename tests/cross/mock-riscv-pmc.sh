#!/bin/sh
# riscv-pmc against a mock.
host=riscv64-linux-gnu emulator=qemu-riscv64
# shellcheck source=tests/cross/mock-perf-common.sh
. "${top_srcdir:?}/tests/cross/mock-perf-common.sh"

configure_package riscv-pmc
assert_instructions '(rdcycle |csrr [a-z0-9]+,cycle$)' fence
assert_match now.s 'csrr [a-z0-9]+,hpmcounter3$'

# qemu-user lets a program read cycle, but a write traps. From here on the compiler is one whose
# assembler turns the one into the other, with the same operands.
mkdir "$work/bin"
printf '%s\n' '__asm__(".macro csrr to, csr\ncsrw \\csr, \\to\n.endm");' >"$work/trap.h"
cat >"$work/bin/$host-gcc" <<END
#!/bin/sh
exec '$(command -v $host-gcc)' -include '$work/trap.h' "\$@"
END
chmod +x "$work/bin/$host-gcc"
PATH=$work/bin:$PATH
check_against_mock kernel.perf_user_access=1
