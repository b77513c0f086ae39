/* Turns the rows that libcsv finds into a table. Rows of text before the first row of numbers are
 * titles, but for the last, which names the columns. After that every row must be numbers. */
#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/file.h"
#include "base/number.h"
#include "base/spelling.h"
#include "base/table.h"
#include "base/text.h"

enum { FILE_LIMIT = 1 << 30, MOST_COLUMNS = 2048, CELL_TEXT = 128 };

struct row {
    size_t line, count; /* trailing empty cells do not count */
    char cells[MOST_COLUMNS][CELL_TEXT];
};

/* Where a kind of number was first seen; line 0 for nowhere. */
struct sighting {
    size_t line;
    char text[CELL_TEXT];
};

struct reader {
    const char *name;
    ds_error *error;
    bool failed, after_return;
    char separator;
    size_t line, position;
    struct row *row, *header;
    size_t first_line, skipped; /* of the data; skipped is 1 if there is an index column */
    bool counts_columns;        /* the first row of data reads 0, 1, 2, ... */
    struct sighting point, comma;
    bool mark_is_decimal;
    struct table *table;
    size_t capacity;
};

static bool fail_at(struct reader *reader, size_t line)
{
    reader->failed = true;
    return error_prefix(reader->error, "%s:%zu: ", reader->name, line);
}

#define FAIL(reader, line, ...) (error_input((reader)->error, __VA_ARGS__), fail_at(reader, line))

/* pandas calls unnamed columns 0, 1, 2, ... */
static bool counts_from_zero(const struct row *row, size_t first)
{
    char expected[NUMBER_TEXT];
    for (size_t i = first; i < row->count; i++)
        if (strcmp(row->cells[i], number_exact(expected, (double)(i - first))) != 0)
            return false;
    return row->count >= first + 2;
}

/* As NumPy writes above its data. */
static bool is_comment(const struct row *row)
{
    return row->cells[0][0] == '#' && (row->cells[0][1] == ' ' || !row->cells[0][1]);
}

/* Cells such as 5kg are names only while no row above has named as many columns. */
static bool is_heading(const struct row *row, const struct row *above)
{
    if (is_comment(row) || (!row->cells[0][0] && counts_from_zero(row, 1)))
        return true;
    bool like_data = row->count > 1 && above->count == row->count;
    for (size_t i = 0; i < row->count; i++) {
        if (spelling_is_data(row->cells[i]))
            return false;
        like_data = like_data && spelling_starts_like_data(row->cells[i]);
    }
    return !like_data;
}

/* NumPy's names follow a "# ", which may be a cell of its own. */
static void uncomment(struct row *row)
{
    char *first = row->cells[0];
    if (first[1])
        memmove(first, first + 2, strlen(first + 1));
    else
        memmove(row->cells, row->cells + 1, --row->count * sizeof *row->cells);
}

static bool note_mark(struct reader *reader, const char *cell, const char *mark)
{
    struct sighting *same = *mark == '.' ? &reader->point : &reader->comma;
    const struct sighting *other = *mark == '.' ? &reader->comma : &reader->point;
    if (other->line)
        return FAIL(reader, reader->row->line,
                    "'%s' and '%s' on line %zu mix points and commas; use one decimal mark and no "
                    "thousands separator",
                    cell, other->text, other->line);
    if (!same->line) {
        same->line = reader->row->line;
        memcpy(same->text, cell, CELL_TEXT);
    }
    reader->mark_is_decimal = reader->mark_is_decimal || !spelling_may_be_grouped(cell, mark);
    return true;
}

static bool read_number(struct reader *reader, size_t column, double *value)
{
    char *cell = reader->row->cells[column], *mark = strpbrk(cell, ".,");
    bool comma = mark && *mark == ',';
    if (comma)
        *mark = '.';
    bool ok = number_parse(cell, value, NULL);
    if (comma)
        *mark = ',';
    if (ok)
        return !mark || note_mark(reader, cell, mark);
    size_t line = reader->row->line;
    if (spelling_is_missing(cell))
        return FAIL(reader, line, "column %zu has no value ('%s'); fill it in or delete the row",
                    column + 1, cell);
    if (line == reader->first_line && !reader->table->names && !spelling_is_data(cell))
        return FAIL(reader, line,
                    "'%s' in column %zu is text, but others in its row are numbers; a header needs "
                    "a name in every column, and data a number",
                    cell, column + 1);
    return FAIL(reader, line,
                "'%s' in column %zu is not a finite number; write it like -1234.5, without units "
                "or thousands separators, or delete its row or column",
                cell, column + 1);
}

static bool begin_data(struct reader *reader)
{
    struct row *row = reader->row, *header = reader->header;
    bool comment = is_comment(header);
    if (comment && (header->cells[0][1] || header->count > row->count))
        uncomment(header);
    bool named = header->count == row->count;
    if (!named && header->count > 1 && !comment)
        return FAIL(reader, row->line,
                    "the row has %zu value%s, but the header on line %zu has %zu names; give each "
                    "column one name and one value",
                    row->count, row->count == 1 ? "" : "s", header->line, header->count);
    reader->first_line = row->line;
    reader->skipped = named && row->count > 1 &&
                      (!header->cells[0][0] || strcmp(header->cells[0], "Unnamed: 0") == 0);
    reader->counts_columns = !named && counts_from_zero(row, 0);
    struct table *table = reader->table;
    table->columns = row->count - reader->skipped;
    table->names = named ? alloc_zeroed(table->columns, sizeof *table->names) : NULL;
    for (size_t i = 0; named && i < table->columns; i++) {
        table->names[i] = alloc_string(header->cells[i + reader->skipped]);
        text_sanitise(table->names[i]);
    }
    return true;
}

static bool check_shape(struct reader *reader)
{
    const struct row *row = reader->row;
    size_t expected = reader->table->columns + reader->skipped;
    if (row->count != expected)
        return FAIL(reader, row->line,
                    "the row starting '%s' has %zu value%s, but line %zu has %zu; complete the row "
                    "or delete it",
                    row->cells[0], row->count, row->count == 1 ? "" : "s", reader->first_line,
                    expected);
    if (reader->skipped && strpbrk(row->cells[0], ".,") && spelling_is_data(row->cells[0]))
        return FAIL(reader, row->line,
                    "the first column has no name, like an index, but holds '%s'; name the column "
                    "to use it, or delete it",
                    row->cells[0]);
    for (size_t i = 0; reader->counts_columns && i < row->count && reader->table->rows; i++)
        reader->counts_columns = strpbrk(row->cells[i], ".,");
    if (reader->counts_columns && reader->table->rows)
        return FAIL(reader, reader->first_line,
                    "'0' and '1' could be data or the column names that pandas makes up; put a "
                    "row of names first, such as x,y, in their place or above them");
    return true;
}

static void add_row(struct reader *reader)
{
    struct table *table = reader->table;
    if (table->rows == reader->capacity) {
        reader->capacity += reader->capacity / 2 + 64;
        double *cells =
            reallocarray(table->cells, reader->capacity, table->columns * sizeof *cells);
        if (!cells) {
            FAIL(reader, reader->row->line, "the table does not fit in memory; use fewer rows");
            return;
        }
        table->cells = cells;
    }
    double *values = table->cells + table->rows++ * table->columns;
    for (size_t i = 0; i < table->columns && !reader->failed; i++)
        read_number(reader, i + reader->skipped, &values[i]);
}

/* A quoted heading may wrap, but a stray quote must not swallow rows of numbers. */
static void pass_line_breaks(struct reader *reader, const char *text, size_t size)
{
    for (size_t i = 0; i + 1 < size && !reader->failed; i++) {
        reader->line += text[i] == '\n';
        if ((text[i] == '\n' || text[i] == '\r') && strchr("0123456789+-.", text[i + 1]))
            FAIL(reader, reader->row->line,
                 "a quotation mark is not closed on its line; remove it");
    }
}

static void on_cell(void *bytes, size_t size, void *context)
{
    struct reader *reader = context;
    struct row *row = reader->row;
    reader->after_return = false;
    if (reader->failed || (size == 0 && reader->separator == ' '))
        return;
    if (reader->position == 0)
        row->line = reader->line;
    size_t column = reader->position++;
    if (column >= MOST_COLUMNS) {
        if (size)
            FAIL(reader, row->line, "more than %d columns; put each sample on its own row",
                 MOST_COLUMNS);
        return;
    }
    const char *text = bytes;
    if (size && (memchr(text, '\n', size) || memchr(text, '\r', size)))
        pass_line_breaks(reader, text, size);
    size_t kept = size < CELL_TEXT ? size : CELL_TEXT - 1;
    memcpy(row->cells[column], size ? text : "", kept);
    row->cells[column][kept] = '\0';
    if (kept < size) /* so that what was cut short cannot pass for a number */
        memset(&row->cells[column][kept - 3], '.', 3);
    if (kept > 3 && memcmp(text, "\u2212", 3) == 0) { /* the typographer's minus */
        memmove(row->cells[column], row->cells[column] + 2, kept - 1);
        row->cells[column][0] = '-';
    }
    if (size)
        row->count = column + 1;
}

/* The last heading names the columns, unless it is a remark under their names. */
static void note_heading(struct reader *reader)
{
    struct row *row = reader->row, *header = reader->header;
    if (is_comment(row) && !is_comment(header) && header->count > 1 && reader->separator != ' ')
        return;
    reader->row = header;
    reader->header = row;
}

static void on_row_end(int terminator, void *context)
{
    struct reader *reader = context;
    struct row *row = reader->row;
    if (row->count && !reader->failed) {
        if (!reader->first_line && is_heading(row, reader->header)) {
            note_heading(reader);
        } else if ((reader->first_line || begin_data(reader)) && check_shape(reader)) {
            add_row(reader);
        }
    }
    reader->line += !(terminator == '\n' && reader->after_return);
    reader->after_return = terminator == '\r';
    reader->position = reader->row->count = 0;
}

static void read_rows(struct reader *reader, const char *text, size_t size)
{
    enum { PIECE = 1 << 16 };
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->separator);
    csv_set_blk_size(&parser, 1 << 20);
    for (size_t done = 0; done < size && !reader->failed && !csv_error(&parser); done += PIECE)
        csv_parse(&parser, text + done, size - done < PIECE ? size - done : PIECE, on_cell,
                  on_row_end, reader);
    if (!csv_error(&parser))
        csv_fini(&parser, on_cell, on_row_end, reader);
    else if (!reader->failed)
        FAIL(reader, reader->line, "%s", csv_strerror(csv_error(&parser)));
    csv_free(&parser);
}

/* A mark that is unusual beside this separator has to show once that it is a decimal one. */
static void check_marks(struct reader *reader)
{
    const struct sighting *unusual = reader->separator == ';' ? &reader->point : &reader->comma;
    if (unusual->line && !reader->mark_is_decimal)
        FAIL(reader, unusual->line,
             "'%s' could have a decimal mark or a thousands separator; remove thousands "
             "separators, or add a 0 to the decimals",
             unusual->text);
}

struct table *table_parse(const char *name, const char *text, size_t size, ds_error *error)
{
    if (memchr(text, '\0', size)) {
        error_input(error, "%s: this is UTF-16 or not text; save it as CSV in UTF-8", name);
        return NULL;
    }
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    struct reader reader = {.name = name, .error = error, .line = 1};
    if (!(reader.table = table_new(0, 0, error)))
        return NULL;
    struct row *rows = alloc_zeroed(2, sizeof *rows);
    reader.row = &rows[0];
    reader.header = &rows[1];
    reader.separator = spelling_separator(text + mark, text + size);
    read_rows(&reader, text + mark, size - mark);
    free(rows);
    if (!reader.failed)
        check_marks(&reader);
    if (!reader.failed && reader.table->rows)
        return reader.table;
    if (!reader.failed)
        error_input(error, "%s: there is no row of numbers, such as 1.5,-2", name);
    table_release(reader.table);
    return NULL;
}

struct table *table_read(const char *path, ds_error *error)
{
    size_t size;
    char *text = file_read(path, FILE_LIMIT, &size, error);
    struct table *table = text ? table_parse(path, text, size, error) : NULL;
    free(text);
    return table;
}
