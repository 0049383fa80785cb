/* What one gamer has: the commands achievements, stats and profile. */
#include "replay/commands.h"
#include "replay/output/table.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static void put_achievement(struct json_writer *json, const playlog_achievement *it)
{
    json_begin_object(json);
    json_put_text(json_key(json, "key"), it->key);
    json_put_bool(json_key(json, "earned"), it->earned);
    json_put_int(json_key(json, "earnedTicks"), it->earned_ticks);
    json_put_bool(json_key(json, "localTime"), it->earned_in_local_time);
    json_put_text(json_key(json, "name"), it->name);
    json_put_text(json_key(json, "description"), it->description);
    json_put_text(json_key(json, "howToEarn"), it->how_to_earn);
    json_put_uint(json_key(json, "score"), it->score);
    json_put_bool(json_key(json, "hidden"), !it->display_before_earned);
    json_put_double(json_key(json, "progress"), it->progress);
    if (it->stat[0] != '\0') {
        json_put_text(json_key(json, "stat"), it->stat);
        json_put_int(json_key(json, "statValue"), it->stat_value);
        json_put_int(json_key(json, "threshold"), it->threshold);
    }
    json_end_object(json);
}

static void put_achievements(const playlog_achievements *list)
{
    struct json_writer *json = begin_document();
    json_begin_array(json);
    for (uint32_t i = 0; i < list->count; i++)
        put_achievement(json, list->items[i]);
    json_end_array(json);
    end_document();
}

static void add_achievement(struct table *table, const playlog_achievement *it, bool has_scores)
{
    table_add(table, it->earned ? GOOD : PLAIN, "%s", it->key);
    table_add(table, PLAIN, "%s", it->name);
    if (has_scores)
        table_add(table, PLAIN, "%" PRIu32, it->score);
    else
        table_skip(table);

    if (it->earned)
        table_add(table, PLAIN, "%s", earned_text(it->earned_ticks, it->earned_in_local_time).text);
    else
        table_add(table, FAINT, "%s", it->display_before_earned ? "no" : "no, hidden");

    if (it->stat[0] != '\0')
        table_add(table, PLAIN, "%s %" PRId64 " / %" PRId64, it->stat, it->stat_value,
                  it->threshold);
    else
        table_skip(table);
}

static void print_achievements(const struct state *state, struct gamer gamer,
                               const playlog_achievements *list)
{
    static const struct table_column columns[] = {
        {"KEY", ALIGN_LEFT},    {"NAME", ALIGN_LEFT},     {"SCORE", ALIGN_RIGHT},
        {"EARNED", ALIGN_LEFT}, {"PROGRESS", ALIGN_LEFT},
    };
    struct award_totals totals = awards_total(&state->awards, &state->catalog, gamer.id);
    print(BOLD, "%s", gamer.name);
    print_line(PLAIN, " has earned %" PRIu32 " / %" PRIu32 " achievements", totals.count,
               list->count);

    struct table table = TABLE_OF(columns);
    for (uint32_t i = 0; i < list->count; i++)
        add_achievement(&table, list->items[i], state->catalog.present);
    table_print(&table);
}

static playlog_result show_achievements(const struct invocation *call, struct store *store,
                                        playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct viewer viewer = store_viewer(store);
    playlog_achievements *list = view_achievements(&viewer, span_of(gamer.name));
    if (!list) return fail_no_memory(error);
    if (call->options.json)
        put_achievements(list);
    else
        print_achievements(&store->state, gamer, list);
    playlog_free(list);
    return PLAYLOG_OK;
}

playlog_result command_achievements(const struct invocation *call, playlog_error *error)
{
    return read_state(call, show_achievements, error);
}

static bool is_stat_of(const struct stats *stats, uint32_t entry, struct gamer gamer)
{
    return keyed_index_owner(&stats->keyed_index, entry) == gamer.id &&
           stats->all.items[entry].is_set;
}

static void put_stats(const struct stats *stats, struct gamer gamer)
{
    struct json_writer *json = begin_document();
    json_begin_array(json);
    for (uint32_t i = 0; i < stats->all.count; i++) {
        if (!is_stat_of(stats, i, gamer)) continue;
        json_begin_object(json);
        json_put_string(json_key(json, "name"), keyed_index_key(&stats->keyed_index, i));
        json_put_text(json_key(json, "kind"), stat_kind_words.words[stats->all.items[i].kind]);
        json_put_int(json_key(json, "value"), stats->all.items[i].value);
        json_end_object(json);
    }
    json_end_array(json);
    end_document();
}

static void print_stats(const struct stats *stats, struct gamer gamer)
{
    static const struct table_column columns[] = {
        {"STAT", ALIGN_LEFT}, {"KIND", ALIGN_LEFT}, {"VALUE", ALIGN_RIGHT}};
    struct table table = TABLE_OF(columns);
    for (uint32_t i = 0; i < stats->all.count; i++) {
        if (!is_stat_of(stats, i, gamer)) continue;
        table_add(&table, PLAIN, "%s", keyed_index_key(&stats->keyed_index, i).data);
        table_add(&table, PLAIN, "%s", stat_kind_words.words[stats->all.items[i].kind]);
        table_add(&table, PLAIN, "%" PRId64, stats->all.items[i].value);
    }
    if (table.cells.count == 0) print_line(PLAIN, "%s has no stats", gamer.name);
    table_print(&table);
}

static playlog_result show_stats(const struct invocation *call, struct store *store,
                                 playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    if (call->options.json)
        put_stats(&store->state.stats, gamer);
    else
        print_stats(&store->state.stats, gamer);
    return PLAYLOG_OK;
}

playlog_result command_stats(const struct invocation *call, playlog_error *error)
{
    return read_state(call, show_stats, error);
}

static void put_profile(struct gamer gamer, const playlog_profile *profile)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_text(json_key(json, "gamertag"), gamer.name);
    json_put_uint(json_key(json, "gamerScore"), profile->gamer_score);
    json_put_uint(json_key(json, "totalAchievements"), profile->total_achievements);
    json_put_uint(json_key(json, "titlesPlayed"), profile->titles_played);
    json_end_object(json);
    end_document();
}

static void print_profile(const struct catalog *catalog, struct gamer gamer,
                          const playlog_profile *profile)
{
    struct award_totals possible = {.count = catalog->present ? catalog->entries.count
                                                              : profile->total_achievements};
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        possible.score += catalog->entries.items[i].definition.score;

    print_line(BOLD, "%s", gamer.name);
    print_fact("Gamer score", "%" PRIu32 " / %" PRIu32, profile->gamer_score, possible.score);
    print_fact("Achievements", "%" PRIu32 " / %" PRIu32, profile->total_achievements,
               possible.count);
}

static playlog_result show_profile(const struct invocation *call, struct store *store,
                                   playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct viewer viewer = store_viewer(store);
    playlog_profile *profile = view_profile(&viewer, span_of(gamer.name));
    if (!profile) return fail_no_memory(error);
    if (call->options.json)
        put_profile(gamer, profile);
    else
        print_profile(viewer.catalog, gamer, profile);
    playlog_free(profile);
    return PLAYLOG_OK;
}

playlog_result command_profile(const struct invocation *call, playlog_error *error)
{
    return read_state(call, show_profile, error);
}
