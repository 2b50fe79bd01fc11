# shellcheck shell=sh
# What the benchmarks share. Each is a script that prints its figures, and its targets among them.
work=${top_builddir:?}/tests/bench-${0##*/}
. "${top_srcdir:?}/tests/lib.sh"
export LC_ALL=C
require_tsc
# shellcheck disable=SC2034
bench=$top_srcdir/bench

# target LABEL VALUE '<='|'>=' LIMIT
target() {
    awk -v label="$1" -v value="$2" -v sense="$3" -v limit="$4" 'BEGIN {
        met = value ~ /^-?[0-9.]+(e[-+]?[0-9]+)?$/ && (sense == "<=" ? value + 0 <= limit + 0 : value + 0 >= limit + 0)
        printf "%-6s %-72s %9.4g  (%s %s)\n", met ? "met" : "MISSED", label, value, sense, limit
    }'
}
figure() { printf '       %-72s %9s\n' "$1" "$2"; }
calc() { awk "BEGIN { printf \"%.4g\", $1 }"; }

build_stopwatch() { $CC -std=gnu23 -O2 -D_GNU_SOURCE -I"$top_srcdir/include" -o stopwatch "$bench/stopwatch.c"; }

# print_results: reads lines of LABEL|VALUE, or for a target LABEL|VALUE|SENSE|LIMIT.
print_results() {
    while IFS='|' read -r label value sense limit; do
        if [ "$sense" ]; then target "$label" "$value" "$sense" "$limit"; else figure "$label" "$value"; fi
    done
}

# report AWK_ARGUMENT...: prints the figures and targets of a summary that uses statistics.awk.
report() {
    awk -f "$bench/statistics.awk" "$@" >summary
    print_results <summary
}

# The corpus, and Google Benchmark from BENCHMARK_PREFIX, such as an environment with conda-forge's
# package benchmark. The default is CONDA_PREFIX, and then /usr.
peer_prefix=${BENCHMARK_PREFIX:-${CONDA_PREFIX:-/usr}}
corpus_libs='-Wl,-Bstatic -lsodium -lz -llz4 -lxxhash -lzstd -Wl,-Bdynamic -lm'
compile_c23() { $CC -std=gnu23 -O2 -D_GNU_SOURCE -I"$top_builddir" "$@"; }

# build_google PROGRAM FLAG...: needs corpus.o.
build_google() {
    google_program=$1
    shift
    # shellcheck disable=SC2086
    g++ -std=gnu++23 -O2 -I"$peer_prefix/include" -o "$google_program" "$bench/google.cc" "$@" corpus.o $corpus_libs \
        -L"$peer_prefix/lib" -Wl,-rpath,"$peer_prefix/lib" -lbenchmark
}

# busy COUNT starts so many spinning processes, and busy 0 stops them.
spinners=
busy() {
    # shellcheck disable=SC2086
    [ -z "$spinners" ] || kill $spinners
    spinners=
    for _ in $(seq "$1"); do
        timeout 900 sh -c 'while :; do :; done' &
        spinners="$spinners $!"
    done
}
trap 'busy 0; cd / && remove_work' EXIT
trap 'exit 1' INT TERM
