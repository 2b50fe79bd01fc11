/* Another source file, shared library or plug-in that reads the counter. */
#include "cycles.h"

__attribute__((visibility("default"))) uint64_t read_in_other_unit(void) { return cycles_now(); }
