/* The game's listeners, and the session's notices in the form that they get. */
#include "engine/client/matches/matches.h"
#include "engine/client/reports.h"
#include "events/remote_names.h"

#include <stdio.h>

/* A listener may cause the tables of names to move, so a notice has its own copy of each text. */
struct notice_text {
    char text[PLAYLOG_KEY_MAX + 1];
};

static const char *copy_text(struct notice_text *copy, struct span text)
{
    if (text.size > 0) memcpy(copy->text, text.data, text.size);
    copy->text[text.size] = '\0';
    return copy->text;
}

/* The store keeps to an account's first gamertag. */
static struct span seat_gamertag(const struct session *session, const struct seat *seat)
{
    return seat_is_account(seat) ? span_of(seat->gamertag)
                                 : shown_gamertag(seat_name(session, seat));
}

/* Fills in what follows from the notice's gamer or member, and empty texts for the rest. */
static void fill_in(const struct session *session, playlog_notice *notice, struct notice_text *name)
{
    const struct member *member = session_member(session, notice->member);
    if (member) notice->gamer = member->seat;
    const struct seat *seat = session_seat(session, notice->gamer);
    if (seat) notice->player = (int32_t)seat->player;
    if (!notice->gamertag)
        notice->gamertag = copy_text(name, member ? member_gamertag(session, member)
                                                  : seat_gamertag(session, seat));
    if (!notice->key) notice->key = "";
    if (!notice->message) notice->message = sign_out_message(notice->reason);
}

struct listener_call {
    struct subscription subscription;
    const playlog_notice *notice;
};

static void run_listener(playlog_client *client, void *context)
{
    const struct listener_call *call = context;
    call->subscription.listener(client, call->notice, call->subscription.user);
}

static void call_listener(playlog_client *client, uint32_t subscription,
                          const playlog_notice *notice)
{
    struct listener_call call = {client->subscriptions.items[subscription], notice};
    if (call.subscription.listener) client_run_game_code(client, run_listener, &call);
}

static const char *keep_text(char *room, size_t size, const char *text)
{
    (void)snprintf(room, size, "%s", text);
    return room;
}

static void keep_notice(struct kept_notice *kept, const playlog_notice *notice)
{
    kept->notice = *notice;
    kept->notice.gamertag = keep_text(kept->gamertag, sizeof kept->gamertag, notice->gamertag);
    kept->notice.key = keep_text(kept->key, sizeof kept->key, notice->key);
    kept->notice.message = keep_text(kept->message, sizeof kept->message, notice->message);
}

void client_finish_broadcast(playlog_client *client)
{
    /* A listener that waits finishes the broadcast itself, and may begin others in its place. */
    while (client->broadcast.next < client->broadcast.end) {
        struct kept_notice copy;
        keep_notice(&copy, &client->broadcast.kept.notice);
        call_listener(client, client->broadcast.next++, &copy.notice);
    }
}

void client_tell_listeners(playlog_client *client, playlog_notice notice)
{
    struct notice_text name;
    if (notice.reason == PLAYLOG_REASON_BANNED && online_ban(client->online))
        notice.message = online_ban(client->online)->message;
    fill_in(&client->session, &notice, &name);
    client_finish_broadcast(client);
    if (client->subscriptions.count == 0) return;
    /* If the first listener never returns, this frame is gone when the others hear the notice. */
    if (client->subscriptions.count > 1) keep_notice(&client->broadcast.kept, &notice);
    client->broadcast.next = 1;
    /* One who subscribes meanwhile is told who is signed in, and must not hear it twice. */
    client->broadcast.end = client->subscriptions.count;
    call_listener(client, 0, &notice);
    client_finish_broadcast(client);
}

static void announce_seat(playlog_client *client, const struct notice *notice)
{
    const struct seat *seat = session_seat(&client->session, notice->seat);
    bool is_in = notice->kind == NOTICE_SIGNED_IN;
    playlog_notice it = {is_in ? PLAYLOG_NOTICE_SIGNED_IN : PLAYLOG_NOTICE_SIGNED_OUT,
                         .gamer = notice->seat};
    if (!is_in) it.reason = seat->sign_out_reason;
    client->announced[seat->player] = is_in ? notice->seat : 0;
    client_tell_listeners(client, it);
}

static void announce_refusal(playlog_client *client, const struct notice *notice)
{
    struct span stored_name = names_get(&client->session.gamertags, notice->refused.name_id);
    struct notice_text name;
    playlog_notice it = {PLAYLOG_NOTICE_SIGN_IN_REFUSED, .player = (int32_t)notice->refused.player,
                         .gamertag = copy_text(&name, shown_gamertag(stored_name)),
                         .reason = notice->refused.reason};
    client_tell_listeners(client, it);
}

static void announce_award(playlog_client *client, const struct notice *notice)
{
    const struct session *session = &client->session;
    struct span gamertag = names_get(&session->stored.gamers, notice->awarded.gamer);
    struct notice_text name;
    struct notice_text key;
    playlog_notice it = {PLAYLOG_NOTICE_AWARDED, session_find_seat(session, gamertag),
                         .source = notice->awarded.source};
    if (!seat_is_account(session_seat(session, it.gamer)))
        it.gamertag = copy_text(&name, shown_gamertag(gamertag));
    it.key = copy_text(&key, names_get(&session->awarded_keys, notice->awarded.key));
    client_tell_listeners(client, it);
}

static void announce_invitation(playlog_client *client, playlog_gamer gamer)
{
    const struct session *session = &client->session;
    const struct accepted_invitation *invitation = &session->matches->invitation;
    if (invitation->seat != gamer) return; /* The invitation is spent, or its gamer has left. */
    bool has_listener = false;
    for (uint32_t i = 0; i < client->subscriptions.count; i++)
        has_listener |= client->subscriptions.items[i].listener != NULL;
    if (!has_listener) {
        client->unannounced_invitee = gamer;
        return;
    }
    struct notice_text sender;
    playlog_notice it = {PLAYLOG_NOTICE_INVITE_ACCEPTED, .gamer = gamer};
    it.key = copy_text(&sender, shown_gamertag(names_get(&session->gamertags, invitation->sender)));
    it.is_current_match = span_equal(span_of(invitation->match), session_online_match(session));
    client_tell_listeners(client, it);
}

void client_announce(playlog_client *client, const struct due_callback *due)
{
    const struct notice *notice = &due->notice;
    playlog_notice it = {0};
    switch (notice->kind) {
    case NOTICE_SIGNED_IN:
    case NOTICE_SIGNED_OUT:
        announce_seat(client, notice);
        return;
    case NOTICE_SIGN_IN_REFUSED:
        announce_refusal(client, notice);
        return;
    case NOTICE_PROBLEM:
        it = (playlog_notice){PLAYLOG_NOTICE_PROBLEM, .result = notice->problem.result};
        it.message = due->explanation ? due->explanation->message : playlog_result_name(it.result);
        break;
    case NOTICE_SOCIAL:
        it = (playlog_notice){PLAYLOG_NOTICE_SOCIAL, notice->social.seat,
                              .key = service_calls[notice->social.list].notice_key};
        break;
    case NOTICE_CONNECTION:
        it = (playlog_notice){PLAYLOG_NOTICE_CONNECTION,
                              .result = notice->is_connected ? PLAYLOG_OK : PLAYLOG_NETWORK};
        it.message = notice->is_connected
                         ? "the server is back"
                         : "the server is out of reach; awards and ratings wait for it";
        break;
    case NOTICE_MATCH:
        it = (playlog_notice){notice->match.kind, .result = notice->match.result,
                              .member = notice->match.member,
                              .is_leaving = notice->match.is_leaving};
        if (it.kind == PLAYLOG_NOTICE_MEMBER_JOINED) client->members_announced = it.member;
        if (it.kind == PLAYLOG_NOTICE_GAME_STARTED) client->games_announced++;
        if (it.kind == PLAYLOG_NOTICE_PROBLEM)
            it.message =
                "the server or the host has refused a change to the match, which stays as it was";
        break;
    case NOTICE_AWARDED:
        announce_award(client, notice);
        return;
    case NOTICE_INVITATION_ACCEPTED:
        announce_invitation(client, notice->seat);
        return;
    case NOTICE_CRASHED:
    case NOTICE_BUG_REPORT:
        client_announce_report(client, notice);
        return;
    case NOTICE_RATINGS_DUE:
        client_end_game(client);
        return;
    case NOTICE_COMPLETION:
    case NOTICE_DIALOG_CLOSED:
        return; /* These complete operations, and no listener hears of them. */
    }
    client_tell_listeners(client, it);
}

static void tell_one(playlog_client *client, uint32_t subscription, playlog_notice notice)
{
    struct notice_text name;
    fill_in(&client->session, &notice, &name);
    call_listener(client, subscription, &notice);
}

/* The listener may sign gamers out, leave the match, or wait and so hear of newer things itself. */
static void tell_what_was_missed(playlog_client *client, uint32_t subscription)
{
    const struct session *session = &client->session;
    playlog_gamer missed[PLAYLOG_PLAYERS_MAX];
    memcpy(missed, client->announced, sizeof missed);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (missed[player] && missed[player] == client->announced[player])
            tell_one(client, subscription,
                     (playlog_notice){PLAYLOG_NOTICE_SIGNED_IN, .gamer = missed[player]});
    }

    playlog_member missed_through = client->members_announced;
    uint32_t missed_game = client->games_announced;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (match_validate_open(session).result != PLAYLOG_OK) break;
        playlog_member member = session_match(session)->ordinals[ordinal];
        if (member != 0 && member <= missed_through)
            tell_one(client, subscription,
                     (playlog_notice){PLAYLOG_NOTICE_MEMBER_JOINED, .member = member});
    }
    const struct match *match = session_match(session);
    if (match && match->is_playing && session->matches->games == missed_game)
        tell_one(client, subscription, (playlog_notice){.kind = PLAYLOG_NOTICE_GAME_STARTED});

    playlog_gamer invitee = client->unannounced_invitee;
    client->unannounced_invitee = 0;
    if (invitee != 0) announce_invitation(client, invitee);
}

playlog_result playlog_subscribe(playlog_client *client, playlog_listener *listener, void *user)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!listener) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the listener is NULL");

    /* Gaps are closed only while no listener runs, as a broadcast goes by their places. */
    bool keeps_gaps = client_nesting(client)->depth > 0 || client->has_abandoned_work;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < client->subscriptions.count; i++) {
        struct subscription subscription = client->subscriptions.items[i];
        if (subscription.listener || keeps_gaps) client->subscriptions.items[kept++] = subscription;
    }
    client->subscriptions.count = kept;
    if (!array_reserve(&client->subscriptions, 1)) return fail_no_memory(&client->error);
    array_push(&client->subscriptions, (struct subscription){listener, user});

    client_enter(client);
    tell_what_was_missed(client, kept);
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
