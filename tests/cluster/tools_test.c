/* The operator's tools, on the copy of any node. */
#include "service/executor/turn.h"
#include "tests/cluster/support/nodes.h"
#include "tests/recovery/search.h"
#include "tests/service/console/given.h"

#include <stdlib.h>

CLUSTER_SUITE(cluster_tools);

/* The helpers run tools on the first node's store, so that node becomes a follower. */
static void start_with_first_following(void)
{
    database_open_alone(&database);
    start_nodes(2, NULL);
    node_stop(&nodes[0]);
    cr_assert_eq(await_writer(NULL), &nodes[1]);
    node_start(&nodes[2], NULL);
    node_start(&nodes[0], WORDS("--console-port", "0"));
    await_that(node_readiness(&nodes[0]) == 200);

    const char *line = NULL;
    for (char *output = NULL; !line || !strchr(line, '\n'); free(output)) {
        output = read_text(DATABASE ".out");
        line = strstr(text("%s", output), "console listening");
    }
    console_port = (uint16_t)strtol(strrchr(line, ':') + 1, NULL, 10);
    talk_to(&nodes[2]);
}

static void expect_commands_to_reach_every_node(const struct player *player)
{
    define_achievement("win", "{}");
    ok(player, "achievements.award", "{'key':'win'}");
    await_caught_up(&nodes[0], &nodes[1]);
    tool_output("revoke", ON_GAME, player->gamertag, "win", "--reason", "cheat");
    expect_each(ok(player, "achievements.list", "{}"), "achievements", "earnedTicks", "0");
    expect_at(tool_json("why", ON_GAME, player->gamertag, "win"), "cause", "'revoked'");

    /* So many accounts take several commits. */
    write_quoted("accounts.jsonl", lines_of_accounts(700));
    expect_at(admin_json("import", "accounts.jsonl"), "", "{'imported':700}");
    signed_in(&(struct player){.username = "user699", .password = IMPORTED_PASSWORD}, GAME);
    admin_refused("CONFLICT", "long enough\n", "user", "user5", "Another");
    cr_expect_eq(run_program(ADMIN_PATH, "", WORDS(nodes[1].store, "title", "b", "B"))->status, 0);
    admin("sign-up", "b", "open");
}

/* A tool that stalls in its turn holds writes up for a while, and must then decide again. */
static void expect_overtaken_turn_to_be_void(const struct player *from, const struct player *to)
{
    playlog_error error;
    struct log *log = NULL;
    struct tool_turn turn;
    assert_ok(log_open(DATABASE, LOG_EXISTING, &log, &error));
    assert_ok(turn_take(&turn, log, 0, &error));
    write_to(from, to, "after the turn");
    struct write_batch batch = {0};
    cr_assert(write_batch_add(&batch, 1, &(struct event){.type = EVENT_session_end}, NULL));
    assert_result(turn_end(&turn, log, turn.position, &batch, &error), PLAYLOG_QUEUE_FULL);
    turn_close(&turn);
    write_batch_free(&batch);
    log_close(log);
}

static bool has_text(const struct test_node *node, const char *const *words)
{
    for (; *words; words++) {
        if (file_holding(node->store, *words)) return true;
    }
    return false;
}

static const char *const *play_someone_to_forget(const char *gamertag, const struct player *reader)
{
    static const char *words[5];
    struct player player = new_player(gamertag);
    words[0] = gamertag;
    words[1] = player.id;
    words[2] = text("a letter from %s", player.password + 1);
    words[3] = text("%zu a reason to remember", strlen(gamertag));
    write_to(&player, reader, words[2]);
    ok(&player, "achievements.award", "{'key':'win'}");
    await_caught_up(&nodes[0], &nodes[1]);
    tool_output("revoke", ON_GAME, gamertag, "win", "--reason", words[3]);
    for (size_t i = 0; i < 3; i++) {
        await_caught_up(&nodes[i], &nodes[1]);
        for (const char *const *word = words; *word; word++)
            cr_assert(has_text(&nodes[i], WORDS(*word)), "%s", *word);
    }
    return words;
}

/* The node at which it was asked for is clean at once. */
static void expect_gone_everywhere(const char *const *words)
{
    cr_expect_not(has_text(&nodes[0], words));
    await_that(!has_text(&nodes[1], words) && !has_text(&nodes[2], words));
}

static void forget_in_console(const char *gamertag, const char *id)
{
    admin_fed(OPERATOR_PASSWORD, "operator", "mira");
    await_text(&(struct visitor){0}, "/sign-in", "Password");
    struct visitor mira = web_sign_in((struct visitor){0}, "mira");
    int number = player_number(&mira, &(struct player){.id = id});
    struct web_page page = web_post(&mira, text("/do/forget?id=%d", number),
                                    text("reason=they+asked&confirm=%s", gamertag));
    cr_assert_eq(page.status, 303, "%s", page.body);
    expect_contains(page_text(&mira, "/players"), "The account is erased");
}

Test(cluster_tools, commands_go_through_the_writer_and_an_erasure_reaches_every_copy)
{
    start_with_first_following();
    struct player ann = new_player("Ann");
    struct player bob = new_player("Bob");
    expect_commands_to_reach_every_node(&ann);
    expect_overtaken_turn_to_be_void(&ann, &bob);
    ok(&bob, "achievements.award", "{'key':'win'}");

    const char *const *words = play_someone_to_forget("Quillon", &bob);
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    expect_gone_everywhere(words);
    words = play_someone_to_forget("Zebedeus", &bob);
    forget_in_console("Zebedeus", words[1]);
    expect_gone_everywhere(words);

    for (size_t i = 0; i < 3; i++) {
        await_caught_up(&nodes[i], &nodes[1]);
        expect_text(hashes_of(&nodes[i]), hashes_of(&nodes[1]));
        expect_at(tool_json("replay", "--store", nodes[i].store), "identical", "true");
    }
    expect_at(tool_json("audit", ON_GAME, "Bob"), "awards.0.key", "'win'");
    assert_contains(tool_output("sessions", "--store", nodes[1].store), "running");
    const char *sessions = tool_output("sessions", ON_STORE);
    cr_expect(strstr(sessions, "unfinished") && !strstr(sessions, "crashed"), "%s", sessions);

    /* Without its node, a copy can be read and no more. */
    node_stop(&nodes[0]);
    const char *before = hashes_of(&nodes[0]);
    expect_at(admin_json("account", "Ann"), "gamertag", "'Ann'");
    const struct tool_run *run = run_admin("", WORDS("title", "c", "C"));
    cr_expect_eq(run->status, 1);
    assert_contains(run->err, "is a node's copy");
    assert_contains(tool_error(1, "forget", "Ann", "--yes", ON_STORE), "a node's copy");
    tool_output("backup", ON_STORE, "-o", "backup");
    assert_contains(tool_error(1, "restore", "backup", ON_STORE), "start a new cluster");
    expect_text(hashes_of(&nodes[0]), before);
}
