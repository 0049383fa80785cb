/* The events of voice. events/schema/events.h says how they are declared. None holds any sound. */
#ifndef EVENTS_SCHEMA_VOICE_H
#define EVENTS_SCHEMA_VOICE_H

/* clang-format off */
#define VOICE_EVENTS(EVENT, FIELD)                                                                 \
    EVENT(540, voice_request, VOICE, CALL, SESSION, FIELD(flag, enabled))                          \
    EVENT(541, voice_mute, VOICE, CALL, SESSION,                                                   \
          FIELD(u32, seat) FIELD(u32, member) FIELD(flag, muted))                                  \
    EVENT(542, voice_sending, VOICE, CALL, SESSION,                                                \
          FIELD(u32, seat) FIELD(u32, member) FIELD(flag, enabled))                                \
    /* Who has a microphone on, and who is talking, with a bit for each ordinal. */                \
    EVENT(543, voice_activity, VOICE, INPUT, SESSION,                                              \
          FIELD(u64, turn) FIELD(u32, present) FIELD(u32, talking))                                \
    /* The gamer has chosen this playlog_voice_mode. */                                            \
    EVENT(544, voice_preference, CORE, CALL, STORED,                                               \
          FIELD(u32, seat) FIELD(gamer, gamer) FIELD(u32, mode))
/* clang-format on */

#endif
