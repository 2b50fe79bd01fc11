ACLOCAL_AMFLAGS = -I m4

# configure lists the files that cycles.m4 is made from. One that was deleted since is no error.
$(MACRO_SOURCE_FILES):

# What configure generates is installed, and never distributed.
generated_sources = cycles.h $(OPTIONAL_HEADER_FILES) $(COMPAT_HEADER_FILES) candidates.c
nodist_include_HEADERS = cycles.h $(OPTIONAL_HEADER_FILES)
EXTRA_HEADERS =
BUILT_SOURCES = $(generated_sources)
DISTCLEANFILES = $(generated_sources)
CONFIG_STATUS_DEPENDENCIES = $(MACRO_SOURCE_FILES)

$(generated_sources): config.status
	@test -f $@ || ./config.status $@

# The compatibility headers. The empty library only satisfies -lcpucycles.
compatincludedir = $(includedir)/cycles-compat
nodist_compatinclude_HEADERS = $(COMPAT_HEADER_FILES)
compatdir = $(libdir)/cycles-compat
compat_DATA = libcpucycles.a

libcpucycles.a: build-aux/empty-archive.sh Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/empty-archive.sh $(CC) $(CPPFLAGS) $(CFLAGS) >$@.new
	@mv -f $@.new $@

# The macro, as one file.
aclocaldir = $(datadir)/aclocal
aclocal_DATA = cycles.m4

macro_sources = configure.ac $(MACRO_SOURCE_FILES)

cycles.m4: $(macro_sources)
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/embed.sh >$@.new
	@mv -f $@.new $@

# Package files.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = cycles.pc cycles-compat.pc
cmakedir = $(libdir)/cmake/cycles
cmake_DATA = cycles-config.cmake cycles-config-version.cmake

$(pkgconfig_DATA) $(cmake_DATA): Makefile
	$(AM_V_GEN)$(AWK) -f $(srcdir)/build-aux/fill.awk $(srcdir)/packaging/$@.in \
	  "prefix=$(prefix)" "includedir=$(includedir)" "libdir=$(libdir)" "bindir=$(bindir)" \
	  PACKAGE_VERSION=$(VERSION) CYCLES_COUNTER=$(CYCLES_COUNTER) "CYCLES_LIBS=$(CYCLES_LIBS)" >$@.new
	@mv -f $@.new $@

uninstall-hook:
	-rmdir "$(DESTDIR)$(compatincludedir)" "$(DESTDIR)$(compatdir)" "$(DESTDIR)$(cmakedir)"

distclean-local:
	-rmdir cycles-compat

CLEANFILES = $(compat_DATA) $(aclocal_DATA) $(pkgconfig_DATA) $(cmake_DATA)

# The tools, where there is a system to run them.
AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DCYCLES_WARNINGS_ -I$(srcdir)/probes \
	-I$(srcdir)/include
LDADD = $(PROBE_LIBS)
cpu_sources = probes/cpu/cpu.h probes/cpu/cpuinfo.c probes/cpu/file.c probes/cpu/properties.c \
	probes/cpu/sources.h probes/cpu/sysfs.c probes/cpu/system.c probes/cpu/text.c probes/cpu/user.c
counter_test_sources = probes/counter.h probes/fault.c probes/metrics.c probes/isolate.c probes/probe.h \
	probes/cpus.c probes/counter-test.c
probe_sources = probes/core-clock.c probes/rank.c probes/results.c $(counter_test_sources)

bin_PROGRAMS =
include $(srcdir)/tools/cycles-bake/cycles-bake.am
include $(srcdir)/tools/cycles-bench/cycles-bench.am
include $(srcdir)/tools/cycles-info/cycles-info.am

dist_man_MANS = man/cycles-bake.1 man/cycles-bench.1 man/cycles-info.1 man/cycles.3 \
	man/cycles_clock.3 man/cycles_measure.3 man/cycles_profile.3

EXTRA_DIST = $(MACRO_SOURCE_FILES) bootstrap build-aux/empty-archive.sh docs examples packaging
EXTRA_DIST += $(bake_sources) CMakeLists.txt meson.build meson_options.txt \
	tools/cycles-bake/run.sh

include $(srcdir)/tests/tests.am
include $(srcdir)/bench/bench.am
