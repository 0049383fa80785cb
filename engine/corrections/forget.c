#include "engine/corrections/forget.h"

#include "engine/client/client.h"
#include "engine/history/walk.h"
#include "events/remote_names.h"
#include "io/files/roster.h"
#include "io/log/disk/purge.h"

struct name_id {
    gamer_id gamer; /* 0 if the log does not know them */
    struct span name;
};

/* What must be known of a store to erase someone from it. */
struct inquiry {
    struct log *log;
    playlog_error *error;
    struct state state;
    struct names side_table; /* Unlike the state, it keeps a name until its erasure is finished. */
    struct buffer taped_sessions;
    bool has_running_session;
};

static void inquiry_free(struct inquiry *inquiry)
{
    state_free(&inquiry->state);
    names_free(&inquiry->side_table);
    buffer_free(&inquiry->taped_sessions);
}

static bool next_session(struct reader *ids, struct session_id *id)
{
    get_copy(ids, id, sizeof *id);
    return !ids->failed;
}

static playlog_result inquire(struct inquiry *inquiry)
{
    struct history history = {.log = inquiry->log, .uses_snapshots = true};
    TRY(history_load(&history, LOG_END, &inquiry->state, inquiry->error));
    TRY(log_read_gamers(inquiry->log, 0, &inquiry->side_table, inquiry->error));
    TRY(tapes_list(inquiry->log, &inquiry->taped_sessions, inquiry->error));

    struct reader ids = reader_of(buffer_span(&inquiry->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);)
        inquiry->has_running_session |= tape_is_running(log_directory(inquiry->log), &id);
    return PLAYLOG_OK;
}

/* In any case of letters: as a local profile, as anyone on a server, or as such a one's guest. */
static bool goes_by(struct span stored, struct span name)
{
    struct span shown = shown_gamertag(stored);
    size_t space = is_stranger_name(stored) ? span_find(shown, span_of(" (")) : SIZE_MAX;
    if (space != SIZE_MAX) shown.size = space;
    return span_equal_ignoring_case(stored, name) || span_equal_ignoring_case(shown, name);
}

/* The first gamer after `after` who goes by this name, or 0. */
static gamer_id next_named(const struct names *gamers, struct span name, gamer_id after)
{
    for (gamer_id gamer = after + 1; gamer <= names_count(gamers); gamer++) {
        if (goes_by(names_get(gamers, gamer), name)) return gamer;
    }
    return 0;
}

static bool signs_in(const struct event *event, struct span new_name, struct name_id name_id)
{
    if (event->type != EVENT_sign_in) return false;
    return (name_id.gamer != 0 && event->sign_in.gamer == name_id.gamer) ||
           goes_by(new_name, name_id.name);
}

static playlog_result add_session(struct names *sessions, const struct session_id *id,
                                  playlog_error *error)
{
    bool is_added = names_intern(sessions, (struct span){(const char *)id, sizeof *id}) != 0;
    return is_added ? PLAYLOG_OK : fail_no_memory(error);
}

static playlog_result find_logged_sessions(const struct inquiry *inquiry, struct name_id name_id,
                                           struct names *sessions)
{
    struct walk walk;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, inquiry->log, 0, inquiry->error);
    while (result == PLAYLOG_OK) {
        result = walk_next(&walk, &logged, inquiry->error);
        if (result != PLAYLOG_OK || !logged) break;
        if (signs_in(&logged->event, (struct span){0}, name_id))
            result = add_session(sessions, &logged->commit->session, inquiry->error);
    }
    walk_free(&walk);
    return result;
}

static bool tape_signs_in(const struct event_buffer *buffer, struct name_id name_id)
{
    struct event_buffer_reader reader = event_buffer_reader_of(buffer);
    const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0);
    while (entry && !signs_in(&entry->event, entry->gamertag, name_id))
        entry = event_buffer_seek(&reader, entry->number + 1);
    return entry != NULL;
}

/* A session may have crashed before its sign-in reached the log. */
static playlog_result find_taped_sessions(const struct inquiry *inquiry, struct name_id name_id,
                                          struct names *sessions)
{
    struct reader ids = reader_of(buffer_span(&inquiry->taped_sessions));
    for (struct session_id id; next_session(&ids, &id);) {
        struct event_buffer buffer = {0};
        playlog_result result = tape_load(inquiry->log, &id, TAPE_EVENTS, &buffer, inquiry->error);
        if (result == PLAYLOG_OK && tape_signs_in(&buffer, name_id))
            result = add_session(sessions, &id, inquiry->error);
        event_buffer_free(&buffer);
        TRY(result);
    }
    return PLAYLOG_OK;
}

static playlog_result purge_files(const struct inquiry *inquiry, struct name_id name_id,
                                  struct names *sessions)
{
    bool may_have_played = name_id.gamer != 0 && !inquiry->state.service;
    if (may_have_played) TRY(find_logged_sessions(inquiry, name_id, sessions));
    TRY(purge_caches(inquiry->log, inquiry->error));
    return purge_tapes(inquiry->log, sessions, name_id.name, inquiry->error);
}

/* All but the data file. A name that is nobody's, such as a mistyped one, deletes nothing. */
static playlog_result remove_from_files(const struct inquiry *inquiry, struct name_id name_id,
                                        bool *was_known)
{
    struct path roster;
    bool had_profile = false;
    TRY(roster_path_in_store(log_directory(inquiry->log), &roster, inquiry->error));
    /* If the name has been taken again since its erasure, the profile is the newcomer's. */
    if (!next_named(&inquiry->state.gamers, name_id.name, 0))
        TRY(roster_remove(roster.text, name_id.name, &had_profile, inquiry->error));

    struct names sessions = {0};
    playlog_result result = find_taped_sessions(inquiry, name_id, &sessions);
    *was_known = name_id.gamer != 0 || had_profile || names_count(&sessions) > 0;
    if (result == PLAYLOG_OK && *was_known) result = purge_files(inquiry, name_id, &sessions);
    names_free(&sessions);
    return result;
}

static playlog_result finish_all(struct inquiry *inquiry, struct erasures *erasures)
{
    TRY(inquire(inquiry));
    for (uint32_t i = 0; i < inquiry->state.erased.count; i++) {
        gamer_id gamer = inquiry->state.erased.items[i];
        struct name_id name_id = {gamer, names_get(&inquiry->side_table, gamer)};
        if (name_id.name.size == 0) continue;
        if (inquiry->has_running_session) {
            erasures->waiting++;
            continue;
        }
        bool was_known = false;
        TRY(remove_from_files(inquiry, name_id, &was_known));
        TRY(log_erase_gamer(inquiry->log, gamer, inquiry->error));
        erasures->finished++;
    }
    /* Also with nothing to finish: an earlier run may have been cut off just here. */
    return log_scrub(inquiry->log, inquiry->error);
}

playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error)
{
    *erasures = (struct erasures){0};
    struct inquiry inquiry = {.log = log, .error = error};
    playlog_result result = finish_all(&inquiry, erasures);
    inquiry_free(&inquiry);
    return result;
}

static playlog_result submit_erasures(playlog_client *client, struct span name)
{
    /* The roster that it has just recorded may have brought the name in once more. */
    TRY(client_settle(client));
    const struct names *gamers = &client->session.stored.gamers;
    for (gamer_id gamer = 0; (gamer = next_named(gamers, name, gamer)) != 0;) {
        struct input input = {.event = {.type = EVENT_erasure, .erasure = {gamer}},
                              .gamertag = names_get(gamers, gamer)};
        TRY(client_submit(client, &input).result);
    }
    return client_settle(client);
}

static playlog_result write_tombstones(const char *store, struct span name, playlog_error *error)
{
    const playlog_configuration offline = {.size = sizeof offline};
    const playlog_options options = {
        .size = sizeof options,
        .store_directory = store,
        .configuration = &offline,
        .flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_RECORDED_TITLE | PLAYLOG_NO_REPLAY_VARIABLE,
    };
    playlog_client *client = NULL;
    TRY(playlog_open(&options, &client, error));
    playlog_result result = submit_erasures(client, name);
    if (result != PLAYLOG_OK) *error = client->error;
    playlog_close(client); /* If it fails, only the mark of the session's end is lost. */
    return result;
}

static playlog_result fail_running(const struct log *log, playlog_error *error)
{
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "a session is running on the store %s, and could write the name again; "
                "close the game, then run this again",
                log_directory(log));
}

static playlog_result begin_erasure(struct inquiry *inquiry, struct span name, bool *was_known)
{
    TRY(inquire(inquiry));
    if (inquiry->has_running_session) return fail_running(inquiry->log, inquiry->error);

    /* A name that is only in the roster or on a tape will get no tombstone to lead there. */
    *was_known = next_named(&inquiry->side_table, name, 0) != 0;
    if (!*was_known) return remove_from_files(inquiry, (struct name_id){.name = name}, was_known);
    if (!next_named(&inquiry->state.gamers, name, 0)) return PLAYLOG_OK;
    return write_tombstones(log_directory(inquiry->log), name, inquiry->error);
}

static playlog_result erase(struct log *log, struct span name, bool *was_known,
                            playlog_error *error)
{
    struct inquiry inquiry = {.log = log, .error = error};
    playlog_result result = begin_erasure(&inquiry, name, was_known);
    inquiry_free(&inquiry);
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
