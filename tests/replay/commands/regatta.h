/* A small title, and the store that the tests of the commands play it in. */
#ifndef TESTS_REPLAY_COMMANDS_REGATTA_H
#define TESTS_REPLAY_COMMANDS_REGATTA_H

#include "tests/replay/tool.h"

#include <playlog/playlog.h>

#define REGATTA_SUITE(name) \
    TestSuite(name, .init = regatta_enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS)

/* Enters a sandbox, writes the title to "title", and sets PLAYLOG_STORE to "store". */
void regatta_enter(void);

/* Opens a client, for what the tool cannot do. A `time` that is not NULL is the game's clock. */
playlog_client *regatta_open(const playlog_ticks *time);

struct word {
    char text[80];
};

/* A copy of a string or a number in the output, to pass to another command. */
struct word word_at(const struct json *root, const char *path);

/* The log's last position. */
struct word last_position(void);

size_t count_occurrences(const char *text, const char *part);

#endif
