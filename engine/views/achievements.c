/* A gamer's achievements and profile. */
#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "engine/views/block.h"
#include "engine/views/views.h"
#include "events/remote_names.h"

struct viewed_gamer {
    const struct viewer *viewer;
    gamer_id gamer;
    const struct seat *seat; /* It is NULL unless the gamer is signed in. */
    struct span name;
    uint32_t account; /* It is the seat's number for an account, and otherwise 0. */
};

static struct viewed_gamer subject_named(const struct viewer *viewer, struct span gamertag)
{
    const struct session *session = viewer->session;
    uint32_t seat = session ? session_find_seat(session, gamertag) : 0;
    return (struct viewed_gamer){
        .viewer = viewer,
        .gamer = names_find(&viewer->stored->gamers, gamertag),
        .seat = seat ? session_seat(session, seat) : NULL,
        .name = gamertag,
        .account = seat && seat_is_account(session_seat(session, seat)) ? seat : 0,
    };
}

double progress_towards(struct tally tally, int64_t threshold)
{
    if (tally_meets(tally, threshold)) return 1;
    if (!tally.is_set || tally.value <= 0 || threshold <= 0) return 0;
    double value = (double)tally.value;
    double share =
        tally.kind == PLAYLOG_STAT_MIN ? (double)threshold / value : value / (double)threshold;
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

/* The server's rows take precedence, since the store's copy of them may not be written yet. */
static void apply_server_rows(const struct viewed_gamer *subject, struct span key,
                              playlog_achievement *achievement)
{
    bool is_queued =
        outbox_find_award(&subject->viewer->stored->outbox, subject->gamer, key) != NULL;
    achievement->earned_online = achievement->earned && !is_queued;
    achievement->earned |= is_queued;
    struct event row;
    for (struct decoder rows =
             remote_rows(subject->viewer->session, subject->account, CALL_GET_ACHIEVEMENTS);
         decoder_next(&rows, &row);) {
        if (row.type != EVENT_achievement_row || row.achievement_row.earned == 0 ||
            !span_equal(row.achievement_row.key, key))
            continue;
        achievement->earned = achievement->earned_online = true;
        achievement->earned_ticks = row.achievement_row.earned;
    }
    if (achievement->earned) achievement->progress = 1;
}

static const playlog_achievement *put_achievement(struct block *block,
                                                  const struct viewed_gamer *subject,
                                                  const struct achievement_definition_event *it)
{
    const struct viewer *viewer = subject->viewer;
    playlog_achievement achievement = {
        .score = it->score,
        .display_before_earned = !it->hidden,
        .threshold = it->threshold,
    };
    achievement.key = block_text(block, it->key);
    achievement.name = block_text(block, it->name);
    achievement.description = block_text(block, it->description);
    achievement.how_to_earn = block_text(block, it->how_to_earn);
    achievement.picture = block_text(block, it->picture);
    achievement.stat = block_text(block, it->stat);

    struct attainment attainment = {0};
    if (block->base) attainment = view_attainment(viewer, subject->gamer, subject->seat, it);
    achievement.stat_value = attainment.tally.value;
    achievement.progress = attainment.progress;
    if (attainment.award) {
        achievement.earned = true;
        achievement.earned_ticks = attainment.award->earned;
        achievement.earned_in_local_time = attainment.award->local_time;
    }
    if (block->base && subject->account) apply_server_rows(subject, it->key, &achievement);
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
    const struct latest_answer *latest =
        remote_latest(subject->viewer->session, subject->account, CALL_GET_ACHIEVEMENTS);
    playlog_achievements *list = block_take(block, 1, sizeof *list);
    const playlog_achievement **items = block_take(block, latest->rows.count, sizeof(void *));
    uint32_t count = 0;
    struct decoder rows = decoder_of(buffer_span(&latest->rows.bytes));
    for (struct event row; decoder_next(&rows, &row) && row.type == EVENT_achievement_row;) {
        const struct achievement_row_event *it = &row.achievement_row;
        struct achievement_definition_event definition = {it->key,
                                                          it->score,
                                                          it->hidden,
                                                          it->picture,
                                                          it->name,
                                                          it->description,
                                                          .how_to_earn = it->how_to_earn};
        const playlog_achievement *item = put_achievement(block, subject, &definition);
        if (items) items[count++] = item;
    }
    if (list) *list = (playlog_achievements){count, items};
}

playlog_achievements *view_achievements(const struct viewer *viewer, struct span gamertag)
{
    struct viewed_gamer subject = subject_named(viewer, gamertag);
    bool is_servers =
        subject.account && !viewer->catalog->present &&
        remote_latest(viewer->session, subject.account, CALL_GET_ACHIEVEMENTS)->rows.count > 0;
    return block_build(is_servers ? build_servers_achievements : build_achievements, &subject);
}

static void build_profile(struct block *block, const void *context)
{
    const struct viewed_gamer *subject = context;
    const struct viewer *viewer = subject->viewer;
    playlog_profile *profile = block_take(block, 1, sizeof *profile);
    const char *region = block_text(block, viewer->region);
    const char *none = block_text(block, (struct span){0});
    const char *gamertag = block_text(block, shown_gamertag(subject->name));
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
    };
}

playlog_profile *view_profile(const struct viewer *viewer, struct span gamertag)
{
    struct viewed_gamer subject = subject_named(viewer, gamertag);
    return block_build(build_profile, &subject);
}
