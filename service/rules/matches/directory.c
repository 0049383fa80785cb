/* `sessions.*`, but for the relay's ticket. */
#include "service/rules/matches/matches.h"
#include "service/rules/progress/arbitration.h"

#include <stdlib.h>

enum {
    HOSTED_MAX = 16,
    SEARCH_START_MAX = 1024,
};

static const struct vocabulary state_words = VOCABULARY("lobby", "playing");

/* For each: whether it is set, and then its value. */
struct properties {
    char bytes[MATCH_PROPERTIES * (1 + VARINT_SIZE_MAX) + VARINT_SIZE_MAX];
};

static struct span encode_properties(const struct call *call, struct properties *properties)
{
    struct buffer out = {.data = properties->bytes, .capacity = sizeof properties->bytes};
    for (uint32_t i = 0; i < MATCH_PROPERTIES; i++) {
        const struct argument_event *property = &ITEMS_OF(call, properties)[i].argument;
        put_varint(&out, !property->fault);
        if (!property->fault) put_signed(&out, property->number);
    }
    return buffer_span(&out);
}

static enum wire_code check_participants_are_free(const struct call *call)
{
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++) {
        if (FIND_ROW(call->tables, member, .title = call->title, .gamer = participant(call, i)))
            return CODE_INVALID_STATE;
    }
    return CODE_OK;
}

/* Takes what `create` and `update` both set. */
static enum wire_code set_terms(const struct call *call, struct match_event *match,
                                struct properties *properties)
{
    match->max_gamers = COUNT_IN(call, maxGamers);
    match->private_slots = COUNT_IN(call, privateSlots);
    match->properties = encode_properties(call, properties);
    match->joins_in_progress = NUMBER_OF(call, allowJoinInProgress);
    if (IS_GIVEN(call, allowHostMigration)) match->migrates = NUMBER_OF(call, allowHostMigration);
    bool is_valid = match->private_slots <= match->max_gamers &&
                    !(match->is_ranked && match->joins_in_progress);
    return is_valid ? CODE_OK : CODE_INVALID_ARGUMENT;
}

static enum wire_code create(struct call *call)
{
    struct properties properties;
    struct match_event match = {
        .title = call->title, .revision = 1, .created = call->now, .gamer = call->caller};
    match.is_ranked = NUMBER_OF(call, kind) == MATCH_RANKED;
    if (!is_participant(call, call->caller)) return CODE_NOT_AUTHORIZED;
    REQUIRE(set_terms(call, &match, &properties));
    if (COUNT_IN(call, participants) > match.max_gamers) return CODE_INVALID_ARGUMENT;
    if (SOME_ROWS(call->tables, match, of_title, .title = call->title).count >=
            LIMIT_OF(call, title_matches) ||
        SOME_ROWS(call->tables, match, of_host, .gamer = call->caller).count >= HOSTED_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(check_participants_are_free(call));

    struct id id = call_draw_id(call);
    struct id machine = call_draw_id(call);
    match.id = id_span(&id);
    match.host_machine = id_span(&machine);
    PUT_BODY(call, match, match);
    seat_participants(call, &match, match.host_machine, false);
    call_tell(call, TELL_RENEW, 0, match.id);
    call_tell(call, TELL_RENEW, 0, match.host_machine);
    return result_snapshot(call, match.id);
}

static bool has_wanted_properties(const struct call *call, const struct match_event *match)
{
    struct reader properties = reader_of(match->properties);
    for (uint32_t i = 0; i < MATCH_PROPERTIES; i++) {
        const struct argument_event *wanted = &ITEMS_OF(call, properties)[i].argument;
        bool is_set = get_varint(&properties);
        int64_t value = is_set ? get_signed(&properties) : 0;
        if (!wanted->fault && (!is_set || value != wanted->number)) return false;
    }
    return true;
}

static bool is_found(const struct call *call, const struct match_event *match)
{
    if (match->is_ranked != (NUMBER_OF(call, kind) == MATCH_RANKED) || !admits_joiners(match))
        return false;
    if (!has_wanted_properties(call, match) || member_of(call, match, call->caller)) return false;
    const struct review_event *review =
        FIND_ROW(call->tables, review, .gamer = call->caller, .other = match->gamer);
    if ((review && review->avoids) || is_blocked_either_way(call, call->caller, match->gamer))
        return false;
    struct roll roll = roll_of(call, match->id);
    return open_public_slots(match, &roll) >= COUNT_IN(call, localCount);
}

static int compare_matches(const void *left, const void *right)
{
    const struct match_event *a = *(const struct match_event *const *)left;
    const struct match_event *b = *(const struct match_event *const *)right;
    if (a->created != b->created) return a->created < b->created ? -1 : 1;
    return span_compare(a->id, b->id);
}

static enum wire_code find(struct call *call)
{
    struct walker matches = SOME_ROWS(call->tables, match, of_title, .title = call->title);
    const struct match_event **found = calloc((size_t)matches.count + 1, sizeof *found);
    if (!found) return CODE_INTERNAL_ERROR;
    uint32_t count = 0;
    const struct match_event *match = NULL;
    FOR_EACH_ROW (match, matches) {
        if (is_found(call, match)) found[count++] = match;
    }
    qsort(found, count, sizeof *found, compare_matches);

    uint32_t start = COUNT_IN(call, start);
    uint32_t end = start + COUNT_IN(call, limit);
    json_begin_array(result_key(call, "sessions"));
    for (uint32_t i = start; i < end && i < count; i++) {
        struct roll roll = roll_of(call, found[i]->id);
        json_begin_object(&call->json);
        result_listing(call, found[i], &roll);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    json_put_uint(result_key(call, "start"), start);
    json_put_bool(result_key(call, "more"), end < count);
    free(found);
    return CODE_OK;
}

static enum wire_code check_room(const struct call *call, const struct match_event *match,
                                 bool is_invited)
{
    struct roll roll = roll_of(call, match->id);
    uint32_t room =
        open_public_slots(match, &roll) + (is_invited ? open_private_slots(match, &roll) : 0);
    if (!admits_joiners(match)) return CODE_INVALID_STATE;
    return room < COUNT_IN(call, participants) ? CODE_SESSION_FULL
                                               : check_participants_are_free(call);
}

static enum wire_code enter(struct call *call, const struct invitation_event *invitation)
{
    const struct match_event *match = named_match(call);
    const struct member_event *own = member_of(call, match, call->caller);
    bool is_repeat = own && own->owns_machine;
    bool is_used = invitation && invitation->status == INVITATION_USED;
    if (is_used && !(is_repeat && span_equal(invitation->used_by, own->machine)))
        return CODE_INVALID_STATE;
    if (is_repeat && !are_participants_the_machine(call, match, own->machine))
        return CODE_INVALID_STATE;
    if (!is_repeat) REQUIRE(check_room(call, match, invitation != NULL));

    struct id drawn = {{0}};
    if (!is_repeat) drawn = call_draw_id(call);
    struct span machine = is_repeat ? own->machine : id_span(&drawn);
    if (invitation && !is_used) {
        struct invitation_event used = *invitation;
        used.used_by = machine;
        set_invitation_status(call, &used, INVITATION_USED);
    }
    if (!is_repeat) {
        seat_participants(call, match, machine, invitation != NULL);
        call_tell(call, TELL_RENEW, 0, machine);
        revise_match(call, *match);
    }
    return result_snapshot(call, match->id);
}

static enum wire_code join(struct call *call)
{
    return is_participant(call, call->caller) ? enter(call, NULL) : CODE_NOT_AUTHORIZED;
}

static enum wire_code join_invited(struct call *call)
{
    if (!is_participant(call, call->caller)) return CODE_NOT_AUTHORIZED;
    const struct invitation_event *it =
        FIND_ROW(call->tables, invitation, .id = TEXT_OF(call, invite));
    if (!it || !span_equal(it->match, TEXT_OF(call, session))) return CODE_NOT_FOUND;
    if (it->gamer != call->caller) return CODE_NOT_AUTHORIZED;
    bool is_usable = it->status == INVITATION_ACCEPTED || it->status == INVITATION_USED;
    return is_usable && !is_expired(call, it) ? enter(call, it) : CODE_INVALID_STATE;
}

static enum wire_code add_members(struct call *call)
{
    const struct match_event *match = named_match(call);
    struct span machine = member_of(call, match, call->caller)->machine;
    struct roll roll = roll_of(call, match->id);
    if (is_participant(call, call->caller)) return CODE_INVALID_ARGUMENT;
    if (count_on_machine(&roll, machine) + COUNT_IN(call, participants) > PARTICIPANTS_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(check_room(call, match, false));
    seat_participants(call, match, machine, false);
    revise_match(call, *match);
    return result_snapshot(call, match->id);
}

static enum wire_code get(struct call *call)
{
    return result_snapshot(call, TEXT_OF(call, session));
}

static enum wire_code touch(struct call *call)
{
    const struct match_event *match = named_match(call);
    if (!match) return CODE_NOT_FOUND; /* An update has taken its last revision. */
    call_tell(call, TELL_RENEW, 0, member_of(call, match, call->caller)->machine);
    if (match->gamer == call->caller) call_tell(call, TELL_RENEW, 0, match->id);
    return get(call);
}

static enum wire_code admit_host(struct call *call)
{
    REQUIRE(admit_member(call));
    return named_match(call)->gamer == call->caller ? CODE_OK : CODE_NOT_AUTHORIZED;
}

static enum wire_code update(struct call *call)
{
    const struct match_event *old = named_match(call);
    struct match_event match = *old;
    struct roll roll = roll_of(call, match.id);
    struct properties properties;
    if (NUMBER_OF(call, revision) != match.revision) return CODE_CONFLICT;
    if (NUMBER_OF(call, state) < 0) return CODE_INVALID_STATE;
    match.is_playing = NUMBER_OF(call, state);
    REQUIRE(set_terms(call, &match, &properties));
    if (match.private_slots < roll.private_count ||
        match.max_gamers - match.private_slots < roll.public_count)
        return CODE_INVALID_ARGUMENT;

    if (match.is_ranked && match.is_playing && !old->is_playing)
        open_round(call, match.id, match.revision + 1);
    if (match.is_ranked && !match.is_playing && old->is_playing) end_round(call, match.id);
    revise_match(call, match);
    return touch(call);
}

static enum wire_code leave(struct call *call)
{
    const struct match_event *match = named_match(call);
    bool has_ended = drop_machine(call, match, member_of(call, match, call->caller)->machine);
    json_put_bool(result_key(call, "ended"), has_ended);
    return CODE_OK;
}

static enum wire_code eject(struct call *call)
{
    const struct match_event *match = named_match(call);
    struct span machine = TEXT_OF(call, machine);
    struct roll roll = roll_of(call, match->id);
    if (span_equal(machine, match->host_machine)) return CODE_INVALID_ARGUMENT;
    if (count_on_machine(&roll, machine) == 0) return CODE_NOT_FOUND;
    for (uint32_t i = 0; i < MATCH_GAMERS_MAX; i++) {
        const struct member_event *it = roll.by_ordinal[i];
        if (it && span_equal(it->machine, machine))
            PUT(call, ejection, .match = match->id, .gamer = it->gamer);
    }
    drop_machine(call, match, machine);
    return get(call);
}

/* The desk has seen a lease run out: that of a machine, or without one that of the match. */
static enum wire_code lapse(struct call *call)
{
    const struct match_event *match = named_match(call);
    if (!IS_GIVEN(call, machine)) {
        end_match(call, match);
        return CODE_OK;
    }
    bool was_host = span_equal(TEXT_OF(call, machine), match->host_machine);
    /* A migration counts as a change of its own. */
    if (!drop_machine(call, match, TEXT_OF(call, machine)) && was_host)
        revise_match(call, *named_match(call));
    return CODE_OK;
}

#define PROPERTY_LIST \
    ACCEPTS(properties, PROPERTIES, .min = MATCH_PROPERTIES, .max = MATCH_PROPERTIES)
#define TERMS                                                                          \
    NUMBER(maxGamers, 2, MATCH_GAMERS_MAX), NUMBER(privateSlots, 0, MATCH_GAMERS_MAX), \
        PROPERTY_LIST, PLAIN(allowJoinInProgress, BOOL), MAYBE(allowHostMigration, BOOL)

/* clang-format off */
const struct operation directory_operations[] = {
    {"sessions.get", FOR_ACCOUNTS, EXACT, admit_member, get, {ID(session)}},
    {"sessions.touch", FOR_ACCOUNTS, EXACT, admit_owner, touch, {ID(session)}},
    {"sessions.find", FOR_ACCOUNTS, EXACT, NULL, find,
     {ONE_OF(kind, match_kind_words), NUMBER(localCount, 1, PARTICIPANTS_MAX),
      PROPERTY_LIST, NUMBER(start, 0, SEARCH_START_MAX), NUMBER(limit, 1, 32)}},
    {"sessions.create", FOR_ACCOUNTS, RECORDED | EXACT, NULL, create,
     {ONE_OF(kind, match_kind_words), TERMS, PARTICIPANTS}},
    {"sessions.join", FOR_ACCOUNTS, RECORDED | EXACT, admit_to_match, join,
     {ID(session), PARTICIPANTS}},
    {"sessions.joinInvited", FOR_ACCOUNTS, RECORDED | EXACT, admit_to_match, join_invited,
     {ID(session), ID(invite), PARTICIPANTS}},
    {"sessions.addMembers", FOR_ACCOUNTS, RECORDED | EXACT, admit_owner, add_members,
     {ID(session), PARTICIPANTS}},
    {"sessions.update", FOR_ACCOUNTS, RECORDED | EXACT, admit_host, update,
     {ID(session), NUMBER(revision, 1, INT32_MAX - 1), TERMS,
      ACCEPTS(state, ANY_WORD, .words = &state_words)}},
    {"sessions.leave", FOR_ACCOUNTS, RECORDED | EXACT, admit_owner, leave, {ID(session)}},
    {"sessions.remove", FOR_ACCOUNTS, RECORDED | EXACT, admit_host, eject,
     {ID(session), ID(machine)}},
    {"server.lapse", FOR_OPERATORS, WRITES, admit_to_match, lapse, {ID(session), MAYBE(machine, ANY_ID)}},
    END_OF_FAMILY,
};
/* clang-format on */
