/* The command log. */
#include "engine/history/sessions.h"
#include "io/files/characters.h"
#include "io/json/event_json.h"
#include "io/system.h"
#include "replay/commands.h"
#include "replay/inspect/event_line.h"

enum {
    FOLLOW_PAUSE_MS = 50
};

struct type_filter {
    bool is_set;
    bool wants_refused;
    bool wants[EVENT_TAG_LIMIT];
};

struct event_listing {
    const struct options *options;
    struct type_filter types;
    struct gamer gamer;
    struct session_summary session;
    struct walk walk;
    struct event_printer printer;
};

static playlog_result fail_unknown_type(struct span name, playlog_error *error)
{
    struct buffer known = {0};
    for (uint32_t tag = 0; tag < EVENT_TAG_LIMIT; tag++) {
        if (!is_logged_type(tag)) continue;
        put_text(&known, camel_case(event_infos[tag].name).text);
        put_text(&known, ", ");
    }
    playlog_result result =
        fail_usage(error, "there is no event type %s; the types are %.*s" REFUSED_TYPE,
                   json_quote(name).text, SPAN_PRINT(known));
    buffer_free(&known);
    return result;
}

static playlog_result add_type(struct type_filter *filter, struct span name, playlog_error *error)
{
    if (span_equal_ignoring_case(name, span_of(REFUSED_TYPE))) {
        filter->wants_refused = true;
        return PLAYLOG_OK;
    }
    for (uint32_t tag = 0; tag < EVENT_TAG_LIMIT; tag++) {
        if (is_logged_type(tag) &&
            span_equal_ignoring_case(name, span_of(camel_case(event_infos[tag].name).text))) {
            filter->wants[tag] = true;
            return PLAYLOG_OK;
        }
    }
    return fail_unknown_type(name, error);
}

static playlog_result parse_types(const char *list, struct type_filter *filter,
                                  playlog_error *error)
{
    filter->is_set = true;
    struct splitter names = splitter_of(span_of(list), ",");
    for (struct span name; split_next(&names, &name);)
        TRY(add_type(filter, name, error));
    filter->wants[EVENT_repeated_award] |= filter->wants[EVENT_award];
    /* A server's store has the same facts under other types, if they came by a sync. */
    filter->wants[EVENT_synced_award] |= filter->wants[EVENT_award];
    filter->wants[EVENT_synced_rating] |= filter->wants[EVENT_rating];
    filter->wants[EVENT_synced_stat] |= filter->wants[EVENT_stat];
    return PLAYLOG_OK;
}

static bool is_wanted_type(const struct type_filter *filter, const struct event *event)
{
    if (!filter->is_set) return true;
    return event->refusal == PLAYLOG_OK ? filter->wants[event->type] : filter->wants_refused;
}

/* This compares names, as a profile may get its id only while the log is being followed. */
static bool is_wanted_gamer(const struct event_listing *listing, const struct event *event)
{
    if (!listing->gamer.name) return true;
    return span_equal(names_get(&listing->walk.gamers, event_gamer(event)),
                      span_of(listing->gamer.name));
}

/* A --from that is a position needs no test: the walk starts there. */
static bool is_too_early(const struct moment *from, const struct logged_event *logged)
{
    return from->kind == MOMENT_TIME && logged->event.time < from->time;
}

static bool is_too_late(const struct moment *to, const struct logged_event *logged)
{
    if (to->kind == MOMENT_POSITION) return logged->position > to->position;
    return to->kind == MOMENT_TIME && logged->event.time > to->time;
}

/* Whether, at the end of the log, an event that is not too late may still be written. */
static bool expects_more(const struct event_listing *listing)
{
    const struct moment *to = &listing->options->to;
    if (!listing->options->follow) return false;
    if (to->kind == MOMENT_POSITION) return listing->walk.scan.cursor.position < to->position;
    return to->kind == MOMENT_NONE || clock_now() <= to->time;
}

static void show_if_wanted(struct event_listing *listing, const struct logged_event *logged)
{
    if (is_too_early(&listing->options->from, logged) ||
        !is_wanted_type(&listing->types, &logged->event) ||
        !is_wanted_gamer(listing, &logged->event))
        return;
    if (listing->options->json)
        put_event_line(logged, &listing->walk.gamers);
    else
        print_event_line(&listing->printer, logged);
}

static playlog_result list_events(struct event_listing *listing, playlog_error *error)
{
    while (!output_has_failed()) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&listing->walk, &logged, error));
        if (!logged) {
            if (!expects_more(listing)) break;
            output_pause(FOLLOW_PAUSE_MS);
        } else if (!is_too_late(&listing->options->to, logged)) {
            progress_set(logged->position);
            show_if_wanted(listing, logged);
        } else if (listing->options->to.kind == MOMENT_POSITION) {
            break; /* A time ends nothing, as the clock may have been set back afterwards. */
        }
    }
    return PLAYLOG_OK;
}

static playlog_result walk_log(struct event_listing *listing, struct store *store,
                               playlog_error *error)
{
    const struct options *options = listing->options;
    struct log *log = store->history.log;
    if (options->follow && log_is_copy(log))
        return fail(
            error, PLAYLOG_NOT_SUPPORTED,
            "a %s-bit program last wrote this store, and only a tool of that kind can follow it",
            sizeof(size_t) == 4 ? "64" : "32");
    if (options->game) TRY(store_load(options, store, error));
    if (options->gamer) TRY(store_find_gamer(store, options->gamer, &listing->gamer, error));
    if (options->session) TRY(sessions_find(log, options->session, &listing->session, error));
    uint64_t first = options->from.position;
    if (first < listing->session.first_position) first = listing->session.first_position;
    TRY(walk_start(&listing->walk, log, first > 0 ? first - 1 : 0, error));
    listing->walk.only_title = store->state.chosen_title;
    if (options->session) listing->walk.only = &listing->session.id;
    listing->printer = (struct event_printer){&listing->walk.gamers, store->head.position, {0}};

    if (output_is_file() && !options->follow) progress_start("Reading", store->head.position);
    return progress_stop(list_events(listing, error));
}

playlog_result command_log(const struct invocation *call, playlog_error *error)
{
    struct event_listing listing = {.options = &call->options};
    if (call->options.type) TRY(parse_types(call->options.type, &listing.types, error));
    struct store store;
    playlog_result result = store_open(&call->options, &store, error);
    if (result == PLAYLOG_OK) result = walk_log(&listing, &store, error);
    buffer_free(&listing.printer.fields);
    walk_free(&listing.walk);
    store_close(&store);
    return result;
}
