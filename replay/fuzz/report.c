/* What the command fuzz prints. */
#include "io/system.h"
#include "io/system/program/interrupt.h"
#include "replay/fuzz/fuzzer.h"
#include "replay/output/output.h"

#include <inttypes.h>

static const struct {
    const char *name;
    const char *words;
} failure_infos[] = {
    [FAILURE_CRASH] = {"crash", "crashes with"},
    [FAILURE_SANITIZER] = {"sanitizer", "has a report from"},
    [FAILURE_HANG] = {"hang", "hangs"},
    [FAILURE_WAITING] = {"hang", "waits for ever"},
};

/* Prints the incidents in the order in which they happened. */
static void report_incidents(struct scenario scenario)
{
    bool has_new_values = false;
    print_line(BOLD, scenario.count > 0 ? "What it takes" : "It takes no incident.");
    begin_array("incidents");
    while (scenario.count > 0) {
        uint32_t first = 0;
        for (uint32_t i = 1; i < scenario.count; i++) {
            if (scenario.incidents[i].update < scenario.incidents[first].update) first = i;
        }
        const struct incident *incident = &scenario.incidents[first];
        const struct incident_info *info = &incident_infos[incident->kind];
        print(FAINT, "  update %-6" PRIu64, incident->update);
        print_line(PLAIN, "%s", info->words);
        begin_object(NULL);
        emit(text, "kind", info->name);
        emit(uint, "update", incident->update);
        end_object();
        has_new_values |= incident->kind == INCIDENT_NEW_VALUES;
        scenario_remove(&scenario, first);
    }
    end_array();
    if (has_new_values)
        print_line(FAINT, "  If the game can never get such values, use --recorded-values.");
}

static void report_failure(const struct fuzzer *fuzzer, const struct discovery *discovery)
{
    const struct game_run *run = &discovery->run;
    const struct failure *failure = &run->failure;
    begin_object("failure");
    emit(text, "kind", failure_infos[failure->kind].name);
    emit(text, "cause", failure->cause);
    emit(text, "detail", span_is_utf8(span_of(failure->detail)) ? failure->detail : "");
    emit(uint, "run", discovery->run_number);
    emit(uint, "update", run->updates);
    emit(text, "file", fuzzer->output);
    emit(bool, "replays", discovery->is_replayed);
    end_line();
    print(BAD, "Run %" PRIu32 " %s%s%s", discovery->run_number, failure_infos[failure->kind].words,
          failure->cause[0] ? " " : "", failure->cause);
    if (failure->kind != FAILURE_WAITING) print(BAD, " in update %" PRIu64, run->updates);
    end_line();
    if (failure->detail[0]) print_line(PLAIN, "  %s", failure->detail);
    report_incidents(run->scenario);
    if (discovery->inputs > 0) {
        emit(uint, "inputs", discovery->inputs);
        emit(uint, "kept", discovery->kept);
        print_line(PLAIN, "The bundle has %" PRIu32 " of the run's %s.", discovery->kept,
                   counted(discovery->inputs, "input").text);
    }
    if (discovery->is_replayed)
        print_line(PLAIN, "It fails again with PLAYLOG_REPLAY=%s", fuzzer->output);
    else if (interrupt_is_pending())
        print_line(NOTABLE, "The replay of %s has not been tried to its end.", fuzzer->output);
    else
        print_line(NOTABLE,
                   "The replay of %s does not fail so. Something that the game depends on does not "
                   "pass through playlog_replayable.",
                   fuzzer->output);
    end_object();
}

static void report_misuses(const struct findings *findings)
{
    if (findings->misuse_count > 0) {
        end_line();
        print_line(BOLD, "Misuse of the API");
    }
    begin_array("misuse");
    for (uint32_t i = 0; i < findings->misuse_count; i++) {
        const struct misuse *it = &findings->misuses[i];
        print(NOTABLE, "  %s%s", it->call, it->call[0] ? ": " : "");
        print(PLAIN, "%s", it->error.message);
        print_line(FAINT, " (%s)", counted(it->runs, "run").text);
        begin_object(NULL);
        emit(text, "call", it->call);
        emit(text, "result", playlog_result_name(it->error.result));
        emit(text, "message", it->error.message);
        emit(uint, "runs", it->runs);
        end_object();
    }
    end_array();
}

static void report_unreached(const struct findings *findings)
{
    const struct catalog *catalog = &findings->catalog;
    if (names_count(&findings->awarded) < catalog->entries.count) {
        end_line();
        print_line(BOLD, "Achievements that no run reached");
    }
    begin_array("unreached");
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const struct achievement_definition_event *it = &catalog->entries.items[i].definition;
        if (names_find(&findings->awarded, it->key)) continue;
        print(PLAIN, "  %.*s", SPAN_PRINT(it->key));
        print_line(FAINT, "  %.*s", SPAN_PRINT(it->how_to_earn));
        emit(string, NULL, it->key);
    }
    end_array();
}

void report_search(const struct fuzzer *fuzzer, const struct discovery *discovery)
{
    bool has_failed = discovery->run.failure.kind != FAILURE_NONE;
    int64_t milliseconds = fuzzer->search_ns / MILLISECOND_NS;
    begin_object(NULL);
    emit(bool, "ok", !has_failed);
    emit(uint, "seed", fuzzer->seed);
    emit(bool, "online", fuzzer->is_online);
    emit(uint, "runs", fuzzer->runs);
    emit(uint, "updates", fuzzer->updates);
    emit(int, "milliseconds", milliseconds);
    emit(uint, "errorExits", fuzzer->error_exits);
    print_line(has_failed ? PLAIN : GOOD, "%s%s %s with %s, in %.1f s, from --seed %" PRIu64,
               has_failed ? "" : "No failure in ", counted(fuzzer->runs, "run").text,
               fuzzer->is_online ? "online" : "offline", counted(fuzzer->updates, "update").text,
               (double)milliseconds / 1000, fuzzer->seed);
    if (fuzzer->error_exits > 0)
        print_line(FAINT, "In %s the game exited with an error of its own, which is no failure.",
                   counted(fuzzer->error_exits, "run").text);
    if (fuzzer->doubts > 0)
        print_line(NOTABLE, "In %s it seemed to hang, but not in the replay.",
                   counted(fuzzer->doubts, "run").text);
    if (has_failed) report_failure(fuzzer, discovery);
    report_misuses(&fuzzer->findings);
    report_unreached(&fuzzer->findings);
    end_object();
}
