#include "fuzz/simulator/failure.h"

#include "engine/replay/excerpt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SHRINK_SECONDS_MAX = 30
};

struct shrinking {
    const struct setup *setup;
    const char *scratch;
    char check[sizeof((struct report *)NULL)->check];
    time_t deadline;
};

/* Steps after the one that failed were never taken. */
static void cut_at_failure(struct plan *plan, const struct report *report)
{
    if (report->steps_begun < plan->steps.count) plan->steps.count = report->steps_begun;
}

/* Takes so many steps out of the plan from `first` on, if it still fails without them. */
static bool try_without(const struct shrinking *shrinking, struct plan *plan, uint32_t first,
                        uint32_t length)
{
    struct plan shorter = {0};
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        if (i < first || i - first >= length) must_append(&shorter.steps, plan->steps.items[i]);
    }
    const struct report *report = run_apart(shrinking->setup, &shorter, shrinking->scratch, true);
    bool still_fails = strcmp(report->check, shrinking->check) == 0;
    free(still_fails ? plan->steps.items : shorter.steps.items);
    if (!still_fails) return false;
    *plan = shorter;
    cut_at_failure(plan, report);
    return true;
}

static void shrink(const struct shrinking *shrinking, struct plan *plan)
{
    for (uint32_t length = (plan->steps.count + 1) / 2; length > 0;) {
        uint32_t count_before = plan->steps.count;
        for (uint32_t first = 0; first < plan->steps.count;) {
            if (time(NULL) >= shrinking->deadline) return;
            if (!try_without(shrinking, plan, first, length)) first += length;
        }
        if (length > 1 || plan->steps.count == count_before) length /= 2;
    }
}

static void print_command(const struct setup *setup, const struct places *places)
{
    printf("%s --seed %" PRIu64, places->program, setup->seed);
    if (!setup->given_title) return;
    printf(" --title '");
    for (const char *at = setup->title_directory; *at; at++) {
        if (*at == '\'') printf("'\\'");
        putchar(*at);
    }
    putchar('\'');
}

static playlog_result save_bundle(const char *scratch, const char *session, const char *path,
                                  playlog_error *error)
{
    struct path store;
    struct history history = {0};
    struct session_summary summary;
    TRY(path_format(&store, error, "%s/" STORE_DIRECTORY, scratch));
    TRY(log_open(store.text, LOG_EXISTING, &history.log, error));
    playlog_result result = sessions_find(history.log, session, &summary, error);
    if (result == PLAYLOG_OK)
        result = bundle_save(&history, &summary, (struct bundle_request){0}, path, NULL, error);
    log_close(history.log);
    return result;
}

static void leave_evidence(struct setup setup, const struct plan *plan, const struct places *places)
{
    playlog_error error;
    struct path folder;
    struct path trace;
    struct path bundle;
    if (directory_create(places->output, &error) != PLAYLOG_OK ||
        path_resolve(places->output, &folder, &error) != PLAYLOG_OK ||
        path_format(&trace, &error, "%s/seed-%" PRIu64 ".txt", folder.text, setup.seed) !=
            PLAYLOG_OK ||
        path_format(&bundle, &error, "%s/seed-%" PRIu64 ".playlog", folder.text, setup.seed) !=
            PLAYLOG_OK)
        give_up(error.message);

    setup.trace_file = trace.text;
    const struct report *report = run_apart(&setup, plan, places->scratch, true);
    printf("  it then says: %s\n", has_failed(report) ? report->message : "nothing; it passed");
    printf("  trace: %s\n", trace.text);
    (void)fflush(stdout); /* A library that is at fault may not survive the bundling. */
    if (save_bundle(places->scratch, report->session.text, bundle.text, &error) == PLAYLOG_OK)
        printf("  bundle: %s\n", bundle.text);
    else
        printf("  no bundle: %s\n", error.message);
}

void explain_failure(struct setup setup, struct plan *plan, const struct report *failed,
                     const struct places *places)
{
    bool is_at_end = failed->steps_begun > plan->steps.count;
    cut_at_failure(plan, failed);
    uint32_t last = plan->steps.count > 0 ? plan->steps.items[plan->steps.count - 1] : 0;
    printf("seed %" PRIu64 " fails %s step %" PRIu32 ": %s\n", setup.seed,
           is_at_end ? "in the audit after" : "at", last, failed->message);
    printf("  check: %s\n  repeat: ", failed->check);
    print_command(&setup, places);
    printf(" --steps %" PRIu32 "\n", last);

    struct shrinking shrinking = {&setup, places->scratch,
                                  .deadline = time(NULL) + SHRINK_SECONDS_MAX};
    memcpy(shrinking.check, failed->check, sizeof shrinking.check);
    shrink(&shrinking, plan);
    printf("  shrunk to %" PRIu32 " steps: ", plan->steps.count);
    print_command(&setup, places);
    printf(plan->steps.count > 0 ? " --only " : " --steps 0");
    for (uint32_t i = 0; i < plan->steps.count; i++)
        printf("%s%" PRIu32, i > 0 ? "," : "", plan->steps.items[i]);
    putchar('\n');
    leave_evidence(setup, plan, places);
}
