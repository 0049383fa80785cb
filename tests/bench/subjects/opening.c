/* Starting a game. The files are in the system's cache, on both sides. */
#include "events/util/calendar.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/database.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

/* One opening is too short to time well, so a sample is the median of these. */
enum {
    OPENINGS = 15
};

static playlog_ticks read_calendar(void *today)
{
    return *(const playlog_ticks *)today;
}

/* Mostly ratings and presence, with awards spread out so that half are earned in the end. */
static struct action daily_action(const struct work *work, uint32_t index)
{
    static const enum action_kind kinds[] = {ACTION_RATING, ACTION_PRESENCE, ACTION_RATING,
                                             ACTION_RATING, ACTION_PRESENCE, ACTION_RATING,
                                             ACTION_STAT};
    uint32_t award_every = 2 * work->count / work->subjects + 1;
    if (index % award_every == 0) return work_action(work, ACTION_AWARD, index / award_every);
    return work_action(work, kinds[index % COUNT_OF(kinds)], index);
}

/* A real session each day, ending today, with no maintenance but what the library does unasked. */
static void play_daily(const struct work *work)
{
    title_write_board("best");
    title_write_catalog(work->subjects);
    struct database database = database_create();
    database_begin(&database);
    database_add_catalog(&database, work->subjects);

    playlog_ticks today = clock_now() - work->days * TICKS_PER_DAY;
    playlog_options options = game_options();
    options.clock = read_calendar;
    options.clock_user = &today;
    for (uint32_t day = 1, index = 0; day <= work->days; day++, today += TICKS_PER_DAY) {
        struct game game = game_open_with(&options);
        game_sign_in(&game, PLAYER);
        for (; index < (uint64_t)work->count * day / work->days; index++) {
            struct action action = daily_action(work, index);
            game_begin(&game, &action);
            playlog_update(game.client);
            database_perform(&database, &action);
        }
        MUST(playlog_close(game.client));
    }
    database_commit(&database);
    sqlite_close(&database);
}

struct opened {
    answer state;
    double ready_ns;  /* with the player's state read */
    double closed_ns; /* with the session durably recorded */
};

static struct opened open_game(const struct work *work)
{
    int64_t start_ns = clock_steady_ns();
    struct game game = game_open();
    game_sign_in(&game, PLAYER);
    struct opened opened = {.state = game_achievements(&game) + game_progress(&game, work)};
    opened.ready_ns = ns_since(start_ns);
    MUST(playlog_close(game.client));
    opened.closed_ns = ns_since(start_ns);
    return opened;
}

static struct opened open_database(const struct work *work)
{
    int64_t start_ns = clock_steady_ns();
    struct database database = sqlite_open();
    struct opened opened = {.state = database_achievements(&database) +
                                     database_progress(&database, work)};
    opened.ready_ns = ns_since(start_ns);
    struct action visit = work_action(work, ACTION_VISIT, 0);
    database_begin(&database);
    database_perform(&database, &visit);
    database_commit(&database);
    sqlite_close(&database);
    opened.closed_ns = ns_since(start_ns);
    return opened;
}

static void sample_openings(struct trial *trial, bool includes_close)
{
    play_daily(&trial->work);
    while (trial_wants_sample(trial)) {
        double ours_ns[OPENINGS];
        double peer_ns[OPENINGS];
        for (uint32_t i = 0; i < OPENINGS; i++) {
            struct opened ours = open_game(&trial->work);
            struct opened peer = open_database(&trial->work);
            must_agree("the player's state", ours.state, peer.state);
            ours_ns[i] = includes_close ? ours.closed_ns : ours.ready_ns;
            peer_ns[i] = includes_close ? peer.closed_ns : peer.ready_ns;
        }
        trial_record(trial, median(ours_ns, OPENINGS), median(peer_ns, OPENINGS));
    }
}

void measure_open_player(struct trial *trial)
{
    sample_openings(trial, false);
}

void measure_open_close(struct trial *trial)
{
    sample_openings(trial, true);
}

static void build_store(const struct work *work)
{
    game_create_store(work, work_rows(work));
}

static double time_open_and_close(const struct work *work)
{
    scratch_enter_shared("store", work, build_store);
    int64_t start_ns = clock_steady_ns();
    struct game game = game_open();
    playlog_page *page = game_read_board(&game, (playlog_query){0});
    MUST(playlog_close(game.client));
    double elapsed_ns = ns_since(start_ns);
    must_agree("the number of rows", page->total, work->gamers);
    playlog_free(page);
    return elapsed_ns;
}

void measure_open_close_growth(struct trial *trial)
{
    trial_sample_growth(trial, time_open_and_close);
}

/* An imported rating never replaces a row on a board that keeps the latest, so the first stays. */
void measure_re_rank(struct trial *trial)
{
    const struct work *work = &trial->work;
    game_create_store(work, work->count);
    struct database database = database_create();
    database_ingest(&database, work, 0, work->count, UINT32_MAX);
    for (bool keeps_best = false; trial_wants_sample(trial); keeps_best = !keeps_best) {
        title_write_board(keeps_best ? "best" : "latest");
        int64_t start_ns = clock_steady_ns();
        struct game game = game_open();
        answer top = game_page(&game, (playlog_query){0});
        double ours_ns = ns_since(start_ns);

        start_ns = clock_steady_ns();
        database_re_rank(&database, keeps_best);
        struct bookmark bookmark = database_seek(&database, 0);
        must_agree("the first page", top, database_page(&database, &bookmark));
        trial_record(trial, ours_ns, ns_since(start_ns));

        must_agree("the board", stored_boards(&game.client->session.stored, work),
                   database_boards(&database));
        MUST(playlog_close(game.client));
    }
    sqlite_close(&database);
}
