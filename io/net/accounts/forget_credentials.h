/* Removes a person's stored credentials, for a tool that knows neither endpoint nor title. */
#ifndef IO_NET_ACCOUNTS_FORGET_CREDENTIALS_H
#define IO_NET_ACCOUNTS_FORGET_CREDENTIALS_H

#include "events/util/bytes.h"
#include "io/error.h"

/* Ends each of the user's stored sign-ins that has this gamertag. Errors: PLAYLOG_STORAGE. */
playlog_result forget_credentials(struct span gamertag, playlog_error *error);

#endif
