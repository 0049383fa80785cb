#include "tests/faults/support/steps.h"

#include "engine/client/client.h"

#include <inttypes.h>
#include <playlog/cna.h>

#define GAMERTAG "Pell"
#define BUNDLE "saves/report.playlog"

void steps_prepare(void)
{
    declare_sum_board();
    put_file("GamerServices/Achievements.json",
             span_of("[{\"key\": \"award0\", \"score\": 5, \"name\": \"First\"},"
                     " {\"key\": \"award1\", \"score\": 5}, {\"key\": \"award2\", \"score\": 5},"
                     " {\"key\": \"award3\", \"score\": 5}, {\"key\": \"old\", \"score\": 5},"
                     " {\"key\": \"laps\", \"score\": 5, \"stat\": \"laps\", \"threshold\": 2}]"));
    put_file("cna/profiles.json",
             span_of("{\"version\": 1, \"profiles\": [{\"gamertag\": \"Ash\"}]}"));
    put_file("cna/GamerServices/achievements/Ash.json",
             span_of("{\"achievements\": [{\"key\": \"old\", \"earnedTicks\": 9}]}"));
    put_file("cna/GamerServices/leaderboards/sum_0.json",
             span_of("{\"entries\": [{\"gamertag\": \"Ash\", \"rating\": 4}]}"));
}

static playlog_result noted(struct player *player, playlog_result result)
{
    player->error = *playlog_last_error(player->client);
    return result;
}

static playlog_result open_store(struct player *player)
{
    playlog_options options = game_options(STEPS_STORE);
    return playlog_open(&options, &player->client, &player->error);
}

static playlog_result subscribe(struct player *player)
{
    return noted(player, playlog_subscribe(player->client, count_notices, &player->notices));
}

static playlog_result sign_in(struct player *player)
{
    return noted(player, playlog_sign_in(player->client, 0, GAMERTAG, &player->gamer));
}

static playlog_result award(struct player *player)
{
    struct name key = numbered("award", player->awards);
    TRY(noted(player, playlog_award(player->client, player->gamer, key.text)));
    player->awards++;
    return PLAYLOG_OK;
}

/* Rates as a game does, so that the commit is made on the library's thread. */
static playlog_result rate_in_frames(struct player *player)
{
    playlog_client *client = player->client;
    playlog_column track = {.name = "track", .type = PLAYLOG_COLUMN_STRING, .data = "harbour"};
    playlog_rating rating = {.board = "sum", .rating = 1, .columns = &track, .column_count = 1};
    playlog_operation id = 0;
    TRY(noted(player, playlog_begin_rate(client, player->gamer, &rating, NULL, NULL, &id)));
    for (int frame = 0; frame < 5 && !playlog_is_complete(client, id); frame++) {
        playlog_update(client);
        pause_ms(1);
    }
    playlog_result result = noted(player, playlog_wait(client, id, NULL));
    if (result == PLAYLOG_OK)
        player->ratings++;
    else
        player->doubtful_ratings++;
    return result;
}

static playlog_result rate_bulky(struct player *player)
{
    return noted(player, game_rate_bulky(player->client, player->gamer, 900 << 10));
}

/* Makes enough events for a snapshot, and enough bytes for a segment. */
static playlog_result play_long(struct player *player)
{
    for (int32_t level = 0; level < 260; level++)
        TRY(noted(player, playlog_set_presence(player->client, player->gamer,
                                               PLAYLOG_PRESENCE_LEVEL, level)));
    return noted(player, game_rate_bulky(player->client, player->gamer, BATCH_BYTES));
}

static playlog_result report_lap(struct player *player)
{
    TRY(noted(player,
              playlog_report_stat(player->client, player->gamer, "laps", PLAYLOG_STAT_SUM, 1)));
    player->laps_reported++;
    return PLAYLOG_OK;
}

/* A flush reports an earlier failure once, and the next one must then work. */
static playlog_result flush(struct player *player)
{
    TRY(noted(player, playlog_flush(player->client)));
    player->laps_saved = player->laps_reported;
    return PLAYLOG_OK;
}

static playlog_result read_achievements(struct player *player)
{
    playlog_achievements *list = NULL;
    TRY(noted(player, playlog_get_achievements(player->client, player->gamer, &list)));
    for (uint32_t i = 0; i < player->awards; i++) {
        const playlog_achievement *it = playlog_find_achievement(list, numbered("award", i).text);
        require(it && it->earned, "award %" PRIu32 " is not shown", i);
    }
    playlog_free(list);
    return PLAYLOG_OK;
}

static playlog_result read_board(struct player *player)
{
    playlog_query query = {.size = sizeof query, .board = "sum", .around = GAMERTAG};
    playlog_page *page = NULL;
    TRY(noted(player, playlog_read_board(player->client, &query, &page)));
    require(page->total == 1U + player->has_imported, "the board has %" PRIu32 " rows",
            page->total);
    playlog_free(page);
    return PLAYLOG_OK;
}

static playlog_result import(struct player *player)
{
    playlog_cna_options options = {.size = sizeof options, .directory = "cna"};
    playlog_cna_report *report = NULL;
    TRY(noted(player, playlog_import_cna(player->client, &options, &report)));
    playlog_result result = PLAYLOG_OK;
    if (report->problem_count > 0)
        result = fail(&player->error, PLAYLOG_STORAGE, "%s", report->problems[0]->message);
    playlog_free(report);
    player->has_imported = result == PLAYLOG_OK;
    return result;
}

static playlog_result bundle(struct player *player)
{
    playlog_client *client = player->client;
    playlog_result result = noted(player, playlog_save_bundle(client, BUNDLE, player->gamer));
    player->has_bundle = result == PLAYLOG_OK;
    /* Events that neither the log nor a tape had room for are gone, and it rightly says so. */
    bool has_gap = client->session.failed_through > 0 && !client->live.tape.file.data;
    return has_gap && result == PLAYLOG_NOT_AVAILABLE ? PLAYLOG_OK : result;
}

static playlog_result close_store(struct player *player)
{
    playlog_result result = playlog_close(player->client);
    player->client = NULL;
    player->gamer = 0;
    error_format(&player->error, result, "closing has only a code");
    return result;
}

#define STEP(function) {#function, function},
#define START_SESSION STEP(open_store) STEP(subscribe) STEP(sign_in)

/* clang-format off */
const struct step brief_steps[] = {
    START_SESSION
    STEP(award) STEP(award) STEP(close_store)
    {0},
};

const struct step everyday_steps[] = {
    START_SESSION
    STEP(award) STEP(rate_in_frames) STEP(report_lap) STEP(flush) STEP(play_long)
    STEP(close_store)

    START_SESSION
    STEP(read_achievements) STEP(read_board) STEP(report_lap) STEP(award) STEP(flush)
    STEP(import) STEP(rate_in_frames) STEP(read_board) STEP(bundle) STEP(award)
    STEP(close_store)
    {0},
};

const struct step growing_steps[] = {
    START_SESSION
    STEP(award) STEP(rate_bulky) STEP(rate_bulky) STEP(rate_bulky) STEP(rate_bulky)
    STEP(rate_bulky) STEP(award) STEP(close_store)
    {0},
};
/* clang-format on */

void require_old_data(struct player *player, bool reads_log)
{
    if (player->gamer) require_call(player->client, read_achievements(player));
    if (!reads_log || player->awards == 0) return;
    struct inspection inspection;
    inspection_start(&inspection, STEPS_STORE, NULL);
    require_award(&inspection, GAMERTAG, numbered("award", player->awards - 1).text);
    inspection_end(&inspection);
}

static int64_t stored_laps(const struct state *state)
{
    gamer_id gamer = names_find(&state->gamers, span_of(GAMERTAG));
    uint32_t entry = keyed_index_find(&state->stats.keyed_index, gamer, span_of("laps"));
    return entry == NO_ITEM ? 0 : state->stats.all.items[entry].value.number.whole;
}

static void require_between(const char *what, int64_t stored, int64_t least, int64_t most)
{
    require(stored >= least && stored <= most,
            "%" PRId64 " %s are stored, not %" PRId64 " to %" PRId64, stored, what, least, most);
}

static void require_bundle(void)
{
    playlog_error error;
    playlog_options options = game_options(NULL);
    options.replay_file = BUNDLE;
    playlog_client *client = NULL;
    require_ok(playlog_open(&options, &client, &error));
    playlog_close(client); /* It differs, as none of the game's calls were made. */
}

void require_all_that_was_claimed(const struct player *player)
{
    /* A threshold whose award could not be recorded is looked at again at the next sign-in. */
    playlog_client *client = game_open(STEPS_STORE);
    game_sign_in(client, GAMERTAG);
    game_close(client);

    struct inspection inspection;
    inspection_start(&inspection, STEPS_STORE, NULL);
    for (uint32_t i = 0; i < player->awards; i++)
        require_award(&inspection, GAMERTAG, numbered("award", i).text);
    require_between("ratings", stored_sum(&inspection, GAMERTAG), player->ratings,
                    player->ratings + player->doubtful_ratings);
    require_between("laps", stored_laps(&inspection.state), player->laps_saved,
                    player->laps_reported);
    if (player->laps_saved >= 2) require_award(&inspection, GAMERTAG, "laps");
    if (player->has_imported) {
        require_award(&inspection, "Ash", "old");
        require_between("imported points", stored_sum(&inspection, "Ash"), 4, 4);
    }
    inspection_end(&inspection);
    if (player->has_bundle) require_bundle();
}
