/* The commands around the import and the export: zones, output and failures. */
#include "io/system.h"
#include "io/thread.h"
#include "tests/replay/cna_fixture.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

/* Local times in Prague in 2025: noon in winter and summer, and 02:30 on both days of change. */
#define WINTER_NOON "638725392000000001"
#define SKIPPED_HOUR "638788986000000000"
#define SUMMER_NOON "638881776000000000"
#define REPEATED_HOUR "638970426000000000"

SANDBOXED_SUITE(cna_command);

#define IMPORT "import", "cna", "cna", "--store", "store"
#define EXPORT "export", "cna", "--store", "store"

static void expect_stored_awards(const char *expected)
{
    playlog_client *client = open_skiff("store");
    cr_expect_str_eq(awards_of(client), expected);
    assert_ok(playlog_close(client));
}

Test(cna_command, a_wrong_directory_or_zone_creates_no_store)
{
    const char *message = tool_error(1, IMPORT);
    assert_contains(message, "neither GamerServices/ nor profiles.json");
    write_json(AWARDS "Ash.json", ONE_AWARD);
    const char *zones[] = {"Europe/Atlantis", "Europe", "zone.tab", "", "+2", "+02:60", "+15:00"};
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        cr_expect_eq(tool(IMPORT, "--zone", zones[i])->status, 2);
    cr_expect_eq(tool(EXPORT, "out")->status, 1);
    cr_expect_eq(file_status("store").kind, FILE_MISSING);
}

Test(cna_command, it_does_not_bring_back_someone_who_was_forgotten)
{
    write_json("cna/profiles.json", "{'version':1,'profiles':[{'gamertag':'Ash'}]}");
    write_json(AWARDS "Ash.json", ONE_AWARD);
    write_json(BOARDS "tide_0.json", ONE_ROW);
    tool_output(IMPORT);
    tool_output("forget", "Ash", "--yes", "--store", "store");
    for (int i = 0; i < 11; i++) /* A file's time is in whole seconds. */
        thread_pause(100 * MILLISECOND_NS);
    write_json(AWARDS "Yew.json", ONE_AWARD);
    assert_contains(tool_output(IMPORT), "someone who was forgotten");
    expect_stored_awards("Yew/moored@7 ");
    assert_contains(tool_error(1, "profile", "Ash", "--store", "store"), "there is no gamer");
}

Test(cna_command, an_unreadable_file_fails_it_after_the_rest_is_imported)
{
    write_json(AWARDS "Ash.json", "{");
    write_json(AWARDS "Yew.json", ONE_AWARD);
    const char *output = run_tool_expecting(1, WORDS(IMPORT))->out;
    assert_contains(output, "Skipped a file: " AWARDS "Ash.json, line 1");
    assert_contains(output, " 1 added");
    expect_stored_awards("Yew/moored@7 ");
}

Test(cna_command, a_skipped_record_is_listed_and_is_no_failure)
{
    write_json(BOARDS "tide_0.json",
               "{'entries':[{'gamertag':'Ash','rating':9223372036854775808}]}");
    const char *output = tool_output(IMPORT, "--json");
    assert_contains(output, "\"ratings\":{\"added\":0,\"present\":0,\"kept\":0}");
    assert_contains(output, "{\"what\":\"record\",\"file\":\"" BOARDS "tide_0.json\",\"entry\":1,");
}

#ifdef _WIN32
#define PRAGUE "Central Europe Standard Time"
#else
#define PRAGUE "Europe/Prague"
#endif

Test(cna_command, a_named_zone_follows_its_clock_changes)
{
    write_json(AWARDS "Ash.json", "{'achievements':[{'key':'a','earnedTicks':" WINTER_NOON "},"
                                  "{'key':'b','earnedTicks':" SKIPPED_HOUR "},"
                                  "{'key':'c','earnedTicks':" SUMMER_NOON "},"
                                  "{'key':'d','earnedTicks':" REPEATED_HOUR "}]}");
    run_tool_expecting(0, WORDS(IMPORT, "--zone", PRAGUE));
    /* One hour, one, two and two earlier. */
    expect_stored_awards("Ash/a@638725356000000001Z Ash/b@638788950000000000Z "
                         "Ash/c@638881704000000000Z Ash/d@638970354000000000Z ");
}

Test(cna_command, an_export_uses_the_stated_zone_or_else_the_machines)
{
    write_json(AWARDS "Ash.json", "{'achievements':[{'key':'a','earnedTicks':" SUMMER_NOON "}]}");
    run_tool_expecting(0, WORDS(IMPORT, "--zone", "-03:30"));

    /* 15:30 in UTC, and 17:30 in Prague. */
    cr_assert_eq(setenv("TZ", "Europe/Prague", 1), 0);
    run_tool_expecting(0, WORDS(EXPORT, "utc", "--zone", "UTC"));
    expect_json_file("utc/GamerServices/achievements/Ash.json",
                     "{'achievements':[{'earnedTicks':638881902000000000,'key':'a'}]}");
    const char *output = tool_output(EXPORT, "here", "--json");
#ifndef _WIN32 /* No variable sets its zone. */
    expect_json_file("here/GamerServices/achievements/Ash.json",
                     "{'achievements':[{'earnedTicks':638881974000000000,'key':'a'}]}");
#endif
    cr_expect_str_eq(output, "{\"files\":1,\"profiles\":0,\"awards\":1,\"ratings\":0}\n");
}
