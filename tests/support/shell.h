/* Shell commands with the real program on the PATH, in a scratch folder that is also the working
 * directory of the test. */
#pragma once

#include <jansson.h>

#include "support/check.h"

/* Valid until the next command. The status is 128 plus the signal, if one ended it. */
struct outcome {
    int status;
    const char *out, *err;
};

/* For cmocka_run_group_tests. */
int shell_setup(void **state);
int shell_teardown(void **state);

struct outcome shell_run(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Fails the test unless the command succeeds, and returns what it printed. */
#define shell_ok(...) shell_check(shell_run(__VA_ARGS__), 0, "", __FILE__, __LINE__)
/* Fails the test unless it ends with this status and has `part` on stderr. */
#define shell_fails(status, part, ...) \
    shell_check(shell_run(__VA_ARGS__), status, part, __FILE__, __LINE__)
/* What a successful command printed, parsed; valid until the next call. */
#define shell_json(...) shell_parse(shell_ok(__VA_ARGS__))

const char *shell_check(struct outcome outcome, int status, const char *part, const char *file,
                        int line);
json_t *shell_parse(const char *text);
void shell_write(const char *path, const char *text);
/* Builds an LC_NUMERIC called de_DE, with a decimal comma; false if localedef could not. */
bool shell_make_comma_locale(void);
