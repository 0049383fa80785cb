/* The commands that examine the history: log, sessions, replay, audit, verify and demo. */
#include "engine/client/client.h"
#include "engine/session/decide.h"
#include "tests/replay/commands/regatta.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

REGATTA_SUITE(tool_history);

static void play_three_sessions(void)
{
    tool_output("award", "Ash", "afloat", "--title", "title", "--game-version", "2.1");
    tool_output("stat", "Yew", "miles", "120");
    tool_error(1, "award", "Ash", "sunk");
}

static size_t count_lines(const char *text)
{
    return count_occurrences(text, "\n");
}

Test(tool_history, log_has_a_line_for_each_event)
{
    play_three_sessions();
    size_t events = strtoul(last_position().text, NULL, 10);
    cr_expect_eq(count_lines(tool_output("log", "--json")), events);
    const char *output = tool_output("log");
    cr_expect_eq(count_lines(output), events);
    assert_contains(output, "refused award     Ash  key=\"sunk\"  UNKNOWN_ACHIEVEMENT\n");
}

Test(tool_history, log_filters_by_type_gamer_session_and_range)
{
    play_three_sessions();
    expect_json(tool_json("log", "--type", "award"), "key", "'afloat'");
    expect_json(tool_json("log", "--type", "refused"), "key", "'sunk'");
    cr_expect_eq(count_lines(tool_output("log", "--type", "award,ruleAward")), 2);
    expect_json(tool_json("log", "--gamer", "yew", "--type", "signIn"), "gamertag", "'Yew'");

    struct word second = word_at(tool_json("sessions"), "1.id");
    second.text[8] = '\0';
    expect_json(tool_json("log", "--session", second.text, "--type", "signIn"), "gamertag",
                "'Yew'");

    const struct json *first = tool_json("log", "--to", "1");
    expect_json(first, "position", "1");
    expect_json(first, "type", "'sessionStart'");
    cr_expect_eq(count_lines(tool_output("log", "--from", "3", "--to", "7")), 5);
    cr_expect_str_empty(tool_output("log", "--from", "9999"));
    assert_contains(tool_error(1, "log", "--gamer", "Oak"), "Oak");
}

Test(tool_history, log_follows_other_processes_until_its_reader_goes)
{
    tool_output("award", "Ash", "afloat");
    struct conversation log =
        start_conversation(WORDS("log", "--follow", "--type", "award", "--json"));
    expect_json(parse_json(hear(&log)), "gamertag", "'Ash'");
    tool_output("award", "Yew", "kraken");
    expect_json(parse_json(hear(&log)), "gamertag", "'Yew'");
    cr_expect_eq(end_conversation(&log), 0);
}

Test(tool_history, sessions_are_ended_running_or_crashed)
{
    tool_output("award", "Ash", "afloat", "--game-version", "2.1");
    struct conversation run = start_conversation(WORDS("run", "-"));
    say(&run, "{'op':'flush'}");
    cr_assert(hear(&run));

    const struct json *list = tool_json("sessions");
    cr_expect_eq(json_count(list), 2);
    cr_expect_eq(json_text(json_at(list, "0.id")).size, 32);
    expect_json(list, "0.gameVersion", "'2.1'");
    expect_json(list, "0.status", "'ended'");
    expect_json(list, "1.status", "'running'");

    signal_process(run.process, SIGKILL);
    cr_expect_eq(end_conversation(&run), 128 + SIGKILL);
    assert_contains(tool_output("sessions"), "crashed\n");
}

Test(tool_history, replay_takes_the_newest_session_or_the_one_named)
{
    play_three_sessions();
    struct word hash = word_at(tool_json("state"), "stateHash");
    const struct json *newest = tool_json("replay");
    expect_json(newest, "identical", "true");
    cr_expect_str_eq(word_at(newest, "stateHash").text, hash.text);

    const struct json *list = tool_json("sessions");
    struct word first = word_at(list, "0.id");
    struct word events = word_at(list, "0.events");
    const struct json *named = tool_json("replay", first.text);
    expect_json(named, "identical", "true");
    expect_json(named, "events", events.text);
    cr_expect_str_neq(word_at(named, "stateHash").text, hash.text);
    assert_contains(tool_error(1, "replay", "nosuch"), "no session nosuch");
}

Test(tool_history, replay_takes_a_bundle_and_needs_no_store)
{
    playlog_client *client = regatta_open(NULL);
    assert_ok(playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Ash", NULL));
    assert_ok(playlog_save_bundle(client, "report.bundle", 0));
    assert_ok(playlog_close(client));
    directory_remove_tree("store");
    expect_json(tool_json("replay", "report.bundle"), "identical", "true");
    assert_contains(tool_error(1, "replay", "other.bundle"), "other.bundle");
}

/* The rules of some other version, in which a catalog refuses nothing. */
static playlog_result decide_leniently(const struct session *session, struct input *call)
{
    playlog_result result = decide(session, call);
    return result == PLAYLOG_UNKNOWN_ACHIEVEMENT ? PLAYLOG_OK : result;
}

Test(tool_history, replay_names_the_first_event_that_differs)
{
    playlog_client *client = regatta_open(NULL);
    client->session.decide = decide_leniently;
    playlog_gamer gamer = 0;
    assert_ok(playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Ash", &gamer));
    playlog_update(client);
    playlog_update(client);
    assert_ok(playlog_award(client, gamer, "sunk"));
    assert_ok(playlog_close(client));
    struct word position = word_at(tool_json("log", "--type", "award"), "position");

    const struct json *report = parse_json(run_tool_expecting(1, WORDS("replay", "--json"))->out);
    expect_json(report, "identical", "false");
    expect_json(report, "difference.position", position.text);
    expect_json(report, "difference.update", "2");
    expect_json(report, "difference.recorded.type", "'award'");
    expect_json(report, "difference.decided.error", "'UNKNOWN_ACHIEVEMENT'");
    assert_contains(run_tool_expecting(1, WORDS("replay"))->out,
                    "Update        2\nRecorded      {");
}

Test(tool_history, audit_says_where_each_award_came_from)
{
    play_three_sessions();
    tool_output("award", "Ash", "afloat");
    struct word session = word_at(tool_json("sessions"), "0.id");
    struct word position =
        word_at(tool_json("log", "--type", "award", "--session", session.text), "position");

    const struct json *audit = tool_json("audit");
    cr_expect_eq(json_count(json_at(audit, "awards")), 2);
    expect_json(audit, "awards.0.gamertag", "'Ash'");
    expect_json(audit, "awards.0.key", "'afloat'");
    expect_json(audit, "awards.0.position", position.text);
    expect_json(audit, "awards.0.gameVersion", "'2.1'");
    cr_expect_str_eq(word_at(audit, "awards.0.session").text, session.text);
    expect_json(audit, "awards.1.source", "'rule'");
    expect_json(audit, "findings", "[]");
    expect_json(tool_json("audit", "yew"), "awards.0.key", "'old-salt'");
}

Test(tool_history, audit_finds_a_key_that_the_catalog_lacks)
{
    tool_output("award", "Ash", "sunk");
    expect_json(tool_json("audit"), "findings", "[]");
    tool_output("award", "Ash", "afloat", "--title", "title");
    const struct json *audit = tool_json("audit");
    cr_expect_eq(json_count(json_at(audit, "findings")), 1);
    expect_json(audit, "findings.0.key", "'sunk'");
    assert_contains(tool_output("audit"), "2 awards, 1 finding\n");
}

Test(tool_history, verify_knows_its_own_earlier_heads_and_no_others)
{
    tool_output("award", "Ash", "afloat");
    struct word position = last_position();
    const struct json *report = tool_json("verify");
    expect_json(report, "ok", "true");
    expect_json(report, "events", position.text);
    struct word head = word_at(report, "head");

    tool_output("award", "Ash", "kraken");
    expect_json(tool_json("verify", "--head", head.text), "headPosition", position.text);
    tool_output("award", "Ash", "afloat", "--store", "other");
    const struct tool_run *run =
        run_tool_expecting(1, WORDS("verify", "--store", "other", "--head", head.text, "--json"));
    expect_json(parse_json(run->out), "ok", "false");
    assert_contains(run->err, "was never the head");
}

Test(tool_history, verify_finds_an_edited_event)
{
    struct span key = span_of("afloat");
    tool_output("award", "Ash", key.data);
    playlog_error error;
    struct buffer file = {0};
    assert_ok(file_read("store/data.mdb", SIZE_MAX, &file, &error));
    for (size_t at = 0; at + key.size <= file.size; at++) {
        if (span_equal((struct span){file.data + at, key.size}, key)) file.data[at] = 'b';
    }
    write_file("store/data.mdb", buffer_span(&file));
    buffer_free(&file);

    const struct tool_run *run = run_tool_expecting(1, WORDS("verify", "--json"));
    expect_json(parse_json(run->out), "ok", "false");
    assert_contains(run->err, "damaged");
}

Test(tool_history, demo_plays_replays_and_audits_and_leaves_nothing_behind)
{
    playlog_error error;
    assert_ok(directory_create("scratch", &error));
    cr_assert_eq(setenv("TMPDIR", "scratch", 1), 0);
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "scratch", 1), 0);
    const char *story = tool_output("demo");
    assert_contains(story, "Refused: ");
    assert_contains(story, " is identical\n");
    assert_contains(story, "4 awards, 5 ratings, 0 findings\n");
    cr_expect_eq(rmdir("scratch"), 0);
    cr_expect_eq(file_status("store").kind, FILE_MISSING);
}

Test(tool_history, demo_keeps_a_store_that_is_named)
{
    const struct json *demo = tool_json("demo", "--store", "store");
    expect_json(demo, "replay.identical", "true");
    expect_json(demo, "audit.awards.2.source", "'rule'");
    expect_json(tool_json("board", "best-lap"), "entries.0.ratingText", "'1:11.455'");
}

Test(tool_history, the_sessions_of_merge_and_forget_end_and_replay)
{
    tool_output("award", "Wren", "first", "--store", "ours");
    tool_output("award", "Tamsin", "second", "--store", "theirs");
    tool_output("merge", "theirs", "--store", "ours", "--game-version", "2.1");
    const struct json *sessions = tool_json("sessions", "--store", "ours");
    expect_json(sessions, "1.gameVersion", "'2.1'");
    expect_json(sessions, "1.status", "'ended'");
    expect_json(tool_json("replay", "--store", "ours"), "identical", "true");

    tool_output("forget", "Tamsin", "--yes", "--store", "ours");
    expect_json(tool_json("sessions", "--store", "ours"), "3.status", "'ended'");
    expect_json(tool_json("replay", "--store", "ours"), "identical", "true");
}

Test(tool_history, merge_records_the_configured_version_unless_it_is_offline)
{
    tool_output("award", "Wren", "first", "--store", "theirs");
    setenv("CNA_GAME_VERSION", "2.0", 1);
    tool_output("merge", "theirs", "--store", "ours");
    expect_json(tool_json("sessions", "--store", "ours"), "0.gameVersion", "'2.0'");
    tool_output("merge", "theirs", "--store", "other", "--offline");
    expect_json(tool_json("sessions", "--store", "other"), "0.gameVersion", "''");
}

Test(tool_history, merge_records_the_title_that_it_is_given)
{
    tool_output("award", "Wren", "first", "--store", "theirs");
    tool_output("merge", "theirs", "--store", "ours", "--title", "title");
    assert_contains(tool_output("log", "--type", "catalog", "--store", "ours"), "catalog");
}
