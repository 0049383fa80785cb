/* The option --screenshot of the command replay. */
#ifndef REPLAY_INSPECT_SCREENSHOT_H
#define REPLAY_INSPECT_SCREENSHOT_H

#include "engine/replay/replay.h"
#include "guide/screenshot.h"
#include "replay/store/reading.h"

/* Checks the options that go with it, and without it that there are none. Free `shot->png`. */
playlog_result screenshot_prepare(const struct options *options, const struct store *store,
                                  struct screenshot *shot, playlog_error *error);

/* The id of the session whose event is at a position. */
playlog_result session_at_position(struct log *log, uint64_t position, struct hex *id,
                                   playlog_error *error);

struct inspector screenshot_inspector(struct screenshot *shot);

#endif
