/* Fields that one thread writes while others read. On x86 each access is a plain move. */
#ifndef CYCLES_PROFILE_ATOMIC_H_
#define CYCLES_PROFILE_ATOMIC_H_

#include "base/compiler.h"

/* Some 32-bit ABIs align a uint64_t to 4 bytes, which is too little for an atomic access. */
typedef uint64_t cycles_atomic_u64_ __attribute__((__aligned__(8)));

#define CYCLES_LOAD_(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define CYCLES_STORE_(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)

/* For a field whose order against the others does not matter. */
#define CYCLES_LOAD_RELAXED_(field) __atomic_load_n(&(field), __ATOMIC_RELAXED)

#endif
