/*
 * The public results of reads. Each view_ function returns one allocation, or NULL without memory.
 */
#ifndef ENGINE_VIEWS_VIEWS_H
#define ENGINE_VIEWS_VIEWS_H

#include "engine/session/session.h"

#include <playlog/playlog.h>

struct viewer {
    struct state *stored;
    const struct catalog *catalog;
    const struct session *session; /* It adds sign-ins and unsaved stats, and may be NULL. */
    struct span language;
    struct span region;
    uint32_t today;
    uint32_t players; /* With 0, the title's players are counted in the stored state. */
};

/* An attainment says how far a gamer is with one achievement. */
struct attainment {
    const struct award *award; /* It is NULL unless the achievement is earned. */
    struct tally tally;
    double progress;
};

/* Returns how far a gamer is with an achievement. `seat` is NULL unless the gamer is signed in. */
struct attainment view_attainment(const struct viewer *viewer, gamer_id gamer,
                                  const struct seat *seat,
                                  const struct achievement_definition_event *definition);

/* Returns a share from 0 to 1, which is 1 only once the threshold is met. */
double progress_towards(struct tally tally, struct decimal threshold);

/* So many of the title's players hold an achievement. That is unknown if `players` is 0. */
struct rarity {
    uint32_t holders;
    uint32_t players;
};

/* Returns an achievement's rarity among the gamers of the store. */
struct rarity view_rarity(const struct viewer *viewer, struct span key);

struct percent_text {
    char text[8];
};

/* Writes a share in percent, such as "4.5" or "67". It is "0" or "100" only if that is exact. */
struct percent_text percent_text(double share);

/* An achievement as an account's server lists it. If the title has a catalog, it has no texts. */
struct served_achievement {
    struct achievement_definition_event definition;
    playlog_ticks earned;
    struct rarity rarity;
};

/* It goes through the server's latest list. */
struct served_cursor {
    struct decoder rows;
    struct reader holders;
    uint32_t players;
};

/* These begin the list of the account in a seat, and get its next achievement, if there is one. */
struct served_cursor served_achievements(const struct session *session, uint32_t seat);
bool served_next(struct served_cursor *cursor, struct served_achievement *achievement);

/* These show a gamer's achievements and profile. */
playlog_achievements *view_achievements(const struct viewer *viewer, struct span gamertag);
playlog_profile *view_profile(const struct viewer *viewer, struct span gamertag);

/*
 * Reads a page of a local board, for a query that has been checked.
 * Errors: PLAYLOG_OUT_OF_RANGE (no such season), PLAYLOG_NO_MEMORY.
 */
playlog_result view_page(const struct viewer *viewer, const playlog_query *query,
                         playlog_page **page);

/* Writes a gamer's presence as people read it, such as "Level 3". It is empty if there is none. */
void presence_format(const struct seat *seat, char text[PLAYLOG_PRESENCE_SIZE]);

/* These are made from the latest answer that an account has had to a call. */

playlog_page *view_remote_page(const struct viewer *viewer, uint32_t seat,
                               enum service_call request, const playlog_query *query);
playlog_profile *view_remote_profile(const struct session *session, uint32_t seat,
                                     enum service_call request);
playlog_friends *view_people(const struct session *session, uint32_t seat,
                             enum service_call request);
playlog_friends *view_party_inviters(const struct session *session, uint32_t seat);
playlog_listings *view_listings(const struct session *session, uint32_t seat);
playlog_invitations *view_invitations(const struct session *session, uint32_t seat);

/* An inbox's texts, which are never recorded. Each id and its text are as put_span writes them. */
struct message_texts {
    struct buffer pairs;
};

/* These give a placeholder for each text if `texts` is NULL, as it is in a replay. */
struct span message_text(const struct message_texts *texts, struct span id);
playlog_messages *view_messages(const struct session *session, uint32_t seat,
                                const struct message_texts *texts);

/*
 * These take what is never recorded, and give placeholders if that is NULL or empty. Each of the
 * codes is as put_span writes it.
 */
playlog_account *view_own_account(const struct session *session, uint32_t seat,
                                  const char *username);
playlog_codes *view_codes(enum service_call request, struct span codes);
char *view_export(struct span json);

/* These show the open match, a member, a gamer's outbox, and a copy of a picture. */
playlog_match *view_match(const struct session *session);
playlog_member_info *view_member(const struct session *session, playlog_member member);
playlog_outbox *view_outbox(const struct state *stored, gamer_id gamer);
playlog_picture *view_picture(struct span png);

/* These make an avatar as avatar_shown does, and the one that the seat has last found. */
playlog_found_avatar *view_avatar(const struct kept_avatar *kept, uint32_t portrait,
                                  struct span gamertag);
playlog_found_avatar *view_remote_avatar(const struct session *session, uint32_t seat);

/* Returns whether a query asks for a season by its time or its age. */
static inline bool names_season(const playlog_query *query)
{
    return query->seasons_ago != 0 || query->season_of != 0;
}

/* Copies a valid query, and fills in its page size. */
playlog_query *view_query(const playlog_query *query);

#endif
