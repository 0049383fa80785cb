#include "replay/store/reading.h"

#include "engine/history/timeline.h"
#include "engine/names/search.h"
#include "events/remote_names.h"
#include "events/util/calendar.h"
#include "io/files/roster.h"
#include "io/files/title.h"
#include "io/json/writer.h"
#include "io/log/files/bundle.h"
#include "io/log/memory.h"
#include "io/log/read.h"
#include "io/system.h"
#include "projections/service/service.h"
#include "service/corrections/served.h"

#include "replay/output/output.h"
#include "replay/output/progress.h"
#include <stdlib.h>

#include <inttypes.h>

playlog_result store_locate(const struct options *options, struct locations *locations,
                            playlog_error *error)
{
    if (options->store && options->app) return fail_usage(error, "give --store or --app, not both");
    if (!options->store && !options->app && !environment_get("PLAYLOG_STORE"))
        return fail_usage(error, "name a store, with --store DIR, --app NAME or PLAYLOG_STORE");
    return locations_find(options->app, options->store, !options->app, locations, error);
}

playlog_result store_open(const struct options *options, struct store *store, playlog_error *error)
{
    *store = (struct store){.history.uses_snapshots = !options->no_snapshots};
    TRY(store_locate(options, &store->locations, error));
    if (file_status(store->locations.store.text).kind == FILE_REGULAR) {
        struct path bundle = store->locations.store;
        return store_open_bundle(bundle.text, store, error);
    }
    TRY(log_open(store->locations.store.text, LOG_READING, &store->history.log, error));
    return log_read_head(store->history.log, &store->head, error);
}

playlog_result store_open_bundle(const char *path, struct store *store, playlog_error *error)
{
    *store = (struct store){0};
    TRY(system_start(error));
    TRY(bundle_open(path, &store->history.log, error));
    return log_read_head(store->history.log, &store->head, error);
}

void store_close(struct store *store)
{
    server_context_free(&store->server);
    free(store->friends.items);
    state_free(&store->state);
    log_close(store->history.log);
}

/*
 * A commit had been written by a time if its stamp says so, or a clock that can be trusted. Merged
 * commits have the times of another store, so only this store's own mark its time.
 */
static playlog_result find_position(struct log *log, struct moment *moment, playlog_error *error)
{
    playlog_ticks now = clock_read_shifted().wall;
    struct timeline timeline;
    playlog_result result =
        timeline_read(log, LOG_END, now > moment->time ? now : moment->time, &timeline, error);
    for (uint32_t i = 0; result == PLAYLOG_OK && i < timeline.commits.count; i++) {
        const struct timed_commit *it = &timeline.commits.items[i];
        playlog_ticks written = it->is_trusted ? it->time : it->place.stamp;
        if (!it->is_merged && written <= moment->time) moment->position = it->last_position;
    }
    free(timeline.commits.items);
    return result;
}

static playlog_result find_time(struct log *log, struct moment *moment, playlog_error *error)
{
    struct scan scan = scan_after(log, moment->position > 0 ? moment->position - 1 : 0);
    const struct commit *commit = NULL;
    playlog_result result = scan_next(&scan, &commit, error);
    if (result == PLAYLOG_OK && commit) moment->time = commit_time(commit);
    scan_free(&scan);
    return result;
}

/* Fills in whichever of the moment's position and time is missing. */
static playlog_result resolve(const struct store *store, struct moment *moment,
                              playlog_error *error)
{
    if (moment->kind == MOMENT_TIME) return find_position(store->history.log, moment, error);
    moment->time = clock_read_shifted().wall;
    if (moment->kind == MOMENT_NONE) {
        moment->position = store->head.position;
        return PLAYLOG_OK;
    }
    if (moment->position > store->head.position)
        return fail(error, PLAYLOG_OUT_OF_RANGE,
                    "there is no position %" PRIu64 "; the log ends at %" PRIu64, moment->position,
                    store->head.position);
    return find_time(store->history.log, moment, error);
}

playlog_result store_fold(const struct options *options, struct store *store, playlog_error *error)
{
    struct moment at = options->at;
    progress_start("Loading", 0);
    playlog_result result = resolve(store, &at, error);
    if (result == PLAYLOG_OK)
        result = history_load(&store->history, at.position, &store->state, error);
    store->now = at.time;
    return progress_stop(result);
}

static playlog_result fail_title(const struct state *state, const char *game, playlog_error *error)
{
    const struct tables *tables = state->service->tables;
    struct buffer ids = {0};
    const struct title_event *title = NULL;
    FOR_EACH_ROW (title, ALL_ROWS(tables, title)) {
        put_byte(&ids, ' ');
        put_bytes(&ids, title->id.data, title->id.size);
    }
    struct span known = ids.size > 0 ? buffer_span(&ids) : span_of(" none");
    playlog_result result = PLAYLOG_OK;
    if (game || ids.size == 0)
        result = fail(error, PLAYLOG_NOT_FOUND,
                      "there is no title%s%s at position %" PRIu64 "; the store has:%.*s",
                      game ? " " : "", game ? json_quote(span_of(game)).text : "", state->position,
                      SPAN_PRINT(known));
    else
        result =
            fail_usage(error, "name a title with --game; the store has:%.*s", SPAN_PRINT(known));
    buffer_free(&ids);
    return result;
}

/* The state of one title has no friendships, so these are noted before it is chosen. */
static bool note_friends(struct store *store, const char *gamertag)
{
    const struct tables *tables = store->state.service->tables;
    gamer_id gamer = names_find_any_case(&store->state.gamers, span_of(gamertag));
    struct walker edges = SOME_ROWS(tables, friend_edge, from, .gamer = gamer);
    if (!array_reserve(&store->friends, edges.count)) return false;
    const struct friend_edge_event *edge = NULL;
    FOR_EACH_ROW (edge, edges) {
        if (FIND_ROW(tables, friend_edge, .gamer = edge->other, .other = gamer))
            array_push(&store->friends, edge->other);
    }
    return true;
}

playlog_result state_find_title(const struct state *state, const char *game, uint32_t *number,
                                playlog_error *error)
{
    const struct tables *tables = state->service->tables;
    struct walker titles =
        game ? SOME_ROWS(tables, title, by_id, .id = span_of(game)) : ALL_ROWS(tables, title);
    if (titles.count != 1) return fail_title(state, game, error);
    *number = ((const struct title_event *)first_row(titles))->number;
    return PLAYLOG_OK;
}

playlog_result store_load(const struct options *options, struct store *store, playlog_error *error)
{
    uint32_t title = 0;
    TRY(store_fold(options, store, error));
    if (!store->state.service) return PLAYLOG_OK;
    TRY(state_find_title(&store->state, options->game, &title, error));
    if (options->friends && !note_friends(store, options->friends)) return fail_no_memory(error);
    server_context_free(&store->server);
    if (!choose_title_to_audit(&store->state, title, &store->server)) return fail_no_memory(error);
    return PLAYLOG_OK;
}

static playlog_result use_title(const char *directory, struct store *store, playlog_error *error)
{
    if (store->state.chosen_title)
        return fail_served(store->history.log, error,
                           "it has its own definitions, so leave out --title");
    struct title_files files;
    TRY(title_read(directory, &files, error));
    struct state *state = &store->state;
    struct catalog_event catalog = {files.has_catalog, buffer_span(&files.catalog.bytes)};
    bool is_set = catalog_set(&state->catalog, &catalog) == PLAYLOG_OK &&
                  boards_set_rules(&state->boards, buffer_span(&files.boards.bytes)) == PLAYLOG_OK;
    title_files_free(&files);
    if (!is_set) return fail_no_memory(error);
    if (state_needs_history(state) && log_base(store->history.log) > 0)
        report_warning("a bundle lacks the history to rank boards by the title's changed rules, so "
                       "they keep the recorded ones");

    /* Folding again brings back the recorded catalog, so the title's is kept aside meanwhile. */
    struct catalog wanted = state->catalog;
    state->catalog = (struct catalog){0};
    playlog_result result =
        WITH_PROGRESS("Ranking", history_settle(store->history.log, state, error));
    catalog_free(&state->catalog);
    state->catalog = wanted;
    return result;
}

playlog_result read_store(const struct invocation *call, store_reader *read, playlog_error *error)
{
    struct store store;
    playlog_result result = store_open(&call->options, &store, error);
    if (result == PLAYLOG_OK) result = read(call, &store, error);
    store_close(&store);
    return result;
}

playlog_result read_state(const struct invocation *call, store_reader *read, playlog_error *error)
{
    const struct options *options = &call->options;
    struct store store;
    playlog_result result = store_open(options, &store, error);
    if (result == PLAYLOG_OK) result = store_load(options, &store, error);
    if (result == PLAYLOG_OK && options->title) result = use_title(options->title, &store, error);
    if (result == PLAYLOG_OK) result = read(call, &store, error);
    store_close(&store);
    return result;
}

playlog_result store_check_output(const struct store *store, const char *path, playlog_error *error)
{
    struct path source;
    struct path target;
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    TRY(path_resolve(log_directory(store->history.log), &source, error));
    TRY(path_resolve(path, &target, error));
    size_t size = strlen(source.text);
    if (strncmp(target.text, source.text, size) != 0 ||
        (target.text[size] != '/' && target.text[size] != '\0'))
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "%s is part of what is being read; name another file to write", path);
}

/* Returns the newest account with this gamertag, or 0. Any other is found by its full name. */
static gamer_id find_account(const struct names *gamers, struct span gamertag)
{
    for (gamer_id gamer = names_count(gamers); gamer > 0; gamer--) {
        struct span name = names_get(gamers, gamer);
        if (is_account_name(name) && span_equal_ignoring_case(shown_gamertag(name), gamertag))
            return gamer;
    }
    return 0;
}

/* Local profiles and accounts may share a gamertag, so this says which of them is meant. */
static void warn_of_namesakes(const struct state *state, gamer_id chosen, struct span wanted)
{
    const struct names *gamers = &state->gamers;
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++) {
        struct span name = names_get(gamers, gamer);
        if (namesakes_owner(&state->namesakes, gamer) == chosen || is_stranger_name(name) ||
            !span_equal_ignoring_case(shown_gamertag(name), wanted))
            continue;
        struct span taken = names_get(gamers, chosen);
        playlog_error warning;
        error_format(&warning, PLAYLOG_OK, "this is about the %s %s; for the %s, give the name %s",
                     is_account_name(taken) ? "account" : "local profile", json_quote(taken).text,
                     is_account_name(name) ? "account of that gamertag" : "other profile",
                     json_quote(name).text);
        report_warning(warning.message);
    }
}

static playlog_result find_by_display_name(const struct store *store, struct span name,
                                           struct gamer *gamer, playlog_error *error)
{
    const struct state *state = &store->state;
    struct named_profiles found = profiles_named(state, &store->roster, name);
    TRY(named_profiles_check_unique(&found, name, error));
    /* After a renaming in another game, this store still shows the earlier name. */
    gamer->id = found.count > 0 ? state_find_gamer(state, found.gamertags[0])
                                : display_names_owner(&state->display_names, name);
    if (found.count == 0 && gamer->id == 0)
        return fail(error, PLAYLOG_NOT_FOUND, "there is no gamer %s in the store or its roster",
                    json_quote(name).text);
    gamer->name = (gamer->id ? names_get(&state->gamers, gamer->id) : found.gamertags[0]).data;
    return PLAYLOG_OK;
}

playlog_result store_find_gamer(struct store *store, const char *gamertag, struct gamer *gamer,
                                playlog_error *error)
{
    struct account_gamertag resolved;
    if (store->state.chosen_title)
        TRY(resolve_account(log_directory(store->history.log), &gamertag, &resolved, error));
    struct span wanted = span_of(gamertag);
    struct names *gamers = &store->state.gamers;
    TRY(log_read_gamers(store->history.log, 0, gamers, error));
    /* An erased gamer's name is empty, and must not be found by that. */
    gamer->id = wanted.size > 0 ? names_find_any_case(gamers, wanted) : 0;
    if (gamer->id == 0) gamer->id = find_account(gamers, wanted);
    gamer->id = namesakes_owner(&store->state.namesakes, gamer->id);
    gamer->name = names_get(gamers, gamer->id).data;
    if (gamer->id != 0) {
        warn_of_namesakes(&store->state, gamer->id, wanted);
        return PLAYLOG_OK;
    }

    const char *roster_file = store->locations.roster.text;
    if (roster_file[0] != '\0') TRY(roster_read(roster_file, &store->roster, error));
    const struct profile *profile = roster_find(&store->roster, wanted);
    if (!profile) return find_by_display_name(store, wanted, gamer, error);
    gamer->name = profile->gamertag;
    return PLAYLOG_OK;
}

struct viewer store_viewer(struct store *store)
{
    store->locale = host_locale_read();
    return (struct viewer){
        .stored = &store->state,
        .catalog = &store->state.catalog,
        .language = span_of(store->locale.language),
        .region = span_of(store->locale.region),
        .today = day_of(store->now),
    };
}
