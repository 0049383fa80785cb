/* Voice between games in one match, through the real server, at the pace of real audio devices. */
#include "engine/session/match/match.h"
#include "engine/voice/frame.h"
#include "tests/bench/server/games.h"
#include "tests/bench/server/subjects.h"
#include "tests/bench/sides/audio.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct company {
    struct running server;
    uint32_t count;
    struct game games[PLAYLOG_MEMBERS_MAX]; /* The first is the host. */
};

static void update_all(const struct company *company)
{
    for (uint32_t i = 0; i < company->count; i++)
        playlog_update(company->games[i].client);
}

/* Waits until each machine knows of all the others, and has a reliable packet from each. */
static void greet(const struct company *company)
{
    int64_t start_ns = clock_steady_ns();
    for (const struct game *game = company->games; game < company->games + company->count; game++) {
        while (count_bits(game->client->voice_link.remote) < company->count - 1) {
            update_all(company);
            run_frame(game, start_ns);
        }
        MUST(
            playlog_send(game->client, game->player, PLAYLOG_ALL_MEMBERS, PLAYLOG_RELIABLE, "", 0));
    }
    for (const struct game *game = company->games; game < company->games + company->count; game++) {
        for (uint32_t greeted = 0; greeted < company->count;) {
            playlog_packet packet;
            MUST(playlog_receive(game->client, game->player, &packet));
            greeted += packet.sender != 0;
            if (!packet.sender) update_all(company);
            if (!packet.sender) run_frame(game, start_ns);
        }
    }
}

static void gather(struct company *company, const struct work *work)
{
    *company = (struct company){.server = start_serving(work)};
    playlog_match_options options = {.size = sizeof options, .kind = PLAYLOG_MATCH_PLAYER};
    for (uint32_t i = 0; i < work->gamers; i++) {
        char store[32];
        (void)snprintf(store, sizeof store, STORE " %u", i);
        playlog_client *client =
            (company->games[i] = sign_in(store, company->server.port, i)).client;
        company->count++;
        MUST(playlog_enable_voice(client, true));
        if (i == 0)
            MUST(playlog_create_match(client, &options));
        else
            MUST(playlog_join_match(client, session_match(&company->games[0].client->session)->id,
                                    NULL));
        update_all(company);
    }
    greet(company);
}

static void disperse(const struct company *company)
{
    for (uint32_t i = company->count; i-- > 0;)
        MUST(playlog_close(company->games[i].client));
    playlogd_stop(company->server);
}

void measure_voice_delay(struct trial *trial)
{
    struct company company;
    gather(&company, &trial->work);
    sample_voice_delay(trial, company.games[1].client, company.games[0].client);
    disperse(&company);
}

/* The talkers stand for other computers, so they all send one frame that was encoded in advance. */
static struct voice_frame encode_buzz(uint32_t listeners)
{
    struct speech_encoder *encoder = speech_encoder_new();
    if (!encoder) die("out of memory");
    struct voice_frame frame = {FRAME_SPEECH, .listeners = listeners};
    int16_t samples[FRAME_SAMPLES];
    fill_buzz(samples, FRAME_SAMPLES, 0);
    for (int i = 0; i < FRAMES_A_SECOND; i++)
        frame.speech = speech_encode(encoder, samples);
    free(encoder);
    return frame;
}

static void talk_from(const struct company *company, uint32_t first, struct voice_frame *frame)
{
    frame->sequence++;
    for (uint32_t i = first; i < company->count; i++) {
        char room[VOICE_FRAME_MAX];
        struct voice_link *link = &company->games[i].client->voice_link;
        frame->talkers = ~link->remote & (bit_of(company->count) - 1);
        voice_link_send(link, frame->listeners, voice_frame_encode(frame, room));
    }
}

struct audio_thread {
    const struct company *company;
    atomic_bool must_stop;
};

static void *talk_to_host(void *argument)
{
    struct audio_thread *audio = argument;
    struct voice_frame frame = encode_buzz(bit_of(0));
    for (int64_t due_ns = clock_steady_ns(); !audio->must_stop; keep_pace(&due_ns, FRAME_NS)) {
        int16_t samples[FRAME_SAMPLES];
        talk_from(audio->company, 1, &frame);
        playlog_voice_play(audio->company->games[0].client, PLAYLOG_SHARED_DEVICE, samples,
                           FRAME_SAMPLES);
    }
    return NULL;
}

/* Updates the host, reads each member's flags as its drawing would, and counts those who talk. */
static uint32_t update_host(const struct company *company)
{
    const struct game *host = &company->games[0];
    uint32_t talking = 0;
    playlog_update(host->client);
    for (playlog_member member = 1; member <= company->count; member++)
        talking +=
            (playlog_get_voice(host->client, host->player, member) & PLAYLOG_VOICE_TALKING) != 0;
    return talking;
}

void measure_voice_update(struct trial *trial)
{
    struct company company;
    gather(&company, &trial->work);
    struct audio_thread audio = {.company = &company};
    struct thread thread;
    MUST(thread_start(&thread, talk_to_host, &audio, &failure));
    uint32_t count = (uint32_t)trial->work.count;
    double *updates = must_allocate(count, sizeof *updates);
    int64_t due_ns = clock_steady_ns();
    while (trial_wants_sample(trial)) {
        uint32_t talking = 0;
        for (uint32_t i = 0; i < count; i++) {
            keep_pace(&due_ns, SECOND_NS / 60);
            int64_t start_ns = clock_steady_ns();
            talking = update_host(&company);
            updates[i] = ns_since(start_ns);
            playlog_update(company.games[1 + i % (company.count - 1)].client);
        }
        if (talking != company.count - 1) die("only %u members are talking", talking);
        trial_record(trial, percentile(updates, count, 99), 0);
    }
    audio.must_stop = true;
    thread_join(&thread);
    free(updates);
    disperse(&company);
}

static void count_arrival(void *arrivals, uint32_t ordinals, struct span frame)
{
    (void)ordinals;
    (void)frame;
    ++*(_Atomic uint64_t *)arrivals;
}

void measure_voice_loss(struct trial *trial)
{
    static _Atomic uint64_t arrivals;
    struct company company;
    gather(&company, &trial->work);
    for (uint32_t i = 0; i < company.count; i++)
        voice_link_listen(&company.games[i].client->voice_link, count_arrival, (void *)&arrivals);
    struct voice_frame frame = encode_buzz(bit_of(company.count) - 1);
    uint64_t expected = trial->work.count * company.count * (company.count - 1);
    while (trial_wants_sample(trial)) {
        int64_t due_ns = clock_steady_ns();
        arrivals = 0;
        for (uint64_t i = 0; i < trial->work.count + FRAMES_A_SECOND; i++) {
            if (i < trial->work.count) talk_from(&company, 0, &frame);
            update_all(&company);
            keep_pace(&due_ns, FRAME_NS);
        }
        trial_record(trial, (double)(expected - arrivals), 0);
    }
    disperse(&company);
}
