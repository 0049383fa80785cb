#include "io/log/erasure/late_text.h"

#include "io/log/transaction.h"

void late_text_filter_free(struct late_text_filter *filter)
{
    names_free(&filter->appearances);
    redactor_free(&filter->redactor);
}

static playlog_result add_blank_names(struct redactor *redactor, struct transaction *transaction)
{
    for (gamer_id gamer = 1; gamer <= transaction->head.gamers;) {
        struct span bytes;
        TRY(names_row_read(transaction, gamer, &bytes));
        gamer_id first = gamer;
        struct reader row = reader_of(bytes);
        for (struct name_entry entry; name_entry_next(&row, &entry); gamer++) {
            if (entry.name.size == 0 && !redactor_add(redactor, gamer, entry.name))
                return fail_no_memory(transaction->error);
        }
        if (gamer == first) break; /* Whoever reads the row reports its damage. */
    }
    return PLAYLOG_OK;
}

playlog_result late_text_notice(struct late_text_filter *filter, struct transaction *transaction)
{
    if (filter->scrubs == transaction->head.scrubs) return PLAYLOG_OK;
    TRY(add_blank_names(&filter->redactor, transaction));
    filter->scrubs = transaction->head.scrubs;
    filter->is_needed |= names_count(&filter->redactor.gamers) != filter->known_erasures;
    return PLAYLOG_OK;
}

bool late_text_is_erased(const struct late_text_filter *filter, gamer_id gamer)
{
    return redactor_has(&filter->redactor, gamer);
}

static bool keep_appearances(struct late_text_filter *filter, struct span events)
{
    struct encoder alone = {0};
    bool has_memory = true;
    struct decoder decoder = decoder_of(events);
    for (struct event event; has_memory && decoder_next(&decoder, &event);) {
        if (!is_appearance(&event)) continue;
        struct event brief = {.type = EVENT_member_row, .member_row.gamer = event_gamer(&event)};
        if (event.type == EVENT_member_row) brief.member_row.user = event.member_row.user;
        encoder_reset(&alone);
        has_memory = encoder_put(&alone, &brief) &&
                     names_intern(&filter->appearances, buffer_span(&alone.bytes));
    }
    buffer_free(&alone.bytes);
    return has_memory;
}

playlog_result late_text_remove(struct late_text_filter *filter, struct commit *commit,
                                bool has_appearance, playlog_error *error)
{
    if (has_appearance && !keep_appearances(filter, commit->events)) return fail_no_memory(error);
    if (!filter->is_needed) return PLAYLOG_OK;
    for (uint32_t i = 1; i <= names_count(&filter->appearances); i++) {
        struct event event;
        struct decoder decoder = decoder_of(names_get(&filter->appearances, i));
        if (decoder_next(&decoder, &event) && !redactor_learn(&filter->redactor, commit, &event))
            return fail_no_memory(error);
    }
    if (filter->has_keyboard &&
        !names_intern(&filter->redactor.with_keyboard, session_id_span(&commit->session)))
        return fail_no_memory(error);
    bool is_changed = false;
    if (redactor_apply(&filter->redactor, commit, &is_changed) == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_no_memory(error);
}
