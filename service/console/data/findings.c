#include "service/console/data/findings.h"

#include "engine/history/history.h"
#include "projections/service/service.h"

#include <stdlib.h>

/* Every title's audit finds the steps of the server's clock, and lists them as its own. */
static bool keep_findings(struct finding_list *list, const struct audit *audit)
{
    if (!array_reserve(&list->all, audit->findings.count)) return false;
    for (uint32_t i = 0; i < audit->findings.count; i++) {
        struct finding it = audit->findings.items[i];
        it.about.key = names_intern(&list->texts, audit_text(audit, it.about.key));
        it.evidence = names_intern(&list->texts, audit_text(audit, it.evidence));
        if (it.about.key == 0 || it.evidence == 0) return false;
        array_push(&list->all, (struct listed_finding){audit->state->chosen_title, it});
    }
    return true;
}

static playlog_result audit_title(struct finding_list *list, const struct history *history,
                                  struct state *state, uint32_t title, playlog_error *error)
{
    struct server_context server = {0};
    struct audit audit = {history->log, state, .server = &server,
                          .is_cancelled = history->is_cancelled};
    playlog_result result = choose_title_to_audit(state, title, &server) ? audit_run(&audit, error)
                                                                         : fail_no_memory(error);
    if (result == PLAYLOG_OK && !keep_findings(list, &audit)) result = fail_no_memory(error);
    audit_free(&audit);
    server_context_free(&server);
    return result;
}

playlog_result finding_list_make(struct finding_list *list, struct log *log, uint64_t through,
                                 const atomic_bool *is_cancelled, playlog_error *error)
{
    struct history history = {.log = log, .uses_snapshots = true, .is_cancelled = is_cancelled};
    playlog_result result = PLAYLOG_OK;
    /* Choosing a title frees the others, so the state is loaded for each. */
    for (uint32_t title = 1, titles = 1; result == PLAYLOG_OK && title <= titles; title++) {
        struct state state = {0};
        result = history_load(&history, through, &state, error);
        titles = state.service ? state.service->titles.count : 0;
        if (result == PLAYLOG_OK && title <= titles)
            result = audit_title(list, &history, &state, title, error);
        state_free(&state);
    }
    return result;
}

void finding_list_free(struct finding_list *list)
{
    free(list->all.items);
    names_free(&list->texts);
    *list = (struct finding_list){0};
}

bool finding_is_open(const struct tables *tables, const struct finding *finding)
{
    const struct account_event *account = FIND_ROW(tables, account, .gamer = finding->about.gamer);
    if (finding->about.gamer != 0 && (!account || account->is_off_boards)) return false;
    return !FIND_ROW(tables, finding_dismissal, finding->about.position,
                     span_of(finding_words.words[finding->kind]));
}
