# Usage: awk -f fill.awk TEMPLATE NAME=VALUE...
#
# Prints TEMPLATE with each @NAME@ filled in. make runs this, since only make knows the final
# directories. A value stays text: in a pkg-config file, what would split or end it is escaped.
BEGIN {
    while ((getline line < ARGV[1]) > 0) {
        for (i = 2; i < ARGC; i++) {
            split_at = index(ARGV[i], "=")
            name = "@" substr(ARGV[i], 1, split_at - 1) "@"
            value = substr(ARGV[i], split_at + 1)
            if (ARGV[1] ~ /\.pc\.in$/ && name ~ /(prefix|dir)@$/)
                gsub(/[ #'"\\]/, "\\\\&", value)
            if ((at = index(line, name)) > 0)
                line = substr(line, 1, at - 1) value substr(line, at + length(name))
        }
        print line
    }
}
