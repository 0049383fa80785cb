#include "service/restore/carry_over.h"

#include "projections/service/siphash.h"
#include "service/restore/carrying.h"
#include "service/rules/progress/progress.h"

#include <stdlib.h>

/* No position is this high, so a family that is carried over cannot take a later one's number. */
#define CARRIED_FAMILY (UINT64_C(1) << 62)

static bool map_family(const struct carrying *job, uint64_t *number)
{
    struct span head = {(const char *)job->changes->head.bytes, sizeof job->changes->head.bytes};
    if (*number > job->changes->fork && *number < CARRIED_FAMILY)
        *number = CARRIED_FAMILY | siphash(*number, 0, head) >> 2;
    return true;
}

/* An erasure has taken the account's id away, but the hash of its username's note remains. */
static bool was_erased(const struct carrying *job, const struct account_event *account)
{
    if (is_common(job, account->gamer))
        return state_is_erased(&job->changes->after, account->gamer);
    struct span hash = note_hash(executor_tables(job->executor), account->username_note);
    return hash.size > 0 && names_find(&job->changes->note_hashes, hash) &&
           !account_with_id(job->after, account->id);
}

static void carry_erasure(struct carrying *job, uint32_t index)
{
    const struct account_event *account =
        FIND_ROW(executor_tables(job->executor), account, .gamer = index + 1);
    if (!account || !was_erased(job, account)) return;
    arguments_add(executor_begin_command(job->executor, "admin.forget", 0), ARG_gamertag,
                  (struct argument_event){.number = account->gamer});
    executor_run_request(job->executor);
}

/* Sign-ins need their title. Its games' facts wait on the server until it is provisioned again. */
static void carry_title(struct carrying *job, uint32_t index)
{
    struct title_event title = *FIND_ROW(job->after, title, .number = index + 1);
    if (executor_find_title(job->executor, title.id)) return;
    begin_request(job, 0);
    title.number = job->executor->state.service->titles.count + 1;
    PUT_BODY(job->context, title, title);
}

static bool map_sign_in(const struct carrying *job, struct family_event *family)
{
    int64_t ends = family_ends(job->after, family);
    const struct account_event *account = account_here(job, family->gamer);
    if (!account || account->is_banned) return false;
    family->gamer = account->gamer;
    map_family(job, &family->number);
    family->ends += ends - family_ends(executor_tables(job->executor), family);
    return map_title(job, &family->title);
}

static bool map_row(const struct carrying *job, struct event *it)
{
    switch (it->type) {
    case EVENT_family:
        return map_sign_in(job, &it->family);
    case EVENT_refresh_token:
        return map_family(job, &it->refresh_token.family);
    case EVENT_refresh_attempt:
        return map_family(job, &it->refresh_attempt.family);
    case EVENT_family_end:
        return map_family(job, &it->family_end.family);
    case EVENT_machine_key:
        return map_gamer(job, &it->machine_key.gamer) && map_title(job, &it->machine_key.title) &&
               map_family(job, &it->machine_key.family);
    case EVENT_recovery_code:
        return map_gamer(job, &it->recovery_code.gamer);
    case EVENT_sign_up_policy:
        return map_title(job, &it->sign_up_policy.title);
    case EVENT_token_key:
        return map_title(job, &it->token_key.title);
    case EVENT_key_end:
    case EVENT_spent_token:
        return true;
    case EVENT_friend_edge:
        return map_gamer(job, &it->friend_edge.gamer) && map_gamer(job, &it->friend_edge.other);
    case EVENT_block:
        return map_gamer(job, &it->block.gamer) && map_gamer(job, &it->block.other);
    default:
        return map_gamer(job, &it->review.gamer) && map_gamer(job, &it->review.other);
    }
}

static void carry_row(struct carrying *job, uint32_t index)
{
    const struct changed_row *it = &job->rows.items[index];
    struct event event =
        it->is_gone ? row_as_gone(it->table, it->row) : row_as_event(it->table, it->row);
    begin_request(job, 0);
    if (map_row(job, &event)) record_fact(job->context, &event);
}

/* Lists a table's rows that have gone since the fork, or else those that have been written. */
static bool list_differing(struct carrying *job, enum table_id table, bool are_gone)
{
    const struct tables *from = are_gone ? job->before : job->after;
    const struct tables *other = are_gone ? job->after : job->before;
    const void *row = NULL;
    FOR_EACH_ROW (row, table_walk(from, table)) {
        const void *twin = table_find(other, table, row);
        struct event event = row_as_event(table, row);
        struct event twins = row_as_event(table, twin ? twin : row);
        if (twin && (are_gone || event_equal(&event, &twins))) continue;
        if (!array_reserve(&job->rows, 1)) return false;
        array_push(&job->rows, (struct changed_row){table, row, are_gone});
    }
    return true;
}

static bool list_changed_rows(struct carrying *job)
{
    static const struct {
        enum table_id table;
        bool can_go; /* The others only expire, if that. */
    } carried[] = {
        {TABLE_family, true},        {TABLE_refresh_token, false},  {TABLE_refresh_attempt, false},
        {TABLE_family_end, false},   {TABLE_friend_edge, true},     {TABLE_block, true},
        {TABLE_review, true},        {TABLE_machine_key, true},     {TABLE_key_end, false},
        {TABLE_recovery_code, true}, {TABLE_sign_up_policy, false}, {TABLE_token_key, true},
        {TABLE_spent_token, false},
    };
    for (size_t i = 0; i < COUNT_OF(carried); i++) {
        if (carried[i].can_go && !list_differing(job, carried[i].table, true)) return false;
        if (!list_differing(job, carried[i].table, false)) return false;
    }
    return true;
}

static void take_some_steps(struct executor *executor, void *context)
{
    struct carrying *job = context;
    for (job->taken = job->committed; job->taken < job->count && !executor_is_full(executor);)
        job->step(job, job->taken++);
    end_request(job);
}

static playlog_result take_steps(struct carrying *job, carry_step *step, uint32_t count,
                                 playlog_error *error)
{
    job->step = step;
    job->count = count;
    for (job->committed = 0; job->committed < count; job->committed = job->taken)
        TRY(executor_transact_retrying(job->executor, take_some_steps, job, error));
    return PLAYLOG_OK;
}

static playlog_result carry_table(struct carrying *job, enum table_id table, carry_step *step,
                                  playlog_error *error)
{
    job->rows.count = 0;
    if (!list_differing(job, table, true) || !list_differing(job, table, false))
        return fail_no_memory(error);
    return take_steps(job, step, job->rows.count, error);
}

static uint32_t count_accounts(const struct carrying *job)
{
    return ALL_ROWS(executor_tables(job->executor), account).count;
}

/* Erasures go first, since a new account may have taken a name that one of them freed. */
static playlog_result carry_all(struct carrying *job, playlog_error *error)
{
    const struct state *here = &job->executor->state;
    const struct state *theirs = &job->changes->after;
    uint32_t accounts = count_accounts(job);
    TRY(take_steps(job, carry_erasure, names_count(&here->gamers), error));
    job->carried->erasures = accounts - count_accounts(job);
    accounts = count_accounts(job);
    TRY(take_steps(job, carry_title, theirs->service->titles.count, error));
    TRY(take_steps(job, carry_account, names_count(&theirs->gamers), error));
    job->carried->new_accounts = count_accounts(job) - accounts;
    if (!list_changed_rows(job)) return fail_no_memory(error);
    TRY(take_steps(job, carry_row, job->rows.count, error));
    TRY(carry_table(job, TABLE_name_rule, carry_name_rule, error));
    TRY(carry_table(job, TABLE_board_bounds, carry_bounds, error));
    TRY(carry_table(job, TABLE_ban_terms, carry_ban_terms, error));
    TRY(carry_table(job, TABLE_player_report, carry_report, error));
    TRY(carry_table(job, TABLE_operator_action, carry_action, error));
    TRY(carry_table(job, TABLE_console_operator, carry_operator, error));
    return take_steps(job, carry_facts, job->changes->runs.count, error);
}

playlog_result carry_over(const struct divergence *changes, struct executor *executor,
                          struct carried_over *carried, playlog_error *error)
{
    struct carrying job = {changes,
                           changes->before.service->tables,
                           changes->after.service->tables,
                           executor,
                           &executor->context,
                           .carried = carried};
    playlog_result result = carry_all(&job, error);
    free(job.rows.items);
    buffer_free(&job.note);
    return result;
}
