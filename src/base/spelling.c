#include "base/spelling.h"

#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

enum { SAMPLE_LINES = 100 };

char spelling_separator(const char *text, const char *end)
{
    static const char candidates[] = ";\t|, ";
    size_t lines = 0, having[sizeof candidates] = {0};
    for (; text < end && lines < SAMPLE_LINES; text++) {
        unsigned found = 0;
        bool has_digit = false, quoted = false;
        for (char before = ','; text < end && *text != '\n' && *text != '\r'; before = *text++) {
            const char *candidate = strchr(candidates, *text);
            quoted ^= *text == '"';
            has_digit |= *text >= '0' && *text <= '9';
            if (candidate && !quoted && !(*text == '\t' && before == ','))
                found |= 1U << (candidate - candidates);
        }
        lines += has_digit && found;
        for (size_t i = 0; has_digit && candidates[i]; i++)
            having[i] += found >> i & 1;
    }
    for (size_t i = 0; candidates[i]; i++)
        if (2 * having[i] > lines)
            return candidates[i];
    return ',';
}

bool spelling_is_missing(const char *cell)
{
    static const char *const words[] = {"",     "na",  "n/a",      "#n/a",      "nan",
                                        "-nan", "inf", "-inf",     "null",      "none",
                                        "-",    "?",   "infinity", "-infinity", "missing"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_same_name(cell, words[i]))
            return true;
    return strncmp(cell, "Err:", 4) == 0 || /* a spreadsheet's errors, as are #DIV/0! and ### */
           (cell[0] == '#' && cell[1] && strchr("!?#", cell[strlen(cell) - 1]));
}

/* By first bytes in UTF-8: C2 and E2 lead punctuation and signs, and EF the full-width forms. */
static bool has_letter(const char *cell)
{
    for (const unsigned char *at = (const unsigned char *)cell; *at; at++)
        if (((*at | 32) >= 'a' && (*at | 32) <= 'z') || (*at > 0xc2 && *at != 0xe2 && *at != 0xef))
            return true;
    return false;
}

bool spelling_is_data(const char *cell)
{
    if (!*cell || spelling_is_missing(cell))
        return *cell;
    if (!has_letter(cell) && (strpbrk(cell, "0123456789") || strstr(cell, "\xef\xbc")))
        return true;
    size_t digits = strspn(cell, "0123456789+-.,");
    bool has_unit = digits > 2 && memchr(cell, '.', digits - 1) && !strchr(cell, ' ');
    return strpbrk(cell, "0123456789") && !strchr("eE", cell[0]) &&
           (has_unit || !cell[strspn(cell, "0123456789+-.,eE %$'_")]);
}

bool spelling_starts_like_data(const char *cell)
{
    cell += *cell == '-' || *cell == '+';
    return *cell && strchr("0123456789#", *cell);
}

bool spelling_may_be_grouped(const char *cell, const char *mark)
{
    cell += *cell == '-' || *cell == '+';
    return mark > cell && mark - cell <= 3 && *cell != '0' && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}
