/* The key table, the config file, and the pages that describe them. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/file.h"
#include "base/text.h"
#include "support/check.h"
#include "tui/input.h"
#include "tui/preferences.h"

static bool load(struct preferences *preferences, const char *text, ds_error *error)
{
    char path[] = "/tmp/driftscope-config-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    bool loaded = preferences_load(preferences, path, error);
    unlink(path);
    return loaded;
}

static void no_two_actions_claim_a_default_key(void **state)
{
    (void)state;
    struct keymap keymap = keymap_default();
    for (int verb = 0; verb < VERB_COUNT; verb++)
        assert_string_equal(keymap_list((char[KEY_LIST]){0}, &keymap, verb, KEYS_PER_VERB),
                            verbs[verb].keys);
}

/* Each action must have a line with all its keys and then its name, each between its marks. */
static void check_page(const char *path, const char *const key_marks[2],
                       const char *const name_marks[2])
{
    ds_error error;
    size_t size;
    char *page = file_read(path, 1 << 20, &size, &error);
    assert_ok(page, error);
    struct keymap keymap = keymap_default();
    for (int verb = 0; verb < VERB_COUNT; verb++) {
        char *name = text_format("%s%s%s", name_marks[0], verbs[verb].name, name_marks[1]);
        assert_contains(page, name);
        const char *end = strstr(page, name), *start = memrchr(page, '\n', (size_t)(end - page));
        char *line = text_format("%.*s", (int)(end - start), start);
        for (const int *key = keymap.keys[verb]; *key; key++) {
            char *quoted = text_format("%s%s%s", key_marks[0], key_name((char[KEY_NAME]){0}, *key),
                                       key_marks[1]);
            assert_contains(line, quoted);
            free(quoted);
        }
        free(line);
        free(name);
    }
    free(page);
}

static void the_manuals_have_every_key(void **state)
{
    (void)state;
    check_page(SOURCE_DIR "/docs/keys.md", (const char *[]){"`", "`"},
               (const char *[]){"| `", "` |"});
    check_page(SOURCE_DIR "/man/driftscope.1", (const char *[]){"Ic \\&", " "},
               (const char *[]){"Pq ", "\n"});
}

static void a_config_file_sets_the_look_and_moves_keys(void **state)
{
    (void)state;
    struct preferences preferences;
    ds_error error;
    assert_ok(
        load(&preferences,
             "\xef\xbb\xbfTheme: Light\r\nglyphs: ASCII\r\ncell-aspect: 2.2\r\nframe_rate: 10\r\n"
             "panes: [plot, history]\r\nkeys:\r\n  pause: [ß, ctrl+p, q]\r\n  undo: []\r\n  H_Up: "
             "pagedown\r\n",
             &error),
        error);
    assert_true(preferences.theme.light);
    assert_int_equal(preferences.glyphs, GLYPHS_ASCII);
    assert_near(preferences.cell_aspect, 2.2, 0);
    assert_near(preferences.frame_rate, 10, 0);
    assert_int_equal(preferences.panes, PANE_PLOT | PANE_HISTORY);
    static const int keys[][2] = {{0xdf, VERB_PAUSE}, {16, VERB_PAUSE},
                                  {'q', VERB_PAUSE},  {' ', VERB_COUNT},
                                  {'u', VERB_COUNT},  {INPUT_PAGE_DOWN, VERB_H_UP},
                                  {3, VERB_QUIT}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_int_equal(keymap_find(&preferences.keymap, keys[i][0]), keys[i][1]);
}

static void mistakes_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"\nthem: dark", ":2:1: ", "did you mean theme?"},
        {"theme: drak", ":1:8: ", "dark"},
        {"glyphs: [a]", ":1:9: ", "expected a name"},
        {"frame_rate: 60", ":1:13: ", "from 1 to 30"},
        {"cell_aspect: tall", ":1:14: ", "tall"},
        {"panes: [plot, pannel]", ":1:15: ", "did you mean panel?"},
        {"keys:\n  paus: k", ":2:3: ", "did you mean pause?"},
        {"keys:\n  pause: Spcae", ":2:10: ", "did you mean Space?"},
        {"keys:\n  pause: a b", ":2:10: ", "as a list"},
        {"keys:\n  pause: #", ":2:", "in quotes"},
        {"keys:\n  pause: Ctrl-M", ":2:10: ", "Enter"},
        {"keys:\n  pause: k\n  step: k", ":3:9: ", "both pause and step"},
        {"keys:\n  pause: [a, b, c, d, e, f, g, h, i]", ":2:35: ", "at most 8"},
        {"keys: [a]", ":1:7: ", "expected actions"},
        {"theme:dark", ":1:1: ", "space after the colon"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct preferences preferences;
        ds_error error;
        assert_false(load(&preferences, cases[i][0], &error));
        assert_int_equal(error.kind, DS_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_actions_claim_a_default_key),
        cmocka_unit_test(the_manuals_have_every_key),
        cmocka_unit_test(a_config_file_sets_the_look_and_moves_keys),
        cmocka_unit_test(mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
