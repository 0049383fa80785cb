/* A gamer's achievements and profile. */
#include "engine/session/naming.h"
#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "engine/views/block.h"
#include "engine/views/views.h"
#include "events/remote_names.h"

#include <stdlib.h>

struct viewed_gamer {
    const struct viewer *viewer;
    gamer_id gamer;
    const struct seat *seat; /* It is NULL unless the gamer is signed in. */
    struct span name;
    uint32_t account; /* It is the seat's number for an account, and otherwise 0. */
    ARRAY(struct served_achievement) served; /* the account's list on its server */
    struct names served_keys;                /* numbered as that is, from 1 */
};

static struct viewed_gamer subject_named(const struct viewer *viewer, struct span gamertag)
{
    const struct session *session = viewer->session;
    uint32_t seat = session ? session_find_seat(session, gamertag) : 0;
    return (struct viewed_gamer){
        .viewer = viewer,
        .gamer = state_find_gamer(viewer->stored, gamertag),
        .seat = seat ? session_seat(session, seat) : NULL,
        .name = gamertag,
        .account = seat && seat_is_account(session_seat(session, seat)) ? seat : 0,
    };
}

double progress_towards(struct tally tally, struct decimal threshold)
{
    if (tally_meets(tally, threshold)) return 1;
    double value = decimal_to_double(tally_number(tally));
    double goal = decimal_to_double(threshold);
    if (value <= 0 || goal <= 0) return 0;
    double share = tally.kind == PLAYLOG_STAT_MIN ? goal / value : value / goal;
    /* Huge numbers can round to a share of 1 while the threshold is still unmet. */
    const double nearly_done = 0.999999;
    return share < nearly_done ? share : nearly_done;
}

struct attainment view_attainment(const struct viewer *viewer, gamer_id gamer,
                                  const struct seat *seat,
                                  const struct achievement_definition_event *definition)
{
    struct attainment attainment = {0};
    if (definition->stat.size > 0) {
        attainment.tally = seat ? session_stat(viewer->session, seat, definition->stat)
                                : stats_get(&viewer->stored->stats, gamer, definition->stat);
        attainment.progress = progress_towards(attainment.tally, definition->threshold);
    }
    const struct award *award = awards_find(&viewer->stored->awards, gamer, definition->key);
    if (award && !award->is_revoked) {
        attainment.award = award;
        attainment.progress = 1;
    }
    return attainment;
}

struct rarity view_rarity(const struct viewer *viewer, struct span key)
{
    return (struct rarity){awards_count_holders(&viewer->stored->awards, key),
                           viewer->players ? viewer->players : state_count_players(viewer->stored)};
}

struct percent_text percent_text(double share)
{
    if (share > 0 && share < 0.001) return (struct percent_text){"<0.1"};
    int64_t tenths = (int64_t)(1000 * share + 0.5);
    if (share < 1 && tenths > 999) tenths = 999;
    bool is_whole = tenths % 10 == 0 || (tenths > 100 && tenths < 990);
    char text[RATING_TEXT_SIZE];
    rating_format(&(struct board_definition_event){.decimals = !is_whole},
                  is_whole ? (tenths + 5) / 10 : tenths, text);
    struct percent_text percent = {{0}};
    memcpy(percent.text, text, strlen(text));
    return percent;
}

struct served_cursor served_achievements(const struct session *session, uint32_t seat)
{
    return (struct served_cursor){.rows = remote_rows(session, seat, CALL_GET_ACHIEVEMENTS)};
}

static struct rarity next_rarity(struct served_cursor *cursor)
{
    if (cursor->holders.left == 0) return (struct rarity){0};
    uint32_t holders = (uint32_t)get_bounded(&cursor->holders, cursor->players);
    return (struct rarity){holders, cursor->players};
}

bool served_next(struct served_cursor *cursor, struct served_achievement *achievement)
{
    struct rule_row_event rule = {0};
    for (struct event row; decoder_next(&cursor->rows, &row);) {
        if (row.type == EVENT_rarity_row) {
            cursor->holders = reader_of(row.rarity_row.holders);
            cursor->players = row.rarity_row.players;
        } else if (row.type == EVENT_rule_row) {
            rule = row.rule_row;
        } else if (row.type == EVENT_achievement_row) {
            const struct achievement_row_event *it = &row.achievement_row;
            achievement->definition = (struct achievement_definition_event){
                it->key,         it->score,       it->hidden, it->picture,   it->name,
                it->description, it->how_to_earn, rule.stat,  rule.threshold};
            achievement->earned = it->earned;
            achievement->rarity = next_rarity(cursor);
            return true;
        }
    }
    return false;
}

/* Returns false if memory ran out. */
static bool list_served(struct viewed_gamer *subject)
{
    struct served_cursor cursor = served_achievements(subject->viewer->session, subject->account);
    for (struct served_achievement it; served_next(&cursor, &it);) {
        if (!array_reserve(&subject->served, 1) ||
            !names_add(&subject->served_keys, it.definition.key))
            return false;
        array_push(&subject->served, it);
    }
    return true;
}

static void set_rarity(playlog_achievement *achievement, struct rarity rarity)
{
    achievement->has_rarity = rarity.players > 0;
    achievement->rarity = rarity.players > 0 ? (double)rarity.holders / rarity.players : 0;
}

/* The server's rows take precedence, since the store's copy of them may not be written yet. */
static void apply_server_rows(const struct viewed_gamer *subject, struct span key,
                              playlog_achievement *achievement)
{
    bool is_queued = state_find_queued_award(subject->viewer->stored, subject->gamer, key) != NULL;
    achievement->earned_online = achievement->earned && !is_queued;
    achievement->earned |= is_queued;
    uint32_t number =
        renames_find(&subject->viewer->stored->awards.renames, &subject->served_keys, key);
    const struct served_achievement *served = number ? &subject->served.items[number - 1] : NULL;
    if (served) set_rarity(achievement, served->rarity);
    if (served && served->earned != 0) {
        achievement->earned = achievement->earned_online = true;
        achievement->earned_ticks = served->earned;
    }
    if (achievement->earned) achievement->progress = 1;
}

static int64_t rounded_up(struct decimal number)
{
    return number.whole + (number.billionths > 0 && number.whole < INT64_MAX);
}

static const playlog_achievement *put_achievement(struct block *block,
                                                  const struct viewed_gamer *subject,
                                                  const struct achievement_definition_event *it)
{
    const struct viewer *viewer = subject->viewer;
    playlog_achievement achievement = {
        .score = it->score,
        .display_before_earned = !it->hidden,
        .threshold = rounded_up(it->threshold),
        .real_threshold = decimal_to_double(it->threshold),
    };
    achievement.key = block_text(block, it->key);
    achievement.name = block_text(block, it->name);
    achievement.description = block_text(block, it->description);
    achievement.how_to_earn = block_text(block, it->how_to_earn);
    achievement.picture = block_text(block, it->picture);
    achievement.stat = block_text(block, it->stat);

    struct attainment attainment = {0};
    if (block->base) attainment = view_attainment(viewer, subject->gamer, subject->seat, it);
    struct decimal stat_value = tally_number(attainment.tally);
    achievement.stat_value = stat_value.whole;
    achievement.real_stat_value = decimal_to_double(stat_value);
    achievement.progress = attainment.progress;
    if (attainment.award) {
        achievement.earned = true;
        achievement.earned_ticks = attainment.award->earned;
        achievement.earned_in_local_time = attainment.award->local_time;
    }
    if (block->base && subject->account)
        apply_server_rows(subject, it->key, &achievement);
    else if (block->base)
        set_rarity(&achievement, view_rarity(viewer, it->key));
    return block_copy(block, &achievement, sizeof achievement);
}

static void build_achievements(struct block *block, const void *context)
{
    const struct viewed_gamer *subject = context;
    const struct catalog *catalog = subject->viewer->catalog;
    const struct awards *awards = &subject->viewer->stored->awards;
    uint32_t count = catalog->present ? catalog->entries.count
                                      : awards_total(awards, catalog, subject->gamer).count;
    playlog_achievements *list = block_take(block, 1, sizeof *list);
    const playlog_achievement **items = block_take(block, count, sizeof(void *));

    /* The list is filled backwards, as a gamer's awards are chained from the latest. */
    uint32_t award = awards_latest(awards, subject->gamer);
    for (uint32_t i = count; i-- > 0;) {
        struct achievement_definition_event definition = {0};
        if (catalog->present) {
            definition =
                catalog_translate(catalog, &catalog->entries.items[i], subject->viewer->language);
        } else {
            while (awards->all.items[award].is_revoked)
                award = awards->all.items[award].earlier;
            definition.key = keyed_index_key(&awards->keyed_index, award);
            award = awards->all.items[award].earlier;
        }
        const playlog_achievement *item = put_achievement(block, subject, &definition);
        if (items) items[i] = item;
    }
    if (list) *list = (playlog_achievements){count, items};
}

/* A title that ships no catalog of its own gets the server's. */
static void build_servers_achievements(struct block *block, const void *context)
{
    const struct viewed_gamer *subject = context;
    uint32_t count = subject->served.count;
    playlog_achievements *list = block_take(block, 1, sizeof *list);
    const playlog_achievement **items = block_take(block, count, sizeof(void *));
    for (uint32_t i = 0; i < count; i++) {
        const playlog_achievement *item =
            put_achievement(block, subject, &subject->served.items[i].definition);
        if (items) items[i] = item;
    }
    if (list) *list = (playlog_achievements){count, items};
}

playlog_achievements *view_achievements(const struct viewer *viewer, struct span gamertag)
{
    struct viewed_gamer subject = subject_named(viewer, gamertag);
    playlog_achievements *list = NULL;
    if (!subject.account || list_served(&subject)) {
        bool is_servers = !viewer->catalog->present && subject.served.count > 0;
        list = block_build(is_servers ? build_servers_achievements : build_achievements, &subject);
    }
    free(subject.served.items);
    names_free(&subject.served_keys);
    return list;
}

static void build_profile(struct block *block, const void *context)
{
    const struct viewed_gamer *subject = context;
    const struct viewer *viewer = subject->viewer;
    playlog_profile *profile = block_take(block, 1, sizeof *profile);
    const char *region = block_text(block, viewer->region);
    const char *none = block_text(block, (struct span){0});
    const char *gamertag = block_text(block, shown_gamertag(subject->name));
    const struct display_name *name =
        viewer->session ? session_profile_name(viewer->session, subject->name)
                        : display_names_find(&viewer->stored->display_names, subject->gamer);
    const char *display_name = name->text[0] ? block_text(block, span_of(name->text)) : gamertag;
    if (!profile) return;

    struct award_totals totals =
        awards_total(&viewer->stored->awards, viewer->catalog, subject->gamer);
    *profile = (playlog_profile){
        .gamer_score = totals.score,
        .total_achievements = totals.count,
        .titles_played =
            awards_total(&viewer->stored->awards, &(struct catalog){0}, subject->gamer).count > 0,
        .zone = PLAYLOG_ZONE_UNKNOWN,
        .motto = none,
        .region = region,
        .gamertag = gamertag,
        .picture = none,
        .display_name = display_name,
    };
}

playlog_profile *view_profile(const struct viewer *viewer, struct span gamertag)
{
    struct viewed_gamer subject = subject_named(viewer, gamertag);
    return block_build(build_profile, &subject);
}
