/*
 * The events of a match. events/schema/events.h says how they are declared.
 *
 * A `member` numbers a gamer's stay in a match within the session; games know it as a
 * playlog_member. `properties` are a varint with a bit for each that is set, then those values.
 * What a directory says comes as the rows of an answer. Packets are never in the log.
 */
#ifndef EVENTS_SCHEMA_MATCH_H
#define EVENTS_SCHEMA_MATCH_H

/* clang-format off */
#define MATCH_EVENTS(EVENT, FIELD)                                                                 \
    /* This machine reports the Ranked game at that revision. `entries` are a commit's JSON. */    \
    EVENT(48, account_report, CORE, CALL, STORED,                                                  \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(text, match) FIELD(u32, revision)             \
          FIELD(text, entries))                                                                    \
    /* The game creates, finds or joins. `players` has a bit for each who takes part. */           \
    EVENT(17, match_request, MATCH, CALL, SESSION,                                                 \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(service_call, request) FIELD(u32, kind)       \
          FIELD(u32, players) FIELD(u32, max_local_gamers) FIELD(u32, max_listings)                \
          FIELD(text, id) MATCH_SETTINGS(FIELD))                                                   \
    EVENT(18, match_call, MATCH, CALL, SESSION,                                                    \
          FIELD(u32, seat) FIELD(match_step, step) FIELD(u32, value))                              \
    EVENT(19, match_change, MATCH, CALL, SESSION, MATCH_SETTINGS(FIELD))                           \
    /* The session holds this rating until the game ends. */                                       \
    EVENT(28, match_rating, MATCH, CALL, SESSION,                                                  \
          FIELD(u32, member) FIELD(flag, is_arbitrated) FIELD(key, board) FIELD(i32, mode)         \
          FIELD(i64, rating) FIELD(columns, columns))                                              \
    /* The store holds it too, in case the session crashes. It counts once it is released. */      \
    EVENT(150, held_rating, CORE, INPUT, STORED,                                                   \
          HELD_RATING(FIELD) FIELD(flag, replaces) FIELD(flag, gone))                              \
    /* The held rating goes to its board, or to the outbox. Only its first release counts. */      \
    EVENT(151, released_rating, CORE, INPUT, STORED,                                               \
          HELD_RATING(FIELD) FIELD(flag, is_for_server))                                           \
    /* Another machine has said something, or the connection has changed. */                       \
    EVENT(123, match_signal, MATCH, INPUT, SESSION,                                                \
          FIELD(match_step, step) FIELD(u32, value) FIELD(result, outcome))                        \
    /* The game has what this machine sends delayed, and some of it lost. */                       \
    EVENT(510, match_simulation, MATCH, CALL, SESSION,                                             \
          FIELD(u32, latency_ms) FIELD(u32, loss_per_million))                                     \
    /* It is what an `answer` is, from a LAN instead of a server. Its rows come first. */          \
    EVENT(511, lan_answer, MATCH, INPUT, SESSION,                                                  \
          FIELD(u32, seat) FIELD(service_call, request) FIELD(u64, call) FIELD(result, outcome))   \
    /* It holds for the matches that were found in the rows after it. */                           \
    EVENT(512, round_trip_row, ROW, INPUT, SESSION, FIELD(u32, microseconds))                      \
    /* It is a match that was found, or the head of a roster. Its gamer is the host. */            \
    EVENT(121, match_row, ROW, INPUT, SESSION,                                                     \
          FIELD(gamer, gamer) FIELD(text, id) FIELD(u32, revision) FIELD(flag, is_ranked)          \
          FIELD(flag, is_playing) FIELD(u32, gamers) FIELD(u32, open_public_slots)                 \
          FIELD(u32, open_private_slots) MATCH_SETTINGS(FIELD))                                    \
    /* `machine` is a hash of its id. `user` is the server's id, and only in a Ranked match. */    \
    EVENT(122, member_row, ROW, INPUT, SESSION,                                                    \
          FIELD(gamer, gamer) FIELD(u32, ordinal) FIELD(flag, is_local) FIELD(flag, is_host)       \
          FIELD(flag, has_private_slot) FIELD(u32, machine) FIELD(key, user))

/* `holder` is the session that gave the rating, and `number` tells it from that session's others. */
#define HELD_RATING(FIELD)                                                                         \
    FIELD(gamer, gamer) FIELD(bytes, holder) FIELD(u64, number) FIELD(key, board) FIELD(i32, mode) \
    FIELD(i64, rating) FIELD(columns, columns) FIELD(ticks, given)

#define MATCH_SETTINGS(FIELD)                                                                      \
    FIELD(u32, max_gamers) FIELD(u32, private_slots) FIELD(flag, joins_in_progress)                \
    FIELD(flag, migrates) FIELD(bytes, properties)
/* clang-format on */

#endif
