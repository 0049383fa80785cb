#include "engine/corrections/forget.h"

#include "engine/corrections/correction.h"
#include "engine/corrections/joiner.h"
#include "events/remote_names.h"
#include "io/files/roster.h"
#include "io/log/disk/purge.h"
#include "io/log/erasure/redact_log.h"
#include "io/log/read.h"
#include "io/net/accounts/forget_credentials.h"
#include "io/thread.h"

/* A running game writes a sign-in within a second. */
#define SIGN_IN_DELAY_NS INT64_C(1200000000)

/* What must be known of a store to erase someone from it. */
struct erasure_scan {
    struct log *log;
    playlog_error *error;
    struct state state;
    struct names side_table; /* Unlike the state, it keeps a name until its erasure is finished. */
    struct buffer taped_sessions;
    bool has_running_session;
    struct redactor redactor;
};

static void erasure_scan_free(struct erasure_scan *scan)
{
    state_free(&scan->state);
    names_free(&scan->side_table);
    buffer_free(&scan->taped_sessions);
    redactor_free(&scan->redactor);
    *scan = (struct erasure_scan){.log = scan->log, .error = scan->error};
}

static bool next_session(struct reader *ids, struct session_id *id)
{
    get_copy(ids, id, sizeof *id);
    return !ids->failed;
}

static playlog_result scan_store(struct erasure_scan *scan)
{
    struct history history = {.log = scan->log, .uses_snapshots = true};
    TRY(history_load(&history, LOG_END, &scan->state, scan->error));
    TRY(log_read_gamers(scan->log, 0, &scan->side_table, scan->error));
    TRY(tapes_list(scan->log, &scan->taped_sessions, scan->error));

    struct reader ids = reader_of(buffer_span(&scan->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);)
        scan->has_running_session |= tape_is_running(log_directory(scan->log), &id);
    return PLAYLOG_OK;
}

/*
 * Whether a stored name is this one, ignoring case. It may be a local profile's, an account's on
 * any server, or that of such an account's guest.
 */
static bool has_name(struct span stored, struct span name)
{
    struct span shown = shown_gamertag(stored);
    size_t space = is_stranger_name(stored) ? span_find(shown, span_of(" (")) : SIZE_MAX;
    if (space != SIZE_MAX) shown.size = space;
    return span_equal_ignoring_case(stored, name) || span_equal_ignoring_case(shown, name);
}

/* Returns the first gamer after `after` who has this name, or 0. */
static gamer_id next_named(const struct names *gamers, struct span name, gamer_id after)
{
    for (gamer_id gamer = after + 1; gamer <= names_count(gamers); gamer++) {
        if (has_name(names_get(gamers, gamer), name)) return gamer;
    }
    return 0;
}

static bool tape_shows(const struct erasure_scan *scan, const struct event_buffer *buffer,
                       struct span name)
{
    struct event_buffer_reader reader = event_buffer_reader_of(buffer);
    for (const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0); entry;
         entry = event_buffer_seek(&reader, entry->number + 1)) {
        bool signs_in =
            entry->event.type == EVENT_sign_in && name.size > 0 && has_name(entry->gamertag, name);
        if (signs_in || redactor_finds(&scan->redactor, &entry->event)) return true;
    }
    return false;
}

/* A session may have crashed before its events reached the log. */
static playlog_result find_taped_sessions(struct erasure_scan *scan, struct span name)
{
    struct reader ids = reader_of(buffer_span(&scan->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);) {
        struct event_buffer buffer = {0};
        playlog_result result = tape_load(scan->log, &id, TAPE_EVENTS, &buffer, scan->error);
        if (result == PLAYLOG_OK && tape_shows(scan, &buffer, name) &&
            !names_intern(&scan->redactor.sessions, session_id_span(&id)))
            result = fail_no_memory(scan->error);
        event_buffer_free(&buffer);
        TRY(result);
    }
    return PLAYLOG_OK;
}

static playlog_result purge_files(struct erasure_scan *scan, struct span name)
{
    TRY(find_taped_sessions(scan, name));
    TRY(purge_caches(scan->log, scan->error));
    return purge_tapes(scan->log, &scan->redactor.sessions, name, scan->error);
}

static playlog_result remove_profile(const struct erasure_scan *scan, struct span name,
                                     bool *had_profile)
{
    struct path roster;
    TRY(roster_path_in_store(log_directory(scan->log), &roster, scan->error));
    return roster_remove(roster.text, name, had_profile, scan->error);
}

/* Removes the name from every file, and from the side table last. */
static playlog_result remove_name(struct erasure_scan *scan, gamer_id gamer, struct span name)
{
    /* If the name has been taken again since its erasure, these are the newcomer's. */
    if (!next_named(&scan->state.gamers, name, 0)) {
        bool had_profile = false;
        TRY(remove_profile(scan, name, &had_profile));
        if (is_account_name(name)) TRY(forget_credentials(shown_gamertag(name), scan->error));
    }
    TRY(purge_files(scan, name));
    return log_erase_gamer(scan->log, gamer, scan->error);
}

static playlog_result remove_text(struct erasure_scan *scan, struct erasures *erasures)
{
    bool has_redacted = false;
    bool has_name_left = names_count(&scan->redactor.gamertags) > 0;
    if (has_name_left || (erasures->includes_finished && scan->state.erased.count > 0))
        TRY(log_redact(scan->log, &scan->redactor, &has_redacted, scan->error));
    /* An earlier version may have finished an erasure, and left its text. */
    if (has_redacted) TRY(purge_files(scan, span_of("")));
    erasures->has_deleted_snapshots |= has_redacted;
    for (uint32_t i = 0; i < scan->state.erased.count; i++) {
        gamer_id gamer = scan->state.erased.items[i];
        struct span name = names_get(&scan->side_table, gamer);
        if (name.size == 0) continue;
        TRY(remove_name(scan, gamer, name));
        erasures->has_removed_name = true;
        erasures->has_deleted_snapshots = true;
    }
    /* The scrub runs even with nothing to finish, as an earlier run may have stopped just here. */
    return log_scrub(scan->log, scan->error);
}

static playlog_result finish_all(struct erasure_scan *scan, struct erasures *erasures)
{
    TRY(scan_store(scan));
    for (uint32_t i = 0; i < scan->state.erased.count; i++) {
        gamer_id gamer = scan->state.erased.items[i];
        if (!redactor_add(&scan->redactor, gamer, names_get(&scan->side_table, gamer)))
            return fail_no_memory(scan->error);
    }
    TRY(remove_text(scan, erasures));
    /* From that scrub on, writers leave the text out. Until then a game may have added more. */
    if (!scan->has_running_session || !erasures->has_removed_name) return PLAYLOG_OK;
    return remove_text(scan, erasures);
}

playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error)
{
    struct erasure_scan scan = {.log = log, .error = error};
    playlog_result result = finish_all(&scan, erasures);
    erasure_scan_free(&scan);
    return result;
}

static struct span account_key(struct span name)
{
    if (!is_account_name(name)) return (struct span){0};
    return (struct span){name.data + name.size - ACCOUNT_KEY_DIGITS, ACCOUNT_KEY_DIGITS};
}

/* An account whose gamertag has changed is in the store under each one, with the same key. */
static playlog_result erase_other_gamertags(struct correction *session, gamer_id gamer,
                                            struct span name)
{
    const struct names *gamers = &session->state.gamers;
    struct span key = account_key(names_get(gamers, gamer));
    for (gamer_id other = 1; key.size > 0 && other <= names_count(gamers); other++) {
        struct span stored = names_get(gamers, other);
        if (has_name(stored, name) || !span_equal(account_key(stored), key)) continue;
        TRY(correction_add(session, (struct event){.type = EVENT_erasure, .erasure = {other}},
                           NULL));
    }
    return PLAYLOG_OK;
}

static playlog_result write_tombstones(struct log *log, struct span name, playlog_error *error)
{
    struct correction session;
    struct history history = {.log = log, .uses_snapshots = true};
    playlog_result result = correction_begin(&session, history, NULL, error);
    gamer_id gamer = next_named(&session.state.gamers, name, 0);
    while (gamer != 0 && result == PLAYLOG_OK) {
        struct event erasure = {.type = EVENT_erasure, .erasure = {gamer}};
        result = correction_add(&session, erasure, NULL);
        if (result == PLAYLOG_OK) result = erase_other_gamertags(&session, gamer, name);
        gamer = next_named(&session.state.gamers, name, gamer);
    }
    return correction_end(&session, result);
}

/*
 * A name that is only in the roster or on a tape gets no tombstone. For one that is nowhere, such
 * as a mistyped one, nothing is deleted.
 */
static playlog_result remove_unlogged(struct erasure_scan *scan, struct span name, bool *was_known)
{
    TRY(remove_profile(scan, name, was_known));
    TRY(find_taped_sessions(scan, name));
    *was_known |= names_count(&scan->redactor.sessions) > 0;
    return *was_known ? purge_files(scan, name) : PLAYLOG_OK;
}

static playlog_result begin_erasure(struct erasure_scan *scan, struct span name, bool *was_known)
{
    TRY(scan_store(scan));
    if (scan->has_running_session && !next_named(&scan->side_table, name, 0)) {
        thread_pause(SIGN_IN_DELAY_NS);
        erasure_scan_free(scan);
        TRY(scan_store(scan));
    }
    *was_known = next_named(&scan->side_table, name, 0) != 0;
    if (!*was_known) return remove_unlogged(scan, name, was_known);
    if (!next_named(&scan->state.gamers, name, 0)) return PLAYLOG_OK;
    return write_tombstones(scan->log, name, scan->error);
}

static playlog_result erase(struct log *log, struct span name, bool *was_known,
                            playlog_error *error)
{
    struct erasure_scan scan = {.log = log, .error = error};
    playlog_result result = begin_erasure(&scan, name, was_known);
    erasure_scan_free(&scan);
    TRY(result);

    struct erasures erasures = {.includes_finished = true};
    return finish_erasures(log, &erasures, error);
}

playlog_result forget_gamer(const struct locations *locations, const char *gamertag,
                            struct forgotten *forgotten, playlog_error *error)
{
    *forgotten = (struct forgotten){0};
    struct span name = span_of(gamertag);
    if (name.size == 0) return fail(error, PLAYLOG_INVALID_ARGUMENT, "the gamertag is empty");

    struct log *log = NULL;
    TRY(log_open(locations->store.text, LOG_EXISTING, &log, error));
    /* While the shared roster has the profile, the next session would record the name again. */
    const char *roster = locations->roster.text;
    bool had_profile = false;
    struct path own_roster;
    playlog_result result = roster_path_in_store(locations->store.text, &own_roster, error);
    if (result == PLAYLOG_OK && roster[0] && strcmp(roster, own_roster.text) != 0)
        result = roster_remove(roster, name, &had_profile, error);
    /* A copy that waits to be merged may have the person too. */
    joiner_finish(&(struct joiner){.history = {.log = log, .uses_snapshots = true}});
    if (result == PLAYLOG_OK) result = erase(log, name, &forgotten->was_known, error);
    log_close(log);
    forgotten->was_in_shared_roster = had_profile;
    forgotten->was_known |= had_profile;
    return result;
}
