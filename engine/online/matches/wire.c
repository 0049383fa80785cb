#include "engine/online/matches/wire.h"

static bool decode_choice(const struct json *object, const char *name, const char *no,
                          const char *yes, bool *choice)
{
    struct span word;
    if (!json_get_string(json_member(object, name), &word)) return false;
    *choice = span_equal(word, span_of(yes));
    return *choice || span_equal(word, span_of(no));
}

static bool decode_properties(const struct json *list, struct encoded_properties *encoded)
{
    int32_t values[PLAYLOG_MATCH_PROPERTIES] = {0};
    uint32_t set = 0;
    uint32_t place = 0;
    if (!json_is(list, JSON_ARRAY) || json_count(list) != PLAYLOG_MATCH_PROPERTIES) return false;
    for (const struct json *item = json_first(list); item; item = json_next(item), place++) {
        int64_t value = 0;
        if (json_is(item, JSON_NULL)) continue;
        if (!json_get_plain_int(item, &value) || value < INT32_MIN || value > INT32_MAX)
            return false;
        values[place] = (int32_t)value;
        set |= bit_of(place);
    }
    *encoded = properties_encode(set, values);
    return true;
}

bool decode_listing(const struct json *listing, struct decoded *decoded)
{
    struct event row = {.type = EVENT_match_row};
    struct match_row_event *it = &row.match_row;
    struct encoded_properties properties;
    struct span host;
    if (!decode_id(listing, "session", &it->id) ||
        !decode_gamertag(listing, "hostGamertag", &host) ||
        !decode_choice(listing, "kind", "player", "ranked", &it->is_ranked) ||
        !decode_choice(listing, "state", "lobby", "playing", &it->is_playing) ||
        !decode_count(listing, "revision", &it->revision) ||
        !decode_count(listing, "currentGamers", &it->gamers) ||
        !decode_count(listing, "openPublicSlots", &it->open_public_slots) ||
        !decode_count(listing, "openPrivateSlots", &it->open_private_slots) ||
        !decode_count(listing, "maxGamers", &it->max_gamers) ||
        !decode_count(listing, "privateSlots", &it->private_slots) ||
        it->max_gamers > PLAYLOG_MEMBERS_MAX || it->private_slots > it->max_gamers ||
        !decode_properties(json_member(listing, "properties"), &properties))
        return false;
    it->joins_in_progress = decode_flag(listing, "allowJoinInProgress");
    it->migrates = decode_flag(listing, "allowHostMigration");
    it->properties = (struct span){properties.bytes, properties.size};
    /* If the list changed between two pages, a match may be on both. */
    if (span_find(buffer_span(&decoded->rows), it->id) == SIZE_MAX) decoded_add(decoded, row, host);
    return true;
}

static bool decode_member(const struct json *member, const struct wire_id *host,
                          struct match_snapshot *snapshot, struct event *row, struct span *gamertag)
{
    *row = (struct event){.type = EVENT_member_row};
    struct member_row_event *it = &row->member_row;
    if (!decode_count(member, "ordinal", &it->ordinal) || it->ordinal >= PLAYLOG_MEMBERS_MAX)
        return false;
    struct wire_id *machine = &snapshot->machines[it->ordinal];
    struct span user;
    if (machine->text[0] || !decode_gamertag(member, "gamertag", gamertag) ||
        !decode_id(member, "userId", &user) || !decode_wire_id(member, "machine", machine))
        return false;
    it->is_local = wire_id_equal(machine, &snapshot->own_machine);
    it->is_host = span_equal(user, span_of(host->text));
    it->machine = hash_text(span_of(machine->text));
    it->user = snapshot->is_ranked ? user : span_of("");
    it->has_private_slot = decode_flag(member, "privateSlot");
    return true;
}

bool decode_snapshot(const struct json *result, struct decoded *decoded,
                     struct match_snapshot *snapshot)
{
    const struct json *members = json_member(result, "members");
    struct wire_id host;
    *snapshot = (struct match_snapshot){.revision = 0};
    if (!decode_listing(result, decoded) || !json_is(members, JSON_ARRAY) ||
        !decode_wire_id(result, "session", &snapshot->id) ||
        !decode_wire_id(result, "machine", &snapshot->own_machine) ||
        !decode_wire_id(result, "hostMachine", &snapshot->host_machine) ||
        !decode_wire_id(result, "hostId", &host) ||
        !decode_count(result, "revision", &snapshot->revision) ||
        !decode_choice(result, "kind", "player", "ranked", &snapshot->is_ranked) ||
        !decode_choice(result, "state", "lobby", "playing", &snapshot->is_playing))
        return false;

    uint32_t hosts = 0;
    uint32_t locals = 0;
    for (const struct json *member = json_first(members); member; member = json_next(member)) {
        struct event row;
        struct span gamertag;
        if (!decode_member(member, &host, snapshot, &row, &gamertag)) return false;
        hosts += row.member_row.is_host;
        locals += row.member_row.is_local;
        decoded_add(decoded, row, gamertag);
    }
    return hosts == 1 && locals >= 1 && locals <= PLAYLOG_PLAYERS_MAX;
}

void put_properties(struct json_writer *json, const struct match_settings *settings)
{
    json_begin_array(json_key(json, "properties"));
    for (uint32_t i = 0; i < PLAYLOG_MATCH_PROPERTIES; i++) {
        if (settings->properties_set & bit_of(i))
            json_put_int(json, settings->properties[i]);
        else
            json_put_null(json);
    }
    json_end_array(json);
}

void put_settings(struct json_writer *json, const struct match_settings *settings)
{
    json_put_uint(json_key(json, "maxGamers"), settings->max_gamers);
    json_put_uint(json_key(json, "privateSlots"), settings->private_slots);
    json_put_bool(json_key(json, "allowJoinInProgress"), settings->joins_in_progress);
    put_properties(json, settings);
}
