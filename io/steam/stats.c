/* Converts an achievement's progress into a rule, and tells what becomes of Steam's stats. */
#include "io/files/characters.h"
#include "io/steam/importer.h"

/* Reads a number, which may have been typed as text, and then perhaps as " 01". */
static bool get_number(const struct steam_node *node, struct decimal *number)
{
    struct span text = span_trim(steam_text(node));
    while (text.size > 1 && text.data[0] == '0' && ascii_is_digit(text.data[1]))
        text = (struct span){text.data + 1, text.size - 1};
    struct json_document document;
    playlog_error ignored;
    double real = 0;
    bool is_number =
        json_parse(text, "", (struct json_options){0}, &document, &ignored) == PLAYLOG_OK &&
        (json_get_decimal(document.root, number) ||
         (json_get_double(document.root, &real) && decimal_of_double(real, number)));
    json_document_free(&document);
    return is_number;
}

static bool is_zero_or_absent(const struct steam_node *node)
{
    struct decimal number;
    return steam_text(node).size == 0 || (get_number(node, &number) && decimal_is_zero(number));
}

/* Gives a stat the spelling of its declaration. Returns false if the schema lacks it. */
static bool spell_as_declared(struct steam_importer *importer, struct span key, struct span *stat)
{
    if (!importer->declares_stats || names_find(&importer->stats, *stat)) return true;
    uint32_t number = names_find_any_case(&importer->stats, *stat);
    if (!number) {
        leave_out(importer, key, "progress by the stat %s, which is not declared",
                  json_quote(*stat).text);
        return false;
    }
    struct span declared = names_get(&importer->stats, number);
    leave_out(importer, key, "the spelling %s, as the stat is declared as %s",
              json_quote(*stat).text, json_quote(declared).text);
    *stat = declared;
    return true;
}

void steam_import_progress(struct steam_importer *importer, struct span key,
                           const struct steam_node *progress)
{
    if (!progress) return;
    const struct steam_node *value = steam_child(progress, "value");
    struct span stat = steam_text(steam_child(value, "operand1"));
    struct decimal threshold;
    if (!steam_is_any_of(steam_text(steam_child(value, "operation")), "statvalue") ||
        !is_valid_key(stat)) {
        leave_out(importer, key, "progress that is not the value of a stat");
        return;
    }
    /* Such a rule would unlock at the first report. */
    if (!get_number(steam_child(progress, "max_val"), &threshold) ||
        !decimal_is_below(decimal_of(0), threshold)) {
        leave_out(importer, key, "progress whose \"max_val\" is not a number above 0");
        return;
    }
    if (!spell_as_declared(importer, key, &stat)) return;
    if (!is_zero_or_absent(steam_child(progress, "min_val")))
        leave_out(importer, key, "\"min_val\", as a progress bar starts at 0");
    json_put_string(json_key(&importer->catalog, "stat"), stat);
    json_put_decimal(json_key(&importer->catalog, "threshold"), threshold);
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
    const char *kind = only_rises ? "PLAYLOG_STAT_MAX" : "PLAYLOG_STAT_LATEST";
    struct remarks *calls = &importer->report->stats;
    if (type.size == 0)
        remarks_add(calls, name,
                    "playlog_report_stat or playlog_report_real_stat; the list gives no type");
    else if (steam_is_any_of(type, "INT 1"))
        remarks_add(calls, name, "playlog_report_stat, with %s", kind);
    else if (steam_is_any_of(type, "FLOAT 2"))
        remarks_add(calls, name, "playlog_report_real_stat, with %s", kind);
    else if (steam_is_any_of(type, "AVGRATE 3"))
        remarks_add(calls, name,
                    "playlog_report_average, with the count and the time that it took");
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
