/* SDL's disk driver stands in for a speaker. */
#include "tests/guide/sdl2/fixture.h"

#include <stdlib.h>

FIXTURE_SUITE(sdl2_sound);

static int64_t sum_of(const int16_t *samples, size_t count)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += samples[i];
    return sum;
}

static int64_t sum_of_played(void)
{
    playlog_error error;
    struct buffer played = {0};
    assert_ok(file_read("speaker.raw", SIZE_MAX, &played, &error));
    int64_t sum = sum_of((const int16_t *)played.data, played.size / sizeof(int16_t));
    buffer_free(&played);
    return sum;
}

static void open_and_close_guide(void)
{
    fixture_show_guide();
    strike(SDL_SCANCODE_ESCAPE);
    fixture_frame();
}

/* Mixing adds, so wherever the sounds overlap, the speaker's samples sum to theirs. */
Test(sdl2_sound, sounds_that_overlap_are_each_played_whole)
{
    setenv("SDL_DISKAUDIOFILE", "speaker.raw", 1);
    SDL_LogSetOutputFunction(NULL, NULL); /* The driver warns that it is in use. */
    fixture_open_with_audio("disk");
    open_and_close_guide();
    int64_t expected = 0;
    uint32_t count = 0;
    for (playlog_sound sound; playlog_guide_next_sound(fixture.game.client, &sound); count++)
        expected += sum_of(sound.samples, sound.count);
    cr_assert(count >= 2 && expected != 0);

    open_and_close_guide();
    playlog_sdl2_play_sounds(fixture.adapter);
    for (int tries = 0; sum_of_played() != expected; tries++) {
        cr_assert_lt(tries, 1000);
        SDL_Delay(20);
    }
}

Test(sdl2_sound, with_no_device_the_sounds_are_dropped)
{
    fixture_open_with_audio("no such driver");
    cr_assert_eq(SDL_WasInit(SDL_INIT_AUDIO), 0);
    open_and_close_guide();
    playlog_sdl2_play_sounds(fixture.adapter);
    playlog_sound sound;
    cr_assert(!playlog_guide_next_sound(fixture.game.client, &sound));
}
