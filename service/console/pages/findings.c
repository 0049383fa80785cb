/* The audit's open findings, as a page and as a card on others. */
#include "service/console/pages/pages.h"

enum {
    FINDINGS_ON_A_CARD = 5
};

static const char *const finding_labels[] = {
    [FINDING_CLOCK_WENT_BACK] = "Clock went back",
    [FINDING_AWARD_BURST] = "Burst of awards",
    [FINDING_UNSUPPORTED_AWARD] = "Unsupported award",
    [FINDING_MISSING_KEY] = "Unknown award",
    [FINDING_OUTLIER] = "Outlier",
    [FINDING_SUDDEN_JUMP] = "Sudden jump",
    [FINDING_SUBMISSION_RATE] = "Burst of ratings",
    [FINDING_REFUTED_RATING] = "Refuted",
};

static const struct finding_list *findings_of(const struct visit *visit)
{
    return &visit->console->follower.findings;
}

static bool is_wanted(const struct visit *visit, const struct listed_finding *listed,
                      struct finding_filter filter)
{
    const struct finding *it = &listed->finding;
    struct span key = names_get(&findings_of(visit)->texts, it->about.key);
    if (listed->title != visit->title->number || (filter.gamer && filter.gamer != it->about.gamer))
        return false;
    if (filter.board.size > 0 && !(finding_is_about_board(it) && span_equal(key, filter.board)))
        return false;
    return finding_is_open(visit->tables, it);
}

uint32_t count_open_findings(struct visit *visit, struct finding_filter filter)
{
    const struct finding_list *list = findings_of(visit);
    follower_refresh_findings(&visit->console->follower);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->all.count; i++)
        count += is_wanted(visit, &list->all.items[i], filter);
    return count;
}

static void put_finding(struct visit *visit, const struct finding *it)
{
    const struct names *texts = &findings_of(visit)->texts;
    struct span key = names_get(texts, it->about.key);
    const char *id = plain_int(visit, it->about.gamer);
    const char *position = plain_int(visit, (int64_t)it->about.position);
    row_begin(visit, "");
    if (it->about.gamer) put_portrait(visit, it->about.gamer);
    row_text(visit);
    if (it->about.gamer)
        put_player(visit, it->about.gamer);
    else
        put_markup(&visit->out, "<b>The server</b>");
    put_badge(visit, "warn", finding_labels[it->kind]);
    put_markup(&visit->out, "<p>%s</p>", names_get(texts, it->evidence).data);
    put_detail(visit, joined(visit, finding_is_about_board(it) ? board_label(visit, key, 0) : "",
                             moment_text(visit, it->about.time)));
    row_side(visit);
    if (it->kind == FINDING_OUTLIER || it->kind == FINDING_SUDDEN_JUMP)
        put_action(visit, "Revoke",
                   LINK(visit, "/do/revoke-rating", "id", id, "position", position));
    if (it->kind == FINDING_UNSUPPORTED_AWARD || it->kind == FINDING_MISSING_KEY)
        put_action(visit, "Revoke", LINK(visit, "/do/revoke-award", "id", id, "key", key.data));
    put_action(
        visit, "Dismiss",
        LINK(visit, "/do/dismiss", "position", position, "kind", finding_words.words[it->kind]));
    row_end(visit);
}

/* Writes those from `first` up to `end`, counted from the newest. */
static void put_findings(struct visit *visit, struct finding_filter filter, uint32_t first,
                         uint32_t end)
{
    const struct finding_list *list = findings_of(visit);
    for (uint32_t i = list->all.count, place = 0; i > 0 && place < end; i--) {
        const struct listed_finding *it = &list->all.items[i - 1];
        if (is_wanted(visit, it, filter) && place++ >= first) put_finding(visit, &it->finding);
    }
}

static void begin_findings(struct visit *visit, uint32_t count)
{
    const struct follower *follower = &visit->console->follower;
    const char *age = duration_text(visit, visit->now - follower->findings_time);
    const char *state =
        follower_findings_are_behind(follower) ? plain(visit, "Audited %s ago", age) : "Up to date";
    bool is_first = follower_awaits_first_audit(follower);
    if (is_first) state = "";
    if (job_is_running(&follower->auditing)) state = joined(visit, state, "Auditing now");
    card_begin(visit, "findings", "Open findings", state);
    if (count == 0)
        put_empty(visit, is_first ? "The first audit is not done yet." : "Nothing needs a look.");
}

void put_findings_card(struct visit *visit, struct finding_filter filter, bool if_empty)
{
    uint32_t count = count_open_findings(visit, filter);
    if (count == 0 && !if_empty) return;
    begin_findings(visit, count);
    put_findings(visit, filter, 0, FINDINGS_ON_A_CARD);
    if (count > FINDINGS_ON_A_CARD)
        put_markup(&visit->out, "<a class='more' href='%s'>All %s</a>",
                   LINK(visit, "/findings", "id",
                        filter.gamer ? plain_int(visit, filter.gamer) : "", "key",
                        plain_span(visit, filter.board)),
                   count_of(visit, count, "finding"));
    card_end(visit);
}

enum console_status serve_findings(struct visit *visit)
{
    struct finding_filter filter = {(gamer_id)query_number(visit, "id", 0),
                                    span_of(query_text(visit, "key"))};
    struct paging paging = paging_of(visit, count_open_findings(visit, filter));
    page_begin(visit, NAV_OVERVIEW, "Findings");
    put_markup(&visit->out,
               "<p class='lead'>A finding is a reason to look, not a verdict. It closes "
               "when you revoke what it is about, ban the player, or dismiss it.</p>");
    begin_findings(visit, paging.total);
    put_findings(visit, filter, paging.first, paging.end);
    put_paging(visit, paging);
    card_end(visit);
    return page_end(visit);
}
