/* The command why. */
#include "engine/audit/why.h"
#include "replay/commands.h"

#include <inttypes.h>

static void show_explanation(const char *gamertag, const char *key,
                             const struct explanation *explanation)
{
    bool is_earned = explanation->cause == CAUSE_EARNED;
    print_line(is_earned ? GOOD : NOTABLE, "%s has %searned %s", gamertag, is_earned ? "" : "not ",
               key);
    begin_object(NULL);
    emit(text, "gamertag", gamertag);
    emit(bool, "earned", is_earned);
    emit(text, "cause", cause_words.words[explanation->cause]);
    begin_array("reasons");
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct reason *reason = &explanation->reasons[cause];
        if (!reason->applies) continue;
        print(PLAIN, "  %s", reason->text.message);
        if (reason->position) print(FAINT, " (position %" PRIu64 ")", reason->position);
        end_line();
        begin_object(NULL);
        emit(text, "cause", cause_words.words[cause]);
        emit(text, "message", reason->text.message);
        if (reason->position) emit(uint, "position", reason->position);
        end_object();
    }
    end_array();
    end_object();
}

playlog_result command_why(const struct invocation *call, struct store *store, playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
    struct explanation explanation;
    TRY(WITH_PROGRESS("Reading",
                      explain_award(store->history.log, &store->state, span_of(gamer.name),
                                    span_of(call->arguments[1]), &explanation, error)));
    show_explanation(gamer.name, call->arguments[1], &explanation);
    return PLAYLOG_OK;
}
