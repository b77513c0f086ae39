#include "support/shell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

static char folder[] = "/tmp/driftscope-test-XXXXXX";
static char *out, *err, command[4096];
static json_t *parsed;

int shell_setup(void **state)
{
    (void)state;
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    int length = (int)(strrchr(PROGRAM_PATH, '/') - PROGRAM_PATH);
    char *path = text_format("%.*s:%s", length, PROGRAM_PATH, getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("HOME", folder, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    free(path);
    return 0;
}

static int spawn(const char *script)
{
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL); /* ignored when the tests run in the background */
        execl("/bin/sh", "sh", "-c", script, (char *)NULL);
        _exit(127);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int shell_teardown(void **state)
{
    (void)state;
    free(out);
    free(err);
    json_decref(parsed);
    snprintf(command, sizeof command, "rm -rf %s", folder);
    return chdir("/") == 0 ? spawn(command) : -1;
}

struct outcome shell_run(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    char *script = text_format("exec </dev/null >.out 2>.err\n%s", command);
    int status = spawn(script);
    free(script);
    free(out);
    free(err);
    out = file_read(".out", 1 << 28, NULL, NULL);
    err = file_read(".err", 1 << 28, NULL, NULL);
    assert_true(out && err);
    return (struct outcome){status, out, err};
}

const char *shell_check(struct outcome outcome, int status, const char *part, const char *file,
                        int line)
{
    if (outcome.status != status || !strstr(outcome.err, part)) {
        print_error("%s\nshould end with %d and say '%s', but ended with %d:\n%.400s\n%.400s\n",
                    command, status, part, outcome.status, outcome.err, outcome.out);
        _fail(file, line);
    }
    return outcome.out;
}

json_t *shell_parse(const char *text)
{
    json_error_t error;
    json_decref(parsed);
    parsed = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!parsed)
        fail_msg("line %d is not JSON: %s", error.line, error.text);
    return parsed;
}

void shell_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

bool shell_make_comma_locale(void)
{
    shell_write(
        "comma",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    shell_run("localedef -c -i ./comma ./de_DE"); /* it warns of the categories left out */
    setenv("LOCPATH", folder, 1);
    return access("de_DE/LC_NUMERIC", R_OK) == 0;
}
