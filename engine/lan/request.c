/* Creating, finding and joining a match on a LAN. */
#include "engine/lan/state.h"
#include "io/digest.h"
#include "io/simulation/simulation.h"

#include <stdlib.h>

#define SEARCH_NS (SECOND_NS * 3 / 4)
#define LOCATE_NS (3 * SECOND_NS)
/* The host answers in its game's update, and that game may be loading. */
#define JOIN_NS (15 * SECOND_NS)

static playlog_result open_link(struct lan *lan)
{
    if (lan->title == 0)
        return fail(&lan->failure, PLAYLOG_NOT_AVAILABLE,
                    "set the options' app_name, by which copies of a game know each other");
    if (lan->link) return PLAYLOG_OK;
    if (simulation_is_on() || span_equal(span_of(environment_get("PLAYLOG_LAN")), span_of("0")))
        return lan_link_open_isolated(&lan->link, &lan->failure);
    return lan_link_open(lan->title, lan->match->setup.voice_link, &lan->link, &lan->failure);
}

static playlog_result enter(struct lan *lan)
{
    random_bytes(&lan->own, sizeof lan->own);
    lan->own.bytes[0] |= 1;
    return lan->link->enter(lan->link, &lan->own, &lan->failure);
}

static playlog_result create(struct lan *lan)
{
    enum {
        PREFIX_DIGITS = sizeof LAN_ID_PREFIX - 1
    };
    uint8_t drawn[(PROTOCOL_ID_DIGITS - PREFIX_DIGITS) / 2];
    random_bytes(drawn, sizeof drawn);
    lan->party.match = (struct wire_id){LAN_ID_PREFIX};
    hex_encode(drawn, sizeof drawn, lan->party.match.text + PREFIX_DIGITS);
    TRY(enter(lan));
    directory_init(&lan->directory, &lan->settings, &lan->own, &lan->party);
    TRY(host_publish(lan, &lan->failure));
    lan_settle(lan, PLAYLOG_OK);
    return PLAYLOG_OK;
}

static playlog_result search(struct lan *lan, const struct ip_list *addresses)
{
    lan->stage = LAN_SEARCHING;
    lan->found.count = 0;
    lan->addresses = *addresses;
    return lan->link->search(lan->link, addresses, SEARCH_NS, &lan->failure);
}

/* It also asks where the last search has asked, and where that has found the match. */
static playlog_result locate(struct lan *lan, const struct ip_list *given)
{
    struct ip_list addresses = *given;
    for (uint32_t i = 0; i < lan->found.count; i++) {
        if (wire_id_equal(&lan->found.items[i].listing.id, &lan->party.match))
            ip_list_add(&addresses, lan->found.items[i].host.address.ip);
    }
    for (uint32_t i = 0; i < lan->addresses.count; i++)
        ip_list_add(&addresses, lan->addresses.items[i]);
    lan->stage = LAN_LOCATING;
    return lan->link->search(lan->link, &addresses, LOCATE_NS, &lan->failure);
}

static playlog_result begin(struct lan *lan, const struct ip_list *addresses)
{
    TRY(open_link(lan));
    if (lan->answer.request == CALL_CREATE_MATCH) return create(lan);
    return lan->answer.request == CALL_FIND_MATCHES ? search(lan, addresses)
                                                    : locate(lan, addresses);
}

void lan_request(struct lan *lan, const struct match_request_event *it,
                 const struct ip_list *addresses)
{
    if (!lan) return;
    struct wire_id id = {{0}};
    if (it->id.size == PROTOCOL_ID_DIGITS) memcpy(id.text, it->id.data, it->id.size);
    memset(lan->seats, 0, sizeof lan->seats);
    lan->answer = (struct lan_answer_event){it->seat, it->request, .call = lan->session->sequence};
    lan->party = lan_party_of(lan, id, it->seat, it->players);
    lan->settings = SETTINGS_OF(it);
    lan->max_listings = it->max_listings;
    lan->failure.result = PLAYLOG_OK;
    playlog_result result = begin(lan, addresses);
    if (result != PLAYLOG_OK) lan_settle(lan, result);
}

static bool is_wanted(const struct lan *lan, const struct lan_listing *listing)
{
    const struct match_settings *settings = &listing->settings;
    return admits_joiners(listing->is_playing, settings->joins_in_progress) &&
           slots_have_room(listing_slots(listing), lan->party.count, false) &&
           has_properties(settings->properties_set, settings->properties,
                          lan->settings.properties_set, lan->settings.properties);
}

/* A match's latest answer counts, with the shortest round trip of all. */
static void note_found(struct lan *lan, struct found_match found)
{
    for (uint32_t i = 0; i < lan->found.count; i++) {
        struct found_match *known = &lan->found.items[i];
        if (!wire_id_equal(&known->listing.id, &found.listing.id)) continue;
        if (known->host.round_trip_us < found.host.round_trip_us) found.host = known->host;
        *known = lan->found.items[--lan->found.count];
        break;
    }
    if (!is_wanted(lan, &found.listing) || lan->found.count == PLAYLOG_LISTINGS_MAX) return;
    if (array_reserve(&lan->found, 1))
        array_push(&lan->found, found);
    else
        lan_settle(lan, fail_no_memory(&lan->failure));
}

static int compare_nearness(const void *left, const void *right)
{
    const struct found_match *a = left;
    const struct found_match *b = right;
    if (a->host.round_trip_us != b->host.round_trip_us)
        return a->host.round_trip_us < b->host.round_trip_us ? -1 : 1;
    return strcmp(a->listing.id.text, b->listing.id.text);
}

static void end_search(struct lan *lan)
{
    if (lan->found.count > 1)
        qsort(lan->found.items, lan->found.count, sizeof *lan->found.items, compare_nearness);
    lan_settle(lan, lan->stage == LAN_SEARCHING ? PLAYLOG_OK : PLAYLOG_NOT_FOUND);
}

static void connect_to(struct lan *lan, const struct lan_event *found)
{
    playlog_result result = enter(lan);
    if (result != PLAYLOG_OK) {
        lan_settle(lan, result);
        return;
    }
    char bytes[DIRECTORY_MESSAGE_MAX];
    struct buffer message = buffer_over(bytes, sizeof bytes);
    put_varint(&message, DIRECTORY_JOIN);
    put_lan_party(&message, &lan->party);
    lan->link->connect(lan->link, found, buffer_span(&message));
    lan->directory = (struct lan_directory){.listing.id = lan->party.match};
    lan->directory.by_ordinal[0].machine = found->machine;
    lan->stage = LAN_JOINING;
    lan->deadline_ns = lan->match->now_ns + JOIN_NS;
}

static void handle_found(struct lan *lan, const struct lan_event *event)
{
    struct found_match found = {.host = event->host};
    struct reader reader = reader_of(event->bytes);
    if (!get_lan_listing(&reader, &found.listing)) return;
    if (lan->stage == LAN_SEARCHING)
        note_found(lan, found);
    else if (wire_id_equal(&found.listing.id, &lan->party.match))
        connect_to(lan, event);
}

void request_handle_event(struct lan *lan, const struct lan_event *event)
{
    if (event->kind == LAN_FOUND) handle_found(lan, event);
    if (event->kind == LAN_SEARCH_ENDED) end_search(lan);
}
