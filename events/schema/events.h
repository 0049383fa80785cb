/*
 * Every event, declared once. Its struct, codec, JSON and test generator derive from this list.
 * Tags and field order are on disk: a new shape takes a new tag. See docs/format.md.
 *
 *   EVENT(tag, name, family, origin, scope, fields)
 *
 * The tag is any number that is not in use. It has no other meaning.
 *
 * The family says which code decides the event, and folds it into a session:
 *   CORE     engine/session/decide.c and session.c
 *   ONLINE   engine/session/remote.c
 *   ROW      The same. It is one row of a server's answer, and is kept until the next answer.
 *   MATCH    engine/session/match/
 *   VOICE    engine/session/voice.c
 *   GUIDE    guide/screens/
 *   SERVER   It occurs only in a server's store. service/rules/ makes it.
 * The origin says how replay treats it:
 *   CALL     The game asked for it. Replay decides it again. It may be recorded as refused.
 *   INPUT    The world supplied it. Replay feeds it in again.
 *   DERIVED  An earlier event of the session caused it. Replay expects to see it made again.
 *   PART     It is no event of the log: it stands in a `parts` field, or on the data tape.
 * The scope says what it changes:
 *   STORED   It is a fact: projections/ folds it into stored state, once it is durable.
 *   SESSION  It changes only its own session's state, at once.
 *
 * A `turn` counts the calls within one update that may deliver, from 0 for the update itself.
 * A `seat` numbers a sign-in within its session; games know it as a playlog_gamer. A call that
 * takes one has it as its first field.
 */
#ifndef EVENTS_SCHEMA_EVENTS_H
#define EVENTS_SCHEMA_EVENTS_H

#include "events/schema/accounts.h"
#include "events/schema/avatars.h"
#include "events/schema/match.h"
#include "events/schema/moderation.h"
#include "events/schema/online.h"
#include "events/schema/proof.h"
#include "events/schema/service.h"
#include "events/schema/sync.h"
#include "events/schema/voice.h"

/* clang-format off */
#define EVENTS(EVENT, FIELD)                                                                       \
    /* `base` is the position that the session's stored state started from. */                     \
    EVENT(1, session_start, CORE, INPUT, SESSION,                                                  \
          FIELD(u64, base) FIELD(text, library_version) FIELD(text, game_version)                  \
          FIELD(text, language) FIELD(text, region))                                               \
    EVENT(2, session_end, CORE, INPUT, SESSION, FIELD(u64, updates))                               \
    /* The log was folded through this position, and so many callbacks fell due. */                \
    EVENT(3, delivery, CORE, INPUT, SESSION,                                                       \
          FIELD(u64, turn) FIELD(u64, through) FIELD(u32, callbacks) FIELD(u32, checksum))         \
    /* The log was folded through this position, and a refold of it replaced the outdated state. */\
    EVENT(140, change_over, CORE, INPUT, SESSION, FIELD(u64, turn) FIELD(u64, through))            \
    /* The session's events in this range of sequence numbers could not be written. */             \
    EVENT(4, commit_failure, CORE, INPUT, SESSION,                                                 \
          FIELD(u64, first_sequence) FIELD(u64, last_sequence) FIELD(result, cause))               \
    EVENT(5, problem, CORE, INPUT, SESSION, FIELD(result, cause))                                  \
    /* The unwritten stats are due, or the day has changed. */                                     \
    EVENT(6, timer, CORE, INPUT, SESSION, FIELD(u64, turn) FIELD(flag, writes_stats))              \
    /* The game made a call whose arguments could not even be recorded. */                         \
    EVENT(7, bad_call, CORE, CALL, SESSION, FIELD(key, function) FIELD(result, cause))             \
    EVENT(8, mark, CORE, CALL, SESSION, FIELD(key, name))                                          \
    /* These are the game's own bytes, after that sequence number. They are never in the log. */   \
    EVENT(9, game_data, CORE, PART, SESSION, FIELD(u64, after) FIELD(key, name) FIELD(bytes, data))\
    /* It is the game's state, and what the client then had that no event shows. */                \
    EVENT(301, checkpoint, CORE, PART, SESSION,                                                    \
          FIELD(u64, after) FIELD(flag, is_loaded) FIELD(bytes, client) FIELD(bytes, state))       \
    /* The data tape has been given so many records, so a replay can tell if some are gone. */     \
    EVENT(300, data_tape, CORE, INPUT, SESSION, FIELD(u64, records))                               \
    /* A read has depended on this gamer's name or streams, so a bundle must keep them. */         \
    EVENT(304, named_gamer, CORE, INPUT, SESSION, FIELD(gamer, gamer))                             \
    /* The game asks for a bundle, and a thread later finishes it. */                              \
    EVENT(302, bundle_call, CORE, CALL, SESSION, FIELD(flag, from_checkpoint))                     \
    EVENT(303, bundle_end, CORE, INPUT, SESSION, FIELD(result, outcome))                           \
                                                                                                   \
    /* The game has said that it is crashing. A replay of the game ends here. */                   \
    EVENT(611, crash, CORE, INPUT, SESSION, FIELD(text, trace))                                    \
    /* That session of this store has crashed, and no other has been told so. */                   \
    EVENT(320, earlier_crash, CORE, INPUT, SESSION, FIELD(bytes, session))                         \
    /* A report of that session is to be made. Its description is not recorded. */                 \
    EVENT(321, bug_report, CORE, CALL, SESSION,                                                    \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(bytes, session))                              \
    /* A report has got so far. `call` is the sequence number of its bug_report, the first time. */\
    EVENT(322, report_outcome, CORE, INPUT, SESSION,                                               \
          FIELD(u64, call) FIELD(text, name) FIELD(report_state, state) FIELD(result, cause))      \
                                                                                                   \
    /* The game is a port from XNA. It may ask that local profiles seem to be online. */           \
    EVENT(610, xna_port, CORE, INPUT, SESSION, FIELD(flag, profiles_seem_online))                  \
    /* The title's files and the roster are recorded when their content changes. */                \
    EVENT(10, catalog, CORE, INPUT, STORED, FIELD(flag, present) FIELD(parts, definitions))        \
    EVENT(11, achievement_definition, CORE, PART, STORED,                                          \
          FIELD(text, key) FIELD(u32, score) FIELD(flag, hidden) FIELD(text, picture)              \
          FIELD(text, name) FIELD(text, description) FIELD(text, how_to_earn)                      \
          FIELD(text, stat) FIELD(decimal, threshold))                                             \
    /* It translates the definition before it. An empty text falls back. */                        \
    EVENT(12, achievement_translation, CORE, PART, STORED,                                         \
          FIELD(text, language) FIELD(text, name) FIELD(text, description)                         \
          FIELD(text, how_to_earn))                                                                \
    EVENT(13, board_rules, CORE, INPUT, STORED, FIELD(parts, definitions))                         \
    EVENT(14, board_definition, CORE, PART, STORED,                                                \
          FIELD(text, key) FIELD(text, title) FIELD(format, format) FIELD(u32, decimals)           \
          FIELD(direction, direction) FIELD(keep, keep) FIELD(season, season)                      \
          FIELD(i64, minimum) FIELD(i64, maximum))                                                 \
    /* The achievement or board that has `key` was once called `former`. */                        \
    EVENT(230, former_key, CORE, PART, STORED,                                                     \
          FIELD(flag, is_board) FIELD(key, former) FIELD(key, key))                                \
    /* On a server, this board takes only the reports of Ranked games. */                          \
    EVENT(47, board_arbitration, CORE, PART, STORED, FIELD(text, key))                             \
    /* It is one of `total` profiles. An empty roster is one entry with a total of 0. */           \
    EVENT(15, roster_entry, CORE, INPUT, STORED,                                                   \
          FIELD(u32, index) FIELD(u32, total) FIELD(gamer, gamer) FIELD(flag, auto_sign_in)        \
          FIELD(u32, difficulty) FIELD(u32, sensitivity) FIELD(u32, camera)                        \
          FIELD(u32, primary_color) FIELD(u32, secondary_color) FIELD(u32, switches))              \
    /* It follows the entry of a profile that has any of these. */                                 \
    EVENT(16, roster_preferences, CORE, INPUT, STORED,                                             \
          FIELD(gamer, gamer) FIELD(u32, portrait) FIELD(flag, silent)                             \
          FIELD(flag, reduced_motion))                                                             \
                                                                                                   \
    /* A profile was given this name at that time. With no text, it goes by its gamertag. */       \
    EVENT(251, display_name, CORE, INPUT, STORED,                                                  \
          FIELD(gamer, gamer) FIELD(text, text) FIELD(ticks, renamed) FIELD(flag, is_from_roster)) \
                                                                                                   \
    /* Gamers. Gamer 0 in a sign-in stands for an invalid name, which is not recorded. */          \
    EVENT(20, sign_in, CORE, CALL, SESSION,                                                        \
          FIELD(gamer, gamer) FIELD(i32, wanted_player) FIELD(flag, automatic)                     \
          FIELD(u32, player) FIELD(u32, seat))                                                     \
    /* Automatic sign-in has begun, or is over. */                                                 \
    EVENT(153, auto_sign_in, CORE, INPUT, SESSION, FIELD(flag, is_under_way))                      \
    EVENT(21, sign_out, CORE, CALL, SESSION, FIELD(u32, seat) FIELD(gamer, gamer))                 \
    EVENT(22, presence, CORE, CALL, SESSION,                                                       \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(i32, mode) FIELD(i32, value))                 \
    EVENT(23, trial_mode, CORE, CALL, SESSION, FIELD(flag, simulated))                             \
    /* It completes when this sequence number, the one before its own, is durable. */              \
    EVENT(24, flush, CORE, CALL, SESSION, FIELD(u64, after))                                       \
    EVENT(25, service_call, CORE, CALL, SESSION,                                                   \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(service_call, request))                       \
    /* A report for a stat is recorded only if it is refused. The rest add up to a `stat`. */      \
    EVENT(26, stat_report, CORE, CALL, SESSION,                                                    \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, name) FIELD(stat_kind, kind)             \
          FIELD(weighted, value))                                                                  \
    EVENT(27, profile_change, CORE, CALL, SESSION,                                                 \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(setting, setting) FIELD(u32, value))          \
                                                                                                   \
    /* Progress. */                                                                                \
    EVENT(30, award, CORE, CALL, STORED, FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, key))     \
    EVENT(31, rule_award, CORE, DERIVED, STORED,                                                   \
          FIELD(gamer, gamer) FIELD(key, key) FIELD(key, stat) FIELD(decimal, threshold)           \
          FIELD(decimal, value))                                                                   \
    EVENT(32, imported_award, CORE, INPUT, STORED,                                                 \
          FIELD(gamer, gamer) FIELD(key, key) FIELD(ticks, earned_ticks)                           \
          FIELD(flag, local_time))                                                                 \
    EVENT(33, rating, CORE, CALL, STORED,                                                          \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode)                  \
          FIELD(i64, rating) FIELD(columns, columns))                                              \
    EVENT(34, imported_rating, CORE, INPUT, STORED,                                                \
          FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode) FIELD(i64, rating)                \
          FIELD(columns, columns) FIELD(ticks, written_ticks))                                     \
    /* It combines all that the game has reported for a stat since its last such event. */         \
    EVENT(35, stat, CORE, INPUT, STORED,                                                           \
          FIELD(gamer, gamer) FIELD(key, name) FIELD(stat_kind, kind) FIELD(weighted, value))      \
    /* An import has ended, and the call returned this. */                                         \
    EVENT(36, import_end, CORE, INPUT, SESSION, FIELD(result, outcome) FIELD(bytes, counts))       \
                                                                                                   \
    /* Corrections. */                                                                             \
    EVENT(40, award_revocation, CORE, INPUT, STORED,                                               \
          FIELD(gamer, gamer) FIELD(key, key) FIELD(flag, undoes) FIELD(text, reason))             \
    /* The target is a rating's identity. It is empty for an imported one, which goes by value. */ \
    EVENT(41, rating_revocation, CORE, INPUT, STORED,                                              \
          FIELD(gamer, gamer) FIELD(key, board) FIELD(i32, mode) FIELD(i64, rating)                \
          FIELD(bytes, target_session) FIELD(u64, target_sequence) FIELD(flag, undoes)             \
          FIELD(text, reason))                                                                     \
    EVENT(42, progress_reset, CORE, CALL, STORED, FIELD(u32, seat) FIELD(gamer, gamer))            \
    EVENT(43, erasure, CORE, INPUT, STORED, FIELD(gamer, gamer))                                   \
    /* All of this gamer's progress counts for the first with that name in any case. */ \
    EVENT(205, namesake, CORE, INPUT, STORED, FIELD(gamer, gamer))               \
    /* It gives an id to a gamer of another copy, whose commits come next. */                      \
    EVENT(44, merged_gamer, CORE, INPUT, SESSION, FIELD(gamer, gamer))                             \
    /* After the next merge, that commit counts at this time, if its stamp is later. */            \
    EVENT(190, commit_date, CORE, INPUT, SESSION,                                                  \
          FIELD(bytes, of_session) FIELD(u64, of_sequence) FIELD(ticks, date))                     \
    /* The merged commits before it now count, each at its own stamp. */                           \
    EVENT(45, merge, CORE, INPUT, STORED, FIELD(u64, commits))                                     \
    /* It holds the position of an event that was left out or lost. */                             \
    EVENT(46, omitted, CORE, INPUT, SESSION, FIELD(flag, lost))                                    \
    /* Text of erased gamers has left commits between these positions. Each has its new hash. */   \
    EVENT(180, redaction, CORE, INPUT, STORED,                                                     \
          FIELD(u64, first) FIELD(u64, last) FIELD(bytes, hashes))                                 \
                                                                                                   \
    /* An account has chosen these here, and its server does not give them back. */                \
    EVENT(49, account_preferences, CORE, CALL, STORED,                                             \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(flag, silent) FIELD(flag, reduced_motion)     \
          FIELD(u32, status))                                                                      \
                                                                                                   \
    /* The Guide. The text of a password is in none of these. */                                   \
    EVENT(50, guide_page, GUIDE, CALL, SESSION, FIELD(i32, player) FIELD(page, page))              \
    EVENT(51, guide_sign_in, GUIDE, CALL, SESSION, FIELD(u32, panes) FIELD(flag, online_only))     \
    EVENT(52, guide_message_box, GUIDE, CALL, SESSION,                                             \
          FIELD(i32, player) FIELD(text, title) FIELD(text, text) FIELD(text, button1)             \
          FIELD(text, button2) FIELD(text, button3) FIELD(i32, focus) FIELD(u32, icon))            \
    EVENT(53, guide_keyboard, GUIDE, CALL, SESSION,                                                \
          FIELD(i32, player) FIELD(text, title) FIELD(text, description) FIELD(text, text)         \
          FIELD(flag, is_password))                                                                \
    EVENT(54, guide_close, GUIDE, CALL, SESSION, FIELD(flag, was_visible))                         \
    EVENT(55, guide_toasts, GUIDE, CALL, SESSION, FIELD(u32, corner))                              \
    /* A player's input meant this. `pad` is -1 for the keyboard and the pointer. */               \
    EVENT(56, guide_action, GUIDE, INPUT, SESSION,                                                 \
          FIELD(u64, turn) FIELD(i32, pad) FIELD(action, action) FIELD(u32, target)                \
          FIELD(text, text))                                                                       \
    /* The purpose is the gamer's card, a friend request or a review. */                           \
    EVENT(57, guide_gamer, GUIDE, CALL, SESSION,                                                   \
          FIELD(i32, player) FIELD(gamer, gamer) FIELD(u32, purpose))                              \
    /* The title hides these pages and settings: a bit for each of HIDEABLE in guide/pages.h. */   \
    EVENT(250, guide_hiding, GUIDE, INPUT, SESSION, FIELD(u64, hidden))                            \
    EVENT(323, guide_report, GUIDE, CALL, SESSION, FIELD(i32, player) FIELD(bytes, session))       \
    /* Neither the message nor who it is for is recorded. */                                       \
    EVENT(58, guide_compose, GUIDE, CALL, SESSION, FIELD(i32, player) FIELD(u32, recipients))      \
    EVENT(59, guide_invite, GUIDE, CALL, SESSION, FIELD(i32, player) FIELD(u32, recipients))       \
                                                                                                   \
    SERVICE_EVENTS(EVENT, FIELD)                                                                   \
    MODERATION_EVENTS(EVENT, FIELD)                                                                \
    ACCOUNT_EVENTS(EVENT, FIELD)                                                                   \
    ONLINE_EVENTS(EVENT, FIELD)                                                                    \
    PROOF_EVENTS(EVENT, FIELD)                                                                     \
    AVATAR_EVENTS(EVENT, FIELD)                                                                    \
    SYNC_EVENTS(EVENT, FIELD)                                                                      \
    VOICE_EVENTS(EVENT, FIELD)                                                                     \
    MATCH_EVENTS(EVENT, FIELD)

/* Pass this for the kind of entry that a use of such a list does not need. */
#define NOT_LISTED(...)

/*
 * Expands to the event's `case` label, unless a macro for a comma follows. A switch uses it to
 * pass over the events that are not its concern. It then needs no `default`, so the compiler names
 * each event that is its concern and has no case. See decide() for an example.
 */
#define CASE_UNLESS(name, ...) SECOND_ARGUMENT(__VA_ARGS__, case EVENT_##name:, )
#define SECOND_ARGUMENT(first, second, ...) second

/* Field types: TYPE(name, C type), and WORDS(name, C type) for those with a name_words list. */
#define FIELD_TYPES(TYPE, WORDS)                                                                   \
    TYPE(flag, bool)                                                                               \
    TYPE(u32, uint32_t)                                                                            \
    TYPE(u64, uint64_t)                                                                            \
    TYPE(i32, int32_t)                                                                             \
    TYPE(i64, int64_t)                                                                             \
    TYPE(ticks, playlog_ticks)                                                                     \
    TYPE(decimal, struct decimal)                                                                  \
    TYPE(weighted, struct weighted)                                                                \
    TYPE(result, playlog_result)                                                                   \
    TYPE(gamer, gamer_id)                                                                          \
    TYPE(text, struct span)                                                                        \
    TYPE(bytes, struct span)                                                                       \
    TYPE(key, struct span)     /* text that recurs, and is then written as one byte */             \
    TYPE(columns, struct span) /* see events/columns.h */                                          \
    TYPE(parts, struct span)   /* encoded PART events */                                           \
    WORDS(direction, uint32_t)                                                                     \
    WORDS(keep, uint32_t)                                                                          \
    WORDS(season, uint32_t)                                                                        \
    WORDS(format, uint32_t)                                                                        \
    WORDS(stat_kind, uint32_t)                                                                     \
    WORDS(service_call, uint32_t)                                                                  \
    WORDS(setting, uint32_t)                                                                       \
    WORDS(page, uint32_t)                                                                          \
    WORDS(action, uint32_t)                                                                        \
    WORDS(verdict, uint32_t)                                                                       \
    WORDS(match_step, uint32_t)                                                                    \
    WORDS(report_state, uint32_t)                                                                  \
    WORDS(upload_kind, uint32_t)                                                                   \
    WORDS(sign_out_reason, uint32_t)                                                               \
    WORDS(wire_code, uint32_t)
/* clang-format on */

#endif
