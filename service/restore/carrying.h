/* What the steps of carrying changes over have in common. */
#ifndef SERVICE_RESTORE_CARRYING_H
#define SERVICE_RESTORE_CARRYING_H

#include "service/restore/carry_over.h"

struct changed_row {
    enum table_id table;
    const void *row;
    bool is_gone;
};

struct carrying;
typedef void carry_step(struct carrying *job, uint32_t index);

/* Numbers from after the fork mean one thing in `changes`, and another "here" in the copy. */
struct carrying {
    const struct divergence *changes;
    const struct tables *before;
    const struct tables *after;
    struct executor *executor;
    struct request_context *context;
    struct carried_over *carried;
    ARRAY(struct changed_row) rows;
    struct buffer note; /* It has the body of the note that was read last. */
    bool has_request;

    carry_step *step;
    uint32_t count;
    uint32_t committed; /* So many steps are durable. */
    uint32_t taken;
};

static inline void end_request(struct carrying *job)
{
    if (job->has_request) executor_run_request(job->executor);
    job->has_request = false;
}

static inline void begin_request(struct carrying *job, uint32_t title)
{
    if (job->has_request && job->context->title == title) return;
    end_request(job);
    executor_begin_command(job->executor, "admin.restore", title);
    job->has_request = true;
}

static inline const struct account_event *account_with_id(const struct tables *tables,
                                                          struct span id)
{
    return first_row(SOME_ROWS(tables, account, by_id, .id = id));
}

static inline bool is_common(const struct carrying *job, gamer_id gamer)
{
    return gamer <= names_count(&job->changes->before.gamers);
}

/* Returns the same gamer's account here, or NULL. */
static inline const struct account_event *account_here(const struct carrying *job, gamer_id gamer)
{
    const struct tables *here = executor_tables(job->executor);
    if (is_common(job, gamer)) return FIND_ROW(here, account, .gamer = gamer);
    const struct account_event *theirs = FIND_ROW(job->after, account, .gamer = gamer);
    return theirs ? account_with_id(here, theirs->id) : NULL;
}

/* Each map_ function changes numbers to what they are here, and fails if there is no such thing. */
static inline bool map_gamer(const struct carrying *job, gamer_id *gamer)
{
    const struct account_event *account = account_here(job, *gamer);
    *gamer = account ? account->gamer : 0;
    return account != NULL;
}

static inline bool map_title(const struct carrying *job, uint32_t *number)
{
    const struct title_event *title = FIND_ROW(job->after, title, .number = *number);
    if (title) title = executor_find_title(job->executor, title->id);
    *number = title ? title->number : 0;
    return title != NULL;
}

/* These steps take one of the rows, which are bounds, and one of the divergence's runs of facts. */
carry_step carry_bounds;
carry_step carry_facts;

/* These take one of the gamers, and one of the rows of name rules or of operators. */
carry_step carry_account;
carry_step carry_name_rule;
carry_step carry_operator;

/* These steps take one of the rows of their table. */
carry_step carry_ban_terms;
carry_step carry_report;
carry_step carry_action;

/* Copies a note, and returns its number here, or 0 if there is none. */
uint64_t carry_text(struct carrying *job, uint64_t number);

#endif
