/* `leaderboards.game.*`: the only way in which a client writes ratings. */
#include "service/rules/progress/arbitration.h"
#include "service/rules/progress/progress.h"

enum {
    OPEN_EPOCHS_MAX = 16
};

static const struct vocabulary epoch_kind_words = VOCABULARY("local");

static bool is_live(const struct call *call, const struct epoch_event *epoch)
{
    return call->now - epoch->created < A_DAY;
}

static enum wire_code admit_local(struct call *call)
{
    REQUIRE(FAULT_OF(call, kind));
    return NUMBER_OF(call, kind) < 0 ? CODE_NOT_SUPPORTED : CODE_OK;
}

static enum wire_code begin(struct call *call)
{
    if (!is_participant(call, call->caller)) return CODE_NOT_AUTHORIZED;
    uint32_t open = 0;
    const struct epoch_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, epoch, of_gamer, .gamer = call->caller))
        open += is_live(call, it);
    if (open >= OPEN_EPOCHS_MAX) return CODE_LIMIT_EXCEEDED;

    char bytes[PARTICIPANTS_MAX * VARINT_SIZE_MAX];
    struct buffer members = {.data = bytes, .capacity = sizeof bytes};
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++)
        put_varint(&members, participant(call, i));
    struct id id = call_draw_id(call);
    PUT(call, epoch, .id = id_span(&id), .title = call->title, .gamer = call->caller,
        .members = buffer_span(&members), .created = call->now);
    json_put_string(result_key(call, "gameplay"), id_span(&id));
    return CODE_OK;
}

static const struct epoch_event *named_epoch(const struct call *call)
{
    const struct epoch_event *epoch = FIND_ROW(call->tables, epoch, .id = TEXT_OF(call, gameplay));
    return epoch && epoch->title == call->title && is_live(call, epoch) ? epoch : NULL;
}

static bool is_member(const struct epoch_event *epoch, gamer_id gamer)
{
    for (struct reader members = reader_of(epoch->members); members.left > 0;) {
        if (get_varint(&members) == gamer) return true;
    }
    return false;
}

static enum wire_code check_entry(const struct call *call, const struct epoch_event *epoch,
                                  const struct round_event *round, const struct entry_event *entry)
{
    REQUIRE((enum wire_code)entry->fault);
    const struct board_event *board = board_or_pattern(call, entry->board, entry->mode);
    if (!board) return CODE_NOT_FOUND;
    bool may_rate = board->arbitrated ? round && machine_in_round(round, entry->gamer).size > 0
                                      : is_member(epoch, entry->gamer);
    if (!may_rate) return CODE_NOT_AUTHORIZED;
    return entry->rating >= board->minimum && entry->rating <= board->maximum
               ? CODE_OK
               : CODE_INVALID_ARGUMENT;
}

/* Whether an earlier entry of the call is for the same board. */
static bool repeats_board(const struct event *entries, uint32_t index)
{
    const struct entry_event *entry = &entries[index].entry;
    for (uint32_t i = 0; i < index; i++) {
        const struct entry_event *earlier = &entries[i].entry;
        if (earlier->mode == entry->mode && span_equal(earlier->board, entry->board)) return true;
    }
    return false;
}

static enum wire_code check_new_modes(const struct call *call)
{
    const struct event *entries = ITEMS_OF(call, entries);
    uint32_t added = 0;
    for (uint32_t i = 0; i < COUNT_IN(call, entries); i++) {
        const struct entry_event *entry = &entries[i].entry;
        added += !board_of(call, entry->board, entry->mode) && !repeats_board(entries, i);
    }
    bool fits = added == 0 || count_further_modes(call) + added <= TITLE_MODES_MAX;
    return fits ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

/*
 * A game whose answer was lost may next be started long after its request ID is off the record, and
 * only a sum would show a second commit. As it sends nothing else until it has that answer, the
 * last ID of each sign-in is enough to keep.
 */
static bool is_tallied(const struct call *call)
{
    return SOME_ROWS(call->tables, tally, by_id, .title = call->title, .id = call->request.id)
               .count > 0;
}

static void submit_unarbitrated(struct call *call)
{
    const struct event *entries = ITEMS_OF(call, entries);
    bool has_summed = false;
    for (uint32_t i = 0; i < COUNT_IN(call, entries); i++) {
        const struct entry_event *entry = &entries[i].entry;
        const struct board_event *board = board_or_pattern(call, entry->board, entry->mode);
        if (board->arbitrated) continue;
        has_summed |= board->keep == KEEP_SUM;
        submit_entry(call, entry);
    }
    if (has_summed) PUT(call, tally, call->request.family, call->title, call->request.id);
}

static enum wire_code commit(struct call *call)
{
    const struct epoch_event *epoch = named_epoch(call);
    if (!epoch) return CODE_NOT_FOUND;
    if (epoch->gamer != call->caller) return CODE_NOT_AUTHORIZED;
    if (epoch->is_committed)
        return span_equal(epoch->digest, TEXT_OF(call, entries)) ? CODE_OK : CODE_INVALID_STATE;
    const struct round_event *round = NULL;
    if (IS_GIVEN(call, arbitration)) REQUIRE(find_round(call, &round));
    const struct event *entries = ITEMS_OF(call, entries);
    for (uint32_t i = 0; i < COUNT_IN(call, entries); i++)
        REQUIRE(check_entry(call, epoch, round, &entries[i].entry));
    REQUIRE(check_new_modes(call));
    if (round) REQUIRE(file_report(call, round));

    if (!is_tallied(call)) submit_unarbitrated(call);
    struct epoch_event closed = *epoch;
    closed.is_committed = true;
    closed.members = (struct span){0};
    closed.digest = TEXT_OF(call, entries);
    PUT_BODY(call, epoch, closed);
    return resolve_due_rounds(call, round);
}

static enum wire_code abort_epoch(struct call *call)
{
    const struct epoch_event *epoch = named_epoch(call);
    if (!epoch) return CODE_OK;
    if (epoch->gamer != call->caller) return CODE_NOT_AUTHORIZED;
    if (epoch->is_committed) return CODE_INVALID_STATE;
    REMOVE(call, epoch, epoch);
    return CODE_OK;
}

/* clang-format off */
const struct operation epoch_operations[] = {
    {"leaderboards.game.begin", FOR_ACCOUNTS, RECORDED, admit_local, begin,
     {ACCEPTS(kind, ANY_WORD, .words = &epoch_kind_words), PARTICIPANTS}},
    {"leaderboards.game.commit", FOR_ACCOUNTS, RECORDED, NULL, commit,
     {ACCEPTS(entries, ENTRIES, OVER_IS_LIMIT, .max = ENTRIES_MAX), PLAIN(gameplay, ANY_ID),
      ACCEPTS(arbitration, ARBITRATION, .flags = OPTIONAL | CHECKED_LATER)}},
    {"leaderboards.game.abort", FOR_ACCOUNTS, RECORDED, NULL, abort_epoch, {ID(gameplay)}},
    END_OF_FAMILY,
};
/* clang-format on */
