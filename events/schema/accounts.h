/*
 * The events by which players make their accounts and look after them. events/schema/events.h says
 * how they are declared, and events/schema/service.h what a server's rows have in common.
 */
#ifndef EVENTS_SCHEMA_ACCOUNTS_H
#define EVENTS_SCHEMA_ACCOUNTS_H

/* clang-format off */
#define ACCOUNT_EVENTS(EVENT, FIELD)                                                               \
    EVENT(400, sign_up_policy, SERVER, DERIVED, STORED, FIELD(u32, title) FIELD(flag, is_open))    \
    /* The machine that has this key may begin a new token family at any time. `family` is its     \
     * latest, `method` a playlog_sign_in_method, and `code` the hash of the code that it spent. */\
    EVENT(401, machine_key, SERVER, DERIVED, STORED,                                               \
          FIELD(flag, gone) FIELD(text, hash) FIELD(text, id) FIELD(gamer, gamer)                  \
          FIELD(u32, title) FIELD(u64, family) FIELD(u32, method) FIELD(text, code)                \
          FIELD(i64, created))                                                                     \
    /* This says why a machine key has gone. It names no gamer, so it may outlast an erasure. */   \
    EVENT(402, key_end, SERVER, DERIVED, STORED, FIELD(text, hash) FIELD(sign_out_reason, reason)) \
    /* The code holds only while the token family that has made it does. */                        \
    EVENT(403, link_code, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(text, hash) FIELD(u64, family))              \
    EVENT(404, recovery_code, SERVER, DERIVED, STORED,                                             \
          FIELD(flag, gone) FIELD(text, hash) FIELD(gamer, gamer))                                 \
    /* The gamer swaps names with `holder`, a gamer with no account, who keeps the old one. */     \
    EVENT(405, former_gamertag, SERVER, DERIVED, STORED,                                           \
          FIELD(flag, gone) FIELD(u32, holder) FIELD(gamer, gamer) FIELD(flag, by_operator))       \
    /* While the note lasts it leads to the account, as its new username or as a token's subject.  \
     * Rows are numbered from 1. `old_hash` is that of the note of its first username. */          \
    EVENT(406, account_login, SERVER, DERIVED, STORED,                                             \
          FIELD(u32, number) FIELD(gamer, gamer) FIELD(flag, is_subject) FIELD(u64, note)          \
          FIELD(text, old_hash))                                                                   \
    /* This Ed25519 public key, in hex, checks the tokens that the issuer signs for the title. */  \
    EVENT(407, token_key, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(u32, title) FIELD(text, key) FIELD(text, issuer))                \
    /* Only the game that has the attempt's secret may send the token again. */                    \
    EVENT(408, spent_token, SERVER, DERIVED, STORED, FIELD(text, hash) FIELD(text, attempt))       \
    /* The note has a name that no player may take, or if it is barred, a word that none may use. */\
    EVENT(409, name_rule, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(u64, note) FIELD(flag, is_barred))                               \
                                                                                                   \
    /* The seat's account has this stranger's gamertag, and the seat keeps its gamer. Unless it    \
     * `is_new`, the account has just signed in, under the first name that the store has for it. */\
    EVENT(420, gamertag_change, ONLINE, INPUT, SESSION,                                            \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(flag, is_new))                                \
    /* The account's sign-ins follow this row. Its username is not recorded. */                    \
    EVENT(421, account_row, ROW, INPUT, SESSION,                                                   \
          FIELD(flag, has_password) FIELD(flag, asks_for_password) FIELD(flag, has_token)          \
          FIELD(u32, recovery_codes))                                                              \
    EVENT(422, sign_in_row, ROW, INPUT, SESSION,                                                   \
          FIELD(text, id) FIELD(text, title) FIELD(u32, method) FIELD(ticks, last_used)            \
          FIELD(flag, is_current))
/* clang-format on */

#endif
