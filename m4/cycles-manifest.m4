# _CYCLES_MANIFEST
# ----------------
# The generated headers other than cycles.h, one on each line.  NAME has the template
# include/NAME.in.  cycles_STEM.h gets the macro CYCLES_STEM_HEADER, in upper case, and
# CYCLES_COMPAT_HEADERS writes those under compat/.
m4_define([_CYCLES_MANIFEST], [
cycles_clock.h
cycles_measure.h
cycles_profile.h
compat/compcert_cycles.h
compat/cpucycles.h
compat/cycle.h
])

# _CYCLES_OPTIONAL_NAMES, _CYCLES_COMPAT_NAMES
# --------------------------------------------
# Expand to the file names of each kind of header, separated by spaces.
m4_define([_CYCLES_OPTIONAL_NAMES], [m4_normalize(m4_bpatsubst(_CYCLES_MANIFEST, [^compat/.*]))])
m4_define([_CYCLES_COMPAT_NAMES], [m4_normalize(m4_bpatsubst(_CYCLES_MANIFEST, [^cycles_.*\|^compat/]))])

# _CYCLES_ALL_HEADERS
# -------------------
# Write every header of the manifest to its default path.
AC_DEFUN([_CYCLES_ALL_HEADERS],
[m4_foreach_w([_CYCLES_HEADER], _CYCLES_OPTIONAL_NAMES,
[_CYCLES_OPTIONAL_HEADER([$0], [], _CYCLES_HEADER)
])CYCLES_COMPAT_HEADERS])
