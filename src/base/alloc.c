#include "base/alloc.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("driftscope: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *alloc_aligned(size_t count, size_t size)
{
    size_t bytes;
    void *memory;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    bool huge = bytes >= 2 * HUGE_PAGE;
    if (posix_memalign(&memory, huge ? HUGE_PAGE : CACHE_LINE, bytes ? bytes : 1) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (huge) /* page faults would otherwise dominate a short run of a large cloud */
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void *alloc_unset(size_t count, size_t size)
{
    return or_abort(alloc_aligned(count, size));
}

void *alloc_zeroed(size_t count, size_t size)
{
    return memset(alloc_unset(count, size), 0, count * size);
}

void *alloc_resize(void *memory, size_t count, size_t size)
{
    return or_abort(reallocarray(memory, count ? count : 1, size));
}

void *alloc_copy(const void *memory, size_t count, size_t size)
{
    void *copy = alloc_unset(count, size);
    return count ? memcpy(copy, memory, count * size) : copy;
}

char *alloc_string(const char *text)
{
    return or_abort(strdup(text));
}

/* The number after `label` at the start of a line of a kernel file, or `otherwise`. */
static size_t kernel_figure(const char *path, const char *label, size_t unit, size_t otherwise)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return otherwise;
    char line[128];
    size_t figure = otherwise;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) != 0)
            continue;
        char *digits = line + strlen(label), *end;
        size_t value = strtoull(digits, &end, 10);
        figure = end == digits ? otherwise : value * unit;
        break;
    }
    fclose(file);
    return figure;
}

size_t alloc_available(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * page;
    size_t available = kernel_figure("/proc/meminfo", "MemAvailable:", 1024, physical);
    size_t container = kernel_figure("/sys/fs/cgroup/memory.max", "", 1, SIZE_MAX);
    if (container < available)
        available = container;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        size_t mapped = kernel_figure("/proc/self/statm", "", page, 0);
        size_t left = limit.rlim_cur > mapped ? limit.rlim_cur - mapped : 0;
        if (left < available)
            available = left;
    }
    return available;
}
