/* The command demo: an evening of a small racing game, played through the public API. */
#include "io/file.h"
#include "io/system.h"
#include "replay/commands.h"
#include "replay/store/writing.h"

#include <inttypes.h>
#include <stdlib.h>

#define BOARD "best-lap"

static const char achievements_json[] =
    "[{\"key\": \"cast-off\", \"score\": 10, \"name\": \"Cast Off\"},\n"
    " {\"key\": \"sea-legs\", \"score\": 25, \"name\": \"Sea Legs\",\n"
    "  \"stat\": \"laps\", \"threshold\": 3},\n"
    " {\"key\": \"photo-finish\", \"score\": 50, \"name\": \"Photo Finish\"}]\n";

static const char leaderboards_json[] =
    "[{\"key\": \"" BOARD "\", \"title\": \"Best lap\", \"format\": \"time\",\n"
    "  \"direction\": \"ascending\", \"keep\": \"best\"}]\n";

enum {
    WREN,
    TAMSIN,
    RACER_COUNT
};

struct racer {
    const char *gamertag;
    const char *boat;
};

static const struct racer racers[RACER_COUNT] = {
    [WREN] = {"Wren", "Petrel"},
    [TAMSIN] = {"Tamsin", "Marlin"},
};

struct lap {
    uint32_t racer;
    int64_t milliseconds;
};

static const struct lap laps[] = {
    {WREN, 74310}, {TAMSIN, 72985}, {WREN, 75020}, {TAMSIN, 71460}, {WREN, 71455},
};

struct demo {
    const struct invocation *call; /* with the store and title that it plays in */
    playlog_client *client;
    playlog_gamer gamers[RACER_COUNT];
};

static void print_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    (void)user;
    if (notice->kind == PLAYLOG_NOTICE_SIGNED_IN)
        print_line(PLAIN, "  %s signs in as player %" PRId32, notice->gamertag, notice->player);
    if (notice->kind == PLAYLOG_NOTICE_AWARDED)
        print_line(GOOD, "  %s earns %s%s", notice->gamertag, notice->key,
                   notice->source == PLAYLOG_SOURCE_RULE ? ", unlocked by the stat \"laps\"" : "");
}

static playlog_result sign_in_racers(struct demo *demo)
{
    playlog_client *client = demo->client;
    for (uint32_t i = 0; i < RACER_COUNT; i++)
        TRY(playlog_sign_in(client, PLAYLOG_ANY_PLAYER, racers[i].gamertag, &demo->gamers[i]));
    playlog_update(client);

    for (uint32_t i = 0; i < RACER_COUNT; i++) {
        playlog_gamer_info info = {.size = sizeof info};
        TRY(playlog_set_presence(client, demo->gamers[i], PLAYLOG_PRESENCE_TIME_ATTACK, 0));
        TRY(playlog_get_gamer(client, demo->gamers[i], &info));
        print_line(PLAIN, "  %s is now in %s", info.gamertag, info.presence_text);
        TRY(playlog_award(client, demo->gamers[i], "cast-off"));
    }
    return PLAYLOG_OK;
}

static playlog_result sail(const struct demo *demo, struct lap lap)
{
    playlog_client *client = demo->client;
    const struct racer *racer = &racers[lap.racer];
    playlog_gamer gamer = demo->gamers[lap.racer];
    playlog_column boat = {.name = "boat", .type = PLAYLOG_COLUMN_STRING, .data = racer->boat};
    playlog_rating rating = {BOARD, 0, lap.milliseconds, &boat, 1};
    playlog_operation operation = 0;
    playlog_completion completion;
    TRY(playlog_begin_rate(client, gamer, &rating, NULL, NULL, &operation));
    TRY(playlog_wait(client, operation, &completion));
    print_line(PLAIN, "  %s sails a lap in %.3f s%s", racer->gamertag,
               (double)lap.milliseconds / 1000, completion.changed ? ", a personal best" : "");

    TRY(playlog_report_stat(client, gamer, "laps", PLAYLOG_STAT_SUM, 1));
    playlog_update(client);
    return PLAYLOG_OK;
}

static playlog_result race(struct demo *demo)
{
    playlog_client *client = demo->client;
    TRY(playlog_subscribe(client, print_notice, NULL));
    TRY(sign_in_racers(demo));
    for (size_t i = 0; i < COUNT_OF(laps); i++)
        TRY(sail(demo, laps[i]));
    TRY(playlog_flush(client));

    /* This key is mistyped on purpose. The refusal is recorded, and replays too. */
    if (playlog_award(client, demo->gamers[WREN], "Photo-Finish") != PLAYLOG_OK)
        print_line(NOTABLE, "  Refused: %s", playlog_last_error(client)->message);
    TRY(playlog_award(client, demo->gamers[WREN], "photo-finish"));

    for (uint32_t i = 0; i < RACER_COUNT; i++)
        TRY(playlog_sign_out(client, demo->gamers[i]));
    return PLAYLOG_OK;
}

static playlog_result play(struct demo *demo, playlog_error *error)
{
    print_line(BOLD, "An evening of Harbour Sprint");
    TRY(writing_open(&demo->call->options, &demo->client, error));
    return writing_close(demo->client, writing_explain(demo->client, race(demo), error), error);
}

/* Runs another command on the demo's store. With --json, its output is a member of one document. */
static playlog_result show(const struct demo *demo, const char *name, const char *argument,
                           command_handler *handler, playlog_error *error)
{
    struct invocation call = *demo->call;
    call.arguments[0] = argument;
    call.argument_count = argument ? 1 : 0;
    if (output_is_json()) output_member(name);
    end_line();
    print_line(ACCENT, "$ playlog %s%s%s", name, argument ? " " : "", argument ? argument : "");
    return handler(&call, error);
}

static playlog_result show_history(const struct demo *demo, playlog_error *error)
{
    begin_object(NULL);
    TRY(show(demo, "board", BOARD, command_board, error));
    TRY(show(demo, "replay", NULL, command_replay, error));
    TRY(show(demo, "audit", NULL, command_audit, error));
    end_object();
    return PLAYLOG_OK;
}

static playlog_result write_title(const char *directory, playlog_error *error)
{
    struct path folder;
    struct path file;
    TRY(path_format(&folder, error, "%s/GamerServices", directory));
    TRY(directory_create(folder.text, error));
    TRY(path_format(&file, error, "%s/Achievements.json", folder.text));
    TRY(file_replace(file.text, span_of(achievements_json), UNSYNCED, error));
    TRY(path_format(&file, error, "%s/Leaderboards.json", folder.text));
    return file_replace(file.text, span_of(leaderboards_json), UNSYNCED, error);
}

static playlog_result demonstrate(struct invocation call, const char *scratch, playlog_error *error)
{
    struct path store;
    TRY(path_format(&store, error, "%s/store", scratch));
    TRY(write_title(scratch, error));
    if (!call.options.store) call.options.store = store.text;
    call.options.title = scratch;
    call.options.game_version = "1.0";
    call.options.offline = true;

    struct demo demo = {.call = &call};
    TRY(play(&demo, error));
    return show_history(&demo, error);
}

playlog_result command_demo(const struct invocation *call, playlog_error *error)
{
    /* The racers must not join the user's own profiles. */
    (void)environment_set("CNA_GAMER_SERVICES_PROFILES_DIR", NULL);
    struct path scratch;
    TRY(directory_create_scratch(&scratch, error));
    playlog_result result = demonstrate(*call, scratch.text, error);
    directory_remove_tree(scratch.text);
    return result;
}
