#!/bin/sh
# Saved results and serial logs, as sides of cycles-bench.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
build_scripted_program
limit=--time=1000

# One run gives every format, and its saved file gives the same again.
assert_status 0 $limit --name='old; 100%' --output=run.cycles --output=run.json --output=run.CSV --output=run.md \
    --output=run.svg --output=run.txt './b x/64 40000 x/128 80000 "a @cycles 1 b" 40000' './b x/64 42000 x/128 80000'
cmp out run.txt
assert_match run.cycles '^@cycles 1 side .* date=20[0-9-]+T[0-9:]+Z cpu=[^ ]+ .*kernel=[^ ]+ compiler=(gcc|clang)%20[0-9]'
mkdir again
for extension in cycles json CSV md svg txt; do
    assert_status 0 --output=again/run.$extension run.cycles
    cmp run.$extension again/run.$extension
done
assert_status 0 $limit --baseline=x --output=variants.cycles --output=variants.txt './b x/1 40000 y/1 20000'
assert_status 0 variants.cycles
cmp out variants.txt

# A failed run leaves an earlier file as it was.
assert_error 'exit status 3' --output=run.cycles './b fail 1'
cmp run.cycles again/run.cycles

# As a side, a file stands for its last side. Both whole bounds go into the interval.
assert_status 1 $limit --fail-above=1% run.cycles './b x/64 44100 x/128 80000'
assert_match out '^x/64 .* \+(4\.9|5\.0)[0-9]*% +\+4\.[5-8][0-9]% to \+5\.[1-5][0-9]% +slower'
assert_match out '^x/128 .* same'
sed 's/ cpu=/ cpu=another%20/' run.cycles >other.cycles
assert_status 3 --fail-above=1% other.cycles run.cycles
assert_match err 'different CPU models'

# Files as people save them.
printf '\357\273\277' >variant.cycles
sed 's/$/\r/; s/ /  /g; s/@cycles/@CYCLES/; s/ cycles=/\tCycles=/; G' run.cycles >>variant.cycles
assert_status 0 variant.cycles
cmp out run.txt
{ printf 'U-Boot \000\377 @cycles\n' && sed 's/^/[  1.5] /' run.cycles && printf 'reboot'; } >variant.cycles
assert_status 0 variant.cycles
cmp out run.txt

# assert_rejected PATTERN COMMAND...: the command edits run.cycles.
assert_rejected() {
    rejection_pattern=$1
    shift
    "$@" run.cycles >bad.cycles
    assert_error "^cycles-bench: bad\\.cycles:$rejection_pattern" bad.cycles
    assert_error "^cycles-bench: bad\\.cycles:$rejection_pattern" run.cycles bad.cycles
}
assert_rejected '5: the file is truncated' sed 5q
assert_rejected '5: the record is truncated' sed '5s/ ns=.*//; 5q'
assert_rejected '1: no context precedes' sed 1d
assert_rejected '1: the record has format version 2' sed 's/@cycles 1/@cycles 2/'
assert_rejected '[0-9]+: expected [0-9]+ records' sed '/^@cycles 1 comparison .*x.128/d'
assert_rejected '5: cycles=1,5 is not a number' sed '5s/ cycles=[^ ]*/ cycles=1,5/'
assert_rejected '[0-9]+: a second set of results' cat run.cycles
assert_rejected '1: the line is over the limit' awk 'BEGIN { while (count++ < 20000) printf "%64s", "" }'
assert_rejected '1000001: the file is over the limit' awk 'BEGIN { while (count++ < 1000001) print "@cycles 1 x ;" }'

# The file of release 0.3.0.
assert_status 1 --fail-above=2% --format=csv "$top_srcdir/tests/stored/0.3.0.cycles"
assert_match out '^"x/64","new",39999\.9991,0\.0(49|50)[0-9]+,0\.00[0-9]+,"slower",'

# set_interval FIELDS: replaces the comparison of x/64 in that file.
set_interval() { sed "s/name=x.64 change=.* by_time/name=x\/64 $1 by_time/" "$top_srcdir/tests/stored/0.3.0.cycles" >edited.cycles; }

# A large change has an asymmetric interval, and no axis goes below -100%.
set_interval 'change=5.5 low=4 high=9'
assert_status 0 --output=large.svg edited.cycles
assert_match out ' -90% +0 +\+900%'
assert_match out '^x/64 .* \+550% +\+400% to \+900% +slower .* \| {6}-o--$'
assert_match large.svg '>\+550% \(\+400% to \+900%\) slower<'
assert_no_match large.svg '>-[0-9]{3}'

for high in high=999999999 ''; do
    set_interval "change=0.5 low=-1 $high"
    assert_status 3 --fail-above=2% --output=unbounded.cycles --output=unbounded.md --output=unbounded.svg \
        --output=unbounded.json --output=unbounded.csv edited.cycles
    assert_match err 'x/64 is inconclusive: its interval is unbounded'
    assert_match out ' <-+\|-+o-+> '
    assert_match unbounded.json '"change_low": -1\.0+, "change_high": null, "unbounded": true'
    assert_match unbounded.csv ',-1\.0+,,1,'
    cycles-bench --format=github unbounded.cycles >unbounded.github
    for file in out unbounded.md unbounded.svg unbounded.github; do assert_match $file '-100% to unbounded'; done
done

# A board's log, and an emulator's command.
board='unset CYCLES_BENCH_DIRECTORY; PRINT_RESULTS=1 ./b a 40000'
sh -c "$board b 40000" >board.log
assert_status 0 --fail-above=1% board.log "$board b 40000"
assert_status 1 --fail-above=1% "$board b 40000" "$board b 42000"
assert_error "board\\.log:[0-9]+: a second result is called 'a'.* board reset" "$(cat board.log board.log >reset-board.log && echo reset-board.log)"
sed 's/count=1/count=2/; 2q' board.log >hung.log
assert_error 'truncated after 1 of 2: the board hung' board.log hung.log
cat hung.log board.log >reset.log
assert_error 'expected result 2, got result 1' board.log reset.log
assert_error 'hung' --timeout=1 board.log "$board hang 1"
echo 'booting' >empty.log
assert_error 'empty.log holds no results' board.log empty.log
