#include "service/executor/executor.h"

#include <stdio.h>
#include <stdlib.h>

void logins_free(struct logins *logins)
{
    names_free(&logins->usernames.texts);
    free(logins->usernames.sources.items);
    names_free(&logins->subjects.texts);
    free(logins->subjects.sources.items);
    *logins = (struct logins){0};
}

static bool add_login(struct login_list *list, struct span text, struct login_source source)
{
    if (text.size == 0) return true;
    if (!array_reserve(&list->sources, 1) || !names_add(&list->texts, text)) return false;
    array_push(&list->sources, source);
    return true;
}

/* An account whose username a salvage has lost goes by "lost-" and its gamertag. */
struct span read_username(void *owner, const struct account_event *account)
{
    struct executor *executor = owner;
    struct span username = executor_read_note(executor, account->username_note);
    if (username.size > 0 || has_note(executor_tables(executor), account->username_note))
        return username;
    (void)snprintf(executor->lost_username, sizeof executor->lost_username, "lost-%.*s",
                   SPAN_PRINT(names_get(&executor->state.gamers, account->gamer)));
    return span_of(executor->lost_username);
}

static bool read_account(struct executor *executor, gamer_id gamer)
{
    const struct account_event *account =
        FIND_ROW(executor_tables(executor), account, .gamer = gamer);
    return !account || add_login(&executor->logins.usernames, read_username(executor, account),
                                 (struct login_source){gamer, account->username_note});
}

static bool read_new_logins(struct executor *executor)
{
    struct logins *logins = &executor->logins;
    const struct tables *tables = executor_tables(executor);
    for (; logins->gamers_read < names_count(&executor->state.gamers); logins->gamers_read++) {
        if (!read_account(executor, logins->gamers_read + 1)) return false;
    }
    uint32_t rows = ALL_ROWS(tables, account_login).count;
    for (; logins->rows_read < rows && logins->last_number < executor->state.position;
         logins->last_number++) {
        const struct account_login_event *it =
            FIND_ROW(tables, account_login, .number = logins->last_number + 1);
        if (!it) continue;
        if (!add_login(it->is_subject ? &logins->subjects : &logins->usernames,
                       executor_read_note(executor, it->note),
                       (struct login_source){it->gamer, it->note}))
            return false;
        logins->rows_read++;
    }
    return true;
}

static playlog_result inspect_logins(struct transaction *view, void *owner)
{
    struct executor *executor = owner;
    executor->transaction = view;
    read_new_logins(executor);
    executor->transaction = NULL;
    return PLAYLOG_OK;
}

void executor_read_usernames(struct executor *executor)
{
    playlog_error error; /* After a failure, a transaction reads whatever is left. */
    if (!executor->index) log_inspect(executor->log, inspect_logins, executor, &error);
}

gamer_id find_username(void *owner, struct span username)
{
    struct executor *executor = owner;
    if (username.size == 0) return 0;
    if (executor->index) return state_index_find_username(executor->index, username);
    struct login_list *list = &executor->logins.usernames;
    executor->has_failed |= !read_new_logins(executor);
    for (uint32_t number; (number = names_find_any_case(&list->texts, username));) {
        struct login_source it = list->sources.items[number - 1];
        const struct account_event *account =
            FIND_ROW(executor_tables(executor), account, .gamer = it.gamer);
        if (account && account->username_note == it.note) return it.gamer;
        names_blank(&list->texts, number);
    }
    return 0;
}

gamer_id find_subject(void *owner, struct span subject)
{
    struct executor *executor = owner;
    struct login_list *list = &executor->logins.subjects;
    executor->has_failed |= !read_new_logins(executor);
    for (uint32_t number; (number = names_find(&list->texts, subject));) {
        struct login_source it = list->sources.items[number - 1];
        if (FIND_ROW(executor_tables(executor), account, .gamer = it.gamer)) return it.gamer;
        names_blank(&list->texts, number);
    }
    return 0;
}
