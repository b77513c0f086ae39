/* A tree of YAML values that remember where they were written. Immutable and shared. */
#pragma once

#include <stdio.h>

#include "base/table.h"

enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP, NODE_TABLE };

struct node {
    atomic_int holders;
    enum node_kind kind;
    const char *origin; /* a file's name, "--set", or NULL for a value made by the program */
    int line, column;   /* from 1; 0 if there is none */
    const char *text;   /* scalar, sanitised */
    size_t count;       /* list or map */
    struct node **items, **keys;
    struct table *table; /* data read from a CSV file */
};

struct node *node_load(const char *path, ds_error *error);
struct node *node_parse(const char *origin, const char *text, size_t size, ds_error *error);
struct node *node_hold(struct node *node);
void node_release(struct node *node);

/* A map's value, by text_same_name; NULL if it is absent. Borrowed. */
struct node *node_get(const struct node *map, const char *key);
bool node_real(const struct node *node, double *value, ds_error *error);
/* Fails with "file:line:column: " and the message. */
bool node_error(const struct node *node, ds_error *error, const char *format, ...) PRINTF_LIKE(3);

struct node *node_text(const char *text);
struct node *node_number(double value);
/* A copy of `map` (NULL for an empty one) with `key` set. Takes over `value`. */
struct node *node_with(const struct node *map, const char *key, struct node *value);

/* One line of flow YAML, for the caller to free. */
char *node_to_text(const struct node *node);
