bin_PROGRAMS = latency
LDADD = $(CYCLES_LIBS)
TESTS = latency
DISTCLEANFILES = cycles.h cycles_clock.h cycles_profile.h
