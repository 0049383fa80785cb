/* Handles `leaderboards.game.*`, by which CNA's clients write ratings. */
#include "projections/service/committed_epochs.h"
#include "service/rules/progress/progress.h"

enum {
    OPEN_EPOCHS_MAX = 16
};

/* A jump of the clock must not end a game that is being played. */
static int64_t created_at(const struct request_context *context, const struct epoch_event *row)
{
    bool has_own_time = row->is_committed || tables_clock(context->tables)->wall == 0;
    return has_own_time ? row->created : row_time(context->tables, row);
}

static bool is_live(const struct request_context *context, const struct epoch_event *row)
{
    return context->now - created_at(context, row) < A_DAY;
}

enum wire_code require_local_game(struct request_context *context)
{
    return NUMBER_OF(context, kind) < 0 ? CODE_NOT_SUPPORTED : CODE_OK;
}

enum wire_code handle_leaderboards_game_begin(struct request_context *context)
{
    if (!is_participant(context, context->caller)) return CODE_NOT_AUTHORIZED;
    uint32_t open = 0;
    const struct epoch_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, epoch, of_gamer, .gamer = context->caller))
        open += is_live(context, it);
    if (open >= OPEN_EPOCHS_MAX) return CODE_LIMIT_EXCEEDED;

    char bytes[PROTOCOL_PARTICIPANTS_MAX * VARINT_SIZE_MAX];
    struct buffer members = buffer_over(bytes, sizeof bytes);
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++)
        put_varint(&members, participant(context, i));
    struct id id = draw_id(context);
    PUT(context, epoch, .id = id_span(&id), .title = context->title, .gamer = context->caller,
        .members = buffer_span(&members), .created = context->now);
    json_put_string(result_key(context, "gameplay"), id_span(&id));
    return CODE_OK;
}

static const struct epoch_event *named_epoch(const struct request_context *context,
                                             struct epoch_copy *copy)
{
    struct span id = TEXT_OF(context, gameplay);
    const struct epoch_event *epoch = FIND_ROW(context->tables, epoch, .id = id);
    const struct service *service = context->state->service;
    if (epoch && !is_live(context, epoch)) return NULL;
    if (!epoch)
        epoch = committed_epochs_find(&service->committed_epochs, id,
                                      running_seconds(service, context->time), copy);
    return epoch && epoch->title == context->title ? epoch : NULL;
}

static bool is_member(const struct epoch_event *epoch, gamer_id gamer)
{
    for (struct reader members = reader_of(epoch->members); members.left > 0;) {
        if (get_varint(&members) == gamer) return true;
    }
    return false;
}

static enum wire_code check_entry(const struct request_context *context,
                                  const struct epoch_event *epoch, const struct round_event *round,
                                  const struct entry_event *entry)
{
    REQUIRE((enum wire_code)entry->fault);
    const struct board_event *board = board_or_template(context, entry->board, entry->mode);
    if (!board) return CODE_NOT_FOUND;
    bool may_rate = board->arbitrated ? round && machine_in_round(round, entry->gamer).size > 0
                                      : is_member(epoch, entry->gamer);
    if (!may_rate) return CODE_NOT_AUTHORIZED;
    return entry->rating >= board->minimum && entry->rating <= board->maximum
               ? CODE_OK
               : CODE_INVALID_ARGUMENT;
}

/* Returns whether an earlier entry of the request is for the same board. */
static bool repeats_board(const struct event *entries, uint32_t index)
{
    const struct entry_event *entry = &entries[index].entry;
    for (uint32_t i = 0; i < index; i++) {
        const struct entry_event *earlier = &entries[i].entry;
        if (earlier->mode == entry->mode && span_equal(earlier->board, entry->board)) return true;
    }
    return false;
}

static uint32_t count_new_modes(const struct request_context *context)
{
    const struct event *entries = ITEMS_OF(context, entries);
    uint32_t added = 0;
    for (uint32_t i = 0; i < COUNT_IN(context, entries); i++) {
        const struct entry_event *entry = &entries[i].entry;
        added += !board_of(context, entry->board, entry->mode) && !repeats_board(entries, i);
    }
    return added;
}

/*
 * A game may send a rating again long after its request ID has expired, or from a copy of its
 * store. playlog's IDs hold the rating's identity, so such a commit can still be told from a new
 * one.
 */
static bool is_counted_already(const struct request_context *context)
{
    struct session_id session;
    uint64_t sequence = 0;
    if (!identity_of_commit_id(context->event.id, &session, &sequence)) return false;
    struct session_cursor cursor =
        synced_cursor(&title_of(context)->synced, context->caller, session_id_span(&session));
    return sequence <= cursor.taken || sequence <= cursor.committed ||
           SOME_ROWS(context->tables, tally, by_id, .title = context->title,
                     .id = context->event.id)
                   .count > 0;
}

static void submit_unarbitrated(struct request_context *context)
{
    const struct event *entries = ITEMS_OF(context, entries);
    for (uint32_t i = 0; i < COUNT_IN(context, entries); i++) {
        const struct entry_event *entry = &entries[i].entry;
        const struct board_event *board = board_or_template(context, entry->board, entry->mode);
        if (!board->arbitrated) submit_entry(context, entry);
    }
}

enum wire_code handle_leaderboards_game_commit(struct request_context *context)
{
    struct epoch_copy copy;
    const struct epoch_event *epoch = named_epoch(context, &copy);
    if (!epoch) return CODE_NOT_FOUND;
    if (epoch->gamer != context->caller) return CODE_NOT_AUTHORIZED;
    if (epoch->is_committed)
        return span_equal(epoch->digest, TEXT_OF(context, entries)) ? CODE_OK : CODE_INVALID_STATE;
    const struct round_event *round = NULL;
    REQUIRE(FAULT_OF(context, arbitration));
    if (IS_GIVEN(context, arbitration))
        REQUIRE(find_round(context, TEXT_OF(context, arbitration), NUMBER_OF(context, arbitration),
                           &round));
    const struct event *entries = ITEMS_OF(context, entries);
    for (uint32_t i = 0; i < COUNT_IN(context, entries); i++)
        REQUIRE(check_entry(context, epoch, round, &entries[i].entry));
    uint32_t new_modes = count_new_modes(context);
    if (!may_add_modes(context, new_modes, TITLE_MODES_MAX)) return CODE_LIMIT_EXCEEDED;
    if (round) REQUIRE(file_report(context, round, entries, COUNT_IN(context, entries)));
    spend_mode_quota(context, new_modes);

    if (!is_counted_already(context)) submit_unarbitrated(context);
    struct epoch_event closed = *epoch;
    closed.created = created_at(context, epoch);
    closed.is_committed = true;
    closed.members = (struct span){0};
    closed.digest = TEXT_OF(context, entries);
    PUT_BODY(context, epoch, closed);
    return resolve_if_complete(context, round);
}

enum wire_code handle_leaderboards_game_abort(struct request_context *context)
{
    struct epoch_copy copy;
    const struct epoch_event *epoch = named_epoch(context, &copy);
    if (!epoch) return CODE_OK;
    if (epoch->gamer != context->caller) return CODE_NOT_AUTHORIZED;
    if (epoch->is_committed) return CODE_INVALID_STATE;
    REMOVE(context, epoch, epoch);
    return CODE_OK;
}
