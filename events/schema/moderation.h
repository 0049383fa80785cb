/*
 * The events by which a server is moderated: what its operators do, and what its players report.
 * events/schema/events.h says how they are declared. Reasons and reports' texts are notes.
 */
#ifndef EVENTS_SCHEMA_MODERATION_H
#define EVENTS_SCHEMA_MODERATION_H

/* clang-format off */
#define MODERATION_EVENTS(EVENT, FIELD)                                                            \
    /* It ends an operator's request, and its number is the position at which it was first put.    \
     * `details` lists the arguments that are nobody's private text. */                            \
    EVENT(460, operator_action, SERVER, DERIVED, STORED,                                           \
          FIELD(u64, number) FIELD(text, operator_name) FIELD(key, operation) FIELD(u32, title)    \
          FIELD(gamer, gamer) FIELD(text, details) FIELD(u64, reason_note) FIELD(i64, created))    \
    /* The gamer has reported the other. `kind` is a playlog_conduct. */                           \
    EVENT(461, player_report, SERVER, DERIVED, STORED,                                             \
          FIELD(flag, gone) FIELD(u64, number) FIELD(u32, title) FIELD(gamer, gamer)               \
          FIELD(u32, other) FIELD(u32, kind) FIELD(u64, note) FIELD(i64, created)                  \
          FIELD(flag, is_closed))                                                                  \
    /* An account may have a whole ban, and one from the boards. With `until` 0 it has no end. */  \
    EVENT(462, ban_terms, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(flag, is_whole) FIELD(u64, reason_note)      \
          FIELD(i64, until) FIELD(flag, has_end))                                                  \
    EVENT(463, granted_award, SERVER, DERIVED, STORED, FIELD(gamer, gamer) FIELD(key, key))        \
    /* All that the gamer earned in the title before this time no longer counts. */                \
    EVENT(464, player_reset, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(ticks, reset_at)           \
          FIELD(u64, reset_position))                                                              \
    /* The family ended with this gamer's ban, so whoever holds its token is told the terms. */    \
    EVENT(465, banned_family, SERVER, DERIVED, STORED, FIELD(u64, family) FIELD(gamer, gamer))
/* clang-format on */

#endif
