/* A person who has used every feature is forgotten, on each machine and on the server. */
#include "tests/online/matches/company.h"
#include "tests/online/support/guided.h"
#include "tests/recovery/search.h"

static void enter(void)
{
    online_enter();
    game_write(GAME_BOARDS, "[{'key':'duel','arbitrated':true},{'key':'lap'}]");
    admin("provision", GAME, "title");
}

SERVICE_SUITE_FROM(erasure, enter);

static void write_results(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)user;
    bool is_theirs = notice->gamertag && strcmp(notice->gamertag, "Pell") == 0;
    playlog_column boast = {"boast", PLAYLOG_COLUMN_STRING,
                            .data = is_theirs ? "secret-boast" : "open-boast"};
    playlog_rating rating = {"lap", .rating = 9, .columns = &boast, .column_count = 1};
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED)
        assert_ok(playlog_match_rate(client, notice->member, &rating));
    rating.board = "duel";
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED)
        assert_ok(playlog_match_report(client, notice->member, &rating));
}

static void play_ranked_game(void)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    assert_ok(playlog_subscribe(host->client, write_results, NULL));
    assert_ok(playlog_subscribe(guest->client, write_results, NULL));
    assert_ok(match_say(host, host->gamer, PLAYLOG_ALL_MEMBERS, "secret-packet"));
    start_game();
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported;");
    await_heard(guest, "reported;");
    await_that(strstr(game_board(guest, "duel"), "Pell"));
    assert_ok(playlog_leave_match(guest->client));
    assert_ok(playlog_leave_match(host->client));
}

static void act(struct game *game, playlog_social_action action, const char *subject)
{
    assert_ok(playlog_act(game->client, game->gamer, action, subject));
}

static void meet_others(void)
{
    make_friends(&company.pell, &company.ivo);
    assert_ok(playlog_send_message(host->client, host->gamer, (const char *[]){"Ivo"}, 1,
                                   "secret-message"));
    assert_ok(playlog_send_message(guest->client, guest->gamer, (const char *[]){"Pell"}, 1,
                                   "secret-reply"));
    assert_ok(playlog_set_presence(host->client, host->gamer, PLAYLOG_PRESENCE_LEVEL, 3));
    act(host, PLAYLOG_SET_STATUS, "busy");
    act(host, PLAYLOG_SET_ZONE, "pro");
    act(host, PLAYLOG_PREFER, "Ivo");
    act(guest, PLAYLOG_PREFER, "Pell");
    act(host, PLAYLOG_INVITE_TO_PARTY, "Ivo");
    catch_up(&company.ivo);
    act(guest, PLAYLOG_JOIN_PARTY, "Pell");
    add_account("Tamsin");
    act(host, PLAYLOG_BLOCK, "Tamsin");
    playlog_profile *profile = NULL;
    assert_ok(playlog_find_gamer(guest->client, "Pell", &profile));
    playlog_free(profile);
    assert_ok(playlog_create_match(host->client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    assert_ok(playlog_invite(host->client, host->gamer, "Ivo"));
    catch_up(&company.ivo);
    assert_ok(playlog_leave_match(host->client));
}

/* Leaves their text in a data tape, a bug report and snapshots. */
static void fill_other_files(void)
{
    char frame[] = "secret-frame";
    playlog_error error;
    const char *store = player_store(&company.pell);
    assert_ok(playlog_mark(host->client, "secret-mark"));
    assert_ok(playlog_replayable(host->client, "input", frame, sizeof frame));
    assert_ok(directory_create(text("%s/reports", store), &error));
    assert_ok(playlog_save_bundle(host->client, text("%s/reports/bug.playlog", store), 0));
    for (const char *const *it = WORDS(store, player_store(&company.ivo), DATABASE); *it; it++) {
        tool_output("compact", "--store", *it);
        cr_expect(file_holding(text("%s/snapshots", *it), "Pell"), "%s", *it);
    }
    cr_expect(file_holding(text("%s/tapes", store), "secret-frame"));
#ifndef _WIN32 /* There it is sealed. */
    cr_expect(file_holding(text("%s/data", company.pell.machine), "Pell"), "no credential");
#endif
}

static void use_the_rest(void)
{
    playlog_column ghost = {"ghost", PLAYLOG_COLUMN_STREAM, .data = "secret-ghost", .size = 12};
    playlog_rating lap = {"lap", .rating = 99, .columns = &ghost, .column_count = 1};
    assert_ok(playlog_rate(host->client, host->gamer, &lap));
    assert_ok(playlog_award(host->client, host->gamer, "first"));
    assert_ok(playlog_report_stat(host->client, host->gamer, "miles", PLAYLOG_STAT_SUM, 5));
    begin_field(host, "secret-offer", false);
    enter_text(&company.pell, "secret-typed");
    meet_others();
    assert_ok(playlog_sign_in_guest(host->client, PLAYLOG_ANY_PLAYER, NULL));
    assert_contains(game_board(guest, "lap"), "Pell 99");
    admin_fed("{'gameDifficulty':'Hard'}", "game-defaults", "Pell");
    server_tool("revoke", "Pell", "first", "--reason", "secret-reason", "--game", GAME);
    assert_ok(playlog_flush(host->client));
    assert_ok(playlog_flush(guest->client));
}

static const char *account_id(void)
{
    const char *lines =
        tool_output("log", "--type", "account", "--gamer", "Pell", "--json", "--store", DATABASE);
    const char *id = string_at(json_of((struct span){lines, strcspn(lines, "\n")}), "id");
    cr_assert_eq(strlen(id), PROTOCOL_ID_DIGITS);
    return id;
}

static void forget_on(struct player *player)
{
    player_options(player);
    tool_output("forget", "Pell", "--yes", "--store", player_store(player));
}

static void expect_nothing_of(const char *id)
{
    const char *const *folders = WORDS(company.pell.machine, company.ivo.machine, DATABASE);
    for (; *folders; folders++) {
        for (const char *const *trace = WORDS("secret-", "Pell", id); *trace; trace++) {
            const char *holder = file_holding(*folders, *trace);
            cr_expect_null(holder, "%s holds %s", holder, *trace);
        }
    }
}

Test(erasure, no_file_has_anything_of_them_while_the_games_and_the_server_run)
{
    play_ranked_game();
    use_the_rest();
    fill_other_files();
    const char *id = account_id();
    const char *const *stores =
        WORDS(player_store(&company.pell), player_store(&company.ivo), DATABASE);
    const char *heads[3];
    for (int i = 0; i < 3; i++) {
        for (const char *const *trace = WORDS("secret-boast", "secret-ghost", id); *trace; trace++)
            cr_expect(file_holding(stores[i], *trace), "%s never had %s", stores[i], *trace);
        heads[i] = text("%s", string_at(tool_json("verify", "--store", stores[i]), "head"));
    }
    cr_expect(file_holding(DATABASE, "secret-reason") && file_holding(DATABASE, "secret-message"));

    server_tool("forget", "Pell", "--yes");
    catch_up(&company.ivo);
    assert_ok(playlog_flush(guest->client));
    forget_on(&company.pell);
    forget_on(&company.ivo);
    expect_nothing_of(id);

    await_heard(host, "out Pell erased;");
    assert_ok(playlog_award(guest->client, guest->gamer, "second"));
    assert_text(game_board(guest, "duel"), "1 Ivo 9;");
    assert_ok(playlog_close(host->client));
    assert_ok(playlog_close(guest->client));
    server_stop();
    expect_nothing_of(id);
    for (int i = 0; i < 3; i++) {
        const struct json *report = tool_json("verify", "--head", heads[i], "--store", stores[i]);
        cr_expect_gt(int_at(report, "redactedCommits"), 0);
        cr_expect(file_holding(stores[i], "open-boast") || i == 0);
    }
    expect_has(tool_json("replay", "--store", DATABASE), "", "{'identical':true}");
}

static const char *full_name(struct player *player)
{
    const char *log = tool_output("log", "--store", player_store(player));
    for (const char *name = log; (name = strstr(name, "Pell@")); name++) {
        if (strspn(name + 5, "0123456789abcdef") == 12) return text("%.17s", name);
    }
    cr_assert_fail("%s", log);
    return NULL;
}

static void start_and_boast(struct player *pell)
{
    player_start(pell, "Pell");
    playlog_column boast = {"boast", PLAYLOG_COLUMN_STRING, .data = "secret-boast"};
    playlog_rating lap = {"lap", .rating = 9, .columns = &boast, .column_count = 1};
    assert_ok(playlog_rate(pell->game.client, pell->game.gamer, &lap));
    assert_contains(game_board(&pell->game, "lap"), "Pell 9");
}

Test(erasure, an_accounts_full_name_takes_the_rows_that_the_server_listed_too)
{
    struct player pell = {.machine = "a"};
    start_and_boast(&pell);
    player_close(&pell);
    const char *store = player_store(&pell);
    assert_contains(tool_output("forget", full_name(&pell), "--yes", "--store", store), "unsent");
    cr_expect_null(file_holding("a", "Pell"));
    cr_expect_null(file_holding("a", "secret-"));
}

Test(erasure, the_next_start_signs_in_only_the_others)
{
    struct player both = {.machine = "a"};
    player_start(&both, "Pell");
    assert_ok(playlog_sign_in_account(both.game.client, PLAYLOG_ANY_PLAYER, "Ivo", PLAYER_PASSWORD,
                                      NULL));
    player_close(&both);
    forget_on(&both);
    cr_expect_null(file_holding("a", "Pell"));

    player_open(&both);
    while (playlog_is_auto_signing_in(both.game.client))
        settle(&both);
    assert_contains(game_heard(&both.game), "in Ivo;");
    player_close(&both);
    cr_expect_null(file_holding("a", "Pell"));
}

static void expect_machine_without(const char *key)
{
    for (const char *const *trace = WORDS("secret-", "Pell", key); *trace; trace++) {
        const char *holder = file_holding("a", *trace);
        cr_expect_null(holder, "%s holds %s", holder, *trace);
    }
}

Test(erasure, a_game_that_hears_of_it_from_the_server_erases_them_too)
{
    struct player pell = {.machine = "a"};
    start_and_boast(&pell);
    const char *key = full_name(&pell) + strlen("Pell@");
    server_tool("forget", "Pell", "--yes");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    game_await(&pell.game, "out Pell erased;");
    assert_ok(playlog_close(pell.game.client));
    expect_machine_without(key);
}

Test(erasure, so_does_one_that_hears_of_it_at_its_next_start)
{
    struct player pell = {.machine = "a"};
    start_and_boast(&pell);
    const char *key = full_name(&pell) + strlen("Pell@");
    player_close(&pell);
    server_tool("forget", "Pell", "--yes");
    player_open(&pell);
    game_await(&pell.game, "refused Pell as 0 erased;");
    assert_ok(playlog_flush(pell.game.client));

    /* The copy is what a crash would have left, and its next start does the rest. */
    tool_output("backup", "--store", player_store(&pell), "-o", "b/store");
    cr_assert(file_holding("b", "Pell"));
    assert_ok(playlog_close(pell.game.client));
    expect_machine_without(key);
    struct player crashed = {.machine = "b"};
    player_open(&crashed);
    cr_expect_null(file_holding("b/store", "Pell"));
    player_close(&crashed);
}

/* Plays another title, whose store is beside the first one's. */
static void open_other_title(struct player *player)
{
    playlog_options options = player_options(player);
    playlog_configuration configuration = *options.configuration;
    configuration.game_id = "other";
    options.configuration = &configuration;
    options.store_directory = "a/other";
    game_open_with(&player->game, options);
}

static void remember_in_other_title(struct player *player)
{
    open_other_title(player);
    assert_ok(playlog_sign_in_account(player->game.client, 0, "Pell", PLAYER_PASSWORD, NULL));
    assert_ok(playlog_close(player->game.client));
}

Test(erasure, the_accounts_sign_ins_go_in_every_title_and_a_namesakes_stay)
{
    struct player pell = {.machine = "a"};
    admin("provision", "other", "title");
    player_start(&pell, "Pell");
    player_close(&pell);
    remember_in_other_title(&pell);
    forget_on(&pell);
    cr_expect_null(file_holding("a/data", "Pell"));

    player_start(&pell, "Pell");
    player_close(&pell);
    server_tool("forget", "Pell", "--yes");
    add_account("Pell");
    remember_in_other_title(&pell);
    forget_on(&pell);
    game_heard(&pell.game);
    open_other_title(&pell);
    game_await(&pell.game, "in Pell;");
    assert_ok(playlog_close(pell.game.client));
}
