/*
 * The events about avatars. events/schema/events.h says how they are declared.
 *
 * An `avatar` is a struct avatar, and a `description` a struct description. Either may be empty.
 * Of two avatars of an account, the one with the higher `stamp` counts.
 */
#ifndef EVENTS_SCHEMA_AVATARS_H
#define EVENTS_SCHEMA_AVATARS_H

/* clang-format off */
#define AVATAR_EVENTS(EVENT, FIELD)                                                                \
    /* It follows the entry of a profile that has either of these. */                              \
    EVENT(560, roster_avatar, CORE, INPUT, STORED,                                                 \
          FIELD(gamer, gamer) FIELD(bytes, avatar) FIELD(bytes, description))                      \
    EVENT(561, avatar_change, CORE, CALL, STORED,                                                  \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(bytes, avatar) FIELD(i64, stamp))             \
    /* The account's server has this. */                                                           \
    EVENT(562, account_avatar, CORE, INPUT, STORED,                                                \
          FIELD(gamer, gamer) FIELD(bytes, avatar) FIELD(bytes, description) FIELD(i64, stamp))    \
    EVENT(563, avatar_row, ROW, INPUT, SESSION,                                                    \
          FIELD(gamer, gamer) FIELD(bytes, avatar) FIELD(bytes, description))                      \
                                                                                                   \
    /* `revision` counts the account's descriptions, and `described` is when the last came. */     \
    EVENT(570, served_avatar, SERVER, DERIVED, STORED,                                             \
          FIELD(flag, gone) FIELD(gamer, gamer) FIELD(bytes, avatar) FIELD(i64, stamp)             \
          FIELD(bytes, description) FIELD(u32, revision) FIELD(i64, described))                    \
    /* `formats` has bit N for description format N. `manifest` is a hash, and `files` has those   \
     * of the other files. service/rules/avatars/catalogs.h has the encoding of `entries`. */      \
    EVENT(571, avatar_catalog, SERVER, DERIVED, STORED,                                            \
          FIELD(u32, version) FIELD(u32, revision) FIELD(u32, reader) FIELD(u32, formats)          \
          FIELD(text, manifest) FIELD(u32, manifest_size) FIELD(text, files)                       \
          FIELD(u64, total_size) FIELD(bytes, entries))
/* clang-format on */

#endif
