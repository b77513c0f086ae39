/* The tables of driftscope(5) are generated. When one is stale, this prints what should stand. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "config/params.h"
#include "support/check.h"

static void put_values(FILE *page, const struct param *param)
{
    char least[NUMBER_TEXT], most[NUMBER_TEXT];
    if (param->type == PARAM_REAL || param->type == PARAM_COUNT)
        fprintf(page, "From %s to %s.\n", number_rounded(least, param->least, 3),
                param->most < 0x1p64 ? number_rounded(most, param->most, 3) : "2^64 - 1");
    for (size_t i = 0; param->choices && param->choices[i]; i++)
        fprintf(page, "%s.Cm %s %s\n", i ? "" : "One of\n", param->choices[i],
                param->choices[i + 1] ? "," : ".");
}

static void put_params(FILE *page)
{
    for (const struct param *param = params; param < params + param_count; param++) {
        fprintf(page, ".It Ic %s\n%s.\n", param->name, param->help);
        put_values(page, param);
        if (!param->initial[0])
            fputs("Required.\n", page);
        else if (param->type != PARAM_TEXT)
            fprintf(page, "Default: %s.\n", param->initial);
    }
}

static void put_schemes(FILE *page)
{
    for (size_t i = 0; i < scheme_count; i++) {
        const struct scheme *scheme = schemes[i];
        fprintf(page, ".It Cm %s%s%s\n%s.\n", scheme->name, scheme->alias ? " , " : "",
                scheme->alias ? scheme->alias : "", scheme->summary);
    }
}

static char *read_manual(void)
{
    ds_error error;
    char *manual = file_read(SOURCE_DIR "/man/driftscope.5", 1 << 20, &(size_t){0}, &error);
    assert_ok(manual, error);
    return manual;
}

static void expect_list(void (*put)(FILE *page))
{
    char *manual = read_manual(), *expected;
    size_t size;
    FILE *page = open_memstream(&expected, &size);
    fputs(".Bl -tag -width Ds\n", page);
    put(page);
    fputs(".El\n", page);
    fclose(page);
    if (!strstr(manual, expected)) {
        fputs(expected, stderr);
        fail_msg("man/driftscope.5 should hold the list above");
    }
    free(expected);
    free(manual);
}

static void every_parameter_is_listed(void **state)
{
    (void)state;
    expect_list(put_params);
}

static void every_scheme_is_listed(void **state)
{
    (void)state;
    expect_list(put_schemes);
}

static void expect_forms(const char *manual, const struct form *forms)
{
    for (const struct form *form = forms; form->type; form++) {
        char line[256];
        int length = snprintf(line, sizeof line, ".It Li \"{type: %s", form->type);
        for (const struct field *field = form->fields; field->name; field++)
            if (!field->initial || field->initial[0])
                length += snprintf(line + length, sizeof line - length, ", %s: %s", field->name,
                                   field->initial ? field->initial : "...");
        snprintf(line + length, sizeof line - length, "}\"\n");
        if (!strstr(manual, line))
            fail_msg("man/driftscope.5 should hold %s", line);
    }
}

static void every_target_and_constraint_is_listed_with_its_defaults(void **state)
{
    (void)state;
    char *manual = read_manual();
    expect_forms(manual, target_forms);
    expect_forms(manual, constraint_forms);
    free(manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_parameter_is_listed),
        cmocka_unit_test(every_scheme_is_listed),
        cmocka_unit_test(every_target_and_constraint_is_listed_with_its_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
