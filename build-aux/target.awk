# Usage: awk -f target.awk ROOT
#
# Prints C whose preprocessed text names the compiler's architecture, and each counter whose guard
# (the first #if of its file) accepts the target.
BEGIN {
    probes = ARGV[1] "/probes/"
    while ((getline < (probes "architectures")) > 0)
        if (!/^#/) {
            name = $1
            $1 = $2 = $3 = ""
            print "#if" $0 "\ncycles_found \"" name "\"\n#define CYCLES_KNOWN\n#endif"
        }
    print "#ifndef CYCLES_KNOWN\ncycles_found \"other\"\n#endif"
    while ((getline name < (probes "counters/list")) > 0) {
        if (name ~ /^#/)
            continue
        file = probes "counters/" name ".h"
        while ((getline < file) > 0 && !/^#if/)
            continue
        do
            print
        while (/\\$/ && (getline < file) > 0)
        close(file)
        print "#else\ncycles_found \"" name "\"\n#endif"
    }
}
