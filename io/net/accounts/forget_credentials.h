/* Removes a person's stored credentials, for a tool that knows neither endpoint nor title. */
#ifndef IO_NET_ACCOUNTS_FORGET_CREDENTIALS_H
#define IO_NET_ACCOUNTS_FORGET_CREDENTIALS_H

#include "events/util/bytes.h"
#include "io/error.h"

/*
 * Ends the stored sign-ins, for any title, of the account that has this name in a game's store.
 * Errors: PLAYLOG_STORAGE.
 */
playlog_result forget_credentials(struct span account_name, playlog_error *error);

#endif
