/* A session of each format version, saved by an earlier build, still gives the same particles. That
 * pins the file format, the random streams and the arithmetic across compilers and machines.
 *
 * After a deliberate change to the particles, raise STREAM_VERSION and renew each file with
 * `driftscope run FILE --save FILE`. */
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sim/recording.h"
#include "support/check.h"

static void every_format_verifies_on_every_instruction_set(void **state)
{
    (void)state;
    for (int version = 1; version <= PRESET_FORMAT_VERSION; version++) {
        ds_error error;
        struct verdict verdict;
        char *path = text_format(SOURCE_DIR "/tests/replay/format-%d.yaml", version);
        struct preset *session = preset_load(path, NULL, 0, &error);
        assert_ok(session, error);
        for (int isa = 0; isa <= (int)isa_best(); isa++) {
            struct machine machine = {(enum isa)isa, NULL};
            assert_ok(recording_verify(session, machine, &verdict, &error), error);
            if (verdict.differs)
                fail_msg("%s differs at step %d", isa_names[isa], (int)verdict.first_bad_step);
            assert_int_equal(verdict.last_good_step, session->lanes[0]->steps);
        }
        preset_free(session);
        free(path);
    }
}

/* glibc picks its exp, log and sin for the processor at start-up, so this takes a new process. */
static void another_processors_libm_changes_nothing(void **state)
{
    char flag[] = "--inner";
    pid_t child;
    int status;
    assert_int_equal(setenv("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX2,-FMA", 1), 0);
    assert_int_equal(
        posix_spawn(&child, *state, NULL, NULL, (char *[]){*state, flag, NULL}, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_verifies_on_every_instruction_set),
        cmocka_unit_test_prestate(another_processors_libm_changes_nothing, argv[0]),
    };
    if (argc == 1)
        return cmocka_run_group_tests(tests, NULL, NULL);
    every_format_verifies_on_every_instruction_set(NULL); /* a failure here ends the process */
    return 0;
}
