#include "replay/viewer/describe.h"

#include "engine/audit/why.h"
#include "engine/text/text.h"
#include "engine/views/views.h"
#include "events/util/calendar.h"
#include "io/json/event_json.h"
#include "io/log/memory.h"
#include "replay/inspect/board_list.h"
#include "replay/inspect/event_fields.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GAMERS_SHOWN_MAX = 16,
    BOARDS_SHOWN_MAX = 64,
    FIELDS_SHOWN_MAX = 4096,
    TICKS_PER_MILLISECOND = 10000,
};

static void put_count(struct json_writer *json, uint64_t count)
{
    char digits[sizeof "18446744073709551615"];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, count);
    json_put_text(json, digits);
}

static const char *ending_of(const struct playhead *playhead)
{
    if (playhead->summary.has_ended) return "ended";
    return log_excerpt(playhead->history.log)->is_running ? "running" : "crashed";
}

static void describe_start(struct json_writer *json, const struct entries *entries)
{
    for (uint32_t i = 0; i < entries->all.count; i++) {
        struct event event = entries_input(entries, i).event;
        if (entries->all.items[i].session != 0 || event.type != EVENT_session_start) continue;
        json_put_string(json_key(json, "gameVersion"), event.session_start.game_version);
        json_put_string(json_key(json, "libraryVersion"), event.session_start.library_version);
        return;
    }
}

/* Returns the first entry of the session that the replay has not matched. */
static uint32_t first_unmatched(const struct entries *entries, const struct script *script)
{
    uint32_t number = 0;
    while (number + 1 < entries->all.count &&
           entries->all.items[number].sequence <= script->matched)
        number++;
    return number;
}

static void describe_verdict(struct json_writer *json, const struct entries *entries,
                             const struct script *script)
{
    static const char *const verdicts[] = {
        [REPLAY_IDENTICAL] = "identical", [REPLAY_DIFFERS] = "differs", [REPLAY_GAP] = "gap"};
    const struct difference *difference = &script->difference;
    bool has_failed = script->error.result != PLAYLOG_OK;
    json_begin_object(json);
    json_put_text(json_key(json, "kind"), has_failed ? "failed" : verdicts[difference->verdict]);
    json_put_uint(json_key(json, "entry"), first_unmatched(entries, script));
    json_put_text(json_key(json, "message"), has_failed ? script->error.message : "");
    json_put_text(json_key(json, "recorded"), difference->expected.data);
    json_put_text(json_key(json, "decided"), difference->actual.data);
    json_end_object(json);
}

void describe_bundle(struct json_writer *json, const struct entries *entries,
                     const struct playhead *playhead)
{
    json_begin_object(json);
    json_put_text(json_key(json, "session"), short_session_id(&playhead->summary.id).text);
    json_put_text(json_key(json, "started"), time_text(playhead->summary.started).text);
    json_put_text(json_key(json, "ending"), ending_of(playhead));
    json_put_text(json_key(json, "viewerVersion"), PLAYLOG_VERSION);
    describe_start(json, entries);
    describe_verdict(json_key(json, "replay"), entries, &playhead->script);
    json_end_object(json);
}

static void describe_fields(struct json_writer *json, const struct event *event)
{
    struct buffer fields = {0};
    put_event_fields(&fields, event);
    if (fields.size > FIELDS_SHOWN_MAX) {
        fields.size = span_truncate(buffer_span(&fields), FIELDS_SHOWN_MAX).size;
        put_text(&fields, "…");
    }
    json_put_string(json, buffer_span(&fields));
    json->out->failed |= fields.failed;
    buffer_free(&fields);
}

void describe_entry(struct json_writer *json, const struct entries *entries, uint32_t number)
{
    const struct listed_event *entry = &entries->all.items[number];
    struct input input = entries_input(entries, number);
    const struct event *event = &input.event;
    json_begin_object(json);
    json_put_uint(json_key(json, "number"), number);
    if (!entry->is_only_on_tape) put_count(json_key(json, "position"), entry->position);
    put_count(json_key(json, "sequence"), entry->sequence);
    put_count(json_key(json, "update"), event->update);
    json_put_int(json_key(json, "time"), event->time / TICKS_PER_MILLISECOND -
                                             PLAYLOG_TICKS_UNIX_EPOCH / TICKS_PER_MILLISECOND);
    if (entry->session)
        json_put_string(json_key(json, "otherSession"),
                        names_get(&entries->other_sessions, entry->session));
    json_put_text(json_key(json, "type"), camel_case(event_infos[event->type].name).text);
    json_put_string(json_key(json, "gamertag"), input.gamertag);
    describe_fields(json_key(json, "fields"), event);
    if (event->refusal != PLAYLOG_OK)
        json_put_text(json_key(json, "refusal"), playlog_result_name(event->refusal));
    json_end_object(json);
}

static void describe_players(struct json_writer *json, const struct session *session)
{
    json_begin_array(json);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (!seat) continue;
        char presence[PLAYLOG_PRESENCE_SIZE];
        presence_format(seat, presence);
        json_begin_object(json);
        json_put_uint(json_key(json, "player"), player);
        json_put_string(json_key(json, "gamertag"), seat_name(session, seat));
        json_put_text(json_key(json, "presence"), presence);
        json_end_object(json);
    }
    json_end_array(json);
}

static bool describe_achievements(struct json_writer *json, const struct viewer *viewer,
                                  struct span gamertag)
{
    playlog_achievements *list = view_achievements(viewer, gamertag);
    if (!list) return false;
    json_begin_array(json);
    for (uint32_t i = 0; i < list->count; i++) {
        const playlog_achievement *it = list->items[i];
        json_begin_object(json);
        json_put_text(json_key(json, "key"), it->key);
        json_put_text(json_key(json, "name"), it->name);
        json_put_double(json_key(json, "progress"), it->progress);
        if (it->earned)
            json_put_text(json_key(json, "earned"),
                          earned_text(it->earned_ticks, it->earned_in_local_time).text);
        json_end_object(json);
    }
    json_end_array(json);
    free(list);
    return true;
}

static void describe_stats(struct json_writer *json, const struct stats *stats, gamer_id gamer)
{
    json_begin_array(json);
    for (uint32_t i = 0; i < stats->all.count; i++) {
        struct tally stat = stats->all.items[i];
        if (keyed_index_owner(&stats->keyed_index, i) != gamer || !stat.is_set) continue;
        json_begin_object(json);
        json_put_string(json_key(json, "name"), keyed_index_key(&stats->keyed_index, i));
        json_put_text(json_key(json, "kind"), stat_kind_words.words[stat.kind]);
        json_put_text(json_key(json, "value"), decimal_text(tally_number(stat)).text);
        json_end_object(json);
    }
    json_end_array(json);
}

static bool describe_gamers(struct json_writer *json, const struct viewer *viewer,
                            const struct names *gamers)
{
    json_begin_array(json);
    for (uint32_t i = 1; i <= names_count(gamers) && i <= GAMERS_SHOWN_MAX; i++) {
        struct span gamertag = names_get(gamers, i);
        json_begin_object(json);
        json_put_string(json_key(json, "gamertag"), gamertag);
        if (!describe_achievements(json_key(json, "achievements"), viewer, gamertag)) return false;
        describe_stats(json_key(json, "stats"), &viewer->stored->stats,
                       state_find_gamer(viewer->stored, gamertag));
        json_end_object(json);
    }
    json_end_array(json);
    return true;
}

/* Shows the rows around the first gamer who takes part, or else the best. */
static bool describe_board(struct json_writer *json, const struct viewer *viewer,
                           const struct board_mode_summary *board, struct span around)
{
    char key[PLAYLOG_KEY_MAX + 1];
    (void)snprintf(key, sizeof key, "%.*s", SPAN_PRINT(board->key));
    playlog_query query = {sizeof query, key, board->mode, .around = around.data};
    playlog_page *page = NULL;
    if (view_page(viewer, &query, &page) != PLAYLOG_OK) return false;
    json_begin_object(json);
    json_put_text(json_key(json, "title"), page->title);
    json_put_int(json_key(json, "mode"), board->mode);
    json_put_uint(json_key(json, "total"), page->total);
    json_begin_array(json_key(json, "rows"));
    for (uint32_t i = 0; i < page->count; i++) {
        json_begin_object(json);
        json_put_uint(json_key(json, "rank"), page->entries[i]->rank);
        json_put_text(json_key(json, "gamertag"), page->entries[i]->gamertag);
        json_put_text(json_key(json, "rating"), page->entries[i]->rating_text);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    free(page);
    return true;
}

static bool describe_boards(struct json_writer *json, const struct viewer *viewer,
                            struct span around)
{
    board_list list = {0};
    bool is_whole = list_boards(&viewer->stored->boards, viewer->today, &list);
    uint32_t rated = 0;
    json_begin_array(json_key(json, "boards"));
    for (uint32_t i = 0; is_whole && i < list.count; i++) {
        if (list.items[i].rows > 0 && rated++ < BOARDS_SHOWN_MAX)
            is_whole = describe_board(json, viewer, &list.items[i], around);
    }
    json_end_array(json);
    json_put_uint(json_key(json, "boardCount"), rated);
    free(list.items);
    return is_whole;
}

playlog_result describe_state(struct json_writer *json, const struct entries *entries,
                              struct playhead *playhead, playlog_ticks time, playlog_error *error)
{
    struct state *stored = &playhead->stored;
    struct digest hash;
    TRY(state_hash(stored, &hash, error));
    struct viewer viewer = {stored, &stored->catalog, .today = day_of(time)};
    json_begin_object(json);
    put_count(json_key(json, "position"), stored->position);
    json_put_bool(json_key(json, "isLater"), stored->position > playhead->at.position);
    json_put_text(json_key(json, "hash"), digest_hex(&hash).text);
    if (playhead_has_session(playhead))
        describe_players(json_key(json, "players"), &playhead->session);
    json_put_uint(json_key(json, "gamerCount"), names_count(&entries->gamers));
    if (!describe_gamers(json_key(json, "gamers"), &viewer, &entries->gamers) ||
        !describe_boards(json, &viewer, names_get(&entries->gamers, 1)))
        return fail_no_memory(error);
    json_end_object(json);
    return PLAYLOG_OK;
}

playlog_result describe_reasons(struct json_writer *json, const struct playhead *playhead,
                                struct span gamertag, struct span key, playlog_error *error)
{
    struct explanation explanation;
    TRY(explain_award(playhead->history.log, &playhead->stored, gamertag, key, &explanation,
                      error));
    json_begin_array(json);
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct reason *reason = &explanation.reasons[cause];
        if (!reason->applies) continue;
        json_begin_object(json);
        json_put_text(json_key(json, "message"), reason->text.message);
        if (reason->position) put_count(json_key(json, "position"), reason->position);
        json_end_object(json);
    }
    json_end_array(json);
    return PLAYLOG_OK;
}
