/* Runs games' requests in an executor, at times in the past, as a network would take too long. */
#include "tests/bench/server/played_store.h"

#include "service/admin/plan.h"
#include "service/executor/passwords.h"
#include "tests/bench/harness/trial.h"
#include "tests/bench/server/servers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define TITLE "glowfly"

enum {
    DAYS = 180,
    FACTS_SIZE = 2048,
    /* One sync in so many is the first gamer's, or is followed by the other thing. */
    KEENEST_PERIOD = 200,
    CHEAT_PERIOD = 20000,
    CRASH_PERIOD = 200,
    REPORT_PERIOD = 500,
    ACTION_PERIOD = 300,
};

struct play {
    const struct work *work;
    struct executor *executor;
    struct password_verifier verifier;
    playlog_ticks start;
    uint32_t gamers;
    uint32_t syncs;
    uint32_t seeded_week;
    uint64_t draws;
};

static uint32_t draw(struct play *play, uint32_t limit)
{
    return work_pick(play->work, play->draws++, limit);
}

static double share_done(const struct play *play)
{
    return (double)play->executor->state.position / play->work->count;
}

static const char *version_now(const struct play *play)
{
    static const char *const versions[] = {"1.0", "1.1", "1.2", "2.0", "2.0"};
    return versions[(size_t)(share_done(play) * 4) % COUNT_OF(versions)];
}

/* Sends a request as a game's, or with no gamer as an operator's or a stranger's. */
__attribute__((format(printf, 4, 5))) static enum wire_code
send_request(struct play *play, gamer_id gamer, const char *name, const char *format, ...)
{
    char text[2 * FACTS_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    struct json_document arguments;
    MUST(json_parse(span_of(text), name, (struct json_options){0}, &arguments, &failure));

    struct executor *executor = play->executor;
    const struct server_operation *operation = operation_named(span_of(name));
    struct request_context *context = executor_begin_request(
        executor, operation, (struct request_event){.title = 1, .gamer = gamer});
    read_arguments(&executor->reader, context, &(struct raw_arguments){.object = arguments.root});
    if (operation->access == FOR_SIGNING_IN) {
        arguments_add(&context->arguments, ARG_titleVersion,
                      (struct argument_event){.text = span_of(version_now(play))});
        executor->proven_verifier =
            FIND_ROW(context->tables, account, .gamer = (gamer_id)NUMBER_OF(context, username))
                ->verifier_note;
    }
    if (operation->access == FOR_OPERATORS && IS_GIVEN(context, key))
        executor_attribute(executor, span_of(OPERATOR_NAME),
                           span_of("Their save was lost in an update"));
    enum wire_code code = executor_run_request(executor);
    json_document_free(&arguments);
    return code;
}

#define MUST_SEND(play, gamer, name, ...)                                             \
    do {                                                                              \
        enum wire_code answered = send_request((play), (gamer), (name), __VA_ARGS__); \
        if (answered != CODE_OK) die("%s gave %s", (name), code_name(answered));      \
    } while (0)

static const char *gamertag_of(const struct play *play, gamer_id gamer)
{
    return names_get(&play->executor->state.gamers, gamer).data;
}

static void sign_in(struct play *play, gamer_id gamer)
{
    MUST_SEND(play, 0, "auth.login", "{\"username\":\"%s\",\"password\":\"anything\"}",
              gamer_name(gamer - 1).text);
}

static void add_gamer(struct play *play)
{
    static const char *const starts[] = {"Amber", "Dusk",  "Fern", "Glow",
                                         "Moth",  "Night", "Reed", "Spark"};
    static const char *const ends[] = {"Chaser", "Dancer", "Flier", "Heart",
                                       "Light",  "Wing",   "Wisp"};
    uint32_t index = play->gamers++;
    MUST_SEND(play, 0, "admin.user",
              "{\"username\":\"%s\",\"gamertag\":\"%s%s%" PRIu32 "\",\"verifier\":\"%s\"}",
              gamer_name(index).text, starts[draw(play, COUNT_OF(starts))],
              ends[draw(play, COUNT_OF(ends))], index, play->verifier.text);
    sign_in(play, play->gamers);
}

/* Most who play have joined lately. */
static gamer_id pick_gamer(struct play *play)
{
    uint32_t back = play->gamers;
    for (int i = 0; i < 3; i++)
        back = draw(play, back) + 1;
    return play->gamers + 1 - back;
}

/* Returns a number from 0 up to `limit` that is mostly near the middle. */
static uint32_t draw_middling(struct play *play, uint32_t limit)
{
    return (draw(play, limit) + draw(play, limit) + draw(play, limit)) / 3;
}

/* Seeds are trusted, so the ratings below them need no proof. */
static void seed_week(struct play *play)
{
    uint32_t week = season_of_day(SEASON_WEEKLY, day_of(play->executor->time));
    if (week == play->seeded_week || play->gamers < 3) return;
    play->seeded_week = week;
    for (gamer_id gamer = 1; gamer <= 3; gamer++)
        MUST_SEND(play, 0, "admin.seed-leaderboard",
                  "{\"key\":\"score\",\"mode\":0,\"gamertag\":\"%s\",\"rating\":%" PRIu32
                  ",\"columns\":{}}",
                  gamertag_of(play, gamer), 47000 + draw(play, 1000));
}

static void sync_night(struct play *play, gamer_id gamer)
{
    static const char *const awards[] = {"first-spark", "named", "untouched", "daredevil",
                                         "moonstruck"};
    char facts[8][128];
    uint32_t combo = 1 + draw(play, 1 + draw(play, 36));
    uint32_t lantern = play->syncs % CHEAT_PERIOD == CHEAT_PERIOD - 1
                           ? 1 + draw(play, 900)
                           : 15000 + draw_middling(play, 90000);
    (void)snprintf(facts[0], sizeof facts[0], "\"stat\":\"nights\",\"kind\":\"sum\",\"value\":1");
    (void)snprintf(facts[1], sizeof facts[1],
                   "\"stat\":\"sparks\",\"kind\":\"sum\",\"value\":%" PRIu32, draw(play, 60));
    (void)snprintf(facts[2], sizeof facts[2],
                   "\"stat\":\"combo\",\"kind\":\"max\",\"value\":%" PRIu32, combo);
    (void)snprintf(facts[3], sizeof facts[3], "\"board\":\"lantern\",\"rating\":%" PRIu32, lantern);
    for (size_t i = 4; i < 7; i++)
        (void)snprintf(facts[i], sizeof facts[i], "\"board\":\"score\",\"rating\":%" PRIu32,
                       draw_middling(play, 50000));
    (void)snprintf(facts[7], sizeof facts[7], "\"award\":\"%s\"",
                   awards[draw(play, 1 + draw(play, 1 + draw(play, COUNT_OF(awards))))]);

    char list[FACTS_SIZE];
    size_t size = 0;
    playlog_ticks now = play->executor->time;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        size += (size_t)snprintf(
            list + size, sizeof list - size, "%s{\"sequence\":%zu,\"ticks\":%" PRId64 ",%s}",
            i > 0 ? "," : "", COUNT_OF(facts) * play->syncs + i + 1,
            now - (playlog_ticks)(COUNT_OF(facts) - i) * TICKS_PER_MINUTE, facts[i]);
    MUST_SEND(play, gamer, "playlog.sync",
              "{\"clockTicks\":%" PRId64 ",\"runs\":[{\"session\":\"%08" PRIx32 "%024" PRIx32
              "\",\"facts\":[%s]}]}",
              now, work_pick(play->work, (uint64_t)gamer << 32 | day_of(now), UINT32_MAX),
              day_of(now), list);
}

static void send_crash(struct play *play, gamer_id gamer)
{
    static const char *const marks[] = {"the meadow", "the caves", "the duel", "loading a ghost",
                                        "the menu"};
    char id[] = FIRST_CRASH_ID;
    if (play->syncs > CRASH_PERIOD)
        (void)snprintf(id, sizeof id, "%08" PRIx32 "%024" PRIx32, draw(play, UINT32_MAX),
                       play->syncs);
    MUST_SEND(play, gamer, "playlog.upload",
              "{\"upload\":\"%s\",\"kind\":\"report\",\"size\":3,\"subject\":\"%s\",\"gamertags\":["
              "],\"label\":"
              "\"{\\\"gameVersion\\\":\\\"%s\\\",\\\"ending\\\":\\\"crashed\\\",\\\"lastMark\\\":"
              "\\\"%s\\\","
              "\\\"lastCall\\\":\\\"rating score\\\",\\\"description\\\":\\\"It closed all of a "
              "sudden\\\"}\"}",
              id, id, version_now(play), marks[draw(play, 1 + draw(play, COUNT_OF(marks)))]);
    MUST_SEND(play, gamer, "playlog.uploadPiece",
              "{\"upload\":\"%s\",\"piece\":0,\"data\":\"AAAA\"}", id);
}

/* A report may be of oneself and a grant of what is held, so some of those are refused. */
static void play_once(struct play *play)
{
    gamer_id gamer = play->syncs % KEENEST_PERIOD == 0 ? 1 : pick_gamer(play);
    const struct title_player_event *player =
        FIND_ROW(executor_tables(play->executor), title_player, .title = 1, .gamer = gamer);
    if (!span_equal(player->version, span_of(version_now(play)))) sign_in(play, gamer);
    seed_week(play);
    sync_night(play, gamer);
    play->syncs++;
    if (play->syncs % CRASH_PERIOD == 0) send_crash(play, gamer);
    if (play->syncs % REPORT_PERIOD == 0)
        send_request(play, gamer, "playlog.reportPlayer",
                     "{\"gamertag\":\"%s\",\"kind\":\"%s\",\"text\":\"Nobody can fly that fast\"}",
                     gamertag_of(play, pick_gamer(play)), report_kind_words.words[draw(play, 2)]);
    if (play->syncs % ACTION_PERIOD == 0)
        send_request(play, 0, "admin.grant", "{\"username\":\"%s\",\"key\":\"daredevil\"}",
                     gamer_name(gamer - 1).text);
}

static bool is_done(const struct play *play)
{
    return play->executor->state.position >= play->work->count &&
           play->gamers == play->work->gamers;
}

static void set_clock(struct play *play)
{
    double share = share_done(play) < 1 ? share_done(play) : 1;
    play->executor->time = play->start + (playlog_ticks)(share * DAYS * (double)TICKS_PER_DAY);
    play->executor->now = unix_seconds(play->executor->time);
}

static void play_on(struct executor *executor, void *context)
{
    struct play *play = context;
    while (!is_done(play) && !executor_is_full(executor)) {
        set_clock(play);
        if (play->gamers < play->work->gamers &&
            play->gamers <= share_done(play) * play->work->gamers)
            add_gamer(play);
        else
            play_once(play);
    }
}

static void set_up(struct executor *executor, void *context)
{
    struct play *play = context;
    struct admin_plan plan = {0};
    set_clock(play);
    enum wire_code code = plan_prepare(&plan, (char *[]){"provision", TITLE, GLOWFLY_PATH, NULL});
    if (code == CODE_OK) plan_run(executor, &plan);
    if (code != CODE_OK || plan.code != CODE_OK) die("cannot provision: %s", plan.cause.message);
    plan_free(&plan);
    MUST_SEND(play, 0, "admin.operator", "{\"name\":\"" OPERATOR_NAME "\",\"verifier\":\"%s\"}",
              play->verifier.text);
}

/* A transaction that must be tried again starts from where the play then stood. */
static void transact(struct play *play, executor_work *work)
{
    for (struct play before = *play;; *play = before) {
        playlog_result result = executor_transact(play->executor, work, play, &failure);
        if (result == PLAYLOG_QUEUE_FULL) continue;
        MUST(result);
        return;
    }
}

void played_store_create(const struct work *work)
{
    struct play play = {work, must_allocate(1, sizeof *play.executor),
                        .start = clock_now() - DAYS * TICKS_PER_DAY};
    if (!verifier_make(span_of(OPERATOR_PASSWORD), &play.verifier)) die("out of memory");
    struct log *log = NULL;
    MUST(log_open(DATABASE, LOG_CREATE, &log, &failure));
    MUST(executor_open(play.executor, log, DEFAULT_RULE_LIMITS, &failure));
    transact(&play, set_up);
    while (!is_done(&play))
        transact(&play, play_on);
    executor_close(play.executor);
    free(play.executor);
}
