/* Updating SystemLink's engine, and handing each event of the link to the part that it is for. */
#include "engine/lan/state.h"

#include <stdlib.h>

enum {
    ACKNOWLEDGEMENT_DELAY_NS = 10000000
};

_Static_assert(PLAYLOG_LAN_ADDRESSES_MAX * 3 < LAN_ADDRESSES_MAX,
               "a list holds the game's addresses, the player's, and the networks'");

struct lan *lan_new(struct match_client *match, lan_title title)
{
    struct lan *lan = malloc(sizeof *lan);
    if (lan) *lan = (struct lan){match, match->setup.session, .title = title};
    return lan;
}

void lan_free(struct lan *lan)
{
    if (!lan) return;
    lan_leave(lan);
    if (lan->link) lan->link->free(lan->link);
    free(lan->found.items);
    free(lan);
}

/* The channel would send a lost piece again too, but only after many round trips of a LAN. */
static void send_datagram(void *context, const struct peer *peer, struct span datagram,
                          bool has_piece)
{
    struct lan *lan = context;
    struct machine_id machine;
    memcpy(machine.bytes, peer->address, sizeof machine.bytes);
    lan->link->send(lan->link, &machine, has_piece ? SEND_DATAGRAM_INSISTENTLY : SEND_DATAGRAM,
                    datagram);
}

static uint32_t full_window(void *context, uint32_t peers)
{
    (void)context;
    (void)peers;
    return CHANNEL_WINDOW_MAX;
}

/* A host sends its directory unasked, so there is nothing to expedite. */
static const struct match_network lan_network = {send_datagram, full_window, NULL,
                                                 ACKNOWLEDGEMENT_DELAY_NS};

struct lan_party lan_party_of(struct lan *lan, struct wire_id match, uint32_t owner,
                              uint32_t players)
{
    struct lan_party party = {.match = match};
    for (; players; players &= players - 1) {
        uint32_t player = lowest_bit(players);
        uint32_t seat = lan->seats[player] = lan->session->players[player];
        uint32_t place = seat == owner ? 0 : party.count;
        struct span gamertag =
            span_truncate(span_of(session_seat(lan->session, seat)->gamertag), SHOWN_GAMERTAG_MAX);
        party.gamers[party.count++] = party.gamers[place];
        party.gamers[place].player = player;
        party.gamers[place].gamertag = (struct lan_gamertag){{0}};
        memcpy(party.gamers[place].gamertag.text, gamertag.data, gamertag.size);
    }
    return party;
}

bool lan_is_cut_off(const struct lan *lan, enum lan_event_kind how)
{
    struct machine_id others[PLAYLOG_MEMBERS_MAX];
    return how == LAN_ALL_SILENT &&
           directory_other_machines(&lan->directory, &lan->own, others) > 1;
}

static bool enters_match(const struct lan *lan)
{
    return lan->answer.outcome == PLAYLOG_OK && lan->answer.request != CALL_FIND_MATCHES;
}

void lan_settle(struct lan *lan, playlog_result outcome)
{
    lan->answer.outcome = outcome;
    lan->stage = LAN_ANSWERING;
    lan->deadline_ns = 0;
    if (lan->link && !enters_match(lan)) lan->link->leave(lan->link);
}

static void open_match(struct lan *lan)
{
    struct match_snapshot snapshot = directory_snapshot(&lan->directory, &lan->own);
    match_client_close(lan->match);
    voice_link_attach(lan->match->setup.voice_link, lan->link->send_voice, lan->link);
    lan->is_unrecorded = !match_client_open(lan->match, &lan_network, lan, &snapshot);
    lan->stage = LAN_IN_MATCH;
}

static void answer_if_settled(struct lan *lan)
{
    if (lan->stage != LAN_ANSWERING) return;
    const struct seat *seat = session_seat(lan->session, lan->answer.seat);
    if (lan->answer.outcome == PLAYLOG_OK && !seat->is_signed_in)
        lan_settle(lan, PLAYLOG_SIGNED_OUT);
    if (!lan_record_answer(lan)) {
        if (lan->answer.outcome == PLAYLOG_OK) lan_settle(lan, PLAYLOG_NO_MEMORY);
    } else if (enters_match(lan)) {
        open_match(lan);
    } else {
        lan->stage = LAN_IDLE;
    }
}

void lan_leave(struct lan *lan)
{
    if (!lan || lan->stage != LAN_IN_MATCH) return;
    match_client_close(lan->match);
    lan->link->leave(lan->link);
    lan->stage = LAN_IDLE;
    lan->deadline_ns = 0;
    lan->asked_players = 0;
    lan->refusal = PLAYLOG_OK;
    lan->loss = PLAYLOG_OK;
    lan->repeats_until_ns = 0;
}

/* Returns whether the match goes on. If the session's has ended, this machine leaves. */
static bool keep_match(struct lan *lan)
{
    if (lan->stage != LAN_IN_MATCH) return false;
    if (lan->loss != PLAYLOG_OK && session_networked_match(lan->session).size > 0)
        match_client_signal(lan->match, MATCH_LEAVE, 0, lan->loss);
    if (session_networked_match(lan->session).size == 0) lan_leave(lan);
    return lan->stage == LAN_IN_MATCH && lan->loss == PLAYLOG_OK;
}

static void follow_directory(struct lan *lan)
{
    if (lan->refusal != PLAYLOG_OK &&
        match_client_signal(lan->match, MATCH_REFUSED, MATCH_ADD, lan->refusal) == PLAYLOG_OK)
        lan->refusal = PLAYLOG_OK;
    if (lan_is_hosting(lan))
        host_poll(lan);
    else
        member_poll(lan);
}

static void handle_machine_event(struct lan *lan, const struct lan_event *event)
{
    bool is_from_host = machine_id_equal(&event->machine, directory_host(&lan->directory));
    if (machine_id_equal(&event->machine, &lan->own)) return;
    if (lan_is_hosting(lan) && event->kind == LAN_MESSAGE)
        host_handle_message(lan, &event->machine, event->bytes);
    else if (lan_is_hosting(lan))
        host_lose_machine(lan, &event->machine, event->kind);
    else if (is_from_host && event->kind == LAN_MESSAGE)
        member_handle_message(lan, event->bytes);
    else if (is_from_host)
        member_lose_host(lan, event->kind);
}

/* Each event takes effect before the next, which may be a datagram that depends on it. */
void lan_handle_event(void *context, const struct lan_event *event)
{
    struct lan *lan = context;
    lan->has_news = true;
    if (event->kind == LAN_DATAGRAM) {
        if (keep_match(lan)) peers_handle_datagram(lan->match, event->machine.bytes, event->bytes);
    } else if (event->kind == LAN_FOUND || event->kind == LAN_SEARCH_ENDED) {
        if (lan->stage == LAN_SEARCHING || lan->stage == LAN_LOCATING)
            request_handle_event(lan, event);
    } else if (lan->stage == LAN_JOINING || keep_match(lan)) {
        handle_machine_event(lan, event);
        answer_if_settled(lan);
        if (keep_match(lan)) follow_directory(lan);
    }
}

static void poll_match(struct lan *lan)
{
    if (keep_match(lan)) follow_directory(lan);
    if (keep_match(lan) && (lan->has_news || lan->match->now_ns >= lan->match->polls_ns ||
                            lan->polled_sequence != lan->session->sequence))
        match_client_poll(lan->match);
    lan->has_news = false;
    lan->polled_sequence = lan->session->sequence;
}

static void check_deadline(struct lan *lan)
{
    if (lan->deadline_ns == 0 || lan->match->now_ns < lan->deadline_ns) return;
    if (lan->stage == LAN_JOINING)
        lan_settle(lan, PLAYLOG_NETWORK);
    else
        lan->loss = PLAYLOG_NETWORK;
}

void lan_update(struct lan *lan)
{
    if (!lan || lan->stage == LAN_IDLE) return;
    lan->match->now_ns = clock_steady_ns();
    answer_if_settled(lan);
    poll_match(lan);
    if (lan->stage != LAN_IDLE && lan->stage != LAN_ANSWERING)
        lan->link->poll(lan->link, lan_handle_event, lan);
    check_deadline(lan);
    answer_if_settled(lan);
    if (lan->has_news) {
        poll_match(lan);
        lan->link->flush(lan->link);
    }
    if (lan->session->is_arriving) session_deliver(lan->session);
}

bool lan_is_asking(const struct lan *lan)
{
    return lan && lan->stage != LAN_IDLE && lan->stage != LAN_IN_MATCH;
}

void lan_wait(struct lan *lan)
{
    if (lan_is_asking(lan) && lan->stage != LAN_ANSWERING) lan->link->wait(lan->link);
}

void lan_give_up(struct lan *lan)
{
    if (!lan_is_asking(lan)) return;
    lan_settle(lan, fail(&lan->failure, PLAYLOG_NETWORK, "the client was closed meanwhile"));
    answer_if_settled(lan);
}

static const char *meaning_of(playlog_result result)
{
    switch (result) {
    case PLAYLOG_NOT_FOUND:
        return "no host on the network has that match; it may have ended";
    case PLAYLOG_MATCH_FULL:
        return "the match has too few open slots";
    case PLAYLOG_MATCH_NOT_JOINABLE:
        return "the game has begun, and the host lets nobody join it";
    case PLAYLOG_REMOVED_BY_HOST:
        return "the host has removed this machine";
    case PLAYLOG_SIGNED_OUT:
        return "the gamer has signed out";
    case PLAYLOG_NO_MEMORY:
        return "out of memory";
    case PLAYLOG_NETWORK:
        return "the host does not answer; a firewall may block its UDP ports, 27440 to 27487";
    default:
        return "it is not available";
    }
}

void lan_explain(const struct lan *lan, playlog_result result, playlog_error *error)
{
    bool is_explained = lan && lan->failure.result == result;
    error_format(error, result, "SystemLink: %s",
                 is_explained ? lan->failure.message : meaning_of(result));
}
