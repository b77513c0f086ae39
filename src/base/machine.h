/* What work runs on. Neither the instruction set nor the pool changes any particle. */
#pragma once

#include "base/error.h"
#include "base/pool.h"

enum isa { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

struct machine {
    enum isa isa;
    struct pool *pool; /* borrowed; NULL to stay on the calling thread */
};

extern const char *const isa_names[ISA_COUNT];

/* The widest set that this processor has; it also has all before it. */
enum isa isa_best(void);

/* Each file of src/kernel is compiled once per instruction set. It names what it exports with
 * KERNEL(name); its header says KERNEL_DECLARE, and callers get the address with KERNEL_PICK. */
#ifndef KERNEL_ISA
#define KERNEL_ISA baseline
#endif
#define KERNEL_JOIN(name, isa) name##_##isa
#define KERNEL_EXPAND(name, isa) KERNEL_JOIN(name, isa)
#define KERNEL(name) KERNEL_EXPAND(name, KERNEL_ISA)

#ifdef __x86_64__
#define KERNEL_DECLARE(type, name) extern type name##_baseline, name##_avx2, name##_avx512
#define KERNEL_PICK(isa, name) \
    ((isa) == ISA_AVX512 ? &name##_avx512 : (isa) == ISA_AVX2 ? &name##_avx2 : &name##_baseline)
#else
#define KERNEL_DECLARE(type, name) extern type name##_baseline
#define KERNEL_PICK(isa, name) ((void)(isa), &name##_baseline)
#endif
