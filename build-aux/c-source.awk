# The functions on C source that generate.awk and embed.awk share. They set root to the directory
# that contains include/ and probes/.

function fail(message) {
    print message | "cat >&2"
    exit 1
}

# Reading a file that is open would lose its position.
function is_readable(file,    line, status) {
    if (file in is_open)
        return 1
    status = (getline line < file) >= 0
    close(file)
    return status
}

# Returns the file that the operand of an #include names, or "" if that is left to the compiler.
# Only the probe's own sources may name any file of probes/, since a user's name could collide.
function resolve_include(operand, is_probe_source,    name) {
    name = substr(operand, 2, length(operand) - 2)
    if (is_probe_source && operand ~ /^"/ && is_readable(root "/probes/" name))
        return root "/probes/" name
    if (operand !~ /^["<][a-z]+\/[a-z0-9-]+\.h(\.in)?[">]$/)
        return ""
    # Counter files of 0.1.0 use these names for base/.
    sub(/^calibrate\/quantile/, "base/statistics", name)
    sub(/^(core|calibrate)\//, "base/", name)
    name = root (name ~ /^counters\// ? "/probes/" : "/include/") name
    return is_readable(name) ? name : ""
}

# in_comment carries the state to the next line.
function strip_comments(line,    code, token) {
    if (!index(line, "/"))
        return in_comment ? "" : line
    while (line != "") {
        if (in_comment ? !match(line, /\*\//) : !match(line, /\/\*|\/\/|"([^"\\]|\\.)*"|'([^'\\]|\\.)'/))
            return in_comment ? code : code line
        token = substr(line, RSTART, RLENGTH)
        if (!in_comment)
            code = code substr(line, 1, RSTART - 1) (token ~ /^\// ? " " : token)
        if (token == "//")
            return code
        in_comment = token == "/*"
        line = substr(line, RSTART + RLENGTH)
    }
    return code
}

# Sets code to line without its comments, and directive and operand, which are empty unless line is
# a directive.
function parse_line(line) {
    directive = operand = ""
    line = code = strip_comments(line)
    if (!index(line, "#") || !sub(/^[ \t]*#[ \t]*/, "", line) || !match(line, /^[a-z]+/))
        return
    directive = substr(line, 1, RLENGTH)
    operand = substr(line, RLENGTH + 1)
    gsub(/^[ \t]+|[ \t]+$/, "", operand)
}

# A shared fragment is an implementation detail, and is copied without comments and blank lines.
function is_shared_fragment(file) {
    return substr(file, length(root) + 1) ~ /^\/include\/(arch|base|os)\//
}

# Returns line, which parse_line has just read, without the padding before a backslash, and without
# its comments unless they address clang-tidy.
function condense_line(line) {
    if (code != line && !index(line, "NOLINT")) {
        line = code
        sub(/ +$/, "", line)
    }
    if (index(line, "  \\"))
        line = sub(/ +\\$/, "", line) ? line " \\" : line
    return line
}
