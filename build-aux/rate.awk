# Usage: awk -f rate.awk -- TEXT
#
# Prints the whole number of hertz that TEXT denotes, or else fails and prints what is wrong with
# it. The decimal point is moved in the text, so nothing is rounded.
function exit_with_error(reason) {
    print reason
    exit 1
}

BEGIN {
    text = tolower(ARGV[1])
    gsub(/[\t\n\v\f\r]/, " ", text)
    sub(/^ *(\357\273\277)? */, "", text)
    sub(/ +$/, "", text)
    if (text == "yes")
        exit_with_error("is Autoconf's default for an option with no value")
    if (text ~ /[0-9] *[kmg]$/)
        exit_with_error("has a unit that lacks its Hz")
    if (text ~ /,/)
        exit_with_error("has a comma, which could be a decimal point or could group digits")
    if (match(text, / *[kmg]?hz$/)) {
        shift = RLENGTH > 2 ? 3 * index("kmg", substr(text, length(text) - 2, 1)) : 0
        text = substr(text, 1, RSTART - 1)
    }
    if (text !~ /^\+?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?0*[0-9][0-9]?)?$/)
        exit_with_error("is not a positive number")
    if (split(text, part, "e") == 2)
        shift += part[2]
    digits = part[1]
    if (index(digits, "."))
        shift -= length(digits) - index(digits, ".")
    gsub(/[.+]/, "", digits)
    sub(/^0+/, "", digits)
    if (digits == "")
        exit_with_error("is zero")
    for (; shift > 0; shift--)
        digits = digits "0"
    for (; shift < 0; shift++)
        if (!sub(/0$/, "", digits))
            exit_with_error("is not a whole number of hertz")
    if (length(digits) > 12 && digits != "1000000000000")
        exit_with_error("is too large")
    print digits
}
