#include "fuzz/simulator/model/model.h"

#include <stdlib.h>

bool amount_add(struct amount *amount, struct amount report)
{
    if (!report.is_set) return true;
    struct amount next = report;
    if (amount->is_set) {
        if (report.kind == PLAYLOG_STAT_SUM &&
            __builtin_add_overflow(amount->value, report.value, &next.value))
            return false;
        if (report.kind == PLAYLOG_STAT_MAX && report.value < amount->value)
            next.value = amount->value;
        if (report.kind == PLAYLOG_STAT_MIN && report.value > amount->value)
            next.value = amount->value;
    }
    *amount = next;
    return true;
}

bool amount_meets(struct amount amount, int64_t threshold)
{
    if (!amount.is_set) return false;
    return amount.kind == PLAYLOG_STAT_MIN ? amount.value <= threshold : amount.value >= threshold;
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
