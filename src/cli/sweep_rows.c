#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/console.h"
#include "cli/summary.h"
#include "cli/sweep.h"
#include "export/csv.h"
#include "export/json.h"

/* Rows are printed as they come, so widths are fixed beforehand. */
enum { NUMBER_COLUMNS = 9, WIDEST_KEY = 40 };

static field_set field_bit(const char *name)
{
    const struct result_field *field = field_find(name, NULL);
    return field ? (field_set)1 << (field - fields) : 0;
}

static field_set table_columns(const struct sweep *sweep)
{
    field_set columns = field_bit("status") | field_bit("w2") | field_bit("w2_floor") |
                        field_bit("mixing_time") | field_bit(sweep->plotted->name);
    if (sweep->most_lanes > 1)
        columns |= field_bit("scheme");
    if (sweep->has_theory)
        columns |= field_bit("w2_theory");
    if (sweep->has_set)
        columns |= field_bit("outside");
    if (arguments_extras(sweep->arguments))
        columns |= field_bit("sliced_w2") | field_bit("mmd") | field_bit("ess");
    return columns;
}

static int field_width(size_t index)
{
    int length = (int)strlen(fields[index].name);
    return length > NUMBER_COLUMNS ? length : NUMBER_COLUMNS;
}

/* The twelve digits of a range's values are more than a table needs. */
static char *table_label(const struct variation *variation, size_t index)
{
    char text[NUMBER_TEXT];
    if (variation->list || variation->whole)
        return variation_label(variation, index);
    double ends = fmax(fabs(variation->low), fabs(variation->high));
    double resolution = fabs(variation->high - variation->low) / ends / (double)variation->count;
    int digits = (int)fmin(fmax(2 - log10(resolution), 4), 12);
    return text_format("%s", number_rounded(text, variation_number(variation, index), digits));
}

static int key_width(const struct variation *variation)
{
    size_t width = strlen(variation->key);
    for (size_t i = 0; i < variation->count; i++) {
        char *label = table_label(variation, i);
        width = strlen(label) > width ? strlen(label) : width;
        free(label);
    }
    return width < WIDEST_KEY ? (int)width : WIDEST_KEY;
}

static void open_table(struct sweep *sweep, const struct preset *preset)
{
    char shard[64] = "";
    if (sweep->shards > 1)
        snprintf(shard, sizeof shard, "; shard %" PRIu64 " of %" PRIu64, sweep->shard + 1,
                 sweep->shards);
    char *what = text_format("%zu combination%s%s", sweep->combinations,
                             sweep->combinations > 1 ? "s" : "", shard);
    summary_print_title(preset, what);
    free(what);
    int columns = -2;
    for (size_t i = 0; i < sweep->variation_count; i++) {
        sweep->key_widths[i] = key_width(&sweep->variations[i]);
        console_print(STYLE_BOLD, "%s%*s", i ? "  " : "", sweep->key_widths[i],
                      sweep->variations[i].key);
        columns += 2 + sweep->key_widths[i];
    }
    if (sweep->most_lanes > 1) {
        console_print(STYLE_BOLD, "  lane");
        columns += 6;
    }
    for (size_t i = 0; i < field_count; i++) {
        if (field_chosen(sweep->columns, i)) {
            console_print(STYLE_BOLD, "  %*s", field_width(i), fields[i].name);
            columns += 2 + field_width(i);
        }
    }
    putchar('\n');
    console_rule(columns);
}

bool sweep_rows_open(struct sweep *sweep, ds_error *error)
{
    struct preset *first = sweep_preset(sweep, 0, error);
    if (!first)
        return false;
    summary_note_columns(first);
    sweep->columns = sweep->format == FORMAT_TABLE
                         ? table_columns(sweep)
                         : fields_measured(sweep->measures, sweep->format == FORMAT_JSON);
    for (size_t i = 0; i < sweep->variation_count; i++) /* no name may head two columns */
        sweep->columns &= ~field_bit(sweep->variations[i].key);
    if (sweep->format == FORMAT_TABLE) {
        open_table(sweep, first);
    } else if (sweep->format == FORMAT_JSON) {
        json_open_results(stdout, first, "rows");
    } else {
        for (size_t i = 0; i < sweep->variation_count; i++) {
            csv_write_text(stdout, sweep->variations[i].key);
            putchar(',');
        }
        fputs("lane", stdout);
        csv_write_names(stdout, sweep->columns);
    }
    preset_free(first);
    return console_flush(error);
}

static void write_key(const struct sweep *sweep, FILE *stream, size_t combination, size_t index)
{
    const struct variation *variation = &sweep->variations[index];
    size_t digit = sweep_digit(sweep, combination, index);
    if (sweep->format == FORMAT_JSON) {
        struct node *value = variation_value(variation, digit);
        fputs(index ? "" : "\n    {", stream);
        json_write_text(stream, variation->key);
        fputs(": ", stream);
        json_write_node(stream, value);
        fputs(", ", stream);
        node_release(value);
        return;
    }
    char *label = (sweep->format == FORMAT_CSV ? variation_label : table_label)(variation, digit);
    if (sweep->format == FORMAT_CSV) {
        csv_write_text(stream, label);
        fputc(',', stream);
    } else {
        fprintf(stream, "%s%*s", index ? "  " : "", sweep->key_widths[index], label);
    }
    free(label);
}

static void write_table_values(const struct sweep *sweep, FILE *stream, const struct report *report,
                               const struct lane *lane)
{
    for (size_t i = 0; i < field_count; i++) {
        if (!field_chosen(sweep->columns, i))
            continue;
        char buffer[NUMBER_TEXT];
        const char *text = field_rounded(&fields[i], report, lane, buffer);
        fprintf(stream, "  %*s", field_width(i), text ? text : "-");
    }
    fputc('\n', stream);
}

void sweep_rows_write(const struct sweep *sweep, FILE *stream, size_t combination,
                      const struct sim *sim, const struct report *reports)
{
    for (int lane = 0; lane < sim->lane_count; lane++) {
        if (sweep->format == FORMAT_JSON && lane)
            fputc(',', stream);
        for (size_t i = 0; i < sweep->variation_count; i++)
            write_key(sweep, stream, combination, i);
        if (sweep->format == FORMAT_JSON) {
            fprintf(stream, "\"lane\": %d, ", lane + 1);
            json_write_fields(stream, sweep->columns, &reports[lane], &sim->lanes[lane], ", ");
            fputc('}', stream);
        } else if (sweep->format == FORMAT_CSV) {
            fprintf(stream, "%d", lane + 1);
            csv_write_values(stream, sweep->columns, &reports[lane], &sim->lanes[lane]);
        } else {
            if (sweep->most_lanes > 1)
                fprintf(stream, "  %4d", lane + 1);
            write_table_values(sweep, stream, &reports[lane], &sim->lanes[lane]);
        }
    }
}

void sweep_rows_close(const struct sweep *sweep)
{
    if (sweep->format == FORMAT_JSON)
        json_close_results(stdout);
}
