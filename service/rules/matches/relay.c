/* The relay's tickets. */
#include "service/rules/matches/matches.h"

enum {
    MACHINE_TICKETS_MAX = 8,
    GRANT_SECONDS = AN_HOUR,
    DATAGRAM_SIZE_MAX = 4096,
};

bool grant_holds(const struct tables *tables, const struct relay_ticket_event *ticket, int64_t now)
{
    if (now - ticket->issued >= GRANT_SECONDS) return false;
    for (struct reader families = reader_of(ticket->families); families.left > 0;) {
        const struct family_event *family = live_family(tables, get_varint(&families), now);
        const struct member_event *member =
            family ? FIND_ROW(tables, member, .title = ticket->title, .gamer = family->gamer)
                   : NULL;
        if (!member || !span_equal(member->machine, ticket->machine)) return false;
    }
    return true;
}

static bool is_fresh(const struct call *call, const struct relay_ticket_event *ticket)
{
    return call->now - ticket->issued < TICKET_SECONDS;
}

/* Those of one machine, or of any if that is empty. */
static int64_t count_fresh(const struct call *call, struct walker tickets, struct span machine)
{
    int64_t count = 0;
    const struct relay_ticket_event *it = NULL;
    FOR_EACH_ROW (it, tickets)
        count += is_fresh(call, it) && (machine.size == 0 || span_equal(it->machine, machine));
    return count;
}

static enum wire_code check_caps(struct call *call, const struct member_event *own)
{
    int64_t of_machine = count_fresh(
        call, SOME_ROWS(call->tables, relay_ticket, of_match, .match = own->match), own->machine);
    if (of_machine + call_ask(call, ASK_MACHINE_GRANTS, 0, own->machine) >= MACHINE_TICKETS_MAX)
        return CODE_LIMIT_EXCEEDED;
    int64_t of_title =
        count_fresh(call, SOME_ROWS(call->tables, relay_ticket, of_title, .title = call->title),
                    (struct span){0});
    of_title += call_ask(call, ASK_TITLE_GRANTS, call->title, (struct span){0});
    return of_title < LIMIT_OF(call, title_tickets) ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

static enum wire_code issue_ticket(struct call *call)
{
    if (!is_participant(call, call->caller)) return CODE_NOT_AUTHORIZED;
    REQUIRE(admit_owner(call));
    const struct match_event *match = named_match(call);
    const struct member_event *own = member_of(call, match, call->caller);
    if (!are_participants_the_machine(call, match, own->machine)) return CODE_NOT_AUTHORIZED;
    REQUIRE(check_caps(call, own));

    char bytes[TICKET_FAMILIES_SIZE];
    struct buffer families = {.data = bytes, .capacity = sizeof bytes};
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++)
        put_varint(&families, (uint64_t)ITEMS_OF(call, participants)[i].argument.number);
    struct secret ticket = call_draw_secret(call);
    PUT(call, relay_ticket, .hash = id_span(&ticket.hash), .title = call->title, .match = match->id,
        .machine = own->machine, .issued = call->now, .families = buffer_span(&families));

    json_put_string(result_key(call, "ticket"), (struct span){ticket.digits, HASH_DIGITS});
    json_put_string(result_key(call, "session"), match->id);
    json_put_string(result_key(call, "machine"), own->machine);
    json_put_int(result_key(call, "expires"), call->now + TICKET_SECONDS);
    json_put_int(result_key(call, "serverTime"), call->now);
    json_put_int(result_key(call, "relayVersion"), 1);
    json_put_int(result_key(call, "maxDatagramBytes"), DATAGRAM_SIZE_MAX);
    return CODE_OK;
}

static enum wire_code redeem_ticket(struct call *call)
{
    const struct relay_ticket_event *ticket =
        FIND_ROW(call->tables, relay_ticket, .hash = TEXT_OF(call, ticket));
    if (!ticket || ticket->title != call->title || !is_fresh(call, ticket) ||
        !grant_holds(call->tables, ticket, call->now))
        return CODE_NOT_AUTHORIZED;
    REMOVE(call, relay_ticket, ticket);
    call_tell(call, TELL_RENEW, 0, ticket->machine);
    return CODE_OK;
}

/* clang-format off */
const struct operation relay_operations[] = {
    {"sessions.relayTicket", FOR_ACCOUNTS, RECORDED | EXACT | GIVES_SECRET, NULL, issue_ticket,
     {ID(session), PARTICIPANTS}},
    {"server.redeem", FOR_OPERATORS, WRITES, NULL, redeem_ticket, {PLAIN(ticket, SECRET)}},
    END_OF_FAMILY,
};
/* clang-format on */
