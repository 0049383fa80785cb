/* The one queue through which completions and notices reach the game. */
#include "engine/client/client.h"
#include "engine/client/matches/matches.h"
#include "events/remote_names.h"

#include <stdlib.h>

/* Now, since the next answer of its kind replaces the rows. */
static void take_answer(playlog_client *client, struct operation *operation, playlog_gamer gamer)
{
    playlog_completion *completion = &operation->completion;
    void *query = completion->object;
    completion->object = NULL;
    if (completion->result == PLAYLOG_OK) completion->gamer = gamer;
    if (completion->result == PLAYLOG_OK &&
        !client_make_result(client, gamer, operation->request, query, &completion->object))
        completion->result = PLAYLOG_NO_MEMORY;
    free(query);
}

static void queue_completions(playlog_client *client, const struct notice *notice)
{
    /* Only the call that made the event can have changed anything; its repeats have not. */
    struct operation *operation = NULL;
    while ((operation = operation_take_waiter(&client->operations, notice->subject))) {
        playlog_completion *completion = &operation->completion;
        completion->result = notice->outcome.result;
        completion->changed = notice->outcome.changed && !operation->is_repeat;
        completion->queued = notice->outcome.is_queued;
        bool is_refused_by_server = client->session.remote && completion->result != PLAYLOG_OK;
        if (is_refused_by_server && (uint64_t)notice->outcome.value < CODE_COUNT)
            operation->code = (enum wire_code)notice->outcome.value;
        if (operation->awaits_answer)
            take_answer(client, operation, (playlog_gamer)notice->outcome.value);
        else if (!is_refused_by_server)
            completion->rating = notice->outcome.value;
        struct due due = {.notice = {NOTICE_COMPLETION, completion->operation, notice->outcome}};
        array_push(&client->due, due);
    }
}

static playlog_error *explain_problem(const playlog_client *client, const struct notice *notice)
{
    playlog_error *explanation = malloc(sizeof *explanation);
    if (!explanation) return NULL;
    if (notice->subject == EVENT_problem)
        *explanation = client->problem;
    else
        explain_completion(client, notice->outcome.result, explanation);
    return explanation;
}

void client_deliver(playlog_client *client)
{
    struct session *session = &client->session;
    if (!session_has_delivery(session)) return;
    queue_compact(&client->due, &client->first_due);
    uint32_t room = session->notices.count + operations_waiting(&client->operations);
    if (!array_reserve(&client->due, room)) return;
    if (session_submit(session, &(struct input){.event.type = EVENT_delivery}).result != PLAYLOG_OK)
        return;

    for (uint32_t i = 0; i < session->notices.count; i++) {
        const struct notice *notice = &session->notices.items[i];
        if (notice->kind == NOTICE_COMPLETION) {
            queue_completions(client, notice);
            continue;
        }
        struct due due = {.notice = *notice};
        if (notice->kind == NOTICE_ANSWER) {
            due.notice = (struct notice){.kind = NOTICE_COMPLETION, .subject = client->dialog};
            client->dialog = 0;
        }
        if (notice->kind == NOTICE_PROBLEM) due.explanation = explain_problem(client, notice);
        array_push(&client->due, due);
    }
    session->notices.count = 0;
}

void client_announce_problem(playlog_client *client, const playlog_error *problem)
{
    /* It may come in the middle of a call or a delivery, whose room in the queue must stay. */
    uint32_t room = client->session.notices.count + operations_waiting(&client->operations) + 2;
    if (!array_reserve(&client->due, room)) return;
    struct due due = {.notice = {.kind = NOTICE_PROBLEM, .outcome.result = problem->result}};
    due.explanation = malloc(sizeof *problem);
    if (due.explanation) *due.explanation = *problem;
    client->due.items[client->due.count++] = due;
}

static void complete(playlog_client *client, playlog_operation id)
{
    struct operation *operation = operation_find(&client->operations, id);
    operation->is_complete = true;
    if (operation->done) {
        playlog_completion completion = operation->completion;
        if (completion.result != PLAYLOG_OK) explain_operation(client, operation);
        operation->is_running = true;
        operation->done(client, &completion, operation->user);
        operation = operation_find(&client->operations, id); /* The callback may have moved it. */
        operation->is_running = false;
    }
    operation_release(&client->operations, operation);
}

/* A notice with its own copy of its texts, as a listener may cause the tables behind them to move.
 */
struct announcement {
    playlog_notice notice;
    char gamertag[PLAYLOG_KEY_MAX + 1];
    char key[PLAYLOG_KEY_MAX + 1];
};

static void announce_gamer(struct announcement *it, playlog_notice_kind kind,
                           const struct session *session, playlog_gamer gamer, struct span gamertag)
{
    const struct seat *seat = session_seat(session, gamer);
    struct span shown = shown_gamertag(gamertag);
    memcpy(it->gamertag, shown.data, shown.size);
    it->gamertag[shown.size] = '\0';
    it->notice = (playlog_notice){
        .kind = kind,
        .gamer = gamer,
        .player = seat ? (int32_t)seat->player : 0,
        .gamertag = it->gamertag,
        .key = "",
        .message = "",
    };
}

static void announce_seat(struct announcement *it, playlog_notice_kind kind,
                          const struct session *session, playlog_gamer gamer)
{
    announce_gamer(it, kind, session, gamer,
                   names_get(&session->gamertags, session_seat(session, gamer)->name_id));
}

static void announce_award(struct announcement *it, const struct session *session,
                           const struct notice *notice)
{
    struct span gamertag = names_get(&session->stored.gamers, (gamer_id)(notice->subject >> 32));
    struct span key = names_get(&session->awarded_keys, (uint32_t)notice->subject);
    announce_gamer(it, PLAYLOG_NOTICE_AWARDED, session, session_find_seat(session, gamertag),
                   gamertag);
    it->notice.key = memcpy(it->key, key.data, key.size + 1);
    it->notice.source = (playlog_award_source)notice->outcome.value;
}

static void announce_list(struct announcement *it, const struct session *session,
                          const struct notice *notice)
{
    static const char *const lists[CALL_COUNT] = {
        [CALL_GET_FRIENDS] = "friends",         [CALL_GET_MESSAGES] = "messages",
        [CALL_GET_INVITATIONS] = "invitations", [CALL_GET_PARTY] = "party",
        [CALL_GET_BLOCKED] = "blocked",         [CALL_GET_PRIVILEGES] = "privileges",
    };
    announce_seat(it, PLAYLOG_NOTICE_SOCIAL, session, (playlog_gamer)notice->subject);
    it->notice.key = lists[notice->outcome.value];
}

/* A listener may finish the round itself, by waiting, and begin others in its place. */
static void finish_round(playlog_client *client)
{
    struct round *round = &client->round;
    while (round->next < round->end) {
        struct subscription subscription = client->subscriptions.items[round->next++];
        if (subscription.listener) subscription.listener(client, round->notice, subscription.user);
    }
}

void client_tell_listeners(playlog_client *client, const playlog_notice *notice)
{
    finish_round(client);
    /* One who subscribes meanwhile is told who is signed in, and must not hear it twice. */
    client->round = (struct round){.notice = notice, .end = client->subscriptions.count};
    finish_round(client);
}

static void notify(playlog_client *client, const struct due *due)
{
    const struct session *session = &client->session;
    uint32_t subject = (uint32_t)due->notice.subject;
    struct announcement it;
    if (due->notice.kind == NOTICE_AWARDED) {
        announce_award(&it, session, &due->notice);
    } else if (due->notice.kind == NOTICE_SOCIAL) {
        announce_list(&it, session, &due->notice);
    } else if (due->notice.kind == NOTICE_CONNECTION) {
        announce_gamer(&it, PLAYLOG_NOTICE_CONNECTION, session, 0, span_of(""));
        it.notice.result = subject ? PLAYLOG_OK : PLAYLOG_NETWORK;
        it.notice.message = subject ? "the server is back"
                                    : "the server is out of reach; awards and ratings wait for it";
    } else if (due->notice.kind == NOTICE_PROBLEM) {
        announce_gamer(&it, PLAYLOG_NOTICE_PROBLEM, session, 0, span_of(""));
        it.notice.result = due->notice.outcome.result;
        it.notice.message =
            due->explanation ? due->explanation->message : playlog_result_name(it.notice.result);
    } else {
        bool is_in = due->notice.kind == NOTICE_SIGNED_IN;
        announce_seat(&it, is_in ? PLAYLOG_NOTICE_SIGNED_IN : PLAYLOG_NOTICE_SIGNED_OUT, session,
                      subject);
        client->announced[it.notice.player] = is_in ? subject : 0;
    }

    client_tell_listeners(client, &it.notice);
}

void client_run_callbacks(playlog_client *client)
{
    /* If a listener waits, those after it must not hear later notices before the one it is on. */
    finish_round(client);
    uint64_t end = client->due_taken + (client->due.count - client->first_due);
    while (client->due_taken < end) {
        /* It leaves the queue before it runs, so a wait inside it goes on with the next. */
        struct due due = client->due.items[client->first_due++];
        client->due_taken++;
        if (due.notice.kind == NOTICE_COMPLETION)
            complete(client, due.notice.subject);
        else if (due.notice.kind == NOTICE_MATCH)
            client_announce_match(client, &due.notice);
        else
            notify(client, &due);
        free(due.explanation);
    }
}

playlog_result playlog_subscribe(playlog_client *client, playlog_listener *listener, void *user)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!listener) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the listener is NULL");

    /* Gaps are closed only while no listener runs, as notify goes by their places. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < client->subscriptions.count; i++) {
        struct subscription subscription = client->subscriptions.items[i];
        if (subscription.listener || client->depth > 0)
            client->subscriptions.items[kept++] = subscription;
    }
    client->subscriptions.count = kept;
    if (!array_reserve(&client->subscriptions, 1)) return fail_no_memory(&client->error);
    array_push(&client->subscriptions, (struct subscription){listener, user});

    playlog_gamer missed[PLAYLOG_PLAYERS_MAX];
    memcpy(missed, client->announced, sizeof missed);
    client_enter(client);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        bool still_due = missed[player] && missed[player] == client->announced[player];
        if (!still_due || !client->subscriptions.items[kept].listener) continue;
        struct announcement it;
        announce_seat(&it, PLAYLOG_NOTICE_SIGNED_IN, &client->session, missed[player]);
        listener(client, &it.notice, user);
    }
    client_recall_match(client, kept);
    return client_leave(client, PLAYLOG_OK);
}

void playlog_unsubscribe(playlog_client *client, playlog_listener *listener, void *user)
{
    for (uint32_t i = 0; client && i < client->subscriptions.count; i++) {
        struct subscription *subscription = &client->subscriptions.items[i];
        if (subscription->listener == listener && subscription->user == user)
            subscription->listener = NULL;
    }
}
