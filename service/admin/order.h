/* One command of playlog-admin, made ready before the store is locked. */
#ifndef SERVICE_ADMIN_ORDER_H
#define SERVICE_ADMIN_ORDER_H

#include "service/executor/executor.h"

/* One request of it. Zero has no arguments. */
struct step {
    const char *operation;
    struct json_document arguments;
    struct encoder parts;
    struct buffer bytes;
    bool may_exist; /* CONFLICT does not stop the order. */
};

struct order {
    char **words; /* those after the command's name, and then NULL */
    struct span title;
    ARRAY(struct step) steps;
    struct buffer output;
    playlog_error cause;  /* printed after the code, if it has a message */
    playlog_error advice; /* else this is, on a line that only a terminal gets */
    bool is_unexplained;  /* It failed in a way that has no code. */
};

#define ADVISE(order, ...) error_format(&(order)->advice, PLAYLOG_INVALID_ARGUMENT, __VA_ARGS__)

/* Gives the code. */
#define ORDER_REFUSE(order, code, ...) (ADVISE((order), __VA_ARGS__), (code))

void order_free(struct order *order);

/* Adds a step whose arguments are this JSON. */
enum wire_code order_add(struct order *order, const char *operation, struct span arguments);

static inline struct step *order_last(const struct order *order)
{
    return &order->steps.items[order->steps.count - 1];
}

/* The same from pairs of a name and a text. A NULL name ends them. */
enum wire_code order_add_texts(struct order *order, const char *operation,
                               const char *const *pairs);

#define ORDER_ADD(order, operation, ...) \
    order_add_texts((order), (operation), (const char *const[]){__VA_ARGS__, NULL})

/* Checks the headers of a file, takes its bytes, and adds the step that imports it. */
enum wire_code order_add_asset(struct order *order, const char *mime, struct buffer *bytes,
                               struct hex *hash);

/* Adds the steps that bring the order's title in line with the files in a directory. */
enum wire_code order_add_title_files(struct order *order, const char *directory);

#endif
