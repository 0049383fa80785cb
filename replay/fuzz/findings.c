#include "replay/fuzz/findings.h"

#include "io/error.h"
#include "replay/fuzz/function_names.h"

#include <stdio.h>

bool findings_add_event(struct findings *findings, const struct event *event)
{
    struct misuse *refused = &findings->refused;
    if (event->refusal != PLAYLOG_OK) {
        struct span call = function_name_of(event);
        (void)snprintf(refused->call, sizeof refused->call, "%.*s", SPAN_PRINT(call));
        refused->error.result = event->refusal;
        return true;
    }
    if (event->type == EVENT_catalog)
        return catalog_set(&findings->catalog, &event->catalog) == PLAYLOG_OK;
    if (!is_award_call(event->type) && event->type != EVENT_rule_award) return true;
    struct span key = is_award_call(event->type) ? event->award.key : event->rule_award.key;
    const struct catalog_entry *entry = catalog_find(&findings->catalog, key);
    return !entry || names_intern(&findings->awarded, entry->definition.key) != 0;
}

/* Some results are misuse only if the call was refused at once, as the game could have known. */
static bool is_misuse(playlog_result result, bool was_refused)
{
    switch (result) {
    case PLAYLOG_INVALID_ARGUMENT:
    case PLAYLOG_OUT_OF_RANGE:
    case PLAYLOG_INVALID_OPERATION:
    case PLAYLOG_LIMIT_EXCEEDED:
    case PLAYLOG_INVALID_GAMERTAG:
    case PLAYLOG_UNKNOWN_ACHIEVEMENT:
    case PLAYLOG_NOT_SUPPORTED:
        return true;
    case PLAYLOG_NOT_FOUND:
    case PLAYLOG_SIGNED_OUT:
    case PLAYLOG_GUIDE_VISIBLE:
    case PLAYLOG_NOT_AVAILABLE:
        return was_refused;
    default:
        return false;
    }
}

/* The message about a gamer who has signed out has their name, which makes no difference. */
static bool is_same_error(const playlog_error *a, const playlog_error *b)
{
    return a->result == b->result &&
           (a->result == PLAYLOG_SIGNED_OUT || strcmp(a->message, b->message) == 0);
}

/* A session records a refusal only once, so no event names the call when the game repeats it. */
static bool is_same(const struct misuse *known, const struct misuse *misuse, uint32_t run)
{
    bool may_be_repeat = !misuse->call[0] && known->last_run == run;
    return (may_be_repeat || strcmp(known->call, misuse->call) == 0) &&
           is_same_error(&known->error, &misuse->error);
}

static void count_misuse(struct findings *findings, const struct misuse *misuse)
{
    uint32_t i = 0;
    while (i < findings->misuse_count && !is_same(&findings->misuses[i], misuse, findings->run))
        i++;
    if (i == MISUSES_MAX) return;
    struct misuse *counted = &findings->misuses[i];
    if (i == findings->misuse_count) {
        *counted = *misuse;
        findings->misuse_count++;
    }
    counted->runs += counted->last_run != findings->run;
    counted->last_run = findings->run;
}

void findings_add_failure(struct findings *findings, playlog_result result, struct span message)
{
    bool was_refused = findings->refused.error.result == result;
    struct misuse misuse = was_refused ? findings->refused : (struct misuse){0};
    findings->refused.error.result = PLAYLOG_OK;
    error_format(&misuse.error, result, "%.*s", SPAN_PRINT(message));
    if (is_misuse(result, was_refused)) count_misuse(findings, &misuse);
}

void findings_add_misuse(struct findings *findings, const char *call, const char *message)
{
    struct misuse misuse = {0};
    (void)snprintf(misuse.call, sizeof misuse.call, "%s", call);
    error_format(&misuse.error, PLAYLOG_INVALID_OPERATION, "%s", message);
    count_misuse(findings, &misuse);
}

void findings_free(struct findings *findings)
{
    catalog_free(&findings->catalog);
    names_free(&findings->awarded);
}
