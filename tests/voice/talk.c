#include "tests/voice/talk.h"

#include "engine/client/client.h"
#include "events/util/index.h"
#include "io/system.h"

enum {
    PAUSE_NS = 200000,
    PAUSES_MAX = 150000,
    LOSSY_PAUSES_MAX = 400,
    FIRST_WORDS_FRAMES = 20,
    DRAINING_FRAMES = 50,
};

struct talk_network talk_network;

static voice_sender *real_send;
static voice_receiver *real_receive;
static uint32_t offered;
static uint32_t lost;

static void send_or_lose(void *carrier, const struct machine_list *to, struct span frame)
{
    talk_network.sent += to->count;
    uint32_t number = offered++;
    if (talk_network.drops && number % 20 == hash_number(number / 20) % 20)
        lost += to->count;
    else
        real_send(carrier, to, frame);
}

static void receive_and_count(void *voice, uint32_t ordinals, struct span frame)
{
    real_receive(voice, ordinals, frame);
    talk_network.arrived++;
}

void talk_enable(struct game *game)
{
    playlog_client *client = game->client;
    playlog_enable_voice(client, true);
    struct voice_link *link = &client->voice_link;
    cr_assert(link->send && link->receive);
    if (!real_send) real_send = link->send;
    if (!real_receive) real_receive = link->receive;
    link->send = send_or_lose;
    voice_link_listen(link, receive_and_count, link->voice);
}

static void await_arrivals(void)
{
    for (int pauses = 0; talk_network.arrived + lost < talk_network.sent; pauses++) {
        cr_assert_lt(pauses, PAUSES_MAX, "a frame never came");
        if (talk_network.is_lossy && pauses >= LOSSY_PAUSES_MAX) lost++;
        thread_pause(PAUSE_NS);
    }
}

/* The pieces are of no size that the codec uses. */
static void pass_frame(const struct device *microphone, const int16_t *spoken,
                       struct device *const *speakers, size_t at)
{
    static const size_t pieces[] = {441, FRAME_SAMPLES - 441};
    for (size_t i = 0; i < COUNT_OF(pieces); at += pieces[i++]) {
        /* A frame that was given up for lost may have come after all. */
        if (talk_network.arrived + lost > talk_network.sent)
            lost = talk_network.sent - talk_network.arrived;
        playlog_voice_capture(microphone->game->client, microphone->number, spoken + at, pieces[i]);
        await_arrivals();
        for (struct device *const *it = speakers; *it; it++)
            playlog_voice_play((*it)->game->client, (*it)->number, (*it)->heard.samples + at,
                               pieces[i]);
    }
}

void talk_for(const struct device *microphone, const struct sound *sound, uint32_t frames,
              struct device *const *speakers)
{
    /* What an earlier talk has left is played first. */
    for (struct device *const *it = speakers; *it; it++) {
        playlog_voice_play((*it)->game->client, (*it)->number, (*it)->heard.samples,
                           (size_t)DRAINING_FRAMES * FRAME_SAMPLES);
        memset(&(*it)->heard, 0, sizeof(*it)->heard);
    }
    for (size_t frame = 0; frame < frames; frame++)
        pass_frame(microphone, sound->samples, speakers, frame * FRAME_SAMPLES);
}

bool is_heard(const struct device *microphone, struct device *speaker)
{
    talk_for(microphone, sentence(), FIRST_WORDS_FRAMES, (struct device *const[]){speaker, NULL});
    return !is_silent(&speaker->heard);
}
