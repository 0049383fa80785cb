/* Reading a title's files, and reading and writing CNA's. */
#include "engine/cna/export.h"
#include "io/files/title.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

#include <playlog/cna.h>

#include <inttypes.h>

enum {
    CHECKS = 15
};

static double time_check(const struct work *work)
{
    title_write_catalog(work->subjects);
    double times_ns[CHECKS];
    for (uint32_t i = 0; i < CHECKS; i++) {
        struct title_files files;
        int64_t start_ns = clock_steady_ns();
        MUST(title_read(TITLE, &files, &failure));
        times_ns[i] = ns_since(start_ns);
        must_agree("the number of achievements", files.catalog.count, work->subjects);
        title_files_free(&files);
    }
    return median(times_ns, CHECKS);
}

void measure_check(struct trial *trial)
{
    trial_sample_growth(trial, time_check);
}

void cna_write_board(const struct work *work)
{
    FILE *file = text_create(CNA_FOLDER "/GamerServices/leaderboards/" BOARD_KEY "_0.json");
    text_print(file, "{\"entries\":[");
    for (uint32_t i = 0; i < work->gamers; i++) {
        struct score score = work_score(work, i);
        text_print(file, "%s{\"columns\":[],\"gamertag\":\"%s\",\"rating\":%" PRId64 "}",
                   i > 0 ? "," : "", gamer_name(score.gamer).text, score.rating);
    }
    text_print(file, "]}");
    text_close(file);
}

/* Into a new store. `board` gets the answer for what that then holds. */
static double import_folder(const struct work *work, answer *board)
{
    directory_remove_tree(STORE);
    title_write_board("best");
    struct game game = game_open();
    playlog_cna_options options = {.size = sizeof options, .directory = CNA_FOLDER};
    playlog_cna_report *report = NULL;
    int64_t start_ns = clock_steady_ns();
    MUST(playlog_import_cna(game.client, &options, &report));
    double elapsed_ns = ns_since(start_ns);
    must_agree("the ratings imported", report->ratings.added, work->gamers);
    *board = stored_boards(&game.client->session.stored, work);
    playlog_free(report);
    MUST(playlog_close(game.client));
    return elapsed_ns;
}

/* The work's board, made without CNA's files. */
static answer build_board(const struct work *work, struct state *state)
{
    scratch_enter_empty();
    game_create_store(work, work_rows(work));
    stored_rebuild(state);
    return stored_boards(state, work);
}

static double time_import(const struct work *work)
{
    struct state state = {0};
    answer expected = build_board(work, &state);
    state_free(&state);

    cna_write_board(work);
    answer imported = 0;
    double elapsed_ns = import_folder(work, &imported);
    must_agree("the imported board", imported, expected);
    return elapsed_ns;
}

void measure_import(struct trial *trial)
{
    trial_sample_growth(trial, time_import);
}

static double time_export(const struct work *work)
{
    struct state state = {0};
    answer expected = build_board(work, &state);
    struct cna_export_options options = {.directory = CNA_FOLDER, .roster_file = ""};
    struct cna_export_totals totals;
    int64_t start_ns = clock_steady_ns();
    MUST(cna_export(&state, &options, &totals, &failure));
    double elapsed_ns = ns_since(start_ns);
    state_free(&state);

    answer exported = 0;
    import_folder(work, &exported);
    must_agree("the exported board", exported, expected);
    return elapsed_ns;
}

void measure_export(struct trial *trial)
{
    trial_sample_growth(trial, time_export);
}
