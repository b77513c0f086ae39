#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/hash.h"
#include "base/number.h"
#include "support/shell.h"

static void only_whole_finite_decimals_are_numbers(void **state)
{
    (void)state;
    static const char *const bad[] = {"",     "0,05", "1_000", "0.1x", " 1", "1 ", "nan",   "inf",
                                      ".inf", "0x10", "1e999", "1e",   ".",  "-",  "1.2.3", "--1"};
    double value;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(number_parse(bad[i], &value, NULL));
    assert_true(number_parse("+.5", &value, NULL) && value == 0.5);
    assert_true(number_parse("-5.E-2", &value, NULL) && value == -0.05);
    assert_true(number_parse("010", &value, NULL) && value == 10);
    assert_true(number_parse("123456789012345678901234567890", &value, NULL) &&
                value == 1.2345678901234568e29);
}

static void counts_are_exact_to_64_bits(void **state)
{
    (void)state;
    static const char *const bad[] = {"-1",
                                      "1.5",
                                      "1e-1",
                                      "18446744073709551616",
                                      "1e20",
                                      "1e999999999999",
                                      "1.00000000000000000000001",
                                      "ten"};
    uint64_t value;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(number_parse_count(bad[i], &value, NULL));
    assert_true(number_parse_count("18446744073709551615", &value, NULL) && value == UINT64_MAX);
    assert_true(number_parse_count("9007199254740993.0", &value, NULL) &&
                value == 9007199254740993);
    assert_true(number_parse_count("2.5e6", &value, NULL) && value == 2500000);
    assert_true(number_parse_count("0e999", &value, NULL) && value == 0);
}

static void exact_text_is_short_and_yaml_reads_it_as_a_number(void **state)
{
    (void)state;
    char text[NUMBER_TEXT];
    assert_string_equal(number_exact(text, 0.1), "0.1");
    assert_string_equal(number_exact(text, 0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(number_exact(text, -1200), "-1200");
    assert_string_equal(number_exact(text, 0), "0");
    assert_string_equal(number_exact(text, 1e-5), "1.0e-05");
    assert_string_equal(number_exact(text, 1e21), "1.0e+21");
}

static void check_against_libc(double value)
{
    char text[NUMBER_TEXT], shortest[NUMBER_TEXT];
    double read;
    number_exact(text, value);
    assert_true(strtod(text, NULL) == value);
    assert_true(number_parse(text, &read, NULL) && read == value);
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(shortest, sizeof shortest, "%.*g", digits, value);
        if (strtod(shortest, NULL) == value)
            break;
    }
    assert_true(strchr(shortest, 'e') || strlen(text) == strlen(shortest));
}

static void any_double_comes_back_the_same(void **state)
{
    (void)state;
    for (uint64_t i = 0; i < 30000; i++) {
        uint64_t bits = hash_mix(i + 1);
        double anywhere, everyday = ldexp((double)(int64_t)bits, (int)(i % 70) - 80);
        memcpy(&anywhere, &bits, sizeof bits);
        check_against_libc(isfinite(anywhere) ? anywhere : 0);
        check_against_libc(everyday);
        check_against_libc((double)(bits % 100000) / 1000);
    }
    for (int power = -20; power < 60; power++) {
        check_against_libc(ldexp(1, power));
        check_against_libc(nextafter(ldexp(1, power), 0));
        check_against_libc(nextafter(pow(10, power), 0));
    }
}

static void rounded_text_is_for_people(void **state)
{
    (void)state;
    char text[NUMBER_TEXT];
    assert_string_equal(number_rounded(text, 1e6, 3), "1e6");
    assert_string_equal(number_rounded(text, -2.5e-7, 3), "-2.5e-7");
    assert_string_equal(number_rounded(text, 1234.5, 2), "1200");
    assert_string_equal(number_rounded(text, 0.16349, 3), "0.163");
    assert_string_equal(number_rounded(text, -0.0, 3), "0");
    assert_string_equal(number_rounded(text, NAN, 3), "-");
}

static void a_decimal_comma_locale_changes_nothing(void **state)
{
    (void)state;
    char text[NUMBER_TEXT];
    double value;
    if (!shell_make_comma_locale())
        skip();
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_true(number_parse("2.5e-30", &value, NULL) && value == 2.5e-30);
    assert_string_equal(number_exact(text, 2.5e-30), "2.5e-30");
    assert_string_equal(number_rounded(text, 0.25, 3), "0.25");
    snprintf(text, sizeof text, "%g", 0.25);
    assert_string_equal(text, "0,25");
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_whole_finite_decimals_are_numbers),
        cmocka_unit_test(counts_are_exact_to_64_bits),
        cmocka_unit_test(exact_text_is_short_and_yaml_reads_it_as_a_number),
        cmocka_unit_test(any_double_comes_back_the_same),
        cmocka_unit_test(rounded_text_is_for_people),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, shell_setup, shell_teardown);
}
