/* The directory's listings and messages, to and from bytes. docs/matches.md has the format. */
#include "engine/lan/directory.h"

#define ALL_ORDINALS (bit_of(PLAYLOG_MEMBERS_MAX) - 1)

static bool get_flag(struct reader *reader)
{
    return get_bounded(reader, 1) != 0;
}

static bool get_match_id(struct reader *reader, struct wire_id *id)
{
    struct span text = get_bytes(reader, PROTOCOL_ID_DIGITS);
    *id = (struct wire_id){{0}};
    if (text.size == 0 || !is_lan_id(text) || !is_lower_hex(text)) return false;
    memcpy(id->text, text.data, text.size);
    return true;
}

/* A guest is an account's gamertag with a number, as in "Wren (1)". */
static bool is_gamertag(struct span text)
{
    size_t end = text.size >= 4 ? text.size - 4 : 0;
    bool is_guest = end > 0 && memcmp(text.data + end, " (", 2) == 0 && text.data[end + 2] >= '1' &&
                    text.data[end + 2] <= '9' && text.data[end + 3] == ')';
    if (is_guest) text.size = end;
    return is_profile_name(text) ||
           (is_identifier(text) && text.size <= PROTOCOL_GAMERTAG_SIZE_MAX);
}

static bool get_gamertag(struct reader *reader, struct lan_gamertag *gamertag)
{
    struct span text = get_span(reader);
    *gamertag = (struct lan_gamertag){{0}};
    if (text.size == 0 || !is_gamertag(text)) return false;
    memcpy(gamertag->text, text.data, text.size);
    return true;
}

void put_lan_listing(struct buffer *out, const struct lan_listing *listing)
{
    const struct match_settings *settings = &listing->settings;
    struct encoded_properties properties =
        properties_encode(settings->properties_set, settings->properties);
    put_text(out, listing->id.text);
    put_varint(out, listing->is_playing);
    put_varint(out, settings->max_gamers);
    put_varint(out, settings->private_slots);
    put_varint(out, settings->joins_in_progress);
    put_varint(out, settings->migrates);
    put_span(out, (struct span){properties.bytes, properties.size});
    put_varint(out, listing->members);
    put_varint(out, listing->in_private_slots);
    put_span(out, span_of(listing->host_gamertag.text));
}

bool get_lan_listing(struct reader *reader, struct lan_listing *listing)
{
    if (!get_match_id(reader, &listing->id)) return false;
    listing->is_playing = get_flag(reader);
    uint32_t max_gamers = (uint32_t)get_bounded(reader, PLAYLOG_MEMBERS_MAX);
    uint32_t private_slots = (uint32_t)get_bounded(reader, PLAYLOG_MEMBERS_MAX);
    bool joins_in_progress = get_flag(reader);
    bool migrates = get_flag(reader);
    listing->settings =
        match_settings_of(max_gamers, private_slots, joins_in_progress, migrates, get_span(reader));
    listing->members = (uint32_t)get_bounded(reader, ALL_ORDINALS);
    listing->in_private_slots = (uint32_t)get_bounded(reader, ALL_ORDINALS) & listing->members;
    return get_gamertag(reader, &listing->host_gamertag) && listing->members != 0 &&
           slots_hold_members(listing_slots(listing));
}

void put_lan_directory(struct buffer *out, const struct lan_directory *directory)
{
    put_lan_listing(out, &directory->listing);
    put_varint(out, directory->revision);
    put_varint(out, directory->host);
    for (uint32_t left = directory->listing.members; left; left &= left - 1) {
        const struct lan_member *member = &directory->by_ordinal[lowest_bit(left)];
        put_bytes(out, &member->machine, sizeof member->machine);
        put_varint(out, member->player);
        put_varint(out, member->owns_machine);
        put_span(out, span_of(member->gamertag.text));
    }
}

static bool has_distinct_players(const struct lan_directory *directory, uint32_t ordinals)
{
    uint32_t players = 0;
    for (uint32_t left = ordinals; left; left &= left - 1)
        players |= bit_of(directory->by_ordinal[lowest_bit(left)].player);
    return count_bits(players) == count_bits(ordinals);
}

bool get_lan_directory(struct reader *reader, struct lan_directory *directory)
{
    *directory = (struct lan_directory){.revision = 0};
    if (!get_lan_listing(reader, &directory->listing)) return false;
    directory->revision = (uint32_t)get_bounded(reader, INT32_MAX);
    directory->host = (uint32_t)get_bounded(reader, PLAYLOG_MEMBERS_MAX - 1);
    for (uint32_t left = directory->listing.members; left; left &= left - 1) {
        struct lan_member *member = &directory->by_ordinal[lowest_bit(left)];
        get_copy(reader, &member->machine, sizeof member->machine);
        member->player = (uint32_t)get_bounded(reader, PLAYLOG_PLAYERS_MAX - 1);
        member->owns_machine = get_flag(reader);
        if (!get_gamertag(reader, &member->gamertag) || !machine_id_is_set(&member->machine))
            return false;
    }
    for (uint32_t left = directory->listing.members; left;) {
        uint32_t ordinals =
            directory_members_on(directory, &directory->by_ordinal[lowest_bit(left)].machine);
        if (!has_distinct_players(directory, ordinals)) return false;
        left &= ~ordinals;
    }
    return directory->listing.members & bit_of(directory->host);
}

void put_lan_party(struct buffer *out, const struct lan_party *party)
{
    put_text(out, party->match.text);
    put_varint(out, party->count);
    for (uint32_t i = 0; i < party->count; i++) {
        put_varint(out, party->gamers[i].player);
        put_span(out, span_of(party->gamers[i].gamertag.text));
    }
}

bool get_lan_party(struct reader *reader, struct lan_party *party)
{
    if (!get_match_id(reader, &party->match)) return false;
    party->count = (uint32_t)get_bounded(reader, PLAYLOG_PLAYERS_MAX);
    uint32_t players = 0;
    for (uint32_t i = 0; i < party->count; i++) {
        party->gamers[i].player = (uint32_t)get_bounded(reader, PLAYLOG_PLAYERS_MAX - 1);
        players |= bit_of(party->gamers[i].player);
        if (!get_gamertag(reader, &party->gamers[i].gamertag)) return false;
    }
    return party->count > 0 && count_bits(players) == party->count;
}
