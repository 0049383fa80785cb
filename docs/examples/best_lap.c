/*
 * Two drivers race three laps. Nothing in the game loop waits for the disk.
 *
 *   best_lap docs/examples/best_lap
 */
#include <playlog/playlog.h>
#include <stdio.h>

enum {
    DRIVERS = 2,
    LAPS = 3,
    FRAME_MS = 20,
    METRES_PER_FRAME = 1
};

struct driver {
    const char *gamertag;
    const char *car;
    int64_t lap_times_ms[LAPS]; /* In place of the driving. */
    playlog_gamer gamer;
    int lap;
    int64_t elapsed_ms;
};

static void check(playlog_client *client, playlog_result result)
{
    if (result != PLAYLOG_OK) printf("Failed: %s\n", playlog_last_error(client)->message);
}

static void on_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    (void)user;
    if (notice->kind == PLAYLOG_NOTICE_AWARDED)
        printf("%s unlocked %s\n", notice->gamertag, notice->key);
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM) printf("Problem: %s\n", notice->message);
}

static void on_lap_saved(playlog_client *client, const playlog_completion *completion, void *user)
{
    const struct driver *driver = user;
    check(client, completion->result);
    if (completion->changed)
        printf("%s set a personal best: %lld ms\n", driver->gamertag,
               (long long)completion->rating);
}

static void finish_lap(playlog_client *client, struct driver *driver)
{
    playlog_column car = {.name = "car", .type = PLAYLOG_COLUMN_STRING, .data = driver->car};
    playlog_rating lap = {
        .board = "best-lap", .rating = driver->elapsed_ms, .columns = &car, .column_count = 1};
    check(client, playlog_begin_rate(client, driver->gamer, &lap, on_lap_saved, driver, NULL));
    check(client, playlog_begin_award(client, driver->gamer, "first-lap", NULL, NULL, NULL));
    driver->lap++;
    driver->elapsed_ms = 0;
}

/* One frame. False once the driver has finished. */
static bool drive(playlog_client *client, struct driver *driver)
{
    if (driver->lap == LAPS) return false;
    check(client,
          playlog_report_stat(client, driver->gamer, "metres", PLAYLOG_STAT_SUM, METRES_PER_FRAME));
    driver->elapsed_ms += FRAME_MS;
    if (driver->elapsed_ms >= driver->lap_times_ms[driver->lap]) finish_lap(client, driver);
    return true;
}

static void show_board(playlog_client *client)
{
    playlog_query query = {.size = sizeof query, .board = "best-lap"};
    playlog_page *page = NULL;
    check(client, playlog_read_board(client, &query, &page));
    if (!page) return;
    puts(page->title);
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        const playlog_column *car = playlog_find_column(entry, "car", PLAYLOG_COLUMN_STRING);
        printf("%u. %s %s (%s)\n", (unsigned)entry->rank, entry->gamertag, entry->rating_text,
               car ? car->data : "unknown car");
    }
    playlog_free(page);
}

int main(int argc, char **argv)
{
    playlog_options options = PLAYLOG_OPTIONS("harbour-circuit");
    if (argc > 1) options.title_directory = argv[1];
    playlog_client *client = NULL;
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) {
        puts(error.message);
        return 1;
    }
    check(client, playlog_subscribe(client, on_notice, NULL));

    struct driver drivers[DRIVERS] = {
        {.gamertag = "Pell", .car = "Heron", .lap_times_ms = {86400, 84020, 85300}},
        {.gamertag = "Ivo", .car = "Tern", .lap_times_ms = {85000, 87760, 83120}},
    };
    for (int i = 0; i < DRIVERS; i++)
        check(client, playlog_sign_in(client, i, drivers[i].gamertag, &drivers[i].gamer));

    for (bool is_racing = true; is_racing;) {
        playlog_update(client);
        is_racing = false;
        for (int i = 0; i < DRIVERS; i++)
            is_racing |= drive(client, &drivers[i]);
    }

    /* A board shows the ratings that are saved, and the last lap's may still be on its way. */
    check(client, playlog_flush(client));
    show_board(client);
    return playlog_close(client) != PLAYLOG_OK;
}
