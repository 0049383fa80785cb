/* The command why. */
#include "engine/audit/why.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static void put_explanation(const struct explanation *explanation)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_bool(json_key(json, "earned"), explanation->cause == CAUSE_EARNED);
    json_put_text(json_key(json, "cause"), cause_words.words[explanation->cause]);
    json_begin_array(json_key(json, "reasons"));
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct reason *reason = &explanation->reasons[cause];
        if (!reason->applies) continue;
        json_begin_object(json);
        json_put_text(json_key(json, "cause"), cause_words.words[cause]);
        json_put_text(json_key(json, "message"), reason->text.message);
        if (reason->position) json_put_uint(json_key(json, "position"), reason->position);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    end_document();
}

static void print_explanation(const char *gamertag, const char *key,
                              const struct explanation *explanation)
{
    bool is_earned = explanation->cause == CAUSE_EARNED;
    print_line(is_earned ? GOOD : NOTABLE, "%s has %searned %s", gamertag, is_earned ? "" : "not ",
               key);
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct reason *reason = &explanation->reasons[cause];
        if (!reason->applies) continue;
        print(PLAIN, "  %s", reason->text.message);
        if (reason->position) print(FAINT, " (position %" PRIu64 ")", reason->position);
        end_line();
    }
}

static playlog_result show_why(const struct invocation *call, struct store *store,
                               playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct explanation explanation;
    progress_start("Reading", 0);
    playlog_result result = explain_award(store->history.log, &store->state, span_of(gamer.name),
                                          span_of(call->arguments[1]), &explanation, error);
    progress_stop();
    TRY(result);
    if (call->options.json)
        put_explanation(&explanation);
    else
        print_explanation(gamer.name, call->arguments[1], &explanation);
    return PLAYLOG_OK;
}

playlog_result command_why(const struct invocation *call, playlog_error *error)
{
    return read_state(call, show_why, error);
}
