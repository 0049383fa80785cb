/* The wire protocol's operations, each declared once for the client and the server. */
#ifndef EVENTS_PROTOCOL_H
#define EVENTS_PROTOCOL_H

#include "events/vocabulary.h"

#define PROTOCOL_CONTROL_PATH "/cna/v1"
#define PROTOCOL_FILES_PATH "/cna/v1/files/" /* The file's hash follows it. */
#define PROTOCOL_EVENTS_PATH "/cna/v1/events"
#define PROTOCOL_RELAY_PATH "/cna/relay/v1"

/* The sizes and limits that the client and the server both know. A size is in bytes. */
enum {
    PROTOCOL_VERSION = 1,

    /* Names */
    PROTOCOL_ID_DIGITS = 32,     /* An id of an account, match, machine and so on is in hex. */
    PROTOCOL_ID_SIZE = 16,       /* The relay's frames carry an id decoded. */
    PROTOCOL_SECRET_DIGITS = 64, /* A token or a relay ticket is in hex. */
    PROTOCOL_HASH_DIGITS = 64,   /* A file is named by its SHA-256, in hex. */
    PROTOCOL_IDENTIFIER_SIZE_MAX = 64, /* Titles, keys and usernames are identifiers. */
    PROTOCOL_REQUEST_ID_SIZE_MAX = PROTOCOL_IDENTIFIER_SIZE_MAX,
    PROTOCOL_GAMERTAG_SIZE_MAX = 32,

    /* Requests, responses and files */
    PROTOCOL_MESSAGE_SIZE_MAX = 65536,
    PROTOCOL_JSON_DEPTH_MAX = 16,
    PROTOCOL_HELLO_SIZE_MAX = 1024, /* This bounds the first message on a WebSocket. */
    PROTOCOL_FILE_SIZE_MAX = 16 << 20,
    PROTOCOL_FILE_SLICE_SIZE_MAX = 12288, /* `assets.read` returns this much at most. */
    PROTOCOL_PNG_SIZE_MAX = 512 << 10,
    PROTOCOL_PAGE_ROWS_MAX = 32, /* Messages, invitations and matches come in such pages. */

    /* Accounts */
    PROTOCOL_PASSWORD_SIZE_MAX = 256,
    PROTOCOL_ACCESS_SECONDS = 3600, /* An access token lasts this long. */
    PROTOCOL_ROTATIONS_MAX = 1024,  /* A sign-in can be refreshed this often. */
    PROTOCOL_FRIENDS_MAX = 256,     /* Each direction of a friendship counts as one. */
    PROTOCOL_BLOCKS_MAX = 1024,
    PROTOCOL_PRESENCE_SIZE_MAX = 256,
    PROTOCOL_MESSAGE_TEXT_SIZE_MAX = 256,
    PROTOCOL_RECIPIENTS_MAX = 100,
    PROTOCOL_INBOX_MAX = 100,
    PROTOCOL_PARTY_MAX = 8,

    /* Achievements and leaderboards */
    PROTOCOL_ACHIEVEMENTS_MAX = 128,
    PROTOCOL_DESCRIPTION_SIZE_MAX = 1024, /* This bounds an achievement's longer texts. */
    PROTOCOL_BOARD_PAGE_ROWS_MAX = 100,
    PROTOCOL_ENTRIES_MAX = 128, /* One commit holds this many ratings. */
    PROTOCOL_COLUMNS_MAX = WIRE_COLUMNS_MAX,
    PROTOCOL_COLUMNS_SIZE_MAX = WIRE_COLUMNS_SIZE_MAX, /* This bounds a row's columns as JSON. */

    /* Matches and the relay */
    PROTOCOL_PARTICIPANTS_MAX = 4, /* This many gamers can play on one machine. */
    PROTOCOL_MATCH_GAMERS_MAX = 31,
    PROTOCOL_MATCH_PROPERTIES = 8,
    PROTOCOL_SEARCH_START_MAX = 1024,
    PROTOCOL_INVITATIONS_MAX = 64, /* A gamer holds this many open invitations in a title. */
    PROTOCOL_DATAGRAM_SIZE_MAX = 4096,
    PROTOCOL_RELAY_QUEUE_MAX = 64, /* The relay queues this many frames for one machine. */
};

/* clang-format off */
#define PROTOCOL_CAPABILITIES(CAPABILITY)                                                          \
    CAPABILITY(identity, "identity")                                                               \
    CAPABILITY(authentication, "authentication")                                                   \
    CAPABILITY(session_refresh, "session-refresh")                                                 \
    CAPABILITY(heartbeat, "heartbeat")                                                             \
    CAPABILITY(policy_refresh, "policy-refresh")                                                   \
    CAPABILITY(friend_voice, "friend-voice")                                                       \
    CAPABILITY(title_version, "title-version")                                                     \
    CAPABILITY(request_outcomes, "request-outcomes")                                               \
    CAPABILITY(game_defaults, "game-defaults")                                                     \
    CAPABILITY(gamer_zone, "gamer-zone")                                                           \
    CAPABILITY(privacy, "privacy")                                                                 \
    CAPABILITY(friends, "friends")                                                                 \
    CAPABILITY(friend_requests, "friend-requests")                                                 \
    CAPABILITY(presence, "presence")                                                               \
    CAPABILITY(presence_status, "presence-status")                                                 \
    CAPABILITY(messages, "messages")                                                               \
    CAPABILITY(player_reviews, "player-reviews")                                                   \
    CAPABILITY(achievements, "achievements")                                                       \
    CAPABILITY(assets, "assets")                                                                   \
    CAPABILITY(files, "files")                                                                     \
    CAPABILITY(leaderboard_reads, "leaderboard-reads")                                             \
    CAPABILITY(leaderboard_list, "leaderboard-list")                                               \
    CAPABILITY(local_leaderboard_commit, "local-leaderboard-commit")                               \
    CAPABILITY(leaderboard_epoch_abort, "leaderboard-epoch-abort")                                 \
    CAPABILITY(ranked_arbitration, "ranked-arbitration")                                           \
    CAPABILITY(session_directory, "session-directory")                                             \
    CAPABILITY(session_removal, "session-removal")                                                 \
    CAPABILITY(session_add_members, "session-add-members")                                         \
    CAPABILITY(host_migration, "host-migration")                                                   \
    CAPABILITY(session_invitations, "session-invitations")                                         \
    CAPABILITY(join_friend, "join-friend")                                                         \
    CAPABILITY(parties, "parties")                                                                 \
    CAPABILITY(events, "events")                                                                   \
    CAPABILITY(relay_tickets, "relay-tickets")                                                     \
    CAPABILITY(relay, "relay")

#define PROTOCOL_OPERATIONS(OPERATION)                                                             \
    OPERATION(hello, "hello", none, FOR_ANYONE,                                                    \
              0, 0)                                                                                \
    OPERATION(achievements_award, "achievements.award", achievements, FOR_ACCOUNTS,                \
              RECORDED, 0)                                                                         \
    OPERATION(achievements_list, "achievements.list", achievements, FOR_ACCOUNTS,                  \
              0, 0)                                                                                \
    OPERATION(assets_read, "assets.read", assets, FOR_ACCOUNTS,                                    \
              0, 0)                                                                                \
    OPERATION(auth_login, "auth.login", authentication, FOR_SIGNING_IN,                            \
              RECORDED | GIVES_SECRET, 0)                                                          \
    OPERATION(auth_logout, "auth.logout", authentication, FOR_ACCOUNTS,                            \
              RECORDED, 0)                                                                         \
    OPERATION(auth_ping, "auth.ping", heartbeat, FOR_ACCOUNTS,                                     \
              EXACT, 0)                                                                            \
    OPERATION(auth_refresh, "auth.refresh", session_refresh, FOR_SIGNING_IN,                       \
              RECORDED | GIVES_SECRET, 0)                                                          \
    OPERATION(avatars_catalog, "avatars.catalog", none, FOR_ACCOUNTS,                              \
              0, 0)                                                                                \
    OPERATION(avatars_catalog_pack, "avatars.catalogPack", none, FOR_ACCOUNTS,                     \
              0, 0)                                                                                \
    OPERATION(avatars_get, "avatars.get", none, FOR_ACCOUNTS,                                      \
              0, 0)                                                                                \
    OPERATION(avatars_set, "avatars.set", none, FOR_ACCOUNTS,                                      \
              RECORDED, 0)                                                                         \
    OPERATION(friends_accept, "friends.accept", friend_requests, FOR_ACCOUNTS,                     \
              RECORDED, 0)                                                                         \
    OPERATION(friends_add, "friends.add", friend_requests, FOR_ACCOUNTS,                           \
              RECORDED, 0)                                                                         \
    OPERATION(friends_list, "friends.list", friends, FOR_ACCOUNTS,                                 \
              0, TOPIC_FRIENDS)                                                                    \
    OPERATION(friends_remove, "friends.remove", friend_requests, FOR_ACCOUNTS,                     \
              RECORDED, 0)                                                                         \
    OPERATION(gamer_lookup, "gamer.lookup", identity, FOR_ACCOUNTS,                                \
              0, 0)                                                                                \
    OPERATION(invites_accept, "invites.accept", session_invitations, FOR_ACCOUNTS,                 \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(invites_dismiss, "invites.dismiss", session_invitations, FOR_ACCOUNTS,               \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(invites_get, "invites.get", session_invitations, FOR_ACCOUNTS,                       \
              EXACT, 0)                                                                            \
    OPERATION(invites_join_friend, "invites.joinFriend", join_friend, FOR_ACCOUNTS,                \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(invites_list, "invites.list", session_invitations, FOR_ACCOUNTS,                     \
              EXACT, TOPIC_INVITATIONS)                                                            \
    OPERATION(invites_send, "invites.send", session_invitations, FOR_ACCOUNTS,                     \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(leaderboards_definition, "leaderboards.definition", leaderboard_reads, FOR_ACCOUNTS, \
              0, 0)                                                                                \
    OPERATION(leaderboards_game_abort, "leaderboards.game.abort", leaderboard_epoch_abort, FOR_ACCOUNTS,\
              RECORDED, 0)                                                                         \
    OPERATION(leaderboards_game_begin, "leaderboards.game.begin", local_leaderboard_commit, FOR_ACCOUNTS,\
              RECORDED, 0)                                                                         \
    OPERATION(leaderboards_game_commit, "leaderboards.game.commit", local_leaderboard_commit, FOR_ACCOUNTS,\
              RECORDED, 0)                                                                         \
    OPERATION(leaderboards_list, "leaderboards.list", leaderboard_list, FOR_ACCOUNTS,              \
              0, 0)                                                                                \
    OPERATION(leaderboards_read, "leaderboards.read", leaderboard_reads, FOR_ACCOUNTS,             \
              0, 0)                                                                                \
    OPERATION(messages_delete, "messages.delete", messages, FOR_ACCOUNTS,                          \
              RECORDED, 0)                                                                         \
    OPERATION(messages_list, "messages.list", messages, FOR_ACCOUNTS,                              \
              0, TOPIC_MESSAGES)                                                                   \
    OPERATION(messages_read, "messages.read", messages, FOR_ACCOUNTS,                              \
              RECORDED, 0)                                                                         \
    OPERATION(messages_send, "messages.send", messages, FOR_ACCOUNTS,                              \
              RECORDED, 0)                                                                         \
    OPERATION(parties_accept, "parties.accept", parties, FOR_ACCOUNTS,                             \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(parties_decline, "parties.decline", parties, FOR_ACCOUNTS,                           \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(parties_get, "parties.get", parties, FOR_ACCOUNTS,                                   \
              EXACT, TOPIC_PARTY)                                                                  \
    OPERATION(parties_invite, "parties.invite", parties, FOR_ACCOUNTS,                             \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(parties_leave, "parties.leave", parties, FOR_ACCOUNTS,                               \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(presence_set, "presence.set", presence, FOR_ACCOUNTS,                                \
              WRITES, 0)                                                                           \
    OPERATION(presence_status, "presence.status", presence_status, FOR_ACCOUNTS,                   \
              WRITES, 0)                                                                           \
    OPERATION(privacy_block, "privacy.block", privacy, FOR_ACCOUNTS,                               \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(privacy_list, "privacy.list", privacy, FOR_ACCOUNTS,                                 \
              EXACT, 0)                                                                            \
    OPERATION(privacy_unblock, "privacy.unblock", privacy, FOR_ACCOUNTS,                           \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(profile_game_defaults, "profile.gameDefaults", game_defaults, FOR_ACCOUNTS,          \
              EXACT, 0)                                                                            \
    OPERATION(profile_get, "profile.get", identity, FOR_ACCOUNTS,                                  \
              0, 0)                                                                                \
    OPERATION(profile_set_game_defaults, "profile.setGameDefaults", game_defaults, FOR_ACCOUNTS,   \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(profile_set_gamer_zone, "profile.setGamerZone", gamer_zone, FOR_ACCOUNTS,            \
              RECORDED, 0)                                                                         \
    OPERATION(reviews_submit, "reviews.submit", player_reviews, FOR_ACCOUNTS,                      \
              RECORDED, 0)                                                                         \
    OPERATION(sessions_add_members, "sessions.addMembers", session_add_members, FOR_ACCOUNTS,      \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_create, "sessions.create", session_directory, FOR_ACCOUNTS,                 \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_find, "sessions.find", session_directory, FOR_ACCOUNTS,                     \
              EXACT, 0)                                                                            \
    OPERATION(sessions_get, "sessions.get", session_directory, FOR_ACCOUNTS,                       \
              EXACT, 0)                                                                            \
    OPERATION(sessions_join, "sessions.join", session_directory, FOR_ACCOUNTS,                     \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_join_invited, "sessions.joinInvited", session_invitations, FOR_ACCOUNTS,    \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_leave, "sessions.leave", session_directory, FOR_ACCOUNTS,                   \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_relay_ticket, "sessions.relayTicket", relay, FOR_ACCOUNTS,                  \
              RECORDED | EXACT | GIVES_SECRET, 0)                                                  \
    OPERATION(sessions_remove, "sessions.remove", session_removal, FOR_ACCOUNTS,                   \
              RECORDED | EXACT, 0)                                                                 \
    OPERATION(sessions_touch, "sessions.touch", session_directory, FOR_ACCOUNTS,                   \
              EXACT, 0)                                                                            \
    OPERATION(sessions_update, "sessions.update", session_directory, FOR_ACCOUNTS,                 \
              RECORDED | EXACT, 0)
/* clang-format on */

#define DECLARE_CAPABILITY(id, name) CAPABILITY_##id,
enum capability {
    CAPABILITY_none,
    PROTOCOL_CAPABILITIES(DECLARE_CAPABILITY) CAPABILITY_COUNT
};

extern const struct vocabulary capability_words;

/* What a server's hint says has changed. These are bits, in the order in which a hint lists them.
 */
enum topic {
    TOPIC_FRIENDS = 1 << 0,
    TOPIC_INVITATIONS = 1 << 1,
    TOPIC_MESSAGES = 1 << 2,
    TOPIC_PARTY = 1 << 3,
};

/* The name of each topic on the wire, by the number of its bit. */
extern const struct vocabulary topic_words;

enum access {
    FOR_ANYONE,
    FOR_SIGNING_IN, /* in a title, and throttled by address */
    FOR_ACCOUNTS,   /* with an access token */
    FOR_OPERATORS,  /* not on the wire */
};

enum operation_flag {
    RECORDED = 1 << 0,    /* Its outcome is kept under its request's id. */
    WRITES = 1 << 1,      /* Its outcome is not kept, but it may change something. */
    EXACT = 1 << 2,       /* An unlisted argument is refused. */
    GIVES_SECRET = 1 << 3 /* Its result is never kept. */
};

#define DECLARE_OPERATION_ID(id, ...) OP_##id,
enum operation_id {
    PROTOCOL_OPERATIONS(DECLARE_OPERATION_ID) OP_COUNT
};

struct protocol_operation {
    const char *name;
    enum capability capability; /* A client sends the operation only to a server that has this. */
    enum access access;
    uint32_t flags;
    uint32_t topic; /* A hint with this topic means that the operation's result has changed. */
};

extern const struct protocol_operation protocol_operations[OP_COUNT];

/* OP_COUNT if there is none. */
enum operation_id protocol_operation_named(struct span name);

#endif
