#include "engine/corrections/merge.h"
#include "engine/history/walk.h"
#include "projections/facts.h"
#include "tests/history/store.h"

#include <stdio.h>

SANDBOXED_SUITE(corrections);

static playlog_error error;

static void revoke_rating(const char *store, int64_t rating, bool undoes)
{
    struct log *log = NULL;
    struct walk walk;
    const struct logged_event *logged = NULL;
    assert_ok(log_open(store, LOG_EXISTING, &log, &error));
    assert_ok(walk_start(&walk, log, 0, &error));
    do {
        assert_ok(walk_next(&walk, &logged, &error));
        cr_assert(logged);
    } while (logged->event.type != EVENT_rating || logged->event.rating.rating != rating);

    struct rated rated = rated_in(&logged->event, origin_of(logged));
    struct input input = {.event.type = EVENT_rating_revocation,
                          .gamertag = names_get(&walk.gamers, rated.submission.gamer)};
    input.event.rating_revocation = revocation_of(rated.board, rated.mode, &rated.submission);
    input.event.rating_revocation.undoes = undoes;
    play_input(store, input);
    assert_replays(log, NULL);
    walk_free(&walk);
    log_close(log);
}

static uint64_t merge(const char *into, const char *from)
{
    struct log *other = NULL;
    struct merge_counts counts;
    playlog_client *client = open_store(into);
    struct log *log = NULL;
    struct hex session = client->session_text;
    assert_ok(log_open(into, LOG_EXISTING, &log, &error));
    assert_ok(log_open(from, LOG_EXISTING, &other, &error));
    struct history ours = {.log = log, .uses_snapshots = true};
    cr_assert_eq(merge_store(ours, other, NULL, &counts, &error), PLAYLOG_OK, "%s", error.message);
    assert_ok(playlog_flush(client));
    await_change_over(client);

    /* What a running game has folded step by step is what a later one loads. */
    struct state loaded = {0};
    struct digest hashes[2];
    assert_ok(history_load(&(struct history){.log = log}, client->session.stored.position, &loaded,
                           &error));
    assert_ok(state_hash(&loaded, &hashes[0], &error));
    assert_ok(state_hash(&client->session.stored, &hashes[1], &error));
    cr_assert(digest_equal(&hashes[0], &hashes[1]));
    state_free(&loaded);

    assert_ok(playlog_close(client));
    assert_replays(log, session.text);
    log_close(other);
    log_close(log);
    return counts.events;
}

Test(corrections, a_revoked_rating_falls_back_to_the_one_before_until_that_is_undone)
{
    play_rating("store", "Ada", "score", 10);
    play_rating("store", "Bo", "score", 20);
    play_rating("store", "Ada", "score", 999);
    revoke_rating("store", 999, false);
    cr_assert_str_eq(visible_state("store"), "row score 1 Bo 20\nrow score 2 Ada 10\n");
    revoke_rating("store", 20, false);
    revoke_rating("store", 999, true);
    cr_assert_str_eq(visible_state("store"), "row score 1 Ada 999\n");
}

Test(corrections, a_revoked_award_is_not_earned_again_until_that_is_undone)
{
    struct input revocation = {.event.type = EVENT_award_revocation, .gamertag = span_of("Ada")};
    revocation.event.award_revocation.key = span_of("gold");
    play_award("store", "Ada", "gold");
    play_award("store", "Ada", "silver");
    play_input("store", revocation);
    play_award("store", "Ada", "gold");
    cr_assert_str_eq(visible_state("store"), "award Ada silver\n");

    playlog_client *client = open_store("store");
    playlog_achievements *earned = NULL;
    assert_ok(playlog_get_achievements(client, sign_in(client, "Ada"), &earned));
    cr_assert(earned->count == 1 && strcmp(earned->items[0]->key, "silver") == 0);
    playlog_free(earned);
    assert_ok(playlog_close(client));

    revocation.event.award_revocation.undoes = true;
    play_input("store", revocation);
    cr_assert_str_eq(visible_state("store"), "award Ada gold\naward Ada silver\n");
}

Test(corrections, after_a_reset_all_can_be_earned_again_in_the_same_session)
{
    write_text("GamerServices/Achievements.json",
               "[{\"key\":\"gold\",\"score\":1},{\"key\":\"rich\",\"score\":1,\"stat\":\"coins\","
               "\"threshold\":5}]");
    play_rating("store", "Bo", "score", 1);
    playlog_client *client = open_store("store");
    playlog_gamer ada = sign_in(client, "Ada");
    for (int round = 0; round < 2; round++) {
        assert_ok(playlog_award(client, ada, "gold"));
        assert_ok(playlog_report_stat(client, ada, "coins", PLAYLOG_STAT_SUM, 5));
        assert_ok(playlog_rate(client, ada, &(playlog_rating){.board = "score", .rating = 7}));
        assert_ok(playlog_flush(client));
        cr_assert_str_eq(visible_state("store"), "award Ada gold\naward Ada rich\nrow score 1 Ada "
                                                 "7\nrow score 2 Bo 1\nstat Ada coins 5\n");
        assert_ok(playlog_reset_progress(client, ada));
        cr_assert_str_eq(visible_state("store"), "row score 1 Bo 1\n");
    }
    assert_replays(client->reader.log, client->session_text.text);
    assert_ok(playlog_close(client));
}

Test(corrections, a_merge_counts_each_thing_once_and_in_order_of_time)
{
    play_stat("home", "Ada", "coins", 100);
    copy_store("home", "away");
    play_rating("away", "Cy", "score", 5);
    play_award("away", "Ada", "gold");
    play_rating("home", "Bo", "score", 5);
    play_award("home", "Ada", "gold");
    play_stat("home", "Ada", "coins", 20);
    play_stat("away", "Ada", "coins", 3);
    play_rating("home", "Ada", "score", 9);
    play_rating("away", "Ada", "score", 1);

    static const char *const joined = "award Ada gold\nrow score 1 Cy 5\nrow score 2 Bo 5\nrow "
                                      "score 3 Ada 1\nstat Ada coins 123\n";
    for (int round = 0; round < 2; round++) {
        merge("home", "away");
        merge("away", "home");
        cr_assert_str_eq(visible_state("home"), joined);
        cr_assert_str_eq(visible_state("away"), joined);
    }

    playlog_client *clients[] = {open_store("home"), open_store("away")};
    cr_assert_eq(clients[0]->session.stored.awards.all.items[0].earned,
                 clients[1]->session.stored.awards.all.items[0].earned);
    assert_ok(playlog_close(clients[0]));
    assert_ok(playlog_close(clients[1]));
    merge("home", "away");
    cr_assert_eq(merge("home", "away"), 0);
}

Test(corrections, a_merge_takes_a_name_in_two_cases_for_one_gamer)
{
    play_stat("home", "Ada", "coins", 20);
    play_stat("away", "ada", "coins", 3);
    merge("home", "away");
    cr_assert_str_eq(visible_state("home"), "stat Ada coins 23\n");
}

Test(corrections, random_histories_merge_to_one_state_from_any_side)
{
    static const char *const stores[] = {"a", "b", "c"};
    static const char *const gamertags[] = {"Ada", "Bo", "Cy", "Di"};
    static const char *const keeps[] = {"best", "sum", "latest"};
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        play_award(stores[i], "Ada", "first");
    for (int64_t step = 100; step < 220; step++) {
        uint32_t place = random_below(&seed, COUNT_OF(stores));
        const char *store = stores[place];
        const char *gamertag = gamertags[random_below(&seed, COUNT_OF(gamertags))];
        uint32_t action = random_below(&seed, 12);
        char rules[64];
        (void)snprintf(rules, sizeof rules, "[{\"key\":\"score\",\"keep\":\"%s\"}]",
                       keeps[step % 3]);
        if (action < 4) play_rating(store, gamertag, "score", random_below(&seed, 4));
        if (action == 4) write_text("GamerServices/Leaderboards.json", rules);
        if (action == 5 || action == 6) play_stat(store, gamertag, "coins", step);
        if (action == 7) play_award(store, gamertag, keeps[step % 3]);
        if (action == 8) {
            play_rating(store, gamertag, "score", step);
            revoke_rating(store, step, false);
        }
        if (action > 8) merge(store, stores[(place + 1) % COUNT_OF(stores)]);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(stores); i++)
        merge(stores[(i + 1) % COUNT_OF(stores)], stores[i % COUNT_OF(stores)]);
    assert_contains(visible_state("a"), "row score 4");
    cr_assert_str_eq(visible_state("a"), visible_state("b"));
    cr_assert_str_eq(visible_state("a"), visible_state("c"));
}

Test(corrections, a_merge_does_not_bring_back_someone_erased_and_carries_the_erasure_over)
{
    play_award("home", "Ada", "gold");
    play_award("home", "Bo", "gold");
    copy_store("home", "away");
    play_rating("away", "Ada", "score", 5);
    play_input("home", (struct input){.event.type = EVENT_erasure, .gamertag = span_of("Ada")});
    file_remove("home/profiles.json");
    file_remove("away/profiles.json");

    merge("home", "away");
    merge("away", "home");
    cr_assert_str_eq(visible_state("home"), "award Bo gold\n");
    cr_assert_str_eq(visible_state("away"), "award Bo gold\n");
}
