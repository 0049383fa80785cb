/* `playlog.sync` as another client would use it. */
#include "io/system.h"
#include "tests/service/tool/operator.h"

#include <inttypes.h>

OPERATED_SUITE(service_sync);

#define SESSION "000102030405060708090a0b0c0d0e0f"
#define A_MONTH (INT64_C(30) * 86400 * PLAYLOG_TICKS_PER_SECOND)

static const char *arguments(const char *more, const char *facts)
{
    return text("{%s'clockTicks':%" PRId64 ",'runs':[{'session':'" SESSION "','facts':[%s]}]}",
                more, clock_now(), facts);
}

static const struct json *sync_facts(const struct player *player, const char *more,
                                     const char *facts)
{
    return ok(player, "playlog.sync", "%s", arguments(more, facts));
}

static const char *rating(int sequence, const char *board, int value, playlog_ticks age)
{
    return text("{'sequence':%d,'ticks':%" PRId64 ",'board':'%s','rating':%d}", sequence,
                clock_now() - age, board, value);
}

Test(service_sync, each_account_has_its_own_cursor_for_a_session)
{
    struct player ann = new_player("Ann");
    struct player bob = new_player("Bob");
    const char *facts = text("%s,%s", rating(3, "sum", 10, 0), rating(8, "sum", 5, 0));
    expect_at(
        sync_facts(&ann, "", facts), "runs",
        "[{'through':8,'results':[{'changed':true,'rating':10},{'changed':true,'rating':15}]}]");
    server_restart();
    expect_at(sync_facts(&ann, "", facts), "runs",
              "[{'through':8,'results':[{'rating':15},{'changed':true,'rating':15}]}]");
    expect_at(sync_facts(&bob, "", rating(3, "sum", 1, 0)), "runs.0.through", "3");
    expect_text(ratings_on(&ann, "sum", 0), "15 1");
}

Test(service_sync, a_request_that_was_long_on_its_way_does_not_reorder_its_session)
{
    struct player ann = new_player("Ann");
    const playlog_ticks delay = 100 * PLAYLOG_TICKS_PER_SECOND;
    const char *first = rating(1, "latest", 1, delay + 1);
    const char *second = rating(2, "latest", 2, delay);
    ok(&ann, "playlog.sync",
       "{'clockTicks':%" PRId64 ",'runs':[{'session':'" SESSION "','facts':[%s]}]}",
       clock_now() - delay, first);
    sync_facts(&ann, "", second);
    expect_text(ratings_on(&ann, "latest", 0), "2");
}

Test(service_sync, nothing_is_taken_after_a_fact_that_the_server_lacks)
{
    struct player ann = new_player("Ann");
    sync_facts(&ann, "", rating(3, "sum", 10, 0));
    const char *after = "'after':{'session':'" SESSION "','sequence':4},";
    expect_at(sync_facts(&ann, after, rating(5, "sum", 1, 0)), "", "{'rewind':true}");
    expect_text(ratings_on(&ann, "sum", 0), "10");
}

Test(service_sync, a_malformed_fact_holds_up_no_other_unless_it_has_no_identity)
{
    struct player ann = new_player("Ann");
    const char *facts = text(
        "{'sequence':1,'ticks':1},{'sequence':2,'ticks':1,'stat':'s','kind':'mean','value':1},"
        "{'sequence':3,'ticks':1,'board':'sum','rating':1.5},{'sequence':4,'ticks':1,'award':''},"
        "{'sequence':5,'ticks':1,'match':'" NO_ID "','revision':1,'entries':[]},%s,%s",
        rating(6, "sum", 51, 0), rating(7, "sum", 2, 0));
    const struct json *answer = sync_facts(&ann, "", facts);
    for (int i = 0; i < 4; i++)
        expect_at(answer, text("runs.0.results.%d", i), "{'status':'malformed'}");
    expect_at(answer, "runs.0.results.4", "{'status':'notFound'}");
    expect_at(answer, "runs.0.results.5", "{'status':'outOfRange'}");
    const char *backwards = text("%s,%s", rating(9, "sum", 4, 0), rating(9, "sum", 4, 0));
    refused("INVALID_ARGUMENT", &ann, "playlog.sync", "%s", arguments("", backwards));
    expect_text(ratings_on(&ann, "sum", 0), "2");
}

Test(service_sync, a_seal_opens_no_closed_season_unless_the_server_has_lost_its_fact)
{
    struct player ann = new_player("Ann");
    const struct json *answer = sync_facts(&ann, "", rating(1, "weekly", 1, 0));
    const char *proof = text("'lostTicks':%" PRId64 ",'lostSeal':%" PRId64 ",",
                             int_at(answer, "serverTicks"), int_at(answer, "seal"));
    int sequence = 1;
    for (const char *const *lost = WORDS("1", "99"); *lost; lost++) {
        const char *claim = text("'lost':{'session':'" SESSION "','sequence':%s},%s", *lost, proof);
        expect_at(sync_facts(&ann, claim, rating(++sequence, "weekly", 500, A_MONTH)),
                  "runs.0.results.0", "{'status':'late'}");
    }
}

Test(service_sync, an_account_has_a_bounded_number_of_stats)
{
    struct player ann = new_player("Ann");
    const struct json *answer = NULL;
    for (int batch = 0; batch <= 16; batch++) {
        struct buffer facts = {0};
        for (int i = 256 * batch + 1; i <= 256 * (batch + 1); i++)
            put_text(&facts, text("%s{'sequence':%d,'ticks':1,'stat':'s%d','kind':'sum','value':1}",
                                  facts.size ? "," : "", i, i));
        answer = sync_facts(&ann, "", text("%.*s", SPAN_PRINT(buffer_span(&facts))));
        expect_at(answer, "runs.0.results.255", batch < 16 ? "{}" : "{'status':'limitExceeded'}");
        buffer_free(&facts);
    }
    expect_at(ok(&ann, "playlog.progress", "{'start':0}"), "next", "256");
    cr_expect_eq(count_at(ok(&ann, "playlog.progress", "{'start':4000}"), "stats"), 96);
}
