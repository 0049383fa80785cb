/* The avatars of accounts, with the real server. */
#include "events/avatar.h"
#include "io/digest.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/proxied.h"
#include "tests/online/sync/machines.h"
#include "tests/support/avatar_catalog.h"

SYNC_SUITE(account_avatars);

static struct player ivo = {.machine = "ivo"};

static const char *digits_of(const void *bytes, size_t size)
{
    char digits[DESCRIPTION_DIGITS + 1] = "";
    hex_encode(bytes, size, digits);
    return text("%s", digits);
}

static const char *worn(const struct player *player)
{
    playlog_avatar avatar;
    assert_ok(playlog_get_avatar(player->game.client, player->game.gamer, &avatar, NULL));
    return digits_of(&avatar, sizeof avatar);
}

static const char *described(const struct player *player)
{
    playlog_avatar_description it;
    assert_ok(
        playlog_get_avatar(player->game.client, player->game.gamer, &(playlog_avatar){{0}}, &it));
    return digits_of(&it, sizeof it);
}

/* Randomises it in the editor, and does not wait for the server. */
static const char *edit(struct player *player)
{
    const char *before = worn(player);
    strike(&player->game, "he^eYh");
    cr_assert_str_neq(worn(player), before);
    return worn(player);
}

/* Returns how Pell looks to Ivo's game. */
static const char *as_ivo_finds_it(void)
{
    playlog_found_avatar *found = NULL;
    player_start(&ivo, "Ivo");
    assert_ok(playlog_find_avatar(ivo.game.client, "pell", &found));
    const char *digits = digits_of(&found->avatar, sizeof found->avatar);
    playlog_free(found);
    cr_expect_str_neq(worn(&ivo), digits);
    assert_result(playlog_find_avatar(ivo.game.client, "Nobody", &found), PLAYLOG_NOT_FOUND);
    player_close(&ivo);
    return digits;
}

static void expect_on(struct player *machine, const char *avatar)
{
    start(machine);
    expect_text(worn(machine), avatar);
    player_close(machine);
}

Test(account_avatars, a_new_account_has_one_and_an_edit_follows_it_even_if_the_game_quits_at_once)
{
    start(&home);
    const char *given = worn(&home);
    expect_text(as_ivo_finds_it(), given);
    expect_on(&away, given);
    const char *chosen = edit(&home);
    player_close(&home);
    expect_on(&away, chosen);
    expect_text(as_ivo_finds_it(), chosen);
}

Test(account_avatars, an_edit_in_an_outage_lasts_and_arrives_unless_a_later_one_has)
{
    start(&home);
    server_stop();
    const char *first = edit(&home);
    player_close(&home);
    server_come_back();
    expect_on(&home, first);
    expect_on(&away, first);

    start(&home);
    server_stop();
    edit(&home);
    player_close(&home);
    server_come_back();
    pass_time(HOUR);
    start(&away);
    const char *later = edit(&away);
    player_close(&away);
    expect_on(&home, later);
    expect_text(as_ivo_finds_it(), later);
}

Test(account_avatars, a_restored_server_gets_it_back_and_a_restored_store_does_not_undo_it)
{
    start(&home);
    edit(&home);
    player_close(&home);
    copy_save(&home, &away);
    back_up_server("backup");
    start(&home);
    const char *chosen = edit(&home);
    player_close(&home);

    restore_server("backup");
    expect_on(&home, chosen);
    expect_on(&away, chosen);
    expect_text(as_ivo_finds_it(), chosen);
}

/* Returns the avatar of a new local profile, which Pell's account has then brought. */
static const char *bring_new_profile(struct player *machine)
{
    open_game(machine, false, PLAYLOG_NO_AUTO_SIGN_IN);
    machine->game.gamer = game_sign_in(&machine->game, "Wren");
    award(machine, "first");
    const char *wrens = worn(machine);
    player_close(machine);
    open_game(machine, false, PLAYLOG_NO_AUTO_SIGN_IN);
    player_close(machine);
    start(machine);
    assert_ok(playlog_bring_progress(machine->game.client, machine->game.gamer, "Wren"));
    player_close(machine);
    return wrens;
}

Test(account_avatars, only_the_first_profile_whose_progress_is_brought_brings_its_avatar)
{
    const char *first = bring_new_profile(&home);
    cr_assert_str_neq(bring_new_profile(&away), first);
    expect_on(&away, first);
    expect_text(as_ivo_finds_it(), first);
}

static const char *describe_pell(void)
{
    write_catalog(catalog_manifest("'catalogVersion': 3, 'reader': 2,", ""));
    admin("avatar-catalog", "catalog");
    struct description description = plain_description();
    description_set_item(&description, SLOT_EARRINGS, EARRINGS_ID);
    description.fields[DESCRIPTION_FORMAT] = 3;
    admin_fed(description_digits(description), "avatar", "Pell", "set");
    return description_digits(description);
}

Test(account_avatars, the_latest_of_an_edit_a_description_and_a_clearing_counts)
{
    start(&home);
    const char *given = worn(&home);
    edit(&home);
    player_close(&home);
    const char *description = describe_pell();
    start(&home);
    expect_text(described(&home), description);
    assert_contains(worn(&home), "deaa84");
    expect_text(as_ivo_finds_it(), worn(&home));
    const char *chosen = edit(&home);
    player_close(&home);

    start(&away);
    expect_text(worn(&away), chosen);
    expect_text(described(&away), description);
    char *exported = NULL;
    assert_ok(playlog_export_account(away.game.client, away.game.gamer, &exported));
    cr_expect(strstr(exported, chosen) && strstr(exported, description));
    playlog_free(exported);
    player_close(&away);
    admin("avatar", "Pell", "clear");
    expect_on(&home, given);
    expect_text(as_ivo_finds_it(), given);
}

Test(account_avatars, a_server_of_cna_gives_the_description_and_an_edit_stays_on_the_machine)
{
    const char *description = describe_pell();
    struct proxy *proxy = open_behind_cna_proxy(&home, "1");
    player_settle(&home);
    expect_text(described(&home), description);
    const char *chosen = edit(&home);
    player_settle(&home);
    player_close(&home);
    sign_in_behind(proxy, &home);
    player_settle(&home);
    expect_text(worn(&home), chosen);
    expect_text(described(&home), description);
    player_close(&home);
    cr_expect_eq(proxy_count(proxy, "playlog.setAvatar") + proxy_count(proxy, "avatars.set"), 0);
    proxy_stop(proxy);
}

Test(account_avatars, forget_takes_it_from_each_store)
{
    start(&home);
    const char *chosen = edit(&home);
    player_close(&home);
    as_ivo_finds_it();
    const char *const stores[] = {DATABASE, text("%s", player_store(&home)),
                                  text("%s", player_store(&ivo))};
    server_stop();
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        assert_contains(tool_output("log", "--json", "--store", stores[i]), chosen);
        tool_output("forget", "Pell", "--yes", "--store", stores[i]);
        cr_expect_null(strstr(tool_output("log", "--json", "--store", stores[i]), chosen));
    }
    server_come_back();
}
