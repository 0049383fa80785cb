#include "fuzz/simulator/model/model.h"

#include <stdlib.h>

static const billionths lowest = (billionths)INT64_MIN * BILLION;
static const billionths highest = (billionths)INT64_MAX * BILLION + (BILLION - 1);

billionths amount_number(struct amount amount)
{
    if (amount.kind != PLAYLOG_STAT_AVERAGE) return amount.value;
    if (amount.weight == 0) return 0;
    billionths mean = divide_down(amount.value * BILLION, amount.weight);
    if (mean > highest) return (billionths)INT64_MAX * BILLION;
    return mean < lowest ? lowest : mean;
}

bool amount_add(struct amount *amount, struct amount report)
{
    if (!report.is_set) return true;
    struct amount next = report;
    if (amount->is_set) {
        billionths held = amount_number(*amount);
        if (report.kind == PLAYLOG_STAT_SUM) next.value += held;
        if (report.kind == PLAYLOG_STAT_MAX && report.value < held) next.value = held;
        if (report.kind == PLAYLOG_STAT_MIN && report.value > held) next.value = held;
        if (report.kind == PLAYLOG_STAT_AVERAGE && amount->kind == PLAYLOG_STAT_AVERAGE) {
            next.value += amount->value;
            next.weight += amount->weight;
        }
    }
    if (next.value < lowest || next.value > highest || next.weight > highest) return false;
    *amount = next;
    return true;
}

bool amount_meets(struct amount amount, billionths threshold)
{
    if (!amount.is_set || (amount.kind == PLAYLOG_STAT_AVERAGE && amount.weight == 0)) return false;
    billionths number = amount_number(amount);
    return amount.kind == PLAYLOG_STAT_MIN ? number <= threshold : number >= threshold;
}

void progress_init(struct progress *progress, const struct cast *cast)
{
    progress->facts = 0;
    for (uint32_t person = 0; person < PEOPLE; person++) {
        progress->holdings[person] = must_allocate(cast->keys.all.count, sizeof(struct holding));
        progress->amounts[person] = must_allocate(cast->stats.all.count, sizeof(struct amount));
    }
}

void progress_free(struct progress *progress)
{
    for (uint32_t person = 0; person < PEOPLE; person++) {
        free(progress->holdings[person]);
        free(progress->amounts[person]);
    }
}

struct verdict progress_advance(struct progress *progress, const struct model *model)
{
    uint32_t number = progress->facts++;
    const struct fact *fact = &model->facts.items[number];
    struct holding *holdings = progress->holdings[fact->person];
    struct amount *amounts = progress->amounts[fact->person];
    struct verdict verdict = {0};

    switch (fact->kind) {
    case FACT_AWARD:
        verdict.changed = !holdings[fact->subject].is_awarded;
        if (verdict.changed) holdings[fact->subject] = (struct holding){true, false, number};
        break;
    case FACT_AWARD_REVOCATION:
        holdings[fact->subject].is_revoked = holdings[fact->subject].is_awarded && !fact->undoes;
        break;
    case FACT_STAT:
        if (!amount_add(&amounts[fact->subject], fact->report)) verdict.result = PLAYLOG_OVERFLOW;
        break;
    case FACT_RESET:
        memset(holdings, 0, model->cast->keys.all.count * sizeof *holdings);
        memset(amounts, 0, model->cast->stats.all.count * sizeof *amounts);
        break;
    case FACT_RATING:
    case FACT_RULES:
    case FACT_RATING_REVOCATION:
    case FACT_FLUSH:
        break;
    }
    return verdict;
}

void model_init(struct model *model, const struct cast *cast)
{
    *model = (struct model){.cast = cast};
    progress_init(&model->latest, cast);
}

void model_free(struct model *model)
{
    free(model->facts.items);
    progress_free(&model->latest);
}

uint32_t model_append(struct model *model, struct fact fact)
{
    uint32_t number = model->facts.count;
    must_append(&model->facts, fact);
    model->facts.items[number].verdict = progress_advance(&model->latest, model);
    return number;
}
