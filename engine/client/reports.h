/* A client's side of crashes and bug reports. */
#ifndef ENGINE_CLIENT_REPORTS_H
#define ENGINE_CLIENT_REPORTS_H

#include "engine/client/client.h"

/* Records each earlier session's crash of which no session has been told. */
playlog_result client_record_crashes(playlog_client *client);

/* Reads the session that a call is given, which is the running one for NULL. */
playlog_result client_take_session(playlog_client *client, const char *function, const char *text,
                                   struct session_id *session);

/* Records the outcome of the report that is being made, if it has one by now. */
void client_poll_report(playlog_client *client);

/* Waits until that report is made, and frees it. */
void client_finish_report(playlog_client *client);

/* Runs the listeners for a NOTICE_CRASHED or a NOTICE_BUG_REPORT. */
void client_announce_report(playlog_client *client, const struct notice *notice);

#endif
