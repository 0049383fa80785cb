/* The actions that the pages offer, and the command that each stands for. */
#include "service/console/actions/action.h"
#include "service/console/pages/pages.h"

#define SET_WORDS(request, ...)                                                    \
    memcpy((void *)(request)->words,                                               \
           (const void *)(const char * [COUNT_OF((request)->words)]){__VA_ARGS__}, \
           sizeof(request)->words)

/* A name may change hands between a page and its form, and an id cannot. */
static const char *account_word(struct visit *visit, const struct account_event *account)
{
    return plain(visit, "id:%.*s", SPAN_PRINT(account->id));
}

static const char *title_word(struct visit *visit)
{
    return plain_span(visit, visit->title->id);
}

static bool grant(struct visit *visit, const struct account_event *account,
                  struct action_request *it)
{
    const char *key = query_text(visit, "key");
    const char *name = achievement_label(visit, span_of(key));
    it->heading = plain(visit, "Grant %s to %s", name, gamertag_of(visit, account->gamer));
    it->consequence = "It counts from now, and their game gets it at its next sync. The audit "
                      "shows that an operator gave it.";
    it->done = plain(visit, "Granted %s.", name);
    SET_WORDS(it, "grant", title_word(visit), account_word(visit, account), key);
    return catalog_find(&visit->progress->catalog, span_of(key)) != NULL;
}

static void describe_revocation(struct visit *visit, gamer_id gamer, const char *what,
                                struct action_request *it)
{
    bool undoes = *query_text(visit, "undo");
    it->operation = "admin.revoke";
    it->arguments = "{}";
    it->verb = undoes ? "Give back" : NULL;
    it->heading = plain(visit, undoes ? "Give %s back to %s" : "Revoke %s from %s", what,
                        gamertag_of(visit, gamer));
    it->done = plain(visit, undoes ? "Gave back %s." : "Revoked %s.", what);
    if (undoes) it->consequence = "It counts again, as if it had never been revoked.";
}

static bool revoke_award(struct visit *visit, const struct account_event *account,
                         struct action_request *it)
{
    struct span key = span_of(query_text(visit, "key"));
    it->consequence = "It no longer counts, and they cannot earn it again unless you give it back.";
    describe_revocation(visit, account->gamer, achievement_label(visit, key), it);
    it->revocation.type = EVENT_award_revocation;
    it->revocation.award_revocation = (struct award_revocation_event){
        account->gamer, key, *query_text(visit, "undo"), span_of(form_text(visit, "reason"))};
    return awards_find(&visit->progress->awards, account->gamer, key) != NULL;
}

/* A board's page knows a row, and this finds a rating that stands behind it. */
static bool is_queried_row(const struct visit *visit, const struct rated *rated)
{
    const struct boards *boards = &visit->progress->boards;
    struct board_rule rule = boards_rule(boards, rated->board, rated->mode);
    return renames_match(&boards->renames, rated->board, span_of(query_text(visit, "key"))) &&
           rated->mode == query_number(visit, "mode", 0) &&
           rated->submission.rating == query_number(visit, "rating", 0) &&
           season_of_day(rule.season, day_of(rated->time)) == query_number(visit, "season", 0) &&
           !is_rating_revoked(boards, rated);
}

static bool find_rating(const struct visit *visit, const struct player_history *history,
                        struct rated *rated)
{
    int64_t position = query_number(visit, "position", 0);
    for (uint32_t i = history->events.all.count; i > 0; i--) {
        const struct logged_event *logged = &history->events.all.items[i - 1];
        if (!is_rating(&logged->event)) continue;
        struct event event = player_history_event(history, logged);
        *rated = rated_on_server(&visit->progress->boards, &event, origin_of(logged));
        if (position ? logged->position == (uint64_t)position : is_queried_row(visit, rated))
            return true;
    }
    return false;
}

/* The revocation borrows from the index, which stays as it is until the command is encoded. */
static bool revoke_rating(struct visit *visit, const struct account_event *account,
                          struct action_request *it)
{
    struct player_history history = history_of(visit, account->gamer);
    struct rated rated;
    bool is_found = player_history_list(&history) && find_rating(visit, &history, &rated);
    player_history_free(&history);
    if (!is_found) return false;
    it->consequence = "That one rating no longer counts, and their row becomes what their others "
                      "make it. You can give it back from their timeline.";
    describe_revocation(visit, account->gamer,
                        plain(visit, "%s on %s",
                              rating_label(visit, rated.board, rated.mode, rated.submission.rating),
                              board_label(visit, rated.board, rated.mode)),
                        it);
    it->revocation.type = EVENT_rating_revocation;
    it->revocation.rating_revocation = revocation_of(rated.board, rated.mode, &rated.submission);
    it->revocation.rating_revocation.undoes = *query_text(visit, "undo");
    it->revocation.rating_revocation.reason = span_of(form_text(visit, "reason"));
    return true;
}

static bool rename_player(struct visit *visit, const struct account_event *account,
                          struct action_request *it)
{
    it->heading = plain(visit, "Rename %s", gamertag_of(visit, account->gamer));
    it->consequence = "They keep all their progress, and nobody else can take the old gamertag.";
    it->done = plain(visit, "Renamed %s to %s.", gamertag_of(visit, account->gamer),
                     form_text(visit, "gamertag"));
    SET_WORDS(it, "rename", account_word(visit, account), form_text(visit, "gamertag"));
    return true;
}

static void put_gamertag_field(struct visit *visit)
{
    put_markup(&visit->out,
               "<label>New gamertag<input name='gamertag' value='%s' required autofocus "
               "autocomplete='off' autocapitalize='none'></label>",
               form_text(visit, "gamertag"));
}

static bool ban(struct visit *visit, const struct account_event *account, struct action_request *it)
{
    bool is_whole = strcmp(form_text(visit, "scope"), "boards") != 0;
    it->heading = plain(visit, "Ban %s", gamertag_of(visit, account->gamer));
    it->consequence =
        "Their rows leave the boards of every title, and return when the ban ends. "
        "A whole ban also keeps them from signing in, and their game shows them your reason.";
    it->done = plain(visit, "Banned %s.", gamertag_of(visit, account->gamer));
    it->until = *form_text(visit, "until") ? form_text(visit, "until") : NULL;
    SET_WORDS(it, "ban", account_word(visit, account), is_whole ? NULL : "boards");
    return true;
}

/* `options` are pairs of a value and its label, and end with NULL. */
static void put_choice(struct visit *visit, const char *label, const char *name,
                       const char *const *options)
{
    put_markup(&visit->out, "<label>%s<select name='%s'>", label, name);
    for (; options[0]; options += 2)
        put_markup(&visit->out, "<option value='%s' %s>%s", options[0],
                   strcmp(options[0], form_text(visit, name)) == 0 ? "selected" : "", options[1]);
    put_markup(&visit->out, "</select></label>");
}

static void put_ban_fields(struct visit *visit)
{
    put_choice(visit, "From", "scope",
               (const char *const[]){"whole", "Everything", "boards", "The boards only", NULL});
    put_choice(visit, "For", "until",
               (const char *const[]){"", "No end", "1d", "A day", "7d", "A week", "30d", "30 days",
                                     "365d", "A year", NULL});
}

static bool unban(struct visit *visit, const struct account_event *account,
                  struct action_request *it)
{
    it->heading = plain(visit, "Lift the ban of %s", gamertag_of(visit, account->gamer));
    it->consequence =
        "They can sign in, and all their ratings rank again. Revoke those that should not.";
    it->done = "Lifted the ban.";
    SET_WORDS(it, "unban", account_word(visit, account));
    return true;
}

static bool end_all_sign_ins(struct visit *visit, const struct account_event *account,
                             struct action_request *it)
{
    it->heading = plain(visit, "Sign %s out everywhere", gamertag_of(visit, account->gamer));
    it->consequence = "They need their password or a recovery code to get back in.";
    it->done = "Ended their sign-ins.";
    SET_WORDS(it, "revoke-user", account_word(visit, account));
    return true;
}

static bool reset(struct visit *visit, const struct account_event *account,
                  struct action_request *it)
{
    it->heading = plain(visit, "Reset %s in %.*s", gamertag_of(visit, account->gamer),
                        SPAN_PRINT(visit->title->name));
    it->consequence = "This takes away all their awards, stats and rows in the title, so that they "
                      "can earn them again. It cannot be undone.";
    it->done = "Reset their progress.";
    SET_WORDS(it, "reset-player", title_word(visit), account_word(visit, account));
    return true;
}

static bool forget(struct visit *visit, const struct account_event *account,
                   struct action_request *it)
{
    it->heading = plain(visit, "Forget %s", gamertag_of(visit, account->gamer));
    it->consequence = "This erases the account in every title, with its progress, messages and "
                      "reports, and wipes "
                      "their text from the store\u2019s files. It cannot be undone. Games\u2019 "
                      "requests wait while the data file is wiped.";
    it->operation = "admin.forget";
    it->arguments = plain(visit, "{\"gamertag\":\"%s\"}", gamertag_of(visit, account->gamer));
    return true;
}

static bool set_bounds(struct visit *visit, const struct account_event *account,
                       struct action_request *it)
{
    (void)account;
    struct board_bounds_event bounds = {.key = span_of(query_text(visit, "key"))};
    if (!queried_bounds(visit, &bounds)) return false;
    const char *minimum = bounds.minimum == INT64_MIN ? "none" : plain_int(visit, bounds.minimum);
    const char *maximum = bounds.maximum == INT64_MAX ? "none" : plain_int(visit, bounds.maximum);
    it->heading = plain(visit, "Set the bounds of %s", board_label(visit, bounds.key, 0));
    it->consequence = plain(
        visit,
        "The minimum becomes %s, and the maximum %s. All its modes and seasons are ranked anew.",
        minimum, maximum);
    it->done = "Set the bounds.";
    SET_WORDS(it, "bounds", title_word(visit), query_text(visit, "key"), minimum, maximum);
    return true;
}

static bool close_report(struct visit *visit, const struct account_event *account,
                         struct action_request *it)
{
    (void)account;
    const struct player_report_event *report = FIND_ROW(
        visit->tables, player_report, .number = (uint64_t)query_number(visit, "number", 0));
    if (!report) return false;
    it->heading = plain(visit, "Close the report about %s", gamertag_of(visit, report->other));
    it->consequence = "It moves to the closed reports. Neither player is told.";
    it->done = "Closed the report.";
    SET_WORDS(it, "close-report", query_text(visit, "number"));
    return true;
}

static bool dismiss(struct visit *visit, const struct account_event *account,
                    struct action_request *it)
{
    (void)account;
    const struct finding_list *list = &visit->console->follower.findings;
    for (uint32_t i = 0; i < list->all.count; i++) {
        const struct finding *finding = &list->all.items[i].finding;
        if (finding->about.position != (uint64_t)query_number(visit, "position", 0) ||
            strcmp(finding_words.words[finding->kind], query_text(visit, "kind")) != 0 ||
            !finding_is_open(visit->tables, finding))
            continue;
        it->heading = "Dismiss this finding";
        it->consequence = plain(visit, "%s The console will no longer list that.",
                                names_get(&list->texts, finding->evidence).data);
        it->done = "Dismissed the finding.";
        it->operation = "admin.dismiss-finding";
        it->arguments =
            plain(visit, "{\"start\":%lld,\"kind\":\"%s\"}", (long long)finding->about.position,
                  finding_words.words[finding->kind]);
        return true;
    }
    return false;
}

const struct console_action console_actions[] = {
    {"grant", "Grant", grant, .is_on_player = true},
    {"revoke-award", "Revoke", revoke_award, .is_on_player = true},
    {"revoke-rating", "Revoke", revoke_rating, .is_on_player = true},
    {"rename", "Rename", rename_player, put_gamertag_field, .is_on_player = true},
    {"ban", "Ban", ban, put_ban_fields, .is_on_player = true},
    {"unban", "Lift the ban", unban, .is_on_player = true},
    {"end-sign-ins", "Sign them out", end_all_sign_ins, .is_on_player = true},
    {"reset", "Reset for good", reset, .is_on_player = true, .is_final = true},
    {"forget", "Erase for good", forget, .is_on_player = true, .is_final = true, .erases = true},
    {"bounds", "Set the bounds", .describe = set_bounds},
    {"close-report", "Close the report", .describe = close_report},
    {"dismiss", "Dismiss", .describe = dismiss},
    {0},
};
