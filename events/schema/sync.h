/*
 * The events by which an account's progress reaches playlogd, and comes back to its other machines.
 * events/schema/events.h says how they are declared, and docs/protocol.md has the operations.
 *
 * A fact's identity is the session that recorded it, as 16 bytes, and its sequence number there.
 */
#ifndef EVENTS_SCHEMA_SYNC_H
#define EVENTS_SCHEMA_SYNC_H

/* clang-format off */
#define SYNC_EVENTS(EVENT, FIELD)                                                                  \
    /* The server has the session's facts through this one, whose outcome the next fields give.    \
     * It said so at `server_time`, when adding `offset` to this machine's time gave its own.      \
     * The receipt for a batch's last fact has the server's seal. */                               \
    EVENT(128, sync_receipt, CORE, INPUT, STORED,                                                  \
          FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence) FIELD(result, outcome)    \
          FIELD(wire_code, code) FIELD(flag, changed) FIELD(flag, is_queued) FIELD(i64, rating)    \
          FIELD(ticks, server_time) FIELD(i64, offset) FIELD(u64, seal))                           \
    /* All that the account has synced from this store, or never could, waits in the outbox. */    \
    EVENT(129, outbox_rewind, CORE, INPUT, STORED, FIELD(gamer, gamer))                            \
    /* The server has this total, which includes nothing that is still in the outbox. */           \
    EVENT(130, stat_total, CORE, INPUT, STORED,                                                    \
          FIELD(gamer, gamer) FIELD(key, name) FIELD(flag, is_set) FIELD(stat_kind, kind)          \
          FIELD(weighted, value))                                                                  \
    /* The server has the award thus. With no time it is void, and can be earned again. */         \
    EVENT(131, award_correction, CORE, INPUT, STORED,                                              \
          FIELD(gamer, gamer) FIELD(key, key) FIELD(ticks, earned) FIELD(flag, is_revoked))        \
    /* An account's game awards what its store has. Its fields are read as those of `award`. */    \
    EVENT(600, repeated_award, CORE, CALL, STORED,                                                 \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, key))                                    \
    /* The server lacks an award that nobody took away, so it goes to the outbox again. */         \
    EVENT(132, award_claim, CORE, INPUT, STORED, FIELD(gamer, gamer) FIELD(key, key))              \
    /* The store now agrees with the server, where awards were last reset at that time. */         \
    EVENT(133, mirror_end, CORE, INPUT, STORED, FIELD(gamer, gamer) FIELD(ticks, reset))           \
    /* From here on, the session's times are by this clock, which says that the machine booted     \
     * at `start`. The ids of the machine and the boot are hashes. */                              \
    EVENT(174, clock_source, CORE, INPUT, STORED,                                                  \
          FIELD(u64, machine) FIELD(u64, boot) FIELD(i64, start))                                  \
                                                                                                   \
    /* The `bringing` that follows with this mark is about this local profile. The mark tells its  \
     * facts from another profile's in the same session, and is too short to give a name away. */  \
    EVENT(440, bringing_source, CORE, CALL, STORED,                                                \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(u32, mark))                                   \
    /* That profile's facts so far go to this account's outbox. With no mark, it wants none. */    \
    EVENT(441, bringing, CORE, CALL, STORED,                                                       \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(u32, mark))                                   \
                                                                                                   \
    /* The session's waiting ratings through this one go in one commit of CNA's. They are the      \
     * first part of a refused batch, if `refused_end` is not 0. */                                \
    EVENT(171, rating_batch, CORE, INPUT, STORED,                                                  \
          FIELD(gamer, gamer) FIELD(bytes, of_session) FIELD(u64, through)                         \
          FIELD(u64, refused_end) FIELD(u32, splits))                                              \
    /* This answers the session's ratings through that one: those of one board, or all.            \
     * `rating` is what the board now holds, if that is known. */                                  \
    EVENT(172, batch_receipt, CORE, INPUT, STORED,                                                 \
          FIELD(gamer, gamer) FIELD(bytes, of_session) FIELD(u64, through) FIELD(key, board)       \
          FIELD(i32, mode) FIELD(result, outcome) FIELD(wire_code, code) FIELD(flag, changed)      \
          FIELD(flag, has_rating) FIELD(i64, rating))                                              \
    /* The server lacks the key of this award, which stays in the outbox. Its call completes. */   \
    EVENT(173, award_delay, CORE, INPUT, STORED,                                                   \
          FIELD(gamer, gamer) FIELD(bytes, of_session) FIELD(u64, of_sequence))                    \
                                                                                                   \
    /* In a request's arguments, one session's facts follow this. */                               \
    EVENT(134, fact_run, SERVER, PART, STORED, FIELD(bytes, session))                              \
    /* `kind` is an outbox_kind. `mode` is also a stat's kind or AWARD_BY_RULE, and `value` a      \
     * report's revision. A report's entries follow it. */                                         \
    EVENT(135, offered_fact, SERVER, PART, STORED,                                                 \
          FIELD(wire_code, fault) FIELD(u32, kind) FIELD(u64, sequence) FIELD(ticks, time)         \
          FIELD(flag, is_dated) FIELD(key, key) FIELD(i32, mode) FIELD(i64, value)                 \
          FIELD(columns, columns) FIELD(weighted, stat_value))                                     \
    /* These are facts as a server took them. The event's own time is when it received them. An    \
     * award with a `stat` comes from the server's rule, and has the identity of the report. */    \
    EVENT(136, synced_award, SERVER, DERIVED, STORED,                                              \
          SYNCED_FACT(FIELD) FIELD(key, key) FIELD(key, stat) FIELD(decimal, threshold)            \
          FIELD(decimal, value))                                                                   \
    /* It ranks if it came within `late_hours` of the end of its season. */                        \
    EVENT(137, synced_rating, SERVER, DERIVED, STORED,                                             \
          SYNCED_FACT(FIELD) FIELD(key, board) FIELD(i32, mode) FIELD(i64, rating)                 \
          FIELD(columns, columns) FIELD(u32, late_hours))                                          \
    EVENT(138, synced_stat, SERVER, DERIVED, STORED,                                               \
          SYNCED_FACT(FIELD) FIELD(key, name) FIELD(stat_kind, kind) FIELD(weighted, value))       \
    /* The session's facts through this one are dealt with, although the last left no event. */    \
    EVENT(139, sync_cursor, SERVER, DERIVED, STORED,                                               \
          FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence))                          \
    /* A salvage moves a session's cursor back to where it was before the first lost commit. */    \
    EVENT(211, cursor_rollback, SERVER, DERIVED, STORED,                                           \
          FIELD(u32, title) FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence))        \
    /* These facts came after that commit, and count already. A bit stands for each sequence       \
     * number of the block. */                                                                     \
    EVENT(212, salvaged_facts, SERVER, DERIVED, STORED,                                            \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(bytes, session)            \
          FIELD(u64, block) FIELD(bytes, bits))                                                    \
    /* An operator has set these bounds, which hold whatever the title's files say. */             \
    EVENT(170, board_bounds, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(u32, title) FIELD(key, key) FIELD(i64, minimum)                  \
          FIELD(i64, maximum))

#define SYNCED_FACT(FIELD)                                                                         \
    FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence) FIELD(ticks, earned)
/* clang-format on */

#endif
