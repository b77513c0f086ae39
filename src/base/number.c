#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* digits * 10^exponent. */
struct decimal {
    bool negative, truncated; /* truncated: a digit other than 0 did not fit */
    uint64_t digits;
    long exponent;
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool append_digit(uint64_t *digits, int digit)
{
    if (*digits >= UINT64_MAX / 10 && (*digits > UINT64_MAX / 10 || digit > 5))
        return false;
    *digits = *digits * 10 + (uint64_t)digit;
    return true;
}

static bool decimal_scan(const char *text, struct decimal *number)
{
    *number = (struct decimal){.negative = *text == '-'};
    text += *text == '-' || *text == '+';
    bool any = false, fraction = false;
    for (; is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        any = true;
        bool fits = append_digit(&number->digits, *text - '0');
        number->truncated |= !fits && *text != '0';
        number->exponent += !fits - fraction;
    }
    if (any && (*text == 'e' || *text == 'E')) {
        long sign = text[1] == '-' ? -1 : 1, power = 0;
        text += 1 + (text[1] == '-' || text[1] == '+');
        for (any = is_digit(*text); is_digit(*text); text++)
            power = power < 100000000 ? power * 10 + (*text - '0') : power;
        number->exponent += sign * power;
    }
    return any && !*text;
}

locale_t number_enter_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void number_leave_locale(const locale_t *before)
{
    freelocale(uselocale(*before));
}

static double read_with_point(const char *text)
{
    WITH_DECIMAL_POINT;
    return strtod(text, NULL);
}

static bool refuse(const char *text, const char *wanted, ds_error *error)
{
    if (!*text)
        return error_input(error, "expected %s, but there is nothing", wanted);
    const char *hint = strchr(text, ',') ? "; use a decimal point and no thousands separator" : "";
    return error_input(error, "'%.60s' is not %s%s", text, wanted, hint);
}

bool number_parse(const char *text, double *value, ds_error *error)
{
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    struct decimal number;
    if (!decimal_scan(text, &number))
        return refuse(text, "a number", error);
    if (number.digits >> DBL_MANT_DIG == 0 && number.exponent <= 0 && number.exponent >= -15) {
        /* Both operands are exact, so the quotient is rounded once, and correctly. */
        double size = (double)number.digits / tens[-number.exponent];
        *value = number.negative ? -size : size;
        return true;
    }
    double read = read_with_point(text);
    if (!isfinite(read))
        return error_input(error, "'%.60s' is too large; numbers end near 1.8e308", text);
    *value = read;
    return true;
}

bool number_parse_count(const char *text, uint64_t *value, ds_error *error)
{
    struct decimal number;
    if (!decimal_scan(text, &number))
        return refuse(text, "a whole number", error);
    if (number.negative && number.digits)
        return error_input(error, "'%.60s' is negative; use a whole number from 0 up", text);
    while (number.digits && number.exponent < 0 && number.digits % 10 == 0) {
        number.digits /= 10;
        number.exponent++;
    }
    while (number.digits && number.exponent > 0 && append_digit(&number.digits, 0))
        number.exponent--;
    if (number.digits && number.exponent > 0)
        return error_input(error, "'%.60s' is too large; the largest is 18446744073709551615",
                           text);
    if (number.truncated || (number.digits && number.exponent < 0))
        return refuse(text, "a whole number", error);
    *value = number.digits;
    return true;
}

static void print_with_point(char text[NUMBER_TEXT], double value, int digits)
{
    WITH_DECIMAL_POINT;
    snprintf(text, NUMBER_TEXT, "%.*g", digits, value);
}

static void print_fixed(char *text, struct decimal number)
{
    char reversed[NUMBER_TEXT];
    int length = 0, decimals = (int)-number.exponent;
    for (; decimals > 0 && number.digits % 10 == 0; decimals--)
        number.digits /= 10;
    for (; number.digits || length <= decimals; number.digits /= 10)
        reversed[length++] = (char)('0' + number.digits % 10);
    if (number.negative)
        *text++ = '-';
    while (length-- > 0) {
        *text++ = reversed[length];
        if (length == decimals && decimals > 0)
            *text++ = '.';
    }
    *text = '\0';
}

/* The shortest decimal of a value of everyday size, in 128-bit integers. Files of particles are
 * made of these, and printing and reading back up to three times would cost ten times as much. */
static bool shortest_decimal(double value, struct decimal *number)
{
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 wide;
    int binary;
    double size = fabs(value);
    if (!(size >= 1e-4 && size < 1e14))
        return false;
    uint64_t mantissa = (uint64_t)(frexp(size, &binary) * 0x1p53);
    /* Start at 14 or 15 significant digits: 1233 / 4096 is log10(2). */
    int decimals = 14 - ((binary + 4096) * 1233 / 4096 - 1233);
    uint64_t five = 1;
    for (int i = 0; i < decimals; i++)
        five *= 5;
    for (;; decimals++, five *= 5) {
        /* size * 10^decimals is scaled / 2^shift, and neighbouring doubles lie `five` apart. */
        int shift = DBL_MANT_DIG - binary - decimals;
        wide scaled = (wide)mantissa * five;
        wide digits = (scaled + ((wide)1 << (shift - 1))) >> shift, back = digits << shift;
        wide miss = back > scaled ? back - scaled : scaled - back;
        if (2 * miss < five) {
            *number = (struct decimal){value < 0, false, (uint64_t)digits, -decimals};
            return true;
        }
    }
#else
    (void)value, (void)number;
    return false;
#endif
}

const char *number_exact(char text[NUMBER_TEXT], double value)
{
    struct decimal number;
    if (shortest_decimal(value, &number)) {
        print_fixed(text, number);
        return text;
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        print_with_point(text, value, digits);
        if (read_with_point(text) == value)
            break;
    }
    char *exponent = strchr(text, 'e');
    if (exponent && !strchr(text, '.')) { /* YAML 1.1 takes 1e-05 for a string */
        memmove(exponent + 2, exponent, strlen(exponent) + 1);
        exponent[0] = '.';
        exponent[1] = '0';
    }
    return text;
}

const char *number_rounded(char text[NUMBER_TEXT], double value, int digits)
{
    if (!isfinite(value))
        return memcpy(text, "-", sizeof "-");
    print_with_point(text, value == 0 ? 0 : value, digits < 17 ? digits : 17);
    char *power = strchr(text, 'e');
    if (!power)
        return text;
    double rounded = read_with_point(text);
    if (fabs(rounded) >= 1 && fabs(rounded) < 1e5) { /* 1200 reads better than 1.2e3 */
        print_with_point(text, rounded, 5);
        return text;
    }
    power += 1 + (power[1] == '-');
    const char *figures = power + strspn(power, "+0");
    memmove(power, figures, strlen(figures) + 1);
    return text;
}

bool numbers_equal(const double *a, const double *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}
