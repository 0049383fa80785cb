/* Gives the operator's commands to an executor, because running playlog-admin would take hours. */
#include "tests/bench/server/population.h"

#include "service/executor/executor.h"
#include "service/executor/passwords.h"
#include "tests/bench/harness/trial.h"
#include "tests/bench/server/servers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct progress {
    const struct work *work;
    bool has_ratings;
    struct password_verifier verifier;
    uint32_t stored;  /* This many gamers are committed. */
    uint32_t pending; /* This many are, once the transaction succeeds. */
};

__attribute__((format(printf, 4, 5))) static void command(struct executor *executor,
                                                          const char *operation, const char *title,
                                                          const char *format, ...)
{
    char text[512];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);

    struct json_document arguments;
    MUST(json_parse(span_of(text), operation, (struct json_options){0}, &arguments, &failure));
    enum wire_code code = executor_command(executor, operation, span_of(title),
                                           &(struct raw_arguments){.object = arguments.root});
    if (code != CODE_OK) die("%s %s gave %s", operation, text, code_name(code));
    json_document_free(&arguments);
}

static void add_title(struct executor *executor, void *context)
{
    (void)context;
    command(executor, "admin.title", NULL, "{\"id\":\"" GAME "\",\"name\":\"Benchmark\"}");
    command(executor, "admin.leaderboard", GAME,
            "{\"key\":\"" BOARD_KEY "\",\"mode\":0,\"ascending\":false,\"aggregation\":\"best\","
            "\"arbitrated\":false,\"columns\":{}}");
    for (uint32_t i = 0; i < ACHIEVEMENT_COUNT; i++)
        command(executor, "admin.achievement", GAME,
                "{\"key\":\"%s\",\"name\":\"Well done\",\"description\":\"You did what it takes.\","
                "\"howToEarn\":\"Do what it takes.\",\"score\":10}",
                subject_name(i).text);
}

static void add_gamers(struct executor *executor, void *context)
{
    struct progress *progress = context;
    uint32_t gamer = progress->stored;
    for (; gamer < progress->work->gamers && !executor_is_full(executor); gamer++) {
        struct name name = gamer_name(gamer);
        command(executor, "admin.user", NULL,
                "{\"username\":\"%s\",\"gamertag\":\"%s\",\"verifier\":\"%s\"}", name.text,
                name.text, progress->verifier.text);
        if (!progress->has_ratings) continue;
        command(executor, "admin.seed-leaderboard", GAME,
                "{\"key\":\"" BOARD_KEY "\",\"mode\":0,\"gamertag\":\"%s\",\"rating\":%" PRIu32
                ",\"columns\":{}}",
                name.text, work_pick(progress->work, gamer, INT32_MAX));
    }
    progress->pending = gamer;
}

static void create(const struct work *work, bool has_ratings)
{
    struct progress progress = {work, .has_ratings = has_ratings};
    if (!verifier_make(span_of(PASSWORD), &progress.verifier)) die("out of memory");

    struct log *log = NULL;
    struct executor *executor = must_allocate(1, sizeof *executor);
    MUST(log_open(DATABASE, LOG_CREATE, &log, &failure));
    MUST(executor_open(executor, log, DEFAULT_RULE_LIMITS, &failure));
    MUST(executor_transact_retrying(executor, add_title, NULL, &failure));
    for (; progress.stored < work->gamers; progress.stored = progress.pending)
        MUST(executor_transact_retrying(executor, add_gamers, &progress, &failure));
    executor_close(executor);
    free(executor);
}

void population_create(const struct work *work)
{
    create(work, true);
}

void population_create_unranked(const struct work *work)
{
    create(work, false);
}
