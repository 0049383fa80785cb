/* In a browser there is no data file that could be replaced, so there is no spare either. */
#include "io/log/changes.h"

void log_keep_for_game(struct log *log)
{
    (void)log;
}

bool log_fill_spare(struct log *log)
{
    (void)log;
    return false;
}

playlog_result log_update_spare(struct log *log, playlog_error *error)
{
    (void)log;
    (void)error;
    return PLAYLOG_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool log_take_change(struct log *log, uint32_t *seen, playlog_error *change)
{
    (void)log;
    (void)seen;
    (void)change;
    return false;
}
