#include "support/presets.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static size_t count_of(const char *const overrides[])
{
    size_t count = 0;
    while (overrides && overrides[count])
        count++;
    return count;
}

struct preset *preset_try(const char *yaml, const char *const overrides[], ds_error *error)
{
    struct node *document = node_parse("test.yaml", yaml, strlen(yaml), error);
    struct preset *preset =
        document ? preset_resolve("test.yaml", document, overrides, count_of(overrides), error)
                 : NULL;
    node_release(document);
    return preset;
}

struct preset *preset_of(const char *yaml, const char *const overrides[])
{
    ds_error error;
    struct preset *preset = preset_try(yaml, overrides, &error);
    assert_ok(preset, error);
    return preset;
}

struct preset *preset_written(const char *format, ...)
{
    char *yaml;
    va_list values;
    va_start(values, format);
    assert_true(vasprintf(&yaml, format, values) >= 0);
    va_end(values);
    struct preset *preset = preset_of(yaml, NULL);
    free(yaml);
    return preset;
}

struct preset *preset_reloaded(const struct preset *preset, const char *const overrides[])
{
    ds_error error;
    char *path = temporary_file("");
    assert_ok(preset_save(preset, path, &error), error);
    struct preset *loaded = preset_load(path, overrides, count_of(overrides), &error);
    temporary_remove(path);
    assert_ok(loaded, error);
    return loaded;
}

struct session *session_of(const char *yaml)
{
    ds_error error;
    struct preset *preset = preset_of(yaml, NULL);
    struct session *session = session_new(preset, (struct machine){isa_best(), NULL}, &error);
    assert_ok(session, error);
    preset_free(preset);
    return session;
}

void session_do(struct session *session, const char *action)
{
    ds_error error;
    struct action parsed;
    assert_ok(action_parse(&parsed, action, &error), error);
    assert_ok(session_apply(session, &parsed, &error), error);
    action_clear(&parsed);
}

void session_run(struct session *session, uint64_t steps)
{
    ds_error error;
    assert_ok(session_advance(session, steps, &error), error);
}

uint64_t session_take_back(struct session *session)
{
    ds_error error;
    uint64_t step = 0;
    assert_ok(session_undo(session, &step, &error), error);
    assert_true(session_sim(session)->step <= step);
    session_run(session, step - session_sim(session)->step);
    return step;
}

char *temporary_file(const char *text)
{
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/driftscope-XXXXXX", folder ? folder : "/tmp");
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
    return path;
}

void temporary_remove(char *path)
{
    unlink(path);
    free(path);
}
