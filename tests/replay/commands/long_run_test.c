/* `playlog run` at length: replayed, killed, and beside another. */
#include "tests/replay/commands/regatta.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

REGATTA_SUITE(tool_long_run);

static void put_mixed_line(FILE *file, uint64_t *seed)
{
    static const char *const crew[] = {"Ash", "Birch", "Cedar", "Elm", "Oak", "Yew"};
    static const char *const keys[] = {"afloat", "kraken", "sunk"};
    static const char *const boards[] = {"lap", "catch", "weekly", "depth"};
    const char *gamertag = crew[random_below(seed, COUNT_OF(crew))];
    uint32_t number = random_below(seed, 1000);
    uint32_t choice = random_below(seed, 100);

    (void)fprintf(file, "{\"gamertag\":\"%s\",\"op\":", gamertag);
    if (choice < 6)
        (void)fputs("\"signIn\"", file);
    else if (choice < 8)
        (void)fputs("\"signOut\"", file);
    else if (choice < 18)
        (void)fprintf(file, "\"award\",\"key\":\"%s\"", keys[number % COUNT_OF(keys)]);
    else if (choice < 33)
        (void)fprintf(file, "\"stat\",\"name\":\"miles\",\"value\":%" PRIu32, number % 3);
    else if (choice < 43)
        (void)fprintf(file, "\"presence\",\"mode\":%" PRIu32, number % 60);
    else
        (void)fprintf(file, "\"rate\",\"board\":\"%s\",\"mode\":%" PRIu32 ",\"rating\":%" PRIu32,
                      boards[choice % COUNT_OF(boards)], choice % 3, number);
    (void)fputs("}\n", file);
}

static void expect_same_hash(const char *const *words, const struct word *hash)
{
    const struct json *report = parse_json(run_tool_expecting(0, words)->out);
    cr_expect_str_eq(word_at(report, "stateHash").text, hash->text, "%s", words[0]);
}

Test(tool_long_run, many_mixed_lines_replay_as_identical_with_and_without_snapshots)
{
    enum {
        LINES = 100000
    };
    uint64_t seed = 41;
    FILE *file = fopen("lines", "w");
    for (int i = 0; i < LINES; i++)
        put_mixed_line(file, &seed);
    cr_assert_eq(fclose(file), 0);

    /* Six gamers share four places, so some lines are refused. */
    const char *answers = run_tool_expecting(1, WORDS("run", "lines", "--title", "title"))->out;
    cr_expect_eq(count_occurrences(answers, "\n"), LINES);
    cr_expect_gt(count_occurrences(answers, "true}"), LINES / 2);
    cr_expect_eq(count_occurrences(answers, "QUEUE_FULL"), 0);

    const struct json *report = tool_json("replay");
    expect_json(report, "identical", "true");
    struct word hash = word_at(report, "stateHash");
    expect_same_hash(WORDS("replay", "--json", "--no-snapshots"), &hash);
    expect_same_hash(WORDS("state", "--json"), &hash);
    expect_same_hash(WORDS("state", "--json", "--no-snapshots"), &hash);
    cr_expect_eq(file_status("store/snapshots").kind, FILE_DIRECTORY);
    expect_json(tool_json("verify"), "ok", "true");
}

/*
 * A sign-in, then lines that each add 1: the even ones to the board "catch", the odd ones to a
 * stat. So the store shows how many of them it has.
 */
static void write_counting_lines(int pairs)
{
    FILE *file = fopen("lines", "w");
    (void)fputs("{\"op\":\"signIn\",\"gamertag\":\"Ash\"}\n", file);
    for (int i = 0; i < pairs; i++) {
        (void)fputs("{\"op\":\"rate\",\"gamertag\":\"Ash\",\"board\":\"catch\",\"rating\":1}\n"
                    "{\"op\":\"stat\",\"gamertag\":\"Ash\",\"name\":\"miles\",\"value\":1}\n",
                    file);
    }
    cr_assert_eq(fclose(file), 0);
}

static int64_t integer_at(const struct json *root, const char *path)
{
    int64_t integer = 0;
    cr_assert(json_get_plain_int(json_at(root, path), &integer));
    return integer;
}

/* Its input stays open, so it cannot end by itself. Returns how many lines it acknowledged. */
static int64_t run_until_killed(const char *store, struct span input, uint32_t pause_us)
{
    int ends[2];
    open_pipe(ends);
    int out = open_empty("answers");
    pid_t process = spawn_tool(WORDS("run", "-", "--title", "title", "--store", store), ends[0],
                               out, STDERR_FILENO);
    cr_assert(close(ends[0]) == 0 && close(out) == 0);
    write_whole(ends[1], input);
    usleep(pause_us);
    signal_process(process, SIGKILL);
    cr_assert_eq(wait_for_process(process), 128 + SIGKILL);
    close(ends[1]);

    char *answers = read_text("answers");
    size_t acknowledged = count_occurrences(answers, "\"ok\":true");
    cr_expect_eq(count_occurrences(answers, "\"ok\":false"), 0);
    free(answers);
    return (int64_t)acknowledged;
}

static void expect_survival(const char *store, int64_t acknowledged)
{
    cr_assert_gt(acknowledged, 2);
    cr_expect_geq(integer_at(tool_json("board", "catch", "--store", store), "entries.0.rating"),
                  acknowledged / 2);
    cr_expect_geq(integer_at(tool_json("stats", "Ash", "--store", store), "0.value"),
                  (acknowledged - 1) / 2);
    expect_json(tool_json("replay", "--store", store), "identical", "true");
    expect_json(tool_json("award", "Ash", "afloat", "--store", store), "awarded", "true");
    expect_json(tool_json("verify", "--store", store), "ok", "true");
}

Test(tool_long_run, a_kill_loses_no_acknowledged_line_and_the_session_replays)
{
    write_counting_lines(25000);
    char *lines = read_text("lines");
    uint32_t half = (uint32_t)strlen(lines) / 2; /* more than a chunk, so some are answered */
    uint64_t seed = 97;
    const char *stores[] = {"a", "b", "c", "d", "e", "f"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        struct span input = {lines, half + random_below(&seed, half)};
        expect_survival(stores[i], run_until_killed(stores[i], input, random_below(&seed, 4000)));
    }
    free(lines);
}

static pid_t start_run(void)
{
    int nothing = open(NULL_DEVICE, O_RDWR);
    pid_t process =
        spawn_tool(WORDS("run", "lines", "--title", "title"), nothing, nothing, STDERR_FILENO);
    close(nothing);
    return process;
}

Test(tool_long_run, two_runs_share_a_new_store_and_lose_nothing)
{
    write_counting_lines(20000);
    pid_t first = start_run();
    pid_t second = start_run();
    cr_expect_eq(wait_for_process(first), 0);
    cr_expect_eq(wait_for_process(second), 0);

    const struct json *page = tool_json("board", "catch");
    expect_json(page, "total", "1");
    expect_json(page, "entries.0.rating", "40000");
    expect_json(tool_json("stats", "Ash"), "0.value", "40000");
    cr_expect_eq(json_count(json_at(tool_json("audit"), "awards")), 1);

    const struct json *list = tool_json("sessions");
    const struct word sessions[] = {word_at(list, "0.id"), word_at(list, "1.id")};
    for (size_t i = 0; i < COUNT_OF(sessions); i++)
        expect_json(tool_json("replay", sessions[i].text), "identical", "true");
    expect_json(tool_json("verify"), "ok", "true");
}
