/* Opening, updating and closing the online engine. */
#include "engine/online/state.h"
#include "engine/session/voice.h"
#include "io/net/voice_link.h"
#include "io/system/browser.h"

#include <stdlib.h>

enum {
    UPDATE_NS_MAX = 250000,
    WAIT_NS = 20000000,
};

/* A call that is safe in the outbox waits this long for its receipt, and then completes as queued.
 */
#define RECEIPT_TIMEOUT_NS (5 * SECOND_NS)
#define CLOSING_TIMEOUT_NS (2 * SECOND_NS)

/* A browser never has an engine. Saying so lets the linker leave most of its code out. */
static bool is_absent(const struct online *online)
{
    return SYSTEM_IS_BROWSER || !online;
}

playlog_result online_open(struct online_setup setup, const struct configuration *configuration,
                           struct online **opened, playlog_error *error)
{
    struct online *online = *opened = calloc(1, sizeof *online);
    if (!online) return fail_no_memory(error);
    online->setup = setup;
    online->session = setup.session;
    if (setup.reads_system_clock) machine_clock_open(online, configuration);
    return connection_open(configuration, setup.transport, &online->connection, error);
}

void online_serve_script(struct online *online)
{
    if (online) online->is_scripted = true;
}

void online_free(struct online *online)
{
    if (is_absent(online)) return;
    outbox_finish_sign_outs(online, true);
    if (online->match.is_open)
        peers_clear(online->setup.match); /* Voice stops using the connection. */
    connection_close(online->connection);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        account_free(&online->accounts[player]);
    for (uint32_t i = 0; i < online->requests.all.count; i++)
        decoded_free(&online->requests.all.items[i].rows);
    free(online->requests.all.items);
    buffer_free(&online->requests.arguments);
    free(online);
}

struct account_state *online_account(struct online *online, uint32_t seat)
{
    for (uint32_t player = 0; online && seat != 0 && player < PLAYLOG_PLAYERS_MAX; player++) {
        if (online->accounts[player].seat == seat) return &online->accounts[player];
    }
    return NULL;
}

playlog_result online_submit_input(struct online *online, struct input *input)
{
    if (!online->session->is_arriving) online->setup.read_clock(online->setup.context);
    return arrival_submit(online->session, input);
}

static bool is_any_sender_working(const struct online *online)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (outbox_sender_is_working(online, &online->accounts[player])) return true;
    }
    return false;
}

/* Completes the calls that wait for receipts as queued, unless a receipt may still come in time. */
static void postpone_if_late(struct online *online, bool is_closing)
{
    if (online->session->remote->unanswered.count > 0) {
        if (online->unanswered_since_ns == 0) online->unanswered_since_ns = online->now_ns;
        bool is_late = online_is_due(online, online->unanswered_since_ns + RECEIPT_TIMEOUT_NS);
        if (!is_closing && !is_late && is_any_sender_working(online)) return;
        online_submit(online, (struct event){.type = EVENT_postponement});
    }
    online->unanswered_since_ns = 0;
}

/* Friends see who has voice: the game has asked for it, and the player has not turned it off. */
static void report_voice(struct online *online, uint32_t player)
{
    const struct account_state *account = &online->accounts[player];
    bool has_voice = session_has_voice(online->session) && online->setup.voice_link->receive &&
                     session_seat(online->session, account->seat)->voice_mode != PLAYLOG_VOICE_OFF;
    connection_set_voice(online->connection, player, has_voice ? account->handle : 0);
}

/* A block list has gamertags, and whoever joins may have changed theirs since it was read. */
static void recheck_blocks(struct online *online, struct account_state *account)
{
    const struct session *session = online->session;
    if (!session_has_voice(session) || session->voice->policy.remote == 0 ||
        account->members_seen == session->matches->members.count)
        return;
    account->members_seen = session->matches->members.count;
    if (remote_latest(session, account->seat, CALL_GET_BLOCKED)->rows.bytes.size > 0)
        list_expedite(online, account->seat, CALL_GET_BLOCKED);
}

static void poll_all(struct online *online)
{
    online->next_poll_ns = INT64_MAX;
    if (online->setup.restores_sign_ins) accounts_restore(online);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct account_state *account = &online->accounts[player];
        if (account->seat == 0) continue;
        machine_clock_record(online);
        outbox_send_due(online, account);
        recheck_blocks(online, account);
        lists_poll(online, account);
        avatar_sync_poll(online, account);
        uploads_send_due(online, account);
        report_voice(online, player);
    }
    outbox_finish_sign_outs(online, false);
    outbox_release_reads(online);
    online_match_poll(online);
    postpone_if_late(online, false);
}

/* Returns false if memory is too short for the delivery. Nothing more may then arrive. */
static bool end_arrival(struct online *online)
{
    if (online->session->is_arriving) session_deliver(online->session);
    return !online->session->is_arriving;
}

void online_update(struct online *online)
{
    if (is_absent(online)) return;
    online->now_ns = clock_steady_ns();
    online->setup.match->now_ns = online->now_ns;
    if (online->requests.has_unsent) requests_fail_unsent(online);
    while (end_arrival(online) && connection_has_response(online->connection)) {
        struct response *response = connection_take(online->connection);
        if (!response) break;
        if (!requests_handle(online, response)) {
            online_match_handle_response(online, response);
            accounts_handle_response(online, response);
        }
        response_free(response);
        online->next_poll_ns = 0;
        if (clock_steady_ns() - online->now_ns > UPDATE_NS_MAX) break;
    }
    if (online->match.is_open) online_poll_at(online, online->setup.match->polls_ns);
    if (online->now_ns >= online->next_poll_ns ||
        online->polled_sequence != online->session->sequence)
        poll_all(online);
    end_arrival(online);
    online->polled_sequence = online->session->sequence;
}

void online_wait(struct online *online)
{
    if (!is_absent(online) && !online->requests.has_unsent &&
        online->polled_sequence == online->session->sequence)
        connection_wait(online->connection, WAIT_NS);
}

bool online_awaits_answers(struct online *online, bool has_more)
{
    if (is_absent(online)) return false;
    if (online->closes_ns == 0) online->closes_ns = clock_steady_ns() + CLOSING_TIMEOUT_NS;
    online->setup.restores_sign_ins = false;
    bool expects_more = has_more || is_any_sender_working(online) ||
                        (online->match.leaves > 0 && connection_is_reachable(online->connection));
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        expects_more |= avatar_sync_is_sending(online, &online->accounts[player]);
    for (uint32_t i = 0; i < online->requests.all.count; i++)
        expects_more |= online->requests.all.items[i].call != 0;
    return expects_more && clock_steady_ns() < online->closes_ns;
}

void online_give_up(struct online *online)
{
    if (is_absent(online)) return;
    outbox_finish_sign_outs(online, true);
    requests_fail_awaited(online);
    postpone_if_late(online, true);
    end_arrival(online);
}
