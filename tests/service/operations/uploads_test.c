/* Uploads as the server sees them, and the tool's list of those that are reports. */
#include "events/protocol.h"
#include "io/system.h"
#include "io/thread.h"
#include "tests/service/operations/given.h"

#include <stdlib.h>

COMPANY_SUITE(service_uploads);

#define FIRST "a1000000000000000000000000000001"
#define SECOND "b2000000000000000000000000000002"
#define THIRD "b3000000000000000000000000000003"
#define FOURTH "c4000000000000000000000000000004"

enum {
    MIB = 1 << 20
};

static const char *announcing(const char *id, size_t size, const char *changes)
{
    return changed(text("{'upload':'%s','kind':'report','size':%zu,'subject':'s','label':'',"
                        "'gamertags':[]}",
                        id, size),
                   changes);
}

static const char *piece_of(const char *id, uint32_t number, const char *bytes)
{
    struct buffer data = {0};
    struct json_writer json = json_writer_of(&data, JSON_COMPACT);
    json_put_base64(&json, span_of(bytes));
    const char *piece =
        text("{'upload':'%s','piece':%u,'data':%.*s}", id, number, SPAN_PRINT(data));
    buffer_free(&data);
    return piece;
}

static int64_t announce(const struct player *player, const char *arguments)
{
    return int_at(ok(player, "playlog.upload", "%s", arguments), "pieces");
}

static int64_t send_piece(const struct player *player, const char *id, uint32_t number,
                          const char *bytes)
{
    return int_at(ok(player, "playlog.uploadPiece", "%s", piece_of(id, number, bytes)), "pieces");
}

static void upload(const struct player *player, const char *id, const char *bytes,
                   const char *changes)
{
    announce(player, announcing(id, strlen(bytes), changes));
    cr_assert_eq(send_piece(player, id, 0, bytes), 1);
}

/* The summary is given with ' for ". */
static const char *labelled(const char *summary)
{
    struct buffer label = {0};
    struct json_writer json = json_writer_of(&label, JSON_COMPACT);
    json_put_text(&json, double_quoted(summary));
    const char *changes = text("{'label':%.*s}", SPAN_PRINT(label));
    buffer_free(&label);
    return changes;
}

static void expect_bundle(const char *id, const char *bytes)
{
    store_tool("reports", id, "-o", "out.playlog");
    char *written = read_text("out.playlog");
    cr_expect(strcmp(written, bytes) == 0);
    free(written);
}

Test(service_uploads, go_on_from_where_they_were_and_count_once)
{
    const char *whole_piece = filler(PROTOCOL_PIECE_SIZE);
    const char *announcement = announcing(FIRST, PROTOCOL_PIECE_SIZE + 3, "{}");
    cr_expect_eq(announce(&pell, announcement), 0);
    cr_expect_eq(send_piece(&pell, FIRST, 1, "end"), 0);
    cr_expect_eq(send_piece(&pell, FIRST, 0, whole_piece), 1);
    cr_expect_eq(send_piece(&pell, FIRST, 0, whole_piece), 1);
    cr_expect_eq(count_at(inspect("reports"), ""), 0);

    server_kill();
    server_restart();
    cr_expect_eq(announce(&pell, announcement), 1);
    cr_expect_eq(send_piece(&pell, FIRST, 1, "end"), 2);
    cr_expect_eq(send_piece(&pell, FIRST, 1, "odd"), 2);
    cr_expect_eq(announce(&pell, announcement), 2);
    expect_each(inspect("reports"), "0.reports", "id", FIRST);
    expect_bundle("a1", text("%send", whole_piece));
}

Test(service_uploads, refuse_what_does_not_fit_the_announcement)
{
    announce(&pell, announcing(FIRST, 3, "{}"));
    refused_with_each("CONFLICT", &pell, "playlog.upload", announcing(FIRST, 3, "{}"), "{'size':4}",
                      "{'subject':'t'}");
    refused("CONFLICT", &wren, "playlog.upload", "%s", announcing(FIRST, 3, "{}"));
    refused_with_each("INVALID_ARGUMENT", &pell, "playlog.uploadPiece", piece_of(FIRST, 0, "abc"),
                      "{'piece':1}", "{'data':''}", "{'data':'YWI='}", "{'data':'YWJj!'}",
                      "{'data':'YWJjZA=='}");
    refused("NOT_FOUND", &wren, "playlog.uploadPiece", "%s", piece_of(FIRST, 0, "abc"));
    refused("NOT_FOUND", &pell, "playlog.uploadPiece", "%s", piece_of(SECOND, 0, "abc"));
    refused("NOT_FOUND", &pell, "playlog.upload", "%s",
            announcing(SECOND, 3, "{'gamertags':['Wren','Nobody']}"));
}

Test(service_uploads, only_its_sender_may_download_a_report)
{
    const char *asking = "{'upload':'" FIRST "','piece':0}";
    announce(&pell, announcing(FIRST, 3, "{}"));
    refused("NOT_FOUND", &pell, "playlog.download", "%s", asking);
    send_piece(&pell, FIRST, 0, "abc");
    expect_at(ok(&pell, "playlog.download", "%s", asking), "",
              "{'gamertag':'Pell','size':3,'data':'YWJj'}");
    refused("INVALID_ARGUMENT", &pell, "playlog.download", "%s", changed(asking, "{'piece':1}"));
    refused("NOT_FOUND", &wren, "playlog.download", "%s", asking);
}

Test(service_uploads, have_limits_of_size_for_each_account_and_title)
{
    server_start_with("--upload-mib-per-account", "4", "--upload-mib-per-title", "5");
    refused("LIMIT_EXCEEDED", &pell, "playlog.upload", "%s", announcing(FIRST, 4 * MIB + 1, "{}"));
    announce(&pell, announcing(FIRST, (size_t)4 * MIB, "{}"));
    refused("RATE_LIMITED", &pell, "playlog.upload", "%s", announcing(SECOND, 1, "{}"));
    refused("RATE_LIMITED", &wren, "playlog.upload", "%s", announcing(SECOND, MIB + 1, "{}"));
    announce(&wren, announcing(SECOND, MIB, "{}"));
    /* The title is full now, and everyone still has a share. */
    announce(&moss, announcing(THIRD, MIB, "{}"));
    refused("RATE_LIMITED", &moss, "playlog.upload", "%s", announcing(FOURTH, 1, "{}"));

    server_start(NULL);
    refused("LIMIT_EXCEEDED", &moss, "playlog.upload", "%s",
            announcing(FOURTH, PROTOCOL_UPLOAD_SIZE_MAX + 1, "{}"));
    announce(&moss, announcing(FOURTH, PROTOCOL_UPLOAD_SIZE_MAX, "{}"));
}

Test(service_uploads, have_a_daily_limit_for_each_account)
{
    server_start_with("--upload-mib-per-day", "1");
    const char *announcement = announcing(FIRST, 3, "{}");
    for (int i = 0; i < MIB / PROTOCOL_PIECE_SIZE; i++)
        announce(&pell, announcement);
    refused("RATE_LIMITED", &pell, "playlog.uploadPiece", "%s", piece_of(FIRST, 0, "abc"));
    upload(&wren, SECOND, "abc", "{}");
    pass_seconds(DAY);
    sign_in_again(&pell);
    cr_expect_eq(send_piece(&pell, FIRST, 0, "abc"), 1);
}

/* The server wipes the file on a thread, while it serves on. */
static bool is_soon_wiped(const char *bytes)
{
    for (int64_t deadline = clock_steady_ns() + 30 * SECOND_NS; clock_steady_ns() < deadline;) {
        if (!data_file_has(bytes)) return true;
        ok(&stranger, "hello", "{}");
        thread_pause(10 * MILLISECOND_NS);
    }
    return false;
}

Test(service_uploads, expire_and_leave_no_bytes)
{
    server_start_with("--upload-days", "9");
    upload(&pell, FIRST, "a whole bundle", labelled("{'description':'its own words'}"));
    announce(&pell, announcing(SECOND, 3, labelled("{'description':'never finished'}")));
    jump_clock((int64_t)400 * DAY);
    pass_days(8);
    ok(&stranger, "hello", "{}");
    cr_expect(is_soon_wiped("never finished"));
    cr_expect(data_file_has("a whole bundle"));
    cr_expect_eq(count_at(inspect("reports"), ""), 1);

    pass_days(2);
    ok(&stranger, "hello", "{}");
    cr_expect_eq(count_at(inspect("reports"), ""), 0);
    cr_expect(is_soon_wiped("a whole bundle") && is_soon_wiped("its own words"));
}

Test(service_uploads, go_with_anyone_whom_they_name_also_from_a_backup)
{
    upload(&pell, FIRST, "Pell alone", labelled("{'description':'kept words'}"));
    upload(&pell, SECOND, "a duel", "{'gamertags':['wren'],'label':'duelling words'}");
    upload(&wren, THIRD, "a lone flight", "{'label':'flying words'}");
    server_tool("backup", "-o", "monday");
    upload(&moss, FOURTH, "a late one", "{}");
    server_tool("forget", "Wren", "--yes");
    cr_expect_eq(count_at(inspect("reports"), ""), 1);

    for (int round = 0; round < 2; round++) {
        const char *const erased[] = {"a duel", "duelling words", "a lone flight", "flying words"};
        for (size_t i = 0; i < COUNT_OF(erased); i++)
            cr_expect_not(data_file_has(erased[i]), "%s", erased[i]);
        expect_bundle(FIRST, "Pell alone");
        if (round > 0) break;
        expect_each(inspect("reports"), "0.reports", "id", FOURTH " " FIRST);
        server_stop();
        expect_at(json_of(span_of(server_tool("restore", "monday", "--json"))), "undone.uploads",
                  "1");
        server_restart();
    }
    expect_each(inspect("reports"), "0.reports", "id", FIRST);
}

Test(service_uploads, reports_are_listed_by_version_and_ending)
{
    const char *in_caves = "{'gameVersion':'1.9','ending':'crashed','lastMark':'caves'}";
    upload(&pell, FIRST, "one", labelled("{'gameVersion':'1.9','ending':'crashed'}"));
    upload(&pell, SECOND, "two", labelled(in_caves));
    upload(&wren, THIRD, "three", labelled(changed(in_caves, "{'description':'It fell'}")));
    upload(&moss, FOURTH, "four", labelled("{'gameVersion':'1.10','ending':'running'}"));

    const struct json *groups = inspect("reports");
    expect_each(groups, "", "gameVersion", "1.10 1.9 1.9");
    expect_each(groups, "1.reports", "gamertag", "Wren Pell");
    expect_has(groups, "1.reports.0", "{'id':'" THIRD "','bytes':5,'description':'It fell'}");
    assert_contains(store_tool("reports"),
                    "Version 1.9: crashed, last mark \"caves\" (2 reports)\n  b3000000  ");
    expect_has(inspect("reports", "B3"), "", "{'id':'" THIRD "','lastMark':'caves'}");
    assert_contains(tool_error(2, "reports", "b", "--store", DATABASE), "give more of the id");
    assert_contains(tool_error(1, "reports", "d", "--store", DATABASE), "has no report");
    assert_contains(tool_error(2, "reports", "-o", "x", "--store", DATABASE), "name the report");
}

Test(service_uploads, a_summary_is_only_ever_text_to_the_tool)
{
    upload(&pell, FIRST, "one", "{'label':'[1,'}");
    upload(&pell, SECOND, "two", labelled("{'gameVersion':7,'description':'\\u001b[2J\\nrm'}"));
    const char *listing = store_tool("reports");
    assert_contains(listing, "Version unknown: ending unknown (2 reports)");
    cr_expect(!strchr(listing, '\033') && !strstr(listing, "\nrm"), "%s", listing);
    cr_expect_null(strchr(store_tool("reports", SECOND), '\033'));
}
