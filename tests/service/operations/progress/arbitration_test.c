#include "tests/service/operations/given.h"

#include <unistd.h>

#define COMMIT "leaderboards.game.commit"

static const char *session;
static const char *first_round;

static const char *start_round(void)
{
    const struct json *playing = update_session(&pell, session, "{'state':'playing'}");
    return members_at(playing, "", "{'session':0,'revision':0}");
}

/* Three machines are playing a ranked round. */
static void enter(void)
{
    company_enter();
    define_board("duel", "{'arbitrated':true,'columns':{'Laps':'int32'}}");
    session = host_session(&pell, "{'kind':'ranked'}");
    join_session(&wren, session);
    join_session(&moss, session);
    first_round = start_round();
}

SERVICE_SUITE_FROM(service_arbitration, enter);

static const char *reporting(const struct player *reporter, const char *round, const char *rows)
{
    return changed(committing(begin_game(reporter), rows), text("{'arbitration':%s}", round));
}

static void report(const struct player *reporter, const char *round, const char *rows)
{
    ok(reporter, COMMIT, "%s", reporting(reporter, round, rows));
}

static const char *duel(const struct player *player, int64_t rating)
{
    return row(player, "duel", rating);
}

static void commit_nothing(void)
{
    ok(&pell, COMMIT, "%s", committing(begin_game(&pell), ""));
}

#define expect_ratings(ratings) expect_each(standings(&pell, "duel"), "entries", "rating", ratings)

Test(service_arbitration, a_value_needs_a_majority_of_the_machines_that_reported_its_row)
{
    report(&pell, first_round, text("%s,%s,%s", duel(&pell, 99), duel(&wren, 20), duel(&moss, 5)));
    report(&wren, first_round, text("%s,%s", duel(&wren, 21), duel(&pell, 30)));
    expect_ratings("");
    server_kill();
    server_restart();
    report(&moss, first_round, duel(&pell, 30));
    expect_ratings("30 5");
    expect_each(standings(&pell, "duel"), "entries", "gamertag", "Pell Moss");
}

Test(service_arbitration, columns_are_part_of_the_value_and_an_empty_report_counts)
{
    const char *with_laps =
        changed(duel(&pell, 7), "{'columns':{'Laps':{'type':'int32','value':3}}}");
    report(&pell, first_round, text("%s,%s", with_laps, duel(&wren, 4)));
    report(&wren, first_round, text("%s,%s", duel(&pell, 7), duel(&wren, 4)));
    report(&moss, first_round, "");
    expect_ratings("4");
}

Test(service_arbitration, a_winner_goes_through_the_aggregation_and_ordinary_rows_do_not_wait)
{
    define_board("catch", "{}");
    seed_row("duel", &pell, 50);
    seed_row("duel", &wren, 1);
    report(&pell, first_round,
           text("%s,%s,%s", duel(&pell, 7), duel(&wren, 7), row(&pell, "catch", 3)));
    expect_each(standings(&pell, "catch"), "entries", "rating", "3");
    report(&wren, first_round, "");
    report(&moss, first_round, "");
    expect_ratings("50 7");
}

Test(service_arbitration, a_report_needs_a_round_and_a_place_on_its_roster)
{
    struct player fern = new_player("Fern");
    const char *good = reporting(&pell, first_round, duel(&wren, 1));
    const char *const *shape = WORDS(
        "null", "{}", without(first_round, "revision"), changed(first_round, "{'revision':0}"),
        changed(first_round, "{'session':'abc'}"), changed(first_round, "{'unlisted':1}"));
    for (; *shape; shape++)
        refused_with_each("INVALID_ARGUMENT", &pell, COMMIT, good,
                          text("{'arbitration':%s}", *shape));
    refused_with_each("NOT_FOUND", &pell, COMMIT, changed(good, "{'entries':[7]}"),
                      "{'arbitration':{'session':'" NO_ID "','revision':9}}",
                      text("{'arbitration':%s}", changed(first_round, "{'revision':3}")));
    refused("NOT_AUTHORIZED", &fern, COMMIT, "%s", reporting(&fern, first_round, "7"));
    refused("NOT_AUTHORIZED", &pell, COMMIT, "%s", reporting(&pell, first_round, duel(&fern, 1)));
    refused("NOT_AUTHORIZED", &pell, COMMIT, "%s", committing(begin_game(&pell), duel(&pell, 1)));
    define_board("catch", "{}");
    refused("NOT_AUTHORIZED", &pell, COMMIT, "%s",
            reporting(&pell, first_round, row(&wren, "catch", 1)));

    struct player elsewhere = in_other_game(&pell);
    refused("NOT_FOUND", &elsewhere, COMMIT, "%s", reporting(&elsewhere, first_round, ""));
    const struct json *unranked =
        update_session(&fern, host_session(&fern, "{}"), "{'state':'playing'}");
    refused("NOT_FOUND", &fern, COMMIT, "%s",
            reporting(&fern, members_at(unranked, "", first_round), ""));
    ok(&pell, COMMIT, "%s", good);
}

Test(service_arbitration, a_machine_has_one_report_however_many_play_on_it)
{
    struct player fern = new_player("Fern");
    update_session(&pell, session, "{'state':'lobby'}");
    ok(&pell, "sessions.addMembers", "%s", entering(session, TOKENS(&fern)));
    const char *round = start_round();
    report(&pell, round, duel(&pell, 99));
    report(&fern, round, duel(&pell, 99));
    refused("INVALID_STATE", &fern, COMMIT, "%s", reporting(&fern, round, duel(&pell, 98)));
    refused("INVALID_STATE", &pell, COMMIT, "%s", reporting(&pell, round, ""));
    report(&wren, round, duel(&pell, 3));
    expect_ratings("");
    report(&moss, round, duel(&pell, 3));
    expect_ratings("3");
}

Test(service_arbitration, a_revision_selects_the_latest_round_that_had_begun)
{
    const struct json *lobby = update_session(&pell, session, "{'state':'lobby'}");
    ok(&moss, "sessions.leave", "%s", in_session(session));
    const char *second_round = changed(start_round(), "{'revision':2147483647}");
    ok(&pell, "sessions.leave", "%s", in_session(session));

    refused("NOT_AUTHORIZED", &moss, COMMIT, "%s", reporting(&moss, second_round, ""));
    report(&moss, members_at(lobby, "", first_round), duel(&moss, 1));
    report(&pell, second_round, duel(&pell, 2));
    report(&wren, second_round, "");
    expect_ratings("2");
    report(&pell, first_round, "");
    report(&wren, first_round, "");
    expect_ratings("2 1");
}

Test(service_arbitration, an_ended_round_is_settled_a_minute_after_its_last_report)
{
    update_session(&pell, session, "{'state':'lobby'}");
    pass_seconds(MINUTE - SLACK);
    const char *filed = reporting(&pell, first_round, duel(&pell, 7));
    ok(&pell, COMMIT, "%s", filed);
    pass_seconds(MINUTE - SLACK);
    commit_nothing();
    ok(&pell, COMMIT, "%s", filed);
    expect_ratings("");
    pass_seconds(SLACK + 2);
    expect_ratings("7");

    report(&wren, first_round, duel(&pell, 8));
    report(&moss, first_round, duel(&pell, 8));
    expect_ratings("7");
    pass_seconds(DAY + 2);
    sign_in_again(&pell);
    commit_nothing();
    refused("NOT_FOUND", &pell, COMMIT, "%s", reporting(&pell, first_round, ""));
}

Test(service_arbitration, a_round_that_never_ends_is_resolved_after_a_day_and_stamped_then)
{
    define_board("BestScoreRecent", "{'arbitrated':true}");
    report(&pell, first_round, text("%s,%s", duel(&pell, 7), row(&pell, "BestScoreRecent", 7)));
    pass_seconds(DAY - SLACK);
    sign_in_again(&pell);
    commit_nothing();
    expect_ratings("");
    pass_seconds(SLACK + 2);
    expect_ratings("7");
    pass_seconds(7 * DAY - SLACK);
    sign_in_again(&pell);
    expect_at(standings(&pell, "BestScoreRecent"), "total", "1");
}

static void given_nine_ended_rounds(void)
{
    const char *round = first_round;
    for (int mode = 1; mode <= 9; mode++) {
        const char *in_mode = text("{'mode':%d}", mode);
        define_board("duel", changed(in_mode, "{'arbitrated':true}"));
        if (mode > 1) round = start_round();
        report(&pell, round, changed(duel(&pell, 1), in_mode));
        update_session(&pell, session, "{'state':'lobby'}");
    }
}

static int64_t count_all_rows(void)
{
    int64_t rows = 0;
    const struct json *it = json_first(json_at(ok(&pell, "leaderboards.list", "{}"), "boards"));
    for (; it; it = json_next(it))
        rows += int_at(it, "entries");
    return rows;
}

Test(service_arbitration, after_a_restart_machines_have_a_minute_and_then_all_rounds_are_settled)
{
    given_nine_ended_rounds();
    server_kill();
    pass_seconds(10 * (int64_t)MINUTE);
    server_restart();
    commit_nothing();
    cr_expect_eq(count_all_rows(), 0);
    pass_seconds(MINUTE + 2);
    cr_expect_eq(count_all_rows(), 9);
}

Test(service_arbitration, a_round_whose_machines_have_all_gone_is_settled_with_no_request)
{
    report(&wren, first_round, duel(&wren, 7));
    pass_seconds(5 * (int64_t)MINUTE);
    refused("NOT_FOUND", &pell, "sessions.get", "%s", in_session(session));
    expect_ratings("");
    pass_seconds(MINUTE + 2);
    for (int tries = 0; !strstr(store_tool("board", "duel"), "Wren"); tries++) {
        cr_assert_lt(tries, 120);
        usleep(500000);
    }
}

Test(service_arbitration, a_round_with_no_report_waits_for_machines_that_were_out_of_reach)
{
    for (int i = 0; i < 2; i++) {
        pass_seconds(10 * (int64_t)MINUTE);
        commit_nothing();
    }
    report(&pell, first_round, duel(&pell, 7));
    pass_seconds(MINUTE - SLACK);
    report(&wren, first_round, duel(&wren, 4));
    expect_ratings("");
    pass_seconds(MINUTE + 2);
    expect_ratings("7 4");
}

Test(service_arbitration, a_commit_leaves_the_rounds_of_others_open)
{
    update_session(&pell, session, "{'state':'lobby'}");
    pass_seconds(10 * (int64_t)MINUTE);
    commit_nothing();
    report(&pell, first_round, duel(&pell, 7));
    report(&wren, first_round, "");
    report(&moss, first_round, "");
    expect_ratings("7");
}

Test(service_arbitration, a_winner_is_dropped_if_it_has_been_ruled_out_since_its_report)
{
    report(&pell, first_round, text("%s,%s,%s", duel(&pell, 900), duel(&wren, 7), duel(&moss, 5)));
    admin("bounds", GAME, "duel", "0", "100");
    admin("ban", wren.username, "boards");
    report(&wren, first_round, "");
    report(&moss, first_round, "");
    expect_ratings("5");
}

Test(service_arbitration, a_former_key_names_the_same_row_and_gives_no_second_vote)
{
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'bout','arbitrated':true,'formerKeys':['duel']}]");
    admin("provision", GAME, "title");
    refused("INVALID_ARGUMENT", &moss, COMMIT, "%s",
            reporting(&moss, first_round, text("%s,%s", duel(&pell, 1), row(&pell, "bout", 1))));
    report(&pell, first_round, duel(&pell, 30));
    report(&wren, first_round, row(&pell, "bout", 30));
    report(&moss, first_round, duel(&pell, 1));
    expect_ratings("30");
}
