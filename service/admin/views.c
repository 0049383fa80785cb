#include "service/admin/views.h"

#include "engine/text/text.h"
#include "io/json/number.h"
#include "io/system.h"
#include "service/rules/accounts/accounts.h"

#include <stdlib.h>

enum {
    LIMIT_DEFAULT = 50,
    LIMIT_MAX = 10000, /* A list is read within a transaction, which the server waits for. */
};

struct admin_view {
    struct executor *executor;
    const struct tables *tables;
    struct json_writer json;
    uint64_t limit;
    uint64_t start; /* A list goes down from the item with this number. */
    uint64_t listed;
    uint64_t next; /* It is 0 unless the list was cut short. */
};

static enum wire_code begin_view(struct admin_plan *plan, struct executor *executor,
                                 struct admin_view *view)
{
    *view = (struct admin_view){executor, executor_tables(executor),
                                json_writer_of(&plan->result, JSON_COMPACT), LIMIT_DEFAULT,
                                .start = UINT64_MAX};
    if (plan->limit && (!number_to_uint(span_of(plan->limit), &view->limit) || view->limit == 0 ||
                        view->limit > LIMIT_MAX))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "--limit must be from 1 to %d", LIMIT_MAX);
    if (plan->start && !number_to_uint(span_of(plan->start), &view->start))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "--start must be an earlier list's \"next\"");
    json_begin_object(&view->json);
    return CODE_OK;
}

/* Returns whether the item with this number belongs on the page. */
static bool takes_item(struct admin_view *view, uint64_t number)
{
    if (number > view->start) return false;
    if (view->listed++ < view->limit) return true;
    view->next = number;
    return false;
}

static enum wire_code end_list(struct admin_view *view)
{
    json_end_array(&view->json);
    if (view->next != 0) json_put_uint(json_key(&view->json, "next"), view->next);
    json_end_object(&view->json);
    return CODE_OK;
}

/* What is empty or absent is null. */
static void put_member(struct admin_view *view, const char *name, struct span text)
{
    if (text.size > 0)
        json_put_string(json_key(&view->json, name), text);
    else
        json_put_null(json_key(&view->json, name));
}

static void put_note(struct admin_view *view, const char *name, uint64_t note)
{
    put_member(view, name, note ? executor_read_note(view->executor, note) : span_of(""));
}

static void put_gamertag(struct admin_view *view, const char *name, gamer_id gamer)
{
    put_member(view, name, names_get(&view->executor->state.gamers, gamer));
}

static void put_time(struct admin_view *view, const char *name, int64_t unix_time)
{
    struct time_text text = time_text(ticks_of_unix_time(unix_time));
    put_member(view, name, span_of(unix_time != 0 ? text.text : ""));
}

static void put_title(struct admin_view *view, uint32_t number)
{
    const struct title_event *title = FIND_ROW(view->tables, title, .number = number);
    put_member(view, "title", title ? title->id : span_of(""));
}

static void put_identity(struct admin_view *view, const struct account_event *account)
{
    const char *ban = account->is_off_boards ? "boards" : "";
    put_gamertag(view, "gamertag", account->gamer);
    put_note(view, "username", account->username_note);
    put_member(view, "id", account->id);
    put_member(view, "ban", span_of(account->is_banned ? "whole" : ban));
}

static void put_account_row(struct admin_view *view, const struct account_event *account)
{
    json_begin_object(&view->json);
    put_identity(view, account);
    json_end_object(&view->json);
}

enum wire_code list_accounts(struct admin_plan *plan, struct executor *executor)
{
    struct admin_view view;
    REQUIRE(begin_view(plan, executor, &view));
    gamer_id gamer = names_count(&executor->state.gamers);
    if (view.start < gamer) gamer = (gamer_id)view.start;
    json_begin_array(json_key(&view.json, "accounts"));
    for (; gamer > 0 && view.next == 0; gamer--) {
        const struct account_event *account = FIND_ROW(view.tables, account, .gamer = gamer);
        if (account && takes_item(&view, gamer)) put_account_row(&view, account);
    }
    return end_list(&view);
}

struct found_accounts {
    struct executor *executor;
    struct named_gamer *items;
    uint32_t count;
    uint32_t limit;
    bool has_more;
};

static bool add_match(void *context, gamer_id gamer)
{
    struct found_accounts *matches = context;
    const struct tables *tables = executor_tables(matches->executor);
    const struct former_gamertag_event *former = FIND_ROW(tables, former_gamertag, .holder = gamer);
    if (former) gamer = former->gamer;
    if (!FIND_ROW(tables, account, .gamer = gamer)) return true;
    for (uint32_t i = 0; i < matches->count; i++) {
        if (matches->items[i].gamer == gamer) return true;
    }
    matches->has_more = matches->count == matches->limit;
    if (!matches->has_more) matches->items[matches->count++].gamer = gamer;
    return !matches->has_more;
}

enum wire_code search_accounts(struct admin_plan *plan, struct executor *executor)
{
    struct admin_view view;
    REQUIRE(begin_view(plan, executor, &view));
    struct span text = span_of(plan->words[0]);
    struct found_accounts matches = {executor, calloc((size_t)view.limit, sizeof *matches.items),
                                     .limit = (uint32_t)view.limit};
    if (!matches.items) return CODE_INTERNAL_ERROR;
    const struct account_event *by_id =
        first_row(SOME_ROWS(view.tables, account, by_id, .id = text));
    if (by_id) add_match(&matches, by_id->gamer);
    executor_search_names(executor, text, add_match, &matches);
    sort_by_gamertag(&(struct request_context){.state = &executor->state}, matches.items,
                     matches.count);

    json_begin_array(json_key(&view.json, "accounts"));
    for (uint32_t i = 0; i < matches.count; i++)
        put_account_row(&view, FIND_ROW(view.tables, account, .gamer = matches.items[i].gamer));
    json_end_array(&view.json);
    if (matches.has_more) json_put_bool(json_key(&view.json, "more"), true);
    json_end_object(&view.json);
    free(matches.items);
    return CODE_OK;
}

static void put_former_gamertags(struct admin_view *view, gamer_id gamer)
{
    json_begin_array(json_key(&view->json, "formerGamertags"));
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(view->tables, former_gamertag, of_gamer, .gamer = gamer))
        json_put_string(&view->json, names_get(&view->executor->state.gamers, it->holder));
    json_end_array(&view->json);
}

static void put_restrictions(struct admin_view *view, const struct account_event *account)
{
    json_begin_object(json_key(&view->json, "restrictions"));
    for (enum privilege it = 0; it < PRIVILEGE_COUNT; it++) {
        enum privilege_level level = privilege_level_of(account, it);
        if (level != LEVEL_EVERYONE)
            put_member(view, privilege_words.words[it],
                       span_of(privilege_level_words.words[level]));
    }
    json_end_object(&view->json);
}

static void put_ban(struct admin_view *view, gamer_id gamer, bool is_whole)
{
    const struct ban_terms_event *terms =
        FIND_ROW(view->tables, ban_terms, .gamer = gamer, .is_whole = is_whole);
    if (!terms) return;
    json_begin_object(&view->json);
    put_member(view, "ban", span_of(is_whole ? "whole" : "boards"));
    put_time(view, "until", terms->until);
    put_note(view, "reason", terms->reason_note);
    json_end_object(&view->json);
}

static void put_progress(struct admin_view *view, gamer_id gamer, uint32_t title)
{
    const struct catalog *catalog = &service_title(view->executor->state.service, title)->catalog;
    struct award_totals totals = {0};
    uint32_t revoked = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const struct achievement_definition_event *it = &catalog->entries.items[i].definition;
        enum award_standing standing =
            executor_award_standing(view->executor, title, gamer, it->key);
        revoked += standing == AWARD_REVOKED;
        if (standing != AWARD_HELD) continue;
        totals.count++;
        totals.score += it->score;
    }
    bool has_played = FIND_ROW(view->tables, title_player, .title = title, .gamer = gamer);
    if (!has_played && totals.count + revoked == 0) return;
    json_begin_object(&view->json);
    put_title(view, title);
    json_put_uint(json_key(&view->json, "achievements"), totals.count);
    json_put_uint(json_key(&view->json, "score"), totals.score);
    json_put_uint(json_key(&view->json, "revoked"), revoked);
    json_end_object(&view->json);
}

static uint32_t count_open_reports(const struct admin_view *view, gamer_id gamer)
{
    uint32_t count = 0;
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(view->tables, player_report, about, .other = gamer))
        count += !it->is_closed;
    return count;
}

enum wire_code view_account(struct admin_plan *plan, struct executor *executor)
{
    struct admin_view view;
    const struct account_event *account = NULL;
    REQUIRE(plan_find_account(plan, executor, plan->words[0], &account));
    REQUIRE(begin_view(plan, executor, &view));
    gamer_id gamer = account->gamer;
    const struct account_name_event *name = FIND_ROW(view.tables, account_name, .gamer = gamer);
    put_identity(&view, account);
    put_former_gamertags(&view, gamer);
    put_note(&view, "displayName", name ? name->note : 0);
    json_put_bool(json_key(&view.json, "hasPassword"), account->verifier_note != 0);
    json_put_uint(json_key(&view.json, "signIns"),
                  SOME_ROWS(view.tables, family, of_gamer, .gamer = gamer).count);
    json_put_uint(json_key(&view.json, "openReports"), count_open_reports(&view, gamer));
    put_restrictions(&view, account);
    json_begin_array(json_key(&view.json, "bans"));
    put_ban(&view, gamer, true);
    put_ban(&view, gamer, false);
    json_end_array(&view.json);
    json_begin_array(json_key(&view.json, "titles"));
    for (uint32_t title = 1; title <= executor->state.service->titles.count; title++)
        put_progress(&view, gamer, title);
    return end_list(&view);
}

static void put_report(struct admin_view *view, const struct player_report_event *it)
{
    json_begin_object(&view->json);
    json_put_uint(json_key(&view->json, "report"), it->number);
    put_time(view, "time", it->created);
    put_title(view, it->title);
    put_gamertag(view, "about", it->other);
    put_gamertag(view, "from", it->gamer);
    put_member(view, "kind", span_of(report_kind_words.words[it->kind % report_kind_words.count]));
    put_note(view, "text", it->note);
    json_end_object(&view->json);
}

/* Closed reports are in the order of their closing, so a page starts at a report, not below it. */
enum wire_code list_reports(struct admin_plan *plan, struct executor *executor)
{
    struct admin_view view;
    const struct account_event *account = NULL;
    if (plan->words[0]) REQUIRE(plan_find_account(plan, executor, plan->words[0], &account));
    REQUIRE(begin_view(plan, executor, &view));
    struct walker reports =
        account ? SOME_ROWS(view.tables, player_report, about, .other = account->gamer)
                : SOME_ROWS(view.tables, player_report, by_state, .is_closed = plan->lists_closed);
    json_begin_array(json_key(&view.json, "reports"));
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, walk_backwards(reports)) {
        if (it->number == view.start) view.start = UINT64_MAX;
        if (view.start != UINT64_MAX || it->is_closed != plan->lists_closed) continue;
        if (!takes_item(&view, it->number)) break;
        put_report(&view, it);
    }
    return end_list(&view);
}

static void put_action(struct admin_view *view, const struct operator_action_event *it)
{
    struct reader command = reader_of(it->operation);
    get_bytes(&command, strlen("admin."));
    json_begin_object(&view->json);
    put_time(view, "time", it->created);
    put_member(view, "operator", it->operator_name);
    put_member(view, "command", reader_rest(&command));
    put_title(view, it->title);
    if (it->gamer != 0 && !FIND_ROW(view->tables, account, .gamer = it->gamer))
        put_member(view, "account", span_of("(erased)"));
    else
        put_gamertag(view, "account", it->gamer);
    put_member(view, "details", it->details);
    put_note(view, "reason", it->reason_note);
    json_end_object(&view->json);
}

enum wire_code list_actions(struct admin_plan *plan, struct executor *executor)
{
    struct admin_view view;
    const struct account_event *account = NULL;
    if (plan->words[0]) REQUIRE(plan_find_account(plan, executor, plan->words[0], &account));
    REQUIRE(begin_view(plan, executor, &view));
    struct walker actions =
        account ? SOME_ROWS(view.tables, operator_action, of_gamer, .gamer = account->gamer)
                : ALL_ROWS(view.tables, operator_action);
    json_begin_array(json_key(&view.json, "actions"));
    const struct operator_action_event *it = NULL;
    FOR_EACH_ROW (it, walk_backwards(actions)) {
        if (takes_item(&view, it->number)) put_action(&view, it);
        if (view.next != 0) break;
    }
    return end_list(&view);
}
