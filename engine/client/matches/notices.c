/* Telling listeners of a match. */
#include "engine/client/matches/matches.h"
#include "events/remote_names.h"

/* A listener may cause the table of names to move. */
struct shown_name {
    char text[SHOWN_GAMERTAG_MAX + 1];
};

static struct shown_name name_of(const struct session *session, uint32_t name_id)
{
    struct shown_name name = {{0}};
    struct span shown = shown_gamertag(names_get(&session->gamertags, name_id));
    if (shown.size > 0 && shown.size < sizeof name.text) memcpy(name.text, shown.data, shown.size);
    return name;
}

/* `name` must outlast the result. */
static playlog_notice completed(const struct session *session, playlog_notice notice,
                                struct shown_name *name)
{
    const struct member *member = session_member(session, notice.member);
    if (member) notice.gamer = member->seat;
    const struct seat *seat = session_seat(session, notice.gamer);
    uint32_t name_id = seat ? seat->name_id : 0;
    *name = name_of(session, member ? member->name_id : name_id);
    notice.player = seat ? (int32_t)seat->player : 0;
    notice.gamertag = name->text;
    if (!notice.key) notice.key = "";
    if (!notice.message) notice.message = "";
    return notice;
}

void client_announce_member(playlog_client *client, playlog_notice notice)
{
    struct shown_name name;
    notice = completed(&client->session, notice, &name);
    client_tell_listeners(client, &notice);
}

static void announce_invitation(playlog_client *client, const struct notice *notice)
{
    const struct session *session = &client->session;
    const struct accepted_invitation *invitation = &session->matches->invitation;
    if (invitation->seat != notice->subject) return; /* It is spent, or its gamer has left. */
    bool has_listener = false;
    for (uint32_t i = 0; i < client->subscriptions.count; i++)
        has_listener |= client->subscriptions.items[i].listener != NULL;
    if (!has_listener) {
        client->held_invitation = *notice;
        return;
    }
    struct shown_name sender = name_of(session, invitation->sender);
    bool is_current = span_equal(span_of(invitation->match), session_online_match(session));
    client_announce_member(client,
                           (playlog_notice){PLAYLOG_NOTICE_INVITE_ACCEPTED, invitation->seat,
                                            .key = sender.text, .is_current_match = is_current});
}

void client_tell_failure(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    if (completion->result != PLAYLOG_OK) client_announce_problem(client, &client->error);
}

/* The game may have left since, or be leaving from a listener that waits. */
static void end_game(playlog_client *client)
{
    const struct match *match = session_match(&client->session);
    if (!match || !match->awaits_writes || client->is_asking_for_writes) return;
    client_write_ratings(client, match->is_cut_short);
    client_call_match(client, 0, MATCH_COMMIT, 0);
}

void client_announce_match(playlog_client *client, const struct notice *notice)
{
    if (notice->outcome.value == NOTICE_WRITES_DUE) {
        end_game(client);
        return;
    }
    playlog_notice it = {
        (playlog_notice_kind)notice->outcome.value, .result = notice->outcome.result,
        .member = (playlog_member)notice->subject, .is_leaving = notice->outcome.changed};
    if (it.kind == PLAYLOG_NOTICE_MEMBER_JOINED) client->members_announced = it.member;
    if (it.kind == PLAYLOG_NOTICE_GAME_STARTED) client->games_announced++;
    if (it.kind == PLAYLOG_NOTICE_PROBLEM)
        it.message = "the server has refused a change to the match, which stays as it was";
    if (it.kind == PLAYLOG_NOTICE_INVITE_ACCEPTED)
        announce_invitation(client, notice);
    else
        client_announce_member(client, it);
}

static void recall(playlog_client *client, uint32_t place, playlog_notice notice)
{
    struct subscription subscription = client->subscriptions.items[place];
    struct shown_name name;
    notice = completed(&client->session, notice, &name);
    if (subscription.listener) subscription.listener(client, &notice, subscription.user);
}

/* The listener may leave the match, or wait and so hear of later members in the usual way. */
void client_recall_match(playlog_client *client, uint32_t subscription)
{
    const struct session *session = &client->session;
    playlog_member missed_through = client->members_announced;
    uint32_t missed_game = client->games_announced;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (match_judge_open(session).result != PLAYLOG_OK) break;
        playlog_member member = session_match(session)->ordinals[ordinal];
        if (member != 0 && member <= missed_through)
            recall(client, subscription,
                   (playlog_notice){PLAYLOG_NOTICE_MEMBER_JOINED, .member = member});
    }
    const struct match *match = session_match(session);
    if (match && match->is_playing && session->matches->games == missed_game)
        recall(client, subscription, (playlog_notice){.kind = PLAYLOG_NOTICE_GAME_STARTED});

    struct notice invitation = client->held_invitation;
    client->held_invitation.subject = 0;
    if (invitation.subject != 0) announce_invitation(client, &invitation);
}
