#include "service/rules/matches/matches.h"

#include "service/rules/progress/progress.h"

struct match_roster match_roster_of(const struct request_context *context, struct span match)
{
    struct match_roster roster = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, member, of_match, .match = match)) {
        uint32_t ordinal = it->ordinal % PROTOCOL_MATCH_GAMERS_MAX;
        roster.by_ordinal[ordinal] = it;
        roster.members |= bit_of(ordinal);
        if (it->is_private) roster.in_private_slots |= bit_of(ordinal);
    }
    return roster;
}

uint32_t count_on_machine(const struct match_roster *roster, struct span machine)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < PROTOCOL_MATCH_GAMERS_MAX; i++)
        count += roster->by_ordinal[i] && span_equal(roster->by_ordinal[i]->machine, machine);
    return count;
}

const struct match_event *named_match(const struct request_context *context)
{
    const struct match_event *match =
        FIND_ROW(context->tables, match, .id = TEXT_OF(context, session));
    return match && match->title == context->title ? match : NULL;
}

const struct member_event *member_of(const struct request_context *context,
                                     const struct match_event *match, gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(context->tables, member, .title = match->title, .gamer = gamer);
    return member && span_equal(member->match, match->id) ? member : NULL;
}

const struct match_event *joinable_match_of(const struct request_context *context, gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(context->tables, member, .title = context->title, .gamer = gamer);
    const struct match_event *match =
        member ? FIND_ROW(context->tables, match, .id = member->match) : NULL;
    if (!match || match->is_ranked || !admits_joiners(match->is_playing, match->joins_in_progress))
        return NULL;
    struct match_roster roster = match_roster_of(context, match->id);
    return slots_have_room(slots_of(match, &roster), 1, false) ? match : NULL;
}

enum wire_code require_match(struct request_context *context)
{
    return named_match(context) ? CODE_OK : CODE_NOT_FOUND;
}

enum wire_code require_member(struct request_context *context)
{
    REQUIRE(require_match(context));
    const struct match_event *match = named_match(context);
    if (member_of(context, match, context->caller)) return CODE_OK;
    bool was_ejected =
        FIND_ROW(context->tables, ejection, .match = match->id, .gamer = context->caller) != NULL;
    return was_ejected ? CODE_REMOVED_BY_HOST : CODE_NOT_AUTHORIZED;
}

enum wire_code require_machine_owner(struct request_context *context)
{
    REQUIRE(require_member(context));
    return member_of(context, named_match(context), context->caller)->owns_machine
               ? CODE_OK
               : CODE_NOT_AUTHORIZED;
}

enum wire_code require_host(struct request_context *context)
{
    REQUIRE(require_member(context));
    return named_match(context)->gamer == context->caller ? CODE_OK : CODE_NOT_AUTHORIZED;
}

bool are_participants_the_machine(const struct request_context *context,
                                  const struct match_event *match, struct span machine)
{
    struct match_roster roster = match_roster_of(context, match->id);
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++) {
        const struct member_event *member = member_of(context, match, participant(context, i));
        if (!member || !span_equal(member->machine, machine)) return false;
    }
    return count_on_machine(&roster, machine) == COUNT_IN(context, participants);
}

void add_participants(struct request_context *context, const struct match_event *match,
                      struct span machine, bool private_first)
{
    struct match_roster roster = match_roster_of(context, match->id);
    struct match_slots slots = slots_of(match, &roster);
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++) {
        struct member_event member = {.title = match->title,
                                      .gamer = participant(context, i),
                                      .match = match->id,
                                      .machine = machine};
        member.owns_machine = member.gamer == context->caller;
        member.ordinal = slots_take(&slots, private_first);
        member.is_private = slots.in_private_slots & bit_of(member.ordinal);
        PUT_BODY(context, member, member);
    }
}

void end_match(struct request_context *context, const struct match_event *match)
{
    if (match->is_ranked && match->is_playing) abandon_round(context, match);
    REMOVE_ALL(context, member, of_match, .match = match->id);
    REMOVE_ALL(context, ejection, of_match, .match = match->id);
    REMOVE_ALL(context, invitation, of_match, .match = match->id);
    REMOVE_ALL(context, relay_ticket, of_match, .match = match->id);
    REMOVE(context, match, FIND_ROW(context->tables, match, .id = match->id));
}

bool revise_match(struct request_context *context, struct match_event match)
{
    match.revision++;
    PUT_BODY(context, match, match);
    if (match.revision < INT32_MAX) return true;
    end_match(context, &match);
    return false;
}

/* Returns the owner of the machine that takes over, or NULL if nobody is left. */
static const struct member_event *next_host(const struct match_roster *roster)
{
    if (roster->members == 0) return NULL;
    struct span machine = roster->by_ordinal[successor_ordinal(roster->members)]->machine;
    for (uint32_t i = 0; i < PROTOCOL_MATCH_GAMERS_MAX; i++) {
        const struct member_event *it = roster->by_ordinal[i];
        if (it && it->owns_machine && span_equal(it->machine, machine)) return it;
    }
    return NULL;
}

bool drop_machine(struct request_context *context, const struct match_event *match,
                  struct span machine)
{
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, member, of_match, .match = match->id)) {
        if (span_equal(it->machine, machine)) REMOVE(context, member, it);
    }
    if (!span_equal(machine, match->host_machine)) return !revise_match(context, *match);

    struct match_roster roster = match_roster_of(context, match->id);
    const struct member_event *host = match->migrates ? next_host(&roster) : NULL;
    if (!host) {
        end_match(context, match);
        return true;
    }
    struct match_event migrated = *match;
    migrated.gamer = host->gamer;
    migrated.host_machine = host->machine;
    renew_lease(context, match->id);
    return !revise_match(context, migrated);
}

void drop_gamer(struct request_context *context, uint32_t title, gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(context->tables, member, .title = title, .gamer = gamer);
    const struct match_event *match =
        member ? FIND_ROW(context->tables, match, .id = member->match) : NULL;
    if (!match) return;
    if (member->owns_machine) {
        drop_machine(context, match, member->machine);
        return;
    }
    REMOVE(context, member, member);
    revise_match(context, *match);
}

void result_listing(struct request_context *context, const struct match_event *match,
                    const struct match_roster *roster)
{
    json_put_string(result_key(context, "session"), match->id);
    json_put_text(result_key(context, "kind"), match->is_ranked ? "ranked" : "player");
    json_put_text(result_key(context, "state"), match->is_playing ? "playing" : "lobby");
    json_put_uint(result_key(context, "maxGamers"), match->max_gamers);
    json_put_uint(result_key(context, "privateSlots"), match->private_slots);
    json_begin_array(result_key(context, "properties"));
    struct reader properties = reader_of(match->properties);
    for (uint32_t i = 0; i < PROTOCOL_MATCH_PROPERTIES; i++) {
        if (get_varint(&properties))
            json_put_int(&context->json, get_signed(&properties));
        else
            json_put_null(&context->json);
    }
    json_end_array(&context->json);
    json_put_bool(result_key(context, "allowJoinInProgress"), match->joins_in_progress);
    json_put_uint(result_key(context, "revision"), match->revision);
    result_gamer(context, "hostId", "hostGamertag", match->gamer);
    json_put_string(result_key(context, "hostMachine"), match->host_machine);
    json_put_uint(result_key(context, "currentGamers"), count_bits(roster->members));
    json_put_uint(result_key(context, "openPublicSlots"),
                  open_public_slots(slots_of(match, roster)));
    json_put_uint(result_key(context, "openPrivateSlots"),
                  open_private_slots(slots_of(match, roster)));
}

enum wire_code result_snapshot(struct request_context *context, struct span id)
{
    const struct match_event *match = FIND_ROW(context->tables, match, .id = id);
    const struct member_event *own = match ? member_of(context, match, context->caller) : NULL;
    if (!own) return refuse_late(context, CODE_NOT_FOUND); /* The match ran out of revisions. */
    struct match_roster roster = match_roster_of(context, id);
    result_listing(context, match, &roster);
    json_put_string(result_key(context, "machine"), own->machine);
    json_begin_array(result_key(context, "members"));
    for (uint32_t ordinal = 0; ordinal < PROTOCOL_MATCH_GAMERS_MAX; ordinal++) {
        const struct member_event *member = roster.by_ordinal[ordinal];
        if (!member) continue;
        json_begin_object(&context->json);
        result_gamer(context, "userId", "gamertag", member->gamer);
        json_put_string(result_key(context, "machine"), member->machine);
        json_put_bool(result_key(context, "privateSlot"), member->is_private);
        json_put_uint(result_key(context, "ordinal"), ordinal);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    if (match->migrates) json_put_bool(result_key(context, "allowHostMigration"), true);
    return CODE_OK;
}
