/* The commands revoke and reset. Each finds its target by reading, and then records one event. */
#include "engine/client/client.h"
#include "engine/history/walk.h"
#include "projections/facts.h"
#include "replay/commands.h"
#include "replay/store/reading.h"
#include "replay/store/writing.h"
#include "service/corrections/served.h"

#include <inttypes.h>

/* Records the input in a session like a game's, which takes up --title and may refuse a reset. */
static playlog_result record(const struct options *options, struct input *input,
                             playlog_error *error)
{
    playlog_client *client = NULL;
    TRY(writing_open(options, &client, error));
    playlog_result result = client_submit(client, input).result;
    if (result == PLAYLOG_OK) result = playlog_flush(client);
    return writing_close(client, writing_explain(client, result, error), error);
}

static playlog_result record_revocation(const struct options *options, const struct store *store,
                                        struct input *input, playlog_error *error)
{
    return store->state.chosen_title
               ? revoke_on_server(log_directory(store->history.log), store->state.chosen_title,
                                  &input->event, error)
               : record(options, input, error);
}

static void show_done(const struct options *options, const char *member, const char *done,
                      struct span gamertag, struct span key)
{
    print_line(GOOD, "%s %.*s of %.*s", done, SPAN_PRINT(key), SPAN_PRINT(gamertag));
    begin_object(NULL);
    emit(string, "gamertag", gamertag);
    emit(bool, member, !options->undo);
    end_object();
}

static playlog_result check_state(const struct options *options, bool is_revoked,
                                  playlog_error *error)
{
    if (is_revoked == options->undo) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION, "%s",
                is_revoked ? "that is revoked already; --undo would restore it"
                           : "that is not revoked, so there is nothing to undo");
}

static playlog_result revoke_award(const struct options *options, struct store *store,
                                   struct gamer gamer, struct span key, playlog_error *error)
{
    const struct award *award = awards_find(&store->state.awards, gamer.id, key);
    if (!award)
        return fail(error, PLAYLOG_NOT_FOUND, "%s has no award %s", gamer.name,
                    json_quote(key).text);
    TRY(check_state(options, award->is_revoked, error));
    struct input input = {.event.type = EVENT_award_revocation,
                          .gamertag = names_get(&store->state.gamers, gamer.id)};
    input.event.award_revocation =
        (struct award_revocation_event){gamer.id, key, options->undo, span_of(options->reason)};
    TRY(record_revocation(options, store, &input, error));
    show_done(options, "revoked", options->undo ? "Restored the award" : "Revoked the award",
              input.gamertag, key);
    return PLAYLOG_OK;
}

static playlog_result revoke_rating(const struct options *options, struct store *store,
                                    const struct logged_event *logged, playlog_error *error)
{
    struct rated rated = rated_for_revoking(&store->state, logged);
    struct input input = {.event.type = EVENT_rating_revocation};
    struct rating_revocation_event *revocation = &input.event.rating_revocation;
    *revocation = revocation_of(rated.board, rated.mode, &rated.submission);
    TRY(check_state(options, boards_is_revoked(&store->state.boards, revocation), error));
    revocation->undoes = options->undo;
    revocation->reason = span_of(options->reason);
    input.gamertag = names_get(&store->state.gamers, revocation->gamer);
    TRY(record_revocation(options, store, &input, error));
    show_done(options, "revoked",
              options->undo ? "Restored the rating on" : "Revoked the rating on", input.gamertag,
              rated.board);
    return PLAYLOG_OK;
}

static playlog_result revoke_position(const struct options *options, struct store *store,
                                      struct walk *walk, playlog_error *error)
{
    uint64_t position = options->position;
    const struct logged_event *logged = NULL;
    TRY(walk_start(walk, store->history.log, position - 1, error));
    walk->namesakes = &store->state.namesakes;
    TRY(walk_next(walk, &logged, error));
    if (!logged)
        return fail(error, PLAYLOG_OUT_OF_RANGE,
                    "there is no position %" PRIu64 "; the log ends at %" PRIu64, position,
                    store->head.position);

    if (walk->title != store->state.chosen_title)
        return fail(error, PLAYLOG_NOT_FOUND,
                    "the event at position %" PRIu64 " is not one of that title's", position);

    const struct event *event = &logged->event;
    if (event_is_fact(event) && is_rating(event))
        return revoke_rating(options, store, logged, error);
    if (event_is_fact(event) &&
        (event->type == EVENT_account_rating || event->type == EVENT_released_rating))
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "the rating at position %" PRIu64
                    " is an account's; revoke it in the server's store, whose audit lists it",
                    position);
    if (!event_is_fact(event) || !is_award(event))
        return fail(error, PLAYLOG_NOT_FOUND,
                    "the event at position %" PRIu64
                    " is no award or rating; audit lists their positions",
                    position);
    struct awarded awarded = awarded_in(event, origin_of(logged));
    const struct award *held = awards_find(&store->state.awards, awarded.gamer, awarded.key);
    if (held && held->position != position)
        return fail(error, PLAYLOG_NOT_FOUND,
                    "the award at position %" PRIu64 " was reset, or repeats another; the one that "
                    "counts is at position %" PRIu64,
                    position, held->position);
    struct gamer gamer = {.id = awarded.gamer,
                          .name = names_get(&store->state.gamers, awarded.gamer).data};
    return revoke_award(options, store, gamer, awarded.key, error);
}

static playlog_result revoke(const struct invocation *call, struct store *store,
                             playlog_error *error)
{
    if (call->options.position) {
        struct walk walk;
        playlog_result result = revoke_position(&call->options, store, &walk, error);
        walk_free(&walk);
        return result;
    }
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    return revoke_award(&call->options, store, gamer, span_of(call->arguments[1]), error);
}

playlog_result command_revoke(const struct invocation *call, playlog_error *error)
{
    struct span reason = span_of(call->options.reason);
    if (call->argument_count != (call->options.position ? 0 : 2))
        return fail_usage(error, "give either GAMERTAG and KEY, or --position N");
    if (reason.size == 0 || !is_storable_key(reason))
        return fail_usage(error, "say why with --reason TEXT, in at most %d bytes of UTF-8",
                          PLAYLOG_KEY_MAX);
    return read_state(call, revoke, error);
}

static playlog_result reset(const struct invocation *call, struct store *store,
                            playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct input input = {{.type = EVENT_progress_reset, .progress_reset.gamer = gamer.id},
                          span_of(gamer.name)};
    if (gamer.id != 0) TRY(record(&call->options, &input, error));
    show_done(&call->options, "reset", "Reset", input.gamertag,
              span_of("the awards, stats and ratings"));
    return PLAYLOG_OK;
}

playlog_result command_reset(const struct invocation *call, playlog_error *error)
{
    if (!call->options.yes)
        return fail_usage(error,
                          "this takes away all of that gamer's progress; confirm with --yes");
    return read_state(call, reset, error);
}
