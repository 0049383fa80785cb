/* Handles `sessions.*`, except for the relay's ticket. */
#include "service/rules/matches/matches.h"
#include "service/rules/progress/progress.h"

#include <stdlib.h>

enum {
    HOSTED_MAX = 16,
};

/* For each property it holds whether that is set, and then its value. */
struct property_bytes {
    char bytes[PROTOCOL_MATCH_PROPERTIES * (1 + VARINT_SIZE_MAX) + VARINT_SIZE_MAX];
};

static struct span encode_properties(const struct request_context *context,
                                     struct property_bytes *properties)
{
    struct buffer out = buffer_over(properties->bytes, sizeof properties->bytes);
    for (uint32_t i = 0; i < PROTOCOL_MATCH_PROPERTIES; i++) {
        const struct argument_event *property = &ITEMS_OF(context, properties)[i].argument;
        put_varint(&out, !property->fault);
        if (!property->fault) put_signed(&out, property->number);
    }
    return buffer_span(&out);
}

static enum wire_code check_participants_are_free(const struct request_context *context)
{
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++) {
        if (FIND_ROW(context->tables, member, .title = context->title,
                     .gamer = participant(context, i)))
            return CODE_INVALID_STATE;
    }
    return CODE_OK;
}

/* Applies the arguments that `sessions.create` and `sessions.update` share. */
static enum wire_code apply_settings(const struct request_context *context,
                                     struct match_event *match, struct property_bytes *properties)
{
    match->max_gamers = COUNT_IN(context, maxGamers);
    match->private_slots = COUNT_IN(context, privateSlots);
    match->properties = encode_properties(context, properties);
    match->joins_in_progress = NUMBER_OF(context, allowJoinInProgress);
    if (IS_GIVEN(context, allowHostMigration))
        match->migrates = NUMBER_OF(context, allowHostMigration);
    bool is_valid = match->private_slots <= match->max_gamers &&
                    !(match->is_ranked && match->joins_in_progress);
    return is_valid ? CODE_OK : CODE_INVALID_ARGUMENT;
}

enum wire_code handle_sessions_create(struct request_context *context)
{
    struct property_bytes properties;
    struct match_event match = {
        .title = context->title, .revision = 1, .created = context->now, .gamer = context->caller};
    match.is_ranked = NUMBER_OF(context, kind) == MATCH_RANKED;
    if (!is_participant(context, context->caller)) return CODE_NOT_AUTHORIZED;
    REQUIRE(apply_settings(context, &match, &properties));
    if (COUNT_IN(context, participants) > match.max_gamers) return CODE_INVALID_ARGUMENT;
    if (SOME_ROWS(context->tables, match, of_title, .title = context->title).count >=
            LIMIT_OF(context, title_matches) ||
        SOME_ROWS(context->tables, match, of_host, .gamer = context->caller).count >= HOSTED_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(check_participants_are_free(context));

    struct id id = draw_id(context);
    struct id machine = draw_id(context);
    match.id = id_span(&id);
    match.host_machine = id_span(&machine);
    PUT_BODY(context, match, match);
    add_participants(context, &match, match.host_machine, false);
    renew_lease(context, match.id);
    renew_lease(context, match.host_machine);
    return result_snapshot(context, match.id);
}

static bool has_wanted_properties(const struct request_context *context,
                                  const struct match_event *match)
{
    struct reader properties = reader_of(match->properties);
    int32_t values[PROTOCOL_MATCH_PROPERTIES] = {0};
    int32_t wanted_values[PROTOCOL_MATCH_PROPERTIES] = {0};
    uint32_t set = 0;
    uint32_t wanted_set = 0;
    for (uint32_t i = 0; i < PROTOCOL_MATCH_PROPERTIES; i++) {
        const struct argument_event *wanted = &ITEMS_OF(context, properties)[i].argument;
        if (!wanted->fault) wanted_set |= bit_of(i);
        wanted_values[i] = (int32_t)wanted->number;
        if (!get_varint(&properties)) continue;
        set |= bit_of(i);
        values[i] = (int32_t)get_signed(&properties);
    }
    return has_properties(set, values, wanted_set, wanted_values);
}

static bool is_found(const struct request_context *context, const struct match_event *match)
{
    if (match->is_ranked != (NUMBER_OF(context, kind) == MATCH_RANKED) ||
        !admits_joiners(match->is_playing, match->joins_in_progress))
        return false;
    if (!has_wanted_properties(context, match) || member_of(context, match, context->caller))
        return false;
    const struct review_event *review =
        FIND_ROW(context->tables, review, .gamer = context->caller, .other = match->gamer);
    if ((review && review->avoids) || is_blocked_either_way(context, context->caller, match->gamer))
        return false;
    struct match_roster roster = match_roster_of(context, match->id);
    return slots_have_room(slots_of(match, &roster), COUNT_IN(context, localCount), false);
}

static int compare_matches(const void *left, const void *right)
{
    const struct match_event *a = *(const struct match_event *const *)left;
    const struct match_event *b = *(const struct match_event *const *)right;
    if (a->created != b->created) return a->created < b->created ? -1 : 1;
    return span_compare(a->id, b->id);
}

enum wire_code handle_sessions_find(struct request_context *context)
{
    struct walker matches = SOME_ROWS(context->tables, match, of_title, .title = context->title);
    const struct match_event **found = calloc((size_t)matches.count + 1, sizeof *found);
    if (!found) return CODE_INTERNAL_ERROR;
    uint32_t count = 0;
    const struct match_event *match = NULL;
    FOR_EACH_ROW (match, matches) {
        if (is_found(context, match)) found[count++] = match;
    }
    qsort(found, count, sizeof *found, compare_matches);

    uint32_t start = COUNT_IN(context, start);
    uint32_t end = start + COUNT_IN(context, limit);
    json_begin_array(result_key(context, "sessions"));
    for (uint32_t i = start; i < end && i < count; i++) {
        struct match_roster roster = match_roster_of(context, found[i]->id);
        json_begin_object(&context->json);
        result_listing(context, found[i], &roster);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    json_put_uint(result_key(context, "start"), start);
    json_put_bool(result_key(context, "more"), end < count);
    free(found);
    return CODE_OK;
}

static enum wire_code check_room(const struct request_context *context,
                                 const struct match_event *match, bool is_invited)
{
    struct match_roster roster = match_roster_of(context, match->id);
    if (!admits_joiners(match->is_playing, match->joins_in_progress)) return CODE_INVALID_STATE;
    if (!slots_have_room(slots_of(match, &roster), COUNT_IN(context, participants), is_invited))
        return CODE_SESSION_FULL;
    return check_participants_are_free(context);
}

static enum wire_code enter(struct request_context *context,
                            const struct invitation_event *invitation)
{
    const struct match_event *match = named_match(context);
    const struct member_event *own = member_of(context, match, context->caller);
    bool is_repeat = own && own->owns_machine;
    bool is_used = invitation && invitation->status == INVITATION_USED;
    if (is_used && !(is_repeat && span_equal(invitation->used_by, own->machine)))
        return CODE_INVALID_STATE;
    if (is_repeat && !are_participants_the_machine(context, match, own->machine))
        return CODE_INVALID_STATE;
    if (!is_repeat) REQUIRE(check_room(context, match, invitation != NULL));

    struct id drawn = {{0}};
    if (!is_repeat) drawn = draw_id(context);
    struct span machine = is_repeat ? own->machine : id_span(&drawn);
    if (invitation && !is_used) {
        struct invitation_event used = *invitation;
        used.used_by = machine;
        set_invitation_status(context, &used, INVITATION_USED);
    }
    if (!is_repeat) {
        add_participants(context, match, machine, invitation != NULL);
        renew_lease(context, machine);
        revise_match(context, *match);
    }
    return result_snapshot(context, match->id);
}

enum wire_code handle_sessions_join(struct request_context *context)
{
    return is_participant(context, context->caller) ? enter(context, NULL) : CODE_NOT_AUTHORIZED;
}

enum wire_code handle_sessions_join_invited(struct request_context *context)
{
    if (!is_participant(context, context->caller)) return CODE_NOT_AUTHORIZED;
    const struct invitation_event *it =
        FIND_ROW(context->tables, invitation, .id = TEXT_OF(context, invite));
    if (!it || !span_equal(it->match, TEXT_OF(context, session))) return CODE_NOT_FOUND;
    if (it->gamer != context->caller) return CODE_NOT_AUTHORIZED;
    bool is_usable = it->status == INVITATION_ACCEPTED || it->status == INVITATION_USED;
    return is_usable && !is_expired(context, it) ? enter(context, it) : CODE_INVALID_STATE;
}

enum wire_code handle_sessions_add_members(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    struct span machine = member_of(context, match, context->caller)->machine;
    struct match_roster roster = match_roster_of(context, match->id);
    if (is_participant(context, context->caller)) return CODE_INVALID_ARGUMENT;
    if (count_on_machine(&roster, machine) + COUNT_IN(context, participants) >
        PROTOCOL_PARTICIPANTS_MAX)
        return CODE_LIMIT_EXCEEDED;
    REQUIRE(check_room(context, match, false));
    add_participants(context, match, machine, false);
    revise_match(context, *match);
    return result_snapshot(context, match->id);
}

enum wire_code handle_sessions_get(struct request_context *context)
{
    return result_snapshot(context, TEXT_OF(context, session));
}

enum wire_code handle_sessions_touch(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    /* An update that used up the last revision has ended the match. */
    if (!match) return refuse_late(context, CODE_NOT_FOUND);
    renew_lease(context, member_of(context, match, context->caller)->machine);
    if (match->gamer == context->caller) renew_lease(context, match->id);
    return handle_sessions_get(context);
}

enum wire_code handle_sessions_update(struct request_context *context)
{
    const struct match_event *old = named_match(context);
    struct match_event match = *old;
    struct match_roster roster = match_roster_of(context, match.id);
    struct property_bytes properties;
    if (NUMBER_OF(context, revision) != match.revision) return CODE_CONFLICT;
    if (NUMBER_OF(context, state) < 0) return CODE_INVALID_STATE;
    match.is_playing = NUMBER_OF(context, state);
    REQUIRE(apply_settings(context, &match, &properties));
    if (!slots_hold_members(slots_of(&match, &roster))) return CODE_INVALID_ARGUMENT;

    if (match.is_ranked && match.is_playing && !old->is_playing)
        open_round(context, match.id, match.revision + 1);
    if (match.is_ranked && !match.is_playing && old->is_playing) end_round(context, match.id);
    revise_match(context, match);
    return handle_sessions_touch(context);
}

enum wire_code handle_sessions_leave(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    bool has_ended =
        drop_machine(context, match, member_of(context, match, context->caller)->machine);
    json_put_bool(result_key(context, "ended"), has_ended);
    return CODE_OK;
}

enum wire_code handle_sessions_remove(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    struct span machine = TEXT_OF(context, machine);
    struct match_roster roster = match_roster_of(context, match->id);
    if (span_equal(machine, match->host_machine)) return CODE_INVALID_ARGUMENT;
    if (count_on_machine(&roster, machine) == 0) return CODE_NOT_FOUND;
    for (uint32_t i = 0; i < PROTOCOL_MATCH_GAMERS_MAX; i++) {
        const struct member_event *it = roster.by_ordinal[i];
        if (it && span_equal(it->machine, machine))
            PUT(context, ejection, .match = match->id, .gamer = it->gamer);
    }
    drop_machine(context, match, machine);
    return handle_sessions_get(context);
}

/* The dispatcher has seen a lease run out: the machine's if one is given, or else the match's. */
enum wire_code handle_server_lapse(struct request_context *context)
{
    const struct match_event *match = named_match(context);
    if (!IS_GIVEN(context, machine)) {
        end_match(context, match);
        return CODE_OK;
    }
    bool was_host = span_equal(TEXT_OF(context, machine), match->host_machine);
    /* A migration counts as a change of its own. */
    if (!drop_machine(context, match, TEXT_OF(context, machine)) && was_host)
        revise_match(context, *named_match(context));
    return CODE_OK;
}
