#!/bin/sh
# Usage: run.sh [--record] [CYCLES-BENCH OPTION...]
# Builds the firmware, runs it on an emulated Cortex-M3, and gates it against baseline.txt, a saved
# serial log. --record saves that log first. Everything is written to the current directory.
# Exits 0 if the gate passes, 1 if a benchmark is slower, 2 on any error, and 3 if inconclusive.
set -eu
source_directory=$(dirname "$0")
compiler='arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -ffreestanding'
counter_options='--with-counter=cortexm-systick-shared --with-counter-hz=25MHz'
threshold=0.05%
# -icount derives the board's clock from the instruction count. -no-reboot makes a reset exit.
emulator='qemu-system-arm -M mps2-an385 -icount shift=6,sleep=off -no-reboot'
emulator="$emulator -display none -monitor none -serial stdio -kernel build/firmware.elf"

exit_with_error() {
    echo "run.sh: $*" >&2
    exit 2
}

# The headers are generated again when a setting or the version of cycles changes.
settings="$compiler $counter_options $(cycles-bench --version)" || exit_with_error 'cycles is not installed'
if [ "$(cat build/settings.txt 2>/dev/null)" != "$settings" ]; then
    # shellcheck disable=SC2086 # the options are a list of words
    cycles-bake --quiet --output=build --host=arm-none-eabi CC="$compiler" $counter_options ||
        exit_with_error 'cannot generate the headers'
    echo "$settings" >build/settings.txt
fi

$compiler -Os -Wall -Wextra -Ibuild -nostdlib -T "$source_directory/firmware.ld" -o build/firmware.elf \
    "$source_directory/board.c" "$source_directory/main.c" -lgcc ||
    exit_with_error 'cannot build the firmware'

if [ "${1-}" = --record ]; then
    shift
    # shellcheck disable=SC2086 # the command is a list of words
    timeout 60 $emulator </dev/null >build/serial.txt || exit_with_error 'the firmware did not finish'
    # A log that is incomplete, or that cannot pass against itself, must not replace the baseline.
    cycles-bench --fail-above="$threshold" "$@" build/serial.txt build/serial.txt >build/self-test.txt ||
        exit_with_error "build/serial.txt cannot serve as a baseline
$(cat build/self-test.txt)"
    mv build/serial.txt baseline.txt
fi
[ -f baseline.txt ] || exit_with_error 'there is no baseline.txt: run with --record'

exec cycles-bench --name=baseline --name=firmware --fail-above="$threshold" "$@" baseline.txt "$emulator"
