/* The operators' log: who did what, and why. */
#include "io/system.h"
#include "service/console/pages/pages.h"

#define OPERATOR_PREFIX "admin."

/* Any other command is shown by its name. */
static const char *const phrases[][2] = {
    {"admin.ban", "banned"},
    {"admin.unban", "lifted the ban of"},
    {"admin.grant", "granted an award to"},
    {"admin.revoke", "revoked from"},
    {"admin.rename", "renamed"},
    {"admin.forget", "erased"},
    {"admin.reset-player", "reset"},
    {"admin.revoke-user", "signed out"},
    {"admin.user", "made the account of"},
    {"admin.password", "set the password of"},
    {"admin.bounds", "set a board\u2019s bounds"},
    {"admin.close-report", "closed a report"},
    {"admin.dismiss-finding", "dismissed a finding"},
    {"admin.provision", "provisioned the title"},
    {"admin.operator", "added or changed an operator"},
    {"admin.operator-remove", "removed an operator"},
};

const char *action_phrase(struct visit *visit, const struct operator_action_event *action)
{
    bool undoes = span_find(action->details, span_of("undo=true")) != SIZE_MAX;
    if (undoes && span_equal(action->operation, span_of("admin.revoke"))) return "gave back to";
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (span_equal(action->operation, span_of(phrases[i][0]))) return phrases[i][1];
    }
    struct reader command = reader_of(action->operation);
    get_bytes(&command, strlen(OPERATOR_PREFIX));
    return plain(visit, "ran %.*s%s", SPAN_PRINT(reader_rest(&command)),
                 action->gamer ? " on" : "");
}

static void put_entry(struct visit *visit, const struct operator_action_event *it)
{
    const struct title_event *title = FIND_ROW(visit->tables, title, .number = it->title);
    const char *reason = note_text(visit, it->reason_note);
    const char *name = plain_span(visit, it->operator_name);
    row_begin(visit, "");
    row_text(visit);
    put_markup(&visit->out, "<a class='name' href='%s'>%s</a> %s ",
               link_here(visit, "operator", name), name, action_phrase(visit, it));
    if (it->gamer) put_player(visit, it->gamer);
    if (*reason) put_markup(&visit->out, "<q>%s</q>", reason);
    put_detail(visit, joined(visit, title ? plain_span(visit, title->name) : "",
                             plain_span(visit, it->details)));
    row_side(visit);
    put_detail(visit, moment_text(visit, ticks_of_unix_time(it->created)));
    row_end(visit);
}

/* Returns the action at a place in the index, if it is that operator's or no operator is named. */
static const struct operator_action_event *action_at(const struct visit *visit, uint32_t place,
                                                     struct span name)
{
    uint64_t number = visit->console->follower.index.actions.items[place];
    const struct operator_action_event *it =
        FIND_ROW(visit->tables, operator_action, .number = number);
    return it && (name.size == 0 || span_equal(it->operator_name, name)) ? it : NULL;
}

enum console_status serve_log(struct visit *visit)
{
    struct span name = span_of(query_text(visit, "operator"));
    uint32_t total = 0;
    const struct operator_action_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(visit->tables, operator_action))
        total += name.size == 0 || span_equal(it->operator_name, name);
    struct paging paging = paging_of(visit, total);

    page_begin(visit, NAV_LOG, "Operators\u2019 log");
    put_markup(&visit->out, "<nav class='tabs' aria-label='Operators'>");
    put_tab(visit, LINK(visit, "/log"), "Everyone", name.size == 0);
    const struct console_operator_event *member = NULL;
    FOR_EACH_ROW (member, ALL_ROWS(visit->tables, console_operator)) {
        const char *own = plain_span(visit, member->name);
        put_tab(visit, link_here(visit, "operator", own), own, span_equal(member->name, name));
    }
    put_markup(&visit->out, "</nav>");
    card_begin(visit, "log", name.size > 0 ? plain(visit, "By %s", name.data) : "In all titles",
               count_of(visit, total, "action"));
    if (total == 0) put_empty(visit, "Nothing has been done yet.");
    uint32_t place = 0;
    for (uint32_t i = visit->console->follower.index.actions.count; i > 0 && place < paging.end;
         i--) {
        it = action_at(visit, i - 1, name);
        if (it && place++ >= paging.first) put_entry(visit, it);
    }
    put_paging(visit, paging);
    card_end(visit);
    return page_end(visit);
}
