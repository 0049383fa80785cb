/* The commands that check and keep a store: verify, salvage, backup, restore and compact. */
#include "replay/commands.h"

#include "engine/history/verify.h"
#include "engine/recovery/backup.h"
#include "engine/recovery/compact.h"
#include "engine/recovery/salvage.h"
#include "replay/store/writing.h"
#include "service/corrections/copies.h"
#include "service/restore/restore.h"

#include <inttypes.h>

static void show_lost_events(const struct salvage_report *report)
{
    emit(uint, "lost", report->lost_events);
    begin_array("lostRanges");
    for (uint32_t i = 0; i < report->lost.count; i++) {
        uint64_t first = report->lost.items[i].first;
        uint64_t last = report->lost.items[i].last;
        print_fact("Lost", "positions %" PRIu64 " to %" PRIu64, first, last);
        begin_object(NULL);
        emit(uint, "first", first);
        emit(uint, "last", last);
        end_object();
    }
    end_array();
}

/* `fault` is NULL if all is well. `damage` is NULL unless the data file was searched for it. */
static void show_redacted(const struct verification *found)
{
    print_fact("Redacted", "%s, from which the text of erased gamers was taken",
               counted(found->redacted_commits, "commit").text);
    emit(uint, "redactedCommits", found->redacted_commits);
    begin_array("redacted");
    for (uint32_t i = 0; i < found->redacted_runs; i++) {
        struct redacted_run run = found->redacted[i];
        print_fact("Redacted", "within positions %" PRIu64 " to %" PRIu64, run.first, run.last);
        begin_object(NULL);
        emit(uint, "first", run.first);
        emit(uint, "last", run.last);
        end_object();
    }
    end_array();
}

static void show_verification(const struct verification *found, const playlog_error *fault,
                              const struct salvage_report *damage)
{
    print_line(fault ? BAD : GOOD, "%s", fault ? "The check has failed" : "The store is intact");
    print_fact("Verified", "%s in %s", counted(found->events, "event").text,
               counted(found->commits, "commit").text);
    if (found->commits > 0) print_fact("Head", "%s", digest_hex(&found->head).text);
    if (found->found_wanted)
        print_fact("Given head", "was the head at position %" PRIu64, found->wanted_position);

    begin_object(NULL);
    emit(bool, "ok", !fault);
    emit(text, "head", digest_hex(&found->head).text);
    emit(uint, "events", found->events);
    emit(uint, "commits", found->commits);
    if (found->found_wanted) emit(uint, "headPosition", found->wanted_position);
    if (found->redacted_commits > 0) show_redacted(found);
    if (fault) emit(text, "message", fault->message);
    if (damage) {
        show_lost_events(damage);
        print_fact("Salvage", "can recover %s", counted(damage->recovered_events, "event").text);
    }
    end_object();
}

static playlog_result verify(struct log *log, const struct digest *wanted,
                             struct verification *found, bool *is_log_sound, playlog_error *error)
{
    TRY(WITH_PROGRESS("Verifying", verify_log(log, wanted, found, error)));
    *is_log_sound = true;
    if (wanted && !found->found_wanted)
        return fail(error, PLAYLOG_DAMAGED,
                    "%s was never the head of this log: either its history has been changed, or "
                    "the hash is that of another store",
                    digest_hex(wanted).text);
    if (found->has_bad_snapshot)
        return fail(error, PLAYLOG_DAMAGED,
                    "the log is intact, but the newest snapshot in %s does not match it; delete "
                    "the snapshots, which are only a cache",
                    log_directory(log));
    return PLAYLOG_OK;
}

playlog_result command_verify(const struct invocation *call, playlog_error *error)
{
    const char *head = call->options.head;
    struct digest wanted;
    if (head && !digest_parse(span_of(head), &wanted))
        return fail_usage(error, "--head must be the 64 hex digits that verify printed, not %s",
                          json_quote(span_of(head)).text);

    struct store store;
    struct verification found = {0};
    bool is_log_sound = false;
    playlog_result result = store_open(&call->options, &store, error);
    if (result == PLAYLOG_OK)
        result = verify(store.history.log, head ? &wanted : NULL, &found, &is_log_sound, error);
    store_close(&store);

    /* Damage is shown as a result, even if the store would not open. Other failures are not. */
    if (result != PLAYLOG_OK && result != PLAYLOG_DAMAGED) return result;
    const playlog_error *fault = result == PLAYLOG_OK ? NULL : error;

    /* The check stops at the first fault. A search of the file shows how far the damage goes. */
    struct salvage_report damage = {0};
    playlog_error unsearchable;
    bool has_damage = !is_log_sound && salvage_store(store.locations.store.text, NULL, &damage,
                                                     &unsearchable) == PLAYLOG_OK;
    show_verification(&found, fault, has_damage ? &damage : NULL);
    salvage_report_free(&damage);
    return result;
}

static playlog_result locate_source(const struct options *options, struct locations *locations,
                                    playlog_error *error)
{
    if (!options->output)
        return fail_usage(error, "name the directory for the new store, with -o DIR");
    return store_locate(options, locations, error);
}

static void show_lost_credentials(const char *member, const char *what,
                                  const struct names *gamertags)
{
    begin_array(member);
    for (uint32_t i = 1; i <= names_count(gamertags); i++) {
        print_fact("Lost", "the %s of %s", what, names_get(gamertags, i).data);
        emit(string, NULL, names_get(gamertags, i));
    }
    end_array();
}

static void show_salvage(const struct salvage_report *report, const char *directory)
{
    const struct note_losses *notes = &report->lost_notes;
    bool is_whole = report->lost_events == 0 && report->lost_names == 0 && notes->count == 0;
    print_line(is_whole ? GOOD : NOTABLE, "Recovered %s into %s",
               counted(report->recovered_events, "event").text, directory);
    begin_object(NULL);
    emit(uint, "recovered", report->recovered_events);
    show_lost_events(report);

    if (report->lost_names > 0)
        print_fact("Lost names", "%" PRIu32 "; each such gamer is now \"Lost\" and a number",
                   report->lost_names);
    if (notes->count > 0)
        print_fact("Lost notes", "%" PRIu32 ", of usernames, passwords, texts or assets",
                   notes->count);
    emit(uint, "lostNames", report->lost_names);
    emit(uint, "lostNotes", notes->count);
    show_lost_credentials("lostUsernames", "username", &notes->without_username);
    show_lost_credentials("lostPasswords", "password", &notes->without_password);

    if (!report->is_end_certain)
        print_fact("End", "not certain: later events may have been lost without a trace");
    else if (is_whole)
        print_fact("Lost", "nothing");
    print_fact("Head", "%s", digest_hex(&report->result.head).text);
    emit(bool, "endIsCertain", report->is_end_certain);
    emit(text, "head", digest_hex(&report->result.head).text);
    end_object();
}

playlog_result command_salvage(const struct invocation *call, playlog_error *error)
{
    const char *output = call->options.output;
    struct locations locations;
    struct salvage_report report;
    TRY(locate_source(&call->options, &locations, error));
    playlog_result result =
        WITH_PROGRESS("Salvaging", salvage_store(locations.store.text, output, &report, error));
    if (result == PLAYLOG_OK) show_salvage(&report, output);
    salvage_report_free(&report);
    return result;
}

playlog_result command_backup(const struct invocation *call, playlog_error *error)
{
    const char *output = call->options.output;
    struct locations locations;
    struct log *log = NULL;
    struct verification copied;
    TRY(locate_source(&call->options, &locations, error));
    TRY(log_open(locations.store.text, LOG_READING, &log, error));
    playlog_result result = WITH_PROGRESS("Copying", backup_store(log, output, &copied, error));
    log_close(log);
    TRY(result);

    print_line(GOOD, "Copied %s to %s", counted(copied.events, "event").text, output);
    print_fact("Head", "%s", digest_hex(&copied.head).text);
    begin_object(NULL);
    emit(uint, "events", copied.events);
    emit(text, "head", digest_hex(&copied.head).text);
    end_object();
    return PLAYLOG_OK;
}

static const struct {
    const char *member;
    const char *noun;
    const char *remark;
} undone_changes[UNDONE_KINDS] = {
    [UNDONE_RATINGS] = {"ratings", "rating",
                        " from Ranked games, seeds or clients that do not sync"},
    [UNDONE_PROVISIONING] = {"provisioning", "change",
                             " to achievements, boards or assets; provision again"},
    [UNDONE_MINIMUM_VERSIONS] = {"minimumVersions", "change",
                                 " to a title's minimum version; set it again"},
    [UNDONE_PROFILES] = {"profiles", "change", " to the settings of profiles"},
    [UNDONE_MESSAGES] = {"messages", "message", ""},
    [UNDONE_UPLOADS] = {"uploads", "upload", "; playlog reports can read the replaced store"},
};

static void print_undone(const struct restore_report *report)
{
    for (size_t i = 0; i < UNDONE_KINDS; i++) {
        if (report->undone[i] > 0)
            print_fact("Undone", "%s%s", counted(report->undone[i], undone_changes[i].noun).text,
                       undone_changes[i].remark);
    }
}

static void show_restore(const struct restore_report *report, const char *backup)
{
    const struct carried_over *carried = &report->carried;
    bool is_whole = report->has_carried_over && !report->has_gaps;
    print_line(is_whole ? GOOD : NOTABLE, "Restored %s from %s",
               counted(report->backup.events, "event").text, backup);
    if (report->has_carried_over)
        print_fact("Carried over",
                   "%s, %s, awards, stats, synced ratings, and all changes to bans, "
                   "passwords, sign-ins, bounds and resets",
                   counted(carried->erasures, "erasure").text,
                   counted(carried->new_accounts, "new account").text);
    print_undone(report);
    if (!is_whole)
        print_fact("Not known",
                   "%s; repeat any later forget, ban, revocation, bounds, reset or new password",
                   report->has_gaps ? "what damage has taken from the old store"
                                    : "what came after the backup, as there was no store");
    if (report->replaced.text[0])
        print_fact("Old store", "%s; delete it when all is well", report->replaced.text);

    begin_object(NULL);
    emit(uint, "events", report->backup.events);
    emit(bool, "knowsAllChanges", is_whole);
    emit(uint, "erasures", carried->erasures);
    emit(uint, "newAccounts", carried->new_accounts);
    begin_object("undone");
    for (size_t i = 0; i < UNDONE_KINDS; i++)
        emit(uint, undone_changes[i].member, report->undone[i]);
    end_object();
    show_lost_credentials("lostAccounts", "account", &carried->left_out);
    if (report->replaced.text[0]) emit(text, "oldStore", report->replaced.text);
    end_object();
}

playlog_result command_restore(const struct invocation *call, playlog_error *error)
{
    const char *backup = call->arguments[0];
    struct locations locations;
    struct restore_report report;
    TRY(store_locate(&call->options, &locations, error));
    playlog_result result =
        WITH_PROGRESS("Restoring", restore_store(backup, locations.store.text, &report, error));
    if (result == PLAYLOG_OK) show_restore(&report, backup);
    names_free(&report.carried.left_out);
    return result;
}

/* A player's deletion may be unfinished, and its name is the only way to find them in a copy. */
static playlog_result compact(struct log *log, struct compaction *done, playlog_error *error)
{
    bool is_served = false;
    playlog_error copy_problem = {0};
    struct served_copies copies = {log, &copy_problem};
    struct erasures erasures = {0};
    TRY(history_is_served(log, &is_served, error));
    if (is_served) erasures_include_copies(&erasures, &copies);
    TRY(compact_store(log, erasures, done, error));
    if (copy_problem.result != PLAYLOG_OK) *error = copy_problem;
    return copy_problem.result;
}

playlog_result command_compact(const struct invocation *call, playlog_error *error)
{
    struct locations locations;
    struct log *log = NULL;
    struct compaction done = {0};
    TRY(store_locate(&call->options, &locations, error));
    TRY(log_open(locations.store.text, LOG_EXISTING, &log, error));
    playlog_result result = WITH_PROGRESS("Compacting", compact(log, &done, error));
    log_close(log);
    TRY(result);

    print_line(GOOD, "Packed %s, and wiped the free space",
               counted(done.packed_events, "event").text);
    if (done.snapshot_position > 0)
        print_fact("Snapshot", "at position %" PRIu64, done.snapshot_position);
    begin_object(NULL);
    emit(uint, "packed", done.packed_events);
    emit(uint, "snapshotPosition", done.snapshot_position);
    emit(bool, "erasureWaiting", false); /* Scripts for 0.1.0 read this. No erasure waits now. */
    end_object();
    return PLAYLOG_OK;
}
