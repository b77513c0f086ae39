#pragma once

#include <time.h>

/* Monotonic seconds. The clock may pace work, but no result may depend on it. */
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
