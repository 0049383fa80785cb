/* The wire protocol's limits and operations, each declared once for the client and the server. */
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
    PROTOCOL_RESULT_SIZE_MAX = 65280, /* The rest of a message is left for its envelope. */
    PROTOCOL_JSON_DEPTH_MAX = 16,
    PROTOCOL_HELLO_SIZE_MAX = 1024, /* This bounds the first message on a WebSocket. */
    PROTOCOL_FILE_SIZE_MAX = 16 << 20,
    PROTOCOL_FILE_SLICE_SIZE_MAX = 12288, /* `assets.read` returns this much at most. */
    PROTOCOL_PNG_SIZE_MAX = 512 << 10,
    PROTOCOL_PNG_SIDE_MAX = 512, /* This is in pixels. */
    PROTOCOL_PAGE_ROWS_MAX = 32, /* Messages, invitations and matches come in such pages. */

    /* Accounts */
    PROTOCOL_PASSWORD_SIZE_MAX = 256,
    PROTOCOL_PASSWORD_SIZE_MIN = 8,
    PROTOCOL_ID_TOKEN_SIZE_MAX = 4096, /* This bounds a token that a studio has signed. */
    PROTOCOL_LINK_CODE_SECONDS = 600,
    PROTOCOL_RECOVERY_CODES = 8,
    PROTOCOL_ACCESS_SECONDS = 3600, /* An access token lasts this long. */
    PROTOCOL_ROTATIONS_MAX = 1024,  /* A sign-in can be refreshed this often. */
    PROTOCOL_FRIENDS_MAX = 256,     /* Each direction of a friendship counts as one. */
    PROTOCOL_BLOCKS_MAX = 1024,
    PROTOCOL_PRESENCE_SIZE_MAX = 256,
    PROTOCOL_MESSAGE_TEXT_SIZE_MAX = 256,
    PROTOCOL_REASON_SIZE_MAX = 256, /* An operator says why in so many bytes. */
    PROTOCOL_RECIPIENTS_MAX = 100,
    PROTOCOL_INBOX_MAX = 100,
    PROTOCOL_PARTY_MAX = 8,
    PROTOCOL_CATALOG_MIN = 3, /* An avatar catalog has a version in this range. */
    PROTOCOL_CATALOG_MAX = 65535,

    /* Achievements and leaderboards */
    PROTOCOL_ACHIEVEMENTS_MAX = 128,
    PROTOCOL_NAME_SIZE_MAX = 128,
    PROTOCOL_DESCRIPTION_SIZE_MAX = 1024, /* This bounds an achievement's longer texts. */
    PROTOCOL_OWN_TEXT_SIZE_MAX = 4096,    /* In playlogd's own read, all three may be this long. */
    PROTOCOL_BOARD_PAGE_ROWS_MAX = 100,
    PROTOCOL_ENTRIES_MAX = 128, /* One commit holds this many ratings. */
    PROTOCOL_COLUMNS_MAX = 32,
    PROTOCOL_COLUMNS_SIZE_MAX = 2048, /* This bounds a row's columns as JSON. */

    /* Syncing */
    PROTOCOL_LIST_ITEMS_MAX = 256, /* No array in a request is longer. */
    PROTOCOL_FACTS_MAX = 1024,     /* One `playlog.sync` holds this many facts. */

    /* Uploads */
    PROTOCOL_UPLOAD_SIZE_MAX = 256 << 20,
    PROTOCOL_PIECE_SIZE = 32 << 10, /* An upload travels in such pieces. Its last may be smaller. */
    PROTOCOL_SUBJECT_SIZE_MAX = 512,
    PROTOCOL_LABEL_SIZE_MAX = 8192,

    /* Matches and the relay */
    PROTOCOL_PARTICIPANTS_MAX = 4, /* This many gamers can play on one machine. */
    PROTOCOL_MATCH_GAMERS_MAX = 31,
    PROTOCOL_MATCH_PROPERTIES = 8,
    PROTOCOL_SEARCH_START_MAX = 1024,
    PROTOCOL_INVITATIONS_MAX = 64, /* A gamer holds this many open invitations in a title. */
    PROTOCOL_DATAGRAM_SIZE_MAX = 4096,
    PROTOCOL_RELAY_QUEUE_MAX = 64, /* The relay queues this many frames for one machine. */
};

/* The id of an account, a match, a machine or an epoch. */
struct wire_id {
    char text[PROTOCOL_ID_DIGITS + 1];
};

static inline bool wire_id_equal(const struct wire_id *a, const struct wire_id *b)
{
    return strcmp(a->text, b->text) == 0;
}

/* clang-format off */
/* The server's response to `hello` lists these, in this order. */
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
    CAPABILITY(avatars, "avatars")                                                                 \
    CAPABILITY(avatar_catalog_packs, "avatar-catalog-packs")                                       \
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
    CAPABILITY(relay, "relay")                                                                     \
    CAPABILITY(playlog_sync, "playlog-sync")                                                       \
    CAPABILITY(playlog_reads, "playlog-reads")                                                     \
    CAPABILITY(display_names, "playlog-display-names")                                             \
    CAPABILITY(playlog_avatars, "playlog-avatars")                                                 \
    CAPABILITY(playlog_refresh, "playlog-refresh")                                                 \
    CAPABILITY(playlog_uploads, "playlog-uploads")                                                 \
    CAPABILITY(relay_multicast, "playlog-relay-multicast")                                         \
    CAPABILITY(player_reports, "playlog-player-reports")                                           \
    CAPABILITY(playlog_accounts, "playlog-accounts")                                               \
    CAPABILITY(sign_out_reasons, "playlog-sign-out-reasons")

/*
 * OPERATION(id, name, capability, access, flags, topic, parameters...) declares an operation. The
 * server's handler for it is handle_<id>, in service/rules/. Each parameter is ARG(name, kind,
 * options...), and the server checks them in the order given. service/rules/operation.c defines
 * the kinds and the options. The log records a WORD by its number, so a new word goes last.
 */
#define PROTOCOL_OPERATIONS(OPERATION)                                                             \
    /* Signing in */                                                                               \
    OPERATION(hello, "hello", none,                                                                \
        FOR_ANYONE, READ_ONLY, NO_TOPIC, NO_ARGS)                                                  \
    OPERATION(auth_login, "auth.login", authentication,                                            \
        FOR_SIGNING_IN, RECORDED | GIVES_SECRET, NO_TOPIC,                                         \
        ARG(username, USERNAME), ARG(password, PRIVATE_TEXT(0, PROTOCOL_PASSWORD_SIZE_MAX)),       \
        ARG(tellBan, BOOL, OPTIONAL))                                                              \
    OPERATION(auth_refresh, "auth.refresh", session_refresh,                                       \
        FOR_SIGNING_IN, RECORDED | GIVES_SECRET, NO_TOPIC, ARG(refreshToken, SECRET))              \
    OPERATION(auth_ping, "auth.ping", heartbeat,                                                   \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(voice, BOOL, OPTIONAL))                     \
    OPERATION(auth_logout, "auth.logout", authentication,                                          \
        FOR_ACCOUNTS, RECORDED | REVISED, NO_TOPIC, NO_ARGS)                                       \
    OPERATION(playlog_refresh, "playlog.refresh", playlog_refresh,                                 \
        FOR_SIGNING_IN, RECORDED | GIVES_SECRET, NO_TOPIC,                                         \
        ARG(refreshToken, SECRET), ARG(attempt, SECRET))                                           \
    OPERATION(playlog_sign_out_reason, "playlog.signOutReason", sign_out_reasons,                  \
        FOR_ANYONE, READ_ONLY | EXACT, NO_TOPIC, ARG(refreshToken, SECRET))                        \
                                                                                                   \
    /* Accounts that players make and look after, which only playlogd has */                       \
    OPERATION(playlog_check_sign_up, "playlog.checkSignUp", playlog_accounts,                      \
        FOR_SIGNING_IN, READ_ONLY | EXACT, NO_TOPIC, ARG(gamertag, NEW_GAMERTAG, OPTIONAL))        \
    OPERATION(playlog_sign_up, "playlog.signUp", playlog_accounts,                                 \
        FOR_SIGNING_IN, WRITES | EXACT | GIVES_SECRET, NO_TOPIC,                                   \
        ARG(machineKey, MACHINE_KEY), ARG(gamertag, NEW_GAMERTAG))                                 \
    OPERATION(playlog_redeem_code, "playlog.redeemCode", playlog_accounts,                         \
        FOR_SIGNING_IN, WRITES | EXACT | GIVES_SECRET, NO_TOPIC,                                   \
        ARG(machineKey, MACHINE_KEY), ARG(code, CODE))                                             \
    OPERATION(playlog_resume, "playlog.resume", playlog_accounts,                                  \
        FOR_SIGNING_IN, WRITES | EXACT | GIVES_SECRET, NO_TOPIC, ARG(machineKey, MACHINE_KEY))     \
    OPERATION(playlog_redeem_token, "playlog.redeemToken", playlog_accounts,                       \
        FOR_SIGNING_IN, WRITES | EXACT | GIVES_SECRET, NO_TOPIC,                                   \
        ARG(idToken, ID_TOKEN), ARG(attempt, SECRET), ARG(gamertag, NEW_GAMERTAG, OPTIONAL))       \
    OPERATION(playlog_account, "playlog.account", playlog_accounts,                                \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, NO_ARGS)                                        \
    OPERATION(playlog_end_sign_in, "playlog.endSignIn", playlog_accounts,                          \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(signIn, ID, OPTIONAL))                       \
    OPERATION(playlog_set_gamertag, "playlog.setGamertag", playlog_accounts,                       \
        FOR_ACCOUNTS, RECORDED | EXACT | THROTTLED, NO_TOPIC, ARG(gamertag, NEW_GAMERTAG))         \
    OPERATION(playlog_set_login, "playlog.setLogin", playlog_accounts,                             \
        FOR_ACCOUNTS, RECORDED | EXACT | THROTTLED, NO_TOPIC,                                      \
        ARG(username, USERNAME, NEW_NAME, OPTIONAL),                                               \
        ARG(newPassword, PRIVATE_TEXT(PROTOCOL_PASSWORD_SIZE_MIN, PROTOCOL_PASSWORD_SIZE_MAX),     \
            OPTIONAL),                                                                             \
        PROTOCOL_PRESENT_PASSWORD)                                                                 \
    OPERATION(playlog_link_token, "playlog.linkToken", playlog_accounts,                           \
        FOR_ACCOUNTS, RECORDED | EXACT | THROTTLED, NO_TOPIC,                                      \
        PROTOCOL_PRESENT_PASSWORD, ARG(idToken, ID_TOKEN))                                         \
    OPERATION(playlog_make_link_code, "playlog.makeLinkCode", playlog_accounts,                    \
        FOR_ACCOUNTS, RECORDED | EXACT | GIVES_SECRET | THROTTLED, NO_TOPIC, NO_ARGS)              \
    OPERATION(playlog_make_recovery_codes, "playlog.makeRecoveryCodes", playlog_accounts,          \
        FOR_ACCOUNTS, RECORDED | EXACT | GIVES_SECRET | THROTTLED, NO_TOPIC,                       \
        PROTOCOL_PRESENT_PASSWORD)                                                                 \
    OPERATION(playlog_export, "playlog.export", playlog_accounts,                                  \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(start, INT(0, INT32_MAX)))                  \
    OPERATION(playlog_delete_account, "playlog.deleteAccount", playlog_accounts,                   \
        FOR_ACCOUNTS, WRITES | EXACT, NO_TOPIC, PROTOCOL_PRESENT_PASSWORD)                         \
                                                                                                   \
    /* Profiles and avatars */                                                                     \
    OPERATION(gamer_lookup, "gamer.lookup", identity,                                              \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, ARG(gamertag, GAMERTAG))                                \
    OPERATION(profile_get, "profile.get", identity,                                                \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, ARG(gamertag, GAMERTAG))                                \
    OPERATION(profile_set_gamer_zone, "profile.setGamerZone", gamer_zone,                          \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(gamerZone, WORD_OF(zone_words)))                     \
    OPERATION(playlog_set_display_name, "playlog.setDisplayName", display_names,                   \
        FOR_ACCOUNTS, WRITES | EXACT, NO_TOPIC, ARG(displayName, DISPLAY_NAME))                    \
    OPERATION(profile_game_defaults, "profile.gameDefaults", game_defaults,                        \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, NO_ARGS)                                        \
    OPERATION(profile_set_game_defaults, "profile.setGameDefaults", game_defaults,                 \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(gameDefaults, GAME_DEFAULTS))                \
    OPERATION(reviews_submit, "reviews.submit", player_reviews,                                    \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC,                                                          \
        ARG(gamertag, GAMERTAG), ARG(rating, WORD("prefer", "avoid", "clear")))                    \
    OPERATION(playlog_report_player, "playlog.reportPlayer", player_reports,                       \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(gamertag, GAMERTAG), ARG(kind, WORD_OF(report_kind_words)),                            \
        ARG(text, PRIVATE_TEXT(0, PROTOCOL_MESSAGE_TEXT_SIZE_MAX)))                                \
    OPERATION(avatars_get, "avatars.get", avatars,                                                 \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(userIds, LIST(ITEM_ID, 1, 16)), ARG(formats, LIST(ITEM_INT, 0, 8), OPTIONAL),          \
        ARG(reader, INT(1, 1000), OPTIONAL), ARG(catalogs, LIST(ITEM_INT, 1, 64), OPTIONAL),       \
        ARG(catalogUpdates, BOOL, OPTIONAL),                                                       \
        ARG(maxCatalogBytes, INT(0, INT64_C(1) << 40), OPTIONAL), ARG(flat, BOOL, OPTIONAL))       \
    OPERATION(avatars_set, "avatars.set", avatars,                                                 \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(description, HEX(DESCRIPTION_DIGITS)))               \
    OPERATION(playlog_set_avatar, "playlog.setAvatar", playlog_avatars,                            \
        FOR_ACCOUNTS, WRITES | EXACT, NO_TOPIC,                                                    \
        ARG(flatAvatar, HEX(AVATAR_DIGITS)), ARG(stamp, INT(1, PLAYLOG_TICKS_MAX)))                \
    OPERATION(avatars_catalog, "avatars.catalog", avatars,                                         \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(version, INT(0, PROTOCOL_CATALOG_MAX), OPTIONAL), ARG(manifest, BOOL, OPTIONAL))       \
    OPERATION(avatars_catalog_pack, "avatars.catalogPack", avatar_catalog_packs,                   \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(version, INT(PROTOCOL_CATALOG_MIN, PROTOCOL_CATALOG_MAX)))                             \
                                                                                                   \
    /* Friends, presence and blocks */                                                             \
    OPERATION(friends_list, "friends.list", friends,                                               \
        FOR_ACCOUNTS, READ_ONLY, TOPIC_FRIENDS, NO_ARGS)                                           \
    OPERATION(friends_add, "friends.add", friend_requests,                                         \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(gamertag, GAMERTAG))                                 \
    OPERATION(friends_accept, "friends.accept", friend_requests,                                   \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(gamertag, GAMERTAG))                                 \
    OPERATION(friends_remove, "friends.remove", friend_requests,                                   \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(gamertag, GAMERTAG))                                 \
    OPERATION(presence_set, "presence.set", presence,                                              \
        FOR_ACCOUNTS, WRITES, NO_TOPIC,                                                            \
        ARG(mode, INT(0, 255)), ARG(text, PRIVATE_TEXT(0, PROTOCOL_PRESENCE_SIZE_MAX)))            \
    OPERATION(presence_status, "presence.status", presence_status,                                 \
        FOR_ACCOUNTS, WRITES, NO_TOPIC, ARG(status, WORD_OF(status_words)))                        \
    OPERATION(privacy_list, "privacy.list", privacy,                                               \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, NO_ARGS)                                        \
    OPERATION(privacy_block, "privacy.block", privacy,                                             \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(gamertag, GAMERTAG))                         \
    OPERATION(privacy_unblock, "privacy.unblock", privacy,                                         \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(gamertag, GAMERTAG))                         \
                                                                                                   \
    /* Messages and parties */                                                                     \
    OPERATION(messages_list, "messages.list", messages,                                            \
        FOR_ACCOUNTS, READ_ONLY, TOPIC_MESSAGES,                                                   \
        ARG(start, INT(0, PROTOCOL_INBOX_MAX)), ARG(limit, INT(1, PROTOCOL_PAGE_ROWS_MAX)))        \
    OPERATION(messages_send, "messages.send", messages,                                            \
        FOR_ACCOUNTS, RECORDED | REVISED, NO_TOPIC,                                                \
        ARG(gamertags, LIST(ITEM_GAMERTAG, 1, PROTOCOL_RECIPIENTS_MAX)),                           \
        ARG(text, PRIVATE_TEXT(0, PROTOCOL_MESSAGE_TEXT_SIZE_MAX)))                                \
    OPERATION(messages_read, "messages.read", messages,                                            \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(message, ID))                                        \
    OPERATION(messages_delete, "messages.delete", messages,                                        \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(message, ID))                                        \
    OPERATION(parties_get, "parties.get", parties,                                                 \
        FOR_ACCOUNTS, READ_ONLY | EXACT, TOPIC_PARTY, NO_ARGS)                                     \
    OPERATION(parties_invite, "parties.invite", parties,                                           \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(gamertag, GAMERTAG))                         \
    OPERATION(parties_accept, "parties.accept", parties,                                           \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(party, ID))                                  \
    OPERATION(parties_decline, "parties.decline", parties,                                         \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(party, ID))                                  \
    OPERATION(parties_leave, "parties.leave", parties,                                             \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, NO_ARGS)                                         \
                                                                                                   \
    /* Achievements and leaderboards */                                                            \
    OPERATION(achievements_list, "achievements.list", achievements,                                \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, NO_ARGS)                                                \
    OPERATION(achievements_award, "achievements.award", achievements,                              \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(key, IDENTIFIER))                                    \
    OPERATION(assets_read, "assets.read", assets,                                                  \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(hash, HASH), ARG(offset, INT(0, INT64_MAX)), ARG(length, INT(0, INT64_MAX)))           \
    OPERATION(leaderboards_list, "leaderboards.list", leaderboard_list,                            \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, NO_ARGS)                                                \
    OPERATION(leaderboards_definition, "leaderboards.definition", leaderboard_reads,               \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(key, TEXT(0, PROTOCOL_IDENTIFIER_SIZE_MAX)), ARG(mode, INT32))                         \
    OPERATION(leaderboards_read, "leaderboards.read", leaderboard_reads,                           \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(key, IDENTIFIER), ARG(mode, INT32), ARG(start, INT(0, INT32_MAX)),                     \
        ARG(size, INT(1, PROTOCOL_BOARD_PAGE_ROWS_MAX)), ARG(pivot, GAMERTAG, OPTIONAL),           \
        ARG(gamers, LIST(ITEM_GAMERTAG, 0, PROTOCOL_BOARD_PAGE_ROWS_MAX), OPTIONAL, LIMITED))      \
    OPERATION(leaderboards_game_begin, "leaderboards.game.begin", local_leaderboard_commit,        \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC,                                                          \
        ARG(kind, ANY_WORD("local"), REQUIRES(local_game)), ARG(participants, PARTICIPANTS))       \
    OPERATION(leaderboards_game_commit, "leaderboards.game.commit", local_leaderboard_commit,      \
        FOR_ACCOUNTS, RECORDED | REVISED, NO_TOPIC,                                                \
        ARG(entries, LIST(ITEM_ENTRY, 0, PROTOCOL_ENTRIES_MAX), LIMITED), ARG(gameplay, ANY_ID),   \
        ARG(arbitration, ARBITRATION, OPTIONAL, CHECKED_BY_HANDLER))                               \
    OPERATION(leaderboards_game_abort, "leaderboards.game.abort", leaderboard_epoch_abort,         \
        FOR_ACCOUNTS, RECORDED, NO_TOPIC, ARG(gameplay, ID))                                       \
                                                                                                   \
    /* An account's progress as facts, which only playlogd has */                                  \
    OPERATION(playlog_sync, "playlog.sync", playlog_sync,                                          \
        FOR_ACCOUNTS, WRITES, NO_TOPIC,                                                            \
        ARG(after, IDENTITY, OPTIONAL), ARG(clockTicks, TICKS), ARG(lastTicks, TICKS, OPTIONAL),   \
        ARG(lastOffset, INT(-PLAYLOG_TICKS_MAX, PLAYLOG_TICKS_MAX), OPTIONAL),                     \
        ARG(lost, IDENTITY, OPTIONAL), ARG(lostTicks, TICKS, OPTIONAL),                            \
        ARG(lostSeal, INT(1, INT64_MAX), OPTIONAL),                                                \
        ARG(revision, INT(0, INT64_MAX), OPTIONAL), ARG(runs, FACT_RUNS))                          \
    OPERATION(playlog_progress, "playlog.progress", playlog_sync,                                  \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, ARG(start, INT(0, INT32_MAX)))                          \
                                                                                                   \
    /* playlogd's own reads. docs/protocol.md describes them. */                                   \
    OPERATION(playlog_achievements, "playlog.achievements", playlog_reads,                         \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(start, INT(0, INT32_MAX)), ARG(brief, BOOL, OPTIONAL),                                 \
        ARG(language, TEXT(0, PROTOCOL_IDENTIFIER_SIZE_MAX), OPTIONAL))                            \
    OPERATION(playlog_boards, "playlog.boards", playlog_reads,                                     \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC, ARG(start, INT(0, INT32_MAX)))                          \
    OPERATION(playlog_board, "playlog.board", playlog_reads,                                       \
        FOR_ACCOUNTS, READ_ONLY, NO_TOPIC,                                                         \
        ARG(key, TEXT(1, PLAYLOG_KEY_MAX)), ARG(mode, INT32), ARG(start, INT(0, INT32_MAX)),       \
        ARG(size, INT(1, PROTOCOL_BOARD_PAGE_ROWS_MAX)), ARG(pivot, GAMERTAG, OPTIONAL),           \
        ARG(gamers, LIST(ITEM_GAMERTAG, 0, PROTOCOL_BOARD_PAGE_ROWS_MAX), OPTIONAL, LIMITED),      \
        ARG(friends, BOOL, OPTIONAL), ARG(seasonsAgo, INT(0, UINT32_MAX), OPTIONAL),               \
        ARG(seasonOfTicks, INT(0, PLAYLOG_TICKS_MAX), OPTIONAL))                                   \
                                                                                                   \
    /* Bundles that games upload, which only playlogd takes */                                     \
    OPERATION(playlog_upload, "playlog.upload", playlog_uploads,                                   \
        FOR_ACCOUNTS, WRITES | EXACT, NO_TOPIC,                                                    \
        ARG(upload, ID), ARG(kind, WORD_OF(upload_kind_words)), ARG(size, INT(1, INT64_MAX)),      \
        ARG(subject, TEXT(0, PROTOCOL_SUBJECT_SIZE_MAX)),                                          \
        ARG(label, PRIVATE_TEXT(0, PROTOCOL_LABEL_SIZE_MAX)),                                      \
        ARG(gamertags, LIST(ITEM_GAMERTAG, 0, PROTOCOL_LIST_ITEMS_MAX)))                           \
    OPERATION(playlog_upload_piece, "playlog.uploadPiece", playlog_uploads,                        \
        FOR_ACCOUNTS, WRITES | EXACT, NO_TOPIC,                                                    \
        ARG(upload, ID), ARG(piece, INT(0, INT32_MAX)), ARG(data, BASE64(PROTOCOL_PIECE_SIZE)))    \
    OPERATION(playlog_download, "playlog.download", playlog_uploads,                               \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(upload, ID), ARG(piece, INT(0, INT32_MAX))) \
                                                                                                   \
    /* Matches, which the wire calls sessions */                                                   \
    OPERATION(sessions_find, "sessions.find", session_directory,                                   \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC,                                                 \
        ARG(kind, WORD("player", "ranked")), ARG(localCount, INT(1, PROTOCOL_PARTICIPANTS_MAX)),   \
        ARG(properties, PROPERTIES), ARG(start, INT(0, PROTOCOL_SEARCH_START_MAX)),                \
        ARG(limit, INT(1, PROTOCOL_PAGE_ROWS_MAX)))                                                \
    OPERATION(sessions_create, "sessions.create", session_directory,                               \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(kind, WORD("player", "ranked")), PROTOCOL_MATCH_SETTINGS,                              \
        ARG(participants, PARTICIPANTS))                                                           \
    OPERATION(sessions_join, "sessions.join", session_directory,                                   \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(session, ID, REQUIRES(match)), ARG(participants, PARTICIPANTS))                        \
    OPERATION(sessions_join_invited, "sessions.joinInvited", session_invitations,                  \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(session, ID, REQUIRES(match)), ARG(invite, ID), ARG(participants, PARTICIPANTS))       \
    OPERATION(sessions_add_members, "sessions.addMembers", session_add_members,                    \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(session, ID, REQUIRES(machine_owner)), ARG(participants, PARTICIPANTS))                \
    OPERATION(sessions_get, "sessions.get", session_directory,                                     \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(session, ID, REQUIRES(member)))             \
    OPERATION(sessions_touch, "sessions.touch", session_directory,                                 \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(session, ID, REQUIRES(machine_owner)))      \
    OPERATION(sessions_update, "sessions.update", session_directory,                               \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(session, ID, REQUIRES(host)), ARG(revision, INT(1, INT32_MAX - 1)),                    \
        PROTOCOL_MATCH_SETTINGS, ARG(state, ANY_WORD("lobby", "playing")))                         \
    OPERATION(sessions_remove, "sessions.remove", session_removal,                                 \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC,                                                  \
        ARG(session, ID, REQUIRES(host)), ARG(machine, ID))                                        \
    OPERATION(sessions_leave, "sessions.leave", session_directory,                                 \
        FOR_ACCOUNTS, RECORDED | REVISED | EXACT, NO_TOPIC,                                        \
        ARG(session, ID, REQUIRES(machine_owner)))                                                 \
    OPERATION(sessions_relay_ticket, "sessions.relayTicket", relay,                                \
        FOR_ACCOUNTS, RECORDED | EXACT | GIVES_SECRET | REVISED, NO_TOPIC,                         \
        ARG(session, ID), ARG(participants, PARTICIPANTS))                                         \
                                                                                                   \
    /* Invitations to matches */                                                                   \
    OPERATION(invites_list, "invites.list", session_invitations,                                   \
        FOR_ACCOUNTS, READ_ONLY | EXACT, TOPIC_INVITATIONS,                                        \
        ARG(start, INT(0, PROTOCOL_INVITATIONS_MAX)), ARG(limit, INT(1, PROTOCOL_PAGE_ROWS_MAX)))  \
    OPERATION(invites_send, "invites.send", session_invitations,                                   \
        FOR_ACCOUNTS, RECORDED | EXACT | REVISED, NO_TOPIC,                                        \
        ARG(session, ID), ARG(gamertag, GAMERTAG))                                                 \
    OPERATION(invites_join_friend, "invites.joinFriend", join_friend,                              \
        FOR_ACCOUNTS, RECORDED | EXACT | REVISED, NO_TOPIC, ARG(gamertag, GAMERTAG))               \
    OPERATION(invites_get, "invites.get", session_invitations,                                     \
        FOR_ACCOUNTS, READ_ONLY | EXACT, NO_TOPIC, ARG(invite, ID, REQUIRES(recipient)))           \
    OPERATION(invites_accept, "invites.accept", session_invitations,                               \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(invite, ID, REQUIRES(recipient)))            \
    OPERATION(invites_dismiss, "invites.dismiss", session_invitations,                             \
        FOR_ACCOUNTS, RECORDED | EXACT, NO_TOPIC, ARG(invite, ID, REQUIRES(recipient)))

#define PROTOCOL_PRESENT_PASSWORD                                                                  \
    ARG(password, PRIVATE_TEXT(0, PROTOCOL_PASSWORD_SIZE_MAX), OPTIONAL, REQUIRES(owner))

#define PROTOCOL_MATCH_SETTINGS                                                                    \
    ARG(maxGamers, INT(2, PROTOCOL_MATCH_GAMERS_MAX)),                                             \
    ARG(privateSlots, INT(0, PROTOCOL_MATCH_GAMERS_MAX)), ARG(properties, PROPERTIES),             \
    ARG(allowJoinInProgress, BOOL), ARG(allowHostMigration, BOOL, OPTIONAL)

/* Every name that an ARG above uses is here once. */
#define PROTOCOL_ARGUMENT_NAMES(NAME)                                                              \
    NAME(allowHostMigration) NAME(allowJoinInProgress) NAME(arbitration) NAME(brief)               \
    NAME(catalogs) NAME(catalogUpdates) NAME(entries) NAME(formats) NAME(friends)                  \
    NAME(gameDefaults) NAME(gameplay) NAME(gamers) NAME(gamertag) NAME(gamertags) NAME(gamerZone)  \
    NAME(hash) NAME(invite) NAME(key) NAME(kind) NAME(length) NAME(limit) NAME(localCount)         \
    NAME(machine) NAME(manifest) NAME(maxCatalogBytes) NAME(maxGamers) NAME(message) NAME(mode)    \
    NAME(description) NAME(flat) NAME(flatAvatar) NAME(stamp)                                      \
    NAME(offset) NAME(participants) NAME(party) NAME(password) NAME(pivot) NAME(privateSlots)      \
    NAME(properties) NAME(rating) NAME(reader) NAME(refreshToken) NAME(revision)                   \
    NAME(seasonOfTicks) NAME(seasonsAgo) NAME(session) NAME(size) NAME(start) NAME(state)          \
    NAME(status) NAME(text) NAME(userIds) NAME(username) NAME(version) NAME(voice)                 \
    NAME(tellBan)                                                                                  \
    NAME(code) NAME(idToken) NAME(machineKey) NAME(newPassword) NAME(signIn)                       \
    NAME(data) NAME(label) NAME(piece) NAME(subject) NAME(upload)                                  \
    NAME(after) NAME(attempt) NAME(clockTicks) NAME(lastOffset) NAME(lastTicks)                    \
    NAME(displayName) NAME(language) NAME(lost) NAME(lostSeal) NAME(lostTicks) NAME(runs)
/* clang-format on */

#define DECLARE_CAPABILITY(id, name) CAPABILITY_##id,
enum capability {
    CAPABILITY_none,
    PROTOCOL_CAPABILITIES(DECLARE_CAPABILITY) CAPABILITY_COUNT
};

extern const struct vocabulary capability_words;

/* A server's hint names the topics that have changed, in the order of these bits. */
enum topic {
    NO_TOPIC = 0,
    TOPIC_FRIENDS = 1 << 0,
    TOPIC_INVITATIONS = 1 << 1,
    TOPIC_MESSAGES = 1 << 2,
    TOPIC_PARTY = 1 << 3,
};

/* These are the names of the topics on the wire, by the number of their bit. */
extern const struct vocabulary topic_words;

/* Returns whether a player may choose this gamertag: an identifier with no sign at its start. */
bool is_new_gamertag(struct span text);

/* Returns how many pieces an upload of this size has. */
static inline uint32_t upload_piece_count(uint32_t size)
{
    return size / PROTOCOL_PIECE_SIZE + (size % PROTOCOL_PIECE_SIZE != 0);
}

/* Returns the size of one of those pieces. */
static inline uint32_t upload_piece_size(uint32_t size, uint32_t piece)
{
    uint32_t left = size - piece * PROTOCOL_PIECE_SIZE;
    return left < PROTOCOL_PIECE_SIZE ? left : PROTOCOL_PIECE_SIZE;
}

enum access {
    FOR_ANYONE,
    FOR_SIGNING_IN, /* The request names a title, and the server throttles it by address. */
    FOR_ACCOUNTS,   /* The request carries an access token. */
    FOR_OPERATORS,  /* The operation is not on the wire. */
};

enum operation_flag {
    READ_ONLY = 0,         /* The operation stores nothing. */
    RECORDED = 1 << 0,     /* The server keeps the outcome, and repeats it for a retry. */
    WRITES = 1 << 1,       /* The operation may change something, but its outcome is not kept. */
    EXACT = 1 << 2,        /* The server refuses an argument that is not listed. */
    GIVES_SECRET = 1 << 3, /* The result holds a secret, so the server never keeps it. */
    REVISED =
        1 << 4, /* Release one decided it otherwise, so a replay takes its facts as recorded. */
    COPIED = 1 << 5,    /* Its facts come from another store, so a replay always does that. */
    THROTTLED = 1 << 8, /* An account may make only a few such requests in an hour. */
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

/* Returns the operation with this name, or OP_COUNT. */
enum operation_id protocol_operation_named(struct span name);

/*
 * Every call that a session can make to a server. Events record a call by its place in this list,
 * so a new one goes at the end.
 *
 *   CALL(NAME, word, decoder, result, members of struct service_call_info)
 *
 * decode_<decoder> in engine/online/responses/decode.c turns the response into rows, and the case
 * RESULT_<result> in engine/client/online/calls.c makes of those rows what the game gets.
 */
/* clang-format off */
#define SERVICE_CALLS(CALL)                                                                        \
    CALL(GET_FRIENDS, "getFriends", friend, people, OP_friends_list, .items = "friends",           \
         POLLED(30, 15), .notice_key = "friends")                                                  \
    CALL(IS_FRIEND, "isFriend", nothing, none, OP_friends_list)                                    \
    CALL(FIND_GAMER, "findGamer", profile, profile, OP_gamer_lookup)                               \
    CALL(GET_PARTNER_TOKEN, "getPartnerToken", nothing, none, OP_hello)                            \
    CALL(SIGN_IN, "signIn", nothing, none, OP_auth_login)                                          \
    CALL(GET_PRIVILEGES, "getPrivileges", privileges, none, OP_auth_ping,                          \
         .notice_key = "privileges")                                                               \
    CALL(GET_PROFILE, "getProfile", profile, profile, OP_profile_get, POLLED(3600, 3600))          \
    CALL(GET_PICTURE, "getPicture", nothing, picture, OP_assets_read)                              \
    CALL(GET_ACHIEVEMENTS, "getAchievements", achievement, achievements, OP_achievements_list,     \
         .items = "achievements", POLLED(900, 900), PREFERS(playlog_achievements))                 \
    CALL(LIST_BOARDS, "listBoards", board, none, OP_leaderboards_list, .items = "boards",          \
         PREFERS(playlog_boards))                                                                  \
    CALL(READ_BOARD, "readBoard", page, page, OP_leaderboards_read, PREFERS(playlog_board))        \
    CALL(GET_BLOCKED, "getBlocked", bare_gamertag, people, OP_privacy_list, .items = "blocked",    \
         POLLED(3600, 3600), .notice_key = "blocked")                                              \
    CALL(GET_MESSAGES, "getMessages", message, messages, OP_messages_list, .items = "messages",    \
         POLLED(300, 15), .notice_key = "messages", .is_paged = true)                              \
    CALL(GET_INVITATIONS, "getInvitations", invitation, none, OP_invites_list,                     \
         .items = "invites", POLLED(120, 10), .notice_key = "invitations", .is_paged = true)       \
    CALL(GET_PARTY, "getParty", party, people, OP_parties_get,                                     \
         POLLED(60, 15), .notice_key = "party")                                                    \
    CALL(ADD_FRIEND, "addFriend", nothing, none, OP_friends_add, REREADS(GET_FRIENDS))             \
    CALL(REMOVE_FRIEND, "removeFriend", nothing, none, OP_friends_remove, REREADS(GET_FRIENDS))    \
    CALL(BLOCK, "block", nothing, none, OP_privacy_block, REREADS(GET_BLOCKED),                    \
         EXPEDITES(GET_FRIENDS))                                                                   \
    CALL(UNBLOCK, "unblock", nothing, none, OP_privacy_unblock, REREADS(GET_BLOCKED))              \
    CALL(REVIEW, "review", nothing, none, OP_reviews_submit)                                       \
    CALL(SEND_MESSAGE, "sendMessage", nothing, none, OP_messages_send)                             \
    CALL(READ_MESSAGE, "readMessage", nothing, none, OP_messages_read, REREADS(GET_MESSAGES))      \
    CALL(DELETE_MESSAGE, "deleteMessage", nothing, none, OP_messages_delete,                       \
         REREADS(GET_MESSAGES))                                                                    \
    CALL(INVITE_TO_PARTY, "inviteToParty", nothing, none, OP_parties_invite, REREADS(GET_PARTY))   \
    CALL(JOIN_PARTY, "joinParty", nothing, none, OP_parties_accept, REREADS(GET_PARTY))            \
    CALL(DECLINE_PARTY, "declineParty", nothing, none, OP_parties_decline, REREADS(GET_PARTY))     \
    CALL(LEAVE_PARTY, "leaveParty", nothing, none, OP_parties_leave, REREADS(GET_PARTY))           \
    CALL(SET_STATUS, "setStatus", nothing, none, OP_presence_status)                               \
    CALL(SET_ZONE, "setZone", nothing, none, OP_profile_set_gamer_zone, REREADS(GET_PROFILE))      \
    CALL(SEND_INVITATION, "sendInvitation", nothing, none, OP_invites_send,                        \
         EXPEDITES(GET_FRIENDS))                                                                   \
    CALL(ACCEPT_INVITATION, "acceptInvitation", invitation, none, OP_invites_accept,               \
         EXPEDITES(GET_INVITATIONS), .is_for_match = true)                                         \
    CALL(DISMISS_INVITATION, "dismissInvitation", nothing, none, OP_invites_dismiss,               \
         REREADS(GET_INVITATIONS))                                                                 \
    CALL(BROWSE_BOARD, "browseBoard", page, none, OP_leaderboards_read, PREFERS(playlog_board))    \
    CALL(READ_CARD, "readCard", profile, none, OP_profile_get)                                     \
    CALL(CREATE_MATCH, "createMatch", match, none, OP_sessions_create, .is_for_match = true)       \
    CALL(FIND_MATCHES, "findMatches", listings, listings, OP_sessions_find,                        \
         .is_for_match = true)                                                                     \
    CALL(JOIN_MATCH, "joinMatch", match, none, OP_sessions_join, .is_for_match = true)             \
    CALL(JOIN_INVITED, "joinInvited", match, none, OP_sessions_join_invited, .is_for_match = true) \
    CALL(JOIN_FRIEND, "joinFriend", invitation, none, OP_invites_join_friend, .is_for_match = true)\
    CALL(GET_MATCH, "getMatch", match, none, OP_sessions_get, .is_for_match = true)                \
    CALL(SET_DISPLAY_NAME, "setDisplayName", nothing, none, OP_playlog_set_display_name,           \
         REREADS(GET_PROFILE))                                                                     \
    CALL(REPORT_PLAYER, "reportPlayer", nothing, none, OP_playlog_report_player)                   \
    CALL(FIND_AVATAR, "findAvatar", nothing, avatar, OP_avatars_get)                               \
    CALL(GET_GHOST, "getGhost", nothing, ghost, OP_playlog_download)                               \
    CALL(SIGN_UP, "signUp", nothing, none, OP_playlog_sign_up)                                     \
    CALL(CHECK_SIGN_UP, "checkSignUp", nothing, none, OP_playlog_check_sign_up)                    \
    CALL(SIGN_IN_WITH_CODE, "signInWithCode", nothing, none, OP_playlog_redeem_code)               \
    CALL(SIGN_IN_WITH_TOKEN, "signInWithToken", nothing, none, OP_playlog_redeem_token)            \
    CALL(GET_ACCOUNT, "getAccount", account, account, OP_playlog_account)                          \
    CALL(END_SIGN_IN, "endSignIn", nothing, none, OP_playlog_end_sign_in, REREADS(GET_ACCOUNT))    \
    CALL(SET_GAMERTAG, "setGamertag", nothing, none, OP_playlog_set_gamertag,                      \
         REREADS(GET_PROFILE), .notice_key = "gamertag")                                           \
    CALL(SET_LOGIN, "setLogin", nothing, none, OP_playlog_set_login, REREADS(GET_ACCOUNT))         \
    CALL(LINK_TOKEN, "linkToken", nothing, none, OP_playlog_link_token)                            \
    CALL(MAKE_LINK_CODE, "makeLinkCode", nothing, codes, OP_playlog_make_link_code)                \
    CALL(MAKE_RECOVERY_CODES, "makeRecoveryCodes", nothing, codes, OP_playlog_make_recovery_codes) \
    CALL(EXPORT_ACCOUNT, "exportAccount", nothing, export, OP_playlog_export)                      \
    CALL(DELETE_ACCOUNT, "deleteAccount", nothing, none, OP_playlog_delete_account)
/* clang-format on */

#define DECLARE_CALL(name, ...) CALL_##name,
enum service_call {
    SERVICE_CALLS(DECLARE_CALL) CALL_COUNT
};

struct service_call_info {
    enum operation_id operation;
    bool is_paged;     /* The rows take several requests, each with `start` and `limit`. */
    bool is_for_match; /* The match's fold sees the answer. */
    const char
        *items; /* If it is set, the decoder runs on each item of the array with this name. */

    /* POLLED(with hints, without) makes it a list that is read again after so many seconds. */
    int32_t poll_seconds_with_hints;
    int32_t poll_seconds;
    const char
        *notice_key; /* If it is set, new rows cause a PLAYLOG_NOTICE_SOCIAL with this key. */

    /* A call may change lists. It completes after REREADS(list), but before EXPEDITES(list). */
    const enum service_call *rereads;
    const enum service_call *expedites;

    /* PREFERS(operation) names one of playlogd's own, for a server that has it. It is paged. */
    const enum operation_id *preferred;
};

extern const struct service_call_info service_calls[CALL_COUNT];
extern const struct vocabulary service_call_words;

/* Returns whether the call is made with no gamer, and so is recorded as an `account_sign_in`. */
static inline bool is_sign_in_call(enum service_call kind)
{
    return protocol_operations[service_calls[kind].operation].access == FOR_SIGNING_IN;
}

#endif
