/* Collecting a game's ratings from the listeners, and putting them in the log. */
#include "engine/client/matches/matches.h"

enum {
    REPORT_SIZE_MAX = 60000 /* This leaves room for the rest of a request. */
};

static void ask_for_each(playlog_client *client, playlog_notice_kind kind, bool only_local,
                         bool is_leaving)
{
    const struct session *session = &client->session;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        playlog_member number = session->matches->match.ordinals[ordinal];
        const struct member *member = session_member(session, number);
        if (member && member->game == session->matches->games && (member->seat || !only_local))
            client_tell_listeners(
                client, (playlog_notice){kind, .member = number, .is_leaving = is_leaving});
    }
}

static void ask_for_late_leavers(playlog_client *client)
{
    const struct matches *matches = client->session.matches;
    for (playlog_member number = 1; number <= matches->members.count; number++) {
        const struct member *member = session_member(&client->session, number);
        if (!member->has_left_unasked || member->game != matches->games) continue;
        playlog_notice notice = {PLAYLOG_NOTICE_WRITE_ARBITRATED, .member = number,
                                 .is_leaving = true};
        client_tell_listeners(client, notice);
        notice.kind = PLAYLOG_NOTICE_WRITE_TRUE_SKILL;
        client_tell_listeners(client, notice);
    }
}

void client_tell_failure(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    if (completion->result != PLAYLOG_OK) client_announce_problem(client, &client->error);
}

static void submit_rating(playlog_client *client, const struct match_rating_event *it)
{
    uint32_t seat = session_member(&client->session, it->member)->seat;
    struct input call =
        rating_call(&client->session,
                    (struct rating_event){seat, 0, it->board, it->mode, it->rating, it->columns});
    if (client_begin(client, &call, (struct continuation){.done = client_tell_failure}) !=
        PLAYLOG_OK)
        client_announce_problem(client, &client->error);
}

static void release_rating(playlog_client *client, uint32_t place)
{
    client->driver->read_clock(client);
    playlog_result result = match_release_held(&client->session, place);
    if (result == PLAYLOG_OK) return;
    explain_refusal(client, &(struct input){.event.type = EVENT_released_rating}, result);
    client_announce_problem(client, &client->error);
}

playlog_result client_release_abandoned(playlog_client *client)
{
    struct session *session = &client->session;
    uint64_t earlier = session->sequence;
    struct event event;
    for (struct decoder all = held_all(&session->stored.held); decoder_next(&all, &event);) {
        struct session_id holder = session_id_of(event.held_rating.holder);
        if (tape_is_running(client->locations.store.text, &holder)) continue;
        if (release_stored(session, &event.held_rating) != PLAYLOG_OK)
            return fail_no_memory(&client->error);
    }
    /* The first read must find them on their boards. A failure becomes a problem. */
    if (session->sequence > earlier) client_await_all(client);
    return PLAYLOG_OK;
}

static void put_entry(struct json_writer *json, const struct session *session,
                      const struct match_rating_event *it)
{
    put_commit_entry(json, session_member(session, it->member)->user, it->board, it->mode,
                     it->rating, it->columns);
}

/* Returns the Ranked report's JSON, with `added` unless that is NULL. The caller frees it. */
static struct buffer report_entries(const struct session *session,
                                    const struct match_rating_event *added)
{
    const struct matches *matches = session->matches;
    uint32_t replaced = added ? match_find_held(matches, added) : NO_ITEM;
    struct buffer entries = {0};
    struct json_writer json = json_writer_of(&entries, JSON_COMPACT);
    json_begin_array(&json);
    for (uint32_t i = 0; i < matches->held.count; i++) {
        if (matches->held.items[i].it.is_arbitrated && i != replaced)
            put_entry(&json, session, &matches->held.items[i].it);
    }
    if (added) put_entry(&json, session, added);
    json_end_array(&json);
    return entries;
}

bool report_has_room(const struct session *session, const struct match_rating_event *row)
{
    struct buffer entries = report_entries(session, row);
    bool has_room = entries.size <= REPORT_SIZE_MAX;
    buffer_free(&entries);
    return has_room;
}

/* Any gamer who has played may send the report. One who is still signed in can do so sooner. */
static uint32_t reporting_seat(const struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct member *member =
            session_member(session, match_member_of(session, session->players[player]));
        if (member && member->game == session->matches->games) return member->seat;
    }
    return session->matches->match.owner;
}

/* A report with no rows is sent too, as the server waits for every machine. */
static void submit_report(playlog_client *client)
{
    const struct session *session = &client->session;
    const struct match *match = &session->matches->match;
    struct buffer entries = report_entries(session, NULL);
    struct input call = {.event.type = EVENT_account_report};
    call.event.account_report =
        (struct account_report_event){reporting_seat(session), 0, span_of(match->id),
                                      match->game_revision, buffer_span(&entries)};
    playlog_result result =
        entries.failed ? fail_no_memory(&client->error) : client_submit(client, &call).result;
    if (result != PLAYLOG_OK) client_announce_problem(client, &client->error);
    buffer_free(&entries);
}

static void ask_for_writes(playlog_client *client, bool is_ranked, bool is_leaving)
{
    client->nesting.is_asking_for_writes = true;
    ask_for_late_leavers(client);
    ask_for_each(client, PLAYLOG_NOTICE_WRITE_UNARBITRATED, true, is_leaving);
    if (is_ranked) ask_for_each(client, PLAYLOG_NOTICE_WRITE_ARBITRATED, is_leaving, is_leaving);
    if (is_ranked || match_is_hosted_here(&client->session))
        ask_for_each(client, PLAYLOG_NOTICE_WRITE_TRUE_SKILL, is_leaving, is_leaving);
    client->nesting.is_asking_for_writes = false;
}

bool client_write_ratings(playlog_client *client, bool is_leaving)
{
    const struct matches *matches = client->session.matches;
    bool is_ranked = matches->match.kind == PLAYLOG_MATCH_RANKED;
    /* They are asked once, or a listener that always throws would keep the game from ending. */
    if (client->asked_game != matches->games) {
        client->asked_game = matches->games;
        ask_for_writes(client, is_ranked, is_leaving);
        if (client->defers_writes) return false;
    }
    client->defers_writes = false;

    if (is_ranked) submit_report(client); /* It goes first, as other machines' rows wait for it. */
    for (uint32_t i = 0; i < matches->held.count; i++) {
        if (matches->held.items[i].it.is_arbitrated) continue;
        if (saves_held_ratings(&client->session))
            release_rating(client, i);
        else
            submit_rating(client, &matches->held.items[i].it);
    }
    return true;
}

void client_end_game(playlog_client *client)
{
    /* The game may have left the match since, or be leaving it from a listener that waits. */
    const struct match *match = session_match(&client->session);
    if (!match || !match->awaits_writes || client->nesting.is_asking_for_writes) return;
    if (!client->defers_writes && client_write_ratings(client, match->is_cut_short))
        client_call_match(client, 0, MATCH_COMMIT, 0);
}

bool playlog_defer_writes(playlog_client *client)
{
    if (!client || !client_nesting(client)->is_asking_for_writes || client->wants_close)
        return false;
    client->defers_writes = true;
    return true;
}
