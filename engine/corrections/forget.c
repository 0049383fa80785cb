#include "engine/corrections/forget.h"

#include "engine/corrections/correction.h"
#include "engine/corrections/erased_profiles.h"
#include "engine/corrections/joiner.h"
#include "engine/corrections/person.h"
#include "engine/names/search.h"
#include "events/dependence.h"
#include "events/remote_names.h"
#include "io/files/roster.h"
#include "io/log/disk/purge.h"
#include "io/log/erasure/redact_log.h"
#include "io/log/files/uploads.h"
#include "io/log/read.h"
#include "io/net/accounts/forget_credentials.h"
#include "io/system/browser.h"
#include "io/thread.h"

/* A running game writes a sign-in within a second. */
#define SIGN_IN_DELAY_NS INT64_C(1200000000)

/* What must be known of a store to erase someone from it. */
struct erasure_scan {
    struct log *log;
    playlog_error *error;
    const char *shared_roster; /* It may be NULL. */
    struct state state;
    struct names side_table; /* Unlike the state, it keeps a name until its erasure is finished. */
    struct names returned_names; /* These were erased, and a restored copy still has them. */
    struct buffer taped_sessions;
    bool has_running_session;
    struct redactor redactor;
};

static void erasure_scan_free(struct erasure_scan *scan)
{
    state_free(&scan->state);
    names_free(&scan->side_table);
    names_free(&scan->returned_names);
    buffer_free(&scan->taped_sessions);
    redactor_free(&scan->redactor);
    *scan = (struct erasure_scan){scan->log, scan->error, .shared_roster = scan->shared_roster};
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

static bool has_named(const struct names *gamers, struct span name)
{
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++) {
        if (person_has_name(names_get(gamers, gamer), name)) return true;
    }
    return false;
}

static bool tape_shows(const struct erasure_scan *scan, const struct event_buffer *buffer,
                       struct span name)
{
    bool has_keyboard = false;
    bool has_sign_in = false;
    struct event_buffer_reader reader = event_buffer_reader_of(buffer);
    for (const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0); entry;
         entry = event_buffer_seek(&reader, entry->number + 1)) {
        bool takes_part = (is_appearance(&entry->event) || is_dependence(&entry->event)) &&
                          name.size > 0 && person_has_name(entry->gamertag, name);
        if (takes_part || redactor_finds(&scan->redactor, &entry->event)) return true;
        has_keyboard |= entry->event.type == EVENT_guide_keyboard;
        has_sign_in |= entry->event.type == EVENT_sign_in;
    }
    return has_keyboard && !has_sign_in && names_count(&scan->redactor.gamers) > 0;
}

/* A session may have crashed before its events reached the log. */
static playlog_result find_taped_sessions(struct erasure_scan *scan, struct span name)
{
    struct reader ids = reader_of(buffer_span(&scan->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);) {
        struct event_buffer buffer = {0};
        playlog_result result = tape_load(scan->log, &id, &buffer, scan->error);
        if (result == PLAYLOG_OK && tape_shows(scan, &buffer, name) &&
            !names_intern(&scan->redactor.sessions, session_id_span(&id)))
            result = fail_no_memory(scan->error);
        event_buffer_free(&buffer);
        TRY(result);
    }
    return PLAYLOG_OK;
}

static playlog_result purge_uploads(const struct erasure_scan *scan, struct span name,
                                    bool *was_named)
{
    return uploads_purge(log_directory(scan->log), owners_gamertag(name), was_named, scan->error);
}

static playlog_result purge_files(struct erasure_scan *scan, struct span name)
{
    TRY(find_taped_sessions(scan, name));
    TRY(purge_caches(scan->log, scan->error));
    TRY(purge_uploads(scan, name, &(bool){false}));
    return purge_tapes(scan->log, &scan->redactor.sessions, name, scan->error);
}

static playlog_result remove_profile(const struct erasure_scan *scan, struct span name,
                                     bool *had_profile)
{
    struct path roster;
    TRY(roster_path_in_store(log_directory(scan->log), &roster, scan->error));
    return roster_remove(roster.text, name, had_profile, scan->error);
}

/* Keeps a profile from coming back with an older roster. */
static playlog_result bar_profile(const struct erasure_scan *scan, struct span name)
{
    if (scan->state.service || !is_profile_name(name)) return PLAYLOG_OK;
    return erased_profiles_add(log_directory(scan->log), scan->shared_roster, name, scan->error);
}

/* Removes the name from every file, and from the side table last. */
static playlog_result remove_name(struct erasure_scan *scan, gamer_id gamer, struct span name)
{
    /* If the name has been taken again since its erasure, these are the newcomer's. */
    if (!names_find_any_case(&scan->state.gamers, name)) {
        bool had_profile = false;
        TRY(remove_profile(scan, name, &had_profile));
        TRY(bar_profile(scan, name));
        if (!SYSTEM_IS_BROWSER && is_account_name(name)) TRY(forget_credentials(name, scan->error));
    }
    TRY(purge_files(scan, name));
    return log_erase_gamer(scan->log, gamer, scan->error);
}

/* Whoever a merged copy names and the store does not has been erased here. */
static playlog_result list_returned_names(struct erasure_scan *scan, struct log *copy)
{
    struct names theirs = {0};
    playlog_result result = log_read_gamers(copy, 0, &theirs, scan->error);
    for (gamer_id gamer = 1; result == PLAYLOG_OK && gamer <= names_count(&theirs); gamer++) {
        struct span name = names_get(&theirs, gamer);
        if (name.size == 0 || names_find_any_case(&scan->state.gamers, name)) continue;
        if (!names_intern(&scan->returned_names, name) ||
            !names_intern(&scan->redactor.gamertags, shown_gamertag(name)))
            result = fail_no_memory(scan->error);
    }
    names_free(&theirs);
    return result;
}

/* A restored folder brings back the roster, tapes and snapshots from before an erasure. */
static playlog_result purge_restored_files(struct erasure_scan *scan)
{
    for (uint32_t i = 1; i <= names_count(&scan->returned_names); i++) {
        struct span name = names_get(&scan->returned_names, i);
        bool had_profile = false;
        TRY(remove_profile(scan, name, &had_profile));
        if (had_profile) TRY(bar_profile(scan, name));
        TRY(purge_files(scan, name));
    }
    /* Someone whose name has been taken again is found only by their sessions. */
    return purge_files(scan, span_of(""));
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
        if (erasures->before_removal) erasures->before_removal(erasures->context, name.data);
        TRY(remove_name(scan, gamer, name));
        erasures->has_removed_name = true;
        erasures->has_deleted_snapshots = true;
    }
    if (scan->state.erased.count > 0) TRY(purge_index(scan->log, scan->error));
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
    if (erasures->restored) TRY(list_returned_names(scan, erasures->restored));
    TRY(remove_text(scan, erasures));
    if (erasures->restored) TRY(purge_restored_files(scan));
    /* From that scrub on, writers leave the text out. Until then a game may have added more. */
    if (!scan->has_running_session || !erasures->has_removed_name) return PLAYLOG_OK;
    return remove_text(scan, erasures);
}

playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error)
{
    struct erasure_scan scan = {log, error, .shared_roster = erasures->shared_roster};
    playlog_result result = finish_all(&scan, erasures);
    erasure_scan_free(&scan);
    return result;
}

/* The side table still has the names of those whose erasure has only begun. */
static playlog_result write_tombstones(struct log *log, const struct names *side_table,
                                       struct span name, playlog_error *error)
{
    struct correction session;
    struct history history = {.log = log, .uses_snapshots = true};
    playlog_result result = correction_begin(&session, history, NULL, error);
    const struct names *gamers = &session.state.gamers;
    for (gamer_id gamer = 1; result == PLAYLOG_OK && gamer <= names_count(gamers); gamer++) {
        struct event erasure = {.type = EVENT_erasure, .erasure = {gamer}};
        if (person_includes(side_table, name, names_get(gamers, gamer)))
            result = correction_add(&session, erasure, NULL);
    }
    return correction_end(&session, result);
}

playlog_result finish_account_erasures(struct log *log, const struct state *state,
                                       playlog_error *error)
{
    if (state->erased.count == 0) return PLAYLOG_OK;
    struct names side_table = {0};
    bool is_unfinished = false;
    playlog_result result = log_read_gamers(log, 0, &side_table, error);
    for (uint32_t i = 0; result == PLAYLOG_OK && i < state->erased.count; i++) {
        struct span name = names_get(&side_table, state->erased.items[i]);
        if (!is_account_name(name)) continue;
        is_unfinished = true;
        /* A merge may have given the name to a successor. */
        if (!names_find(&state->gamers, name))
            result = write_tombstones(log, &side_table, name, error);
    }
    names_free(&side_table);
    if (result != PLAYLOG_OK || !is_unfinished) return result;
    return finish_erasures(log, &(struct erasures){0}, error);
}

/*
 * A name that is only in the roster, on a tape or in an upload gets no tombstone. For one that is
 * nowhere, such as a mistyped one, nothing is deleted.
 */
static playlog_result remove_unlogged(struct erasure_scan *scan, struct span name,
                                      struct forgotten *forgotten)
{
    bool *was_known = &forgotten->was_known;
    TRY(remove_profile(scan, person_profile_name(name), was_known));
    if (*was_known || forgotten->was_in_shared_roster)
        TRY(bar_profile(scan, person_profile_name(name)));
    TRY(find_taped_sessions(scan, name));
    *was_known |= names_count(&scan->redactor.sessions) > 0;
    TRY(purge_uploads(scan, name, was_known));
    return *was_known ? purge_files(scan, person_profile_name(name)) : PLAYLOG_OK;
}

/* A roster that cannot be read is reported when the profile is removed from it. */
static bool is_in_roster(const char *path, struct span name)
{
    struct roster roster = {0};
    playlog_error unread;
    return path[0] && roster_read(path, &roster, &unread) == PLAYLOG_OK &&
           roster_find(&roster, name) != NULL;
}

/* An erasure is for good, so it takes the one name that can mean nobody else. */
static playlog_result refuse_display_name(const struct erasure_scan *scan, const char *roster_path,
                                          struct span name)
{
    struct roster roster = {0};
    playlog_error unread;
    if (roster_path[0]) (void)roster_read(roster_path, &roster, &unread);
    struct named_profiles found = profiles_named(&scan->state, &roster, name);
    TRY(named_profiles_check_unique(&found, name, scan->error));
    gamer_id former = display_names_owner(&scan->state.display_names, name);
    if (found.count == 0 && !former) return PLAYLOG_OK;
    struct span gamertag =
        found.count > 0 ? found.gamertags[0] : names_get(&scan->state.gamers, former);
    return fail(scan->error, PLAYLOG_INVALID_ARGUMENT,
                "%.*s is a display name; to erase that person, give their gamertag, \"%.*s\"",
                SPAN_PRINT(name), SPAN_PRINT(gamertag));
}

static playlog_result begin_erasure(struct erasure_scan *scan, const struct locations *locations,
                                    struct span name, struct forgotten *forgotten)
{
    TRY(scan_store(scan));
    if (scan->has_running_session && !has_named(&scan->side_table, name)) {
        thread_pause(SIGN_IN_DELAY_NS);
        erasure_scan_free(scan);
        TRY(scan_store(scan));
    }
    const char *roster = locations->roster.text;
    struct path own_roster;
    TRY(roster_path_in_store(locations->store.text, &own_roster, scan->error));
    bool has_profile = is_in_roster(roster, name) || is_in_roster(own_roster.text, name);
    if (!has_profile && !has_named(&scan->side_table, name))
        TRY(refuse_display_name(scan, roster, name));
    TRY(person_check_unique(&scan->state.gamers, name, has_profile, scan->error));

    /* While the shared roster has the profile, the next session would record the name again. */
    if (roster[0] && strcmp(roster, own_roster.text) != 0)
        TRY(roster_remove(roster, person_profile_name(name), &forgotten->was_in_shared_roster,
                          scan->error));
    forgotten->was_known = has_named(&scan->side_table, name);
    if (!forgotten->was_known) return remove_unlogged(scan, name, forgotten);
    if (!has_named(&scan->state.gamers, name)) return PLAYLOG_OK;
    return write_tombstones(scan->log, &scan->side_table, name, scan->error);
}

static playlog_result erase(struct log *log, const struct locations *locations, struct span name,
                            struct forgotten *forgotten, playlog_error *error)
{
    const char *roster = locations->roster.text[0] ? locations->roster.text : NULL;
    struct erasure_scan scan = {log, error, .shared_roster = roster};
    playlog_result result = begin_erasure(&scan, locations, name, forgotten);
    erasure_scan_free(&scan);
    TRY(result);

    struct erasures erasures = {.includes_finished = true, .shared_roster = roster};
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
    /* A copy that waits to be merged may have the person too. */
    joiner_finish(&(struct joiner){.history = {.log = log, .uses_snapshots = true}},
                  &(struct roster){0});
    playlog_result result = erase(log, locations, name, forgotten, error);
    log_close(log);
    forgotten->was_known |= forgotten->was_in_shared_roster;
    return result;
}
