# Usage: awk -f site.awk <FILE
#
# Fails if FILE starts like the output of `cycles-info --site', and lacks its last value. A file
# that was written by hand may have any values.
NR == 1 {
    first_line = "# What cycles measured on one machine."
    is_generated = index($0, first_line) || (length($0) > 2 && index(first_line, $0) == 1)
}

/^ *cycles_cv_auto=.*[a-z]/ { is_complete = 1 }

END { exit (is_generated && !is_complete) }
