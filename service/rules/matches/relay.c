/* Issues and redeems the relay's tickets. */
#include "service/rules/matches/matches.h"

enum {
    MACHINE_TICKETS_MAX = 8,
    GRANT_SECONDS = AN_HOUR,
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

static bool is_fresh(const struct request_context *context, const struct relay_ticket_event *ticket)
{
    return context->now - ticket->issued < TICKET_SECONDS;
}

static bool is_redeemable(const struct request_context *context,
                          const struct relay_ticket_event *ticket)
{
    return is_fresh(context, ticket) && grant_holds(context->tables, ticket, context->now);
}

static enum wire_code check_machine_has_room(struct request_context *context,
                                             const struct member_event *own)
{
    int64_t held = query_input(context, QUERY_MACHINE_GRANTS, 0, own->machine);
    const struct relay_ticket_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, relay_ticket, of_match, .match = own->match))
        held += is_fresh(context, it) && span_equal(it->machine, own->machine);
    return held < MACHINE_TICKETS_MAX ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

/* Void tickets do not count, or one account could fill the title by leaving and joining again. */
static enum wire_code check_title_has_room(struct request_context *context)
{
    int64_t held = QUERY(context, TITLE_GRANTS, context->title);
    uint32_t limit = LIMIT_OF(context, title_tickets);
    struct walker tickets =
        SOME_ROWS(context->tables, relay_ticket, of_title, .title = context->title);
    if (held + tickets.count < limit) return CODE_OK;
    const struct relay_ticket_event *it = NULL;
    FOR_EACH_ROW (it, tickets)
        held += is_redeemable(context, it);
    return held < limit ? CODE_OK : CODE_LIMIT_EXCEEDED;
}

enum wire_code handle_sessions_relay_ticket(struct request_context *context)
{
    if (!is_participant(context, context->caller)) return CODE_NOT_AUTHORIZED;
    REQUIRE(require_machine_owner(context));
    const struct match_event *match = named_match(context);
    const struct member_event *own = member_of(context, match, context->caller);
    if (!are_participants_the_machine(context, match, own->machine)) return CODE_NOT_AUTHORIZED;
    REQUIRE(check_machine_has_room(context, own));
    REQUIRE(check_title_has_room(context));

    char bytes[TICKET_FAMILIES_SIZE];
    struct buffer families = buffer_over(bytes, sizeof bytes);
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++)
        put_varint(&families, (uint64_t)ITEMS_OF(context, participants)[i].argument.number);
    struct secret ticket = draw_secret(context);
    PUT(context, relay_ticket, .hash = id_span(&ticket.hash), .title = context->title,
        .match = match->id, .machine = own->machine, .issued = context->now,
        .families = buffer_span(&families));

    json_put_string(result_key(context, "ticket"),
                    (struct span){ticket.digits, PROTOCOL_SECRET_DIGITS});
    json_put_string(result_key(context, "session"), match->id);
    json_put_string(result_key(context, "machine"), own->machine);
    json_put_int(result_key(context, "expires"), context->now + TICKET_SECONDS);
    json_put_int(result_key(context, "serverTime"), context->now);
    json_put_int(result_key(context, "relayVersion"), PROTOCOL_VERSION);
    json_put_int(result_key(context, "maxDatagramBytes"), PROTOCOL_DATAGRAM_SIZE_MAX);
    return CODE_OK;
}

enum wire_code handle_server_redeem(struct request_context *context)
{
    const struct relay_ticket_event *ticket =
        FIND_ROW(context->tables, relay_ticket, .hash = TEXT_OF(context, ticket));
    if (!ticket || ticket->title != context->title || !is_redeemable(context, ticket))
        return CODE_NOT_AUTHORIZED;
    REMOVE(context, relay_ticket, ticket);
    renew_lease(context, ticket->machine);
    return CODE_OK;
}
