# Usage: awk -f c-source.awk -f embed.awk MACRO_FILE..., in the top directory.
#
# Prints the self-contained cycles.m4: each MACRO_FILE as it is, then one m4 definition for each
# file that the macros read, and the lists of those files from which m4/cycles-sources.m4 selects.

# Adds file, and all that it includes, to the current list.
function add_file(file,    line, directory, included, included_count, i) {
    if ((list, file) in is_listed || file in is_always_carried)
        return
    if (!is_readable(file))
        fail("embed.awk: cannot read " file)
    is_listed[list, file] = 1
    list_files = list_files "\n" substr(file, 3)
    directory = "confdefs.cycles" substr(file, 2)
    sub(/\/[^\/]*$/, "", directory)
    if (!index(list_directories " ", " " directory " "))
        list_directories = list_directories " " directory
    if (!(file in file_index))
        files[file_index[file] = ++file_count] = file
    while ((getline line < file) > 0) {
        if (file == "./probes/counters/list" && line !~ /^#/)
            included[++included_count] = "./probes/counters/" line ".h"
        if (file !~ /\.[ch](\.in)?$/)
            continue
        parse_line(line)
        if (directive == "include" && (line = resolve_include(operand, file ~ /^\.\/probes\//)) != "")
            included[++included_count] = line
        else if (directive == "include" && operand ~ /^"[a-z]/)
            fail("embed.awk: " file " includes " operand ", which does not exist")
    }
    close(file)
    for (i = 1; i <= included_count; i++)
        add_file(included[i])
}

# Defines the list called name as the files in names, all that they include, and their directories.
function print_list(name, names,    words, word_count, i) {
    list = name
    list_files = list_directories = ""
    word_count = split(names, words, " ")
    for (i = 1; i <= word_count; i++)
        add_file("./" words[i])
    print "\nm4_define([_CYCLES_FILES(" name ")], [" list_files "])"
    print "m4_define([_CYCLES_DIRECTORIES(" name ")], [" substr(list_directories, 2) "])"
}

# Later lists omit the files that are listed so far.
function mark_always_carried(    i) {
    for (i = 1; i <= file_count; i++)
        is_always_carried[files[i]] = 1
}

function has_balanced_brackets(line,    depth, i, character) {
    for (i = 1; i <= length(line) && depth >= 0; i++) {
        character = substr(line, i, 1)
        depth += (character == "[") - (character == "]")
    }
    return depth == 0
}

# Autoconf deletes @&t@, which here splits what it, or aclocal, would take for a macro's name.
function quote_line(line) {
    gsub(/(A[CHMSTUX]|m4|LT|PKG)_|CYCLES_[A-Z]+_HEADER|CYCLES_SUMMARY|dnl|__oline__/, "\001&", line)
    gsub(/\001./, "&@\\&t@", line)
    gsub(/\001/, "", line)
    if (!has_balanced_brackets(line)) {
        gsub(/\[/, "@<:@", line)
        gsub(/\]/, "@:>@", line)
    }
    return line
}

# Text that reaches a generated header is copied as generate.awk would copy it. The rest loses its
# comments and indentation. Unpacking expands each tab to four spaces.
function print_file(file,    line, is_verbatim, is_c) {
    is_c = file ~ /\.[ch](\.in)?$/
    is_verbatim = is_c && file !~ /^\.\/probes\/(cpu\/)?[^\/]*$/ && !is_shared_fragment(file)
    print "\nm4_define([_CYCLES_TEXT(" substr(file, 3) ")], [@file " substr(file, 3)
    while ((getline line < file) > 0) {
        if (index(line, "\t"))
            fail("embed.awk: " file " contains a tab")
        if (is_shared_fragment(file)) {
            parse_line(line)
            line = condense_line(line)
        } else if (!is_verbatim) {
            line = is_c ? strip_comments(line) : line ~ /^ *#/ ? "" : line
            gsub(/^ +| +$/, "", line)
        }
        gsub(/    /, "\t", line)
        if (is_verbatim || line != "")
            print quote_line(line)
    }
    close(file)
    print "])"
}

function print_macros(file,    line) {
    print ""
    while ((getline line < file) > 0)
        print line
    close(file)
}

function read_version(    line) {
    while ((getline line < "configure.ac") > 0 && !sub(/^AC_INIT\(\[cycles\], \[/, "", line))
        continue
    sub(/\].*/, "", line)
    return line
}

BEGIN {
    root = "."
    version = read_version()
    split(version, number, ".")
    print "# cycles.m4: choose a cycle counter at configure time, and generate its header."
    print "# Generated from the sources of cycles " version ". SPDX-License-Identifier: 0BSD"
    print "# The macros come first; the C and awk that they use follow."
    print "\n# serial " (number[1] * 10000 + number[2] * 100 + number[3])
    print "\nm4_define([_CYCLES_VERSION], [" version "])"
    for (i = 1; i < ARGC; i++)
        print_macros(ARGV[i])

    print_list("common", "cycles.h.in probes/counters/list probes/architectures " \
        "probes/traits.c.in probes/user.c.in build-aux/c-source.awk build-aux/generate.awk " \
        "build-aux/rate.awk build-aux/site.awk build-aux/target.awk build-aux/traits.awk")
    mark_always_carried()
    # The probe, and the other fragments that a user's counter file may include.
    print_list("deferred", "probes/main.c probes/candidate.c.in include/base/rate.h " \
        "include/base/reference.h include/base/statistics.h include/base/unknown.h " \
        "include/os/affinity.h include/os/code-pages.h include/os/thread.h include/os/wall.h " \
        "include/os/windows-thread.h")
    mark_always_carried()
    while ((getline header < "m4/cycles-manifest.m4") > 0) {
        if (header ~ /^[a-z_\/]+\.h$/)
            print_list(header, "include/" header ".in")
        if (header ~ /^cycles_[a-z]+\.h$/)
            print "AC_DEFUN([" toupper(substr(header, 1, length(header) - 2)) "_HEADER], " \
                "[_CYCLES_OPTIONAL_HEADER([$0], [$1], [" header "])])"
    }
    for (i = 1; i <= file_count; i++)
        print_file(files[i])
}
