/* The side table of names. For io/log/ only. */
#ifndef IO_LOG_GAMERS_H
#define IO_LOG_GAMERS_H

#include "events/util/names.h"
#include "io/log/transaction.h"

/* The checked row of names that starts with this gamer. */
playlog_result names_row(struct transaction *transaction, gamer_id first, struct span *row);

/* See log_read_gamers. */
playlog_result read_gamers(struct transaction *transaction, gamer_id skipped, struct names *names);

/* The row's gamers take the next ids. */
playlog_result add_names_row(struct transaction *transaction, struct span row);

#endif
