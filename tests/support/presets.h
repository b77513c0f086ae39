/* Presets and sessions for tests, from YAML written in place. Each fails the test on an error. */
#pragma once

#include "session/session.h"
#include "support/check.h"

#define OVERRIDES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The text counts as a file called test.yaml. `overrides` is NULL or ends with NULL. */
struct preset *preset_try(const char *yaml, const char *const overrides[], ds_error *error);
struct preset *preset_of(const char *yaml, const char *const overrides[]);
/* The same from printf arguments. */
struct preset *preset_written(const char *format, ...) PRINTF_LIKE(1);
/* Saves a preset to a temporary file, and loads that. */
struct preset *preset_reloaded(const struct preset *preset, const char *const overrides[]);

struct session *session_of(const char *yaml);
/* Applies an action written as in action_parse. */
void session_do(struct session *session, const char *action);
void session_run(struct session *session, uint64_t steps);
/* Undoes a change, and advances to the step where it was made, which it returns. */
uint64_t session_take_back(struct session *session);

/* Writes a file with a name of its own in the temporary folder. The caller passes the path to
 * temporary_remove. */
char *temporary_file(const char *text);
void temporary_remove(char *path);
