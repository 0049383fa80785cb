/* SDL's disk driver stands in for the microphone and the speaker of Pell, who hosts a match. */
#include "engine/client/client.h"
#include "guide/adapters/sdl/adapter.h"
#include "io/file.h"
#include "tests/engine/match.h"
#include "tests/guide/sdl2/fixture.h"
#include "tests/online/support/player.h"
#include "tests/voice/sound.h"

#include <stdlib.h>

ONLINE_SUITE(sdl2_voice);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};
static struct game *const host = &pell.game;
static struct game *const guest = &ivo.game;

static void update_both(int tries)
{
    cr_assert_lt(tries, 30000);
    playlog_update(host->client);
    playlog_update(guest->client);
    SDL_Delay(1);
}

#define await_that(condition)                  \
    for (int tries = 0; !(condition); tries++) \
    update_both(tries)

/* The packet shows that both are on the relay. */
static void given_a_match(void)
{
    playlog_match *match = NULL;
    player_start(&pell, "Pell");
    player_start(&ivo, "Ivo");
    assert_ok(playlog_create_match(host->client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    assert_ok(playlog_get_match(host->client, &match));
    assert_ok(playlog_join_match(guest->client, match->id, NULL));
    playlog_free(match);
    assert_ok(match_say(guest, guest->gamer, match_member(guest, "Pell"), "hello"));
    await_that(match_mail(host, host->gamer)[0]);
}

static bool has_sound(const int16_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (abs(samples[i]) > 1000) return true;
    }
    return false;
}

static bool ivo_hears(void)
{
    int16_t samples[FRAME_SAMPLES];
    playlog_sdl2_play_sounds(fixture.adapter);
    playlog_voice_play(guest->client, PLAYLOG_SHARED_DEVICE, samples, FRAME_SAMPLES);
    return has_sound(samples, FRAME_SAMPLES);
}

static bool pell_has_heard(void)
{
    playlog_error error;
    struct buffer played = {0};
    assert_ok(file_read("speaker.raw", SIZE_MAX, &played, &error));
    bool has_heard = has_sound((const int16_t *)played.data, played.size / sizeof(int16_t));
    buffer_free(&played);
    return has_heard;
}

static bool is_microphone_open(void)
{
    playlog_sdl2_play_sounds(fixture.adapter);
    return fixture.adapter->microphone != 0;
}

Test(sdl2_voice, the_adapter_talks_and_listens_once_the_game_has_asked)
{
    write_file("microphone.raw", (struct span){(const char *)sentence(), sizeof(struct sound)});
    setenv("SDL_DISKAUDIOFILEIN", "microphone.raw", 1);
    setenv("SDL_DISKAUDIOFILE", "speaker.raw", 1);
    SDL_LogSetOutputFunction(NULL, NULL); /* The driver warns that it is in use. */
    given_a_match();
    fixture_open_window("disk");
    assert_ok(playlog_sdl2_open(host->client, fixture.renderer, &fixture.adapter));
    assert_ok(playlog_enable_voice(guest->client, true));
    cr_assert_not(is_microphone_open() || ivo_hears() || pell_has_heard());

    assert_ok(playlog_enable_voice(host->client, true));
    await_that(ivo_hears());
    for (size_t frame = 0; !pell_has_heard(); frame++) {
        cr_assert_lt(frame, 3000);
        playlog_voice_capture(guest->client, PLAYLOG_SHARED_DEVICE,
                              sentence()->samples + frame % SOUND_FRAMES * FRAME_SAMPLES,
                              FRAME_SAMPLES);
        SDL_Delay(1000 / FRAMES_A_SECOND);
    }

    assert_ok(playlog_set_voice_mode(host->client, host->gamer, PLAYLOG_VOICE_OFF));
    cr_expect_not(is_microphone_open());
    assert_ok(playlog_set_voice_mode(host->client, host->gamer, PLAYLOG_VOICE_PUSH_TO_TALK));
    cr_expect(is_microphone_open());
    push_key(SDL_KEYDOWN, SDL_SCANCODE_V);
    for (SDL_Event event; playlog_sdl2_poll_event(fixture.adapter, &event);)
        continue;
    cr_expect_eq(host->client->voice.pushing, 1);
    cr_expect(playlog_sdl2_keyboard_state(fixture.adapter, NULL)[SDL_SCANCODE_V]);
    assert_ok(playlog_leave_match(guest->client));
    await_that(!is_microphone_open());
    fixture_close();
    player_close(&pell);
    player_close(&ivo);
}
