/* A machine that is joining or in a match on a LAN, and does not host it. */
#include "engine/lan/state.h"

/* A successor learns that it hosts in its game's update, which may take as long as online. */
#define SUCCESSOR_NS (60 * SECOND_NS)

static void lose(struct lan *lan, playlog_result cause)
{
    if (lan->stage == LAN_JOINING)
        lan_settle(lan, cause);
    else if (lan->loss == PLAYLOG_OK)
        lan->loss = cause;
}

static void take_directory(struct lan *lan, struct reader *message)
{
    struct lan_directory directory;
    if (!get_lan_directory(message, &directory) ||
        !wire_id_equal(&directory.listing.id, &lan->directory.listing.id) ||
        !machine_id_equal(directory_host(&directory), directory_host(&lan->directory)) ||
        !directory_members_on(&directory, &lan->own)) {
        lose(lan, fail(&lan->failure, PLAYLOG_NETWORK, "the host's directory is malformed"));
        return;
    }
    /* A host that has taken over repeats itself. Its first word counts, whatever its revision. */
    bool is_repeat = lan->deadline_ns == 0 && directory.revision == lan->directory.revision;
    lan->deadline_ns = 0;
    if (is_repeat) return;
    lan->directory = directory;
    lan->is_unrecorded = true;
    if (lan->stage == LAN_JOINING) lan_settle(lan, PLAYLOG_OK);
}

static void take_refusal(struct lan *lan, uint64_t result)
{
    bool is_known = result == PLAYLOG_MATCH_FULL || result == PLAYLOG_NOT_FOUND;
    playlog_result cause = is_known ? (playlog_result)result : PLAYLOG_MATCH_NOT_JOINABLE;
    if (lan->stage == LAN_JOINING)
        lan_settle(lan, cause);
    else if (lan->asked_players)
        lan->refusal = cause;
}

void member_handle_message(struct lan *lan, struct span message)
{
    struct reader reader = reader_of(message);
    uint64_t kind = get_varint(&reader);
    if (kind == DIRECTORY_CURRENT) take_directory(lan, &reader);
    if (kind == DIRECTORY_REFUSAL) take_refusal(lan, get_varint(&reader));
    if (kind == DIRECTORY_EJECTION) lose(lan, PLAYLOG_REMOVED_BY_HOST);
}

/* Every machine applies the same rule to the same directory, and so needs no election. */
void member_lose_host(struct lan *lan, enum lan_event_kind how)
{
    struct machine_id host = *directory_host(&lan->directory);
    if (lan->stage == LAN_JOINING || lan_is_cut_off(lan, how) ||
        !directory_drop(&lan->directory, &host)) {
        lose(lan, how == LAN_LEFT ? PLAYLOG_NOT_FOUND : PLAYLOG_NETWORK);
        return;
    }
    lan->is_unrecorded = true;
    lan->asked_players = 0;
    if (lan_is_hosting(lan)) {
        host_take_over(lan);
    } else {
        lan->link->follow(lan->link, directory_host(&lan->directory));
        lan->deadline_ns = lan->match->now_ns + SUCCESSOR_NS;
    }
}

static void ask_to_add(struct lan *lan, uint32_t players)
{
    char bytes[DIRECTORY_MESSAGE_MAX];
    struct buffer message = buffer_over(bytes, sizeof bytes);
    struct lan_party party = lan_party_of(lan, lan->directory.listing.id, 0, players);
    put_varint(&message, DIRECTORY_JOIN);
    put_lan_party(&message, &party);
    lan->link->send(lan->link, directory_host(&lan->directory), SEND_MESSAGE,
                    buffer_span(&message));
    lan->asked_players |= players;
}

void member_poll(struct lan *lan)
{
    if (lan->is_unrecorded) {
        struct match_snapshot snapshot = directory_snapshot(&lan->directory, &lan->own);
        if (!match_client_awaits_host(lan->match, &snapshot) && match_client_may_record(lan->match))
            lan_record_directory(lan);
    }
    uint32_t added = session_match(lan->session)->requested.added_players;
    lan->asked_players &= added;
    /* A successor that has not been heard may not know yet that it hosts. */
    if (added != lan->asked_players && lan->deadline_ns == 0)
        ask_to_add(lan, added & ~lan->asked_players);
}
