/*
 * The events of a game that plays online. events/schema/events.h says how they are declared.
 *
 * What a server says enters a session as an `arrival`, then what has arrived, then a `delivery`. An
 * answer comes after its rows. Each row names one gamer at most, so no name is in the log itself.
 * Neither is any password, token or ticket, or the text of a message.
 */
#ifndef EVENTS_SCHEMA_ONLINE_H
#define EVENTS_SCHEMA_ONLINE_H

#include "events/schema/match.h"

/* clang-format off */
#define ONLINE_FACTS(EVENT, FIELD)                                                                 \
    MATCH_FACTS(EVENT, FIELD)                                                                      \
    /* An account's rating goes to the outbox, and to no board of this store. */                   \
    EVENT(105, account_rating, CORE, CALL, STORED,                                                 \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode)                  \
          FIELD(i64, rating) FIELD(columns, columns))                                              \
    /* The server's last word on the award or rating that has this identity. */                    \
    EVENT(106, receipt, CORE, INPUT, STORED,                                                       \
          FIELD(gamer, gamer) FIELD(bytes, session) FIELD(u64, sequence) FIELD(key, key)           \
          FIELD(result, outcome) FIELD(wire_code, code) FIELD(flag, changed))

#define ONLINE_EVENTS(EVENT, FIELD)                                                                \
    /* An endpoint is configured. */                                                               \
    EVENT(107, going_online, ONLINE, INPUT, SESSION, FIELD(text, game))                            \
    EVENT(108, account_sign_in, ONLINE, CALL, SESSION, FIELD(i32, wanted_player))                  \
    EVENT(109, arrival, ONLINE, INPUT, SESSION, FIELD(u64, turn))                                  \
    /* To the call with that sequence number, or to none. Rows that are as they were are left out. */\
    EVENT(110, answer, ONLINE, INPUT, SESSION,                                                     \
          FIELD(u32, seat) FIELD(service_call, request) FIELD(u64, call) FIELD(result, outcome)    \
          FIELD(wire_code, code) FIELD(flag, has_rows))                                            \
    EVENT(111, reach, ONLINE, INPUT, SESSION, FIELD(flag, is_reachable))                           \
    /* The calls that wait for a receipt complete as queued. */                                    \
    EVENT(112, postponement, ONLINE, INPUT, SESSION, FIELD(u32, calls))                            \
    /* What must be added to this machine's time to make the server's. */                          \
    EVENT(126, clock_error, ONLINE, INPUT, SESSION, FIELD(i64, offset))                            \
    MATCH_EVENTS(EVENT, FIELD)                                                                     \
    ROW_EVENTS(EVENT, FIELD)

#define ROW_EVENTS(EVENT, FIELD)                                                                   \
    EVENT(113, profile_row, ROW, INPUT, SESSION,                                                   \
          FIELD(gamer, gamer) FIELD(u32, score) FIELD(u32, achievements) FIELD(u32, titles)        \
          FIELD(u32, zone) FIELD(u32, quarter_stars) FIELD(text, picture) FIELD(text, motto)       \
          FIELD(text, region))                                                                     \
    /* The first three are a playlog_privilege_setting. */                                         \
    EVENT(114, privileges_row, ROW, INPUT, SESSION,                                                \
          FIELD(u32, communication) FIELD(u32, profile_viewing) FIELD(u32, user_content)           \
          FIELD(flag, online_sessions) FIELD(flag, trade) FIELD(flag, purchase)                    \
          FIELD(flag, premium))                                                                    \
    /* A friend, a member of the party, or one who is blocked. `flags` are playlog_friend_flag. */ \
    EVENT(115, friend_row, ROW, INPUT, SESSION,                                                    \
          FIELD(gamer, gamer) FIELD(u32, flags) FIELD(u32, presence_mode) FIELD(key, presence))    \
    EVENT(116, message_row, ROW, INPUT, SESSION,                                                   \
          FIELD(gamer, gamer) FIELD(text, id) FIELD(ticks, sent) FIELD(flag, is_read))             \
    /* To a match, or with no `match` to a party of so many members. */                            \
    EVENT(117, invitation_row, ROW, INPUT, SESSION,                                                \
          FIELD(gamer, gamer) FIELD(text, id) FIELD(text, match) FIELD(flag, is_ranked)            \
          FIELD(flag, is_accepted) FIELD(u32, members) FIELD(ticks, sent))                         \
    EVENT(118, achievement_row, ROW, INPUT, SESSION,                                               \
          FIELD(key, key) FIELD(u32, score) FIELD(flag, hidden) FIELD(text, picture)               \
          FIELD(text, name) FIELD(text, description) FIELD(text, how_to_earn)                      \
          FIELD(ticks, earned))                                                                    \
    /* One of a list of boards, or the head of a page, whose ranks follow. */                      \
    EVENT(119, board_row, ROW, INPUT, SESSION,                                                     \
          FIELD(key, board) FIELD(i32, mode) FIELD(u32, total) FIELD(u32, start))                  \
    EVENT(120, rank_row, ROW, INPUT, SESSION,                                                      \
          FIELD(gamer, gamer) FIELD(u32, rank) FIELD(i64, rating) FIELD(columns, columns))         \
    /* Stands for the next rows of the list as it was, after leaving so many out. */               \
    EVENT(127, kept_rows, ROW, INPUT, SESSION, FIELD(u32, dropped) FIELD(u32, count))              \
    MATCH_ROW_EVENTS(EVENT, FIELD)

/*
 * All that a session can ask of a server: CALL(NAME, word). The first four keep their places, as
 * an offline session records its refusals of them.
 */
#define SERVICE_CALLS(CALL)                                                                        \
    CALL(GET_FRIENDS, "getFriends") CALL(IS_FRIEND, "isFriend") CALL(FIND_GAMER, "findGamer")      \
    CALL(GET_PARTNER_TOKEN, "getPartnerToken") CALL(SIGN_IN, "signIn")                             \
    CALL(GET_PRIVILEGES, "getPrivileges") CALL(GET_PROFILE, "getProfile")                          \
    CALL(GET_PICTURE, "getPicture") CALL(GET_ACHIEVEMENTS, "getAchievements")                      \
    CALL(LIST_BOARDS, "listBoards") CALL(READ_BOARD, "readBoard")                                  \
    CALL(GET_BLOCKED, "getBlocked") CALL(GET_MESSAGES, "getMessages")                              \
    CALL(GET_INVITATIONS, "getInvitations") CALL(GET_PARTY, "getParty")                            \
    CALL(ADD_FRIEND, "addFriend")                                                                  \
    CALL(REMOVE_FRIEND, "removeFriend") CALL(BLOCK, "block") CALL(UNBLOCK, "unblock")              \
    CALL(REVIEW, "review") CALL(SEND_MESSAGE, "sendMessage") CALL(READ_MESSAGE, "readMessage")     \
    CALL(DELETE_MESSAGE, "deleteMessage") CALL(INVITE_TO_PARTY, "inviteToParty")                   \
    CALL(JOIN_PARTY, "joinParty") CALL(DECLINE_PARTY, "declineParty")                              \
    CALL(LEAVE_PARTY, "leaveParty") CALL(SET_STATUS, "setStatus") CALL(SET_ZONE, "setZone")        \
    CALL(SEND_INVITATION, "sendInvitation") CALL(ACCEPT_INVITATION, "acceptInvitation")            \
    CALL(DISMISS_INVITATION, "dismissInvitation")                                                  \
    CALL(BROWSE_BOARD, "browseBoard") CALL(READ_CARD, "readCard")                                  \
    CALL(CREATE_MATCH, "createMatch") CALL(FIND_MATCHES, "findMatches")                            \
    CALL(JOIN_MATCH, "joinMatch") CALL(JOIN_INVITED, "joinInvited")                                \
    CALL(JOIN_FRIEND, "joinFriend") CALL(GET_MATCH, "getMatch")
/* clang-format on */

#endif
