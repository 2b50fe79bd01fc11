# Usage: cc -E traits.c | awk -f traits.awk
#
# Prints a cache value for each counter in the preprocessor's output for probes/traits.c.in: its
# traits and optional functions, as values for generate.awk. However a function is spelled, its
# name is in that output only if the file declared it.
/^[ \t]*#/ { next }

index($0, "trait_") && $1 == "trait_" {
    $1 = ""
    gsub(/[ \t()]/, "")
    traits = traits " " (!/=/ ? $0 "=1" : /=[1-9][0-9]*$/ && !/=.*=/ && length($0) <= 28 ? $0 : "bad_hz=1")
    next
}

index($0, "trait_") && $1 == "trait_end_" {
    print "cycles_cv_" $2 "_traits='known=1" traits "'"
    traits = ""
}

/_(init|fence_|refusal_|doubt_|declared_hz_)/ {
    gsub(/"([^"\\]|\\.)*"/, "")
    for (count = split($0, words, /[^A-Za-z0-9_]+/); count; count--)
        if (sub(/^cycles[0-9]*_/, "", words[count]) && !index(traits, " " words[count] "=") &&
            words[count] ~ /^(init|fence_|refusal_|doubt_|declared_hz_)$/)
            traits = traits " " words[count] "=1"
}
