/* Converts an achievement's progress into a rule, and tells what becomes of Steam's stats. */
#include "io/steam/importer.h"

/* Reads a number, which may have been stored as text. */
static bool get_number(const struct steam_node *node, int64_t *number)
{
    struct json_document document;
    playlog_error ignored;
    bool is_number = json_parse(steam_text(node), "", (struct json_options){0}, &document,
                                &ignored) == PLAYLOG_OK &&
                     json_get_int(document.root, number);
    json_document_free(&document);
    return is_number;
}

static bool is_zero_or_absent(const struct steam_node *node)
{
    int64_t number = 0;
    return steam_text(node).size == 0 || (get_number(node, &number) && number == 0);
}

void steam_import_progress(struct steam_importer *importer, struct span key,
                           const struct steam_node *progress)
{
    if (!progress) return;
    const struct steam_node *value = steam_child(progress, "value");
    struct span stat = steam_text(steam_child(value, "operand1"));
    int64_t threshold = 0;
    if (!steam_is_any_of(steam_text(steam_child(value, "operation")), "statvalue") ||
        !is_valid_key(stat)) {
        leave_out(importer, key, "progress that is not the value of a stat");
        return;
    }
    /* Such a rule would unlock at the first report. */
    if (!get_number(steam_child(progress, "max_val"), &threshold) || threshold <= 0) {
        leave_out(importer, key, "progress whose \"max_val\" is not a whole number above 0");
        return;
    }
    if (!is_zero_or_absent(steam_child(progress, "min_val")))
        leave_out(importer, key, "\"min_val\", as a progress bar starts at 0");
    json_put_string(json_key(&importer->catalog, "stat"), stat);
    json_put_int(json_key(&importer->catalog, "threshold"), threshold);
    importer->report->rules++;
}

/* A title does not declare its stats, as each report says how it counts. */
void steam_import_stat(struct steam_importer *importer, const struct steam_node *stat)
{
    struct span name = steam_text(steam_child(stat, "name"));
    struct span type = steam_text(steam_child(stat, "type"));
    if (steam_is_any_of(type, "ACHIEVEMENTS 4")) return;
    if (!is_valid_key(name)) {
        leave_out(importer, name, "a stat whose \"name\" is not 1 to %d bytes of UTF-8",
                  PLAYLOG_KEY_MAX);
        return;
    }
    bool only_rises = !is_zero_or_absent(steam_child(stat, "incrementonly"));
    if (type.size == 0 || steam_is_any_of(type, "INT 1"))
        remarks_add(&importer->report->stats, name, "playlog_report_stat, with %s",
                    only_rises ? "PLAYLOG_STAT_MAX" : "PLAYLOG_STAT_LATEST");
    else
        leave_out(importer, name, "a stat of the type %s", json_quote(type).text);

    FOR_EACH_CHILD (member, stat) {
        bool is_carried = steam_is_any_of(member->name, "name type id type_int incrementonly");
        bool is_default = !member->is_map && !steam_is_any_of(member->name, "min max") &&
                          is_zero_or_absent(member);
        if (!is_carried && !is_default)
            leave_out(importer, name, "a stat's %s", json_quote(member->name).text);
    }
}
