#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void check_between(double got, double low, double high, const char *what, const char *file,
                   int line)
{
    if (got >= low && got <= high)
        return;
    print_error("%s is %.17g, outside [%.17g, %.17g]\n", what, got, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

void check_failed(const ds_error *failure, const char *file, int line)
{
    print_error("%s\n", failure->message);
    _fail(file, line);
    abort(); /* _fail does not return, but is not declared so */
}
