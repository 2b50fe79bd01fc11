# Summarizes the lines of compare.sh. is_busy says whether other processes ran.

# Returns Mann and Whitney's z for a kernel's two sides; over 1.96 is Google Benchmark's default of 5%.
function compute_u_score(key,    i, j, u, m, n) {
    m = size["baseline " key]
    n = size["more " key]
    for (i = 1; i <= m; i++)
        for (j = 1; j <= n; j++)
            u += item["more " key, j] > item["baseline " key, i]
    u -= m * n / 2
    return (u - (u > 0 ? 0.5 : -0.5)) / sqrt(m * n * (m + n + 1) / 12)
}

$1 == "google" {
    add($2 " " $3 " " $4, $5)
    google_keys[$3 " " $4]
}

$1 == "status" {
    add($2 " passes", $3 == 0)
    add($2 " fails", $3 == 1)
}

$1 == "ours" && $2 == "more" { add("found", $4 == "slower") }
$1 == "ours" && $2 != "regression" { add("seconds", $5) }

END {
    for (key in google_keys)
        add("google found", compute_u_score(key) > 1.96)
    target("0.5% more work is slower, % of " size["found"] " trials", percent("found"), ">=", 90)
    target("3% more work passes a 2% gate, % of " size["regression passes"], percent("regression passes"), "<=", 0)
    target("moved code fails a 2% gate, % of " size["moved fails"] " tables", percent("moved fails"), "<=", 1)
    if (is_busy)
        exit
    figure("0.5% more work, by Google Benchmark's U-test", sprintf("%.0f", percent("google found")))
    target("3% more work fails a 2% gate, %", percent("regression fails"), ">=", 90)
    target("moved code passes a 2% gate, %", percent("moved passes"), ">=", 95)
    target("median seconds for each benchmark", median("seconds"), "<=", 1)
}
