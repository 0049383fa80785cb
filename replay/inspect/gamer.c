/* What one gamer has: the commands achievements, stats and profile. */
#include "replay/commands.h"
#include "replay/output/table.h"

#include <inttypes.h>

/* An achievement's rule, in numbers that are exact, as those of the API are not. */
struct rule_numbers {
    struct decimal stat_value;
    struct decimal threshold;
};

static struct rule_numbers numbers_of(const struct viewer *viewer, gamer_id gamer,
                                      const playlog_achievement *it)
{
    const struct catalog_entry *entry = catalog_find(viewer->catalog, span_of(it->key));
    if (!entry) return (struct rule_numbers){0};
    struct tally stat = stats_get(&viewer->stored->stats, gamer, entry->definition.stat);
    return (struct rule_numbers){tally_number(stat), entry->definition.threshold};
}

static void emit_achievement(const playlog_achievement *it, struct rule_numbers rule)
{
    begin_object(NULL);
    emit(text, "key", it->key);
    emit(bool, "earned", it->earned);
    emit(int, "earnedTicks", it->earned_ticks);
    emit(bool, "localTime", it->earned_in_local_time);
    emit(text, "name", it->name);
    emit(text, "description", it->description);
    emit(text, "howToEarn", it->how_to_earn);
    emit(uint, "score", it->score);
    emit(bool, "hidden", !it->display_before_earned);
    emit(double, "progress", it->progress);
    if (it->has_rarity) emit(double, "rarity", it->rarity);
    if (it->stat[0] != '\0') {
        emit(text, "stat", it->stat);
        emit(decimal, "statValue", rule.stat_value);
        emit(decimal, "threshold", rule.threshold);
    }
    end_object();
}

static void add_achievement(struct output_table *table, const playlog_achievement *it,
                            struct rule_numbers rule, bool has_scores, bool shows_rarity)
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

    if (shows_rarity)
        table_add(table, PLAIN, "%s%%", percent_text(it->rarity).text);
    else
        table_skip(table);

    if (it->stat[0] != '\0')
        table_add(table, PLAIN, "%s %s / %s", it->stat, decimal_text(rule.stat_value).text,
                  decimal_text(rule.threshold).text);
    else
        table_skip(table);
}

static void show_list(const struct viewer *viewer, struct gamer gamer,
                      const playlog_achievements *list)
{
    const struct state *state = viewer->stored;
    static const struct table_column columns[] = {
        {"KEY", ALIGN_LEFT},    {"NAME", ALIGN_LEFT},     {"SCORE", ALIGN_RIGHT},
        {"EARNED", ALIGN_LEFT}, {"PLAYERS", ALIGN_RIGHT}, {"PROGRESS", ALIGN_LEFT},
    };
    struct award_totals totals = awards_total(&state->awards, &state->catalog, gamer.id);
    print(BOLD, "%s", gamer.name);
    print_line(PLAIN, " has earned %" PRIu32 " / %" PRIu32 " achievements", totals.count,
               list->count);

    struct output_table table = TABLE_OF(columns);
    begin_array(NULL);
    for (uint32_t i = 0; i < list->count; i++) {
        struct rule_numbers rule = numbers_of(viewer, gamer.id, list->items[i]);
        add_achievement(&table, list->items[i], rule, state->catalog.present, viewer->players > 1);
        emit_achievement(list->items[i], rule);
    }
    end_array();
    table_print(&table);
}

playlog_result command_achievements(const struct invocation *call, struct store *store,
                                    playlog_error *error)
{
    struct gamer gamer;
    struct viewer viewer = store_viewer(store);
    /* The search for the gamer adds those who came after the state's position. */
    viewer.players = state_count_players(&store->state);
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    playlog_achievements *list = view_achievements(&viewer, span_of(gamer.name));
    if (!list) return fail_no_memory(error);
    show_list(&viewer, gamer, list);
    playlog_free(list);
    return PLAYLOG_OK;
}

playlog_result command_stats(const struct invocation *call, struct store *store,
                             playlog_error *error)
{
    static const struct table_column columns[] = {
        {"STAT", ALIGN_LEFT}, {"KIND", ALIGN_LEFT}, {"VALUE", ALIGN_RIGHT}};
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    const struct stats *stats = &store->state.stats;
    struct output_table table = TABLE_OF(columns);
    begin_array(NULL);
    for (uint32_t i = 0; i < stats->all.count; i++) {
        struct tally stat = stats->all.items[i];
        if (keyed_index_owner(&stats->keyed_index, i) != gamer.id || !stat.is_set) continue;
        struct span name = keyed_index_key(&stats->keyed_index, i);
        table_add(&table, PLAIN, "%s", name.data);
        table_add(&table, PLAIN, "%s", stat_kind_words.words[stat.kind]);
        table_add(&table, PLAIN, "%s", decimal_text(tally_number(stat)).text);
        begin_object(NULL);
        emit(string, "name", name);
        emit(text, "kind", stat_kind_words.words[stat.kind]);
        emit(decimal, "value", tally_number(stat));
        if (stat.kind == PLAYLOG_STAT_AVERAGE) emit(decimal, "weight", stat.value.weight);
        end_object();
    }
    end_array();
    if (table.cells.count == 0) print_line(PLAIN, "%s has no stats", gamer.name);
    table_print(&table);
    return PLAYLOG_OK;
}

playlog_result command_profile(const struct invocation *call, struct store *store,
                               playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct viewer viewer = store_viewer(store);
    playlog_profile *profile = view_profile(&viewer, span_of(gamer.name));
    if (!profile) return fail_no_memory(error);

    const struct catalog *catalog = viewer.catalog;
    uint32_t earned = profile->total_achievements;
    struct award_totals possible = {.count = catalog->present ? catalog->entries.count : earned};
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        possible.score += catalog->entries.items[i].definition.score;

    print_line(BOLD, "%s", gamer.name);
    if (strcmp(profile->display_name, profile->gamertag) != 0)
        print_fact("Display name", "%s", profile->display_name);
    print_fact("Gamer score", "%" PRIu32 " / %" PRIu32, profile->gamer_score, possible.score);
    print_fact("Achievements", "%" PRIu32 " / %" PRIu32, earned, possible.count);
    begin_object(NULL);
    emit(text, "gamertag", gamer.name);
    emit(text, "displayName", profile->display_name);
    emit(uint, "gamerScore", profile->gamer_score);
    emit(uint, "totalAchievements", earned);
    emit(uint, "titlesPlayed", profile->titles_played);
    end_object();
    playlog_free(profile);
    return PLAYLOG_OK;
}
