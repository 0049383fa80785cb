/* The playlog tool, run as a user runs it, with its output going to a file. */
#include "tests/bench/sides/tool.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

#include <inttypes.h>
#include <stdlib.h>

#define SCRIPT "script.jsonl"
#define BUNDLE "session.bundle"

enum {
    AWARDS = 100
};

static uint64_t lines_with(const char *path, const char *text)
{
    FILE *file = fopen(path, "r");
    if (!file) die("cannot read %s", path);
    uint64_t count = 0;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) >= 0;) {
        if (strstr(line, text)) count++;
    }
    free(line);
    (void)fclose(file);
    return count;
}

static uint64_t stored_events(void)
{
    RUN_TOOL("state", "--store", STORE, "--json");
    return output_count("position");
}

/* The state that it builds is as large at any length, so memory that grows is the tool's own. */
static void write_line(FILE *file, const struct work *work, uint32_t line)
{
    uint32_t award_every = work->count / AWARDS + 1;
    uint32_t value = work_pick(work, line, INT32_MAX);
    text_print(file, "{\"gamertag\":\"%s\",", gamer_name(line % PLAYLOG_PLAYERS_MAX).text);
    if (line < PLAYLOG_PLAYERS_MAX)
        text_print(file, "\"op\":\"signIn\"}\n");
    else if (line % award_every == 0)
        text_print(file, "\"op\":\"award\",\"key\":\"%s\"}\n", subject_name(line).text);
    else if (value % 4 == 0)
        text_print(file, "\"op\":\"presence\",\"mode\":\"Level\",\"value\":%" PRIu32 "}\n", value);
    else
        text_print(file, "\"op\":\"rate\",\"board\":\"" BOARD_KEY "\",\"rating\":%" PRIu32 "}\n",
                   value);
}

static void write_script(const struct work *work)
{
    FILE *file = text_create(SCRIPT);
    for (uint32_t line = 0; line < work->count; line++)
        write_line(file, work, line);
    text_close(file);
}

static struct usage use_run(const struct work *work)
{
    directory_remove_tree(STORE);
    struct usage usage = RUN_TOOL("run", SCRIPT, "--store", STORE);
    must_agree("the lines acknowledged", lines_with(OUTPUT, "\"ok\":true"), work->count);
    return usage;
}

static void build_played_store(const struct work *work)
{
    write_script(work);
    use_run(work);
}

static struct usage use_import(const struct work *work)
{
    directory_remove_tree(STORE);
    struct usage usage = RUN_TOOL("import", "cna", CNA_FOLDER, "--store", STORE);
    RUN_TOOL("board", BOARD_KEY, "--store", STORE, "--json");
    must_agree("the rows imported", output_count("total"), work->gamers);
    return usage;
}

static struct usage use_log(const struct work *work)
{
    (void)work;
    uint64_t events = stored_events();
    struct usage usage = RUN_TOOL("log", "--store", STORE, "--json");
    must_agree("the events listed", lines_with(OUTPUT, "\"position\""), events);
    return usage;
}

static struct usage use_audit(const struct work *work)
{
    (void)work;
    struct usage usage = RUN_TOOL("audit", "--store", STORE, "--json");
    must_agree("the awards listed", output_count("awards"), lines_with(SCRIPT, "\"award\""));
    return usage;
}

static struct usage use_bundle(const struct work *work)
{
    (void)work;
    uint64_t events = stored_events();
    file_remove(BUNDLE);
    struct usage usage = RUN_TOOL("bundle", "--store", STORE, "-o", BUNDLE);
    RUN_TOOL("replay", BUNDLE, "--json");
    must_agree("the events bundled", output_count("events"), events);
    return usage;
}

static struct usage use_verify(const struct work *work)
{
    (void)work;
    uint64_t events = stored_events();
    struct usage usage = RUN_TOOL("verify", "--store", STORE, "--json");
    must_agree("the events verified", output_count("events"), events);
    return usage;
}

static const struct {
    const char *input;
    void (*build_input)(const struct work *work);
    struct usage (*use)(const struct work *work);
} commands[] = {
    [TOOL_RUN] = {"played", build_played_store, use_run},
    [TOOL_IMPORT] = {"cna", cna_write_board, use_import},
    [TOOL_LOG] = {"played", build_played_store, use_log},
    [TOOL_AUDIT] = {"played", build_played_store, use_audit},
    [TOOL_BUNDLE] = {"played", build_played_store, use_bundle},
    [TOOL_VERIFY] = {"played", build_played_store, use_verify},
};

static struct usage use_tool(const struct work *work)
{
    scratch_enter_shared(commands[work->variant].input, work, commands[work->variant].build_input);
    struct usage usage = commands[work->variant].use(work);
    file_remove(OUTPUT);
    return usage;
}

static double elapsed_ns(const struct work *work)
{
    return use_tool(work).elapsed_ns;
}

static double peak_bytes(const struct work *work)
{
    return use_tool(work).peak_bytes;
}

void measure_tool_time(struct trial *trial)
{
    trial_sample_growth(trial, elapsed_ns);
}

void measure_tool_memory(struct trial *trial)
{
    trial->samples_wanted = 1; /* It hardly varies. */
    trial_sample_growth(trial, peak_bytes);
}
