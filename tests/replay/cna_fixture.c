#include "tests/replay/cna_fixture.h"

#include "engine/client/client.h"
#include "io/json/column_json.h"
#include "io/json/number.h"

#include <stdlib.h>

static struct buffer description;

static char *swap_quotes(char *text, char from, char to)
{
    cr_assert(text);
    for (char *quote = strchr(text, from); quote; quote = strchr(quote, from))
        *quote = to;
    return text;
}

void write_json(const char *path, const char *json)
{
    char *text = swap_quotes(strdup(json), '\'', '"');
    write_text(path, text);
    free(text);
}

void expect_json_file(const char *path, const char *json)
{
    char *expected = swap_quotes(strdup(json), '\'', '"');
    char *actual = read_text(path);
    cr_expect_str_eq(actual, expected);
    free(actual);
    free(expected);
}

void declare_boards(const char *json)
{
    write_json("GamerServices/Leaderboards.json", json);
}

playlog_client *open_skiff(const char *directory)
{
    playlog_options options = PLAYLOG_OPTIONS("skiff");
    options.store_directory = directory;
    options.title_directory = ".";
    playlog_client *client = NULL;
    playlog_error error;
    cr_assert_eq(playlog_open(&options, &client, &error), PLAYLOG_OK, "%s", error.message);
    return client;
}

const playlog_cna_report *import_from(playlog_client *client, const char *directory)
{
    static playlog_cna_report *report;
    playlog_free(report);
    playlog_cna_options options = {.size = sizeof options, .directory = directory};
    cr_assert_eq(playlog_import_cna(client, &options, &report), PLAYLOG_OK, "%s",
                 playlog_last_error(client)->message);
    return report;
}

static void describe(struct span text, const char *after)
{
    put_bytes(&description, text.data, text.size);
    put_bytes(&description, after, strlen(after));
}

static char *finish_description(void)
{
    put_byte(&description, 0);
    cr_assert(!description.failed);
    buffer_rewind(&description, 0);
    return description.data;
}

const char *awards_of(playlog_client *client)
{
    const struct state *state = &client->session.stored;
    const struct awards *awards = &state->awards;
    for (uint32_t i = 0; i < awards->all.count; i++) {
        describe(names_get(&state->gamers, keyed_index_owner(&awards->keyed_index, i)), "/");
        describe(keyed_index_key(&awards->keyed_index, i), "@");
        put_int_token(&description, awards->all.items[i].earned);
        describe(span_of(awards->all.items[i].local_time ? "" : "Z"), " ");
    }
    return finish_description();
}

const char *rows_of(playlog_client *client, const char *board, int32_t mode)
{
    playlog_query query = {.size = sizeof query, .board = board, .mode = mode, .page_size = 100};
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(client, &query, &page));
    for (uint32_t i = 0; i < page->count; i++) {
        describe(span_of(page->entries[i]->gamertag), "=");
        put_int_token(&description, page->entries[i]->rating);
        put_byte(&description, ' ');
    }
    playlog_free(page);
    return finish_description();
}

const char *columns_of(playlog_client *client, const char *board, const char *gamertag)
{
    struct session *session = &client->session;
    const struct board *found = boards_find(&session->stored.boards, span_of(board), 0, 0);
    cr_assert(found);
    uint32_t row = board_find(found, session_gamer(session, span_of(gamertag)));
    cr_assert_neq(row, NO_ITEM);
    struct json_writer json = json_writer_of(&description, JSON_COMPACT);
    json_put_columns(&json, board_columns(found, row));
    return swap_quotes(finish_description(), '"', '\'');
}

void expect_counts(playlog_cna_counts counts, uint64_t added, uint64_t present, uint64_t kept)
{
    cr_expect_eq(counts.added, added);
    cr_expect_eq(counts.present, present);
    cr_expect_eq(counts.kept, kept);
}

void expect_problem(const playlog_cna_report *report, uint32_t index, playlog_cna_loss loss,
                    uint32_t entry, const char *cause)
{
    cr_assert_lt(index, report->problem_count, "no problem says: %s", cause);
    const playlog_cna_problem *problem = report->problems[index];
    assert_contains(problem->message, cause);
    assert_contains(problem->message, problem->file);
    cr_expect_eq(problem->loss, loss, "%s", problem->message);
    cr_expect_eq(problem->entry, entry, "%s", problem->message);
}
