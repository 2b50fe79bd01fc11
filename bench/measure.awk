# Summarizes the lines of measure.c, plain-loop.c and google.cc. is_busy says whether other processes ran.

# Returns the range from the 5th to the 95th percentile, over the median, in percent.
function compute_spread(list) {
    return 100 * (quantile(list, 0.95) - quantile(list, 0.05)) / median(list)
}

$1 == "google" {
    add("google " $2, $3)
    next
}

# The plain loop's allowance is 2% and its own range. The strict count allows only the 2%.
$1 == "corpus" {
    kernel_names[$2]
    add("corpus " $2, $3)
    add("contended", $7)
    if (!$7 && !$8)
        add("steady ms", $9)
    if ($10 > 0) {
        distance = absolute($5 - $10)
        add("plain covers", distance <= $6 + 0.02 * $10 + $11)
        add("plain covers strictly", distance <= $6 + 0.02 * $10)
        add("plain error", 100 * distance / $10)
        if (distance > 0.25 * $10 && $6 < 0.1 * $5)
            gross_errors = gross_errors " " $2
        add("fastest error", 100 * absolute($5 - $12) / $12)
    }
    next
}

{
    add($1 " error", 100 * absolute($4 / $3 - 1))
    add($1 " " $2 " error", 100 * absolute($4 / $3 - 1))
    add($1 " bound", 100 * $5 / $3)
    add($1 " covers", absolute($4 - $3) <= $5)
    add($1 " uneven", $7)
    add($1 " ms", $8)
    names[$1, $2]
    if ($9 > 0 && !$6)
        add("quartiles", 100 * $9)
}

END {
    figure("corpus: runs flagged contended, % of " size["contended"], sprintf("%.0f", percent("contended")))
    target("corpus: covers the plain loop and its range, % of " size["plain covers"], percent("plain covers"), ">=", 90)
    figure("corpus: the same without the range", sprintf("%.0f", percent("plain covers strictly")))
    figure("corpus: median distance from the plain loop, %", sprintf("%.1f", median("plain error")))
    figure("corpus: the same from the loop's fastest tenth", sprintf("%.1f", median("fastest error")))
    target("corpus: over 25% off with a bound under 10%" gross_errors, size["plain covers"] ? split(gross_errors, unused) : "", "<=", 0)
    for (key in names) {
        split(key, part, SUBSEP)
        if (part[1] == "rare" || part[1] == "uneven")
            target(part[1] ", " part[2] ": median error, %", median(part[1] " " part[2] " error"), "<=", part[1] == "rare" ? 5 : is_busy ? 3 : 2)
    }
    target("rare: the bound covers the cost, % of runs", percent("rare covers"), ">=", 90)
    target("uneven: the bound covers the cost, % of runs", percent("uneven covers"), ">=", 90)
    target("chains: median error, %", median("chain error"), "<=", 0.1)
    target("chains: median bound, %", median("chain bound"), "<=", 0.25)
    target("chains: the bound covers the cost, % of runs", percent("chain covers"), ">=", 95)
    target("chains: flagged uneven, % of runs", percent("chain uneven"), "<=", 0)
    target("quartiles, uncontended: median of the worst error, %", median("quartiles"), "<=", 2)
    target("9,000 cycles beside untimed work: median error, %", median("untimed error"), "<=", 1 / 3)
    if (is_busy)
        exit
    target("a steady kernel's answer: median ms", median("steady ms"), "<=", 250)
    target("with a budget of 20 ms: median ms", median("quick ms"), "<=", 25)
    for (name in kernel_names) {
        add("spread", compute_spread("corpus " name))
        add("google spread", compute_spread("google " name))
    }
    target("spread between processes, of the median kernel, %", median("spread"), "<=", 0.5)
    figure("the same for Google Benchmark", sprintf("%.1f", median("google spread")))
}
