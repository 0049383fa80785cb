#include "tests/history/store.h"

#include "engine/history/verify.h"
#include "engine/replay/steps.h"
#include "engine/session/decide.h"
#include "io/log/files/bundle.h"
#include "projections/boards/page.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static playlog_error error;

playlog_client *open_store(const char *store)
{
    playlog_options options = {
        .size = sizeof options, .store_directory = store, .title_directory = "."};
    playlog_client *client = NULL;
    cr_assert_eq(playlog_open(&options, &client, &error), PLAYLOG_OK, "%s", error.message);
    return client;
}

playlog_gamer sign_in(playlog_client *client, const char *gamertag)
{
    playlog_gamer gamer = 0;
    assert_ok(playlog_sign_in(client, PLAYLOG_ANY_PLAYER, gamertag, &gamer));
    return gamer;
}

void await_change_over(playlog_client *client)
{
    enum {
        TRIES_MAX = 30000
    };
    for (int tries = 0; state_needs_history(&client->session.stored); tries++) {
        cr_assert_lt(tries, TRIES_MAX, "the refold never ended");
        thread_pause(MILLISECOND_NS);
        playlog_update(client);
    }
}

void play_award(const char *store, const char *gamertag, const char *key)
{
    playlog_client *client = open_store(store);
    assert_ok(playlog_award(client, sign_in(client, gamertag), key));
    assert_ok(playlog_close(client));
}

void play_rating(const char *store, const char *gamertag, const char *board, int64_t rating)
{
    playlog_client *client = open_store(store);
    assert_ok(playlog_rate(client, sign_in(client, gamertag),
                           &(playlog_rating){.board = board, .rating = rating}));
    assert_ok(playlog_close(client));
}

void play_stat(const char *store, const char *gamertag, const char *name, int64_t added)
{
    playlog_client *client = open_store(store);
    assert_ok(
        playlog_report_stat(client, sign_in(client, gamertag), name, PLAYLOG_STAT_SUM, added));
    assert_ok(playlog_close(client));
}

void play_input(const char *store, struct input input)
{
    playlog_client *client = open_store(store);
    event_set_gamer(&input.event, session_gamer(&client->session, input.gamertag));
    assert_ok(client_submit(client, &input).result);
    assert_ok(playlog_flush(client));
    assert_ok(playlog_close(client));
}

void copy_store(const char *from, const char *to)
{
    struct path path;
    struct buffer file = {0};
    assert_ok(path_format(&path, &error, "%s/data.mdb", from));
    assert_ok(file_read(path.text, SIZE_MAX, &file, &error));
    assert_ok(path_format(&path, &error, "%s/data.mdb", to));
    write_file(path.text, buffer_span(&file));
    buffer_free(&file);
}

enum {
    LINES_MAX = 256,
    LINE_SIZE = 96
};

struct lines {
    char text[LINES_MAX][LINE_SIZE];
    size_t count;
};

static char *new_line(struct lines *lines)
{
    cr_assert_lt(lines->count, LINES_MAX);
    return lines->text[lines->count++];
}

static void list_awards_and_stats(const struct state *state, struct lines *lines)
{
    const struct keyed_index *awards = &state->awards.keyed_index;
    for (uint32_t i = 0; i < awards->entries.count; i++) {
        if (state->awards.all.items[i].is_revoked) continue;
        (void)snprintf(new_line(lines), LINE_SIZE, "award %s %s\n",
                       names_get(&state->gamers, keyed_index_owner(awards, i)).data,
                       keyed_index_key(awards, i).data);
    }
    const struct keyed_index *stats = &state->stats.keyed_index;
    for (uint32_t i = 0; i < stats->entries.count; i++)
        (void)snprintf(new_line(lines), LINE_SIZE, "stat %s %s %s\n",
                       names_get(&state->gamers, keyed_index_owner(stats, i)).data,
                       keyed_index_key(stats, i).data,
                       decimal_text(tally_number(state->stats.all.items[i])).text);
}

static void list_rows(struct state *state, struct lines *lines)
{
    for (uint32_t i = 0; i < state->boards.all.count; i++) {
        struct board *board = &state->boards.all.items[i];
        struct page page;
        cr_assert(page_select(board, &(struct page_request){.size = LINES_MAX}, &page));
        for (uint32_t place = 0; place < page.rows.count; place++) {
            uint32_t row = page.rows.items[place].row;
            (void)snprintf(new_line(lines), LINE_SIZE, "row %s %" PRIu32 " %s %" PRId64 "\n",
                           names_get(&state->boards.keys, board->key).data, place + 1,
                           names_get(&state->gamers, board_gamer(board, row)).data,
                           board_rating(board, row));
        }
        free(page.rows.items);
    }
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(a, b);
}

const char *visible_state(const char *store)
{
    static char texts[2][LINES_MAX * LINE_SIZE];
    static unsigned calls;
    struct history history = {.uses_snapshots = true};
    struct state state = {0};
    struct verification verification;
    assert_ok(log_open(store, LOG_EXISTING, &history.log, &error));
    cr_assert_eq(verify_log(history.log, NULL, &verification, &error), PLAYLOG_OK, "%s",
                 error.message);
    cr_assert(!verification.has_bad_snapshot);
    assert_ok(history_load(&history, LOG_END, &state, &error));

    struct lines lines = {0};
    list_awards_and_stats(&state, &lines);
    list_rows(&state, &lines);
    qsort(lines.text, lines.count, LINE_SIZE, compare_lines);
    char *text = texts[calls++ % 2];
    char *end = text;
    *end = '\0';
    for (size_t i = 0; i < lines.count; i++)
        end += sprintf(end, "%s", lines.text[i]);
    state_free(&state);
    log_close(history.log);
    return text;
}

void assert_replays(struct log *log, const char *session)
{
    struct session_summary summary;
    struct replay_report report;
    assert_ok(sessions_find(log, session, &summary, &error));
    playlog_result result =
        replay_session(&(struct history){.log = log}, &summary, LOG_END, decide, &report, &error);
    cr_assert_eq(result, PLAYLOG_OK, "%s", error.message);
    cr_assert_eq(report.difference.verdict, REPLAY_IDENTICAL, "expected %.*s, actual %.*s",
                 SPAN_PRINT(buffer_span(&report.difference.expected)),
                 SPAN_PRINT(buffer_span(&report.difference.actual)));
    cr_assert_gt(report.events, 0);
    replay_report_free(&report);
}

void rerun_bundle(const char *from, uint64_t *seed, const char *to)
{
    struct log *log = NULL;
    struct steps steps;
    struct buffer file = {0};
    assert_ok(bundle_open(from, &log, &error));
    assert_ok(steps_read(log, &steps, &error));
    bool *keep = calloc(steps.all.count, sizeof *keep);
    for (uint32_t i = 0; keep && i < steps.all.count; i++)
        keep[i] = !seed || random_below(seed, 4) > 0;
    cr_assert_eq(steps_rerun(&steps, keep, &file, &error), PLAYLOG_OK, "%s", error.message);
    write_file(to, buffer_span(&file));
    buffer_free(&file);
    free(keep);
    steps_free(&steps);
    log_close(log);
}
