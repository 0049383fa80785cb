/**
 * @file Voice chat in LAN and online matches. See docs/voice.md.
 *
 * With the SDL2 adapter, a game needs only playlog_enable_voice(). Another engine also passes
 * samples, with the last three calls here. Sound is never recorded.
 */
#ifndef PLAYLOG_VOICE_H
#define PLAYLOG_VOICE_H

#include <playlog/guide.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Asks for voice in this match and later ones, or ends it. It is off until a game asks. A repeat
 * costs nothing.
 *
 * With CNA_VOICE=0, or in a build without the feature `voice`, the call succeeds and nobody has
 * voice. Such a build says so in a PLAYLOG_NOTICE_PROBLEM.
 */
PLAYLOG_API playlog_result playlog_enable_voice(playlog_client *client, bool enabled);

typedef enum playlog_voice_flag {
    PLAYLOG_VOICE_PRESENT = 1 << 0, /**< The member has a microphone on: XNA's HasVoice. */
    PLAYLOG_VOICE_TALKING = 1 << 1, /**< Never set for one whom nobody here may hear. */
    PLAYLOG_VOICE_MUTED = 1 << 2,   /**< The gamer has muted the member. */
    /** The gamer has blocked the member, or lacks the privilege to communicate with them. */
    PLAYLOG_VOICE_BLOCKED = 1 << 3,
    PLAYLOG_VOICE_NOT_SENT = 1 << 4 /**< See playlog_enable_send_voice(). */
} playlog_voice_flag;

/**
 * Returns a member's playlog_voice_flag bits, as a gamer of this machine sees them. With a `gamer`
 * of 0, a bit is set if it is for any of them. It is 0 for one who is not in the match. It is cheap
 * enough to call while drawing, and gives the same in a replay.
 */
PLAYLOG_API uint32_t playlog_get_voice(const playlog_client *client, playlog_gamer gamer,
                                       playlog_member member);

/**
 * Stops voice between a gamer and a member of another machine, in both directions, as the Guide
 * does. It lasts until the client is closed, so it holds in a later match too.
 *
 * Errors: PLAYLOG_INVALID_OPERATION (the gamer is in no match); PLAYLOG_NOT_FOUND (no other machine
 *   has that member).
 */
PLAYLOG_API playlog_result playlog_mute(playlog_client *client, playlog_gamer gamer,
                                        playlog_member member, bool muted);

/**
 * Chooses whether a member hears a gamer, as for a team's chat. All do at first, and the choice is
 * forgotten when either leaves. It overrides no mute, block or privilege. A repeat costs nothing.
 *
 * Errors: as playlog_mute().
 */
PLAYLOG_API playlog_result playlog_enable_send_voice(playlog_client *client, playlog_gamer gamer,
                                                     playlog_member member, bool enabled);

typedef enum playlog_voice_mode {
    PLAYLOG_VOICE_OPEN = 0, /**< The gamer is heard when they speak. This is the default. */
    PLAYLOG_VOICE_PUSH_TO_TALK = 1,
    PLAYLOG_VOICE_OFF = 2 /**< No microphone opens for the gamer, and they hear nobody. */
} playlog_voice_mode;

/**
 * The mode is the player's choice, which they make in the Guide; these two are for a game's own
 * settings screen. The store keeps it for each gamer.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE.
 */
PLAYLOG_API playlog_result playlog_get_voice_mode(playlog_client *client, playlog_gamer gamer,
                                                  playlog_voice_mode *mode);
PLAYLOG_API playlog_result playlog_set_voice_mode(playlog_client *client, playlog_gamer gamer,
                                                  playlog_voice_mode mode);

/**
 * Says whether a player holds the game's own control for push to talk. Until the first call, that
 * control is PLAYLOG_KEY_V or PLAYLOG_PAD_LEFT_STICK, as passed to playlog_guide_input().
 *
 * Errors: PLAYLOG_OUT_OF_RANGE.
 */
PLAYLOG_API playlog_result playlog_push_to_talk(playlog_client *client, int32_t player,
                                                bool is_held);

/*
 * Samples are mono, at PLAYLOG_SAMPLE_RATE. A device is a player's own headset, 0 to 3, or this.
 */

/**
 * The microphone or speaker that all members of this machine share. It carries only what is allowed
 * for each of them.
 */
#define PLAYLOG_SHARED_DEVICE (-1)

/**
 * Whether this microphone should be open: the game has asked for voice, the player has not turned
 * it off, and someone in the match may hear it. Ask after each update, and close the device when it
 * is false. It is always false in a replay, so let nothing else in the game depend on it.
 */
PLAYLOG_API bool playlog_voice_wants_microphone(playlog_client *client, int32_t device);

/**
 * The first takes what a microphone has captured, and encodes and sends it. It drops the samples if
 * the microphone is not wanted. The second fills `samples` with the mix of all whom this speaker's
 * players may hear, or with silence. Any count will do; 10 ms, which is 480, keeps the delay low.
 *
 * Thread: any, also during other calls, but one at a time for each microphone and each speaker. The
 *   codec runs inside these two, so call them from the audio callback. Stop before playlog_close().
 */
PLAYLOG_API void playlog_voice_capture(playlog_client *client, int32_t device,
                                       const int16_t *samples, size_t count);
PLAYLOG_API void playlog_voice_play(playlog_client *client, int32_t device, int16_t *samples,
                                    size_t count);

#ifdef __cplusplus
}
#endif

#endif
