#include "config/ladder.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

/* It goes through its decimal text, so that it is the very number that a person would type. */
double ladder_value(int rung)
{
    static const int hundredths[] = {100, 125, 160, 200, 250, 320, 400, 500, 630, 800};
    int decade = (int)floor(rung / 10.0);
    char text[NUMBER_TEXT];
    double value = 0;
    snprintf(text, sizeof text, "%de%d", hundredths[rung - 10 * decade], decade - 2);
    number_parse(text, &value, NULL);
    return value;
}

int ladder_nearest(double value)
{
    return (int)lround(10 * log10(value));
}
