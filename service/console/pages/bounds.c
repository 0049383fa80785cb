/* What a change of a board's bounds would do, before it is made. */
#include "service/console/pages/pages.h"

#include <stdlib.h>

enum {
    PLAYERS_SHOWN = 10
};

struct moved_rating {
    gamer_id gamer;
    int64_t rating;
    uint64_t excess; /* It lies so far outside the bounds that do not allow it. */
};

/* These are the ratings that would stop counting, or else those that would count again. */
struct bounds_effect {
    uint32_t ratings;
    uint32_t players;
    bool *is_affected;                               /* It is indexed by gamer. */
    struct moved_rating farthest[PLAYERS_SHOWN + 1]; /* Each is another player's. */
};

static uint64_t excess_of(const struct board_bounds_event *bounds, int64_t rating)
{
    if (rating < bounds->minimum) return (uint64_t)bounds->minimum - (uint64_t)rating;
    return rating > bounds->maximum ? (uint64_t)rating - (uint64_t)bounds->maximum : 0;
}

static void keep_if_far(struct moved_rating *farthest, struct moved_rating it)
{
    if (it.excess <= farthest[PLAYERS_SHOWN - 1].excess) return;
    size_t place = 0;
    while (place < PLAYERS_SHOWN - 1 && farthest[place].gamer != it.gamer)
        place++;
    if (it.excess <= farthest[place].excess) return;
    for (; place > 0 && farthest[place - 1].excess < it.excess; place--)
        farthest[place] = farthest[place - 1];
    farthest[place] = it;
}

static void add_ratings(const struct visit *visit, const struct board_ratings *ratings,
                        const struct board_bounds_event *allowing,
                        const struct board_bounds_event *refusing, struct bounds_effect *effect)
{
    for (uint32_t i = 0; i < ratings->values.count; i++) {
        int64_t rating = ratings->values.items[i];
        uint64_t excess = excess_of(refusing, rating);
        if (excess == 0 || excess_of(allowing, rating) > 0) continue;
        gamer_id gamer = ratings->gamers.items[i];
        if (!effect->is_affected[gamer] && state_is_erased(visit->state, gamer)) continue;
        effect->ratings++;
        effect->players += !effect->is_affected[gamer];
        effect->is_affected[gamer] = true;
        keep_if_far(effect->farthest, (struct moved_rating){gamer, rating, excess});
    }
}

/* Returns the board on which a player's first such rating falls, with no rows. */
static struct board find_season(const struct visit *visit, const struct player_history *history,
                                struct span key, int64_t rating)
{
    const struct boards *boards = &visit->progress->boards;
    for (uint32_t i = 0; i < history->events.all.count; i++) {
        if (!is_rating(&history->events.all.items[i].event)) continue;
        struct event event = player_history_event(history, &history->events.all.items[i]);
        struct rated rated = rated_in(&event, (struct origin){0});
        if (rated.submission.rating != rating || !renames_match(&boards->renames, rated.board, key))
            continue;
        struct board_rule rule = boards_rule(boards, key, rated.mode);
        return (struct board){.mode = rated.mode,
                              .season = season_of_day(rule.season, day_of(rated.time)),
                              .rule = rule};
    }
    return (struct board){0};
}

static const char *row_label(struct visit *visit, struct boards *boards, struct span key,
                             const struct board *season, gamer_id gamer)
{
    const struct board *board = boards_find(boards, key, season->mode, season->season);
    uint32_t row = board ? board_find(board, gamer) : NO_ITEM;
    return row == NO_ITEM ? "no row"
                          : rating_label(visit, key, season->mode, board_rating(board, row));
}

static void put_moved(struct visit *visit, const struct board_bounds_event *bounds,
                      struct moved_rating it)
{
    struct player_history history = history_of(visit, it.gamer);
    playlog_error error;
    history.bounds = bounds;
    if (player_history_fold(&history, &error) == PLAYLOG_OK) {
        struct board season = find_season(visit, &history, bounds->key, it.rating);
        row_begin(visit, "slim");
        row_text(visit);
        put_player(visit, it.gamer);
        put_detail(visit, plain(visit, "Sent %s \u00b7 %s \u00b7 %s",
                                rating_label(visit, bounds->key, season.mode, it.rating),
                                board_label(visit, bounds->key, season.mode),
                                season_label(visit, &season)));
        row_side(visit);
        put_markup(&visit->out, "<span>%s \u2192 <b>%s</b></span>",
                   row_label(visit, &visit->progress->boards, bounds->key, &season, it.gamer),
                   row_label(visit, &history.state.boards, bounds->key, &season, it.gamer));
        row_end(visit);
    } else {
        put_empty(visit, error.message);
    }
    player_history_free(&history);
}

/* Writes a card if any ratings would stop counting, or with `are_let_in` count again. */
static bool put_effect(struct visit *visit, const struct board_bounds_event *present,
                       const struct board_bounds_event *wanted, bool are_let_in)
{
    const struct title_index *index = visit->index;
    struct bounds_effect effect = {
        .is_affected = calloc(names_count(&visit->state->gamers) + 1, sizeof(bool))};
    visit->out.failed |= !effect.is_affected;
    for (uint32_t i = 0; effect.is_affected && i < index->boards.count; i++) {
        if (renames_match(&visit->progress->boards.renames, names_get(&index->board_keys, i + 1),
                          wanted->key))
            add_ratings(visit, &index->boards.items[i], are_let_in ? wanted : present,
                        are_let_in ? present : wanted, &effect);
    }
    free(effect.is_affected);
    if (effect.ratings == 0) return false;
    card_begin(visit, are_let_in ? "let-in" : "shut-out",
               are_let_in ? "Would come within the bounds" : "Would fall outside",
               plain(visit, "%s of %s", count_of(visit, effect.ratings, "rating"),
                     count_of(visit, effect.players, "player")));
    put_markup(
        &visit->out,
        "<p class='hint'>Those who lie farthest out, with their row now and afterwards.</p>");
    for (const struct moved_rating *it = effect.farthest; it->gamer != 0; it++)
        put_moved(visit, wanted, *it);
    card_end(visit);
    return true;
}

static const char *bound_text(struct visit *visit, int64_t bound)
{
    return bound == INT64_MIN || bound == INT64_MAX ? "" : plain_int(visit, bound);
}

static bool read_bound(const struct visit *visit, const char *name, int64_t none, int64_t *bound)
{
    *bound = query_number(visit, name, none);
    return !*query_text(visit, name) || *bound == query_number(visit, name, 0);
}

bool queried_bounds(const struct visit *visit, struct board_bounds_event *bounds)
{
    return read_bound(visit, "minimum", INT64_MIN, &bounds->minimum) &&
           read_bound(visit, "maximum", INT64_MAX, &bounds->maximum) &&
           bounds->minimum <= bounds->maximum;
}

static void put_preview(struct visit *visit, const struct board_event *rules,
                        const struct board_bounds_event *present)
{
    struct board_bounds_event wanted = *present;
    if (!queried_bounds(visit, &wanted)) {
        put_markup(&visit->out,
                   "<p class='notice bad' role='alert'>Each bound is a whole number or "
                   "empty, and the minimum is at most the maximum.</p>");
        return;
    }
    bool has_effect = put_effect(visit, present, &wanted, false);
    has_effect |= put_effect(visit, present, &wanted, true);
    if (!has_effect)
        put_markup(&visit->out, "<p class='notice'>No rating so far would be affected.</p>");
    if (!visit->may_act) return;
    const char *key = plain_span(visit, rules->key);
    const char *mode = plain_int(visit, rules->mode);
    put_markup(&visit->out, "<p><a class='button primary' href='%s'>Set these bounds</a></p>",
               LINK(visit, "/do/bounds", "key", key, "mode", mode, "minimum",
                    bound_text(visit, wanted.minimum), "maximum", bound_text(visit, wanted.maximum),
                    "back", LINK(visit, "/board", "key", key, "mode", mode)));
}

enum console_status serve_bounds(struct visit *visit)
{
    const struct board_event *rules = board_rules_of(visit, span_of(query_text(visit, "key")),
                                                     (int32_t)query_number(visit, "mode", 0));
    if (!rules) return STATUS_NOT_FOUND;
    struct board_bounds_event present = {
        .key = rules->key, .minimum = rules->minimum, .maximum = rules->maximum};
    bool is_preview = *query_text(visit, "preview");
    page_begin(visit, NAV_BOARDS, plain(visit, "Bounds of %s", board_label(visit, rules->key, 0)));
    put_markup(&visit->out,
               "<p class='lead'>A rating outside the bounds stops counting, in every mode and "
               "season, and the player\u2019s row falls back to their other ratings. Widening "
               "them brings it back.</p><section><form class='fields inline'>");
    put_title_field(visit);
    put_markup(
        &visit->out,
        "<input type='hidden' name='key' value='%.*s'><input type='hidden' name='mode' value='%d'>"
        "<label>Minimum<input name='minimum' value='%s' placeholder='None'></label>"
        "<label>Maximum<input name='maximum' value='%s' placeholder='None'></label>"
        "<button name='preview' value='1'>Preview</button></form>",
        SPAN_PRINT(rules->key), rules->mode,
        is_preview ? query_text(visit, "minimum") : bound_text(visit, rules->minimum),
        is_preview ? query_text(visit, "maximum") : bound_text(visit, rules->maximum));
    if (rules->decimals > 0 || rules->format == FORMAT_TIME)
        put_markup(&visit->out,
                   "<p class='hint'>Give them as the game sends ratings: 1000 is %s.</p>",
                   rating_label(visit, rules->key, rules->mode, 1000));
    card_end(visit);
    if (is_preview) put_preview(visit, rules, &present);
    return page_end(visit);
}
