/* The machine that keeps the directory of a match on a LAN. */
#include "engine/lan/state.h"

/* The others notice at different times that the host is gone, and until then heed no successor. */
#define REPEAT_NS (SECOND_NS / 4)
#define REPEATING_NS (15 * SECOND_NS)

static void tell(struct lan *lan, const struct machine_id *machine, enum directory_message kind,
                 playlog_result result)
{
    char bytes[2 * VARINT_SIZE_MAX];
    struct buffer message = buffer_over(bytes, sizeof bytes);
    put_varint(&message, kind);
    put_varint(&message, result);
    lan->link->send(lan->link, machine, SEND_MESSAGE, buffer_span(&message));
}

void host_handle_message(struct lan *lan, const struct machine_id *machine, struct span message)
{
    struct reader reader = reader_of(message);
    struct lan_party party;
    if (get_varint(&reader) != DIRECTORY_JOIN || !get_lan_party(&reader, &party)) return;
    uint32_t revision = lan->directory.revision;
    playlog_result result = directory_admit(&lan->directory, machine, &party);
    if (result != PLAYLOG_OK) tell(lan, machine, DIRECTORY_REFUSAL, result);
    lan->is_unrecorded |= lan->directory.revision != revision;
}

void host_lose_machine(struct lan *lan, const struct machine_id *machine, enum lan_event_kind how)
{
    if (!directory_members_on(&lan->directory, machine)) return;
    /* The others go on under a successor, and two hosts must not answer for one match. */
    if (lan->directory.listing.settings.migrates && lan_is_cut_off(lan, how)) {
        lan->loss = PLAYLOG_NETWORK;
        return;
    }
    directory_drop(&lan->directory, machine);
    lan->is_unrecorded = true;
}

void host_take_over(struct lan *lan)
{
    lan->deadline_ns = 0;
    lan->repeats_until_ns = lan->match->now_ns + REPEATING_NS;
}

playlog_result host_publish(struct lan *lan, playlog_error *error)
{
    struct machine_id machines[PLAYLOG_MEMBERS_MAX];
    uint32_t count = directory_other_machines(&lan->directory, &lan->own, machines);
    char bytes[DIRECTORY_MESSAGE_MAX];
    struct buffer out = buffer_over(bytes, sizeof bytes);
    put_lan_listing(&out, &lan->directory.listing);
    playlog_result result = lan->link->host(lan->link, machines, count, buffer_span(&out), error);

    buffer_rewind(&out, 0);
    put_varint(&out, DIRECTORY_CURRENT);
    put_lan_directory(&out, &lan->directory);
    for (uint32_t i = 0; i < count; i++)
        lan->link->send(lan->link, &machines[i], SEND_MESSAGE, buffer_span(&out));
    lan->repeats_ns = lan->match->now_ns + REPEAT_NS;
    return result;
}

/* A match goes on even if it cannot be found. */
static void publish(struct lan *lan)
{
    playlog_error unfindable;
    (void)host_publish(lan, &unfindable);
}

static void refuse_change(struct lan *lan, enum match_step step, playlog_result cause)
{
    match_client_signal(lan->match, MATCH_REFUSED, step, cause);
}

static void add_players(struct lan *lan, uint32_t players)
{
    struct lan_party party = lan_party_of(lan, lan->directory.listing.id, 0, players);
    playlog_result result = directory_admit(&lan->directory, &lan->own, &party);
    if (result != PLAYLOG_OK) refuse_change(lan, MATCH_ADD, result);
}

static void eject(struct lan *lan, uint32_t ordinal)
{
    struct machine_id machine = lan->directory.by_ordinal[ordinal].machine;
    tell(lan, &machine, DIRECTORY_EJECTION, PLAYLOG_REMOVED_BY_HOST);
    directory_drop(&lan->directory, &machine);
}

static void update_listing(struct lan *lan, const struct match *match)
{
    struct lan_listing listing = lan->directory.listing;
    listing.is_playing = match->host_plays != match->requested.toggles_play;
    if (match->requested.changes_settings) listing.settings = match->requested.settings;
    if (!slots_hold_members(listing_slots(&listing))) {
        refuse_change(lan, MATCH_START, PLAYLOG_INVALID_ARGUMENT);
        return;
    }
    lan->directory.listing = listing;
    lan->directory.revision++;
}

/* Returns false if the game has requested no change, or it has been refused. */
static bool make_next_change(struct lan *lan)
{
    const struct match *match = session_match(lan->session);
    const struct requested_changes *requested = &match->requested;
    uint32_t revision = lan->directory.revision;
    if (requested->added_players)
        add_players(lan, requested->added_players);
    else if (requested->ejected_ordinals)
        eject(lan, lowest_bit(requested->ejected_ordinals));
    else if (requested->toggles_play || requested->changes_settings)
        update_listing(lan, match);
    return lan->directory.revision != revision;
}

/* The others get the directory ahead of a start or an end, which needs it. */
static void commit(struct lan *lan)
{
    publish(lan);
    lan_record_directory(lan);
}

void host_poll(struct lan *lan)
{
    if (lan->is_unrecorded && match_client_may_record(lan->match)) commit(lan);
    /* The game's requests name members as the session has them, so that must be up to date. */
    while (!lan->is_unrecorded && session_networked_match(lan->session).size > 0 &&
           make_next_change(lan))
        commit(lan);
    int64_t now_ns = lan->match->now_ns;
    if (!lan->is_unrecorded && now_ns >= lan->repeats_ns && now_ns < lan->repeats_until_ns)
        publish(lan);
}
