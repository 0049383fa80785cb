/* Turning listings and directories into the rows that a server's would be. */
#include "engine/lan/state.h"
#include "events/util/index.h"

static playlog_result submit_row(struct lan *lan, struct event row, struct span name)
{
    return match_client_submit(lan->match, &(struct input){row, name});
}

static playlog_result submit_listing(struct lan *lan, const struct lan_listing *listing,
                                     uint32_t revision, struct span host)
{
    const struct match_settings *settings = &listing->settings;
    struct encoded_properties properties =
        properties_encode(settings->properties_set, settings->properties);
    struct event row = {.type = EVENT_match_row};
    row.match_row = (struct match_row_event){
        .id = span_of(listing->id.text),
        .revision = revision,
        .is_playing = listing->is_playing,
        .gamers = count_bits(listing->members),
        .open_public_slots = open_public_slots(listing_slots(listing)),
        .open_private_slots = open_private_slots(listing_slots(listing)),
        .max_gamers = settings->max_gamers,
        .private_slots = settings->private_slots,
        .joins_in_progress = settings->joins_in_progress,
        .migrates = settings->migrates,
        .properties = {properties.bytes, properties.size},
    };
    return submit_row(lan, row, host);
}

static struct remote_name stranger_named(const struct lan_gamertag *gamertag)
{
    return remote_name_of(span_of(gamertag->text), (struct span){0});
}

static playlog_result submit_found(struct lan *lan)
{
    for (uint32_t i = 0; i < lan->found.count && i < lan->max_listings; i++) {
        const struct found_match *it = &lan->found.items[i];
        struct event round_trip = {.type = EVENT_round_trip_row,
                                   .round_trip_row = {it->host.round_trip_us}};
        struct remote_name host = stranger_named(&it->listing.host_gamertag);
        TRY(submit_row(lan, round_trip, (struct span){0}));
        TRY(submit_listing(lan, &it->listing, 0, span_of(host.text)));
    }
    return PLAYLOG_OK;
}

/* A gamer of this machine goes by its own name, so that the store gains no namesake of it. */
static struct remote_name name_of(const struct lan *lan, const struct lan_member *member)
{
    const struct seat *seat = session_seat(lan->session, lan->seats[member->player]);
    if (!seat || !machine_id_equal(&member->machine, &lan->own))
        return stranger_named(&member->gamertag);
    struct remote_name name = {{0}};
    struct span stored = span_truncate(seat_name(lan->session, seat), sizeof name.text - 1);
    memcpy(name.text, stored.data, stored.size);
    return name;
}

static playlog_result submit_directory(struct lan *lan)
{
    const struct lan_directory *directory = &lan->directory;
    struct remote_name name = name_of(lan, &directory->by_ordinal[directory->host]);
    TRY(submit_listing(lan, &directory->listing, directory->revision, span_of(name.text)));
    for (uint32_t left = directory->listing.members; left; left &= left - 1) {
        uint32_t ordinal = lowest_bit(left);
        const struct lan_member *member = &directory->by_ordinal[ordinal];
        struct event row = {.type = EVENT_member_row};
        row.member_row = (struct member_row_event){
            .ordinal = ordinal,
            .is_local = machine_id_equal(&member->machine, &lan->own),
            .is_host = ordinal == directory->host,
            .has_private_slot = directory->listing.in_private_slots & bit_of(ordinal),
            .machine = hash_text((struct span){(const char *)&member->machine, PROTOCOL_ID_SIZE}),
        };
        name = name_of(lan, member);
        TRY(submit_row(lan, row, span_of(name.text)));
    }
    return PLAYLOG_OK;
}

/* The delivery also drops the rows of an answer that could not be recorded. */
static bool record(struct lan *lan, struct lan_answer_event answer)
{
    playlog_result result = lan->session->incoming.count > 0 ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
    if (result == PLAYLOG_OK && answer.outcome == PLAYLOG_OK)
        result = answer.request == CALL_FIND_MATCHES ? submit_found(lan) : submit_directory(lan);
    if (result == PLAYLOG_OK)
        result = submit_row(lan, (struct event){.type = EVENT_lan_answer, .lan_answer = answer},
                            (struct span){0});
    session_deliver(lan->session);
    return result == PLAYLOG_OK;
}

bool lan_record_answer(struct lan *lan)
{
    return record(lan, lan->answer);
}

void lan_record_directory(struct lan *lan)
{
    struct match_snapshot snapshot = directory_snapshot(&lan->directory, &lan->own);
    struct lan_answer_event answer = {lan->answer.seat, .request = CALL_GET_MATCH};
    lan->is_unrecorded = !match_client_adopt(lan->match, &snapshot, false) || !record(lan, answer);
}
