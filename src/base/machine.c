#include "base/machine.h"

const char *const isa_names[ISA_COUNT] = {"baseline", "avx2", "avx512"};

enum isa isa_best(void)
{
#ifdef __x86_64__
    /* Singly, because clang 14 does not know the levels x86-64-v3 and -v4 here. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return ISA_BASELINE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd"))
        return ISA_AVX2;
    return ISA_AVX512;
#else
    return ISA_BASELINE;
#endif
}
