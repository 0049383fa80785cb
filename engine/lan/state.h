/* The state of SystemLink's engine, and the functions that its files share. */
#ifndef ENGINE_LAN_STATE_H
#define ENGINE_LAN_STATE_H

#include "engine/lan/directory.h"
#include "engine/lan/lan.h"
#include "io/lan/link.h"
#include "io/system.h"

enum lan_stage {
    LAN_IDLE,
    LAN_SEARCHING,
    LAN_LOCATING, /* A join searches for its match first, whose host may have changed. */
    LAN_JOINING,
    LAN_ANSWERING, /* The request has its outcome, which is yet to be recorded. */
    LAN_IN_MATCH,
};

struct found_match {
    struct lan_listing listing;
    struct lan_host host;
};

struct lan {
    struct match_client *match;
    struct session *session;
    lan_title title;
    struct lan_link *link; /* It is NULL until a request has opened it. */
    enum lan_stage stage;
    int64_t deadline_ns; /* The host that is being joined, or a new one, must be heard by then. */
    uint64_t polled_sequence; /* The session was at this event at the last poll. */

    /* The request. */
    struct lan_answer_event answer;
    struct lan_party party;
    struct match_settings settings;
    uint32_t max_listings;
    playlog_error failure; /* It says why the latest request has failed. */

    /* The latest search. */
    ARRAY(struct found_match) found;
    struct ip_list addresses;

    /* The match. */
    struct machine_id own;
    uint32_t seats[PLAYLOG_PLAYERS_MAX]; /* by player: the last one that has asked for a place */
    struct lan_directory directory;
    bool is_unrecorded;     /* The directory has changed since the session last had it. */
    uint32_t asked_players; /* The host has been asked to add these, a bit for each. */
    playlog_result refusal; /* It has refused them, and the session is yet to hear that. */
    playlog_result loss;    /* The match is lost, and the session is yet to hear that. */
    int64_t repeats_ns;     /* A host that has taken over sends its directory again then. */
    int64_t repeats_until_ns;
    bool has_news; /* The link has had events since the last poll. */
};

static inline bool lan_is_hosting(const struct lan *lan)
{
    return machine_id_equal(directory_host(&lan->directory), &lan->own);
}

/* lan.c */

/* Handles an event of the link. Its context is the engine. */
lan_handler lan_handle_event;

/* Lists the players that have a bit in `players`, with the owner's seat first, and notes them. */
struct lan_party lan_party_of(struct lan *lan, struct wire_id match, uint32_t owner,
                              uint32_t players);

/* One that hears none of several others is taken to be the one that has lost the network. */
bool lan_is_cut_off(const struct lan *lan, enum lan_event_kind how);

/* Gives the request its outcome. A failure has been explained in `failure`. */
void lan_settle(struct lan *lan, playlog_result outcome);

/* request.c */

/* Handles an event that comes before the request has its outcome. */
void request_handle_event(struct lan *lan, const struct lan_event *event);

/* member.c */

/* These take a message from the host, and the news that it is gone. */
void member_handle_message(struct lan *lan, struct span message);
void member_lose_host(struct lan *lan, enum lan_event_kind how);

/* Asks the host for what the game has requested, and records its directory when that may be. */
void member_poll(struct lan *lan);

/* host.c */

/* These take a message from a machine, and the news that it is gone. */
void host_handle_message(struct lan *lan, const struct machine_id *machine, struct span message);
void host_lose_machine(struct lan *lan, const struct machine_id *machine, enum lan_event_kind how);

/* Starts hosting a match whose host is gone. */
void host_take_over(struct lan *lan);

/* Gives the directory to the link and to the other machines. Errors: those of the link's `host`. */
playlog_result host_publish(struct lan *lan, playlog_error *error);

/* Makes the changes that the game has requested, and publishes and records what is new. */
void host_poll(struct lan *lan);

/* rows.c */

/* Records the request's rows and its answer, and delivers. Returns false if that must be retried.
 */
bool lan_record_answer(struct lan *lan);

/* Has the match client and the session follow the directory. `is_unrecorded` stays if that fails.
 */
void lan_record_directory(struct lan *lan);

#endif
