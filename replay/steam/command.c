/* The command import steam. */
#include "io/steam/import.h"
#include "replay/commands.h"
#include "replay/output/remarks.h"

#include <inttypes.h>

static void show_count(const char *label, const char *member, uint32_t count)
{
    print_fact(label, "%" PRIu32, count);
    emit(uint, member, count);
}

static void show_report(const char *directory, const struct steam_report *report)
{
    begin_object(NULL);
    print_line(GOOD, "Wrote %s/GamerServices/Achievements.json", directory);
    show_count("Achievements", "achievements", report->achievements);
    show_count("Secret", "secrets", report->secrets);
    show_count("With a stat", "rules", report->rules);
    show_count("Pictures", "pictures", report->pictures);
    print_fact("Translations", "%s", counted(names_count(&report->languages), "language").text);
    begin_array("languages");
    for (uint32_t i = 0; i < names_count(&report->languages); i++)
        emit(string, NULL, names_item(&report->languages, i));
    end_array();
    print_line(PLAIN, "Steam has no points, so each score is 0.");
    show_remarks("Left out:", "leftOut", &report->left_out);
    show_remarks("Report the stats by:", "stats", &report->stats);
    end_object();
}

playlog_result command_import_steam(const struct invocation *call, playlog_error *error)
{
    const char *directory = call->options.output;
    if (!directory || !directory[0]) return fail_usage(error, "import steam needs -o TITLE_DIR");
    struct steam_report report;
    playlog_result result = steam_import(call->arguments[0], directory, &report, error);
    if (result == PLAYLOG_OK) show_report(directory, &report);
    steam_report_free(&report);
    return result;
}
