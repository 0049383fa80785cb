#include "engine/corrections/forget.h"

#include "engine/corrections/correction.h"
#include "engine/history/walk.h"
#include "events/remote_names.h"
#include "io/files/roster.h"
#include "io/log/disk/purge.h"

struct erased_gamer {
    gamer_id gamer; /* 0 if the log does not know them */
    struct span name;
};

/* What must be known of a store to erase someone from it. */
struct erasure_scan {
    struct log *log;
    playlog_error *error;
    struct state state;
    struct names side_table; /* Unlike the state, it keeps a name until its erasure is finished. */
    struct buffer taped_sessions;
    bool has_running_session;
};

static void erasure_scan_free(struct erasure_scan *scan)
{
    state_free(&scan->state);
    names_free(&scan->side_table);
    buffer_free(&scan->taped_sessions);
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

static bool signs_in(const struct event *event, struct span new_name, struct erased_gamer target)
{
    if (event->type != EVENT_sign_in) return false;
    return (target.gamer != 0 && event->sign_in.gamer == target.gamer) ||
           has_name(new_name, target.name);
}

static playlog_result add_session(struct names *sessions, const struct session_id *id,
                                  playlog_error *error)
{
    bool is_added = names_intern(sessions, (struct span){(const char *)id, sizeof *id}) != 0;
    return is_added ? PLAYLOG_OK : fail_no_memory(error);
}

static playlog_result find_logged_sessions(const struct erasure_scan *scan,
                                           struct erased_gamer target, struct names *sessions)
{
    struct walk walk;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, scan->log, 0, scan->error);
    while (result == PLAYLOG_OK) {
        result = walk_next(&walk, &logged, scan->error);
        if (result != PLAYLOG_OK || !logged) break;
        if (signs_in(&logged->event, (struct span){0}, target))
            result = add_session(sessions, &logged->commit->session, scan->error);
    }
    walk_free(&walk);
    return result;
}

static bool tape_signs_in(const struct event_buffer *buffer, struct erased_gamer target)
{
    struct event_buffer_reader reader = event_buffer_reader_of(buffer);
    const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0);
    while (entry && !signs_in(&entry->event, entry->gamertag, target))
        entry = event_buffer_seek(&reader, entry->number + 1);
    return entry != NULL;
}

/* A session may have crashed before its sign-in reached the log. */
static playlog_result find_taped_sessions(const struct erasure_scan *scan,
                                          struct erased_gamer target, struct names *sessions)
{
    struct reader ids = reader_of(buffer_span(&scan->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);) {
        struct event_buffer buffer = {0};
        playlog_result result = tape_load(scan->log, &id, TAPE_EVENTS, &buffer, scan->error);
        if (result == PLAYLOG_OK && tape_signs_in(&buffer, target))
            result = add_session(sessions, &id, scan->error);
        event_buffer_free(&buffer);
        TRY(result);
    }
    return PLAYLOG_OK;
}

static playlog_result purge_files(const struct erasure_scan *scan, struct erased_gamer target,
                                  struct names *sessions)
{
    bool may_have_played = target.gamer != 0 && !scan->state.service;
    if (may_have_played) TRY(find_logged_sessions(scan, target, sessions));
    TRY(purge_caches(scan->log, scan->error));
    return purge_tapes(scan->log, sessions, target.name, scan->error);
}

/*
 * Removes the name from every file but the data file. For a name that the store does not know, such
 * as a mistyped one, it deletes nothing.
 */
static playlog_result remove_from_files(const struct erasure_scan *scan, struct erased_gamer target,
                                        bool *was_known)
{
    struct path roster;
    bool had_profile = false;
    TRY(roster_path_in_store(log_directory(scan->log), &roster, scan->error));
    /* If the name has been taken again since its erasure, the profile is the newcomer's. */
    if (!next_named(&scan->state.gamers, target.name, 0))
        TRY(roster_remove(roster.text, target.name, &had_profile, scan->error));

    struct names sessions = {0};
    playlog_result result = find_taped_sessions(scan, target, &sessions);
    *was_known = target.gamer != 0 || had_profile || names_count(&sessions) > 0;
    if (result == PLAYLOG_OK && *was_known) result = purge_files(scan, target, &sessions);
    names_free(&sessions);
    return result;
}

static playlog_result finish_all(struct erasure_scan *scan, struct erasures *erasures)
{
    TRY(scan_store(scan));
    for (uint32_t i = 0; i < scan->state.erased.count; i++) {
        gamer_id gamer = scan->state.erased.items[i];
        struct erased_gamer target = {gamer, names_get(&scan->side_table, gamer)};
        if (target.name.size == 0) continue;
        if (scan->has_running_session) {
            erasures->waiting++;
            continue;
        }
        bool was_known = false;
        TRY(remove_from_files(scan, target, &was_known));
        TRY(log_erase_gamer(scan->log, gamer, scan->error));
        erasures->finished++;
    }
    /* The scrub runs even with nothing to finish, as an earlier run may have stopped just here. */
    return log_scrub(scan->log, scan->error);
}

playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error)
{
    *erasures = (struct erasures){0};
    struct erasure_scan scan = {.log = log, .error = error};
    playlog_result result = finish_all(&scan, erasures);
    erasure_scan_free(&scan);
    return result;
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
        gamer = next_named(&session.state.gamers, name, gamer);
    }
    return correction_end(&session, result);
}

static playlog_result fail_running(const struct log *log, playlog_error *error)
{
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "a session is running on the store %s, and could write the name again; "
                "close the game, then run this again",
                log_directory(log));
}

static playlog_result begin_erasure(struct erasure_scan *scan, struct span name, bool *was_known)
{
    TRY(scan_store(scan));
    if (scan->has_running_session) return fail_running(scan->log, scan->error);

    /* A name that is only in the roster or on a tape gets no tombstone, so it is removed now. */
    *was_known = next_named(&scan->side_table, name, 0) != 0;
    if (!*was_known) return remove_from_files(scan, (struct erased_gamer){.name = name}, was_known);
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

    struct erasures erasures;
    TRY(finish_erasures(log, &erasures, error));
    return erasures.waiting > 0 ? fail_running(log, error) : PLAYLOG_OK;
}

static bool roster_has(const char *path, struct span name)
{
    struct roster roster;
    playlog_error unreadable;
    return path[0] != '\0' && roster_read(path, &roster, &unreadable) == PLAYLOG_OK &&
           roster_find(&roster, name);
}

playlog_result forget_gamer(const struct locations *locations, const char *gamertag,
                            struct forgotten *forgotten, playlog_error *error)
{
    *forgotten = (struct forgotten){0};
    struct span name = span_of(gamertag);
    if (name.size == 0) return fail(error, PLAYLOG_INVALID_ARGUMENT, "the gamertag is empty");

    struct log *log = NULL;
    TRY(log_open(locations->store.text, LOG_EXISTING, &log, error));
    playlog_result result = erase(log, name, &forgotten->was_known, error);
    log_close(log);
    forgotten->is_in_shared_roster = roster_has(locations->roster.text, name);
    return result;
}
