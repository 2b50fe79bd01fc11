# Usage: awk -f c-source.awk -f generate.awk ROOT TEMPLATE NAME=VALUE...
#
# Prints TEMPLATE with configure's values substituted:
#   SUBST_name                    becomes that value;
#   #if SUBST_name, #if !SUBST_name, and their #elif and #else, keep one branch, by whether the
#                                 value is non-empty;
#   #if !SUBST_omit_NAME          keeps its text if the value "architecture" is empty or starts
#                                 with NAME. A compiler that reads the fragment directly keeps it;
#   #include "directory/name.h"   becomes that header fragment, once;
#   #include SUBST_name           becomes the file that the value names;
#   cycles_ and CYCLES_           become the value "prefix", at the start of an identifier.
# It parses only directives. Three values are options:
#   probe          keeps the text under #ifdef CYCLES_CONFIGURE, which the compiler would skip anyway;
#   freestanding   drops the #include lines of that text;
#   after          a template that this one includes, so that its fragments are not repeated.

# Returns line joined to pending_line, or "" if they stay apart. A function's opening brace joins its
# signature, and a macro's continuation lines are filled to max_columns.
function join_line(line,    joined) {
    if (line == "{" && pending_line ~ /^[^#].*\)$/)
        return pending_line " {"
    if (pending_line !~ /\\$/)
        return ""
    sub(/^ +/, "", line)
    joined = substr(pending_line, 1, length(pending_line) - 1) line
    return length(joined) <= max_columns ? joined : ""
}

# Adjacent blank lines become one. A line is printed once the next is known not to join it.
function emit_line(line, is_condensed,    joined) {
    if (line == "")
        blank_due = 1
    else if (!silent) {
        if (is_condensed && !blank_due)
            joined = join_line(line)
        if (joined == "" && pending_line != "")
            print pending_line (blank_due ? "\n" : "")
        pending_line = joined == "" ? line : joined
        blank_due = 0
    }
}

# Values are substituted last, so that none is renamed or read as a name. cycles_error is a struct member.
function expand_line(line,    done, word) {
    if (value["prefix"] == "cycles" ? !index(line, "SUBST_") : line !~ /cycles_|CYCLES_|SUBST_/)
        return line
    while (match(line, /[A-Za-z0-9_]+/)) {
        word = substr(line, RSTART, RLENGTH)
        done = done substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        if (word ~ /^SUBST_/)
            word = value[substr(word, 7)]
        else if (word ~ /^cycles_/ && word != "cycles_error")
            word = value["prefix"] substr(word, 7)
        else if (word ~ /^CYCLES_/)
            word = toupper(value["prefix"]) substr(word, 7)
        done = done word
    }
    return done line
}

function evaluate_condition(condition) {
    if (condition ~ /^!/)
        return !evaluate_condition(substr(condition, 2))
    if (sub(/^SUBST_omit_/, "", condition))
        return value["architecture"] != "" && index(value["architecture"], condition) != 1
    return value[substr(condition, 7)] != ""
}

# A path numbers each enclosing branch that is left to the compiler.
function enter_branch() {
    path[depth] = path[depth - 1] (is_resolved[depth] ? "" : ++branches "/")
}

function open_conditional(condition) {
    depth++
    for_probe[depth] = condition ~ /^(defined)?[ \t(]*CYCLES_CONFIGURE[ \t)]*$/
    is_resolved[depth] = condition ~ /^!?SUBST_/ || (for_probe[depth] && value["probe"] == "")
    taken[depth] = is_resolved[depth] && !for_probe[depth] && evaluate_condition(condition)
    dropped[depth] = dropped[depth - 1] || (is_resolved[depth] && !taken[depth])
    for_probe[depth] = for_probe[depth] || for_probe[depth - 1]
    enter_branch()
    return is_resolved[depth]
}

# Follows the nesting of conditionals. Returns 1 if the line was one of those resolved here.
function track_conditional(directive, condition) {
    if (directive ~ /^if/)
        return open_conditional(directive == "ifndef" ? "" : condition)
    if (directive == "endif")
        return depth ? is_resolved[depth--] : 0
    if (directive !~ /^el/)
        return 0
    if (!is_resolved[depth]) {
        enter_branch()
        return 0
    }
    if (directive == "elif" && condition !~ /^!?SUBST_/) {
        # The compiler evaluates the rest of the chain.
        dropped[depth] = dropped[depth - 1]
        is_resolved[depth] = 0
        enter_branch()
        if (!dropped[depth])
            emit_line(expand_line("#if " condition))
        return 1
    }
    dropped[depth] = dropped[depth - 1] || taken[depth] || (directive == "elif" && !evaluate_condition(condition))
    taken[depth] = taken[depth] || !dropped[depth]
    return 1
}

# An include guard opens no branch. It is kept, since two headers may hold the same fragment.
function open_guard() {
    if (directive != "ifndef" || operand !~ /^CYCLES_[A-Z0-9_]*H_?$/)
        return 0
    open_conditional("")
    path[depth] = path[depth - 1]
    return 1
}

# A fragment is repeated only where the compiler may have skipped it before.
function inline_file(file) {
    if (file in inlined && inlined[file] == substr(path[depth], 1, length(inlined[file])))
        return
    inlined[file] = path[depth]
    process_file(file)
    blank_due = 1
}

function process_file(file,    line, fragment, outer_depth, is_condensed) {
    if (!is_readable(file))
        fail("cannot read " file)
    is_open[file] = 1
    outer_depth = depth
    is_condensed = is_shared_fragment(file)
    while ((getline line < file) > 0) {
        if (index(" \t\r", substr(line, length(line))))
            sub(/[ \t\r]+$/, "", line)
        if (index(line, byte_order_mark) == 1)
            line = substr(line, length(byte_order_mark) + 1)
        parse_line(line)
        if (is_condensed && (line = condense_line(line)) == "")
            continue
        if (directive != "" && !open_guard() && track_conditional(directive, operand) || dropped[depth])
            continue
        fragment = directive != "include" ? "" : operand ~ /^SUBST_/ ? value[substr(operand, 7)] : resolve_include(operand)
        if (fragment != "")
            inline_file(fragment)
        else if (directive != "include" || !for_probe[depth] || value["freestanding"] == "")
            emit_line(expand_line(line), is_condensed)
        blank_due = blank_due && !is_condensed
    }
    close(file)
    delete is_open[file]
    if (depth != outer_depth)
        fail(file " has an unmatched #if or #endif")
}

BEGIN {
    root = ARGV[1]
    depth = 0
    max_columns = 120
    byte_order_mark = "\357\273\277"
    for (i = 3; i < ARGC; i++)
        value[substr(ARGV[i], 1, index(ARGV[i], "=") - 1)] = substr(ARGV[i], index(ARGV[i], "=") + 1)
    if (value["after"] != "") {
        silent = 1
        process_file(value["after"])
        silent = blank_due = 0
    }
    process_file(ARGV[2])
    print pending_line
}
