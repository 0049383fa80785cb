/* Fuzzes JSON, and the files that people and other programs write. */
#include "engine/client/client.h"
#include "fuzz/targets/targets.h"
#include "guide/wording.h"
#include "io/files/roster.h"
#include "io/files/title.h"
#include "io/json/writer.h"

static playlog_error error;

static bool rewrite(struct span text, struct buffer *out)
{
    struct json_document document;
    bool parsed =
        json_parse(text, "input", (struct json_options){0}, &document, &error) == PLAYLOG_OK;
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    if (parsed) json_put_value(&json, document.root);
    json_document_free(&document);
    return parsed;
}

/* Converts each number in a value, in those after it, and in all below them. */
static void read_numbers(const struct json *value)
{
    for (; value; value = json_next(value)) {
        double real = 0;
        int64_t integer = 0;
        json_get_double(value, &real);
        json_get_int(value, &integer);
        read_numbers(json_first(value));
    }
}

/* What is read can be written, and reads back as the same. */
static void run_json(struct span input)
{
    struct buffer first = {0};
    struct buffer second = {0};
    if (rewrite(input, &first)) {
        require(rewrite(buffer_span(&first), &second));
        require(span_equal(buffer_span(&first), buffer_span(&second)));
    }
    buffer_free(&first);
    buffer_free(&second);

    struct json_document document;
    struct json_options lenient = {.non_finite_as_null = true, .allow_invalid_utf8 = true};
    json_parse(input, "input", lenient, &document, &error);
    read_numbers(document.root);
    json_document_free(&document);
}

static void put_json(struct buffer *out)
{
    put_text(out,
             "{\"a\":[1,-2.5e+18,9007199254740993,true,null],\"b\\u0000\":\"\\ud83c\\udfc1\\n\"}");
}

const struct fuzz_target json_target = {"json", run_json, put_json};

/* The input is several files, separated by form feeds. */
static void write_parts(struct span input, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *end = input.size > 0 ? memchr(input.data, '\f', input.size) : NULL;
        size_t size = end ? (size_t)(end - input.data) : input.size;
        write_scratch_file(paths[i], (struct span){input.data, size});
        input = end ? (struct span){end + 1, input.size - size - 1} : (struct span){0};
    }
}

static void run_files(struct span input)
{
    static const char *const paths[] = {
        "game/GamerServices/Achievements.json", "game/GamerServices/Leaderboards.json",
        "game/profiles.json", "./cna-title.json", "game/GamerServices/Guide.json"};
    write_parts(input, paths, COUNT_OF(paths));

    /* Whatever the readers accept, the folds must. */
    struct title_files title;
    struct state state = {0};
    if (title_read("game", &title, &error) == PLAYLOG_OK) {
        struct catalog_event catalog = {title.has_catalog, buffer_span(&title.catalog.bytes)};
        require(catalog_set(&state.catalog, &catalog) == PLAYLOG_OK);
        require(boards_set_rules(&state.boards, buffer_span(&title.boards.bytes)) == PLAYLOG_OK);
        examine_state(&state);
    }
    state_free(&state);
    title_files_free(&title);

    struct roster roster;
    struct configuration configuration;
    struct remarks objections = {0};
    roster_review("game/profiles.json", &roster, &objections, &error);
    remarks_free(&objections);
    configuration_read("", &configuration, &error);
    struct wording wording;
    wording_read("game", span_of("cs-CZ"), &wording, &error);
    wording_free(&wording);
}

static void put_files(struct buffer *out)
{
    put_text(
        out,
        "[{\"key\":\"a\",\"score\":5,\"name\":\"A\",\"description\":\"\",\"howToEarn\":\"\","
        "\"display\":false,"
        "\"picture\":\"p/"
        "a.png\",\"stat\":\"s\",\"threshold\":3,\"translations\":{\"cs\":{\"name\":\"B\"}}}]\f"
        "[{\"key\":\"lap\",\"title\":\"Lap\",\"format\":\"time\",\"decimals\":2,\"direction\":"
        "\"ascending\","
        "\"keep\":\"best\",\"season\":\"weekly\",\"minimum\":1,\"maximum\":9}]\f"
        "{\"version\":1,\"profiles\":[{\"gamertag\":\"Ada\",\"autoSignIn\":true,\"gameDefaults\":"
        "{\"gameDifficulty\":\"Hard\",\"primaryColor\":\"#102030\",\"autoAim\":true}}]}\f"
        "{\"endpoint\":\"https://[::1]:8/cna/v1\",\"gameId\":\"g\",\"titleVersion\":\"1.2\","
        "\"insecureLoopback\":true,\"maxAvatarCatalogBytes\":1}\f"
        "{\"title\":\"T\",\"fonts\":[],\"texts\":{\"home\":\"H\"},\"translations\":{\"cs\":{"
        "\"back\":\"Z\"}}}");
}

const struct fuzz_target files_target = {"files", run_files, put_files};

static void run_import(struct span input)
{
    static const char *const paths[] = {"cna/GamerServices/achievements/Ada_B.json",
                                        "cna/GamerServices/leaderboards/b_-1.json",
                                        "cna/GamerServices/leaderboards/BestScoreRecent_0.json"};
    write_parts(input, paths, COUNT_OF(paths));
    playlog_client *client = open_unsaved_client();
    playlog_cna_options options = {.size = sizeof options, .directory = "cna"};
    playlog_cna_report *again = NULL;
    require(playlog_import_cna(client, &options, NULL) == PLAYLOG_OK);
    require(playlog_import_cna(client, &options, &again) == PLAYLOG_OK);
    require(again->awards.added == 0 && again->ratings.added == 0);
    playlog_free(again);
    require(replays_identically(client));
    playlog_close(client);
}

static void put_import(struct buffer *out)
{
    put_text(out, "{\"achievements\":[{\"earnedTicks\":639000000000000000,\"key\":\"a\"},{"
                  "\"earnedTicks\":1e3,\"key\":\"b\"}]}\f"
                  "{\"entries\":[{\"gamertag\":\"Ada B\",\"rating\":-1,\"columns\":["
                  "{\"key\":\"s\",\"type\":\"stream\",\"value\":\"00ff\"},{\"key\":\"d\",\"type\":"
                  "\"double\",\"value\":nan},"
                  "{\"key\":\"t\",\"type\":\"string\",\"value\":\"x\"},{\"key\":\"w\",\"type\":"
                  "\"dateTime\",\"value\":1}]},"
                  "{\"gamertag\":\"Ada_B\",\"rating\":2}]}\f"
                  "{\"recentPolicyVersion\":1,\"entries\":[{\"gamertag\":\"Bo\",\"rating\":5,"
                  "\"writtenUtcSeconds\":9}]}");
}

const struct fuzz_target import_target = {"import", run_import, put_import};
