#include "service/rules/matches/matches.h"

const struct vocabulary match_kind_words = VOCABULARY("player", "ranked");

struct roll roll_of(const struct call *call, struct span match)
{
    struct roll roll = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, member, of_match, .match = match)) {
        roll.by_ordinal[it->ordinal % MATCH_GAMERS_MAX] = it;
        roll.private_count += it->is_private;
        roll.public_count += !it->is_private;
    }
    return roll;
}

uint32_t count_on_machine(const struct roll *roll, struct span machine)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < MATCH_GAMERS_MAX; i++)
        count += roll->by_ordinal[i] && span_equal(roll->by_ordinal[i]->machine, machine);
    return count;
}

const struct match_event *named_match(const struct call *call)
{
    const struct match_event *match = FIND_ROW(call->tables, match, .id = TEXT_OF(call, session));
    return match && match->title == call->title ? match : NULL;
}

const struct member_event *member_of(const struct call *call, const struct match_event *match,
                                     gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(call->tables, member, .title = match->title, .gamer = gamer);
    return member && span_equal(member->match, match->id) ? member : NULL;
}

const struct match_event *joinable_match_of(const struct call *call, gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(call->tables, member, .title = call->title, .gamer = gamer);
    const struct match_event *match =
        member ? FIND_ROW(call->tables, match, .id = member->match) : NULL;
    if (!match || match->is_ranked || !admits_joiners(match)) return NULL;
    struct roll roll = roll_of(call, match->id);
    return open_public_slots(match, &roll) > 0 ? match : NULL;
}

enum wire_code admit_to_match(struct call *call)
{
    REQUIRE(FAULT_OF(call, session));
    return named_match(call) ? CODE_OK : CODE_NOT_FOUND;
}

enum wire_code admit_member(struct call *call)
{
    REQUIRE(admit_to_match(call));
    const struct match_event *match = named_match(call);
    if (member_of(call, match, call->caller)) return CODE_OK;
    bool was_ejected =
        FIND_ROW(call->tables, ejection, .match = match->id, .gamer = call->caller) != NULL;
    return was_ejected ? CODE_REMOVED_BY_HOST : CODE_NOT_AUTHORIZED;
}

enum wire_code admit_owner(struct call *call)
{
    REQUIRE(admit_member(call));
    return member_of(call, named_match(call), call->caller)->owns_machine ? CODE_OK
                                                                          : CODE_NOT_AUTHORIZED;
}

bool are_participants_the_machine(const struct call *call, const struct match_event *match,
                                  struct span machine)
{
    struct roll roll = roll_of(call, match->id);
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++) {
        const struct member_event *member = member_of(call, match, participant(call, i));
        if (!member || !span_equal(member->machine, machine)) return false;
    }
    return count_on_machine(&roll, machine) == COUNT_IN(call, participants);
}

void seat_participants(struct call *call, const struct match_event *match, struct span machine,
                       bool private_first)
{
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++) {
        struct roll roll = roll_of(call, match->id);
        struct member_event member = {.title = match->title,
                                      .gamer = participant(call, i),
                                      .match = match->id,
                                      .machine = machine};
        member.owns_machine = member.gamer == call->caller;
        member.is_private = private_first ? open_private_slots(match, &roll) > 0
                                          : open_public_slots(match, &roll) == 0;
        while (member.ordinal + 1 < MATCH_GAMERS_MAX && roll.by_ordinal[member.ordinal])
            member.ordinal++;
        PUT_BODY(call, member, member);
    }
}

void end_match(struct call *call, const struct match_event *match)
{
    REMOVE_ALL(call, member, of_match, .match = match->id);
    REMOVE_ALL(call, ejection, of_match, .match = match->id);
    REMOVE_ALL(call, invitation, of_match, .match = match->id);
    REMOVE_ALL(call, relay_ticket, of_match, .match = match->id);
    REMOVE(call, match, FIND_ROW(call->tables, match, .id = match->id));
}

bool revise_match(struct call *call, struct match_event match)
{
    match.revision++;
    PUT_BODY(call, match, match);
    if (match.revision < INT32_MAX) return true;
    end_match(call, &match);
    return false;
}

/* The owner of the machine that has the lowest ordinal. NULL if nobody is left. */
static const struct member_event *next_host(const struct roll *roll)
{
    const struct member_event *lowest = NULL;
    for (uint32_t i = 0; i < MATCH_GAMERS_MAX && !lowest; i++)
        lowest = roll->by_ordinal[i];
    for (uint32_t i = 0; i < MATCH_GAMERS_MAX && lowest; i++) {
        const struct member_event *it = roll->by_ordinal[i];
        if (it && it->owns_machine && span_equal(it->machine, lowest->machine)) return it;
    }
    return NULL;
}

bool drop_machine(struct call *call, const struct match_event *match, struct span machine)
{
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, member, of_match, .match = match->id)) {
        if (span_equal(it->machine, machine)) REMOVE(call, member, it);
    }
    if (!span_equal(machine, match->host_machine)) return !revise_match(call, *match);

    struct roll roll = roll_of(call, match->id);
    const struct member_event *host = match->migrates ? next_host(&roll) : NULL;
    if (!host) {
        end_match(call, match);
        return true;
    }
    struct match_event migrated = *match;
    migrated.gamer = host->gamer;
    migrated.host_machine = host->machine;
    call_tell(call, TELL_RENEW, 0, match->id);
    return !revise_match(call, migrated);
}

void drop_gamer(struct call *call, uint32_t title, gamer_id gamer)
{
    const struct member_event *member =
        FIND_ROW(call->tables, member, .title = title, .gamer = gamer);
    const struct match_event *match =
        member ? FIND_ROW(call->tables, match, .id = member->match) : NULL;
    if (!match) return;
    if (member->owns_machine) {
        drop_machine(call, match, member->machine);
        return;
    }
    REMOVE(call, member, member);
    revise_match(call, *match);
}

void result_listing(struct call *call, const struct match_event *match, const struct roll *roll)
{
    json_put_string(result_key(call, "session"), match->id);
    json_put_text(result_key(call, "kind"), match_kind_words.words[match->is_ranked]);
    json_put_text(result_key(call, "state"), match->is_playing ? "playing" : "lobby");
    json_put_uint(result_key(call, "maxGamers"), match->max_gamers);
    json_put_uint(result_key(call, "privateSlots"), match->private_slots);
    json_begin_array(result_key(call, "properties"));
    struct reader properties = reader_of(match->properties);
    for (uint32_t i = 0; i < MATCH_PROPERTIES; i++) {
        if (get_varint(&properties))
            json_put_int(&call->json, get_signed(&properties));
        else
            json_put_null(&call->json);
    }
    json_end_array(&call->json);
    json_put_bool(result_key(call, "allowJoinInProgress"), match->joins_in_progress);
    json_put_uint(result_key(call, "revision"), match->revision);
    result_key(call, "hostId");
    result_account_id(call, match->gamer);
    result_key(call, "hostGamertag");
    result_gamertag(call, match->gamer);
    json_put_string(result_key(call, "hostMachine"), match->host_machine);
    json_put_uint(result_key(call, "currentGamers"), roll->public_count + roll->private_count);
    json_put_uint(result_key(call, "openPublicSlots"), open_public_slots(match, roll));
    json_put_uint(result_key(call, "openPrivateSlots"), open_private_slots(match, roll));
}

enum wire_code result_snapshot(struct call *call, struct span id)
{
    const struct match_event *match = FIND_ROW(call->tables, match, .id = id);
    const struct member_event *own = match ? member_of(call, match, call->caller) : NULL;
    if (!own) return CODE_NOT_FOUND; /* It has run out of revisions. */
    struct roll roll = roll_of(call, id);
    result_listing(call, match, &roll);
    json_put_string(result_key(call, "machine"), own->machine);
    json_begin_array(result_key(call, "members"));
    for (uint32_t ordinal = 0; ordinal < MATCH_GAMERS_MAX; ordinal++) {
        const struct member_event *member = roll.by_ordinal[ordinal];
        if (!member) continue;
        json_begin_object(&call->json);
        result_who(call, member->gamer);
        json_put_string(result_key(call, "machine"), member->machine);
        json_put_bool(result_key(call, "privateSlot"), member->is_private);
        json_put_uint(result_key(call, "ordinal"), ordinal);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    if (match->migrates) json_put_bool(result_key(call, "allowHostMigration"), true);
    return CODE_OK;
}
