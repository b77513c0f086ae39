#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "support/check.h"

static void controls_and_broken_utf8_are_replaced(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"γ = 2 → 𝒩", "γ = 2 → 𝒩"},
        {"a\tb\r\nc", "a b  c"},
        {"\033[2J\x7f", "?[2J?"},
        {"\xc2\x9b!", "?!"},
        {"x\xe2\x80\xaey\xe2\x80\xac", "x?y?"},
        {"caf\xe9 noir", "caf? noir"},
        {"\xc0\xaf", "??"},
        {"\xed\xa0\x80", "???"},
        {"\xf4\x90\x80\x80", "????"},
        {"cut \xe2\x86", "cut ??"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        memcpy(text, cases[i][0], strlen(cases[i][0]) + 1);
        text_sanitise(text);
        assert_string_equal(text, cases[i][1]);
    }
}

static void names_match_in_any_case_and_with_either_dash(void **state)
{
    (void)state;
    assert_true(text_same_name("Gauge-Center", "gauge_center"));
    assert_false(text_same_name("gauge", "gauge_center"));
    assert_false(text_same_name("h", ""));
}

static const char *suggest(const char *typed)
{
    static const char *const names[] = {"h", "run", "friction", "steps", "seed", "particles"};
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

static void only_near_names_are_suggested(void **state)
{
    (void)state;
    assert_string_equal(suggest("rnu"), "run");
    assert_string_equal(suggest("FRICTON"), "friction");
    assert_string_equal(suggest("step"), "steps");
    assert_string_equal(suggest("part"), "particles");
    assert_string_equal(suggest("x"), "nothing");
    assert_string_equal(suggest("banana"), "nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_and_broken_utf8_are_replaced),
        cmocka_unit_test(names_match_in_any_case_and_with_either_dash),
        cmocka_unit_test(only_near_names_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
