/* The server's pictures and texts in the Guide, with pictures for the gallery. */
#include "events/avatar_shapes.h"
#include "tests/guide/camera.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/probe.h"

#include <unistd.h>

#define PELLS 0x12d4e0ff
#define IVOS 0xe0127aff
#define BEACONS 0x7ae012ff

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static const char *import_picture(color tint)
{
    write_chequered("picture.png", 64, tint);
    return admin("asset", GAME, "image/png", "picture.png");
}

static void enter(void)
{
    camera_load();
    online_enter();
    cr_assert_eq(unlink(GAME_CATALOG), 0);
    admin("picture", "Pell", import_picture(PELLS));
    admin("picture", "Ivo", import_picture(IVOS));
}

SERVICE_SUITE_FROM(served_gallery, enter);

/* Draws until all that the screen wants has come. */
static const playlog_image *develop(void)
{
    const playlog_image *image = NULL;
    do {
        settle(&pell);
        assert_ok(playlog_guide_draw_image(pell.game.client, 480, 360, &image));
    } while (pell.game.client->host->pictures.under_way > 0);
    return image;
}

static bool shows(color tint)
{
    const playlog_image *image = develop();
    struct pixel wanted = pixel_of(tint);
    return span_find((struct span){(const char *)image->pixels, sizeof wanted * 480 * 360},
                     (struct span){(const char *)&wanted, sizeof wanted}) != SIZE_MAX;
}

static void develop_and_shoot(const char *name)
{
    pass_over_toasts();
    develop();
    shoot(name);
}

static void start_pell(const char *series)
{
    player_start(&pell, "Pell");
    camera_aim(&pell.game, series);
    pass_over_toasts();
}

Test(served_gallery, pictures_are_drawn_and_the_session_hears_nothing_of_them)
{
    admin_fed(text("{'key':'beacon','name':'Beacon','description':'Lit the lamp on the point.',"
                   "'howToEarn':'Light the lamp.','score':15,'picture':'%s'}",
                   import_picture(BEACONS)),
              "achievement", GAME);
    player_start(&ivo, "Ivo");
    start_pell("served");
    playlog_client *client = pell.game.client;
    show(&pell, PLAYLOG_PAGE_ACHIEVEMENTS);
    cr_expect_not(shows(BEACONS), "it is grey until it is earned");
    develop_and_shoot("achievements-locked");
    assert_ok(playlog_award(client, pell.game.gamer, "beacon"));
    cr_expect(shows(BEACONS));
    develop_and_shoot("achievements");
    press(&pell, "e");
    develop_and_shoot("achievement");

    assert_ok(playlog_guide_close(client));
    assert_ok(playlog_show_player_review(client, 0, "Ivo"));
    player_settle(&pell);
    uint64_t events = game_recorded(&pell.game);
    cr_expect(shows(PELLS) && shows(IVOS));
    cr_expect_eq(game_recorded(&pell.game), events);

    make_friends(&pell, &ivo);
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    develop_and_shoot("friends");
    cr_expect(shows(IVOS));
    press(&pell, "ve");
    choose(&pell, PHRASE_block);
    develop_and_shoot("block");
    choose(&pell, PHRASE_block);
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    cr_expect_not(shows(IVOS), "the server now refuses it");
    develop_and_shoot("blocked");
    player_close(&ivo);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), "IHDR");
}

Test(served_gallery, an_account_that_may_not_view_profiles_sees_only_its_own_picture)
{
    admin("privilege", "Pell", "profileViewing", "blocked");
    start_pell("barred");
    assert_ok(playlog_show_friend_request(pell.game.client, 0, "Ivo"));
    cr_expect(shows(PELLS));
    cr_expect_not(shows(IVOS));
    shoot("friend-request");
    player_close(&pell);
}

Test(served_gallery, the_pages_that_only_a_server_fills)
{
    static const char *const to[] = {"Pell"};
    char widest[PLAYLOG_MESSAGE_TEXT_MAX + 1] = {0};
    memset(widest, 'W', PLAYLOG_MESSAGE_TEXT_MAX);
    const char *const messages[] = {widest, "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine",
                                    "Good race! The wind turns at the second buoy, so keep well "
                                    "to the left next time. Again tomorrow, at the same hour?"};
    player_start(&ivo, "Ivo");
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        pass_seconds(2);
        assert_ok(playlog_send_message(ivo.game.client, ivo.game.gamer, to, 1, messages[i]));
    }
    start_pell("served");
    show(&pell, PLAYLOG_PAGE_MESSAGES);
    develop_and_shoot("messages");
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        press(&pell, "ve");
        develop_and_shoot(text("message-%zu", i + 1));
        press(&pell, "q");
    }
    show(&pell, PLAYLOG_PAGE_LEADERBOARDS);
    develop_and_shoot("empty-board");
    assert_ok(playlog_rate(ivo.game.client, ivo.game.gamer,
                           &(playlog_rating){.board = "lap", .rating = 61}));
    press(&pell, "e");
    develop_and_shoot("board");
    cr_expect(shows(IVOS));
    show(&pell, PLAYLOG_PAGE_MARKETPLACE);
    develop_and_shoot("game-content");
    player_close(&ivo);
    player_close(&pell);
}

Test(served_gallery, a_friends_display_name_comes_with_their_picture)
{
    admin("display-name", "Ivo", "Ивоша");
    admin("display-name", "Pell", "Pëll");
    player_start(&ivo, "Ivo");
    start_pell("named");
    make_friends(&pell, &ivo);
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    develop_and_shoot("friends");
    playlog_client *client = pell.game.client;
    struct span name = host_pictures(client).name_of_gamer(client, pell.game.gamer, span_of("Ivo"));
    cr_expect(span_equal(name, span_of("Ивоша")));
    player_close(&pell);
    player_close(&ivo);
    assert_keeps_no(player_store(&pell), "Ивоша");
}

Test(served_gallery, a_report_and_the_terms_of_a_ban)
{
    start_pell("moderation");
    playlog_client *client = pell.game.client;
    assert_ok(playlog_show_gamer_card(client, 0, "Ivo"));
    choose(&pell, PHRASE_report_player);
    develop_and_shoot("report");
    choose(&pell, PHRASE_conduct_cheating);
    shoot("report-text");
    enter_text(&pell, "");
    develop_and_shoot("reported");
    assert_ok(playlog_guide_close(client));

    pass_over_toasts();
    admin("ban", "Pell", "--until", "7d", "--reason",
          repeated("Your laps are faster than light.", " ", 7));
    poll_now(client, pell.game.gamer);
    game_await(&pell.game, "out Pell banned;");
    shoot("banned");
    pass_over_toasts();
    admin("ban", "Pell", "--reason", "Speed hack");
    assert_ok(playlog_show_sign_in(client, 1, true));
    type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    shoot("banned-sign-in");
    player_close(&pell);
}

Test(served_gallery, a_friend_without_a_picture_shows_the_avatar_that_they_made)
{
    static struct player wren = {.machine = "wren"};
    struct avatar avatar = avatar_random(1);
    avatar.origin = AVATAR_CHOSEN;
    avatar_set(&avatar, TRAIT_BACKDROP_COLOR, BEACONS >> 8);
    avatar_set(&avatar, TRAIT_BACKDROP, BACKDROP_PLAIN);
    add_account("Wren");
    player_start(&wren, "Wren");
    start_pell("avatars");
    make_friends(&pell, &wren);
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    develop_and_shoot("friends");
    cr_expect(!shows(BEACONS));

    assert_ok(client_change_avatar(wren.game.client, wren.game.gamer, &avatar));
    player_close(&wren);
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    cr_expect(shows(BEACONS));
    player_close(&pell);
}
