#include "engine/lan/directory.h"

#include "io/digest.h"

enum {
    /* The last host may have sent others revisions that its successor has not seen. */
    MIGRATION_REVISIONS = 1024
};

uint32_t directory_members_on(const struct lan_directory *directory,
                              const struct machine_id *machine)
{
    uint32_t ordinals = 0;
    for (uint32_t left = directory->listing.members; left; left &= left - 1) {
        uint32_t ordinal = lowest_bit(left);
        if (machine_id_equal(&directory->by_ordinal[ordinal].machine, machine))
            ordinals |= bit_of(ordinal);
    }
    return ordinals;
}

uint32_t directory_other_machines(const struct lan_directory *directory,
                                  const struct machine_id *own,
                                  struct machine_id machines[PLAYLOG_MEMBERS_MAX])
{
    uint32_t count = 0;
    uint32_t left = directory->listing.members & ~directory_members_on(directory, own);
    for (; left; count++) {
        machines[count] = directory->by_ordinal[lowest_bit(left)].machine;
        left &= ~directory_members_on(directory, &machines[count]);
    }
    return count;
}

static bool has_player(const struct lan_directory *directory, uint32_t ordinals, uint32_t player)
{
    for (; ordinals; ordinals &= ordinals - 1) {
        if (directory->by_ordinal[lowest_bit(ordinals)].player == player) return true;
    }
    return false;
}

static void add_party(struct lan_directory *directory, const struct machine_id *machine,
                      const struct lan_party *party)
{
    struct lan_listing *listing = &directory->listing;
    for (uint32_t i = 0; i < party->count; i++) {
        struct match_slots slots = listing_slots(listing);
        bool is_first = directory_members_on(directory, machine) == 0;
        directory->by_ordinal[slots_take(&slots, false)] = (struct lan_member){
            *machine, party->gamers[i].player, is_first, party->gamers[i].gamertag};
        listing->members = slots.members;
        listing->in_private_slots = slots.in_private_slots;
    }
    directory->revision++;
}

void directory_init(struct lan_directory *directory, const struct match_settings *settings,
                    const struct machine_id *machine, const struct lan_party *party)
{
    *directory = (struct lan_directory){.listing = {.id = party->match,
                                                    .settings = *settings,
                                                    .host_gamertag = party->gamers[0].gamertag}};
    add_party(directory, machine, party);
}

playlog_result directory_admit(struct lan_directory *directory, const struct machine_id *machine,
                               const struct lan_party *party)
{
    const struct lan_listing *listing = &directory->listing;
    if (!wire_id_equal(&party->match, &listing->id)) return PLAYLOG_NOT_FOUND;
    struct lan_party newcomers = {.count = 0};
    for (uint32_t i = 0; i < party->count; i++) {
        if (!has_player(directory, directory_members_on(directory, machine),
                        party->gamers[i].player))
            newcomers.gamers[newcomers.count++] = party->gamers[i];
    }
    if (newcomers.count == 0) return PLAYLOG_OK;
    if (!admits_joiners(listing->is_playing, listing->settings.joins_in_progress))
        return PLAYLOG_MATCH_NOT_JOINABLE;
    if (!slots_have_room(listing_slots(listing), newcomers.count, false)) return PLAYLOG_MATCH_FULL;
    add_party(directory, machine, &newcomers);
    return PLAYLOG_OK;
}

static void migrate(struct lan_directory *directory)
{
    directory->host = successor_ordinal(directory->listing.members);
    uint32_t left = directory_members_on(directory, directory_host(directory));
    for (; left; left &= left - 1) {
        if (directory->by_ordinal[lowest_bit(left)].owns_machine)
            directory->host = lowest_bit(left);
    }
    directory->listing.host_gamertag = directory->by_ordinal[directory->host].gamertag;
    directory->revision += MIGRATION_REVISIONS;
}

bool directory_drop(struct lan_directory *directory, const struct machine_id *machine)
{
    struct lan_listing *listing = &directory->listing;
    uint32_t leavers = directory_members_on(directory, machine);
    bool has_host = leavers & bit_of(directory->host);
    if (has_host && (!listing->settings.migrates || leavers == listing->members)) return false;
    listing->members &= ~leavers;
    listing->in_private_slots &= ~leavers;
    if (leavers) directory->revision++;
    if (has_host) migrate(directory);
    return true;
}

static struct wire_id text_of(const struct machine_id *machine)
{
    struct wire_id id = {{0}};
    hex_encode(machine->bytes, sizeof machine->bytes, id.text);
    return id;
}

struct match_snapshot directory_snapshot(const struct lan_directory *directory,
                                         const struct machine_id *own)
{
    struct match_snapshot snapshot = {.id = directory->listing.id,
                                      .own_machine = text_of(own),
                                      .host_machine = text_of(directory_host(directory)),
                                      .revision = directory->revision,
                                      .is_playing = directory->listing.is_playing};
    for (uint32_t left = directory->listing.members; left; left &= left - 1) {
        uint32_t ordinal = lowest_bit(left);
        snapshot.machines[ordinal] = text_of(&directory->by_ordinal[ordinal].machine);
    }
    return snapshot;
}
