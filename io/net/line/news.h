/* What waits for the game to take it. */
#ifndef IO_NET_LINE_NEWS_H
#define IO_NET_LINE_NEWS_H

#include "io/net/line.h"
#include "io/thread.h"

#include <stdatomic.h>

/* Under the line's mutex. */
struct newsstand {
    struct news *first;
    struct news *last;
    atomic_bool has_any;
    struct condition arrived;
    uint32_t count;
    uint32_t datagrams;
    uint32_t promised; /* answers that the game is owed, or has yet to take */
};

/* NULL if memory ran out. */
struct news *news_new(enum news_kind kind, uint64_t tag, line_account account);

/* Room for the answer to a call of the game's, which must then be posted. False if there is none.
 */
bool news_reserve(struct line *line);

/* Takes it over. Accepts NULL. */
void news_post(struct line *line, struct news *news);

void news_copy_verdict(struct news *to, const struct news *from);
void news_move_result(struct news *to, struct news *from);
void news_clear_result(struct news *news);

/* If the text cannot be parsed, that becomes the failure. */
void news_set_result(struct news *news, struct span text);

/* Takes tokens and tickets out of the result. */
void news_strip_secrets(struct news *news);

#endif
