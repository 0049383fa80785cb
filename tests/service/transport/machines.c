#include "tests/service/transport/machines.h"

#include <sodium.h>

uint8_t frame_bytes[HEADER_SIZE + PAYLOAD_MAX + 1];

static struct machine seated(struct player owner, const struct json *snapshot)
{
    return (struct machine){.owner = owner,
                            .match = string_at(snapshot, "session"),
                            .id = string_at(snapshot, "machine")};
}

struct machine new_host(const char *gamertag)
{
    struct player owner = new_player(gamertag);
    return seated(owner, ok(&owner, "sessions.create",
                            "{'kind':'player','maxGamers':8,'privateSlots':0,'properties':[%s],"
                            "'allowJoinInProgress':true,'participants':['%s']}",
                            repeated("null", ",", 8), owner.token));
}

static const struct json *call_as(const struct player *owner, const char *operation,
                                  const char *match)
{
    return ok(owner, operation, "{'session':'%s','participants':['%s']}", match, owner->token);
}

struct machine new_guest(const char *gamertag, const struct machine *host)
{
    struct player owner = new_player(gamertag);
    return seated(owner, call_as(&owner, "sessions.join", host->match));
}

const char *new_ticket(const struct machine *machine)
{
    return string_at(call_as(&machine->owner, "sessions.relayTicket", machine->match), "ticket");
}

const char *hello_with(const char *ticket)
{
    return double_quoted(text("{'v':1,'id':'hi','game':'" GAME "','ticket':'%s'}", ticket));
}

void plug_in(struct machine *machine)
{
    machine->connection = open_relay(GAME, new_ticket(machine));
}

struct span frame_with(const char *machine, const char *payload)
{
    struct span content = span_of(payload);
    memcpy(frame_bytes, PREAMBLE, sizeof PREAMBLE);
    cr_assert_eq(sodium_hex2bin(frame_bytes + sizeof PREAMBLE, 16, machine, 32, NULL, NULL, NULL),
                 0);
    memcpy(frame_bytes + HEADER_SIZE, content.data, content.size);
    return (struct span){(const char *)frame_bytes, HEADER_SIZE + content.size};
}

void send_datagram(struct machine *from, const char *to, const char *payload)
{
    send_message(&from->connection, FRAME_BINARY, frame_with(to, payload));
}

void expect_relayed(struct machine *to, const struct machine *from, const char *payload)
{
    struct frame frame = {0};
    cr_assert(raw_read_message(&to->connection, &frame));
    cr_assert_eq(frame.opcode, FRAME_BINARY, "close code %u", frame_close_code(&frame));
    cr_assert(span_equal(frame.payload, frame_with(from->id, payload)));
}

void expect_hello_closed(const char *hello, uint16_t code)
{
    struct raw_connection connection = say_hello(RELAY_ROUTE, hello);
    expect_closed_with(&connection, code);
}
