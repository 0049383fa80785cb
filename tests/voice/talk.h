/*
 * Games that talk to each other through the public calls, over whatever carries their match. Time
 * passes by the sample: the speakers play each 20 ms once its frames have arrived.
 */
#ifndef TESTS_VOICE_TALK_H
#define TESTS_VOICE_TALK_H

#include "tests/engine/game.h"
#include "tests/voice/sound.h"

/* A game's microphone, or its speaker with all that it played during the last talk. */
struct device {
    struct game *game;
    int32_t number;
    struct sound heard;
};

extern struct talk_network {
    bool drops;    /* One frame in each twenty is dropped on its way out of the talker's game. */
    bool is_lossy; /* The network loses frames too, so none is awaited for long. */
    _Atomic uint32_t sent; /* A frame counts once for each machine that it is for. */
    _Atomic uint32_t arrived;
} talk_network;

/* Asks for voice, and counts what the game sends and gets. Each game of the match needs this. */
void talk_enable(struct game *game);

/* Plays so many frames of the sound into the microphone. `speakers` ends with NULL. */
void talk_for(const struct device *microphone, const struct sound *sound, uint32_t frames,
              struct device *const *speakers);
#define talk(microphone, sound, ...) \
    talk_for((microphone), (sound), SOUND_FRAMES, (struct device *const[]){__VA_ARGS__, NULL})

/* Says the first words of a sentence, and returns whether the speaker has played any sound. */
bool is_heard(const struct device *microphone, struct device *speaker);

#endif
