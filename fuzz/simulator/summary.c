#include "fuzz/simulator/summary.h"

#include "io/json/writer.h"

#include <inttypes.h>
#include <stdio.h>

/* With fewer tries than this, "never" and "always" could well be chance. */
enum {
    TRIES_MIN = 200
};

void summary_add(struct summary *summary, const struct report *report)
{
    struct digest chain[] = {summary->heads, report->head};
    summary->heads = summary->seeds++ == 0
                         ? report->head
                         : digest_of((struct span){(const char *)chain, sizeof chain});
    for (size_t i = 0; i < COUNT_KINDS; i++)
        summary->counts[i] += report->counts[i];
    for (size_t key = 0; key < CAST_KEYS_MAX; key++) {
        summary->usage.keys[key].reports += report->usage.keys[key].reports;
        summary->usage.keys[key].earned += report->usage.keys[key].earned;
    }
    for (size_t board = 0; board < CAST_BOARDS_MAX; board++) {
        summary->usage.boards[board].ratings += report->usage.boards[board].ratings;
        summary->usage.boards[board].refused += report->usage.boards[board].refused;
    }
}

struct findings {
    uint32_t found;
    uint32_t untried;
};

static void assess_trophy(const struct summary *summary, const struct setup *setup, uint32_t key,
                          struct findings *findings)
{
    const struct trophy *trophy = &setup->given_title->trophies[key];
    if (trophy->stat == NONE) return;
    const char *name = setup->cast.keys.all.items[key];
    const char *stat = setup->cast.stats.all.items[trophy->stat];
    uint64_t reports = summary->usage.keys[key].reports;

    if (trophy->threshold <= 0) {
        printf("  achievement \"%s\" is earned by a report of 0, unless \"%s\" keeps its minimum: "
               "its threshold is %s\n",
               name, stat, BILLIONTHS_TEXT(trophy->threshold));
        findings->found++;
    } else if (summary->usage.keys[key].earned == 0 && reports >= TRIES_MIN) {
        printf("  achievement \"%s\" was never earned: \"%s\" did not reach %s in %" PRIu64
               " reports\n",
               name, stat, BILLIONTHS_TEXT(trophy->threshold), reports);
        findings->found++;
    } else if (summary->usage.keys[key].earned == 0) {
        findings->untried++;
    }
}

static void assess_ladder(const struct summary *summary, const struct setup *setup, uint32_t board,
                          struct findings *findings)
{
    const struct ladder *ladder = &setup->given_title->ladders[board];
    uint64_t ratings = summary->usage.boards[board].ratings;
    if (ladder_equal(ladder, &default_ladder) || summary->usage.boards[board].refused < ratings)
        return;
    if (ratings < TRIES_MIN) {
        findings->untried++;
        return;
    }
    printf("  board %s refused all %" PRIu64 " ratings: it takes only %" PRId64 " to %" PRId64 "\n",
           json_quote(span_of(setup->cast.boards.all.items[board])).text, ratings, ladder->minimum,
           ladder->maximum);
    findings->found++;
}

static void print_findings(const struct summary *summary, const struct setup *setup)
{
    struct findings findings = {0};
    printf("The title, with values from -3 to about a million:\n");
    for (uint32_t key = 0; key < setup->cast.keys.all.count; key++)
        assess_trophy(summary, setup, key, &findings);
    for (uint32_t board = 0; board < setup->cast.boards.all.count; board++)
        assess_ladder(summary, setup, board, &findings);

    if (findings.untried > 0)
        printf("  rules tried too seldom to assess: %" PRIu32 "; run for longer\n",
               findings.untried);
    else if (findings.found == 0)
        printf("  every stat rule was met, and every board took ratings\n");
}

#define COUNT_TEXT(name, text) text,

void summary_print(const struct summary *summary, const struct setup *setup)
{
    static const char *const texts[] = {COUNTS(COUNT_TEXT)};
    printf("%12" PRIu64 " seeds passed\n", summary->seeds);
    for (size_t i = 0; i < COUNT_KINDS; i++)
        printf("%12" PRIu64 " %s\n", summary->counts[i], texts[i]);
    printf("head %s\n", digest_hex(&summary->heads).text);
    if (setup->given_title) print_findings(summary, setup);
}
