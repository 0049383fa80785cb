/* A game that has come from Steam: many achievements, each in 12 languages and with a JPEG. */
#include "tests/support/shipped.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/sides/tool.h"
#include "tests/bench/subjects/subjects.h"

#define STEAM_FOLDER "steam"
#define SCHEMA STEAM_FOLDER "/schema.bin"

enum {
    ICON_SIDE = 256,
    OPENINGS = 15
};

static void write_and_free(const char *path, struct buffer *content)
{
    MUST(file_replace(path, buffer_span(content), UNSYNCED, &failure));
    buffer_free(content);
}

double shipped_import(const struct work *work)
{
    struct buffer file = {0};
    scratch_enter_empty();
    MUST(directory_create(STEAM_FOLDER, &failure));
    put_shipped_schema(&file, work->subjects);
    write_and_free(SCHEMA, &file);
    for (uint32_t i = 0; i < work->subjects; i++) {
        struct path path;
        MUST(path_format(&path, &failure, STEAM_FOLDER "/%u.jpg", i));
        put_jpeg(&file, ICON_SIDE, ICON_SIDE, work_pick(work, i, 1 << 24));
        write_and_free(path.text, &file);
    }
    double elapsed_ns = RUN_TOOL("import", "steam", (SCHEMA), "-o", TITLE, "--json").elapsed_ns;
    must_agree("the pictures imported", output_count("pictures"), work->subjects);
    must_agree("the languages imported", output_count("languages"), SHIPPED_LANGUAGES - 1);
    return elapsed_ns;
}

void measure_shipped_import(struct trial *trial)
{
    trial_sample_growth(trial, shipped_import);
}

static double time_check(const struct work *work)
{
    shipped_import(work);
    double elapsed_ns = RUN_TOOL("check", TITLE, "--json").elapsed_ns;
    must_agree("the pictures checked", output_count("pictures"), work->subjects);
    return elapsed_ns;
}

void measure_shipped_check(struct trial *trial)
{
    trial_sample_growth(trial, time_check);
}

/* The first opening records the catalog, and the median is that of the later ones. */
void measure_shipped_open(struct trial *trial)
{
    shipped_import(&trial->work);
    while (trial_wants_sample(trial)) {
        double times_ns[OPENINGS];
        for (uint32_t i = 0; i < OPENINGS; i++) {
            int64_t start_ns = clock_steady_ns();
            struct game game = game_open();
            times_ns[i] = ns_since(start_ns);
            must_agree("the achievements", game.client->session.catalog.entries.count,
                       trial->work.subjects);
            MUST(playlog_close(game.client));
        }
        trial_record(trial, median(times_ns, OPENINGS), 0);
    }
}
