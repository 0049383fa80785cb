/*
 * The directory of a match on a LAN, and what machines say about it. The host keeps it, and sends
 * all of it to the others at each change, so that any of them can take over. Nothing that is read
 * here is trusted.
 */
#ifndef ENGINE_LAN_DIRECTORY_H
#define ENGINE_LAN_DIRECTORY_H

#include "engine/matches/match_client.h"
#include "events/remote_names.h"
#include "io/lan/address.h"

/* A message between a host and another machine starts with one of these. */
enum directory_message {
    DIRECTORY_JOIN,    /* A party asks for places. */
    DIRECTORY_CURRENT, /* It is the whole directory. */
    DIRECTORY_REFUSAL, /* A result says why the party has no places. */
    DIRECTORY_EJECTION,
};

enum {
    DIRECTORY_MESSAGE_MAX = 2560
};

struct lan_gamertag {
    char text[SHOWN_GAMERTAG_MAX + 1];
};

/* It is all that a search learns of a match. */
struct lan_listing {
    struct wire_id id;
    bool is_playing;
    struct match_settings settings;
    uint32_t members; /* This and the next have a bit for each ordinal. */
    uint32_t in_private_slots;
    struct lan_gamertag host_gamertag;
};

struct lan_member {
    struct machine_id machine;
    uint32_t player; /* on that machine, where it tells gamers of one name apart */
    bool owns_machine;
    struct lan_gamertag gamertag;
};

struct lan_directory {
    struct lan_listing listing;
    uint32_t revision;
    uint32_t host; /* an ordinal */
    struct lan_member by_ordinal[PLAYLOG_MEMBERS_MAX];
};

/* Gamers of one machine who enter a match together. The first to enter owns the machine. */
struct lan_party {
    struct wire_id match;
    uint32_t count;
    struct {
        uint32_t player;
        struct lan_gamertag gamertag;
    } gamers[PLAYLOG_PLAYERS_MAX];
};

static inline struct match_slots listing_slots(const struct lan_listing *listing)
{
    return (struct match_slots){listing->settings.max_gamers, listing->settings.private_slots,
                                listing->members, listing->in_private_slots};
}

static inline const struct machine_id *directory_host(const struct lan_directory *directory)
{
    return &directory->by_ordinal[directory->host].machine;
}

/* directory.c */

/* Returns the ordinals of a machine's members. */
uint32_t directory_members_on(const struct lan_directory *directory,
                              const struct machine_id *machine);

/* Lists the machines other than `own`, and counts them. */
uint32_t directory_other_machines(const struct lan_directory *directory,
                                  const struct machine_id *own,
                                  struct machine_id machines[PLAYLOG_MEMBERS_MAX]);

/* Makes the directory of a new match, which the party hosts. */
void directory_init(struct lan_directory *directory, const struct match_settings *settings,
                    const struct machine_id *machine, const struct lan_party *party);

/*
 * Adds those of a party who are not members yet.
 * Errors: PLAYLOG_NOT_FOUND (it is for another match), PLAYLOG_MATCH_NOT_JOINABLE,
 * PLAYLOG_MATCH_FULL.
 */
playlog_result directory_admit(struct lan_directory *directory, const struct machine_id *machine,
                               const struct lan_party *party);

/* Removes a machine. Without its host the match migrates, or else this returns false. */
bool directory_drop(struct lan_directory *directory, const struct machine_id *machine);

/* Describes the directory for the match client of this machine. */
struct match_snapshot directory_snapshot(const struct lan_directory *directory,
                                         const struct machine_id *own);

/* wire.c: each `get` returns false unless what it has read makes sense. */

void put_lan_listing(struct buffer *out, const struct lan_listing *listing);
bool get_lan_listing(struct reader *reader, struct lan_listing *listing);
void put_lan_directory(struct buffer *out, const struct lan_directory *directory);
bool get_lan_directory(struct reader *reader, struct lan_directory *directory);
void put_lan_party(struct buffer *out, const struct lan_party *party);
bool get_lan_party(struct reader *reader, struct lan_party *party);

#endif
