/* A command of playlog-admin becomes a plan of requests before the store is locked. */
#ifndef SERVICE_ADMIN_PLAN_H
#define SERVICE_ADMIN_PLAN_H

#include "service/executor/executor.h"

struct admin_plan;

struct admin_command {
    const char *name;
    const char *usage; /* A word in brackets may be left out, and TITLE comes first. */
    const char *help;
    const char *operation;
    const char *arguments[3]; /* These name the argument that each word becomes, if it is one. */
    /* Adds the steps to the plan. If it is NULL, there is one step that has those arguments. */
    enum wire_code (*prepare)(struct admin_plan *plan);
    /* Appends what the command prints for its result. It may be NULL. */
    void (*show)(const struct json *result, struct buffer *output);
    /* Returns the cause to print after a refusal's code, or NULL. CNA's own commands have none. */
    const char *(*cause_of)(enum wire_code code);
};

/* A command without a name ends them. */
extern const struct admin_command commands[];

/* A step is one request of a plan. */
struct admin_step {
    const char *operation;
    struct json_document arguments;
    struct encoder parts;
    struct buffer bytes;
    bool may_exist; /* If so, CONFLICT does not stop the plan. */
};

struct admin_plan {
    const struct admin_command *command;
    char **words; /* These follow the command's name, and end with NULL. */
    struct span title;
    ARRAY(struct admin_step) steps;
    enum wire_code code; /* The steps ended with this. */
    struct buffer output;
    playlog_error cause;       /* If it has a message, that is printed after the code. */
    playlog_error explanation; /* Otherwise this is printed, but only on a terminal. */
    const char *warning;       /* A terminal is told this after a success, unless it is NULL. */
    bool is_unexplained;       /* The command failed in a way that has no code. */
};

#define EXPLAIN(plan, ...) error_format(&(plan)->explanation, PLAYLOG_INVALID_ARGUMENT, __VA_ARGS__)

/* Sets the explanation, and evaluates to the code. */
#define PLAN_REFUSE(plan, code, ...) (EXPLAIN((plan), __VA_ARGS__), (code))

void plan_free(struct admin_plan *plan);

/* Adds a step whose arguments are this JSON. */
enum wire_code plan_add(struct admin_plan *plan, const char *operation, struct span arguments);

static inline struct admin_step *plan_last(const struct admin_plan *plan)
{
    return &plan->steps.items[plan->steps.count - 1];
}

/* Adds a step whose arguments are pairs of a name and a text. A NULL name ends them. */
enum wire_code plan_add_texts(struct admin_plan *plan, const char *operation,
                              const char *const *pairs);

#define PLAN_ADD(plan, operation, ...) \
    plan_add_texts((plan), (operation), (const char *const[]){__VA_ARGS__, NULL})

/* Checks the headers of a file, takes its bytes, and adds the step that imports it. */
enum wire_code plan_add_asset(struct admin_plan *plan, const char *mime, struct buffer *bytes,
                              struct hex *hash);

/* Adds the steps that update the plan's title from the files in a directory. */
enum wire_code plan_add_title_files(struct admin_plan *plan, const char *directory);

/* Adds one step, for the command's operation, with the arguments that the command's row names. */
enum wire_code plan_add_words(struct admin_plan *plan);

/* Runs the steps of the plan `context` in a transaction, up to the first that is refused. */
void plan_run(struct executor *executor, void *context);

/* Explains why a step was refused with this code. Call it within the same transaction. */
void explain_refusal(struct admin_plan *plan, const struct request_context *context,
                     enum wire_code code);

#endif
