#!/bin/sh
# WASI has a clock, but no processes: the headers install without the tools, and run under Node.js 26.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

require_tools clang-14 wasm-ld-14 node
cat >run.mjs <<'END'
import {readFileSync} from 'node:fs';
import {WASI} from 'node:wasi';
const wasi = new WASI({version: 'preview1'});
const {instance} = await WebAssembly.instantiate(readFileSync(process.argv[2]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
END
cc='clang-14 --target=wasm32-wasi' host=wasm32-wasi link='' start='' libs='' exe=''
emulator="node --disable-warning=ExperimentalWarning $work/run.mjs"

compiler_checks=
assert_succeeds configure_for_target --prefix=/
assert_macro CYCLES_COUNTER monotonic
assert_succeeds make install DESTDIR="$PWD/stage"
cmp cycles_measure.h stage/include/cycles_measure.h
[ ! -f stage/bin/cycles-info ] || fail 'cycles-info cannot run here'
assert_program_passes "$suite"
assert_program_passes "$cross/clock.c"
