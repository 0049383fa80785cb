/* Voice between real games, through the real server. */
#include "engine/client/client.h"
#include "engine/voice/frame.h"
#include "io/system.h"
#include "tests/online/matches/company.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"
#include "tests/voice/talk.h"

#include <stdatomic.h>
#include <stdlib.h>

ONLINE_SUITE(voice_relay);

#define PLAYER_MATCH MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)
#define SHARED PLAYLOG_SHARED_DEVICE

static struct device pell;
static struct device ivo;
static struct device wren;

/* A packet from each machine to each shows that all are on the relay. */
static void enable_voice(void)
{
    struct device *const devices[] = {&pell, &ivo, &wren};
    struct game *const games[] = {host, guest, third};
    size_t count = third->client ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        devices[i]->game = games[i];
        devices[i]->number = SHARED;
        assert_ok(match_say(games[i], games[i]->gamer, PLAYLOG_ALL_MEMBERS, "hello"));
        for (size_t j = 0; j < count; j++)
            await_that(match_mail(games[j], games[j]->gamer)[0]);
        talk_enable(games[i]);
    }
}

static uint32_t flags_of(struct game *game, const char *gamertag)
{
    return playlog_get_voice(game->client, game->gamer, match_member(game, gamertag));
}

static bool wants_microphone(const struct device *device)
{
    return playlog_voice_wants_microphone(device->game->client, device->number);
}

Test(voice_relay, speech_crosses_with_5_percent_lost_and_no_update)
{
    given_three_machines(PLAYER_MATCH);
    enable_voice();
    uint64_t updates = host->client->session.update;
    talk_network.drops = true;
    talk(&pell, sentence(), &ivo, &wren, &pell);
    cr_expect_leq(talk_network.arrived * 100, talk_network.sent * 96);
    cr_expect_eq(host->client->session.update, updates);
    expect_faithful(sentence(), &ivo.heard);
    expect_faithful(sentence(), &wren.heard);
    cr_expect(is_silent(&pell.heard));

    talk(&wren, other_sentence(), &pell);
    expect_faithful(other_sentence(), &pell.heard);
    close_company();
}

Test(voice_relay, speech_crosses_a_server_that_has_no_multicast)
{
    struct proxy *proxy = open_behind_cna_proxy(&company.pell, "1");
    player_settle(&company.pell);
    player_start(&company.ivo, "Ivo");
    assert_ok(playlog_create_match(host->client, PLAYER_MATCH));
    assert_ok(join_first_found(guest, PLAYER_MATCH));
    await_heard(host, "joined Ivo;");
    enable_voice();
    talk_network.drops = true;
    talk(&pell, sentence(), &ivo);
    expect_faithful(sentence(), &ivo.heard);
    close_company();
    proxy_stop(proxy);
}

Test(voice_relay, a_block_stops_both_directions_and_nobody_else)
{
    given_three_machines(PLAYER_MATCH);
    enable_voice();
    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_BLOCK, "Ivo"));
    talk(&ivo, sentence(), &pell, &wren);
    cr_expect(is_silent(&pell.heard));
    expect_faithful(sentence(), &wren.heard);
    playlog_update(host->client);
    cr_expect_eq(flags_of(host, "Ivo") & ~(uint32_t)PLAYLOG_VOICE_PRESENT, PLAYLOG_VOICE_BLOCKED);

    /* Each frame goes to one machine, but for that which says that the microphone is on. */
    uint32_t sent = talk_network.sent;
    cr_expect_not(is_heard(&pell, &ivo));
    cr_expect_leq(talk_network.sent - sent, 20 + 2);
    cr_expect(is_heard(&pell, &wren));

    assert_ok(playlog_act(host->client, host->gamer, PLAYLOG_UNBLOCK, "Ivo"));
    cr_expect(is_heard(&ivo, &pell) && is_heard(&pell, &ivo));
    close_company();
}

Test(voice_relay, the_privilege_allows_friends_or_nobody)
{
    admin("privilege", "Ivo", "communication", "friends");
    given_three_machines(PLAYER_MATCH);
    enable_voice();
    cr_expect_not(wants_microphone(&ivo));
    make_friends(&company.ivo, &company.pell);
    cr_expect(is_heard(&ivo, &pell) && is_heard(&pell, &ivo));
    cr_expect_not(is_heard(&ivo, &wren) || is_heard(&wren, &ivo));

    admin("privilege", "Ivo", "communication", "blocked");
    assert_ok(playlog_leave_match(guest->client));
    await_heard(host, "left Ivo;");
    player_close(&company.ivo);
    company.ivo.machine = "other";
    player_start(&company.ivo, "Ivo");
    assert_ok(join_first_found(guest, PLAYER_MATCH));
    await_heard(host, "joined Ivo;");
    await_heard(third, "joined Ivo;");
    enable_voice();
    cr_expect_not(wants_microphone(&ivo) || is_heard(&ivo, &pell) || is_heard(&pell, &ivo));
    close_company();
}

Test(voice_relay, rules_hold_for_each_headset_and_all_of_them_for_a_shared_device)
{
    static struct device adas;
    playlog_gamer ada = 0;
    add_account("Ada");
    given_a_match(PLAYER_MATCH);
    assert_ok(playlog_sign_in_account(guest->client, 1, "Ada", PLAYER_PASSWORD, &ada));
    player_settle(&company.ivo);
    assert_ok(playlog_add_to_match(guest->client, ada));
    await_heard(host, "joined Ada;");
    await_heard(guest, "joined Ada;");
    enable_voice();
    wren.game = adas.game = guest;
    struct device *ivos = &wren;
    ivos->number = 0;
    adas.number = 1;

    struct game *const muters[] = {host, guest};
    const playlog_gamer gamers[] = {host->gamer, ada};
    const playlog_member others[] = {match_member(host, "Ada"), match_member(guest, "Pell")};
    for (size_t i = 0; i < COUNT_OF(muters); i++) {
        assert_ok(playlog_mute(muters[i]->client, gamers[i], others[i], true));
        cr_expect(is_heard(&pell, ivos) && is_heard(ivos, &pell));
        cr_expect_not(is_heard(&pell, &adas) || is_heard(&adas, &pell));
        cr_expect_not(is_heard(&pell, &ivo), "Ada would hear it in the room");
        cr_expect_not(is_heard(&ivo, &pell), "Ada could speak into it");
        assert_ok(playlog_mute(muters[i]->client, gamers[i], others[i], false));
        cr_expect(is_heard(&pell, &adas) && is_heard(&pell, &ivo) && is_heard(&ivo, &pell));
    }
    close_company();
}

Test(voice_relay, a_mute_outlasts_the_match_and_the_games_choice_does_not)
{
    given_a_match(PLAYER_MATCH);
    enable_voice();
    playlog_member member = match_member(host, "Ivo");
    assert_ok(playlog_enable_send_voice(host->client, host->gamer, member, false));
    cr_expect(!is_heard(&pell, &ivo) && is_heard(&ivo, &pell));
    assert_ok(playlog_mute(host->client, host->gamer, member, true));
    uint64_t recorded = game_recorded(host);
    assert_ok(playlog_mute(host->client, host->gamer, member, true));
    assert_ok(playlog_enable_send_voice(host->client, host->gamer, member, false));
    assert_ok(playlog_enable_voice(host->client, true));
    cr_expect_eq(game_recorded(host), recorded);
    assert_result(playlog_mute(host->client, host->gamer, match_member(host, "Pell"), true),
                  PLAYLOG_NOT_FOUND);
    assert_message(host, "no other machine");

    assert_ok(playlog_leave_match(guest->client));
    assert_result(playlog_mute(guest->client, guest->gamer, 1, true), PLAYLOG_INVALID_OPERATION);
    await_heard(host, "left Ivo;");
    cr_expect_eq(playlog_get_voice(host->client, 0, member), 0);
    player_settle(&company.ivo);
    assert_ok(join_first_found(guest, PLAYER_MATCH));
    await_heard(host, "joined Ivo;");
    cr_expect_eq(flags_of(host, "Ivo"), PLAYLOG_VOICE_MUTED);
    close_company();
}

Test(voice_relay, the_player_turns_it_off_or_pushes_to_talk)
{
    given_a_match(PLAYER_MATCH);
    cr_expect_not(playlog_voice_wants_microphone(host->client, SHARED), "the game has not asked");
    enable_voice();
    cr_expect(wants_microphone(&pell));

    show(&company.pell, PLAYLOG_PAGE_VOICE);
    press(&company.pell, ">");
    cr_expect(!is_heard(&pell, &ivo) && is_heard(&ivo, &pell));
    offer_key(host, PLAYLOG_INPUT_PRESS, PLAYLOG_KEY_V);
    cr_expect(is_heard(&pell, &ivo));
    offer_key(host, PLAYLOG_INPUT_RELEASE, PLAYLOG_KEY_V);
    (void)is_heard(&pell, &ivo); /* The last frame ends the speech. */
    cr_expect_not(is_heard(&pell, &ivo));
    assert_ok(playlog_push_to_talk(host->client, 0, false));
    offer_key(host, PLAYLOG_INPUT_PRESS, PLAYLOG_KEY_V);
    cr_expect_not(is_heard(&pell, &ivo), "the game has a control of its own");
    assert_ok(playlog_push_to_talk(host->client, 0, true));
    cr_expect(is_heard(&pell, &ivo));

    press(&company.pell, ">");
    cr_expect_not(wants_microphone(&pell) || is_heard(&pell, &ivo) || is_heard(&ivo, &pell));
    press(&company.pell, ">ve");
    cr_expect_not(flags_of(host, "Ivo") & PLAYLOG_VOICE_MUTED, "that row is Pell's own");
    press(&company.pell, "ve");
    cr_expect(flags_of(host, "Ivo") & PLAYLOG_VOICE_MUTED);
    press(&company.pell, "e");
    cr_expect(wants_microphone(&pell));
    assert_ok(playlog_enable_voice(host->client, false));
    cr_expect_not(wants_microphone(&pell) || is_heard(&pell, &ivo) || is_heard(&ivo, &pell));
    close_company();
}

/* One frame of the manual's game, which talks and listens. It returns whether the member is
 * talking. */
static bool run_frame(playlog_client *client, playlog_gamer gamer, playlog_member member,
                      const int16_t *captured)
{
    int16_t mixed[FRAME_SAMPLES];
    size_t count = FRAME_SAMPLES;
    playlog_update(client);
    playlog_voice_capture(client, PLAYLOG_SHARED_DEVICE, captured,
                          count); /* in the microphone's callback */
    playlog_voice_play(client, PLAYLOG_SHARED_DEVICE, mixed, count); /* in the speaker's */
    uint32_t flags = playlog_get_voice(client, gamer, member);
    bool is_talking = flags & PLAYLOG_VOICE_TALKING;
    return is_talking;
}

static void note_joined(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    if (notice->kind == PLAYLOG_NOTICE_MEMBER_JOINED && !notice->gamer)
        *(playlog_member *)user = notice->member;
}

/* Pell's game marks each change that it sees, so a replay that saw another would differ. */
static void host_until_ivo_has_spoken(bool is_live)
{
    playlog_client *client = host->client;
    playlog_member member = 0;
    playlog_gamer gamer = 0;
    assert_ok(playlog_subscribe(client, note_joined, &member));
    assert_ok(playlog_sign_in_account(client, 0, "Pell", PLAYER_PASSWORD, &gamer));
    playlog_update(client);
    assert_ok(playlog_enable_voice(client, true));
    assert_ok(playlog_create_match(client, PLAYER_MATCH));
    if (is_live) assert_ok(join_first_found(guest, PLAYER_MATCH));
    int changes = 0;
    for (size_t frame = 0; changes < 2; frame++) {
        cr_assert_lt(frame, 30000, "%s", host->problem.message);
        const int16_t *words = sentence()->samples + frame % FRAMES_A_SECOND * FRAME_SAMPLES;
        if (is_live && changes == 0) run_frame(guest->client, guest->gamer, 0, words);
        if (is_live) thread_pause(2000000);
        if (!is_live) cr_assert_not(playlog_voice_wants_microphone(client, SHARED));
        if (run_frame(client, gamer, member, changes == 0 ? words : NULL) == (changes == 1))
            continue;
        assert_ok(playlog_mark(client, changes++ == 0 ? "talking" : "quiet"));
    }
    playlog_unsubscribe(client, note_joined, &member);
}

static char some_speech[25];
static atomic_bool has_speech;
static voice_receiver *receive;

/* Keeps the start of one packet of speech. It must have no NUL, as the search takes a string. */
static void keep_speech(void *voice, uint32_t ordinals, struct span bytes)
{
    struct voice_frame frame;
    if (!has_speech && voice_frame_decode(bytes, &frame) &&
        !memchr(frame.speech.bytes, 0, sizeof some_speech)) {
        memcpy(some_speech, frame.speech.bytes, sizeof some_speech - 1);
        has_speech = true;
    }
    receive(voice, ordinals, bytes);
}

Test(voice_relay, who_is_talking_replays_and_no_sound_is_kept)
{
    player_start(&company.ivo, "Ivo");
    assert_ok(playlog_enable_voice(guest->client, true));
    struct voice_link *link = &guest->client->voice_link;
    receive = link->receive;
    voice_link_listen(link, keep_speech, link->voice);
    player_open(&company.pell);
    host_until_ivo_has_spoken(true);
    for (size_t i = 0; !has_speech; i++) {
        cr_assert_lt(i, 30000);
        run_frame(guest->client, guest->gamer, 0, NULL);
        playlog_voice_capture(host->client, SHARED,
                              sentence()->samples + i % FRAMES_A_SECOND * FRAME_SAMPLES,
                              FRAME_SAMPLES);
        thread_pause(2000000);
    }
    assert_ok(playlog_save_bundle(guest->client, "heard.playlog", 0));
    cr_expect_eq(guest->client->live.data_tape.records, 0);
    player_close(&company.ivo);
    uint64_t events = game_recorded(host);
    close_and_begin_replay(&company.pell);
    host_until_ivo_has_spoken(false);
    cr_expect_geq(game_recorded(host), events, "%s", host->problem.message);
    playlog_close(host->client);
    const char *const places[] = {"heard.playlog", "session.playlog", player_store(&company.ivo),
                                  player_store(&company.pell)};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_keeps_no(places[i], some_speech);
}

Test(voice_relay, a_member_who_comes_and_goes_each_update_does_not_flood_the_log)
{
    given_a_match(PLAYER_MATCH);
    enable_voice();
    player_settle(&company.pell);
    uint64_t recorded = game_recorded(host);
    int64_t start_ns = clock_steady_ns();
    uint32_t changes = 0;
    uint32_t flags = 0;
    for (int i = 0; i < 200; i++) {
        /* Turning the microphone on and off is the quickest way to change who has voice. */
        assert_ok(
            playlog_enable_send_voice(host->client, host->gamer, match_member(host, "Ivo"), i % 2));
        playlog_voice_capture(host->client, SHARED, pell.heard.samples, FRAME_SAMPLES);
        playlog_update(host->client);
        changes += flags != flags_of(host, "Pell");
        flags = flags_of(host, "Pell");
    }
    int64_t allowed = 17 + 2 * (clock_steady_ns() - start_ns) / SECOND_NS;
    cr_expect(changes >= 16 && changes <= allowed, "%u", changes);
    cr_expect_geq(game_recorded(host), recorded + 200 + changes);
    close_company();
}

static bool friend_has_voice(void)
{
    playlog_friends *friends = NULL;
    catch_up(&company.ivo);
    assert_ok(playlog_get_friends(guest->client, guest->gamer, &friends));
    bool has_voice = friends->items[0]->flags & PLAYLOG_FRIEND_HAS_VOICE;
    playlog_free(friends);
    return has_voice;
}

Test(voice_relay, friends_see_who_has_voice)
{
    player_start(&company.ivo, "Ivo");
    setenv("PLAYLOG_ONLINE_SPEEDUP", "300", 1);
    player_start(&company.pell, "Pell");
    make_friends(&company.ivo, &company.pell);
    cr_expect_not(friend_has_voice());
    assert_ok(playlog_enable_voice(host->client, true));
    await_that(friend_has_voice());
    assert_ok(playlog_set_voice_mode(host->client, host->gamer, PLAYLOG_VOICE_OFF));
    await_that(!friend_has_voice());
    close_company();
}
