/* Telling listeners of a match, and collecting a game's ratings from them. */
#include "engine/client/matches/matches.h"
#include "engine/online/matches/venue.h"
#include "events/remote_names.h"

/* A listener may cause the table of names to move. */
struct shown_name {
    char text[SHOWN_GAMERTAG_MAX + 1];
};

static struct shown_name name_of(const struct session *session, uint32_t person)
{
    struct shown_name name = {{0}};
    struct span shown = shown_gamertag(names_get(&session->people, person));
    if (shown.size > 0 && shown.size < sizeof name.text) memcpy(name.text, shown.data, shown.size);
    return name;
}

static void announce(playlog_client *client, playlog_notice notice)
{
    const struct session *session = &client->session;
    const struct member *member = session_member(session, notice.member);
    if (member) notice.gamer = member->seat;
    const struct seat *seat = session_seat(session, notice.gamer);
    uint32_t person = seat ? seat->person : 0;
    struct shown_name name = name_of(session, member ? member->person : person);
    notice.player = seat ? (int32_t)seat->player : 0;
    notice.gamertag = name.text;
    if (!notice.key) notice.key = "";
    if (!notice.message) notice.message = "";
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
    announce(client, (playlog_notice){PLAYLOG_NOTICE_INVITE_ACCEPTED, invitation->seat,
                                      .key = sender.text, .is_current_match = is_current});
}

static void ask_for_each(playlog_client *client, playlog_notice_kind kind, bool only_local,
                         bool is_leaving)
{
    const struct session *session = &client->session;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        playlog_member number = session->matches->match.ordinals[ordinal];
        const struct member *member = session_member(session, number);
        if (member && member->game == session->matches->games && (member->seat || !only_local))
            announce(client, (playlog_notice){kind, .member = number, .is_leaving = is_leaving});
    }
}

static void report_failure(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    if (completion->result != PLAYLOG_OK) client_announce_problem(client, &client->error);
}

static void submit_rating(playlog_client *client, const struct match_rating_event *it)
{
    uint32_t seat = session_member(&client->session, it->member)->seat;
    struct input call = {.event = {.type = EVENT_rating,
                                   .rating = {.seat = seat,
                                              .board = it->board,
                                              .mode = it->mode,
                                              .rating = it->rating,
                                              .columns = it->columns}}};
    if (seat_is_account(session_seat(&client->session, seat)))
        call.event = (struct event){
            .type = EVENT_account_rating,
            .account_rating = {seat, 0, it->board, it->mode, it->rating, it->columns}};
    if (client_begin(client, &call, (struct continuation){.done = report_failure}) != PLAYLOG_OK)
        client_announce_problem(client, &client->error);
}

void client_write_ratings(playlog_client *client, bool is_leaving)
{
    const struct matches *matches = client->session.matches;
    bool is_ranked = matches->match.kind == PLAYLOG_MATCH_RANKED;
    client->is_asking_for_writes = true;
    ask_for_each(client, PLAYLOG_NOTICE_WRITE_UNARBITRATED, true, is_leaving);
    if (is_ranked) ask_for_each(client, PLAYLOG_NOTICE_WRITE_ARBITRATED, is_leaving, is_leaving);
    if (is_ranked || match_is_hosted_here(&client->session))
        ask_for_each(client, PLAYLOG_NOTICE_WRITE_TRUE_SKILL, is_leaving, is_leaving);
    client->is_asking_for_writes = false;

    for (uint32_t i = 0; i < matches->held.count; i++) {
        if (!matches->held.items[i].it.is_arbitrated)
            submit_rating(client, &matches->held.items[i].it);
    }
    if (!is_ranked || !client->online || reports_add(client)) return;
    error_format(&client->error, PLAYLOG_NO_MEMORY, "out of memory for the Ranked game's report");
    client_announce_problem(client, &client->error);
}

/* The game may have left since, or be leaving from a listener that waits. */
static void end_game(playlog_client *client)
{
    const struct match *match = session_match(&client->session);
    if (!match || !match->awaits_writes || client->is_asking_for_writes) return;
    client_write_ratings(client, match->loss != PLAYLOG_OK);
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
    if (it.kind == PLAYLOG_NOTICE_PROBLEM)
        it.message = "the server has refused a change to the match, which stays as it was";
    if (it.kind == PLAYLOG_NOTICE_INVITE_ACCEPTED)
        announce_invitation(client, notice);
    else
        announce(client, it);
}
