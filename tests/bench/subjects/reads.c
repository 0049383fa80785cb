/* The public calls that read. */
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/database.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

#include <stdlib.h>

enum {
    CALLS_MIN = 4,
    CALLS_MAX = 1 << 16,
    SAMPLE_NS = 50 * 1000 * 1000,
    LISTED_GAMERS = 8,
};

struct readers {
    const struct work *work;
    struct game game;
    struct database database;
    uint32_t sample;
    playlog_page *page; /* where each side's paging has come to */
    struct bookmark bookmark;
};

/* Calls are numbered from 0 in each sample. */
typedef answer reading(struct readers *readers, uint32_t call);

struct run {
    uint32_t calls;
    double each_ns;
    answer answers[CALLS_MAX];
};

/* The calls double until they have taken long enough, so the clock is seldom read. */
static void time_run(struct readers *readers, reading *read, struct run *run)
{
    int64_t start_ns = clock_steady_ns();
    run->calls = 0;
    for (uint32_t end = CALLS_MIN; end <= CALLS_MAX; end *= 2) {
        for (; run->calls < end; run->calls++)
            run->answers[run->calls] = read(readers, run->calls);
        if (ns_since(start_ns) >= SAMPLE_NS) break;
    }
    run->each_ns = ns_since(start_ns) / run->calls;
}

/* Takes over the readers. The slower side makes fewer calls; all that both made are compared. */
static void contest(struct trial *trial, struct readers readers, reading *our_read,
                    reading *peer_read)
{
    struct run *ours = must_allocate(1, sizeof *ours);
    struct run *peer = must_allocate(1, sizeof *peer);
    /* SQLite is spared a lock for each read, as we take none. */
    database_begin(&readers.database);
    for (; trial_wants_sample(trial); readers.sample++) {
        time_run(&readers, our_read, ours);
        time_run(&readers, peer_read, peer);
        for (uint32_t call = 0; call < ours->calls && call < peer->calls; call++)
            must_agree("a read", ours->answers[call], peer->answers[call]);
        trial_record(trial, ours->each_ns, peer->each_ns);
    }
    database_commit(&readers.database);
    free(ours);
    free(peer);
    playlog_free(readers.page);
    MUST(playlog_close(readers.game.client));
    sqlite_close(&readers.database);
}

static uint32_t pick(const struct readers *readers, uint32_t call, uint32_t limit)
{
    return work_pick(readers->work, (uint64_t)readers->sample * CALLS_MAX + call, limit);
}

/* A player with a value for each stat, and every other achievement. */
static struct readers player_readers(const struct work *work)
{
    title_write_catalog(work->subjects);
    struct readers readers = {.work = work, .game = game_open(), .database = database_create()};
    game_sign_in(&readers.game, PLAYER);
    database_begin(&readers.database);
    database_add_catalog(&readers.database, work->subjects);
    for (uint32_t i = 0; i < work->subjects; i++) {
        struct action actions[] = {work_action(work, ACTION_STAT, i),
                                   work_action(work, ACTION_AWARD, i & ~1U)};
        for (size_t d = 0; d < COUNT_OF(actions); d++) {
            game_begin(&readers.game, &actions[d]);
            database_perform(&readers.database, &actions[d]);
        }
    }
    database_commit(&readers.database);
    MUST(playlog_flush(readers.game.client));
    return readers;
}

static void build_boards(const struct work *work)
{
    game_create_store(work, work_rows(work));
    struct database database = database_create();
    database_ingest(&database, work, 0, work_rows(work), UINT32_MAX);
    sqlite_close(&database);
}

static struct readers board_readers(const struct work *work)
{
    scratch_enter_shared("boards", work, build_boards);
    struct readers readers = {.work = work, .game = game_open(), .database = sqlite_open()};
    for (uint32_t gamer = 0; gamer < PLAYLOG_PLAYERS_MAX; gamer++)
        game_sign_in(&readers.game, gamer);
    MUST(playlog_flush(readers.game.client));
    return readers;
}

static answer our_stat(struct readers *readers, uint32_t call)
{
    return game_stat(&readers->game, pick(readers, call, readers->work->subjects));
}

static answer peer_stat(struct readers *readers, uint32_t call)
{
    return database_stat(&readers->database, pick(readers, call, readers->work->subjects));
}

void measure_stat_read(struct trial *trial)
{
    contest(trial, player_readers(&trial->work), our_stat, peer_stat);
}

static answer our_achievements(struct readers *readers, uint32_t call)
{
    (void)call;
    return game_achievements(&readers->game);
}

static answer peer_achievements(struct readers *readers, uint32_t call)
{
    (void)call;
    return database_achievements(&readers->database);
}

void measure_achievements(struct trial *trial)
{
    contest(trial, player_readers(&trial->work), our_achievements, peer_achievements);
}

static answer our_profile(struct readers *readers, uint32_t call)
{
    (void)call;
    return game_profile(&readers->game);
}

static answer peer_profile(struct readers *readers, uint32_t call)
{
    (void)call;
    return database_profile(&readers->database);
}

void measure_profile(struct trial *trial)
{
    contest(trial, player_readers(&trial->work), our_profile, peer_profile);
}

/* Each call checks another byte, as reading them all would outweigh the call. */
static answer picture_answer(const struct readers *readers, uint32_t call, struct span picture)
{
    return answer_add(picture.size,
                      (uint8_t)picture.data[pick(readers, call, (uint32_t)picture.size)]);
}

static answer our_picture(struct readers *readers, uint32_t call)
{
    playlog_picture *picture = NULL;
    MUST(playlog_get_picture(readers->game.client, subject_name(0).text, &picture));
    answer sample = picture_answer(readers, call, (struct span){picture->png, picture->size});
    playlog_free(picture);
    return sample;
}

static answer peer_picture(struct readers *readers, uint32_t call)
{
    struct buffer png = {0};
    MUST(file_read(TITLE "/" PICTURE, SIZE_MAX, &png, &failure));
    answer sample = picture_answer(readers, call, buffer_span(&png));
    buffer_free(&png);
    return sample;
}

void measure_picture(struct trial *trial)
{
    struct work *work = &trial->work;
    FILE *file = text_create(TITLE "/" PICTURE);
    text_print(file, "\x89PNG\r\n\x1a\n");
    for (uint32_t i = 0; i < work->bytes; i++)
        text_print(file, "%c", (int)work_pick(work, i, UINT8_MAX));
    text_close(file);
    work->subjects = 1;
    contest(trial, player_readers(work), our_picture, peer_picture);
}

static answer our_page(struct readers *readers, uint32_t call)
{
    uint32_t start = pick(readers, call, readers->work->gamers);
    return game_page(&readers->game, (playlog_query){.start = start});
}

static answer peer_page(struct readers *readers, uint32_t call)
{
    uint32_t start = pick(readers, call, readers->work->gamers);
    struct bookmark bookmark = database_seek(&readers->database, start);
    return database_page(&readers->database, &bookmark);
}

void measure_page(struct trial *trial)
{
    contest(trial, board_readers(&trial->work), our_page, peer_page);
}

static struct name pick_gamer(const struct readers *readers, uint32_t call)
{
    return gamer_name(pick(readers, call, readers->work->gamers));
}

static answer our_page_around(struct readers *readers, uint32_t call)
{
    return game_page(&readers->game, (playlog_query){.around = pick_gamer(readers, call).text});
}

static answer peer_page_around(struct readers *readers, uint32_t call)
{
    return database_page_around(&readers->database, pick_gamer(readers, call).text);
}

void measure_page_around(struct trial *trial)
{
    contest(trial, board_readers(&trial->work), our_page_around, peer_page_around);
}

static answer our_page_turn(struct readers *readers, uint32_t call)
{
    if (call > 0 && readers->page->can_page_down) {
        MUST(playlog_page_down(readers->game.client, &readers->page));
    } else {
        playlog_free(readers->page);
        readers->page = game_read_board(&readers->game, (playlog_query){0});
    }
    return page_answer(readers->page);
}

static answer peer_page_turn(struct readers *readers, uint32_t call)
{
    if (call == 0 || readers->bookmark.place == readers->work->gamers)
        readers->bookmark = database_seek(&readers->database, 0);
    return database_page(&readers->database, &readers->bookmark);
}

void measure_page_turn(struct trial *trial)
{
    contest(trial, board_readers(&trial->work), our_page_turn, peer_page_turn);
}

/* One from each part of the gamers, so that none is listed twice. */
static struct name listed_gamer(const struct readers *readers, uint32_t call, uint32_t index)
{
    uint32_t part = readers->work->gamers / LISTED_GAMERS;
    return gamer_name(index * part + pick(readers, call, part));
}

static answer our_list(struct readers *readers, uint32_t call)
{
    struct name names[LISTED_GAMERS];
    const char *gamertags[LISTED_GAMERS];
    for (uint32_t i = 0; i < LISTED_GAMERS; i++) {
        names[i] = listed_gamer(readers, call, i);
        gamertags[i] = names[i].text;
    }
    playlog_query query = {
        .scope = PLAYLOG_SCOPE_LIST, .gamertags = gamertags, .gamertag_count = LISTED_GAMERS};
    return game_page(&readers->game, query);
}

static answer peer_list(struct readers *readers, uint32_t call)
{
    answer sum = 0;
    for (uint32_t i = 0; i < LISTED_GAMERS; i++)
        sum += database_entry(&readers->database, listed_gamer(readers, call, i).text);
    return sum;
}

void measure_list(struct trial *trial)
{
    contest(trial, board_readers(&trial->work), our_list, peer_list);
}

static answer our_signed_in(struct readers *readers, uint32_t call)
{
    (void)call;
    return game_page(&readers->game, (playlog_query){.scope = PLAYLOG_SCOPE_SIGNED_IN});
}

static answer peer_signed_in(struct readers *readers, uint32_t call)
{
    (void)call;
    return database_signed_in(&readers->database);
}

void measure_signed_in(struct trial *trial)
{
    contest(trial, board_readers(&trial->work), our_signed_in, peer_signed_in);
}
