/*
 * The events of a game that plays online. events/schema/events.h says how they are declared.
 *
 * What a server says enters a session as an `arrival`, then what has arrived, then a `delivery`. An
 * answer comes after its rows. Each row names one gamer at most, so no name is in the log itself.
 * Neither is any password, token or ticket, or the text of a message.
 */
#ifndef EVENTS_SCHEMA_ONLINE_H
#define EVENTS_SCHEMA_ONLINE_H

/* clang-format off */
#define ONLINE_EVENTS(EVENT, FIELD)                                                                \
    /* An account's rating goes to the outbox, and to no board of this store. */                   \
    EVENT(105, account_rating, CORE, CALL, STORED,                                                 \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode)                  \
          FIELD(i64, rating) FIELD(columns, columns))                                              \
    /* The server has accepted or refused the outbox entry that has this identity. */              \
    EVENT(106, receipt, CORE, INPUT, STORED,                                                       \
          FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence) FIELD(key, key)           \
          FIELD(result, outcome) FIELD(wire_code, code) FIELD(flag, changed))                      \
    /* An endpoint is configured. */                                                               \
    EVENT(107, going_online, ONLINE, INPUT, SESSION, FIELD(text, game))                            \
    /* The game lets local profiles sign in beside accounts. */                                    \
    EVENT(442, local_profiles, ONLINE, INPUT, SESSION, FIELD(flag, are_allowed))                   \
    EVENT(108, account_sign_in, ONLINE, CALL, SESSION, FIELD(i32, wanted_player))                  \
    EVENT(109, arrival, ONLINE, INPUT, SESSION, FIELD(u64, turn))                                  \
    /* It answers the call with that sequence number, or with 0 a poll. Its rows come first. */    \
    EVENT(110, answer, ONLINE, INPUT, SESSION,                                                     \
          FIELD(u32, seat) FIELD(service_call, request) FIELD(u64, call) FIELD(result, outcome)    \
          FIELD(wire_code, code) FIELD(flag, has_rows))                                            \
    EVENT(111, reach, ONLINE, INPUT, SESSION, FIELD(flag, is_reachable))                           \
    /* The calls that wait for a receipt complete as queued. */                                    \
    EVENT(112, postponement, ONLINE, INPUT, SESSION, FIELD(u32, calls))                            \
    /* Adding `offset` to this machine's time gives the server's. */                               \
    EVENT(126, clock_error, ONLINE, INPUT, SESSION, FIELD(i64, offset))                            \
    /* The server has ended this sign-in. A `sign_out` follows, unless it was being restored. */   \
    EVENT(152, sign_in_refusal, ONLINE, INPUT, SESSION,                                            \
          FIELD(gamer, gamer) FIELD(u32, player) FIELD(flag, was_restoring)                        \
          FIELD(sign_out_reason, reason))                                                          \
                                                                                                   \
    EVENT(113, profile_row, ROW, INPUT, SESSION,                                                   \
          FIELD(gamer, gamer) FIELD(u32, score) FIELD(u32, achievements) FIELD(u32, titles)        \
          FIELD(u32, zone) FIELD(u32, quarter_stars) FIELD(text, picture) FIELD(text, motto)       \
          FIELD(text, region))                                                                     \
    /* It follows the row of a profile whose display name is not its gamertag. */                  \
    EVENT(252, display_name_row, ROW, INPUT, SESSION, FIELD(gamer, gamer) FIELD(text, text))       \
    /* The first three are a playlog_privilege_setting. */                                         \
    EVENT(114, privileges_row, ROW, INPUT, SESSION,                                                \
          FIELD(u32, communication) FIELD(u32, profile_viewing) FIELD(u32, user_content)           \
          FIELD(flag, online_sessions) FIELD(flag, trade) FIELD(flag, purchase)                    \
          FIELD(flag, premium))                                                                    \
    /* It is a friend, a party member or a blocked gamer. `flags` are playlog_friend_flag. */      \
    EVENT(115, friend_row, ROW, INPUT, SESSION,                                                    \
          FIELD(gamer, gamer) FIELD(u32, flags) FIELD(u32, presence_mode) FIELD(key, presence))    \
    EVENT(116, message_row, ROW, INPUT, SESSION,                                                   \
          FIELD(gamer, gamer) FIELD(text, id) FIELD(ticks, sent) FIELD(flag, is_read))             \
    /* It invites to a match, or with no `match` to a party of so many members. */                 \
    EVENT(117, invitation_row, ROW, INPUT, SESSION,                                                \
          FIELD(gamer, gamer) FIELD(text, id) FIELD(text, match) FIELD(flag, is_ranked)            \
          FIELD(flag, is_accepted) FIELD(u32, members) FIELD(ticks, sent))                         \
    EVENT(118, achievement_row, ROW, INPUT, SESSION,                                               \
          FIELD(key, key) FIELD(u32, score) FIELD(flag, hidden) FIELD(text, picture)               \
          FIELD(text, name) FIELD(text, description) FIELD(text, how_to_earn)                      \
          FIELD(ticks, earned))                                                                    \
    /* It is one of a list of boards, or the head of a page, whose ranks follow. */                \
    EVENT(119, board_row, ROW, INPUT, SESSION,                                                     \
          FIELD(key, board) FIELD(i32, mode) FIELD(u32, total) FIELD(u32, start))                  \
    EVENT(120, rank_row, ROW, INPUT, SESSION,                                                      \
          FIELD(gamer, gamer) FIELD(u32, rank) FIELD(i64, rating) FIELD(columns, columns))         \
    /* The achievement of the next row is earned when this stat meets the threshold. */            \
    EVENT(160, rule_row, ROW, INPUT, SESSION, FIELD(key, stat) FIELD(decimal, threshold))          \
    /* `holders` has a varint for each achievement that follows: so many players hold it. */       \
    EVENT(161, rarity_row, ROW, INPUT, SESSION, FIELD(u32, players) FIELD(bytes, holders))         \
    /* It follows the head of a page. Both times are 0 on a board without seasons. */              \
    EVENT(162, board_details_row, ROW, INPUT, SESSION,                                             \
          FIELD(text, title) FIELD(format, format) FIELD(u32, decimals)                            \
          FIELD(ticks, season_start) FIELD(ticks, season_end))                                     \
    /* It stands for the next `count` rows of the previous answer, after `dropped` rows. */        \
    EVENT(127, kept_rows, ROW, INPUT, SESSION, FIELD(u32, dropped) FIELD(u32, count))
/* clang-format on */

#endif
