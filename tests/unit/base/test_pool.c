#include <stdatomic.h>

#include "base/pool.h"
#include "support/check.h"

enum { THREADS = 4, MOST_TASKS = 50 };

struct ledger {
    int runs[MOST_TASKS];
    atomic_int busy[THREADS], clashes;
};

static void note(void *context, size_t task, int worker)
{
    struct ledger *ledger = context;
    ledger->clashes += atomic_fetch_add(&ledger->busy[worker], 1);
    for (volatile int spin = 0; spin < 200; spin++)
        ;
    ledger->runs[task]++;
    atomic_fetch_sub(&ledger->busy[worker], 1);
}

static void every_task_runs_once_and_no_worker_twice_at_a_time(void **state)
{
    (void)state;
    struct pool *pool = pool_new(THREADS);
    for (size_t job = 0; job < 3000; job++) {
        struct ledger ledger = {0};
        size_t tasks = job % MOST_TASKS;
        pool_run(pool, tasks, note, &ledger);
        for (size_t task = 0; task < MOST_TASKS; task++)
            assert_int_equal(ledger.runs[task], task < tasks);
        assert_int_equal(ledger.clashes, 0);
    }
    pool_free(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_and_no_worker_twice_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
