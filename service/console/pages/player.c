/* A player's progress, now or at a past time, with where each award came from or why it is missing.
 */
#include "engine/audit/rows.h"
#include "engine/audit/why.h"
#include "engine/text/parse_time.h"
#include "engine/text/text.h"
#include "io/system.h"
#include "service/console/pages/pages.h"

#include <stdlib.h>

enum {
    ROWS_SHOWN = 24,
    STATS_SHOWN = 200,
};

const struct account_event *queried_account(const struct visit *visit)
{
    int64_t gamer = query_number(visit, "id", 0);
    return gamer > 0 && gamer <= UINT32_MAX
               ? FIND_ROW(visit->tables, account, .gamer = (gamer_id)gamer)
               : NULL;
}

struct player_history history_of(const struct visit *visit, gamer_id gamer)
{
    return (struct player_history){&visit->console->follower.index,
                                   visit->state,
                                   gamer,
                                   visit->title->number,
                                   PLAYLOG_TICKS_MAX,
                                   .now = visit->now};
}

static void put_ban(struct visit *visit, gamer_id gamer, bool is_whole)
{
    const struct ban_terms_event *terms =
        FIND_ROW(visit->tables, ban_terms, .gamer = gamer, .is_whole = is_whole);
    const char *reason = terms ? note_text(visit, terms->reason_note) : "";
    put_markup(&visit->out, "<p class='notice bad'><b>%s %s.</b> %s</p>",
               is_whole ? "Banned" : "Off the boards",
               terms && terms->has_end
                   ? plain(visit, "until %s", moment_text(visit, ticks_of_unix_time(terms->until)))
                   : "with no end",
               reason);
}

static const char *identity_of(struct visit *visit, const struct account_event *account)
{
    const struct account_name_event *name =
        FIND_ROW(visit->tables, account_name, .gamer = account->gamer);
    const struct title_player_event *player = FIND_ROW(
        visit->tables, title_player, .title = visit->title->number, .gamer = account->gamer);
    const char *username = note_text(visit, account->username_note);
    uint32_t last_day = title_index_last_day(visit->index, account->gamer);
    const char *text = joined(visit, name ? note_text(visit, name->note) : "",
                              *username ? plain(visit, "Username %s", username) : "No username");
    if (last_day)
        text = joined(visit, text, plain(visit, "Last active %s", day_text(visit, last_day)));
    if (player && player->version.size > 0)
        text = joined(visit, text, plain(visit, "Version %.*s", SPAN_PRINT(player->version)));
    return text;
}

void player_page_begin(struct visit *visit, const struct account_event *account)
{
    gamer_id gamer = account->gamer;
    const char *id = plain_int(visit, gamer);
    struct award_totals totals =
        awards_total(&visit->progress->awards, &visit->progress->catalog, gamer);
    frame_page(visit, NAV_PLAYERS, gamertag_of(visit, gamer));
    put_markup(&visit->out, "<div class='masthead'>");
    put_portrait(visit, gamer);
    put_markup(
        &visit->out,
        "<div class='text'><h1>%s</h1><small>%s</small><small><code>%.*s</code></small></div>"
        "<span class='figure'><b class='score'>%s</b><small>Gamer score</small></span></div>",
        gamertag_of(visit, gamer), identity_of(visit, account), SPAN_PRINT(account->id),
        grouped(visit, totals.score));
    if (account->is_off_boards) put_ban(visit, gamer, account->is_banned);

    bool is_on_timeline = strcmp(visit->path, "/player") != 0;
    put_markup(&visit->out, "<div class='toolbar'><nav class='tabs' aria-label='Player'>");
    put_tab(visit, LINK(visit, "/player", "id", id), "Progress", !is_on_timeline);
    put_tab(visit, LINK(visit, "/player/timeline", "id", id), "Timeline", is_on_timeline);
    put_markup(&visit->out, "</nav><div class='side'>");
    put_action(visit, "Rename", LINK(visit, "/do/rename", "id", id));
    put_action(visit, "End sign-ins", LINK(visit, "/do/end-sign-ins", "id", id));
    if (account->is_off_boards) put_action(visit, "Unban", LINK(visit, "/do/unban", "id", id));
    put_action(visit, "Ban", LINK(visit, "/do/ban", "id", id));
    put_action(visit, "Reset", LINK(visit, "/do/reset", "id", id));
    put_action(visit, "Forget", LINK(visit, "/do/forget", "id", id));
    put_markup(&visit->out, "</div></div>");
}

static bool is_past(const struct player_history *history)
{
    return history->until != PLAYLOG_TICKS_MAX;
}

const char *provenance_text(struct visit *visit, const struct audit_row *row)
{
    static const struct {
        enum audit_cell cell;
        const char *label;
    } parts[] = {{CELL_TIME, "Earned"},     {CELL_RECEIVED, "Received"},
                 {CELL_SOURCE, "Source:"},  {CELL_VERSION, "Version"},
                 {CELL_SESSION, "Session"}, {CELL_POSITION, "Position"}};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct span cell = row->cells[parts[i].cell];
        if (cell.size > 0)
            text = joined(visit, text, plain(visit, "%s %.*s", parts[i].label, SPAN_PRINT(cell)));
    }
    return text;
}

static void put_award(struct visit *visit, const struct player_history *history, uint32_t number)
{
    struct audit_row row;
    audit_row_at(&history->audit, SECTION_AWARDS, number, &row);
    struct span key = row.cells[CELL_KEY];
    const struct catalog_entry *entry = catalog_find(&history->state.catalog, key);
    row_begin(visit, row.is_revoked ? "dim" : "");
    put_achievement_picture(visit, entry);
    row_text(visit);
    put_markup(&visit->out, "<b>%s</b>", achievement_label(visit, key));
    if (row.is_revoked) put_badge(visit, "bad", "Revoked");
    if (!entry) put_badge(visit, "warn", "Not in the catalog");
    if (row.cells[CELL_NOTE].size > 0)
        put_markup(&visit->out, "<p>%.*s</p>", SPAN_PRINT(row.cells[CELL_NOTE]));
    put_detail(visit, provenance_text(visit, &row));
    row_side(visit);
    if (entry) put_markup(&visit->out, "<b class='score'>%u</b>", entry->definition.score);
    if (!is_past(history))
        put_action(visit, row.is_revoked ? "Give back" : "Revoke",
                   LINK(visit, "/do/revoke-award", "id", plain_int(visit, history->gamer), "key",
                        plain_span(visit, key), "undo", row.is_revoked ? "1" : ""));
    row_end(visit);
}

static void put_why(struct visit *visit, const struct player_history *history,
                    const struct event_list *events, struct span key)
{
    struct explanation *why = malloc(sizeof *why);
    playlog_error error;
    visit->out.failed |= !why || explain_award_by(history->audit.log, events, &history->state,
                                                  names_get(&visit->state->gamers, history->gamer),
                                                  key, why, &error) != PLAYLOG_OK;
    for (enum cause cause = 0; why && cause < CAUSE_COUNT; cause++) {
        if (why->reasons[cause].applies) put_detail(visit, why->reasons[cause].text.message);
    }
    free(why);
}

static void put_missing(struct visit *visit, const struct player_history *history,
                        const struct event_list *events, const struct catalog_entry *entry)
{
    struct span key = entry->definition.key;
    row_begin(visit, "dim");
    put_achievement_picture(visit, entry);
    row_text(visit);
    put_markup(&visit->out, "<b>%s</b>", achievement_label(visit, key));
    put_why(visit, history, events, key);
    row_side(visit);
    put_markup(&visit->out, "<b class='score'>%u</b>", entry->definition.score);
    if (!is_past(history))
        put_action(visit, "Grant",
                   LINK(visit, "/do/grant", "id", plain_int(visit, history->gamer), "key",
                        plain_span(visit, key)));
    row_end(visit);
}

/* `why` reads the events once for each achievement, and has no use for most of them. */
static bool list_for_why(const struct player_history *history, struct event_list *events)
{
    for (uint32_t i = 0; i < history->events.all.count; i++) {
        const struct logged_event *it = &history->events.all.items[i];
        if (is_rating(&it->event) || it->event.type == EVENT_synced_stat) continue;
        if (!array_reserve(&events->all, 1)) return false;
        array_push(&events->all, *it);
    }
    return true;
}

/* What they have comes first, and then the rest of the catalog. */
static void put_achievements(struct visit *visit, const struct player_history *history)
{
    const struct state *state = &history->state;
    const struct catalog *catalog = &state->catalog;
    uint32_t held = history->audit.awards.count;
    uint32_t total = held;
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        total +=
            !awards_find(&state->awards, history->gamer, catalog->entries.items[i].definition.key);
    struct paging paging = paging_of(visit, total);
    struct award_totals totals = awards_total(&state->awards, catalog, history->gamer);
    struct event_list events = {0};
    visit->out.failed |= !list_for_why(history, &events);

    card_begin(visit, "achievements", "Achievements",
               plain(visit, "%u of %u \u00b7 %s", totals.count, catalog->entries.count,
                     count_of(visit, totals.score, "point")));
    if (total == 0) put_empty(visit, "The title has no achievements.");
    for (uint32_t i = paging.first; i < paging.end && i < held; i++)
        put_award(visit, history, i);
    for (uint32_t i = 0, place = held; i < catalog->entries.count && place < paging.end; i++) {
        const struct catalog_entry *entry = &catalog->entries.items[i];
        if (!awards_find(&state->awards, history->gamer, entry->definition.key) &&
            place++ >= paging.first)
            put_missing(visit, history, &events, entry);
    }
    put_paging(visit, paging);
    card_end(visit);
    free(events.all.items);
}

static void put_board_row(struct visit *visit, const struct player_history *history,
                          const struct boards *boards, struct board *board)
{
    uint32_t row = board_find(board, history->gamer);
    struct span key = names_get(&boards->keys, board->key);
    const char *place = "";
    if (!is_past(history) && board_rank(board))
        place = plain(visit, "Rank %s of %s", grouped(visit, board_place(board, row) + 1),
                      grouped(visit, board->rows.count));
    row_begin(visit, "slim");
    row_text(visit);
    put_markup(&visit->out, "<a class='name' href='%s'>%s</a>", board_link(visit, key, board),
               board_label(visit, key, board->mode));
    put_detail(visit, joined(visit, season_label(visit, board), place));
    row_side(visit);
    put_markup(&visit->out, "<b>%s</b>",
               rating_label(visit, key, board->mode, board_rating(board, row)));
    row_end(visit);
}

/* Boards without seasons come first, and then the newest seasons. */
static void put_board_rows(struct visit *visit, struct player_history *history)
{
    struct boards *boards = is_past(history) ? &history->state.boards : &visit->progress->boards;
    uint32_t count = 0;
    card_begin(visit, "rows", "Boards", is_past(history) ? "Including any that awaited proof" : "");
    for (int has_seasons = 0; has_seasons < 2; has_seasons++) {
        for (uint32_t i = boards->all.count; i > 0; i--) {
            struct board *board = &boards->all.items[i - 1];
            if ((board->rule.season != SEASON_NONE) == has_seasons &&
                board_find(board, history->gamer) != NO_ITEM && count++ < ROWS_SHOWN)
                put_board_row(visit, history, boards, board);
        }
    }
    if (count == 0) put_empty(visit, "They have no row.");
    put_markup(
        &visit->out, "<a class='more' href='%s'>All their ratings</a>",
        LINK(visit, "/player/timeline", "id", plain_int(visit, history->gamer), "show", "Ratings"));
    card_end(visit);
}

static void put_stats(struct visit *visit, const struct stats *stats)
{
    if (stats->all.count == 0) return;
    card_begin(visit, "stats", "Stats",
               stats->all.count > STATS_SHOWN
                   ? plain(visit, "%d of %u", STATS_SHOWN, stats->all.count)
                   : "");
    put_markup(&visit->out, "<dl class='facts'>");
    for (uint32_t i = 0; i < stats->all.count && i < STATS_SHOWN; i++)
        put_fact(visit, keyed_index_key(&stats->keyed_index, i).data,
                 decimal_text(tally_number(stats->all.items[i])).text);
    put_markup(&visit->out, "</dl>");
    card_end(visit);
}

static void put_time_form(struct visit *visit, const struct player_history *history)
{
    const char *id = plain_int(visit, history->gamer);
    if (is_past(history))
        put_markup(&visit->out,
                   "<p class='notice'>This is what the server had of them at %s. "
                   "<a href='%s'>Back to now</a></p>",
                   moment_text(visit, history->until), LINK(visit, "/player", "id", id));
    put_markup(&visit->out, "<form class='fields inline'>");
    put_title_field(visit);
    put_markup(&visit->out,
               "<input type='hidden' name='id' value='%s'><label>At a past time, in UTC"
               "<input name='at' value='%s' placeholder='%s'></label><button>Show</button></form>",
               id, query_text(visit, "at"),
               plain(visit, "%s 12:00", day_text(visit, day_of(visit->now) - 1)));
}

enum console_status serve_player(struct visit *visit)
{
    const struct account_event *account = queried_account(visit);
    if (!account) return STATUS_NOT_FOUND;
    struct player_history history = history_of(visit, account->gamer);
    const char *at = query_text(visit, "at");
    playlog_ticks time = 0;
    bool has_time = *at && parse_time(at, &time);
    if (has_time && time < visit->now) history.until = time;

    player_page_begin(visit, account);
    if (*at && !has_time)
        put_markup(&visit->out,
                   "<p class='notice bad' role='alert'>Give a time as 2031-05-17, or as "
                   "2031-05-17 14:30. This is the present.</p>");
    put_time_form(visit, &history);
    playlog_error error;
    if (player_history_audit(&history, &error) != PLAYLOG_OK) {
        player_history_free(&history);
        return show_message(visit, STATUS_FAILED, "Their history cannot be read", error.message);
    }
    if (!is_past(&history)) {
        put_findings_card(visit, (struct finding_filter){.gamer = account->gamer}, false);
        put_reports_card(visit, account->gamer, false);
    }
    put_achievements(visit, &history);
    put_board_rows(visit, &history);
    put_stats(visit, &history.state.stats);
    player_history_free(&history);
    return page_end(visit);
}
