/*
 * The events of a server's store. events/schema/events.h says how they are declared.
 *
 * All that changes there is a `request`, then its facts, then its `reply`, within one commit. The
 * awards, ratings and catalogs among those facts are the library's own events, and belong to the
 * request's title. Most others are rows: the new state of one thing, or with `gone` its end.
 *
 * Ids are 32 hex digits, as on the wire. Times are Unix seconds. A title goes by its number. No
 * name, password, token or private text is in any of these: those are notes, beside the log.
 */
#ifndef EVENTS_SCHEMA_SERVICE_H
#define EVENTS_SCHEMA_SERVICE_H

/* clang-format off */
#define SERVICE_EVENTS(EVENT, FIELD)                                                               \
    /* `family` numbers the caller's sign-in. The outcome is kept only if there is an `id`. */     \
    EVENT(60, request, SERVER, INPUT, STORED,                                                      \
          FIELD(key, operation) FIELD(u32, title) FIELD(gamer, gamer) FIELD(u64, family)           \
          FIELD(text, id) FIELD(parts, arguments))                                                 \
    /* This is a checked argument. A list's `number` counts the nameless parts that follow it. */  \
    EVENT(61, argument, SERVER, PART, STORED,                                                      \
          FIELD(key, name) FIELD(wire_code, fault) FIELD(i64, number) FIELD(text, text))           \
    EVENT(62, entry, SERVER, PART, STORED,                                                         \
          FIELD(wire_code, fault) FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode)           \
          FIELD(i64, rating) FIELD(columns, columns))                                              \
    /* `sensed` holds the recorded inputs: random ids, limits, who is online and the like. */      \
    EVENT(63, reply, SERVER, DERIVED, STORED,                                                      \
          FIELD(key, operation) FIELD(u32, title) FIELD(gamer, gamer) FIELD(text, id)              \
          FIELD(wire_code, code) FIELD(text, result) FIELD(bytes, sensed))                         \
    /* Only release one corrected a board so, by putting a gamer's row there or taking it off. */  \
    EVENT(64, placing, SERVER, DERIVED, STORED,                                                    \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(key, board)                \
          FIELD(i32, mode) FIELD(u32, season) FIELD(i64, rating) FIELD(columns, columns))          \
    EVENT(65, awards_reset, SERVER, DERIVED, STORED, FIELD(u32, title))                            \
                                                                                                   \
    /* A note's number is the position of its event, and its hash is salted. */                    \
    EVENT(70, note, SERVER, DERIVED, STORED, FIELD(flag, gone) FIELD(u64, number) FIELD(text, hash))\
    EVENT(71, title, SERVER, DERIVED, STORED,                                                      \
          FIELD(u32, number) FIELD(text, id) FIELD(text, name) FIELD(text, minimum_version))       \
    /* The title's catalog comes from its files, so CNA's limits do not hold for it. */            \
    EVENT(163, provisioning, SERVER, DERIVED, STORED, FIELD(u32, title))                           \
    /* The gamer has signed in to the title, last with this version of it, if the game said. */    \
    EVENT(164, title_player, SERVER, DERIVED, STORED,                                              \
          FIELD(u32, title) FIELD(gamer, gamer) FIELD(key, version))                               \
    /* An asset's bytes are in the notes from `first_note` on. */                                  \
    EVENT(72, asset, SERVER, DERIVED, STORED,                                                      \
          FIELD(u32, title) FIELD(text, hash) FIELD(flag, is_model) FIELD(u32, size)               \
          FIELD(u64, first_note))                                                                  \
    /* `columns` gives names and types. With `any_columns` a row may have other columns too. */    \
    EVENT(73, board, SERVER, DERIVED, STORED,                                                      \
          FIELD(u32, title) FIELD(key, key) FIELD(i32, mode) FIELD(direction, direction)           \
          FIELD(keep, keep) FIELD(season, season) FIELD(i64, minimum) FIELD(i64, maximum)          \
          FIELD(flag, arbitrated) FIELD(flag, any_columns) FIELD(columns, columns)                 \
          FIELD(text, label) FIELD(format, format) FIELD(u32, decimals))                           \
                                                                                                   \
    /* `privileges` has two bits for each privilege, and 0 allows everything. */                   \
    EVENT(75, account, SERVER, DERIVED, STORED,                                                    \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(text, id) FIELD(u64, username_note)          \
          FIELD(u64, verifier_note) FIELD(u32, privileges) FIELD(u32, zone) FIELD(u32, status)     \
          FIELD(text, defaults) FIELD(text, picture) FIELD(flag, is_banned)                        \
          FIELD(flag, is_off_boards))                                                              \
    /* The fold adds this row when an account is taken off the boards at this position. */         \
    EVENT(210, board_ban, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u64, since))                                 \
    EVENT(253, account_name, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u64, note))                                  \
    /* A family is the tokens of one sign-in. Only their hashes are stored. */                     \
    EVENT(76, family, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(u64, number) FIELD(gamer, gamer) FIELD(u32, title)               \
          FIELD(i64, ends) FIELD(u32, rotations) FIELD(text, access) FIELD(i64, issued)            \
          FIELD(i64, expires))                                                                     \
    EVENT(77, refresh_token, SERVER, DERIVED, STORED,                                              \
          FIELD(text, hash) FIELD(u64, family) FIELD(u32, rotation))                               \
    /* The family last spent this token with this secret, so the two may come again. */            \
    EVENT(195, refresh_attempt, SERVER, DERIVED, STORED,                                           \
          FIELD(u64, family) FIELD(text, token) FIELD(text, secret) FIELD(u32, rotation))          \
    /* This says why a family has gone. It names no gamer, so that it may outlast an erasure. */   \
    EVENT(154, family_end, SERVER, DERIVED, STORED,                                                \
          FIELD(u64, family) FIELD(sign_out_reason, reason))                                       \
                                                                                                   \
    /* These rows relate accounts to each other. */                                                \
    EVENT(80, friend_edge, SERVER, DERIVED, STORED, FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u32, other))\
    EVENT(81, block, SERVER, DERIVED, STORED, FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u32, other))\
    EVENT(82, review, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u32, other) FIELD(flag, avoids))             \
    EVENT(83, rich_presence, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(u32, title) FIELD(u32, mode)                 \
          FIELD(u64, note))                                                                        \
    EVENT(84, message, SERVER, DERIVED, STORED,                                                    \
          FIELD(flag, gone) FIELD(text, id) FIELD(gamer, gamer) FIELD(u32, sender)                 \
          FIELD(u64, note) FIELD(i64, created) FIELD(flag, is_read))                               \
    EVENT(85, party_member, SERVER, DERIVED, STORED,                                               \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(text, party) FIELD(i64, joined)              \
          FIELD(flag, leads))                                                                      \
    EVENT(86, party_invitation, SERVER, DERIVED, STORED,                                           \
          FIELD(flag, gone) FIELD(text, party) FIELD(gamer, gamer) FIELD(u32, sender)              \
          FIELD(i64, created))                                                                     \
                                                                                                   \
    /* A bundle that a game uploads. Its other rows know it by the number of its label's note.     \
     * One that `is_kept` does not expire, and all players may download one that `is_shared`. */   \
    EVENT(330, upload, SERVER, DERIVED, STORED,                                                    \
          FIELD(flag, gone) FIELD(text, id) FIELD(u32, title) FIELD(gamer, gamer)                  \
          FIELD(upload_kind, kind) FIELD(u32, size) FIELD(text, subject) FIELD(u64, label_note)    \
          FIELD(i64, created) FIELD(flag, is_kept) FIELD(flag, is_shared))                         \
    EVENT(331, upload_piece, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(u64, upload) FIELD(u32, number) FIELD(u64, note))                \
    /* The bundle has this gamer's name, so their erasure deletes it. */                           \
    EVENT(332, upload_mention, SERVER, DERIVED, STORED,                                            \
          FIELD(flag, gone) FIELD(u64, upload) FIELD(gamer, gamer))                                \
                                                                                                   \
    /* Someone who may sign in to the console. */                                                  \
    EVENT(490, console_operator, SERVER, DERIVED, STORED,                                          \
          FIELD(flag, gone) FIELD(text, name) FIELD(u64, verifier_note) FIELD(flag, is_read_only)) \
    /* An operator has found nothing wrong in the audit's finding of this kind there. */           \
    EVENT(491, finding_dismissal, SERVER, DERIVED, STORED, FIELD(u64, found_at) FIELD(key, kind))  \
                                                                                                   \
    /* The wire calls a match a session. */                                                        \
    EVENT(90, match, SERVER, DERIVED, STORED,                                                      \
          FIELD(flag, gone) FIELD(text, id) FIELD(u32, title) FIELD(u32, revision)                 \
          FIELD(i64, created) FIELD(gamer, gamer) FIELD(text, host_machine)                        \
          FIELD(flag, is_ranked) FIELD(flag, is_playing) FIELD(u32, max_gamers)                    \
          FIELD(u32, private_slots) FIELD(bytes, properties) FIELD(flag, joins_in_progress)        \
          FIELD(flag, migrates))                                                                   \
    EVENT(91, member, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(text, match)               \
          FIELD(text, machine) FIELD(flag, owns_machine) FIELD(flag, is_private)                   \
          FIELD(u32, ordinal))                                                                     \
    EVENT(92, ejection, SERVER, DERIVED, STORED, FIELD(flag, gone) FIELD(text, match) FIELD(gamer, gamer))\
    EVENT(93, invitation, SERVER, DERIVED, STORED,                                                 \
          FIELD(flag, gone) FIELD(text, id) FIELD(u32, title) FIELD(text, match)                   \
          FIELD(gamer, gamer) FIELD(u32, sender) FIELD(u32, status) FIELD(i64, created)            \
          FIELD(i64, accepted) FIELD(flag, was_asked_for) FIELD(text, used_by))                    \
    EVENT(94, invitation_quota, SERVER, DERIVED, STORED,                                           \
          FIELD(u32, title) FIELD(gamer, gamer) FIELD(i64, opened) FIELD(u32, count))              \
    /* `families` are the participants' token families, as varints. */                             \
    EVENT(95, relay_ticket, SERVER, DERIVED, STORED,                                               \
          FIELD(flag, gone) FIELD(text, hash) FIELD(u32, title) FIELD(text, match)                 \
          FIELD(text, machine) FIELD(i64, issued) FIELD(bytes, families))                          \
                                                                                                   \
    /* An epoch is one game, whose ratings are committed together. `members` are gamers, as        \
     * varints, and `digest` is that of the committed entries. */                                  \
    EVENT(100, epoch, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(text, id) FIELD(u32, title) FIELD(gamer, gamer)                  \
          FIELD(bytes, members) FIELD(i64, created) FIELD(flag, is_committed)                      \
          FIELD(text, digest))                                                                     \
    /* Release one kept the request ID of a sign-in's last commit to a board that sums. */         \
    EVENT(96, tally, SERVER, DERIVED, STORED, FIELD(u64, family) FIELD(u32, title) FIELD(text, id))\
    /* The gamer has added this many modes to the title's boards. */                               \
    EVENT(145, mode_quota, SERVER, DERIVED, STORED,                                                \
          FIELD(u32, title) FIELD(gamer, gamer) FIELD(u32, count))                                 \
    /* `roster` has an argument for each gamer, with the machine as its text. `stirred` is when    \
     * the round last changed. */                                                                  \
    EVENT(101, round, SERVER, DERIVED, STORED,                                                     \
          FIELD(flag, gone) FIELD(text, match) FIELD(u32, revision) FIELD(u32, title)              \
          FIELD(parts, roster) FIELD(i64, opened) FIELD(flag, has_ended) FIELD(i64, stirred)       \
          FIELD(flag, is_resolved))                                                                \
    EVENT(102, round_report, SERVER, DERIVED, STORED,                                              \
          FIELD(flag, gone) FIELD(text, match) FIELD(u32, revision) FIELD(text, machine)           \
          FIELD(parts, entries))                                                                   \
    /* This is a result of a round that was settled on a later day than it was `played`. */        \
    EVENT(155, ranked_rating, SERVER, DERIVED, STORED,                                             \
          FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode) FIELD(i64, rating)                \
          FIELD(columns, columns) FIELD(ticks, played))                                            \
    /* The gamer's row on this board is removed a week after the event. */                         \
    EVENT(103, recent_rating, SERVER, DERIVED, STORED,                                             \
          FIELD(u32, title) FIELD(key, board) FIELD(i32, mode) FIELD(gamer, gamer))                \
    /* Release one kept a board's row here until its gamer's ban ended. */                         \
    EVENT(104, benched_rating, SERVER, DERIVED, STORED,                                            \
          FIELD(flag, gone) FIELD(u32, title) FIELD(gamer, gamer) FIELD(key, board)                \
          FIELD(i32, mode) FIELD(u32, season) FIELD(i64, rating) FIELD(columns, columns))
/* clang-format on */

#endif
