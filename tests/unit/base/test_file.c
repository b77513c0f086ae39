#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/file.h"
#include "support/shell.h"

static bool write_text(const char *path, const char *text, ds_error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    fputs(text, output.stream);
    return output_commit(&output, error);
}

static void reading_stops_at_the_limit(void **state)
{
    (void)state;
    ds_error error;
    size_t size;
    shell_write("five", "12345");
    char *text = file_read("five", 5, &size, &error);
    assert_string_equal(text, "12345");
    assert_int_equal(size, 5);
    free(text);
    assert_null(file_read("five", 4, &size, &error));
    assert_null(file_read("/dev/zero", 1 << 20, &size, &error));
    assert_contains(error.message, "limit of 1 MB");
    assert_null(file_read(".", 100, &size, &error));
    assert_contains(error.message, "directory");
}

static void the_old_file_stays_until_the_new_one_is_whole(void **state)
{
    (void)state;
    ds_error error;
    struct output output;
    shell_ok("mkdir whole && echo old > whole/file");
    assert_ok(output_open(&output, "whole/file", &error), error);
    fputs("half", output.stream);
    fflush(output.stream);
    assert_string_equal(shell_ok("cat whole/file"), "old\n");
    output_abandon(&output);
    assert_ok(write_text("whole/file", "new\n", &error), error);
    assert_string_equal(shell_ok("ls -A whole; cat whole/file"), "file\nnew\n");
}

static void permissions_and_links_are_kept(void **state)
{
    (void)state;
    ds_error error;
    umask(027);
    shell_ok("mkdir d && touch private && chmod 600 private && ln -s ../private d/link && ln -s "
             "later d/dangling");
    assert_ok(write_text("d/link", "a", &error), error);
    assert_ok(write_text("d/dangling", "b", &error), error);
    assert_string_equal(
        shell_ok("stat -c %%a private d/later; readlink d/link; cat private d/later"),
        "600\n640\n../private\nab");
}

static void a_failed_write_is_named_and_loses_nothing(void **state)
{
    (void)state;
    ds_error error;
    assert_false(write_text("/dev/full", "text", &error));
    assert_contains(error.message, "No space left");
    assert_false(write_text("nowhere/file", "text", &error));
    assert_contains(error.message, "folder does not exist");

    shell_ok("mkdir small && echo old > small/file");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, before.rlim_max});
    bool written = write_text("small/file", "more than eight bytes", &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_contains(error.message, "too large");
    assert_string_equal(shell_ok("ls -A small; cat small/file"), "file\nold\n");
}

static void user_paths_follow_xdg(void **state)
{
    (void)state;
    ds_error error;
    setenv("HOME", "/home/a", 1);
    setenv("XDG_STATE_HOME", "relative", 1);
    char *path = file_user_path("XDG_STATE_HOME", ".local/state", "x");
    assert_string_equal(path, "/home/a/.local/state/driftscope/x");
    free(path);
    setenv("XDG_STATE_HOME", "/state", 1);
    path = file_user_path("XDG_STATE_HOME", ".local/state", "x");
    assert_string_equal(path, "/state/driftscope/x");
    free(path);
    assert_ok(file_make_parents("a/b/c", &error), error);
    shell_ok("test -d a/b && test ! -e a/b/c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_stops_at_the_limit),
        cmocka_unit_test(the_old_file_stays_until_the_new_one_is_whole),
        cmocka_unit_test(permissions_and_links_are_kept),
        cmocka_unit_test(a_failed_write_is_named_and_loses_nothing),
        cmocka_unit_test(user_paths_follow_xdg),
    };
    return cmocka_run_group_tests(tests, shell_setup, shell_teardown);
}
