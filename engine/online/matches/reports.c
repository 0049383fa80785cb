/*
 * Filing this machine's reports of Ranked games, one at a time. A request that is tried again has
 * the same ID and the same epoch, so a report is filed once.
 */
#include "engine/online/matches/venue.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DOUBLINGS_MAX = 4
};

static const char *user_id_of(const playlog_client *client, playlog_member member)
{
    const struct venue *venue = client->online->venue;
    struct span gamertag =
        member_gamertag(&client->session, session_member(&client->session, member));
    for (uint32_t i = 0; i < venue->users.count; i++) {
        if (span_equal(span_of(venue->users.items[i].gamertag), gamertag))
            return venue->users.items[i].user.text;
    }
    return "";
}

bool reports_add(playlog_client *client)
{
    const struct matches *matches = client->session.matches;
    struct venue *venue = client->online->venue;
    struct report report = {++venue->reports_made, matches->match.owner, venue->snapshot.id,
                            .revision = matches->match.game_revision};
    struct json_writer json = json_writer_of(&report.entries, JSON_COMPACT);
    json_begin_array(&json);
    for (uint32_t i = 0; i < matches->held.count; i++) {
        const struct match_rating_event *it = &matches->held.items[i].it;
        if (!it->is_arbitrated) continue;
        json_begin_object(&json);
        json_put_text(json_key(&json, "userId"), user_id_of(client, it->member));
        put_entry_members(&json, it->board, it->mode, it->rating, it->columns);
        json_end_object(&json);
    }
    json_end_array(&json);
    if (report.entries.failed || !array_reserve(&venue->reports, 1)) {
        buffer_free(&report.entries);
        return false;
    }
    array_push(&venue->reports, report);
    look_again_at(client->online, 0);
    return true;
}

static void conclude(playlog_client *client, playlog_result outcome)
{
    struct venue *venue = client->online->venue;
    struct report *reports = venue->reports.items;
    venue_signal(client, MATCH_REPORTED, 0, outcome);
    buffer_free(&reports[0].entries);
    memmove(reports, reports + 1, --venue->reports.count * sizeof *reports);
}

/* True, having set a pause, if the failure may pass. */
static bool tries_again(struct online *online, struct report *report, playlog_result outcome)
{
    if (outcome != PLAYLOG_NETWORK && outcome != PLAYLOG_NO_MEMORY &&
        outcome != PLAYLOG_RATE_LIMITED)
        return false;
    report->resumes_ns = online->now_ns + (SECOND_NS << report->failures);
    if (report->failures < DOUBLINGS_MAX) report->failures++;
    return true;
}

static void take_epoch(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    (void)exchange;
    struct report *report = client->online->venue->reports.items;
    playlog_result outcome = outcome_of(news);
    struct span epoch;
    if (outcome == PLAYLOG_OK && decode_id(news->result, "gameplay", &epoch)) {
        memcpy(report->epoch.text, epoch.data, epoch.size);
        report->resumes_ns = 0;
        return;
    }
    /* A refusal has used its ID up, and nothing was filed under it. */
    if (news->code == CODE_DUPLICATE_REQUEST) report->attempt++;
    if (!tries_again(client->online, report, outcome == PLAYLOG_OK ? PLAYLOG_NETWORK : outcome))
        conclude(client, outcome);
}

static void take_nothing(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    (void)client;
    (void)exchange;
    (void)news;
}

static void take_commit(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    struct report *report = client->online->venue->reports.items;
    playlog_result outcome = outcome_of(news);
    if (news->code == CODE_DUPLICATE_REQUEST) report->attempt++; /* The epoch still guards it. */
    if (tries_again(client->online, report, outcome)) return;
    if (outcome != PLAYLOG_OK) { /* An account may have only a few epochs open. */
        json_put_text(json_key(online_arguments(client), "gameplay"), report->epoch.text);
        struct line_request request = {.operation = "leaderboards.game.abort",
                                       .capability = "leaderboard-epoch-abort"};
        online_send(client, (struct exchange){0, take_nothing, .seat = exchange->seat}, request);
    }
    conclude(client, outcome);
}

static void send_step(playlog_client *client, struct report *report, const struct link *link)
{
    bool commits = report->epoch.text[0];
    char id[64 + 1];
    (void)snprintf(id, sizeof id, "%.32s-m%" PRIx64 "-%c%" PRIx32, client->session_text.text,
                   report->number, commits ? 'c' : 'b', report->attempt);
    struct line_request request = {.id = span_of(id)};
    struct json_writer *json = online_arguments(client);
    if (commits) {
        request.operation = "leaderboards.game.commit";
        request.capability = "ranked-arbitration";
        json_put_text(json_key(json, "gameplay"), report->epoch.text);
        json_put_raw(json_key(json, "entries"), buffer_span(&report->entries));
        json_begin_object(json_key(json, "arbitration"));
        json_put_text(json_key(json, "session"), report->match.text);
        json_put_uint(json_key(json, "revision"), report->revision);
        json_end_object(json);
    } else {
        request.operation = "leaderboards.game.begin";
        request.capability = "local-leaderboard-commit";
        request.participants[0] = link->account;
        json_put_text(json_key(json, "kind"), "local");
    }
    struct exchange exchange = {0, commits ? take_commit : take_epoch, .seat = report->seat};
    if (online_send(client, exchange, request))
        report->resumes_ns = UNDER_WAY;
    else
        tries_again(client->online, report, PLAYLOG_NO_MEMORY);
}

void reports_look(playlog_client *client)
{
    struct online *online = client->online;
    struct venue *venue = online->venue;
    while (venue->reports.count > 0 && venue->reports.items[0].resumes_ns != UNDER_WAY) {
        struct report *report = venue->reports.items;
        const struct link *link = link_of(client, report->seat);
        if (!link) {
            conclude(client, PLAYLOG_SIGNED_OUT);
            continue;
        }
        if (report->resumes_ns <= online->now_ns) send_step(client, report, link);
        if (report->resumes_ns != UNDER_WAY) look_again_at(online, report->resumes_ns);
        return;
    }
}
