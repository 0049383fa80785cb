/* A command of playlog-admin becomes a plan of requests before the store is locked. */
#ifndef SERVICE_ADMIN_PLAN_H
#define SERVICE_ADMIN_PLAN_H

#include "service/executor/executor.h"

struct admin_plan;

enum admin_option_id {
    ADMIN_JSON,
    ADMIN_REASON,
    ADMIN_OPERATOR,
    ADMIN_UNTIL,
    ADMIN_LIMIT,
    ADMIN_START,
    ADMIN_CLOSED,
    ADMIN_OPTION_COUNT,
};

struct admin_option {
    const char *name;
    const char *value; /* It is NULL if the option takes none. */
    const char *help;
};

extern const struct admin_option admin_options[ADMIN_OPTION_COUNT];

#define TAKES(option) (1U << ADMIN_##option)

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
    /* If it is set, it runs in place of the steps, within their transaction. */
    enum wire_code (*run)(struct admin_plan *plan, struct executor *executor);
    uint32_t options; /* It TAKES these, besides those that admin_options_of adds. */
    bool needs_reason;
    bool is_of_release_one; /* Scripts may give it a username that is another's gamertag. */
};

/* A command without a name ends them. */
extern const struct admin_command admin_commands[];

/* Returns the command with this name, or NULL. */
const struct admin_command *admin_command_named(const char *name);

/* Returns a bit for each option that a command takes. */
uint32_t admin_options_of(const struct admin_command *command);

/* A step is one request of a plan. */
struct admin_step {
    const char *operation;
    struct json_document arguments;
    struct encoder parts;
    struct buffer bytes;
    bool may_exist; /* If so, CONFLICT does not stop the plan. */
};

/* Start from zero, and set the first group. */
struct admin_plan {
    const char *operator_name; /* Without one, the command stays out of the operators' log. */
    const char *reason;
    const char *until;
    const char *limit;
    const char *start;
    bool lists_closed;
    bool prefers_username; /* See struct raw_arguments. */

    const struct admin_command *command;
    char **words; /* These follow the command's name, and end with NULL. */
    struct span title;
    ARRAY(struct admin_step) steps;
    struct account_import *import;
    enum wire_code code;  /* The steps ended with this. */
    struct buffer result; /* After a success, this is a JSON object. */
    playlog_error cause;  /* After a failure, this says why. */
    const char *warning;  /* A terminal is told this after a success, unless it is NULL. */
    bool was_ambiguous;   /* It took a username that is another account's gamertag. */
    bool is_unexplained;  /* The command failed in a way that has no code. */
};

#define EXPLAIN(plan, ...) error_format(&(plan)->cause, PLAYLOG_INVALID_ARGUMENT, __VA_ARGS__)

/* Sets the cause, and evaluates to the code. */
#define PLAN_REFUSE(plan, code, ...) (EXPLAIN((plan), __VA_ARGS__), (code))

/* Checks a command's name and words, which end with NULL, and reads any input that it takes. */
enum wire_code plan_prepare(struct admin_plan *plan, char **words);

/* Carries out a prepared plan in a transaction of its own. */
enum wire_code plan_execute(struct admin_plan *plan, struct executor *executor);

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

/* Checks the avatar catalog in a directory, and adds the steps that import it. */
enum wire_code plan_add_avatar_catalog(struct admin_plan *plan, const char *directory);

/* Adds the steps that update the plan's title from the files in a directory. */
enum wire_code plan_add_title_files(struct admin_plan *plan, const char *directory);

/* Adds one step, for the command's operation, with the arguments that the command's row names. */
enum wire_code plan_add_words(struct admin_plan *plan);

/* Runs the steps of the plan `context` in a transaction, up to the first that is refused. */
void plan_run(struct executor *executor, void *context);

/* Finds the account that a word of the command names. Refusals: NOT_FOUND, CONFLICT. */
enum wire_code plan_find_account(struct admin_plan *plan, struct executor *executor,
                                 const char *name, const struct account_event **account);

/* Explains that the argument `username` or `gamertag` is taken. */
void explain_taken(struct admin_plan *plan, enum argument_name argument, struct span name);

/* Shows any result as aligned text: a line for each value, and a table for each list. */
void show_listing(const struct json *result, struct buffer *output);

/* Explains why a step was refused with this code. Call it within the same transaction. */
void plan_explain(struct admin_plan *plan, struct executor *executor, enum wire_code code);

#endif
