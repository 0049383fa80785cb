/* A player's whole history, from the newest event back. */
#include "engine/audit/rows.h"
#include "engine/text/text.h"
#include "service/console/pages/pages.h"

#include <stdlib.h>

enum timeline_topic {
    TIMELINE_ALL,
    TIMELINE_AWARDS,
    TIMELINE_RATINGS,
    TIMELINE_STATS,
    TIMELINE_ACCOUNT,
    TIMELINE_MODERATION,
    TIMELINE_NONE,
};

static const char *const topic_labels[TIMELINE_NONE] = {"All",   "Awards",  "Ratings",
                                                        "Stats", "Account", "Moderation"};

static enum timeline_topic topic_of(const struct event *event)
{
    if (is_award(event) || event->type == EVENT_award_revocation ||
        event->type == EVENT_awards_reset)
        return TIMELINE_AWARDS;
    if (is_rating(event) || event->type == EVENT_rating_revocation || event->type == EVENT_proof)
        return TIMELINE_RATINGS;
    if (event->type == EVENT_synced_stat) return TIMELINE_STATS;
    if (event->type == EVENT_operator_action || event->type == EVENT_player_report ||
        event->type == EVENT_player_reset)
        return TIMELINE_MODERATION;
    return event_gamer(event) != 0 ? TIMELINE_ACCOUNT : TIMELINE_NONE;
}

static const struct account_event *account_before(const struct player_history *history,
                                                  uint32_t place)
{
    while (place-- > 0) {
        const struct event *event = &history->events.all.items[place].event;
        if (event->type == EVENT_account) return &event->account;
    }
    return NULL;
}

static const char *account_change(const struct account_event *old, const struct account_event *it)
{
    if (!old) return "The account was made";
    if (it->is_banned != old->is_banned) return it->is_banned ? "Was banned" : "The ban ended";
    if (it->is_off_boards != old->is_off_boards)
        return it->is_off_boards ? "Was taken off the boards" : "Came back on the boards";
    if (it->verifier_note != old->verifier_note) return "The password was set";
    if (it->username_note != old->username_note) return "The username was set";
    return it->privileges != old->privileges ? "The privileges changed" : "The profile changed";
}

static const char *report_sentence(struct visit *visit, gamer_id gamer,
                                   const struct player_report_event *it)
{
    const char *kind = it->kind < report_kind_words.count ? report_kind_words.words[it->kind] : "";
    if (it->is_closed)
        return plain(visit, "A report about %s was closed", gamertag_of(visit, it->other));
    if (it->gamer == gamer)
        return plain(visit, "Reported %s (%s)", gamertag_of(visit, it->other), kind);
    return plain(visit, "Was reported by %s (%s)", gamertag_of(visit, it->gamer), kind);
}

/* Words an event that has other players or the account itself for its subject. */
static const char *social_sentence(struct visit *visit, const struct event *it)
{
    switch (it->type) {
    case EVENT_family:
        return "Signed in";
    case EVENT_title_player:
        return it->title_player.version.size == 0 ? "Played, with no version given"
                                                  : plain(visit, "Began to play version %.*s",
                                                          SPAN_PRINT(it->title_player.version));
    case EVENT_account_name:
        return it->account_name.gone ? "The display name was removed" : "The display name was set";
    case EVENT_former_gamertag:
        return plain(visit, "Gave up the gamertag %s",
                     names_get(&visit->state->gamers, it->former_gamertag.holder).data);
    case EVENT_friend_edge:
        return plain(visit, "%s %s as a friend", it->friend_edge.gone ? "Dropped" : "Added",
                     gamertag_of(visit, it->friend_edge.other));
    case EVENT_block:
        return plain(visit, "%s %s", it->block.gone ? "Unblocked" : "Blocked",
                     gamertag_of(visit, it->block.other));
    case EVENT_review:
        return plain(visit, "%s %s", it->review.gone ? "Withdrew a review of" : "Reviewed",
                     gamertag_of(visit, it->review.other));
    case EVENT_member:
        return plain(visit, "%s match %.*s", it->member.gone ? "Left" : "Was in",
                     SPAN_PRINT(span_truncate(it->member.match, 8)));
    case EVENT_upload:
        return plain(visit, "Sent the crash report %.*s",
                     SPAN_PRINT(span_truncate(it->upload.id, 8)));
    default:
        return event_infos[it->type].name;
    }
}

static const char *sentence_of(struct visit *visit, const struct player_history *history,
                               uint32_t place, const struct event *it)
{
    if (is_award(it))
        return plain(visit, "%s %s", it->type == EVENT_granted_award ? "Was granted" : "Earned",
                     achievement_label(visit, awarded_in(it, (struct origin){0}).key));
    if (is_rating(it)) {
        struct rated rated = rated_in(it, (struct origin){0});
        return plain(visit, "%s on %s",
                     rating_label(visit, rated.board, rated.mode, rated.submission.rating),
                     board_label(visit, rated.board, rated.mode));
    }
    const struct rating_revocation_event *revoked = &it->rating_revocation;
    switch (it->type) {
    case EVENT_synced_stat:
        return plain(visit, "%.*s: %s (%s)", SPAN_PRINT(it->synced_stat.name),
                     decimal_text(it->synced_stat.value.number).text,
                     stat_kind_words.words[it->synced_stat.kind]);
    case EVENT_award_revocation:
        return plain(visit, "%s was %s", achievement_label(visit, it->award_revocation.key),
                     it->award_revocation.undoes ? "given back" : "revoked");
    case EVENT_rating_revocation:
        return plain(visit, "%s on %s was %s",
                     rating_label(visit, revoked->board, revoked->mode, revoked->rating),
                     board_label(visit, revoked->board, revoked->mode),
                     revoked->undoes ? "given back" : "revoked");
    case EVENT_proof:
        return it->proof.gone
                   ? "A recording was dropped"
                   : plain(visit, "A recording is %s", verdict_words.words[it->proof.verdict]);
    case EVENT_awards_reset:
        return "Everyone\u2019s awards were reset";
    case EVENT_player_reset:
        return "Their progress was reset";
    case EVENT_account:
        return account_change(account_before(history, place), &it->account);
    case EVENT_player_report:
        return report_sentence(visit, history->gamer, &it->player_report);
    case EVENT_operator_action:
        return plain(visit, "%.*s %s %s", SPAN_PRINT(it->operator_action.operator_name),
                     action_phrase(visit, &it->operator_action),
                     gamertag_of(visit, history->gamer));
    default:
        return social_sentence(visit, it);
    }
}

static const char *words_in(struct visit *visit, const struct event *it)
{
    if (it->type == EVENT_award_revocation) return plain_span(visit, it->award_revocation.reason);
    if (it->type == EVENT_rating_revocation) return plain_span(visit, it->rating_revocation.reason);
    if (it->type == EVENT_operator_action) return note_text(visit, it->operator_action.reason_note);
    return it->type == EVENT_player_report ? note_text(visit, it->player_report.note) : "";
}

static int compare_position(const void *position, const void *rating)
{
    uint64_t wanted = *(const uint64_t *)position;
    uint64_t own = ((const struct audited_rating *)rating)->from.position;
    return (wanted > own) - (wanted < own);
}

/* Fills in the audit's row for the award or the rating at a position, if it has one. */
static bool find_row(const struct audit *audit, const struct logged_event *logged,
                     struct audit_row *row)
{
    if (is_rating(&logged->event) && audit->ratings.count > 0) {
        const struct audited_rating *it =
            bsearch(&logged->position, audit->ratings.items, audit->ratings.count, sizeof *it,
                    compare_position);
        if (it) audit_row_at(audit, SECTION_RATINGS, (uint32_t)(it - audit->ratings.items), row);
        return it != NULL;
    }
    for (uint32_t i = 0; is_award(&logged->event) && i < audit->awards.count; i++) {
        if (audit->awards.items[i].from.position != logged->position) continue;
        audit_row_at(audit, SECTION_AWARDS, i, row);
        return true;
    }
    return false;
}

static void put_entry(struct visit *visit, const struct player_history *history, uint32_t place)
{
    const struct logged_event *logged = &history->events.all.items[place];
    struct event event = player_history_event(history, logged);
    struct audit_row row;
    bool is_audited = find_row(&history->audit, logged, &row);
    const char *id = plain_int(visit, history->gamer);
    const char *words = words_in(visit, &event);
    /* A time in whole seconds that includes this event is the next one. */
    const char *after =
        plain(visit, "%s", clock_text(event.time + PLAYLOG_TICKS_PER_SECOND - 1).text);
    row_begin(visit, plain(visit, "slim entry %s %s", topic_labels[topic_of(&event)],
                           is_audited && row.is_revoked ? "dim" : ""));
    put_markup(&visit->out, "<a class='time' href='%s' title='Their progress at this time'>%s</a>",
               LINK(visit, "/player", "id", id, "at", after),
               clock_text(event.time).text + strlen("2031-05-17 "));
    row_text(visit);
    put_markup(&visit->out, "<b>%s</b>", sentence_of(visit, history, place, &event));
    if (*words) put_markup(&visit->out, "<q>%s</q>", words);
    if (event.type == EVENT_operator_action)
        put_detail(visit, plain_span(visit, event.operator_action.details));
    if (is_audited) {
        if (row.cells[CELL_VERDICT].size > 0)
            put_badge(visit, "", plain_span(visit, row.cells[CELL_VERDICT]));
        if (row.cells[CELL_NOTE].size > 0)
            put_markup(&visit->out, "<p>%.*s</p>", SPAN_PRINT(row.cells[CELL_NOTE]));
        row.cells[CELL_RECEIVED].size = 0;
        put_detail(visit, provenance_text(visit, &row));
    }
    row_side(visit);
    if (is_audited && is_rating(&event))
        put_action(visit, row.is_revoked ? "Give back" : "Revoke",
                   LINK(visit, "/do/revoke-rating", "id", id, "position",
                        plain_int(visit, (int64_t)logged->position), "undo",
                        row.is_revoked ? "1" : ""));
    row_end(visit);
}

/* A restore carries a former gamertag over as two swaps of the name in a row. */
static bool is_second_swap(const struct logged_event *before, const struct logged_event *it)
{
    return it->event.type == EVENT_former_gamertag && before->event.type == EVENT_former_gamertag &&
           it->position == before->position + 1 &&
           it->event.former_gamertag.holder == before->event.former_gamertag.holder;
}

static bool is_shown(const struct logged_event *events, uint32_t place, enum timeline_topic wanted)
{
    if (place > 0 && is_second_swap(&events[place - 1], &events[place])) return false;
    enum timeline_topic topic = topic_of(&events[place].event);
    return topic != TIMELINE_NONE && (wanted == TIMELINE_ALL || topic == wanted);
}

static void put_entries(struct visit *visit, const struct player_history *history,
                        enum timeline_topic topic)
{
    const struct logged_event *events = history->events.all.items;
    uint32_t total = 0;
    for (uint32_t i = 0; i < history->events.all.count; i++)
        total += is_shown(events, i, topic);
    struct paging paging = paging_of(visit, total);
    card_begin(visit, "timeline", "As the server received it, in UTC",
               count_of(visit, total, "event"));
    put_markup(&visit->out, "<nav class='tabs' aria-label='Kinds of event'>");
    for (enum timeline_topic it = 0; it < TIMELINE_NONE; it++)
        put_tab(visit, link_here(visit, "show", topic_labels[it]), topic_labels[it], it == topic);
    put_markup(&visit->out, "</nav>");
    if (total == 0) put_empty(visit, "There is nothing of this kind.");
    for (uint32_t i = history->events.all.count, place = 0, last_day = 0;
         i > 0 && place < paging.end; i--) {
        if (!is_shown(events, i - 1, topic) || place++ < paging.first) continue;
        uint32_t day = day_of(player_history_event(history, &events[i - 1]).time);
        if (day != last_day) put_markup(&visit->out, "<h3>%s</h3>", day_text(visit, day));
        last_day = day;
        put_entry(visit, history, i - 1);
    }
    put_paging(visit, paging);
    card_end(visit);
}

enum console_status serve_timeline(struct visit *visit)
{
    const struct account_event *account = queried_account(visit);
    if (!account) return STATUS_NOT_FOUND;
    enum timeline_topic topic = TIMELINE_ALL;
    for (enum timeline_topic it = 0; it < TIMELINE_NONE; it++) {
        if (strcmp(query_text(visit, "show"), topic_labels[it]) == 0) topic = it;
    }
    struct player_history history = history_of(visit, account->gamer);
    playlog_error error;
    bool is_read = player_history_audit(&history, &error) == PLAYLOG_OK;
    if (is_read) {
        player_page_begin(visit, account);
        put_entries(visit, &history, topic);
    }
    player_history_free(&history);
    return is_read
               ? page_end(visit)
               : show_message(visit, STATUS_FAILED, "Their history cannot be read", error.message);
}
