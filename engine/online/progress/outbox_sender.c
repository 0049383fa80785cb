/* Decides when an account's outbox is sent, and which way. One process sends it at a time. */
#include "engine/online/state.h"

#include <stdlib.h>

#define PAUSE_NS_MIN SECOND_NS
#define PAUSE_NS_MAX (60 * SECOND_NS)
/* Once the pauses have grown this long, the game is told that the outbox is stalled. */
#define STALLED_NS (4 * SECOND_NS)
/* A read waits this long for a sync. After that it shows what the store has of the stats. */
#define REFRESH_TIMEOUT_NS (3 * SECOND_NS)

static void unlock(struct outbox_sender *sender)
{
    if (sender->has_lock) file_unlock(&sender->lock);
    sender->has_lock = false;
}

void outbox_sender_free(struct outbox_sender *sender)
{
    unlock(sender);
    free(sender->sync.batch.items);
    names_free(&sender->sync.keys);
    keyed_index_free(&sender->sync.told);
    mirror_free(&sender->mirror);
    cna_sender_free(&sender->cna);
}

gamer_id account_gamer(const struct online *online, const struct account_state *account)
{
    const struct seat *seat = session_seat(online->session, account->seat);
    return seat ? seat->gamer : GAMER_PROVISIONAL;
}

bool is_unfolded(const struct session *session, uint64_t sequence)
{
    return session_in_flight(session) > 0 &&
           session->pending.items[session->pending_first].sequence <= sequence;
}

bool has_waiting_call(const struct session *session, const struct session_id *id, uint64_t sequence)
{
    return session_id_equal(id, &session->id) &&
           remote_find_unanswered(session->remote, sequence) != NO_ITEM;
}

/* A batch that a server of CNA's may have counted is finished as it began, even after an upgrade.
 */
static bool sends_by_cna(const struct online *online, const struct account_state *account)
{
    return account->sender.is_cna_only || cna_has_open_batch(online, account);
}

static bool has_entries(const struct online *online, const struct account_state *account)
{
    if (sends_by_cna(online, account)) return cna_first_entry(online, account) != NULL;
    return outbox_next(&online->session->stored.outbox, account_gamer(online, account), NULL) !=
           NULL;
}

static bool can_send(const struct online *online, const struct outbox_sender *sender)
{
    bool is_pausing = !sender->is_sending && sender->backoff.pause_ns > 0 &&
                      sender->backoff.due_ns > online->now_ns;
    return connection_is_reachable(online->connection) && !is_pausing;
}

bool outbox_sender_is_working(const struct online *online, const struct account_state *account)
{
    if (account->seat == 0 || !can_send(online, &account->sender)) return false;
    bool is_rewinding =
        !account->sender.is_cna_only &&
        (sync_must_rewind(online, account) || online->session->stored.outbox.needs_history);
    return is_rewinding || has_entries(online, account);
}

bool online_has_unsent(struct online *online, uint32_t seat)
{
    const struct account_state *account = online ? online_account(online, seat) : NULL;
    return account && (has_entries(online, account) || outbox_sender_is_working(online, account));
}

void outbox_sender_resume(struct outbox_sender *sender)
{
    sender->backoff.due_ns = 0;
    sender->sync.polls_ns = 0;
    if (!sender->is_sending) sender->is_cna_only = false;
}

struct account_state *sender_responded(struct online *online, const struct online_request *request)
{
    struct account_state *account = online_account(online, request->seat);
    if (account) account->sender.is_sending = false;
    return account;
}

/* An outage has a notice of its own. */
static void tell_of_stall(struct online *online, struct account_state *account,
                          const struct response *response)
{
    struct outbox_sender *sender = &account->sender;
    if (sender->has_told_of_stall || sender->backoff.pause_ns < STALLED_NS ||
        !connection_is_reachable(online->connection) || !has_entries(online, account))
        return;
    sender->has_told_of_stall = true;
    playlog_error cause;
    playlog_error problem;
    playlog_result result = response_is_ok(response) ? PLAYLOG_NETWORK : outcome_of(response);
    online_explain(online, CALL_COUNT, result, response->code, &cause);
    error_format(&problem, result, "what %s has earned is safe, but still waits to be sent: %s",
                 session_seat(online->session, account->seat)->gamertag, cause.message);
    online_report(online, &problem);
}

void sender_back_off(struct online *online, struct account_state *account,
                     const struct response *response)
{
    struct outbox_sender *sender = &account->sender;
    backoff_fail(&sender->backoff, online->now_ns, PAUSE_NS_MIN, PAUSE_NS_MAX);
    sender->mirror.is_due = false;
    sender->sync.polls_ns = 0;
    /* Another process may fare better, as a newer version would. */
    unlock(sender);
    if (response) tell_of_stall(online, account, response);
}

void sender_succeed(struct online *online, struct account_state *account)
{
    account->sender.backoff.pause_ns = 0;
    account->sender.has_told_of_stall = false;
    if (online->is_scripted) online->unanswered_since_ns = 0;
}

bool sender_record(struct online *online, struct account_state *account, struct event event)
{
    struct input input = {event,
                          seat_name(online->session, session_seat(online->session, account->seat))};
    if (online_submit_input(online, &input) != PLAYLOG_OK) return false;
    account->sender.recorded = online->session->sequence;
    return true;
}

void sender_report(struct online *online, playlog_result result, enum outbox_kind kind,
                   struct span key, const char *fate)
{
    static const char *const kinds[] = {[OUTBOX_RATING] = "rating on",
                                        [OUTBOX_AWARD] = "award",
                                        [OUTBOX_REPORT] = "report of the match",
                                        [OUTBOX_STAT] = "report of the stat"};
    playlog_error problem;
    error_format(&problem, result, "the queued %s \"%.*s\" %s", kinds[kind], SPAN_PRINT(key), fate);
    online_report(online, &problem);
}

/* The lock is held only while there is something to do. A store in memory needs none. */
static bool take_lock(const struct online *online, struct account_state *account)
{
    struct outbox_sender *sender = &account->sender;
    const playlog_info *info = online->setup.info;
    if (sender->has_lock || !info->is_saving) return true;
    struct span name = seat_name(online->session, session_seat(online->session, account->seat));
    struct path path;
    playlog_error error;
    if (path_format(&path, &error, "%s/outbox-%s.lock", info->store_directory,
                    strrchr(name.data, '@') + 1) != PLAYLOG_OK)
        return true;
    playlog_result result = file_try_lock(path.text, &sender->lock, &error);
    sender->has_lock = result == PLAYLOG_OK;
    /* Where there can be no lock, the facts' identities still keep two senders from doing harm. */
    return result != PLAYLOG_INVALID_OPERATION;
}

static bool has_work(struct online *online, const struct account_state *account)
{
    const struct outbox_sender *sender = &account->sender;
    if (!connection_is_reachable(online->connection)) return false;
    if (has_entries(online, account)) return true;
    if (sends_by_cna(online, account)) {
        cna_await_allowance(online, &sender->cna);
        return false;
    }
    return sender->mirror.is_due || sender->refresh == REFRESH_WANTED ||
           sync_must_rewind(online, account) || online_is_due(online, sender->sync.polls_ns);
}

/* Returns whether stored state is fit to send from. */
static bool is_ready(struct online *online, const struct account_state *account)
{
    const struct outbox_sender *sender = &account->sender;
    bool is_by_cna = sends_by_cna(online, account);
    const struct session *session = online->session;
    /* Batches follow each other at once, since a sync does no harm if it is sent again. */
    bool needs_receipts = is_by_cna || sender->mirror.is_due;
    if (is_unfolded(session, needs_receipts ? sender->recorded : sender->barrier) ||
        is_unfolded(session, online->clock.recorded))
        return false;
    /* A receipt may be further on in the log, and a server of CNA's may have forgotten its ID. */
    bool is_behind = state_needs_history(&session->stored) ||
                     (is_by_cna && online->setup.is_log_unread(online->setup.context));
    if (is_behind) online_poll_at(online, 0);
    return !is_behind;
}

void outbox_send_due(struct online *online, struct account_state *account)
{
    struct outbox_sender *sender = &account->sender;
    if (sender->is_sending) return;
    /* If receipts were lost, the outbox still holds facts that the server's totals include. */
    if (sender->failed_through != online->session->failed_through) {
        sender->failed_through = online->session->failed_through;
        sender->mirror.is_current = false;
        sender_back_off(online, account, NULL);
    }
    if (!has_work(online, account)) {
        if (!is_unfolded(online->session, sender->recorded)) unlock(sender);
        return;
    }
    if (!is_ready(online, account)) return;
    if (sender->backoff.due_ns <= online->now_ns && !take_lock(online, account))
        sender->backoff.due_ns = online->now_ns + PAUSE_NS_MIN / 4;
    if (!online_is_due(online, sender->backoff.due_ns)) return;
    if (sends_by_cna(online, account))
        cna_send(online, account);
    else if (sender->mirror.is_due)
        mirror_read(online, account);
    else
        sync_send(online, account);
}

static void finish_sign_out(struct online *online, struct leaving_account *leaving)
{
    if (leaving->seat == 0) return;
    sync_send_last(online, *leaving);
    connection_sign_out(online->connection, leaving->handle, true);
    *leaving = (struct leaving_account){0};
}

/* The player may never come back to this machine, so what was earned last should go now. */
void outbox_sign_out(struct online *online, const struct account_state *account)
{
    struct leaving_account *leaving = &online->leaving[account - online->accounts];
    finish_sign_out(online, leaving);
    *leaving = (struct leaving_account){account->seat, account->handle, online->session->sequence};
    outbox_finish_sign_outs(online, false);
}

void outbox_finish_sign_outs(struct online *online, bool cannot_wait)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct leaving_account *leaving = &online->leaving[player];
        if (cannot_wait || !is_unfolded(online->session, leaving->sequence))
            finish_sign_out(online, leaving);
    }
}

/* A failure means that the client is closing, and then the store's copy is the answer. */
static void handle_deferred_read(struct online *online, struct online_request *request,
                                 const struct response *response)
{
    if (response_is_ok(response))
        list_read_for_call(online, request->seat, request->kind, request->call);
    else
        answer_submit(online,
                      (struct answer_event){request->seat, request->kind, .call = request->call},
                      NULL);
}

bool outbox_defer_read(struct online *online, uint32_t seat)
{
    struct account_state *account = online_account(online, seat);
    if (!account || account->sender.is_cna_only || !can_send(online, &account->sender))
        return false;
    account->sender.refresh = REFRESH_WANTED;
    struct online_request read = {handle_deferred_read, seat, CALL_GET_ACHIEVEMENTS,
                                  online->session->sequence,
                                  .deadline_ns = clock_steady_ns() + REFRESH_TIMEOUT_NS};
    return request_add(online, read) != NULL;
}

static bool is_released(struct online *online, const struct online_request *request)
{
    if (request->handle != handle_deferred_read) return false;
    const struct account_state *account = online_account(online, request->seat);
    if (!account || account->sender.is_cna_only || !can_send(online, &account->sender)) return true;
    bool is_fresh = account->sender.refresh == REFRESH_DONE &&
                    !is_unfolded(online->session, account->sender.barrier);
    return is_fresh || online_is_due(online, request->deadline_ns);
}

void outbox_release_reads(struct online *online)
{
    requests_finish_each(online, is_released);
}
