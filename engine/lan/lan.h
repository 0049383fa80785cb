/*
 * SystemLink: finds, hosts and joins matches on a local network. It is to such a match what the
 * online engine is to an online one, and the host keeps the directory.
 *
 * A client has none until its game asks for SystemLink. So each function here that takes one
 * accepts NULL, and then does nothing.
 */
#ifndef ENGINE_LAN_LAN_H
#define ENGINE_LAN_LAN_H

#include "engine/matches/match_client.h"
#include "io/lan/address.h"

struct lan;

/* Opens no socket yet. Returns NULL if memory ran out. The match client must outlast it. */
struct lan *lan_new(struct match_client *match, lan_title title);

/* Gives the other machines a second at most to hear that this one has left. */
void lan_free(struct lan *lan);

/* Begins on the request that the session has just recorded. An update answers it. */
void lan_request(struct lan *lan, const struct match_request_event *it,
                 const struct ip_list *addresses);

/* Handles what has come, and sends what is due. */
void lan_update(struct lan *lan);

/* Returns whether a request has no answer yet. */
bool lan_is_asking(const struct lan *lan);

/* Blocks until lan_update may have something to do for that request. */
void lan_wait(struct lan *lan);

/* Fails that request, as the client is closing. */
void lan_give_up(struct lan *lan);

/* Tells the other machines that the session has left the match. */
void lan_leave(struct lan *lan);

/* Explains why a request failed. */
void lan_explain(const struct lan *lan, playlog_result result, playlog_error *error);

#endif
